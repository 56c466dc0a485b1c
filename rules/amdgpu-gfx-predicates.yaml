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
