#include "check/fix.h"

#include "base/patterns.h"
#include "repo/index.h"
#include "repo/lines.h"
#include "write/write.h"

// The same bytes in another version of the file; nowhere if their line differs there.
static Place same_place(Place place, const Source *file, LineMap lines) {
  uint32_t number = lines.new_of_old[place_line(place)];
  if (!number)
    return NOWHERE;
  Place own = source_line(place.source, place_line(place));
  Place line = source_line(file, number);
  return place_intern(own) == place_intern(line)
             ? (Place){file, line.offset + place.offset - own.offset, place.length}
             : NOWHERE;
}

static const char *with_line_ends_of(Arena *arena, Place place, const char *text) {
  return pattern_replace(arena, "\\r\\n|\\n\\r?|\\r", text,
                         source_newline(place.source, place.offset));
}

static GPtrArray *planned_sources(Arena *arena, const Plan *plan) {
  GPtrArray *sources = arena_list(arena);
  EACH(const Source, source, plan_sources(plan)) {
    const GString *text = plan_text(plan, source_whole(source));
    g_ptr_array_add(sources, (Source *)source_new(arena, source->path, text->str, text->len));
  }
  return sources;
}

void fix_problems(Arena *arena, const CheckQuery *query, const GPtrArray *problems,
                  Diagnostics *diagnostics) {
  const WorkTree *tree = query->tree;
  Snapshot *disk = snapshot_open_unlisted(arena, tree, diagnostics);
  Plan *plan = plan_new(arena);
  Plan *staged = plan_new(arena);
  GPtrArray *fixed = arena_list(arena);
  const Source *judged = NULL;
  const Source *stored = NULL;
  LineMap lines = {0};
  LineMap stored_lines = {0};
  EACH(Problem, problem, problems) {
    const char *path = problem->place.source->path;
    const Source *file =
        problem->fix && !worktree_objection(tree, path) ? snapshot_read(disk, path) : NULL;
    if (file && judged != problem->place.source) {
      judged = problem->place.source;
      lines = lines_compare(arena, judged, file);
      // The check may have read the file from disk, where git has converted its line ends.
      stored = query->is_staged ? index_read(arena, tree, path, diagnostics) : NULL;
      stored_lines = lines_compare(arena, judged, stored);
    }
    Place place = file ? same_place(problem->place, file, lines) : NOWHERE;
    Place twin =
        place.source && stored ? same_place(problem->place, stored, stored_lines) : NOWHERE;
    if (!place.source || (query->is_staged && !twin.source) ||
        plan_add(plan, place, with_line_ends_of(arena, place, problem->fix)))
      continue;
    if (twin.source)
      plan_add(staged, twin, with_line_ends_of(arena, twin, problem->fix));
    g_ptr_array_add(fixed, problem);
  }
  if (fixed->len == 0 || diagnostics_failed(diagnostics))
    return;
  if (!write_change(arena, &(Change){disk, plan_apply(plan, disk)},
                    query->is_staged ? planned_sources(arena, staged) : NULL, diagnostics))
    return;
  EACH(Problem, problem, fixed)
    problem->is_fixed = true;
}
