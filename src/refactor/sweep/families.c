// The orders in which tblgen's back ends sort names:
//   plain      R1 R10 R2        numeric    R1 R2 R10        register    PC SP R1 R2 R1R0

#include "links/subjects.h"
#include "refactor/sweep/order.h"
#include "td-eval/sets.h"
#include "td-eval/text.h"

#include <string.h>

#define DIGITS "0123456789"

static int compare_runs(const char *a, size_t a_length, const char *b, size_t b_length,
                        bool are_numbers) {
  if (are_numbers && a_length != b_length)
    return a_length < b_length ? -1 : 1;
  int order = memcmp(a, b, MIN(a_length, b_length));
  return order ? order : (a_length > b_length) - (a_length < b_length);
}

// StringRef::compare_numeric.
static int compare_numeric(const char *a, const char *b) {
  for (; *a && *b; a++, b++) {
    int order = g_ascii_isdigit(*a) && g_ascii_isdigit(*b)
                    ? compare_runs(a, strspn(a, DIGITS), b, strspn(b, DIGITS), true)
                    : (uint8_t)*a - (uint8_t)*b;
    if (order)
      return order;
  }
  return (uint8_t)*a - (uint8_t)*b;
}

static size_t run_length(const char *text) {
  return g_ascii_isdigit(*text) ? strspn(text, DIGITS) : strcspn(text, DIGITS);
}

static int count_runs(const char *text) {
  int count = 0;
  for (; *text; text += run_length(text))
    count++;
  return count;
}

// LessRecordRegister: fewer runs of letters and of digits first, then all letters, then all
// numbers.
static int compare_registers(const char *first, const char *second) {
  int order = count_runs(first) - count_runs(second);
  for (int numbers = 0; numbers <= 1; numbers++) {
    int index = 0;
    for (const char *a = first, *b = second; !order && *a; a += run_length(a), b += run_length(b))
      if (index++ % 2 == numbers)
        order = compare_runs(a, run_length(a), b, run_length(b), numbers);
  }
  return order;
}

typedef struct {
  const LinkRow *row;
  bool is_after;
} Sorting;

// A key that starts with `-` is a number, and the largest comes first.
static int compare_keys(const char *a, const char *b) {
  char *ends[2];
  gint64 first = g_ascii_strtoll(a, &ends[0], 10);
  gint64 second = g_ascii_strtoll(b, &ends[1], 10);
  return *ends[0] || *ends[1] || !*a || !*b ? strcmp(a, b) : (first > second) - (first < second);
}

static int compare_members(const void *a, const void *b, void *context) {
  static int (*const comparisons[])(const char *, const char *) = {compare_numeric, strcmp,
                                                                   compare_registers};
  const Sorting *sorting = context;
  const Member *first = *(const Member *const *)a;
  const Member *second = *(const Member *const *)b;
  const LinkRow *row = sorting->row;
  for (guint i = 0; row && row->sort_keys && i < row->sort_keys->len; i++) {
    guint key = 2 * i + sorting->is_after;
    int order = first->keys[key] == second->keys[key]
                    ? 0
                    : compare_keys(first->keys[key], second->keys[key]);
    if (order)
      return order;
  }
  return comparisons[row ? row->sorting : SORT_NUMERIC](
      sorting->is_after ? first->new : first->old, sorting->is_after ? second->new : second->old);
}

bool order_swaps_alone(const Family *family, const Member *member, const Member *other) {
  const Member *unchanged = &(Member){other->old, other->old, .keys = other->keys};
  return (compare_members(&member, &unchanged, &(Sorting){family->row, true}) < 0) !=
         (member->before < other->before);
}

typedef struct {
  Arena *arena;
  const Plan *plan;
  GHashTable *changes; // EvRecord -> NewName.
  GPtrArray *members;
  GString *text;
} Gathering;

static Member *add_member(Gathering *gathering, const EvRecord *def) {
  const NewName *change = g_hash_table_lookup(gathering->changes, def);
  const char *name = intern_string(ev_text(def->name));
  Member *member =
      ARENA_KEEP(gathering->arena, Member, name, change ? change->new : name, name,
                 .origin = change ? change->origin : NOWHERE, .step = change ? change->step : 0);
  g_ptr_array_add(gathering->members, member);
  return member;
}

static const char *fill(Gathering *gathering, const LinkTemplate *template,
                        const LinkSubject *subject, const Plan *plan) {
  bool is_filled = template_fill(template, subject, (LinkView){plan}, gathering->text, NULL);
  return intern_string(is_filled ? gathering->text->str : "");
}

static void add_subject(const LinkRow *row, const LinkSubject *subject, void *context) {
  Gathering *gathering = context;
  Member *member = add_member(gathering, subject->def);
  member->spelling = fill(gathering, row->spellings->pdata[0], subject, NULL);
  member->scope = row->scopes ? fill(gathering, row->scopes->pdata[0], subject, NULL) : NULL;
  size_t count = row->sort_keys ? row->sort_keys->len : 0;
  const char **keys = ARENA_ARRAY(gathering->arena, const char *, 2 * count);
  for (size_t i = 0; i < count; i++) {
    keys[2 * i] = fill(gathering, row->sort_keys->pdata[i], subject, NULL);
    keys[2 * i + 1] = member->origin.source
                          ? fill(gathering, row->sort_keys->pdata[i], subject, gathering->plan)
                          : keys[2 * i];
  }
  member->keys = keys;
  if (!row->overlap)
    return;
  g_autoptr(Arena) scratch = arena_new();
  member->set = arena_list(gathering->arena);
  EACH(char, name, ev_set_members(scratch, subject->def->self, row->overlap))
    g_ptr_array_add(member->set, name);
}

static bool is_known(const GPtrArray *families, const LinkRow *row, const GPtrArray *before) {
  EACH(const Family, family, families) {
    bool is_same = family->row == row && family->before->len == before->len;
    for (guint i = 0; is_same && i < before->len; i++)
      is_same = ((const Member *)family->before->pdata[i])->old ==
                ((const Member *)before->pdata[i])->old;
    if (is_same)
      return true;
  }
  return false;
}

static void add_family(Arena *arena, const LinkRow *row, GPtrArray *members, GPtrArray *families) {
  g_ptr_array_sort_with_data(members, compare_members, &(Sorting){row, false});
  if (is_known(families, row, members))
    return;
  Family family = {row, arena_list(arena), arena_list(arena), arena_string_table(arena)};
  EACH(Member, member, members) {
    member->before = family.before->len;
    g_ptr_array_add(family.before, member);
    g_ptr_array_add(family.after, member);
  }
  g_ptr_array_sort_with_data(family.after, compare_members, &(Sorting){row, true});
  bool has_moved = false;
  for (guint rank = 0; rank < members->len; rank++) {
    Member *member = family.after->pdata[rank];
    member->after = rank;
    has_moved |= member->before != rank;
    family.origin = member->origin.source ? member->origin.source->path : family.origin;
    g_hash_table_insert(family.by_spelling, (char *)member->spelling, member);
  }
  if (has_moved)
    g_ptr_array_add(families, arena_copy(arena, &family, sizeof family));
}

static bool is_about(const LinkRow *row, const EvRecord *def) {
  EACH(const char, class, row->classes)
    if (ev_record_is_a(def, class))
      return true;
  return false;
}

static const EvRecord *first_class(const EvRecord *def) {
  return def->shape->classes->len && !def->is_anonymous ? def->shape->classes->pdata[0] : NULL;
}

void order_add_root(Program *program, const Evaluation *evaluation, const GPtrArray *changes,
                    const Plan *plan, GPtrArray *families) {
  Arena *arena = program_arena(program);
  g_autoptr(Arena) scratch = arena_new();
  Gathering gathering = {arena, plan, arena_table(scratch), .text = arena_string(scratch)};
  const GPtrArray *all_rows =
      subjects_rows(scratch, program_link_table(program), LINK_ORDER, LINK_ORDER);
  GPtrArray *rows = arena_list(scratch);
  GPtrArray *classes = arena_list(scratch);
  EACH(NewName, change, changes) {
    g_hash_table_insert(gathering.changes, (EvRecord *)change->def, change);
    bool has_row = false;
    EACH(const LinkRow, row, all_rows)
      if (is_about(row, change->def)) {
        list_add_once(rows, row);
        has_row = true;
      }
    if (!has_row && first_class(change->def))
      list_add_once(classes, first_class(change->def));
  }
  EACH(LinkRow, row, rows) {
    GPtrArray *one = arena_list(scratch);
    g_ptr_array_add(one, row);
    gathering.members = arena_list(scratch);
    subjects_each(evaluation, home_of(program, evaluation->root, evaluation), one, add_subject,
                  &gathering);
    add_family(arena, row, gathering.members, families);
  }
  EACH(const EvRecord, class, classes) {
    gathering.members = arena_list(scratch);
    EACH(const EvRecord, def, evaluation->defs)
      if (first_class(def) == class)
        add_member(&gathering, def);
    add_family(arena, NULL, gathering.members, families);
  }
}
