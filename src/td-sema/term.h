// Values that can be read off the text, by following defvars and template arguments back to where
// they are written. No operator is evaluated.
#ifndef TD_SEMA_TERM_H
#define TD_SEMA_TERM_H

#include "td-sema/model.h"

// The `X<...>` through which a class or multiclass was entered.
typedef struct TdCall {
  TdSite site;
  const struct TdCall *caller;
} TdCall;

typedef struct {
  TdSite site; // Has no node if the value is unknown.
  const TdCall *call;
  bool is_joined; // It is unknown because `let append` or `let prepend` made it of several.
} TdTerm;

// Follows a name to the expression that it stands for. Other terms stay as they are.
TdTerm td_term_follow(TdTerm term);

static inline TdTerm td_term_part(TdTerm term, const TdNode *node) {
  return td_term_follow((TdTerm){{term.site.unit, node}, term.call});
}

// The expression that a def's field is last set to.
TdTerm td_term_of_field(Arena *arena, const TdRecord *record, const char *field);

// A `Place *` for the content of the string, or of each string of the list, that the field is.
GPtrArray *td_term_strings_of_field(Arena *arena, const TdRecord *record, const char *field);

// The def that is sure to make a record of this computed name, with the statement outside any
// multiclass that starts it. Both are NULL if there is none, or if an operator has a part in it.
typedef struct {
  const TdRecord *def, *origin;
} TdMaker;
TdMaker td_maker_of(const TdRoot *root, const char *name);

#endif
