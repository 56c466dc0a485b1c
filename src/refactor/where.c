#include "refactor/where.h"

// One record that a use serves.
typedef struct {
  const TdRecord *record; // NULL for a use outside any.
  const GPtrArray *fields;
  const char *path;
} Context;

static bool any_matches(const GPtrArray *globs, const char *text) {
  EACH(const char, glob, text ? globs : NULL)
    if (g_pattern_match_simple(glob, text))
      return true;
  return false;
}

static const char *name_if(const TdRecord *record, TdKind kind) {
  return record && record->statement.node->kind == kind
             ? td_name(record->statement.unit->file, record->statement.node)
             : NULL;
}

static bool has_parent(const TdRecord *record, const GPtrArray *globs) {
  TD_EACH(parent, record->statement.node, TD_AS_PARENT)
    if (any_matches(globs, td_name(record->statement.unit->file, parent)))
      return true;
  EACH(const TdRecord, parent, record->parents)
    EACH(const TdRecord, ancestor, parent->ancestors)
      if (any_matches(globs, ancestor->decl->name))
        return true;
  return false;
}

static bool key_matches(FilterKey key, const GPtrArray *globs, Context context) {
  const TdRecord *record = context.record;
  switch (key) {
  case FILTER_DEF:
    return any_matches(globs, name_if(record, TD_DEF)) ||
           any_matches(globs, name_if(record, TD_DEFM));
  case FILTER_CLASS:
    return any_matches(globs, name_if(record, TD_CLASS));
  case FILTER_MULTICLASS:
    return record && (any_matches(globs, name_if(record, TD_MULTICLASS)) ||
                      any_matches(globs, name_if(record->decl->owner, TD_MULTICLASS)));
  case FILTER_PARENT:
    return record && has_parent(record, globs);
  case FILTER_FIELD:
    EACH(const char, field, context.fields)
      if (any_matches(globs, field))
        return true;
    return false;
  default:
    for (const char *tail = context.path; *tail; tail++)
      if ((tail == context.path || tail[-1] == '/') && any_matches(globs, tail))
        return true;
    return false;
  }
}

static bool is_chosen(const GPtrArray *filters, Context context) {
  EACH(const Filter, filter, filters) {
    bool matches = true;
    for (FilterKey key = 0; key < FILTER_KEY_COUNT; key++)
      matches &= !filter->globs[key] || key_matches(key, filter->globs[key], context);
    if (matches)
      return true;
  }
  return !filters;
}

static bool sets_whole_field(TdSite assignment, const char *field) {
  return assignment.node && assignment.node->kind == TD_ASSIGNMENT &&
         td_name(assignment.unit->file, assignment.node) == field &&
         !td_child(assignment.node, TD_AS_ITEM);
}

// Whether the record lies under the `let`, with nothing nearer to it that sets the field again.
static bool takes_value_of(const TdRecord *record, const TdNode *assignment, const char *field) {
  const TdSurrounding *around = record->surrounding;
  while (around && around->site.node != assignment && !sets_whole_field(around->site, field))
    around = around->outer;
  if (!around || around->site.node != assignment)
    return false;
  TdSite statement = record->statement;
  if (statement.node->kind == TD_MULTICLASS)
    return td_child(statement.node, TD_AS_PARENT);
  TD_EACH(item, statement.node, TD_AS_BODY)
    if (item->kind == TD_OVERRIDE &&
        sets_whole_field((TdSite){statement.unit, td_child(item, TD_AS_ITEM)}, field))
      return false;
  return true;
}

static void choose_under_let(Program *program, const GPtrArray *filters, Place use,
                             Choice *choice) {
  const char *field = td_name(td_project_file(program->td, use.source), choice->assignment);
  g_autoptr(GPtrArray) fields = g_ptr_array_new();
  g_ptr_array_add(fields, (char *)field);
  g_autoptr(GPtrArray) sources = g_ptr_array_new();
  g_ptr_array_add(sources, (Source *)use.source);
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  EACH(const TdRoot, root, td_project_roots(program->td, sources))
    EACH(const TdRecord, record, root->records) {
      const TdSite *statement = &record->statement;
      if (!takes_value_of(record, choice->assignment, field) ||
          !g_hash_table_add(seen, (TdNode *)statement->node))
        continue;
      if (is_chosen(filters, (Context){record, fields, statement->unit->file->source->path}))
        g_ptr_array_add(choice->chosen, (TdSite *)statement);
      else
        choice->has_others = true;
    }
}

Choice where_choose(Program *program, TdFlow *flow, const GPtrArray *filters, Place use) {
  Choice choice = {.chosen = arena_list(program->arena)};
  TdSite *site = td_project_sites(program->td, use)->pdata[0];
  const TdNode *assignment = td_enclosing(site->node, TD_ASSIGNMENT);
  if (assignment && td_parent(assignment)->kind == TD_LET && filters) {
    choice.assignment = assignment;
    choose_under_let(program, filters, use, &choice);
    return choice;
  }
  GPtrArray *fields = td_flow_fields(flow, use);
  const TdNode *setting = assignment ? assignment : td_enclosing(site->node, TD_FIELD);
  if (setting)
    list_add_once(fields, td_name(site->unit->file, setting));
  if (is_chosen(filters, (Context){td_record_around(*site), fields, use.source->path}))
    g_ptr_array_add(choice.chosen, site);
  return choice;
}
