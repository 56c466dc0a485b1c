# MLIR's names in IR, in the flags of its tools and in Python.
version: 1

contexts:
  - id: operation-name
    before: '(?<![\w.!#@%])'
    after: '(?!\.?\w)'
  - id: operation-in-region
    files: &ir ["*.mlir", "*test/*.py", "*unittests/*.cpp", "*.md"]
    before: '(?<![\w.!#@%"])'
    after: '(?![\w.]| *=)'
    within: region
  - id: attribute-name
    files: *ir
    before: '((?<!\{)\{|\{\{\{|[,:]|^) *"?'
    after: '"? *([=,}]|$|\{\{)'
    within: dictionary
  - id: quoted-attribute
    files: *ir
    before: "\\b(attribute|property) '"
    after: "'"
    within: operation
  - id: label-in-message
    files: *ir
    line: 'expected-|CHECK'
    before: "all of \\{(\\w+, )*|\\bregion #\\d+ \\('|\\bsuccessor #\\d+ \\('"
    after: "[,}']"
    within: operation
  - id: attribute-by-string
    files: ["*.cpp", "*.h", "*.py", "*.td"]
    in-code: true
    before: '(\w*Attr\w*(<[\w:]+>)?\(|attributes\[|[Aa]ttr\w*(\(\))?\.(get|contains|set|erase|append)\w*(<[\w:]+>)?\() *"'
    after: '"'
    within: lookup
  - id: after-dialect
    files: *ir
    before: '\w\.'
    within: module
  - id: keyword
    files: *ir
    before: '(?<![\w.!#@%^$-])'
    after: '(?![\w.-])'
    within: operation
  - id: value-keyword
    files: *ir
    before: '(?<![\w.!#@%^$-])'
    after: '(?![\w.-]| *=)'
    within: operation
  - id: keyword-in-type
    files: *ir
    before: '(?<![\w.!#@%^$-])'
    after: '(?![\w.-])'
    within: type
  - id: value-in-type
    files: *ir
    before: '[<,] *'
    after: ' *[,>]'
    within: type
  - id: parameter-in-type
    files: *ir
    before: '([<,]|^) *'
    after: ' *='
    within: type
  - id: type-name
    before: '!'
    after: '(?![\w.])'
  - id: attribute-kind-name
    before: '#'
    after: '(?![\w.])'
  - id: quoted-name
    files: ["*.cpp", "*.h"]
    before: '"'
    after: '"'
  - id: dialect-prefix
    files: "*.mlir"
    line: '^(?!.*RUN:)'
    before: '(?<![\w./@%^-])'
    after: '\.[a-z_]'
  - id: dialect-in-build
    files: ["*CMakeLists.txt", "*BUILD", "*BUILD.bazel"]
    before: '\badd_\w+_dialect(_doc)?\(\s*\w+\s+|dialect[= ]"?|\bDIALECT_NAME\s+'
    after: '(?![\w/.-])'
  - id: list-of-dialects
    files: "*test/*"
    has: Available Dialects
    before: '^\W*[\w-]+:\s*'
    after: '\s*$'
    sorted: true
  - id: namespace
    files: ["*.cpp", "*.h", "*.td"]
    before: '\bnamespace +(::)?(\w+::)*'
    in-code: true
  - id: qualifier
    files: ["*.cpp", "*.h", "*.td"]
    after: '::'
    in-code: true
  - id: whole-namespace
    files: "*.td"
    before: '\bcppNamespace *= *"[\w:]*'
    after: '"'
    in-code: true
  - id: pass-flag
    files: "*test/*"
    line: 'RUN:'
    before: '(opt\b[^|]*|RUN: *(-[^|]*)?)[\s''"]--?|[(,] ?|RUN:\s+|pipeline=["'']?'
    after: '(?![\w-])'
  - id: pass-in-pipeline
    files: ["*.py", "*.cpp", "*.md", "*.sh", "*.mlir"]
    before: '\b(builtin\.module|any|\w+\.\w+)\(([\w.(){}= -]*, ?)*|\w-opt\b[^|]*\s--?'
    line: 'builtin\.module\(|[Pp]ipeline|PassManager|\w-opt '
    after: '(?![\w-])'
  - id: pass-option
    files: ["*test/*", "*.py", "*.cpp", "*.md", "*.sh"]
    before: '[={\s"'']'
    after: '(?![\w-])'
    within: pass
  - id: python-module
    files: ["*.py", "*.pyi"]
    before: '\bdialects(\.| +import +(\w+, *)*)|^ *from +\.|(?<![\w."''])'
    after: '\.\w|\s+import\b|\s*(,|$)'
    line: '^ *(from|import) |\w\.\w'
    within: module
  - id: python-class
    files: &python ["*.py", "*.pyi"]
    within: module
  - id: python-function
    files: *python
    before: '\.|^[^#"'']*'
    after: '\(|\s*,|\s*$'
    within: module
  - id: python-keyword
    files: *python
    after: ' *=(?!=)'
    before: '([(,]|^) *'
    within: call
  - id: python-property
    files: *python
    before: '[\w)\]]\.'
    line: '^(?!\s*(from|import) )'
    after: '(?!\()'
    within: object

links:
  - id: operation-in-test
    is: text
    class: Op
    spelling: "{opDialect.name}.{opName}"
    contexts: operation-name
    visible: operation name
  - id: operation-without-dialect
    is: text
    class: Op
    spelling: "{opName}"
    scope: &operation "{opDialect.name}.{opName}"
    contexts: operation-in-region
  - id: attribute-in-ir
    is: text
    class: Op
    each: arguments
    when: &is-attribute {"{item.constraint?item|classes}": '\b(Attr|Property) '}
    spelling: "{label}"
    scope: *operation
    contexts: [attribute-name, quoted-attribute]
    visible: attribute name
  - id: attribute-lookup
    is: text
    class: Op
    each: arguments
    when: *is-attribute
    spelling: "{label}"
    scope: ["{opDialect.name}.{NAME|after:_}", "{cppNamespace|last}::"]
    contexts: attribute-by-string
  - id: label-in-message
    is: text
    class: Op
    each: [arguments, results, regions, successors]
    spelling: "{label}"
    scope: *operation
    contexts: label-in-message
  - id: operation-keyword
    is: text
    class: Op
    each: assemblyFormat
    match: '`([A-Za-z_]\w*)`'
    spelling: "{item}"
    scope: *operation
    contexts: keyword
    visible: keyword
  - id: operation-enum-keyword
    is: text
    class: Op
    each: arguments
    reaching: &cases [EnumAttrCaseInfo, EnumCase]
    spelling: "{item.str}"
    scope: *operation
    contexts: value-keyword
    visible: keyword
  - id: discardable-attribute
    is: text
    class: Dialect
    each: discardableAttrs
    spelling: "{name}.{label}"
    contexts: operation-name
    visible: attribute name
  - id: prefixed-attribute
    is: text
    class: Dialect
    each: discardableAttrs
    spelling: "{label}"
    scope: "{name}"
    contexts: after-dialect
  # Operations and attributes that no record declares have it too.
  - id: dialect-prefix
    is: text
    class: Dialect
    spelling: "{name}"
    contexts: dialect-prefix
  - id: listed-dialect
    is: text
    class: Dialect
    spelling: "{name}"
    contexts: list-of-dialects
  - id: dialect-in-build
    is: text
    class: Dialect
    spelling: "{name}"
    contexts: dialect-in-build
  - id: dialect-namespace
    is: text
    class: Dialect
    unless: {"{cppNamespace}": '^(::)?mlir$'}
    spelling: "{cppNamespace|last}"
    contexts: [namespace, qualifier, whole-namespace]

  - id: type-in-test
    is: text
    class: TypeDef
    spelling: ["{dialect.name}.{mnemonic}", "{dialect.name}<{mnemonic}"]
    contexts: [type-name, quoted-name]
    visible: type name
  - id: attribute-kind-in-test
    is: text
    class: AttrDef
    spelling: ["{dialect.name}.{mnemonic}", "{dialect.name}<{mnemonic}"]
    contexts: [attribute-kind-name, quoted-name]
    visible: attribute name
  - id: type-parameter-in-ir
    is: text
    class: AttrOrTypeDef
    each: parameters
    when: {"{assemblyFormat}": 'struct\('}
    spelling: "{label}"
    scope: &type "{dialect.name}.{mnemonic}"
    contexts: parameter-in-type
    visible: parameter
  - id: type-keyword
    is: text
    class: AttrOrTypeDef
    each: assemblyFormat
    match: '`([A-Za-z_]\w*)`'
    spelling: "{item}"
    scope: *type
    contexts: keyword-in-type
  - id: type-enum-keyword
    is: text
    class: AttrOrTypeDef
    each: [parameters, enum]
    reaching: *cases
    spelling: "{item.str}"
    scope: *type
    contexts: keyword-in-type
  # A parameter may name its enum only by the C++ type.
  - id: dialect-enum-keyword
    is: text
    class: [EnumAttrInfo, EnumInfo]
    each: enumerants
    spelling: "{item.str}"
    scope: "{cppNamespace|last}"
    contexts: value-in-type

  - id: pass-in-test
    is: text
    class: PassBase
    spelling: "{argument}"
    contexts: [pass-flag, pass-in-pipeline]
    visible: pass name
  - id: pass-option-flag
    is: text
    class: PassBase
    each: options
    spelling: "{item.argument}"
    scope: "{argument}"
    contexts: pass-option
    visible: pass option

  - id: operation-in-python
    is: text
    class: Op
    spelling: ["{NAME|after:_}", "{NAME|after:_}Adaptor"]
    scope: &in-python ["{opDialect.name}.{NAME|after:_}", "{opDialect.name}.{opName|replace:._}"]
    contexts: python-class
  - id: builder-in-python
    is: text
    class: Op
    spelling: "{opName|replace:._}"
    scope: *in-python
    contexts: python-function
  - id: argument-in-python
    is: text
    class: Op
    each: [arguments, results, regions, successors]
    # Every operation has these properties.
    unless: {"{label}": ^(results?|operands|regions)$}
    spelling: "{label}"
    scope: *in-python
    contexts: [python-keyword, python-property]
  - id: dialect-in-python
    is: text
    class: Dialect
    spelling: ["{name}", "_{name}_ops_gen", "_{name}_enum_gen"]
    scope: "{name}"
    contexts: python-module
