#include "repo/durable.h"

#include "base/paths.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static char *fresh_file(const char *file) { return g_strconcat(file, ".tdrefactor-new", NULL); }

static bool write_all(int descriptor, const char *text, size_t length) {
  for (ssize_t count = 0; length; text += count, length -= (size_t)count)
    if ((count = write(descriptor, text, length)) < 0)
      return false;
  return true;
}

bool durable_prepare(const char *file, const char *text, size_t length, FileAccess access) {
  g_autofree char *fresh = fresh_file(file);
  unlink(fresh);
  int descriptor = open(fresh, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  if (descriptor < 0)
    return false;
  // Only root may keep another user's ownership; for the rest the file becomes theirs.
  bool ok = (!fchown(descriptor, access.user, access.group) || errno == EPERM) &&
            !fchmod(descriptor, access.mode & ALLPERMS) && write_all(descriptor, text, length) &&
            !fsync(descriptor);
  return !close(descriptor) && ok;
}

bool durable_place(const char *file) {
  g_autofree char *fresh = fresh_file(file);
  return !rename(fresh, file);
}

bool durable_drop(const char *file) {
  g_autofree char *fresh = fresh_file(file);
  return access(fresh, F_OK) || !unlink(fresh);
}

// Some file systems cannot sync a folder.
bool durable_sync(const char *folder) {
  int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0)
    return errno == ENOENT;
  bool ok = !fsync(descriptor) || errno == EINVAL;
  return !close(descriptor) && ok;
}

bool durable_store(const char *file, GVariant *value) {
  g_autoptr(GVariant) record = g_variant_ref_sink(value);
  if (durable_prepare(file, g_variant_get_data(record), g_variant_get_size(record),
                      (FileAccess){0600, geteuid(), getegid()}) &&
      durable_place(file) && durable_sync(path_folder(file)))
    return true;
  int error = errno;
  durable_drop(file);
  errno = error;
  return false;
}

bool durable_remove(const char *file) {
  if (!durable_drop(file))
    return false;
  if (unlink(file))
    return errno == ENOENT;
  // If this fails, a power cut can only bring the record back.
  durable_sync(path_folder(file));
  return true;
}

bool durable_has_format(Arena *arena, const char *file, const char *format) {
  GVariant *bytes = durable_load(arena, file, "ay");
  return bytes && g_variant_get_size(bytes) > strlen(format) &&
         !memcmp(g_variant_get_data(bytes), format, strlen(format) + 1);
}

GVariant *durable_load(Arena *arena, const char *file, const char *type) {
  char *bytes = NULL;
  size_t length = 0;
  if (!g_file_get_contents(file, &bytes, &length, NULL))
    return NULL;
  GVariant *value =
      g_variant_new_from_data(G_VARIANT_TYPE(type), bytes, length, false, g_free, bytes);
  return arena_own(arena, g_variant_ref_sink(value), (GDestroyNotify)g_variant_unref);
}
