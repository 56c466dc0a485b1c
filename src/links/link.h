// Places that must keep one spelling although no language ties them together.
#ifndef LINKS_LINK_H
#define LINKS_LINK_H

#include "program/program.h"

typedef struct {
  Place place;          // A declaration, or the content of a string.
  const Reason *reason; // NULL for what the user picked.
  const char *link;     // The id of the row that ties it in, if one does.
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

#endif
