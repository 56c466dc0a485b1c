// All files or none. The new text of every file is first written beside it. Only then are the
// pairs exchanged, which leaves each old file at hand until the last exchange has worked.

#include "base/paths.h"
#include "repo/change.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// What happens at one path. A side that has no file there is NULL.
typedef struct {
  const char *path;
  const Source *before, *after;
  const char *file, *model;
  char *fresh; // Holds the new text until it is moved into place.
  char *saved; // The old file, once it has been moved aside.
  bool is_in_place;
} Replacement;

static bool fail(const Replacement *replacement, Diagnostics *diagnostics) {
  diag_refuse(diagnostics, NOWHERE, "cannot write '%s': %s", replacement->path, g_strerror(errno));
  diag_note(diagnostics, NOWHERE, "no file was changed; check permissions and free space");
  return false;
}

static bool prepare(Arena *arena, Replacement *replacement, Diagnostics *diagnostics) {
  struct stat status;
  if (stat(replacement->model, &status) ||
      (replacement->before ? access(replacement->file, W_OK)
                           : g_mkdir_with_parents(path_folder(replacement->file), 0777)))
    return fail(replacement, diagnostics);
  char *fresh = arena_printf(arena, "%s.tdrefactor-XXXXXX", replacement->file);
  int descriptor = g_mkstemp(fresh);
  if (descriptor < 0)
    return fail(replacement, diagnostics);
  replacement->fresh = fresh;
  // Only root may keep another user's ownership; for the rest the file becomes theirs.
  bool ok = (!fchown(descriptor, status.st_uid, status.st_gid) || errno == EPERM) &&
            !fchmod(descriptor, status.st_mode & ALLPERMS);
  FILE *stream = fdopen(descriptor, "wb");
  const Source *after = replacement->after;
  ok = ok && (!after || fwrite(after->text, 1, after->length, stream) == after->length);
  ok = !fclose(stream) && ok;
  return ok || fail(replacement, diagnostics);
}

static bool is_as_planned(const Replacement *replacement, Diagnostics *diagnostics) {
  const Source *before = replacement->before;
  struct stat status;
  g_autofree char *text = NULL;
  size_t length = 0;
  if (before ? g_file_get_contents(replacement->file, &text, &length, NULL) &&
                   length == before->length && !memcmp(text, before->text, length)
             : lstat(replacement->file, &status) != 0)
    return true;
  diag_refuse(diagnostics, NOWHERE, "'%s' changed after the plan was made", replacement->path);
  diag_note(diagnostics, NOWHERE, "no file was changed; run the command again");
  return false;
}

static bool exchange(Arena *arena, Replacement *replacement, Diagnostics *diagnostics) {
  char *saved = arena_printf(arena, "%s.old", replacement->fresh);
  if (replacement->before && rename(replacement->file, saved))
    return fail(replacement, diagnostics);
  replacement->saved = replacement->before ? saved : NULL;
  if (replacement->after && rename(replacement->fresh, replacement->file))
    return fail(replacement, diagnostics);
  replacement->is_in_place = replacement->after;
  return true;
}

static void settle(const Replacement *replacement, bool keep, Diagnostics *diagnostics) {
  if (replacement->fresh && !replacement->is_in_place)
    unlink(replacement->fresh);
  if (replacement->is_in_place && !replacement->before && !keep)
    unlink(replacement->file);
  if (replacement->saved && keep)
    unlink(replacement->saved);
  else if (replacement->saved && rename(replacement->saved, replacement->file))
    diag_refuse(diagnostics, NOWHERE, "cannot restore '%s': %s; its old text is in '%s'",
                replacement->path, g_strerror(errno), replacement->saved);
}

// Like git, we leave no folder behind that has become empty.
static void prune_folders(const WorkTree *tree, const char *path) {
  for (path = path_folder(path); *path && !rmdir(worktree_locate(tree, path));)
    path = path_folder(path);
}

static bool replace_all(Arena *arena, const WorkTree *tree, const GPtrArray *replacements,
                        Diagnostics *diagnostics) {
  bool ok = true;
  EACH(Replacement, replacement, replacements)
    ok = ok && is_as_planned(replacement, diagnostics) && prepare(arena, replacement, diagnostics);
  EACH(Replacement, replacement, replacements)
    ok = ok && is_as_planned(replacement, diagnostics) && exchange(arena, replacement, diagnostics);
  EACH(Replacement, replacement, replacements)
    settle(replacement, ok, diagnostics);
  EACH(const Replacement, replacement, replacements)
    if (ok ? !replacement->after : !replacement->before)
      prune_folders(tree, replacement->path);
  return ok;
}

bool change_write(Arena *arena, const Change *change, Diagnostics *diagnostics) {
  const WorkTree *tree = snapshot_tree(change->before);
  GPtrArray *replacements = arena_list(arena);
  EACH(const char, path, snapshot_differences(change->before, change->after)) {
    Replacement *replacement = ARENA_NEW(arena, Replacement);
    *replacement =
        (Replacement){path, snapshot_read(change->before, path), snapshot_read(change->after, path),
                      worktree_locate(tree, path),
                      worktree_locate(tree, snapshot_model(change->after, change->before, path))};
    g_ptr_array_add(replacements, replacement);
  }

  // An interrupt must not stop us between two files. A file size limit becomes a plain error.
  static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGXFSZ};
  sighandler_t handlers[G_N_ELEMENTS(signals)];
  for (size_t i = 0; i < G_N_ELEMENTS(signals); i++)
    handlers[i] = signal(signals[i], SIG_IGN);
  bool ok = replace_all(arena, tree, replacements, diagnostics);
  for (size_t i = 0; i < G_N_ELEMENTS(signals); i++)
    signal(signals[i], handlers[i]);
  return ok;
}
