// What a file declares, by its syntax alone. Nothing is bound or parsed as C++, so that a history
// of thousands of commits can be read.
#ifndef INFER_DECLARATIONS_H
#define INFER_DECLARATIONS_H

#include "base/kinds.h"
#include "repo/alignment.h"

typedef struct Declaration {
  const char *name;
  SymbolKind kind;
  const char *scope;                  // Interned, like the name.
  int at;                             // The lexeme of the name.
  Run whole;                          // All that it says.
  unsigned depth;                     // Greater than that of the declaration of its scope.
  const struct Declaration *function; // For a C++ local or parameter: the one that has it.
  bool is_local;
  bool is_shared; // Other C++ files may declare it too.
} Declaration;

// Each `Declaration *`, in order. An operand label counts where it stands in a dag.
GPtrArray *declarations_of(Arena *arena, const Lexemes *text);

static inline Place declaration_place(const Declaration *declaration) {
  return lexeme_place(declaration->whole.text, declaration->at);
}

#endif
