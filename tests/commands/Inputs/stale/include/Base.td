class Target;
def ins;
class Predicate<string condition> { string CondString = condition; }
class SubtargetFeature<string field> { string FieldName = field; string Value = "true"; }
class AsmOperandClass { string Name = ""; string PredicateMethod = ""; string RenderMethod = "add"; }
class Instruction {
  string Namespace = "";
  string DecoderNamespace = "";
  int Size = 4;
  bit UseNamedOperandTable = 1;
  dag InOperandList = (ins);
  Predicate Guard = ?;
}
class GenericTable { string FilterClass; string CppTypeName = FilterClass; list<string> Fields; list<string> PrimaryKey; }
def instregex;
class InstRW<dag picked> { dag Instrs = picked; }
