# yaml-language-server: $schema=rule.schema.json
version: 1
title: "Use MLIR 16's names for Confined and the traits of side effects"
message: |
  Pure also lets an operation be speculated, as NoSideEffect did. One that may
  have undefined behaviour needs NoMemoryEffect instead.
steps:
  # No `at`: the class has since moved from OpBase.td to CommonAttrConstraints.td.
  - rename: Confined
    to: ConfinedAttr
    kind: class
  - rename: NoSideEffect
    to: Pure
    at: mlir/Interfaces/SideEffectInterfaces.td
    kind: def
  - rename: RecursiveSideEffects
    to: RecursiveMemoryEffects
    at: mlir/Interfaces/SideEffectInterfaces.td
    kind: def
  - rename: HasRecursiveSideEffects
    to: HasRecursiveMemoryEffects
    at: mlir/Interfaces/SideEffectInterfaces.h
    kind: type
examples:
  - name: uses in TableGen and C++ follow the declarations that have their new names
    before:
      mlir/Interfaces/SideEffectInterfaces.td: &traits |
        class Trait;
        class ConfinedAttr<int least>;
        def Pure : Trait;
        def RecursiveMemoryEffects : Trait;
      mlir/Interfaces/SideEffectInterfaces.h: &header |
        template <typename Op> class HasRecursiveMemoryEffects {};
      Ops.td: |
        include "mlir/Interfaces/SideEffectInterfaces.td"
        def WeaveOp { list<Trait> traits = [NoSideEffect, RecursiveSideEffects]; }
        def Gap : Confined<1>;
      Fold.cpp: |
        #include "mlir/Interfaces/SideEffectInterfaces.h"
        HasRecursiveSideEffects<int> trait;
    after:
      mlir/Interfaces/SideEffectInterfaces.td: *traits
      mlir/Interfaces/SideEffectInterfaces.h: *header
      Ops.td: |
        include "mlir/Interfaces/SideEffectInterfaces.td"
        def WeaveOp { list<Trait> traits = [Pure, RecursiveMemoryEffects]; }
        def Gap : ConfinedAttr<1>;
      Fold.cpp: |
        #include "mlir/Interfaces/SideEffectInterfaces.h"
        HasRecursiveMemoryEffects<int> trait;
