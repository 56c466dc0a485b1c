#include "base/checkpoint.h"

#include "base/arena-parts.h"

#include <string.h>

typedef enum { SAVED_NOTHING, SAVED_BLOCK, SAVED_LIST, SAVED_ARRAY, SAVED_TABLE } SavedKind;

typedef struct {
  SavedKind kind;
  void *object;
  size_t count; // Of bytes, elements or entries.
  void *content;
} Saved;

struct Checkpoint {
  Arena *arena;
  Arena state;
  guint count;
  Saved *saved;
};

static void *copy_of(Arena *holder, const void *data, size_t size) {
  return size ? arena_copy(holder, data, size) : NULL;
}

static void **entries_of(Arena *holder, GHashTable *table) {
  void **entries = ARENA_ARRAY(holder, void *, 2 * (size_t)g_hash_table_size(table) + 2);
  GHashTableIter each;
  g_hash_table_iter_init(&each, table);
  for (void **pair = entries; g_hash_table_iter_next(&each, pair, pair + 1);)
    pair += 2;
  return entries;
}

static Saved save(Arena *holder, const Owned *owned) {
  if (owned->size)
    return (Saved){SAVED_BLOCK, owned->object, owned->size,
                   copy_of(holder, owned->object, owned->size)};
  if (owned->destroy == (GDestroyNotify)g_ptr_array_unref) {
    GPtrArray *list = owned->object;
    return (Saved){SAVED_LIST, list, list->len,
                   copy_of(holder, list->pdata, list->len * sizeof(void *))};
  }
  if (owned->destroy == (GDestroyNotify)g_array_unref) {
    GArray *array = owned->object;
    return (Saved){
        SAVED_ARRAY, array, array->len,
        copy_of(holder, array->data, (size_t)array->len * g_array_get_element_size(array))};
  }
  if (owned->destroy == (GDestroyNotify)g_hash_table_unref)
    return (Saved){SAVED_TABLE, owned->object, g_hash_table_size(owned->object),
                   entries_of(holder, owned->object)};
  return (Saved){SAVED_NOTHING};
}

Checkpoint *checkpoint_take(Arena *holder, Arena *arena) {
  guint count = arena->owned->len;
  Saved *saved = ARENA_ARRAY(holder, Saved, count);
  for (guint i = 0; i < count; i++)
    saved[i] = save(holder, &g_array_index(arena->owned, Owned, i));
  return ARENA_KEEP(holder, Checkpoint, arena, *arena, count, saved);
}

static void restore(const Saved *saved) {
  void **items = saved->content;
  switch (saved->kind) {
  case SAVED_BLOCK:
    memcpy(saved->object, saved->content, saved->count);
    break;
  case SAVED_LIST:
    g_ptr_array_set_size(saved->object, 0);
    for (size_t i = 0; i < saved->count; i++)
      g_ptr_array_add(saved->object, items[i]);
    break;
  case SAVED_ARRAY:
    g_array_append_vals(g_array_set_size(saved->object, 0), saved->content, (guint)saved->count);
    break;
  case SAVED_TABLE:
    g_hash_table_remove_all(saved->object);
    for (size_t i = 0; i < saved->count; i++)
      g_hash_table_insert(saved->object, items[2 * i], items[2 * i + 1]);
    break;
  case SAVED_NOTHING:
    break;
  }
}

void checkpoint_restore(const Checkpoint *checkpoint) {
  arena_release(checkpoint->arena, checkpoint->count);
  for (guint i = 0; i < checkpoint->count; i++)
    restore(&checkpoint->saved[i]);
  *checkpoint->arena = checkpoint->state;
}
