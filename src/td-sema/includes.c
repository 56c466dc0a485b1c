#include "td-sema/includes.h"

#include "base/document.h"
#include "base/paths.h"
#include "base/words.h"
#include "td-sema/bazel.h"

#include <string.h>

GPtrArray *td_roots_of_build(Arena *arena, Snapshot *snapshot, const char *database,
                             Diagnostics *diagnostics) {
  const WorkTree *tree = snapshot_tree(snapshot);
  const Source *list = snapshot_read(snapshot, database);
  GPtrArray *roots = arena_list(arena);
  EACH(const Value, entry, list ? document_parse(arena, list, diagnostics) : NULL) {
    const char *file = value_expect(entry, VALUE_MAP, diagnostics)
                           ? value_text(entry, "filepath", diagnostics)
                           : NULL;
    const Value *includes = file ? value_get(entry, "includes") : NULL;
    if (!includes || !value_expect(includes, VALUE_TEXT, diagnostics))
      continue;
    GPtrArray *folders = arena_list(arena);
    g_auto(GStrv) names = g_strsplit(includes->text, ";", -1);
    for (char **name = names; *name; name++)
      if (**name)
        g_ptr_array_add(folders, (char *)worktree_relate(tree, *name));
    g_ptr_array_add(roots, ARENA_KEEP(arena, TdRootSpec, .path = worktree_relate(tree, file),
                                      .folders = folders));
  }
  return roots;
}

// Without a build nobody tells us the -I flags, so any folder may be one; the nearest wins.
static const char *nearest_match(Snapshot *snapshot, const char *root, const char *includer,
                                 const char *name) {
  g_autoptr(GPtrArray) matches = snapshot_find(snapshot, name);
  const char *nearest = NULL;
  unsigned best = 0;
  EACH(const char, match, matches) {
    unsigned score = 1 + (path_shared_depth(match, root) << 16) +
                     (path_shared_depth(match, includer) << 8) +
                     ((unsigned)path_is_under(root, path_strip(match, name)) << 1);
    if (score > best && match != includer) {
      best = score;
      nearest = match;
    }
  }
  return nearest;
}

static const Source *read_in(Snapshot *snapshot, const char *folder, const char *name) {
  const WorkTree *tree = snapshot_tree(snapshot);
  const char *path = path_join(folder, name);
  bool may_leave = *path == '/' || *path == '.';
  return snapshot_read(snapshot,
                       may_leave ? worktree_relate(tree, worktree_locate(tree, path)) : path);
}

const Source *td_include_resolve(Snapshot *snapshot, const TdRootSpec *root, const char *includer,
                                 const char *name) {
  const Source *source = read_in(snapshot, path_folder(root->path), name);
  EACH(const char, folder, root->folders)
    source = source ? source : read_in(snapshot, folder, name);
  if (source)
    return source;
  const char *match = nearest_match(snapshot, root->path, includer, path_join("", name));
  return match ? snapshot_read(snapshot, match) : read_in(snapshot, path_folder(includer), name);
}

typedef struct {
  Arena *arena;
  Snapshot *snapshot;
  GHashTable *names_in;   // Source -> the names that it includes.
  GHashTable *by_setting; // A root's folder and search path, as text -> source -> its Inclusions.
} Outliner;

typedef struct {
  const Source *source;
  const char *searched;
} Inclusion;

// NULL unless the keyword starts an include.
static const char *name_after(const Source *source, const char *keyword) {
  const char *quote = keyword + strlen("include");
  quote += strspn(quote, " \t\r\n");
  if (*quote != '"' ||
      !word_stands_alone(source->text, (size_t)(keyword - source->text), strlen("include")))
    return NULL;
  const char *line =
      place_text(source_line(source, source_line_of(source, (uint32_t)(keyword - source->text))));
  size_t before = (size_t)(keyword - line);
  return memmem(line, before, "//", 2) || memchr(line, '#', before)
             ? NULL
             : intern(quote + 1, strcspn(quote + 1, "\"\r\n"));
}

// By bytes, not by parsing. An include within a block comment costs a needless parse, no more.
static GPtrArray *included_names(Outliner *outliner, const Source *source) {
  GPtrArray *names = g_hash_table_lookup(outliner->names_in, source);
  if (names)
    return names;
  names = table_list(outliner->arena, outliner->names_in, source);
  // strstr is several times as quick as memmem, but ends at a NUL.
  for (const char *part = source->text; part < source->text + source->length;
       part += strlen(part) + 1)
    for (const char *at = part; (at = strstr(at, "include")); at++) {
      const char *name = name_after(source, at);
      if (name)
        g_ptr_array_add(names, (char *)name);
    }
  return names;
}

static GPtrArray *inclusions_of(Outliner *outliner, const TdRootSpec *spec, const Source *source) {
  GPtrArray *inclusions = arena_list(outliner->arena);
  EACH(const char, name, included_names(outliner, source)) {
    const Source *included = td_include_resolve(outliner->snapshot, spec, source->path, name);
    if (!included)
      continue;
    g_ptr_array_add(inclusions, ARENA_KEEP(outliner->arena, Inclusion, .source = included,
                                           .searched = path_ends_with(included->path, name)
                                                           ? path_strip(included->path, name)
                                                           : path_folder(source->path)));
  }
  return inclusions;
}

static void add_source(Outliner *outliner, TdRootOutline *root, GHashTable *known,
                       const Source *source, unsigned depth) {
  if (!source || depth > TD_DEEPEST_INCLUSION || !list_add_once(root->sources, source))
    return;
  if (!g_hash_table_contains(known, source))
    g_hash_table_insert(known, (Source *)source, inclusions_of(outliner, &root->spec, source));
  const GPtrArray *inclusions = g_hash_table_lookup(known, source);
  EACH(const Inclusion, inclusion, inclusions) {
    list_add_once(root->searched, inclusion->searched);
    add_source(outliner, root, known, inclusion->source, depth + 1);
  }
}

// Hundreds of tests may be roots in one folder, and for all of them an include means the same.
static TdRootOutline *outline_root(Outliner *outliner, const Source *source, TdRootSpec spec) {
  TdRootOutline *root =
      ARENA_KEEP(outliner->arena, TdRootOutline, .spec = spec,
                 .sources = arena_list(outliner->arena), .searched = arena_list(outliner->arena));
  g_ptr_array_add(root->searched, (char *)path_folder(spec.path));
  GString *setting = g_string_assign(arena_string(outliner->arena), path_folder(spec.path));
  EACH(const char, folder, spec.folders) {
    list_add_once(root->searched, folder);
    g_string_append_printf(setting, "\n%s", folder);
  }
  if (!g_hash_table_contains(outliner->by_setting, setting->str))
    g_hash_table_insert(outliner->by_setting, setting->str, arena_table(outliner->arena));
  add_source(outliner, root, g_hash_table_lookup(outliner->by_setting, setting->str), source, 0);
  return root;
}

TdRootOutline *td_outline_root(Arena *arena, Snapshot *snapshot, TdRootSpec spec) {
  Outliner outliner = {arena, snapshot, arena_table(arena), arena_string_table(arena)};
  return outline_root(&outliner, snapshot_read(snapshot, spec.path), spec);
}

bool td_outline_holds(const TdRootOutline *root, const char *path) {
  EACH(const Source, source, root->sources)
    if (source->path == path)
      return true;
  return false;
}

const TdRootOutline *td_outline_base(const TdRootOutline *root, const GPtrArray *roots,
                                     const GPtrArray *sources) {
  const TdRootOutline *smallest = root;
  EACH(const TdRootOutline, base, roots) {
    bool fits =
        base->sources->len < smallest->sources->len && td_outline_holds(root, base->spec.path);
    EACH(const Source, source, fits ? sources : NULL)
      fits &= td_outline_holds(base, source->path) == td_outline_holds(root, source->path);
    smallest = fits ? base : smallest;
  }
  return smallest == root ? NULL : smallest;
}

static void add_called_roots(Arena *arena, Snapshot *snapshot, const GPtrArray *calls,
                             GHashTable *seen, GPtrArray *specs) {
  EACH(const CmakeCall, call, calls)
    if (call->root && snapshot_has(snapshot, call->root) &&
        g_hash_table_add(seen, (char *)call->root))
      g_ptr_array_add(specs, ARENA_KEEP(arena, TdRootSpec, .path = call->root));
}

// The roots that are named by the CMake files beside the .td files, or by Bazel's above them.
static void add_built_roots(Arena *arena, Snapshot *snapshot, const GPtrArray *paths,
                            const GPtrArray *functions, GPtrArray *specs) {
  g_autoptr(Arena) scratch = arena_new();
  GHashTable *seen = arena_table(scratch);
  GHashTable *packages = arena_table(scratch);
  EACH(const char, path, paths) {
    const char *folder = path_folder(path);
    if (!g_hash_table_add(seen, (char *)folder))
      continue;
    const Source *file = snapshot_read(snapshot, path_join(folder, CMAKE_FILE));
    add_called_roots(arena, snapshot, cmake_calls(scratch, file, "", functions), seen, specs);
    for (; g_hash_table_add(packages, (char *)folder); folder = path_folder(folder))
      add_called_roots(arena, snapshot, bazel_calls(scratch, snapshot, folder, "td_file"), seen,
                       specs);
  }
}

static void add_all(GHashTable *set, const GPtrArray *items, guint first) {
  for (guint i = first; i < items->len; i++)
    g_hash_table_add(set, items->pdata[i]);
}

GPtrArray *td_outline_roots(Arena *arena, Snapshot *snapshot, const TdRootSearch *search,
                            GHashTable *names_in) {
  const GPtrArray *folders = search->folders;
  GPtrArray *paths = arena_list(arena);
  EACH(char, path, snapshot_files_in(snapshot, LANGUAGE_TABLEGEN))
    if (!search->within || path_is_among(path, search->within))
      g_ptr_array_add(paths, path);
  snapshot_read_all(snapshot, paths);
  Outliner outliner = {arena, snapshot, names_in, arena_string_table(arena)};
  GPtrArray *roots = arena_list(arena);
  GHashTable *covered = arena_table(arena);
  GHashTable *named = arena_table(arena);
  GPtrArray *specs = arena_list(arena);
  EACH(TdRootSpec, spec, search->roots)
    g_ptr_array_add(specs, spec);
  add_built_roots(arena, snapshot, paths, search->functions, specs);
  EACH(const TdRootSpec, spec, specs) {
    const Source *source = snapshot_read(snapshot, spec->path);
    if (!source || !g_hash_table_add(named, (Source *)source))
      continue;
    GPtrArray *all_folders = arena_list(arena);
    EACH(char, folder, spec->folders)
      g_ptr_array_add(all_folders, folder);
    EACH(char, folder, folders)
      g_ptr_array_add(all_folders, folder);
    TdRootOutline *root = outline_root(&outliner, source, (TdRootSpec){source->path, all_folders});
    add_all(covered, root->sources, 0);
    g_ptr_array_add(roots, root);
  }

  GPtrArray *others = arena_list(arena);
  EACH(const char, path, paths) {
    const Source *source = snapshot_read(snapshot, path);
    if (!source || g_hash_table_contains(covered, source))
      continue;
    TdRootOutline *root = outline_root(&outliner, source, (TdRootSpec){path, folders});
    add_all(covered, root->sources, 1);
    g_ptr_array_add(others, root);
  }
  EACH(TdRootOutline, root, others)
    if (!g_hash_table_contains(covered, root->sources->pdata[0]))
      g_ptr_array_add(roots, root);
  return roots;
}

// Whether the same roots include the same files, though this one has changed.
static bool keeps_outlines(Outliner *outliner, const Source *before, const Source *after) {
  return before && after && !path_ends_with(before->path, CMAKE_FILE) &&
         !bazel_is_package(before->path) &&
         lists_equal(included_names(outliner, before), included_names(outliner, after));
}

static TdRootOutline *carry_outline(Arena *arena, TdRootOutline *root, GHashTable *versions) {
  bool is_changed = false;
  EACH(const Source, source, root->sources)
    is_changed = is_changed || g_hash_table_contains(versions, source);
  if (!is_changed)
    return root;
  TdRootOutline *copy =
      ARENA_KEEP(arena, TdRootOutline, root->spec, arena_list(arena), root->searched);
  EACH(Source, source, root->sources) {
    Source *version = g_hash_table_lookup(versions, source);
    g_ptr_array_add(copy->sources, version ? version : source);
  }
  return copy;
}

GPtrArray *td_outlines_carry(Arena *arena, const GPtrArray *roots, Snapshot *before,
                             Snapshot *after, GHashTable *names_in) {
  if (snapshot_files(before) != snapshot_files(after))
    return NULL;
  Outliner outliner = {arena, after, names_in};
  g_autoptr(GHashTable) versions = g_hash_table_new(NULL, NULL);
  EACH(const char, path, snapshot_differences(before, after)) {
    const Source *old = snapshot_read(before, path);
    const Source *new = snapshot_read(after, path);
    if (!keeps_outlines(&outliner, old, new))
      return NULL;
    g_hash_table_insert(versions, (Source *)old, (Source *)new);
  }
  GPtrArray *carried = arena_list(arena);
  EACH(TdRootOutline, root, roots)
    g_ptr_array_add(carried, carry_outline(arena, root, versions));
  return carried;
}
