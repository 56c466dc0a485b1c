# yaml-language-server: $schema=rule.schema.json
version: 1
title: "[AMDGPU] Name the decoder namespace of VI after its generation"
message: |
  The other generations already go by their GFX numbers.
steps:
  # DecoderTableVI32 and DecoderTableVI64 are generated from the string, and follow it.
  - rename-string: VI
    to: GFX8
    field: DecoderNamespace
examples:
  - name: the namespace changes, and an equal string of another field stays
    before: |
      class Real { string DecoderNamespace = ""; string Variant = ""; }
      let DecoderNamespace = "VI" in
      def Move : Real {
        let Variant = "VI";
      }
    after: |
      class Real { string DecoderNamespace = ""; string Variant = ""; }
      let DecoderNamespace = "GFX8" in
      def Move : Real {
        let Variant = "VI";
      }
