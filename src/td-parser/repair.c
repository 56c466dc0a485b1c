// Error recovery. tree-sitter's own can lose a thousand statements to one unclosed bracket, so a
// file that does not parse is cut into statements by its keywords, each is tried alone, and those
// that fail are blanked out.

#include "td-parser/repair.h"

#include "base/line-ends.h"
#include "base/tokens.h"
#include "td-parser/operators.h"

#include <string.h>

typedef struct {
  int keyword, brace;
  bool broken_header;
} Block;

typedef struct {
  Arena *arena;
  Tokens tokens; // Without comments and directives.
  TdParses parses;
  GString *text;
  GPtrArray *errors;
  GArray *blocks;
  int surplus_closers;
  int last_if; // Where the `if` that an `else` may continue starts; -1 if there is none.
} Repair;

#define IS(index, ...) TOKENS_IS_ANY(repair->tokens, index, __VA_ARGS__)

static Place span(const Repair *repair, int first, int end) {
  Place place = repair->tokens.items[first].place;
  place.length = place_end(repair->tokens.items[end - 1].place) - place.offset;
  return place;
}

static void add_error(Repair *repair, Place place) {
  Place *last = repair->errors->len ? repair->errors->pdata[repair->errors->len - 1] : NULL;
  if (last && last->offset <= place.offset &&
      place_end(*last) + strspn(place_text(*last) + last->length, " \t\r\n") >= place.offset) {
    last->length = MAX(place_end(*last), place_end(place)) - last->offset;
    return;
  }
  g_ptr_array_add(repair->errors, place_keep(repair->arena, place));
}

static void blank(Repair *repair, int first, int end) {
  for (int i = first; i < end; i++) {
    Place place = repair->tokens.items[i].place;
    memset(repair->text->str + place.offset, ' ', place.length);
  }
  add_error(repair, span(repair, first, end));
}

static bool parses_between(Repair *repair, const char *before, int first, int end,
                           const char *after) {
  Place place = span(repair, first, end);
  g_autoptr(GString) text = g_string_new(before);
  g_string_append_len(text, repair->text->str + place.offset, place.length);
  g_string_append(text, after);
  return repair->parses(text->str, text->len);
}

static bool starts_line(const Repair *repair, int index) {
  return index >= repair->tokens.count || repair->tokens.items[index].starts_line;
}

static uint32_t indent_of(const Repair *repair, int index) {
  Place place = repair->tokens.items[index].place;
  return source_indent(place.source, place.offset).length;
}

static bool is_outer_let(const Repair *repair, int index) {
  if (!IS(index, "let"))
    return false;
  do
    index++;
  while (index < repair->tokens.count && !IS(index, "in", ";", "let", "def", "defm", "foreach"));
  return IS(index, "in");
}

// Whether the token cannot be part of a record.
static bool interrupts_record(const Repair *repair, int index) {
  return index >= repair->tokens.count ||
         IS(index, "def", "defm", "class", "multiclass", "defset", "foreach") ||
         (IS(index, "if") && starts_line(repair, index)) || is_outer_let(repair, index);
}

static bool starts_statement(const Repair *repair, int index) {
  return interrupts_record(repair, index) ||
         IS(index, "let", "defvar", "field", "bit", "bits", "int", "string", "list", "dag");
}

// The first of `ends` outside brackets, or else the first token that cannot belong to what starts
// at `index`.
static int scan_to(const Repair *repair, int index, const char *const *ends) {
  int brackets = 0;
  int braces = 0;
  for (index++; !interrupts_record(repair, index) && !IS(index, ";", "let"); index++) {
    bool at_top =
        (brackets <= 0 && braces == 0) || (IS(index, "{") && starts_statement(repair, index + 1));
    if ((at_top && tokens_is_any(repair->tokens, index, ends)) ||
        (IS(index, "}") && braces == 0 && (brackets <= 0 || starts_line(repair, index))))
      break;
    brackets += IS(index, "(", "[", "<") - IS(index, ")", "]", ">");
    braces += IS(index, "{") - IS(index, "}");
  }
  return index;
}
#define SCAN_TO(index, ...) scan_to(repair, index, (const char *const[]){__VA_ARGS__, NULL})

// Returns the end of the items, where the body's `}` should be.
static int repair_body(Repair *repair, int index) {
  while (!interrupts_record(repair, index) && !IS(index, "}")) {
    int end = IS(index, ";") ? index : SCAN_TO(index, ";");
    end += IS(end, ";");
    if (!parses_between(repair, "def{", index, end, "}"))
      blank(repair, index, end);
    index = end;
  }
  return index;
}

static int repair_simple_statement(Repair *repair, int first) {
  bool may_have_body = IS(first, "def", "class");
  int end = IS(first, ";") ? first : SCAN_TO(first, may_have_body ? "{" : ";");
  if (IS(end, "{"))
    end = repair_body(repair, end + 1);
  end += IS(end, ";") || (may_have_body && IS(end, "}"));
  if (!parses_between(repair, "", first, end, ""))
    blank(repair, first, end);
  return end;
}

static int repair_header(Repair *repair, int first) {
  int end = IS(first, "else")
                ? first
                : SCAN_TO(first, "in", "then", IS(first, "multiclass", "defset") ? "{" : NULL);
  end += IS(end, "in", "then", "else", ";");
  bool is_valid = IS(first, "else")
                      ? repair->last_if >= 0
                      : parses_between(repair, "", first, end, IS(end - 1, ";") ? "" : "{}");
  if (IS(first, "if"))
    repair->last_if = is_valid ? first : -1;
  if (IS(end, "{")) {
    Block block = {first, end++, !is_valid};
    g_array_append_val(repair->blocks, block);
    return end;
  }
  if (!is_valid || (IS(first, "multiclass", "defset") && !IS(end - 1, ";")))
    blank(repair, first, end);
  return end;
}

static Block *innermost(const Repair *repair) {
  guint count = repair->blocks->len;
  return count ? &g_array_index(repair->blocks, Block, count - 1) : NULL;
}

// Writes a `}` over the white space before the token at `end`, if there is room for one.
static bool supply_closer(Repair *repair, int end) {
  char *gap = repair->text->str + place_end(repair->tokens.items[end - 1].place);
  if (!g_ascii_isspace(*gap) || (is_line_end(*gap) && gap[1 + strspn(gap + 1, " \t")] == '#'))
    return false;
  *gap = '}';
  repair->surplus_closers++;
  return true;
}

// `end` is just past the block, which ends in its own `}` if it `is_closed`.
static void close_block(Repair *repair, int end, bool is_closed) {
  Block block = *innermost(repair);
  g_array_set_size(repair->blocks, repair->blocks->len - 1);
  if (IS(block.keyword, "if"))
    repair->last_if = block.broken_header ? -1 : block.keyword;
  if (is_closed && !block.broken_header)
    return;
  if (!block.broken_header && supply_closer(repair, end)) {
    add_error(repair, repair->tokens.items[block.brace].place);
    return;
  }
  // Outside their scope the statements of a multiclass or a loop would bind to the wrong names.
  if (IS(block.keyword, "multiclass", "foreach")) {
    blank(repair, block.keyword, end);
    return;
  }
  blank(repair, block.keyword, block.brace + 1);
  if (is_closed)
    blank(repair, end - 1, end);
}

// A `}` deeper than its block's header is left over from a body that lost its `{`.
static bool closes_block(const Repair *repair, int index) {
  const Block *block = innermost(repair);
  return block && (repair->surplus_closers <= 0 || !starts_line(repair, index) ||
                   indent_of(repair, index) <= indent_of(repair, block->keyword));
}

// While a `}` is missing, a block that is indented ends where its indentation does.
static bool has_outlived_block(const Repair *repair, int index) {
  const Block *block = innermost(repair);
  if (!block)
    return false;
  uint32_t indent = indent_of(repair, block->keyword);
  return (IS(block->keyword, "multiclass") && IS(index, "class", "multiclass")) ||
         (repair->surplus_closers < 0 && starts_line(repair, index) &&
          indent_of(repair, block->brace + 1) > indent &&
          indent_of(repair, index) + IS(index, "}") <= indent);
}

static int repair_statement(Repair *repair, int index) {
  if (has_outlived_block(repair, index))
    close_block(repair, index, false);
  if (IS(index, "include") && index + 1 < repair->tokens.count &&
      repair->tokens.items[index + 1].kind == TOKEN_STRING)
    return index + 2;
  if (IS(index, "let", "foreach", "if", "else", "multiclass", "defset"))
    return repair_header(repair, index);
  if (!IS(index, "}"))
    return repair_simple_statement(repair, index);
  if (closes_block(repair, index))
    close_block(repair, index + 1, true);
  else {
    repair->surplus_closers--;
    blank(repair, index, index + 1);
  }
  return index + 1;
}

// The `)` of the unknown operator that starts at `index`; -1 if none does.
static int end_of_unknown_operator(Tokens tokens, int index) {
  Place place = tokens.items[index].place;
  if (!td_unknown_operator_at(place.source, place.offset).source)
    return -1;
  int next = tokens_step(tokens, index + 1, 1);
  if (tokens_is(tokens, next, "<"))
    next = tokens_step(tokens, tokens_partner(tokens, next), 1);
  return tokens_is(tokens, next, "(") ? tokens_partner(tokens, next) : -1;
}

// Its operands may have any syntax. As `!x(   )` it parses, and so its statement is kept.
static void empty_operator(GString *text, Place operation) {
  char *start = memset(text->str + operation.offset, ' ', operation.length - 1);
  start[0] = '!';
  start[1] = 'x';
  start[2] = '(';
}

static Tokens code_tokens(Arena *arena, const Source *source, GString *text) {
  Tokens all = tokens_of(arena, source, LANGUAGE_TABLEGEN);
  Token *kept = ARENA_ARRAY(arena, Token, (size_t)all.count);
  int count = 0;
  for (int i = 0; i < all.count; i++) {
    Token token = all.items[i];
    int last = end_of_unknown_operator(all, i);
    if (last > i) {
      token.place.length = place_end(all.items[last].place) - token.place.offset;
      empty_operator(text, token.place);
      i = last;
    }
    // The word of `!if` or `$def` is no keyword.
    if (token.kind == TOKEN_WORD && TOKENS_IS_ANY(all, i - 1, "!", "$") && !token.in_directive &&
        place_end(all.items[i - 1].place) == token.place.offset)
      kept[count - 1].place.length += token.place.length;
    else if (token.kind != TOKEN_COMMENT && !token.in_directive)
      kept[count++] = token;
  }
  return (Tokens){kept, count};
}

GString *td_repair(Arena *arena, const Source *source, TdParses parses, GPtrArray *errors) {
  g_autoptr(GArray) blocks = g_array_new(false, false, sizeof(Block));
  GString *text = g_string_append_len(arena_string(arena), source->text, source->length);
  Repair repair = {.arena = arena,
                   .tokens = code_tokens(arena, source, text),
                   .parses = parses,
                   .text = text,
                   .errors = errors,
                   .blocks = blocks,
                   .last_if = -1};
  for (int i = 0; i < repair.tokens.count; i++)
    repair.surplus_closers += tokens_is(repair.tokens, i, "}") - tokens_is(repair.tokens, i, "{");
  for (int index = 0; index < repair.tokens.count;)
    index = repair_statement(&repair, index);
  while (blocks->len)
    close_block(&repair, repair.tokens.count, false);
  return repair.text;
}
