#include "check/elsewhere.h"

#include "base/paths.h"
#include "base/patterns.h"
#include "base/words.h"

bool elsewhere_in_outside_header(Program *program, const char *path, const char *name) {
  g_autoptr(Arena) scratch = arena_new();
  GPtrArray *files = arena_list(scratch);
  GHashTable *seen = arena_table(scratch);
  g_ptr_array_add(files, (char *)path);
  g_hash_table_add(seen, (char *)path);
  EACH(const char, file, files) {
    const Source *source = snapshot_read(program_snapshot(program), file);
    if (source && !program_owns(program, source_whole(source)) &&
        word_places(scratch, source_whole(source), name)->len)
      return true;
    EACH(const CxxInclude, include, cxx_graph_includes(program_graph(program), file)) {
      const char *next = program_resolve_include(program, file, include);
      if (next && g_hash_table_add(seen, (char *)next))
        g_ptr_array_add(files, (char *)next);
    }
  }
  return false;
}

static bool is_label_of(const char *label, size_t length, const char *stem) {
  for (; length; label++, length--)
    if (*label != '_' && g_ascii_tolower(*label) != g_ascii_tolower(*stem++))
      return false;
  return !*stem;
}

static bool may_generate(Arena *arena, const Source *source, const char *name) {
  if (strstr(source->text, arena_printf(arena, "\"%s\"", name)))
    return true;
  const char *stem =
      pattern_find(arena, "\\A(?:[gs]et|remove)([A-Z]\\w*?)(?:Attr|AttrName|Mutable)?\\z", name, 1);
  EACH_MATCH(label, ": *\\$(\\w+)", source->text) {
    const char *text = label.text + label.start[1];
    size_t length = (size_t)(label.end[1] - label.start[1]);
    if (is_label_of(text, length, stem ? stem : name))
      return true;
  }
  return false;
}

GPtrArray *elsewhere_generated_folders(Arena *arena, Program *program, const char *path) {
  GPtrArray *folders = arena_list(arena);
  EACH(const char, file, cxx_graph_reach(program_graph(program), path))
    EACH(const CxxInclude, include, cxx_graph_includes(program_graph(program), file))
      if (!include->path && cxx_is_fragment(include->name) && *path_folder(include->name))
        list_add_once(folders, path_folder(include->name));
  return folders;
}

bool elsewhere_in_generated_code(Program *program, const char *path, const char *name) {
  g_autoptr(Arena) scratch = arena_new();
  Snapshot *snapshot = program_snapshot(program);
  const GPtrArray *folders = elsewhere_generated_folders(scratch, program, path);
  EACH(const char, file, folders->len ? snapshot_files_in(snapshot, LANGUAGE_TABLEGEN) : NULL)
    EACH(const char, folder, folders)
      if (path_ends_with(path_folder(file), folder) && snapshot_read(snapshot, file) &&
          may_generate(scratch, snapshot_read(snapshot, file), name))
        return true;
  return false;
}
