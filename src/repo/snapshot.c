#include "repo/snapshot.h"

#include "base/parallel.h"
#include "base/paths.h"
#include "base/timings.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

// Like git, we take a NUL near the start for the mark of a binary file.
enum { BINARY_PROBE = 8000 };

typedef struct {
  GPtrArray *files, *files_in[LANGUAGE_CXX + 1];
  // Chains of the files whose base names hash alike, in order. A link is a position plus one.
  guint *first_link, *next_link;
  GHashTable *gone; // The paths that the disk may have, and the snapshot has not.
} Listing;

typedef struct {
  Arena *arena; // Guarded by `lock`, like `sources` and `diagnostics`.
  const WorkTree *tree;
  Diagnostics *diagnostics;
  GPtrArray *untracked, *absent;
  GHashTable *sources, *reported;
  GHashTable *missing; // Most places where an include is sought have no such file.
  GHashTable *stamps;  // Of the sources that were read from disk.
  GHashTable *unborn;  // Files that a change makes. They stay absent when it has been written.
  GHashTable *guests;
  GHashTable *tracked; // If set, the other code files in the tree count as absent.
  GMutex lock;
} Disk;

typedef struct Birth {
  const char *model, *path;
  unsigned count; // With the earlier ones.
  const struct Birth *earlier;
} Birth;

struct Snapshot {
  Arena *arena;
  Disk *disk;
  Snapshot *bottom;
  GHashTable *overlay;
  const Listing *listing;
  const Birth *latest;
};

static guint *chain_of(const Listing *listing, const char *path) {
  const char *base = path_base(path);
  return &listing->first_link[XXH3_64bits(base, strlen(base)) % (listing->files->len + 1)];
}

static Listing *listing_of(Arena *arena, GPtrArray *files, GHashTable *gone) {
  Listing *listing =
      ARENA_KEEP(arena, Listing, .files = files,
                 .files_in = {arena_list(arena), arena_list(arena), arena_list(arena)},
                 .first_link = ARENA_ARRAY(arena, guint, files->len + 1),
                 .next_link = ARENA_ARRAY(arena, guint, files->len + 1), .gone = gone);
  EACH(const char, path, files)
    g_ptr_array_add(listing->files_in[language_of(path)], (char *)path);
  for (guint link = files->len; link > 0; link--) {
    guint *first = chain_of(listing, files->pdata[link - 1]);
    listing->next_link[link] = *first;
    *first = link;
  }
  return listing;
}

Snapshot *snapshot_open_unlisted(Arena *arena, const WorkTree *tree, Diagnostics *diagnostics) {
  Disk *disk = ARENA_KEEP(
      arena, Disk, .arena = arena_child(arena), .tree = tree, .diagnostics = diagnostics,
      .untracked = arena_list(arena), .absent = arena_list(arena), .sources = arena_table(arena),
      .reported = arena_table(arena), .missing = arena_table(arena), .stamps = arena_table(arena),
      .unborn = arena_table(arena), .guests = arena_table(arena));
  Snapshot *snapshot = ARENA_NEW(arena, Snapshot);
  *snapshot = (Snapshot){arena, disk, snapshot, arena_table(arena),
                         listing_of(arena, arena_list(arena), arena_table(arena))};
  return snapshot;
}

Snapshot *snapshot_open_listed(Arena *arena, const WorkTree *tree, GPtrArray *files,
                               Diagnostics *diagnostics) {
  Snapshot *snapshot = snapshot_open_unlisted(arena, tree, diagnostics);
  snapshot->listing = listing_of(arena, files, arena_table(arena));
  return snapshot;
}

Snapshot *snapshot_open(Arena *arena, const WorkTree *tree, const GPtrArray *excluded,
                        DiskCache *cache, Diagnostics *diagnostics) {
  Snapshot *snapshot = snapshot_open_unlisted(arena, tree, diagnostics);
  int64_t start = g_get_monotonic_time();
  GPtrArray *files = worktree_files(arena, tree, excluded, cache, snapshot->disk->untracked,
                                    snapshot->disk->absent, diagnostics);
  snapshot->listing = listing_of(arena, files, arena_table(arena));
  timings_add("Listing files", start);
  return snapshot;
}

Snapshot *snapshot_open_stored(Arena *arena, const WorkTree *tree, const GPtrArray *files,
                               const GPtrArray *excluded, const GPtrArray *sources,
                               Diagnostics *diagnostics) {
  Snapshot *snapshot = snapshot_open_unlisted(arena, tree, diagnostics);
  Disk *disk = snapshot->disk;
  disk->tracked = arena_table(arena);
  GPtrArray *listed = arena_list(arena);
  EACH(char, path, files) {
    g_hash_table_add(disk->tracked, path);
    if (!path_is_among(path, excluded))
      g_ptr_array_add(listed, path);
  }
  EACH(Source, source, sources)
    g_hash_table_insert(disk->sources, (char *)source->path, source);
  snapshot->listing = listing_of(arena, listed, arena_table(arena));
  return snapshot;
}

Snapshot *snapshot_overlay(Snapshot *base, const GPtrArray *sources) {
  Snapshot *snapshot = ARENA_NEW(base->arena, Snapshot);
  *snapshot = *base;
  snapshot->overlay = arena_table(base->arena);
  GPtrArray *layers = snapshot_changes(base);
  g_ptr_array_extend(layers, (GPtrArray *)sources, NULL, NULL);
  EACH(Source, source, layers)
    g_hash_table_insert(snapshot->overlay, (char *)source->path, source);
  return snapshot;
}

static void add_key(void *key, void *value, void *set) {
  (void)value;
  g_hash_table_add(set, key);
}

Snapshot *snapshot_revise(Snapshot *base, const GPtrArray *sources, const GPtrArray *removed) {
  Snapshot *snapshot = snapshot_overlay(base, sources);
  GPtrArray *files = arena_list(base->arena);
  GHashTable *gone = arena_table(base->arena);
  g_hash_table_foreach(base->listing->gone, add_key, gone);
  EACH(char, path, removed) {
    g_hash_table_add(gone, path);
    g_hash_table_remove(snapshot->overlay, path);
  }
  EACH(const Source, source, sources) {
    g_hash_table_remove(gone, source->path);
    if (!snapshot_has(base, source->path))
      g_ptr_array_add(files, (char *)source->path);
  }
  if (files->len == 0 && removed->len == 0)
    return snapshot;
  EACH(char, path, snapshot_files(base))
    if (!g_hash_table_contains(gone, path))
      g_ptr_array_add(files, path);
  g_ptr_array_sort(files, compare_texts);
  snapshot->listing = listing_of(base->arena, files, gone);
  return snapshot;
}

Snapshot *snapshot_with_buffers(Snapshot *base, const GPtrArray *buffers) {
  GPtrArray *edited = arena_list(base->arena);
  GPtrArray *unsaved = arena_list(base->arena);
  EACH(Source, buffer, buffers) {
    const Source *saved = snapshot_read(base, buffer->path);
    if (saved != buffer)
      g_ptr_array_add(saved || *buffer->path == '/' ? edited : unsaved, buffer);
  }
  return snapshot_revise(snapshot_overlay(base, edited), unsaved, arena_list(base->arena));
}

Snapshot *snapshot_add_guests(Snapshot *base, const GPtrArray *sources) {
  EACH(const Source, source, sources)
    g_hash_table_add(base->disk->guests, (char *)source->path);
  return snapshot_revise(base, sources, arena_list(base->arena));
}

GHashTable *snapshot_guests(const Snapshot *snapshot) { return snapshot->disk->guests; }

static unsigned count_of(const Birth *birth) { return birth ? birth->count : 0; }

Snapshot *snapshot_add_copy(Snapshot *base, const char *model, const Source *source, bool is_move) {
  GPtrArray *sources = arena_list(base->arena);
  GPtrArray *removed = arena_list(base->arena);
  g_ptr_array_add(sources, (Source *)source);
  if (is_move)
    g_ptr_array_add(removed, (char *)model);
  Snapshot *snapshot = snapshot_revise(base, sources, removed);
  if (!snapshot_has(base->bottom, source->path))
    g_hash_table_add(base->disk->unborn, (char *)source->path);
  Birth *birth = ARENA_NEW(base->arena, Birth);
  *birth = (Birth){model, source->path, count_of(base->latest) + 1, base->latest};
  snapshot->latest = birth;
  return snapshot;
}

static const char *trace(const Birth *own, const Birth *other, const char *path) {
  if (own && own->count > count_of(other))
    return trace(own->earlier, other, own->path == path ? own->model : path);
  if (!other || other->count == count_of(own))
    return path;
  // A change that is taken back leads from the later snapshot to the earlier.
  path = trace(own, other->earlier, path);
  return other->model == path ? other->path : path;
}

const char *snapshot_model(const Snapshot *snapshot, const Snapshot *other, const char *path) {
  return snapshot_has(other, path) ? path : trace(snapshot->latest, other->latest, path);
}

GPtrArray *snapshot_differences(Snapshot *first, Snapshot *second) {
  g_autoptr(GHashTable) touched = g_hash_table_new(NULL, NULL);
  GHashTable *layers[] = {first->overlay, second->overlay, first->listing->gone,
                          second->listing->gone};
  for (size_t i = 0; i < G_N_ELEMENTS(layers); i++)
    g_hash_table_foreach(layers[i], add_key, touched);
  GPtrArray *paths = arena_list(first->arena);
  EACH(char, path, table_keys(first->arena, touched))
    if (snapshot_read(first, path) != snapshot_read(second, path))
      g_ptr_array_add(paths, path);
  return paths;
}

const GPtrArray *snapshot_untracked(const Snapshot *snapshot) { return snapshot->disk->untracked; }

const GPtrArray *snapshot_absent(const Snapshot *snapshot) { return snapshot->disk->absent; }

GPtrArray *snapshot_unread(const Snapshot *snapshot) {
  return table_keys(snapshot->arena, snapshot->disk->reported);
}

const WorkTree *snapshot_tree(const Snapshot *snapshot) { return snapshot->disk->tree; }

Snapshot *snapshot_disk(const Snapshot *snapshot) { return snapshot->bottom; }

static int compare_sources(const void *a, const void *b) {
  return strcmp((*(Source *const *)a)->path, (*(Source *const *)b)->path);
}

GPtrArray *snapshot_changes(const Snapshot *snapshot) {
  GPtrArray *sources = arena_list(snapshot->arena);
  GHashTableIter each;
  g_hash_table_iter_init(&each, snapshot->overlay);
  for (void *source; g_hash_table_iter_next(&each, NULL, &source);)
    g_ptr_array_add(sources, source);
  g_ptr_array_sort(sources, compare_sources);
  return sources;
}

const GPtrArray *snapshot_files(const Snapshot *snapshot) { return snapshot->listing->files; }

const GPtrArray *snapshot_files_in(const Snapshot *snapshot, Language language) {
  return snapshot->listing->files_in[language];
}

bool snapshot_has(const Snapshot *snapshot, const char *path) {
  const Listing *listing = snapshot->listing;
  guint link = *chain_of(listing, path);
  while (link && strcmp(listing->files->pdata[link - 1], path) != 0)
    link = listing->next_link[link];
  return link;
}

GPtrArray *snapshot_find(const Snapshot *snapshot, const char *tail) {
  const Listing *listing = snapshot->listing;
  GPtrArray *paths = g_ptr_array_new();
  for (guint link = *chain_of(listing, tail); link; link = listing->next_link[link])
    if (path_ends_with(listing->files->pdata[link - 1], tail))
      g_ptr_array_add(paths, listing->files->pdata[link - 1]);
  return paths;
}

static void report_unreadable(Disk *disk, const char *path, int error) {
  if (error == ENOENT || error == ENOTDIR || error == ELOOP)
    return;
  g_mutex_lock(&disk->lock);
  if (g_hash_table_add(disk->reported, (char *)path))
    diag_warn(disk->diagnostics, NOWHERE, FILE_NOT_READ, path,
              error == EFBIG
                  ? arena_printf(disk->arena, "it is larger than %zu MiB", source_limit(path) >> 20)
                  : g_strerror(error));
  g_mutex_unlock(&disk->lock);
}

// Finding a file from its folder is twice as quick as from the top, and files come in order.
typedef struct {
  const char *path; // Of a file in the folder.
  size_t length;
  int descriptor;
} OpenFolder;

static void folder_close(OpenFolder *folder) {
  if (folder->path && folder->descriptor >= 0)
    close(folder->descriptor);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(OpenFolder, folder_close)

// Negative, with `errno`, if the file's folder cannot be entered.
static int folder_of(OpenFolder *folder, const Disk *disk, const char *path) {
  size_t length = (size_t)(path_base(path) - path);
  if (folder->path && folder->descriptor >= 0 && folder->length == length &&
      !memcmp(folder->path, path, length))
    return folder->descriptor;
  folder_close(folder);
  g_autofree char *name =
      g_strdup_printf("%s/%.*s", *path == '/' ? "" : disk->tree->top, (int)length, path);
  *folder = (OpenFolder){path, length, open(name, O_RDONLY | O_DIRECTORY | O_CLOEXEC)};
  return folder->descriptor;
}

static bool is_hidden(const Disk *disk, const char *path) {
  return disk->tracked && *path != '/' && language_of(path) != LANGUAGE_TEXT &&
         !g_hash_table_contains(disk->tracked, path);
}

// A symbolic link in the tree is skipped: its target is either listed itself or not ours.
static bool load(Disk *disk, OpenFolder *folder, const char *path, GString *text, uint64_t *stamp) {
  bool is_outside = *path == '/';
  if (is_hidden(disk, path))
    return false;
  int descriptor = folder_of(folder, disk, path);
  if (descriptor >= 0)
    descriptor = openat(descriptor, path_base(path),
                        O_RDONLY | O_CLOEXEC | O_NONBLOCK | (is_outside ? 0 : O_NOFOLLOW));
  if (descriptor < 0) {
    report_unreadable(disk, path, errno);
    return false;
  }
  struct stat status;
  bool ok = !fstat(descriptor, &status) && S_ISREG(status.st_mode);
  if (ok) {
    timings_count(WORK_READ, path);
    *stamp = worktree_stamp(&status);
    g_string_set_size(text,
                      (size_t)status.st_size > source_limit(path) ? 0 : (size_t)status.st_size);
    errno = EFBIG;
    ok = read(descriptor, text->str, text->len) == status.st_size;
    if (!ok)
      report_unreadable(disk, path, errno);
  }
  close(descriptor);
  return ok;
}

static bool is_gone(const Snapshot *snapshot, const char *path) {
  return g_hash_table_contains(snapshot->listing->gone, path) ||
         g_hash_table_contains(snapshot->disk->unborn, path);
}

bool snapshot_is_changed(const Snapshot *snapshot, const char *path) {
  return g_hash_table_contains(snapshot->overlay, path) || is_gone(snapshot, path);
}

static const Source *find_in_memory(Snapshot *snapshot, const char *path) {
  const Source *source = g_hash_table_lookup(snapshot->overlay, path);
  if (source || is_gone(snapshot, path))
    return source;
  HOLD_LOCK(&snapshot->disk->lock);
  return g_hash_table_lookup(snapshot->disk->sources, path);
}

static const Source *keep(Disk *disk, const char *path, const GString *text, uint64_t stamp) {
  g_autoptr(Arena) scratch = arena_new();
  const Source *source = source_new(scratch, path, text->str, text->len);
  HOLD_LOCK(&disk->lock);
  if (!g_hash_table_contains(disk->sources, path)) {
    g_hash_table_insert(disk->sources, (char *)path, (Source *)source_keep(disk->arena, source));
    g_hash_table_insert(disk->stamps, (char *)path, arena_copy(disk->arena, &stamp, sizeof stamp));
  }
  return g_hash_table_lookup(disk->sources, path);
}

static bool is_missing(Disk *disk, const char *path) {
  HOLD_LOCK(&disk->lock);
  return g_hash_table_contains(disk->missing, path);
}

const Source *snapshot_read(Snapshot *snapshot, const char *path) {
  path = intern_string(path);
  Disk *disk = snapshot->disk;
  const Source *source = find_in_memory(snapshot, path);
  if (source || is_gone(snapshot, path) || is_missing(disk, path))
    return source;
  g_autoptr(GString) text = g_string_new("");
  uint64_t stamp = 0;
  g_auto(OpenFolder) folder = {0};
  if (load(disk, &folder, path, text, &stamp))
    return keep(disk, path, text, stamp);
  HOLD_LOCK(&disk->lock);
  g_hash_table_add(disk->missing, (char *)path);
  return NULL;
}

static uint64_t stamp_in(Snapshot *snapshot, OpenFolder *folder, const char *path) {
  Disk *disk = snapshot->disk;
  if (snapshot_is_changed(snapshot, path) || is_hidden(disk, path))
    return 0;
  if (find_in_memory(snapshot, path)) {
    HOLD_LOCK(&disk->lock);
    const uint64_t *stamp = g_hash_table_lookup(disk->stamps, path);
    return stamp ? *stamp : 0;
  }
  struct stat status;
  int descriptor = folder_of(folder, disk, path);
  return descriptor < 0 || fstatat(descriptor, path_base(path), &status, AT_SYMLINK_NOFOLLOW)
             ? 0
             : worktree_stamp(&status);
}

uint64_t snapshot_stamp(Snapshot *snapshot, const char *path) {
  g_auto(OpenFolder) folder = {0};
  return stamp_in(snapshot, &folder, path);
}

typedef struct {
  Snapshot *snapshot;
  const GPtrArray *paths;
  uint64_t *stamps;
} Stamping;

static void stamp_run(guint first, guint end, void *context) {
  const Stamping *job = context;
  g_auto(OpenFolder) folder = {0};
  for (guint i = first; i < end; i++)
    job->stamps[i] = stamp_in(job->snapshot, &folder, job->paths->pdata[i]);
}

// NOLINTNEXTLINE(readability-non-const-parameter)
void snapshot_stamps(Snapshot *snapshot, const GPtrArray *paths, uint64_t *stamps) {
  parallel_runs("Looking for changes", paths->len, stamp_run, &(Stamping){snapshot, paths, stamps});
}

bool snapshot_lists_all(const Snapshot *snapshot) {
  return !snapshot->disk->tracked && !snapshot->disk->tree->skips_tests;
}

typedef struct {
  Snapshot *snapshot;
  const Request *request;
  const GPtrArray *paths;
  FileSurveyor survey;
  void *context;
} Scan;

static void scan_file(const Scan *scan, OpenFolder *folder, const char *path, GString *buffer) {
  const Source *source = find_in_memory(scan->snapshot, path);
  ScannedFile file = {.path = path, .stamp = source ? snapshot_stamp(scan->snapshot, path) : 0};
  if (!source && !load(scan->snapshot->disk, folder, path, buffer, &file.stamp))
    return;
  file.text = source ? source->text : buffer->str;
  file.length = source ? source->length : buffer->len;
  if (language_of(path) == LANGUAGE_TEXT && memchr(file.text, '\0', MIN(file.length, BINARY_PROBE)))
    file = (ScannedFile){.path = path, .stamp = file.stamp};
  if (scan->survey(&file, scan->context) && !source)
    keep(scan->snapshot->disk, path, buffer, file.stamp);
}

static void scan_run(guint first, guint end, void *context) {
  const Scan *scan = context;
  g_autoptr(GString) buffer = g_string_new("");
  g_auto(OpenFolder) folder = {0};
  for (guint i = first; i < end && !request_is_cancelled(scan->request); i++)
    scan_file(scan, &folder, scan->paths->pdata[i], buffer);
}

void snapshot_survey(Snapshot *snapshot, const Request *request, const char *title,
                     const GPtrArray *paths, FileSurveyor visit, void *context) {
  parallel_runs(title, paths->len, scan_run, &(Scan){snapshot, request, paths, visit, context});
}

typedef struct {
  FileVisitor visit;
  void *context;
} Visitor;

static bool visit_text(const ScannedFile *file, void *context) {
  const Visitor *visitor = context;
  if (file->text)
    visitor->visit(file->path, file->text, file->length, visitor->context);
  return false;
}

void snapshot_scan(Snapshot *snapshot, const char *title, const GPtrArray *paths, FileVisitor visit,
                   void *context) {
  snapshot_survey(snapshot, NULL, title, paths, visit_text, &(Visitor){visit, context});
}

static bool keep_file(const ScannedFile *file, void *unused) {
  (void)unused;
  return file->text;
}

void snapshot_read_all(Snapshot *snapshot, const GPtrArray *paths) {
  g_autoptr(GPtrArray) unread = g_ptr_array_new();
  EACH(char, path, paths)
    if (!find_in_memory(snapshot, path))
      g_ptr_array_add(unread, path);
  snapshot_survey(snapshot, NULL, NULL, unread, keep_file, NULL);
}
