# What the records of an LLVM back end generate, and what they ask of hand-written C++.
version: 1
links:
  - id: target
    is: generated
    class: Target
    spelling: "{NAME}GenInstrInfo"
    refuse: the build, the generated classes and the hand-written ones are all named after the target

  # Instructions
  - id: opcode
    is: generated
    class: Instruction
    spelling: "{NAME}"
    scope: "{Namespace}"
  - id: generic-opcode
    is: generated
    class: Instruction
    when: {"{Namespace}": ^TargetOpcode$}
    spelling: "{NAME}"
    scope: "{TARGET}"
  - id: operand-name
    is: generated
    class: Instruction
    when: {"{UseNamedOperandTable}": "1"}
    each: [OutOperandList, InOperandList]
    spelling: "{label}"
    scope: "{Namespace}::OpName"
  - id: operand-type
    is: generated
    class: [Operand, RegisterOperand, RegisterClass]
    spelling: "{NAME}"
    scope: "{TARGET}::OpTypes"
  - id: scheduling-class
    is: generated
    class: [InstrItinClass, SchedReadWrite]
    spelling: "{NAME}"
    scope: Sched
    joins: _
  - id: instruction-mapping
    is: generated
    class: InstrMapping
    spelling: ["{NAME}", "{NAME}Table"]
  - id: instruction-mapping-column
    is: generated
    class: InstrMapping
    each: ValueCols
    spelling: ["{ColFields.0}_{item.0}", "{ColFields.0}"]
  - id: instruction-predicate
    is: member
    class: TIIPredicate
    spelling: "{FunctionName}"
    scope: "*InstrInfo"
    unless-declared: true
  - id: instruction-predicate-function
    is: generated
    class: TIIPredicate
    spelling: "{FunctionName}"
    scope: "{TARGET}_MC"

  - id: mnemonic-test
    is: generated
    class: X86Inst
    spelling: "is{AsmString|word|upper}"
    scope: X86
    unless-declared: true

  # Registers
  - id: register
    is: generated
    class: [Register, SubRegIndex, RegAltNameIndex]
    spelling: "{NAME}"
    scope: "{Namespace?TARGET}"
    joins: [_then_, _]
  - id: register-class
    is: generated
    class: RegisterClass
    # The last is the pointer that releases before 3.1 have.
    spelling: ["{NAME}RegClass", "{NAME}RegClassID", "{NAME}RegisterClass"]
    scope: "{Namespace}"
    joins: [_and_, _with_, _in_]
  - id: pressure-set
    is: generated
    class: RegisterClass
    spelling: "{NAME}"
    scope: "{Namespace}::RegisterPressureSets"
    joins: [_and_, _with_, _in_]
  - id: register-class-match
    is: generated
    class: RegisterClass
    # The decoder is here too for targets that define it with a macro.
    spelling: ["MCK_{NAME}", "Decode{NAME}RegisterClass"]
  - id: callee-saved
    is: generated
    class: CalleeSavedRegs
    spelling: ["{NAME}_SaveList", "{NAME}_RegMask"]
  - id: register-bank
    is: generated
    class: RegisterBank
    spelling: ["{NAME}", "{NAME}ID"]
    scope: "{TARGET}"
  - id: register-bank-coverage
    is: generated
    class: RegisterBank
    spelling: "{NAME}CoverageData"
    scope: "{TARGET}"
  - id: class-by-mode
    is: generated
    class: RegClassByHwMode
    spelling: "{NAME}"
    scope: "{TARGET}"
  - id: class-by-mode-match
    is: generated
    class: RegClassByHwMode
    spelling: ["MCK_RegByHwMode_{NAME}", "Decode{NAME}RegClassByHwMode"]
  - id: allocation-order
    is: code
    class: RegisterClass
    spelling: ["{AltOrderSelect}", "{MethodBodies}"]
    output: "*GenRegisterInfo.inc"
    variables: const MachineFunction &MF

  # Features
  - id: feature
    is: generated
    class: SubtargetFeature
    spelling: "{NAME}"
    scope: "{TARGET}"
  - id: feature-field
    is: demanded
    class: SubtargetFeature
    spelling: ["{FieldName}", "{Attribute}"]
    scope: "*Subtarget"
    output: "*GenSubtarget*.inc"
  - id: feature-value
    is: demanded
    class: SubtargetFeature
    unless: {"{Value}": '^(true|false|\d+)$'}
    spelling: "{Value}"
    scope: "*Subtarget"
    output: "*GenSubtarget*.inc"
  - id: feature-getter
    is: member
    class: SubtargetFeature
    when: {"{Value}": ^(true|false)$}
    spelling: ["{FieldName?Attribute}", "{FieldName?Attribute|uncapital}"]
    scope: "*Subtarget"
    unless-declared: true
  - id: extension-kind
    is: generated
    class: Extension
    spelling: "{ArchExtKindSpelling|upper}"
    scope: [AArch64, AArch64::ArchExtKind]
  - id: fusion
    is: generated
    class: Fusion
    spelling: "is{NAME}"
    output: "*GenMacroFusion.inc"
  - id: subtarget-predicate
    is: member
    class: STIPredicateDecl
    spelling: "{Name}"
    scope: ["*Subtarget", "*SubtargetInfo"]
    unless-declared: true
  - id: predicate-bit
    is: generated
    class: Predicate
    spelling: ["Feature_{NAME}Bit", "Feature_{NAME}"]
  - id: predicate
    is: code
    class: Predicate
    spelling: "{CondString}"
    scope: ["*DAGToDAGISel", "*FastISel", "*InstructionSelector"]
    output: ["*GenDAGISel.inc", "*GenFastISel.inc", "*GenGlobalISel.inc"]
  - id: assembler-predicate
    is: string
    class: SubtargetFeature
    spelling: "{NAME}"
    fields: AssemblerCondString

  # The assembler and the disassembler
  - id: print-method
    is: demanded
    class: [Operand, RegisterOperand]
    spelling: "{PrintMethod}"
    scope: "*Printer"
    output: "*GenAsmWriter*.inc"
  - id: encoder-method
    is: demanded
    class: [Operand, RegisterOperand, Instruction]
    spelling: ["{EncoderMethod}", "{PostEncoderMethod}"]
    scope: "*CodeEmitter"
    output: "*Gen*CodeEmitter.inc"
  - id: decoder-method
    is: demanded
    class: [Operand, RegisterOperand, Instruction, InstructionEncoding]
    spelling: "{DecoderMethod}"
    output: "*GenDisassemblerTables.inc"
  - id: register-decoder
    is: demanded
    class: RegisterClass
    unless: {"{DecoderMethod}": .}
    spelling: "Decode{NAME}RegisterClass"
    output: "*GenDisassemblerTables.inc"
  - id: decoder-table
    is: generated
    class: [Instruction, InstructionEncoding]
    unless: {"{isPseudo}": "1", "{isCodeGenOnly}": "1", "{isAsmParserOnly}": "1"}
    # The second is the function that releases before 3.2 have.
    spelling:
      - "DecoderTable{DecoderNamespace}{Size|times:8}"
      - "decode{DecoderNamespace}Instruction{Size|times:8}"
  - id: mode-bit
    is: generated
    class: HwMode
    spelling: "{NAME}"
    scope: "{TARGET}HwModeBits"
  - id: decoder-table-of-mode
    is: generated
    class: HwMode
    instances-of: InstructionEncoding
    unless: {"{item.isPseudo}": "1", "{item.isCodeGenOnly}": "1", "{item.isAsmParserOnly}": "1"}
    spelling: "DecoderTable{item.DecoderNamespace}_{NAME}{item.Size|times:8}"
  - id: operand-match
    is: generated
    class: AsmOperandClass
    spelling: "MCK_{Name}"
  - id: operand-diagnostic
    is: generated
    class: [AsmOperandClass, RegisterClass]
    when: {"{DiagnosticType}": .}
    spelling: "Match_{DiagnosticType}"
  - id: operand-predicate
    is: demanded
    class: AsmOperandClass
    unless: {"{PredicateMethod}": .}
    spelling: "is{Name}"
    scope: "*Operand"
    output: "*GenAsmMatcher.inc"
  - id: operand-renderer
    is: demanded
    class: AsmOperandClass
    unless: {"{RenderMethod}": .}
    spelling: "add{Name}Operands"
    scope: "*Operand"
    output: "*GenAsmMatcher.inc"
  - id: operand-default
    is: demanded
    class: AsmOperandClass
    when: {"{IsOptional}": "1"}
    unless: {"{DefaultMethod}": .}
    spelling: "default{Name}Operands"
    scope: "*AsmParser"
    output: "*GenAsmMatcher.inc"
  - id: operand-method
    is: demanded
    class: AsmOperandClass
    spelling: ["{PredicateMethod}", "{RenderMethod}"]
    scope: "*Operand"
    output: "*GenAsmMatcher.inc"
  - id: parser-method
    is: demanded
    class: [AsmOperandClass, Instruction, AsmParser]
    spelling: ["{ParserMethod}", "{DefaultMethod}", "{AsmMatchConverter}", "{AsmParserInstCleanup}"]
    scope: "*AsmParser"
    output: "*GenAsmMatcher.inc"
  - id: assembler-class
    is: demanded
    class: [AsmParser, AsmWriter]
    spelling: ["{TARGET}{AsmParserClassName?AsmWriterClassName}", "LLVMInitialize{TARGET}AsmParser"]
    output: ["*GenAsmMatcher.inc", "*GenAsmWriter*.inc"]
  - id: operand-kind
    is: demanded
    class: [Operand, RegisterOperand]
    spelling: "{OperandNamespace}::{OperandType}"
    output: "*GenInstrInfo.inc"
  - id: operand-check
    is: code
    class: Operand
    spelling: "{MCOperandPredicate}"
    output: ["*GenAsmWriter*.inc", "*GenCompressInstEmitter.inc"]
    variables: const MCOperand &MCOp, const MCSubtargetInfo &STI
  - id: deprecation
    is: demanded
    class: ComplexDeprecationPredicate
    spelling: "get{ComplexDeprecationPredicate}DeprecationInfo"
    output: "*GenInstrInfo.inc"
  - id: assembler-variant
    is: string
    class: AsmParserVariant
    spelling: "{Name}"
    fields: AsmVariantName
  - id: instruction-override
    is: string
    class: Instruction
    spelling: "{NAME}"
    fields: EVEX2VEXOverride

  # Instruction selection
  - id: node-opcode
    is: demanded
    class: SDNode
    spelling: "{Opcode}"
    output: "*GenDAGISel.inc"
  - id: node-enumerator
    is: generated
    class: SDNode
    spelling: "{Opcode|after:::}"
    scope: "{Opcode|word}"
    unless-declared: true
  - id: complex-pattern
    is: demanded
    class: ComplexPattern
    spelling: "{SelectFunc}"
    scope: ["*DAGToDAGISel", "*ISel"]
    output: "*GenDAGISel.inc"
  - id: pattern-code
    is: code
    class: [PatFrag, PatFrags, SDNodeXForm]
    spelling: ["{PredicateCode}", "{Predicate}", "{ImmediateCode}", "{XFormFunction}"]
    scope: ["*DAGToDAGISel", "*ISel"]
    output: "*GenDAGISel.inc"
    variables: ConstantSDNode *N, SDNode *Node, int64_t Imm
  - id: pattern-function
    is: generated
    class: [PatFrag, PatFrags, SDNodeXForm]
    spelling: ["Predicate_{NAME}", "Transform_{NAME}"]
  - id: selector-method
    is: demanded
    class: [GIComplexOperandMatcher, GICustomOperandRenderer]
    spelling: ["{MatcherFn}", "{RendererFn}"]
    scope: "*InstructionSelector"
    output: "*GenGlobalISel.inc"
  - id: fast-selector
    is: member
    class: SDNode
    spelling:
      - "fastEmit_{Opcode|word}_{Opcode|after:::}_"
      - "fastEmit_{Opcode|word}_{Opcode|after:::}_i"
      - "fastEmit_{Opcode|word}_{Opcode|after:::}_r"
      - "fastEmit_{Opcode|word}_{Opcode|after:::}_ri"
      - "fastEmit_{Opcode|word}_{Opcode|after:::}_rr"
    scope: "*FastISel"
    output: "*GenFastISel.inc"
  - id: selector-code
    is: code
    class: [PatFrag, PatFrags]
    spelling: ["{GISelPredicateCode}", "{GISelLeafPredicateCode}"]
    scope: "*InstructionSelector"
    output: "*GenGlobalISel.inc"
    variables: const MachineInstr &MI, const MachineRegisterInfo &MRI
  - id: combine-code
    is: code
    class: GICombineRule
    each: [Match, Apply]
    when: {"{item}": '\('}
    spelling: "{item}"
    scope: "*Combiner*"
    output: "*Gen*Combiner.inc"
    variables: CombinerHelper &Helper, MachineRegisterInfo &MRI, MachineIRBuilder &B
  - id: combiner-class
    is: demanded
    class: GICombiner
    spelling: "{Classname}"
    output: "*Gen*Combiner.inc"
  - id: combiner-method
    is: demanded
    class: GICombiner
    spelling: "{CombineAllMethodName}"
    scope: "{Classname}"
    output: "*Gen*Combiner.inc"
  - id: combiner-configuration
    is: generated
    class: GICombiner
    spelling: "{Classname}RuleConfig"
    output: "*Gen*Combiner.inc"
  - id: combine-data
    is: code
    class: GIDefMatchData
    spelling: "{Type}"
    output: "*Gen*Combiner.inc"

  # Calling conventions and scheduling
  - id: calling-convention
    is: generated
    class: CallingConv
    spelling: "{NAME}"
  - id: calling-convention-registers
    is: generated
    class: CallingConv
    spelling: ["{NAME}_ArgRegs", "{NAME}_Swift_ArgRegs"]
  - id: calling-convention-handler
    is: demanded
    class: CCCustom
    spelling: "{FuncName}"
    output: "*GenCallingConv.inc"
  - id: calling-convention-test
    is: code
    class: CCIf
    spelling: "{Predicate}"
    output: "*GenCallingConv.inc"
    variables: CCState &State, ISD::ArgFlagsTy ArgFlags, MVT ValVT, MVT LocVT, unsigned ValNo
  - id: itinerary-namespace
    is: generated
    class: ProcessorItineraries
    spelling: ["{NAME}FU", "{NAME}Bypass"]
  - id: itinerary-unit
    is: generated
    class: ProcessorItineraries
    each: FU
    spelling: "{item}"
    scope: "{NAME}FU"
  - id: itinerary-bypass
    is: generated
    class: ProcessorItineraries
    each: BP
    spelling: "{item}"
    scope: "{NAME}Bypass"
  - id: scheduling-predicate
    is: code
    class: [SchedPredicate, PredicateProlog, CheckNonPortable, CheckImmOperand_s]
    spelling: ["{Predicate}", "{Code}", "{CodeBlock}", "{ImmVal}"]
    output: ["*GenSubtarget*.inc", "*GenInstrInfo.inc"]
    variables: const MachineInstr *MI
  - id: scheduling-function
    is: demanded
    class: [CheckFunctionPredicate, CheckOperandBase]
    spelling: ["{MCInstFnName}", "{MachineInstrFnName}", "{FunctionMapper}"]
    scope: "*InstrInfo"
    output: ["*GenSubtarget*.inc", "*GenInstrInfo.inc"]
