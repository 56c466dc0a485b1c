# What LLVM's own libraries generate: calls of the runtime, known functions, value types and
# the operations of DXIL.
version: 1
links:
  - id: runtime-call
    is: generated
    class: RuntimeLibcall
    spelling: "{NAME}"
    scope: [RTLIB, RTLIB::Libcall]
  - id: runtime-implementation
    is: generated
    class: RuntimeLibcallImpl
    spelling: "impl_{NAME}"
    scope: [RTLIB, RTLIB::LibcallImpl]
  - id: library-function
    is: generated
    class: TargetLibCall
    spelling: "LibFunc_{NAME}"
    scope: "*"
  # Before LLVM 17 the enum is written by hand.
  - id: value-type
    is: generated
    class: ValueType
    spelling: "{LLVMName?NAME}"
    scope: [MVT, MVT::SimpleValueType]
    unless-declared: true
  - id: dxil-operation
    is: generated
    class: [DXILOp, DXILOpClass]
    spelling: "{NAME}"
    scope: [OpCode, OpCodeClass]
