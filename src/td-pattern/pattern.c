#include "td-pattern/pattern.h"

#include "base/patterns.h"
#include "base/words.h"
#include "td-parser/operators.h"

#include <string.h>

typedef struct {
  const char *head, *tail;
} Frame;

// For statements, body items, parents, values, assignments and template parameters.
static const Frame frames[] = {{"", ""},
                               {"def {", "\n}"},
                               {"def frame", "\n;"},
                               {"defvar frame = (frame frame, ", "\n);"},
                               {"let ", "\nin def;"},
                               {"class frame<", "\n>;"}};

typedef struct {
  GString *text;
  uint32_t *starts; // Of each piece, and then the end of the last.
} Framed;

static Framed put_in_frame(Arena *arena, const GPtrArray *pieces, const GPtrArray *stand_ins,
                           Frame frame) {
  Framed framed = {g_string_assign(arena_string(arena), frame.head),
                   ARENA_ARRAY(arena, uint32_t, pieces->len + 1)};
  for (guint i = 0; i < pieces->len; i++) {
    g_string_append(framed.text, ((const TdPiece *)pieces->pdata[i])->gap);
    framed.starts[i] = (uint32_t)framed.text->len;
    g_string_append(framed.text, stand_ins->pdata[i]);
  }
  framed.starts[pieces->len] = (uint32_t)framed.text->len;
  g_string_append(framed.text, frame.tail);
  return framed;
}

// NULL unless the pieces are a row of whole nodes.
static TdPattern *take_nodes(Arena *arena, TdPattern model, const GPtrArray *stand_ins,
                             Framed framed) {
  model.file = td_parse(arena, source_new(arena, "", framed.text->str, framed.text->len));
  model.holes = arena_table(arena);
  const TdNode *end = model.file->nodes + model.file->nodes->size;
  const TdNode *node = model.file->nodes + 1;
  while (node < end && node->start < framed.starts[0])
    node++;
  if (node == end || node->role == TD_AS_NONE || model.file->errors->len)
    return NULL;
  model.first = node;
  for (guint i = 0; i < model.pieces->len; i++) {
    TdPiece *piece = model.pieces->pdata[i];
    size_t stop = framed.starts[i] + strlen(stand_ins->pdata[i]);
    for (node = model.first; piece->kind >= TD_PIECE_HOLE && node < end; node++)
      if (node->start == framed.starts[i] && node->end == stop) {
        piece->node = node;
        g_hash_table_insert(model.holes, (TdNode *)node, piece);
        break;
      }
  }
  TdPattern *pattern = ARENA_NEW(arena, TdPattern);
  *pattern = model;
  return pattern;
}

static const TdPiece *unmatched_bracket(const GPtrArray *pieces) {
  static const char brackets[] = "()[]{}<>";
  g_autoptr(GPtrArray) open = g_ptr_array_new();
  EACH(TdPiece, piece, pieces) {
    const char *bracket = piece->text[1] ? NULL : strchr(brackets, *piece->text);
    const TdPiece *opener = open->len ? open->pdata[open->len - 1] : NULL;
    if (bracket && (bracket - brackets) % 2 == 0)
      g_ptr_array_add(open, piece);
    else if (bracket && (!opener || *opener->text != bracket[-1]))
      return opener ? opener : piece;
    else if (bracket)
      g_ptr_array_remove_index(open, open->len - 1);
  }
  return open->len ? open->pdata[open->len - 1] : NULL;
}

static const TdPiece *unknown_operator(Arena *arena, const char *text, const GPtrArray *pieces) {
  const Source *source = source_new(arena, "", text, strlen(text));
  for (guint i = 1; i < pieces->len; i++) {
    const TdPiece *word = pieces->pdata[i];
    if (word->kind == TD_PIECE_TOKEN && td_unknown_operator_at(source, word->offset - 1).source)
      return word;
  }
  return NULL;
}

static const TdPattern *fail(TdPatternFault *fault, size_t offset, const char *message) {
  *fault = (TdPatternFault){offset, message};
  return NULL;
}

static const TdPattern *parse(Arena *arena, const char *text, bool is_template,
                              TdPatternFault *fault) {
  GPtrArray *pieces = td_pieces_of(arena, text, is_template);
  const TdPiece *bracket = unmatched_bracket(pieces);
  if (bracket)
    return fail(fault, bracket->offset,
                arena_printf(arena, "this '%s' has no partner", bracket->text));
  const TdPiece *unknown = unknown_operator(arena, text, pieces);
  if (unknown)
    return fail(fault, unknown->offset - 1,
                arena_printf(arena, "unknown operator '!%s'", unknown->text));
  const GPtrArray *stand_ins = td_pieces_stand_ins(arena, pieces);
  guint furthest = 0;
  for (size_t i = 0; i < G_N_ELEMENTS(frames) && pieces->len; i++) {
    bool has_parents = *((const TdPiece *)pieces->pdata[0])->text == ':';
    if (has_parents != !strcmp(frames[i].head, "def frame"))
      continue;
    Framed framed = put_in_frame(arena, pieces, stand_ins, frames[i]);
    int error = td_first_error(framed.text->str);
    const TdPattern *pattern =
        error < 0 ? take_nodes(arena, (TdPattern){text, pieces}, stand_ins, framed) : NULL;
    if (pattern)
      return pattern;
    while (furthest + 1 < pieces->len && (int)framed.starts[furthest + 1] <= error)
      furthest++;
  }
  const TdPiece *piece = pieces->len ? pieces->pdata[furthest] : NULL;
  return fail(fault, piece ? piece->offset : 0,
              piece && *piece->text == '@' && !piece->text[1]
                  ? "a metavariable is '@name', or '@name...' for a run"
                  : "this does not parse as TableGen; a statement needs its ';' or its braces");
}

const TdPattern *td_pattern_parse(Arena *arena, const char *text, TdPatternFault *fault) {
  const TdPattern *pattern = parse(arena, text, false, fault);
  bool has_token = false;
  EACH(const TdPiece, piece, pattern ? pattern->pieces : NULL) {
    has_token |= piece->kind == TD_PIECE_TOKEN;
    if (piece->name && td_pattern_hole(pattern, piece->name)->is_run != piece->is_run)
      return fail(fault, piece->offset,
                  arena_printf(arena, "'@%s' stands both for one node and for a run", piece->name));
  }
  return !pattern || has_token ? pattern : fail(fault, 0, "this would match everything");
}

static const char *unbound(Arena *arena, const TdPattern *binder, const char *name) {
  if (!name)
    return "a template can only use a metavariable that has a name";
  return !binder || td_pattern_hole(binder, name)
             ? NULL
             : arena_printf(arena, "the pattern does not bind '@%s'", name);
}

const TdPattern *td_template_parse(Arena *arena, const char *text, const TdPattern *binder,
                                   TdPatternFault *fault) {
  const TdPattern *template = parse(arena, text, true, fault);
  EACH(const TdPiece, piece, template ? template->pieces : NULL) {
    const char *objection =
        piece->kind == TD_PIECE_HOLE ? unbound(arena, binder, piece->name) : NULL;
    if (objection)
      return fail(fault, piece->offset, objection);
    if (binder && piece->name && td_pattern_hole(binder, piece->name)->is_run && !piece->is_run)
      return fail(fault, piece->offset,
                  arena_printf(arena, "'@%s' is a run; write '@%s...'", piece->name, piece->name));
    EACH_MATCH(splice, TD_SPLICE_REGEX, piece->kind == TD_PIECE_SPLICE ? piece->text : "")
      if ((objection = unbound(arena, binder, intern_string(match_text(arena, &splice, 1)))))
        return fail(fault, piece->offset + (size_t)splice.start[0], objection);
  }
  return template;
}

const TdPiece *td_pattern_hole(const TdPattern *pattern, const char *name) {
  EACH(const TdPiece, piece, pattern->pieces)
    if (piece->name == name)
      return piece;
  return NULL;
}

GPtrArray *td_pattern_words(Arena *arena, const TdPattern *pattern) {
  GPtrArray *words = arena_list(arena);
  EACH(const TdPiece, piece, pattern->pieces)
    if (piece->kind == TD_PIECE_TOKEN && (is_word_char(*piece->text) || *piece->text == '"'))
      list_add_once(words, intern_string(piece->text));
  return words;
}
