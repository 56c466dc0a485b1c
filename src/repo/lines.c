#include "repo/lines.h"

#include <git2.h>

typedef struct {
  LineMap map;
  uint32_t old, new; // The first lines that are not yet dealt with.
} Walk;

static void share_until(Walk *walk, uint32_t old_end, uint32_t new_end) {
  for (; walk->old < old_end && walk->new < new_end; walk->old++, walk->new ++) {
    walk->map.old_of_new[walk->new] = walk->old;
    walk->map.new_of_old[walk->old] = walk->new;
  }
}

// An empty side of a hunk has the number of the line before it.
static int take_hunk(const git_diff_delta *delta, const git_diff_hunk *hunk, void *context) {
  (void)delta;
  Walk *walk = context;
  uint32_t old = (uint32_t)(hunk->old_start + !hunk->old_lines);
  uint32_t new = (uint32_t)(hunk->new_start + !hunk->new_lines);
  share_until(walk, old, new);
  walk->old = old + (uint32_t)hunk->old_lines;
  walk->new = new + (uint32_t)hunk->new_lines;
  return 0;
}

static void shut_down(void *unused) {
  (void)unused;
  git_libgit2_shutdown();
}

LineMap lines_compare(Arena *arena, const Source *before, const Source *after) {
  Walk walk = {{ARENA_ARRAY(arena, uint32_t, (after ? after->line_count : 0) + 1),
                ARENA_ARRAY(arena, uint32_t, (before ? before->line_count : 0) + 1)},
               1,
               1};
  if (!before || !after)
    return walk.map;
  git_libgit2_init();
  arena_own(arena, arena, shut_down);
  git_diff_options options = GIT_DIFF_OPTIONS_INIT;
  options.flags = GIT_DIFF_FORCE_TEXT | GIT_DIFF_IGNORE_WHITESPACE;
  options.context_lines = 0;
  if (!git_diff_buffers(before->text + before->start, before->length - before->start, NULL,
                        after->text + after->start, after->length - after->start, NULL, &options,
                        NULL, NULL, take_hunk, NULL, &walk))
    share_until(&walk, before->line_count + 1, after->line_count + 1);
  return walk.map;
}
