#include "survey/digest.h"

#include "base/timings.h"

#include <string.h>

// An edit to one file has one shelf written again.
enum { SHELF_COUNT = 32 };

struct Shelves {
  Arena *arena;
  DiskCache *cache;
  const char *keys[SHELF_COUNT];
  GHashTable *by_stamp;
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

static void load(Shelves *shelves, const char *key) {
  GBytes *bytes = disk_cache_get(shelves->cache, shelves->arena, key);
  if (!bytes)
    return;
  size_t size = 0;
  const char *data = g_bytes_get_data(bytes, &size);
  for (size_t at = 0; at < size; at += ((const Digest *)(data + at))->size)
    g_hash_table_add(shelves->by_stamp, (char *)data + at);
}

Shelves *shelves_open(Arena *arena, DiskCache *cache, const WorkTree *tree, Language language) {
  int64_t start = g_get_monotonic_time();
  // A digest starts with its stamp, and so is its own key.
  Shelves *shelves =
      ARENA_KEEP(arena, Shelves, arena, cache,
                 .by_stamp = arena_own(arena, g_hash_table_new(g_int64_hash, g_int64_equal),
                                       (GDestroyNotify)g_hash_table_unref));
  for (unsigned i = 0; i < SHELF_COUNT; i++) {
    shelves->keys[i] = arena_printf(arena, "digests %d %u %s", language, i, tree->top);
    load(shelves, shelves->keys[i]);
  }
  timings_add("Reading the cache", start);
  return shelves;
}

bool shelves_are_empty(const Shelves *shelves) { return g_hash_table_size(shelves->by_stamp) == 0; }

const Digest *shelves_find(const Shelves *shelves, uint64_t stamp) {
  return g_hash_table_lookup(shelves->by_stamp, &stamp);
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
  GHashTableIter each;
  g_hash_table_iter_init(&each, shelves->by_stamp);
  for (void *digest; !is_whole && g_hash_table_iter_next(&each, &digest, NULL);)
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
