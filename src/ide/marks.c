#include "ide/marks.h"

#include "base/tokens.h"

#include <string.h>

// Binding may not know a name, but its place in the statement says what it is.
static IdeKind kind_of_identifier(const TdDecl *slot, const TdNode *node) {
  if (slot && slot->kind < TD_MEANS_TEXT)
    return (IdeKind)slot->kind;
  if (slot && (slot->kind == TD_MEANS_NAME || slot->kind == TD_MEANS_CONSTANT))
    return IDE_KEYWORD;
  TdKind parent = td_parent(node)->kind;
  if (node->role == TD_AS_NAME && (parent == TD_ASSIGNMENT || parent == TD_ACCESS))
    return IDE_FIELD;
  return node->role == TD_AS_NAME || node->role == TD_AS_TYPE ? IDE_CLASS : IDE_DEF;
}

// It has no place if the token is of no kind.
static IdeToken classify(const IdeView *view, const Token *token) {
  if (token->kind == TOKEN_COMMENT || token->kind == TOKEN_STRING)
    return (IdeToken){token->place, token->kind == TOKEN_COMMENT ? IDE_COMMENT : IDE_STRING};
  if (token->in_directive)
    return (IdeToken){token->place, IDE_DIRECTIVE};
  const TdNode *node = td_node_at(view->file, token->place.offset);
  Place whole = td_place(view->file, node);
  const TdDecl *slot = td_slot(view->unit, node);
  switch (node->kind) {
  case TD_IDENTIFIER:
    return (IdeToken){whole, kind_of_identifier(slot, node), slot && slot->site.node == node};
  case TD_LABEL:
    return (IdeToken){whole, IDE_LABEL};
  case TD_OPERATOR:
    return (IdeToken){whole, IDE_OPERATOR};
  case TD_INTEGER:
    return (IdeToken){whole, IDE_NUMBER};
  default:
    return token->kind == TOKEN_WORD && !td_has_error(view->file, token->place)
               ? (IdeToken){token->place, IDE_KEYWORD}
               : (IdeToken){0};
  }
}

GPtrArray *ide_tokens(const IdeView *view, Place range) {
  Tokens tokens = tokens_of(view->arena, view->file->source, LANGUAGE_TABLEGEN);
  GPtrArray *marked = arena_list(view->arena);
  uint32_t end = 0;
  for (int at = MAX(tokens_index_at(tokens, range.offset), 0);
       at < tokens.count && tokens.items[at].place.offset < place_end(range); at++) {
    IdeToken token = classify(view, &tokens.items[at]);
    if (!token.place.source || token.place.offset < end || place_end(token.place) <= range.offset)
      continue;
    end = place_end(token.place);
    g_ptr_array_add(marked, arena_copy(view->arena, &token, sizeof token));
  }
  return marked;
}

GPtrArray *ide_hints(const IdeView *view, Place range) {
  GPtrArray *hints = arena_list(view->arena);
  const TdNode *nodes = view->file->nodes;
  for (const TdNode *node = nodes + 1; node < nodes + nodes->size; node++) {
    TdKind call = td_parent(node)->kind;
    if ((call != TD_PARENT && call != TD_INSTANCE) || node->role != TD_AS_ITEM ||
        node->kind == TD_NAMED_ARGUMENT || node->start < range.offset ||
        node->start > place_end(range))
      continue;
    const TdDecl *argument = td_argument_for((TdSite){view->unit, node});
    if (argument && (!node->text || g_ascii_strcasecmp(node->text, argument->name) != 0))
      g_ptr_array_add(hints,
                      ARENA_KEEP(view->arena, IdeHint, td_place(view->file, node), argument->name));
  }
  return hints;
}
