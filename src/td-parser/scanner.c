// The tokens that a regular expression cannot give: block comments, which nest, and `#`, which
// starts a directive only when it is first on its line and is a paste everywhere else. lower.c
// has turned each CR into LF.

#include "tree_sitter/parser.h"

#include <glib.h>
#include <string.h>

enum { BLOCK_COMMENT, DIRECTIVE, HASH };

typedef struct {
  // Only block comments stand between the start of the line and the next token.
  bool line_is_open;
} Scanner;

static bool is_blank(int32_t c) { return c == ' ' || c == '\t'; }

static bool is_word_char(int32_t c) { return c > 0 && c < 128 && (g_ascii_isalnum(c) || c == '_'); }

static void advance(TSLexer *lexer) { lexer->advance(lexer, false); }

static bool accept(TSLexer *lexer, int32_t c) {
  if (lexer->lookahead != c)
    return false;
  advance(lexer);
  return true;
}

static void advance_over_blanks(TSLexer *lexer) {
  while (is_blank(lexer->lookahead))
    advance(lexer);
}

static bool scan_block_comment(Scanner *scanner, TSLexer *lexer, bool first_on_line) {
  for (unsigned depth = 1; depth > 0;) {
    if (lexer->eof(lexer))
      return false;
    if (accept(lexer, '/'))
      depth += accept(lexer, '*');
    else if (accept(lexer, '*'))
      depth -= accept(lexer, '/');
    else
      advance(lexer);
  }
  lexer->mark_end(lexer);
  // The flag is set only if the next token is ours too, so that it is always cleared again.
  advance_over_blanks(lexer);
  scanner->line_is_open =
      first_on_line && (lexer->lookahead == '#' || (accept(lexer, '/') && accept(lexer, '*')));
  lexer->result_symbol = BLOCK_COMMENT;
  return true;
}

static bool scan_directive(TSLexer *lexer) {
  char word[sizeof "ifndef" + 1] = {0};
  for (size_t i = 0; i + 1 < sizeof word && is_word_char(lexer->lookahead); i++) {
    word[i] = (char)lexer->lookahead;
    advance(lexer);
  }
  bool takes_name = !strcmp(word, "ifdef") || !strcmp(word, "ifndef") || !strcmp(word, "define");
  if (!takes_name && strcmp(word, "else") != 0 && strcmp(word, "endif") != 0)
    return false;
  if (!is_blank(lexer->lookahead) && lexer->lookahead != '\n' && lexer->lookahead != '/' &&
      !lexer->eof(lexer))
    return false;
  if (takes_name) {
    advance_over_blanks(lexer);
    while (is_word_char(lexer->lookahead))
      advance(lexer);
  }
  lexer->mark_end(lexer);
  return true;
}

bool tree_sitter_tablegen_external_scanner_scan(void *payload, TSLexer *lexer, const bool *valid) {
  Scanner *scanner = payload;
  bool first_on_line = scanner->line_is_open;
  uint32_t skipped = 0;
  for (; is_blank(lexer->lookahead) || lexer->lookahead == '\n'; skipped++) {
    first_on_line |= lexer->lookahead == '\n';
    lexer->advance(lexer, true);
  }
  if (lexer->lookahead != '#' && lexer->lookahead != '/')
    return false;
  first_on_line = first_on_line || lexer->get_column(lexer) == skipped;

  if (accept(lexer, '/'))
    return accept(lexer, '*') && scan_block_comment(scanner, lexer, first_on_line);

  advance(lexer);
  lexer->mark_end(lexer);
  scanner->line_is_open = false;
  lexer->result_symbol = first_on_line && scan_directive(lexer) ? DIRECTIVE : HASH;
  return valid[lexer->result_symbol];
}

void *tree_sitter_tablegen_external_scanner_create(void) { return g_new0(Scanner, 1); }

void tree_sitter_tablegen_external_scanner_destroy(void *payload) { g_free(payload); }

unsigned tree_sitter_tablegen_external_scanner_serialize(void *payload, char *buffer) {
  buffer[0] = 1;
  return ((Scanner *)payload)->line_is_open;
}

void tree_sitter_tablegen_external_scanner_deserialize(void *payload, const char *buffer,
                                                       unsigned length) {
  (void)buffer;
  ((Scanner *)payload)->line_is_open = length > 0;
}
