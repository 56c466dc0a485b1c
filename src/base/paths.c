#include "base/paths.h"

#include "base/intern.h"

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

const char *path_base(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

const char *path_folder(const char *path) { return path_strip(path, path_base(path)); }

const char *path_strip(const char *path, const char *tail) {
  size_t head = strlen(path) - strlen(tail);
  return intern(path, head > 1 ? head - 1 : head);
}

const char *path_join(const char *folder, const char *name) {
  g_autofree char *whole = name[0] == '/' ? g_strdup(name) : g_build_path("/", folder, name, NULL);
  g_auto(GStrv) parts = g_strsplit(whole, "/", -1);
  g_autoptr(GPtrArray) kept = g_ptr_array_new();
  if (whole[0] == '/')
    g_ptr_array_add(kept, "");
  for (char **part = parts; *part; part++) {
    const char *last = kept->len ? kept->pdata[kept->len - 1] : "";
    if (!strcmp(*part, "..") && *last && strcmp(last, "..") != 0)
      g_ptr_array_set_size(kept, (int)kept->len - 1);
    else if (**part && strcmp(*part, ".") != 0)
      g_ptr_array_add(kept, *part);
  }
  g_ptr_array_add(kept, NULL);
  g_autofree char *joined = g_strjoinv("/", (char **)kept->pdata);
  return intern_string(joined);
}

unsigned path_shared_depth(const char *a, const char *b) {
  unsigned depth = 0;
  for (; *a && *a == *b; a++, b++)
    depth += *a == '/';
  return depth;
}
