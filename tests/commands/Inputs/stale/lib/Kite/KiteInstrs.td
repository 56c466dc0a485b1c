class KiteInst : Instruction { let Namespace = "Kite"; }
class Alias<Instruction target> { Instruction Of = target; }

let Guard = HasGale in {
def CLIMB : KiteInst { let DecoderNamespace = "Second"; }
} // End Guard = HasGale

multiclass Turn {
  def _left : KiteInst;
  def _right : KiteInst;
}
defm BANK : Turn;
defm SPIN : Turn;
def : Alias<BANK_left>;
multiclass Shorthand<string turn> { def : Alias<!cast<Instruction>(turn # "_right")>; }
defm : Shorthand<"SPIN">;

let Guard = IsLarge in {
def GLIDE : KiteInst;
}
let Guard = HasLongLine in
def REEL_LONG : KiteInst;
def DIVE : KiteInst;
def LOOP_wide : KiteInst;
def LAND : KiteInst;
def : InstRW<(instregex "^LAN[DE]")>;

#ifdef EXPERIMENTAL
let Guard = HasTail in
def FLUTTER : KiteInst;
#endif
