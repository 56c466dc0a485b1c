#include "repo/patch.h"

#include "base/paths.h"
#include "base/patterns.h"
#include "repo/convert.h"
#include "repo/library.h"
#include "repo/line-ends.h"

#include <git2.h>
#include <stdlib.h>
#include <string.h>

// A three-way merge looks the blobs up, and seven digits are ambiguous in a repository like LLVM's.
enum { BLOB_DIGITS = 12 };

typedef struct {
  Arena *arena;
  Diagnostics *diagnostics;
  const char *top;    // The folder from which git reads the patch's paths,
  const char *prefix; // and the tree's top from there.
} Patch;

static const char *path_in(const Patch *patch, const Source *source) {
  return path_join(patch->prefix, source->path);
}

static const char *quoted(Arena *arena, const char *prefix, const char *path) {
  const char *escaped = arena_take(arena, g_strescape(path, NULL));
  return arena_printf(arena, strcmp(escaped, path) ? "\"%s%s\"" : "%s%s", prefix, escaped);
}

static GString *diff_with_context(const Patch *patch, const ConvertedFile *file, uint32_t context) {
  const Source *before = file->before;
  const Source *after = file->after;
  git_diff_options options = GIT_DIFF_OPTIONS_INIT;
  options.flags = GIT_DIFF_FORCE_TEXT | GIT_DIFF_INDENT_HEURISTIC;
  options.context_lines = context;
  options.id_abbrev = BLOB_DIGITS;
  git_patch *made = NULL;
  git_buf text = {0};
  if (git_patch_from_buffers(&made, before ? before->text : NULL, before ? before->length : 0,
                             path_in(patch, before ? before : after), after ? after->text : NULL,
                             after ? after->length : 0, path_in(patch, after ? after : before),
                             &options) ||
      git_patch_to_buf(&text, made))
    diag_invalid(patch->diagnostics, NOWHERE, CANNOT_MAKE_PATCH, (before ? before : after)->path,
                 git_error_last()->message);
  GString *diff = arena_string(patch->arena);
  g_string_append_len(diff, text.ptr, (gssize)text.size);
  git_buf_dispose(&text);
  git_patch_free(made);
  return diff;
}

// Unless an old line in the patch has CRLF, `git apply` may convert all the line ends of the file.
static GString *diff_of(const Patch *patch, const ConvertedFile *file) {
  bool needs_crlf = file->before && line_ends_have_crlf(file->before);
  for (uint32_t context = 3;; context *= 2) {
    GString *diff = diff_with_context(patch, file, context);
    if (!needs_crlf || context >= file->before->line_count ||
        pattern_matches("(?:\\A|\\n)[ -][^\\n]*\\r\\n(?!\\\\)", diff->str))
      return diff;
  }
}

static bool is_move(const ConvertedFile *file) {
  return file->before && file->after && file->before->path != file->after->path;
}

// libgit2 sees no rename between buffers, and gives each the mode of a plain file.
static GString *entry_of(const Patch *patch, const ConvertedFile *file) {
  Arena *arena = patch->arena;
  GString *entry = diff_of(patch, file);
  if (is_move(file)) {
    const char *old = path_in(patch, file->before);
    const char *new = path_in(patch, file->after);
    const char *index = strstr(entry->str, "\nindex ");
    g_string_erase(entry, 0, index ? index + 1 - entry->str : -1);
    g_string_prepend(entry, arena_printf(arena, "diff --git %s %s\nrename from %s\nrename to %s\n",
                                         quoted(arena, "a/", old), quoted(arena, "b/", new),
                                         quoted(arena, "", old), quoted(arena, "", new)));
  }
  Match mode = match_begin(entry->str);
  if (file->is_executable && match_next(&mode, "^(?:index \\S+|\\w+ file mode) 100(644)$"))
    g_string_overwrite(entry, (size_t)mode.start[1], "755");
  return entry;
}

// Where the user may run `git apply` next: the folder that we work in, or before -C, the shell's.
// It is one that lacks a file of the patch, and leads from `top`. NULL if both have them all.
static const char *narrow_folder(const Patch *patch, const GPtrArray *files) {
  const char *const starts[] = {g_getenv("PWD"), "."};
  for (size_t i = 0; i < G_N_ELEMENTS(starts); i++) {
    g_autofree char *real = starts[i] ? realpath(starts[i], NULL) : NULL;
    if (!real || !path_is_under(real, patch->top))
      continue;
    const char *folder = worktree_relate(&(WorkTree){.top = patch->top}, real);
    EACH(const ConvertedFile, file, files)
      if (!path_is_under(path_in(patch, file->after ? file->after : file->before), folder))
        return folder;
  }
  return NULL;
}

// In a subfolder, `git apply` skips each `diff --git` entry that is outside, and exits 0. An entry
// without that header is sought below the subfolder: it is missing, so git applies nothing.
static bool make_fail_in(const Patch *patch, const char *folder, const ConvertedFile *file,
                         GString *entry) {
  const char *plain = strstr(entry->str, "\n--- ");
  if (!file->before || !file->before->length || is_move(file) || !plain)
    return false;
  const char *path = path_in(patch, file->before);
  if (path_is_under(path, folder) ||
      g_file_test(path_join(path_join(patch->top, folder), path), G_FILE_TEST_EXISTS))
    return false;
  g_string_erase(entry, 0, plain + 1 - entry->str);
  return true;
}

static GString *patch_for(Arena *arena, const Change *change, PatchUse use,
                          Diagnostics *diagnostics) {
  const WorkTree *tree = snapshot_tree(change->before);
  const char *top = tree->host ? tree->host : tree->top;
  Patch patch = {arena, diagnostics, top, worktree_relate(&(WorkTree){.top = top}, tree->top)};
  GString *output = arena_string(arena);
  const GPtrArray *files = convert_change(arena, change, use, diagnostics);
  const char *narrow = use == PATCH_FOR_APPLY ? narrow_folder(&patch, files) : NULL;
  bool fails_there = false;
  library_start();
  EACH(const ConvertedFile, file, files) {
    GString *entry = entry_of(&patch, file);
    // It goes first, or git would read it as more of a header that has no hunks after it.
    bool is_guard = narrow && !fails_there && make_fail_in(&patch, narrow, file, entry);
    g_string_insert_len(output, is_guard ? 0 : -1, entry->str, (gssize)entry->len);
    fails_there |= is_guard;
  }
  if (narrow)
    diag_warn(diagnostics, NOWHERE, PATCH_LEAVES_FOLDER, narrow,
              fails_there ? "fails" : "skips them", arena_take(arena, g_shell_quote(top)));
  return output;
}

GString *change_patch(Arena *arena, const Change *change, Diagnostics *diagnostics) {
  return patch_for(arena, change, PATCH_FOR_APPLY, diagnostics);
}

GString *patch_for_mail(Arena *arena, const Change *change, Diagnostics *diagnostics) {
  return patch_for(arena, change, PATCH_FOR_AM, diagnostics);
}

const char *change_library(Arena *arena) {
  int version[3] = {0};
  git_libgit2_version(&version[0], &version[1], &version[2]);
  return arena_printf(arena, "libgit2 %d.%d.%d", version[0], version[1], version[2]);
}
