#include "td-parser/operators.h"

#include "base/tokens.h"
#include "base/words.h"

static bool is_known(Place word) {
#define SPELLING_OF(name, spelling, ...) spelling,
  // The last are gone from LLVM, and bound no names.
  static const char *const spellings[] = {
      TD_OPERATORS(SPELLING_OF) "getop", "setop", "car", "cdr", "null", "nameconcat"};
  for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++)
    if (*spellings[i] == *place_text(word) && place_is(word, spellings[i]))
      return true;
  return false;
}

Place td_unknown_operator_at(const Source *source, uint32_t offset) {
  if (source->text[offset] != '!' || !g_ascii_isalpha(source->text[offset + 1]))
    return NOWHERE;
  Place word = {source, offset + 1, 0};
  while (is_word_char(source->text[place_end(word)]))
    word.length++;
  return is_known(word) ? NOWHERE : place_between(source, offset, place_end(word));
}

Place td_unknown_operator_in(Place range) {
  g_autoptr(Arena) arena = arena_new();
  const Source *part = source_new(arena, "", place_copy(arena, range), range.length);
  Tokens tokens = tokens_of(arena, part, LANGUAGE_TABLEGEN);
  Place found = NOWHERE;
  for (int i = 0; i < tokens.count && !found.source; i++)
    found = td_unknown_operator_at(range.source, range.offset + tokens.items[i].place.offset);
  return found;
}
