// Few files have a `##`, and the words beside it rule out most of those.
//   #define CASE(N) case Toy::N##_rr:            may build a name that ends in `_rr`

#include "refactor/follow/pasted.h"

#include "base/line-ends.h"
#include "base/parallel.h"
#include "base/paths.h"
#include "base/words.h"

#include <string.h>

// A shorter word beside a `##` is more likely a parameter than a piece of the name.
enum { SHORTEST_PIECE = 2 };

typedef struct {
  const char *path, *macro;
  const Derived *derived; // NULL if the file need not be shown to reach it.
} Site;

typedef struct {
  Arena *arena;
  GHashTable *heads, *tails, *scopes; // Keyed by text; the values are a Derived.
  GPtrArray *folders, *sites;
  GMutex lock;
} Scan;

static const char *word_before(const char *text, const char **at) {
  const char *end = *at;
  while (end > text && strchr(" \t", end[-1]))
    end--;
  for (*at = end; *at > text && is_word_char((*at)[-1]);)
    --*at;
  return intern(*at, (size_t)(end - *at));
}

static const char *word_after(const char *at) {
  at += strspn(at, " \t");
  size_t length = 0;
  while (is_word_char(at[length]))
    length++;
  return intern(at, length);
}

// NULL if the `##` is in no #define.
static const char *macro_around(const char *text, const char *at) {
  at = line_start_with_continuations(text, at);
  at += strspn(at, "\xEF\xBB\xBF \t#");
  return g_str_has_prefix(at, "define") ? word_after(at + strlen("define")) : NULL;
}

static void scan_file(const char *path, const char *text, size_t length, void *context) {
  Scan *scan = context;
  const char *last = NULL;
  for (const char *at = text; (at = memchr(at, '#', length - (size_t)(at - text))); at++) {
    if (at[1] != '#')
      continue;
    const char *start = at++;
    const char *left = word_before(text, &start);
    bool is_qualified = start - text > 2 && start[-1] == ':' && start[-2] == ':';
    start -= is_qualified ? 2 : 0;
    bool is_sure = is_qualified && g_hash_table_contains(scan->scopes, word_before(text, &start));
    EACH(const char, folder, scan->folders)
      is_sure |= path_is_under(path, folder);
    const Derived *derived = g_hash_table_lookup(scan->heads, left);
    derived = derived ? derived : g_hash_table_lookup(scan->tails, word_after(at + 1));
    const char *macro = is_sure || derived ? macro_around(text, at) : NULL;
    if (!macro || macro == last)
      continue;
    last = macro;
    HOLD_LOCK(&scan->lock);
    g_ptr_array_add(scan->sites,
                    ARENA_KEEP(scan->arena, Site, path, macro, is_sure ? NULL : derived));
  }
}

static void expect(Scan *scan, Derived *derived) {
  EACH(const char, scope, derived->scopes)
    g_hash_table_add(scan->scopes, (char *)cxx_scope_tail(scope));
  if (derived->row && derived->home->target && !derived->is_shared)
    list_add_once(scan->folders, derived->home->folder);
  size_t length = strlen(derived->old);
  for (size_t cut = SHORTEST_PIECE; cut < length; cut++) {
    g_hash_table_insert(scan->heads, arena_strndup(scan->arena, derived->old, cut), derived);
    g_hash_table_insert(scan->tails, (char *)derived->old + length - cut, derived);
  }
}

static int by_path(const void *a, const void *b) {
  return strcmp((*(const Site *const *)a)->path, (*(const Site *const *)b)->path);
}

void paste_sites_add(Program *program, Reader *reader, const GPtrArray *derived, GPtrArray *paths) {
  g_autoptr(Arena) arena = arena_new();
  Scan scan = {arena,
               arena_string_table(arena),
               arena_string_table(arena),
               arena_string_table(arena),
               arena_list(arena),
               arena_list(arena)};
  EACH(Derived, one, derived)
    expect(&scan, one);
  GPtrArray *files = arena_list(arena);
  EACH(char, path, search_pasters(program_search(program), program_snapshot(program)))
    if (!path_is_test(path))
      g_ptr_array_add(files, path);
  snapshot_scan(program_snapshot(program), "Reading macros", files, scan_file, &scan);
  g_ptr_array_sort(scan.sites, by_path);
  GPtrArray *exported = arena_list(arena);
  EACH(const Site, site, scan.sites) {
    if (site->derived && !reader_reaches(reader, site->derived, site->path))
      continue;
    list_add_once(paths, site->path);
    const Source *source = snapshot_read(program_snapshot(program), site->path);
    if (!cxx_is_source(site->path) && source &&
        !strstr(source->text, arena_printf(arena, "#undef %s", site->macro)))
      list_add_once(exported, site->macro);
  }
  CxxGraph *graph = program_graph(program);
  EACH(const char, macro, exported)
    search_expect(program_search(program), macro);
  EACH(const Site, site, scan.sites)
    EACH(const Source, caller,
         g_ptr_array_find(exported, site->macro, NULL)
             ? program_sources(program, site->macro, LANGUAGE_CXX)
             : NULL)
      if (cxx_is_fragment(caller->path) || cxx_graph_sees(graph, caller->path, site->path))
        list_add_once(paths, caller->path);
}
