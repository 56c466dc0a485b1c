// Each commit is read on its own, since a rename is plain there and buried in the whole range. What
// it renames is then traced back to the first commit, where a later rename overrides an earlier.

#include "infer/lineage.h"

#include "base/parallel.h"
#include "base/paths.h"
#include "infer/strings.h"
#include "repo/history.h"

#include <string.h>

typedef struct {
  Arena *arena;
  const Contrast *whole;
  GPtrArray *candidates;
  GHashTable *by_place;
  GHashTable *origins; // Path -> its path at first, or "" if it had none; only where those differ.
  GHashTable *moved;   // The first paths of the files whose code came through a move.
} History;

static GPtrArray *candidates_of(const Contrast *contrast, const Pairing *pairing) {
  GPtrArray *candidates = strings_renamed(contrast, pairing);
  EACH(const Evidence, pair, pairing->renamed)
    g_ptr_array_add(candidates, pairing_candidate(contrast->arena, pair->old, pair->new->name));
  return candidates;
}

static const char *origin_of(const History *history, const char *path) {
  const char *origin = g_hash_table_lookup(history->origins, path);
  return origin ? origin : path;
}

// git counts the licence and other comments, which unrelated small files share.
static bool keeps_its_code(const Alignment *file) {
  int kept = 0;
  for (int at = 0; at < file->before.count; at++)
    kept += lexeme_is_kept(&file->before.items[at], &file->after);
  return 4 * kept >= file->before.count + file->after.count;
}

static void follow_files(const History *history, const Contrast *contrast) {
  EACH(const ComparedFile, file, contrast->files) {
    const FilePair *pair = file->pair;
    if (!pair->after || (pair->before && pair->before->path == pair->after->path))
      continue;
    const char *origin = pair->before ? origin_of(history, pair->path) : "";
    g_hash_table_insert(history->origins, (char *)pair->after->path, (char *)origin);
    if (pair->before && file->olds && keeps_its_code(file->alignment))
      g_hash_table_add(history->moved, (char *)origin);
  }
}

// The name that the commits so far have given to a place of the first.
static const char *present_name(const History *history, Place place) {
  const Candidate *known = g_hash_table_lookup(history->by_place, &place);
  return known ? known->new : place_intern(place);
}

// For a declaration that has moved: the only one that has come to be called so.
static Place find_by_name(const History *history, const Candidate *later) {
  Place found = NOWHERE;
  const char *origin = origin_of(history, later->place.source->path);
  for (int is_anywhere = 0; is_anywhere <= !later->is_local && !found.source; is_anywhere++)
    EACH(const ComparedFile, file, history->whole->files) {
      const char *path = file->pair->path;
      bool is_near = path_folder(path) == path_folder(later->place.source->path);
      EACH(const Declaration, old, (is_anywhere ? is_near : path == origin) ? file->olds : NULL) {
        if (old->kind != later->kind || old->scope != later->scope ||
            present_name(history, declaration_place(old)) != later->old)
          continue;
        if (found.source)
          return NOWHERE;
        found = declaration_place(old);
      }
    }
  return found;
}

// Nowhere for what an earlier commit of the range has brought.
static Place trace_back(const History *history, Arena *scratch, GHashTable *alignments,
                        const Candidate *later) {
  const Source *source = later->place.source;
  const ComparedFile *file =
      g_hash_table_lookup(history->whole->by_old_path, origin_of(history, source->path));
  if (file && !g_hash_table_contains(alignments, source))
    g_hash_table_insert(alignments, (Source *)source,
                        alignment_new(scratch, file->pair->before, source));
  const Alignment *since = g_hash_table_lookup(alignments, source);
  int first =
      since ? since->after.items[lexemes_from(&since->after, later->place.offset)].partner : -1;
  if (first >= 0) {
    Place place = lexeme_place(&since->before, first);
    // A word of a string may have several lexemes.
    if (!later->kind && !strncmp(place_text(place), later->old, later->place.length))
      place.length = later->place.length;
    if (present_name(history, place) == later->old)
      return place;
  }
  return later->kind ? find_by_name(history, later) : NOWHERE;
}

static void take_commit(const History *history, const Contrast *contrast) {
  Pairing pairing = pairing_of_change(contrast);
  GPtrArray *candidates = candidates_of(contrast, &pairing);
  GHashTable *alignments = arena_table(contrast->arena);
  // All are traced before any counts, or a swap would undo itself.
  EACH(Candidate, later, candidates)
    later->place = trace_back(history, contrast->arena, alignments, later);
  EACH(const Candidate, later, candidates) {
    Candidate *known =
        later->place.source ? g_hash_table_lookup(history->by_place, &later->place) : NULL;
    if (known) {
      known->new = later->new;
    } else if (later->place.source) {
      known = arena_copy(history->arena, later, sizeof *later);
      g_hash_table_insert(history->by_place, &known->place, known);
      g_ptr_array_add(history->candidates, known);
    }
  }
  follow_files(history, contrast);
}

// Without those that came back to their first name, or were taken away in the end.
static GPtrArray *lasting(const History *history) {
  GHashTable *declared = arena_table(history->arena);
  EACH(const ComparedFile, file, history->whole->files)
    EACH(const Declaration, new, file->news)
      g_hash_table_add(declared, (char *)new->name);
  GPtrArray *kept = arena_list(history->arena);
  EACH(Candidate, candidate, history->candidates)
    if (candidate->old != candidate->new &&
        (!candidate->kind || g_hash_table_contains(declared, candidate->new)))
      g_ptr_array_add(kept, candidate);
  return kept;
}

static GPtrArray *moves_of(const History *history) {
  GPtrArray *moves = arena_list(history->arena);
  EACH(const ComparedFile, file, history->whole->files) {
    const char *path = file->pair->after ? file->pair->after->path : NULL;
    const char *origin = path ? origin_of(history, path) : NULL;
    if (origin != path && g_hash_table_contains(history->moved, origin))
      g_ptr_array_add(moves, ARENA_KEEP(history->arena, Step, STEP_MOVE, origin, path));
  }
  return moves;
}

Lineage lineage_of(const Contrast *whole, const WorkTree *tree, const Settings *settings,
                   const GPtrArray *commits, Diagnostics *diagnostics) {
  Arena *arena = whole->arena;
  History history = {
      arena, whole, arena_list(arena), place_table(arena), arena_table(arena), arena_table(arena)};
  Pairing pairing = pairing_of_change(whole);
  if (commits->len == 2) {
    follow_files(&history, whole);
    return (Lineage){candidates_of(whole, &pairing), moves_of(&history), pairing.unpaired};
  }
  for (guint i = 1; i < commits->len && !diagnostics_failed(diagnostics); i++) {
    g_autoptr(Arena) scratch = arena_new();
    const GPtrArray *pairs = history_pairs(scratch, tree, commits->pdata[i - 1], commits->pdata[i],
                                           NULL, settings->excluded, diagnostics);
    take_commit(&history, contrast_new(scratch, pairs));
    progress_report("Reading commits", i, commits->len - 1);
  }
  return (Lineage){lasting(&history), moves_of(&history), pairing.unpaired};
}
