#include "base/tokens.h"

#include "base/line-ends.h"
#include "base/words.h"

#include <string.h>

typedef struct {
  const char *at, *end;
  bool cxx;
} Lexer;

static bool looking_at(const Lexer *lexer, const char *two) {
  return lexer->at[0] == two[0] && lexer->at[1] == two[1];
}

static void skip_past(Lexer *lexer, const char *text) {
  const char *found = memmem(lexer->at, (size_t)(lexer->end - lexer->at), text, strlen(text));
  lexer->at = found ? found + strlen(text) : lexer->end;
}

// A line end is one step, however many bytes it has.
static const char *step_over(const char *at) {
  return at + (is_line_end(*at) ? line_end_length(at) : 1);
}

static void skip_line_comment(Lexer *lexer) {
  while (lexer->at < lexer->end &&
         (!is_line_end(*lexer->at) || (lexer->cxx && lexer->at[-1] == '\\')))
    lexer->at = step_over(lexer->at);
}

static void skip_block_comment(Lexer *lexer) {
  lexer->at += 2;
  for (unsigned depth = 1; depth > 0 && lexer->at < lexer->end;) {
    bool opens = !lexer->cxx && looking_at(lexer, "/*");
    bool closes = looking_at(lexer, "*/");
    depth = depth + opens - closes;
    lexer->at += opens || closes ? 2 : 1;
  }
}

// False if the line ends first, as after an apostrophe in the prose of an `#if 0`.
static bool skip_quoted(Lexer *lexer, char quote) {
  for (const char *at = lexer->at + 1; at < lexer->end && !is_line_end(*at); at++) {
    if (*at == quote) {
      lexer->at = at + 1;
      return true;
    }
    if (*at == '\\')
      at = step_over(at + 1) - 1;
  }
  return false;
}

static bool skip_raw_string(Lexer *lexer, const char *prefix) {
  static const char *const prefixes[] = {"R", "LR", "uR", "UR", "u8R", NULL};
  g_autofree char *word = g_strndup(prefix, (size_t)(lexer->at - prefix));
  int delimiter = (int)strcspn(lexer->at + 1, "()\\ \r\n");
  if (!g_strv_contains(prefixes, word) || lexer->at[delimiter + 1] != '(')
    return false;
  g_autofree char *closer = g_strdup_printf(")%.*s\"", delimiter, lexer->at + 1);
  skip_past(lexer, closer);
  return true;
}

static TokenKind scan_word(Lexer *lexer) {
  const char *start = lexer->at;
  bool has_separators = lexer->cxx && g_ascii_isdigit(*start);
  while (is_word_char(*lexer->at) ||
         (has_separators && *lexer->at == '\'' && is_word_char(lexer->at[1])))
    lexer->at++;
  return lexer->cxx && *lexer->at == '"' && skip_raw_string(lexer, start) ? TOKEN_STRING
                                                                          : TOKEN_WORD;
}

static TokenKind scan(Lexer *lexer, bool header_may_follow) {
  char c = *lexer->at;
  if (is_word_char(c))
    return scan_word(lexer);
  if (looking_at(lexer, "//")) {
    skip_line_comment(lexer);
    return TOKEN_COMMENT;
  }
  if (looking_at(lexer, "/*")) {
    skip_block_comment(lexer);
    return TOKEN_COMMENT;
  }
  if (!lexer->cxx && looking_at(lexer, "[{")) {
    skip_past(lexer, "}]");
    return TOKEN_STRING;
  }
  if (((c == '"' || (c == '\'' && lexer->cxx)) && skip_quoted(lexer, c)) ||
      (c == '<' && header_may_follow && skip_quoted(lexer, '>')))
    return TOKEN_STRING;
  bool is_pair = looking_at(lexer, "::") || looking_at(lexer, "->") || looking_at(lexer, "##");
  lexer->at += lexer->cxx && is_pair ? 2 : 1;
  return TOKEN_PUNCTUATION;
}

static bool is_directive(const Lexer *lexer) {
  static const char *const words[] = {"#ifdef", "#ifndef", "#else", "#endif", "#define", NULL};
  if (*lexer->at != '#' || lexer->cxx)
    return *lexer->at == '#';
  g_autofree char *word = g_strndup(lexer->at, strcspn(lexer->at, " \t\r\n/"));
  return g_strv_contains(words, word);
}

Tokens tokens_of(Arena *arena, const Source *source, Language language) {
  Lexer lexer = {source->text + source->start, source->text + source->length,
                 language == LANGUAGE_CXX};
  enum { USUAL_SPACING = 8 };
  Token *items = NULL;
  int count = 0;
  int room = 0;
  Token last = {0};
  bool starts_line = true;
  bool in_directive = false;
  while (lexer.at < lexer.end) {
    while (*lexer.at == ' ')
      lexer.at++;
    if (lexer.at == lexer.end)
      break;
    if (g_ascii_isspace(*lexer.at)) {
      starts_line |= is_line_end(*lexer.at);
      in_directive = in_directive && (!is_line_end(*lexer.at) || lexer.at[-1] == '\\');
      lexer.at = step_over(lexer.at);
      continue;
    }
    const char *start = lexer.at;
    bool starts_directive = starts_line && !in_directive && is_directive(&lexer);
    TokenKind kind = scan(&lexer, in_directive && place_is(last.place, "include"));
    in_directive |= starts_directive;
    Place place = {source, (uint32_t)(start - source->text), (uint32_t)(lexer.at - start)};
    last = (Token){place, kind, starts_line, in_directive, starts_directive};
    if (count == room)
      items =
          g_renew(Token, items, (size_t)(room += room + (int)(source->length / USUAL_SPACING) + 1));
    items[count++] = last;
    starts_line = false;
  }
  return (Tokens){arena_own(arena, items, g_free), count};
}

int tokens_index_at(Tokens tokens, uint32_t offset) {
  int low = 0;
  for (int high = tokens.count; low < high;) {
    int middle = low + (high - low) / 2;
    if (tokens.items[middle].place.offset <= offset)
      low = middle + 1;
    else
      high = middle;
  }
  return low - 1;
}

static bool in_range(Tokens tokens, int index) { return index >= 0 && index < tokens.count; }

int tokens_step(Tokens tokens, int index, int step) {
  if (index < 0)
    return -1;
  do
    index += step;
  while (in_range(tokens, index) && tokens.items[index].kind == TOKEN_COMMENT);
  return in_range(tokens, index) ? index : -1;
}

bool tokens_is_word(Tokens tokens, int index) {
  return in_range(tokens, index) && tokens.items[index].kind == TOKEN_WORD;
}

static const char brackets[] = "()[]{}<>";

Tokens tokens_paired(Arena *arena, Tokens tokens) {
  int *partners = ARENA_ARRAY(arena, int, (size_t)tokens.count + 1);
  // Until it is closed, a bracket's entry has the open one around it.
  int innermost[] = {-1, -1, -1, -1};
  for (int at = 0; at < tokens.count; at++) {
    Place place = tokens.items[at].place;
    const char *bracket = place.length == 1 ? strchr(brackets, *place_text(place)) : NULL;
    int *open = bracket && *bracket ? &innermost[(bracket - brackets) / 2] : NULL;
    partners[at] = open ? *open : -1;
    if (open && (bracket - brackets) % 2 == 0) {
      *open = at;
    } else if (open && *open >= 0) {
      *open = partners[partners[at]];
      partners[partners[at]] = at;
    }
  }
  for (size_t kind = 0; kind < G_N_ELEMENTS(innermost); kind++)
    for (int at = innermost[kind]; at >= 0; at = innermost[kind]) {
      innermost[kind] = partners[at];
      partners[at] = -1;
    }
  tokens.partners = partners;
  return tokens;
}

int tokens_partner(Tokens tokens, int index) {
  if (!in_range(tokens, index))
    return -1;
  if (tokens.partners)
    return tokens.partners[index];
  const char own[] = {*place_text(tokens.items[index].place), '\0'};
  size_t position = strcspn(brackets, own);
  const char other[] = {brackets[position ^ 1], '\0'};
  int step = position % 2 ? -1 : 1;
  for (int depth = 0; in_range(tokens, index); index += step) {
    depth += tokens_is(tokens, index, own) - tokens_is(tokens, index, other);
    if (depth == 0)
      return index;
  }
  return -1;
}

static const char *bare_text(Arena *arena, const Source *source, Language language) {
  Tokens tokens = tokens_of(arena, source, language);
  GString *text = arena_string(arena);
  for (const Token *token = tokens.items; token < tokens.items + tokens.count; token++) {
    if (token->kind != TOKEN_COMMENT)
      g_string_append_c(g_string_append_len(text, place_text(token->place), token->place.length),
                        token->in_directive ? '\n' : ' ');
  }
  return text->str;
}

bool tokens_are_same(const Source *first, const Source *second, Language language) {
  g_autoptr(Arena) scratch = arena_new();
  return first && second &&
         !strcmp(bare_text(scratch, first, language), bare_text(scratch, second, language));
}
