#include "program/respelling.h"

#include "base/parallel.h"
#include "base/word-finder.h"
#include "td-sema/dialect.h"

#include <string.h>

// What one file has of the names, in code.
typedef struct {
  GPtrArray *respelled; // Old names.
  GPtrArray *kept;      // Old names that it still has afterwards, and new ones that it had before.
} FileNames;

struct Respelling {
  Arena *arena;
  Program *before;
  GHashTable *new_of, *old_of;
  GHashTable *changed;   // The places of the tokens that differ.
  GHashTable *defs;      // The old names that a def has.
  GHashTable *rewritten; // The sources in which more has changed.
  bool is_one_to_one;
  const WordFinder *finder;
  GHashTable *files; // Source -> FileNames.
  GMutex lock;       // Guards that.
};

// Whether the identifier is a name in every root, and never text or a piece of a record's name.
static bool is_mere_name(Respelling *respelling, Place place) {
  const GPtrArray *sites = td_project_sites(program_td(respelling->before), place);
  EACH(const TdSite, site, sites) {
    const TdDecl *decl = td_slot(site->unit, site->node);
    if (site->node->kind != TD_IDENTIFIER)
      return false;
    if (site->node->role == TD_AS_NAME && td_parent(site->node)->kind == TD_ASSIGNMENT)
      continue;
    if (!decl || decl->kind == TD_DECL_DEFM || (decl->kind == TD_DECL_DEF && decl->owner) ||
        (decl->kind >= TD_MEANS_TEXT && decl->kind != TD_MEANS_SOME_FIELD))
      return false;
    if (decl->kind == TD_DECL_DEF)
      g_hash_table_add(respelling->defs, (char *)site->node->text);
  }
  return sites->len > 0;
}

static bool add_pair(Respelling *respelling, const Token *was, const Token *is) {
  if (was->kind != TOKEN_WORD || is->kind != TOKEN_WORD || was->in_directive)
    return false;
  char *old = (char *)place_intern(was->place);
  char *new = (char *)place_intern(is->place);
  g_hash_table_add(respelling->changed, place_keep(respelling->arena, was->place));
  if (!g_hash_table_contains(respelling->new_of, old)) {
    g_hash_table_insert(respelling->new_of, old, new);
    respelling->is_one_to_one &= g_hash_table_insert(respelling->old_of, new, old) &&
                                 !td_name_objection(new, program_dialect(respelling->before));
  }
  respelling->is_one_to_one &= g_hash_table_lookup(respelling->new_of, old) == new;
  return is_mere_name(respelling, was->place);
}

static bool are_alike(Place a, Place b) {
  return a.length == b.length && !memcmp(place_text(a), place_text(b), a.length);
}

// Space may grow or shrink, but not come or go: `- 1` is not `-1`.
static bool is_joined(Tokens tokens, int index) {
  return index > 0 && place_end(tokens.items[index - 1].place) == tokens.items[index].place.offset;
}

static bool compare_file(Respelling *respelling, const Source *was, const Source *is) {
  g_autoptr(Arena) scratch = arena_new();
  Tokens old = tokens_of(scratch, was, LANGUAGE_TABLEGEN);
  Tokens new = tokens_of(scratch, is, LANGUAGE_TABLEGEN);
  for (int i = 0; i < old.count && old.count == new.count; i++) {
    const Token *a = &old.items[i];
    const Token *b = &new.items[i];
    if (a->kind != b->kind || a->starts_line != b->starts_line ||
        (a->kind != TOKEN_COMMENT && is_joined(old, i) != is_joined(new, i)))
      return false;
    if (a->kind != TOKEN_COMMENT && !are_alike(a->place, b->place) && !add_pair(respelling, a, b))
      return false;
  }
  return old.count == new.count;
}

Respelling *respelling_find(Program *before, Program *after, const GPtrArray *sources) {
  Arena *arena = program_arena(before);
  Respelling *respelling = ARENA_KEEP(arena, Respelling, arena, before, arena_table(arena),
                                      arena_table(arena), place_table(arena), arena_table(arena),
                                      arena_table(arena), true, .files = arena_table(arena));
  EACH(const Source, source, sources) {
    const Source *changed = snapshot_read(program_snapshot(after), source->path);
    if (!changed || !compare_file(respelling, source, changed))
      g_hash_table_add(respelling->rewritten, (Source *)source);
  }
  GPtrArray *words = table_keys(arena, respelling->new_of);
  EACH(char, new, table_keys(arena, respelling->old_of)) {
    if (g_hash_table_contains(respelling->new_of, new))
      return NULL;
    g_ptr_array_add(words, new);
  }
  respelling->finder = words->len ? word_finder_new(arena, words, 0) : NULL;
  return respelling->is_one_to_one ? respelling : NULL;
}

bool respelling_covers(const Respelling *respelling, const Source *source) {
  return !g_hash_table_contains(respelling->rewritten, source);
}

typedef struct {
  Respelling *respelling;
  const Source *source;
  FileNames *names;
} FileSearch;

static void add_word(const char *word, size_t offset, void *context) {
  const FileSearch *search = context;
  Respelling *respelling = search->respelling;
  Place place = {search->source, (uint32_t)offset, (uint32_t)strlen(word)};
  if (g_hash_table_contains(respelling->changed, &place))
    g_ptr_array_add(search->names->respelled, (char *)word);
  else if (concordance_setting(td_project_concordance(program_td(respelling->before)), place,
                               LANGUAGE_TABLEGEN) == TOKEN_WORD)
    g_ptr_array_add(search->names->kept, (char *)word);
}

static const FileNames *names_in(Respelling *respelling, const Source *source) {
  FileNames *names = g_hash_table_lookup(respelling->files, source);
  if (names)
    return names;
  Arena *arena = respelling->arena;
  names = ARENA_KEEP(arena, FileNames, arena_list(arena), arena_list(arena));
  g_hash_table_insert(respelling->files, (Source *)source, names);
  if (respelling->finder)
    word_finder_each(respelling->finder, source->text, source->length, add_word,
                     &(FileSearch){respelling, source, names});
  return names;
}

bool respelling_spares(Respelling *respelling, const GPtrArray *sources, const RecordNames *names) {
  HOLD_LOCK(&respelling->lock);
  g_autoptr(GHashTable) respelled = g_hash_table_new(NULL, NULL);
  EACH(const Source, source, sources)
    if (!respelling_covers(respelling, source))
      return false;
  EACH(const Source, source, sources)
    EACH(char, old, names_in(respelling, source)->respelled)
      if (g_hash_table_add(respelled, old) &&
          !((record_names_hide(names, old) || !g_hash_table_contains(respelling->defs, old)) &&
            record_names_lack(names, g_hash_table_lookup(respelling->new_of, old))))
        return false;
  EACH(const Source, source, sources)
    EACH(const char, word, names_in(respelling, source)->kept)
      if (g_hash_table_contains(respelled, word) ||
          g_hash_table_contains(respelled, g_hash_table_lookup(respelling->old_of, word)))
        return false;
  return names->evaluates && !names->exposes_all;
}
