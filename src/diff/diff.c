#include "diff/diff.h"

#include "base/parallel.h"
#include "base/paths.h"
#include "base/tokens.h"
#include "diff/groups.h"
#include "program/cover.h"
#include "refactor/bulk.h"

typedef struct {
  Arena *arena;
  const TdRoot *root;
  EvOptions options;
  Diagnostics *faults;
  const Evaluation *evaluation;
} SideJob;

static bool is_edited(void *edited, Place token) { return edited_line_in(edited, token).source; }

static void evaluate(void *item, void *unused) {
  (void)unused;
  SideJob *job = item;
  job->evaluation =
      job->root ? ev_evaluate(job->arena, job->root, job->options, job->faults) : NULL;
}

// NULL if the program lacks the file.
static const TdRoot *bind(Program *program, const char *path) {
  Arena *arena = program_arena(program);
  if (!snapshot_read(program_snapshot(program), path))
    return NULL;
  GPtrArray *outlines = arena_list(arena);
  EACH(TdRootOutline, outline, td_project_outlines(program_td(program)))
    if (outline->spec.path == path && outlines->len == 0)
      g_ptr_array_add(outlines, outline);
  if (outlines->len == 0)
    g_ptr_array_add(outlines,
                    td_outline_root(arena, program_snapshot(program),
                                    (TdRootSpec){path, program_settings(program)->folders}));
  return td_project_bind(program_td(program), outlines)->pdata[0];
}

static void report_faults(Diagnostics *diagnostics, const char *root, const SideJob *job,
                          bool is_base) {
  diag_invalid(diagnostics, NOWHERE, CANNOT_DIFF, root, is_base ? "before" : "after");
  EACH(const Diagnostic, fault, job->faults->items)
    diag_note(diagnostics, fault->place, CAUSE, fault->message);
}

static void compare_root(Program *const programs[2], const char *path, ChangeGroups *groups) {
  g_autoptr(Arena) arena = arena_new();
  SideJob jobs[2];
  GPtrArray *list = arena_list(arena);
  for (int side = 0; side < 2; side++) {
    Arena *own = arena_child(arena);
    jobs[side] = (SideJob){own,
                           bind(programs[side], path),
                           {is_edited, groups->edited, .keeps_history = true,
                            .request = program_request(programs[side])},
                           diagnostics_new(own)};
    g_ptr_array_add(list, &jobs[side]);
  }
  parallel_each("Evaluating", list, evaluate, NULL);
  for (int side = 1; side >= 0; side--)
    if (jobs[side].root && !jobs[side].evaluation) {
      report_faults(program_diagnostics(programs[1]), path, &jobs[side], side == 0);
      return;
    }
  groups_add_root(groups, path,
                  (const Evaluation *const[]){jobs[0].evaluation, jobs[1].evaluation});
}

static int compare_paths(const void *a, const void *b) {
  return strcmp(*(char *const *)a, *(char *const *)b);
}

// A root that another covers on both sides has no record of its own.
static GPtrArray *affected_roots(Arena *arena, Program *const programs[2],
                                 GPtrArray *const sources[2]) {
  GPtrArray *paths = arena_list(arena);
  for (int side = 0; side < 2; side++) {
    GPtrArray *outlines = program_affected_outlines(programs[side], sources[side]);
    EACH(const TdRootOutline, root,
         uncovered(arena, outlines, covers_of_outlines(programs[side], outlines)))
      if (!path_is_test(root->spec.path))
        list_add_once(paths, root->spec.path);
  }
  g_ptr_array_sort(paths, compare_paths);
  return paths;
}

static int compare_groups(const void *a, const void *b) {
  const ChangeGroup *first = *(ChangeGroup *const *)a;
  const ChangeGroup *second = *(ChangeGroup *const *)b;
  if (!first->cause.source || !second->cause.source)
    return !first->cause.source - !second->cause.source;
  int order = strcmp(first->cause.source->path, second->cause.source->path);
  order = order ? order : (int)place_line(first->cause) - (int)place_line(second->cause);
  return order ? order : second->is_cause_in_base - first->is_cause_in_base;
}

GPtrArray *diff_trees(DiffQuery query) {
  Arena *arena = program_arena(query.after);
  Program *const programs[] = {query.before, query.after};
  Snapshot *before = program_snapshot(query.before);
  Snapshot *after = program_snapshot(query.after);
  ChangeGroups groups = {arena,
                         name_map_new(arena, bulk_for_change(arena, query.rules, before, after)),
                         arena_table(arena),
                         arena_list(arena),
                         arena_string_table(arena),
                         arena_string_table(arena)};
  GPtrArray *const sources[] = {arena_list(arena), arena_list(arena)};
  EACH(const char, path, snapshot_differences(before, after)) {
    const Source *pair[] = {snapshot_read(before, path), snapshot_read(after, path)};
    if (language_of(path) != LANGUAGE_TABLEGEN ||
        tokens_are_same(pair[0], pair[1], LANGUAGE_TABLEGEN))
      continue;
    edited_lines_add(arena, groups.edited, pair[0], pair[1]);
    for (int side = 0; side < 2; side++)
      if (pair[side])
        g_ptr_array_add(sources[side], (Source *)pair[side]);
  }
  EACH(const char, path, query.roots->len ? query.roots : affected_roots(arena, programs, sources))
    compare_root(programs, path, &groups);
  g_ptr_array_sort(groups.all, compare_groups);
  return groups.all;
}
