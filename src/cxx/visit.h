// What the readers of one translation unit share: libclang's cursors in the terms of parse.h.
#ifndef CXX_VISIT_H
#define CXX_VISIT_H

#include "cxx/parse.h"

#include <clang-c/Index.h>

typedef struct {
  Arena *arena, *scratch;
  const CxxParse *parse;
  CxxParsed *result;
  CXTranslationUnit unit;
  GHashTable *paths;       // CXFile -> path.
  GHashTable *files;       // The reverse.
  GHashTable *tokens;      // Source -> its Tokens.
  GHashTable *bound;       // The places that have a fact.
  GHashTable *other_names; // The hashes that the result has so far.
} Visit;

const char *take_interned(CXString string);

// A list of `CXCursor *`.
void cursors_add(Arena *arena, GPtrArray *cursors, CXCursor cursor);
GPtrArray *cursor_children(Arena *arena, CXCursor cursor);

// For a template, the kind of its instances.
enum CXCursorKind cursor_kind(CXCursor cursor);
bool cursor_is_class(CXCursor cursor);
bool cursor_is_structor(CXCursor cursor);
bool cursor_is_template_parameter(CXCursor cursor);

const char *visit_path(Visit *visit, CXFile file);

// The word there. For a macro's argument that is where the argument is written, and for a token of
// a macro's body it is the macro's name in the call.
Place visit_location(Visit *visit, CXSourceLocation location);
Place visit_place(Visit *visit, CXCursor cursor);

// The same, but a token of a macro's body is found in that body. A pasted one is nowhere.
Place visit_spelling(Visit *visit, CXCursor cursor);

// The cursor's name if it is one of those that we look for.
const char *visit_wanted(const Visit *visit, CXCursor cursor);

CxxDeclaration visit_describe(Visit *visit, CXCursor cursor);

// Does nothing unless `target` has the name.
void visit_add(Visit *visit, const char *name, CxxRelation relation, Place place, CXCursor target);

// facts.c: what libclang has bound.
void visit_cursors(Visit *visit);

// owner.c: for a word after `Box<T>::` or `box.`, the members of that class that have its name.
void visit_owner(Visit *visit, const char *name, Place word, Place use);

#endif
