// From a name and a selector to one group.
#ifndef REFACTOR_SELECT_SELECT_H
#define REFACTOR_SELECT_SELECT_H

#include "refactor/select/group.h"
#include "rule/rule.h"

// Makes `at` a path from the top or a path's end, in the caller's own copy of a step. False, with a
// refusal, if it leaves the tree.
bool select_check_path(Program *program, Step *step);

bool select_may_pick(const Selector *selector, Language language);
bool select_matches_file(const Selector *selector, Place place);
bool select_matches_line(const Selector *selector, Place place);

// Queues the C++ parses that `select_declarations` will need, so that several steps share a wave.
void select_prepare(Program *program, const char *name, const Selector *selector);

// The same for a caller that will ask for the uses too.
void select_prepare_uses(Program *program, const char *name, const Selector *selector);

typedef struct {
  GPtrArray *declarations; // Occurrence *.
  bool is_on_line; // The selector has a line, and they are on it, or its column is on a use.
} Selection;

Selection select_declarations(Program *program, const char *name, const Selector *selector);

// The same, or else the operand labels that the selector finds, which have no symbol.
Selection select_renamable(Program *program, const char *name, const Selector *selector);

// The declarations of the step's name that its selector and its `where` choose.
Selection select_narrowed(Program *program, const Step *step);

// The declarations that the selector finds; or else those near the file that it names, to which it
// is then pointed. A namesake far from there, as in another target, is not found.
GPtrArray *select_nearby(Program *program, const char *name, Selector *selector);

// A `SymbolGroup *` for each of the unrelated symbols in the selection.
GPtrArray *select_groups(Program *program, const Step *step, const char *name, Selection selection);

// The group that the selection stands for. NULL, with a refusal, if it is empty or has several.
SymbolGroup *select_group(Program *program, const Step *step, const char *name,
                          Selection selection);

// The selector without a line, if there is one, that picks the group again.
Selector select_pin(Program *program, const SymbolGroup *group);

// "--at a.td:3" or "'at: a.td:3'", as suits the place where the step was written.
const char *select_option_text(Arena *arena, const Step *step, const char *key, const char *value);

// "--together" or "'together: true'", likewise.
static inline const char *select_together_text(const Step *step) {
  return step->name_place.source ? "'together: true'" : "--together";
}

// That for the line of a place.
const char *select_line_text(Arena *arena, const Step *step, Place place);

// "TableGen field in 'A'"
const char *select_describe(Arena *arena, const Occurrence *declaration);

#endif
