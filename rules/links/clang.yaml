# Clang. MLIR has a class `Attr` too, without an `ASTNode`.
version: 1

contexts:
  - id: warning-flag
    files: ["*test/*", "*.rst", "*.md"]
    before: '-[WR](no-|(no-)?error=)'
    after: '(?![\w-])'
  - id: joined-warning-flag
    files: ["*test/*", "*.rst", "*.md"]
    before: '(?<![\w-])-'
    after: '(?![\w-])'
  - id: ast-dump
    files: "*test/*"
    line: '[A-Z][\w-]*:'

links:
  - id: diagnostic
    is: generated
    class: Diagnostic
    spelling: "{NAME}"
    scope: diag
  - id: diagnostic-of-compatibility
    is: generated
    class: CompatWarningId
    spelling: "{Name}"
    scope: diag_compat
  - id: diagnostic-enum
    is: generated
    class: Diagnostic
    each: Summary
    match: '%enum_select<(\w+)>'
    spelling: "{item}"
    scope: diag
  - id: diagnostic-enumerator
    is: generated
    class: Diagnostic
    each: Summary
    match: '[{|]%([A-Z]\w*)\{|%enum_select<(\w+)>'
    spelling: "{item}"
    scope: "diag::{label}"
  - id: diagnostic-group
    is: generated
    class: DiagGroup
    spelling: "{NAME}"
    scope: diag::Group
  - id: diagnostic-flag
    is: text
    class: DiagGroup
    spelling: "{GroupName}"
    contexts: warning-flag
    visible: warning group
  - id: diagnostic-joined-flag
    is: text
    class: DiagGroup
    when: {"{GroupName}": .}
    spelling: ["W{GroupName}", "R{GroupName}"]
    contexts: joined-warning-flag
  - id: diagnostic-substitution
    is: string
    class: TextSubstitution
    spelling: "{NAME}"
    fields: [Summary, Text, Substitution]
    before: '%sub\{'

  - id: attribute-class
    is: generated
    class: Attr
    when: {"{ASTNode}": "1"}
    spelling: "{NAME}Attr"
    scope: clang
  - id: attribute-kind
    is: generated
    class: Attr
    when: {"{ASTNode}": "1"}
    spelling: "{NAME}"
    scope: attr
  - id: attribute-visitor
    is: generated
    class: Attr
    when: {"{ASTNode}": .}
    spelling:
      - "AT_{ParseKind?NAME}"
      - "Visit{NAME}Attr"
      - "Traverse{NAME}Attr"
      - "Transform{NAME}Attr"
    scope: "*"
  - id: attribute-in-test
    is: text
    class: Attr
    when: {"{ASTNode}": "1"}
    spelling: "{NAME}Attr"
    contexts: ast-dump
  - id: attribute-argument
    is: member
    class: Attr
    each: Args
    unless: {"{item|classes}": Variadic}
    spelling:
      - "get{item.Name|capital}"
      - "set{item.Name|capital}"
      - "get{item.Name|capital}Length"
      - "get{item.Name|capital}Loc"
    scope: "{NAME}Attr"
    by-receiver: true
  - id: attribute-field
    is: member
    class: Attr
    each: Args
    spelling: ["{item.Name|uncapital}", "{item.Name|uncapital}_", "{item.Name|uncapital}Length"]
    scope: "{NAME}Attr"
    by-receiver: true
    private: true
  - id: attribute-list-argument
    is: member
    class: Attr
    each: Args
    when: {"{item|classes}": Variadic}
    spelling:
      - "{item.Name|uncapital}"
      - "{item.Name|uncapital}_begin"
      - "{item.Name|uncapital}_end"
      - "{item.Name|uncapital}_iterator"
      - "{item.Name|uncapital}_size"
    scope: "{NAME}Attr"
    by-receiver: true
  - id: attribute-enum
    is: generated
    class: Attr
    each: Args
    when: {"{item|classes}": EnumArgument}
    unless: {"{item.IsExternalType}": "1"}
    spelling: ["{item.Type}", "ConvertStrTo{item.Type}", "Convert{item.Type}ToStr"]
    scope: "{NAME}Attr"
  - id: attribute-accessor
    is: member
    class: Attr
    each: Accessors
    spelling: "{item.Name}"
    scope: "{NAME}Attr"
    by-receiver: true
  - id: attribute-members
    is: code
    class: Attr
    spelling: "{AdditionalMembers}"
    scope: "{NAME}Attr"
    declares: true
  - id: attribute-subject
    is: code
    class: [SubsetSubject, LangOpt]
    spelling: ["{CheckCode}", "{CustomCode}"]
  - id: attribute-language
    is: demanded
    class: LangOpt
    unless: {"{CustomCode}": .}
    spelling: "LangOpts.{Name}"

  - id: checker
    is: generated
    class: Checker
    spelling: ["register{NAME}", "shouldRegister{NAME}"]
    scope: ento
  - id: declaration-node
    is: generated
    class: DeclNode
    spelling: ["{NAME}Decl", "Visit{NAME}Decl", "Traverse{NAME}Decl", "WalkUpFrom{NAME}Decl"]
    scope: "*"
  - id: declaration-kind
    is: generated
    class: DeclNode
    spelling: "{NAME}"
    scope: [Decl, Decl::Kind]
  - id: statement-node
    is: generated
    class: [StmtNode, TypeNode]
    spelling: ["{NAME}", "{NAME}Class", "Visit{NAME}", "Traverse{NAME}", "Transform{NAME}"]
    scope: "*"
  - id: type-kind
    is: generated
    class: TypeNode
    spelling: "{NAME|chop:Type}"
    scope: [Type, Type::TypeClass]
  - id: comment-node
    is: generated
    class: CommentNode
    spelling: "visit{NAME}"
    scope: "*"
  - id: comment-command
    is: generated
    class: Command
    when: {"{IsInlineCommand}": .}
    spelling: "KCI_{Name}"
    scope: CommandTraits
  - id: interpreter-opcode
    is: member
    class: Opcode
    when: {"{HasCustomEval}": .}
    spelling: "emit{Name?NAME}"
    scope: "*Emitter"
  - id: interpreter-function
    is: demanded
    class: Opcode
    when: {"{HasCustomEval}": .}
    spelling: "{Name?NAME}"
    output: Opcodes.inc

  - id: vector-builtin
    is: code
    class: RVVBuiltin
    spelling: ["Intrinsic::riscv_{IRName}", "Intrinsic::riscv_{MaskedIRName?IRNameMask}"]
    crosses-roots: true
