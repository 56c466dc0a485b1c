#include "refactor/sweep/reach.h"

#include "base/paths.h"
#include "base/words.h"
#include "links/owners.h"
#include "program/cover.h"
#include "tblgen/recipes.h"
#include "td-sema/cmake.h"

#include <string.h>

enum { SHORTEST_TELLING_FOLDER = 3 };

struct Reach {
  Program *program;
  const char *origin, *project;
  GPtrArray *roots, *outer_roots, *homes;
  const LinkHome *owner; // The one target that has the origin; NULL if there is no such.
  bool is_public;        // Other projects may use it.
  bool is_exact;
  bool is_alone; // The tree has no other TableGen, or no other target.
  bool has_hosts;
  const Owners *owners;
  GHashTable *tablegen;                  // The files of the roots.
  GHashTable *outputs;                   // The name of a generated file -> the home that makes it.
  GHashTable *folders, *texts, *viewers; // What is known of paths: a place in `answers`.
};

static const char answers[3];

static void remember(GHashTable *known, const char *path, int answer) {
  g_hash_table_insert(known, (char *)path, (char *)&answers[answer]);
}

static int recall(GHashTable *known, const char *path) {
  const char *answer = g_hash_table_lookup(known, path);
  return answer ? (int)(answer - answers) : -1;
}

static void find_project(Reach *reach) {
  const LinkConventions *conventions = conventions_of(reach->program);
  reach->project = intern_string("");
  for (const char *folder = path_folder(reach->origin); *folder && strcmp(folder, "/") != 0;
       folder = path_folder(folder))
    if (globs_match(conventions->source_folders, path_base(folder))) {
      reach->project = path_folder(folder);
      reach->is_public = !strcmp(path_base(folder), "include");
    }
}

static void find_homes(Reach *reach) {
  Program *program = reach->program;
  Arena *arena = program_arena(program);
  GPtrArray *sources = arena_list(arena);
  const Source *source = snapshot_read(program_snapshot(program), reach->origin);
  if (source && language_of(reach->origin) == LANGUAGE_TABLEGEN)
    g_ptr_array_add(sources, (Source *)source);
  reach->roots = program_affected_roots(program, sources);
  reach->outer_roots = uncovered(arena, reach->roots, covers_of_roots(program, reach->roots));
  bool is_shared = false;
  EACH(const TdRoot, root, reach->roots) {
    LinkHome *home = home_of(program, root, NULL);
    g_ptr_array_add(reach->homes, home);
    EACH(const TdUnit, unit, home->target ? NULL : root->units)
      reach->is_exact |=
          globs_match(conventions_of(program)->exact_roots, unit->file->source->path);
    is_shared |= !path_is_under(reach->origin, home->folder);
    reach->owner = !reach->owner && home->target ? home : reach->owner;
    EACH(const Recipe, recipe, recipes_for_root(arena, program, root->path))
      g_hash_table_insert(reach->outputs, (char *)path_base(recipe->output), home);
  }
  EACH(const TdRootOutline, outline, td_project_holders(program_td(program), sources))
    is_shared |= td_project_sets_aside(program_td(program), outline->spec.path);
  reach->owner = is_shared ? NULL : reach->owner;
}

// A target's C++, or a file that its root does not include yet.
static void find_owner_by_folder(Reach *reach) {
  const char *folder =
      conventions_target_of(conventions_of(reach->program), path_folder(reach->origin));
  if (folder)
    reach->owner = ARENA_KEEP(program_arena(reach->program), LinkHome, .root = "", .folder = folder,
                              .target = intern_string(path_base(folder)));
}

static bool is_alone(Reach *reach) {
  const char *folder = reach->owner ? reach->owner->folder : path_folder(reach->origin);
  EACH(const char, path, snapshot_files_in(program_snapshot(reach->program), LANGUAGE_TABLEGEN)) {
    if (!path_is_under(path, folder) && !path_is_test(path) && !reach_has_tablegen(reach, path))
      return false;
  }
  return !reach->owner || !owners_has_others(reach->owners, reach->owner);
}

static void *reaches_new(Arena *arena) { return arena_table(arena); }

Reach *reach_of(Program *program, const char *origin) {
  GHashTable *reaches = program_extension(program, reaches_new);
  Reach *reach = g_hash_table_lookup(reaches, origin);
  if (reach)
    return reach;
  Arena *arena = program_arena(program);
  reach = ARENA_KEEP(arena, Reach, program, origin, .owners = owners_of(program),
                     .homes = arena_list(arena), .tablegen = arena_table(arena),
                     .outputs = arena_string_table(arena), .folders = arena_table(arena),
                     .texts = arena_table(arena), .viewers = arena_table(arena));
  g_hash_table_insert(reaches, (char *)origin, reach);
  find_project(reach);
  find_homes(reach);
  if (!reach->owner && reach->roots->len <= 1)
    find_owner_by_folder(reach);
  reach->is_alone = is_alone(reach);
  return reach;
}

const GPtrArray *reach_roots(const Reach *reach) { return reach->roots; }

const GPtrArray *reach_outer_roots(const Reach *reach) { return reach->outer_roots; }

bool reach_has_tablegen(Reach *reach, const char *path) {
  if (g_hash_table_size(reach->tablegen) == 0)
    EACH(const TdRoot, root, reach->roots)
      EACH(const TdUnit, unit, root->units)
        g_hash_table_add(reach->tablegen, (char *)unit->file->source->path);
  return g_hash_table_contains(reach->tablegen, path);
}

bool reach_is_exact(const Reach *reach) { return reach->is_exact; }

bool reach_is_private(const Reach *reach) { return reach->owner && !reach->is_alone; }

// mlir/test/Dialect/Index is the folder of IndexOps.td, and tools/llvm-rc that of its Opts.td.
static bool is_named_alike(const Reach *reach, const char *folder) {
  const char *own = path_folder(reach->origin);
  for (; *folder && folder != reach->project && strcmp(folder, "/") != 0;
       folder = path_folder(folder)) {
    const char *base = path_base(folder);
    if (strlen(base) >= SHORTEST_TELLING_FOLDER &&
        (!g_ascii_strcasecmp(base, path_base(own)) ||
         !g_ascii_strncasecmp(path_base(reach->origin), base, strlen(base))))
      return true;
  }
  return false;
}

static Ownership owner_of_folder(Reach *reach, const char *path) {
  const char *folder = path_folder(path);
  int known = recall(reach->folders, folder);
  if (known >= 0)
    return (Ownership)known;
  const char *home_folder = path_folder(reach->origin);
  Ownership ownership =
      reach->owner ? owners_by_path(reach->owners, reach->owner, folder)
      : (*home_folder && path_is_under(path, home_folder)) || home_folder == folder ||
              (path_is_under(folder, reach->project) && is_named_alike(reach, folder))
          ? OWNED
          : OWNER_UNKNOWN;
  remember(reach->folders, folder, (int)ownership);
  return ownership;
}

bool reach_owns_path(Reach *reach, const char *path) {
  Ownership ownership = owner_of_folder(reach, path);
  return ownership == OWNED || (ownership == OWNER_UNKNOWN && reach->is_alone);
}

bool reach_rules_out(Reach *reach, const char *path) {
  return owner_of_folder(reach, path) == OWNED_BY_OTHER;
}

bool reach_is_others(Reach *reach, const char *path) {
  return reach->owner && owners_by_path(reach->owners, reach->owner, path) == OWNED_BY_OTHER;
}

bool reach_is_spoken_of(const Reach *reach, const char *text, size_t length) {
  bool is_mixed = false;
  return owners_may_name(reach->owners, reach->owner, text, length) &&
         (strstr(text, reach->owner->target) ||
          owners_by_triples(reach->owners, reach->owner, text, length, &is_mixed) == OWNED ||
          is_mixed);
}

bool reach_is_foreign_tool(const Reach *reach, const char *path) {
  return reach_is_private(reach) && !path_is_under(path, reach->project);
}

static Nearness nearness_to_target(Reach *reach, const Source *source) {
  const Owners *owners = reach->owners;
  bool is_mixed = false;
  bool is_test = reach_is_test(reach->program, source);
  Ownership ownership =
      is_test ? owners_by_triples(owners, reach->owner, source->text, source->length, &is_mixed)
              : OWNER_UNKNOWN;
  if (is_mixed)
    return REACH_PROJECT;
  ownership =
      ownership == OWNER_UNKNOWN ? owners_by_path(owners, reach->owner, source->path) : ownership;
  if (ownership != OWNER_UNKNOWN)
    return ownership == OWNED ? REACH_OWN : REACH_NONE;
  if (reach->is_alone)
    return REACH_OWN;
  // A build file that lists all targets, or a guide that takes one as its example.
  bool may_be_about =
      path_is_under(source->path, reach->project) || !reach_is_prose(reach->program, source->path);
  return may_be_about && strstr(source->text, reach->owner->target) ? REACH_PROJECT : REACH_FAR;
}

Nearness reach_nearness(Reach *reach, const Source *source) {
  int known = recall(reach->texts, source->path);
  if (known >= 0)
    return (Nearness)known;
  Nearness nearness = reach->owner                           ? nearness_to_target(reach, source)
                      : reach_owns_path(reach, source->path) ? REACH_OWN
                      : reach->is_public || path_is_under(source->path, reach->project)
                          ? REACH_PROJECT
                          : REACH_FAR;
  remember(reach->texts, source->path, (int)nearness);
  return nearness;
}

// Many roots are called Passes.td or Opts.td. The include's own folder decides, or else nearness.
static bool is_nearest_root(const Reach *reach, const LinkHome *home, const char *includer,
                            const char *name) {
  g_autoptr(GPtrArray) rivals =
      snapshot_find(program_snapshot(reach->program), path_base(home->root));
  const char *folder = path_folder(name);
  if (*folder && path_ends_with(home->folder, folder))
    return true;
  EACH(const char, rival, rivals)
    if (rival != home->root && !path_is_test(rival) &&
        ((*folder && path_ends_with(path_folder(rival), folder)) ||
         path_shared_depth(rival, includer) > path_shared_depth(home->root, includer)))
      return false;
  return true;
}

// Attributes.inc starts like Attr.td, but is made of Attributes.td.
static bool has_own_root(const Reach *reach, const LinkHome *home, const char *base) {
  size_t length = strcspn(base, ".");
  if (length <= strlen(home->stem) || !g_ascii_islower(base[strlen(home->stem)]))
    return false;
  g_autofree char *name = g_strdup_printf("%.*s.td", (int)length, base);
  g_autoptr(GPtrArray) roots = snapshot_find(program_snapshot(reach->program), name);
  EACH(const char, root, roots)
    if (!path_is_under(root, home->folder) && !path_is_test(root))
      return true;
  return false;
}

bool reach_is_output(const Reach *reach, const char *includer, const char *name) {
  const char *base = path_base(name);
  const LinkHome *maker = g_hash_table_lookup(reach->outputs, base);
  if (maker)
    return is_nearest_root(reach, maker, includer, name);
  EACH(const LinkHome, home,
       globs_match(conventions_of(reach->program)->generated_files, base) ? reach->homes : NULL)
    if (home_names_file(home, base) && !has_own_root(reach, home, base) &&
        is_nearest_root(reach, home, includer, name))
      return true;
  return false;
}

bool reach_sees_output(Reach *reach, const char *path) {
  int known = recall(reach->viewers, path);
  if (known >= 0)
    return known;
  remember(reach->viewers, path, false);
  EACH(const CxxInclude, include, cxx_graph_includes(program_graph(reach->program), path))
    if (reach_is_output(reach, path, include->name) ||
        (include->path && reach_sees_output(reach, include->path))) {
      remember(reach->viewers, path, true);
      return true;
    }
  return false;
}

// If not, the build is one that we cannot read, and any file of the project may be a host.
static bool has_hosts(Reach *reach) {
  static const LinkRow any_output = {0};
  reach->has_hosts |= g_hash_table_size(reach->outputs) > 0;
  EACH(LinkHome, home, reach->homes)
    reach->has_hosts = reach->has_hosts || home_hosts(reach->program, home, &any_output)->len;
  return reach->has_hosts;
}

bool reach_has_code(Reach *reach, const char *path) {
  if (reach_rules_out(reach, path))
    return false;
  if (reach->owner ? reach_owns_path(reach, path)
                   : reach->is_alone || path_folder(path) == path_folder(reach->origin))
    return true;
  // A fragment sees what its includers do, which lie near it.
  if (cxx_is_fragment(path) && !reach->owner && path_is_under(path, reach->project) &&
      reach_owns_path(reach, path))
    return true;
  return reach_sees_output(reach, path) ||
         (!reach->owner && path_is_under(path, reach->project) && !has_hosts(reach));
}

bool reach_is_test(Program *program, const Source *source) {
  const char *path = source->path;
  if (reach_is_prose(program, path))
    return g_str_has_suffix(path, ".txt") &&
           strstr(source->text, conventions_of(program)->run_mark);
  const char *run = strstr(source->text, conventions_of(program)->run_mark);
  return path_is_test_input(path) || (run && language_of(path) == LANGUAGE_TEXT &&
                                      (run == source->text || !is_word_char(run[-1])));
}

bool reach_is_prose(Program *program, const char *path) {
  return language_of(path) == LANGUAGE_TEXT && strcmp(path_base(path), CMAKE_FILE) != 0 &&
         !(path_is_test_input(path) && g_str_has_suffix(path, ".txt")) &&
         globs_match(conventions_of(program)->prose_files, path);
}
