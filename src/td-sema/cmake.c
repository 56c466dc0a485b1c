#include "td-sema/cmake.h"

#include "base/document.h"
#include "base/paths.h"
#include "base/patterns.h"
#include "td-sema/bazel.h"

static const char call_pattern[] = "\\b(\\w++)\\s*\\(((?:[^()]++|\\([^()]*\\))*)\\)";

// Makes `call` the one that follows it.
static void read_call(Arena *arena, const Match *match, CmakeCall *call) {
  static const char root_setting[] =
      "\\A\\s*LLVM_TARGET_DEFINITIONS\\s+\"?(?:\\$\\{CMAKE_CURRENT_\\w+\\}/)?([^\\s\"]+)";
  call->command = arena_take(arena, g_ascii_strdown(match_text(arena, match, 1), -1));
  call->arguments = g_strdelimit(match_text(arena, match, 2), "\r", ' ');
  const char *root =
      strcmp(call->command, "set") ? NULL : pattern_find(arena, root_setting, call->arguments, 1);
  call->root = root ? path_join(path_folder(call->name.source->path), root) : call->root;
}

// `call` is a copy, as a function's variables are its own.
static void expand(Arena *arena, CmakeCall call, const char *body, GPtrArray *calls) {
  GString *text = g_string_append(arena_string(arena), body);
  unsigned count = 0;
  EACH_MATCH(argument, "[^\\s\"]+", call.arguments)
    g_string_replace(text, arena_printf(arena, "${ARGV%u}", count++),
                     match_text(arena, &argument, 0), 0);
  EACH_MATCH(match, call_pattern, text->str) {
    read_call(arena, &match, &call);
    g_ptr_array_add(calls, arena_copy(arena, &call, sizeof call));
  }
}

static const char *body_of(const GPtrArray *functions, const char *command) {
  EACH(const Value, function, functions)
    if (glob_matches(function->key->text, command))
      return function->text;
  return NULL;
}

GPtrArray *cmake_calls(Arena *arena, const Source *file, const char *mention,
                       const GPtrArray *functions) {
  GPtrArray *calls = arena_list(arena);
  if (!file || !strstr(file->text, mention))
    return calls;
  char *text = arena_strndup(arena, file->text, file->length);
  EACH_MATCH(comment, "(?s)#\\[\\[.*?\\]\\]|#[^\\r\\n]*", file->text)
    memset(text + comment.start[0], ' ', (size_t)(comment.end[0] - comment.start[0]));
  CmakeCall call = {0};
  unsigned conditions = 0;
  EACH_MATCH(match, call_pattern, text) {
    call.name = place_between(file, (uint32_t)match.start[1], (uint32_t)match.end[1]);
    read_call(arena, &match, &call);
    conditions += !strcmp(call.command, "if");
    conditions -= conditions && !strcmp(call.command, "endif");
    call.is_conditional = conditions > 0;
    const char *body = body_of(functions, call.command);
    if (body)
      expand(arena, call, body, calls);
    else
      g_ptr_array_add(calls, arena_copy(arena, &call, sizeof call));
  }
  return calls;
}

bool roots_depend_on(const char *path) {
  return language_of(path) != LANGUAGE_TEXT || cmake_is_code(path) || bazel_is_package(path);
}

bool cmake_is_code(const char *path) {
  return !strcmp(path_base(path), CMAKE_FILE) || g_str_has_suffix(path, ".cmake");
}
