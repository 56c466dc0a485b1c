// Memory that lives as long as a phase. The one ownership rule of the program: a function that
// takes an arena, or an object that has one, returns memory of that arena; nobody frees it singly.
// An arena serves one thread at a time.
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct Arena Arena;

Arena *arena_new(void);
void arena_free(Arena *arena);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Arena, arena_free)

// A new arena that dies with `parent`, to hand to another thread.
Arena *arena_child(Arena *parent);

// Zeroed memory.
void *arena_alloc(Arena *arena, size_t size) G_GNUC_MALLOC __attribute__((returns_nonnull));
#define ARENA_NEW(arena, Type) ((Type *)arena_alloc(arena, sizeof(Type)))
#define ARENA_ARRAY(arena, Type, count) ((Type *)arena_alloc(arena, sizeof(Type) * (count)))

// Roughly the bytes that it holds.
size_t arena_size(const Arena *arena);

// A copy of a struct that lives as long as the arena.
void *arena_copy(Arena *arena, const void *object, size_t size) __attribute__((returns_nonnull));
#define ARENA_KEEP(arena, Type, ...) ((Type *)arena_copy(arena, &(Type){__VA_ARGS__}, sizeof(Type)))

// Has `destroy(object)` called when the arena dies. Returns `object`.
void *arena_own(Arena *arena, void *object, GDestroyNotify destroy);

char *arena_strndup(Arena *arena, const char *text, size_t length);
char *arena_printf(Arena *arena, const char *format, ...) G_GNUC_PRINTF(2, 3);

// A copy with a NUL after its end.
char *arena_bytes_text(Arena *arena, GBytes *bytes);

// Takes over a string from GLib's allocator.
char *arena_take(Arena *arena, char *text);

GPtrArray *arena_list(Arena *arena) __attribute__((returns_nonnull));
GString *arena_string(Arena *arena);

// Keyed by pointer, which suits interned names too.
GHashTable *arena_table(Arena *arena);
GHashTable *arena_string_table(Arena *arena);

// Appends `item` unless the list has it. Returns whether it was new.
bool list_add_once(GPtrArray *list, const void *item);

// For these two, NULL counts as an empty list.
GPtrArray *list_copy(Arena *arena, const GPtrArray *list);
bool lists_equal(const GPtrArray *a, const GPtrArray *b);

// The list that `table` has under `key`, made on first use.
GPtrArray *table_list(Arena *arena, GHashTable *table, const void *key);

// The keys of a table, which are strings, in order.
GPtrArray *table_keys(Arena *arena, GHashTable *table);

// For sorting a list of strings.
int compare_texts(const void *a, const void *b);

// Loops over a GPtrArray, which may grow meanwhile. Items are never NULL; the list may be.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a type and a declared name.
#define EACH(Type, item, list)                                                                     \
  for (Type * item, *item##_cursor = (Type *)&(ListCursor){list, 0};                               \
       (item = list_next((ListCursor *)item##_cursor));)
// NOLINTEND(bugprone-macro-parentheses)

typedef struct {
  const GPtrArray *items;
  guint index;
} ListCursor;

static inline void *list_next(ListCursor *cursor) {
  const GPtrArray *items = cursor->items;
  return items && cursor->index < items->len ? items->pdata[cursor->index++] : NULL;
}

#endif
