// Which places the `where` of a step chooses.
#ifndef REFACTOR_SELECT_WHERE_H
#define REFACTOR_SELECT_WHERE_H

#include "program/program.h"
#include "rule/filter.h"
#include "td-pattern/match.h"

typedef struct Where Where;

// `filters` may be NULL, to choose all.
Where *where_new(Program *program, const GPtrArray *filters);

// Whether anything in that file may be chosen.
bool where_admits_file(const Where *where, const char *path);

// A condition on evaluated values may hold for only some of the records that a statement makes.
typedef enum { HOLDS_NEVER, HOLDS_PARTLY, HOLDS_ALWAYS } Holding;

// For the match of a pattern that starts at the site, or without a match for the site's node.
Holding where_holds(Where *where, TdSite site, const TdMatch *match);

typedef struct {
  const TdNode *assignment; // Set if the use is in a `let ... in`, which may serve many records.
  GPtrArray *chosen;        // TdSite *: the statements of the records that are chosen.
  bool has_others;          // The use also serves records that are not.
  bool is_doubtful;         // One of them is so only in part.
  bool is_cumulative;       // A chosen one builds its value from this `let` and from others.
} WhereChoice;

// For one use of a name.
WhereChoice where_choose(Where *where, Place use);

#endif
