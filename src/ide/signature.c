#include "ide/signature.h"

#include "ide/cursor.h"
#include "ide/hover.h"

static const TdRecord *callee_of(const IdeView *view, const IdeCursor *cursor, int bracket,
                                 bool is_outermost) {
  Tokens tokens = cursor->tokens;
  int name = tokens_step(tokens, bracket, -1);
  if (!tokens_is(tokens, bracket, "<") || !tokens_is_word(tokens, name) ||
      TOKENS_IS_ANY(tokens, tokens_step(tokens, name, -1), "class", "multiclass", "!"))
    return NULL;
  const char *text = place_intern(tokens.items[name].place);
  const TdDecl *decl =
      is_outermost && TOKENS_IS_ANY(tokens, cursor->statement, "defm", "multiclass")
          ? g_hash_table_lookup(view->root->multiclasses, text)
          : NULL;
  decl = decl ? decl : g_hash_table_lookup(view->root->classes, text);
  return decl ? decl->record : NULL;
}

static IdeSignature *signature_of(Arena *arena, const TdRecord *callee, Tokens tokens,
                                  const IdeBracket *bracket) {
  IdeSignature *signature =
      ARENA_KEEP(arena, IdeSignature, callee->decl->name, ide_comment(arena, callee->statement),
                 arena_list(arena), bracket->commas);
  const TdFile *file = callee->statement.unit->file;
  int first = tokens_step(tokens, bracket->item - 1, 1);
  bool is_named = tokens_is(tokens, tokens_step(tokens, first, 1), "=");
  TD_EACH(parameter, callee->statement.node, TD_AS_PARAMETER) {
    if (is_named && tokens_is(tokens, first, td_name(file, parameter)))
      signature->active = signature->parameters->len;
    g_ptr_array_add(signature->parameters, (char *)ide_header(arena, file, parameter));
  }
  return signature;
}

const IdeSignature *ide_signature(const IdeView *view, uint32_t offset) {
  IdeCursor cursor = ide_cursor(view->arena, view->file->source, offset);
  const IdeSignature *innermost = NULL;
  bool is_outermost = true;
  EACH(const IdeBracket, bracket, cursor.open) {
    const TdRecord *callee = callee_of(view, &cursor, bracket->token, is_outermost);
    is_outermost &= bracket->nesting != IDE_IN_VALUE;
    if (callee)
      innermost = signature_of(view->arena, callee, cursor.tokens, bracket);
  }
  return innermost;
}
