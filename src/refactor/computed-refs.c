#include "refactor/computed.h"
#include "refactor/spellings.h"
#include "refactor/traced.h"
#include "td-eval/text.h"

typedef struct {
  const char *name;
  Verdicts *verdicts;
  GHashTable *sources;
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
    g_hash_table_add(listing->sources, (Source *)unit->file->source);
}

bool computed_list_references(Program *program, const Step *step, Verdicts *verdicts) {
  Listing listing = {step->name, verdicts, arena_table(program->arena)};
  if (computed_may_select(&step->selector))
    traced_each(traced_roots_for(program, step->name, step->selector.file), visit, &listing);
  if (g_hash_table_size(listing.sources) == 0)
    return false;
  GPtrArray *names = arena_list(program->arena);
  g_ptr_array_add(names, (char *)step->name);
  GHashTable *unchanged = arena_string_table(program->arena);
  g_hash_table_add(unchanged, (char *)step->name);
  spellings_classify(program, names, unchanged, listing.sources, verdicts);
  return true;
}
