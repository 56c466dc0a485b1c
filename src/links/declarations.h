// What a back end would declare, made from the records where no generator is at hand.
//   def AddOp : Op<Calc, "add"> { let arguments = (ins I32:$lhs); }
// gives a class AddOp with a method getLhs, and no code.
#ifndef LINKS_DECLARATIONS_H
#define LINKS_DECLARATIONS_H

#include "links/home.h"

bool declarations_cover(const LinkTable *table, const char *back_end);

// `arguments` are those of tblgen.
const char *declarations_text(Arena *arena, Program *program, const Evaluation *evaluation,
                              const char *back_end, const GPtrArray *arguments);

#endif
