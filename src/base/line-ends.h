// A line ends in LF, CR, CR LF or LF CR, as it does for tblgen's lexer. One file may mix them.
#ifndef BASE_LINE_ENDS_H
#define BASE_LINE_ENDS_H

#include <stdbool.h>
#include <stddef.h>

static inline bool is_line_end(char c) { return c == '\n' || c == '\r'; }

// The length of the line end that starts at `at`; 0 if none does.
size_t line_end_length(const char *at);

// The start of the line of `text` that holds `at`.
const char *line_start_in(const char *text, const char *at);

// The same, going back over lines that end in a backslash.
const char *line_start_with_continuations(const char *text, const char *at);

#endif
