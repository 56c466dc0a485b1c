#include "repo/line-ends.h"

#include "repo/lines.h"

#include <string.h>

bool line_ends_have_crlf(const Source *source) {
  return memmem(source->text, source->length, "\r\n", 2);
}

// The LF with the CRs before it. Empty for a last line that has no LF.
static Place line_end(const Source *source, uint32_t line) {
  Place whole = lines_place(source, line, line + 1);
  uint32_t start = place_end(whole);
  if (whole.length && source->text[start - 1] == '\n') {
    start--;
    while (start > whole.offset && source->text[start - 1] == '\r')
      start--;
  }
  return place_between(source, start, place_end(whole));
}

const Source *line_ends_copy(Arena *arena, const Source *source, const Source *model) {
  if (strlen(source->text) < source->length ||
      !(line_ends_have_crlf(source) || line_ends_have_crlf(model)))
    return source;
  LineMap map = lines_compare(arena, model, source);
  GString *text = arena_string(arena);
  Place wanted = line_end(model, 1);
  uint32_t copied = 0;
  for (uint32_t line = 1, partner = 0; line <= source->line_count; line++) {
    if (map.old_of_new[line])
      partner = map.old_of_new[line];
    else if (partner < model->line_count && !map.new_of_old[partner + 1])
      partner++;
    if (partner && line_end(model, partner).length)
      wanted = line_end(model, partner);
    Place own = line_end(source, line);
    if (!own.length || !wanted.length)
      continue;
    g_string_append_len(text, source->text + copied, own.offset - copied);
    g_string_append_len(text, place_text(wanted), wanted.length);
    copied = place_end(own);
  }
  g_string_append_len(text, source->text + copied, source->length - copied);
  return source_new(arena, source->path, text->str, text->len);
}
