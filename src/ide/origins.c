#include "ide/origins.h"

#include "base/paths.h"
#include "base/patterns.h"
#include "base/words.h"
#include "check/elsewhere.h"
#include "check/summary.h"
#include "cxx/names.h"
#include "links/owners.h"

#include <string.h>

enum { MOST_GUESSES = 8, SHORTEST_TELLING_WORD = 3 };

typedef struct {
  Program *program;
  Place word;
  const char *name;
  const CxxSighting *sighting; // NULL outside the code of C++.
} OriginSearch;

static bool is_targets(Program *program, const TdRootOutline *root) {
  return conventions_target_of(conventions_of(program), root->spec.path) != NULL;
}

static bool owns_test(const OriginSearch *search, const TdRootOutline *root) {
  const char *folder = path_folder(root->spec.path);
  const Source *test = search->word.source;
  const Owners *owners = owners_of(search->program);
  LinkHome home = {root->spec.path, folder, .target = intern_string(path_base(folder))};
  return owners_by_path(owners, &home, test->path) == OWNED ||
         owners_by_triples(owners, &home, test->text, test->length, &(bool){false}) == OWNED;
}

static bool is_own(const OriginSearch *search, const TdRootOutline *root) {
  const char *path = search->word.source->path;
  return path_is_under(path, path_folder(root->spec.path)) ||
         (path_is_test(path) && is_targets(search->program, root) && owns_test(search, root));
}

static bool has_word(const OriginSearch *search, const TdRootOutline *root) {
  EACH(const Source, source, root->sources)
    if (path_folder(source->path) == path_folder(root->spec.path) &&
        search->word.length >= SHORTEST_TELLING_WORD && strstr(source->text, search->name))
      return !is_targets(search->program, root);
  return false;
}

static bool is_included(const OriginSearch *search, const TdRootOutline *root) {
  g_autoptr(Arena) scratch = arena_new();
  EACH(const char, folder,
       search->sighting
           ? elsewhere_generated_folders(scratch, search->program, search->word.source->path)
           : NULL)
    if (path_ends_with(path_folder(root->spec.path), folder))
      return true;
  return false;
}

static bool fits_code(const OriginSearch *search, const Spelling *spelling) {
  const CxxSighting *use = search->sighting;
  if (use->qualifier && spelling->scope && spelling->row->kind == LINK_GENERATED &&
      !glob_matches(cxx_scope_tail(spelling->scope), cxx_scope_tail(use->qualifier)))
    return false;
  const char *unprefixed = spelling->row->macro ? strchr(search->name, '_') : NULL;
  return !strcmp(spelling->text, unprefixed ? unprefixed + 1 : search->name);
}

// `arith.addi` and `fadd.s` are longer than the word.
static bool fits_text(const OriginSearch *search, const Spelling *spelling) {
  Place word = search->word;
  size_t length = strlen(spelling->text);
  for (const char *at = spelling->text; (at = strstr(at, search->name)); at++) {
    size_t before = (size_t)(at - spelling->text);
    if (before <= word.offset && !strncmp(place_text(word) - before, spelling->text, length) &&
        word_stands_alone(word.source->text, word.offset - before, length))
      return true;
  }
  return false;
}

static IdeOrigin find_in(const OriginSearch *search, const RootSummary *summary) {
  const Spelling *best = NULL;
  EACH(const Spelling, spelling, summary->spellings)
    if ((search->sighting ? fits_code : fits_text)(search, spelling) &&
        (!best || strlen(spelling->text) > strlen(best->text)))
      best = spelling;
  const RecordSummary *record =
      best ? g_hash_table_lookup(summary->record_named, best->record) : NULL;
  if (!record)
    return (IdeOrigin){0};
  GPtrArray *places = arena_list(program_arena(search->program));
  g_ptr_array_add(places, record->statements->pdata[0]);
  list_add_once(places, record->statements->pdata[record->statements->len - 1]);
  return (IdeOrigin){record->name, places, search->sighting || record->name == search->name};
}

static int compare_roots(const void *a, const void *b, void *path) {
  const TdRootOutline *first = *(TdRootOutline *const *)a;
  const TdRootOutline *second = *(TdRootOutline *const *)b;
  int nearer = (int)path_shared_depth(second->spec.path, path) -
               (int)path_shared_depth(first->spec.path, path);
  return nearer ? nearer : (int)first->sources->len - (int)second->sources->len;
}

static IdeOrigin find_among(const OriginSearch *search, GPtrArray *roots) {
  Program *program = search->program;
  g_ptr_array_sort_with_data(roots, compare_roots, (char *)search->word.source->path);
  SummaryQuery query = {search->sighting ? 1U << LINK_GENERATED | 1U << LINK_MEMBER
                                         : 1U << LINK_TEXT};
  IdeOrigin origin = {0};
  for (guint i = 0; i < MIN(roots->len, MOST_GUESSES) && !origin.record; i++) {
    GPtrArray *one = arena_list(program_arena(program));
    g_ptr_array_add(one, roots->pdata[i]);
    origin = find_in(
        search, summaries_of(program, td_project_bind(program_td(program), one), query)->pdata[0]);
  }
  return origin;
}

IdeOrigin ide_origin(Program *program, Place word) {
  static bool (*const guesses[])(const OriginSearch *, const TdRootOutline *) = {is_own, has_word,
                                                                                 is_included};
  Arena *arena = program_arena(program);
  OriginSearch search = {program, word, place_intern(word)};
  if (language_of(word.source->path) == LANGUAGE_CXX) {
    const CxxSighting *sighting = cxx_outline_at(arena, word);
    search.sighting = sighting && sighting->role == ROLE_UNDECLARED ? sighting : NULL;
  }
  IdeOrigin origin = {0};
  if (search.sighting && search.sighting->kind && !search.sighting->qualifier)
    return origin;
  GHashTable *tried = arena_table(arena);
  for (size_t i = 0; i < G_N_ELEMENTS(guesses) && !origin.record; i++) {
    GPtrArray *roots = arena_list(arena);
    EACH(TdRootOutline, root, td_project_outlines(program_td(program)))
      if (!path_is_test(root->spec.path) && guesses[i](&search, root) &&
          g_hash_table_add(tried, root))
        g_ptr_array_add(roots, root);
    origin = find_among(&search, roots);
  }
  return origin;
}
