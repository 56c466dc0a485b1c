version: 1

# These keep old names on purpose.
upgrades: ["*AutoUpgrade*", "*test/*upgrade*", "*test/*Upgrade*", "*test/Bitcode/*"]

contexts:
  # An overloaded intrinsic has its types after its name.
  - id: ir-name
    before: '(?<![\w.])'
    after: '(\.([pvai]\d\w*|nxv\d\w*|b?f\d+|ppcf128|x86mmx|s_\w+|sl_\w+|f_\w+|t\w+_t|isVoid))*(?!\.?\w)'
  - id: longer-ir-name
    before: '(?<![\w.])'
    only-report: true

links:
  - id: ir-attribute
    is: generated
    class: Attr
    when: {"{AttrString}": .}
    spelling: "{NAME}"
    scope: Attribute
  - id: ir-attribute-class
    is: generated
    class: Attr
    when: {"{AttrString}": .}
    spelling: "{NAME}Attr"
    output: Attributes.inc
  - id: ir-attribute-token
    is: generated
    class: Attr
    when: {"{AttrString}": ^\w+$}
    spelling: "kw_{AttrString}"
    scope: lltok
  - id: ir-attribute-rule
    is: code
    class: [CompatRule, MergeRule]
    spelling: "{CompatFunc?MergeFunc}()"
    output: Attributes.inc
  - id: type-code
    is: generated
    class: [IIT_Base, FuncArgType]
    spelling: "{NAME}"
    output: [IntrinsicImpl.inc, TargetLibraryInfo.inc]
  - id: intrinsic
    is: generated
    class: Intrinsic
    spelling: "{NAME|drop:int_}"
    # Before LLVM 9 a target could have intrinsics of its own.
    scope: [Intrinsic, "{TARGET}Intrinsic"]
  - id: intrinsic-name
    is: text
    class: Intrinsic
    when: {"{NAME}": ^int_}
    unless: {"{LLVMName}": .}
    spelling: "llvm.{NAME|drop:int_|replace:_.}"
    contexts: [ir-name, longer-ir-name]
    visible: IR name
  - id: intrinsic-given-name
    is: text
    class: Intrinsic
    spelling: "{LLVMName}"
    contexts: [ir-name, longer-ir-name]
    visible: IR name
