# MLIR. In release 14 a dialect's `emitAccessorPrefix` picks `lhs()` (0), `getLhs()` (1) or both (2).
version: 1

contexts:
  # The prefix after the verb is the build's choice.
  - id: pass-function
    files: ["*.c", "*.cpp", "*.h"]
    before: '\bmlir(Create|Register)([A-Z]\w*)?'
    after: '(?!\w)'
    in-code: true

links:
  - id: operation
    is: generated
    class: Op
    spelling: ["{NAME|after:_}", "{NAME|after:_}Adaptor", "{NAME|after:_}GenericAdaptor"]
    scope: "{cppNamespace?opDialect.cppNamespace}"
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
    scope: &operation-and-adaptors
      - "{cppNamespace}::{NAME|after:_}"
      - "{cppNamespace}::{NAME|after:_}Adaptor"
      - "{cppNamespace}::{NAME|after:_}GenericAdaptor"
      - "{cppNamespace}::detail::{NAME|after:_}GenericAdaptorBase"
    by-receiver: true
    inherited: true
    aliases: [OpAdaptor, FoldAdaptor, OneToNOpAdaptor, Adaptor, GenericAdaptor]
    getter: true
    reserved: [getAttributeNames, getAttributes, getContext, getLoc, getNumOperands, getNumResults,
      getOperation, getOperationName, getProperties]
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
    scope: *operation-and-adaptors
    by-receiver: true
    inherited: true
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
  # These are legal for the sole variadic operand, result or region.
  - id: single-accessor
    is: member
    class: Op
    each: [arguments, results, regions]
    unless: {"{opDialect.emitAccessorPrefix}": "0", "{item.constraint?item|classes}": Variadic}
    spelling: "get{label|camel}"
    scope: "{cppNamespace}::{NAME|after:_}"
    by-receiver: true
    getter: true
    reserved: [getOperands, getResults, getRegions]
  - id: property
    is: member
    class: Op
    each: arguments
    when: {"{item.constraint?item|classes}": '\b(Attr|Property) '}
    spelling: ["{label}", "{label}Ty", "get{label|camel}", "set{label|camel}"]
    scope: ["{cppNamespace}::{NAME|after:_}::Properties", "{cppNamespace}::{NAME|after:_}::getProperties"]
    by-receiver: true
    private: true
  - id: implemented-method
    is: member
    class: [Op, AttrOrTypeDef]
    each: traits
    reaching: InterfaceMethod
    unless: {"{item.body}": '\S'}
    spelling: "{item.name}"
    scope: ["{cppNamespace}::{NAME|after:_}", "{dialect.cppNamespace}::{cppClassName}"]
    by-receiver: true
    required: true
  # A symbol table reads these attributes by their names.
  - id: symbol-attribute
    is: member
    class: Op
    each: traits
    reaching: Interface
    when: {"{item.cppInterfaceName}": ^SymbolOpInterface$}
    spelling: [getSymName, getSymVisibility]
    scope: "{cppNamespace}::{NAME|after:_}"
    by-receiver: true
    required: true
  - id: interface-call
    is: code
    class: [Op, AttrOrTypeDef]
    each: traits
    reaching: InterfaceMethod
    spelling: ["{item.body}", "{item.defaultBody}"]
    required: true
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
  - id: discardable-helper
    is: generated
    class: Dialect
    each: discardableAttrs
    spelling: "{label|camel}AttrHelper"
    scope: "{cppNamespace}::{NAME|replace:_}"
  - id: discardable-getter
    is: member
    class: Dialect
    each: discardableAttrs
    spelling: "get{label|camel}AttrHelper"
    scope: "{cppNamespace}::{NAME|replace:_}"
    by-receiver: true
  - id: dialect-members
    is: code
    class: Dialect
    spelling: "{extraClassDeclaration}"
    scope: "{cppNamespace}::{NAME|replace:_}"
    declares: true
  - id: native-trait
    is: demanded
    class: NativeTrait
    unless: {"{cppInterfaceName}": ., "{trait}": <}
    spelling: "{cppNamespace}::{trait}"
  - id: trait-argument
    is: code
    class: Op
    each: traits
    reaching: NativeTrait
    when: {"{item.trait}": <}
    spelling: "{item.trait}"
    scope: "{cppNamespace}::{NAME|after:_}"
  - id: constraint-function
    is: generated
    class: [TypeConstraint, AttrConstraint]
    spelling: "{cppFunctionName}"
    scope: "*"
  - id: type
    is: generated
    class: AttrOrTypeDef
    spelling: "{cppClassName}"
    scope: "{dialect.cppNamespace}"
  - id: type-storage
    is: generated
    class: AttrOrTypeDef
    spelling: "{storageClass}"
    scope: "{dialect.cppNamespace}::{storageNamespace}"
    when: {"{genStorageClass}": "1"}
  - id: written-storage
    is: demanded
    class: AttrOrTypeDef
    when: {"{genStorageClass}": "0"}
    spelling: "{dialect.cppNamespace}::{storageNamespace}::{storageClass}"
  - id: type-parameter
    is: member
    class: AttrOrTypeDef
    each: parameters
    unless: {"{genAccessors}": "0"}
    spelling: "get{label|camel}"
    scope: "{dialect.cppNamespace}::{cppClassName}"
    by-receiver: true
    getter: true
    returned: true
  - id: stored-parameter
    is: member
    class: AttrOrTypeDef
    each: parameters
    when: {"{genStorageClass}": "1"}
    spelling: "{label}"
    scope:
      - "{dialect.cppNamespace}::{storageNamespace}::{storageClass}"
      - "{dialect.cppNamespace}::{cppClassName}::getImpl"
    by-receiver: true
    private: true
  - id: type-members
    is: code
    class: AttrOrTypeDef
    spelling: "{extraClassDeclaration}"
    scope: "{dialect.cppNamespace}::{cppClassName}"
    declares: true
  - id: enum
    is: generated
    class: [EnumAttrInfo, EnumInfo]
    spelling:
      - "{className}"
      - "{specializedAttrClassName}"
      - "{stringToSymbolFnName}"
      - "{symbolToStringFnName}"
      - "{maxEnumValFnName}"
    scope: "{cppNamespace}"
  - id: enum-case
    is: generated
    class: [EnumAttrInfo, EnumInfo]
    each: enumerants
    spelling: "{item.symbol}"
    scope: "{cppNamespace}::{className}"
  - id: interface
    is: generated
    class: Interface
    spelling: ["{cppInterfaceName}", "{cppInterfaceName}InterfaceTraits"]
    scope: ["{cppNamespace}", "{cppNamespace}::detail"]
  - id: interface-method
    is: member
    class: Interface
    each: methods
    spelling: "{item.name}"
    scope: ["{cppNamespace}::{cppInterfaceName}", "{cppNamespace}::detail::{cppInterfaceName}Trait"]
    by-receiver: true
    inherited: true
    returned: true
  - id: overridden-method
    is: string
    class: Interface
    each: methods
    spelling: "{item.name}"
    fields: alwaysOverriddenMethods
  - id: interface-members
    is: code
    class: Interface
    spelling: ["{extraClassDeclaration}", "{extraSharedClassDeclaration}", "{extraTraitClassDeclaration}"]
    scope: "{cppNamespace}::{cppInterfaceName}"
    declares: true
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
  - id: pass-option
    is: member
    class: PassBase
    each: [options, statistics]
    spelling: "{item.cppName}"
    scope: ["{NAME}Base", "{NAME}Options"]
    by-receiver: true
    private: true
    inherited: true
  - id: pass-in-c
    is: text
    class: PassBase
    spelling: "{NAME}"
    contexts: pass-function
    glued: true
