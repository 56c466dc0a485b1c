version: 1
title: "[AMDGPU] Say that the input modifiers are those of floating point"
message: |
  This leaves room for the modifiers of integer operands.
steps:
  # The PrintMethod strings follow the method.
  - rename: printOperandAndMods
    to: printOperandAndFPInputMods
    at: InstPrinter/AMDGPUInstPrinter.h
    in: AMDGPUInstPrinter
    kind: method
  - rename: InputModsNoDefault
    to: FPInputMods
    at: AMDGPU/SIInstrInfo.td
    kind: def
