// Tests and C++ strings that still have a name which the change renames. One that it removes may be
// tested for.
//   -def CHIRP : Instruction;
//   +def TWEET : Instruction;  // `CHIRP` in the target's MIR is now stale.

#include "check/half-done.h"

#include "base/paths.h"
#include "base/words.h"
#include "check/successors.h"
#include "refactor/follow/passes.h"
#include "refactor/sweep/sweep.h"

// `llvm.a.b.mask` is no use of `llvm.a.b`.
static void add_longer(Arena *arena, const RootSummary *summary, const GPtrArray *lost) {
  GHashTable *by_spelling = derived_by_spelling(arena, lost);
  GString *head = arena_string(arena);
  EACH(const Spelling, spelling, lost->len ? summary->spellings : NULL)
    for (const char *end = spelling->text;
         spelling->row->kind == LINK_TEXT && *(end += word_length(end)); end++)
      EACH(
          Derived, derived,
          g_hash_table_lookup(by_spelling, g_string_append_len(g_string_truncate(head, 0),
                                                               spelling->text, end - spelling->text)
                                               ->str)) {
        derived->longer = derived->longer ? derived->longer : arena_list(arena);
        g_ptr_array_add(derived->longer, (char *)spelling->text);
      }
}

static GPtrArray *renamed_texts(const TreeChange *change, const ChangedRoot *root) {
  Arena *arena = change->arena;
  GPtrArray *renamed = arena_list(arena);
  const Successors *successors = NULL;
  EACH(const Spelling, spelling, root->after->failure ? NULL : root->before->spellings) {
    if (spelling->row->kind != LINK_TEXT || summary_has(root->after, spelling))
      continue;
    successors = successors ? successors : successors_new(change, root);
    const Spelling *successor = successor_of(successors, spelling);
    const RecordSummary *record = g_hash_table_lookup(root->before->record_named, spelling->record);
    if (!successor || !record ||
        (!spelling->scope && summary_has_text(root->after, spelling->text)))
      continue;
    Derived *derived =
        ARENA_KEEP(arena, Derived, .row = spelling->row, .home = root->after->home,
                   .old = intern_string(spelling->text), .new = intern_string(successor->text),
                   .scopes = spelling->scopes, .record = spelling->record,
                   .origin = *(const Place *)record->statements->pdata[0], .is_leftover = true);
    derived->is_shared = !path_is_under(derived->origin.source->path, derived->home->folder);
    g_ptr_array_add(renamed, derived);
  }
  add_longer(arena, root->after, renamed);
  return renamed;
}

static bool is_in_prose(const TreeChange *change, Place place) {
  const LinkConventions *conventions = conventions_of(change->after);
  Place line = source_line(place.source, place_line(place));
  return sweep_line_is_prose(
      conventions,
      place_copy(change->arena, place_between(place.source, line.offset, place.offset)));
}

// A file that the change edits may keep the old one as an alias.
static bool is_forgotten_string(const TreeChange *change, const Finding *finding) {
  const Source *source = finding->place.source;
  return language_of(source->path) == LANGUAGE_CXX &&
         cxx_outline_at(change->arena, finding->place)->role == ROLE_STRING &&
         !g_hash_table_contains(change->delta->by_path, source->path);
}

void half_done_texts(const TreeChange *change, const GPtrArray *roots) {
  Arena *arena = change->arena;
  GPtrArray *renamed = arena_list(arena);
  EACH(const ChangedRoot, root, roots)
    g_ptr_array_extend(renamed, renamed_texts(change, root), NULL, NULL);
  Program *program = renamed->len ? change->open_all(change->context) : NULL;
  if (!program)
    return;
  Verdicts verdicts = verdicts_new(arena, diagnostics_new(arena));
  text_follow(program, renamed, &verdicts);
  GHashTable *by_spelling = derived_by_spelling(arena, renamed);
  EACH(const Finding, finding, verdicts.findings) {
    const GPtrArray *alike = g_hash_table_lookup(by_spelling, finding->name);
    bool is_test = path_is_test(finding->place.source->path);
    if (finding->kind != FINDING_EDIT || !alike ||
        (is_test ? is_in_prose(change, finding->place) : !is_forgotten_string(change, finding)))
      continue;
    const Derived *derived = alike->pdata[0];
    problems_add(
        arena, change->problems,
        (Problem){PROBLEM_HALF_DONE, finding->place, derived->old,
                  arena_printf(arena, "this %s still has '%s', but this change renames it in '%s'",
                               is_test ? "test" : "string", derived->old, derived->record),
                  finding->text, .origin = derived->origin});
  }
}
