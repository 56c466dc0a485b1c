#include "td-parser/parse-memory.h"

#include <string.h>

const TSLanguage *tree_sitter_tablegen(void);

static _Thread_local Arena *current;

// Each block follows its size, which growing it needs.
static void *allocate(size_t size) {
  size_t *block = arena_alloc(current, sizeof size + size);
  *block = size;
  return block + 1;
}

static void *allocate_array(size_t count, size_t size) { return allocate(count * size); }

static void *reallocate(void *old, size_t size) {
  size_t known = old ? ((size_t *)old)[-1] : 0;
  if (old && size <= known)
    return old;
  return old ? memcpy(allocate(size), old, known) : allocate(size);
}

static void leave(void *block) { (void)block; }

static void *set_allocator(void *unused) {
  ts_set_allocator(allocate, allocate_array, reallocate, leave);
  return unused;
}

// tree-sitter knows no line end but LF. One for each CR leaves all offsets as they are.
TSTree *td_tree_of(Arena *arena, const char *text, size_t length) {
  static GOnce once = G_ONCE_INIT;
  g_once(&once, set_allocator, NULL);
  current = arena;
  char *copy = memchr(text, '\r', length) ? arena_copy(arena, text, length) : NULL;
  for (size_t i = 0; copy && i < length; i++)
    if (copy[i] == '\r')
      copy[i] = '\n';
  TSParser *parser = ts_parser_new();
  ts_parser_set_language(parser, tree_sitter_tablegen());
  TSTree *tree = ts_parser_parse_string(parser, NULL, copy ? copy : text, (uint32_t)length);
  ts_parser_delete(parser);
  return tree;
}
