#include "edit/comments.h"

#include "base/patterns.h"
#include "base/tokens.h"
#include "base/words.h"

#include <string.h>

// The braces of `Inst{3-0} = 1` or `= {0, 1} in` are part of a head.
static bool ends_statement(Tokens tokens, int index) {
  return TOKENS_IS_ANY(tokens, index, ";", "{") ||
         (tokens_is(tokens, index, "}") && !TOKENS_IS_ANY(tokens, tokens_step(tokens, index, 1),
                                                          "=", ",", "in", ">", ")", "]", "{"));
}

static bool follows_brace(Place word) {
  Place line = source_line(word.source, place_line(word));
  return memchr(place_text(line), '}', word.offset - line.offset);
}

// As in `} // append Predicates = [...]`, where the word names nothing.
static bool is_let_mode(Place word) {
  return place_is_tablegen(word) && pattern_matches("\\A(append|prepend) +\\w", place_text(word));
}

const Edit *comment_closed_edit(const Plan *plan, Place word) {
  if (!plan_edits(plan, word.source) || !follows_brace(word) || is_let_mode(word))
    return NULL;
  g_autoptr(Arena) arena = arena_new();
  Tokens tokens = tokens_of(arena, word.source, language_of(word.source->path));
  int comment = tokens_index_at(tokens, word.offset);
  int closer = comment - 1 - tokens_is(tokens, comment - 1, ";");
  if (tokens.items[comment].starts_line || !tokens_is(tokens, closer, "}"))
    return NULL;
  for (int at = tokens_partner(tokens, closer) - 1; at >= 0 && !ends_statement(tokens, at); at--) {
    const Token *token = &tokens.items[at];
    if (tokens_is(tokens, at, "}"))
      at = tokens_partner(tokens, at);
    EACH(const Place, same,
         token->kind == TOKEN_COMMENT ? NULL : word_places(arena, token->place, place_intern(word)))
      if (plan_edit_within(plan, *same))
        return plan_edit_within(plan, *same);
  }
  return NULL;
}
