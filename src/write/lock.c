#include "write/lock.h"

#include "system/system.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/file.h>
#include <unistd.h>

// Both are on the tree's top folder.
struct TreeLock {
  // An `flock`. Children inherit it, so a git that outlives us keeps the next writer waiting.
  int exclusion;
  // A record lock, which others can ask about without taking it. Its offset is our process id.
  int sign;
};

Writer lock_writer(const WorkTree *tree) {
  int folder = open(tree->top, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  struct flock sign = {.l_type = F_WRLCK};
  bool is_taken = !fcntl(folder, F_OFD_GETLK, &sign) && sign.l_type != F_UNLCK;
  close(folder);
  if (!is_taken || sign.l_start == getpid())
    return WRITER_NONE;
  for (long process = getppid(); process; process = system_parent_of(process))
    if (process == sign.l_start)
      return WRITER_ANCESTOR;
  return WRITER_OTHER;
}

TreeLock *lock_try(Arena *arena, const WorkTree *tree) {
  int exclusion = open(tree->top, O_RDONLY | O_DIRECTORY);
  if (flock(exclusion, LOCK_EX | LOCK_NB) && errno == EWOULDBLOCK) {
    close(exclusion);
    return NULL;
  }
  int sign = open(tree->top, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  fcntl(sign, F_OFD_SETLK, &(struct flock){.l_type = F_RDLCK, .l_start = getpid(), .l_len = 1});
  return ARENA_KEEP(arena, TreeLock, exclusion, sign);
}

// Closing alone would leave the lock with what a hook has sent to the background.
void lock_release(TreeLock *lock) {
  if (!lock)
    return;
  close(lock->sign);
  flock(lock->exclusion, LOCK_UN);
  close(lock->exclusion);
}

// Children would inherit SIG_IGN.
static void pass_over(int number) { (void)number; }

void lock_hold_signals(bool holds) {
  static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
  static void (*handlers[G_N_ELEMENTS(signals)])(int);
  static unsigned depth;
  if (holds ? depth++ : --depth)
    return;
  for (size_t i = 0; i < G_N_ELEMENTS(signals); i++) {
    handlers[i] = signal(signals[i], holds ? pass_over : handlers[i]);
    if (holds && handlers[i] == SIG_IGN)
      signal(signals[i], SIG_IGN);
  }
}
