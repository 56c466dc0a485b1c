#include "refactor/upstream.h"

#include "base/paths.h"
#include "base/words.h"
#include "refactor/select/select.h"

#include <fts.h>
#include <string.h>

typedef struct {
  const char *path;
  const char *name; // As an include spells it.
} Included;

static void list_folder(Program *program, const char *folder, GPtrArray *files) {
  Snapshot *snapshot = program_snapshot(program);
  char *top = (char *)worktree_locate(snapshot_tree(snapshot), folder);
  FTS *walk = fts_open((char *[]){top, NULL}, FTS_LOGICAL | FTS_NOCHDIR, NULL);
  for (FTSENT *entry; (entry = fts_read(walk));) {
    if (entry->fts_info != FTS_F || language_of(entry->fts_name) == LANGUAGE_TEXT ||
        g_str_has_suffix(entry->fts_name, ".inc"))
      continue;
    const char *name = intern_string(entry->fts_path + strlen(top) + 1);
    if (!snapshot_has(snapshot, path_join(folder, name)))
      g_ptr_array_add(files,
                      ARENA_KEEP(program_arena(program), Included, path_join(folder, name), name));
  }
  fts_close(walk);
}

static GPtrArray *list_folders(Program *program) {
  GPtrArray *files = arena_list(program_arena(program));
  EACH(const char, folder, program_settings(program)->folders)
    list_folder(program, folder, files);
  return files;
}

static bool is_in_tree(Program *program, const Step *step) {
  if (step->selector.file) {
    g_autoptr(GPtrArray) paths = snapshot_find(program_snapshot(program), step->selector.file);
    return paths->len;
  }
  if (step->kind == STEP_RENAME_STRING)
    return program_paths(program, step->name, LANGUAGE_TABLEGEN)->len ||
           program_paths(program, step->text, LANGUAGE_TABLEGEN)->len;
  return select_renamable(program, step->name, &step->selector).declarations->len ||
         select_renamable(program, step->text, &step->selector).declarations->len;
}

// Upstream's `mlir/include/mlir/IR/OpBase.td` is installed as `mlir/IR/OpBase.td`.
static bool may_declare(Program *program, const Step *step, const Included *file) {
  const char *wanted = step->selector.file;
  if (wanted && !path_ends_with(wanted, file->name) && !path_ends_with(file->path, wanted))
    return false;
  const Source *source = snapshot_read(program_snapshot(program), file->path);
  g_autoptr(Arena) scratch = arena_new();
  return source && word_places(scratch, source_whole(source), step->text)->len;
}

// The names that the tree's own C++ includes.
static GPtrArray *included_names(Program *program) {
  GHashTable *names = arena_table(program_arena(program));
  EACH(const char, path, snapshot_files_in(program_snapshot(program), LANGUAGE_CXX))
    EACH(const CxxInclude, include, cxx_graph_includes(program_graph(program), path))
      g_hash_table_add(names, (char *)include->name);
  return table_keys(program_arena(program), names);
}

typedef struct {
  Program *program;
  GHashTable *unvisited; // Name -> path.
  GHashTable *leading;   // The names that lead to the header.
  GPtrArray *guests;
} Trail;

static bool invite_if_leading(const Trail *trail, const char *name) {
  const char *path = g_hash_table_lookup(trail->unvisited, name);
  if (!g_hash_table_remove(trail->unvisited, name) || g_hash_table_contains(trail->leading, name))
    return g_hash_table_contains(trail->leading, name);
  Snapshot *snapshot = program_snapshot(trail->program);
  for (const char **include = search_includes(program_search(trail->program), snapshot, path);
       *include; include++)
    if (invite_if_leading(trail, intern_string(*include + 1))) {
      list_add_once(trail->guests, snapshot_read(snapshot, path));
      return g_hash_table_add(trail->leading, (char *)name);
    }
  return false;
}

// The tree seldom includes a header itself, so those through which it sees that one come too.
static void invite_includers(Program *program, const Included *header, const GPtrArray *files,
                             GPtrArray *guests) {
  g_autoptr(Arena) scratch = arena_new();
  Trail trail = {program, arena_table(scratch), arena_table(scratch), guests};
  EACH(const Included, file, files)
    g_hash_table_insert(trail.unvisited, (char *)file->name, (char *)file->path);
  g_hash_table_add(trail.leading, (char *)header->name);
  EACH(const char, name, included_names(program))
    invite_if_leading(&trail, name);
}

// Headers are many, so they are read only for a step that names one.
static void invite_for(Program *program, Step *step, const GPtrArray *files, GPtrArray *guests) {
  EACH(const Included, file, files) {
    if ((language_of(file->path) == LANGUAGE_CXX && !step->selector.file) ||
        !may_declare(program, step, file))
      continue;
    list_add_once(guests, snapshot_read(program_snapshot(program), file->path));
    if (language_of(file->path) == LANGUAGE_CXX)
      invite_includers(program, file, files, guests);
    if (step->selector.file) {
      step->selector.file = file->path;
      return;
    }
  }
}

// The tree may call the members of a dialect whose header it includes, but not its .td files.
static void invite_included(Program *program, const GPtrArray *files, GPtrArray *guests) {
  GHashTable *folders = arena_table(program_arena(program));
  EACH(const char, name, included_names(program))
    g_hash_table_add(folders, (char *)path_folder(name));
  EACH(const Included, file, files)
    if (language_of(file->path) == LANGUAGE_TABLEGEN &&
        g_hash_table_contains(folders, path_folder(file->name)))
      list_add_once(guests, snapshot_read(program_snapshot(program), file->path));
}

static void invite_moved(Program *program, const Step *step, const GPtrArray *files,
                         GPtrArray *guests) {
  EACH(const Included, file, files)
    if (strchr(step->text, '/') && path_ends_with(file->path, step->text))
      list_add_once(guests, snapshot_read(program_snapshot(program), file->path));
}

static bool may_be_upstreams(Program *program, const Step *step) {
  if (!step_is_rename(step))
    return step->kind == STEP_MOVE || step->kind == STEP_RESPELL;
  // On the command line, a name that the tree lacks is more likely mistyped.
  return !step->regex && (step->name_place.source || step->selector.file) &&
         !is_in_tree(program, step);
}

Program *upstream_invite(Program *program, const Rule *rule) {
  Arena *arena = program_arena(program);
  const GPtrArray *folders = program_settings(program)->folders;
  GPtrArray *files = NULL;
  GPtrArray *guests = arena_list(arena);
  bool respells = false;
  EACH(Step, step, folders->len ? rule->steps : NULL) {
    if (!may_be_upstreams(program, step))
      continue;
    files = files ? files : list_folders(program);
    if (step->kind == STEP_RESPELL)
      respells = true;
    else if (step->kind == STEP_MOVE)
      invite_moved(program, step, files, guests);
    else
      invite_for(program, step, files, guests);
  }
  if (respells)
    invite_included(program, files, guests);
  return guests->len
             ? program_derive(program, snapshot_add_guests(program_snapshot(program), guests))
             : program;
}
