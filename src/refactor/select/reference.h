// The first queries: from a position to a symbol, and from symbols to where their name is written.
// They need no new name, refuse nothing, and change nothing but the program's caches.
#ifndef REFACTOR_SELECT_REFERENCE_H
#define REFACTOR_SELECT_REFERENCE_H

#include "edit/findings.h"
#include "refactor/select/group.h"

// The symbol that the word around the start of `place` declares or uses, in TableGen, in C++, or in
// a string that a link binds. NULL if that is not certain, and for a name that has no declaration:
// an operand label, a computed name or a generated one.
const Symbol *symbol_at(Program *program, Place place);

typedef enum {
  REFERENCE_USE = IN_CODE,
  REFERENCE_STRING = IN_STRING,
  REFERENCE_COMMENT = IN_COMMENT,
  REFERENCE_TEXT = IN_TEXT, // In a test or a document.
  REFERENCE_DECLARATION,
} ReferenceRole;

// Whether a place means the symbol. Each is the verdict that a rename gives it.
typedef enum {
  CERTAINTY_SURE = FINDING_EDIT,
  CERTAINTY_NAMESAKE = FINDING_NAMESAKE,
  CERTAINTY_DOUBTFUL = FINDING_UNRESOLVED,
  CERTAINTY_MENTION = FINDING_MENTION,
} Certainty;

typedef struct {
  Place place;
  const char *name; // The symbol's, or one that is derived from it.
  ReferenceRole role;
  Certainty certainty;
  const Reason *reason;
  const char *link; // The id of the row that ties it in, if one does.
  // Only `references_written` sets these.
  const Occurrence *occurrence; // NULL in a test or a document.
  GPtrArray *groups;            // What a sure one names. A dependent call in C++ may name several.
  bool has_namesakes;           // Far files have the word too, and are not listed.
} Reference;

// A `Reference *` for each place that spells the name of the `SymbolGroup *`, which are complete
// and all have one name. A local name is only looked for in its files.
GPtrArray *references_written(Program *program, const GPtrArray *groups);

// The same as a verdict, which has no new text.
Finding reference_finding(const Reference *reference);

#endif
