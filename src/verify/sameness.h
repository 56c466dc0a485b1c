// Whether two generated files say the same, but for renames.
#ifndef VERIFY_SAMENESS_H
#define VERIFY_SAMENESS_H

#include "verify/sheets/name-map.h"

typedef enum { FILE_IDENTICAL, FILE_EQUAL, FILE_DIFFERS, FILE_UNCOMPARED } Sameness;

typedef struct {
  Sameness verdict;
  const char *reason;     // May be NULL.
  GPtrArray *differences; // The first lines that differ, in the old names, each after `-` or `+`.
} FileSameness;

typedef struct {
  const char *text;
  const GPtrArray *intrinsics; // Their old names, in the order of their IDs. May be NULL.
  GHashTable *asked_operands;  // The only names of operands that count. NULL for all.
} GeneratedText;

// The texts are those before and after.
FileSameness sameness_of(Arena *arena, const char *back_end, const GeneratedText texts[2],
                         const NameMap *map);

// "equal under the map"
const char *sameness_name(Sameness verdict);

#endif
