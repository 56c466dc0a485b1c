// All files or none. The new text of every file is first written beside it. Only then are the
// pairs exchanged, which leaves each old file at hand until the last exchange has worked.

#include "repo/change.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
  const Source *before, *after;
  const char *file;
  char *fresh; // Holds the new text until it is moved into place.
  char *saved; // The old file, once it has been moved aside.
} Replacement;

static bool fail(const Replacement *replacement, Diagnostics *diagnostics) {
  diag_refuse(diagnostics, NOWHERE, "cannot write '%s': %s", replacement->after->path,
              g_strerror(errno));
  diag_note(diagnostics, NOWHERE, "no file was changed; check permissions and free space");
  return false;
}

static bool prepare(Arena *arena, Replacement *replacement, Diagnostics *diagnostics) {
  struct stat status;
  if (stat(replacement->file, &status) || access(replacement->file, W_OK))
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
  ok = ok && fwrite(after->text, 1, after->length, stream) == after->length;
  ok = !fclose(stream) && ok;
  return ok || fail(replacement, diagnostics);
}

static bool is_as_planned(const Replacement *replacement, Diagnostics *diagnostics) {
  const Source *before = replacement->before;
  g_autofree char *text = NULL;
  size_t length = 0;
  if (g_file_get_contents(replacement->file, &text, &length, NULL) && length == before->length &&
      !memcmp(text, before->text, length))
    return true;
  diag_refuse(diagnostics, NOWHERE, "'%s' changed after the plan was made", before->path);
  diag_note(diagnostics, NOWHERE, "no file was changed; run the command again");
  return false;
}

static bool exchange(Arena *arena, Replacement *replacement, Diagnostics *diagnostics) {
  char *saved = arena_printf(arena, "%s.old", replacement->fresh);
  if (rename(replacement->file, saved))
    return fail(replacement, diagnostics);
  replacement->saved = saved;
  if (rename(replacement->fresh, replacement->file))
    return fail(replacement, diagnostics);
  replacement->fresh = NULL;
  return true;
}

static void settle(const Replacement *replacement, bool keep, Diagnostics *diagnostics) {
  if (replacement->fresh)
    unlink(replacement->fresh);
  if (replacement->saved && keep)
    unlink(replacement->saved);
  else if (replacement->saved && rename(replacement->saved, replacement->file))
    diag_refuse(diagnostics, NOWHERE, "cannot restore '%s': %s; its old text is in '%s'",
                replacement->before->path, g_strerror(errno), replacement->saved);
}

static bool replace_all(Arena *arena, const GPtrArray *replacements, Diagnostics *diagnostics) {
  bool ok = true;
  EACH(Replacement, replacement, replacements)
    ok = ok && is_as_planned(replacement, diagnostics) && prepare(arena, replacement, diagnostics);
  EACH(Replacement, replacement, replacements)
    ok = ok && is_as_planned(replacement, diagnostics) && exchange(arena, replacement, diagnostics);
  EACH(Replacement, replacement, replacements)
    settle(replacement, ok, diagnostics);
  return ok;
}

bool change_write(Arena *arena, const Change *change, Diagnostics *diagnostics) {
  const WorkTree *tree = snapshot_tree(change->before);
  GPtrArray *replacements = arena_list(arena);
  EACH(const Source, after, change_files(arena, change)) {
    Replacement *replacement = ARENA_NEW(arena, Replacement);
    *replacement = (Replacement){snapshot_read(change->before, after->path), after,
                                 worktree_locate(tree, after->path)};
    g_ptr_array_add(replacements, replacement);
  }

  // An interrupt must not stop us between two files. A file size limit becomes a plain error.
  static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGXFSZ};
  sighandler_t handlers[G_N_ELEMENTS(signals)];
  for (size_t i = 0; i < G_N_ELEMENTS(signals); i++)
    handlers[i] = signal(signals[i], SIG_IGN);
  bool ok = replace_all(arena, replacements, diagnostics);
  for (size_t i = 0; i < G_N_ELEMENTS(signals); i++)
    signal(signals[i], handlers[i]);
  return ok;
}
