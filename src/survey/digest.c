#include "survey/digest.h"

#include "base/timings.h"

#include <string.h>

// An edit to one file has one shelf written again.
enum { SHELF_COUNT = 32 };

typedef struct {
  uint64_t stamp;
  const Digest *digest;
} Slot;

struct Shelves {
  DiskCache *cache;
  const char *keys[SHELF_COUNT];
  GPtrArray *digests;
  Slot *slots; // A hash table that is searched without a look at the digests, which lie far apart.
};

static void read_directives(const char *text, size_t length, Digest *digest, GByteArray *block) {
  const char *end = text + length;
  for (const char *at = text; (at = memchr(at, '#', (size_t)(end - at)));) {
    digest->has_paste |= at[1] == '#';
    at += 1 + strspn(at + 1, " \t");
    const char *keyword = *at == 'i' && at[1] == 'm' ? "import" : "include";
    if (strncmp(at, keyword, strlen(keyword)) != 0)
      continue;
    at += strlen(keyword);
    at += strspn(at, " \t");
    size_t name_length = *at == '"' || *at == '<' ? strcspn(at + 1, "\">\r\n") : 0;
    if (!name_length)
      continue;
    g_byte_array_append(block, (const uint8_t *)at, 1 + (guint)name_length);
    g_byte_array_append(block, (const uint8_t *)"", 1);
    digest->include_count++;
  }
}

Digest *digest_new(const ScannedFile *file, bool is_cxx) {
  Digest digest = {.stamp = file->stamp};
  g_autoptr(GByteArray) block = g_byte_array_set_size(g_byte_array_new(), sizeof digest);
  digest.sketch_count = sketch_append(block, file->text, file->length);
  if (is_cxx)
    read_directives(file->text, file->length, &digest, block);
  const uint8_t padding[sizeof(uint64_t)] = {0};
  g_byte_array_append(block, padding, (0U - block->len) % (guint)sizeof padding);
  digest.size = block->len;
  return memcpy(g_memdup2(block->data, block->len), &digest, sizeof digest);
}

Sketch digest_sketch(const Digest *digest) {
  return (Sketch){(const uint64_t *)(digest + 1), digest->sketch_count};
}

const char **digest_includes(Arena *arena, const Digest *digest) {
  const char **includes = ARENA_ARRAY(arena, const char *, digest->include_count + 1);
  const char *name = (const char *)(digest_sketch(digest).bits + digest->sketch_count);
  for (uint32_t i = 0; i < digest->include_count; name += strlen(name) + 1)
    includes[i++] = intern_string(name);
  return includes;
}

bool digest_may_include(const Digest *digest, const char *tail) {
  const char *names = (const char *)(digest_sketch(digest).bits + digest->sketch_count);
  return memmem(names, (size_t)((const char *)digest + digest->size - names), tail,
                strlen(tail) + 1);
}

static size_t slot_count(const Shelves *shelves) { return 2 * (size_t)shelves->digests->len + 1; }

static Slot *slot_for(const Shelves *shelves, uint64_t stamp) {
  size_t at = (uint32_t)stamp * (uint64_t)slot_count(shelves) >> 32;
  while (shelves->slots[at].digest && shelves->slots[at].stamp != stamp)
    at = at + 1 < slot_count(shelves) ? at + 1 : 0;
  return &shelves->slots[at];
}

Shelves *shelves_open(Arena *arena, DiskCache *cache, const WorkTree *tree, Language language) {
  int64_t start = g_get_monotonic_time();
  Shelves *shelves = ARENA_KEEP(arena, Shelves, .cache = cache, .digests = arena_list(arena));
  g_autoptr(GArray) found = g_array_new(false, false, sizeof(Slot));
  for (unsigned i = 0; i < SHELF_COUNT; i++) {
    shelves->keys[i] = arena_printf(arena, "digests %d %u %s", language, i, tree->top);
    GBytes *bytes = disk_cache_get(cache, arena, shelves->keys[i]);
    for (size_t at = 0; bytes && at < g_bytes_get_size(bytes);) {
      const Digest *digest = (const Digest *)((const char *)g_bytes_get_data(bytes, NULL) + at);
      g_ptr_array_add(shelves->digests, (Digest *)digest);
      g_array_append_vals(found, &(Slot){digest->stamp, digest}, 1);
      at += digest->size;
    }
  }
  shelves->slots = ARENA_ARRAY(arena, Slot, slot_count(shelves));
  for (guint i = 0; i < found->len; i++)
    *slot_for(shelves, g_array_index(found, Slot, i).stamp) = g_array_index(found, Slot, i);
  timings_add("Reading the cache", start);
  return shelves;
}

bool shelves_are_empty(const Shelves *shelves) { return shelves->digests->len == 0; }

const Digest *shelves_find(const Shelves *shelves, uint64_t stamp) {
  return slot_for(shelves, stamp)->digest;
}

static unsigned shelf_of(const Digest *digest) { return (digest->stamp >> 32) % SHELF_COUNT; }

void shelves_save(Shelves *shelves, const GPtrArray *fresh, const GPtrArray *current,
                  bool is_whole) {
  int64_t start = g_get_monotonic_time();
  g_autoptr(Arena) scratch = arena_new();
  GPtrArray *rows[SHELF_COUNT] = {0};
  EACH(const Digest, digest, fresh)
    if (!rows[shelf_of(digest)])
      rows[shelf_of(digest)] = arena_list(scratch);
  g_autoptr(GPtrArray) kept = g_ptr_array_new();
  g_ptr_array_extend(kept, (GPtrArray *)(is_whole ? current : fresh), NULL, NULL);
  EACH(Digest, digest, is_whole ? NULL : shelves->digests)
    if (shelves_find(shelves, digest->stamp) == digest)
      g_ptr_array_add(kept, digest);
  EACH(Digest, digest, kept)
    if (rows[shelf_of(digest)])
      g_ptr_array_add(rows[shelf_of(digest)], digest);
  g_autoptr(GByteArray) block = g_byte_array_new();
  for (unsigned i = 0; i < SHELF_COUNT; i++) {
    g_byte_array_set_size(block, 0);
    EACH(const Digest, digest, rows[i])
      g_byte_array_append(block, (const uint8_t *)digest, digest->size);
    if (rows[i])
      disk_cache_put(shelves->cache, shelves->keys[i], block->data, block->len);
  }
  timings_add("Writing the cache", start);
}
