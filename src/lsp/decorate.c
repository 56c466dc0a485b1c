#include "ide/marks.h"
#include "ide/outline.h"
#include "lsp/handlers.h"

#include <string.h>

json_t *handle_inlay_hints(Call *call) {
  enum { PARAMETER = 2 };
  Place range = call_range(call);
  const IdeView *view = range.source ? call_view(call) : NULL;
  json_t *hints = json_array();
  EACH(const IdeHint, hint, view ? ide_hints(view, range) : NULL)
    json_array_append_new(hints, json_pack("{sososisb}", "position",
                                           position_json(call->positions, hint->argument.source,
                                                         hint->argument.offset),
                                           "label", json_sprintf("%s:", hint->name), "kind",
                                           PARAMETER, "paddingRight", true));
  return hints;
}

json_t *handle_folding(Call *call) {
  const TdFile *file = ide_syntax(&call->question, call->path);
  json_t *folds = json_array();
  EACH(const IdeFold, fold, file ? ide_folds(call->arena, file) : NULL)
    json_array_append_new(
        folds,
        json_pack("{sisiss*}", "startLine",
                  position_at(call->positions, file->source, fold->start).line, "endLine",
                  position_at(call->positions, file->source, fold->end).line, "kind", fold->kind));
  return folds;
}

// The first kind with that name stands for the others.
static bool is_in_legend(IdeKind kind) {
  for (IdeKind earlier = 0; earlier < kind; earlier++)
    if (!g_strcmp0(kind_codes[earlier].token, kind_codes[kind].token))
      return false;
  return kind_codes[kind].token;
}

json_t *tokens_legend(void) {
  json_t *types = json_array();
  for (IdeKind kind = 0; kind < IDE_KIND_COUNT; kind++)
    if (is_in_legend(kind))
      json_array_append_new(types, json_string(kind_codes[kind].token));
  return json_pack("{sos[s]}", "tokenTypes", types, "tokenModifiers", "declaration");
}

static uint32_t type_of(IdeKind kind) {
  uint32_t type = 0;
  for (IdeKind other = 0; strcmp(kind_codes[other].token, kind_codes[kind].token) != 0; other++)
    type += is_in_legend(other);
  return type;
}

typedef struct {
  Positions *positions;
  json_t *data;
  Position last;
  uint32_t types[IDE_FILE];
} Encoder;

// Not all clients take a token of several lines.
static void encode(Encoder *encoder, const IdeToken *token) {
  const Source *source = token->place.source;
  for (uint32_t start = token->place.offset, end = start; start < place_end(token->place);
       start = ++end) {
    while (end < place_end(token->place) && source->text[end] != '\n' && source->text[end] != '\r')
      end++;
    if (end == start)
      continue;
    Position at = position_at(encoder->positions, source, start);
    uint32_t lines = at.line - encoder->last.line;
    uint32_t numbers[] = {lines, at.character - (lines ? 0 : encoder->last.character),
                          position_at(encoder->positions, source, end).character - at.character,
                          encoder->types[token->kind], token->is_declaration};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
      json_array_append_new(encoder->data, json_integer(numbers[i]));
    encoder->last = at;
  }
}

json_t *handle_tokens(Call *call) {
  const IdeView *view = call_view(call);
  if (!view)
    return NULL;
  Place range =
      json_object_get(call->params, "range") ? call_range(call) : source_whole(view->file->source);
  Encoder encoder = {call->positions, json_array()};
  for (IdeKind kind = 0; kind < IDE_FILE; kind++)
    encoder.types[kind] = type_of(kind);
  EACH(const IdeToken, token, range.source ? ide_tokens(view, range) : NULL)
    encode(&encoder, token);
  return json_pack("{so}", "data", encoder.data);
}
