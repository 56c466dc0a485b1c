// What to show for a name: its declaration and comment, and what evaluation makes of it.
#ifndef IDE_HOVER_H
#define IDE_HOVER_H

#include "ide/view.h"

typedef struct {
  Place place;
  const char *declaration, *records; // TableGen. The second may be empty, like `comment`.
  const char *comment;
} IdeHover;

// False if there is nothing to show, or with `*needed` set if the question is not deep enough.
bool ide_hover(const IdeView *view, uint32_t offset, IdeHover *hover, IdeDepth *needed);

// The statement without its body, on one line: `class Pat<dag from, dag to> : Base`.
const char *ide_header(Arena *arena, const TdFile *file, const TdNode *statement);

// The text of the comments on the lines above a statement, or else after it on its line.
const char *ide_comment(Arena *arena, TdSite statement);

#endif
