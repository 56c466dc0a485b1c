// What the records of one evaluation hold, in a form that another evaluation's compare with. An
// anonymous record counts by its content, since its number shifts.
#ifndef DIFF_CONTENT_H
#define DIFF_CONTENT_H

#include "td-eval/evaluate.h"
#include "verify/sheets/name-map.h"

typedef struct Content Content;

// Sets both. Words that the map renames count as their old selves. The evaluations' memos are used
// up, so nobody else may have them.
void content_open(Arena *arena, const Evaluation *const evaluations[2], const NameMap *map,
                  Content *contents[2]);

// The interned name, as it was before the renames.
const char *content_name(const Content *content, const char *name);

uint64_t content_of_value(Content *content, const EvValue *value);
uint64_t content_of_classes(Content *content, const EvRecord *record);

// Its classes and its fields, without its name.
uint64_t content_of_record(Content *content, const EvRecord *record);

// A `defm` without a name passes its number on, so that `anonymous_7_rr` is anonymous too.
bool content_is_anonymous(const EvRecord *record);

#endif
