#include "check/delta.h"

#include "base/paths.h"
#include "base/words.h"
#include "cxx/includes.h"

static GPtrArray *added_lines(Arena *arena, const FileDelta *file) {
  GPtrArray *lines = arena_list(arena);
  for (uint32_t line = 1; file->after && line <= file->after->line_count; line++)
    if (!file->lines.old_of_new[line])
      g_ptr_array_add(lines, place_keep(arena, source_line(file->after, line)));
  return lines;
}

static GPtrArray *added_words(Arena *arena, const Delta *delta) {
  GHashTable *words = arena_table(arena);
  EACH(const FileDelta, file, delta->files) {
    g_autoptr(Arena) scratch = arena_new();
    EACH(const Place, word, file->after ? word_places_among(scratch, file->after, NULL) : NULL)
      if (!file->before || !file->lines.old_of_new[place_line(*word)])
        g_hash_table_add(words, (char *)place_intern(*word));
  }
  return table_keys(arena, words);
}

Delta *delta_new(Arena *arena, const GPtrArray *pairs) {
  Delta *delta =
      ARENA_KEEP(arena, Delta, .files = arena_list(arena), .by_path = arena_table(arena));
  EACH(const FilePair, pair, pairs) {
    FileDelta *file =
        ARENA_KEEP(arena, FileDelta, .path = pair->path, .before = pair->before,
                   .after = pair->after, .lines = lines_compare(arena, pair->before, pair->after));
    file->added = added_lines(arena, file);
    g_ptr_array_add(delta->files, file);
    g_hash_table_insert(delta->by_path, (char *)file->path, file);
  }
  delta->added_words = added_words(arena, delta);
  return delta;
}

uint32_t delta_old_line(const Delta *delta, Place after) {
  const FileDelta *file = g_hash_table_lookup(delta->by_path, after.source->path);
  return file ? file->lines.old_of_new[place_line(after)] : place_line(after);
}

uint32_t delta_new_line(const Delta *delta, Place before) {
  const FileDelta *file = g_hash_table_lookup(delta->by_path, before.source->path);
  return file ? file->lines.new_of_old[place_line(before)] : place_line(before);
}

bool delta_deletes_header(const FileDelta *file) {
  return !file->after && language_of(file->path) == LANGUAGE_CXX && !cxx_is_source(file->path) &&
         !path_is_test_input(file->path);
}
