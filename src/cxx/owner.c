// A dependent name has no declaration for libclang, but what stands before it often has a class.
//   Box<T> box{.size = 1};  box.size;  Box<T>::size;  // Each looks in the template Box.

#include "cxx/classes.h"

enum { LONGEST_CHAIN = 8 };

static Tokens tokens_in(Visit *visit, const Source *source) {
  Tokens *tokens = g_hash_table_lookup(visit->tokens, source);
  if (!tokens) {
    tokens = ARENA_NEW(visit->scratch, Tokens);
    *tokens = tokens_of(visit->scratch, source, LANGUAGE_CXX);
    g_hash_table_insert(visit->tokens, (Source *)source, tokens);
  }
  return *tokens;
}

static int before(Tokens tokens, int index) { return tokens_step(tokens, index, -1); }

// The cursor of the name that ends at `last`, with or without template arguments.
static CXCursor cursor_ending(Visit *visit, Tokens tokens, int last) {
  if (tokens_is(tokens, last, ">"))
    last = before(tokens, tokens_partner(tokens, last));
  if (!tokens_is_word(tokens, last))
    return clang_getNullCursor();
  Place word = tokens.items[last].place;
  CXFile file = g_hash_table_lookup(visit->files, word.source->path);
  CXCursor cursor =
      clang_getCursor(visit->unit, clang_getLocationForOffset(visit->unit, file, word.offset));
  Place found = visit_place(visit, cursor);
  return found.source && place_compare(found, word) == 0 ? cursor : clang_getNullCursor();
}

static CXCursor class_named(Visit *visit, CXCursor cursor) {
  if (cursor.kind != CXCursor_TemplateRef)
    return class_of_type(clang_getCursorType(cursor));
  CXCursor template = clang_getCursorReferenced(cursor);
  if (template.kind == CXCursor_TypeAliasTemplateDecl)
    EACH(const CXCursor, alias, cursor_children(visit->scratch, template))
      if (alias->kind == CXCursor_TypeAliasDecl)
        return class_of_type(clang_getTypedefDeclUnderlyingType(*alias));
  return template;
}

// The last token of the variable or the type that the braces around a designator initialize.
static int initialized_by(Tokens tokens, int dot) {
  int at = before(tokens, dot);
  for (; at >= 0 && !TOKENS_IS_ANY(tokens, at, "{", ";"); at = before(tokens, at))
    if (TOKENS_IS_ANY(tokens, at, "}", ")"))
      at = tokens_partner(tokens, at);
  at = tokens_is(tokens, at, "{") ? before(tokens, at) : -1;
  return tokens_is(tokens, at, "=") ? before(tokens, at) : at;
}

// In `Box<T>(1)` and `static_cast<Box<T> &>(x)`, what stands before the `(` has the result's type.
static CXCursor cursor_of_conversion(Visit *visit, Tokens tokens, int close) {
  CXCursor cursor = cursor_ending(visit, tokens, before(tokens, tokens_partner(tokens, close)));
  bool is_cast =
      cursor.kind >= CXCursor_CXXStaticCastExpr && cursor.kind <= CXCursor_CXXConstCastExpr;
  bool is_type = cursor.kind == CXCursor_TypeRef || cursor.kind == CXCursor_TemplateRef;
  return is_cast || is_type ? cursor : clang_getNullCursor();
}

static CXCursor owner_of(Visit *visit, Place word) {
  Tokens tokens = tokens_in(visit, word.source);
  int access = before(tokens, tokens_index_at(tokens, word.offset));
  access = tokens_is(tokens, access, "template") ? before(tokens, access) : access;
  if (!TOKENS_IS_ANY(tokens, access, "::", ".", "->"))
    return clang_getNullCursor();
  int last = before(tokens, access);
  if (TOKENS_IS_ANY(tokens, last, "{", ","))
    last = initialized_by(tokens, access);
  CXCursor cursor = tokens_is(tokens, last, ")") ? cursor_of_conversion(visit, tokens, last)
                                                 : cursor_ending(visit, tokens, last);
  if (tokens_is(tokens, access, "->"))
    return class_of_type(clang_getPointeeType(clang_getCanonicalType(clang_getCursorType(cursor))));
  return class_named(visit, cursor);
}

static void look_up(Visit *visit, const char *name, Place word, Place use, unsigned depth) {
  if (!word.source || depth > LONGEST_CHAIN)
    return;
  EACH(const CXCursor, member, class_lookup(visit, owner_of(visit, word), name))
    if (member->kind == CXCursor_UsingDeclaration)
      look_up(visit, name, visit_place(visit, *member), use, depth + 1);
    else
      visit_add(visit, name, CXX_LOOKS_UP, use, *member);
}

void visit_owner(Visit *visit, const char *name, Place word, Place use) {
  look_up(visit, name, word, use, 0);
}
