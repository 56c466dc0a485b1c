#include "cli/print-problems.h"

#include "check/problem.h"
#include "print/json.h"

#include <stdio.h>
#include <string.h>

static const char *const descriptions[PROBLEM_KIND_COUNT] = {
    [PROBLEM_RETIRED] = "A name that a rule has renamed",
    [PROBLEM_REPLACED] = "A use that a rule has replaced",
    [PROBLEM_HALF_DONE] = "A use of a declaration that is renamed or removed",
    [PROBLEM_BROKEN_LINK] = "A string or a generated name that names nothing",
    [PROBLEM_COMMENT] = "An old name in a comment that closes a block",
};

static const char *level_of(const Problem *problem) {
  return problem->kind == PROBLEM_COMMENT ? "warning" : "error";
}

void print_problems(const GPtrArray *problems, Diagnostics *diagnostics) {
  GHashTable *origins = place_table(diagnostics->arena);
  EACH(Problem, problem, problems) {
    g_autofree char *message = problem_message(problem);
    if (problem->is_fixed)
      diag_note(diagnostics, problem->place, FIXED, problem->message);
    else
      diag(diagnostics, problem->kind == PROBLEM_COMMENT ? SEVERITY_WARNING : SEVERITY_REFUSAL,
           problem->place, STALE_NAME, message, problem_kind_id(problem->kind));
    diagnostics_offer(diagnostics, problem->fix);
    if (problem->origin.source && !problem->is_fixed && g_hash_table_add(origins, &problem->origin))
      diag_note(diagnostics, problem->origin, CAME_FROM_HERE);
  }
}

json_t *json_of_problems(const GPtrArray *problems) {
  json_t *list = json_array();
  EACH(const Problem, problem, problems) {
    g_autofree char *message = problem_message(problem);
    json_t *entry = json_of_place(problem->place);
    json_object_update_new(
        entry, json_pack("{s:s, s:s, s:o, s:o, s:b}", "kind", problem_kind_id(problem->kind),
                         "severity", level_of(problem), "name", json_of_text(problem->name),
                         "message", json_of_text(message), "fixed", problem->is_fixed));
    if (problem->successor)
      json_object_set_new(entry, "new", json_of_text(problem->successor));
    if (problem->fix)
      json_object_set_new(entry, "fix",
                          json_pack("{s:i, s:o}", "length", (int)problem->place.length, "text",
                                    json_of_text(problem->fix)));
    if (problem->rule && problem->rule->title)
      json_object_set_new(entry, "rule", json_of_text(problem->rule->title));
    json_array_append_new(list, entry);
  }
  return list;
}

// SARIF and GitHub count characters, not bytes.
static int character_column(const Source *source, uint32_t offset) {
  Place line = source_line(source, source_line_of(source, offset));
  size_t length = offset - MIN(offset, line.offset);
  return 1 + (int)(g_utf8_validate_len(place_text(line), length, NULL)
                       ? g_utf8_strlen(place_text(line), (gssize)length)
                       : (glong)length);
}

static json_t *sarif_result(const Problem *problem) {
  Place place = problem->place;
  g_autofree char *message = problem_message(problem);
  g_autofree char *uri = g_uri_escape_string(place.source->path, "/", false);
  json_t *file = json_pack("{s:s, s:s}", "uri", uri, "uriBaseId", "%SRCROOT%");
  json_t *region = json_pack("{s:i, s:i, s:i, s:i}", "startLine", (int)place_line(place),
                             "startColumn", character_column(place.source, place.offset), "endLine",
                             (int)source_line_of(place.source, place_end(place)), "endColumn",
                             character_column(place.source, place_end(place)));
  json_t *result =
      json_pack("{s:s, s:i, s:s, s:{s:o}, s:[{s:{s:o, s:o}}]}", "ruleId",
                problem_kind_id(problem->kind), "ruleIndex", (int)problem->kind, "level",
                level_of(problem), "message", "text", json_of_text(message), "locations",
                "physicalLocation", "artifactLocation", file, "region", region);
  if (problem->fix)
    json_object_set_new(result, "fixes",
                        json_pack("[{s:[{s:O, s:[{s:O, s:{s:o}}]}]}]", "artifactChanges",
                                  "artifactLocation", file, "replacements", "deletedRegion", region,
                                  "insertedContent", "text", json_of_text(problem->fix)));
  return result;
}

void print_sarif(const GPtrArray *problems, bool has_run) {
  json_t *rules = json_array();
  json_t *results = json_array();
  for (ProblemKind kind = 0; kind < PROBLEM_KIND_COUNT; kind++)
    json_array_append_new(rules, json_pack("{s:s, s:{s:s}}", "id", problem_kind_id(kind),
                                           "shortDescription", "text", descriptions[kind]));
  EACH(const Problem, problem, problems)
    if (!problem->is_fixed)
      json_array_append_new(results, sarif_result(problem));
  json_t *log = json_pack("{s:s, s:s, s:[{s:{s:{s:s, s:s, s:o}}, s:[{s:b}], s:s, s:o}]}", "$schema",
                          "https://json.schemastore.org/sarif-2.1.0.json", "version", "2.1.0",
                          "runs", "tool", "driver", "name", "tdrefactor", "version",
                          TDREFACTOR_VERSION, "rules", rules, "invocations", "executionSuccessful",
                          has_run, "columnKind", "unicodeCodePoints", "results", results);
  json_dumpf(log, stdout, JSON_INDENT(2));
  putchar('\n');
  json_decref(log);
}

static const char *github_escape(Arena *arena, const char *text, const char *special) {
  GString *escaped = arena_string(arena);
  for (; *text; text++)
    if (strchr(special, *text) || g_ascii_iscntrl(*text))
      g_string_append_printf(escaped, "%%%02X", *text);
    else
      g_string_append_c(escaped, *text);
  return escaped->str;
}

void print_github(Arena *arena, const GPtrArray *problems) {
  EACH(const Problem, problem, problems) {
    Place place = problem->place;
    g_autofree char *message = problem_message(problem);
    if (!problem->is_fixed)
      printf("::%s file=%s,line=%u,col=%d,title=%s::%s\n", level_of(problem),
             github_escape(arena, place.source->path, "%:,"), place_line(place),
             character_column(place.source, place.offset), problem_kind_id(problem->kind),
             github_escape(arena, message, "%"));
  }
}
