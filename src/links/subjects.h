// The records of a root that each row applies to, and what the row spells for them. For
// `def GPR : RegisterClass`, the row `{class: RegisterClass, spelling: "{NAME}RegClassID"}` has the
// subject GPR and spells GPRRegClassID.
#ifndef LINKS_SUBJECTS_H
#define LINKS_SUBJECTS_H

#include "links/home.h"

typedef void (*SubjectVisitor)(const LinkRow *row, const LinkSubject *subject, void *context);

// Shows each def, or each item of its list, with each of the `LinkRow *` whose conditions it meets.
void subjects_each(const Evaluation *evaluation, const LinkHome *home, const GPtrArray *rows,
                   SubjectVisitor visit, void *context);

// One template of a row, filled in for one subject. It lasts only for the visit.
typedef struct {
  const LinkRow *row;
  const LinkTemplate *template;
  const LinkSubject *subject;
  GString *text; // Never empty.
  GArray *inputs;
} LinkSpelling;

typedef void (*SpellingVisitor)(const LinkSpelling *spelling, void *context);
void subjects_spell(const Evaluation *evaluation, const LinkHome *home, const GPtrArray *rows,
                    SpellingVisitor visit, void *context);

// The same for one def.
void subjects_spell_def(const Evaluation *evaluation, const LinkHome *home, const GPtrArray *rows,
                        const EvRecord *def, SpellingVisitor visit, void *context);

// Whether a record that is only bound has one of the row's classes.
bool subjects_include(const LinkRow *row, const TdRecord *record);

// The table's rows of the kinds from `first` to `last`.
GPtrArray *subjects_rows(Arena *arena, const LinkTable *table, LinkKind first, LinkKind last);

// The interned scopes of the row, without a leading `::`; NULL if it has none.
GPtrArray *subjects_scopes(Arena *arena, const LinkRow *row, const LinkSubject *subject);

// Adds those that the view gives.
void subjects_add_scopes(GPtrArray *scopes, const LinkRow *row, const LinkSubject *subject,
                         LinkView view);

// As `subjects_spell`, but it may pass over those that the view leaves as they are.
void subjects_spell_changing(const Evaluation *evaluation, const LinkHome *home,
                             const GPtrArray *rows, const LinkView *view, SpellingVisitor visit,
                             void *context);

#endif
