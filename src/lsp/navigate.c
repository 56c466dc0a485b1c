#include "base/patterns.h"
#include "base/words.h"
#include "ide/hover.h"
#include "ide/origins.h"
#include "ide/rename.h"
#include "lsp/handlers.h"
#include "print/json.h"

static const GPtrArray *origins_of(Call *call, Place position) {
  Place word = word_around(position);
  call->needed = word.length ? IDE_LOOKUP : call->needed;
  Program *program = call->question.depth == IDE_LOOKUP ? ide_program(&call->question) : NULL;
  return program ? ide_origin(program, word).places : NULL;
}

json_t *handle_definition(Call *call) {
  Place position = call_position(call);
  if (!position.source)
    return NULL;
  const IdeView *view = call_view(call);
  IdeDepth needed = call->needed;
  const GPtrArray *places =
      view ? ide_definitions(view, position.offset, &needed) : origins_of(call, position);
  if (view && !places)
    call->needed = needed;
  json_t *locations = json_array();
  EACH(const Place, place, places)
    json_array_append_new(locations, call_location(call, *place));
  return locations;
}

json_t *handle_references(Call *call) {
  Place position = call_position(call);
  int with_declarations = true;
  json_unpack(call->params, "{s{sb}}", "context", "includeDeclaration", &with_declarations);
  json_t *locations = json_array();
  EACH(const IdeUse, use, position.source ? ide_references(&call->question, position) : NULL)
    if (with_declarations || !use->is_declaration)
      json_array_append_new(locations, call_location(call, use->place));
  return locations;
}

json_t *handle_highlights(Call *call) {
  enum { READ = 2, WRITE = 3 };
  Place position = call_position(call);
  const IdeView *view = position.source ? call_view(call) : NULL;
  json_t *highlights = json_array();
  EACH(const IdeUse, use, view ? ide_uses(view, position.offset, false) : NULL)
    json_array_append_new(highlights,
                          json_pack("{sosi}", "range", range_json(call->positions, use->place),
                                    "kind", use->is_declaration ? WRITE : READ));
  return highlights;
}

json_t *handle_links(Call *call) {
  const IdeView *view = call_view(call);
  json_t *links = json_array();
  for (uint32_t i = 0; view && i < view->file->nodes->size; i++) {
    const TdNode *node = &view->file->nodes[i];
    const Source *target = node->kind == TD_INCLUDE ? ide_included(view, node) : NULL;
    if (!target)
      continue;
    Place name = td_content(view->file, td_child(node, TD_AS_VALUE));
    json_array_append_new(links, json_pack("{soss}", "range", range_json(call->positions, name),
                                           "target", call_uri(call, target->path)));
  }
  return links;
}

// MLIR's descriptions have fences of their own.
static void append_code(const Call *call, GString *text, const char *code) {
  const char *fence = "```";
  while (strstr(code, fence))
    fence = arena_printf(call->arena, "%s`", fence);
  if (*code && call->client.has_markdown)
    g_string_append_printf(text, "%stablegen\n%s\n%s\n\n", fence, code, fence);
  else if (*code)
    g_string_append_printf(text, "%s\n\n", code);
}

json_t *handle_hover(Call *call) {
  Place position = call_position(call);
  const IdeView *view = position.source ? call_view(call) : NULL;
  IdeHover hover;
  if (!view || !ide_hover(view, position.offset, &hover, &call->needed))
    return NULL;
  GString *text = arena_string(call->arena);
  append_code(call, text, hover.declaration);
  if (*hover.comment)
    g_string_append_printf(text, "%s\n\n",
                           call->client.has_markdown
                               ? pattern_replace(call->arena, "([\\\\*<>\\[\\]#&~]|\\b_|_\\b)",
                                                 hover.comment, "\\\\\\1")
                               : hover.comment);
  append_code(call, text, hover.records);
  return json_pack("{s{ssso}so}", "contents", "kind",
                   call->client.has_markdown ? "markdown" : "plaintext", "value",
                   json_of_text(g_strchomp(text->str)), "range",
                   range_json(call->positions, hover.place));
}
