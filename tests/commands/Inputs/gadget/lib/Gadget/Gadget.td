// A target with every kind of backing. The tblgen of LLVM 14, 19 and 22 accept it.
include "llvm/Target/Target.td"
include "llvm/TableGen/SearchableTable.td"
include "Intrinsics.td"

def FeatureWide : SubtargetFeature<"wide", "HasWide", "true", "">;
def FeatureFast : SubtargetFeature<"fast", "HasFast", "true", "", [FeatureWide]>;
def HasWide : Predicate<"Subtarget->hasWide()">, AssemblerPredicate<(all_of FeatureWide)>;
def HasFast : Predicate<"Subtarget->hasFast()">, AssemblerPredicate<(all_of FeatureFast)>;

let Namespace = "Gadget" in
foreach number = 0-3 in
def R#number : Register<"r"#number> { let HWEncoding = number; }
def Scalars : RegisterClass<"Gadget", [i32], 32, (sequence "R%u", 0, 3)>;
def Low : RegisterClass<"Gadget", [i32], 32, (add R0, R1)>;
#ifdef LLVM22
defm : RemapAllTargetPseudoPointerOperands<Scalars>;
#endif
def Small : Operand<i32> { let PrintMethod = "printSmall"; }

def WriteAlu : SchedWrite;
def WriteMul : SchedWrite;

include "Instructions.td"

def Model : SchedMachineModel { let CompleteModel = 0; }
let SchedModel = Model in {
  def Alu : ProcResource<1>;
  def Multiplier : ProcResource<1>;
  def : WriteRes<WriteAlu, [Alu]>;
  def : WriteRes<WriteMul, [Multiplier]> { let Latency = 3; }
  def Slow : SchedWriteRes<[Alu, Multiplier]> { let Latency = 9; }
  def Varies : SchedWriteVariant<[SchedVar<SchedPredicate<[{ isSlow(*MI) }]>, [Slow]>,
                                  SchedVar<NoSchedPred, [WriteAlu]>]>;
  def : InstRW<[Varies], (instrs JUMP, MOVE)>;
  def : InstRW<[Slow], (instregex "MUL_v2")>;
}
def : ProcessorModel<"generic", Model, [FeatureFast]>;

def GadgetInstrInfo : InstrInfo;
def Gadget : Target { let InstructionSet = GadgetInstrInfo; }
