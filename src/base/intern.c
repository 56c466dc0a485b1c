// GLib's own interning takes one lock for every name, on which parallel parses would queue.

#include "base/intern.h"

#include "base/parallel.h"

#include <string.h>

enum { RECENT_NAMES = 1 << 13, CHUNK_SIZE = 1 << 16 };

const char *intern(const char *text, size_t length) {
  static GMutex lock;
  static GStringChunk *names;
  static _Thread_local const char *recent[RECENT_NAMES];
  size_t hash = length;
  for (size_t i = 0; i < length; i++)
    hash = hash * 31 + (uint8_t)text[i];
  const char **known = &recent[hash % RECENT_NAMES];
  if (*known && strnlen(*known, length + 1) == length && !memcmp(*known, text, length))
    return *known;

  g_autofree char *copy = g_strndup(text, length);
  HOLD_LOCK(&lock);
  names = names ? names : g_string_chunk_new(CHUNK_SIZE);
  return *known = g_string_chunk_insert_const(names, copy);
}

const char *intern_string(const char *text) { return text ? intern(text, strlen(text)) : NULL; }
