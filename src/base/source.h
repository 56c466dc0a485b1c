// The bytes of one file, and places in them. Bytes are never decoded.
#ifndef BASE_SOURCE_H
#define BASE_SOURCE_H

#include "base/arena.h"
#include "base/intern.h"

typedef enum { LANGUAGE_TEXT, LANGUAGE_TABLEGEN, LANGUAGE_CXX } Language;

typedef struct {
  const char *path; // Interned. From the top of the work tree, or absolute for a file outside it.
  const char *text; // Has a NUL after its end.
  uint32_t length;
  uint32_t start; // After the byte order mark.
  const uint32_t *line_starts;
  uint32_t line_count;
} Source;

// A range of bytes. With no source it is nowhere.
typedef struct {
  const Source *source;
  uint32_t offset, length;
} Place;

#define NOWHERE ((Place){0})

// Copies `text`. The same path and bytes give the same pointer, so a source stands for its content.
// It lives until the last arena that has made or kept it ends.
const Source *source_new(Arena *arena, const char *path, const char *text, size_t length);
const Source *source_keep(Arena *arena, const Source *source);

// The size above which a file is not read. One that is parsed takes a hundred times its size.
size_t source_limit(const char *path);

// NULL, with `error` set, if the file cannot be read.
const Source *source_load(Arena *arena, const char *file, const char *path, GError **error);

static inline Place source_whole(const Source *source) {
  return (Place){source, 0, source->length};
}

// Lines count from 1.
uint32_t source_line_of(const Source *source, uint32_t offset);

// The line's text, without its line end.
Place source_line(const Source *source, uint32_t line);

// The line end in use at `offset`.
const char *source_newline(const Source *source, uint32_t offset);

// The white space that starts the line of `offset`.
Place source_indent(const Source *source, uint32_t offset);

Language language_of(const char *path);
const char *language_name(Language language);

static inline bool place_is_tablegen(Place place) {
  return language_of(place.source->path) == LANGUAGE_TABLEGEN;
}

// Whether the place is all that stands between two quotes.
static inline bool place_is_quoted(Place place) {
  return place.offset && place.source->text[place.offset - 1] == '"' &&
         place.source->text[place.offset + place.length] == '"';
}

uint32_t place_line(Place place);
uint32_t place_column(Place place);
static inline uint32_t place_end(Place place) { return place.offset + place.length; }
static inline const char *place_text(Place place) { return place.source->text + place.offset; }
static inline Place place_between(const Source *source, uint32_t start, uint32_t end) {
  return (Place){source, start, end - start};
}
static inline bool place_holds(Place outer, Place inner) {
  return outer.source->path == inner.source->path && outer.offset <= inner.offset &&
         place_end(inner) <= place_end(outer);
}
Place *place_keep(Arena *arena, Place place);
static inline const char *place_intern(Place place) {
  return intern(place_text(place), place.length);
}
bool place_is(Place place, const char *text);
char *place_copy(Arena *arena, Place place);

// Orders by path, then by offset.
int place_compare(Place a, Place b);

// A table whose keys are `Place *`, equal when they start at the same byte.
GHashTable *place_table(Arena *arena);

#endif
