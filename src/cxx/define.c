#include "cxx/define.h"

int cxx_directive_end(Tokens tokens, int hash) {
  int end = hash + 1;
  while (end < tokens.count && tokens.items[end].in_directive &&
         !tokens.items[end].starts_directive)
    end++;
  return end;
}

static int read_parameters(Arena *arena, Tokens tokens, int at, int end, CxxDefine *define) {
  define->parameters = arena_list(arena);
  for (; at < end && !tokens_is(tokens, at, ")"); at++)
    if (tokens_is_word(tokens, at)) {
      g_ptr_array_add(define->parameters, (char *)place_intern(tokens.items[at].place));
    } else if (tokens_is(tokens, at, ".") && !define->is_variadic) {
      define->is_variadic = true;
      if (!tokens_is_word(tokens, at - 1))
        g_ptr_array_add(define->parameters, (char *)intern_string("__VA_ARGS__"));
    }
  return at + 1;
}

const CxxDefine *cxx_define_at(Arena *arena, Tokens tokens, int hash) {
  int end = cxx_directive_end(tokens, hash);
  if (hash + 2 >= end || !tokens_is(tokens, hash + 1, "define"))
    return NULL;
  CxxDefine *define = ARENA_KEEP(arena, CxxDefine, .name = tokens.items[hash + 2].place);
  int at = hash + 3;
  if (place_text(define->name)[define->name.length] == '(')
    at = read_parameters(arena, tokens, at + 1, end, define);
  Token *body = ARENA_ARRAY(arena, Token, (size_t)MAX(end - at, 1));
  for (; at < end; at++)
    if (tokens.items[at].kind != TOKEN_COMMENT && !tokens_is(tokens, at, "\\"))
      body[define->body.count++] = tokens.items[at];
  define->body.items = body;
  return define;
}

int cxx_define_parameter(const CxxDefine *define, int token) {
  guint position = 0;
  return define->parameters && tokens_is_word(define->body, token) &&
                 g_ptr_array_find(define->parameters, place_intern(define->body.items[token].place),
                                  &position)
             ? (int)position
             : -1;
}
