#include "edit/neighbour.h"
#include "refactor/rewrite/hits.h"
#include "refactor/rewrite/splice.h"
#include "refactor/rewrite/steps.h"

static guint count_tokens(const TdPattern *pattern) {
  guint count = 0;
  EACH(const TdPiece, piece, pattern->pieces)
    count += piece->kind == TD_PIECE_TOKEN;
  return count;
}

// A template that only adds to its pattern would match again, and add again, on each run.
static bool has_result_around(const Step *step, const Hit *hit) {
  g_autoptr(Arena) arena = arena_new();
  bool is_too_costly = false;
  for (const TdNode *node = hit->site.node; td_parent(node); node = td_parent(node))
    TD_EACH(sibling, td_parent(node), node->role) {
      if (sibling > node)
        break;
      const TdMatch *result =
          sibling == node || td_next(step->template->first)
              ? td_match_at(arena, step->template, hit->match->file, sibling, &is_too_costly)
              : NULL;
      // The hit must be the template's own text, not a part that it has captured.
      if (result && place_holds(td_row_place(result->file, result->row), hit->place) &&
          !td_match_captures(result, hit->place))
        return true;
    }
  return false;
}

static bool has_result(Program *program, const Step *step) {
  Step reverse = {step->kind, step->name, .selector = step->selector, .pattern = step->template};
  Verdicts discarded = verdicts_new(program_arena(program), program_diagnostics(program));
  return count_tokens(step->template) == 0 || hits_find(program, &reverse, &discarded)->len;
}

static bool is_several(const TdPattern *template, const TdMatch *match) {
  const TdPiece *hole = g_hash_table_lookup(template->holes, template->first);
  const TdRow *row = hole && hole->name ? td_match_capture(match, hole->name) : NULL;
  return td_next(template->first) || (row && (!row->first || row->first != row->last));
}

static void rewrite_hit(const Draft *draft, const Step *step, const Hit *hit) {
  const TdMatch *match = hit->match;
  splice_match(draft, atoms_of_match(draft, match),
               atoms_of_template(draft, step->template, match));
  const char *closer = td_pattern_is_statement(step->pattern) && is_several(step->template, match)
                           ? draft_open_braces(draft, match->file, match->row.first)
                           : "";
  Place whole = neighbour_place(neighbour_at(draft_tokens(draft, hit->place.source), hit->place));
  if (*closer)
    plan_append(draft->plan, (Place){whole.source, place_end(whole), 0}, closer);
}

Program *step_rewrite(Program *program, const Step *step, Verdicts *verdicts) {
  const GPtrArray *hits = hits_to_edit(program, step, true, verdicts);
  if (diagnostics_failed(program_diagnostics(program)))
    return program;
  Draft draft = draft_new(program);
  bool grows = count_tokens(step->template) > count_tokens(step->pattern);
  GPtrArray *done = arena_list(program_arena(program));
  // Backwards, so that a part has its own edits before it is moved.
  for (guint i = hits->len; i-- > 0;)
    if (grows && has_result_around(step, hits->pdata[i]))
      g_ptr_array_add(done, hits->pdata[i]);
    else
      rewrite_hit(&draft, step, hits->pdata[i]);
  if (plan_sources(draft.plan)->len) {
    EACH(const Hit, hit, done)
      verdicts_add(verdicts, (Finding){FINDING_MENTION, hit->place, step->name,
                                       .reason = REASON(HAS_RESULT_FORM)});
    return draft_finish(&draft, step, REASON(REWRITTEN), verdicts);
  }
  if (hits->len || has_result(program, step))
    diag_note(program_diagnostics(program), NOWHERE, REWRITE_ALREADY_APPLIED, step->name);
  else if (findings_count(verdicts->findings, FINDING_UNRESOLVED) == 0)
    hits_refuse_none(program, step);
  return program;
}
