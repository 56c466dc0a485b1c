#include "check/successors.h"

struct Successors {
  const TreeChange *change;
  const ChangedRoot *root;
  GHashTable *gained; // A template and a record -> the new `Spelling *`.
};

static char *key_of(Arena *arena, const Spelling *spelling, const char *record) {
  return arena_printf(arena, "%p %s", (const void *)spelling->template, record);
}

Successors *successors_new(const TreeChange *change, const ChangedRoot *root) {
  Arena *arena = change->arena;
  Successors *successors = ARENA_KEEP(arena, Successors, change, root, arena_string_table(arena));
  EACH(Spelling, spelling, root->after->spellings)
    if (!summary_has(root->before, spelling))
      g_ptr_array_add(
          table_list(arena, successors->gained, key_of(arena, spelling, spelling->record)),
          spelling);
  return successors;
}

const Spelling *successor_of(const Successors *successors, const Spelling *lost) {
  const ChangedRoot *root = successors->root;
  const char *name = lost->record;
  if (!g_hash_table_contains(root->after->record_named, name)) {
    const RecordSummary *record = g_hash_table_lookup(root->before->record_named, name);
    const Vanished *cause = record ? half_done_cause(successors->change, record) : NULL;
    name = cause ? vanished_respell(cause, name) : NULL;
  }
  const GPtrArray *gained =
      name ? g_hash_table_lookup(successors->gained, key_of(successors->change->arena, lost, name))
           : NULL;
  EACH(const Spelling, spelling, gained)
    if (strcmp(spelling->text, ((const Spelling *)gained->pdata[0])->text) != 0)
      return NULL;
  return gained && strcmp(((const Spelling *)gained->pdata[0])->text, lost->text) != 0
             ? gained->pdata[0]
             : NULL;
}
