// From tree-sitter's tree, which is large and slow to walk, to the compact one of syntax.h.

#include "td-parser/operators.h"
#include "td-parser/parse-memory.h"
#include "td-parser/repair.h"
#include "td-parser/syntax.h"

#include <string.h>

const TSLanguage *tree_sitter_tablegen(void);

// Deeper nesting counts as a syntax error, which keeps every recursive reader within its stack.
enum { DROPPED = TD_KIND_COUNT, MOST_SYMBOLS = 256 };

static uint8_t kind_of_symbol[MOST_SYMBOLS];
static uint8_t role_of_field[TD_ROLE_COUNT];

typedef struct {
  Arena *arena;
  TdFile *file;
  GArray *nodes;
  TSTreeCursor cursor;
} Lowering;

static uint8_t find_name(const char *const *names, uint8_t count, const char *name) {
  uint8_t index = 0;
  while (index < count && g_ascii_strcasecmp(names[index], name) != 0)
    index++;
  return index;
}

static void *map_names(void *unused) {
#define NAME_OF(name) #name,
  static const char *const kinds[] = {TD_KINDS(NAME_OF)};
  static const char *const roles[] = {TD_ROLES(NAME_OF)};
  const TSLanguage *language = tree_sitter_tablegen();
  g_assert(ts_language_symbol_count(language) <= MOST_SYMBOLS);
  g_assert(ts_language_field_count(language) < TD_ROLE_COUNT);
  for (TSSymbol symbol = 0; symbol < (TSSymbol)ts_language_symbol_count(language); symbol++)
    kind_of_symbol[symbol] =
        ts_language_symbol_type(language, symbol) == TSSymbolTypeRegular
            ? find_name(kinds, TD_KIND_COUNT, ts_language_symbol_name(language, symbol))
            : DROPPED;
  for (TSFieldId field = 1; field <= (TSFieldId)ts_language_field_count(language); field++)
    role_of_field[field] =
        find_name(roles, TD_ROLE_COUNT, ts_language_field_name_for_id(language, field));
  return unused;
}

static bool has_text(TdKind kind) {
  return kind == TD_IDENTIFIER || kind == TD_LABEL || kind == TD_OPERATOR ||
         kind == TD_SIMPLE_TYPE || kind == TD_MODE;
}

static void lower(Lowering *lowering, uint32_t parent, unsigned depth) {
  TSNode syntax = ts_tree_cursor_current_node(&lowering->cursor);
  TSSymbol symbol = ts_node_symbol(syntax);
  uint8_t kind = symbol < MOST_SYMBOLS ? kind_of_symbol[symbol] : TD_ERROR;
  bool is_missing = ts_node_is_missing(syntax);
  if (kind == DROPPED && !is_missing)
    return;

  const Source *source = lowering->file->source;
  uint32_t start = ts_node_start_byte(syntax);
  Place place = {source, source->start + start, ts_node_end_byte(syntax) - start};
  if (kind == TD_OPERATION && td_unknown_operator_at(source, place.offset).source)
    kind = TD_ERROR;
  if (depth == TD_DEEPEST_NESTING) {
    kind = TD_ERROR;
    lowering->file->is_too_deep = true;
  }
  if (is_missing || kind == TD_ERROR)
    g_ptr_array_add(lowering->file->errors, place_keep(lowering->arena, place));
  if (is_missing)
    return;

  uint32_t index = lowering->nodes->len;
  TdNode node = {.kind = kind,
                 .role = role_of_field[ts_tree_cursor_current_field_id(&lowering->cursor)],
                 .start = place.offset,
                 .end = place_end(place),
                 .up = index - parent,
                 .text = has_text(kind) ? place_intern(place) : NULL};
  g_array_append_val(lowering->nodes, node);
  if (kind != TD_ERROR && ts_tree_cursor_goto_first_child(&lowering->cursor)) {
    do
      lower(lowering, index, depth + 1);
    while (ts_tree_cursor_goto_next_sibling(&lowering->cursor));
    ts_tree_cursor_goto_parent(&lowering->cursor);
  }
  g_array_index(lowering->nodes, TdNode, index).size = lowering->nodes->len - index;
}

static bool parses(const char *text, size_t length) {
  g_autoptr(Arena) scratch = arena_new();
  return !ts_node_has_error(ts_tree_root_node(td_tree_of(scratch, text, length)));
}

int td_first_error(const char *text) {
  g_autoptr(Arena) scratch = arena_new();
  TSNode node = ts_tree_root_node(td_tree_of(scratch, text, strlen(text)));
  bool has_error = ts_node_has_error(node);
  for (uint32_t i = 0; i < ts_node_child_count(node);)
    if (ts_node_has_error(ts_node_child(node, i++))) {
      node = ts_node_child(node, i - 1);
      i = 0;
    }
  return has_error ? (int)ts_node_start_byte(node) : -1;
}

const TdFile *td_parse(Arena *arena, const Source *source) {
  static GOnce once = G_ONCE_INIT;
  g_once(&once, map_names, NULL);
  TdFile *file = ARENA_NEW(arena, TdFile);
  *file = (TdFile){.source = source, .errors = arena_list(arena)};

  g_autoptr(Arena) scratch = arena_new();
  uint32_t length = source->length - source->start;
  TSTree *tree = td_tree_of(scratch, source->text + source->start, length);
  if (ts_node_has_error(ts_tree_root_node(tree))) {
    const GString *repaired = td_repair(arena, source, parses, file->errors);
    tree = td_tree_of(scratch, repaired->str + source->start, length);
  }

  Lowering lowering = {arena, file, g_array_new(false, false, sizeof(TdNode)),
                       ts_tree_cursor_new(ts_tree_root_node(tree))};
  lower(&lowering, 0, 0);
  file->nodes = arena_own(arena, g_array_free(lowering.nodes, false), g_free);
  return file;
}
