// A spelling with holes, such as "{NAME|lower}_SaveList", and what a record makes of it.
#ifndef LINK_TABLE_TEMPLATE_H
#define LINK_TABLE_TEMPLATE_H

#include "base/diagnostics.h"
#include "edit/plan.h"
#include "td-eval/record.h"

typedef struct LinkTemplate LinkTemplate;

// NULL, with an error at `place`, if the text is malformed.
const LinkTemplate *template_parse(Arena *arena, const char *text, Place place,
                                   Diagnostics *diagnostics);

// The template with `*` for each hole.
const char *template_glob(const LinkTemplate *template);

// The field, if the template is that field and nothing else; or else NULL.
const char *template_sole_field(const LinkTemplate *template);

// Whether a hole names this field, or this word in capitals.
bool template_reads(const LinkTemplate *template, const char *name);

typedef struct {
  const EvRecord *def;
  const EvValue *item, *label; // For a row that goes over a list or a dag.
  const EvRecord *class;       // The def's class that derives directly from the row's.
  const char *target, *root;
  const char *name; // Stands in for a def of which nothing else is known.
} LinkSubject;

// The state of the tree in which to spell.
typedef struct {
  const Plan *plan;          // NULL for the tree as it is.
  const char *record, *name; // A record that gets this name whatever its tokens are. May be NULL.
} LinkView;

// What filled one hole.
typedef struct {
  const EvValue *string; // NULL for a class, which has only `token`.
  Place token;
  size_t offset, length; // In the result.
  bool is_verbatim;
} LinkInput;

// Sets `output`, and `inputs` unless that is NULL. False if a hole has no value.
bool template_fill(const LinkTemplate *template, const LinkSubject *subject, LinkView view,
                   GString *output, GArray *inputs);

// The interned spelling for a def of which only the name is known; NULL if a hole needs more.
const char *template_fill_name(const LinkTemplate *template, const char *name);

// Adds each name that the holes' paths have to a set. False if one is known only from a record.
bool template_add_names(const LinkTemplate *template, GHashTable *names);

#endif
