#include "check/half-done.h"

#include "base/paths.h"
#include "check/hand-written.h"
#include "refactor/follow/generated.h"

#include <string.h>

static bool is_generated(const GPtrArray *roots, const Spelling *spelling) {
  EACH(const ChangedRoot, root, roots)
    if (yield_spelling(root->after, spelling->scope, spelling->text))
      return true;
  return false;
}

typedef struct {
  const TreeChange *change;
  const GPtrArray *roots;
  GPtrArray *derived;
  GHashTable *losses; // By spelling: a `Vanished *`, whose scope is the record.
  GHashTable *seen;
} Gatherer;

static void add_derived(const Gatherer *gatherer, const ChangedRoot *root, const Spelling *spelling,
                        Vanished model) {
  Arena *arena = gatherer->change->arena;
  const char *text = model.name;
  const char *successor = model.successor;
  Vanished *loss = ARENA_NEW(arena, Vanished);
  *loss = model;
  g_hash_table_insert(gatherer->losses, (char *)text, loss);
  Derived *derived = ARENA_NEW(arena, Derived);
  *derived = (Derived){spelling->row,
                       root->after->home,
                       text,
                       successor ? successor : intern_string(DERIVED_UNKNOWN_NAME),
                       spelling->scope ? arena_list(arena) : NULL,
                       spelling->record,
                       loss->place,
                       .is_shared = loss->place.source && !path_is_under(loss->place.source->path,
                                                                         root->after->home->folder),
                       .is_record_name = text == spelling->record,
                       .is_leftover = true};
  if (spelling->scope)
    g_ptr_array_add(derived->scopes, (char *)spelling->scope);
  if (loss->place.source)
    g_ptr_array_add(gatherer->derived, derived);
}

static void add_loss(const Gatherer *gatherer, const ChangedRoot *root, const Spelling *spelling) {
  const TreeChange *change = gatherer->change;
  const YieldedRecord *record = g_hash_table_lookup(root->before->record_named, spelling->record);
  const Vanished *cause = record ? half_done_cause(change, record) : NULL;
  const char *successor = cause ? vanished_respell(cause, spelling->text) : NULL;
  if (successor && !root->after->failure &&
      !yield_spelling(root->after, spelling->scope, successor))
    successor = NULL;
  Vanished loss = {intern_string(spelling->text), .scope = spelling->record,
                   .place = cause    ? cause->place
                            : record ? *(const Place *)record->statements->pdata[0]
                                     : NOWHERE,
                   .successor = successor, .is_certain = successor && cause && cause->is_certain};
  if (!spelling->row->macro) {
    add_derived(gatherer, root, spelling, loss);
    return;
  }
  const GPtrArray *olds =
      home_pasted_names(change->after, root->after->home, spelling->row, spelling->text);
  const GPtrArray *news =
      successor ? home_pasted_names(change->after, root->after->home, spelling->row, successor)
                : NULL;
  for (guint i = 0; i < olds->len; i++) {
    loss.name = olds->pdata[i];
    loss.successor = news ? news->pdata[i] : NULL;
    add_derived(gatherer, root, spelling, loss);
  }
}

static void gather(const Gatherer *gatherer, const ChangedRoot *root) {
  Arena *arena = gatherer->change->arena;
  GHashTable *lost = arena_table(arena);
  EACH(const YieldedRecord, record, root->lost)
    g_hash_table_add(lost, (char *)record->name);
  EACH(const Spelling, spelling, root->before->spellings) {
    bool may_be_lost = !root->after->failure ||
                       (g_hash_table_contains(lost, spelling->record) &&
                        !spelling->has_other_records && template_reads(spelling->template, "NAME"));
    if (!may_be_lost || yield_spelling(root->after, spelling->scope, spelling->text) ||
        (spelling->scope && is_generated(gatherer->roots, spelling)))
      continue;
    // The intrinsics are in every target.
    char *key =
        arena_printf(arena, "%s %s", spelling->scope ? spelling->scope : root->after->root->path,
                     spelling->text);
    if (g_hash_table_add(gatherer->seen, key))
      add_loss(gatherer, root, spelling);
  }
}

static void report(const TreeChange *change, const Finding *finding, const Vanished *loss) {
  Arena *arena = change->arena;
  const char *maker = loss->scope == loss->name
                          ? "no record has that name"
                          : arena_printf(arena, "it was made from '%s'", loss->scope);
  problems_add(arena, change->problems,
               (Problem){PROBLEM_BROKEN_LINK, finding->place, loss->name,
                         arena_printf(arena, "'%s' is no longer generated: %s", loss->name, maker),
                         loss->successor, loss->is_certain ? finding->text : NULL, loss->place});
}

void half_done_generated(const TreeChange *change, const GPtrArray *roots) {
  Arena *arena = change->arena;
  Gatherer gatherer = {change, roots, arena_list(arena), arena_table(arena),
                       arena_string_table(arena)};
  EACH(const ChangedRoot, root, roots)
    gather(&gatherer, root);
  Verdicts verdicts = verdicts_new(arena, diagnostics_new(arena));
  generated_follow(change->after, gatherer.derived, NULL, &verdicts);
  EACH(const Finding, finding, verdicts.findings) {
    const Vanished *loss =
        g_hash_table_lookup(gatherer.losses, finding->built ? finding->built : finding->name);
    if (loss && (finding->text || finding->built) &&
        !path_is_test_input(finding->place.source->path) &&
        !hand_written_may_be(change->after, loss->name, finding->place))
      report(change, finding, loss);
  }
}
