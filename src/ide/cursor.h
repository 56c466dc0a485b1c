// Where the cursor is in text that need not parse, as far as tokens show.
//   def ADD : Inst<"add", [Has|     is in a statement that starts at `def`, within `<` and `[`
#ifndef IDE_CURSOR_H
#define IDE_CURSOR_H

#include "base/tokens.h"

typedef enum { IDE_IN_VALUE, IDE_IN_BODY, IDE_IN_BLOCK } IdeNesting;

typedef struct {
  int token;
  IdeNesting nesting;
  unsigned commas;
  int item; // The token after the last of those.
} IdeBracket;

typedef struct {
  Tokens tokens;
  GPtrArray *open; // IdeBracket *, the innermost last.
  int statement;   // Its first token; -1 if it has none yet.
  bool in_text;    // A string or a comment.
} IdeCursor;

IdeCursor ide_cursor(Arena *arena, const Source *source, uint32_t offset);

// The text up to the cursor with `word` after it, and then what makes that a whole file. TableGen
// declares before use, so the rest cannot matter. NULL if no name can stand there.
const Source *ide_cursor_complete(Arena *arena, const IdeCursor *cursor, Place typed,
                                  const char *word);

// The innermost bracket of statements; IDE_IN_BLOCK for the file.
IdeNesting ide_cursor_nesting(const IdeCursor *cursor);

#endif
