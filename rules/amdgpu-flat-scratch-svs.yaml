# yaml-language-server: $schema=rule.schema.json
version: 1
title: "[AMDGPU] Give the SVS flat scratch mode a predicate of its own"
message: |
  The mode was tied to GFX940. With its own predicate, a later subtarget can
  have it without everything else that GFX940 has.
steps:
  - insert: |
      def HasFlatScratchSVSMode : Predicate<"Subtarget->hasFlatScratchSVSMode()">,
        AssemblerPredicate<(any_of FeatureGFX940Insts)>;
    after: HasFlatScratchSTMode
    at: AMDGPU/AMDGPU.td
  - insert: |
      bool hasFlatScratchSVSMode() const { return GFX940Insts; }
    after: hasFlatScratchSTMode
    at: AMDGPU/GCNSubtarget.h
  - replace: isGFX940Plus
    with: HasFlatScratchSVSMode
    at: AMDGPU/AMDGPU.td
    where:
      - def: _SVS
        field: SubtargetPredicate
      - parent: Scratch*SVaddrPat*
        field: SubtargetPredicate
examples:
  - name: only the SVS form leaves the shared predicate
    before:
      AMDGPU/AMDGPU.td: |
        include "Base.td"
        def isGFX940Plus : Predicate<"true">;
        def HasFlatScratchSTMode : Predicate<"true">;
        multiclass Scratch {
          let SubtargetPredicate = isGFX940Plus in {
            def _SVS : Pseudo;
            def _LDS : Pseudo;
          }
        }
        defm LOAD : Scratch;
      AMDGPU/GCNSubtarget.h: |
        struct GCNSubtarget {
          bool GFX940Insts;
          bool hasFlatScratchSTMode() const { return true; }
        };
    after:
      AMDGPU/AMDGPU.td: |
        include "Base.td"
        def isGFX940Plus : Predicate<"true">;
        def HasFlatScratchSTMode : Predicate<"true">;
        def HasFlatScratchSVSMode : Predicate<"Subtarget->hasFlatScratchSVSMode()">,
          AssemblerPredicate<(any_of FeatureGFX940Insts)>;
        multiclass Scratch {
          let SubtargetPredicate = isGFX940Plus in {
            let SubtargetPredicate = HasFlatScratchSVSMode in
            def _SVS : Pseudo;
            def _LDS : Pseudo;
          }
        }
        defm LOAD : Scratch;
      AMDGPU/GCNSubtarget.h: |
        struct GCNSubtarget {
          bool GFX940Insts;
          bool hasFlatScratchSTMode() const { return true; }
          bool hasFlatScratchSVSMode() const { return GFX940Insts; }
        };
    stays:
      AMDGPU/Base.td: |
        class Predicate<string test> { string CondString = test; }
        class AssemblerPredicate<dag features> { dag Features = features; }
        class Pseudo { Predicate SubtargetPredicate = ?; }
        def any_of; def FeatureGFX940Insts;
