#include "check/check.h"

#include "base/paths.h"
#include "base/tokens.h"
#include "check/half-done.h"
#include "check/retired.h"
#include "check/standing.h"
#include "check/swaps.h"
#include "check/triggers.h"
#include "check/vicinity.h"
#include "program/evaluations.h"
#include "repo/git.h"
#include "repo/index.h"
#include "td-sema/cmake.h"

#include <string.h>

typedef struct {
  Arena *arena;
  Request *request;
  const CheckQuery *query;
  Diagnostics *diagnostics;
  Program *program; // Of the tree that is judged; opened when it is first needed.
  Program *whole;   // The same with all code and all tests, if that is needed.
  bool is_merge;    // The program then serves a change against each parent.
} Checker;

static bool is_code(const char *path) { return language_of(path) != LANGUAGE_TEXT; }

// NULL for the disk.
static Snapshot *open_snapshot(const Checker *checker, Vicinity reach, const Delta *delta) {
  Arena *arena = checker->arena;
  const CheckQuery *query = checker->query;
  Diagnostics *diagnostics = checker->diagnostics;
  if (!query->is_staged && !query->since)
    return NULL;
  Snapshot *index = index_snapshot(arena, query->tree, query->settings.excluded, reach.patterns,
                                   reach.matters, diagnostics);
  if (!query->is_staged)
    index = revision_undo(arena, index,
                          index_changes(arena, query->tree, "HEAD", reach.matters, diagnostics));
  GPtrArray *changed = arena_list(arena);
  EACH(const FileDelta, file, delta ? delta->files : NULL)
    if (file->after && !snapshot_has(index, file->path))
      g_ptr_array_add(changed, (Source *)file->after);
  return snapshot_revise(index, changed, arena_list(arena));
}

// With a `change`, of the part of the tree that it can concern. NULL after an error.
static Program *program_of(Checker *checker, const SuspectChange *change) {
  if (checker->program || diagnostics_failed(checker->diagnostics))
    return checker->program;
  Settings settings = checker->query->settings;
  settings.is_hasty = true;
  change = checker->is_merge ? NULL : change;
  Vicinity reach = vicinity_of(checker->arena, checker->query->tree, &settings.links->conventions,
                               change, checker->diagnostics);
  settings.root_folders = reach.root_folders;
  Snapshot *snapshot = open_snapshot(checker, reach, change ? change->delta : NULL);
  Workspace *workspace = workspace_open(checker->arena, checker->query->tree, &settings, 0);
  if (checker->query->buffers)
    snapshot = snapshot_with_buffers(workspace_snapshot(workspace, checker->request),
                                     checker->query->buffers);
  checker->program = program_open(workspace, checker->request, snapshot);
  return checker->program;
}

static bool is_code_or_test(const char *path) {
  return roots_depend_on(path) || path_is_test(path);
}

static Program *open_all(void *context) {
  Checker *checker = context;
  Snapshot *snapshot = open_snapshot(checker, (Vicinity){NULL, is_code_or_test}, NULL);
  if (!snapshot)
    return checker->program;
  Settings *settings = arena_copy(checker->arena, &checker->query->settings, sizeof *settings);
  checker->whole = program_open(workspace_open(checker->arena, checker->query->tree, settings, 0),
                                checker->request, snapshot);
  return checker->whole;
}

static const char *key_of(Arena *arena, const Problem *problem, uint32_t line) {
  return intern_string(arena_printf(arena, "%s %s:%u", problem->name,
                                    line ? problem->place.source->path : "", line));
}

// A stale name on a line that the change edits, moves or indents is no new one.
static void add_unless_old(const TreeChange *change, const GPtrArray *now, const GPtrArray *old) {
  Arena *arena = change->arena;
  GHashTable *known = arena_table(arena);
  EACH(Problem, problem, old)
    g_ptr_array_add(
        table_list(arena, known,
                   key_of(arena, problem, delta_new_line(change->delta, problem->place))),
        problem);
  EACH(Problem, problem, now) {
    uint32_t line = delta_old_line(change->delta, problem->place) ? place_line(problem->place) : 0;
    GPtrArray *same = table_list(arena, known, key_of(arena, problem, line));
    if (same->len)
      g_ptr_array_remove_index(same, 0);
    else
      g_ptr_array_add(change->problems, problem);
  }
}

static bool may_be_old(const Delta *delta, const GPtrArray *problems) {
  EACH(const Problem, problem, problems)
    EACH(const FileDelta, file, delta->files)
      if (file->before && strstr(file->before->text, problem->name))
        return true;
  return false;
}

static void add_retired(const TreeChange *change, const GPtrArray *offended,
                        const GPtrArray *rules) {
  Arena *arena = change->arena;
  GPtrArray *found = arena_list(arena);
  GPtrArray *now = arena_list(arena);
  GPtrArray *old = arena_list(arena);
  RetiredQuery query = {offended, rules, change->delta->added_words};
  retired_find(change->after, query, found);
  EACH(Problem, problem, problems_settle(arena, found))
    if (!delta_old_line(change->delta, problem->place) ||
        (problem->kind == PROBLEM_REPLACED &&
         g_hash_table_contains(change->delta->by_path, problem->place.source->path)))
      g_ptr_array_add(now, problem);
  if (may_be_old(change->delta, now))
    retired_find(change->before, query, old);
  add_unless_old(change, now, problems_settle(arena, old));
}

// Most edits of a body only turn to a name that is at hand, which a small part of the tree shows.
static const GPtrArray *unknown_nearby(Checker *checker, const GPtrArray *swaps,
                                       const GPtrArray *pairs) {
  Arena *arena = checker->arena;
  const CheckQuery *query = checker->query;
  Snapshot *near = open_snapshot(
      checker, vicinity_of_swaps(arena, &query->settings.links->conventions, swaps), NULL);
  Program *base = program_open(workspace_open(arena, query->tree, &query->settings, 0),
                               checker->request, revision_undo(arena, near, pairs));
  return base ? swaps_unknown_to(base, swaps) : swaps;
}

typedef struct {
  const Delta *delta;
  GPtrArray *problems;
} Introduced;

static Introduced find_introduced(Checker *checker, const GPtrArray *changes,
                                  const GPtrArray *rules) {
  Arena *arena = checker->arena;
  const Settings *settings = &checker->query->settings;
  GPtrArray *pairs = arena_list(arena);
  EACH(FilePair, pair, changes)
    if (!path_is_among(pair->path, settings->excluded))
      g_ptr_array_add(pairs, pair);
  Introduced result = {delta_new(arena, pairs), arena_list(arena)};
  const GPtrArray *vanished = vanished_find(arena, result.delta, &settings->links->conventions);
  const GPtrArray *offended = triggers_select(arena, result.delta, rules, settings->links);
  GPtrArray *edited = arena_list(arena);
  EACH(FileDelta, file, result.delta->files)
    if (language_of(file->path) == LANGUAGE_TABLEGEN && !path_is_test_input(file->path) &&
        !tokens_are_same(file->before, file->after, LANGUAGE_TABLEGEN))
      g_ptr_array_add(edited, file);
  bool is_suspect = vanished->len || edited->len || offended->len;
  EACH(const FileDelta, file, result.delta->files)
    is_suspect |= delta_deletes_header(file);
  const GPtrArray *swaps = swaps_find(arena, result.delta);
  if (swaps->len && !is_suspect && !checker->program)
    swaps = unknown_nearby(checker, swaps, pairs);
  SuspectChange suspect = {result.delta, vanished, edited, swaps, offended->len > 0};
  Program *program = is_suspect || swaps->len ? program_of(checker, &suspect) : NULL;
  if (!program)
    return result;
  TreeChange change = {
      arena,
      program_derive(program, revision_undo(arena, program_snapshot(program), pairs)),
      program,
      result.delta,
      vanished,
      result.problems,
      half_done_by_line(arena, vanished),
      edited,
      arena_list(arena),
      open_all,
      checker};
  if (offended->len)
    add_retired(&change, offended, rules);
  half_done_tablegen(&change);
  half_done_cxx(&change);
  half_done_includes(&change);
  half_done_premature(&change, swaps);
  return result;
}

// A merge brings along the faults of its other parents: those on lines that a parent has, unless
// they are new against that parent too.
static bool is_inherited(const Problem *problem, const Introduced *parent) {
  EACH(const Problem, other, parent->problems)
    if (place_compare(other->place, problem->place) == 0)
      return false;
  return delta_old_line(parent->delta, problem->place);
}

static GPtrArray *check_index(Checker *checker) {
  Arena *arena = checker->arena;
  const CheckQuery *query = checker->query;
  const GPtrArray *parents = revision_parents(arena, query->tree, checker->diagnostics);
  guint count = MAX(parents->len, 1);
  checker->is_merge = count > 1;
  Introduced *against = ARENA_ARRAY(arena, Introduced, count);
  for (guint i = 0; i < count; i++)
    against[i] =
        find_introduced(checker,
                        index_changes(arena, query->tree, parents->len ? parents->pdata[i] : NULL,
                                      is_code, checker->diagnostics),
                        query->rules);
  GPtrArray *problems = arena_list(arena);
  for (guint i = 0; i < count; i++)
    EACH(Problem, problem, against[i].problems) {
      bool is_new = true;
      for (guint other = 0; other < count; other++)
        is_new = is_new && !is_inherited(problem, &against[other]);
      if (is_new)
        g_ptr_array_add(problems, problem);
    }
  return problems;
}

static GPtrArray *check_branch(Checker *checker) {
  Arena *arena = checker->arena;
  const WorkTree *tree = checker->query->tree;
  Diagnostics *diagnostics = checker->diagnostics;
  const char *base = revision_fork_point(arena, tree, checker->query->since, "HEAD", diagnostics);
  const GPtrArray *changes =
      base ? objects_diff(arena, tree, GIT_ARGUMENTS("diff-tree", "-r", base, "HEAD"), is_code,
                          diagnostics)
           : NULL;
  return find_introduced(checker, revision_pairs(arena, tree, changes, diagnostics),
                         checker->query->rules)
      .problems;
}

// What is not yet committed, which shows the renames that are under way.
static GPtrArray *uncommitted(const Checker *checker, Snapshot *disk) {
  Arena *arena = checker->arena;
  const WorkTree *tree = checker->query->tree;
  bool has_commit = tree->is_git && revision_parents(arena, tree, checker->diagnostics)->len;
  Snapshot *head = has_commit ? revision_snapshot(arena, snapshot_disk(disk), "HEAD", is_code,
                                                  checker->diagnostics)
                              : NULL;
  GPtrArray *pairs = arena_list(arena);
  EACH(const char, path, head ? snapshot_differences(head, disk) : NULL)
    g_ptr_array_add(pairs,
                    ARENA_KEEP(arena, FilePair, .path = path, .before = snapshot_read(head, path),
                               .after = snapshot_read(disk, path)));
  return pairs;
}

// For some paths, only the steps count that their text would offend if it were new.
static RetiredQuery retired_query(const Checker *checker, Snapshot *snapshot) {
  Arena *arena = checker->arena;
  const CheckQuery *query = checker->query;
  if (query->paths->len == 0)
    return (RetiredQuery){query->rules, query->rules};
  GPtrArray *pairs = arena_list(arena);
  EACH(const char, path, snapshot_files(snapshot))
    if (path_is_chosen(path, query->paths) && is_code(path) && snapshot_read(snapshot, path))
      g_ptr_array_add(
          pairs, ARENA_KEEP(arena, FilePair, .path = path, .after = snapshot_read(snapshot, path)));
  const Delta *delta = delta_new(arena, pairs);
  return (RetiredQuery){triggers_select(arena, delta, query->rules, query->settings.links),
                        query->rules, delta->added_words, query->paths};
}

static GPtrArray *check_tree(Checker *checker) {
  Arena *arena = checker->arena;
  const CheckQuery *query = checker->query;
  Program *program = program_of(checker, NULL);
  if (!program)
    return arena_list(arena);
  GPtrArray *sources = arena_list(arena);
  EACH(const char, path, snapshot_files_in(program_snapshot(program), LANGUAGE_TABLEGEN))
    if (path_is_chosen(path, query->paths) && snapshot_read(program_snapshot(program), path))
      g_ptr_array_add(sources, (Source *)snapshot_read(program_snapshot(program), path));
  evaluations_start(program, td_project_roots_except(program_td(program), sources, path_is_test),
                    TRACE_NONE);
  GPtrArray *problems =
      find_introduced(checker, uncommitted(checker, program_snapshot(program)), NULL).problems;
  retired_find(program, retired_query(checker, program_snapshot(program)), problems);
  standing_find(program, sources, problems);
  return problems;
}

GPtrArray *check(Request *request, const CheckQuery *query) {
  Arena *arena = request_arena(request);
  Diagnostics *diagnostics = request_diagnostics(request);
  Checker checker = {arena, request, query, diagnostics};
  const GPtrArray *found = query->is_staged ? check_index(&checker)
                           : query->since   ? check_branch(&checker)
                                            : check_tree(&checker);
  GPtrArray *wanted = arena_list(arena);
  EACH(Problem, problem, found)
    if ((query->buffers || path_is_chosen(problem->place.source->path, query->paths)) &&
        program_owns(checker.whole ? checker.whole : checker.program, problem->place))
      g_ptr_array_add(wanted, problem);
  return problems_settle(arena, wanted);
}
