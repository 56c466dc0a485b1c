#include "diff/groups.h"

#include "diff/wording.h"
#include "td-eval/text.h"
#include "verify/partners.h"

typedef struct {
  Arena *arena;
  ChangeGroups *groups;
  const char *root;
  const Evaluation *const *evaluations;
  Content *contents[2];
  GHashTable *twins; // How many anonymous records of one statement a group has from this root.
  GString *key;
} RootDiff;

// Where nothing leads to an edit, it is still the cause if the root has no other.
static Place only_edit(const RootDiff *diff, int side) {
  Place found = NOWHERE;
  EACH(const TdUnit, unit, diff->evaluations[side] ? diff->evaluations[side]->root->units : NULL) {
    const Source *source = unit->file->source;
    Place line = edited_line_in(diff->groups->edited, source_whole(source));
    if (!line.source || line.source == found.source)
      continue;
    if (found.source ||
        edited_line_in(
            diff->groups->edited,
            place_between(source, MIN(place_end(line) + 2, source->length), source->length))
            .source)
      return NOWHERE;
    found = line;
  }
  return found;
}

static void find_cause(const RootDiff *diff, ChangeGroup *group, const EvRecord *const records[2],
                       const char *const fields[2]) {
  for (Closeness closeness = 0; closeness <= CLOSENESS_COUNT; closeness++)
    for (int side = 1; side >= 0; side--) {
      group->is_cause_in_base = side == 0;
      group->cause = closeness == CLOSENESS_COUNT ? only_edit(diff, side)
                     : records[side]
                         ? cause_of(diff->groups->edited, records[side], fields[side], closeness)
                         : NOWHERE;
      if (group->cause.source)
        return;
    }
  group->is_cause_in_base = false;
}

static ChangeGroup *group_like(RootDiff *diff, const ChangeGroup *model) {
  ChangeGroups *groups = diff->groups;
  g_string_printf(diff->key, "%d %p %p %p %p %u", model->change, (const void *)model->field,
                  (const void *)model->before, (const void *)model->after,
                  (const void *)model->cause.source, model->cause.offset);
  ChangeGroup *group = g_hash_table_lookup(groups->by_key, diff->key->str);
  if (!group) {
    group = arena_copy(groups->arena, model, sizeof *model);
    group->records = arena_list(groups->arena);
    group->roots = arena_list(groups->arena);
    g_hash_table_insert(groups->by_key, arena_printf(groups->arena, "%s", diff->key->str), group);
    g_ptr_array_add(groups->all, group);
  }
  list_add_once(group->roots, diff->root);
  return group;
}

static void add(RootDiff *diff, ChangeGroup model, const EvRecord *const records[2],
                const char *const fields[2]) {
  Arena *arena = diff->groups->arena;
  find_cause(diff, &model, records, fields);
  ChangeGroup *group = group_like(diff, &model);
  const EvRecord *record = records[1] ? records[1] : records[0];
  ChangedRecord entry = {.is_anonymous = content_is_anonymous(record),
                         .place = ev_step_place(record->steps)};
  entry.name =
      entry.is_anonymous ? wording_of_anonymous(record) : intern_string(ev_text(record->name));
  char *key = arena_printf(diff->arena, "%p %p %u %s", (void *)group,
                           (const void *)entry.place.source, entry.place.offset, entry.name);
  unsigned count = GPOINTER_TO_UINT(g_hash_table_lookup(diff->twins, key)) + 1;
  g_hash_table_insert(diff->twins, key, GUINT_TO_POINTER(count));
  if (g_hash_table_add(diff->groups->listed, arena_printf(arena, "%s %u", key, count)))
    g_ptr_array_add(group->records, arena_copy(arena, &entry, sizeof entry));
}

static void add_altered(RootDiff *diff, Wording wording, const EvRecord *const records[2],
                        const char *const fields[2]) {
  add(diff, (ChangeGroup){RECORD_ALTERED, wording.field, wording.before, wording.after}, records,
      fields);
}

static void compare_field(RootDiff *diff, const EvRecord *const records[2],
                          const char *const fields[2]) {
  const EvValue *before = ev_record_value(records[0], fields[0]);
  const EvValue *after = ev_record_value(records[1], fields[1]);
  if (content_of_value(diff->contents[0], before) != content_of_value(diff->contents[1], after))
    add_altered(diff, wording_of_values(diff->contents, fields[1], before, after), records, fields);
}

static void compare(RootDiff *diff, const EvRecord *before, const EvRecord *after) {
  Content *const *contents = diff->contents;
  if (content_of_record(contents[0], before) == content_of_record(contents[1], after))
    return;
  const EvRecord *const records[] = {before, after};
  if (content_of_classes(contents[0], before) != content_of_classes(contents[1], after))
    add_altered(diff, wording_of_classes(contents, before, after), records,
                (const char *const[]){NULL, NULL});
  g_autoptr(GHashTable) kept = g_hash_table_new(NULL, NULL);
  EACH(const EvField, field, after->shape->fields) {
    const char *old = content_name(contents[1], field->name);
    // Another class may keep a field of the name that is renamed.
    old = ev_shape_find(before->shape, old) >= 0 ? old : field->name;
    g_hash_table_add(kept, (char *)old);
    compare_field(diff, records, (const char *const[]){old, field->name});
  }
  EACH(const EvField, field, before->shape->fields)
    if (!g_hash_table_contains(kept, field->name))
      compare_field(diff, records, (const char *const[]){field->name, field->name});
}

// A root that only one side has shares most of its records with others.
static bool is_reported(const RootDiff *diff, const EvRecord *record) {
  return !record->is_instance &&
         ((diff->evaluations[0] && diff->evaluations[1]) ||
          g_hash_table_contains(diff->groups->edited, ev_step_place(record->steps).source));
}

static void *key_of(const RootDiff *diff, int side, const EvRecord *record) {
  return content_is_anonymous(record)
             ? GSIZE_TO_POINTER(content_of_value(diff->contents[side], record->self))
             : (char *)content_name(diff->contents[side], ev_text(record->name));
}

// Pairs the named records by name, and the anonymous ones that are equal. Sets what is left over.
static void pair_plainly(RootDiff *diff, GPtrArray *rest[2]) {
  GHashTable *waiting = arena_table(diff->arena);
  GHashTable *paired = arena_table(diff->arena);
  const GPtrArray *olds = diff->evaluations[0] ? diff->evaluations[0]->defs : NULL;
  for (guint i = olds ? olds->len : 0; i-- > 0;)
    if (is_reported(diff, olds->pdata[i]))
      g_ptr_array_add(table_list(diff->arena, waiting, key_of(diff, 0, olds->pdata[i])),
                      olds->pdata[i]);
  EACH(EvRecord, record, diff->evaluations[1] ? diff->evaluations[1]->defs : NULL) {
    if (!is_reported(diff, record))
      continue;
    GPtrArray *alike = g_hash_table_lookup(waiting, key_of(diff, 1, record));
    EvRecord *old = alike && alike->len ? g_ptr_array_remove_index(alike, alike->len - 1) : NULL;
    if (old) {
      g_hash_table_add(paired, old);
      compare(diff, old, record);
    } else {
      g_ptr_array_add(rest[1], record);
    }
  }
  EACH(EvRecord, record, olds)
    if (is_reported(diff, record) && !g_hash_table_contains(paired, record))
      g_ptr_array_add(rest[0], record);
}

void groups_add_root(ChangeGroups *groups, const char *root,
                     const Evaluation *const evaluations[2]) {
  g_autoptr(Arena) arena = arena_new();
  RootDiff diff = {arena,
                   groups,
                   root,
                   evaluations,
                   .twins = arena_string_table(arena),
                   .key = arena_string(arena)};
  content_open(arena, evaluations, groups->map, diff.contents);
  GPtrArray *rest[] = {arena_list(arena), arena_list(arena)};
  pair_plainly(&diff, rest);
  GHashTable *partners = partners_of(arena, rest[0], rest[1]);
  const char *const whole[] = {NULL, NULL};
  EACH(const EvRecord, record, rest[1])
    if (g_hash_table_contains(partners, record))
      compare(&diff, g_hash_table_lookup(partners, record), record);
    else
      add(&diff, (ChangeGroup){RECORD_ADDED}, (const EvRecord *const[]){NULL, record}, whole);
  EACH(const EvRecord, record, rest[0])
    if (!g_hash_table_contains(partners, record))
      add(&diff, (ChangeGroup){RECORD_REMOVED}, (const EvRecord *const[]){record, NULL}, whole);
}
