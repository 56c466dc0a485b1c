# yaml-language-server: $schema=rule.schema.json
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
examples:
  - name: the print method's string follows the method
    before:
      AMDGPU/SIInstrInfo.td: |
        class Operand { string PrintMethod = ""; }
        def InputModsNoDefault : Operand { let PrintMethod = "printOperandAndMods"; }
      AMDGPU/InstPrinter/AMDGPUInstPrinter.h: |
        class AMDGPUInstPrinter {
        #include "AMDGPUGenAsmWriter.inc"
          void printOperandAndMods(unsigned index);
        };
    after:
      AMDGPU/SIInstrInfo.td: |
        class Operand { string PrintMethod = ""; }
        def FPInputMods : Operand { let PrintMethod = "printOperandAndFPInputMods"; }
      AMDGPU/InstPrinter/AMDGPUInstPrinter.h: |
        class AMDGPUInstPrinter {
        #include "AMDGPUGenAsmWriter.inc"
          void printOperandAndFPInputMods(unsigned index);
        };
    stays:
      AMDGPU/AMDGPU.td: |
        include "SIInstrInfo.td"
        class Target;
        def AMDGPU : Target;
