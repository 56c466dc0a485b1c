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
  - id: attribute-use
    files: ["*clang/test/*", "*clang/unittests/*", "*lib/Headers/*", "*clang/docs/*", "*clang-tools-extra/test/*"]
    before: '(\b__attribute(__)?\s*\(\s*\(|\[\[(?! *[A-Z@#])( *using \w+ *:)?)(\s*[\w:]+(\([^()]*\))?\s*,)*\s*(\w+::)?|\b__(declspec|has_(c_|cpp_|declspec_)?attribute)\s*\(\s*(\w+::)?'
    in-code: true
  - id: attribute-in-message
    files: "*clang/test/*"
    before: "'(\\w+::)?"
    after: "'"
    line: '\battribute'
  - id: typed-opcode
    files: ["*lib/AST/Interp/*", "*lib/AST/ByteCode/*"]
    before: '\b(emit|OP_)'
    after: '(Bool|[SU]int\d+|IntAPS?|Float|(Fn|Member)?Ptr|FixedPoint)+\b'
    in-code: true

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
  - id: diagnostic-category
    is: generated
    class: [Diagnostic, DiagGroup]
    when: {"{CategoryName}": '^[\w ]+$'}
    spelling: "DiagCat_{CategoryName|replace: _}"
    scope: diag
  - id: diagnostic-class
    is: demanded
    class: [DiagClass, SFINAEResponse]
    spelling: "{NAME}"
    output: "Diagnostic*Kinds.inc"
  - id: diagnostic-severity
    is: demanded
    class: Severity
    spelling: "diag::Severity::{Name}"
    output: "Diagnostic*Kinds.inc"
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
  - id: attribute-spelling
    is: text
    class: Attr
    each: Spellings
    unless: {"{item.Variety}": Keyword|Pragma}
    spelling: ["{item.Name}", "__{item.Name}__"]
    contexts: [attribute-use, attribute-in-message]
    visible: attribute
  - id: attribute-spelling-index
    is: generated
    class: Attr
    each: Spellings
    spelling:
      - "{item.Variety}_{item.Name|drop:_|drop:_|chop:__}"
      - "{item.Variety}_{item.Namespace}_{item.Name}"
    scope: ["{NAME}Attr", "{NAME}Attr::Spelling"]
  # One such spelling stands for three.
  - id: attribute-vendor-spelling-index
    is: generated
    class: Attr
    each: Spellings
    when: {"{item.Variety}": ^(GCC|Clang)}
    spelling:
      - "GNU_{item.Name}"
      - "CXX11_gnu_{item.Name}"
      - "C23_gnu_{item.Name}"
      - "CXX11_clang_{item.Name}"
      - "C23_clang_{item.Name}"
    scope: ["{NAME}Attr", "{NAME}Attr::Spelling"]
  - id: attribute-keyword
    is: generated
    class: Attr
    each: Spellings
    when: {"{item.HasOwnParseRules}": "0"}
    spelling: "kw_{item.Name}"
    scope: tok
  - id: attribute-match-rule
    is: generated
    class: AttrSubjectMatcherRule
    spelling: ["SubjectMatchRule_{Name}", "SubjectMatchRule_{Name}_abstract"]
    scope: attr
  - id: attribute-match-sub-rule
    is: generated
    class: AttrSubjectMatcherRule
    each: Constraints
    spelling: ["SubjectMatchRule_{Name}_{item.Name}", "SubjectMatchRule_{Name}_not_{item.Name}"]
    scope: attr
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
    spelling: ["{NAME}", "first{NAME}", "last{NAME}"]
    scope: [Decl, Decl::Kind]
  - id: statement-node
    is: generated
    class: [StmtNode, TypeNode]
    spelling:
      - "{NAME}"
      - "{NAME}Class"
      - "Visit{NAME}"
      - "Traverse{NAME}"
      - "Transform{NAME}"
      - "WalkUpFrom{NAME}"
      - "first{NAME}Constant"
      - "last{NAME}Constant"
    scope: "*"
  - id: type-kind
    is: generated
    class: TypeNode
    spelling: "{NAME|chop:Type}"
    scope: [Type, Type::TypeClass]
  - id: comment-node
    is: generated
    class: CommentNode
    spelling: ["{NAME}", "visit{NAME}", "First{NAME}Constant", "Last{NAME}Constant"]
    scope: "*"
  - id: node-in-test
    is: text
    class: [StmtNode, TypeNode, CommentNode]
    spelling: "{NAME}"
    contexts: ast-dump
  - id: declaration-in-test
    is: text
    class: DeclNode
    spelling: "{NAME}Decl"
    contexts: ast-dump
  - id: node-macro
    is: generated
    class: [DeclNode, StmtNode, CommentNode]
    spelling: "{NAME|upper}"
    output: "*Nodes.inc"
  - id: syntax-node
    is: generated
    class: NodeType
    spelling: "{NAME}"
    scope: [syntax, NodeKind, syntax::NodeKind]
  - id: syntax-role
    is: member
    class: Sequence
    each: children
    spelling: "get{item.role}"
    scope: "{NAME}"
    by-receiver: true
  - id: property-type
    is: code
    class: PropertyType
    spelling: "{CXXName}"
    output: "Abstract*.inc"
  - id: property-reader
    is: generated
    class: PropertyType
    spelling: ["read{NAME}", "write{NAME}"]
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
  - id: interpreter-typed-opcode
    is: text
    class: Opcode
    when: {"{HasCustomEval}": .}
    spelling: "{Name?NAME}"
    contexts: typed-opcode
    glued: true
  - id: interpreter-function
    is: demanded
    class: Opcode
    when: {"{HasCustomEval}": .}
    spelling: "{Name?NAME}"
    output: Opcodes.inc
  - id: operation-lowering
    is: generated
    class: CIR_Op
    spelling: ["CIRToLLVM{NAME|after:_}Lowering", "CIR{NAME|after:_}ABILowering"]
    scope: "*"
