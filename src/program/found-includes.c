#include "program/found-includes.h"

#include "base/paths.h"
#include "base/patterns.h"

#include <glob.h>
#include <string.h>

typedef struct {
  Arena *arena;
  const WorkTree *tree;
  Settings *settings;
  Diagnostics *notes;
  GPtrArray *missing; // The marks that no folder has yet.
} Finder;

// Takes the marks that the folder has off the list, and returns whether there were any.
static bool settles_marks(const Finder *finder, const char *folder) {
  guint count = finder->missing->len;
  for (guint i = count; i-- > 0;)
    if (g_file_test(path_join(folder, finder->missing->pdata[i]), G_FILE_TEST_EXISTS))
      g_ptr_array_remove_index(finder->missing, i);
  return finder->missing->len < count;
}

static void offer(const Finder *finder, const char *folder, const char *clue) {
  if (!g_path_is_absolute(folder) || !settles_marks(finder, folder))
    return;
  const char *path = worktree_relate(finder->tree, folder);
  g_ptr_array_add(finder->settings->folders, (char *)path);
  if (finder->notes)
    diag_note(finder->notes, NOWHERE, FOUND_INCLUDES, path,
              clue ? worktree_relate(finder->tree, clue) : "the tree's layout");
}

static GPtrArray *paths_like(const Finder *finder, const char *pattern) {
  GPtrArray *paths = arena_list(finder->arena);
  const char *top = pattern_replace(finder->arena, "([*?[\\\\])", finder->tree->top, "\\\\\\1");
  glob_t found = {0};
  glob(arena_printf(finder->arena, "%s/%s", top, pattern), 0, NULL, &found);
  for (size_t i = 0; i < found.gl_pathc; i++)
    g_ptr_array_add(paths, (char *)intern_string(found.gl_pathv[i]));
  globfree(&found);
  return paths;
}

static const char *text_of(const Finder *finder, const char *path) {
  char *text = NULL;
  return finder->missing->len && g_file_get_contents(path, &text, NULL, NULL)
             ? arena_take(finder->arena, text)
             : "";
}

// `MLIR_DIR` is PREFIX/lib/cmake/mlir. If PREFIX is a build, its MLIRConfig.cmake names the
// sources.
static void read_cache(const Finder *finder, const char *cache) {
  Arena *arena = finder->arena;
  EACH_MATCH(entry, "^(LLVM|MLIR)_(DIR|SOURCE_DIR):\\w+=([^\\r\\n]+)", text_of(finder, cache)) {
    const char *text = entry.text;
    const char *folder = match_text(arena, &entry, 3);
    if (text[entry.start[2]] == 'S') {
      offer(finder, path_join(folder, "include"), cache);
      continue;
    }
    const char *package =
        path_join(folder, arena_printf(arena, "%sConfig.cmake", match_text(arena, &entry, 1)));
    const char *list =
        pattern_find(arena, "_INCLUDE_DIRS +\"([^\"]*)", text_of(finder, package), 1);
    EACH_MATCH(item, "[^;]+", list ? list : "")
      offer(finder, match_text(arena, &item, 0), cache);
    offer(finder, path_join(folder, "../../../include"), cache);
  }
}

static void read_commands(const Finder *finder, const char *commands) {
  GHashTable *seen = arena_string_table(finder->arena);
  EACH_MATCH(flag, "[ \"](?:-I|-isystem)(?: |\", *\")?(/[^ \"\\\\]+)", text_of(finder, commands)) {
    char *folder = match_text(finder->arena, &flag, 1);
    if (g_hash_table_add(seen, folder))
      offer(finder, folder, commands);
    if (finder->missing->len == 0)
      break;
  }
}

static void read_build(const Finder *finder, const char *build) {
  read_cache(finder, path_join(build, "CMakeCache.txt"));
  read_commands(finder, path_join(build, "compile_commands.json"));
}

void found_includes_add(const WorkTree *tree, Settings *settings, Diagnostics *notes) {
  g_autoptr(Arena) arena = arena_new();
  const LinkConventions *conventions = &settings->links->conventions;
  Finder finder = {arena, tree, settings, notes, arena_list(arena)};
  g_ptr_array_extend(finder.missing, conventions->include_marks, NULL, NULL);
  EACH(const char, folder, settings->folders)
    settles_marks(&finder, worktree_locate(tree, folder));
  // LLVM's own tree has all that it includes.
  EACH(const char, folder, paths_like(&finder, "*/include"))
    if (settles_marks(&finder, folder))
      return;
  if (settles_marks(&finder, worktree_locate(tree, "include")))
    return;
  if (settings->build)
    read_build(&finder, worktree_locate(tree, settings->build));
  EACH(const char, pattern, finder.missing->len ? conventions->include_folders : NULL)
    EACH(const char, folder, paths_like(&finder, pattern))
      offer(&finder, folder, NULL);
  EACH(const char, cache, finder.missing->len ? paths_like(&finder, "*/CMakeCache.txt") : NULL)
    read_build(&finder, path_folder(cache));
  read_build(&finder, tree->top);
}
