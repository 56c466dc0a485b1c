// What one step is about: the symbol that the user picked, and all that is linked to it. A group
// is kept as places, because symbols are made anew as more C++ is parsed.
#ifndef REFACTOR_SELECT_GROUP_H
#define REFACTOR_SELECT_GROUP_H

#include "links/link.h"

typedef struct {
  const char *name;
  GPtrArray *anchors;
  GHashTable *anchor_at;
  GPtrArray *in_symbols; // The anchors that stand for a whole symbol; NULL if none may.
  GPtrArray *links;      // Those that it has taken in.
  bool has_labels;
  bool is_name_piece;     // It is a token that a record's name is put together from.
  bool is_macro_argument; // A macro pastes it into the names that it declares.
  // Set if its places are dangling uses: the `Symbol *` that they mean, which have another name.
  GPtrArray *successors;
} SymbolGroup;

// Follows links, but parses no C++.
SymbolGroup *group_new(Program *program, const char *name, Anchor anchor);

static inline SymbolGroup *group_of_symbol(Program *program, const Symbol *symbol) {
  return group_new(program, symbol->name, (Anchor){symbol_declaration(symbol)->place});
}

SymbolGroup *group_copy(Program *program, const SymbolGroup *model);

// An empty group, whose anchors will stand for their places alone.
SymbolGroup *group_of_places(Program *program, const char *name);

void group_add(Program *program, SymbolGroup *group, Anchor anchor);

// Takes in each `Link *` that touches the group. Returns whether there was one.
bool group_follow(Program *program, SymbolGroup *group, const GPtrArray *links);

// Takes in the operand labels that a field encodes. False if it has some, but the dialect encodes
// operands by position.
bool group_follow_operands(Program *program, SymbolGroup *group);

// Parses until all uses of each `SymbolGroup *` are known, and follows the links that this turns
// up.
void groups_complete(Program *program, const GPtrArray *groups);

// Each `Symbol *` of the group, as far as is known now.
GPtrArray *group_symbols(Program *program, const SymbolGroup *group);

// Those, or the ones that its dangling uses mean.
static inline GPtrArray *group_meanings(Program *program, const SymbolGroup *group) {
  return group->successors ? group->successors : group_symbols(program, group);
}

// The anchor through which the place belongs to the group; NULL if it does not.
const Anchor *group_anchor_for(Program *program, const SymbolGroup *group, Place place);

bool group_has_language(const SymbolGroup *group, Language language);

// Whether it is the name of a def or a defm, or a piece of one.
bool group_names_records(Program *program, const SymbolGroup *group);

// The place that the group started from.
static inline Place group_place(const SymbolGroup *group) {
  return ((const Anchor *)group->anchors->pdata[0])->place;
}

static inline Occurrence *occurrence_at(Program *program, const char *name, Place place) {
  return usage_at(program_usage_at(program, name, place), place);
}

#endif
