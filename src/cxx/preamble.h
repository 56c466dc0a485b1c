// Headers that are precompiled once for several parses. Only those are taken that have none of the
// names, and that each of the files includes outside any #if and before any #define. So a parse
// finds the same facts with them as without.
#ifndef CXX_PREAMBLE_H
#define CXX_PREAMBLE_H

#include "cxx/parse.h"

typedef struct CxxPreamble CxxPreamble;

// A table from each `CxxParse *` that can have one to its `CxxPreamble *`. None is compiled before
// a parse needs it. `made` is a list of the arena with the earlier ones, for the same graph.
GHashTable *cxx_preambles_for(Arena *arena, GPtrArray *made, CxxGraph *graph,
                              const GPtrArray *parses);

// As `cxx_parse`. `preamble` may be NULL.
CxxParsed *cxx_parse_after(Arena *arena, const CxxParse *parse, CxxPreamble *preamble);

#endif
