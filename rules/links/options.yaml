# Command-line options. MLIR's passes have a class of this name too, without a `Kind`.
version: 1

# The commands that a root's options are for, where neither its name nor its folder's says so.
owners:
  clang/Driver/Options.td: clang|flang
  clang/Options/Options.td: clang|flang
  lld/COFF/Options.td: lld-link$
  lld/ELF/Options.td: ld\.lld$
  lld/MachO/Options.td: (no-\S*)?lld$|ld64\.lld$
  lld/MinGW/Options.td: ld\.lld$
  lld/wasm/Options.td: wasm-ld$
  llvm-objcopy/CommonOpts.td: llvm-(objcopy|strip)$
  llvm-readobj/Opts.td: llvm-read(obj|elf)$
  llvm-symbolizer/Opts.td: llvm-(symbolizer|addr2line)$

contexts:
  - id: flag
    files: ["*test/*", "*.rst", "*.md"]
    before: '(^|[\s''"`\[(])--?'
    after: '(?![\w-])|(?<==)'
    owner: tool
  - id: flag-in-source
    files: ["*.cpp", "*.h"]
    before: '[\s''"]--?'
    after: '(?![\w-])'
    owner: tool
    only-if-owned: true
    only-report: true

links:
  - id: option
    is: generated
    class: [Option, OptionGroup]
    unless: {"{cppName}": .}
    spelling: "{EnumName?NAME}"
    # The file that includes the list picks the prefix, maybe with the helpers of OptTable.h.
    macro: |
      #define LLVM_MAKE_OPT_ID(PREFIX, NAME, ID, ...) OPT_##ID
      #define LLVM_MAKE_OPT_ID_WITH_ID_PREFIX(ID_PREFIX, PREFIX, NAME, ID, ...) ID_PREFIX##ID
      OPTION(prefix, name, @)
  - id: option-flag
    is: text
    class: Option
    when: {"{Kind.Name}": .}
    spelling: "{Name|chop:=}"
    contexts: [flag, flag-in-source]
    visible: flag
  - id: option-key-path
    is: code
    class: Option
    spelling: ["{KeyPath}", "{DefaultValue}", "{ImpliedCheck}", "{ShouldParse}"]
  - id: option-value
    is: demanded
    class: Option
    each: NormalizedValues
    spelling: "{NormalizedValuesScope}::{item}"
  - id: option-mark
    is: demanded
    class: [OptionFlag, OptionVisibility]
    spelling: "{NAME}"
