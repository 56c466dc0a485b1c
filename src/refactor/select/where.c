// A `let` serves each record below it, so a use there may be chosen for only some of them:
//   let Predicates = [HasA] in { def X; def Y; }

#include "refactor/select/where.h"

#include "base/patterns.h"
#include "refactor/select/values.h"
#include "td-sema/flow.h"

struct Where {
  Program *program;
  const GPtrArray *filters;
  TdFlow *flow;
  Values *values;
};

// One place, with one record that it serves.
typedef struct {
  TdSite site;
  TdRow row;              // What `text` and `has` look at.
  const TdRecord *record; // NULL outside any.
  const char *field;      // Set if it is known; otherwise it is traced from the site.
  const TdMatch *match;
} Context;

static void add_with_values(const GPtrArray *filters, GPtrArray *found) {
  EACH(Filter, filter, filters) {
    if (filter->values)
      g_ptr_array_add(found, filter);
    add_with_values(filter->exceptions, found);
  }
}

Where *where_new(Program *program, const GPtrArray *filters) {
  GPtrArray *with_values = arena_list(program_arena(program));
  add_with_values(filters, with_values);
  return ARENA_KEEP(program_arena(program), Where, program, filters,
                    td_flow_new(program_arena(program), program_td(program)),
                    values_new(program, with_values));
}

static const char *name_if(const TdRecord *record, TdKind kind) {
  return record && record->statement.node->kind == kind
             ? td_name(record->statement.unit->file, record->statement.node)
             : NULL;
}

static bool has_parent(const TdRecord *record, const TextTest *test) {
  TD_EACH(parent, record->statement.node, TD_AS_PARENT)
    if (text_test_passes(test, td_name(record->statement.unit->file, parent)))
      return true;
  EACH(const TdRecord, parent, record->parents)
    EACH(const TdRecord, ancestor, parent->ancestors)
      if (text_test_passes(test, ancestor->decl->name))
        return true;
  return false;
}

static bool path_passes(const TextTest *test, const char *path) {
  for (const char *tail = path; *tail; tail++)
    if ((tail == path || tail[-1] == '/') && text_test_passes(test, tail))
      return true;
  return false;
}

// Each run of white space counts as one space.
static bool code_passes(const TextTest *test, Place place) {
  g_autoptr(Arena) arena = arena_new();
  return text_test_passes(test, pattern_replace(arena, "\\s+", place_copy(arena, place), " "));
}

static bool is_under_let(const TdRecord *record, const TextTest *test) {
  for (const TdSurrounding *around = record->surrounding; around; around = around->outer)
    if (around->site.node->kind == TD_ASSIGNMENT &&
        (text_test_passes(test, around->name) || code_passes(test, td_site_place(around->site))))
      return true;
  return false;
}

static bool reaches_field(const Where *where, const TextTest *test, Context context) {
  if (context.field)
    return text_test_passes(test, context.field);
  TdSite site = context.site;
  for (const TdNode *node = site.node; node; node = td_parent(node)) {
    const TdNode *setting = node->kind == TD_OVERRIDE ? td_child(node, TD_AS_ITEM) : node;
    if (setting && (setting->kind == TD_ASSIGNMENT || setting->kind == TD_FIELD) &&
        text_test_passes(test, td_name(site.unit->file, setting)))
      return true;
  }
  EACH(const char, field, td_flow_fields(where->flow, td_site_place(site)))
    if (text_test_passes(test, field))
      return true;
  return false;
}

static bool key_passes(const Where *where, FilterKey key, const TextTest *test, Context context) {
  const TdRecord *record = context.record;
  const TdFile *file = context.site.unit->file;
  switch (key) {
  case FILTER_DEF:
    return text_test_passes(test, name_if(record, TD_DEF)) ||
           text_test_passes(test, name_if(record, TD_DEFM));
  case FILTER_CLASS:
    return text_test_passes(test, name_if(record, TD_CLASS));
  case FILTER_MULTICLASS:
    return record && (text_test_passes(test, name_if(record, TD_MULTICLASS)) ||
                      text_test_passes(test, name_if(record->decl->owner, TD_MULTICLASS)));
  case FILTER_PARENT:
    return record && has_parent(record, test);
  case FILTER_FIELD:
    return reaches_field(where, test, context);
  case FILTER_LET:
    return record && is_under_let(record, test);
  case FILTER_TEXT:
    return code_passes(test, td_row_place(file, context.row));
  default:
    return path_passes(test, file->source->path);
  }
}

static bool has_structure(const Filter *filter, Context context) {
  g_autoptr(Arena) arena = arena_new();
  const TdFile *file = context.site.unit->file;
  bool is_too_costly = false;
  bool is_inside = !filter->inside;
  for (const TdNode *node = context.site.node; node && !is_inside; node = td_parent(node))
    is_inside = td_match_at(arena, filter->inside, file, node, &is_too_costly);
  bool has = !filter->has;
  const TdNode *end = context.row.last + context.row.last->size;
  for (const TdNode *node = context.row.first; node < end && !has; node++)
    has = td_match_at(arena, filter->has, file, node, &is_too_costly);
  return is_inside && has;
}

static Holding any_holds(Where *where, const GPtrArray *filters, Context context);

static Holding filter_holds(Where *where, const Filter *filter, Context context) {
  for (FilterKey key = 0; key < FILTER_KEY_COUNT; key++)
    if (filter->tests[key] && !key_passes(where, key, filter->tests[key], context))
      return HOLDS_NEVER;
  EACH(const TextTest, test, filter->captures)
    if (!context.match ||
        !code_passes(test, td_row_place(context.match->file,
                                        *td_match_capture(context.match, test->subject))))
      return HOLDS_NEVER;
  Holding holding = has_structure(filter, context)
                        ? HOLDS_ALWAYS - any_holds(where, filter->exceptions, context)
                        : HOLDS_NEVER;
  if (holding == HOLDS_NEVER || !filter->values)
    return holding;
  ValueMatches matches = values_match(where->values, filter,
                                      context.record ? context.record->statement : context.site);
  if (matches.is_unknown || (matches.passing && matches.failing))
    return HOLDS_PARTLY;
  return matches.passing ? holding : HOLDS_NEVER;
}

static Holding any_holds(Where *where, const GPtrArray *filters, Context context) {
  Holding best = HOLDS_NEVER;
  EACH(const Filter, filter, filters) {
    Holding holding = best == HOLDS_ALWAYS ? best : filter_holds(where, filter, context);
    best = MAX(best, holding);
  }
  return best;
}

bool where_admits_file(const Where *where, const char *path) {
  EACH(const Filter, filter, where->filters)
    if (!filter->tests[FILTER_FILE] || path_passes(filter->tests[FILTER_FILE], path))
      return true;
  return !where->filters;
}

Holding where_holds(Where *where, TdSite site, const TdMatch *match) {
  const TdDecl *own = site.node->role == TD_AS_BODY || site.node->role == TD_AS_OTHERWISE
                          ? td_slot(site.unit, site.node)
                          : NULL;
  const TdRecord *record = own ? own->record : td_record_around(site);
  bool is_here = record && record->statement.unit->file == site.unit->file;
  const TdNode *statement = is_here ? record->statement.node : site.node;
  Context context = {site, match ? match->row : (TdRow){statement, statement}, record,
                     .match = match};
  return where->filters ? any_holds(where, where->filters, context) : HOLDS_ALWAYS;
}

static bool sets_whole_field(TdSite assignment, const char *field) {
  return assignment.node && assignment.node->kind == TD_ASSIGNMENT &&
         td_name(assignment.unit->file, assignment.node) == field &&
         td_sets_whole_field(assignment.node);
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

// Whether a `let` between the assignment and the record adds to the field, or sets some bits of it.
static bool is_amended(const TdRecord *record, const TdNode *assignment, const char *field) {
  for (const TdSurrounding *around = record->surrounding; around->site.node != assignment;
       around = around->outer)
    if (around->name == field && around->site.node->kind == TD_ASSIGNMENT)
      return true;
  return false;
}

static void add_to_choice(WhereChoice *choice, const TdSite *site, Holding holding) {
  if (holding == HOLDS_ALWAYS)
    g_ptr_array_add(choice->chosen, (TdSite *)site);
  choice->has_others |= holding != HOLDS_ALWAYS;
  choice->is_doubtful |= holding == HOLDS_PARTLY;
}

static void choose_under_let(Where *where, Place use, WhereChoice *choice) {
  Program *program = where->program;
  const char *field = td_name(td_project_file(program_td(program), use.source), choice->assignment);
  g_autoptr(GPtrArray) sources = g_ptr_array_new();
  g_ptr_array_add(sources, (Source *)use.source);
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  EACH(const TdRoot, root, td_project_roots(program_td(program), sources))
    EACH(const TdRecord, record, root->records) {
      const TdSite *statement = &record->statement;
      Context context = {*statement, {statement->node, statement->node}, record, field};
      if (!takes_value_of(record, choice->assignment, field) ||
          !g_hash_table_add(seen, (TdNode *)statement->node))
        continue;
      Holding holding = any_holds(where, where->filters, context);
      add_to_choice(choice, statement, holding);
      choice->is_cumulative |=
          holding == HOLDS_ALWAYS && (td_let_mode(choice->assignment) != TD_REPLACES ||
                                      is_amended(record, choice->assignment, field));
    }
}

WhereChoice where_choose(Where *where, Place use) {
  WhereChoice choice = {.chosen = arena_list(program_arena(where->program))};
  const TdSite *site = td_project_sites(program_td(where->program), use)->pdata[0];
  const TdNode *assignment = td_enclosing(site->node, TD_ASSIGNMENT);
  if (assignment && td_parent(assignment)->kind == TD_LET && where->filters) {
    choice.assignment = assignment;
    choose_under_let(where, use, &choice);
  } else {
    add_to_choice(&choice, site, where_holds(where, *site, NULL));
  }
  return choice;
}
