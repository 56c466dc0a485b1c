#include "cxx/names.h"
#include "edit/layout.h"
#include "links/labels.h"
#include "refactor/follow/follow.h"
#include "refactor/follow/pasted.h"
#include "refactor/rename/collide.h"
#include "refactor/rename/computed.h"
#include "refactor/rename/dangling.h"
#include "refactor/rename/reused.h"
#include "refactor/rename/source.h"
#include "refactor/rename/steps.h"
#include "refactor/select/select.h"
#include "refactor/select/suggest.h"
#include "td-sema/dialect.h"

#include <string.h>

// What one step's selectors find under each of its names.
typedef struct {
  Step *step;
  Selection old, new;
  bool is_applied;
  bool is_redirected; // The step was for a generated name, and is now for its source.
} Attempt;

// Once the rule is applied, a scope that it renames has its new name too.
static Selector selector_afterwards(Arena *arena, const Step *step, const GPtrArray *attempts) {
  Selector selector = step->selector;
  g_auto(GStrv) scopes = g_strsplit(selector.scope ? selector.scope : "", "::", -1);
  GString *renamed = arena_string(arena);
  for (char **scope = scopes; *scope; scope++) {
    const char *name = *scope;
    EACH(const Attempt, other, attempts)
      if (other->step != step && !strcmp(other->step->name, *scope))
        name = other->step->text;
    g_string_append_printf(renamed, "%s%s", scope == scopes ? "" : "::", name);
  }
  selector.scope = selector.scope ? renamed->str : NULL;
  return selector;
}

// The attempt whose new name is what this one finds under its old name; NULL if there is none.
static const Attempt *feeder_of(const Attempt *attempt, const GPtrArray *attempts) {
  EACH(const Attempt, other, attempts) {
    if (other == attempt || other->step->text != attempt->step->name)
      continue;
    EACH(const Occurrence, own, attempt->old.declarations)
      EACH(const Occurrence, fed, other->new.declarations)
        if (place_compare(own->place, fed->place) == 0)
          return other;
  }
  return NULL;
}

static bool is_chained(const Attempt *attempt, const GPtrArray *attempts) {
  EACH(const Attempt, other, attempts)
    if (other->step->text == attempt->step->name || other->step->name == attempt->step->text)
      return true;
  return false;
}

// A rule that moves a file names it by its old path, which is gone once the rule is applied.
static bool is_file_gone(Program *program, const char *file) {
  g_autoptr(GPtrArray) paths = file ? snapshot_find(program_snapshot(program), file) : NULL;
  return paths && paths->len == 0;
}

static void select_both(Program *program, Attempt *attempt, const GPtrArray *attempts) {
  const Step *step = attempt->step;
  Selection old = select_renamable(program, step->name, &step->selector);
  attempt->old = old;
  bool is_clear = old.is_on_line || (old.declarations->len && !step->selector.line);
  if (is_clear && !is_chained(attempt, attempts))
    return;
  Selection new = select_renamable(program, step->text, &step->selector);
  Selector afterwards = selector_afterwards(program_arena(program), step, attempts);
  if (new.declarations->len == 0)
    new = select_renamable(program, step->text, &afterwards);
  if (new.declarations->len + old.declarations->len == 0 && is_file_gone(program, afterwards.file))
    new.declarations = select_nearby(program, step->text, &afterwards);
  attempt->new = new;
  attempt->is_applied =
      old.declarations->len ? new.is_on_line && !old.is_on_line : new.declarations->len > 0;
}

static bool is_in_cycle(const Attempt *attempt, const GPtrArray *attempts) {
  const Attempt *feeder = attempt;
  for (guint length = 0; feeder && length < attempts->len; length++)
    if ((feeder = feeder_of(feeder, attempts)) == attempt)
      return true;
  return false;
}

// In `a -> b, b -> c`, a tree without `a` has had both steps, or else is not meant by the rule.
// Appends each applied step whose old name is in use again to `reused`.
static void judge_chains(Program *program, const GPtrArray *attempts, GPtrArray *reused) {
  EACH(Attempt, attempt, program_authorship(program) ? attempts : NULL)
    attempt->is_applied |= is_in_cycle(attempt, attempts);
  for (bool is_spreading = true; is_spreading;) {
    is_spreading = false;
    EACH(Attempt, attempt, attempts) {
      const Attempt *feeder = attempt->is_applied ? NULL : feeder_of(attempt, attempts);
      if (feeder && feeder->is_applied && attempt->new.declarations->len)
        is_spreading = attempt->is_applied = true;
    }
  }
  EACH(const Attempt, attempt, attempts) {
    const Step *step = attempt->step;
    Attempt *feeder = (Attempt *)feeder_of(attempt, attempts);
    if (feeder && attempt->is_applied)
      g_ptr_array_add(reused, attempt->step);
    if (feeder && feeder->is_applied && !attempt->is_applied)
      feeder->is_applied = false;
    else if (feeder && attempt->is_applied && !program_authorship(program))
      diag_warn(program_diagnostics(program), step->name_place,
                "'%s' now names what was '%s', so a stale use of it cannot be told from a new one; "
                "in a fork, 'apply --since UPSTREAM' can",
                step->name, feeder->step->name);
    else if (!attempt->is_applied && !attempt->old.is_on_line && is_in_cycle(attempt, attempts))
      diag_warn(
          program_diagnostics(program), step->name_place,
          "'%s' is part of a swap; the tree cannot show whether that was applied, and a second "
          "run swaps it back",
          step->name);
  }
}

static bool check_new_name(Program *program, const Step *step, const SymbolGroup *group) {
  const char *objection = NULL;
  if (group_has_language(group, LANGUAGE_CXX))
    objection = cxx_name_objection(step->text);
  EACH(const Symbol, symbol, objection ? NULL : group_symbols(program, group))
    if (symbol->language == LANGUAGE_TABLEGEN)
      objection = td_name_objection(step->text, program_dialect(program));
  if (group->has_labels && !objection &&
      !g_regex_match_simple("^[A-Za-z_][A-Za-z0-9_]*\\z", step->text, G_REGEX_RAW, 0))
    objection = "is not one operand label";
  if (step->name == step->text)
    objection = "is the old name";
  if (!objection)
    return true;
  Place declaration = group_place(group);
  diag_refuse(program_diagnostics(program),
              step->text_place.source ? step->text_place : declaration,
              "cannot rename '%s': the new name '%s' %s", step->name, step->text, objection);
  diag_note(program_diagnostics(program), NOWHERE,
            "choose another name of letters, digits and '_' that is not reserved");
  return false;
}

// Whether the call that pastes the declared name together has been edited to give the new one.
static bool is_mended(const Verdicts *verdicts, const Occurrence *declaration) {
  bool is_edited = false;
  EACH(const Finding, finding, verdicts->findings)
    if (!g_strcmp0(finding->link, "macro") && finding->place.source == declaration->place.source) {
      if (!finding->text && place_line(finding->place) == place_line(declaration->place))
        return false;
      is_edited |= finding->text != NULL;
    }
  return is_edited;
}

// A parse can put in doubt what the tokens took for the declaration.
static bool check_anchor(Program *program, const SymbolGroup *group) {
  Place place = group_place(group);
  const Occurrence *anchor = occurrence_at(program, group->name, place);
  if (place_is_tablegen(place) || !anchor || anchor->role == ROLE_DECLARATION)
    return true;
  diag_refuse(program_diagnostics(program), place, "cannot rename '%s': %s", group->name,
              anchor->reason);
  diag_note(program_diagnostics(program), NOWHERE,
            "pick the line of its first declaration with 'at'");
  return false;
}

// Without `verdicts`, only for what no edit of a macro's call can overcome.
static bool check_obstacles(Program *program, const SymbolGroup *group, const Verdicts *verdicts) {
  EACH(const Symbol, symbol, group_symbols(program, group))
    EACH(const Occurrence, declaration, symbol->declarations) {
      bool is_ours = program_owns(program, declaration->place);
      if (is_ours && (!declaration->obstacle || !verdicts || is_mended(verdicts, declaration)))
        continue;
      diag_refuse(program_diagnostics(program), declaration->place, "cannot rename '%s': %s",
                  group->name,
                  is_ours ? declaration->obstacle
                          : "it is also declared here, outside the files that may be changed");
      diag_note(program_diagnostics(program), NOWHERE,
                "'tdrefactor refs' lists its uses for an edit by hand");
      return false;
    }
  return true;
}

static void add_renaming(Arena *arena, GPtrArray *renamings, Renaming renaming) {
  g_ptr_array_add(renamings, arena_copy(arena, &renaming, sizeof renaming));
}

static void check_agreement(Program *program, const GPtrArray *renamings) {
  EACH(const Renaming, renaming, renamings)
    EACH(const Renaming, earlier, renamings) {
      if (earlier == renaming)
        break;
      if (earlier->group->name != renaming->group->name || earlier->new_name == renaming->new_name)
        continue;
      EACH(const Anchor, anchor, renaming->group->anchors)
        if (group_anchor_for(program, earlier->group, anchor->place)) {
          diag_refuse(program_diagnostics(program), anchor->place,
                      "two steps disagree: one renames this to '%s', the other to '%s'",
                      earlier->new_name, renaming->new_name);
          diag_note(program_diagnostics(program), renaming->step->text_place,
                    "give both the same new name, or drop one");
          return;
        }
    }
}

static bool stands_in_code(Program *program, const char *name) {
  return program_sources(program, name, LANGUAGE_TABLEGEN)->len ||
         program_sources(program, name, LANGUAGE_CXX)->len;
}

static void resolve_applied(Program *program, const Attempt *attempt, GPtrArray *renamings,
                            Plan *undoing) {
  const Step *step = attempt->step;
  EACH(const Occurrence, declaration, attempt->new.declarations)
    if (place_is_tablegen(declaration->place) &&
        g_strv_contains((const char *const[]){"def", "defm", "operand", NULL}, declaration->kind))
      plan_add(undoing, declaration->place, step->name);
  // The new name may have had namesakes all along, and a dangling use may mean any of them.
  GHashTable *symbols = arena_table(program_arena(program));
  bool may_dangle = stands_in_code(program, step->name);
  EACH(const Occurrence, declaration, attempt->new.declarations)
    if (declaration->symbol && g_hash_table_add(symbols, declaration->symbol) && may_dangle) {
      const SymbolGroup *successor = group_new(program, step->text, (Anchor){declaration->place});
      g_ptr_array_add(renamings, dangling_find(program, step, successor));
    }
  diag_note(program_diagnostics(program), NOWHERE, "already applied: '%s' is '%s'", step->name,
            step->text);
  // A common new name is weak evidence: the old one may just be misspelt.
  if (!may_dangle && g_hash_table_size(symbols) > 1 && !step->name_place.source)
    suggest_names(program, step->name, NULL);
}

// An instruction's operand is encoded by the field of its name.
static void follow_encoded_operands(Program *program, SymbolGroup *group) {
  GPtrArray *sources = arena_list(program_arena(program));
  const Usage *usage = group_has_language(group, LANGUAGE_TABLEGEN)
                           ? program_usage(program, group->name, LANGUAGE_TABLEGEN)
                           : NULL;
  EACH(const Occurrence, label, usage && !group->has_labels ? usage->occurrences : NULL)
    EACH(const Symbol, field, label->role == ROLE_LABEL ? label->candidates : NULL)
      if (!strcmp(symbol_declaration(field)->kind, "field") &&
          group_anchor_for(program, group, symbol_declaration(field)->place))
        list_add_once(sources, label->place.source);
  if (sources->len == 0)
    return;
  const GPtrArray *links = labels_links(program, group->name, sources);
  Anchor first = *(const Anchor *)group->anchors->pdata[0];
  if (program_dialect(program) >= TD_DIALECT_OPERANDS_BY_NAME)
    group->has_labels = group_follow(program, group, links);
  else if (group_follow(program, group_new(program, group->name, first), links))
    diag_warn(program_diagnostics(program), first.place,
              "the field '%s' is renamed without the operands of that name; before LLVM 16 it then "
              "encodes an operand by position",
              group->name);
}

static bool names_records(Program *program, const SymbolGroup *group) {
  EACH(const Symbol, symbol, group_symbols(program, group))
    if (!strcmp(symbol_declaration(symbol)->kind, "def") ||
        !strcmp(symbol_declaration(symbol)->kind, "defm"))
      return true;
  return false;
}

// NULL unless the name is the argument of a macro that pastes it into the names that it declares.
static SymbolGroup *macro_argument(Program *program, const char *name, const Selector *selector) {
  const GPtrArray *places = selector->kind ? NULL : pasted_arguments(program, name, selector);
  SymbolGroup *group = places && places->len ? group_of_places(program, name) : NULL;
  EACH(const Place, place, places)
    group_add(program, group, (Anchor){*place, "the argument that declarations are made from"});
  return group;
}

// For a name that nothing declares. Returns whether it is dealt with.
static bool resolve_undeclared(Program *program, Attempt *attempt, GPtrArray *renamings) {
  Step *step = attempt->step;
  Renaming *piece = NULL;
  ComputedState computed = computed_select(program, step, &piece);
  attempt->is_applied |= computed == COMPUTED_APPLIED;
  if (piece)
    g_ptr_array_add(renamings, piece);
  if (computed == COMPUTED_FOUND || attempt->is_applied)
    return computed == COMPUTED_FOUND;
  SymbolGroup *argument = macro_argument(program, step->name, &step->selector);
  if (argument && check_new_name(program, step, argument))
    add_renaming(program_arena(program), renamings,
                 (Renaming){step, argument, step->text, .is_macro_argument = true});
  attempt->is_applied = !argument && macro_argument(program, step->text, &step->selector);
  return argument;
}

static void resolve_attempt(Program *program, Attempt *attempt, GPtrArray *renamings,
                            Plan *undoing) {
  Step *step = attempt->step;
  if (attempt->old.declarations->len == 0 && resolve_undeclared(program, attempt, renamings))
    return;
  if (attempt->old.declarations->len == 0 && !attempt->is_applied && !attempt->is_redirected &&
      source_redirect(program, step)) {
    *attempt = (Attempt){step, .is_redirected = true};
    if (step->kind != STEP_RENAME || diagnostics_failed(program_diagnostics(program)))
      return;
    select_both(program, attempt, NULL);
    resolve_attempt(program, attempt, renamings, undoing);
    return;
  }
  if (attempt->is_applied) {
    resolve_applied(program, attempt, renamings, undoing);
    return;
  }
  SymbolGroup *group = select_group(program, step, step->name, attempt->old);
  if (group)
    follow_encoded_operands(program, group);
  if (group && check_new_name(program, step, group) && check_obstacles(program, group, NULL))
    add_renaming(
        program_arena(program), renamings,
        (Renaming){step, group, step->text, .names_records = names_records(program, group)});
}

static GPtrArray *resolve_steps(Program *program, const GPtrArray *steps, Plan *undoing,
                                GPtrArray *reused) {
  GPtrArray *attempts = arena_list(program_arena(program));
  EACH(Step, step, steps)
    if (step->kind == STEP_RENAME) {
      Attempt *attempt = ARENA_NEW(program_arena(program), Attempt);
      attempt->step = step;
      g_ptr_array_add(attempts, attempt);
      select_prepare_uses(program, step->name, &step->selector);
    }
  EACH(Attempt, attempt, attempts)
    select_both(program, attempt, attempts);
  judge_chains(program, attempts, reused);
  GPtrArray *renamings = arena_list(program_arena(program));
  EACH(Attempt, attempt, attempts)
    resolve_attempt(program, attempt, renamings, undoing);
  return renamings;
}

static void warn_of_gaps(Program *program, const GPtrArray *renamings) {
  EACH(const Renaming, renaming, renamings)
    EACH(const Link, link, renaming->group->links)
      EACH(const Anchor, gap, link->gaps)
        diag_warn(program_diagnostics(program), gap->place, "%s", gap->reason);
}

static void check_merged(Program *program, const Renaming *renaming) {
  const Anchor *first =
      renaming->successors ? NULL : list_next(&(ListCursor){renaming->group->anchors});
  if (!first || authorship_owns(program_authorship(program), first->place))
    return;
  diag_refuse(
      program_diagnostics(program), first->place,
      "upstream's '%s' still has its old name here, and --since leaves upstream's lines alone",
      renaming->step->name);
  diag_note(program_diagnostics(program), NOWHERE, "merge the rename first, or leave out --since");
}

Program *steps_rename(Program *program, const GPtrArray *steps, Verdicts *verdicts) {
  Diagnostics *diagnostics = program_diagnostics(program);
  Plan *undoing = plan_new(program_arena(program));
  GPtrArray *reused = arena_list(program_arena(program));
  GPtrArray *renamings = resolve_steps(program, steps, undoing, reused);
  EACH(const Renaming, renaming, program_authorship(program) ? renamings : NULL)
    check_merged(program, renaming);
  EACH(Step, step, steps)
    if (step->kind == STEP_RENAME_STRING)
      step_rename_string(program, step, undoing, verdicts);
  if (diagnostics_failed(diagnostics) || steps->len == 0)
    return program;

  renamings_complete(program, renamings);
  EACH(const Renaming, renaming, renamings) {
    if (renaming->successors || !renaming->group->in_symbols ||
        renaming->group->name != renaming->step->name)
      continue;
    if (check_anchor(program, renaming->group) &&
        check_new_name(program, renaming->step, renaming->group) &&
        check_obstacles(program, renaming->group, NULL) && !renaming->step->name_place.source)
      ((Step *)renaming->step)->selector = select_pin(program, renaming->group);
  }
  check_agreement(program, renamings);
  if (diagnostics_failed(diagnostics))
    return program;

  follow_renamings(deriver_new(program, (LinkView){verdicts->plan}, verdicts), renamings,
                   steps->pdata[0], undoing);
  if (reused->len && !verdicts->allows_collisions)
    reused_judge(program, reused, verdicts);
  warn_of_gaps(program, renamings);
  EACH(const Renaming, renaming, renamings)
    if (!diagnostics_failed(diagnostics))
      check_obstacles(program, renaming->group, verdicts);
  layout_realign(verdicts->plan);
  Program *after = program_after(program, verdicts->plan);
  if (!diagnostics_failed(diagnostics) && !verdicts->allows_collisions)
    collide_check(program, after, verdicts->plan, renamings);
  return after;
}

// False, with a refusal, if the step picks nothing.
static bool select_references(Program *program, Step *step, Deriver *deriver,
                              GPtrArray *renamings) {
  Selection selection = select_renamable(program, step->name, &step->selector);
  bool is_undeclared = selection.declarations->len == 0;
  if (is_undeclared && computed_list_references(program, step, deriver))
    return true;
  SymbolGroup *group = is_undeclared ? macro_argument(program, step->name, &step->selector) : NULL;
  if (is_undeclared && !group && source_redirect(program, step))
    selection = select_renamable(program, step->name, &step->selector);
  step->text = deriver->view.name;
  if (diagnostics_failed(program_diagnostics(program)))
    return false;
  if (step->kind == STEP_RENAME_STRING) {
    step_rename_string(program, step, plan_new(program_arena(program)), deriver->verdicts);
    return true;
  }
  bool is_argument = group;
  group = group ? group : select_group(program, step, step->name, selection);
  if (!group)
    return false;
  deriver->view.record = NULL;
  follow_encoded_operands(program, group);
  add_renaming(program_arena(program), renamings,
               (Renaming){step, group, step->text, .names_records = names_records(program, group),
                          .is_macro_argument = is_argument});
  return true;
}

typedef struct {
  GPtrArray *renamings;
  const Step *step;
  const Plan *undoing;
  Deriver *deriver;
} Consequences;

// What would stop a rename does not stop a listing. Returns what that would have been.
static const Diagnostics *list_consequences(Program *program, Consequences consequences) {
  renamings_complete(program, consequences.renamings);
  warn_of_gaps(program, consequences.renamings);
  Diagnostics *objections = diagnostics_new(program_arena(program));
  consequences.deriver->verdicts->diagnostics = objections;
  consequences.deriver->program = program_reporting_to(program, objections);
  follow_renamings(consequences.deriver, consequences.renamings, consequences.step, NULL);
  return objections;
}

void step_find_references(Program *program, Step *step, Verdicts *verdicts) {
  LinkView view = {verdicts->plan, step->name, intern_string(DERIVED_UNKNOWN_NAME)};
  Deriver *deriver = deriver_new(program, view, verdicts);
  GPtrArray *renamings = arena_list(program_arena(program));
  if (select_references(program, step, deriver, renamings))
    list_consequences(program, (Consequences){renamings, step, NULL, deriver});
}

void step_find_uses(Program *program, const Step *step, const GPtrArray *declarations,
                    Verdicts *verdicts) {
  Arena *arena = program_arena(program);
  GPtrArray *renamings = arena_list(arena);
  EACH(const Occurrence, declaration, declarations)
    program_expect(program, declaration->symbol->name);
  EACH(const Occurrence, declaration, declarations) {
    SymbolGroup *group =
        group_new(program, declaration->symbol->name, (Anchor){declaration->place});
    const char *name =
        intern_string(arena_printf(arena, DERIVED_UNKNOWN_NAME "%u", renamings->len));
    add_renaming(arena, renamings,
                 (Renaming){step, group, name, .names_records = names_records(program, group)});
  }
  Deriver *deriver = deriver_new(program, (LinkView){verdicts->plan}, verdicts);
  EACH(const Diagnostic, objection,
       list_consequences(program, (Consequences){renamings, step, NULL, deriver})->items)
    if (objection->severity >= SEVERITY_REFUSAL)
      diag_warn(program_diagnostics(program), objection->place,
                "uses outside TableGen may be missed, since a rename could not be followed: %s",
                objection->message);
}
