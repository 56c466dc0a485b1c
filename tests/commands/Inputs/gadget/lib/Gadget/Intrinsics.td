class LaneIntrinsic {
  Intrinsic ID = !cast<Intrinsic>(NAME);
  bits<4> SplatOperand = 1;
}
def LaneIntrinsics : GenericTable {
  let FilterClass = "LaneIntrinsic";
  let Fields = ["ID", "SplatOperand"];
  let PrimaryKey = ["ID"];
  let PrimaryKeyName = "getLaneIntrinsic";
}

class Binary : Intrinsic<[llvm_i32_ty], [llvm_i32_ty, llvm_i32_ty], [IntrNoMem]>;
let TargetPrefix = "gadget" in {
  def int_gadget_add : Binary, LaneIntrinsic;
  def int_gadget_mul : Binary, LaneIntrinsic;
  def int_gadget_blend : Binary;
  def int_gadget_fence : Intrinsic<[], [], []>;
  def int_gadget_spare : Binary;
}
