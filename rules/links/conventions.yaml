# What is true of LLVM's layout and habits, and not of TableGen or C++.
version: 1
conventions:
  # `def Sparc : Target`, in llvm/lib/Target/Sparc. Besides that folder, llvm/include and
  # llvm/unittests can name what it declares.
  target-class: Target
  targets-folder: lib/Target
  target-users: [include, unittests]

  # `let InOperandList = (ins MEMri:$addr)`, where MEMri has
  # `let MIOperandInfo = (ops GPR:$base, i32imm:$offset)`.
  operand-lists: [InOperandList, OutOperandList]
  operand-dags: [ins, outs]
  # The strings whose `$name` must be such a label.
  format-fields: [AsmString, Constraints, DisableEncoding, assemblyFormat]
  sub-operands: MIOperandInfo

  # SparcGenInstrInfo.inc is made from Sparc.td, and its code is in the namespace llvm.
  generated-files: ["*.inc", "*.gen"]
  generated-mark: Gen
  namespace: llvm
  # `SP::ADDrr` is the def ADDrr that has "SP" in this field.
  namespace-field: Namespace

  # Upstream's back ends. Any other is run on the tree and on the plan, to see what it makes of a name.
  back-ends: [
    gen-arm-bf16, gen-arm-cde-*, gen-arm-fp16, gen-arm-mve-*, gen-arm-neon, gen-arm-neon-sema,
    gen-arm-neon-test, gen-arm-sme-*, gen-arm-sve-*, gen-arm-target-def, gen-arm-vector-type,
    gen-asm-matcher, gen-asm-writer, gen-attr-docs, gen-attr-interface-decls,
    gen-attr-interface-defs, gen-attr-interface-docs, gen-attrdef-decls, gen-attrdef-defs,
    gen-attrdef-doc, gen-attrs, gen-automata, gen-avail-interface-decls, gen-avail-interface-defs,
    gen-bytecode, gen-callingconv, gen-clang-attr-*, gen-clang-basic-reader, gen-clang-basic-writer,
    gen-clang-builtins, gen-clang-comment-*, gen-clang-data-collectors, gen-clang-decl-nodes,
    gen-clang-diag-groups, gen-clang-diags-defs, gen-clang-diags-index-name, gen-clang-opcodes,
    gen-clang-opencl-*, gen-clang-regular-keyword-attr-info, gen-clang-sa-checkers,
    gen-clang-stmt-nodes, gen-clang-syntax-node-classes, gen-clang-syntax-node-list,
    gen-clang-test-pragma-attribute-supported-attributes, gen-clang-type-nodes,
    gen-clang-type-reader, gen-clang-type-writer, gen-code-beads, gen-compress-inst-emitter,
    gen-convertible-llvmir-intrinsics, gen-ctags, gen-dag-isel, gen-dfa-packetizer, gen-diag-docs,
    gen-dialect-decls, gen-dialect-defs, gen-dialect-doc, gen-directive-decl, gen-directive-impl,
    gen-disassembler, gen-dxil-operation, gen-emitter, gen-enum-decls, gen-enum-defs, gen-enum-doc,
    gen-enum-from-llvmir-conversions, gen-enum-to-llvmir-conversions, gen-exegesis, gen-fast-isel,
    gen-global-isel, gen-global-isel-combiner, gen-instr-docs, gen-instr-info,
    gen-intr-from-llvmir-conversions, gen-intrinsic-enums, gen-intrinsic-impl, gen-lldb-option-defs,
    gen-lldb-property-defs, gen-lldb-property-enum-defs, gen-llvmir-conversions,
    gen-llvmir-intrinsics, gen-macro-fusion-pred, gen-op-decls, gen-op-defs, gen-op-doc,
    gen-op-from-llvmir-conversions, gen-op-interface-decls, gen-op-interface-defs,
    gen-op-interface-docs, gen-opt-docs, gen-opt-parser-defs, gen-opt-rst, gen-pass-capi-header,
    gen-pass-capi-impl, gen-pass-decls, gen-pass-doc, gen-pseudo-lowering, gen-python-enum-bindings,
    gen-python-op-bindings, gen-register-bank, gen-register-info, gen-rewriters,
    gen-riscv-sifive-vector-*, gen-riscv-target-def, gen-riscv-vector-*, gen-runtime-libcalls,
    gen-sd-node-info, gen-searchable-tables, gen-spirv-*, gen-subtarget, gen-target-features,
    gen-target-library-info, gen-type-interface-decls, gen-type-interface-defs,
    gen-type-interface-docs, gen-typedef-decls, gen-typedef-defs, gen-typedef-doc, gen-vt,
    gen-x86-fold-tables, gen-x86-instr-mapping, gen-x86-mnemonic-tables]

  # `; RUN: not llc -mtriple=sparc` runs llc for Sparc. StripOpts.td has the options of llvm-strip.
  triple: '(?:triple|-march|-arch|-target)[\s=:"'']+(\w+)'
  command: '(?:RUN:|[|;]|&&)\s*(?:(?:not|env|--crash|\w+=\S*)\s+)*%?([\w.+/-]+)'
  run-mark: "RUN:"
  options-mark: Opt

  # What stands before the name of a flag that C++ declares.
  flag-declaration: '\bcl::(opt|list|bits|alias)\s*(<[^;]*>)?\s*\w+\s*[({]\s*"\z'

  # The tests that may have a joined name such as `gpr_with_sub`: of any target, and of its own.
  joined-in: "*.mir"
  joined-in-own: "*.ll"

  # What lies above one of these is a project: llvm/lib/IR is in the project llvm.
  source-folders: [include, lib, source, src, tools, utils]

  # What is said in these files can break nothing.
  prose-files: ["*.md", "*.rst", "*.html", "*.tex", "*.txt", "*.TXT", "*.1", "*.pod", "*.svg", "*.dot",
    "*.patch", "*.diff", "*README*", "*LICENSE*", "*CREDITS*", "*CODEOWNERS", "*ChangeLog*", "*NEWS",
    "*.mailmap", "*.git-blame-ignore-revs"]

  # A string in one of these fields is for people or for an assembler, and names no record.
  text-fields: [Name, name, "*Asm", AsmName, AsmString, AltNames, "*Mnemonic*",
    "*mnemonic*", "Desc*", "desc*", "*Desc", "*Help*", "*Text", "text", Summary, summary, "Doc*", Content,
    Heading, Comment, Label, Title, "*Message", Note]

  # A string in one of these is likely to name a record, if there is one of that name.
  reference-fields: ["*Name", "*Names", "*Ref", "*Refs", "Base*", "Parent*", "*Override*", "*Alias*",
    "*Inst*", "*Opcode*", "*Op", "*Ops", "*Reg", "*Regs", "*Register*", "*Class", "*Def", "*Record*",
    "*Feature*", "*Cond*", "*Form", "*Of", "*Key", "*Keys", "*Field*", "*Column*", "TypeOf*"]

  # The start of a comment that a test's tools read: `; CHECK-NEXT:`, `// expected-error`.
  check-line: '^\W*(?!(?i:fixme|todo|note|xxx|example|requires|xfail|unsupported)\b)([\w-]+)(?:\{\w+\})?:|expected-'

  # IR and the flags of MLIR's tools have each name as it is written, and never within a longer one.
  exact-roots: ["*mlir/IR/*.td", "*mlir/Pass/PassBase.td"]

  # On the command line, `llvm.riscv.vadd` and `Intrinsic::riscv_vadd` mean the record `int_riscv_vadd`.
  dotted-names: {llvm.: int_, "Intrinsic::": int_}

  # For `unused`: a def of these classes does nothing until a record refers to it. Back ends read each field of a
  # def of the next, and the fields of the last by a name that they put together.
  inert-classes: [Predicate, AssemblerPredicate, PatFrag, PatFrags, SDNodeXForm, Operand]
  whole-records: [SearchableTable]
  read-fields: ["TypeOf_*"]

  # What tells equal records apart. Back ends sort the defs of the first classes by name, or take them
  # as they are used. Patterns and the instructions that have one break ties by their common order.
  unordered-classes: [SDPatternOperator, SDTypeProfile, SDTypeConstraint, SDNodeXForm, ComplexPattern, Operand,
    SchedReadWrite, InstrItinClass]
  numbered-together: [Instruction, Pattern]
  # These back ends walk the list of a record's classes, or take only the records of the root's own file.
  ancestry-readers:
    gen-arm-bf16: Inst
    gen-arm-fp16: Inst
    gen-arm-neon*: Inst
    gen-avail-interface-*: Availability
    gen-callingconv: CCIfSwift*
    gen-clang-attr-*: Attr Argument LateAttrParseKind
    gen-clang-data-collectors: "*"
    gen-searchable-tables: SearchableTable
    gen-spirv-*: Availability
  root-file-readers:
    gen-*-interface-*: Interface

  # In an interface's code, `$_op` is the object itself.
  self-names: [_op, _type, _attr]

  # A project outside LLVM's tree needs a folder with each mark. These are the usual places.
  include-marks: [mlir/IR/OpBase.td, llvm/IR/Intrinsics.td]
  include-folders: ["*/mlir/include", "*/llvm/include", "*/*/mlir/include", "*/*/llvm/include",
    "bazel-*/external/*llvm-project*/*/include"]

  # A name that a test or a script gives to something of its own: a function, a value or a label.
  name-reader: 'MC(Instr|Register)Info|GCCRegNames'
  test-case: '\b(TYPED_)?TEST(_[FP])?\(\s*(\w+,\s*)?\z'
  own-symbol: >-
    (?x)(?|^(?:define|declare)\b[^@\n]*@"?(?!llvm\.)([\w.$-]+)|^@"?([\w.$-]+)"?[ ]=|%(?!subreg\.)([A-Za-z_][\w.-]*)
    |^[ \t]*(?:bb\.\d+\.)?([\w.$]+):(?!:)|\bname:[ \t]+'?([\w.]+)|(?:\bdef|\bclass|\bfunction|\bstruct|\bfunc[ ]@|[#]define|\.globl|\.macro)[ \t]*(\w+)
    |\b\w+\.\w+[ ](?:p\w+[ ])?@([\w.$-]+)|^[ \t]*(\w+)[ \t]*=[^=]|\b(?i:set|function|macro|option)\((\w+)|^\w[\w \t*&:<>]*\b(\w+)\([^;\n]*\)[ \t]*\{|\[\[(\w+):)

  # What MLIR's functions run, and the wrappers that projects such as CIRCT put around them.
  cmake-functions:
    "add_*_dialect": |
      set(LLVM_TARGET_DEFINITIONS ${ARGV0}.td)
      mlir_tablegen(${ARGV0}.h.inc -gen-op-decls)
      mlir_tablegen(${ARGV0}.cpp.inc -gen-op-defs)
      mlir_tablegen(${ARGV0}Types.h.inc -gen-typedef-decls -typedefs-dialect=${ARGV1})
      mlir_tablegen(${ARGV0}Types.cpp.inc -gen-typedef-defs -typedefs-dialect=${ARGV1})
      mlir_tablegen(${ARGV0}Dialect.h.inc -gen-dialect-decls -dialect=${ARGV1})
      mlir_tablegen(${ARGV0}Dialect.cpp.inc -gen-dialect-defs -dialect=${ARGV1})
    "add_*_interface": |
      set(LLVM_TARGET_DEFINITIONS ${ARGV0}.td)
      mlir_tablegen(${ARGV0}.h.inc -gen-op-interface-decls)
      mlir_tablegen(${ARGV0}.cpp.inc -gen-op-interface-defs)
    add_mlir_doc: set(LLVM_TARGET_DEFINITIONS ${ARGV0}.td)

  # A target's main classes derive from generated ones. Without those, libclang would not see that
  # their methods override the ones of the code generator.
  stand-ins:
    "*GenInstrInfo.inc": |
      #ifdef GET_INSTRINFO_HEADER
      #undef GET_INSTRINFO_HEADER
      #if __has_include("llvm/CodeGen/TargetInstrInfo.h")
      #include "llvm/CodeGen/TargetInstrInfo.h"
      #else
      #include "llvm/Target/TargetInstrInfo.h"
      #endif
      namespace llvm {
      struct @ : TargetInstrInfo {
        template <class... Arguments> @(Arguments &&...);
      };
      }
      #endif
    "*GenRegisterInfo.inc": |
      #ifdef GET_REGINFO_HEADER
      #undef GET_REGINFO_HEADER
      #if __has_include("llvm/CodeGen/TargetRegisterInfo.h")
      #include "llvm/CodeGen/TargetRegisterInfo.h"
      #else
      #include "llvm/Target/TargetRegisterInfo.h"
      #endif
      namespace llvm {
      struct @ : TargetRegisterInfo {
        template <class... Arguments> @(Arguments &&...);
      };
      }
      #endif
    "*GenSubtargetInfo.inc": |
      #ifdef GET_SUBTARGETINFO_HEADER
      #undef GET_SUBTARGETINFO_HEADER
      #if __has_include("llvm/CodeGen/TargetSubtargetInfo.h")
      #include "llvm/CodeGen/TargetSubtargetInfo.h"
      #else
      #include "llvm/Target/TargetSubtargetInfo.h"
      #endif
      namespace llvm {
      struct @ : TargetSubtargetInfo {
        template <class... Arguments> @(Arguments &&...);
      };
      }
      #endif
