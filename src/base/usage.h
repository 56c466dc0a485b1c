// Everything that one language knows about one spelling: each place where it stands, and the
// symbols that those places name. Both front ends answer in these terms, so the engine has one
// way to pick a symbol, to plan its edits and to look for collisions.
#ifndef BASE_USAGE_H
#define BASE_USAGE_H

#include "base/kinds.h"
#include "base/reasons.h"
#include "base/source.h"

typedef enum {
  ROLE_DECLARATION,
  ROLE_USE,
  ROLE_UNDECLARED, // Code that names nothing that we can see.
  ROLE_UNCERTAIN,  // Code that names one of `candidates`, or several of them at once.
  ROLE_OTHER,      // Code that is known to name none of the symbols.
  ROLE_LABEL,      // A TableGen `$name`.
  ROLE_STRING,
  ROLE_COMMENT,
} Role;

typedef struct Symbol Symbol;

typedef struct {
  Place place;
  Role role;
  Symbol *symbol;         // For a declaration or a use.
  GPtrArray *candidates;  // Symbol *: what an uncertain place, a label or a string may name.
  bool inferred;          // Bound from the tokens around it, because the parser could not.
  const Reason *reason;   // Why it is undeclared, uncertain or inferred.
  SymbolKind kind;        // For a declaration: "def", "method", ...
  const char *scope;      // For a declaration: what encloses it, as "a::b".
  const char *signature;  // For a C++ declaration that was parsed: it differs between overloads.
  bool is_local;          // For a C++ declaration: it lies within a function.
  const Reason *obstacle; // For a declaration: why it cannot be renamed.
} Occurrence;

struct Symbol {
  const char *name;
  Language language;
  GPtrArray *declarations; // Occurrence *, in order; never empty.
  GPtrArray *occurrences;  // Declarations and uses.
};

// Two declarations that are distinct symbols, and that the language does not let share a name.
typedef struct {
  Place first, second;
  const Reason *reason;
} Clash;

typedef struct {
  Arena *arena;
  const char *name;
  Language language;
  GPtrArray *occurrences; // In order.
  GPtrArray *symbols;     // In the order of their first occurrences.
  GPtrArray *clashes;
  GHashTable *by_place;
  GHashTable *joined; // Occurrence -> an occurrence of the same symbol, nearer to their leader.
} Usage;

Usage *usage_new(Arena *arena, const char *name, Language language);

// The occurrence at `place`, made with `role` if there is none yet.
Occurrence *usage_add(Usage *usage, Place place, Role role);

// Records that two occurrences name the same symbol.
void usage_join(Usage *usage, Occurrence *a, Occurrence *b);

// One occurrence that stands for all those joined to this one so far.
Occurrence *usage_leader(Usage *usage, Occurrence *occurrence);

void usage_add_clash(Usage *usage, Place first, Place second, const Reason *reason);

// Turns the joins into symbols. Until then `candidates` hold declarations, not symbols.
void usage_finish(Usage *usage);

// The symbol that is declared or used at `place`; NULL if there is none.
Symbol *usage_symbol_at(const Usage *usage, Place place);

Occurrence *usage_at(const Usage *usage, Place place);

static inline bool occurrence_is_code(const Occurrence *occurrence) {
  return occurrence->role != ROLE_STRING && occurrence->role != ROLE_COMMENT;
}

static inline const Occurrence *symbol_declaration(const Symbol *symbol) {
  return symbol->declarations->pdata[0];
}

#endif
