// Each pass reads the plan that those before it have made, so their order matters:
// 1. Written names, then the strings that build or look up one. These edit TableGen's tokens.
// 2. Evaluation under that plan. It mends lookups, which may rename more records, and only then
//    fills in the link rows. That gives the derived names.
// 3. The hand-written C++ that a derived name demands. It is renamed too, so 1 and 2 repeat for it.
// 4. The uses of derived names, now that all are known: in strings, C++ and macros, then in tests,
//    which pass over what is edited already.
// 5. Reports on what the plan splits or leaves behind.
// 6. The sweep for what no link explains, and for C++ that relies on the order of names.
// 7. Prose, which follows the verdicts on all code of its spelling.

#include "refactor/follow/follow.h"

#include "links/fragments.h"
#include "program/evaluations.h"
#include "refactor/follow/generated.h"
#include "refactor/follow/learn.h"
#include "refactor/follow/mirrors.h"
#include "refactor/follow/passes.h"
#include "refactor/follow/prose.h"
#include "refactor/sweep/order.h"

static bool is_spelled_class(Program *program, Place place) {
  EACH(const TdSite, site, td_project_sites(program_td(program), place)) {
    const TdDecl *decl = td_slot(site->unit, site->node);
    EACH(const LinkRow, row,
         decl && decl->kind == TD_DECL_CLASS ? program_link_table(program)->rows : NULL)
      EACH(const LinkTemplate, spelling, row->spellings)
        EACH(const char, class, template_reads(spelling, "CLASS") ? row->classes : NULL)
          if (td_record_derives_from(decl->record, class))
            return true;
  }
  return false;
}

static bool is_declared_in_code(Program *program, Place place) {
  EACH(const Fragment, fragment, fragments_of(program, place_intern(place)))
    if (fragment->row && fragment->row->declares && place_compare(fragment->place, place) == 0)
      return true;
  return false;
}

// The files in which an edit, though of no record's name, can change what a row spells.
static GPtrArray *telling_sources(Program *program, const Verdicts *verdicts, guint first) {
  GPtrArray *sources = arena_list(program_arena(program));
  for (guint i = first; i < verdicts->findings->len; i++) {
    const Finding *finding = verdicts->findings->pdata[i];
    Place place = finding->place;
    if (finding->text && place_is_tablegen(place) &&
        (place_is_quoted(place) || is_declared_in_code(program, place) ||
         (finding->is_declaration && is_spelled_class(program, place))))
      list_add_once(sources, place.source);
  }
  return sources;
}

typedef struct {
  Deriver deriver;
  GPtrArray *failed; // The roots that do not evaluate.
} Undoing;

static void derive_visited(const TdRoot *root, const Evaluation *evaluation, void *context) {
  Undoing *leftovers = context;
  if (evaluation)
    derive_root(&leftovers->deriver, root, evaluation);
  else
    g_ptr_array_add(leftovers->failed, (TdRoot *)root);
}

static void derive_leftovers(Program *program, const Plan *undoing, const Deriver *forward) {
  Arena *arena = program_arena(program);
  Undoing leftovers = {*forward, arena_list(arena)};
  leftovers.deriver.view = (LinkView){undoing};
  leftovers.deriver.is_backward = true;
  traced_each(program, program_affected_roots(program, plan_sources(undoing)), derive_visited,
              &leftovers);

  // A root that dangling uses have broken evaluates once those are mended.
  const Plan *plan = forward->verdicts->plan;
  Program *mended = leftovers.failed->len ? program_after(program, plan) : program;
  if (mended == program)
    return;
  Plan *moved = plan_new(arena);
  EACH(const Source, source, plan_sources(undoing))
    EACH(const Edit, edit, plan_edits(undoing, source))
      plan_add_for(moved, plan_move(plan, program_snapshot(mended), edit->place), edit->text,
                   edit->step);
  Verdicts discarded = verdicts_new(arena, diagnostics_new(arena));
  leftovers.deriver.view = (LinkView){moved};
  leftovers.deriver.verdicts = &discarded;
  traced_each(program, td_project_rebind(program_td(mended), program_td(program), leftovers.failed),
              derive_visited, &leftovers);
}

static GPtrArray *with_namesakes(Arena *arena, const GPtrArray *all, const GPtrArray *some) {
  GPtrArray *alike = arena_list(arena);
  EACH(Renaming, renaming, all)
    EACH(const Renaming, other, some)
      if (other->group->name == renaming->group->name)
        list_add_once(alike, renaming);
  return alike;
}

// A demanded method may stand in further strings, and those may demand more.
static void follow_demands(Deriver *deriver, GPtrArray *renamings, const Step *step,
                           const Leftovers *leftovers) {
  Program *program = deriver->program;
  Verdicts *verdicts = deriver->verdicts;
  for (guint done = 0;
       done < deriver->derived->len && !diagnostics_failed(verdicts->diagnostics);) {
    GPtrArray *more = demanded_renamings(program, deriver->derived, done, step, verdicts);
    done = deriver->derived->len;
    renamings_complete(program, more);
    g_ptr_array_extend(renamings, more, NULL, NULL);
    guint first = verdicts->findings->len;
    classify_renamings(program, with_namesakes(program_arena(program), renamings, more), verdicts);
    computed_follow(program, NULL, telling_sources(program, verdicts, first), deriver, leftovers);
  }
}

// A row that goes by convention may spell what does not exist.
static bool is_real(const Derived *derived, const Verdicts *verdicts) {
  EACH(const Finding, finding, derived->row->needs_together ? verdicts->findings : NULL)
    if (finding->name == derived->old && finding->kind == FINDING_EDIT)
      return true;
  return !derived->row->needs_together;
}

static void announce_visible(Program *program, const GPtrArray *derived, const Verdicts *verdicts) {
  EACH(const LinkRow, row, program_link_table(program)->rows) {
    const Derived *first = NULL;
    g_autoptr(GHashTable) names = g_hash_table_new(NULL, NULL);
    EACH(const Derived, one, row->visible ? derived : NULL)
      if (one->row == row && !one->is_leftover && is_real(one, verdicts) &&
          g_hash_table_add(names, (char *)one->old))
        first = first ? first : one;
    guint others = g_hash_table_size(names) - 1;
    if (first)
      diag_note(verdicts->diagnostics, first->origin, VISIBLE_CHANGE, row->visible, first->old,
                first->new,
                others ? arena_printf(program_arena(program), ", and %u more", others) : "");
  }
}

void follow_renamings(Deriver *deriver, GPtrArray *renamings, const Step *step,
                      const Plan *undoing) {
  Program *program = deriver->program;
  Verdicts *verdicts = deriver->verdicts;
  GPtrArray *strings = arena_list(program_arena(program));
  EACH(Source, source, plan_sources(verdicts->plan))
    g_ptr_array_add(strings, source);
  guint first = verdicts->findings->len;
  classify_renamings(program, renamings, verdicts);
  demanded_accept(program, embedded_propose(program, renamings, verdicts->plan), renamings,
                  verdicts);
  emitters_follow(program, renamings, verdicts);
  g_ptr_array_extend(strings, telling_sources(program, verdicts, first), NULL, NULL);
  // A probe's name says nothing of where the record will stand.
  Leftovers leftovers = {
      verdicts->sweeps ? sweep_new(program, verdicts) : NULL,
      verdicts->sweeps && !deriver->view.name ? arena_list(program_arena(program)) : NULL};
  computed_follow(program, renamings, strings, deriver, &leftovers);
  if (leftovers.sweep) {
    lost_add(program, renamings, verdicts, leftovers.sweep);
    sweep_expect(leftovers.sweep);
  }
  if (undoing && plan_sources(undoing)->len)
    derive_leftovers(program, undoing, deriver);
  lessons_derive(verdicts->lessons, deriver);
  // One pass over the disk serves all that follows.
  EACH(const Derived, derived, deriver->derived)
    if (derived->row->kind != LINK_CODE && derived->row->kind != LINK_DEMANDED) {
      search_expect(program_search(program), derived->old);
      if (derived->row->kind != LINK_TEXT)
        search_expect(program_search(program), derived->new);
    }
  computed_classify(program, deriver);
  follow_demands(deriver, renamings, step, &leftovers);
  if (diagnostics_failed(verdicts->diagnostics))
    return;
  embedded_judge(program, renamings, deriver->derived, verdicts);
  generated_follow(program, deriver->derived, renamings, verdicts);
  text_follow(program, deriver->derived, verdicts);
  mirrors_report(program, renamings, deriver->derived, verdicts);
  emitters_conclude(program, deriver->derived, verdicts);
  announce_visible(program, deriver->derived, verdicts);
  EACH(const Derived, derived, deriver->derived)
    g_ptr_array_add(verdicts->spelled,
                    ARENA_KEEP(verdicts->arena, Spelled, derived->old, derived->new,
                               derived->row->id, derived->row->is_glued));
  if (leftovers.sweep && !diagnostics_failed(verdicts->diagnostics)) {
    lost_add(program, renamings, verdicts, leftovers.sweep);
    EACH(const Derived, derived, deriver->derived)
      sweep_add_linked(leftovers.sweep, derived);
    sweep_run(leftovers.sweep);
    order_judge(program, leftovers.families, verdicts);
  }
  prose_settle(program, verdicts);
}
