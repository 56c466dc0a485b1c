#include "ide/meaning.h"
#include "ide/search.h"
#include "lsp/handlers.h"
#include "print/json.h"

// As a DocumentSymbol, which a TypeHierarchyItem only adds to.
static json_t *item_of(const Call *call, const IdeSymbol *symbol) {
  json_t *children = symbol->children && symbol->children->len ? json_array() : NULL;
  EACH(const IdeSymbol, child, symbol->children)
    json_array_append_new(children, item_of(call, child));
  return json_pack("{sososisososo*}", "name", json_of_text(symbol->name), "detail",
                   json_of_text(symbol->detail), "kind", kind_codes[symbol->kind].symbol, "range",
                   range_json(call->positions, symbol->whole), "selectionRange",
                   range_json(call->positions, symbol->place), "children", children);
}

static void add_information(const Call *call, json_t *list, const IdeSymbol *symbol,
                            const char *container) {
  json_array_append_new(list, json_pack("{sosisoso}", "name", json_of_text(symbol->name), "kind",
                                        kind_codes[symbol->kind].symbol, "location",
                                        call_location(call, symbol->place), "containerName",
                                        json_of_text(container)));
  EACH(const IdeSymbol, child, symbol->children)
    add_information(call, list, child, symbol->name);
}

json_t *handle_document_symbols(Call *call) {
  const TdFile *file = ide_syntax(&call->question, call->path);
  json_t *list = json_array();
  EACH(const IdeSymbol, symbol, file ? ide_outline(call->arena, file) : NULL)
    if (call->client.has_symbol_trees)
      json_array_append_new(list, item_of(call, symbol));
    else
      add_information(call, list, symbol, "");
  return list;
}

json_t *handle_workspace_symbols(Call *call) {
  const char *query = json_string_value(json_object_get(call->params, "query"));
  call->misuse = query ? NULL : "the query is missing";
  json_t *list = json_array();
  EACH(const IdeSymbol, symbol, query ? ide_search_symbols(&call->question, query) : NULL)
    add_information(call, list, symbol, symbol->detail);
  return list;
}

static const TdRecord *record_at(Call *call) {
  Place position = call_position(call);
  const IdeView *view = position.source ? call_view(call) : NULL;
  TdSite name = view ? ide_name_at(view, position.offset) : (TdSite){0};
  if (!name.node)
    return NULL;
  const TdDecl *decl = ide_declaration(view, name);
  decl = decl ? decl : td_record_named_by(name);
  return decl ? decl->record : NULL;
}

static void add_item(const Call *call, json_t *list, const IdeSymbol *symbol) {
  if (!symbol)
    return;
  json_t *item = item_of(call, symbol);
  json_object_set_new(item, "uri", json_string(call_uri(call, symbol->place.source->path)));
  json_array_append_new(list, item);
}

json_t *handle_prepare_hierarchy(Call *call) {
  const TdRecord *record = record_at(call);
  json_t *list = record ? json_array() : NULL;
  if (record)
    add_item(call, list, ide_symbol_of_record(call->arena, record));
  return list;
}

json_t *handle_supertypes(Call *call) {
  const TdRecord *record = record_at(call);
  json_t *list = json_array();
  EACH(const TdRecord, parent, record ? record->parents : NULL)
    add_item(call, list, ide_symbol_of_record(call->arena, parent));
  return list;
}

json_t *handle_subtypes(Call *call) {
  const TdRecord *record = record_at(call);
  json_t *list = json_array();
  EACH(const IdeSymbol, heir, record ? ide_search_heirs(&call->question, record) : NULL)
    add_item(call, list, heir);
  return list;
}
