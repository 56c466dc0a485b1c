version: 1
steps:
  - {rename-string: V1, to: Vec1, field: Space}
examples:
  - before: |
      class I { string Space = ""; }
      def A : I { let Space = "V1"; }
      def B : ) "V1" (;
    after: ''
