#include "store/store.h"

#include "base/parallel.h"

typedef struct {
  Store *store;
  Arena *arena; // Has the entry itself.
  GBytes *key;  // NULL once it is not to be found again.
  void *result; // NULL while it is being made.
  unsigned holders;
  size_t size;
  GList idle; // Its link in the store's queue, while nobody holds it.
} Entry;

struct Store {
  GHashTable *by_key, *by_result;
  GQueue idle; // The longest idle first.
  size_t idle_size, budget;
  DiskCache *disk;
  GMutex lock;
  GCond made;
};

static void forget_key(Entry *entry) {
  if (entry->key)
    g_hash_table_remove(entry->store->by_key, entry->key);
  g_clear_pointer(&entry->key, g_bytes_unref);
}

// The entry to drop next, taken out of the store; NULL if the rest fits the budget.
static Entry *take_excess(Store *store) {
  HOLD_LOCK(&store->lock);
  Entry *entry = g_queue_peek_head(&store->idle);
  if (!entry || (entry->key && store->idle_size <= store->budget))
    return NULL;
  g_queue_unlink(&store->idle, &entry->idle);
  store->idle_size -= entry->size;
  forget_key(entry);
  g_hash_table_remove(store->by_result, entry->result);
  return entry;
}

// Dropping a result releases those that it holds, so the lock must be free.
static void trim(Store *store) {
  for (Entry *entry; (entry = take_excess(store));)
    arena_free(entry->arena);
}

// One that could never stay goes first, and spares the others.
static void release(void *data) {
  Entry *entry = data;
  Store *store = entry->store;
  g_mutex_lock(&store->lock);
  if (--entry->holders == 0) {
    store->idle_size += entry->size = arena_size(entry->arena);
    bool may_stay = entry->key && entry->size <= store->budget;
    (may_stay ? g_queue_push_tail_link : g_queue_push_head_link)(&store->idle, &entry->idle);
  }
  g_mutex_unlock(&store->lock);
  trim(store);
}

static void hold(Entry *entry, Arena *holder) {
  if (entry->holders++ == 0 && entry->result) {
    g_queue_unlink(&entry->store->idle, &entry->idle);
    entry->store->idle_size -= entry->size;
  }
  arena_own(holder, entry, release);
}

static void empty(void *store) {
  ((Store *)store)->budget = 0;
  trim(store);
}

Store *store_new(Arena *arena, size_t budget) {
  GHashTable *by_key = g_hash_table_new(g_bytes_hash, g_bytes_equal);
  Store *store = ARENA_KEEP(arena, Store,
                            .by_key = arena_own(arena, by_key, (GDestroyNotify)g_hash_table_unref),
                            .by_result = arena_table(arena), .budget = budget,
                            .disk = disk_cache_new(arena, DISK_CACHE_LIMIT));
  return arena_own(arena, store, empty);
}

DiskCache *store_disk(const Store *store) { return store->disk; }

GArray *store_key(Arena *arena, StoredKind kind) {
  GArray *key =
      arena_own(arena, g_array_new(false, false, sizeof(uintptr_t)), (GDestroyNotify)g_array_unref);
  store_key_add(key, kind);
  return key;
}

void store_key_add(GArray *key, uintptr_t part) { g_array_append_val(key, part); }

void store_key_add_list(GArray *key, const GPtrArray *parts) {
  store_key_add(key, parts ? parts->len : 0);
  EACH(const void, part, parts)
    store_key_add(key, (uintptr_t)part);
}

static GBytes *bytes_of(const GArray *key) {
  return g_bytes_new(key->data, key->len * sizeof(uintptr_t));
}

void *store_get(Store *store, Arena *holder, const GArray *key, StoreMaker make, void *context,
                const Request *request) {
  g_autoptr(GBytes) bytes = bytes_of(key);
  HOLD_LOCK(&store->lock);
  Entry *entry = NULL;
  while ((entry = g_hash_table_lookup(store->by_key, bytes)) && !entry->result)
    g_cond_wait(&store->made, &store->lock);
  if (entry)
    hold(entry, holder);
  if (entry || !make)
    return entry ? entry->result : NULL;
  Arena *arena = arena_new();
  entry = ARENA_KEEP(arena, Entry, .store = store, .arena = arena, .key = g_bytes_ref(bytes));
  entry->idle.data = entry;
  g_hash_table_insert(store->by_key, entry->key, entry);
  hold(entry, holder);
  g_mutex_unlock(&store->lock);
  void *result = make(arena, context);
  g_mutex_lock(&store->lock);
  g_hash_table_insert(store->by_result, entry->result = result, entry);
  if (request_is_cancelled(request))
    forget_key(entry);
  g_cond_broadcast(&store->made);
  return result;
}

void store_keep(Store *store, Arena *holder, const void *result) {
  HOLD_LOCK(&store->lock);
  hold(g_hash_table_lookup(store->by_result, result), holder);
}

StoreState store_state(Store *store, const GArray *key) {
  g_autoptr(GBytes) bytes = bytes_of(key);
  HOLD_LOCK(&store->lock);
  const Entry *entry = g_hash_table_lookup(store->by_key, bytes);
  if (!entry)
    return STORE_ABSENT;
  return entry->result ? STORE_READY : STORE_MAKING;
}
