#include "ide/search.h"

#include "base/parallel.h"
#include "base/paths.h"
#include "base/words.h"
#include "ide/hover.h"
#include "td-eval/text.h"

#include <string.h>

enum { MOST_SYMBOLS = 1000, MOST_LIKELY_ROOTS = 3, SHORTEST_COMPUTED_QUERY = 4 };

typedef struct {
  Program *program;
  Arena *arena;
  const char *text;
  GPtrArray *symbols;
  GHashTable *seen; // A name and its place, as several roots make one record.
  GMutex lock;
} SymbolSearch;

static void add_symbol(SymbolSearch *search, IdeSymbol *symbol) {
  if (g_hash_table_add(search->seen,
                       arena_printf(search->arena, "%s %s %u", symbol->name,
                                    symbol->place.source->path, symbol->place.offset)))
    g_ptr_array_add(search->symbols, symbol);
}

static void search_file(void *path, void *context) {
  SymbolSearch *search = context;
  const Source *source = snapshot_read(program_snapshot(search->program), path);
  if (!source || request_is_cancelled(program_request(search->program)) ||
      !strcasestr(source->text, search->text))
    return;
  const TdFile *file = td_project_file(program_td(search->program), source);
  HOLD_LOCK(&search->lock);
  for (const TdNode *node = file->nodes + 1; node < file->nodes + file->nodes->size; node++) {
    if (node->kind == TD_PARAMETER || !td_declared_kind(node) ||
        !strcasestr(td_name(file, node), search->text))
      continue;
    IdeSymbol *symbol = ide_symbol_of(search->arena, file, node);
    const TdNode *owner =
        node->kind == TD_FIELD ? td_parent(node) : td_enclosing(node, TD_MULTICLASS);
    if (symbol) {
      symbol->detail = owner ? td_name(file, owner) : "";
      add_symbol(search, symbol);
    }
  }
}

static void search_records(SymbolSearch *search, const TdRoot *root) {
  g_autoptr(Arena) holder = arena_new();
  const Evaluation *evaluation =
      evaluation_of(search->program, holder, root, TRACE_NONE)->evaluation;
  EACH(const EvRecord, def, evaluation ? evaluation->defs : NULL) {
    if (def->is_anonymous || !strcasestr(ev_text(def->name), search->text))
      continue;
    TdSite statement = def->steps->site;
    add_symbol(search, ARENA_KEEP(search->arena, IdeSymbol,
                                  arena_printf(search->arena, "%s", ev_text(def->name)),
                                  td_name(statement.unit->file, statement.node), IDE_DEF,
                                  td_place(statement.unit->file, statement.node),
                                  ev_step_place(def->steps)));
  }
}

static int rank_of(const IdeSymbol *symbol, const char *text) {
  return strcmp(symbol->name, text) ? 1 + (strcasestr(symbol->name, text) > symbol->name) : 0;
}

static int compare_symbols(const void *a, const void *b, void *text) {
  const IdeSymbol *first = *(IdeSymbol *const *)a;
  const IdeSymbol *second = *(IdeSymbol *const *)b;
  int order = rank_of(first, text) - rank_of(second, text);
  order = order ? order : strcmp(first->name, second->name);
  return order ? order : place_compare(first->place, second->place);
}

static GPtrArray *roots_to_evaluate(const IdeQuestion *question, const SymbolSearch *search) {
  GPtrArray *roots = arena_list(search->arena);
  EACH(const Source, buffer, question->buffers) {
    const IdeView *view = ide_view_open(question, buffer->path);
    GPtrArray *outlines = arena_list(search->arena);
    EACH(TdRootOutline, outline, view ? td_project_outlines(program_td(search->program)) : NULL)
      if (outline->spec.path == view->root->path)
        g_ptr_array_add(outlines, outline);
    EACH(const TdRoot, root, td_project_bind(program_td(search->program), outlines))
      list_add_once(roots, root);
  }
  bool may_be_computed = is_word(search->text) && strlen(search->text) >= SHORTEST_COMPUTED_QUERY;
  EACH(const IdeSymbol, symbol, search->symbols)
    may_be_computed &= symbol->kind == IDE_DEFM || rank_of(symbol, search->text) > 0;
  guint most = roots->len + MOST_LIKELY_ROOTS;
  EACH(const TdRoot, root,
       may_be_computed ? traced_roots_for(search->program, intern_string(search->text), NULL)
                       : NULL)
    if (roots->len < most)
      list_add_once(roots, root);
  return roots;
}

GPtrArray *ide_search_symbols(const IdeQuestion *question, const char *text) {
  Arena *arena = arena_child(question->arena);
  SymbolSearch search = {ide_program(question), arena, text, arena_list(arena),
                         arena_string_table(arena)};
  if (!search.program)
    return search.symbols;
  GPtrArray *paths = arena_list(arena);
  EACH(char, path, snapshot_files_in(program_snapshot(search.program), LANGUAGE_TABLEGEN))
    if (!path_is_test_input(path))
      g_ptr_array_add(paths, path);
  parallel_each("Parsing TableGen", paths, search_file, &search);
  EACH(const TdRoot, root, *text ? roots_to_evaluate(question, &search) : NULL)
    search_records(&search, root);
  g_ptr_array_sort_with_data(search.symbols, compare_symbols, (char *)text);
  g_ptr_array_set_size(search.symbols, (int)MIN(search.symbols->len, MOST_SYMBOLS));
  return search.symbols;
}

IdeSymbol *ide_symbol_of_record(Arena *arena, const TdRecord *record) {
  TdSite statement = record->statement;
  IdeSymbol *symbol = ide_symbol_of(arena, statement.unit->file, statement.node);
  if (symbol)
    symbol->detail = ide_header(arena, statement.unit->file, statement.node);
  return symbol;
}

GPtrArray *ide_search_heirs(const IdeQuestion *question, const TdRecord *record) {
  Arena *arena = question->arena;
  SymbolSearch search = {ide_program(question), arena, "", arena_list(arena),
                         arena_string_table(arena)};
  Place own = td_site_place(record->decl->site);
  GPtrArray *sources = arena_list(arena);
  g_ptr_array_add(sources, (Source *)own.source);
  EACH(const TdRoot, root, search.program ? program_affected_roots(search.program, sources) : NULL)
    EACH(const TdRecord, heir, root->records)
      EACH(const TdRecord, parent, heir->parents) {
        IdeSymbol *symbol = parent->decl->name == record->decl->name &&
                                    !place_compare(td_site_place(parent->decl->site), own)
                                ? ide_symbol_of_record(arena, heir)
                                : NULL;
        if (symbol)
          add_symbol(&search, symbol);
      }
  return search.symbols;
}
