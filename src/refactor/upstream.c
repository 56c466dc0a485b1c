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

// Headers are many, so they are read only for a step that names one.
static void invite_for(Program *program, Step *step, const GPtrArray *files, GPtrArray *guests) {
  EACH(const Included, file, files) {
    if ((language_of(file->path) == LANGUAGE_CXX && !step->selector.file) ||
        !may_declare(program, step, file))
      continue;
    list_add_once(guests, snapshot_read(program_snapshot(program), file->path));
    if (step->selector.file) {
      step->selector.file = file->path;
      return;
    }
  }
}

Program *upstream_invite(Program *program, const Rule *rule) {
  Arena *arena = program_arena(program);
  const GPtrArray *folders = program_settings(program)->folders;
  GPtrArray *files = NULL;
  GPtrArray *guests = arena_list(arena);
  EACH(Step, step, folders->len ? rule->steps : NULL) {
    // On the command line, a name that the tree lacks is more likely mistyped.
    if (!step_is_rename(step) || step->regex ||
        (!step->name_place.source && !step->selector.file) || is_in_tree(program, step))
      continue;
    files = files ? files : list_folders(program);
    invite_for(program, step, files, guests);
  }
  return guests->len
             ? program_derive(program, snapshot_add_guests(program_snapshot(program), guests))
             : program;
}
