#include "infer/residue.h"

#include "repo/alignment.h"
#include "repo/change.h"

// Both lists of hunks lead to one text, in which they are compared.
static bool meets(const Hunk *hunk, const GPtrArray *others) {
  EACH(const Hunk, other, others)
    if ((hunk->new_first < other->new_end && other->new_first < hunk->new_end) ||
        ((hunk->new_first == hunk->new_end || other->new_first == other->new_end) &&
         hunk->new_first <= other->new_end && other->new_first <= hunk->new_end))
      return true;
  return false;
}

static void compare_file(Arena *arena, Residue *residue, const FilePair *pair, const Source *made) {
  g_autoptr(Arena) scratch = arena_new();
  const GPtrArray *whole = lines_hunks(scratch, pair->before, pair->after);
  const GPtrArray *rest = made == pair->before ? whole : lines_hunks(scratch, made, pair->after);
  residue->hunks += whole->len;
  EACH(const Hunk, hunk, rest == whole ? NULL : whole)
    residue->explained += !meets(hunk, rest);
  bool has_both = made && pair->after && rest->len;
  Lexemes ours = lexemes_of(scratch, has_both ? made : NULL);
  Lexemes theirs = lexemes_of(scratch, has_both ? pair->after : NULL);
  const Source *shown = pair->after ? pair->after : pair->before;
  g_assert(shown);
  EACH(const Hunk, hunk, rest)
    g_ptr_array_add(residue->leftovers,
                    ARENA_KEEP(arena, Leftover,
                               has_both && hunk_keeps_code(hunk, &ours, &theirs) ? LEFTOVER_WORDING
                               : rest == whole || meets(hunk, whole)             ? LEFTOVER_WORK
                                                                                 : LEFTOVER_EXCESS,
                               source_line(shown, MIN(hunk->new_first, shown->line_count)),
                               hunk->old_end - hunk->old_first, hunk->new_end - hunk->new_first));
  if (!made || !pair->after || pair->before->path == pair->after->path)
    return;
  residue->hunks++;
  if (made->path == pair->after->path)
    residue->explained++;
  else
    g_ptr_array_add(residue->leftovers,
                    ARENA_KEEP(arena, Leftover, LEFTOVER_WORK, source_line(shown, 1)));
}

Residue residue_of(Arena *arena, const GPtrArray *pairs, const Migration *migration) {
  Residue residue = {.leftovers = arena_list(arena)};
  const GPtrArray *edited = migration
                                ? change_files(arena, &(Change){program_snapshot(migration->before),
                                                                program_snapshot(migration->after)})
                                : NULL;
  GHashTable *results = arena_table(arena);
  EACH(const FileChange, file, edited)
    g_hash_table_insert(results, (char *)file->before->path, (Source *)file->after);
  EACH(const FilePair, pair, pairs) {
    const Source *made = pair->before ? g_hash_table_lookup(results, pair->path) : NULL;
    compare_file(arena, &residue, pair, made ? made : pair->before);
    g_hash_table_remove(results, pair->path);
  }
  EACH(const FileChange, file, edited)
    if (g_hash_table_contains(results, file->before->path))
      compare_file(arena, &residue, &(FilePair){file->before->path, file->before, file->before},
                   file->after);
  return residue;
}
