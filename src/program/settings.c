#include "program/settings.h"

#include "base/document.h"
#include "base/paths.h"
#include "base/words.h"
#include "td-sema/dialect.h"

#include <string.h>

Settings settings_new(Arena *arena, Diagnostics *diagnostics) {
  return (Settings){.folders = arena_list(arena),
                    .roots = arena_list(arena),
                    .excluded = arena_list(arena),
                    .rules = arena_list(arena),
                    .links = link_table_new(arena, diagnostics)};
}

static const char *tree_path(const WorkTree *tree, const char *path) {
  return worktree_relate(tree, worktree_locate(tree, path));
}

static void add_paths(Arena *arena, const WorkTree *tree, const Value *top, const char *key,
                      GPtrArray *paths, Diagnostics *diagnostics) {
  EACH(const char, path, value_texts(arena, top, key, diagnostics))
    g_ptr_array_add(paths, (char *)tree_path(tree, path));
}

static void read_file(Arena *arena, const WorkTree *tree, Settings *settings,
                      Diagnostics *diagnostics) {
  static const char name[] = SETTINGS_FILE;
  static const char *const keys[] = {"version",  "build",         "dialect", "exclude",
                                     "include",  "roots",         "tblgen",  "rules",
                                     "reformat", LINK_TABLE_KEYS, NULL};
  settings->is_tblgen_given = settings->tblgen;
  settings->is_build_given = settings->build;
  g_autoptr(GError) error = NULL;
  const Source *source = source_load(arena, worktree_locate(tree, name), name, &error);
  if (!source && !g_error_matches(error, G_FILE_ERROR, G_FILE_ERROR_NOENT))
    diag_invalid(diagnostics, NOWHERE, UNREADABLE_SETTINGS, error->message);
  const Value *top = source ? document_parse_versioned(arena, source, "1", diagnostics) : NULL;
  if (!top || !value_expect_keys(top, keys, diagnostics))
    return;

  const char *build = value_text(top, "build", diagnostics);
  if (build && !settings->build)
    settings->build = tree_path(tree, build);
  const char *tblgen = value_text(top, "tblgen", diagnostics);
  if (tblgen && !settings->tblgen)
    settings->tblgen = strchr(tblgen, '/') ? worktree_locate(tree, tblgen) : tblgen;
  const char *dialect = value_text(top, "dialect", diagnostics);
  int major = dialect ? MAX(word_number(dialect), 0) : 0;
  if (dialect && !major)
    diag_invalid(diagnostics, value_get(top, "dialect")->place, BAD_DIALECT_SETTING);
  settings->dialect = settings->dialect ? settings->dialect : (unsigned)major;
  settings->reformats |= value_flag(top, "reformat", diagnostics);
  add_paths(arena, tree, top, "include", settings->folders, diagnostics);
  add_paths(arena, tree, top, "roots", settings->roots, diagnostics);
  add_paths(arena, tree, top, "exclude", settings->excluded, diagnostics);
  add_paths(arena, tree, top, "rules", settings->rules, diagnostics);
  link_table_extend(settings->links, top, diagnostics);
}

void settings_load(Arena *arena, const WorkTree *tree, Settings *settings,
                   Diagnostics *diagnostics) {
  read_file(arena, tree, settings, diagnostics);
  if (settings->build && !settings->database)
    settings->database = path_join(settings->build, "tablegen_compile_commands.yml");
}

GPtrArray *settings_roots(Arena *arena, Snapshot *snapshot, const Settings *settings,
                          Diagnostics *diagnostics) {
  GPtrArray *roots = settings->database
                         ? td_roots_of_build(arena, snapshot, settings->database, diagnostics)
                         : arena_list(arena);
  EACH(const char, path, settings->roots) {
    if (!snapshot_read(snapshot, path))
      diag_invalid(diagnostics, NOWHERE, MISSING_ROOT, path);
    TdRootSpec *root = ARENA_NEW(arena, TdRootSpec);
    root->path = path;
    g_ptr_array_add(roots, root);
  }
  return roots;
}

TdOptions settings_td_options(Arena *arena, Snapshot *snapshot, const Settings *settings,
                              Diagnostics *diagnostics) {
  return (TdOptions){.dialect = settings->dialect ? settings->dialect : td_dialect_of(snapshot),
                     .search = {.roots = settings_roots(arena, snapshot, settings, diagnostics),
                                .folders = settings->folders,
                                .within = settings->root_folders,
                                .functions = settings->links->conventions.cmake_functions},
                     .keeps_syntax = true};
}
