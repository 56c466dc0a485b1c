// Preloaded into a command and its children, this makes one of their writes, syncs, renames or
// removals fail. INJECT_COUNTER names a file that gets a byte for each of them, INJECT_AT is the
// number of the one that fails, and INJECT_FAULT says how.

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static bool is_set(const char *fault) {
  const char *chosen = getenv("INJECT_FAULT");
  return chosen && !strcmp(chosen, fault);
}

static bool fails(bool needs_space) {
  const char *file = getenv("INJECT_COUNTER");
  const char *at = getenv("INJECT_AT");
  if (!file || !at)
    return false;
  int counter = open(file, O_WRONLY | O_APPEND | O_CLOEXEC);
  syscall(SYS_write, counter, ".", 1);
  long past = lseek(counter, 0, SEEK_CUR) - strtol(at, NULL, 10);
  close(counter);
  errno = is_set("read-only") ? EACCES : ENOSPC;
  if (past)
    return past > 0 && needs_space && is_set("full-disk");
  if (is_set("interrupt"))
    return kill(0, SIGINT);
  if (is_set("kill-all") || is_set("kill-one"))
    kill(is_set("kill-all") ? 0 : getpid(), SIGKILL);
  return true;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's are reserved names.
ssize_t write(int descriptor, const void *bytes, size_t length) {
  struct stat status;
  bool is_file = !fstat(descriptor, &status) && S_ISREG(status.st_mode);
  return is_file && fails(true) ? -1 : syscall(SYS_write, descriptor, bytes, length);
}

int fsync(int descriptor) { return fails(false) ? -1 : (int)syscall(SYS_fsync, descriptor); }

int rename(const char *from, const char *to) {
  return fails(false) ? -1 : renameat(AT_FDCWD, from, AT_FDCWD, to);
}

int unlink(const char *file) {
  return !access(file, F_OK) && fails(false) ? -1 : unlinkat(AT_FDCWD, file, 0);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
