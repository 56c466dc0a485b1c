// The records of a root that each row applies to.
#ifndef LINKS_SUBJECTS_H
#define LINKS_SUBJECTS_H

#include "links/home.h"

typedef void (*SubjectVisitor)(const LinkRow *row, const LinkSubject *subject, void *context);

// Shows each def, or each item of its list, with each of the `LinkRow *` whose conditions it meets.
void subjects_each(const Evaluation *evaluation, const LinkHome *home, const GPtrArray *rows,
                   SubjectVisitor visit, void *context);

// The table's rows of the kinds from `first` to `last`.
GPtrArray *subjects_rows(Arena *arena, const LinkTable *table, LinkKind first, LinkKind last);

// The interned scopes of the row, without a leading `::`; NULL if it has none.
GPtrArray *subjects_scopes(Arena *arena, const LinkRow *row, const LinkSubject *subject);

#endif
