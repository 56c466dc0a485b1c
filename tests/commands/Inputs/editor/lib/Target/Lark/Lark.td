include "base/Base.td"

def HasWings : Predicate<"true">;
def imm : Operand;

include "LarkInstrs.td"

def Late : Operand;
def Lark : Target;
