// The instructions.
// There are few.

class Inst<int opcode, string mnemonic = "nop"> : Instruction {
  let Namespace = "Lark";
  let Size = 2;
  int Opcode = opcode;
  string Mnemonic = mnemonic;
}

multiclass Forms<int opcode> {
  def _rr : Inst<opcode>;
  def _ri : Inst<!add(opcode, 1)> {
    let InOperandList = (ins imm:$amount);
  }
}

let Predicates = [HasWings] in {
  /* é😀 */ def SOAR : Inst<1, "soar"> { let Size = 4; }
  defm HOP : Forms<2>;
}

foreach height = ["low", "high"] in
  def DIVE_ # !toupper(height) : Inst<4>;

def Uses {
  list<Inst> All = [SOAR, HOP_ri, DIVE_LOW, !cast<Inst>("SOAR")];
  int Longest = SOAR.Size;
}
