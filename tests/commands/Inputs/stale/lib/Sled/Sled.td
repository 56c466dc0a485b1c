include "Base.td"

def Sled : Target;
def DIVE : Instruction { let Namespace = "Sled"; let InOperandList = (ins ins:$slope); }
