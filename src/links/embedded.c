#include "links/embedded.h"

#include "base/paths.h"
#include "cxx/names.h"
#include "links/cache.h"

#include <string.h>

// How many folders below a root its hand-written C++ is looked for.
enum { DEEPEST_SUBFOLDER = 2 };

typedef struct {
  GPtrArray *all;
  GHashTable *by_place;
  guint taken; // Of the name's fragments.
} EmbeddedWords;

void embedded_add_roots(Program *program, const char *path, GPtrArray *roots) {
  GPtrArray *sources = arena_list(program_arena(program));
  const char *folder = path_folder(path);
  if (g_regex_match_simple("(^|/)include/", path, G_REGEX_RAW, 0))
    return;
  for (int up = 0; up <= DEEPEST_SUBFOLDER && sources->len == 0; up++, folder = path_folder(folder))
    EACH(const char, file, snapshot_files_in(program_snapshot(program), LANGUAGE_TABLEGEN))
      if (path_folder(file) == folder && snapshot_read(program_snapshot(program), file))
        g_ptr_array_add(sources, (Source *)snapshot_read(program_snapshot(program), file));
  // "x/Ops.cpp.inc" is made from x/Ops.td, wherever that lies.
  EACH(const CxxInclude, include, cxx_graph_includes(program_graph(program), path)) {
    g_autofree char *root =
        g_strdup_printf("%.*s.td", (int)strcspn(include->name, "."), include->name);
    g_autoptr(GPtrArray) files =
        include->path || !strchr(root, '/') ? NULL : snapshot_find(program_snapshot(program), root);
    EACH(const char, file, files)
      if (snapshot_read(program_snapshot(program), file))
        g_ptr_array_add(sources, (Source *)snapshot_read(program_snapshot(program), file));
  }
  EACH(const TdRoot, root, sources->len ? program_affected_roots(program, sources) : NULL)
    list_add_once(roots, root);
}

const GPtrArray *embedded_words(Program *program, const char *name) {
  Arena *arena = program_arena(program);
  EmbeddedWords *known = g_hash_table_lookup(link_cache(program)->embedded, name);
  if (!known) {
    known =
        ARENA_KEEP(arena, EmbeddedWords, .all = arena_list(arena), .by_place = place_table(arena));
    g_hash_table_insert(link_cache(program)->embedded, (char *)name, known);
  }
  for (const GPtrArray *fragments = fragments_of(program, name); known->taken < fragments->len;) {
    Fragment *fragment = fragments->pdata[known->taken++];
    EmbeddedWord *embedded = g_hash_table_lookup(known->by_place, &fragment->place);
    if (!embedded) {
      embedded = ARENA_KEEP(arena, EmbeddedWord, .first = fragment, .fragments = arena_list(arena),
                            .bindings = arena_list(arena));
      g_hash_table_insert(known->by_place, &fragment->place, embedded);
      g_ptr_array_add(known->all, embedded);
    }
    EACH(Binding, binding, bind_fragment(program, fragment)) {
      g_ptr_array_add(embedded->fragments, fragment);
      g_ptr_array_add(embedded->bindings, binding);
      embedded->is_settled = false;
    }
  }
  return known->all;
}

bool embedded_is_bound(Program *program, Place word) {
  GPtrArray *names = arena_list(program_arena(program));
  g_ptr_array_add(names, (char *)place_intern(word));
  fragments_gather(program, names, NULL);
  EACH(const EmbeddedWord, embedded, embedded_words(program, place_intern(word)))
    if (place_compare(embedded->first->place, word) == 0)
      return embedded->bindings->len > 0;
  return false;
}

const Reason *embedded_reason(Arena *arena, const Fragment *fragment) {
  return fragment->row ? reason_new(arena, LINK, fragment->row->id) : REASON(QUALIFIED_IN_STRING);
}

// One parse answers for the same call in all the fragments of a host.
void embedded_settle(Program *program, const Fragment *fragment, Binding *binding) {
  Place word = fragment->sighting->place;
  Place line = source_line(word.source, place_line(word));
  const char *start = place_text(word);
  while (start > place_text(line) && !strchr(" (!,&|", start[-1]))
    start--;
  bool is_simple = !memchr(start, ')', (size_t)(place_text(word) - start));
  g_autofree char *call = g_strdup_printf("%s %s %.*s", binding->host ? binding->host->path : "",
                                          fragment->row ? fragment->row->id : "",
                                          (int)(place_text(word) + word.length - start), start);
  const Binding *alike = is_simple ? g_hash_table_lookup(link_cache(program)->calls, call) : NULL;
  if (alike)
    *binding = *alike;
  else
    bind_by_parsing(program, fragment, binding);
  if (is_simple && binding->is_certain &&
      !cxx_is_overloaded(program_usage(program, fragment->name, LANGUAGE_CXX)))
    g_hash_table_insert(link_cache(program)->calls,
                        arena_printf(program_arena(program), "%s", call), binding);
}

const char *embedded_link_id(const Fragment *fragment) {
  return fragment->row ? fragment->row->id : "qualified-name";
}

bool embedded_can_name(const Symbol *symbol) {
  const Occurrence *declaration = symbol_declaration(symbol);
  return symbol->language == LANGUAGE_CXX && !declaration->is_local;
}
