// The written names that a plan takes away. The evaluation shows those of records and of strings.

#include "base/patterns.h"
#include "refactor/follow/passes.h"

#include <string.h>

enum { LONGEST_CALL = 200 };

// As in `NODE_NAME_CASE(Foo)`.
static bool is_macro_argument(Arena *arena, Place place) {
  const char *after = place_text(place) + place.length;
  uint32_t start = place.offset - MIN(place.offset, LONGEST_CALL);
  return *after && strchr(",)", *after) &&
         pattern_matches("\\b[A-Z][A-Z\\d_]*\\((\\s*[\\w:]+,)*\\s*\\z",
                         place_copy(arena, place_between(place.source, start, place.offset)));
}

static void add_symbol(Program *program, const Renaming *renaming, const Symbol *symbol,
                       Sweep *sweep) {
  const Occurrence *declaration = symbol_declaration(symbol);
  LostName lost = {LOST_INNER, renaming->group->name, renaming->new_name, declaration->place,
                   renaming->step->number};
  if (symbol->language == LANGUAGE_CXX) {
    lost.kind = LOST_CXX;
    EACH(const Occurrence, use,
         declaration->kind == KIND_ENUMERATOR || declaration->kind == KIND_TYPE
             ? symbol->occurrences
             : NULL)
      lost.may_be_quoted =
          lost.may_be_quoted || is_macro_argument(program_arena(program), use->place);
  } else if (declaration->kind == KIND_DEF && !*declaration->scope) {
    lost.kind = LOST_RECORD;
  } else if (declaration->kind != KIND_CLASS && declaration->kind != KIND_FIELD &&
             declaration->kind != KIND_DEFSET) {
    return;
  }
  if (!declaration->is_local)
    sweep_add(sweep, lost);
}

void lost_add(Program *program, const GPtrArray *renamings, const Verdicts *verdicts,
              Sweep *sweep) {
  EACH(const Renaming, renaming, renamings) {
    const SymbolGroup *group = renaming->group;
    EACH(const Symbol, symbol, group_meanings(program, group))
      add_symbol(program, renaming, symbol, sweep);
    if (group->has_labels)
      sweep_add(sweep, (LostName){LOST_LABEL, group->name, renaming->new_name, group_place(group),
                                  renaming->step->number});
    if (renaming_origin(renaming).source)
      g_ptr_array_add(verdicts->sought,
                      ARENA_KEEP(verdicts->arena, Sought, group->name,
                                 renaming_origin(renaming).source->path, renaming->step->number));
  }
  EACH(const Finding, finding, verdicts->findings)
    if (finding->text && place_is_tablegen(finding->place) &&
        (finding->reason->id == REASON_STRING || finding->reason->id == REASON_STRING_IN_FIELD))
      sweep_add(sweep, (LostName){LOST_STRING, finding->name, intern_string(finding->text),
                                  finding->place, finding->step});
}
