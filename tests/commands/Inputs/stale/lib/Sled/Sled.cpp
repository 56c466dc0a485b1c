struct SledSubtarget {
  bool isStormy() const { return true; }
};
int pick(const SledSubtarget &Subtarget) { return Subtarget.isStormy() ? Sled::DIVE : 0; }
int operand() { return Sled::OpName::slope; }
