#include "base/patterns.h"
#include "repo/change.h"
#include "repo/git.h"

#include <git2.h>
#include <string.h>
#include <sys/stat.h>

static const char *path_on_disk(const Change *change, const FileChange *file) {
  return snapshot_model(change->before, snapshot_disk(change->before), file->model);
}

// The files that git keeps with LF and checks out with CRLF. A patch speaks of what git keeps.
static GHashTable *converted_files(Arena *arena, const Change *change, const GPtrArray *files,
                                   Diagnostics *diagnostics) {
  const WorkTree *tree = snapshot_tree(change->before);
  GHashTable *converted = arena_string_table(arena);
  GPtrArray *paths = arena_list(arena);
  EACH(const FileChange, file, files)
    if (strstr((file->after ? file->after : file->before)->text, "\r\n"))
      g_ptr_array_add(paths, (char *)path_on_disk(change, file));
  if (!tree->is_git || paths->len == 0)
    return converted;
  GitCall call = {tree->top, GIT_ARGUMENTS("ls-files", "-z", "--eol"), paths};
  EACH(const char, record, git_records(arena, call, diagnostics))
    if (g_str_has_prefix(record, "i/lf "))
      g_hash_table_add(converted, strchr(record, '\t') + 1);
  return converted;
}

// NULL for no source.
static GString *stored_text(Arena *arena, const Source *source, bool is_converted) {
  GString *text = source ? arena_string(arena) : NULL;
  for (uint32_t at = 0; source && at < source->length; at++)
    if (!is_converted || source->text[at] != '\r' || source->text[at + 1] != '\n')
      g_string_append_c(text, source->text[at]);
  return text;
}

static const char *quoted(Arena *arena, const char *prefix, const char *path) {
  const char *escaped = arena_take(arena, g_strescape(path, NULL));
  return arena_printf(arena, strcmp(escaped, path) ? "\"%s%s\"" : "%s%s", prefix, escaped);
}

// libgit2 sees no rename between buffers, and gives each the mode of a plain file.
static void append_diff(Arena *arena, GString *output, const FileChange *file, git_buf diff,
                        bool is_executable) {
  size_t start = output->len;
  size_t skipped = 0;
  if (file->before && file->after && file->before->path != file->after->path) {
    const char *old = file->before->path;
    const char *new = file->after->path;
    g_string_append_printf(output, "diff --git %s %s\nrename from %s\nrename to %s\n",
                           quoted(arena, "a/", old), quoted(arena, "b/", new),
                           quoted(arena, "", old), quoted(arena, "", new));
    const char *index = diff.size ? strstr(diff.ptr, "\nindex ") : NULL;
    skipped = index ? (size_t)(index + 1 - diff.ptr) : diff.size;
  }
  if (skipped < diff.size)
    g_string_append_len(output, diff.ptr + skipped, (gssize)(diff.size - skipped));
  Match mode = match_begin(output->str + start);
  if (is_executable && match_next(&mode, "^(?:index \\S+|\\w+ file mode) 100(644)$"))
    g_string_overwrite(output, start + (size_t)mode.start[1], "755");
}

static bool make_diff(Arena *arena, const FileChange *file, bool is_converted, git_buf *diff) {
  const GString *before = stored_text(arena, file->before, is_converted);
  const GString *after = stored_text(arena, file->after, is_converted);
  git_diff_options options = GIT_DIFF_OPTIONS_INIT;
  options.flags = GIT_DIFF_FORCE_TEXT | GIT_DIFF_INDENT_HEURISTIC;
  git_patch *patch = NULL;
  bool ok = !git_patch_from_buffers(&patch, before ? before->str : NULL, before ? before->len : 0,
                                    (before ? file->before : file->after)->path,
                                    after ? after->str : NULL, after ? after->len : 0,
                                    (after ? file->after : file->before)->path, &options) &&
            !git_patch_to_buf(diff, patch);
  git_patch_free(patch);
  return ok;
}

GString *change_patch(Arena *arena, const Change *change, Diagnostics *diagnostics) {
  const WorkTree *tree = snapshot_tree(change->before);
  GPtrArray *files = change_files(arena, change);
  GHashTable *converted = converted_files(arena, change, files, diagnostics);
  GString *output = arena_string(arena);
  git_libgit2_init();
  EACH(const FileChange, file, files) {
    const char *path = path_on_disk(change, file);
    struct stat status;
    git_buf diff = {0};
    if (make_diff(arena, file, g_hash_table_contains(converted, path), &diff))
      append_diff(arena, output, file, diff,
                  !stat(worktree_locate(tree, path), &status) && status.st_mode & S_IXUSR);
    else
      diag_invalid(diagnostics, NOWHERE, "cannot make a patch for '%s': %s", file->model,
                   git_error_last()->message);
    git_buf_dispose(&diff);
  }
  git_libgit2_shutdown();
  return output;
}

const char *change_library(Arena *arena) {
  int version[3] = {0};
  git_libgit2_version(&version[0], &version[1], &version[2]);
  return arena_printf(arena, "libgit2 %d.%d.%d", version[0], version[1], version[2]);
}
