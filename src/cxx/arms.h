// Makes the preprocessor take the arms of an #if that it has left out, and keeps every offset.
//   #ifdef TRACE   // Is read as `#if 1`, and with -DTRACE for the declarations that it needs.
//     log.flush();
//   #endif
#ifndef CXX_ARMS_H
#define CXX_ARMS_H

#include "base/source.h"

typedef struct {
  Place place; // From the word after `#` to the end of the directive.
  bool holds;
} CxxCondition;

typedef struct {
  const Source *source;
  GPtrArray *conditions;
  GPtrArray *flags;
} CxxArms;

// Each `CxxArms *` that it takes to reach all the `Place *`, which are in one file and in order.
GPtrArray *cxx_arms_reaching(Arena *arena, const GPtrArray *words);

// A copy of `text`, which is laid out as the source is, with the conditions decided.
const char *cxx_arms_text(Arena *arena, const CxxArms *arms, const char *text);

#endif
