#include "system/system.h"

#include <glib.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif
#ifdef __APPLE__
#include <sys/sysctl.h>
#define MAP_POPULATE 0
#else
#include <sys/prctl.h>
#endif

static char program[PATH_MAX];

void system_start(const char *name) {
  g_autofree char *found = g_find_program_in_path(name);
  if (!found || !realpath(found, program))
    *program = '\0';
#ifdef __GLIBC__
  // Each phase frees what the next one needs; handing it back costs a page fault for every page.
  mallopt(M_TRIM_THRESHOLD, INT_MAX);
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TOP_PAD, 64 << 20);
#endif
}

const char *system_program(void) { return program; }

long system_parent_of(long process) {
#ifdef __APPLE__
  struct kinfo_proc status = {0};
  int name[] = {CTL_KERN, KERN_PROC, KERN_PROC_PID, (int)process};
  sysctl(name, G_N_ELEMENTS(name), &status, &(size_t){sizeof status}, NULL, 0);
  return status.kp_eproc.e_ppid;
#else
  // The fields after the program's name are the state and the parent.
  g_autofree char *file = g_strdup_printf("/proc/%ld/stat", process);
  g_autofree char *status = NULL;
  const char *end = g_file_get_contents(file, &status, NULL, NULL) ? strrchr(status, ')') : NULL;
  return end ? strtol(end + strlen(") S "), NULL, 10) : 0;
#endif
}

void *system_map(size_t size) {
  void *block =
      mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
  return block == MAP_FAILED ? NULL : block;
}

void system_give_back_memory(void) {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

void system_end_with_parent(void) {
#ifndef __APPLE__
  prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
}
