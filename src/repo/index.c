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
static StoredFile *entry_of(Arena *arena, const char *record) {
  const char *object = record + strlen("H 100644 ");
  StoredFile *file = ARENA_NEW(arena, StoredFile);
  *file =
      (StoredFile){intern_string(strchr(record, '\t') + 1), intern(object, strcspn(object, " ")),
                   intern(record + strlen("H "), strlen("100644"))};
  return file;
}

// A partial clone would fetch the files outside its sparse checkout one by one.
static void add_those_at_hand(Arena *arena, const WorkTree *tree, const GPtrArray *absent,
                              GPtrArray *stored, Diagnostics *diagnostics) {
  GitCall call = {tree->top, GIT_ARGUMENTS("rev-list", "--objects", "--no-walk", "--quiet",
                                           "--missing=print", "HEAD")};
  GHashTable *missing = arena_table(arena);
  EACH_MATCH(line, "^\\?(\\w+)", git_run(arena, call, diagnostics).output)
    g_hash_table_add(missing, (char *)intern_string(match_text(arena, &line, 1)));
  guint count = stored->len + absent->len;
  EACH(StoredFile, file, absent)
    if (!g_hash_table_contains(missing, file->object))
      g_ptr_array_add(stored, file);
  if (stored->len < count)
    diag_note(
        diagnostics, NOWHERE,
        "this partial clone has not fetched %u of the source files; uses in them are not seen",
        count - stored->len);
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
      g_ptr_array_add(g_ascii_toupper(*record) == 'S' ? absent : stored, entry_of(arena, record));
  }
  if (absent->len)
    add_those_at_hand(arena, tree, absent, stored, diagnostics);
  const GPtrArray *sources = objects_read(arena, tree, stored, diagnostics);
  return snapshot_open_stored(arena, tree, files, excluded, sources, diagnostics);
}

static GPtrArray *entries_at(Arena *arena, const WorkTree *tree, const char *path,
                             Diagnostics *diagnostics) {
  GPtrArray *paths = arena_list(arena);
  g_ptr_array_add(paths, (char *)path);
  GPtrArray *entries = arena_list(arena);
  GitCall call = {tree->top, GIT_ARGUMENTS("ls-files", "-z", "-v", "--stage"), paths};
  EACH(const char, record, git_records(arena, call, diagnostics))
    g_ptr_array_add(entries, entry_of(arena, record));
  return entries;
}

const Source *index_read(Arena *arena, const WorkTree *tree, const char *path,
                         Diagnostics *diagnostics) {
  const GPtrArray *sources =
      objects_read(arena, tree, entries_at(arena, tree, path, diagnostics), diagnostics);
  return sources->len ? sources->pdata[0] : NULL;
}

void index_stage(Arena *arena, const WorkTree *tree, const GPtrArray *sources,
                 Diagnostics *diagnostics) {
  GString *entries = arena_string(arena);
  EACH(const Source, source, sources) {
    GitCall store = {tree->top, GIT_ARGUMENTS("hash-object", "-w", "--stdin"),
                     .input = source->text, .input_length = source->length};
    const char *object = git_line(arena, store, diagnostics);
    EACH(const StoredFile, entry,
         object ? entries_at(arena, tree, source->path, diagnostics) : NULL)
      g_string_append_printf(entries, "%s %s\t%s%c", entry->mode, object, source->path, '\0');
  }
  GitCall update = {tree->top, GIT_ARGUMENTS("update-index", "-z", "--index-info"),
                    .input = entries->str, .input_length = entries->len};
  if (!diagnostics_failed(diagnostics))
    git_records(arena, update, diagnostics);
}
