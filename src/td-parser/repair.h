#ifndef TD_PARSER_REPAIR_H
#define TD_PARSER_REPAIR_H

#include "base/source.h"

typedef bool (*TdParses)(const char *text, size_t length);

// A copy of the text in which the broken statements are blank and the blocks are closed. All
// that remains keeps its offset. Adds a `Place *` to `errors` for each change.
GString *td_repair(Arena *arena, const Source *source, TdParses parses, GPtrArray *errors);

#endif
