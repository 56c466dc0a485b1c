// What the fuzz targets share.
#ifndef FUZZ_INPUT_H
#define FUZZ_INPUT_H

#include "program/program.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline const Source *input_source(Arena *arena, const char *path, const uint8_t *data,
                                         size_t size) {
  return source_new(arena, path, arena_strndup(arena, size ? (const char *)data : "", size), size);
}

// A tree of these `Source *`, with nothing on disk.
static inline Snapshot *input_snapshot(Arena *arena, const GPtrArray *sources) {
  static const WorkTree nowhere = {"/nonexistent", ""};
  return snapshot_revise(snapshot_open_unlisted(arena, &nowhere, diagnostics_new(arena)), sources,
                         arena_list(arena));
}

static inline const TdRoot *input_root(Arena *arena, const Source *source, unsigned dialect) {
  GPtrArray *sources = arena_list(arena);
  g_ptr_array_add(sources, (Source *)source);
  Snapshot *snapshot = input_snapshot(arena, sources);
  TdRootSpec spec = {source->path};
  GPtrArray *outlines = arena_list(arena);
  g_ptr_array_add(outlines, td_outline_root(arena, snapshot, spec));
  return td_project_bind(td_project_new(arena, NULL, snapshot, (TdOptions){dialect}), outlines)
      ->pdata[0];
}

#endif
