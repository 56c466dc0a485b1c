#include "refactor/reformat.h"

#include "base/parallel.h"
#include "base/paths.h"
#include "repo/change.h"
#include "repo/lines.h"

#include <gio/gio.h>
#include <string.h>

// A line that the formatter has moved is a touched one too, as it is for `git clang-format`.
enum { MOST_ROUNDS = 4, NEWEST_RELEASE = 40, OLDEST_RELEASE = 11 };

typedef struct {
  Arena *arena;
  const char *program, *file;
  const Source *before, *result;
  const char *failure;
} Formatting;

static const char *find_formatter(Arena *arena) {
  char *found = g_find_program_in_path("clang-format");
  for (int release = NEWEST_RELEASE; !found && release >= OLDEST_RELEASE; release--)
    found = g_find_program_in_path(arena_printf(arena, "clang-format-%d", release));
  return arena_take(arena, found);
}

// clang-format counts lines by LF alone, so ranges are given in bytes.
static void add_ranges(const Formatting *job, GPtrArray *words) {
  const Source *after = job->result;
  LineMap lines = lines_compare(job->arena, job->before, after);
  Place range = NOWHERE;
  for (uint32_t number = 1; number <= after->line_count + 1; number++) {
    Place line = number <= after->line_count ? source_line(after, number) : NOWHERE;
    uint32_t old = line.source ? lines.old_of_new[number] : 0;
    if (line.source &&
        (!old || !place_is(source_line(job->before, old), place_copy(job->arena, line)))) {
      range = place_between(after, range.source ? range.offset : line.offset, place_end(line));
      continue;
    }
    if (range.length) {
      g_ptr_array_add(words, arena_printf(job->arena, "--offset=%u", range.offset));
      g_ptr_array_add(words, arena_printf(job->arena, "--length=%u", range.length));
    }
    range = NOWHERE;
  }
}

// Returns whether that has changed anything.
static bool format_once(Formatting *job) {
  GPtrArray *words = arena_list(job->arena);
  g_ptr_array_add(words, (char *)job->program);
  g_ptr_array_add(words, "--fallback-style=none");
  g_ptr_array_add(words, arena_printf(job->arena, "--assume-filename=%s", job->file));
  guint fixed = words->len;
  add_ranges(job, words);
  if (words->len == fixed)
    return false;
  g_ptr_array_add(words, NULL);
  g_autoptr(GError) error = NULL;
  g_autoptr(GSubprocess) child =
      g_subprocess_newv((const char *const *)words->pdata,
                        G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE |
                            G_SUBPROCESS_FLAGS_STDERR_PIPE,
                        &error);
  g_autoptr(GBytes) input = g_bytes_new_static(job->result->text, job->result->length);
  g_autoptr(GBytes) output = NULL;
  g_autoptr(GBytes) errors = NULL;
  if (!child || !g_subprocess_communicate(child, input, NULL, &output, &errors, &error))
    job->failure = arena_printf(job->arena, "%s", error->message);
  else if (!g_subprocess_get_successful(child))
    job->failure = g_strchomp(arena_bytes_text(job->arena, errors));
  // It prints nothing for a file that .clang-format-ignore names.
  if (job->failure || g_bytes_get_size(output) == 0)
    return false;
  const Source *old = job->result;
  job->result =
      source_new(job->arena, old->path, g_bytes_get_data(output, NULL), g_bytes_get_size(output));
  return job->result != old;
}

static void format_file(void *job, void *unused) {
  (void)unused;
  for (int round = 0; round < MOST_ROUNDS && format_once(job);)
    round++;
}

// Tests may depend on their layout, and a .def file is a table.
static bool is_formatted(const char *path) {
  return language_of(path) == LANGUAGE_CXX && !path_is_test_input(path) &&
         !g_str_has_suffix(path, ".def");
}

Program *reformat_change(Program *before, Program *after) {
  Arena *arena = program_arena(after);
  Snapshot *snapshot = program_snapshot(after);
  const char *program = find_formatter(arena);
  GPtrArray *jobs = arena_list(arena);
  EACH(const FileChange, file, change_files(arena, &(Change){program_snapshot(before), snapshot}))
    if (file->after && is_formatted(file->after->path))
      g_ptr_array_add(jobs, ARENA_KEEP(arena, Formatting, arena_child(arena), program,
                                       worktree_locate(snapshot_tree(snapshot), file->after->path),
                                       file->before, file->after));
  if (jobs->len && !program) {
    diag_invalid(program_diagnostics(after), NOWHERE, NO_CLANG_FORMAT);
    return after;
  }
  parallel_each("Formatting", jobs, format_file, NULL);
  GPtrArray *results = arena_list(arena);
  EACH(const Formatting, job, jobs) {
    if (job->failure && !diagnostics_failed(program_diagnostics(after)))
      diag_invalid(program_diagnostics(after), NOWHERE, CLANG_FORMAT_FAILS, job->result->path,
                   job->failure);
    g_ptr_array_add(results, (Source *)job->result);
  }
  return program_derive(after, snapshot_overlay(snapshot, results));
}
