#include "edit/neighbour.h"

#include <string.h>

static uint32_t last_line(Place place) {
  return source_line_of(place.source, place_end(place) - 1);
}

Neighbour neighbour_at(Tokens tokens, Place extent) {
  const Token *items = tokens.items;
  int first = tokens_index_at(tokens, extent.offset);
  int last = tokens_index_at(tokens, place_end(extent) - 1);
  while (first > 0 && items[first - 1].kind == TOKEN_COMMENT && items[first - 1].starts_line &&
         last_line(items[first - 1].place) + 1 >= place_line(items[first].place))
    first--;
  while (last + 1 < tokens.count && items[last + 1].kind == TOKEN_COMMENT &&
         !items[last + 1].starts_line)
    last++;
  return (Neighbour){extent, tokens, first, last};
}

Place neighbour_place(Neighbour neighbour) {
  return place_between(neighbour.extent.source,
                       neighbour.tokens.items[neighbour.first].place.offset,
                       place_end(neighbour.tokens.items[neighbour.last].place));
}

const char *neighbour_line_break(Arena *arena, Neighbour neighbour) {
  Place place = neighbour_place(neighbour);
  return arena_printf(arena, "%s%s", source_newline(place.source, place.offset),
                      place_copy(arena, source_indent(place.source, place.offset)));
}

bool neighbour_has_blank_line(Neighbour neighbour, int index) {
  const Token *items = neighbour.tokens.items;
  return index >= 0 && index + 1 < neighbour.tokens.count &&
         place_line(items[index + 1].place) > last_line(items[index].place) + 1;
}

// The text is set off by a blank line if its neighbour is, from all that lies beside it.
static bool wants_blank_line(Neighbour neighbour) {
  Tokens tokens = neighbour.tokens;
  bool is_first = neighbour.first == 0 || TOKENS_IS_ANY(tokens, neighbour.first - 1, "{", ":");
  bool is_last = neighbour.last + 1 == tokens.count || tokens_is(tokens, neighbour.last + 1, "}");
  bool above = neighbour_has_blank_line(neighbour, neighbour.first - 1);
  bool below = neighbour_has_blank_line(neighbour, neighbour.last);
  if (is_first && is_last && !above && !below)
    return last_line(neighbour.extent) > place_line(neighbour.extent);
  return is_first ? below : is_last ? above : above && below;
}

Edit neighbour_insertion(Arena *arena, Neighbour neighbour, const char *text, bool goes_before) {
  const Source *source = neighbour.extent.source;
  const Token *first = &neighbour.tokens.items[neighbour.first];
  const Token *last = &neighbour.tokens.items[neighbour.last];
  const char *newline = source_newline(source, first->place.offset);
  const char *line_break = neighbour_line_break(arena, neighbour);
  const char *gap =
      arena_printf(arena, "%s%s", wants_blank_line(neighbour) ? newline : "", line_break);
  // Within a line the text stays on it, unless it could end in a comment.
  bool shares_line = goes_before
                         ? !first->starts_line
                         : neighbour.last + 1 < neighbour.tokens.count && !last[1].starts_line;
  const char *after_text = strstr(text, "//") || *text == '#' ? line_break : "";
  if (goes_before)
    text = arena_printf(arena, "%s%s", text, shares_line && !*after_text ? " " : gap);
  else if (shares_line)
    text = arena_printf(arena, "%s%s%s", *after_text ? gap : " ", text, after_text);
  else
    text = arena_printf(arena, "%s%s", gap, text);
  uint32_t offset = goes_before   ? first->place.offset
                    : shares_line ? place_end(last->place)
                                  : place_end(source_line(source, last_line(last->place)));
  return (Edit){{source, offset, 0}, text};
}

static bool same_code(Tokens file, int at, Tokens text) {
  for (int index = 0; index < text.count; index++) {
    if (text.items[index].kind == TOKEN_COMMENT)
      continue;
    if (!tokens_is(file, at, place_intern(text.items[index].place)))
      return index == text.count - 1 && tokens_is(text, index, ",");
    at = tokens_step(file, at, 1);
  }
  return true;
}

bool neighbour_block_has(Neighbour neighbour, const char *code) {
  g_autoptr(Arena) arena = arena_new();
  Tokens file = neighbour.tokens;
  Tokens text = tokens_of(arena, source_new(arena, "", code, strlen(code)),
                          language_of(neighbour.extent.source->path));
  for (int direction = -1; direction <= 1; direction += 2)
    for (int at = neighbour.first; at >= 0 && at < file.count; at += direction) {
      if (tokens_is(file, at, direction < 0 ? "{" : "}"))
        break;
      int previous = tokens_step(file, at, -1);
      bool starts_statement = previous < 0 || file.items[at].starts_line ||
                              TOKENS_IS_ANY(file, previous, ";", "{", "}", ",");
      if (starts_statement && same_code(file, at, text))
        return true;
      if (TOKENS_IS_ANY(file, at, "{", "}"))
        at = tokens_partner(file, at) < 0 ? at : tokens_partner(file, at);
    }
  return false;
}
