// The roots that a change keeps from evaluating, and the C++ whose includes it takes away.
//   +def TRILL : Inst, Requires<[HasSnog]>;

#include "check/half-done.h"

#include "base/paths.h"
#include "tblgen/recipes.h"
#include "td-sema/cmake.h"

#include <string.h>

static bool has_problem_in(const GPtrArray *problems, const TdRoot *root) {
  EACH(const Problem, problem, problems)
    if (problem->kind == PROBLEM_HALF_DONE && program_root_holds(root, problem->place.source->path))
      return true;
  return false;
}

// A fault may show in a file outside the tree. Then the root's first edited file stands for it.
static Place own_place(const TreeChange *change, const TdRoot *root, Place fault) {
  if (fault.source && program_owns(change->after, fault))
    return fault;
  EACH(const FileDelta, file, change->edited)
    if (file->after && program_root_holds(root, file->path))
      return file->added->len ? *(const Place *)file->added->pdata[0] : source_line(file->after, 1);
  return source_line(((const TdUnit *)root->units->pdata[0])->file->source, 1);
}

static bool is_too_new(const TdRoot *root) {
  EACH(const TdFault, fault, root->faults)
    if (fault->is_unknown_operator)
      return true;
  return false;
}

static void report(const TreeChange *change, const RootSummary *summary, const char *verb) {
  const Diagnostic *failure = summary->failure;
  Place place = own_place(change, summary->root, failure->place);
  if (is_too_new(summary->root))
    diag_invalid(program_diagnostics(change->after), place, ROOT_NOT_CHECKED, summary->root->path,
                 failure->message);
  else
    problems_add(change->arena, change->problems,
                 (Problem){PROBLEM_BROKEN_LINK, place, place_intern(place),
                           arena_printf(change->arena, "%s %s: %s", summary->root->path, verb,
                                        failure->message)});
}

static void note_unchecked(const TreeChange *change, const RootSummary *summary) {
  diag_note(program_diagnostics(change->after), summary->failure->place, ROOT_PASSED_BY,
            summary->root->path, summary->failure->message);
}

void half_done_failure(const TreeChange *change, const ChangedRoot *root) {
  if (!root->after->failure || !root->after->records)
    return;
  if (root->before->failure)
    note_unchecked(change, root->after);
  else if (!has_problem_in(change->problems, root->after->root))
    report(change, root->after, "no longer evaluates");
}

static bool existed(const TreeChange *change, const char *path) {
  return snapshot_read(program_snapshot(change->before), path);
}

// Without its includes, nothing can be said of a new root.
static void check_new_roots(const TreeChange *change) {
  GPtrArray *sources = arena_list(change->arena);
  EACH(const FileDelta, file, change->edited)
    if (!file->before)
      g_ptr_array_add(sources, (Source *)file->after);
  GPtrArray *outlines = arena_list(change->arena);
  EACH(TdRootOutline, root, program_affected_outlines(change->after, sources))
    if (!existed(change, root->spec.path))
      g_ptr_array_add(outlines, root);
  EACH(const RootSummary, summary,
       summaries_of(change->after, td_project_bind(program_td(change->after), outlines),
                    (SummaryQuery){1U << LINK_GENERATED | 1U << LINK_MEMBER})) {
    g_ptr_array_add(change->summaries, (RootSummary *)summary);
    if (!summary->failure)
      continue;
    bool is_built = recipes_for_root(change->arena, change->after, summary->root->path)->len;
    if (is_built && summary->root->missing_includes->len == 0)
      report(change, summary, "does not evaluate");
    else
      note_unchecked(change, summary);
  }
}

// Syntax needs no includes.
static void check_syntax(const TreeChange *change, const FileDelta *file) {
  const TdFile *after =
      file->after ? td_project_file(program_td(change->after), file->after) : NULL;
  if (!after || after->errors->len == 0 ||
      (file->before && td_project_file(program_td(change->before), file->before)->errors->len))
    return;
  Place error = *(const Place *)after->errors->pdata[0];
  EACH(const Problem, problem, change->problems)
    if (problem->place.source->path == file->path)
      return;
  if (!diagnostics_failed(program_diagnostics(change->after)))
    problems_add(
        change->arena, change->problems,
        (Problem){PROBLEM_BROKEN_LINK, error, place_intern(error), "this is not TableGen"});
}

void half_done_new_files(const TreeChange *change) {
  check_new_roots(change);
  EACH(const FileDelta, file, change->edited)
    check_syntax(change, file);
}

static void check_includer(const TreeChange *change, const char *includer, const char *gone) {
  const Source *source = snapshot_read(program_snapshot(change->after), includer);
  EACH(const CxxInclude, old,
       source ? cxx_graph_includes(program_graph(change->before), includer) : NULL)
    EACH(const CxxInclude, new,
         old->path == gone ? cxx_graph_includes(program_graph(change->after), includer) : NULL) {
      const char *quoted = strstr(source->text, arena_printf(change->arena, "\"%s\"", new->name));
      if (new->name == old->name && quoted &&
          !program_resolve_include(change->after, includer, new))
        problems_add(
            change->arena, change->problems,
            (Problem){PROBLEM_HALF_DONE,
                      {source, (uint32_t)(quoted + 1 - source->text), (uint32_t)strlen(new->name)},
                      new->name,
                      arena_printf(change->arena, "this change takes '%s' away", gone)});
    }
}

// From now on the build may make it, as from `Config.h.cmake` or by a `tablegen` call.
static bool may_be_built(const TreeChange *change, const char *path) {
  const char *name = path_base(path);
  EACH(const char, file, snapshot_files(program_snapshot(change->after)))
    if (path_folder(file) == path_folder(path) &&
        (g_str_has_prefix(path_base(file), name) ||
         (!strcmp(path_base(file), CMAKE_FILE) &&
          snapshot_read(program_snapshot(change->after), file) &&
          strstr(snapshot_read(program_snapshot(change->after), file)->text, name))))
      return true;
  return cxx_is_fragment(path);
}

void half_done_includes(const TreeChange *change) {
  EACH(const FileDelta, file, change->delta->files)
    if (delta_deletes_header(file) && !may_be_built(change, file->path))
      EACH(const char, includer, cxx_graph_includers(program_graph(change->before), file->path))
        if (!path_is_test_input(includer))
          check_includer(change, includer, file->path);
}
