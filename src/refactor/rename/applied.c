// Which steps the tree has had already. After a chain or a swap, the old name is still there:
//   A -> B, B -> C      a stale use of `B` does not dangle, but names what was `A`

#include "base/paths.h"
#include "base/patterns.h"
#include "base/words.h"
#include "edit/respell.h"
#include "refactor/rename/stages.h"
#include "refactor/rename/steps.h"
#include "refactor/select/suggest.h"
#include "repo/git.h"

#include <string.h>

enum { SHORTEST_MISSPELT = 5, SHORTEST_MISSPELT_TWICE = 12, MOST_NAMES_BEFORE = 4 };

// The `StepState *` of a rule, by each one's old and new name.
typedef struct {
  GPtrArray *all;
  GHashTable *from, *to;
} States;

static const GPtrArray *renaming_from(const States *states, const char *name) {
  return states ? g_hash_table_lookup(states->from, intern_string(name)) : NULL;
}

static const GPtrArray *renaming_to(const States *states, const char *name) {
  return states ? g_hash_table_lookup(states->to, name) : NULL;
}

// Once the rule is applied, a scope that it renames has its new name too.
static Selector selector_afterwards(Arena *arena, const Step *step, const States *states) {
  Selector selector = step->selector;
  g_auto(GStrv) scopes = g_strsplit(selector.scope ? selector.scope : "", "::", -1);
  GString *renamed = arena_string(arena);
  for (char **scope = scopes; *scope; scope++) {
    const char *name = *scope;
    EACH(const StepState, other, renaming_from(states, *scope))
      if (other->step != step)
        name = other->step->text;
    g_string_append_printf(renamed, "%s%s", scope == scopes ? "" : "::", name);
  }
  selector.scope = selector.scope ? renamed->str : NULL;
  return selector;
}

// The step whose new name is what this one finds under its old name; NULL if there is none.
static const StepState *feeder_of(const StepState *state, const States *states) {
  EACH(const StepState, other, renaming_to(states, state->step->name)) {
    if (other == state)
      continue;
    EACH(const Occurrence, own, state->old.declarations)
      EACH(const Occurrence, fed, other->new.declarations)
        if (place_compare(own->place, fed->place) == 0)
          return other;
  }
  return NULL;
}

static bool is_chained(const StepState *state, const States *states) {
  return renaming_to(states, state->step->name) || renaming_from(states, state->step->text);
}

// A rule that moves a file names it by its old path, which is gone once the rule is applied.
static bool is_file_gone(Program *program, const char *file) {
  g_autoptr(GPtrArray) paths = file ? snapshot_find(program_snapshot(program), file) : NULL;
  return paths && paths->len == 0;
}

// Each new name before it on its line has moved the word that a column points at.
static Selection select_new_name(Program *program, const Step *step) {
  Selection first = select_renamable(program, step->text, &step->selector);
  Selector moved = step->selector;
  for (int names = 0; step->selector.column && !first.is_on_line && names < MOST_NAMES_BEFORE;
       names++) {
    moved.column += (unsigned)(strlen(step->text) - strlen(step->name));
    if ((int)moved.column <= 0)
      break;
    Selection later = select_renamable(program, step->text, &moved);
    first = later.is_on_line ? later : first;
  }
  return first;
}

static void select_both(Program *program, StepState *state, const States *states) {
  const Step *step = state->step;
  Selection old = select_renamable(program, step->name, &step->selector);
  state->old = old;
  bool is_clear = old.is_on_line || (old.declarations->len && !step->selector.line);
  if (is_clear && !is_chained(state, states))
    return;
  Selection new = select_new_name(program, step);
  Selector afterwards = selector_afterwards(program_arena(program), step, states);
  if (new.declarations->len == 0)
    new = select_renamable(program, step->text, &afterwards);
  if (new.declarations->len + old.declarations->len == 0 && is_file_gone(program, afterwards.file))
    new.declarations = select_nearby(program, step->text, &afterwards);
  state->new = new;
  state->is_applied =
      old.declarations->len ? new.is_on_line && !old.is_on_line : new.declarations->len > 0;
}

static bool is_in_cycle(const StepState *state, const States *states) {
  const StepState *feeder = state;
  for (guint length = 0; feeder && length < states->all->len; length++)
    if ((feeder = feeder_of(feeder, states)) == state)
      return true;
  return false;
}

// In `a -> b, b -> c`, a tree without `a` has had both steps, or else is not meant by the rule.
static void judge_chains(Program *program, const States *states, GPtrArray *reused) {
  EACH(StepState, state, states->all)
    state->is_applied |= program_authorship(program) && is_in_cycle(state, states);
  for (bool is_spreading = true; is_spreading;) {
    is_spreading = false;
    EACH(StepState, state, states->all) {
      const StepState *feeder = state->is_applied ? NULL : feeder_of(state, states);
      if (feeder && feeder->is_applied && state->new.declarations->len)
        is_spreading = state->is_applied = true;
    }
  }
  EACH(const StepState, state, states->all) {
    const Step *step = state->step;
    StepState *feeder = (StepState *)feeder_of(state, states);
    if (feeder && state->is_applied)
      g_ptr_array_add(reused, (Step *)step);
    if (feeder && feeder->is_applied && !state->is_applied)
      feeder->is_applied = false;
    else if (feeder && state->is_applied && !program_authorship(program))
      diag_warn(program_diagnostics(program), step->name_place, NAME_IS_REUSED, step->name,
                feeder->step->name);
    else if (!state->is_applied && !state->old.is_on_line && is_in_cycle(state, states))
      diag_warn(program_diagnostics(program), step->name_place, PART_OF_SWAP, step->name);
  }
}

StepState applied_state(Program *program, const Step *step) {
  StepState state = {step};
  select_both(program, &state, NULL);
  return state;
}

GPtrArray *applied_states(Program *program, const GPtrArray *steps, GPtrArray *reused) {
  Arena *arena = program_arena(program);
  States states = {arena_list(arena), arena_table(arena), arena_table(arena)};
  EACH(const Step, step, steps) {
    if (step->kind != STEP_RENAME)
      continue;
    StepState *state = ARENA_KEEP(arena, StepState, step);
    g_ptr_array_add(states.all, state);
    g_ptr_array_add(table_list(arena, states.from, step->name), state);
    g_ptr_array_add(table_list(arena, states.to, step->text), state);
    select_prepare_uses(program, step->name, &step->selector);
  }
  EACH(StepState, state, states.all)
    select_both(program, state, &states);
  judge_chains(program, &states, reused);
  return states.all;
}

static bool was_in_head(Program *program, const char *name, const char *path) {
  const WorkTree *tree = snapshot_tree(program_snapshot(program));
  Arena *arena = program_arena(program);
  GPtrArray *paths = arena_list(arena);
  g_ptr_array_add(paths, (char *)path);
  GitCall grep = {tree->top, GIT_ARGUMENTS("grep", "-qwF", "-e", name, "HEAD"), paths};
  return tree->is_git && git_run(arena, grep, diagnostics_new(arena)).ok;
}

// Names of one series differ in a digit, and short ones are all close to each other.
static bool may_be_misspelt(Arena *arena, const char *name, const char *known) {
  size_t length = strlen(name);
  Likeness same = respell_likeness(name, length, known, strlen(known));
  bool is_swap = length == strlen(known) && same.head + same.tail + 2 == length &&
                 name[same.head] == known[same.head + 1] && name[same.head + 1] == known[same.head];
  return length >= SHORTEST_MISSPELT &&
         (length >= SHORTEST_MISSPELT_TWICE || is_swap ||
          word_distance(name, length, known, strlen(known), 1) <= 1) &&
         strcmp(pattern_replace(arena, "\\d+", name, ""),
                pattern_replace(arena, "\\d+", known, "")) != 0;
}

bool applied_is_plausible(Program *program, const Step *step, const GPtrArray *steps,
                          Place declaration) {
  Arena *arena = program_arena(program);
  const char *path = declaration.source->path;
  GPtrArray *nearby = arena_list(arena);
  EACH(char, other, snapshot_files_in(program_snapshot(program), language_of(path)))
    if (place_is_tablegen(declaration) || path_folder(other) == path_folder(path))
      g_ptr_array_add(nearby, other);
  EACH(const char, known,
       step->name_place.source ? NULL : suggest_near(program, step->name, nearby)) {
    bool is_new = false;
    EACH(const Step, other, steps)
      is_new |= other->text == known;
    if (is_new || !may_be_misspelt(arena, step->name, known) ||
        select_declarations(program, known, &step->selector).declarations->len == 0)
      continue;
    if (was_in_head(program, step->name, path))
      return true;
    diag_refuse(program_diagnostics(program), NOWHERE, NOT_DECLARED, "symbol", step->name, "");
    diag_note(program_diagnostics(program), NOWHERE, DID_YOU_MEAN, known);
    diag_note(program_diagnostics(program), declaration, MAY_BE_APPLIED, step->text);
    return false;
  }
  return true;
}

// The same steps once more would edit every use of the reused names, through links too.
static Verdicts rename_again(Program *program, const GPtrArray *steps) {
  Arena *arena = program_arena(program);
  program = program_for_fork(program_reporting_to(program, diagnostics_new(arena)), NULL);
  Verdicts again = verdicts_new(arena, program_diagnostics(program));
  again.allows_collisions = true;
  steps_rename(program, steps, &again);
  verdicts_settle(&again);
  return again;
}

void reused_judge(Program *program, const GPtrArray *steps, Verdicts *verdicts) {
  Verdicts again = rename_again(program, steps);
  EACH(const Diagnostic, objection, again.diagnostics->items)
    if (program_authorship(program) && objection->severity >= SEVERITY_REFUSAL)
      diag_gap(program_diagnostics(program), objection->place, REUSED_NAME_UNSURE,
               objection->message);
  EACH(const Finding, use, again.findings) {
    if (!use->text || use->is_declaration)
      continue;
    if (program_authorship(program) &&
        authorship_predates(program_authorship(program), use->place)) {
      verdicts_add(verdicts, *use);
      verdicts->rebinds = true;
    } else if (!program_authorship(program) && use->setting <= IN_STRING) {
      verdicts_add(verdicts, (Finding){FINDING_UNRESOLVED, use->place, use->name,
                                       .reason = REASON(NAME_IS_REUSED), .setting = use->setting});
    }
  }
  if (verdicts->rebinds && !authorship_has_merge(program_authorship(program)))
    diag_warn(program_diagnostics(program), NOWHERE, NO_MERGE_FOR_REUSED);
}
