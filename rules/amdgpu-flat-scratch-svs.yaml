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
