#include "ide/outline.h"

#include "base/tokens.h"
#include "ide/hover.h"

#include <string.h>

IdeSymbol *ide_symbol_of(Arena *arena, const TdFile *file, const TdNode *node) {
  static const IdeKind kinds[] = {[KIND_CLASS] = IDE_CLASS,      [KIND_MULTICLASS] = IDE_MULTICLASS,
                                  [KIND_DEF] = IDE_DEF,          [KIND_DEFM] = IDE_DEFM,
                                  [KIND_DEFSET] = IDE_DEFSET,    [KIND_DEFTYPE] = IDE_DEFTYPE,
                                  [KIND_DEFVAR] = IDE_DEFVAR,    [KIND_FIELD] = IDE_FIELD,
                                  [KIND_ARGUMENT] = IDE_ARGUMENT};
  SymbolKind kind = td_declared_kind(node);
  const TdNode *name = kind && kind != KIND_VARIABLE ? td_child(node, TD_AS_NAME) : NULL;
  Place place = name ? td_content(file, name) : NOWHERE;
  return place.length
             ? ARENA_KEEP(arena, IdeSymbol, .name = place_copy(arena, place), .kind = kinds[kind],
                          .whole = td_place(file, node), .place = place)
             : NULL;
}

static void add_symbols(Arena *arena, const TdFile *file, const TdNode *node, GPtrArray *symbols) {
  TD_EACH_CHILD(child, node) {
    if (child->role != TD_AS_BODY && child->role != TD_AS_OTHERWISE &&
        child->role != TD_AS_PARAMETER)
      continue;
    IdeSymbol *symbol = ide_symbol_of(arena, file, child);
    if (symbol) {
      symbol->detail = ide_header(arena, file, child);
      symbol->children = arena_list(arena);
      g_ptr_array_add(symbols, symbol);
    }
    add_symbols(arena, file, child, symbol ? symbol->children : symbols);
  }
}

GPtrArray *ide_outline(Arena *arena, const TdFile *file) {
  GPtrArray *symbols = arena_list(arena);
  add_symbols(arena, file, file->nodes, symbols);
  return symbols;
}

typedef struct {
  Arena *arena;
  const Source *source;
  GPtrArray *folds;
  GHashTable *started; // Editors show one fold for a line.
} Folder;

static void add_fold(const Folder *folder, uint32_t start, uint32_t last_line, const char *kind) {
  uint32_t line = source_line_of(folder->source, start);
  if (last_line > line &&
      g_hash_table_add(folder->started, (uint32_t *)&folder->source->line_starts[line - 1]))
    g_ptr_array_add(folder->folds, ARENA_KEEP(folder->arena, IdeFold, start,
                                              folder->source->line_starts[last_line - 1], kind));
}

// A line that starts with the closing bracket stays in sight.
static void fold_node(const Folder *folder, const TdNode *node) {
  uint32_t line = source_line_of(folder->source, node->end - 1);
  Place indent = source_indent(folder->source, node->end - 1);
  add_fold(folder, node->start, line - (strchr("}])", place_text(indent)[indent.length]) != NULL),
           NULL);
}

static void fold_directive(const Folder *folder, const TdNode *node, GPtrArray *open) {
  const char *word = folder->source->text + node->start + 1;
  if (*word == 'e' && open->len) {
    const TdNode *start = g_ptr_array_steal_index(open, open->len - 1);
    add_fold(folder, start->start, source_line_of(folder->source, node->start) - 1, "region");
  }
  if (*word == 'i' || g_str_has_prefix(word, "else"))
    g_ptr_array_add(open, (TdNode *)node);
}

static void fold_comments(const Folder *folder) {
  Tokens tokens = tokens_of(folder->arena, folder->source, LANGUAGE_TABLEGEN);
  for (int first = 0, end = 1; first < tokens.count; first = end++) {
    if (tokens.items[first].kind != TOKEN_COMMENT || !tokens.items[first].starts_line)
      continue;
    uint32_t line = source_line_of(folder->source, place_end(tokens.items[first].place) - 1);
    while (end < tokens.count && tokens.items[end].kind == TOKEN_COMMENT &&
           place_line(tokens.items[end].place) == line + 1)
      line = source_line_of(folder->source, place_end(tokens.items[end++].place) - 1);
    add_fold(folder, tokens.items[first].place.offset, line, "comment");
  }
}

static int compare_folds(const void *a, const void *b) {
  return (int)(*(IdeFold *const *)a)->start - (int)(*(IdeFold *const *)b)->start;
}

GPtrArray *ide_folds(Arena *arena, const TdFile *file) {
  Folder folder = {arena, file->source, arena_list(arena), arena_table(arena)};
  GPtrArray *open = arena_list(arena);
  for (const TdNode *node = file->nodes + 1; node < file->nodes + file->nodes->size; node++)
    if (node->kind == TD_DIRECTIVE)
      fold_directive(&folder, node, open);
    else if (node->role == TD_AS_BODY || node->role == TD_AS_OTHERWISE || node->kind == TD_LIST ||
             node->kind == TD_CODE)
      fold_node(&folder, node);
  fold_comments(&folder);
  g_ptr_array_sort(folder.folds, compare_folds);
  return folder.folds;
}
