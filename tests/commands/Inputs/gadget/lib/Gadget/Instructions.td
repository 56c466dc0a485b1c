class Base<dag outs, dag ins, string text> : Instruction {
  let Namespace = "Gadget";
  let OutOperandList = outs;
  let InOperandList = ins;
  let AsmString = text;
  let UseNamedOperandTable = 1;
  let SchedRW = [WriteAlu];
}
class Real<bits<8> opcode, dag outs, dag ins, string text> : Base<outs, ins, text> {
  field bits<16> Inst = 0;
  field bits<16> SoftFail = 0;
  let Size = 2;
  let Inst{15-8} = opcode;
}
class Pseudo<dag outs, dag ins, list<dag> pattern = []> : Base<outs, ins, ""> {
  let isPseudo = 1;
  let isCodeGenOnly = 1;
  let Pattern = pattern;
}

class Encoded<string operation, string generation> {
  string Operation = operation;
  string Generation = generation;
}
def getEncoding : InstrMapping {
  let FilterClass = "Encoded";
  let RowFields = ["Operation"];
  let ColFields = ["Generation"];
  let KeyCol = ["none"];
  let ValueCols = [["1"], ["2"]];
}

class Lowered<string real> {
  Instruction Pseudo = !cast<Instruction>(NAME);
  Instruction BaseInstr = !cast<Instruction>(real);
}
def LoweredPseudos : GenericTable {
  let FilterClass = "Lowered";
  let Fields = ["Pseudo", "BaseInstr"];
  let PrimaryKey = ["Pseudo"];
  let PrimaryKeyName = "getLowered";
}

class Arithmetic<bits<8> opcode, string text>
    : Real<opcode, (outs Scalars:$dst), (ins Scalars:$left, Scalars:$right), text # " $dst, $left, $right"> {
  bits<2> dst;
  bits<2> right;
  bits<2> left;
  let Inst{5-0} = {right, left, dst};
}
multiclass Generations<bits<8> opcode, string text> {
  def "" : Pseudo<(outs Scalars:$dst), (ins Scalars:$left, Scalars:$right)>, Encoded<text, "none">;
  def _v1 : Arithmetic<opcode, text>, Encoded<text, "1">;
  let Predicates = [HasWide] in
  def _v2 : Arithmetic<!add(opcode, 16), text # ".w">, Encoded<text, "2">;
}
defm ADD : Generations<1, "add">;
let SchedRW = [WriteMul] in
defm MUL : Generations<2, "mul">;

def MOVE : Real<3, (outs Low:$dst), (ins Small:$value), "move $dst, $value"> {
  bits<1> dst;
  bits<6> value;
  let Inst{6-0} = {value, dst};
  let Predicates = [HasFast, HasWide];
}
def JUMP : Real<4, (outs), (ins Scalars:$target), "jump $target"> {
  bits<2> target;
  let Inst{1-0} = target;
  let Uses = [R3];
}
def : InstAlias<"clear $dst", (MOVE Low:$dst, 0)>;
def : InstAlias<"back", (JUMP R3)>;

def MASKED_MOVE : Pseudo<(outs Low:$dst), (ins Small:$value)>, Lowered<"MOVE">;
def MASKED_JUMP : Pseudo<(outs), (ins Scalars:$target)>, Lowered<"JUMP">;
def RETURN : Pseudo<(outs), (ins)>, PseudoInstExpansion<(JUMP R3)>;
let usesCustomInserter = 1 in
def SELECT : Pseudo<(outs Scalars:$dst), (ins Scalars:$left, Scalars:$right)>;
def NEGATE : Pseudo<(outs Scalars:$dst), (ins Scalars:$left), [(set i32:$dst, (ineg i32:$left))]>;
def SPILL : Pseudo<(outs), (ins Scalars:$left)>;
def UNUSED : Pseudo<(outs), (ins)>;

def AnyBlend : PatFrags<(ops node:$a, node:$b), [(int_gadget_blend node:$a, node:$b), (xor node:$a, node:$b)]>;
def : Pat<(int_gadget_add i32:$a, i32:$b), (ADD $a, $b)>;
def : Pat<(int_gadget_mul i32:$a, i32:$b), (MUL $a, $b)>, Requires<[HasWide, HasFast]>;
def : Pat<(AnyBlend i32:$a, i32:$b), (SELECT $a, $b)>;
