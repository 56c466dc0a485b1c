// Places that must keep one spelling although no language ties them together: a field, the string
// that names it in a searchable table, and the member of the C++ struct that the table fills.
#ifndef REFACTOR_LINKS_H
#define REFACTOR_LINKS_H

#include "refactor/program.h"

typedef struct {
  Place place;        // A declaration, or the content of a string.
  const char *reason; // NULL for what the user picked.
} Anchor;

// A declaration whose name is the linked one behind a prefix.
typedef struct {
  const char *prefix;
  Anchor anchor;
} DerivedName;

typedef struct {
  GPtrArray *anchors;
  GPtrArray *derived;
  GPtrArray *gaps; // Anchor *: where the link should go on and we cannot tell to what.
} Link;

// Each `Link *` between places that are spelled `name`.
const GPtrArray *links_of(Program *program, const char *name);

#endif
