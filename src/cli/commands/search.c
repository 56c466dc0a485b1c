#include "base/patterns.h"
#include "cli/command.h"
#include "print/json.h"
#include "print/text.h"
#include "refactor/rewrite/hits.h"
#include "refactor/select/select.h"

#include <stdio.h>
#include <string.h>

// The text of an option as a file, so that an error can point into it.
static const Source *source_of(Arena *arena, const char *name, const char *text) {
  return source_new(arena, name, arena_printf(arena, "%s", text), strlen(text));
}

static Step *read_step(Invocation *invocation, const char *where) {
  Arena *arena = invocation->arena;
  Diagnostics *diagnostics = invocation->diagnostics;
  const Source *source = source_of(arena, "<pattern>", invocation->operands[0]);
  Step *step = command_step(invocation, source->text);
  TdPatternFault fault = {0};
  step->kind = STEP_REWRITE;
  step->pattern = td_pattern_parse(arena, source->text, &fault);
  if (!step->pattern)
    diag_invalid(diagnostics, ((Place){source, (uint32_t)fault.offset, 0}), INVALID_PATTERN,
                 fault.message);
  const GPtrArray *documents =
      where && step->pattern
          ? document_parse(arena, source_of(arena, "<where>", where), diagnostics)
          : NULL;
  if (documents && documents->len)
    step->filters = filters_read(arena, documents->pdata[0], step->pattern, diagnostics);
  return step;
}

static json_t *json_of_hit(Arena *arena, const Hit *hit) {
  json_t *entry = json_of_place(hit->place);
  json_t *captures = json_object();
  for (const TdBinding *hole = hit->match->bindings; hole; hole = hole->earlier) {
    Place place = td_row_place(hit->match->file, hole->row);
    if (hole->name)
      json_object_set_new(captures, hole->name, json_of_text(place_copy(arena, place)));
  }
  json_object_set_new(entry, "text", json_of_text(place_copy(arena, hit->place)));
  json_object_set_new(entry, "captures", captures);
  return entry;
}

static void print_hit(Arena *arena, const Hit *hit) {
  print_plain(stdout, "%s: %s\n", print_location(arena, hit->place),
              pattern_replace(arena, "\\s*[\\r\\n]\\s*", place_copy(arena, hit->place), " "));
}

static void search(Invocation *invocation, Step *step) {
  Arena *arena = invocation->arena;
  Program *program = command_open(invocation);
  if (!program || !select_check_path(program, step))
    return;
  Verdicts verdicts = verdicts_new(arena, invocation->diagnostics);
  const GPtrArray *hits = hits_find(program, step, &verdicts);
  json_t *matches = json_array();
  EACH(const Hit, hit, hits)
    if (invocation->as_json)
      json_array_append_new(matches, json_of_hit(arena, hit));
    else
      print_hit(arena, hit);
  json_object_set_new(invocation->report, "matches", matches);
  print_findings(verdicts.findings, invocation->is_verbose, invocation->diagnostics);
  g_string_append_printf(invocation->summary, "%u match%s\n", hits->len,
                         hits->len == 1 ? "" : "es");
  command_passes(invocation);
}

static void run(Invocation *invocation, char **arguments) {
  g_autofree char *where = NULL;
  const GOptionEntry entries[] = {{"at", 0, 0, G_OPTION_ARG_FILENAME, &invocation->at,
                                   "Search only the files whose paths end so", "FILE"},
                                  {"where", 0, 0, G_OPTION_ARG_FILENAME, &where,
                                   "Keep the matches that a rule's 'where' would", "YAML"},
                                  {0}};
  if (!command_parse(invocation, &command_search, arguments, WITH_REPORT, entries))
    return;
  if (invocation->operands[1])
    command_misuse(invocation, &command_search, "search takes one pattern; put it in quotes");
  else
    search(invocation, read_step(invocation, where));
}

const Command command_search = {
    "search",
    "PATTERN",
    "Print the matches of a pattern in TableGen.\n"
    "In it, @name stands for one node and @name... for a run of nodes.",
    "  tdrefactor search '(i1 (add @operands...))'\n"
    "  tdrefactor search 'let Size = @n;' --where '{parent: InstSI, file: AMDGPU/*}'\n",
    run,
};
