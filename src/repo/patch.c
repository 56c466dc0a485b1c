#include "repo/change.h"
#include "repo/git.h"

#include <git2.h>
#include <string.h>
#include <sys/stat.h>

// The files that git keeps with LF and checks out with CRLF. A patch speaks of what git keeps.
static GHashTable *converted_files(Arena *arena, const WorkTree *tree, const GPtrArray *files,
                                   Diagnostics *diagnostics) {
  GHashTable *converted = arena_string_table(arena);
  GPtrArray *paths = arena_list(arena);
  EACH(const Source, source, files)
    if (strstr(source->text, "\r\n"))
      g_ptr_array_add(paths, (char *)source->path);
  if (!tree->is_git || paths->len == 0)
    return converted;
  GitCall call = {tree->top, GIT_ARGUMENTS("ls-files", "-z", "--eol"), paths};
  EACH(const char, record, git_records(arena, call, diagnostics))
    if (g_str_has_prefix(record, "i/lf "))
      g_hash_table_add(converted, strchr(record, '\t') + 1);
  return converted;
}

static GString *stored_text(Arena *arena, const Source *source, bool is_converted) {
  GString *text = arena_string(arena);
  for (const char *at = source->text; at < source->text + source->length; at++)
    if (!is_converted || at[0] != '\r' || at[1] != '\n')
      g_string_append_c(text, *at);
  return text;
}

static bool append_diff(GString *output, const char *path, const GString *before,
                        const GString *after) {
  git_diff_options options = GIT_DIFF_OPTIONS_INIT;
  options.flags = GIT_DIFF_FORCE_TEXT | GIT_DIFF_INDENT_HEURISTIC;
  git_patch *patch = NULL;
  git_buf text = {0};
  bool ok = !git_patch_from_buffers(&patch, before->str, before->len, path, after->str, after->len,
                                    path, &options) &&
            !git_patch_to_buf(&text, patch);
  if (ok)
    g_string_append_len(output, text.ptr, (gssize)text.size);
  git_buf_dispose(&text);
  git_patch_free(patch);
  return ok;
}

// libgit2 gives every buffer the mode of a plain file.
static void mark_executable(char *diff) {
  static const char plain[] = " 100644\n";
  static const char executable[] = " 100755\n";
  char *mode = strstr(strstr(diff, "\nindex "), plain);
  memcpy(mode, executable, sizeof executable - 1);
}

GString *change_patch(Arena *arena, const Change *change, Diagnostics *diagnostics) {
  const WorkTree *tree = snapshot_tree(change->before);
  GPtrArray *files = change_files(arena, change);
  GHashTable *converted = converted_files(arena, tree, files, diagnostics);
  GString *output = arena_string(arena);
  git_libgit2_init();
  EACH(const Source, after, files) {
    bool is_converted = g_hash_table_contains(converted, after->path);
    const Source *before = snapshot_read(change->before, after->path);
    size_t start = output->len;
    struct stat status;
    if (!append_diff(output, after->path, stored_text(arena, before, is_converted),
                     stored_text(arena, after, is_converted)))
      diag_invalid(diagnostics, NOWHERE, "cannot make a patch for '%s': %s", after->path,
                   git_error_last()->message);
    else if (!stat(worktree_locate(tree, after->path), &status) && status.st_mode & S_IXUSR)
      mark_executable(output->str + start);
  }
  git_libgit2_shutdown();
  return output;
}
