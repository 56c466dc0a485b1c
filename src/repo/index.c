#include "repo/index.h"

#include "base/patterns.h"
#include "base/words.h"
#include "repo/git.h"

GPtrArray *index_changes(Arena *arena, const WorkTree *tree, const char *commit, PathTest matters,
                         Diagnostics *diagnostics) {
  const GPtrArray *changes =
      objects_diff(arena, tree, GIT_ARGUMENTS("diff", "--cached", commit), matters, diagnostics);
  return revision_pairs(arena, tree, changes, diagnostics);
}

// A record is "TAG MODE OBJECT STAGE\tPATH".
static IndexEntry *entry_of(Arena *arena, const char *record) {
  const char *mode = record + strlen("H ");
  const char *object = mode + strlen("100644 ");
  return ARENA_KEEP(arena, IndexEntry,
                    objects_file(intern_string(strchr(record, '\t') + 1),
                                 intern(mode, strlen("100644")),
                                 intern(object, strcspn(object, " "))),
                    .skips_work_tree = g_ascii_toupper(*record) == 'S',
                    .is_assumed_unchanged = g_ascii_islower(*record));
}

GHashTable *index_entries(Arena *arena, const WorkTree *tree, const char *const *environment,
                          const GPtrArray *paths, Diagnostics *diagnostics) {
  // git tries each path on each entry, so many are quicker to pick here.
  enum { MOST_PATHS = 16 };
  GHashTable *wanted = paths ? words_set(arena, paths) : NULL;
  GitCall call = {tree->top, GIT_ARGUMENTS("ls-files", "-z", "-v", "--stage"),
                  paths && paths->len <= MOST_PATHS ? paths : NULL, .environment = environment};
  GHashTable *entries = arena_table(arena);
  EACH(const char, record, git_split(arena, git_step(arena, call, diagnostics))) {
    if (wanted ? !g_hash_table_contains(wanted, strchr(record, '\t') + 1)
               : strchr("HM", *record) != NULL)
      continue;
    IndexEntry *entry = entry_of(arena, record);
    g_hash_table_insert(entries, (char *)entry->file.path, entry);
  }
  return entries;
}

GHashTable *index_unfetched(Arena *arena, const WorkTree *tree, Diagnostics *diagnostics) {
  GitCall call = {tree->top, GIT_ARGUMENTS("rev-list", "--objects", "--no-walk", "--quiet",
                                           "--missing=print", "HEAD")};
  GHashTable *missing = arena_table(arena);
  EACH_MATCH(line, "^\\?(\\w+)", git_run(arena, call, diagnostics).output)
    g_hash_table_add(missing, (char *)intern_string(match_text(arena, &line, 1)));
  return missing;
}

// A partial clone would fetch the files outside its sparse checkout one by one.
static void add_those_at_hand(Arena *arena, const WorkTree *tree, const GPtrArray *absent,
                              GPtrArray *stored, Diagnostics *diagnostics) {
  GHashTable *missing = index_unfetched(arena, tree, diagnostics);
  guint count = stored->len + absent->len;
  EACH(StoredFile, file, absent)
    if (!g_hash_table_contains(missing, file->object))
      g_ptr_array_add(stored, file);
  if (stored->len < count)
    diag_note(diagnostics, NOWHERE, BLOBS_NOT_FETCHED, count - stored->len);
}

Snapshot *index_snapshot(Arena *arena, const WorkTree *tree, const GPtrArray *excluded,
                         const GPtrArray *patterns, PathTest matters, Diagnostics *diagnostics) {
  GitCall compare = {tree->top,
                     GIT_ARGUMENTS("diff-files", "-z", "--name-only", "--ignore-submodules"),
                     .patterns = patterns};
  GitCall list = {tree->top, GIT_ARGUMENTS("ls-files", "-z", "-v", "--stage"),
                  .patterns = patterns};
  GitJob *comparing = git_start(arena, compare);
  const GPtrArray *records = git_records(arena, list, diagnostics);
  GHashTable *dirty = words_set(arena, git_finish(comparing, diagnostics));
  GPtrArray *files = arena_list(arena);
  GPtrArray *stored = arena_list(arena);
  GPtrArray *absent = arena_list(arena);
  EACH(const char, record, records) {
    const char *path = strchr(record, '\t') + 1;
    if (!g_str_has_prefix(record + 2, "100") || !matters(path))
      continue;
    path = intern_string(path);
    if (files->len && files->pdata[files->len - 1] == path)
      continue;
    g_ptr_array_add(files, (char *)path);
    // git does not look at a file with another tag, so the disk may have anything.
    if (*record != 'H' || g_hash_table_contains(dirty, path))
      g_ptr_array_add(g_ascii_toupper(*record) == 'S' ? absent : stored,
                      &entry_of(arena, record)->file);
  }
  if (absent->len)
    add_those_at_hand(arena, tree, absent, stored, diagnostics);
  const GPtrArray *sources = objects_read(arena, tree, stored, diagnostics);
  return snapshot_open_stored(arena, tree, files, excluded, sources, diagnostics);
}

const Source *index_read(Arena *arena, const WorkTree *tree, const char *path,
                         Diagnostics *diagnostics) {
  GPtrArray *files = arena_list(arena);
  const char *object = objects_find(arena, tree, arena_printf(arena, ":0:%s", path));
  if (*object)
    g_ptr_array_add(files, ARENA_KEEP(arena, StoredFile, path, object));
  const GPtrArray *sources = objects_read(arena, tree, files, diagnostics);
  return sources->len ? sources->pdata[0] : NULL;
}

void index_put(Arena *arena, const WorkTree *tree, const char *const *environment,
               const GPtrArray *files, Diagnostics *diagnostics) {
  GPtrArray *paths = arena_list(arena);
  EACH(const StoredFile, file, files)
    g_ptr_array_add(paths, (char *)file->path);
  if (paths->len == 0)
    return;
  GHashTable *old = index_entries(arena, tree, environment, paths, diagnostics);
  GPtrArray *lines = arena_list(arena);
  GPtrArray *skipped = arena_list(arena);
  GPtrArray *assumed = arena_list(arena);
  EACH(const StoredFile, file, files) {
    const IndexEntry *entry = g_hash_table_lookup(old, file->path);
    // The mode 0 removes an entry.
    if (file->entry)
      g_ptr_array_add(lines, arena_printf(arena, "%s\t%s", file->entry, file->path));
    else if (entry)
      g_ptr_array_add(lines,
                      arena_printf(arena, "0%s\t%s", strchr(entry->file.entry, ' '), file->path));
    if (file->entry && entry && entry->skips_work_tree)
      g_ptr_array_add(skipped, (char *)file->path);
    if (file->entry && entry && entry->is_assumed_unchanged)
      g_ptr_array_add(assumed, (char *)file->path);
  }
  GitCall update = {tree->top, GIT_ARGUMENTS("update-index", "-z", "--index-info"),
                    .environment = environment};
  git_step_over(arena, update, lines, diagnostics);
  index_flag(arena, tree, environment, "--skip-worktree", skipped, diagnostics);
  index_flag(arena, tree, environment, "--assume-unchanged", assumed, diagnostics);
}

void index_flag(Arena *arena, const WorkTree *tree, const char *const *environment,
                const char *option, const GPtrArray *paths, Diagnostics *diagnostics) {
  GitCall call = {tree->top, GIT_ARGUMENTS("update-index", option, "-z", "--stdin"),
                  .environment = environment};
  git_step_over(arena, call, paths, diagnostics);
}

void index_refresh(Arena *arena, const WorkTree *tree) {
  git_answer(arena,
             (GitCall){tree->top, GIT_ARGUMENTS("update-index", "-q", "--unmerged", "--refresh")});
}

GPtrArray *index_dirty_paths(Arena *arena, const WorkTree *tree, const char *const *environment,
                             Diagnostics *diagnostics) {
  GitCall status = {tree->top,
                    GIT_ARGUMENTS("--no-optional-locks", "status", "--porcelain", "-z",
                                  "--no-renames", "-uno", "--ignore-submodules"),
                    .environment = environment};
  GPtrArray *paths = arena_list(arena);
  EACH(const char, record, git_split(arena, git_step(arena, status, diagnostics)))
    g_ptr_array_add(paths, (char *)intern_string(record + strlen("XY ")));
  return paths;
}
