#include "links/givers.h"

#include "base/patterns.h"
#include "base/words.h"
#include "cxx/names.h"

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

GHashTable *givers_of(Arena *arena, Program *program, const char *class) {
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

bool givers_have_alias(GHashTable *givers, const char *name) {
  return GPOINTER_TO_UINT(g_hash_table_lookup(givers, name)) & AS_TYPE;
}

bool givers_are_used(GHashTable *givers, const Source *source) {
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
