set(LLVM_TARGET_DEFINITIONS Gadget.td)

tablegen(LLVM GadgetGenAsmMatcher.inc -gen-asm-matcher)
tablegen(LLVM GadgetGenAsmWriter.inc -gen-asm-writer)
tablegen(LLVM GadgetGenDAGISel.inc -gen-dag-isel)
tablegen(LLVM GadgetGenDisassemblerTables.inc -gen-disassembler)
tablegen(LLVM GadgetGenInstrInfo.inc -gen-instr-info)
tablegen(LLVM GadgetGenMCCodeEmitter.inc -gen-emitter)
tablegen(LLVM GadgetGenMCPseudoLowering.inc -gen-pseudo-lowering)
tablegen(LLVM GadgetGenRegisterInfo.inc -gen-register-info)
tablegen(LLVM GadgetGenSearchableTables.inc
         -gen-searchable-tables)
tablegen(LLVM GadgetGenSubtargetInfo.inc -gen-subtarget)
# tablegen(LLVM GadgetGenNothing.inc -gen-nothing)
