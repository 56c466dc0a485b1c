// GLib's own interning takes one lock for every name, on which parallel parses would queue, and
// is slow to take in the paths of a large tree.

#include "base/intern.h"

#include "base/parallel.h"

#include <string.h>
#include <xxhash.h>

enum { RECENT_NAMES = 1 << 13, FIRST_TABLE_SIZE = 1 << 14 };

typedef struct {
  const char *text;
  uint32_t hash, length;
} Name;

static struct {
  GMutex lock;
  Arena *arena;
  Name *table;
  size_t size, count;
} names;

static bool is_name(const Name *known, Name name) {
  return known->hash == name.hash && known->length == name.length && known->text &&
         !memcmp(known->text, name.text, name.length);
}

static Name *slot_for(Name name) {
  size_t at = name.hash;
  while (names.table[at &= names.size - 1].text && !is_name(&names.table[at], name))
    at++;
  return &names.table[at];
}

static void grow_table(void) {
  const Name *old = names.table;
  size_t old_size = names.size;
  names.arena = names.arena ? names.arena : arena_new();
  names.size = MAX(old_size * 4, FIRST_TABLE_SIZE);
  names.table = ARENA_ARRAY(names.arena, Name, names.size);
  for (size_t i = 0; i < old_size; i++)
    if (old[i].text)
      *slot_for(old[i]) = old[i];
}

const char *intern(const char *text, size_t length) {
  static _Thread_local Name recent[RECENT_NAMES];
  length = strnlen(text, length);
  Name name = {text, (uint32_t)XXH3_64bits(text, length), (uint32_t)length};
  Name *known = &recent[name.hash % RECENT_NAMES];
  if (is_name(known, name))
    return known->text;

  HOLD_LOCK(&names.lock);
  if (names.count * 5 >= names.size * 4)
    grow_table();
  Name *slot = slot_for(name);
  if (!slot->text) {
    *slot = (Name){arena_strndup(names.arena, text, length), name.hash, name.length};
    names.count++;
  }
  *known = *slot;
  return known->text;
}

const char *intern_string(const char *text) { return text ? intern(text, strlen(text)) : NULL; }
