// From TableGen to hand-written C++: the symbols whose names a changed string calls for.
//   ComplexPattern<iPTR, 2, "SelectAddr">        the selector must have a method of that name

#include "refactor/follow/passes.h"

#include "base/paths.h"
#include "base/patterns.h"
#include "links/bind.h"
#include "program/evaluations.h"
#include "td-eval/text.h"

// One word of a string, before and after.
typedef struct {
  const Derived *derived;
  const Fragment *old, *new;
} Change;

// Whether the method that the code declares has a first parameter without a default.
static bool takes_argument(const Change *change) {
  Place name = change->old->place;
  return pattern_matches("\\A\\s*\\(\\s*[\\w:][^=,()]*[,)]",
                         change->derived->old + name.offset + name.length) &&
         !g_str_has_prefix(change->derived->old + name.offset + name.length, "(void)");
}

// Has the word followed like a generated name, as no declaration of it can be seen.
static void add_undeclared(Arena *arena, const Change *change, LinkKind kind, GPtrArray *derived) {
  LinkRow *row = arena_copy(arena, change->derived->row, sizeof *row);
  row->kind = kind;
  row->by_receiver = kind == LINK_MEMBER;
  Derived *word = arena_copy(arena, change->derived, sizeof *word);
  word->row = row;
  word->old = change->old->name;
  word->new = change->new->name;
  word->takes_argument = kind == LINK_MEMBER && takes_argument(change);
  word->scopes = kind == LINK_MEMBER ? word->scopes : NULL;
  g_ptr_array_add(derived, word);
}

static void find_changes(Arena *arena, const Derived *one, GPtrArray *changes, GPtrArray *derived) {
  const GPtrArray *olds = fragments_read(arena, one->row, one->home, one->scopes, one->old);
  const GPtrArray *news = fragments_read(arena, one->row, one->home, one->scopes, one->new);
  for (guint i = 0; olds->len == news->len && i < olds->len; i++) {
    Change *change = ARENA_KEEP(arena, Change, one, olds->pdata[i], news->pdata[i]);
    const CxxSighting *use = change->old->sighting;
    if (change->old->name == change->new->name)
      continue;
    if (one->row->declares && cxx_declares_nonlocal(use))
      add_undeclared(arena, change, LINK_MEMBER, derived);
    else if (one->row->kind == LINK_DEMANDED || use->qualifier || use->is_member_access)
      g_ptr_array_add(changes, change);
  }
}

static bool is_edited(Program *program, const Change *change, const Plan *plan) {
  EACH(const CxxSighting, sighting, cxx_index_sightings(program_cxx(program), change->old->name)) {
    const Edit *edit = sighting->kind ? plan_edit_within(plan, sighting->place) : NULL;
    if (edit && edit->text == change->new->name && change->derived->row->kind == LINK_CODE)
      return true;
  }
  return false;
}

static const char *doubt_about(const Change *change, const Binding *binding) {
  if (change->derived->doubt)
    return change->derived->doubt->text;
  EACH(const Place, declaration, binding->declarations)
    if (!path_is_under(declaration->source->path, change->derived->home->folder) &&
        !change->derived->is_shared && change->derived->home->target)
      return "it is also declared outside the target";
  return NULL;
}

static void report(const Change *change, Place place, const char *doubt, Verdicts *verdicts) {
  Finding finding =
      derived_finding(verdicts->arena, change->derived, FINDING_UNRESOLVED, place,
                      reason_new(verdicts->arena, DEMAND_UNMET, change->new->name, doubt));
  finding.name = change->old->name;
  verdicts_add(verdicts, finding);
}

// The overloads that a string names all follow it.
static void follow_binding(Program *program, const Change *change, const Binding *binding,
                           const Step *step, GPtrArray *renamings, Verdicts *verdicts) {
  Arena *arena = program_arena(program);
  const char *name = change->old->name;
  const char *doubt = doubt_about(change, binding);
  const Usage *usage = program_usage(program, name, LANGUAGE_CXX);
  const Occurrence *first = usage_at(usage, *(Place *)binding->declarations->pdata[0]);
  EACH(const Place, declaration, binding->is_certain ? NULL : binding->declarations)
    if (!first || !usage_at(usage, *declaration) ||
        usage_at(usage, *declaration)->scope != first->scope)
      doubt = "several declarations have this name";
  EACH(const Place, declaration, binding->declarations) {
    if (plan_touches(verdicts->plan, *declaration) ||
        renaming_of(program, renamings, name, *declaration))
      continue;
    if (doubt) {
      report(change, *declaration, doubt, verdicts);
      continue;
    }
    const char *link = change->derived->row->id;
    const Reason *reason = reason_new(arena, DEMANDED, change->derived->record, link);
    SymbolGroup *group = group_new(program, name, (Anchor){*declaration, reason, link});
    Step *cause = step_keep(arena, *step);
    cause->number = change->derived->step;
    g_ptr_array_add(renamings, ARENA_KEEP(arena, Renaming, cause, group, change->new->name));
  }
}

// A string that comes to name a symbol which exists has only been pointed elsewhere.
static bool is_redirected(Program *program, const Change *change, const Plan *plan) {
  EACH(const Binding, binding, bind_fragment(program, change->new))
    if (binding->is_certain && !plan_touches(plan, *(Place *)binding->declarations->pdata[0]))
      return true;
  return false;
}

GPtrArray *demanded_renamings(Program *program, GPtrArray *derived, guint first, const Step *step,
                              Verdicts *verdicts) {
  Arena *arena = program_arena(program);
  GPtrArray *changes = arena_list(arena);
  for (guint i = first, count = derived->len; i < count; i++) {
    const Derived *one = derived->pdata[i];
    if (one->row && (one->row->kind == LINK_DEMANDED || one->row->kind == LINK_CODE))
      find_changes(arena, one, changes, derived);
  }
  EACH(const Change, change, changes) {
    program_expect(program, change->old->name);
    program_expect(program, change->new->name);
  }
  GPtrArray *open = arena_list(arena);
  EACH(Change, change, changes)
    if (!is_edited(program, change, verdicts->plan) &&
        !is_redirected(program, change, verdicts->plan))
      g_ptr_array_add(open, change);
  // A macro may declare it.
  EACH(const Change, change, open)
    if (change->derived->row->kind == LINK_DEMANDED && !change->old->sighting->qualifier &&
        !change->old->sighting->is_member_access && !change->derived->is_leftover &&
        cxx_index_sightings(program_cxx(program), change->old->name)->len == 0)
      add_undeclared(arena, change, LINK_GENERATED, derived);
  // Only a parse shows that a method overrides one of a class outside the target.
  GPtrArray *declarations = arena_list(arena);
  EACH(const Change, change, open)
    EACH(const Binding, binding, bind_fragment(program, change->old))
      g_ptr_array_extend(declarations, binding->declarations, NULL, NULL);
  EACH(const Place, declaration, declarations)
    if (!plan_touches(verdicts->plan, *declaration))
      cxx_index_want_file(program_cxx(program), place_intern(*declaration),
                          declaration->source->path);
  GPtrArray *renamings = arena_list(arena);
  EACH(const Change, change, open)
    EACH(const Binding, binding, bind_fragment(program, change->old))
      follow_binding(program, change, binding, step, renamings, verdicts);
  return renamings;
}

typedef struct {
  Deriver *deriver;
  GHashTable *rejected; // The places of proposals.
} ProposalCheck;

static void reject(const ProposalCheck *check, Place token) {
  const Edit *edit = token.source ? plan_edit_within(check->deriver->view.plan, token) : NULL;
  if (edit)
    g_hash_table_add(check->rejected, (Place *)&edit->place);
}

static void try_root(const TdRoot *root, const Evaluation *evaluation, void *context) {
  const ProposalCheck *check = context;
  EACH(const EvRecord, def, evaluation ? evaluation->defs : NULL)
    for (uint32_t i = 0; i < def->name->count; i++)
      reject(check, ev_piece_origin(def->name->items[i]));
  EACH(const EvLookup, lookup, evaluation ? evaluation->lookups : NULL)
    for (uint32_t i = 0; i < lookup->name->count; i++)
      reject(check, ev_piece_origin(lookup->name->items[i]));
  if (evaluation)
    derive_root(check->deriver, root, evaluation);
}

static bool is_wanted(Program *program, const Change *change, const GPtrArray *renamings) {
  EACH(const Renaming, renaming, renamings)
    if (renaming->group->name == change->old->name)
      return renaming->new_name == change->new->name;
  return bind_fragment(program, change->old)->len == 0;
}

void demanded_accept(Program *program, const Plan *proposals, const GPtrArray *renamings,
                     Verdicts *verdicts) {
  Arena *arena = program_arena(program);
  if (plan_sources(proposals)->len == 0)
    return;
  Verdicts discarded = verdicts_new(arena, diagnostics_new(arena));
  ProposalCheck check = {deriver_new(program, (LinkView){proposals}, &discarded),
                         place_table(arena)};
  traced_each(program, program_affected_roots(program, plan_sources(proposals)), try_root, &check);
  GHashTable *causes = place_table(arena);
  EACH(Derived, derived, check.deriver->derived) {
    GPtrArray *changes = arena_list(arena);
    if (derived->row->kind == LINK_DEMANDED || derived->row->kind == LINK_CODE)
      find_changes(arena, derived, changes, arena_list(arena));
    bool is_harmless = derived->row->kind != LINK_TEXT;
    EACH(const Change, change, changes)
      is_harmless &= is_wanted(program, change, renamings);
    if (!is_harmless)
      reject(&check, derived->origin);
    else if (changes->len)
      g_hash_table_insert(causes, &derived->origin, derived);
  }
  EACH(const Source, source, plan_sources(proposals))
    EACH(const Edit, edit, plan_edits(proposals, source)) {
      const Derived *cause = g_hash_table_lookup(causes, &edit->place);
      if (cause && !g_hash_table_contains(check.rejected, &edit->place))
        verdicts_add(verdicts,
                     (Finding){FINDING_EDIT, edit->place, place_intern(edit->place), edit->text,
                               reason_new(arena, BUILDS_DEMANDED, cause->old, cause->row->id),
                               cause->row->id, IN_STRING, .step = edit->step});
    }
}
