#include "repo/convert.h"

#include "base/paths.h"
#include "base/scratch.h"
#include "repo/git.h"
#include "repo/index.h"
#include "repo/line-ends.h"
#include "repo/reapply.h"

#include <string.h>
#include <sys/stat.h>

// The file on disk that a file of the change is, or is made from.
typedef struct {
  const char *path;
  StoredFile staged;  // All NULL if it is untracked,
  const Source *blob; // like this.
} Origin;

typedef struct {
  Arena *arena;
  Diagnostics *diagnostics;
  Snapshot *disk;
  const WorkTree *tree;
  PatchUse use;
  bool takes_staged_modes;
  GHashTable *origins;   // By path.
  GPtrArray *folder;     // As a pathspec, the one that has them all. git is slow to match many.
  GHashTable *filtered;  // The paths that have a `filter`.
  GHashTable *rewritten; // Those, and the ones with `ident` or `working-tree-encoding`.
  GHashTable *modified;  // NULL until it is needed,
  const char *scratch;   // like this.
} Converter;

static GPtrArray *common_folder(Arena *arena, const GPtrArray *paths) {
  const char *folder = path_folder(paths->pdata[0]);
  EACH(const char, path, paths)
    while (!path_is_under(path, folder))
      folder = path_folder(folder);
  GPtrArray *pathspec = arena_list(arena);
  g_ptr_array_add(pathspec, (char *)(*folder ? folder : "."));
  return pathspec;
}

static void read_index(Converter *converter) {
  Arena *arena = converter->arena;
  const GPtrArray *paths = table_keys(arena, converter->origins);
  GHashTable *entries = index_entries(arena, converter->tree, NULL, paths, converter->diagnostics);
  GPtrArray *staged = arena_list(arena);
  EACH(const char, path, paths) {
    const IndexEntry *entry = g_hash_table_lookup(entries, path);
    Origin *origin = g_hash_table_lookup(converter->origins, path);
    if (!entry || !entry->file.object)
      continue;
    origin->staged = entry->file;
    g_ptr_array_add(staged, &origin->staged);
  }
  EACH(const Source, blob, objects_read(arena, converter->tree, staged, converter->diagnostics))
    ((Origin *)g_hash_table_lookup(converter->origins, blob->path))->blob = blob;
}

static bool ignores_modes(const Converter *converter) {
  GitCall call = {converter->tree->top, GIT_ARGUMENTS("config", "--bool", "core.fileMode")};
  return !strcmp(git_run(converter->arena, call, converter->diagnostics).output, "false\n");
}

// A large index is slow to read, and a patch needs it only for line ends and for modes.
static bool needs_index(const Converter *converter, const GPtrArray *files) {
  EACH(const FileChange, file, files)
    if ((file->before && line_ends_have_crlf(file->before)) ||
        (file->after && line_ends_have_crlf(file->after)))
      return true;
  return converter->takes_staged_modes;
}

// git looks in the index for those that the work tree lacks.
static bool has_all_attributes(const Converter *converter) {
  g_autoptr(GPtrArray) paths = snapshot_find(converter->disk, ".gitattributes");
  EACH(const char, path, paths)
    if (!g_file_test(worktree_locate(converter->tree, path), G_FILE_TEST_EXISTS))
      return false;
  return converter->tree->is_git && snapshot_lists_all(converter->disk) &&
         snapshot_absent(converter->disk)->len == 0;
}

static GitJob *ask_for_attributes(Converter *converter, const Change *change) {
  const char **environment = ARENA_ARRAY(converter->arena, const char *, 2);
  if (has_all_attributes(converter))
    *environment = arena_printf(converter->arena, "GIT_INDEX_FILE=%s",
                                worktree_private_file(converter->tree, "no-index"));
  static const char *const arguments[] = {
      "check-attr", "-z", "--stdin", "filter", "ident", "working-tree-encoding", NULL};
  GString *paths = arena_string(converter->arena);
  EACH(const char, path, snapshot_differences(change->before, change->after))
    g_string_append_len(paths, path, (gssize)strlen(path) + 1);
  return git_start(converter->arena,
                   (GitCall){converter->tree->top, arguments, .input = paths->str,
                             .input_length = paths->len, .environment = environment});
}

// git answers with the records PATH, ATTRIBUTE and VALUE.
static void read_attributes(Converter *converter, GitJob *job) {
  ListCursor cursor = {git_finish(job, converter->diagnostics)};
  for (char *path; (path = list_next(&cursor));) {
    const char *attribute = list_next(&cursor);
    if (g_strv_contains(GIT_ARGUMENTS("unspecified", "unset"), list_next(&cursor)))
      continue;
    g_hash_table_add(converter->rewritten, path);
    if (!strcmp(attribute, "filter"))
      g_hash_table_add(converter->filtered, path);
  }
}

// git converts a text only on its way into an object, so it gets an object folder of our own. With
// no index it converts line ends whatever is staged, as `git apply` does.
static const Source *clean(Converter *converter, const Source *source) {
  Arena *arena = converter->arena;
  if (!converter->scratch)
    converter->scratch = scratch_make(arena, converter->diagnostics);
  if (diagnostics_failed(converter->diagnostics))
    return source;
  const char *const *environment =
      GIT_ARGUMENTS(arena_printf(arena, "GIT_OBJECT_DIRECTORY=%s", converter->scratch),
                    arena_printf(arena, "GIT_INDEX_FILE=%s/index", converter->scratch));
  GitCall store = {converter->tree->top,
                   GIT_ARGUMENTS("-c", "core.safecrlf=false", "-c", "core.fsync=none",
                                 "hash-object", "-w", "--stdin", "--path", source->path),
                   .input = source->text, .input_length = source->length,
                   .environment = environment};
  GitResult result = git_run(arena, store, converter->diagnostics);
  GitCall load = {
      converter->tree->top,
      GIT_ARGUMENTS("cat-file", "blob", g_strchomp(arena_printf(arena, "%s", result.output))),
      .environment = environment};
  if (result.ok)
    result = git_run(arena, load, converter->diagnostics);
  if (!result.ok)
    diag_invalid(converter->diagnostics, NOWHERE, CANNOT_CONVERT, source->path, result.errors);
  return source_new(arena, source->path, result.output, result.length);
}

static bool is_modified(Converter *converter, const char *path) {
  if (!converter->modified) {
    converter->modified = arena_string_table(converter->arena);
    GitCall call = {converter->tree->top, GIT_ARGUMENTS("ls-files", "-z", "--modified"),
                    converter->folder};
    EACH(char, record, git_records(converter->arena, call, converter->diagnostics))
      g_hash_table_add(converter->modified, record);
  }
  return g_hash_table_contains(converter->modified, path);
}

static bool checks_out_crlf(Converter *converter, const Origin *origin) {
  GitCall call = {converter->tree->top, GIT_ARGUMENTS("cat-file", "--filters", "--path",
                                                      origin->path, origin->staged.object)};
  return strstr(git_run(converter->arena, call, converter->diagnostics).output, "\r\n");
}

// `git apply` leaves the line ends of a file alone if the patch has its CRLF. That is right where
// the blob has them too, and where the index is out of the question and git would not put them
// back.
static bool keeps_crlf(Converter *converter, const Origin *origin, const char *path) {
  if (origin->blob && line_ends_have_crlf(origin->blob))
    return true;
  if (converter->use == PATCH_FOR_AM || g_hash_table_contains(converter->filtered, path))
    return false;
  return !origin->blob ||
         (is_modified(converter, origin->path) && !checks_out_crlf(converter, origin));
}

static const Source *convert(Converter *converter, const Origin *origin, const Source *raw) {
  if (!raw || !(converter->tree->is_git || converter->tree->host))
    return raw;
  bool has_crlf = line_ends_have_crlf(raw);
  bool keeps = has_crlf && keeps_crlf(converter, origin, raw->path);
  const Source *text = raw;
  if (g_hash_table_contains(converter->rewritten, raw->path) || has_crlf != keeps)
    text = clean(converter, raw);
  if (converter->use == PATCH_FOR_AM && origin->blob &&
      !texts_equal(origin->blob, snapshot_read(converter->disk, origin->path)))
    return line_ends_copy(converter->arena, text, origin->blob);
  return keeps && text != raw ? line_ends_copy(converter->arena, text, raw) : text;
}

static bool is_executable(Converter *converter, const Origin *origin) {
  struct stat status;
  if (origin->blob && converter->takes_staged_modes)
    return !strcmp(origin->staged.mode, "100755");
  return !stat(worktree_locate(converter->tree, origin->path), &status) && status.st_mode & S_IXUSR;
}

static Origin *origin_of(Converter *converter, const Change *change, const FileChange *file) {
  const char *path = snapshot_model(change->before, converter->disk, file->model);
  if (!g_hash_table_contains(converter->origins, path))
    g_hash_table_insert(converter->origins, (char *)path,
                        ARENA_KEEP(converter->arena, Origin, .path = path));
  return g_hash_table_lookup(converter->origins, path);
}

static ConvertedFile *convert_file(Converter *converter, const Origin *origin,
                                   const FileChange *file) {
  const Source *before = convert(converter, origin, file->before);
  bool starts_from_disk = before && file->before == snapshot_read(converter->disk, origin->path);
  if (converter->use == PATCH_FOR_AM && converter->tree->is_git && starts_from_disk &&
      !texts_equal(before, origin->blob))
    diag_warn(converter->diagnostics, NOWHERE, MAIL_NEEDS_COMMIT, origin->path,
              origin->blob ? "has unstaged edits" : "is untracked");
  return ARENA_KEEP(converter->arena, ConvertedFile, .before = before,
                    .after = convert(converter, origin, file->after),
                    .is_executable = is_executable(converter, origin));
}

GPtrArray *convert_change(Arena *arena, const Change *change, PatchUse use,
                          Diagnostics *diagnostics) {
  Converter converter = {.arena = arena,
                         .diagnostics = diagnostics,
                         .disk = snapshot_disk(change->before),
                         .tree = snapshot_tree(change->before),
                         .use = use,
                         .origins = arena_string_table(arena),
                         .filtered = arena_string_table(arena),
                         .rewritten = arena_string_table(arena)};
  const GPtrArray *files = change_files(arena, change);
  EACH(const FileChange, file, files)
    origin_of(&converter, change, file);
  if (files->len && (converter.tree->is_git || converter.tree->host)) {
    converter.folder = common_folder(arena, table_keys(arena, converter.origins));
    GitJob *attributes = ask_for_attributes(&converter, change);
    converter.takes_staged_modes = use == PATCH_FOR_AM || ignores_modes(&converter);
    if (needs_index(&converter, files))
      read_index(&converter);
    read_attributes(&converter, attributes);
  }
  GPtrArray *converted = arena_list(arena);
  EACH(const FileChange, file, files)
    g_ptr_array_add(converted, convert_file(&converter, origin_of(&converter, change, file), file));
  if (converter.scratch)
    scratch_remove(converter.scratch);
  return converted;
}
