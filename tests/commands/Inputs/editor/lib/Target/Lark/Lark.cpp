#include "LarkGenInstrInfo.inc"
const char *sign = "é😀"; int first = Lark::SOAR;
int second = Lark::HOP_ri;
namespace Other { enum { SOAR }; }
int third = Other::SOAR;
