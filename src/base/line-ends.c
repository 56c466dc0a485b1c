#include "base/line-ends.h"

size_t line_end_length(const char *at) {
  if (!is_line_end(at[0]) || !is_line_end(at[1]) || at[0] == at[1])
    return is_line_end(at[0]);
  // In LF CR LF the pair is the last two, unless a further CR makes two pairs of it.
  return at[0] == '\n' && at[2] == '\n' && at[3] != '\r' ? 1 : 2;
}

const char *line_start_in(const char *text, const char *at) {
  while (at > text && !is_line_end(at[-1]))
    at--;
  return at;
}

const char *line_start_with_continuations(const char *text, const char *at) {
  for (;;) {
    const char *start = line_start_in(text, at);
    if (start - text < 2)
      return start;
    at = start - (line_end_length(start - 2) == 2 ? 2 : 1);
    if (at == text || at[-1] != '\\')
      return start;
  }
}
