#include "base/paths.h"

#include "base/intern.h"
#include "base/patterns.h"

#include <string.h>

bool path_ends_with(const char *path, const char *tail) {
  if (!g_str_has_suffix(path, tail))
    return false;
  size_t head = strlen(path) - strlen(tail);
  return head == 0 || path[head - 1] == '/';
}

bool path_is_under(const char *path, const char *folder) {
  size_t length = strlen(folder);
  return length == 0 || (!strncmp(path, folder, length) &&
                         (!path[length] || path[length] == '/' || folder[length - 1] == '/'));
}

bool path_is_among(const char *path, const GPtrArray *patterns) {
  EACH(const char, pattern, patterns)
    if (path_is_under(path, pattern) || (strpbrk(pattern, "*?") && glob_matches(pattern, path)))
      return true;
  return false;
}

bool path_is_chosen(const char *path, const GPtrArray *named) {
  EACH(const char, folder, named)
    if (path_is_under(path, folder))
      return true;
  return named->len == 0;
}

TestKind path_test_kind(const char *path) {
  if (g_str_has_prefix(path, "test/") || strstr(path, "/test/"))
    return TEST_INPUT;
  return g_str_has_prefix(path, "unittests/") || strstr(path, "/unittests/") ? TEST_UNIT
                                                                             : TEST_NONE;
}

const char *path_base(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

const char *path_folder(const char *path) { return path_strip(path, path_base(path)); }

const char *path_strip(const char *path, const char *tail) {
  size_t head = strlen(path) - strlen(tail);
  return intern(path, head > 1 ? head - 1 : head);
}

static void add_components(GString *joined, const char *path) {
  for (size_t length = 0; *path; path += length + (path[length] == '/')) {
    length = strcspn(path, "/");
    const char *last = path_base(joined->str);
    if (length == 2 && !strncmp(path, "..", 2) && *last && strcmp(last, "..") != 0) {
      size_t head = (size_t)(last - joined->str);
      g_string_truncate(joined, head > 1 ? head - 1 : head);
    } else if (length > 1 || (length && *path != '.')) {
      g_string_append_len(*last ? g_string_append_c(joined, '/') : joined, path, (gssize)length);
    }
  }
}

const char *path_join(const char *folder, const char *name) {
  g_autoptr(GString) joined = g_string_new(*name == '/' || *folder == '/' ? "/" : "");
  add_components(joined, *name == '/' ? "" : folder);
  add_components(joined, name);
  return intern(joined->str, joined->len);
}

unsigned path_shared_depth(const char *a, const char *b) {
  unsigned depth = 0;
  for (; *a && *a == *b; a++, b++)
    depth += *a == '/';
  return depth;
}

const char *path_relative(Arena *arena, const char *folder, const char *path) {
  GString *way = arena_string(arena);
  for (; !path_is_under(path, folder); folder = path_folder(folder))
    g_string_append(way, "../");
  return g_string_append(way, path + strlen(folder) + (*folder != '\0'))->str;
}
