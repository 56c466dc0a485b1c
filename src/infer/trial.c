#include "infer/trial.h"

#include "base/words.h"
#include "refactor/bulk.h"
#include "refactor/rename/steps.h"
#include "verify/proof.h"

#include <string.h>

// Reordered lists make some places look diverted that are not.
enum { CONFIRMED_PER_DIVERTED = 4 };

static bool stands_at(const Source *source, int64_t offset, const GString *text) {
  return offset >= 0 && offset + (int64_t)text->len <= source->length &&
         !memcmp(source->text + offset, text->str, text->len) &&
         word_stands_alone(source->text, (size_t)offset, text->len);
}

static Tally judge(const TrialSetup *setup, const Plan *plan, const Finding *edit) {
  bool is_bound = edit->setting == IN_CODE && place_is_tablegen(edit->place);
  Tally kept = {.kept = 1, .bound = is_bound};
  const Alignment *file = contrast_alignment(setup->contrast, edit->place.source->path);
  if (!file)
    return kept;
  int first = lexemes_from(&file->before, edit->place.offset);
  int last = first - 1;
  bool is_kept = true;
  while (last + 1 < file->before.count &&
         file->before.items[last + 1].offset < place_end(edit->place))
    is_kept &= lexeme_is_kept(&file->before.items[++last], &file->after);
  if (last < first)
    return (Tally){0};
  const Lexeme *head = &file->before.items[first];
  const Lexeme *tail = &file->before.items[last];
  const GString *new = plan_text(
      plan, place_between(file->before.source, head->offset, tail->offset + tail->length));
  if ((head->partner >= 0 &&
       stands_at(file->after.source, file->after.items[head->partner].offset, new)) ||
      (tail->partner >= 0 &&
       stands_at(file->after.source,
                 place_end(lexeme_place(&file->after, tail->partner)) - (int64_t) new->len, new)))
    return (Tally){.confirmed = 1};
  if (is_kept)
    return g_hash_table_contains(setup->reused, edit->name) ? (Tally){.diverted = 1} : kept;
  // A declaration may have moved, and left its place to another.
  const char *other =
      first == last && !edit->is_declaration ? alignment_substitute(file, first) : NULL;
  return (Tally){.diverted = other && !g_hash_table_contains(setup->reused, other)};
}

static void add_tally(Tally *sum, Tally part) {
  *sum = (Tally){sum->confirmed + part.confirmed, sum->diverted + part.diverted,
                 sum->kept + part.kept, sum->bound + part.bound};
}

bool tally_is_diverted(Tally tally) {
  return tally.diverted * CONFIRMED_PER_DIVERTED > tally.confirmed;
}

// Tests and comments are often left behind, so they have no say.
static Trial conclude(const TrialSetup *setup, const Diagnostics *outcome, Trial trial) {
  Arena *arena = program_arena(setup->program);
  EACH(const Diagnostic, diagnostic, outcome->items)
    if (diagnostic->severity >= SEVERITY_REFUSAL)
      return (Trial){.refusal = diagnostic};
  GHashTable *tallies = arena_table(arena);
  EACH(const Finding, finding, trial.findings) {
    if (finding->kind != FINDING_EDIT || finding->setting > IN_STRING ||
        !contrast_reads(finding->place.source->path) ||
        plan_touches(setup->granted, finding->place))
      continue;
    if (!g_hash_table_contains(tallies, finding->name))
      g_hash_table_insert(tallies, (char *)finding->name, ARENA_NEW(arena, Tally));
    Tally own = judge(setup, trial.plan, finding);
    add_tally(g_hash_table_lookup(tallies, finding->name), own);
    add_tally(&trial.total, own);
  }
  trial.disputed = arena_list(arena);
  EACH(char, name, table_keys(arena, tallies)) {
    const Tally *tally = g_hash_table_lookup(tallies, name);
    if (tally->kept || tally_is_diverted(*tally))
      g_ptr_array_add(trial.disputed, name);
  }
  return trial;
}

// A refusal here is no news to the user.
static Program *quiet_program(const TrialSetup *setup) {
  return program_reporting_to(setup->program, diagnostics_new(program_arena(setup->program)));
}

Trial trial_of_string(const TrialSetup *setup, const Step *step) {
  Program *program = quiet_program(setup);
  Verdicts verdicts = verdicts_new(program_arena(program), program_diagnostics(program));
  step_rename_string(program, step, plan_new(program_arena(program)), &verdicts);
  return conclude(setup, program_diagnostics(program), (Trial){verdicts.plan, verdicts.findings});
}

Trial trial_of_renames(const TrialSetup *setup, const GPtrArray *steps) {
  Program *program = quiet_program(setup);
  const Rule *rule = bulk_expand(program, &(Rule){.steps = (GPtrArray *)steps});
  Verdicts verdicts = verdicts_new(program_arena(program), program_diagnostics(program));
  verdicts.allows_collisions = true;
  steps_rename(program, rule->steps, &verdicts);
  verdicts_settle(&verdicts);
  return conclude(setup, program_diagnostics(program), (Trial){verdicts.plan, verdicts.findings});
}

Trial trial_of_rule(const TrialSetup *setup, const GPtrArray *steps) {
  Program *program = quiet_program(setup);
  const Migration *migration = migrate(program, &(Rule){.steps = (GPtrArray *)steps});
  if (!migration)
    return conclude(setup, program_diagnostics(program), (Trial){0});
  prove(migration);
  return conclude(setup, program_diagnostics(program),
                  (Trial){migration->renames, NULL, migration});
}
