// One state of the user's files. Every reader goes through a snapshot, and a snapshot with changed
// files laid over it is again a snapshot, so a plan is checked by the code that made it.
#ifndef REPO_SNAPSHOT_H
#define REPO_SNAPSHOT_H

#include "base/request.h"
#include "repo/worktree.h"

typedef struct Snapshot Snapshot;

// The work tree as it is on disk. A file keeps the bytes of its first read. Files that cannot be
// read are reported to `diagnostics` when they are first needed. `cache` may be NULL.
Snapshot *snapshot_open(Arena *arena, const WorkTree *tree, const GPtrArray *excluded,
                        DiskCache *cache, Diagnostics *diagnostics);

// The same without the list of files, for a reader that is told every path.
Snapshot *snapshot_open_unlisted(Arena *arena, const WorkTree *tree, Diagnostics *diagnostics);

// The same with a list that the caller has: interned paths, in order. Others can still be read.
Snapshot *snapshot_open_listed(Arena *arena, const WorkTree *tree, GPtrArray *files,
                               Diagnostics *diagnostics);

// A tree that has only the interned `files`, which are in order. Each `Source *` stands in for
// what the disk has.
Snapshot *snapshot_open_stored(Arena *arena, const WorkTree *tree, const GPtrArray *files,
                               const GPtrArray *excluded, const GPtrArray *sources,
                               Diagnostics *diagnostics);

// `base` with each `Source *` in place of the file of the same path.
Snapshot *snapshot_overlay(Snapshot *base, const GPtrArray *sources);

// The same, but the sources may be new files, and those of the interned paths are gone.
Snapshot *snapshot_revise(Snapshot *base, const GPtrArray *sources, const GPtrArray *removed);

// `base` with the `Source *` that an editor has open. One that is not on disk yet joins the tree.
Snapshot *snapshot_with_buffers(Snapshot *base, const GPtrArray *buffers);

// `base` with a new file that is made from the one at `model`, which a move then takes away.
Snapshot *snapshot_add_copy(Snapshot *base, const char *model, const Source *source, bool is_move);

// `base` with files from outside the tree among its own. They are searched and bound, and never
// changed.
Snapshot *snapshot_add_guests(Snapshot *base, const GPtrArray *sources);

// The set of their paths.
GHashTable *snapshot_guests(const Snapshot *snapshot);

// The file of `other` that the one at `path` is made from, through any moves and copies.
const char *snapshot_model(const Snapshot *snapshot, const Snapshot *other, const char *path);

// The paths, in order, whose bytes differ between two snapshots of one disk, or that only one has.
GPtrArray *snapshot_differences(Snapshot *first, Snapshot *second);

// The files of the disk that git does not track.
const GPtrArray *snapshot_untracked(const Snapshot *snapshot);

// The paths that a sparse checkout leaves out, and those that could not be read so far.
const GPtrArray *snapshot_absent(const Snapshot *snapshot);
GPtrArray *snapshot_unread(const Snapshot *snapshot);

const WorkTree *snapshot_tree(const Snapshot *snapshot);

// The snapshot of the disk that lies under all overlays.
Snapshot *snapshot_disk(const Snapshot *snapshot);

// Whether it has another file at the interned path than that snapshot, or none.
bool snapshot_is_changed(const Snapshot *snapshot, const char *path);

// Each `Source *` that lies over the disk, in the order of the paths.
GPtrArray *snapshot_changes(const Snapshot *snapshot);

// Interned paths, in order.
const GPtrArray *snapshot_files(const Snapshot *snapshot);
const GPtrArray *snapshot_files_in(const Snapshot *snapshot, Language language);
bool snapshot_has(const Snapshot *snapshot, const char *path);

// The paths that end with the components of `tail`. The caller frees the list.
GPtrArray *snapshot_find(const Snapshot *snapshot, const char *tail);

// NULL if the file is absent. An absolute path reads a file outside the tree. Any thread may call.
const Source *snapshot_read(Snapshot *snapshot, const char *path);

// Reads those of the files that are not in memory yet, on all cores.
void snapshot_read_all(Snapshot *snapshot, const GPtrArray *paths);

// Stands for a file's content without reading it, as in git's index. 0 if it cannot: the snapshot
// does not take the file from disk, or it was saved so lately that the next save might not show.
uint64_t snapshot_stamp(Snapshot *snapshot, const char *path);

// The same for many files, on all cores.
void snapshot_stamps(Snapshot *snapshot, const GPtrArray *paths, uint64_t *stamps);

// Whether it lists the whole work tree, and not only what a check needs.
bool snapshot_lists_all(const Snapshot *snapshot);

typedef struct {
  const char *path, *text; // `text` has a NUL after its end. NULL for a file that is not text.
  size_t length;
  uint64_t stamp;
} ScannedFile;

// Shows `visit` each of these files, on all cores. It returns whether the file will be read later;
// no other is kept in memory. Once the request is cancelled, the rest are passed over.
typedef bool (*FileSurveyor)(const ScannedFile *file, void *context);
void snapshot_survey(Snapshot *snapshot, const Request *request, const char *title,
                     const GPtrArray *paths, FileSurveyor visit, void *context);

// Shows `visit` each of these files that is text, on all cores, without keeping it in memory.
// `text` has a NUL after its end.
typedef void (*FileVisitor)(const char *path, const char *text, size_t length, void *context);
void snapshot_scan(Snapshot *snapshot, const char *title, const GPtrArray *paths, FileVisitor visit,
                   void *context);

#endif
