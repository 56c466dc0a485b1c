// YAML as a tree whose nodes know their places, and checks that report at those places.
#ifndef BASE_DOCUMENT_H
#define BASE_DOCUMENT_H

#include "base/diagnostics.h"

typedef enum { VALUE_TEXT, VALUE_LIST, VALUE_MAP } ValueKind;

typedef struct Value Value;
struct Value {
  ValueKind kind;
  Place place;
  const char *text;
  GPtrArray *items; // The values of a list or of a map.
  const Value *key; // Set on each value of a map.
};

// The top value of each document in `source`. NULL, with an error, for bad YAML.
GPtrArray *document_parse(Arena *arena, const Source *source, Diagnostics *diagnostics);

// The one mapping that the file must hold, whose `version` must be `version`.
const Value *document_parse_versioned(Arena *arena, const Source *source, const char *version,
                                      Diagnostics *diagnostics);

// Where the character at `offset` of a text is written.
Place value_place_at(const Value *value, size_t offset);

// NULL if `map` lacks the key.
const Value *value_get(const Value *map, const char *key);

// A mapping that no file has. Its values are not copied, and for NULL nothing is put.
Value *value_new_map(Arena *arena);
void value_put(Arena *arena, Value *map, const char *key, const char *text);
void value_put_list(Arena *arena, Value *map, const char *key, const char *const *texts);

// Reports a value of another kind.
bool value_expect(const Value *value, ValueKind kind, Diagnostics *diagnostics);

// Reports a value that is no mapping, and each key that is not among the NULL-ended `keys`.
bool value_expect_keys(const Value *map, const char *const *keys, Diagnostics *diagnostics);

// The text under `key`. NULL if it is absent or, with an error, if it is empty or no text.
const char *value_text(const Value *map, const char *key, Diagnostics *diagnostics);

// Whether `key` is there and is `true`. Reports any value but that and `false`.
bool value_flag(const Value *map, const char *key, Diagnostics *diagnostics);

// The texts under `key`, which holds one or a list of them. NULL if it is absent.
GPtrArray *value_texts(Arena *arena, const Value *map, const char *key, Diagnostics *diagnostics);

// `text` as a YAML scalar, quoted where it must be.
const char *document_quote(Arena *arena, const char *text);

// The library that reads YAML, and its version.
const char *document_library(Arena *arena);

#endif
