// A word in a string is a use of a symbol only where a link says so:
//   let Fields = ["Lat"];                  the field `Lat` of the table's rows
//   Predicate<"Subtarget->hasVec()">       the method of the target's Subtarget

#include "base/words.h"
#include "refactor/select/embedded.h"
#include "refactor/select/reference.h"

static const Occurrence *resolve(Program *program, const char *name, Place word) {
  if (!place_is_tablegen(word))
    cxx_index_want_unless_plain(program_cxx(program), name, word.source->path);
  return occurrence_at(program, name, word);
}

static const Symbol *embedded_symbol(Program *program, const EmbeddedWord *embedded) {
  const Fragment *fragment = embedded->first;
  EACH(const Binding, binding, embedded->bindings)
    EACH(const Place, declaration, binding->declarations) {
      const Occurrence *own = resolve(program, fragment->name, *declaration);
      SymbolGroup *group = group_new(program, fragment->name, (Anchor){*declaration});
      if (own && embedded_follow(program, group) &&
          group_anchor_for(program, group, fragment->place))
        return own->symbol;
    }
  return NULL;
}

static const Symbol *linked_symbol(Program *program, const char *name, Place word) {
  const GPtrArray *columns = group_symbols(program, group_new(program, name, (Anchor){word}));
  if (columns->len)
    return columns->pdata[0];
  if (!embedded_is_bound(program, word))
    return NULL;
  EACH(const EmbeddedWord, embedded, embedded_words(program, name))
    if (place_compare(embedded->first->place, word) == 0)
      return embedded_symbol(program, embedded);
  return NULL;
}

const Symbol *symbol_at(Program *program, Place place) {
  Place word = word_around(place);
  if (!word.length || language_of(word.source->path) == LANGUAGE_TEXT)
    return NULL;
  const char *name = place_intern(word);
  const Occurrence *own = resolve(program, name, word);
  if (own && own->role == ROLE_STRING && place_is_tablegen(word))
    return linked_symbol(program, name, word);
  return own ? own->symbol : NULL;
}
