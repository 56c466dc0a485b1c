#include "verify/mentions.h"

#include "base/line-ends.h"
#include "base/parallel.h"
#include "base/paths.h"
#include "base/patterns.h"
#include "base/tokens.h"
#include "cxx/outline.h"

#include <string.h>

typedef struct {
  Inventory *inventory;
  GMutex lock;
} Scan;

const char *mentions_folder(const char *root) {
  const char *tail = strstr(root, "include/llvm/");
  return tail && path_ends_with(root, tail) ? path_join(path_strip(root, tail), "lib")
                                            : path_folder(root);
}

bool mentions_count_in(const char *path, const char *folder) {
  return path_is_under(path, folder) && language_of(path) == LANGUAGE_CXX &&
         !path_is_test(path + strlen(folder));
}

// The word before the `::` that precedes a token; NULL if there is none.
static const char *qualifier_of(Tokens tokens, int at) {
  return tokens_is(tokens, at - 1, "::") && tokens_is_word(tokens, at - 2)
             ? place_intern(tokens.items[at - 2].place)
             : NULL;
}

static Item *item_named(const Inventory *inventory, Tokens tokens, int at, GString *name) {
  Place word = tokens.items[at].place;
  g_string_append_len(g_string_assign(name, "int_"), place_text(word), word.length);
  Item *item = g_hash_table_lookup(inventory->by_name, name->str + strlen("int_"));
  if (!item || item->kind != ITEM_PSEUDO)
    item = g_hash_table_lookup(inventory->by_name, name->str);
  if (!item || item->kind == ITEM_INSTRUCTION || TOKENS_IS_ANY(tokens, at - 1, ".", "->"))
    return NULL;
  const char *qualifier = qualifier_of(tokens, at);
  if (item->kind == ITEM_PSEUDO)
    return !qualifier || !*item->prefix || !strcmp(cxx_scope_tail(item->prefix), qualifier) ? item
                                                                                            : NULL;
  // A name without a target's prefix, such as `abs`, could be anything.
  return (qualifier ? strstr(qualifier, "Intrinsic") != NULL : *item->prefix != '\0') ? item : NULL;
}

// If the token starts `#if 0`, the last one that this leaves out; else the token itself.
static int past_dead_code(Tokens tokens, int at) {
  if (!tokens.items[at].starts_directive || !tokens_is(tokens, at + 1, "if") ||
      !TOKENS_IS_ANY(tokens, at + 2, "0", "false") ||
      (at + 3 < tokens.count && !tokens.items[at + 3].starts_line &&
       tokens.items[at + 3].kind != TOKEN_COMMENT && !tokens_is(tokens, at + 3, "&")))
    return at;
  for (int depth = 0; at < tokens.count; at++) {
    if (!tokens.items[at].starts_directive)
      continue;
    depth +=
        TOKENS_IS_ANY(tokens, at + 1, "if", "ifdef", "ifndef") - tokens_is(tokens, at + 1, "endif");
    if (depth == 0 || (depth == 1 && TOKENS_IS_ANY(tokens, at + 1, "else", "elif")))
      break;
  }
  return MIN(at, tokens.count - 1);
}

// Whether the word is one that an `enum` declares.
static bool is_enumerator(Tokens tokens, int at) {
  if (!TOKENS_IS_ANY(tokens, tokens_step(tokens, at, -1), "{", ","))
    return false;
  while (at >= 0 && !TOKENS_IS_ANY(tokens, at, "{", "}", ";"))
    at--;
  for (at = tokens_is(tokens, at, "{") ? at - 1 : -1;
       at >= 0 && !TOKENS_IS_ANY(tokens, at, "{", "}", ";", ")", "="); at--)
    if (tokens_is(tokens, at, "enum"))
      return true;
  return false;
}

static void scan_file(const char *path, const char *text, size_t length, void *context) {
  Scan *scan = context;
  if (!scan->inventory->target && !strstr(text, "Intrinsic::"))
    return;
  g_autoptr(Arena) scratch = arena_new();
  Tokens tokens = tokens_of(scratch, source_new(scratch, path, text, length), LANGUAGE_CXX);
  GString *name = arena_string(scratch);
  GHashTable *hidden = arena_table(scratch);
  for (int at = 0; at < tokens.count; at++) {
    at = past_dead_code(tokens, at);
    Item *item = tokens_is_word(tokens, at) ? item_named(scan->inventory, tokens, at, name) : NULL;
    if (item && is_enumerator(tokens, at))
      g_hash_table_add(hidden, item);
    if (!item || (g_hash_table_contains(hidden, item) && !qualifier_of(tokens, at)))
      continue;
    HOLD_LOCK(&scan->lock);
    inventory_back(scan->inventory, item, (Backing){BACKING_CXX});
  }
}

void mentions_read(Inventory *inventory, Snapshot *snapshot, const char *folder) {
  g_autoptr(GPtrArray) paths = g_ptr_array_new();
  EACH(char, path, inventory->items->len ? snapshot_files_in(snapshot, LANGUAGE_CXX) : NULL)
    if (mentions_count_in(path, folder))
      g_ptr_array_add(paths, path);
  snapshot_scan(snapshot, NULL, paths, scan_file, &(Scan){inventory});
}

typedef struct {
  GHashTable *names;
  bool is_any;
  GMutex lock;
} OperandScan;

static void scan_operands(const char *path, const char *text, size_t length, void *context) {
  (void)path, (void)length;
  OperandScan *scan = context;
  HOLD_LOCK(&scan->lock);
  scan->is_any |= pattern_matches(
      "\\bgetOperandIdxName\\b|\\b(using|namespace|typedef)\\b[\\w\\s:=]*\\bOpName[\\w\\s]*;",
      text);
  EACH_MATCH(use, "\\bOpName\\s*::\\s*(\\w*+)(\\s*\"?\\s*#)?", text) {
    const char *name = intern(text + use.start[1], (size_t)(use.end[1] - use.start[1]));
    const char *line = line_start_with_continuations(text, text + use.start[0]);
    scan->is_any |= !*name || use.start[2] >= 0 || line[strspn(line, " \t")] == '#';
    g_hash_table_add(scan->names, (char *)name);
  }
}

GHashTable *mentions_asked_operands(Arena *arena, Snapshot *snapshot, const char *folder) {
  g_autoptr(GPtrArray) paths = g_ptr_array_new();
  for (Language language = LANGUAGE_TABLEGEN; language <= LANGUAGE_CXX; language++)
    EACH(char, path, snapshot_files_in(snapshot, language))
      if (path_is_under(path, folder))
        g_ptr_array_add(paths, path);
  OperandScan scan = {arena_table(arena)};
  snapshot_scan(snapshot, NULL, paths, scan_operands, &scan);
  return scan.is_any ? NULL : scan.names;
}
