# What is named after a record by convention. The tree builds if it stays, so it follows only with
# --together.
version: 1

contexts:
  # Elsewhere in the tree, the macro is the host compiler's.
  - id: predefined-macro
    files: ["*lib/Basic/Targets/*", "*lib/Headers/*", "*clang/test/*", "*clang/docs/*"]
    owner: target
    in-code: true

links:
  - id: feature-strings
    is: companion
    class: SubtargetFeature
    spelling: ["{Name}", "{FieldName?Attribute}", "{ArchExtKindSpelling}", "{UserVisibleName}"]
  - id: feature-predicate
    is: companion
    class: SubtargetFeature
    instances-of: Predicate
    spelling: "{item}"
  - id: feature-predicate-name
    is: companion
    class: SubtargetFeature
    instances-of: Predicate
    when: {"{item.PredicateName}": '^[\w.-]+$'}
    spelling: "{item.PredicateName}"
  - id: feature-own-getter
    is: companion
    class: SubtargetFeature
    spelling: "{FieldName?Attribute|uncapital}"
    files: "*Subtarget.h"
  - id: feature-member-in-clang
    is: companion
    class: SubtargetFeature
    spelling: "{FieldName?Attribute}"
    files: "*lib/Basic/Targets/*.h"
  - id: feature-in-target-parser
    is: companion
    class: SubtargetFeature
    spelling:
      - "{Name|upper|replace:._|replace:-_}"
      - "AEK_{Name|upper|replace:-_}"
      - "ImpliedFeatures{Name|upper|replace:._|replace:-_}"
    files: ["*TargetParser.def", "*TargetParser.h", "*TargetParser.cpp"]
  - id: feature-flag
    is: companion
    class: SubtargetFeature
    spelling: ["m{Name}", "mno-{Name}"]
    files: "*/Options.td"
  - id: feature-macro
    is: text
    class: SubtargetFeature
    spelling:
      - "__{Name|upper|replace:._|replace:-_}__"
      - "__{Name|upper|replace:._|replace:-}__"
      - "__ARM_FEATURE_{Name|upper|replace:-_}"
      - "__wasm_{Name|replace:-_}__"
      - "__{TARGET|lower}_{Name|replace:-_}"
    contexts: predefined-macro
    visible: macro
    together: true
  - id: processor-string
    is: companion
    class: Processor
    spelling: "{Name}"
  - id: node-opcode-string
    is: companion
    class: SDNode
    spelling: "{Opcode}"
  - id: intrinsic-strings
    is: companion
    class: Intrinsic
    spelling: ["{ClangBuiltinName?GCCBuiltinName}", "{MSBuiltinName}", "{LLVMName}"]
  # The code generator maps such a builtin to its intrinsic by hand.
  - id: intrinsic-like-builtin
    is: text
    class: Intrinsic
    unless: {"{ClangBuiltinName?GCCBuiltinName}": .}
    spelling: "__builtin_{NAME|drop:int_}"
    when: {"{TargetPrefix}": .}
    contexts: [builtin-call, builtin-in-list]
    visible: builtin
    together: true
  - id: intrinsic-like-enumerator
    is: text
    class: Intrinsic
    unless: {"{ClangBuiltinName?GCCBuiltinName}": .}
    spelling: "BI__builtin_{NAME|drop:int_}"
    when: {"{TargetPrefix}": .}
    contexts: builtin-enumerator
    together: true
  - id: builtin-spellings
    is: companion
    class: Builtin
    each: Spellings
    spelling: "{item}"
  - id: attribute-spellings
    is: companion
    class: Attr
    each: Spellings
    spelling: "{item.Name}"
  - id: group-string
    is: companion
    class: DiagGroup
    spelling: "{GroupName}"
  - id: option-string
    is: companion
    class: Option
    when: {"{Kind.Name}": .}
    spelling: "{Name}"
  - id: directive-string
    is: companion
    class: [Clause, Directive]
    spelling: "{name?spellings.0.spelling}"
