#include "base/scratch.h"

#include "base/paths.h"

#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { OPEN_FOLDERS = 16 };

const char *scratch_make(Arena *arena, Diagnostics *diagnostics) {
  g_autoptr(GError) error = NULL;
  g_autofree char *folder = g_dir_make_tmp("tdrefactor-XXXXXX", &error);
  if (!folder)
    diag_invalid(diagnostics, NOWHERE, NO_TEMPORARY_FOLDER, error->message);
  return folder ? arena_own(arena, realpath(folder, NULL), free) : NULL;
}

const char *scratch_write(Arena *arena, const char *file, const char *text, size_t length) {
  g_autoptr(GError) error = NULL;
  g_mkdir_with_parents(path_folder(file), 0700);
  return g_file_set_contents_full(file, text, (gssize)length, G_FILE_SET_CONTENTS_NONE, 0600,
                                  &error)
             ? NULL
             : arena_printf(arena, "%s", error->message);
}

static int remove_entry(const char *file, const struct stat *status, int type, struct FTW *walk) {
  (void)status, (void)type, (void)walk;
  return remove(file);
}

void scratch_remove(const char *folder) {
  nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

int scratch_open(void) {
  g_autofree char *file = g_build_filename(g_get_tmp_dir(), "tdrefactor-XXXXXX", NULL);
  int descriptor = g_mkstemp_full(file, O_RDWR | O_CLOEXEC, 0600);
  if (descriptor >= 0)
    unlink(file);
  return descriptor;
}
