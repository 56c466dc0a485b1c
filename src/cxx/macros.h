// The words that come out of a file's macro calls, each with the tokens that it is made of.
// libclang cannot tell that: a pasted token has no place, and one that names nothing is dropped.
// All arms of each #if are read.
//   #define OP(x) SP::x##rr
//   OP(ADD)  // Gives ADDrr, of the argument `ADD` and the body's `rr`.
#ifndef CXX_MACROS_H
#define CXX_MACROS_H

#include "cxx/includes.h"

typedef struct CxxMacros CxxMacros;

typedef struct {
  Place place;
  bool is_argument; // Written in the call, not in a macro's body.
} CxxPiece;

typedef struct {
  const char *text;      // Interned.
  const char *qualifier; // The `A::B` before it; NULL if there is none.
  bool is_member_access;
  bool is_variable;       // The call gives `static Type word = ...`.
  const CxxPiece *pieces; // Several, if it is pasted.
  unsigned count;
  Place call;  // The name of the outermost macro, where it is called.
  Place paste; // The name of the macro that pastes it, where that is defined.
} CxxWord;

CxxMacros *cxx_macros_new(Arena *arena, Snapshot *snapshot, CxxGraph *graph);

// The text to read in place of each generated include whose name `fits`.
typedef struct {
  bool (*fits)(const char *name, const void *context);
  const void *context;
  const Source *source;
} CxxStandIn;

// Each `CxxWord *` that is pasted or has been an argument, in the file and the fragments that it
// includes. `stand_in` may be NULL.
GPtrArray *cxx_macros_expand(CxxMacros *macros, Arena *arena, const char *path,
                             const CxxStandIn *stand_in);

// Whether a word of a call comes out of the macro only as a piece of longer words.
bool cxx_macros_only_paste(CxxMacros *macros, Place argument);

#endif
