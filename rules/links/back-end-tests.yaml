# A back end's names in tests, in C++ strings and in tblgen's own sources.
version: 1

# What a triple's architecture, a folder or a file of the target starts with. A target that is not
# listed goes by its own name.
owners:
  AArch64: aarch64|arm64
  AMDGPU: amdgpu|amdgcn|r600
  ARC: arc(?![a-z])
  ARM: arm(?!64)(?-i:(?![a-df-uw-z]))|thumb
  AVR: avr
  BPF: bpf
  CSKY: csky
  Hexagon: hexagon
  Lanai: lanai
  LoongArch: loongarch
  M68k: m68k
  Mips: mips
  MSP430: msp430
  NVPTX: nvptx
  PPC: ppc|powerpc
  R600: amdgpu|r600
  RISCV: riscv|rv32|rv64
  Sparc: sparc
  SPIRV: spirv
  SystemZ: systemz|s390x
  VE: ve(?![a-z])
  WebAssembly: webassembly|wasm
  X86: x86|i[3-6]86|amd64
  XCore: xcore
  Xtensa: xtensa

contexts:
  - id: any-word
    owner: target
  # MIR is in .mir files, and in the checks of tests that stop or print between passes.
  - id: mir-opcode
    files: ["*.mir", "*.ll"]
    has: 'body: +\||-(stop|print)-(after|before)|-run-pass|-print-machineinstrs|-debug'
    before: '(^\s*|[\w})]:\s+|= |\}\})(([a-z-]+) )*'
    after: '\s|$|\{\{'
    owner: target
    names-records: true
  - id: selected-node
    files: ["*.ll", "*.ll.expected"]
    before: '\bt\d+: [\w,]+ = '
    after: '\s|$|<'
    has: -debug
    owner: target
    names-records: true
  - id: mc-instruction
    files: "*test/*"
    before: '<MCInst #?\S* '
    owner: target
    names-records: true
  - id: mir-register
    files: ["*.mir", "*.ll"]
    has: 'body: +\||-(stop|print)-(after|before)|-run-pass|-print-machineinstrs|-debug'
    before: '\$'
    owner: target
    names-records: true
  - id: mir-line-register
    before: '\$'
    line: '\b(implicit|killed|renamable|liveins|Registers)\b|[%$]\S+ = [A-Z]'
    owner: target
    names-records: true
  - id: mir-line-opcode
    before: '[%$]\S+ = ([a-z-]+ )*'
    after: '\s|$'
    owner: target
    names-records: true
  # Before LLVM 7 a register has a `%`, which in a .ll file may be a value or assembly.
  - id: old-mir-register
    files: "*.mir"
    has: '\n +(liveins: |.* = [A-Z]\w* .*)%[a-z]+\d*[,\n]'
    before: '%'
    line: '^ {4}|reg:|^[^%]*[#;] *[A-Z]'
    owner: target
  # The code generator finds the register of `~{lr}` by its record's name, and Clang has its own list.
  - id: assembly-constraint
    files: ["*.ll", "*.mir"]
    line: '\basm\b'
    before: '[",][~=&*]*\{'
    after: '\}'
    owner: target
    only-if-owned: true
    only-report: true
  # LLDB finds what to emulate by the name of the opcode.
  - id: emulator-table
    files: "*Plugins/Instruction/MIPS*"
    before: '\{"'
    after: '"'
  - id: mir-class
    before: '(%\w+(\.\w+)?|\]\](\.\w+)?|\}\}\w*|reg(use|def)(-ec)?):|\bid: .*, class: +'
    owner: target
    names-records: true
  - id: mir-class-of-result
    files: "*test/*"
    before: '[A-Z\d]: +'
    after: ' = [A-Z]'
    owner: target
    names-records: true
  - id: mir-subregister
    before: '(%\d+|\]\]|\}\}|%subreg)\.|subreg: '
    owner: target
    names-records: true
  - id: mir-named-subregister
    files: "*.mir"
    line: '^ {4}'
    before: '[%$][a-z]\w*\.'
    owner: target
  - id: mir-mask
    files: ["*.mir", "*.ll"]
    before: ', '
    after: ',|\s*$'
    owner: target
  - id: feature-list
    before: '["'',= ][+-]'
    after: '[,"''\s|;)]|\{\{|$'
    line: '[-"]m?attr|\.option\s+arch|features?\b|",?[+-][\w.-]+(,[+-][\w.-]+)*,?"|,[+-][\w.-]+,'
    owner: target
    names-records: true
  - id: feature-without-sign
    files: "*test/*"
    before: '-mattr[= ]([+-]?[\w.-]+,)*'
    after: '[,\s|;]|$'
    owner: target
    names-records: true
  - id: feature-by-name
    before: '(\b(Toggle|Add|has|isValid)Feature(Name)?\(|\bFeatures\[|Features\.(lookup|count)\(|FeatureEnabled\(\w+, *)"'
    after: '"'
    owner: target
  - id: feature-in-clang
    files: "*lib/Basic/Targets/*"
    before: '(\.Case\(|Feature == |Name == )"'
    after: '"'
    owner: target
    only-if-owned: true
  - id: feature-of-processor
    before: '\b__builtin_cpu_supports\( *"([^"]*\+)?'
    after: '[+"]'
    owner: target
  - id: feature-in-parser
    files: ["*TargetParser.def", "*/Builtins*.def"]
    before: '"([\w.,|()-]*[,|(])?'
    after: '([,|)][\w.,|()-]*)?"'
    line: '^(\w*FEATURE|ARM_ARCH_EXT|TARGET_\w*BUILTIN)|^\s+("|[A-Z_]+, ")'
    owner: target
    only-if-owned: true
  - id: required-feature
    files: "*test/*"
    before: '\brequires: ([\w.-]+ )*'
    after: '\s|$|\{\{'
    owner: target
  - id: feature-attribute
    before: '\btarget(_version|_clones)?(__)?\( *("[^"]*", *)*"([^"]*[,+])?(no-)?'
    after: '[,+";]'
    owner: target
    names-records: true
  # The compiler prints extensions in their order, which a new name may change.
  - id: sorted-isa-string
    before: '[A-Z][\w-]*:.*\brv(32|64)\w*'
    line: '^(?!.*RUN:).*\brv(32|64)\w*_[zxs]\w*_[zxs]'
    after: '(\d+p\d+)?(?![^\W_])'
    sorted: true
  - id: isa-string
    before: '\brv(32|64)([a-rt-wy\d]*|\w*_)'
    after: '(\d+p\d+|\d+)?(?![^\W_])'
  - id: extension-table
    before: '(^|:)\s+'
    after: '\s+(\d+\.\d|FEAT_)'
    owner: target
    sorted: true
    padded: true
  - id: architecture-modifier
    before: '(\barmv[\w.-]+|(-mcpu=|\.cpu\s+)[\w.-]+)(\+[\w-]+)*\+|\.arch_extension\s+'
    after: '(?![\w-])'
    owner: target
  - id: extension-in-parser
    files: "*.cpp"
    before: '"'
    after: '"'
    line: '\{"[\w-]+", (\{?\w+::(Feature|AEK_)|"no)'
  - id: extension-macro
    in-code: true
  - id: assembly
    files: ["*test/*.s", "*test/*.S", "*test/*.txt"]
    before: '^\s*([\w.]+:\s*)?'
    after: '\s+[^\s=]|\s*$'
    owner: target
    only-if-owned: true
  - id: assembly-check
    files: ["*test/*.s", "*test/*.S", "*test/*.txt", "*test/*.ll", "*test/*.mir"]
    has: 'RUN:.*\b(llc|llvm-mc|llvm-objdump|llvm-mca)\b'
    before: '[#;/@!]\s*[A-Z][\w-]*:((\s*\{\{[^}]*\}\})?\s*|.*(  |\t))'
    after: '\s+[^\s=]|\s*$|\{\{'
    owner: target
    only-if-owned: true
  - id: combiner-rule
    files: "*test/*"
    before: '-(disable|only-enable)-rule[= ]"?([\w!*-]+,)*!?'
    owner: target
  - id: combiner-in-build
    files: ["*CMakeLists.txt", "*.gn", "*.bazel"]
    before: '-combiners=\\?"?(\w+,)*'
    owner: target
  - id: combiner-flag
    before: '-'
    after: '-(disable|only-enable)-rule'
    owner: target
  - id: back-end-list
    files: "*utils/TableGen/*"
    before: '"|\b[A-Z]+\((\w+, *)?'
    after: '"|[,)]'
    line: '"|^[A-Z]+\('
    owner: target
    only-if-owned: true
    in-code: true
  - id: compared-in-back-end
    files: "*utils/TableGen/*"
    before: '(\b[A-Z_]+\(|[!=]= )"'
    after: '"'
    owner: target
  - id: processor-flag
    files: "*test/*"
    before: '-(mcpu|mtune|target-cpu|tune-cpu)[= ]"?|"(target|tune)-cpu"="'
    after: '(?![\w.-]|\+(?![a-z]))'
    owner: target
    names-records: true
  - id: generic-opcode-list
    files: "*/TargetOpcodes.def"
    before: 'HANDLE_TARGET_OPCODE(_MARKER)?\((\w+, *)?'
    in-code: true
  - id: quoted-in-back-end
    files: "*utils/TableGen/*"
    before: '"'
    after: '"'

links:
  - id: opcode-in-test
    is: text
    class: Instruction
    spelling: "{NAME}"
    contexts: [mir-opcode, mir-line-opcode, selected-node, mc-instruction]
  - id: generic-opcode-list
    is: text
    class: Instruction
    when: {"{Namespace}": ^TargetOpcode$}
    spelling: "{NAME}"
    contexts: [generic-opcode-list, quoted-in-back-end]
  - id: register-in-test
    is: text
    class: Register
    spelling: "{NAME|lower}"
    contexts: [mir-register, mir-line-register, old-mir-register]
    joins: _
  - id: opcode-in-emulator
    is: text
    class: Instruction
    when: {"{TARGET}": ^Mips$}
    spelling: "{NAME}"
    contexts: emulator-table
  - id: register-in-constraint
    is: text
    class: Register
    spelling: ["{NAME|lower}", "{NAME}"]
    contexts: assembly-constraint
    visible: name of a register in inline assembly's constraints
  - id: register-class-in-test
    is: text
    class: RegisterClass
    spelling: ["{NAME|lower}", "{NAME}"]
    contexts: [mir-class, mir-class-of-result]
    joins: [_and_, _with_, _in_]
  - id: register-bank-in-test
    is: text
    class: RegisterBank
    spelling: "{Name|lower}"
    contexts: mir-class
  - id: subregister-in-test
    is: text
    class: SubRegIndex
    spelling: "{NAME}"
    contexts: [mir-subregister, mir-named-subregister]
    joins: [_then_, _]
  - id: register-mask-in-test
    is: text
    class: CalleeSavedRegs
    spelling: "{NAME|lower}"
    contexts: mir-mask
  - id: feature-name
    is: text
    class: SubtargetFeature
    spelling: "{Name}"
    contexts: [feature-list, feature-without-sign, feature-by-name, feature-in-clang,
      feature-of-processor, feature-in-parser, feature-attribute]
    visible: feature
  - id: predicate-name
    is: text
    class: Predicate
    when: {"{PredicateName}": '^[\w.-]+$'}
    spelling: "{PredicateName}"
    contexts: required-feature
  - id: extension-name
    is: text
    class: RISCVExtension
    when: {"{Name}": '\w{3}$'}
    spelling: "{Name|drop:experimental-}"
    contexts: [sorted-isa-string, isa-string, extension-table]
    glued: true
  - id: extension-modifier
    is: text
    class: Extension
    spelling: ["{UserVisibleName}", "no{UserVisibleName}"]
    contexts: [architecture-modifier, extension-table, extension-in-parser]
  - id: extension-macro
    is: text
    class: RISCVExtension
    spelling: "__riscv_{Name|drop:experimental-}"
    contexts: extension-macro
  - id: processor-name
    is: text
    class: Processor
    spelling: "{Name}"
    contexts: processor-flag
    visible: processor
  - id: mnemonic
    is: text
    class: [Instruction, InstAlias]
    unless: {"{isPseudo}": "1"}
    spelling: "{AsmString|word:.}"
    contexts: [assembly, assembly-check]
    visible: mnemonic
  - id: combine-rule
    is: text
    class: GICombineRule
    spelling: "{NAME}"
    contexts: combiner-rule
  - id: combiner-in-build
    is: text
    class: GICombiner
    spelling: "{NAME}"
    contexts: combiner-in-build
  - id: combiner-flag
    is: text
    class: GICombiner
    spelling: "{NAME|lower}"
    contexts: combiner-flag
    visible: name in the combiner's flags
  - id: back-end-record
    is: text
    class: [Instruction, DAGOperand, RegisterClass, Operand, Register, Predicate]
    spelling: "{NAME}"
    contexts: [back-end-list, compared-in-back-end]
