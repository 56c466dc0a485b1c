// Whether a file may have an object of a generated class. It need not name the class, if it uses a
// giver: a name that a header or the C++ in TableGen declares with it.
//   FireOp getFiring();    struct State { FireOp last; };    using Hot = FireOp;

#include "base/patterns.h"
#include "base/words.h"
#include "cxx/names.h"
#include "links/reader.h"

enum { AS_FUNCTION = 1, AS_FIELD = 2, AS_TYPE = 4 };

enum { LONGEST_DECLARATION = 200 };

static void add(GHashTable *givers, const char *name, unsigned form) {
  if (!name)
    return;
  name = intern_string(name);
  form |= GPOINTER_TO_UINT(g_hash_table_lookup(givers, name));
  g_hash_table_insert(givers, (char *)name, GUINT_TO_POINTER(form));
}

static void add_declared(Arena *arena, GHashTable *givers, Place class) {
  const char *at = place_text(class);
  size_t lead = MIN(class.offset, LONGEST_DECLARATION);
  const char *before = arena_strndup(arena, at - lead, lead);
  at += class.length;
  const char *after = arena_strndup(arena, at, strnlen(at, LONGEST_DECLARATION));
  add(givers, pattern_find(arena, "\\A[\\s>&*]+(\\w+)\\s*\\(", after, 1), AS_FUNCTION);
  // An interface has the type and the name of a method as two strings.
  add(givers, pattern_find(arena, "\\A[ >&*]*\"\\s*,\\s*(/\\*.*?\\*/\\s*)?\"(\\w+)\"", after, 2),
      AS_FUNCTION);
  add(givers, pattern_find(arena, "\\A[\\s>&*]+(\\w+)\\s*(;|= *\\{|= *nullptr)", after, 1),
      pattern_matches("\\btypedef [^;]*\\z", before) ? AS_TYPE : AS_FIELD);
  add(givers, pattern_find(arena, "\\busing\\s+(\\w+)\\s*=[^;]*\\z", before, 1), AS_TYPE);
}

static GHashTable *givers_of(Arena *arena, Program *program, const char *class) {
  GHashTable *givers = arena_string_table(arena);
  for (const Language *language =
           (const Language[]){LANGUAGE_TABLEGEN, LANGUAGE_CXX, LANGUAGE_TEXT};
       *language != LANGUAGE_TEXT; language++)
    EACH(const char, path, program_paths(program, class, *language)) {
      const Source *source =
          cxx_is_source(path) ? NULL : snapshot_read(program_snapshot(program), path);
      g_autoptr(Arena) scratch = arena_new();
      EACH(const Place, place, source ? word_places(scratch, source_whole(source), class) : NULL)
        add_declared(scratch, givers, *place);
    }
  return givers;
}

static bool givers_are_used(GHashTable *givers, const Source *source) {
  g_autoptr(Arena) scratch = arena_new();
  EACH(const Place, word,
       g_hash_table_size(givers) ? word_places_among(scratch, source, givers) : NULL) {
    const char *at = place_text(*word);
    unsigned form = AS_TYPE | (at[word->length] == '(' ? AS_FUNCTION : 0) |
                    (word->offset && strchr(".>", at[-1]) ? AS_FIELD : 0);
    if (form & GPOINTER_TO_UINT(g_hash_table_lookup(givers, place_intern(*word))))
      return true;
  }
  return false;
}

static bool has_word(Reader *reader, const char *path, const char *word) {
  const Source *source = path ? snapshot_read(program_snapshot(reader->program), path) : NULL;
  const char *text = source ? source->text : "";
  for (const char *at = text; (at = strstr(at, word)); at++)
    if (at == text || !is_word_char(at[-1]))
      return true;
  return false;
}

static bool names_namespace_of(Reader *reader, const char *path, const char *scope) {
  const char *space = reader_namespace_of(scope);
  for (const char *const *end = (const char *const[]){"::", ";", " {", NULL}; *end; end++)
    if (has_word(reader, path, arena_printf(reader->view_arena, "%s%s", space, *end)))
      return true;
  return false;
}

static GHashTable *givers_for(Reader *reader, const Derived *derived) {
  const char *class = intern_string(cxx_scope_tail(derived->scopes->pdata[0]));
  if (!g_hash_table_contains(reader->givers, class))
    g_hash_table_insert(reader->givers, (char *)class,
                        givers_of(reader->arena, reader->program, class));
  return g_hash_table_lookup(reader->givers, class);
}

static bool uses_giver(Reader *reader, const Derived *derived, const Source *source) {
  GHashTable *givers = givers_for(reader, derived);
  GHashTable *given = reader_view(reader, source)->given;
  if (!g_hash_table_contains(given, givers))
    g_hash_table_insert(given, givers, GINT_TO_POINTER(givers_are_used(givers, source)));
  return g_hash_table_lookup(given, givers);
}

bool reader_may_be_alias(Reader *reader, const Derived *derived, const char *class) {
  return derived->scopes && derived->scopes->len &&
         (GPOINTER_TO_UINT(
              g_hash_table_lookup(givers_for(reader, derived), cxx_scope_tail(class))) &
          AS_TYPE);
}

// To have an object of the class, a file must name it, include a header that does, or use what is
// declared with it. A header's template may be given one, and generated accessors return a
// dialect's types.
bool reader_may_have_object(Reader *reader, const Derived *derived, NameUse use) {
  const char *path = use.holder ? use.holder->path : use.sighting->place.source->path;
  if (use.kind == USE_EXPANDED || use.holder == derived->origin.source || !derived->has_rival ||
      !derived->scopes || (use.sighting->is_dependent && !use.holder && !cxx_is_source(path)))
    return true;
  EACH(const char, scope, derived->scopes) {
    const char *class = cxx_scope_tail(scope);
    if (has_word(reader, path, class) ||
        (derived->row->is_returned && names_namespace_of(reader, path, scope)))
      return true;
    EACH(const CxxInclude, include,
         use.holder ? NULL : cxx_graph_includes(program_graph(reader->program), path))
      if (include->path && !cxx_is_fragment(include->path) &&
          has_word(reader, include->path, class))
        return true;
  }
  return !use.holder && derived->scopes->len &&
         uses_giver(reader, derived, use.sighting->place.source);
}
