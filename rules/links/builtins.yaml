# Clang's builtins. One name stands in Clang's list, in an intrinsic of another root, and in the
# programs that call it. A builtin that is not reserved, such as `abs`, is a library's function too.
version: 1

contexts:
  - id: builtin-call
    files: ["*clang/test/*", "*lib/Headers/*", "*clang/docs/*"]
    in-code: true
  - id: builtin-of-intrinsic
    files: "*.td"
    before: '\b(Clang|GCC|MS)Builtin<\s*"'
    after: '"'
    in-code: true
  - id: builtin-in-list
    files: ["*/Builtins*.def", "*/Builtins*.td"]
    before: 'BUILTIN\(\s*|\bSpellings = \[("\w+", *)*"'
    in-code: true
  - id: builtin-enumerator
    files: ["*.cpp", "*.h"]
    in-code: true

links:
  - id: builtin
    is: generated
    class: Builtin
    each: Spellings
    spelling: "BI{item}"
    scope: "*"
  - id: builtin-alias
    is: generated
    class: Builtin
    each: Spellings
    when: {"{AddBuiltinPrefixedAlias}": "1"}
    spelling: "BI__builtin_{item}"
    scope: "*"
  - id: builtin-template
    is: generated
    class: BuiltinTemplate
    spelling: "BTK{NAME}"
    scope: "*"
  - id: builtin-template-name
    is: text
    class: BuiltinTemplate
    spelling: "{NAME}"
    contexts: builtin-call
    visible: builtin
  - id: builtin-name
    is: text
    class: Builtin
    each: Spellings
    when: {"{item}": ^__}
    spelling: "{item}"
    contexts: [builtin-call, builtin-of-intrinsic]
    visible: builtin
  - id: intrinsic-builtin
    is: text
    class: [ClangBuiltin, GCCBuiltin]
    when: {"{ClangBuiltinName?GCCBuiltinName}": ^__}
    spelling: "{ClangBuiltinName?GCCBuiltinName}"
    contexts: [builtin-call, builtin-in-list]
    visible: builtin
  - id: intrinsic-builtin-enumerator
    is: text
    class: [ClangBuiltin, GCCBuiltin]
    when: {"{ClangBuiltinName?GCCBuiltinName}": ^__}
    spelling: "BI{ClangBuiltinName?GCCBuiltinName}"
    contexts: builtin-enumerator
