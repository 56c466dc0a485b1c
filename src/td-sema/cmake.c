#include "td-sema/cmake.h"

#include "base/paths.h"
#include "base/patterns.h"

GPtrArray *cmake_calls(Arena *arena, const Source *file, const char *mention) {
  static const char root_setting[] =
      "\\A\\s*LLVM_TARGET_DEFINITIONS\\s+\"?(?:\\$\\{CMAKE_CURRENT_\\w+\\}/)?([^\\s\"]+)";
  GPtrArray *calls = arena_list(arena);
  if (!file || !strstr(file->text, mention))
    return calls;
  char *text = arena_strndup(arena, file->text, file->length);
  EACH_MATCH(comment, "(?s)#\\[\\[.*?\\]\\]|#[^\\r\\n]*", file->text)
    memset(text + comment.start[0], ' ', (size_t)(comment.end[0] - comment.start[0]));
  CmakeCall call = {0};
  unsigned conditions = 0;
  EACH_MATCH(match, "\\b(\\w++)\\s*\\(((?:[^()]++|\\([^()]*\\))*)\\)", text) {
    call.name = place_between(file, (uint32_t)match.start[1], (uint32_t)match.end[1]);
    call.command = arena_take(arena, g_ascii_strdown(place_text(call.name), call.name.length));
    call.arguments = g_strdelimit(match_text(arena, &match, 2), "\r", ' ');
    conditions += !strcmp(call.command, "if");
    conditions -= conditions && !strcmp(call.command, "endif");
    call.is_conditional = conditions > 0;
    const char *root =
        strcmp(call.command, "set") ? NULL : pattern_find(arena, root_setting, call.arguments, 1);
    call.root = root ? path_join(path_folder(file->path), root) : call.root;
    g_ptr_array_add(calls, arena_copy(arena, &call, sizeof call));
  }
  return calls;
}

bool roots_depend_on(const char *path) {
  return language_of(path) != LANGUAGE_TEXT || !strcmp(path_base(path), CMAKE_FILE);
}
