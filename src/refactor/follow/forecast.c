// A word that comes late is sought only in the files whose sketches may have it. For hundreds of
// short ones, such as the `ADD8rr` of `defm ADD`, those are all files, which would be read twice.

#include "refactor/follow/forecast.h"

#include "edit/respell.h"
#include "links/subjects.h"
#include "program/evaluations.h"
#include "refactor/sweep/sweep.h"
#include "td-eval/text.h"

typedef struct {
  Program *program;
  LinkView view;
  GString *new;
} Forecast;

static void expect_spelling(const LinkSpelling *old, void *context) {
  const Forecast *forecast = context;
  if (old->row->kind == LINK_CODE || old->row->kind == LINK_STRING ||
      !template_fill(old->template, old->subject, forecast->view, forecast->new, NULL) ||
      g_string_equal(old->text, forecast->new))
    return;
  search_expect(program_search(forecast->program), old->text->str);
  if (old->row->kind != LINK_TEXT && forecast->new->len)
    search_expect(program_search(forecast->program), forecast->new->str);
}

static void forecast_root(const TdRoot *root, const Evaluation *evaluation, void *context) {
  Forecast *forecast = context;
  Program *program = forecast->program;
  if (!evaluation)
    return;
  EACH(const EvRecord, def, evaluation->defs)
    if (respell_cause(forecast->view.plan, def->name))
      sweep_expect_name(program, intern_string(ev_text(def->name)));
  g_autoptr(Arena) scratch = arena_new();
  subjects_spell_changing(
      evaluation, home_of(program, root, evaluation),
      subjects_rows(scratch, program_link_table(program), LINK_GENERATED, LINK_STRING),
      &forecast->view, expect_spelling, forecast);
}

void forecast_names(Program *program, const Plan *plan) {
  Forecast forecast = {program, {plan}, arena_string(program_arena(program))};
  traced_each(program, program_affected_roots(program, plan_sources(plan)), forecast_root,
              &forecast);
}
