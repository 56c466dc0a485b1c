include "Base.td"

def Kite : Target;
def FeatureWind : SubtargetFeature<"HasWind">;
def HasGale : Predicate<"Subtarget->hasGale()">;
def HasTail : Predicate<"Subtarget->hasTail()">;
def IsLarge : Predicate<"true">;
def HasLongLine : Predicate<"true">;
def KnotOperand : AsmOperandClass { let Name = "Knot"; }

include "KiteInstrs.td"
include "Kite é Tables.td"
