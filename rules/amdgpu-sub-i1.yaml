# yaml-language-server: $schema=rule.schema.json
version: 1
title: "[AMDGPU] Select the subtraction of one-bit values"
message: |
  Modulo 2, subtracting is the same as adding.
steps:
  - clone: "def : GCNPat<(i1 (add @operands...)), @result>;"
    to: "def : GCNPat<(i1 (sub @operands...)), @result>;"
    at: AMDGPU/SIInstructions.td
  - clone: test/CodeGen/AMDGPU/add_i1.ll
    substitute:
      '\badd(?![a-z])': sub
examples:
  - name: only the patterns of one bit are cloned, each under its own let
    before:
      AMDGPU/SIInstructions.td: |
        include "Nodes.td"
        def : GCNPat<(i32 (add i32:$a, i32:$b)), (SUM $a, $b)>;

        let AddedComplexity = 1 in {
        def : GCNPat <
          (i1 (add i1:$a, (i1 -1))),
          (FLIP $a)
        >;
        }
    after:
      AMDGPU/SIInstructions.td: |
        include "Nodes.td"
        def : GCNPat<(i32 (add i32:$a, i32:$b)), (SUM $a, $b)>;

        let AddedComplexity = 1 in {
        def : GCNPat <
          (i1 (add i1:$a, (i1 -1))),
          (FLIP $a)
        >;

        def : GCNPat <
          (i1 (sub i1:$a, (i1 -1))),
          (FLIP $a)
        >;
        }
      test/CodeGen/AMDGPU/sub_i1.ll: |
        define i1 @sub_bits(i1 addrspace(1)* %in, i1 %a) {
          %sub = sub i1 %a, 1
    stays:
      AMDGPU/Nodes.td: |
        class GCNPat<dag from, dag to> { int AddedComplexity = 0; list<dag> Sides = [from, to]; }
        def i1; def i32; def add; def sub; def SUM; def FLIP;
      test/CodeGen/AMDGPU/add_i1.ll: |
        define i1 @add_bits(i1 addrspace(1)* %in, i1 %a) {
          %add = add i1 %a, 1
