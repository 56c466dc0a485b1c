#include "cxx/hollow.h"

#include "base/tokens.h"
#include "base/words.h"

#include <string.h>

// The `)` before the brace; -1 if there is none.
static int parameters_end(Tokens tokens, int brace) {
  int last = tokens_step(tokens, brace, -1);
  while (TOKENS_IS_ANY(tokens, last, "const", "override", "final", "noexcept"))
    last = tokens_step(tokens, last, -1);
  return tokens_is(tokens, last, ")") ? last : -1;
}

// Other code can depend on the body of a lambda, a constant function and one whose type is deduced.
// `MACRO(...) {` may open anything.
static bool is_plain_function(Arena *arena, Tokens tokens, int brace) {
  int first = brace;
  for (int at = tokens_step(tokens, brace, -1);
       at >= 0 && !tokens.items[at].in_directive && !TOKENS_IS_ANY(tokens, at, ";", "{", "}");
       at = tokens_step(tokens, at, -1)) {
    if (TOKENS_IS_ANY(tokens, at, "[", "auto", "decltype", "class", "struct", "union", "enum",
                      "namespace", "if", "consteval") ||
        strcasestr(place_copy(arena, tokens.items[at].place), "constexpr"))
      return false;
    first = at;
  }
  return tokens_is_word(tokens, first) && !tokens_is(tokens, first + 1, "(");
}

static bool has_directive(Tokens tokens, int first, int last) {
  for (int at = first; at <= last; at++)
    if (tokens.items[at].in_directive)
      return true;
  return false;
}

const char *cxx_hollow(Arena *arena, const Source *source, GHashTable *names) {
  char *text = arena_strndup(arena, source->text, source->length);
  g_autoptr(Arena) scratch = arena_new();
  Tokens tokens = tokens_of(scratch, source, LANGUAGE_CXX);
  ListCursor uses = {word_places_among(scratch, source, names)};
  const Place *use = list_next(&uses);
  for (int open = 0; open < tokens.count; open++) {
    int close = tokens_is(tokens, open, "{") && parameters_end(tokens, open) >= 0
                    ? tokens_partner(tokens, open)
                    : -1;
    if (close < 0)
      continue;
    Place body = place_between(source, place_end(tokens.items[open].place),
                               tokens.items[close].place.offset);
    // A macro in the body may use a parameter.
    int parameters = tokens_partner(tokens, parameters_end(tokens, open));
    while (use && use->offset < tokens.items[parameters < 0 ? open : parameters].place.offset)
      use = list_next(&uses);
    if (!(use && use->offset < place_end(body)) && !has_directive(tokens, open, close) &&
        is_plain_function(scratch, tokens, open))
      memset(text + body.offset, ' ', body.length);
    open = close;
  }
  return text;
}
