#include "repo/library.h"

#include <git2.h>

static void *start(void *unused) {
  git_libgit2_init();
  return unused;
}

void library_start(void) {
  static GOnce started = G_ONCE_INIT;
  g_once(&started, start, NULL);
}

static void *start_once(void *unused) {
  library_start();
  return unused;
}

GThread *library_start_ahead(void) { return g_thread_new("libgit2", start_once, NULL); }
