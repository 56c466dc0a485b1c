#include "lsp/positions.h"

struct Positions {
  Arena *arena;
  Encoding encoding;
  const GPtrArray *buffers;
  GHashTable *lines; // Source -> a GArray of their offsets.
  // Tokens come in order, so a long line is walked once.
  Place last;
  Position last_position;
};

Positions *positions_new(Arena *arena, Encoding encoding, const GPtrArray *buffers) {
  return ARENA_KEEP(arena, Positions, arena, encoding, buffers, arena_table(arena));
}

static const GArray *lines_of(const Positions *positions, const Source *source) {
  GArray *starts = g_hash_table_lookup(positions->lines, source);
  if (starts)
    return starts;
  starts = arena_own(positions->arena, g_array_new(false, false, sizeof(uint32_t)),
                     (GDestroyNotify)g_array_unref);
  g_hash_table_insert(positions->lines, (Source *)source, starts);
  uint32_t at = g_ptr_array_find((GPtrArray *)positions->buffers, source, NULL) ? 0 : source->start;
  g_array_append_val(starts, at);
  while (at < source->length) {
    char byte = source->text[at++];
    if (byte == '\n' || (byte == '\r' && source->text[at] != '\n'))
      g_array_append_val(starts, at);
  }
  return starts;
}

// Moves past one character, and returns its units.
static uint32_t advance(const Positions *positions, const Source *source, uint32_t *offset) {
  const char *text = source->text + *offset;
  bool is_long = *text & 0x80 && g_unichar_validate(g_utf8_get_char_validated(text, -1));
  uint32_t bytes = is_long ? (uint32_t)(g_utf8_next_char(text) - text) : 1;
  *offset += bytes;
  if (positions->encoding == ENCODING_UTF8)
    return bytes;
  return positions->encoding == ENCODING_UTF16 && bytes == 4 ? 2 : 1;
}

Position position_at(Positions *positions, const Source *source, uint32_t offset) {
  const GArray *starts = lines_of(positions, source);
  Position position = {0};
  for (uint32_t end = starts->len; position.line + 1 < end;) {
    uint32_t middle = (position.line + end) / 2;
    *(g_array_index(starts, uint32_t, middle) <= offset ? &position.line : &end) = middle;
  }
  uint32_t at = g_array_index(starts, uint32_t, position.line);
  if (positions->last.source == source && positions->last_position.line == position.line &&
      positions->last.offset <= offset) {
    at = positions->last.offset;
    position = positions->last_position;
  }
  while (at < offset)
    position.character += advance(positions, source, &at);
  positions->last = (Place){source, at};
  return positions->last_position = position;
}

json_t *position_json(Positions *positions, const Source *source, uint32_t offset) {
  Position position = position_at(positions, source, offset);
  return json_pack("{sisi}", "line", position.line, "character", position.character);
}

json_t *range_json(Positions *positions, Place place) {
  json_t *start = position_json(positions, place.source, place.offset);
  return json_pack("{soso}", "start", start, "end",
                   position_json(positions, place.source, place_end(place)));
}

Place position_place(Positions *positions, const Source *source, json_t *position) {
  json_int_t line = 0;
  json_int_t character = 0;
  if (json_unpack(position, "{sIsI}", "line", &line, "character", &character) || line < 0 ||
      character < 0)
    return NOWHERE;
  const GArray *starts = lines_of(positions, source);
  uint32_t at = line < starts->len ? g_array_index(starts, uint32_t, line) : source->length;
  while (character > 0 && at < source->length && source->text[at] != '\n' &&
         source->text[at] != '\r')
    character -= advance(positions, source, &at);
  return (Place){source, at};
}

Place range_place(Positions *positions, const Source *source, json_t *range) {
  Place start = position_place(positions, source, json_object_get(range, "start"));
  Place end = position_place(positions, source, json_object_get(range, "end"));
  return start.source && end.source && start.offset <= end.offset
             ? place_between(source, start.offset, end.offset)
             : NOWHERE;
}
