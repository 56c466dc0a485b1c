# MLIR. In release 14 a dialect's `emitAccessorPrefix` picks `lhs()` (0), `getLhs()` (1) or both (2).
version: 1

contexts:
  - id: operation-name
    before: '(?<![\w.])'
    after: '(?!\.?\w)'
  - id: python-class
    files: "*.py"
    before: '\w\.'
  - id: attribute-name
    files: "*.mlir"
    before: '[{,]\s*'
    after: '\s*[=,}]'
  - id: pass-flag
    files: "*test/*"
    line: 'RUN:'
    before: '\s--?|[(,] ?'
    after: '(?![\w-])'

links:
  - id: operation
    is: generated
    class: Op
    spelling: ["{NAME|after:_}", "{NAME|after:_}Adaptor", "{NAME|after:_}GenericAdaptor"]
    scope: "{cppNamespace?opDialect.cppNamespace}"
  - id: operation-in-python
    is: text
    class: Op
    spelling: "{NAME|after:_}"
    scope: "{opDialect.name}.{NAME|after:_}"
    contexts: python-class
  - id: operation-in-test
    is: text
    class: Op
    spelling: "{opDialect.name}.{opName}"
    contexts: operation-name
    visible: operation name
  - id: operation-traits
    is: operand
    class: Op
    fields: traits
  - id: accessor
    is: member
    class: Op
    each: [arguments, results, regions, successors]
    unless: {"{opDialect.emitAccessorPrefix}": "0"}
    spelling: ["get{label|camel}", "get{label|camel}Mutable"]
    scope:
      - "{cppNamespace}::{NAME|after:_}"
      - "{cppNamespace}::{NAME|after:_}Adaptor"
      - "{cppNamespace}::{NAME|after:_}GenericAdaptor"
    by-receiver: true
    aliases: [OpAdaptor, FoldAdaptor, OneToNOpAdaptor, Adaptor, GenericAdaptor]
  - id: attribute-accessors
    is: member
    class: Op
    each: arguments
    when: {"{item.constraint?item|classes}": '\b(Attr|Property) '}
    unless: {"{opDialect.emitAccessorPrefix}": "0"}
    spelling:
      - "set{label|camel}"
      - "get{label|camel}Attr"
      - "set{label|camel}Attr"
      - "get{label|camel}AttrName"
      - "remove{label|camel}Attr"
    scope: ["{cppNamespace}::{NAME|after:_}", "{cppNamespace}::{NAME|after:_}Adaptor"]
    by-receiver: true
    aliases: [OpAdaptor, FoldAdaptor, OneToNOpAdaptor, Adaptor, GenericAdaptor]
  - id: raw-accessor
    is: member
    class: Op
    each: [arguments, results, regions, successors]
    when: {"{opDialect.emitAccessorPrefix}": "[02]"}
    spelling: ["{label}", "{label}Mutable", "{label}Attr", "{label}AttrName"]
    scope: ["{cppNamespace}::{NAME|after:_}", "{cppNamespace}::{NAME|after:_}Adaptor"]
    by-receiver: true
    aliases: [OpAdaptor, Adaptor]
  - id: attribute-in-ir
    is: text
    class: Op
    each: arguments
    when: {"{item.constraint?item|classes}": '\bAttr '}
    spelling: "{label}"
    scope: "{opDialect.name}.{opName}"
    contexts: attribute-name
    visible: attribute name
  - id: operation-members
    is: code
    class: Op
    spelling: "{extraClassDeclaration}"
    scope: "{cppNamespace}::{NAME|after:_}"
    declares: true
    aliases: [OpAdaptor, FoldAdaptor, Adaptor]
  - id: operation-code
    is: code
    class: Op
    spelling: ["{extraClassDefinition}", "{verifier}", "{parser}", "{printer}"]
    scope: "{cppNamespace}::{NAME|after:_}"
  - id: operation-builder
    is: code
    class: Op
    each: builders
    spelling: "{item.body}"
    scope: "{cppNamespace}::{NAME|after:_}"
  - id: operation-verifier
    is: code
    class: Op
    when: {"{hasVerifier}": "1"}
    spelling: verify
    scope: "{cppNamespace}::{NAME|after:_}"
    declares: true
  - id: operation-folder
    is: code
    class: Op
    when: {"{hasFolder}": "1"}
    spelling: fold
    scope: "{cppNamespace}::{NAME|after:_}"
    declares: true
  - id: operation-canonicalizer
    is: code
    class: Op
    when: {"{hasCanonicalizer}": "1"}
    spelling: getCanonicalizationPatterns
    scope: "{cppNamespace}::{NAME|after:_}"
    declares: true
  - id: custom-directive
    is: demanded
    class: [Op, AttrOrTypeDef]
    each: assemblyFormat
    match: 'custom<(\w+)>'
    spelling: ["parse{item}", "print{item}"]
    output: "*.cpp.inc"
  - id: constraint-code
    is: code
    class: [CPred, NativeCodeCall]
    spelling: ["{predExpr}", "{expression}"]

  - id: dialect
    is: generated
    class: Dialect
    spelling: "{NAME|replace:_}"
    scope: "{cppNamespace}"
  - id: type
    is: generated
    class: AttrOrTypeDef
    spelling: "{cppClassName}"
    scope: "{dialect.cppNamespace}"
  - id: type-parameter
    is: member
    class: AttrOrTypeDef
    each: parameters
    spelling: "get{label|camel}"
    scope: "{dialect.cppNamespace}::{cppClassName}"
    by-receiver: true
  - id: type-members
    is: code
    class: AttrOrTypeDef
    spelling: "{extraClassDeclaration}"
    scope: "{dialect.cppNamespace}::{cppClassName}"
    declares: true
  - id: enum
    is: generated
    class: EnumAttrInfo
    spelling:
      - "{className}"
      - "{specializedAttrClassName}"
      - "{stringToSymbolFnName}"
      - "{symbolToStringFnName}"
      - "{maxEnumValFnName}"
    scope: "{cppNamespace}"
  - id: enum-case
    is: generated
    class: EnumAttrInfo
    each: enumerants
    spelling: "{item.symbol}"
    scope: "{cppNamespace}::{className}"
  - id: interface
    is: generated
    class: Interface
    spelling: "{cppInterfaceName}"
    scope: "{cppNamespace}"
  - id: interface-code
    is: code
    class: Interface
    each: methods
    spelling: ["{item.body}", "{item.defaultBody}"]
    scope: "{cppNamespace}::{cppInterfaceName}"

  - id: pass
    is: generated
    class: PassBase
    spelling:
      - "{NAME}Base"
      - "register{NAME}"
      - "register{NAME}Pass"
      - "GEN_PASS_DECL_{NAME|upper}"
      - "GEN_PASS_DEF_{NAME|upper}"
    scope: "*"
  - id: pass-options
    is: generated
    class: PassBase
    when: {"{options.0}": .}
    spelling: "{NAME}Options"
    scope: "*"
  - id: pass-maker
    is: generated
    class: PassBase
    unless: {"{constructor}": .}
    spelling: "create{NAME}"
    scope: "*"
  - id: pass-constructor
    is: demanded
    class: PassBase
    spelling: "{constructor}"
  - id: pass-in-test
    is: text
    class: PassBase
    spelling: "{argument}"
    contexts: pass-flag
    visible: pass name
