#include "refactor/rename/references.h"
#include "refactor/rewrite/erase.h"
#include "refactor/rewrite/hits.h"
#include "refactor/rewrite/steps.h"
#include "refactor/select/extent.h"
#include "refactor/select/select.h"
#include "refactor/select/suggest.h"

enum { MOST_LISTED_USES = 50 };

typedef struct {
  Program *program;
  GPtrArray *places;       // What goes.
  GPtrArray *declarations; // Occurrence *: one for each symbol that goes with it.
} Removal;

static bool goes(const Removal *removal, Place place) {
  EACH(const Place, range, removal->places)
    if (place_holds(*range, place))
      return true;
  return false;
}

static void add_name(Removal *removal, const TdFile *file, const TdNode *name) {
  TD_EACH(piece, name, TD_AS_ITEM)
    if (name->kind == TD_PASTE)
      add_name(removal, file, piece);
  Place place = td_content(file, name);
  if (!place.length || (name->kind != TD_IDENTIFIER && name->kind != TD_STRING))
    return;
  Occurrence *own =
      usage_at(program_usage(removal->program, place_intern(place), LANGUAGE_TABLEGEN), place);
  if (!own || own->role != ROLE_DECLARATION)
    return;
  // A field that a class declares too is still there.
  EACH(const Occurrence, other, own->symbol->declarations)
    if (!goes(removal, other->place))
      return;
  g_ptr_array_add(removal->declarations, own);
}

// What a record declares within itself is only reached through the record.
static void add_names(Removal *removal, const TdFile *file, const TdNode *node) {
  bool is_scope = node->kind == TD_LET || node->kind == TD_FOREACH || node->kind == TD_IF ||
                  node->kind == TD_BLOCK;
  bool is_statement = node->role == TD_AS_BODY || node->role == TD_AS_OTHERWISE;
  if (is_statement && !is_scope && td_child(node, TD_AS_NAME))
    add_name(removal, file, td_child(node, TD_AS_NAME));
  TD_EACH_CHILD(child, node)
    if (is_scope || node->kind == TD_DEFSET)
      add_names(removal, file, child);
}

static void add_hits(Removal *removal, const GPtrArray *hits) {
  EACH(Hit, hit, hits)
    g_ptr_array_add(removal->places, &hit->place);
  EACH(const Hit, hit, hits) {
    const TdRow row = hit->match->row;
    for (const TdNode *node = row.first; node && node <= row.last; node = td_next(node))
      add_names(removal, hit->match->file, node);
  }
}

static void add_symbol(Removal *removal, const Step *step, Selection selection) {
  Program *program = removal->program;
  SymbolGroup *group = select_group(program, step, step->name, selection);
  GPtrArray *groups = arena_list(program_arena(program));
  if (group && group_has_language(group, LANGUAGE_CXX))
    g_ptr_array_add(groups, group);
  groups_complete(program, groups);
  EACH(const Occurrence, picked, group ? selection.declarations : NULL) {
    const Usage *usage = program_usage_at(program, step->name, picked->place);
    const Symbol *symbol = usage_symbol_at(usage, picked->place);
    if (!list_add_once(removal->declarations, symbol_declaration(symbol)))
      continue;
    EACH(const Occurrence, declaration, symbol->declarations) {
      Place extent = extent_alone(program, declaration);
      if (!extent.source)
        return;
      g_ptr_array_add(removal->places, place_keep(program_arena(program), extent));
    }
  }
}

// Prose does not hold a name in place, and neither does code that only exists for its sake.
static bool is_use(const Reference *reference) {
  return reference->role != REFERENCE_DECLARATION && reference->role != REFERENCE_COMMENT &&
         (reference->role != REFERENCE_TEXT || reference->link);
}

static GPtrArray *find_references(const Removal *removal) {
  Program *program = removal->program;
  GPtrArray *groups = arena_list(program_arena(program));
  EACH(const Occurrence, declaration, removal->declarations)
    program_expect(program, declaration->symbol->name);
  EACH(const Occurrence, declaration, removal->declarations)
    g_ptr_array_add(groups, group_of_symbol(program, declaration->symbol));
  References references = references_of_all(program, groups);

  EACH(const Diagnostic, cutoff, references.cutoffs)
    diag_gap(program_diagnostics(program), cutoff->place, USES_MAY_BE_MISSED, cutoff->message);
  g_ptr_array_extend(references.items, references_of_strings_in(program, removal->places).items,
                     NULL, NULL);
  return references.items;
}

static void check_uses(const Removal *removal, const Step *step, Verdicts *verdicts) {
  Program *program = removal->program;
  GPtrArray *uses = arena_list(program_arena(program));
  EACH(Reference, reference, find_references(removal)) {
    if (goes(removal, reference->place))
      continue;
    if (reference->certainty != CERTAINTY_SURE)
      verdicts_add(verdicts, reference_finding(reference));
    else if (is_use(reference))
      g_ptr_array_add(uses, reference);
    else
      verdicts_add(verdicts, (Finding){FINDING_MENTION, reference->place, reference->name,
                                       .reason = REASON(ABOUT_REMOVED)});
  }
  if (uses->len)
    diag_refuse(program_diagnostics(program), step->name_place, STILL_USED, step->name, uses->len,
                uses->len == 1 ? " remains" : "s remain");
  for (guint i = 0; i < MIN(uses->len, MOST_LISTED_USES); i++) {
    const Reference *use = uses->pdata[i];
    diag_note(program_diagnostics(program), use->place, NAME_USED_HERE, use->name);
  }
  if (uses->len > MOST_LISTED_USES)
    diag_note(program_diagnostics(program), NOWHERE, REFS_LISTS_OTHERS);
  if (uses->len)
    diag_note(program_diagnostics(program), NOWHERE, REMOVE_USES_FIRST);
}

void remove_report_dangling(Program *program, const char *name, Verdicts *verdicts) {
  EACH(const Occurrence, use, program_usage(program, name, LANGUAGE_TABLEGEN)->occurrences)
    if (use->role == ROLE_UNDECLARED)
      verdicts_add(verdicts,
                   (Finding){FINDING_UNRESOLVED, use->place, name, .reason = use->reason});
}

// What is gone leaves no trace, so all that can be told is whether something still asks for it.
static void report_absence(Program *program, const Step *step, Verdicts *verdicts) {
  g_autoptr(GPtrArray) files =
      step->selector.file ? snapshot_find(program_snapshot(program), step->selector.file) : NULL;
  if (files && files->len == 0) {
    diag_refuse(program_diagnostics(program), step->name_place, NO_SUCH_PATH, step->selector.file);
    return;
  }
  diag_note(program_diagnostics(program), NOWHERE, REMOVE_ALREADY_APPLIED, step->name);
  if (step->pattern)
    return;
  remove_report_dangling(program, step->name, verdicts);
  suggest_names(program, step->name, files);
}

Program *step_remove(Program *program, const Step *step, Verdicts *verdicts) {
  Removal removal = {program, arena_list(program_arena(program)),
                     arena_list(program_arena(program))};
  Selection selection = step->pattern ? (Selection){0} : select_narrowed(program, step);
  if (step->pattern)
    add_hits(&removal, hits_to_edit(program, step, false, verdicts));
  else if (selection.declarations->len)
    add_symbol(&removal, step, selection);
  if (diagnostics_failed(program_diagnostics(program)))
    return program;
  if (removal.places->len == 0)
    report_absence(program, step, verdicts);
  else
    check_uses(&removal, step, verdicts);
  Draft draft = draft_new(program);
  erase(&draft, removal.places);
  return draft_finish(&draft, step, REASON(REMOVED), verdicts);
}

// Marks what each step takes away with its number. False unless each has something of its own.
static bool mark_removals(Removal *removal, const GPtrArray *steps, Plan *marks) {
  Program *program = removal->program;
  Diagnostics *diagnostics = program_diagnostics(program);
  EACH(const Step, step, steps) {
    Removal own = {program, arena_list(program_arena(program)), arena_list(program_arena(program))};
    Selection selection = select_narrowed(program, step);
    if (selection.declarations->len)
      add_symbol(&own, step, selection);
    EACH(const Place, place, own.places)
      if (plan_touches(marks, *place) || plan_add_for(marks, *place, "", step->number))
        return false;
    if (own.places->len == 0 || diagnostics->items->len)
      return false;
    g_ptr_array_extend(removal->places, own.places, NULL, NULL);
    g_ptr_array_extend(removal->declarations, own.declarations, NULL, NULL);
  }
  return true;
}

static unsigned step_at(const Plan *marks, Place place) {
  const Edit *mark = plan_edit_touching(marks, place);
  return mark ? mark->step : 0;
}

// What stays of the names, if that is only prose; else NULL. A use may go with an earlier step.
static GPtrArray *mentions_left(const Removal *removal, const GPtrArray *steps, const Plan *marks) {
  Arena *arena = program_arena(removal->program);
  GHashTable *by_name = arena_table(arena);
  EACH(Step, step, steps)
    if (!g_hash_table_insert(by_name, (char *)step->name, step))
      return NULL;
  GPtrArray *mentions = arena_list(arena);
  EACH(const Reference, reference, find_references(removal)) {
    const Step *own = g_hash_table_lookup(by_name, reference->name);
    unsigned taker = step_at(marks, reference->place);
    if (taker && (!is_use(reference) || (own && taker <= own->number)))
      continue;
    if (!own || (reference->certainty == CERTAINTY_SURE
                     ? is_use(reference)
                     : reference_finding(reference).kind == FINDING_UNRESOLVED))
      return NULL;
    Finding finding = reference->certainty == CERTAINTY_SURE
                          ? (Finding){FINDING_MENTION, reference->place, reference->name,
                                      .reason = REASON(ABOUT_REMOVED)}
                          : reference_finding(reference);
    finding.step = own->number;
    g_ptr_array_add(mentions, arena_copy(arena, &finding, sizeof finding));
  }
  return program_diagnostics(removal->program)->items->len ? NULL : mentions;
}

Program *steps_remove(Program *program, const GPtrArray *steps, Verdicts *verdicts) {
  Arena *arena = program_arena(program);
  Removal removal = {program_reporting_to(program, diagnostics_new(arena)), arena_list(arena),
                     arena_list(arena)};
  Plan *marks = plan_new(arena);
  const GPtrArray *mentions =
      mark_removals(&removal, steps, marks) ? mentions_left(&removal, steps, marks) : NULL;
  if (!mentions)
    return NULL;
  EACH(const Finding, mention, mentions)
    verdicts_add(verdicts, *mention);
  Draft draft = draft_new(program);
  erase(&draft, removal.places);
  Program *after = draft_finish(&draft, steps->pdata[0], REASON(REMOVED), verdicts);
  EACH(Finding, finding, verdicts->findings)
    if (finding->kind == FINDING_EDIT && step_at(marks, finding->place))
      finding->step = step_at(marks, finding->place);
  return after;
}
