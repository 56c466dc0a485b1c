// What an editor shows on the text: the kind of each token, and the names of template arguments.
#ifndef IDE_MARKS_H
#define IDE_MARKS_H

#include "ide/kinds.h"
#include "ide/view.h"

typedef struct {
  Place place;
  IdeKind kind;
  bool is_declaration;
} IdeToken;

// Each `IdeToken *` that touches the range, in order. One may have several lines.
GPtrArray *ide_tokens(const IdeView *view, Place range);

typedef struct {
  Place argument;
  const char *name;
} IdeHint;

// An `IdeHint *` for each argument that starts in the range and does not say its name itself.
GPtrArray *ide_hints(const IdeView *view, Place range);

#endif
