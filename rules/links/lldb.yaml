# LLDB's settings and the options of its commands.
version: 1
links:
  - id: lldb-property
    is: generated
    class: Property
    when: {"{Definition}": .}
    spelling: ["eProperty{NAME}", "LLDB_PROPERTIES_{Definition|replace: _}"]
  - id: lldb-options
    is: generated
    class: Option
    when: {"{Command}": .}
    spelling: ["LLDB_OPTIONS_{Command|replace: _}", "g_{Command|replace: _}_options"]
