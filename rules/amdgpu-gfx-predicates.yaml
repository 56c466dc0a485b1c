# yaml-language-server: $schema=rule.schema.json
version: 1
title: "[AMDGPU] Name subtarget predicates after the generations that they cover"
message: |
  isVI also holds on GFX9, which its name hid. The C++ functions of the same
  names keep them.
steps:
  - rename: isVI
    to: isGFX8GFX9
    at: AMDGPU/AMDGPU.td
    kind: def
  - rename: isGFX9
    to: isGFX9Only
    at: AMDGPU/AMDGPU.td
    kind: def
  - rename: isCIOnly
    to: isGFX7Only
    at: AMDGPU/SIInstrInfo.td
    kind: def
examples:
  - name: the predicates change, and a C++ namesake stays
    before:
      AMDGPU/AMDGPU.td: |
        class Predicate;
        def isVI : Predicate;
        def isGFX9 : Predicate;
        include "SIInstrInfo.td"
      AMDGPU/SIInstrInfo.td: |
        def isCIOnly : Predicate;
        def Load { list<Predicate> Needs = [isVI, isGFX9, isCIOnly]; }
    after:
      AMDGPU/AMDGPU.td: |
        class Predicate;
        def isGFX8GFX9 : Predicate;
        def isGFX9Only : Predicate;
        include "SIInstrInfo.td"
      AMDGPU/SIInstrInfo.td: |
        def isGFX7Only : Predicate;
        def Load { list<Predicate> Needs = [isGFX8GFX9, isGFX9Only, isGFX7Only]; }
    stays:
      AMDGPU/Generations.h: |
        inline bool isVI(int generation) { return generation == 8; }
