// UNUSED and Intrinsic::gadget_spare are only in this comment.
bool isSpill(unsigned Opcode) { return Opcode == Gadget::SPILL; }
bool isFence(unsigned ID) { return ID == Intrinsic::gadget_fence; }
