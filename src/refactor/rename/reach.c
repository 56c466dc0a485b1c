#include "refactor/rename/reach.h"

#include "program/traced.h"
#include "td-eval/text.h"

struct FieldReach {
  Arena *arena;
  const char *field;
  GHashTable *origins; // Source -> each Place of it that is in the field. Has all evaluated files.
  GHashTable *seen;
};

static void collect(FieldReach *reach, const EvValue *value) {
  if (!value || value->plain == value || !g_hash_table_add(reach->seen, (EvValue *)value))
    return;
  for (uint32_t i = 0; i < value->count; i++) {
    Place origin = value->kind == EV_STRING ? ev_piece_origin(value->items[i]) : NOWHERE;
    if (origin.source)
      g_ptr_array_add(table_list(reach->arena, reach->origins, origin.source),
                      place_keep(reach->arena, origin));
    else
      collect(reach, value->items[i]);
  }
}

static void visit(const TdRoot *root, const Evaluation *evaluation, void *context) {
  FieldReach *reach = context;
  if (!evaluation)
    return;
  EACH(const TdUnit, unit, root->units)
    table_list(reach->arena, reach->origins, unit->file->source);
  EACH(const EvRecord, def, evaluation->defs)
    collect(reach, ev_record_value(def, reach->field));
  g_hash_table_remove_all(reach->seen);
}

FieldReach *reach_of_field(Program *program, const char *field, const GPtrArray *sources) {
  Arena *arena = program_arena(program);
  FieldReach *reach =
      ARENA_KEEP(arena, FieldReach, arena, field, arena_table(arena), arena_table(arena));
  traced_each(program_affected_roots(program, sources), visit, reach);
  return reach;
}

bool reach_is_known(const FieldReach *reach, Place place) {
  return g_hash_table_contains(reach->origins, place.source);
}

bool reach_has(const FieldReach *reach, Place place) {
  EACH(const Place, origin, g_hash_table_lookup(reach->origins, place.source))
    if (place_holds(*origin, place))
      return true;
  return false;
}
