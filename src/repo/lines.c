#include "repo/lines.h"

#include "repo/library.h"

#include <git2.h>
#include <string.h>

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

// git ends a line at LF alone, and must count the lines as we do.
static Place with_git_line_ends(Arena *arena, const Source *source) {
  if (!memchr(source->text, '\r', source->length))
    return place_between(source, source->start, source->length);
  GString *text = arena_string(arena);
  for (uint32_t number = 1; number <= source->line_count; number++) {
    Place line = source_line(source, number);
    g_string_append_len(g_string_append(text, number > 1 ? "\n" : ""), place_text(line),
                        line.length);
  }
  return source_whole(source_new(arena, source->path, text->str, text->len));
}

LineMap lines_compare(Arena *arena, const Source *before, const Source *after) {
  Walk walk = {{ARENA_ARRAY(arena, uint32_t, (after ? after->line_count : 0) + 1),
                ARENA_ARRAY(arena, uint32_t, (before ? before->line_count : 0) + 1)},
               1,
               1};
  if (!before || !after)
    return walk.map;
  library_start();
  git_diff_options options = GIT_DIFF_OPTIONS_INIT;
  options.flags = GIT_DIFF_FORCE_TEXT | GIT_DIFF_IGNORE_WHITESPACE;
  options.context_lines = 0;
  g_autoptr(Arena) scratch = arena_new();
  Place old = with_git_line_ends(scratch, before);
  Place new = with_git_line_ends(scratch, after);
  if (!git_diff_buffers(place_text(old), old.length, NULL, place_text(new), new.length, NULL,
                        &options, NULL, NULL, take_hunk, NULL, &walk))
    share_until(&walk, before->line_count + 1, after->line_count + 1);
  return walk.map;
}

static uint32_t end_of(const Source *source) { return source ? source->line_count + 1 : 1; }

GPtrArray *lines_hunks(Arena *arena, const Source *before, const Source *after) {
  LineMap map = lines_compare(arena, before, after);
  GPtrArray *hunks = arena_list(arena);
  for (uint32_t old = 1, new = 1; old < end_of(before) || new < end_of(after); old++, new ++) {
    Hunk hunk = {old, old, new, new};
    while (old < end_of(before) && !map.new_of_old[old])
      hunk.old_end = ++old;
    while (new < end_of(after) && !map.old_of_new[new])
      hunk.new_end = ++new;
    if (hunk.old_end > hunk.old_first || hunk.new_end > hunk.new_first)
      g_ptr_array_add(hunks, arena_copy(arena, &hunk, sizeof hunk));
  }
  return hunks;
}

static uint32_t start_of(const Source *source, uint32_t line) {
  return line < end_of(source) ? source_line(source, line).offset : source->length;
}

Place lines_place(const Source *source, uint32_t first, uint32_t end) {
  return place_between(source, start_of(source, first), start_of(source, end));
}
