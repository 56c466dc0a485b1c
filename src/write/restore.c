#include "write/restore.h"

#include "repo/git.h"
#include "system/system.h"
#include "write/files.h"
#include "write/scratch-index.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { DISK_BLOCK = 512 };

typedef struct {
  const StoredFile *wanted;
  GPtrArray *versions; // StoredFile *: those that git may have given it, with the wanted one.
  struct stat status;  // On disk; zero if nothing is there.
} TouchedFile;

struct Restoration {
  Arena *arena;
  const WorkTree *tree;
  GPtrArray *paths;
  GHashTable *files; // Path -> TouchedFile
  GHashTable *edited;
  GPtrArray *tangled;
  GPtrArray *entries;   // StoredFile *, for the index
  GPtrArray *checkouts; // TouchedFile *, whose content on disk is git's
  GPtrArray *writes;    // FileWrite *, of the user's edits without git's part
  Diagnostics *diagnostics;
};

static void collect_versions(Restoration *plan, const GPtrArray *trees) {
  Arena *arena = plan->arena;
  for (guint i = 1; i < trees->len; i++)
    EACH(StoredChange, change,
         objects_diff(arena, plan->tree,
                      GIT_ARGUMENTS("diff-tree", "-r", "--ignore-submodules=none",
                                    trees->pdata[i - 1], trees->pdata[i]),
                      NULL, plan->diagnostics)) {
      TouchedFile *file = g_hash_table_lookup(plan->files, change->before.path);
      if (!file) {
        file = ARENA_KEEP(arena, TouchedFile, &change->before, arena_list(arena));
        g_ptr_array_add(file->versions, &change->before);
        g_hash_table_insert(plan->files, (char *)change->before.path, file);
      }
      g_ptr_array_add(file->versions, &change->after);
    }
  plan->paths = table_keys(arena, plan->files);
}

static bool is_file_or_link(const struct stat *status) {
  return S_ISREG(status->st_mode) || S_ISLNK(status->st_mode);
}

// Path -> the `IndexEntry *` that `git add` would make. The objects are not stored.
static GHashTable *hash_files(const Restoration *plan) {
  Arena *arena = plan->arena;
  GPtrArray *present = arena_list(arena);
  EACH(char, path, plan->paths) {
    TouchedFile *file = g_hash_table_lookup(plan->files, path);
    if (!lstat(worktree_locate(plan->tree, path), &file->status) && is_file_or_link(&file->status))
      g_ptr_array_add(present, path);
  }
  const ScratchIndex *index = scratch_index_open(arena, plan->tree, plan->diagnostics);
  scratch_index_unhide(arena, index, present, plan->diagnostics);
  GitCall hash = {
      plan->tree->top,
      GIT_ARGUMENTS("update-index", "--add", "--replace", "--info-only", "-z", "--stdin"),
      .environment = index->environment};
  git_step_over(arena, hash, present, plan->diagnostics);
  GHashTable *entries =
      index_entries(arena, plan->tree, index->environment, present, plan->diagnostics);
  scratch_index_close(index);
  return entries;
}

static const char *entry_of(const IndexEntry *entry) { return entry ? entry->file.entry : NULL; }

static bool is_version(const TouchedFile *file, const char *entry) {
  EACH(const StoredFile, version, file->versions)
    if (version->entry == entry)
      return true;
  return false;
}

static const Source *text_of(const Restoration *plan, const StoredFile *file) {
  return objects_read_converted(plan->arena, plan->tree, file, plan->diagnostics);
}

// git was killed while it wrote the file, or ran out of room.
static bool is_cut_off(const Restoration *plan, const TouchedFile *file) {
  if (file->status.st_size % DISK_BLOCK)
    return false;
  const Source *text = files_read(plan->arena, plan->tree, file->wanted->path);
  EACH(const StoredFile, version, file->versions) {
    const Source *whole = text_of(plan, version);
    if (text && whole && text->length < whole->length &&
        !memcmp(text->text, whole->text, text->length))
      return true;
  }
  return false;
}

// The edit was made on the version that is most like it. NULL if the text is to stay as it is.
static const Source *without_git_part(const Restoration *plan, const TouchedFile *file,
                                      const Source *text) {
  const char *path = file->wanted->path;
  g_hash_table_add(plan->edited, (char *)path);
  TextChange change = {.to = text_of(plan, file->wanted)};
  size_t nearest = SIZE_MAX;
  EACH(const StoredFile, version, file->versions) {
    const Source *base = text_of(plan, version);
    size_t distance = texts_distance(base, text);
    change.from = distance < nearest ? base : change.from;
    nearest = MIN(nearest, distance);
  }
  const Source *result = text;
  if (!texts_equal(change.from, change.to) && !reapply(plan->arena, change, &result))
    list_add_once(plan->tangled, path);
  return texts_equal(result, text) ? NULL : result;
}

static void plan_entry(const Restoration *plan, const TouchedFile *file, const IndexEntry *staged) {
  if (entry_of(staged) == file->wanted->entry)
    return;
  if (is_version(file, entry_of(staged))) {
    g_ptr_array_add(plan->entries, (StoredFile *)file->wanted);
    return;
  }
  const Source *text = without_git_part(plan, file, staged ? text_of(plan, &staged->file) : NULL);
  if (text && staged)
    g_ptr_array_add(plan->entries, objects_store(plan->arena, plan->tree, text, staged->file.mode,
                                                 plan->diagnostics));
}

// git removes a file before it writes it anew, so one that is missing is git's doing too.
static void plan_file(const Restoration *plan, TouchedFile *file, const IndexEntry *staged,
                      const IndexEntry *found) {
  const char *path = file->wanted->path;
  bool is_submodule = !strcmp(file->wanted->mode, "160000");
  if (entry_of(found) == file->wanted->entry || is_submodule ||
      (!found && staged && staged->skips_work_tree))
    return;
  if (!found || is_version(file, entry_of(found)) || is_cut_off(plan, file)) {
    g_ptr_array_add(plan->checkouts, file);
    return;
  }
  const Source *text =
      S_ISREG(file->status.st_mode) ? files_read(plan->arena, plan->tree, path) : NULL;
  const Source *result = without_git_part(plan, file, text);
  if (result && text)
    g_ptr_array_add(plan->writes, ARENA_KEEP(plan->arena, FileWrite, path, {text, result}));
}

Restoration *restore_plan(Arena *arena, const WorkTree *tree, const GPtrArray *trees,
                          Diagnostics *diagnostics) {
  Restoration *plan = ARENA_KEEP(
      arena, Restoration, .arena = arena, .tree = tree, .files = arena_table(arena),
      .edited = arena_table(arena), .tangled = arena_list(arena), .entries = arena_list(arena),
      .checkouts = arena_list(arena), .writes = arena_list(arena), .diagnostics = diagnostics);
  collect_versions(plan, trees);
  GHashTable *found = hash_files(plan);
  GHashTable *staged = index_entries(arena, tree, NULL, plan->paths, diagnostics);
  EACH(const char, path, plan->paths) {
    TouchedFile *file = g_hash_table_lookup(plan->files, path);
    plan_entry(plan, file, g_hash_table_lookup(staged, path));
    plan_file(plan, file, g_hash_table_lookup(staged, path), g_hash_table_lookup(found, path));
  }
  EACH(char, path, index_dirty_paths(arena, tree, NULL, diagnostics))
    if (!g_hash_table_contains(plan->files, path))
      g_hash_table_add(plan->edited, path);
  return plan;
}

const GPtrArray *restore_paths(const Restoration *restoration) { return restoration->paths; }

const char *restore_edited_path(const Restoration *restoration) {
  return list_next(&(ListCursor){table_keys(restoration->arena, restoration->edited)});
}

const GPtrArray *restore_tangled_paths(const Restoration *restoration) {
  return restoration->tangled;
}

static bool is_untouched(const char *location, const struct stat *seen) {
  struct stat now = {0};
  lstat(location, &now);
  return !is_file_or_link(&now) || (now.st_ino == seen->st_ino && now.st_size == seen->st_size &&
                                    !memcmp(&now.st_mtim, &seen->st_mtim, sizeof now.st_mtim));
}

// Without `--force`, git then overwrites nothing that has appeared in their place.
static void remove_git_files(const Restoration *plan, Diagnostics *diagnostics) {
  EACH(const TouchedFile, file, plan->checkouts) {
    const char *location = worktree_locate(plan->tree, file->wanted->path);
    if (diagnostics_failed(diagnostics) || !is_file_or_link(&file->status))
      continue;
    if (!is_untouched(location, &file->status))
      diag_refuse(diagnostics, NOWHERE, FILE_CHANGED_IN_RESTORE, file->wanted->path);
    else if (unlink(location) && errno != ENOENT)
      diag_refuse(diagnostics, NOWHERE, CANNOT_REMOVE, file->wanted->path, g_strerror(errno));
  }
}

void restore_apply(const Restoration *restoration, Diagnostics *diagnostics) {
  Arena *arena = restoration->arena;
  const WorkTree *tree = restoration->tree;
  index_put(arena, tree, NULL, restoration->entries, diagnostics);
  remove_git_files(restoration, diagnostics);
  EACH(const char, path, restoration->paths) {
    // An earlier attempt may have left it.
    durable_drop(worktree_locate(tree, path));
    worktree_prune(tree, path);
  }
  GHashTable *staged = index_entries(arena, tree, NULL, restoration->paths, diagnostics);
  GPtrArray *paths = arena_list(arena);
  EACH(const TouchedFile, file, restoration->checkouts)
    if (file->wanted->entry && g_hash_table_contains(staged, file->wanted->path))
      g_ptr_array_add(paths, (char *)file->wanted->path);
  GitCall check_out = {
      tree->top, GIT_ARGUMENTS("checkout-index", "--ignore-skip-worktree-bits", "-z", "--stdin")};
  git_step_over(arena, check_out, paths, diagnostics);
  if (!diagnostics_failed(diagnostics) &&
      files_replace(arena, tree, restoration->writes, diagnostics) &&
      restoration->entries->len + paths->len)
    index_refresh(arena, tree);
}
