version: 1
title: "[RISCV] Call an intrinsic's splat operand its scalar operand"
message: |
  The operand is a scalar that only some instructions splat.
steps:
  # The searchable table's column and the C++ struct's member follow the field.
  - rename: SplatOperand
    to: ScalarOperand
    at: llvm/IR/IntrinsicsRISCV.td
    in: RISCVVIntrinsic
    kind: field
  - rename: NoSplatOperand
    to: NoScalarOperand
    at: llvm/IR/IntrinsicsRISCV.td
    kind: defvar
  - rename: hasSplatOperand
    to: hasScalarOperand
    at: RISCV/RISCVISelLowering.h
    in: RISCVVIntrinsicInfo
    kind: method
