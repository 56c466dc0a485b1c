// Generated C++ that is being rewritten into a form that the order of names does not affect.
//   Table[] = { {1, 2}, // ADD
//               {3, 4} };      // A block of two cells; the first has two parts and a note.
#ifndef VERIFY_SHEETS_SHEET_H
#define VERIFY_SHEETS_SHEET_H

#include "base/patterns.h"

typedef struct {
  Arena *arena;
  GString *text;
  GPtrArray *facts;            // Lines that say what parts that were taken out meant, in any order.
  const GPtrArray *intrinsics; // Their names, from ID 1 on. May be NULL.
  GHashTable *asked_operands;  // The only names of operands that count. NULL for all.
} Sheet;

// An element of a braced list.
typedef struct {
  const char *code; // Without comments.
  const char *note; // The `//` comment after it; may be empty.
} Cell;

// Returns what takes the place of a match, or NULL to keep it. If the pattern ends with `{`, the
// match runs on to the closing brace and `body` is what lies between; else that is NULL.
typedef const char *(*Rewriter)(Sheet *sheet, const Match *match, const char *body, void *context);
void sheet_rewrite(Sheet *sheet, const char *pattern, Rewriter rewrite, void *context);
void sheet_replace(Sheet *sheet, const char *pattern, const char *replacement);

// The body of the first such block; NULL if there is none. The others also take the block out.
const char *sheet_block(const Sheet *sheet, const char *pattern);
const char *sheet_take(Sheet *sheet, const char *pattern);
GPtrArray *sheet_take_cells(Sheet *sheet, const char *pattern);

// Takes out the first `switch` after the pattern, and returns its numbered cases by index.
GPtrArray *sheet_take_cases(Sheet *sheet, const char *pattern);

void sheet_fact(Sheet *sheet, const char *format, ...) G_GNUC_PRINTF(2, 3);

// The first of `stops` outside brackets, literals and comments, or else the end.
const char *code_skip_to(const char *code, const char *stops);

// A copy of the code up to the brace that closes its block.
char *code_block(Arena *arena, const char *code);

// Without comments, and with single spaces. With `keeps_lines`, line ends stay.
char *code_plain(Arena *arena, const char *code, bool keeps_lines);

// Each `Cell *` of a list's body, which may be NULL. The second opens a cell that is itself a list.
GPtrArray *code_cells(Arena *arena, const char *body);
GPtrArray *cell_parts(Arena *arena, const Cell *cell);

// What an index out of range gives. It shows that the file has a form that is not understood.
#define SHEET_UNKNOWN "<not understood>"

const char *cells_code(const GPtrArray *cells, guint64 index);
guint64 cells_number(const GPtrArray *cells, guint64 index);
const char *cells_slice(Arena *arena, const GPtrArray *cells, guint64 first, guint64 count);
const char *texts_at(const GPtrArray *texts, guint64 index);

const char *texts_join(Arena *arena, const GPtrArray *texts, const char *separator);
const char *texts_join_sorted(Arena *arena, GPtrArray *texts, const char *separator);

// The names in an enum's body, in order.
GPtrArray *code_enumerators(Arena *arena, const char *body);

// The numbered cases of a `switch`'s body, by index.
GPtrArray *code_cases(Arena *arena, const char *body);

// The condition with its `&&` terms in order.
const char *code_sorted_terms(Arena *arena, const char *condition);

#endif
