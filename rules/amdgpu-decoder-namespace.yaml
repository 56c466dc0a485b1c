version: 1
title: "[AMDGPU] Name the decoder namespace of VI after its generation"
message: |
  The other generations already go by their GFX numbers.
steps:
  # DecoderTableVI32 and DecoderTableVI64 are generated from the string, and follow it.
  - rename-string: VI
    to: GFX8
    field: DecoderNamespace
