#include "links/subjects.h"

#include "links/touched.h"
#include "td-eval/text.h"

#include <string.h>

// A row that applies to all records of one shape.
typedef struct {
  const LinkRow *row;
  const EvRecord *class;
} RowFit;

typedef struct {
  GPtrArray *all;
  GPtrArray *far_reaching; // Those that may change though the record is untouched.
} ShapeFits;

GPtrArray *subjects_rows(Arena *arena, const LinkTable *table, LinkKind first, LinkKind last) {
  GPtrArray *rows = arena_list(arena);
  EACH(LinkRow, row, table->rows)
    if (row->kind >= first && row->kind <= last)
      g_ptr_array_add(rows, row);
  return rows;
}

void subjects_add_scopes(GPtrArray *scopes, const LinkRow *row, const LinkSubject *subject,
                         LinkView view) {
  g_autoptr(GString) text = g_string_new("");
  EACH(const LinkTemplate, scope, row->scopes)
    if (template_fill(scope, subject, view, text, NULL))
      list_add_once(scopes, intern_string(text->str + strspn(text->str, ":")));
}

GPtrArray *subjects_scopes(Arena *arena, const LinkRow *row, const LinkSubject *subject) {
  GPtrArray *scopes = row->scopes ? arena_list(arena) : NULL;
  subjects_add_scopes(scopes, row, subject, (LinkView){0});
  return scopes;
}

static const EvRecord *child_of(const EvRecord *def, const char *name) {
  EACH(const EvRecord, class, def->shape->classes)
    EACH(const EvRecord, parent, class->shape->parents)
      if (!strcmp(ev_text(parent->name), name))
        return class;
  return NULL;
}

static GPtrArray *fits_of(Arena *arena, const EvRecord *def, const GPtrArray *rows) {
  GPtrArray *fits = arena_list(arena);
  g_autoptr(GPtrArray) classes = g_ptr_array_new();
  EACH(const EvRecord, class, def->shape->classes)
    g_ptr_array_add(classes, (char *)intern_string(ev_text(class->name)));
  EACH(const LinkRow, row, rows) {
    const char *own = NULL;
    EACH(const char, name, row->classes)
      own = !own && g_ptr_array_find(classes, name, NULL) ? name : own;
    if (row->classes && !own)
      continue;
    g_ptr_array_add(
        fits, ARENA_KEEP(arena, RowFit, .row = row, .class = own ? child_of(def, own) : NULL));
  }
  return fits;
}

static bool meets_conditions(const LinkRow *row, const LinkSubject *subject, GString *text) {
  EACH(const LinkCondition, condition, row->conditions)
    if ((template_fill(condition->text, subject, (LinkView){0}, text, NULL) &&
         g_regex_match(condition->regex, text->str, 0, NULL)) != condition->is_wanted)
      return false;
  return true;
}

typedef struct {
  const Evaluation *evaluation;
  SubjectVisitor visit;
  void *context;
  Arena *arena;
  GString *text;
  GHashTable *instances; // By the name of their class.
  Touched *touched;      // If set, only what the plan may change is visited.
} SubjectWalk;

static void visit_subject(const SubjectWalk *walk, const LinkRow *row, LinkSubject subject) {
  if (meets_conditions(row, &subject, walk->text))
    walk->visit(row, &subject, walk->context);
}

static void visit_matches(const SubjectWalk *walk, const LinkRow *row, LinkSubject subject,
                          const EvValue *string) {
  g_autoptr(GMatchInfo) match = NULL;
  int start = 0;
  int end = 0;
  for (g_regex_match(row->match, ev_text(string), 0, &match); g_match_info_matches(match);
       g_match_info_next(match, NULL))
    for (int group = 2; group > 0; group--) {
      if (!g_match_info_fetch_pos(match, group, &start, &end) || start < 0)
        continue;
      *(group == 2 ? &subject.label : &subject.item) = ev_substring(
          walk->evaluation->ev, (EvValue *)string, (size_t)start, (size_t)(end - start));
      if (group == 1)
        visit_subject(walk, row, subject);
    }
}

// An operation leads to the cases of an enum through an argument, its constraint and its attribute.
static void visit_reached(const SubjectWalk *walk, const LinkRow *row, LinkSubject subject,
                          const EvValue *value, GHashTable *seen) {
  if (!g_hash_table_add(seen, (EvValue *)value))
    return;
  const EvRecord *def = value->kind == EV_DEF ? value->pointer : NULL;
  EACH(const char, class, def ? row->reached_classes : NULL)
    if (ev_record_is_a(def, class)) {
      subject.item = (EvValue *)value;
      visit_subject(walk, row, subject);
      return;
    }
  for (uint32_t i = 0; def && def != subject.def && i < def->shape->fields->len; i++)
    visit_reached(walk, row, subject, def->values[i], seen);
  for (uint32_t i = 0; (value->kind == EV_LIST || value->kind == EV_DAG) && i < value->count; i++)
    visit_reached(walk, row, subject, value->items[i], seen);
}

static void visit_items(const SubjectWalk *walk, const LinkRow *row, LinkSubject subject,
                        const EvValue *list) {
  if (list->kind == EV_STRING && row->match)
    visit_matches(walk, row, subject, list);
  bool is_dag = list->kind == EV_DAG;
  for (uint32_t i = is_dag ? 2 : 0; (is_dag || list->kind == EV_LIST) && i < list->count;
       i += 1 + is_dag) {
    subject.item = list->items[i];
    subject.label = is_dag ? list->items[i + 1] : NULL;
    visit_subject(walk, row, subject);
  }
}

static bool may_change(const SubjectWalk *walk, const LinkRow *row, const EvRecord *def) {
  return !walk->touched || touched_has(walk->touched, def) || !touched_covers(walk->touched, row);
}

// A target has dozens of tables, and each asks for another class.
static const GPtrArray *instances_of(const SubjectWalk *walk, const char *class) {
  g_autoptr(GHashTable) lists_by_shape = g_hash_table_new(NULL, NULL);
  EACH(EvRecord, def, g_hash_table_size(walk->instances) ? NULL : walk->evaluation->defs) {
    GPtrArray *lists = g_hash_table_lookup(lists_by_shape, def->shape);
    if (!lists) {
      lists = table_list(walk->arena, lists_by_shape, def->shape);
      EACH(const EvRecord, own, def->shape->classes)
        list_add_once(lists, table_list(walk->arena, walk->instances, ev_text(own->name)));
    }
    EACH(GPtrArray, list, lists)
      g_ptr_array_add(list, def);
  }
  return g_hash_table_lookup(walk->instances, class);
}

static void visit_instances(const SubjectWalk *walk, const LinkRow *row, LinkSubject subject) {
  const EvValue *field = ev_record_value(subject.def, row->instances_of);
  const char *class = !field ? row->instances_of : field->kind == EV_STRING ? ev_text(field) : NULL;
  EACH(const EvRecord, def, class ? instances_of(walk, class) : NULL) {
    subject.item = def->self;
    if (may_change(walk, row, subject.def) || may_change(walk, row, def))
      visit_subject(walk, row, subject);
  }
}

static void visit_record(const SubjectWalk *walk, const LinkRow *row, LinkSubject subject) {
  if (row->instances_of)
    visit_instances(walk, row, subject);
  if (!row->each && !row->instances_of)
    visit_subject(walk, row, subject);
  g_autoptr(GHashTable) seen = row->reached_classes ? g_hash_table_new(NULL, NULL) : NULL;
  EACH(const char, field, row->each) {
    int position = ev_shape_find(subject.def->shape, field);
    if (position >= 0 && seen)
      visit_reached(walk, row, subject, subject.def->values[position], seen);
    else if (position >= 0)
      visit_items(walk, row, subject, subject.def->values[position]);
  }
}

static ShapeFits *shape_fits(Arena *arena, const SubjectWalk *walk, const EvRecord *def,
                             const GPtrArray *rows) {
  ShapeFits *fits = ARENA_KEEP(arena, ShapeFits, fits_of(arena, def, rows), arena_list(arena));
  EACH(RowFit, fit, walk->touched ? fits->all : NULL)
    if (fit->row->instances_of || !touched_covers(walk->touched, fit->row))
      g_ptr_array_add(fits->far_reaching, fit);
  return fits;
}

// `defs` is NULL for all, with their twins.
static void walk_records(SubjectWalk walk, const LinkHome *home, const GPtrArray *rows,
                         const GPtrArray *defs) {
  const Evaluation *evaluation = walk.evaluation;
  const GPtrArray *lists[] = {defs ? defs : evaluation->defs, defs ? NULL : evaluation->twins};
  g_autoptr(Arena) arena = arena_new();
  GHashTable *fits_by_shape = arena_table(arena);
  walk.arena = arena;
  walk.text = arena_string(arena);
  walk.instances = arena_string_table(arena);
  for (size_t i = 0; i < G_N_ELEMENTS(lists) && rows->len; i++)
    EACH(const EvRecord, def, lists[i]) {
      ShapeFits *fits = g_hash_table_lookup(fits_by_shape, def->shape);
      if (!fits)
        g_hash_table_insert(fits_by_shape, def->shape, fits = shape_fits(arena, &walk, def, rows));
      bool is_touched = !walk.touched || (fits->all->len && touched_has(walk.touched, def));
      EACH(const RowFit, fit, is_touched ? fits->all : fits->far_reaching)
        visit_record(
            &walk, fit->row,
            (LinkSubject){def, .class = fit->class, .target = home->target, .root = home->stem});
    }
}

void subjects_each(const Evaluation *evaluation, const LinkHome *home, const GPtrArray *rows,
                   SubjectVisitor visit, void *context) {
  walk_records((SubjectWalk){evaluation, visit, context}, home, rows, NULL);
}

typedef struct {
  LinkSpelling spelling;
  SpellingVisitor visit;
  void *context;
} Filler;

static void fill_row(const LinkRow *row, const LinkSubject *subject, void *context) {
  const Filler *filler = context;
  LinkSpelling spelling = filler->spelling;
  spelling.row = row;
  spelling.subject = subject;
  EACH(const LinkTemplate, template, row->spellings) {
    spelling.template = template;
    if (template_fill(template, subject, (LinkView){0}, spelling.text, spelling.inputs) &&
        spelling.text->len)
      filler->visit(&spelling, filler->context);
  }
}

static void spell_records(SubjectWalk walk, const LinkHome *home, const GPtrArray *rows,
                          const GPtrArray *defs, Filler filler) {
  g_autoptr(GString) text = g_string_new("");
  g_autoptr(GArray) inputs = g_array_new(false, false, sizeof(LinkInput));
  filler.spelling = (LinkSpelling){.text = text, .inputs = inputs};
  walk.visit = fill_row;
  walk.context = &filler;
  walk_records(walk, home, rows, defs);
}

void subjects_spell_changing(const Evaluation *evaluation, const LinkHome *home,
                             const GPtrArray *rows, const LinkView *view, SpellingVisitor visit,
                             void *context) {
  g_autoptr(Arena) scratch = arena_new();
  spell_records((SubjectWalk){evaluation, .touched = touched_new(scratch, evaluation, rows, *view)},
                home, rows, NULL, (Filler){.visit = visit, .context = context});
}

void subjects_spell(const Evaluation *evaluation, const LinkHome *home, const GPtrArray *rows,
                    SpellingVisitor visit, void *context) {
  spell_records((SubjectWalk){evaluation}, home, rows, NULL,
                (Filler){.visit = visit, .context = context});
}

void subjects_spell_def(const Evaluation *evaluation, const LinkHome *home, const GPtrArray *rows,
                        const EvRecord *def, SpellingVisitor visit, void *context) {
  g_autoptr(GPtrArray) defs = g_ptr_array_new();
  g_ptr_array_add(defs, (EvRecord *)def);
  spell_records((SubjectWalk){evaluation}, home, rows, defs,
                (Filler){.visit = visit, .context = context});
}

bool subjects_include(const LinkRow *row, const TdRecord *record) {
  EACH(const char, class, row->classes)
    if (td_record_derives_from(record, class))
      return true;
  return false;
}
