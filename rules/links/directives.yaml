# The directives and clauses of OpenMP, OpenACC and their like. Since LLVM 21 they have `spellings`
# in place of a `name`.
version: 1

contexts:
  # In parentheses, the word is the program's own.
  - id: pragma
    files: ["*test/*", "*unittests/*", "*docs/*", "*openmp/*", "*offload/*", "*/StmtPrinter.cpp"]
    before: '(?i)(pragma\s+|[!c*]\$)(omp|acc)\b([^()/]|\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\))*'
    in-code: true
  - id: fortran-keyword
    files: "*Parser/open*-parsers.cpp"
    before: '"'
    after: '"(_id)? *>>'
  - id: clause-printer
    files: "*/OpenMPClause.cpp"
    before: 'OS << "'
    after: '[("]'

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
  # One row for both, as a word may be a clause and a part of a directive.
  - id: pragma-word
    is: text
    class: [Clause, Directive]
    each: name
    match: '(\w+)'
    spelling: ["{item}", "{item|upper}"]
    scope: ["{ROOT|lower}", "{ROOT}", "{ROOT|lower|capital}"]
    contexts: [pragma, fortran-keyword]
    visible: word of a directive
  - id: printed-clause
    is: text
    class: Clause
    when: {"{ROOT}": OMP}
    spelling: "{name?spellings.0.spelling}"
    contexts: clause-printer
  - id: fortran-clause
    is: generated
    class: DirectiveLanguage
    instances-of: Clause
    spelling: "{item.name?item.spellings.0.spelling|camel}"
    scope: "{flangClauseBaseClass}"
  - id: directive-language
    is: generated
    class: DirectiveLanguage
    spelling:
      - "get{name}ClauseKind"
      - "get{name}ClauseKindAndVersions"
      - "get{name}ClauseName"
      - "get{name}DirectiveKind"
      - "get{name}DirectiveKindAndVersions"
      - "get{name}DirectiveName"
    scope: "{cppNamespace}"
  - id: clause-class
    is: demanded
    class: [Clause, DirectiveLanguage]
    spelling: ["{clangClass}", "{flangClass}", "{flangClauseBaseClass}", "{clauseEnumSetClass}"]
    output: [OMP.inc, ACC.inc]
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
