#include "td-pattern/pieces.h"

#include "base/patterns.h"
#include "base/tokens.h"

#include <string.h>

static TdPiece piece_at(Arena *arena, const Token *token, bool is_template) {
  const char *text = place_text(token->place);
  const char *word = pattern_find(arena, "\\A\\$?(\\w|" TD_SPLICE_REGEX ")+", text, 0);
  const char *hole = pattern_find(arena, "\\A@(\\w+(\\.\\.\\.)?|\\.\\.\\.)", text, 0);
  TdPiece piece = {token->kind == TOKEN_COMMENT ? TD_PIECE_COMMENT : TD_PIECE_TOKEN,
                   place_copy(arena, token->place), .offset = token->place.offset};
  if (hole) {
    size_t length = strcspn(hole + 1, ".");
    piece = (TdPiece){TD_PIECE_HOLE, hole, .offset = piece.offset, .is_run = hole[1 + length]};
    piece.name = length > (hole[1] == '_') ? intern(hole + 1, length) : NULL;
  } else if (is_template && word && strchr(word, '@')) {
    piece = (TdPiece){TD_PIECE_SPLICE, word, .offset = piece.offset};
  } else if (is_template && token->kind == TOKEN_STRING &&
             pattern_matches(TD_SPLICE_REGEX, piece.text)) {
    piece.kind = TD_PIECE_SPLICE;
  }
  return piece;
}

GPtrArray *td_pieces_of(Arena *arena, const char *text, bool is_template) {
  Tokens tokens = tokens_of(arena, source_new(arena, "", text, strlen(text)), LANGUAGE_TABLEGEN);
  GPtrArray *pieces = arena_list(arena);
  size_t done = 0;
  for (int at = 0; at < tokens.count; at++) {
    if (tokens.items[at].place.offset < done)
      continue;
    TdPiece *piece = ARENA_NEW(arena, TdPiece);
    *piece = piece_at(arena, &tokens.items[at], is_template);
    piece->gap = arena_strndup(arena, text + done, pieces->len ? piece->offset - done : 0);
    done = piece->offset + strlen(piece->text);
    g_ptr_array_add(pieces, piece);
  }
  return pieces;
}

// What may stand at a hole depends on where it is, which the tokens around it show.
typedef struct {
  GPtrArray *code; // The pieces without comments.
  int *openers;    // For each, the bracket that it lies in; or -1.
  bool has_statements;
} Context;

static const TdPiece *piece_of(const Context *context, int index) {
  return index >= 0 && index < (int)context->code->len ? context->code->pdata[index] : NULL;
}

// An index out of range has the text "".
static bool is_any(const Context *context, int index, const char *const *texts) {
  return g_strv_contains(texts, piece_of(context, index) ? piece_of(context, index)->text : "");
}

#define IS(index, ...) is_any(context, index, (const char *const[]){__VA_ARGS__, NULL})
#define KEYWORDS                                                                                   \
  "class", "def", "multiclass", "defm", "defset", "deftype", "defvar", "let", "foreach", "if",     \
      "assert", "dump"

static bool is_hole(const Context *context, int index) {
  return piece_of(context, index) && piece_of(context, index)->kind == TD_PIECE_HOLE;
}

// The first token of the statement, or of the item of a body, that the piece is in.
static int statement_start(const Context *context, int index) {
  while (index > 0 && !IS(index, KEYWORDS) && index - 1 != context->openers[index])
    index = context->openers[index - 1] == context->openers[index] ? index - 1
                                                                   : context->openers[index - 1];
  return index;
}

// Not the braces of `{0, 1}` or of `Inst{3-0}`.
static bool opens_body(const Context *context, int brace) {
  if (brace < 0)
    return true;
  int start = statement_start(context, brace);
  return IS(brace, "{") && context->has_statements &&
         opens_body(context, context->openers[brace]) &&
         (IS(start, "let", "foreach", "if") ? IS(brace - 1, "in", "then", "else")
                                            : IS(start, "class", "def", "multiclass", "defset"));
}

static bool is_statement(const Context *context, int index) {
  int previous = index - 1;
  int next = index + 1;
  while (is_hole(context, previous))
    previous--;
  while (is_hole(context, next))
    next++;
  return IS(previous, "", ";", "{", "}", "in", "then", "else") &&
         opens_body(context, context->openers[index]) &&
         (piece_of(context, index)->is_run ? !IS(next, ",")
                                           : IS(next, "", "}", "else", KEYWORDS, "field", "bit",
                                                "bits", "int", "string", "code", "dag", "list"));
}

static const char *stand_in_for_hole(const Context *context, int index) {
  int opener = context->openers[index];
  bool is_whole = IS(index - 1, "<", ",", "let") && IS(index + 1, ">", ",", "in", ";");
  if (is_statement(context, index))
    return "defvar hole = 0;";
  bool is_in_dag = opener < 0 ? !context->has_statements && !IS(0, ":")
                              : IS(opener, "(") && !IS(opener - 2, "!");
  if (IS(index - 1, ":") && is_in_dag)
    return "$hole";
  if (IS(opener, "<") && IS(opener - 1, "bits"))
    return "0";
  if (is_whole && IS(opener, "<") && IS(opener - 2, "class", "multiclass"))
    return "int hole";
  return is_whole && opens_body(context, opener) && IS(statement_start(context, index), "let")
             ? "hole = 0"
             : "hole";
}

GPtrArray *td_pieces_stand_ins(Arena *arena, const GPtrArray *pieces) {
  Context *context = &(Context){arena_list(arena), ARENA_ARRAY(arena, int, pieces->len)};
  int opener = -1;
  EACH(TdPiece, piece, pieces) {
    int index = (int)context->code->len;
    if (piece->kind == TD_PIECE_COMMENT)
      continue;
    g_ptr_array_add(context->code, piece);
    context->has_statements |= IS(index, KEYWORDS);
    context->openers[index] = opener;
    if (IS(index, "(", "[", "{", "<"))
      opener = index;
    else if (opener >= 0 && IS(index, ")", "]", "}", ">"))
      opener = context->openers[opener];
  }
  GPtrArray *stand_ins = arena_list(arena);
  int index = 0;
  EACH(const TdPiece, piece, pieces) {
    const char *text = piece->text;
    if (piece->kind == TD_PIECE_HOLE)
      text = stand_in_for_hole(context, index);
    else if (piece->kind == TD_PIECE_SPLICE && IS(index - 1, "!"))
      text = "add";
    else if (piece->kind == TD_PIECE_SPLICE)
      text = pattern_replace(arena, TD_SPLICE_REGEX, text, "hole");
    g_ptr_array_add(stand_ins, (char *)text);
    index += piece->kind != TD_PIECE_COMMENT;
  }
  return stand_ins;
}
