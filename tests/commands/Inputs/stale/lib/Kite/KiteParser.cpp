struct KiteOperand {
  bool isKnot() const { return true; }
};
#include "KiteGenAsmMatcher.inc"
