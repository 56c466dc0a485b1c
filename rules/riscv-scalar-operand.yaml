# yaml-language-server: $schema=rule.schema.json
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
examples:
  - name: the table's column and the struct's member follow the field
    before:
      llvm/IR/IntrinsicsRISCV.td: |
        class GenericTable { string FilterClass; string CppTypeName; list<string> Fields; }
        defvar NoSplatOperand = 15;
        class RISCVVIntrinsic { bits<4> SplatOperand = NoSplatOperand; }
        def Rows : GenericTable {
          let FilterClass = "RISCVVIntrinsic";
          let CppTypeName = "RISCVVIntrinsicInfo";
          let Fields = ["SplatOperand"];
        }
      RISCV/RISCVISelLowering.h: |
        struct RISCVVIntrinsicInfo {
          unsigned char SplatOperand;
          bool hasSplatOperand() const { return SplatOperand < 15; }
        };
        #define GET_Rows_DECL
    after:
      llvm/IR/IntrinsicsRISCV.td: |
        class GenericTable { string FilterClass; string CppTypeName; list<string> Fields; }
        defvar NoScalarOperand = 15;
        class RISCVVIntrinsic { bits<4> ScalarOperand = NoScalarOperand; }
        def Rows : GenericTable {
          let FilterClass = "RISCVVIntrinsic";
          let CppTypeName = "RISCVVIntrinsicInfo";
          let Fields = ["ScalarOperand"];
        }
      RISCV/RISCVISelLowering.h: |
        struct RISCVVIntrinsicInfo {
          unsigned char ScalarOperand;
          bool hasScalarOperand() const { return ScalarOperand < 15; }
        };
        #define GET_Rows_DECL
    stays:
      RISCV/Splat.cpp: |
        int widen(int SplatOperand) { return SplatOperand * 2; }
