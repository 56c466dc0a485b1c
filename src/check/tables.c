#include "check/tables.h"

#include "td-eval/text.h"
#include "td-sema/term.h"

#include <string.h>

typedef struct {
  Arena *arena;
  const Evaluation *evaluation;
  const EvRecord *table;
  GPtrArray *problems;
} Checker;

// The literal, or else the table's statement.
static Place place_of(const Checker *checker, const char *field, const char *name) {
  const EvStep *step = checker->table->steps;
  while (step->inner)
    step = step->inner;
  const TdDecl *decl = td_slot(step->site.unit, step->site.node);
  Arena *arena = checker->arena;
  EACH(const Place, string,
       decl && decl->record ? td_term_strings_of_field(arena, decl->record, field) : NULL)
    if (place_is(*string, name))
      return *string;
  return ev_step_place(checker->table->steps);
}

static void report(const Checker *checker, const char *field, const char *name, const char *what) {
  problems_add(checker->arena, checker->problems,
               (Problem){PROBLEM_BROKEN_LINK, place_of(checker, field, name), name,
                         arena_printf(checker->arena, "'%s' in %s of '%s' names no %s", name, field,
                                      ev_text(checker->table->name), what)});
}

static void check_column(const Checker *checker, const char *field, const EvValue *value,
                         const EvRecord *row) {
  for (uint32_t i = 0; value && value->kind == EV_LIST && i < value->count; i++)
    check_column(checker, field, value->items[i], row);
  const char *name = value && value->kind == EV_STRING ? intern_string(ev_text(value)) : "";
  if (*name && strcmp(name, "NAME") != 0 && ev_shape_find(row->shape, name) < 0)
    report(checker, field, name, "field of its rows");
}

// The first row; NULL if the table has none.
static const EvRecord *check_class(const Checker *checker, const LinkRow *link) {
  const EvRecord *holder = checker->table;
  const EvValue *through = link->through ? ev_record_value(holder, link->through) : NULL;
  holder = through && through->kind == EV_DEF ? through->pointer : holder;
  const EvValue *filter = link->rows ? ev_record_value(holder, link->rows) : NULL;
  if (!filter || filter->kind != EV_STRING)
    return link->rows ? NULL : holder;
  const char *class = intern_string(ev_text(filter));
  if (!g_hash_table_contains(checker->evaluation->root->classes, class) && !through)
    report(checker, link->rows, class, "class");
  const EvShape *last = NULL;
  EACH(const EvRecord, def, checker->evaluation->defs) {
    if (def->shape != last && ev_record_is_a(def, class))
      return def;
    last = def->shape;
  }
  return NULL;
}

static const LinkRow *link_of(const LinkTable *links, const EvRecord *def) {
  EACH(const LinkRow, link, links->rows)
    EACH(const char, class, link->kind == LINK_TABLE ? link->classes : NULL)
      if (ev_record_is_a(def, class))
        return link;
  return NULL;
}

void tables_check(Arena *arena, const LinkTable *links, const Evaluation *evaluation,
                  GPtrArray *problems) {
  g_autoptr(GHashTable) by_shape = g_hash_table_new(NULL, NULL);
  EACH(const EvRecord, def, evaluation->defs) {
    if (!g_hash_table_contains(by_shape, def->shape))
      g_hash_table_insert(by_shape, def->shape, (LinkRow *)link_of(links, def));
    const LinkRow *link = g_hash_table_lookup(by_shape, def->shape);
    Checker checker = {arena, evaluation, def, problems};
    const EvRecord *row = link ? check_class(&checker, link) : NULL;
    if (!row)
      continue;
    const GPtrArray *lists[] = {link->columns, link->members, link->keys};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
      EACH(const char, field, lists[i])
        check_column(&checker, field, ev_record_value(def, field), row);
  }
}
