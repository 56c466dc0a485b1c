#include "unused/unused.h"

#include "diff/diff.h"
#include "refactor/rewrite/erase.h"
#include "refactor/rewrite/steps.h"

typedef struct {
  Arena *arena;
  GPtrArray *findings;
  GHashTable *names;
  GHashTable *tried; // Arguments. One whose callers cannot be adapted is found again and again.
} Sweeping;

static void note_removal(const Sweeping *sweeping, const Unused *unused) {
  g_hash_table_add(sweeping->names, (char *)unused->name);
  g_ptr_array_add(sweeping->findings,
                  ARENA_KEEP(sweeping->arena, Finding, FINDING_EDIT, unused_place(unused),
                             unused->name, "", REASON(REMOVED), .is_declaration = true));
}

static Program *remove_statements(const Sweeping *sweeping, Program *program,
                                  const GPtrArray *found) {
  GPtrArray *places = arena_list(sweeping->arena);
  EACH(const Unused, unused, found)
    if (unused->kind != KIND_ARGUMENT) {
      g_ptr_array_add(places, place_keep(sweeping->arena, td_place(unused->file, unused->node)));
      note_removal(sweeping, unused);
    }
  if (places->len == 0)
    return program;
  Draft draft = draft_new(program);
  Verdicts verdicts = verdicts_new(sweeping->arena, program_diagnostics(program));
  erase(&draft, places);
  return draft_finish(&draft, &(Step){STEP_REMOVE, "unused"}, REASON(REMOVED), &verdicts);
}

static Program *remove_argument(const Sweeping *sweeping, Program *program, const Unused *unused) {
  Arena *arena = sweeping->arena;
  const TdNode *owner = td_parent(unused->node);
  Step step = {STEP_REMOVE_ARGUMENT, td_name(unused->file, owner),
               .selector = {unused->file->source->path, .kind = td_declared_kind(owner)},
               .arguments = arena_list(arena)};
  char *key = arena_printf(arena, "%s %s %s", step.selector.file, step.name, unused->name);
  if (!g_hash_table_add(sweeping->tried, key))
    return program;
  g_ptr_array_add(step.arguments, ARENA_KEEP(arena, Value, VALUE_TEXT, .text = unused->name));
  Verdicts verdicts = verdicts_new(arena, diagnostics_new(arena));
  Program *after = step_change_arguments(program_reporting_to(program, verdicts.diagnostics),
                                         step_keep(arena, step), &verdicts);
  if (diagnostics_failed(verdicts.diagnostics) ||
      findings_count(verdicts.findings, FINDING_UNRESOLVED)) {
    diag_note(program_diagnostics(program), unused_place(unused), ARGUMENT_STAYS, unused->name);
    return program;
  }
  note_removal(sweeping, unused);
  return program_reporting_to(after, program_diagnostics(program));
}

// A record may only go or lose a field, and then by a name that was removed. What a removed value
// made without a name goes with it.
static void prove_rest_same(const Sweeping *sweeping, Program *before, Program *after) {
  DiffQuery query = {before, after, arena_list(sweeping->arena), arena_list(sweeping->arena)};
  EACH(const ChangeGroup, group, diff_trees(query))
    EACH(const ChangedRecord, record, group->records) {
      bool is_meant =
          group->change == RECORD_REMOVED
              ? record->is_anonymous || g_hash_table_contains(sweeping->names, record->name)
              : group->change == RECORD_ALTERED && !group->after &&
                    g_hash_table_contains(sweeping->names, group->field);
      if (!is_meant && !diagnostics_failed(program_diagnostics(after)))
        diag_refuse(program_diagnostics(after), record->place, UNUSED_CHANGES_RECORD, record->name);
    }
}

Migration *unused_remove(Program *program, const GPtrArray *paths, bool proves) {
  Arena *arena = program_arena(program);
  Diagnostics *diagnostics = program_diagnostics(program);
  Sweeping sweeping = {arena, arena_list(arena), arena_string_table(arena),
                       arena_string_table(arena)};
  Program *after = program;
  for (Program *last = NULL; after != last && !diagnostics_failed(diagnostics);) {
    // Each round would repeat the warnings of the first.
    const GPtrArray *found =
        unused_find(last ? program_reporting_to(after, diagnostics_new(arena)) : after, paths);
    after = remove_statements(&sweeping, last = after, found);
    EACH(const Unused, unused, found)
      if (unused->kind == KIND_ARGUMENT)
        after = remove_argument(&sweeping, after, unused);
  }
  if (proves && !diagnostics_failed(diagnostics))
    prove_rest_same(&sweeping, program, after);
  Rule *rule = ARENA_KEEP(arena, Rule, .title = "Remove unused TableGen declarations",
                          .steps = arena_list(arena));
  return diagnostics_failed(diagnostics)
             ? NULL
             : ARENA_KEEP(arena, Migration, rule, program, after, .findings = sweeping.findings);
}
