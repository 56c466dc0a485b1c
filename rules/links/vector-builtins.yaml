# One record stands for a family of builtins, such as `svabs_s8_m` and `svabs_f32_z`. A row gives the
# stem, and its contexts the types and policies that may follow.
version: 1

contexts:
  - id: neon-builtin
    files: ["*.cpp", "*.c", "*.h"]
    before: '__builtin_neon_|\bNEONMAP\d\('
    after: &neon-types '_(v|([supf]|[bm]f)\d+(_([supf]|[bm]f)\d+)?)(?!\w)'
    in-code: true
  - id: neon-call
    files: &programs ["*test/*", "*lib/Headers/*"]
    has: 'arm_(neon|fp16|bf16)\.h'
    before: '(?<![\w.%])'
    after: *neon-types
    in-code: true
  - id: neon-tuple
    files: *programs
    has: 'arm_neon\.h'
    before: '(?<![\w.%])'
    after: '_([supf]|[bm]f)\d+_x\d(?!\w)'
    in-code: true
  - id: sve-builtin
    files: ["*.cpp", "*.c", "*.h"]
    before: '__builtin_s[vm]e_'
    after: &sve-types '(_(n|([suf]|[bm]f)\d+|[bc]\d*|([su]\d+)?(base|offset|index)|x[24]|vg\dx\d|[mxz]))*(?!\w)'
    in-code: true
  - id: sve-call
    files: *programs
    before: '(?<![\w.%])'
    after: *sve-types
    has: 'arm_(sve|sme|neon_sve_bridge)\w*\.h'
    in-code: true
  - id: mve-builtin
    files: ["*.cpp", "*.c", "*.h"]
    before: '__builtin_arm_(mve|cde)_'
    after: '(_[supf]\d+)*(?!\w)'
    in-code: true
  - id: mve-call
    files: *programs
    has: 'arm_(mve|cde)\.h'
    before: '(?<![\w.%])(__arm_)?'
    after: '(_[supf]\d+)*\('
    in-code: true
  - id: rvv-builtin
    files: ["*.cpp", "*.c", "*.h", "*.td"]
    before: '__builtin_rvv_|\b__riscv_'
    after: '(_(([iuf]|bf|e)\d+(mf?\d(x\d)?)?|b\d+))*(_rm)?(_(m|tu|tum|tumu|mu))?(?!\w)'
    in-code: true

links:
  # Quad and scalar forms have a letter before the first `_`.
  - id: neon-builtin
    is: text
    class: Inst
    when: {"{isLaneQ?isShift}": .}
    spelling:
      - "{Name}"
      - "{Name|head}q{Name|tail}"
      - "{Name|head}b{Name|tail}"
      - "{Name|head}h{Name|tail}"
      - "{Name|head}s{Name|tail}"
      - "{Name|head}d{Name|tail}"
    contexts: [neon-builtin, neon-call]
    glued: true
    visible: builtin
  # `vld1_x2` is called as `vld1_s8_x2`.
  - id: neon-tuple-builtin
    is: text
    class: Inst
    when: {"{isLaneQ?isShift}": ., "{Name}": '^[a-z0-9]+_x\d$'}
    spelling: ["{Name|head}", "{Name|head}q"]
    contexts: neon-tuple
    glued: true
  - id: sve-builtin
    is: text
    class: Inst
    when: {"{Merge}": .}
    spelling: "{Name|word|chop:_}"
    contexts: [sve-builtin, sve-call]
    glued: true
    visible: builtin
  - id: sve-intrinsic
    is: code
    class: Inst
    when: {"{LLVMIntrinsic}": .}
    spelling: "Intrinsic::{LLVMIntrinsic}"
    crosses-roots: true
  - id: sve-flag
    is: generated
    class: [EltType, MemEltType, MergeType, FlagType, ImmCheckType]
    when: {"{Value}": .}
    spelling: "{NAME}"
    scope: [SVETypeFlags, "SVETypeFlags::*", ImmCheckType]
  # The overloaded name of `vaddq_n` is `vaddq`.
  - id: mve-builtin
    is: text
    class: Intrinsic
    when: {"{polymorphicOnly}": .}
    spelling: ["{basename?NAME}", "{basename?NAME|chop:_n|chop:_wb}"]
    contexts: [mve-builtin, mve-call]
    glued: true
    visible: builtin
  - id: mve-intrinsic
    is: code
    class: IRIntBase
    unless: {"{appendKind}": "1"}
    spelling: "Intrinsic::{intname}"
    crosses-roots: true
  - id: rvv-builtin
    is: text
    class: RVVBuiltin
    spelling: ["{Name}", "{OverloadedName?Name|head}", "{OverloadedName}"]
    contexts: rvv-builtin
    glued: true
    visible: builtin
  - id: vector-builtin
    is: code
    class: RVVBuiltin
    spelling: ["Intrinsic::riscv_{IRName}", "Intrinsic::riscv_{MaskedIRName?IRNameMask}"]
    crosses-roots: true
