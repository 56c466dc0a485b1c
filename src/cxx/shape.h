// Guesses about a few tokens of C++, for the outline.
//   Foo *x;   // This declares `x`,
//   f(a * x); // and this does not.
#ifndef CXX_SHAPE_H
#define CXX_SHAPE_H

#include "base/kinds.h"
#include "base/tokens.h"

typedef enum { CXX_NAMESPACE, CXX_CLASS, CXX_ENUM, CXX_SCOPED_ENUM, CXX_BODY } CxxBraces;

typedef struct {
  CxxBraces braces;
  int name; // The last token of the name; -1 if it has none.
} CxxHead;

// What the statement from `start` opens with the `{` at `brace`.
CxxHead cxx_shape_of_head(Tokens tokens, int start, int brace);

// The first token of `A<T>::B::name`, given the last.
int cxx_qualified_start(Tokens tokens, int name);

// The words of the tokens from `first` to `last`, joined by `::`, without template arguments.
const char *cxx_qualified_text(Tokens tokens, int first, int last);

// The kind that the word declares, in a statement from `start` within `braces`; NULL if none.
SymbolKind cxx_shape_of_declaration(Tokens tokens, int word, int start, CxxBraces braces,
                                    bool in_parentheses);

// As the `a` of `auto [a, b] = f();`.
bool cxx_is_structured_binding(Tokens tokens, int word);

// The arguments after the `(` at `open`; -1 if there is none, or if a comma may be hidden in a
// macro or a pack, or belong to a template's arguments.
int cxx_count_arguments(Tokens tokens, int open);

// Whether `override` or `final` follows the parameters after the word.
bool cxx_says_override(Tokens tokens, int word);

#endif
