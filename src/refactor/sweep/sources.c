// The files that the sweep reads. A target's `R4` is in thousands, and counts only in those that
// are the target's own or say something of it.

#include "base/name-parts.h"
#include "base/parallel.h"
#include "base/words.h"
#include "refactor/sweep/holds.h"

#include <string.h>

typedef struct {
  GPtrArray *reaches, *of_short_names;
  GPtrArray *confined_reaches, *scopes; // Of the names that are not distinctive, and one target's.
  GHashTable *words, *confined_words;
} Wanted;

static void add_name(Sweep *sweep, Wanted *wanted, const LostName *lost) {
  const char *origin = lost->origin.source->path;
  Reach *reach = reach_of(sweep->program, origin);
  bool is_distinctive = name_is_distinctive(lost->old);
  bool is_confined = !is_distinctive && reach_is_private(reach);
  list_add_once(wanted->reaches, reach);
  if (is_confined)
    list_add_once(wanted->confined_reaches, reach);
  EACH(const char, scope, is_confined ? lost->scopes : NULL)
    if (!reach_is_spoken_of(reach, scope, strlen(scope)))
      list_add_once(wanted->scopes, intern_string(arena_printf(sweep->arena, "%s::", scope)));
  if (strlen(lost->old) < SHORTEST_LOOSE)
    list_add_once(wanted->of_short_names, reach);
  if (lost->stem)
    g_hash_table_add(reach_is_private(reach) ? wanted->confined_words : wanted->words,
                     (char *)lost->stem);
  if (lost->stem && reach_is_private(reach))
    list_add_once(wanted->confined_reaches, reach);
  EACH(char, word, sweep_words_for(sweep->arena, lost->old)) {
    g_hash_table_add(is_confined ? wanted->confined_words : wanted->words, word);
    if (word == lost->old || is_distinctive)
      g_ptr_array_add(sweep->verdicts->sought,
                      ARENA_KEEP(sweep->arena, Sought, word, origin, lost->step));
  }
}

typedef struct {
  const Wanted *wanted;
  GHashTable *paths;
  GMutex lock;
} Sifting;

// One pass serves all scopes, as each ends in `::`.
static bool names_scope(const char *text, const GPtrArray *scopes) {
  for (const char *at = scopes->len ? strchr(text, ':') : NULL; at; at = strchr(at + 1, ':'))
    EACH(const char, scope, at > text && at[-1] == ':' ? scopes : NULL) {
      size_t length = strlen(scope);
      if ((size_t)(at + 1 - text) >= length && !memcmp(at + 1 - length, scope, length))
        return true;
    }
  return false;
}

static void sift_file(const char *path, const char *text, size_t length, void *context) {
  Sifting *sifting = context;
  bool is_near = names_scope(text, sifting->wanted->scopes);
  EACH(const Reach, reach, sifting->wanted->confined_reaches)
    is_near = is_near || reach_is_spoken_of(reach, text, length);
  HOLD_LOCK(&sifting->lock);
  if (is_near)
    g_hash_table_add(sifting->paths, (char *)path);
}

static void add_confined(Sweep *sweep, const Wanted *wanted, GHashTable *paths) {
  GPtrArray *far = arena_list(sweep->arena);
  EACH(char, path, program_paths_with_any(sweep->program, wanted->confined_words)) {
    bool is_near = language_of(path) == LANGUAGE_TABLEGEN;
    bool is_ruled_out = true;
    EACH(Reach, reach, g_hash_table_contains(paths, path) ? NULL : wanted->confined_reaches) {
      is_ruled_out &= reach_rules_out(reach, path);
      is_near = is_near || reach_owns_path(reach, path) ||
                (language_of(path) == LANGUAGE_CXX &&
                 (cxx_is_fragment(path) || reach_has_code(reach, path)));
    }
    if (is_near)
      g_hash_table_add(paths, path);
    else if (!is_ruled_out)
      g_ptr_array_add(far, path);
  }
  snapshot_scan(program_snapshot(sweep->program), "Reading tests", far, sift_file,
                &(Sifting){wanted, paths});
}

GPtrArray *sweep_sources(Sweep *sweep, const GPtrArray *lost_names) {
  Arena *arena = sweep->arena;
  Wanted wanted = {arena_list(arena), arena_list(arena),  arena_list(arena),
                   arena_list(arena), arena_table(arena), arena_table(arena)};
  EACH(const LostName, lost, lost_names)
    add_name(sweep, &wanted, lost);
  GPtrArray *sources = arena_list(arena);
  if (lost_names->len == 0)
    return sources;
  EACH(const char, word, table_keys(arena, wanted.confined_words))
    search_expect(program_search(sweep->program), word);
  GHashTable *found = arena_table(arena);
  EACH(char, path, program_paths_with_any(sweep->program, wanted.words))
    g_hash_table_add(found, path);
  add_confined(sweep, &wanted, found);
  Snapshot *snapshot = program_snapshot(sweep->program);
  EACH(const char, path,
       wanted.of_short_names->len ? snapshot_files(snapshot) : table_keys(arena, found)) {
    bool is_found = g_hash_table_contains(found, path);
    bool is_wanted = false;
    // A test in another target's folder may have our triple.
    EACH(Reach, reach, is_found ? wanted.reaches : wanted.of_short_names)
      is_wanted = is_wanted ||
                  (is_found ? language_of(path) == LANGUAGE_TEXT || !reach_rules_out(reach, path)
                            : reach_owns_path(reach, path));
    const Source *source =
        is_wanted && !reach_is_prose(sweep->program, path) ? snapshot_read(snapshot, path) : NULL;
    if (source && !memchr(source->text, '\0', source->length))
      g_ptr_array_add(sources, (Source *)source);
  }
  return sources;
}
