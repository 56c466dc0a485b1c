#include "check/tables.h"

#include "links/columns.h"
#include "links/subjects.h"
#include "td-eval/text.h"

#include <string.h>

typedef struct {
  Arena *arena;
  const Evaluation *evaluation;
  GPtrArray *problems;
} TableCheck;

// NULL if the table has no rows.
static const EvRecord *first_row(const Evaluation *evaluation, const LinkRow *link,
                                 const EvRecord *table) {
  const EvValue *through = link->through ? ev_record_value(table, link->through) : NULL;
  table = through && through->kind == EV_DEF ? through->pointer : table;
  const EvValue *class = link->rows ? ev_record_value(table, link->rows) : NULL;
  if (!class || class->kind != EV_STRING)
    return link->rows ? NULL : table;
  const EvShape *last = NULL;
  EACH(const EvRecord, def, evaluation->defs) {
    if (def->shape != last && ev_record_is_a(def, ev_text(class)))
      return def;
    last = def->shape;
  }
  return NULL;
}

static bool names_nothing(const Evaluation *evaluation, const TableString *string,
                          const EvRecord *row) {
  if (string->role == TABLE_CLASS)
    return !g_hash_table_contains(evaluation->root->classes, string->name);
  return row && *string->name && strcmp(string->name, "NAME") != 0 &&
         ev_shape_find(row->shape, string->name) < 0;
}

static void check_table(const LinkRow *link, const LinkSubject *subject, void *context) {
  const TableCheck *check = context;
  const EvRecord *table = subject->def;
  const EvRecord *row = first_row(check->evaluation, link, table);
  const EvStep *step = table->steps;
  while (step->inner)
    step = step->inner;
  const TdDecl *decl = td_slot(step->site.unit, step->site.node);
  EACH(const TableString, string,
       columns_read(check->arena, link, decl ? decl->record : NULL, table)) {
    if (!names_nothing(check->evaluation, string, row))
      continue;
    const char *message = arena_printf(check->arena, "'%s' in %s of '%s' names no %s", string->name,
                                       string->field, ev_text(table->name),
                                       string->role == TABLE_CLASS ? "class" : "field of its rows");
    Place place = string->place.source ? string->place : ev_step_place(table->steps);
    problems_add(check->arena, check->problems,
                 (Problem){PROBLEM_BROKEN_LINK, place, string->name, message});
  }
}

void tables_check(Arena *arena, const LinkTable *links, const LinkHome *home,
                  const Evaluation *evaluation, GPtrArray *problems) {
  subjects_each(evaluation, home, subjects_rows(arena, links, LINK_TABLE, LINK_TABLE), check_table,
                &(TableCheck){.arena = arena, .evaluation = evaluation, .problems = problems});
}
