#include "ide/hover.h"
#include "ide/offers.h"
#include "ide/signature.h"
#include "lsp/handlers.h"
#include "print/json.h"

#include <string.h>

static json_t *item_of(const Call *call, const IdeOffers *offers, const IdeOffer *offer,
                       size_t rank) {
  const TdDecl *decl = offer->decl;
  json_t *detail =
      decl ? json_of_text(ide_header(call->arena, decl->site.unit->file, td_decl_statement(decl)))
           : NULL;
  return json_pack("{sosiso*soso}", "label", json_of_text(offer->text), "kind",
                   kind_codes[offer->kind].completion, "detail", detail, "sortText",
                   json_sprintf("%04zu", rank), "textEdit",
                   call_edit(call, offers->typed, offer->text));
}

json_t *handle_completion(Call *call) {
  Place position = call_position(call);
  const IdeView *view = position.source ? call_view(call) : NULL;
  if (!view)
    return NULL;
  IdeOffers offers = ide_complete(view, position.offset);
  json_t *items = json_array();
  EACH(const IdeOffer, offer, offers.items)
    json_array_append_new(items, item_of(call, &offers, offer, json_array_size(items)));
  return json_pack("{sbso}", "isIncomplete", offers.is_cut, "items", items);
}

static uint32_t units_of(const Call *call, const GString *text) {
  const Source *line = source_new(call->arena, "", text->str, text->len);
  return position_at(call->positions, line, line->length).character;
}

json_t *handle_signature_help(Call *call) {
  Place position = call_position(call);
  const IdeView *view = position.source ? call_view(call) : NULL;
  const IdeSignature *signature = view ? ide_signature(view, position.offset) : NULL;
  if (!signature)
    return NULL;
  GString *label =
      g_string_append_c(g_string_assign(arena_string(call->arena), signature->name), '<');
  json_t *parameters = json_array();
  EACH(const char, parameter, signature->parameters) {
    uint32_t start =
        units_of(call, g_string_append(label, json_array_size(parameters) ? ", " : ""));
    g_string_append(label, arena_take(call->arena, g_utf8_make_valid(parameter, -1)));
    json_array_append_new(parameters,
                          call->client.has_label_offsets
                              ? json_pack("{s[ii]}", "label", start, units_of(call, label))
                              : json_pack("{so}", "label", json_of_text(parameter)));
  }
  return json_pack("{s[{sososo}]sisi}", "signatures", "label",
                   json_of_text(g_string_append_c(label, '>')->str), "documentation",
                   json_of_text(signature->comment), "parameters", parameters, "activeSignature", 0,
                   "activeParameter", signature->active);
}
