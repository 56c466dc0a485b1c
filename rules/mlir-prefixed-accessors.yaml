# yaml-language-server: $schema=rule.schema.json
version: 1
title: "Call the accessors of operations by their prefixed names"
message: |
  MLIR 16 generates only getFooBar() for $foo_bar, and no longer foo_bar().
# Before MLIR 16, this takes the dialects whose emitAccessorPrefix is Prefixed or Both.
steps:
  - {respell: "{label}", to: "get{label|camel}", link: accessor, arguments: false}
  - {respell: "{label}Mutable", to: "get{label|camel}Mutable", link: accessor, arguments: false}
  - {respell: "{label}Attr", to: "get{label|camel}Attr", link: attribute-accessors, arguments: false}
  - {respell: "{label}Attr", to: "set{label|camel}Attr", link: attribute-accessors, arguments: true}
  - {respell: "{label}AttrName", to: "get{label|camel}AttrName", link: attribute-accessors}
examples:
  - name: calls on the operation and its adaptor follow, and namesakes stay
    before:
      Ops.td: |
        class Attr;
        class Dialect { string cppNamespace = "::loom"; }
        class Op<Dialect dialect> {
          Dialect opDialect = dialect;
          string cppNamespace = dialect.cppNamespace;
          dag arguments;
          code extraClassDeclaration = "";
        }
        def ins;
        def I32;
        def I64Attr : Attr;
        def Loom : Dialect;
        def Loom_WeaveOp : Op<Loom> {
          let arguments = (ins I32:$warp, I64Attr:$row_gap);
          let extraClassDeclaration = [{ bool isTight() { return row_gap() == 0; } }];
        }
      Fold.cpp: |
        #include "Ops.h.inc"
        void fold(loom::WeaveOp op, loom::WeaveOp::Adaptor adaptor, mill::Shuttle shuttle) {
          auto warp = adaptor.warp(); // The warp stays.
          op.warpMutable().assign(warp, shuttle.warp());
          op.row_gapAttr(op.row_gapAttr());
          op->removeAttr(op.row_gapAttrName());
        }
    after:
      Ops.td: |
        class Attr;
        class Dialect { string cppNamespace = "::loom"; }
        class Op<Dialect dialect> {
          Dialect opDialect = dialect;
          string cppNamespace = dialect.cppNamespace;
          dag arguments;
          code extraClassDeclaration = "";
        }
        def ins;
        def I32;
        def I64Attr : Attr;
        def Loom : Dialect;
        def Loom_WeaveOp : Op<Loom> {
          let arguments = (ins I32:$warp, I64Attr:$row_gap);
          let extraClassDeclaration = [{ bool isTight() { return getRowGap() == 0; } }];
        }
      Fold.cpp: |
        #include "Ops.h.inc"
        void fold(loom::WeaveOp op, loom::WeaveOp::Adaptor adaptor, mill::Shuttle shuttle) {
          auto warp = adaptor.getWarp(); // The warp stays.
          op.getWarpMutable().assign(warp, shuttle.warp());
          op.setRowGapAttr(op.getRowGapAttr());
          op->removeAttr(op.getRowGapAttrName());
        }
