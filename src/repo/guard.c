#include "repo/guard.h"

#include "base/paths.h"
#include "repo/git.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <signal.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#define HOLDER "TDREFACTOR_HOLDER"

// The variable is "PROCESS TOP".
bool guard_is_nested(const WorkTree *tree) {
  const char *holder = g_getenv(HOLDER);
  char *top = NULL;
  return holder && g_ascii_strtoll(holder, &top, 10) != getpid() && *top &&
         !strcmp(top + 1, tree->top);
}

// Children inherit the descriptor, so a git that outlives us keeps the next run waiting.
int guard_lock(const WorkTree *tree, void (*on_wait)(void)) {
  if (guard_is_nested(tree))
    return -1;
  int lock = open(tree->top, O_RDONLY | O_DIRECTORY);
  if (flock(lock, LOCK_EX | LOCK_NB) && errno == EWOULDBLOCK) {
    on_wait();
    flock(lock, LOCK_EX);
  }
  g_autofree char *holder = g_strdup_printf("%d %s", getpid(), tree->top);
  g_setenv(HOLDER, holder, true);
  return lock;
}

// Closing alone would leave the lock with what a hook has sent to the background.
void guard_unlock(int lock) {
  if (lock < 0)
    return;
  flock(lock, LOCK_UN);
  close(lock);
}

// Children would inherit SIG_IGN.
static void pass_over(int number) { (void)number; }

void guard_hold_signals(bool holds) {
  static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGXFSZ};
  static sighandler_t handlers[G_N_ELEMENTS(signals)];
  for (size_t i = 0; i < G_N_ELEMENTS(signals); i++) {
    handlers[i] = signal(signals[i], holds ? pass_over : handlers[i]);
    if (holds && handlers[i] == SIG_IGN)
      signal(signals[i], SIG_IGN);
  }
}

static GPtrArray *files_like(Arena *arena, const char *folder, const char *pattern) {
  g_autofree char *literal = g_regex_escape_string(folder, -1);
  glob_t found = {0};
  glob(arena_printf(arena, "%s/%s", literal, pattern), 0, NULL, &found);
  GPtrArray *files = arena_list(arena);
  for (size_t i = 0; i < found.gl_pathc; i++)
    g_ptr_array_add(files, arena_printf(arena, "%s", found.gl_pathv[i]));
  globfree(&found);
  return files;
}

GPtrArray *guard_git_locks(Arena *arena, const WorkTree *tree, const char *branch) {
  GPtrArray *locks = files_like(arena, tree->git_folder, "*.lock");
  GitCall call = {tree->top, GIT_ARGUMENTS("rev-parse", "--git-path", branch)};
  const char *ref = *branch ? git_line(arena, call, diagnostics_new(arena)) : NULL;
  char *lock = ref ? arena_printf(arena, "%s.lock", path_join(tree->top, ref)) : NULL;
  if (lock && g_file_test(lock, G_FILE_TEST_EXISTS))
    g_ptr_array_add(locks, lock);
  return locks;
}

// git moves to the top of the work tree, and a lock file does not name its owner.
bool guard_is_git_running(Arena *arena, const WorkTree *tree) {
  EACH(const char, process, files_like(arena, "/proc", "[0-9]*")) {
    g_autofree char *folder = g_file_read_link(arena_printf(arena, "%s/cwd", process), NULL);
    g_autofree char *program = g_file_read_link(arena_printf(arena, "%s/exe", process), NULL);
    if (folder && program && !strcmp(path_base(program), "git") && path_is_under(folder, tree->top))
      return true;
  }
  return false;
}

void guard_break_git_locks(Arena *arena, const WorkTree *tree, const char *branch) {
  const GPtrArray *locks = guard_git_locks(arena, tree, branch);
  EACH(const char, lock, locks->len && !guard_is_git_running(arena, tree) ? locks : NULL)
    unlink(lock);
}
