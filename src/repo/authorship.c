#include "repo/authorship.h"

#include "repo/alignment.h"
#include "repo/git.h"
#include "repo/revision.h"

// One commit, held against the files as they are now.
typedef struct {
  GHashTable *changes; // Path -> StoredChange.
  GHashTable *answers; // Source -> what comparing it gave.
} Past;

struct Authorship {
  Arena *arena;
  const WorkTree *tree;
  Diagnostics *diagnostics;
  Past upstream, own; // The second has no tables if there is no merge.
};

static Past past_of(const Authorship *authorship, const char *commit) {
  Arena *arena = authorship->arena;
  Past past = {arena_table(arena), arena_table(arena)};
  EACH(StoredChange, change,
       objects_diff(arena, authorship->tree, GIT_ARGUMENTS("diff-index", "-M", commit), NULL,
                    authorship->diagnostics))
    g_hash_table_insert(past.changes, (char *)change->after.path, change);
  return past;
}

static const Source *read_before(const Authorship *authorship, StoredChange *change) {
  GPtrArray *files = arena_list(authorship->arena);
  if (change->before.object)
    g_ptr_array_add(files, &change->before);
  return list_next(&(ListCursor){
      objects_read(authorship->arena, authorship->tree, files, authorship->diagnostics)});
}

// The fork's side of the first merge that has `base`; NULL if it came in another way.
static const char *tip_before(const Authorship *authorship, const char *base) {
  Arena *arena = authorship->arena;
  const char *top = authorship->tree->top;
  GitCall list = {top, GIT_ARGUMENTS("rev-list", "--merges", "--parents", "--topo-order",
                                     "--reverse", "--ancestry-path", "HEAD", "--not", base)};
  EACH(const char, commit, git_words(arena, list, authorship->diagnostics))
    if (!objects_is_ancestor(arena, authorship->tree, base, commit))
      return commit;
  return NULL;
}

Authorship *authorship_open(Arena *arena, Snapshot *disk, const char *upstream,
                            Diagnostics *diagnostics) {
  const WorkTree *tree = snapshot_tree(disk);
  Authorship *authorship = ARENA_KEEP(arena, Authorship, arena, tree, diagnostics);
  const GPtrArray *parents = tree->is_git ? revision_parents(arena, tree, diagnostics) : NULL;
  bool is_merging = parents && parents->len > 1;
  const char *base =
      revision_fork_point(arena, tree, upstream, is_merging ? "MERGE_HEAD" : "HEAD", diagnostics);
  if (!base)
    return NULL;
  authorship->upstream = past_of(authorship, base);
  EACH(char, path, snapshot_untracked(disk))
    g_hash_table_insert(authorship->upstream.changes, path, ARENA_NEW(arena, StoredChange));
  const char *own = is_merging ? "HEAD" : tip_before(authorship, base);
  if (own)
    authorship->own = past_of(authorship, own);
  return diagnostics_failed(diagnostics) ? NULL : authorship;
}

bool authorship_owns(Authorship *authorship, Place place) {
  if (!authorship)
    return true;
  const Past *past = &authorship->upstream;
  StoredChange *change = g_hash_table_lookup(past->changes, place.source->path);
  if (change && !g_hash_table_contains(past->answers, place.source))
    g_hash_table_insert(
        past->answers, (Source *)place.source,
        lines_compare(authorship->arena, read_before(authorship, change), place.source).old_of_new);
  const uint32_t *shared = g_hash_table_lookup(past->answers, place.source);
  for (uint32_t line = place_line(place);
       shared && line <= source_line_of(place.source, place_end(place) - (place.length > 0));
       line++)
    if (!shared[line])
      return true;
  return false;
}

bool authorship_has_merge(const Authorship *authorship) { return authorship->own.changes; }

bool authorship_predates(Authorship *authorship, Place place) {
  const Past *past = &authorship->own;
  StoredChange *change =
      past->changes ? g_hash_table_lookup(past->changes, place.source->path) : NULL;
  if (!change || !authorship_owns(authorship, place))
    return authorship_owns(authorship, place);
  if (!g_hash_table_contains(past->answers, place.source))
    g_hash_table_insert(
        past->answers, (Source *)place.source,
        alignment_new(authorship->arena, read_before(authorship, change), place.source));
  const Alignment *file = g_hash_table_lookup(past->answers, place.source);
  int at = lexemes_from(&file->after, place.offset);
  if (at < file->after.count && file->after.items[at].offset < place_end(place))
    return lexeme_is_kept(&file->after.items[at], &file->before);
  // A comment has no lexemes.
  return lines_compare(authorship->arena, file->before.source, place.source)
      .old_of_new[place_line(place)];
}
