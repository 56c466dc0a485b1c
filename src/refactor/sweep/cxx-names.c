// What a renamed C++ symbol may leave behind outside C++:
//   Menu.mm, Kernel.cu, Config.h.in      code that includes its header, or becomes one
//   printers.py                          a script that names it and its class
//   let Name = "Mem";                    generated code may call `isMem`, if nothing else does

#include "base/name-parts.h"
#include "base/paths.h"
#include "base/patterns.h"
#include "base/words.h"
#include "cxx/names.h"
#include "refactor/sweep/holds.h"
#include "rule/rule.h"

#include <string.h>

static void report(Sweep *sweep, const LostName *lost, Place place, const Reason *reason) {
  LostKey key = {lost, .text = lost->old};
  hold_report(sweep, &(Hold){&key, place, place, true}, reason, IN_TEXT, ROW_NONE, NULL);
}

// The declaration is in view, or the file is included, or CMake makes a header of it.
static bool is_compiled(Program *program, const Source *source, const Symbol *symbol) {
  const char *path = source->path;
  CxxGraph *graph = program_graph(program);
  g_autofree char *made = g_str_has_suffix(path, ".in") || g_str_has_suffix(path, ".cmake")
                              ? g_strndup(path, (size_t)(strrchr(path, '.') - path))
                              : NULL;
  EACH(const Occurrence, declaration, symbol->declarations) {
    const char *declaring = declaration->place.source->path;
    if (cxx_graph_sees(graph, path, declaring))
      return true;
    if (made && language_of(made) == LANGUAGE_CXX &&
        reach_nearness(reach_of(program, declaring), source) >= REACH_PROJECT)
      return true;
    EACH(const char, includer, path_is_test_input(path) ? NULL : cxx_graph_includers(graph, path))
      if (cxx_graph_sees(graph, includer, declaring))
        return true;
  }
  return false;
}

static bool may_be_named_in(Program *program, const Source *script, const Symbol *symbol) {
  const Occurrence *declaration = symbol_declaration(symbol);
  const char *scope = cxx_scope_tail(declaration->scope);
  return name_is_distinctive(symbol->name) && !reach_is_test(program, script) &&
         reach_nearness(reach_of(program, declaration->place.source->path), script) >=
             REACH_PROJECT &&
         (*scope ? strstr(script->text, scope) != NULL
                 : !cxx_is_source(declaration->place.source->path));
}

static void sweep_other_files(Sweep *sweep, const LostName *lost, const Symbol *symbol) {
  Program *program = sweep->program;
  EACH(const Source, source, program_sources(program, lost->old, LANGUAGE_TEXT)) {
    if (reach_is_prose(program, source->path) || rule_is_in(source->path, source->text))
      continue;
    g_autoptr(Arena) scratch = arena_new();
    bool is_code = is_compiled(program, source, symbol);
    EACH(const CxxSighting, sighting, is_code ? cxx_outline(scratch, source, lost->old) : NULL)
      if (sighting->role == ROLE_UNDECLARED && !(sighting->kind && sighting->function))
        report(sweep, lost, sighting->place, REASON(IN_UNREAD_CODE));
    EACH(const Place, place,
         !is_code && may_be_named_in(program, source, symbol)
             ? word_places(scratch, source_whole(source), lost->old)
             : NULL) {
      Place line = source_line(source, place_line(*place));
      if (!pattern_matches("(^|\\s)(#|//)",
                           place_copy(scratch, place_between(source, line.offset, place->offset))))
        report(sweep, lost, *place, reason_new(sweep->arena, LEFT_IN_SCRIPT, lost->old));
    }
  }
}

static bool is_uncalled(const Symbol *symbol) {
  SymbolKind kind = symbol_declaration(symbol)->kind;
  return (kind == KIND_FUNCTION || kind == KIND_METHOD) &&
         symbol->occurrences->len == symbol->declarations->len;
}

// A link has then followed the name into TableGen.
static bool edits_tablegen(const Sweep *sweep, unsigned step) {
  EACH(const Source, source, plan_sources(sweep->verdicts->plan))
    EACH(const Edit, edit,
         language_of(source->path) == LANGUAGE_TABLEGEN ? plan_edits(sweep->verdicts->plan, source)
                                                        : NULL)
      if (edit->step == step)
        return true;
  return false;
}

// A def's name, or a whole string, that the old name holds and the new one does not. For a
// symbol that is used by hand, it must follow the folder's name, as in `KiteInstPrinter`.
static void report_makers(Sweep *sweep, const LostName *lost, const Source *source, bool is_used) {
  const char *folder = path_base(path_folder(source->path));
  if (is_used && !(*folder && g_str_has_prefix(lost->old, folder)))
    return;
  g_autoptr(Arena) scratch = arena_new();
  Tokens tokens = tokens_of(scratch, source, LANGUAGE_TABLEGEN);
  for (int at = 0; at < tokens.count; at++) {
    Place place = tokens.items[at].place;
    bool is_string = tokens.items[at].kind == TOKEN_STRING && place.length > 2;
    place = is_string ? (Place){source, place.offset + 1, place.length - 2} : place;
    const char *word =
        is_string || tokens_is(tokens, at - 1, "def") ? place_copy(scratch, place) : NULL;
    const char *within = word ? strstr(lost->old, word) : NULL;
    bool is_suffix = is_string && word && !strcmp(lost->old + strlen(folder) * is_used, word);
    if (within && within > lost->old && (!is_used || is_suffix) && !g_ascii_islower(*word) &&
        !strstr(lost->new, word) && name_has_edge(lost->old, (size_t)(within - lost->old)) &&
        name_has_edge(lost->old, (size_t)(within - lost->old) + place.length) &&
        !g_hash_table_contains(sweep->finding_at, &place) &&
        reach_sees_output(reach_of(sweep->program, source->path), lost->origin.source->path))
      verdicts_add(sweep->verdicts,
                   (Finding){FINDING_UNRESOLVED, place, place_intern(place),
                             .reason = reason_new(sweep->arena, MAY_MAKE_NAME, lost->old),
                             .setting = IN_STRING, .step = lost->step});
  }
}

static void sweep_makers(Sweep *sweep, const LostName *lost, bool is_used) {
  const char *declaring = lost->origin.source->path;
  Snapshot *snapshot = program_snapshot(sweep->program);
  EACH(const char, path, snapshot_files_in(snapshot, LANGUAGE_TABLEGEN))
    if (path_is_under(declaring, path_folder(path)) && snapshot_read(snapshot, path))
      report_makers(sweep, lost, snapshot_read(snapshot, path), is_used);
}

void sweep_cxx_names(Sweep *sweep) {
  EACH(const LostName, lost, sweep->lost) {
    if (lost->kind != LOST_CXX)
      continue;
    g_ptr_array_add(sweep->verdicts->sought, ARENA_KEEP(sweep->arena, Sought, lost->old,
                                                        lost->origin.source->path, lost->step));
    const Symbol *symbol =
        usage_symbol_at(program_usage(sweep->program, lost->old, LANGUAGE_CXX), lost->origin);
    if (!symbol)
      continue;
    sweep_other_files(sweep, lost, symbol);
    if (!edits_tablegen(sweep, lost->step))
      sweep_makers(sweep, lost, !is_uncalled(symbol));
  }
}
