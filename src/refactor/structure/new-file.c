#include "refactor/structure/new-file.h"

#include "base/paths.h"
#include "base/patterns.h"
#include "base/words.h"
#include "refactor/rewrite/files.h"
#include "td-sema/bazel.h"
#include "td-sema/cmake.h"

#include <string.h>

// What follows the licence describes the old file.
const char *new_file_head(Arena *arena, const Source *model, const char *path) {
  Edit banner = files_banner_edit(arena, model, path);
  const char *newline = source_newline(model, 0);
  GString *head = arena_string(arena);
  for (uint32_t number = 1; number <= model->line_count; number++) {
    const char *line = place_copy(arena, source_line(model, number));
    if (!g_str_has_prefix(line, "//"))
      break;
    g_string_append_printf(head, "%s%s", number == 1 && banner.text ? banner.text : line, newline);
    if (number > 1 && g_str_has_prefix(line, "//==="))
      break;
  }
  return banner.text || pattern_matches("(?i)copyright|licen[sc]e", head->str)
             ? g_string_append(head, newline)->str
             : "";
}

// tblgen does not look beside the including file, only in the folders of -I. An include that works
// shows such a folder. The outermost one serves the most roots.
const char *new_file_include_name(Program *program, const Source *includer, const char *path) {
  Arena *arena = program_arena(program);
  GPtrArray *sources = arena_list(arena);
  g_ptr_array_add(sources, (Source *)includer);
  const char *own = NULL;
  const char *of_others = NULL;
  const char *of_root = path_folder(includer->path);
  EACH(const TdRoot, root, program_affected_roots(program, sources)) {
    of_root = root->path == includer->path ? of_root : path_folder(root->path);
    EACH(const TdUnit, unit, root->units) {
      TdSite include = unit->included_at;
      const char *found = unit->file->source->path;
      const char *name =
          include.node ? place_intern(td_content(include.unit->file, include.node + 1)) : NULL;
      const char *folder = name && path_ends_with(found, name) ? path_strip(found, name) : NULL;
      const char **best = found == includer->path                             ? &own
                          : path_folder(found) == path_folder(includer->path) ? &of_others
                                                                              : NULL;
      if (best && folder && path_is_under(path, folder) &&
          (!*best || strlen(folder) < strlen(*best)))
        *best = folder;
    }
  }
  return path_relative(arena, own ? own : of_others ? of_others : of_root, path);
}

typedef struct {
  Program *program;
  const char *old, *new;
  Verdicts *verdicts;
} Lister;

// NULL unless the path that ends in `mention` is the old file. Else the new one, written alike.
static const char *written_alike(const Lister *lister, Place written) {
  Arena *arena = program_arena(lister->program);
  const char *name = place_intern(written);
  const char *tail = name + strspn(name, "/:");
  g_autoptr(GPtrArray) found = snapshot_find(program_snapshot(lister->program), tail);
  if (path_join(path_folder(written.source->path), tail) != lister->old &&
      (found->len != 1 || found->pdata[0] != lister->old))
    return NULL;
  return arena_printf(arena, "%.*s%s", (int)(tail - name), name,
                      path_relative(arena, path_strip(lister->old, tail), lister->new));
}

// `entry` is the whole of the old one, and `written` its path.
static void add_entry(const Lister *lister, Place entry, Place written, const char *separator) {
  Arena *arena = program_arena(lister->program);
  Place indent = source_indent(entry.source, entry.offset);
  const char *gap = place_end(indent) == entry.offset
                        ? arena_printf(arena, "%s%s", source_newline(entry.source, entry.offset),
                                       place_copy(arena, indent))
                        : " ";
  const char *text = arena_printf(
      arena, "%s%s%.*s%s%.*s", separator, gap, (int)(written.offset - entry.offset),
      place_text(entry), written_alike(lister, written),
      (int)(place_end(entry) - place_end(written)), place_text(written) + written.length);
  verdicts_add(
      lister->verdicts,
      (Finding){FINDING_EDIT, {entry.source, place_end(entry), 0}, "", text, REASON(BUILD_LIST)});
}

// Bazel hides from tblgen each file that no rule lists.
static void enter_in_bazel(const Lister *lister, const Source *build) {
  Arena *arena = program_arena(lister->program);
  Place root = NOWHERE;
  bool is_listed = false;
  EACH_MATCH(string, "(=\\s*)?(\"([^\"\\r\\n]*)\")|#[^\\r\\n]*", build->text) {
    Place written = place_between(build, (uint32_t)string.start[3], (uint32_t)string.end[3]);
    if (string.start[3] < 0 || !g_str_has_suffix(place_intern(written), ".td"))
      continue;
    if (strchr(place_intern(written), '*')) {
      is_listed |= glob_matches(arena_printf(arena, "*%s", place_intern(written)), lister->new);
    } else if (string.start[1] >= 0) {
      root = written_alike(lister, written) ? written : root;
    } else if (written_alike(lister, written)) {
      add_entry(lister, place_between(build, (uint32_t)string.start[2], (uint32_t)string.end[2]),
                written, ",");
      is_listed = true;
    }
  }
  if (root.source && !is_listed)
    verdicts_add(lister->verdicts, (Finding){FINDING_UNRESOLVED, root, place_intern(root),
                                             .reason = REASON(BAZEL_NEEDS_FILE)});
}

// LLVM's own CMake functions find the includes by themselves.
static void enter_in_cmake(const Lister *lister, const Source *build) {
  EACH_MATCH(list, "\\b(?:DEPENDS|FILES)\\s(?:(?!\\s[A-Z_]{4,}\\s)[^)])*", build->text) {
    const char *text = match_text(program_arena(lister->program), &list, 0);
    EACH_MATCH(entry, "\"?(?:\\$\\{\\w+\\})?([\\w./+-]+\\.td)\\b\"?|#[^\\r\\n]*", text) {
      uint32_t start = (uint32_t)list.start[0];
      Place written =
          place_between(build, start + (uint32_t)entry.start[1], start + (uint32_t)entry.end[1]);
      if (entry.start[1] >= 0 && written_alike(lister, written))
        add_entry(
            lister,
            place_between(build, start + (uint32_t)entry.start[0], start + (uint32_t)entry.end[0]),
            written, "");
    }
  }
}

void new_file_enter_in_builds(Program *program, const Source *includer, const char *path,
                              Verdicts *verdicts) {
  Lister lister = {program, includer->path, path, verdicts};
  Snapshot *snapshot = program_snapshot(program);
  EACH(const char, file, snapshot_files(snapshot)) {
    bool is_bazel = bazel_is_package(file);
    const Source *build = is_bazel || cmake_is_code(file) ? snapshot_read(snapshot, file) : NULL;
    if (build && strstr(build->text, path_base(includer->path)))
      (is_bazel ? enter_in_bazel : enter_in_cmake)(&lister, build);
  }
}
