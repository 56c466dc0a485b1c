// A merge is a rename that may collide, less the declarations that would.

#include "base/words.h"
#include "cxx/outline.h"
#include "refactor/rewrite/erase.h"
#include "refactor/rewrite/steps.h"
#include "refactor/select/extent.h"
#include "refactor/select/select.h"

#include <string.h>

typedef struct {
  Program *program;
  const Step *step;
  const Symbol *old;
  Place heir; // The declaration that stays.
  Draft draft;
} Merger;

static bool may_inherit(Program *program, const Occurrence *old, const Occurrence *heir) {
  Place place = old->place;
  if (old->kind != heir->kind || place_is_tablegen(place) != place_is_tablegen(heir->place))
    return false;
  if (!place_is_tablegen(place))
    return !strcmp(old->scope, heir->scope);
  return (old->kind == KIND_FIELD || !strcmp(old->scope, heir->scope)) &&
         program_share_root(program, place.source->path, heir->place.source->path);
}

static Place find_heir(Program *program, const Step *step, const Occurrence *old) {
  Selector selector = {.kind = old->kind};
  GPtrArray *fitting = arena_list(program_arena(program));
  GPtrArray *near = arena_list(program_arena(program));
  EACH(Occurrence, heir, select_declarations(program, step->text, &selector).declarations)
    if (may_inherit(program, old, heir))
      g_ptr_array_add(strcmp(old->scope, heir->scope) ? fitting : near, heir);
  fitting = near->len ? near : fitting;
  if (fitting->len == 0) {
    diag_refuse(program_diagnostics(program), step->text_place, NO_MERGE_PARTNER,
                kind_name(old->kind), step->text, step->name);
    diag_note(program_diagnostics(program), NOWHERE, RENAME_INSTEAD_OF_MERGE);
    return NOWHERE;
  }
  Step own = {step->kind, step->text, .name_place = step->text_place};
  return select_group(program, &own, step->text, (Selection){fitting})
             ? ((const Occurrence *)fitting->pdata[0])->place
             : NOWHERE;
}

// An override, or a linked declaration, only goes if its scope has the new name too.
static bool would_collide(const Merger *merger, const Finding *finding, const Occurrence *own) {
  if (place_is_tablegen(own->place) && own->symbol == merger->old)
    return true;
  EACH(const Occurrence, other,
       program_usage_at(merger->program, finding->text, own->place)->occurrences)
    if (other->role == ROLE_DECLARATION && may_inherit(merger->program, own, other))
      return true;
  return false;
}

static const Occurrence *occurrence_of(Program *program, const Finding *finding) {
  bool is_code = finding->text && language_of(finding->place.source->path) != LANGUAGE_TEXT &&
                 finding->setting == IN_CODE && place_is(finding->place, finding->name);
  return is_code ? occurrence_at(program, finding->name, finding->place) : NULL;
}

static void erase_declarations(const Merger *merger, const GPtrArray *findings) {
  Program *program = merger->program;
  GPtrArray *places = arena_list(program_arena(program));
  EACH(const Finding, finding, findings) {
    const Occurrence *own = occurrence_of(program, finding);
    Place extent = own && own->role == ROLE_DECLARATION && would_collide(merger, finding, own)
                       ? extent_alone(program, own)
                       : NOWHERE;
    if (extent.source)
      g_ptr_array_add(places, place_keep(program_arena(program), extent));
  }
  erase(&merger->draft, places);
}

static void check_meaning(const Merger *merger, Program *after, const Plan *plan, Place use) {
  const Usage *usage = program_usage(after, merger->step->text, LANGUAGE_TABLEGEN);
  if (diagnostics_failed(program_diagnostics(after)) ||
      usage_symbol_at(usage, plan_move(plan, program_snapshot(after), use)) ==
          usage_symbol_at(usage, plan_move(plan, program_snapshot(after), merger->heir)))
    return;
  diag_refuse(program_diagnostics(after), use, MERGED_NAME_DIFFERS, merger->step->text);
  diag_note(program_diagnostics(after), merger->heir, DECLARE_BEFORE_USE);
}

static bool is_label(Place place) {
  const char *next = place_text(place) + place.length;
  return next[0] == ':' && next[1] != ':';
}

// Two elements of one list, two labels of one switch or two strings of one block that are now the
// same.
static bool is_doubled(Program *after, Place place) {
  if (place_is_tablegen(place)) {
    const TdNode *node = td_node_at(td_project_file(program_td(after), place.source), place.offset);
    if (!node->up || td_parent(node)->kind != TD_LIST)
      return false;
    unsigned count = 0;
    TD_EACH(item, td_parent(node), TD_AS_ITEM)
      count += item->text && item->text == node->text;
    return count > 1;
  }
  g_autoptr(Arena) arena = arena_new();
  const CxxSighting *own = cxx_outline_at(arena, place);
  unsigned count = 0;
  EACH(const CxxSighting, other, cxx_outline(arena, place.source, place_intern(place)))
    count +=
        other->block == own->block && ((is_label(place) && is_label(other->place)) ||
                                       (place_is_quoted(place) && place_is_quoted(other->place)));
  return count > 1;
}

static void check_result(const Merger *merger, Program *after, const Verdicts *verdicts) {
  EACH(const Finding, finding, verdicts->findings) {
    if (!finding->text || !is_word(finding->text) ||
        language_of(finding->place.source->path) == LANGUAGE_TEXT)
      continue;
    const Occurrence *own = occurrence_of(merger->program, finding);
    if (own && own->role == ROLE_USE && own->symbol == merger->old && place_is_tablegen(own->place))
      check_meaning(merger, after, verdicts->plan, own->place);
    if ((own || place_is_quoted(finding->place)) &&
        is_doubled(after, plan_move(verdicts->plan, program_snapshot(after), finding->place)))
      diag_warn(program_diagnostics(after), finding->place, MERGE_REPEATS_NAME, finding->text);
  }
}

static Program *rename_as(Program *program, const Step *merge, Selector selector,
                          Verdicts *verdicts) {
  Step *step = step_keep(program_arena(program), *merge);
  step->kind = STEP_RENAME;
  step->selector = selector;
  GPtrArray *steps = arena_list(program_arena(program));
  g_ptr_array_add(steps, step);
  return steps_rename(program, steps, verdicts).after;
}

Program *step_merge(Program *program, const Step *step, Verdicts *verdicts) {
  Selector selector = step->selector;
  Selection selection = select_declarations(program, step->name, &selector);
  if (selection.declarations->len == 0 && select_nearby(program, step->text, &selector)->len)
    return rename_as(program, step, selector, verdicts);
  if (!select_group(program, step, step->name, selection))
    return program;
  const Occurrence *old = selection.declarations->pdata[0];
  Merger merger = {program, step, old->symbol, find_heir(program, step, old), draft_new(program)};
  Verdicts trial = verdicts_new(program_arena(program), program_diagnostics(program));
  trial.allows_collisions = true;
  if (merger.heir.source)
    rename_as(program, step, selector, &trial);
  if (diagnostics_failed(program_diagnostics(program)))
    return program;
  erase_declarations(&merger, trial.findings);
  EACH(const Finding, finding, trial.findings)
    if (!plan_touches(merger.draft.plan, finding->place))
      verdicts_add(verdicts, *finding);
  Program *after = draft_finish(&merger.draft, step, REASON(MERGED_AWAY), verdicts);
  check_result(&merger, after, verdicts);
  return after;
}
