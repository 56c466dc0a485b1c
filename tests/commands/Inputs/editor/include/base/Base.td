#ifndef BASE_TD
#define BASE_TD
class Target;
class Predicate<string condition> {
  string CondString = condition;
}
class Operand;
def ins;

// One thing that the machine does.
// Its size is in bytes, as in `Size<4>`.
class Instruction {
  string Namespace = "";
  int Size = 0; // In bytes.
  list<Predicate> Predicates = [];
  dag InOperandList = (ins);
}
#endif
