# MLIR's generated classes, for libclang where there is neither a build nor an mlir-tblgen.
version: 1

declarations:
  - id: operation-names
    back-ends: gen-op-decls
    class: Op
    parts:
      - spelling: "namespace {cppNamespace|drop:::} {{ class {NAME|after:_}; }"
  - id: operations
    back-ends: gen-op-decls
    guard: GET_OP_CLASSES
    class: Op
    parts:
      - spelling: |
          namespace {cppNamespace|drop:::} {{
          template <class Range> struct {NAME|after:_}GenericAdaptor {{
            template <class... A> {NAME|after:_}GenericAdaptor(A &&...);
            Range getOperands();
            ::mlir::DictionaryAttr getAttributes();
      - &attributes
        each: arguments
        when: &is-attribute {"{item.constraint?item|classes}": '\bAttr '}
        spelling: |
          {item.constraint.returnType?item.returnType} get{label|camel}();
          {item.constraint.storageType?item.storageType} get{label|camel}Attr();
      - each: arguments
        when: &is-value {"{item.constraint?item|classes}": '\bTypeConstraint '}
        unless: &is-range {"{item.constraint?item|classes}": Variadic}
        spelling: "::llvm::detail::ValueOfRange<Range> get{label|camel}();"
      - {each: arguments, when: *is-range, unless: {"{label}": ^operands$}, spelling: "Range get{label|camel}();"}
      - spelling: |
          };
          struct {NAME|after:_}Adaptor : {NAME|after:_}GenericAdaptor<::mlir::ValueRange> {{
            template <class... A> {NAME|after:_}Adaptor(A &&...);
          };
          class {NAME|after:_} : public ::mlir::Op<{NAME|after:_}, ::mlir::OpTrait::VariadicOperands
      - each: results
        unless: *is-range
        spelling: ", ::mlir::OpTrait::OneResult, ::mlir::OpTrait::OneTypedResult<::mlir::Type>::Impl"
      - {each: results, when: *is-range, spelling: ", ::mlir::OpTrait::VariadicResults"}
      - &traits {each: traits, reaching: NativeTrait, spelling: ", {item.cppNamespace}::{item.trait}"}
      - spelling: |
          > {{
          public:
            using Op::Op;
            using Adaptor = {NAME|after:_}Adaptor;
            template <class Range> using GenericAdaptor = {NAME|after:_}GenericAdaptor<Range>;
            using FoldAdaptor = GenericAdaptor<::llvm::ArrayRef<::mlir::Attribute>>;
            static ::llvm::StringLiteral getOperationName();
            template <class... A> static void build(A &&...);
      - *attributes
      - each: arguments
        when: *is-attribute
        spelling: |
          template <class A> void set{label|camel}(A &&);
          template <class A> void set{label|camel}Attr(A &&);
          template <class... A> static ::mlir::StringAttr get{label|camel}AttrName(A &&...);
          ::mlir::Attribute remove{label|camel}Attr();
      - each: [arguments, results]
        when: *is-value
        unless: *is-range
        spelling: >-
          ::mlir::TypedValue<{item.constraint.cppType?item.constraint.cppClassName?item.cppType?item.cppClassName}>
          get{label|camel}();
      - {each: arguments, when: *is-range, spelling: "::mlir::OperandRange get{label|camel}();"}
      - {each: results, when: *is-range, spelling: "::mlir::ResultRange get{label|camel}();"}
      - {each: arguments, when: *is-value, spelling: "::mlir::MutableOperandRange get{label|camel}Mutable();"}
      - {each: regions, unless: *is-range, spelling: "::mlir::Region &get{label|camel}();"}
      - {each: regions, when: *is-range, spelling: "::llvm::MutableArrayRef<::mlir::Region> get{label|camel}();"}
      - {each: successors, unless: *is-range, spelling: "::mlir::Block *get{label|camel}();"}
      - {each: successors, when: *is-range, spelling: "::mlir::SuccessorRange get{label|camel}();"}
      - when: {"{hasVerifier}": "1"}
        spelling: "::mlir::LogicalResult verify();"
      - when: {"{hasRegionVerifier}": "1"}
        spelling: "::mlir::LogicalResult verifyRegions();"
      - when: {"{hasFolder}": "1"}
        spelling: |
          ::mlir::OpFoldResult fold(FoldAdaptor);
          ::mlir::LogicalResult fold(FoldAdaptor, ::llvm::SmallVectorImpl<::mlir::OpFoldResult> &);
      - &own-members {spelling: "{extraClassDeclaration}"}
      - &end {spelling: "}; }"}

  - id: type-names
    back-ends: gen-typedef-decls
    class: TypeDef
    dialect: "{dialect.name}"
    parts:
      - &class-name {spelling: "namespace {dialect.cppNamespace|drop:::} {{ class {cppClassName}; }"}
  - id: types
    back-ends: gen-typedef-decls
    guard: GET_TYPEDEF_CLASSES
    class: TypeDef
    dialect: "{dialect.name}"
    parts:
      - spelling: |
          namespace {dialect.cppNamespace|drop:::} {{
          class {cppClassName} : public ::mlir::Type::TypeBase<{cppClassName}, {cppBaseClassName}, ::mlir::TypeStorage
      - *traits
      - &makers
        spelling: |
          > {{
          public:
            using Base::Base;
            template <class... A> static {cppClassName} get(A &&...);
            template <class... A> static {cppClassName} getChecked(A &&...);
      - &parameters
        each: parameters
        unless: {"{genAccessors}": "0"}
        spelling: "{item.cppAccessorType?item} get{label|camel}() const;"
      - *own-members
      - *end
  - id: attribute-names
    back-ends: gen-attrdef-decls
    class: AttrDef
    dialect: "{dialect.name}"
    parts: [*class-name]
  - id: attributes
    back-ends: gen-attrdef-decls
    guard: GET_ATTRDEF_CLASSES
    class: AttrDef
    dialect: "{dialect.name}"
    parts:
      - spelling: |
          namespace {dialect.cppNamespace|drop:::} {{
          class {cppClassName} : public ::mlir::Attribute::AttrBase<{cppClassName}, {cppBaseClassName}, ::mlir::AttributeStorage
      - *traits
      - *makers
      - *parameters
      - *own-members
      - *end

  - id: interface-names
    back-ends: gen-*-interface-decls
    class: Interface
    parts:
      - spelling: "namespace {cppNamespace|drop:::} {{ class {cppInterfaceName}; }"
  - id: interfaces
    back-ends: gen-*-interface-decls
    class: Interface
    parts:
      - spelling: |
          namespace {cppNamespace|drop:::} {{
          namespace detail {{
          struct {cppInterfaceName}InterfaceTraits {{
            struct Concept {{};
            template <class> struct Model : Concept {{};
            template <class> struct FallbackModel : Concept {{};
            template <class, class> struct ExternalModel : Concept {{};
          };
          template <class> struct {cppInterfaceName}Trait;
          }
          class {cppInterfaceName} : public ::mlir::
      - {when: {"{NAME|classes}": '\bOpInterface '}, spelling: OpInterface}
      - {when: {"{NAME|classes}": '\bTypeInterface '}, spelling: TypeInterface}
      - {when: {"{NAME|classes}": '\bAttrInterface '}, spelling: AttributeInterface}
      - spelling: |
          <{cppInterfaceName}, detail::{cppInterfaceName}InterfaceTraits> {{
          public:
            template <class... A> {cppInterfaceName}(A &&...);
            template <class Concrete> struct Trait : detail::{cppInterfaceName}Trait<Concrete> {{};
      - &methods
        each: methods
        spelling: "template <class... A> {item.returnType} {item.name}(A &&...) const;"
      - *own-members
      - &shared-members {spelling: "{extraSharedClassDeclaration}"}
      - spelling: |
          };
          template <class ConcreteOp> struct detail::{cppInterfaceName}Trait {{
            using ConcreteType = ConcreteOp;
            using ConcreteAttr = ConcreteOp;
      - *methods
      - *shared-members
      - spelling: "{extraTraitClassDeclaration}"
      - *end

  - id: enums
    back-ends: gen-enum-decls
    class: [EnumAttrInfo, EnumInfo]
    parts:
      - spelling: "namespace {cppNamespace|drop:::} {{ enum class {className} {{"
      - {each: enumerants, spelling: "{item.symbol},"}
      - spelling: "};"
      - when: {"{genSpecializedAttr}": "1"}
        spelling: |
          struct {specializedAttrClassName} : ::mlir::IntegerAttr {{
            using IntegerAttr::IntegerAttr;
            template <class... A> static {specializedAttrClassName} get(A &&...);
            {className} getValue() const;
          };
      - spelling: "}"

  - id: dialects
    back-ends: gen-dialect-decls
    class: Dialect
    dialect: "{name}"
    parts:
      - spelling: "namespace {cppNamespace|drop:::} {{ struct {NAME|replace:_} : ::mlir::Dialect {{"
      - *own-members
      - *end

  - id: passes
    back-ends: gen-pass-decls
    class: PassBase
    parts:
      - spelling: |
          #ifdef GEN_PASS_DEF_{NAME|upper}
          #undef GEN_PASS_DEF_{NAME|upper}
          namespace impl {{ template <class> struct {NAME}Base : {baseClass} {{
      - {each: options, spelling: "{item.type} {item.cppName};"}
      - spelling: "}; }\n#endif"
