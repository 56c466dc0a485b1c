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

static void make_room(size_t more) {
  if ((names.count + more) * 5 < names.size * 4)
    return;
  const Name *old = names.table;
  size_t old_size = names.size;
  names.arena = names.arena ? names.arena : arena_new();
  names.size = MAX(old_size * 4, FIRST_TABLE_SIZE);
  while ((names.count + more) * 5 >= names.size * 4)
    names.size *= 2;
  names.table = ARENA_ARRAY(names.arena, Name, names.size);
  for (size_t i = 0; i < old_size; i++)
    if (old[i].text)
      *slot_for(old[i]) = old[i];
}

static Name name_of(const char *text, size_t length) {
  return (Name){text, (uint32_t)XXH3_64bits(text, length), (uint32_t)length};
}

static Name add_name(Name name) {
  Name *slot = slot_for(name);
  if (!slot->text) {
    *slot = (Name){arena_strndup(names.arena, name.text, name.length), name.hash, name.length};
    names.count++;
  }
  return *slot;
}

const char *intern(const char *text, size_t length) {
  static _Thread_local Name recent[RECENT_NAMES];
  Name name = name_of(text, strnlen(text, length));
  Name *known = &recent[name.hash % RECENT_NAMES];
  if (is_name(known, name))
    return known->text;

  HOLD_LOCK(&names.lock);
  make_room(1);
  *known = add_name(name);
  return known->text;
}

// The slots of a batch are fetched together, as each is a miss of the processor's cache.
void intern_all(const char **texts, size_t count) {
  enum { BATCH = 16 };
  HOLD_LOCK(&names.lock);
  make_room(count);
  for (size_t first = 0; first < count; first += BATCH) {
    Name batch[BATCH];
    size_t size = MIN(BATCH, count - first);
    for (size_t i = 0; i < size; i++) {
      batch[i] = name_of(texts[first + i], strlen(texts[first + i]));
      __builtin_prefetch(&names.table[batch[i].hash & (names.size - 1)]);
    }
    for (size_t i = 0; i < size; i++)
      texts[first + i] = add_name(batch[i]).text;
  }
}

const char *intern_string(const char *text) { return text ? intern(text, strlen(text)) : NULL; }
