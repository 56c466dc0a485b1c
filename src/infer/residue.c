#include "infer/residue.h"

#include "infer/alignment.h"
#include "repo/change.h"
#include "repo/lines.h"

// Both lists of hunks lead to one text, in which they are compared.
static bool meets(const Hunk *hunk, const GPtrArray *others) {
  EACH(const Hunk, other, others)
    if ((hunk->new_first < other->new_end && other->new_first < hunk->new_end) ||
        ((hunk->new_first == hunk->new_end || other->new_first == other->new_end) &&
         hunk->new_first <= other->new_end && other->new_first <= hunk->new_end))
      return true;
  return false;
}

static Run run_of_lines(const Lexemes *text, uint32_t first, uint32_t end) {
  Place lines = lines_place(text->source, first, end);
  return (Run){text, lexemes_from(text, lines.offset), lexemes_from(text, place_end(lines))};
}

static bool has_same_code(const Lexemes *made, const Lexemes *wanted, const Hunk *hunk) {
  Run old = run_of_lines(made, hunk->old_first, hunk->old_end);
  Run new = run_of_lines(wanted, hunk->new_first, hunk->new_end);
  while (old.first < old.end && new.first < new.end &&
         made->items[old.first].text == wanted->items[new.first].text) {
    old.first++;
    new.first++;
  }
  return old.first == old.end && new.first == new.end;
}

static void add_leftover(Arena *arena, Residue *residue, Leftover leftover) {
  Leftover *kept = ARENA_NEW(arena, Leftover);
  *kept = leftover;
  g_ptr_array_add(residue->leftovers, kept);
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
  EACH(const Hunk, hunk, rest)
    add_leftover(arena, residue,
                 (Leftover){has_both && has_same_code(&ours, &theirs, hunk) ? LEFTOVER_WORDING
                            : rest == whole || meets(hunk, whole)           ? LEFTOVER_WORK
                                                                            : LEFTOVER_EXCESS,
                            source_line(shown, MIN(hunk->new_first, shown->line_count)),
                            hunk->old_end - hunk->old_first, hunk->new_end - hunk->new_first});
  if (!made || !pair->after || pair->before->path == pair->after->path)
    return;
  residue->hunks++;
  if (made->path == pair->after->path)
    residue->explained++;
  else
    add_leftover(arena, residue, (Leftover){LEFTOVER_WORK, source_line(shown, 1)});
}

Residue residue_of(Arena *arena, const GPtrArray *pairs, const Migration *migration) {
  Residue residue = {.leftovers = arena_list(arena)};
  const GPtrArray *edited =
      migration
          ? change_files(arena, &(Change){migration->before->snapshot, migration->after->snapshot})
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
