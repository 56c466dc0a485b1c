#include "KiteSubtarget.h"
#include "KiteGenInstrInfo.inc"

bool KiteSubtarget::hasTail() const { return true; }

struct KiteDAGToDAGISel {
  const KiteSubtarget *Subtarget;
#include "KiteGenDAGISel.inc"
};

#define WIDE(name) Kite::name##_wide
int pick(const KiteSubtarget &Subtarget) {
  if (Subtarget.isStormy())
    return Kite::DIVE;
  return WIDE(LOOP);
}
