#include "ide/cursor.h"

#include "td-parser/syntax.h"

#include <string.h>

static char first_char(const IdeCursor *cursor, int index) {
  return *place_text(cursor->tokens.items[index].place);
}

static IdeBracket *innermost(const IdeCursor *cursor) {
  return cursor->open->len ? cursor->open->pdata[cursor->open->len - 1] : NULL;
}

static bool is_within(const IdeCursor *cursor, IdeNesting nesting) {
  return innermost(cursor) && innermost(cursor)->nesting == nesting;
}

static void close_innermost(const IdeCursor *cursor) {
  if (cursor->open->len)
    g_ptr_array_remove_index(cursor->open, cursor->open->len - 1);
}

// Whatever an earlier statement has left open ends with it.
static void end_statement(IdeCursor *cursor) {
  while (is_within(cursor, IDE_IN_VALUE))
    close_innermost(cursor);
  cursor->statement = -1;
}

static char closer_of(char opener) { return strchr("()[]{}<>", opener)[1]; }

static IdeNesting nesting_of_brace(const IdeCursor *cursor, int brace) {
  if (is_within(cursor, IDE_IN_VALUE))
    return IDE_IN_VALUE;
  if (TOKENS_IS_ANY(cursor->tokens, cursor->statement, "def", "class"))
    return IDE_IN_BODY;
  return cursor->statement == brace ||
                 TOKENS_IS_ANY(cursor->tokens, cursor->statement, "multiclass", "defset")
             ? IDE_IN_BLOCK
             : IDE_IN_VALUE;
}

static void read_mark(Arena *arena, IdeCursor *cursor, int at) {
  char mark = first_char(cursor, at);
  IdeBracket *inner = is_within(cursor, IDE_IN_VALUE) ? innermost(cursor) : NULL;
  if (mark && strchr("([{<", mark)) {
    IdeNesting nesting = mark == '{' ? nesting_of_brace(cursor, at) : IDE_IN_VALUE;
    if (nesting != IDE_IN_VALUE)
      end_statement(cursor);
    g_ptr_array_add(cursor->open, ARENA_KEEP(arena, IdeBracket, at, nesting, .item = at + 1));
  } else if (inner && mark == closer_of(first_char(cursor, inner->token))) {
    close_innermost(cursor);
  } else if (inner && mark == ',') {
    inner->commas++;
    inner->item = at + 1;
  } else if (mark == ';' || mark == '}') {
    end_statement(cursor);
    if (mark == '}')
      close_innermost(cursor);
  }
}

static void read_word(IdeCursor *cursor, int at) {
  Tokens tokens = cursor->tokens;
  if (TOKENS_IS_ANY(tokens, at - 1, "!", "$"))
    return;
  bool ends_record =
      TOKENS_IS_ANY(tokens, at, "def", "defm", "class", "multiclass", "defset", "foreach");
  if (ends_record || TOKENS_IS_ANY(tokens, at, "let", "defvar")) {
    end_statement(cursor);
    cursor->statement = at;
  } else if (TOKENS_IS_ANY(tokens, at, "in", "then", "else", "include")) {
    end_statement(cursor);
  }
  if (ends_record && is_within(cursor, IDE_IN_BODY))
    close_innermost(cursor);
}

static bool holds(const Token *token, uint32_t offset) {
  return offset < place_end(token->place) ||
         (offset == place_end(token->place) && g_str_has_prefix(place_text(token->place), "//"));
}

IdeCursor ide_cursor(Arena *arena, const Source *source, uint32_t offset) {
  IdeCursor cursor = {tokens_of(arena, source, LANGUAGE_TABLEGEN), arena_list(arena), -1};
  uint32_t line = source_line(source, source_line_of(source, offset)).offset;
  for (int at = 0; at < cursor.tokens.count && cursor.tokens.items[at].place.offset < offset;
       at++) {
    const Token *token = &cursor.tokens.items[at];
    bool is_text = token->kind == TOKEN_COMMENT || token->kind == TOKEN_STRING;
    bool is_open_quote = tokens_is(cursor.tokens, at, "\"") && token->place.offset >= line;
    cursor.in_text |= (is_text && holds(token, offset)) || is_open_quote;
    if (is_text || token->in_directive)
      continue;
    cursor.statement = cursor.statement < 0 ? at : cursor.statement;
    if (token->kind == TOKEN_WORD)
      read_word(&cursor, at);
    else
      read_mark(arena, &cursor, at);
  }
  return cursor;
}

IdeNesting ide_cursor_nesting(const IdeCursor *cursor) {
  IdeNesting nesting = IDE_IN_BLOCK;
  EACH(const IdeBracket, bracket, cursor->open)
    nesting = bracket->nesting == IDE_IN_VALUE ? nesting : bracket->nesting;
  return nesting;
}

// A type needs a name after it: `padding` stands before the outermost closer.
static GString *close_values(Arena *arena, const IdeCursor *cursor, const char *padding) {
  GString *closers = arena_string(arena);
  EACH(const IdeBracket, bracket, cursor->open) {
    if (bracket->nesting != IDE_IN_VALUE)
      continue;
    char opener = first_char(cursor, bracket->token);
    bool is_outermost = closers->len == 0;
    if (opener == '<' && tokens_is(cursor->tokens, bracket->token - 2, "!"))
      g_string_prepend(closers, "(0)");
    g_string_prepend_c(closers, closer_of(opener));
    if (is_outermost)
      g_string_prepend(closers, padding);
  }
  return closers;
}

const Source *ide_cursor_complete(Arena *arena, const IdeCursor *cursor, Place typed,
                                  const char *word) {
  static const char *const paddings[] = {"", " x"};
  static const char *const ends[] = {";",      " = 0;",    " x;",  " = 0 in {}",
                                     " in {}", " then {}", ", 0;", " x = {}"};
  const Source *source = typed.source;
  uint32_t start =
      cursor->statement < 0 ? typed.offset : cursor->tokens.items[cursor->statement].place.offset;
  const char *head = place_copy(arena, place_between(source, start, typed.offset));
  bool in_body = ide_cursor_nesting(cursor) == IDE_IN_BODY;
  for (size_t i = 0; i < G_N_ELEMENTS(paddings) * G_N_ELEMENTS(ends); i++) {
    const char *tail = arena_printf(
        arena, "%s%s%s", word, close_values(arena, cursor, paddings[i / G_N_ELEMENTS(ends)])->str,
        ends[i % G_N_ELEMENTS(ends)]);
    if (td_first_error(arena_printf(arena, in_body ? "def{%s%s}" : "%s%s", head, tail)) >= 0)
      continue;
    GString *text = g_string_append_len(arena_string(arena), source->text, typed.offset);
    g_string_append(text, tail);
    EACH(const IdeBracket, bracket, cursor->open)
      g_string_append(text, bracket->nesting == IDE_IN_VALUE ? "" : "\n}");
    return source_new(arena, source->path, text->str, text->len);
  }
  return NULL;
}
