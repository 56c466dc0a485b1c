#include "program/traced.h"
#include "refactor/rename/computed.h"
#include "td-eval/text.h"

typedef struct {
  const char *name;
  Verdicts *verdicts;
  Deriver *deriver;
} Listing;

static void add_pieces(const Listing *listing, const EvValue *string, const char *reason) {
  for (uint32_t i = 0; i < string->count; i++) {
    Place origin = ev_piece_origin(string->items[i]);
    if (origin.source && !plan_touches(listing->verdicts->plan, origin))
      verdicts_add(listing->verdicts,
                   (Finding){FINDING_EDIT, origin, place_intern(origin), place_intern(origin),
                             place_is(origin, listing->name) ? "use" : reason});
  }
}

static void visit(const TdRoot *root, const Evaluation *evaluation, void *context) {
  const Listing *listing = context;
  const EvRecord *def = evaluation ? ev_find_def(evaluation, listing->name) : NULL;
  if (!def || def->is_anonymous)
    return;
  add_pieces(listing, def->name, "a piece of its name");
  EACH(const EvLookup, lookup, evaluation->lookups)
    if (lookup->def == def)
      add_pieces(listing, lookup->name, "builds its name for a lookup");
  EACH(const TdUnit, unit, root->units)
    g_hash_table_add(listing->deriver->sources, (Source *)unit->file->source);
  derive_root(listing->deriver, root, evaluation);
}

bool computed_list_references(Program *program, const Step *step, Deriver *deriver) {
  Listing listing = {step->name, deriver->verdicts, deriver};
  if (computed_may_select(&step->selector))
    traced_each(traced_roots_for(program, step->name, step->selector.file), visit, &listing);
  if (g_hash_table_size(deriver->sources) == 0)
    return false;
  g_ptr_array_add(deriver->computed, (char *)step->name);
  g_hash_table_insert(deriver->new_names, (char *)step->name, (char *)deriver->view.name);
  return true;
}
