// Parses that are kept on disk. One that was made for a rename of `isFast` to `isQuick` also serves
// a rename to `isRapid`, as long as libclang has met no such name.
#ifndef CXX_SAVED_H
#define CXX_SAVED_H

#include "base/disk-cache.h"
#include "cxx/parse.h"

// For all that is known before the parse. `reach` has the files that the include graph expects it
// to read. NULL if one of them was saved too lately to trust.
const char *cxx_saved_key(Arena *arena, const CxxParse *parse, const GPtrArray *reach);

// NULL if there is none, or a file that it read has changed. Any thread may call these two.
CxxParsed *cxx_saved_load(Arena *arena, DiskCache *cache, const char *key, const CxxParse *parse);
void cxx_saved_store(DiskCache *cache, const char *key, const CxxParse *parse,
                     const CxxParsed *parsed);

#endif
