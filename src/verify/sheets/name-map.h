// Leads the words of a changed tree back to those that they were before the renames of some rules.
//
// A rename shows in generated names in more ways than any table lists: `ADDrr`, `GPRBits`,
// `CVT_addImmOperands`. So a word counts as renamed if taking back the rules' names within it gives
// a word of the old text. That needs no planning, and so does not rest on how the rename was made.
#ifndef VERIFY_SHEETS_NAME_MAP_H
#define VERIFY_SHEETS_NAME_MAP_H

#include "rule/rule.h"

typedef struct NameMap NameMap;

// The `Rule *` follow one another. Any thread may use the result.
NameMap *name_map_new(Arena *arena, const GPtrArray *rules);

// The old spelling of a new word; NULL if it is not renamed. `old_words` and `new_words` are sets
// of texts. `is_shared` is set if the old text has the new word too, for something else.
const char *name_map_back(const NameMap *map, Arena *arena, const char *word, GHashTable *old_words,
                          GHashTable *new_words, bool *is_shared);

// The word with every new name in it taken back; NULL if it has none.
const char *name_map_all_back(const NameMap *map, Arena *arena, const char *word);

bool name_map_is_empty(const NameMap *map);

// Takes back the renames of strings that are more than one word. In the old text, that only makes
// their namesakes look the same.
const char *name_map_phrases(const NameMap *map, Arena *arena, const char *text, bool is_old);

#endif
