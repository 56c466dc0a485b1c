#include "repo/hook.h"

#include "base/paths.h"
#include "base/patterns.h"
#include "repo/git.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define SAVED_SUFFIX ".before-tdrefactor"

static const char head[] =
    "#!/bin/sh\n# Made by 'tdrefactor hook install'; 'tdrefactor hook uninstall' takes it back.\n";

typedef struct {
  const char *path, *saved;
  bool exists, is_ours;
} Hook;

static bool exists(const char *path) { return !lstat(path, &(struct stat){0}); }

static const char *text_of(Arena *arena, const char *path) {
  const Source *source = source_load(arena, path, path, NULL);
  return source ? source->text : "";
}

// git's answer takes `core.hooksPath` and linked work trees into account.
static Hook find_hook(Arena *arena, const WorkTree *tree, Diagnostics *diagnostics) {
  if (!tree->is_git) {
    diag_invalid(diagnostics, NOWHERE, "'%s' is not in a git work tree", tree->top);
    return (Hook){0};
  }
  const char *folder = git_line(
      arena, (GitCall){tree->top, GIT_ARGUMENTS("rev-parse", "--git-path", "hooks")}, diagnostics);
  if (!folder)
    return (Hook){0};
  const char *path = path_join(path_join(tree->top, folder), "pre-commit");
  return (Hook){path, arena_printf(arena, "%s" SAVED_SUFFIX, path), exists(path),
                g_str_has_prefix(text_of(arena, path), head)};
}

static const char *fail(const char *path, const char *reason, Diagnostics *diagnostics) {
  diag_invalid(diagnostics, NOWHERE, "cannot write '%s': %s", path, reason);
  return NULL;
}

// A plain shell script may pick its job by its own name, which it keeps if it is sourced.
static GString *script_of(Arena *arena, const char *earlier, const GPtrArray *command) {
  bool is_sourced = !g_file_test(earlier, G_FILE_TEST_IS_SYMLINK) &&
                    pattern_matches("\\A#! ?(/bin/|/usr/bin/env )sh\\n", text_of(arena, earlier));
  GString *script = g_string_append(arena_string(arena), head);
  g_string_append_printf(script,
                         "earlier=\"$(dirname \"$0\")/pre-commit" SAVED_SUFFIX "\"\n"
                         "if [ -x \"$earlier\" ]; then\n  %s || exit\nfi\nexec",
                         is_sourced ? "sh -c 'hook=$1; shift; . \"$hook\"' \"$0\" \"$earlier\""
                                    : "\"$earlier\"");
  EACH(const char, word, command)
    g_string_append_printf(script, " %s", arena_take(arena, g_shell_quote(word)));
  return g_string_append_c(script, '\n');
}

const char *hook_install(Arena *arena, const WorkTree *tree, const GPtrArray *command,
                         Diagnostics *diagnostics) {
  Hook hook = find_hook(arena, tree, diagnostics);
  if (!hook.path)
    return NULL;
  bool moves = hook.exists && !hook.is_ours;
  if (moves && exists(hook.saved)) {
    diag_refuse(diagnostics, NOWHERE, "cannot keep both '%s' and '%s'", hook.path, hook.saved);
    diag_note(diagnostics, NOWHERE, "another program has replaced our hook; remove one of the two");
    return NULL;
  }
  if (g_mkdir_with_parents(path_folder(hook.path), ACCESSPERMS) ||
      (moves && rename(hook.path, hook.saved)))
    return fail(hook.path, g_strerror(errno), diagnostics);
  const GString *script = script_of(arena, hook.saved, command);
  g_autoptr(GError) error = NULL;
  if (g_file_set_contents_full(hook.path, script->str, (gssize)script->len,
                               G_FILE_SET_CONTENTS_CONSISTENT, ACCESSPERMS, &error))
    return hook.path;
  if (moves && rename(hook.saved, hook.path))
    diag_note(diagnostics, NOWHERE, "the earlier hook is now '%s'", hook.saved);
  return fail(hook.path, error->message, diagnostics);
}

const char *hook_uninstall(Arena *arena, const WorkTree *tree, Diagnostics *diagnostics) {
  Hook hook = find_hook(arena, tree, diagnostics);
  if (!hook.is_ours)
    return NULL;
  if (exists(hook.saved) ? rename(hook.saved, hook.path) : unlink(hook.path))
    return fail(hook.path, g_strerror(errno), diagnostics);
  return hook.path;
}
