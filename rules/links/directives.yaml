# The directives and clauses of OpenMP, OpenACC and their like. Since LLVM 21 they have `spellings`
# in place of a `name`.
version: 1

links:
  - id: directive
    is: generated
    class: DirectiveLanguage
    instances-of: Directive
    spelling: "{directivePrefix}{item.name?item.spellings.0.spelling|replace: _}"
    scope: ["{cppNamespace}", Directive]
  - id: clause
    is: generated
    class: DirectiveLanguage
    instances-of: Clause
    spelling: "{clausePrefix}{item.name?item.spellings.0.spelling|replace: _}"
    scope: ["{cppNamespace}", Clause]
  - id: directive-language
    is: generated
    class: DirectiveLanguage
    spelling: ["get{name}ClauseKind", "get{name}ClauseName", "get{name}DirectiveKind", "get{name}DirectiveName"]
    scope: "{cppNamespace}"
  - id: clause-class
    is: demanded
    class: Clause
    when: {"{clangClass}": .}
    spelling: "{clangClass}"
    output: OMP.inc
  - id: clause-value
    is: generated
    class: DirectiveLanguage
    instances-of: Clause
    when: {"{item.enumClauseValue}": .}
    spelling: ["{item.enumClauseValue}", "get{item.enumClauseValue}", "get{name}{item.enumClauseValue}Name"]
    scope: "{cppNamespace}"
  - id: clause-enumerator
    is: generated
    class: Clause
    each: allowedClauseValues
    spelling: "{item}"
    scope: "*"
