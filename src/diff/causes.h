// The edited line behind a field's value or a record, on one side of a change. The nearest comes
// first: a `let` of the field, then what that reads, then the arguments of classes and `defm`s.
#ifndef DIFF_CAUSES_H
#define DIFF_CAUSES_H

#include "td-eval/record.h"

// From a `Source *` to a flag for each of its lines: whether the other side lacks it.
typedef GHashTable EditedLines;

// Adds both sides of a file. Either may be NULL. Blank lines and comments do not count.
void edited_lines_add(Arena *arena, EditedLines *edited, const Source *before, const Source *after);

// The first such line within the place; nowhere if it has none.
Place edited_line_in(EditedLines *edited, Place place);

typedef enum { BY_SETTING, BY_READING, BY_ARGUMENT, BY_STATEMENT, CLOSENESS_COUNT } Closeness;

// `field` is NULL for the record as a whole. The evaluation must keep its history.
Place cause_of(EditedLines *edited, const EvRecord *record, const char *field, Closeness closeness);

#endif
