#include "cxx/macros.h"

#include "cxx/define.h"

#include <string.h>

// A macro that grows without bound is cut short at these.
enum { DEEPEST_CALL = 64, DEEPEST_INCLUDE = 8, MOST_ITEMS = 1 << 22 };

struct CxxMacros {
  Arena *arena;
  Snapshot *snapshot;
  CxxGraph *graph;
  GHashTable *exported; // Name -> each CxxDefine that some header leaves defined.
  GHashTable *read;     // The paths of those headers.
  GHashTable *pieces;   // Path -> the places that are only pasted.
  GRegex *definition;   // Of a macro with parameters or of a list of calls, which few headers have.
};

// A token on its way through the expansion.
typedef struct {
  const char *text;
  bool is_word, was_argument;
  const CxxPiece *pieces;
  unsigned count;
  Place paste;
} Item;

typedef struct Active {
  const CxxDefine *define;
  const struct Active *outer;
  unsigned depth;
} Active;

typedef struct {
  CxxMacros *macros;
  Arena *arena;
  const char *path;
  const CxxStandIn *stand_in;
  GHashTable *defined; // By the file and its fragments, at this point.
  GPtrArray *words;
  unsigned budget;
} Expander;

CxxMacros *cxx_macros_new(Arena *arena, Snapshot *snapshot, CxxGraph *graph) {
  return ARENA_KEEP(
      arena, CxxMacros, .arena = arena, .snapshot = snapshot, .graph = graph,
      .exported = arena_table(arena), .read = arena_table(arena), .pieces = arena_table(arena),
      .definition =
          arena_own(arena, g_regex_new("define\\s+\\w+([\\s\\\\]+\\w+)?\\(", G_REGEX_RAW, 0, NULL),
                    (GDestroyNotify)g_regex_unref));
}

static const char *text_at(Tokens tokens, int index) {
  return index < tokens.count ? place_intern(tokens.items[index].place) : "";
}

// As `#define BOATS BOAT(Punt) BOAT(Yawl)`.
static bool is_list(const CxxDefine *define) {
  return tokens_is_word(define->body, 0) && tokens_is(define->body, 1, "(");
}

static void read_header(CxxMacros *macros, const char *path) {
  const Source *source =
      g_hash_table_add(macros->read, (char *)path) ? snapshot_read(macros->snapshot, path) : NULL;
  if (!source ||
      !g_regex_match_full(macros->definition, source->text, source->length, 0, 0, NULL, NULL))
    return;
  g_autoptr(Arena) scratch = arena_new();
  Tokens tokens = tokens_of(scratch, source, LANGUAGE_CXX);
  GHashTable *left = arena_table(scratch);
  for (int at = 0; at < tokens.count; at++) {
    if (!tokens.items[at].starts_directive)
      continue;
    const CxxDefine *define = cxx_define_at(macros->arena, tokens, at);
    if (tokens_is(tokens, at + 1, "undef"))
      g_hash_table_remove(left, text_at(tokens, at + 2));
    if (define && (define->parameters || is_list(define)))
      g_hash_table_insert(left, (char *)place_intern(define->name), (CxxDefine *)define);
  }
  GHashTableIter each;
  g_hash_table_iter_init(&each, left);
  for (void *name, *define; g_hash_table_iter_next(&each, &name, &define);)
    g_ptr_array_add(table_list(macros->arena, macros->exported, name), define);
}

static const CxxDefine *define_of(const Expander *expander, const char *name) {
  const CxxDefine *own = g_hash_table_lookup(expander->defined, name);
  EACH(const CxxDefine, define,
       own ? NULL : g_hash_table_lookup(expander->macros->exported, name)) {
    const char *path = define->name.source->path;
    if (path != expander->path && !cxx_is_fragment(path) &&
        cxx_graph_sees(expander->macros->graph, expander->path, path))
      return define;
  }
  return own;
}

static Item *item_of(Arena *arena, const Token *token, bool is_argument) {
  CxxPiece *piece = ARENA_KEEP(arena, CxxPiece, .place = token->place, .is_argument = is_argument);
  return ARENA_KEEP(arena, Item,
                    .text = token->kind == TOKEN_STRING ? "\"\"" : place_intern(token->place),
                    .is_word = token->kind == TOKEN_WORD, .pieces = piece, .count = 1);
}

static bool item_is(const GPtrArray *items, guint index, const char *text) {
  return index < items->len && !strcmp(((const Item *)items->pdata[index])->text, text);
}

static Item *pasted(Arena *arena, const Item *left, const Item *right, const CxxDefine *define) {
  CxxPiece *pieces = ARENA_ARRAY(arena, CxxPiece, left->count + right->count);
  memcpy(pieces, left->pieces, left->count * sizeof *pieces);
  memcpy(pieces + left->count, right->pieces, right->count * sizeof *pieces);
  g_autofree char *text = g_strconcat(left->text, right->text, NULL);
  return ARENA_KEEP(arena, Item, .text = intern_string(text), .is_word = true, .pieces = pieces,
                    .count = left->count + right->count, .paste = define->name);
}

// Splits the arguments after the `(` at `*at`, and leaves `*at` on the `)`. NULL if there is none.
static GPtrArray *read_arguments(Arena *arena, const CxxDefine *define, const GPtrArray *items,
                                 guint *at) {
  GPtrArray *arguments = arena_list(arena);
  g_ptr_array_add(arguments, arena_list(arena));
  int depth = 0;
  for (guint i = *at + 1; i < items->len; i++) {
    depth += item_is(items, i, "(") - item_is(items, i, ")");
    if (depth < 0) {
      *at = i;
      return arguments;
    }
    ((Item *)items->pdata[i])->was_argument = true;
    if (depth == 0 && item_is(items, i, ",") &&
        !(define->is_variadic && arguments->len == define->parameters->len))
      g_ptr_array_add(arguments, arena_list(arena));
    else
      g_ptr_array_add(arguments->pdata[arguments->len - 1], items->pdata[i]);
  }
  return NULL;
}

static void expand(Expander *expander, const GPtrArray *items, const Active *active,
                   GPtrArray *output);

// A missing argument is empty, so that one call fits the macros of several releases.
static GPtrArray *substitute(Expander *expander, const CxxDefine *define,
                             const GPtrArray *arguments, const Active *active) {
  Arena *arena = expander->arena;
  Tokens body = define->body;
  GPtrArray *result = arena_list(arena);
  guint chain_start = 0;
  for (int at = 0; at < body.count && expander->budget; at++) {
    int position = cxx_define_parameter(define, at);
    if (tokens_is(body, at, "##") || (position >= 0 && tokens_is(body, at - 1, "#")))
      continue;
    bool continues = tokens_is(body, at - 1, "##");
    guint first = result->len;
    const GPtrArray *argument =
        position >= 0 && position < (int)arguments->len ? arguments->pdata[position] : NULL;
    if (position < 0)
      g_ptr_array_add(result, item_of(arena, &body.items[at], false));
    else if (argument && (continues || tokens_is(body, at + 1, "##")))
      g_ptr_array_extend(result, (GPtrArray *)argument, NULL, NULL);
    else if (argument)
      expand(expander, argument, active, result);
    expander->budget -= MIN(expander->budget, result->len - first);
    chain_start = continues ? chain_start : first;
    if (first == chain_start || first == result->len)
      continue;
    const Item *left = result->pdata[first - 1];
    if (left->is_word && ((const Item *)result->pdata[first])->is_word)
      result->pdata[first - 1] =
          pasted(arena, left, g_ptr_array_steal_index(result, first), define);
  }
  return result;
}

static bool is_active(const Active *active, const CxxDefine *define) {
  while (active && active->define != define)
    active = active->outer;
  return active;
}

static void expand(Expander *expander, const GPtrArray *items, const Active *active,
                   GPtrArray *output) {
  unsigned depth = active ? active->depth + 1 : 0;
  for (guint at = 0; at < items->len; at++) {
    Item *item = items->pdata[at];
    const CxxDefine *define =
        item->is_word && depth < DEEPEST_CALL ? define_of(expander, item->text) : NULL;
    define = is_active(active, define) ? NULL : define;
    guint last = at + 1;
    const GPtrArray *arguments = define && define->parameters && item_is(items, last, "(")
                                     ? read_arguments(expander->arena, define, items, &last)
                                     : NULL;
    if (!define || (define->parameters && !arguments)) {
      g_ptr_array_add(output, item);
      continue;
    }
    at = arguments ? last : at;
    Active around = {NULL, active, depth};
    const GPtrArray *body =
        substitute(expander, define, arguments ? arguments : arena_list(expander->arena), &around);
    expand(expander, body, &(Active){define, active, depth}, output);
  }
}

static bool is_static_variable(const GPtrArray *items, guint at) {
  for (guint i = 1; i < at; i++)
    if (!((const Item *)items->pdata[i])->is_word && (i + 1 == at || !item_is(items, i, "::")))
      return false;
  return item_is(items, 0, "static") && item_is(items, at + 1, "=");
}

static void add_words(Expander *expander, const GPtrArray *items, Place call) {
  for (guint at = 0; at < items->len; at++) {
    const Item *item = items->pdata[at];
    if (!item->is_word || (item->count == 1 && !item->was_argument && !item->pieces->is_argument))
      continue;
    g_autoptr(GString) qualifier = g_string_new("");
    guint first = at;
    for (; first >= 2 && item_is(items, first - 1, "::"); first -= 2) {
      const Item *outer = items->pdata[first - 2];
      if (!outer->is_word || !strcmp(outer->text, "return") || !strcmp(outer->text, "case"))
        break;
      g_string_prepend(g_string_prepend(qualifier, qualifier->len ? "::" : ""), outer->text);
    }
    CxxWord *word = ARENA_KEEP(expander->arena, CxxWord, .text = item->text,
                               .qualifier = qualifier->len ? intern_string(qualifier->str) : NULL,
                               .is_member_access = item_is(items, first - 1, ".") ||
                                                   item_is(items, first - 1, "->"),
                               .is_variable = is_static_variable(items, at), .pieces = item->pieces,
                               .count = item->count, .call = call, .paste = item->paste);
    g_ptr_array_add(expander->words, word);
  }
}

// Returns the last token of the call.
static int read_call(Expander *expander, Tokens tokens, int name, const CxxDefine *define) {
  int opener = tokens_step(tokens, name, 1);
  int last = !define->parameters              ? name
             : tokens_is(tokens, opener, "(") ? tokens_partner(tokens, opener)
                                              : -1;
  if (last < 0)
    return name;
  int first = name;
  while (tokens_is(tokens, first - 1, "::") && tokens_is_word(tokens, first - 2))
    first -= 2;
  GPtrArray *items = arena_list(expander->arena);
  for (int at = first; at <= last; at++)
    if (tokens.items[at].kind != TOKEN_COMMENT && !tokens.items[at].in_directive)
      g_ptr_array_add(items, item_of(expander->arena, &tokens.items[at], at > name));
  GPtrArray *output = arena_list(expander->arena);
  expander->budget = MOST_ITEMS;
  expand(expander, items, NULL, output);
  add_words(expander, output, tokens.items[name].place);
  return last;
}

static void read_file(Expander *expander, const Source *source, unsigned depth);

static void read_include(Expander *expander, Place quoted, unsigned depth) {
  const char *name = intern(place_text(quoted) + 1, MAX(quoted.length, 2) - 2);
  const CxxStandIn *stand_in = expander->stand_in;
  if (stand_in && stand_in->fits(name, stand_in->context)) {
    read_file(expander, stand_in->source, depth + 1);
    return;
  }
  EACH(const CxxInclude, include, cxx_graph_includes(expander->macros->graph, quoted.source->path))
    if (include->name == name && include->path && cxx_is_fragment(include->path))
      read_file(expander, snapshot_read(expander->macros->snapshot, include->path), depth + 1);
}

static void read_directive(Expander *expander, Tokens tokens, int hash, const char *guard,
                           unsigned depth) {
  const CxxDefine *define = cxx_define_at(expander->arena, tokens, hash);
  const char *name = text_at(tokens, hash + 2);
  // A fragment's default gives way to what its includer has defined.
  if (define && !(name == guard && g_hash_table_contains(expander->defined, name)))
    g_hash_table_insert(expander->defined, (char *)name, (CxxDefine *)define);
  else if (tokens_is(tokens, hash + 1, "undef"))
    g_hash_table_remove(expander->defined, name);
  else if (tokens_is(tokens, hash + 1, "include") && hash + 2 < tokens.count)
    read_include(expander, tokens.items[hash + 2].place, depth);
}

static void read_file(Expander *expander, const Source *source, unsigned depth) {
  if (!source || depth > DEEPEST_INCLUDE)
    return;
  Tokens tokens = tokens_of(expander->arena, source, LANGUAGE_CXX);
  const char *guard = NULL;
  for (int at = 0; at < tokens.count; at++) {
    if (tokens.items[at].starts_directive) {
      guard = tokens_is(tokens, at + 1, "ifndef") ? text_at(tokens, at + 2) : guard;
      read_directive(expander, tokens, at, guard, depth);
      at = cxx_directive_end(tokens, at) - 1;
    } else if (tokens_is_word(tokens, at) && define_of(expander, text_at(tokens, at))) {
      at = read_call(expander, tokens, at, define_of(expander, text_at(tokens, at)));
    }
  }
}

GPtrArray *cxx_macros_expand(CxxMacros *macros, Arena *arena, const char *path,
                             const CxxStandIn *stand_in) {
  EACH(const char, header, cxx_graph_reach(macros->graph, path))
    if (header != path && !cxx_is_fragment(header))
      read_header(macros, header);
  Expander expander = {macros, arena, path, stand_in, arena_table(arena), arena_list(arena)};
  read_file(&expander, snapshot_read(macros->snapshot, path), 0);
  return expander.words;
}

static GHashTable *pasted_pieces(CxxMacros *macros, const char *path) {
  g_autoptr(Arena) scratch = arena_new();
  GHashTable *pieces = place_table(macros->arena);
  const GPtrArray *words = cxx_macros_expand(macros, scratch, path, NULL);
  EACH(const CxxWord, word, words)
    for (unsigned i = 0; word->count > 1 && i < word->count; i++)
      if (word->pieces[i].is_argument && !g_hash_table_contains(pieces, &word->pieces[i].place))
        g_hash_table_add(pieces, place_keep(macros->arena, word->pieces[i].place));
  EACH(const CxxWord, word, words)
    if (word->count == 1)
      g_hash_table_remove(pieces, &word->pieces->place);
  return pieces;
}

bool cxx_macros_only_paste(CxxMacros *macros, Place argument) {
  const char *path = argument.source->path;
  if (!g_hash_table_contains(macros->pieces, path))
    g_hash_table_insert(macros->pieces, (char *)path, pasted_pieces(macros, path));
  return g_hash_table_contains(g_hash_table_lookup(macros->pieces, path), &argument);
}
