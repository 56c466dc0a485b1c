#include "td-sema/bazel.h"

#include "base/paths.h"
#include "base/patterns.h"

// In the order in which Bazel prefers them.
static const char *const package_files[] = {"BUILD.bazel", "BUILD", NULL};

bool bazel_is_package(const char *path) { return g_strv_contains(package_files, path_base(path)); }

// An output is `"file": [flags]`, or in older rules `([flags], "file")` or `("flags", "file")`.
static void add_outputs(Arena *arena, CmakeCall call, const char *rule, GPtrArray *calls) {
  static const char output[] = "\"([^\"]+)\"\\s*:\\s*\\[([^\\]]*)\\]"
                               "|\\(\\s*(?|\\[([^\\]]*)\\]|(\"[^\"]*\"))\\s*,\\s*\"([^\"]+)\"";
  EACH_MATCH(match, output, rule) {
    bool is_map = match.start[1] >= 0;
    call.arguments =
        arena_printf(arena, "%s %s", match_text(arena, &match, is_map ? 1 : 4),
                     g_strdelimit(match_text(arena, &match, is_map ? 2 : 3), "\",\r", ' '));
    g_ptr_array_add(calls, arena_copy(arena, &call, sizeof call));
  }
}

GPtrArray *bazel_calls(Arena *arena, Snapshot *snapshot, const char *folder, const char *mention) {
  GPtrArray *calls = arena_list(arena);
  const Source *file = NULL;
  for (const char *const *name = package_files; *name && !file; name++)
    if (snapshot_has(snapshot, path_join(folder, *name)))
      file = snapshot_read(snapshot, path_join(folder, *name));
  if (!file || !strstr(file->text, mention))
    return calls;
  char *text = arena_strndup(arena, file->text, file->length);
  EACH_MATCH(token, "\"[^\"\\r\\n]*\"|(#[^\\r\\n]*)", file->text)
    if (token.start[1] >= 0)
      memset(text + token.start[1], ' ', (size_t)(token.end[1] - token.start[1]));
  EACH_MATCH(match, "\\b(gentbl\\w*+)\\s*(\\((?:[^()]++|(?2))*+\\))", text) {
    const char *rule = match_text(arena, &match, 2);
    const char *root = pattern_find(arena, "\\btd_file\\s*=\\s*\":?([^\":]+)\"", rule, 1);
    const char *project = pattern_find(arena, "\\btblgen\\s*=\\s*\"[^\"]*:([a-z]+)", rule, 1);
    if (root && project)
      add_outputs(
          arena,
          (CmakeCall){.name = place_between(file, (uint32_t)match.start[1], (uint32_t)match.end[1]),
                      .command = arena_printf(arena, "%s_tablegen", project),
                      .root = path_join(folder, root)},
          rule, calls);
  }
  return calls;
}
