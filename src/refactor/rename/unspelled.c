// No search finds a use that spells no name. So for the few names that can have one, the files that
// see the symbol are compiled, and an error that the rename brings is such a use.
//   for (int slot : ring)  // Needs Ring::begin.

#include "refactor/rename/protocols.h"
#include "refactor/rename/stages.h"

// Each takes seconds in a large tree.
enum { MOST_UNITS = 24 };

// The files to compile; none for most symbols.
static GPtrArray *units_at_risk(Program *program, const SymbolGroup *group) {
  Arena *arena = program_arena(program);
  GHashTable *units = arena_table(arena);
  EACH(const Symbol, symbol, group_symbols(program, group))
    EACH(const Occurrence, declaration, symbol->declarations)
      if (symbol->language == LANGUAGE_CXX && cxx_may_be_used_unspelled(symbol->name, declaration))
        EACH(char, unit,
             cxx_graph_units(arena, program_graph(program), declaration->place.source->path))
          g_hash_table_add(units, unit);
  return table_keys(arena, units);
}

// Edits hardly add lines, so the line and the column serve for the file as the user has it.
static Place place_before(Program *before, Place place) {
  const Source *source = snapshot_read(program_snapshot(before), place.source->path);
  Place line = source_line(source, MIN(place_line(place), source->line_count));
  uint32_t column = place.offset - source_line(place.source, place_line(place)).offset;
  return place_between(source, line.offset + (column < line.length ? column : 0), place_end(line));
}

static void report_new_errors(Program *before, Program *after, const Renaming *renaming,
                              const GPtrArray *units, Verdicts *verdicts) {
  const GPtrArray *errors = cxx_index_errors(program_cxx(after), units);
  // A tree without its generated files has errors all along.
  GHashTable *known = place_table(verdicts->arena);
  EACH(const CxxError, error, errors->len ? cxx_index_errors(program_cxx(before), units) : NULL)
    g_hash_table_add(known,
                     place_keep(verdicts->arena,
                                plan_move(verdicts->plan, program_snapshot(after), error->place)));
  EACH(CxxError, error, errors)
    if (!g_hash_table_contains(known, &error->place))
      verdicts_add(verdicts,
                   (Finding){.kind = FINDING_UNRESOLVED,
                             .place = place_before(before, error->place),
                             .name = renaming->group->name,
                             .reason = reason_new(verdicts->arena, NEEDED_UNSPELLED, error->text),
                             .step = renaming->step->number,
                             .is_caveat = true});
}

void unspelled_check(Program *before, Program *after, const GPtrArray *renamings,
                     Verdicts *verdicts) {
  EACH(const Renaming, renaming, renamings) {
    if (renaming->group->successors)
      continue;
    const GPtrArray *units = units_at_risk(before, renaming->group);
    if (units->len > MOST_UNITS)
      verdicts_caveat(verdicts, group_place(renaming->group),
                      reason_new(verdicts->arena, TOO_MANY_TO_COMPILE, units->len),
                      renaming->step->number);
    else if (units->len)
      report_new_errors(before, after, renaming, units, verdicts);
  }
}
