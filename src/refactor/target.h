// What one step is about: the symbol that the user picked, and all that is linked to it. A target
// is kept as places, because symbols are made anew as more C++ is parsed.
#ifndef REFACTOR_TARGET_H
#define REFACTOR_TARGET_H

#include "refactor/links.h"

typedef struct {
  const char *name;
  GPtrArray *anchors;
  GHashTable *anchor_at;
  GPtrArray *in_symbols; // The anchors that stand for a whole symbol; NULL if none may.
  GPtrArray *links;      // Those that it has taken in.
  bool has_labels;
} Target;

// Follows links, but parses no C++.
Target *target_new(Program *program, const char *name, Anchor anchor);

// An empty target, whose anchors will stand for their places alone.
Target *target_of_places(Program *program, const char *name);

void target_add(Program *program, Target *target, Anchor anchor);

// Takes in each `Link *` that touches the target. Returns whether there was one.
bool target_follow(Program *program, Target *target, const GPtrArray *links);

// Parses until all uses of each `Target *` are known, and follows the links that this turns up.
void targets_complete(Program *program, const GPtrArray *targets);

// Each `Symbol *` of the target, as far as is known now.
GPtrArray *target_symbols(Program *program, const Target *target);

// The anchor through which the place belongs to the target; NULL if it does not.
const Anchor *target_anchor_for(Program *program, const Target *target, Place place);

bool target_has_language(const Target *target, Language language);

#endif
