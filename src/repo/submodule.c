#include "repo/submodule.h"

#include "base/paths.h"
#include "base/patterns.h"
#include "repo/git.h"
#include "repo/history.h"

static const char *recorded_commit(Arena *arena, const WorkTree *host, const char *path) {
  GPtrArray *paths = arena_list(arena);
  g_ptr_array_add(paths, (char *)path);
  GitCall call = {host->top, GIT_ARGUMENTS("ls-tree", "HEAD"), paths};
  return pattern_find(arena, "\\A160000 commit (\\w+)", git_answer(arena, call), 1);
}

SubmoduleMove submodule_move(Arena *arena, const WorkTree *host, const char *path, const char *from,
                             Diagnostics *diagnostics) {
  const char *folder = worktree_locate(host, path);
  from = from || !host->is_git ? from : recorded_commit(arena, host, path);
  if (!from || !*path || !g_file_test(path_join(folder, ".git"), G_FILE_TEST_EXISTS)) {
    diag_invalid(diagnostics, NOWHERE, NOT_A_SUBMODULE, path);
    return (SubmoduleMove){0};
  }
  const WorkTree *tree = worktree_open(arena, folder, diagnostics);
  const char *new = tree ? objects_commit(arena, tree, "HEAD", diagnostics) : NULL;
  if (!new)
    return (SubmoduleMove){0};
  const char *old = objects_commit(arena, tree, from, diagnostics_new(arena));
  if (!old)
    diag_invalid(diagnostics, NOWHERE, COMMIT_NOT_FETCHED, path, path, from);
  else if (!strcmp(old, new))
    diag_invalid(diagnostics, NOWHERE, SUBMODULE_UNMOVED, path, old);
  else
    return (SubmoduleMove){tree, history_between(arena, tree, old, new, diagnostics)};
  return (SubmoduleMove){0};
}
