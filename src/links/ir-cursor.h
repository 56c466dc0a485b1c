// Where a position of MLIR's text stands: in which brackets, and in which operation. It knows no
// dialect, so it goes by what the syntax of all operations has in common:
//   loom.frame {a = 1} { loom.weave {b = 2} }      `a` belongs to loom.frame, and `b` to loom.weave
// Checks are pieces of other IR, so comments are followed apart from the lines between them.
#ifndef LINKS_IR_CURSOR_H
#define LINKS_IR_CURSOR_H

#include <glib.h>
#include <stdbool.h>

typedef struct {
  const char *start;
  size_t length;
} IrName;

typedef struct {
  const char *opener; // NULL outside all brackets.
  IrName operation;   // The latest that starts directly within them; empty if none does.
  IrName earlier;     // The one before it, if `operation` may be just a keyword of that.
  bool is_dictionary;
} IrLevel;

typedef struct {
  const IrLevel *levels; // From the outside in.
  guint depth;           // The index of the innermost.
  bool is_comment;
  const char *adrift_since; // A check that may have skipped lines, if no sure operation follows it.
  bool starts_operation;    // The position is where an operation's name may stand.
} IrPosition;

typedef struct IrCursor IrCursor;

// With `is_embedded`, the IR is in the strings of another language.
IrCursor *ir_cursor_new(const char *text, bool is_embedded);
void ir_cursor_free(IrCursor *cursor);

// The result lasts until the next call. Going forward costs only the text between.
IrPosition ir_cursor_move(IrCursor *cursor, const char *at);

#endif
