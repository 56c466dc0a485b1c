#include "base/arena-parts.h"

#include "base/pages.h"

#include <stdalign.h>
#include <string.h>

enum { FIRST_BLOCK_SIZE = 1024, LAST_BLOCK_SIZE = 256 * 1024, USUAL_OWNED_SIZE = 128 };

Arena *arena_new(void) {
  Arena *arena = g_new0(Arena, 1);
  arena->block_size = FIRST_BLOCK_SIZE;
  arena->owned = g_array_new(false, false, sizeof(Owned));
  return arena;
}

void arena_release(Arena *arena, guint kept) {
  for (guint i = arena->owned->len; i-- > kept;) {
    Owned *owned = &g_array_index(arena->owned, Owned, i);
    if (owned->destroy)
      owned->destroy(owned->object);
    else
      pages_give_back(owned->object, owned->size);
  }
  g_array_set_size(arena->owned, kept);
}

void arena_free(Arena *arena) {
  arena_release(arena, 0);
  g_array_unref(arena->owned);
  g_free(arena);
}

Arena *arena_child(Arena *parent) {
  return arena_own(parent, arena_new(), (GDestroyNotify)arena_free);
}

void *arena_own(Arena *arena, void *object, GDestroyNotify destroy) {
  Owned owned = {object, destroy};
  g_array_append_val(arena->owned, owned);
  return object;
}

static void *add_block(Arena *arena, size_t size) {
  Owned block = size <= LAST_BLOCK_SIZE ? (Owned){g_malloc0(size), g_free, size}
                                        : (Owned){pages_take(size), .size = size};
  g_array_append_val(arena->owned, block);
  return block.object;
}

void *arena_alloc(Arena *arena, size_t size) {
  size = (MAX(size, 1) + alignof(uint64_t) - 1) & ~(alignof(uint64_t) - 1);
  arena->size += size;
  if (size > arena->room) {
    size_t next = arena->size > 2 * (size_t)PAGES_USUAL_SIZE
                      ? PAGES_USUAL_SIZE
                      : MIN(arena->block_size * 2, LAST_BLOCK_SIZE);
    if (size > next / 3)
      return add_block(arena, size);
    arena->next = add_block(arena, next);
    arena->room = arena->block_size = next;
  }
  arena->room -= size;
  arena->next += size;
  return arena->next - size;
}

size_t arena_size(const Arena *arena) {
  return arena->size + arena->room + (size_t)arena->owned->len * USUAL_OWNED_SIZE;
}

void *arena_copy(Arena *arena, const void *object, size_t size) {
  return memcpy(arena_alloc(arena, size), object, size);
}

char *arena_strndup(Arena *arena, const char *text, size_t length) {
  return memcpy(arena_alloc(arena, length + 1), text, length);
}

char *arena_printf(Arena *arena, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  return arena_take(arena, text);
}

char *arena_bytes_text(Arena *arena, GBytes *bytes) {
  size_t length = 0;
  const char *data = g_bytes_get_data(bytes, &length);
  return arena_strndup(arena, length ? data : "", length);
}

char *arena_take(Arena *arena, char *text) { return arena_own(arena, text, g_free); }

GPtrArray *arena_list(Arena *arena) {
  return arena_own(arena, g_ptr_array_new(), (GDestroyNotify)g_ptr_array_unref);
}

static void free_string(void *string) { g_string_free(string, true); }

GString *arena_string(Arena *arena) { return arena_own(arena, g_string_new(""), free_string); }

GHashTable *arena_table(Arena *arena) {
  return arena_own(arena, g_hash_table_new(NULL, NULL), (GDestroyNotify)g_hash_table_unref);
}

GHashTable *arena_string_table(Arena *arena) {
  return arena_own(arena, g_hash_table_new(g_str_hash, g_str_equal),
                   (GDestroyNotify)g_hash_table_unref);
}

bool list_add_once(GPtrArray *list, const void *item) {
  if (g_ptr_array_find(list, item, NULL))
    return false;
  g_ptr_array_add(list, (void *)item);
  return true;
}

GPtrArray *list_copy(Arena *arena, const GPtrArray *list) {
  GPtrArray *copy = arena_list(arena);
  EACH(void, item, list)
    g_ptr_array_add(copy, item);
  return copy;
}

bool lists_equal(const GPtrArray *a, const GPtrArray *b) {
  guint count = a ? a->len : 0;
  return count == (b ? b->len : 0) &&
         (!count || !memcmp(a->pdata, b->pdata, count * sizeof(void *)));
}

GPtrArray *table_list(Arena *arena, GHashTable *table, const void *key) {
  GPtrArray *list = g_hash_table_lookup(table, key);
  if (!list)
    g_hash_table_insert(table, (void *)key, list = arena_list(arena));
  return list;
}

int compare_texts(const void *a, const void *b) {
  return strcmp(*(char *const *)a, *(char *const *)b);
}

GPtrArray *table_keys(Arena *arena, GHashTable *table) {
  GPtrArray *keys = arena_list(arena);
  GHashTableIter each;
  g_hash_table_iter_init(&each, table);
  for (void *key; g_hash_table_iter_next(&each, &key, NULL);)
    g_ptr_array_add(keys, key);
  g_ptr_array_sort(keys, compare_texts);
  return keys;
}
