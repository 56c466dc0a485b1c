# How tblgen numbers records. Those of no row are taken to go by name, within their first class.
version: 1
links:
  - id: opcode-order
    is: order
    class: Instruction
    unless: {"{Namespace}": ^TargetOpcode$}
    spelling: "{NAME}"
    scope: "{Namespace}"
    first-by: "-{isPseudo}"
    compare: plain
  - id: register-order
    is: order
    class: Register
    spelling: "{NAME}"
    scope: "{Namespace}"
    first-by: "{PositionOrder}"
    compare: register
    numbers: registers
  - id: tuple-order
    is: order
    class: RegisterTuples
    spelling: "{NAME}"
    numbers: tuples of registers
  - id: register-class-order
    is: order
    class: RegisterClass
    spelling: "{NAME}RegClassID"
    scope: "{Namespace}"
    # Their size counts too. Without it, more classes tie than in tblgen, and none fewer.
    first-by: ["{Alignment}", "-{MemberList|members:MemberList,SubRegs}"]
    compare: plain
    numbers: register classes
    # LLVM takes the first class that has a register. Classes that share none only meet in the
    # machine scheduler, which breaks ties by the numbers of their pressure sets.
    if-overlapping: MemberList,SubRegs
    or-if-code-has: enableMachineScheduler
  - id: intrinsic-order
    is: order
    class: Intrinsic
    spelling: "{NAME|drop:int_}"
    scope: Intrinsic
    first-by: ["{TargetPrefix}", "{LLVMName?NAME|drop:llvm.|drop:int_|replace:_.}"]
    compare: plain
