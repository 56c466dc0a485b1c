#include "links/row-struct.h"

#include "base/paths.h"

#include <string.h>

Place row_struct_type(Program *program, const char *type, const char *table_path) {
  Place nearest = NOWHERE;
  unsigned best = 0;
  EACH(const CxxSighting, sighting, cxx_index_sightings(program_cxx(program), type)) {
    unsigned nearness = 1 + path_shared_depth(sighting->place.source->path, table_path);
    if (!cxx_defines_type(sighting) || nearness < best)
      continue;
    nearest = nearness > best ? sighting->place : NOWHERE;
    best = nearness;
  }
  return nearest;
}

static void add_bases(GPtrArray *types, Place type) {
  g_autoptr(Arena) scratch = arena_new();
  Tokens tokens = tokens_of(scratch, type.source, LANGUAGE_CXX);
  for (int at = tokens_index_at(tokens, type.offset) + 1;
       at < tokens.count && !TOKENS_IS_ANY(tokens, at, "{", ";"); at++)
    if (tokens_is_word(tokens, at) && TOKENS_IS_ANY(tokens, at + 1, "{", ","))
      list_add_once(types, place_intern(tokens.items[at].place));
}

Place row_struct_member(Program *program, const char *type, const char *member,
                        const char *table_path) {
  g_autoptr(GPtrArray) types = g_ptr_array_new();
  g_ptr_array_add(types, (char *)type);
  EACH(const char, name, types) {
    Place definition = row_struct_type(program, name, table_path);
    if (!definition.source)
      continue;
    EACH(const CxxSighting, sighting, cxx_index_sightings(program_cxx(program), member))
      if (sighting->place.source == definition.source && sighting->kind == KIND_MEMBER &&
          !strcmp(cxx_scope_tail(sighting->scope), name))
        return sighting->place;
    add_bases(types, definition);
  }
  return NOWHERE;
}
