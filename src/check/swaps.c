#include "check/swaps.h"

#include "base/name-parts.h"
#include "base/paths.h"
#include "base/patterns.h"
#include "base/words.h"
#include "cxx/outline.h"
#include "repo/alignment.h"

#include <string.h>

static void add_swaps(Arena *arena, const FileDelta *file, GPtrArray *swaps) {
  g_autoptr(Arena) scratch = arena_new();
  const Alignment *alignment = alignment_new(scratch, file->before, file->after);
  bool wants_strings = language_of(file->path) == LANGUAGE_TABLEGEN;
  GHashTable *seen = arena_string_table(scratch);
  GHashTable *former = arena_table(scratch);
  if (wants_strings)
    words_add_all(former, file->before);
  for (int at = 0; at < alignment->before.count; at++) {
    const Lexeme *old = &alignment->before.items[at];
    const char *new = alignment_substitute(alignment, at);
    if (new &&is_word(new) && !g_hash_table_contains(former, new) && !g_ascii_isdigit(*new) &&
        (old->literal >= 0) == wants_strings &&
        (!wants_strings || pattern_matches("\\w[A-Z_]", old->text)) &&
        g_hash_table_add(seen, arena_printf(scratch, "%s %s", old->text, new)))
      g_ptr_array_add(swaps, ARENA_KEEP(arena, Swap, .old = old->text, .new = new,
                                        .before = lexeme_place(&alignment->before, at),
                                        .after = lexeme_place(&alignment->after, old->partner)));
  }
}

static bool is_template_parameter(Arena *arena, Place word) {
  Place line = source_line(word.source, place_line(word));
  return pattern_matches("(^|[<,])\\s*(typename|class)(\\s*\\.\\.\\.)?\\s*\\z",
                         place_copy(arena, place_between(word.source, line.offset, word.offset))) &&
         strchr(",>=", place_text(word)[word.length + strspn(place_text(word) + word.length, " ")]);
}

static void remove_known(const FileDelta *file, GHashTable *names) {
  g_autoptr(Arena) scratch = arena_new();
  EACH(const Place, word, file->before ? word_places_among(scratch, file->before, names) : NULL)
    g_hash_table_remove(names, place_intern(*word));
  bool is_cxx = file->after && language_of(file->path) == LANGUAGE_CXX;
  EACH(const CxxSighting, sighting,
       is_cxx && g_hash_table_size(names) ? cxx_outline_among(scratch, file->after, names) : NULL)
    if ((sighting->kind && !sighting->qualifier && !sighting->overrides) ||
        is_template_parameter(scratch, sighting->place))
      g_hash_table_remove(names, place_intern(sighting->place));
}

GPtrArray *swaps_find(Arena *arena, const Delta *delta) {
  GPtrArray *all = arena_list(arena);
  EACH(const FileDelta, file, delta->files)
    if (file->before && file->added->len && !path_is_test_input(file->path))
      add_swaps(arena, file, all);
  GHashTable *unknown = arena_string_table(arena);
  EACH(const Swap, swap, all)
    if (!place_is_tablegen(swap->after))
      g_hash_table_add(unknown, (char *)swap->new);
  EACH(const FileDelta, file, delta->files)
    if (g_hash_table_size(unknown))
      remove_known(file, unknown);
  GPtrArray *swaps = arena_list(arena);
  EACH(Swap, swap, all)
    if (place_is_tablegen(swap->after) || g_hash_table_contains(unknown, swap->new))
      g_ptr_array_add(swaps, swap);
  return swaps;
}

GPtrArray *swaps_unknown_to(Program *base, const GPtrArray *swaps) {
  EACH(const Swap, swap, swaps)
    search_expect(program_search(base), swap->new);
  GPtrArray *unknown = arena_list(program_arena(base));
  EACH(Swap, swap, swaps)
    if (place_is_tablegen(swap->after) || !program_has_in_code(base, swap->new))
      g_ptr_array_add(unknown, swap);
  return unknown;
}

GPtrArray *swaps_words_of(Arena *arena, const char *name) {
  GPtrArray *words = arena_list(arena);
  for (size_t start = 0, end = 1; name[start]; end++) {
    if (name[end] && !name_has_edge(name, end))
      continue;
    const GString *word = name_fold(arena_string(arena), name + start, end - start);
    if (word->len)
      g_ptr_array_add(words, (char *)intern_string(word->str));
    start = end;
  }
  return words;
}
