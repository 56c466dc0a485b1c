#include "write/rebase-journal.h"

#include "base/patterns.h"
#include "repo/durable.h"
#include "repo/git.h"

#include <errno.h>

// The format's name, the branch, its tip, upstream, and each pick's original and copy.
#define FORMAT "tdrefactor rebase 2"
#define JOURNAL_TYPE "(ayayayaya(ayay))"

// The branch, its tip, upstream, and the paths that git might add.
#define VERSION_1_TYPE "(ayayayaay)"

const char *rebase_journal_file(const WorkTree *tree) {
  return worktree_private_file(tree, "rebase");
}

static bool fail(const char *verb, const WorkTree *tree, Diagnostics *diagnostics) {
  diag_refuse(diagnostics, NOWHERE, JOURNAL_FAILED, verb,
              worktree_relate(tree, rebase_journal_file(tree)), g_strerror(errno));
  return false;
}

bool rebase_journal_store(const RebaseJournal *journal, Diagnostics *diagnostics) {
  GVariantBuilder picks;
  g_variant_builder_init(&picks, G_VARIANT_TYPE("a(ayay)"));
  EACH(const Pick, pick, journal->picks)
    g_variant_builder_add(&picks, "(^ay^ay)", pick->original, pick->commit);
  return durable_store(rebase_journal_file(journal->tree),
                       g_variant_new("(^ay^ay^ay^aya(ayay))", FORMAT, journal->branch, journal->tip,
                                     journal->upstream, &picks)) ||
         fail("write", journal->tree, diagnostics);
}

bool rebase_journal_end(const WorkTree *tree, Diagnostics *diagnostics) {
  return durable_remove(rebase_journal_file(tree)) || fail("remove", tree, diagnostics);
}

// No command of git tells these. They are files whichever way the repository keeps its refs.
static const char *state_of(Arena *arena, const char *folder, const char *name) {
  const Source *state = source_load(arena, arena_printf(arena, "%s/%s", folder, name), name, NULL);
  return state ? g_strchomp(arena_printf(arena, "%s", state->text)) : "";
}

static GPtrArray *unpack(Arena *arena, RebaseJournal *journal, GVariant *record) {
  g_autoptr(GVariantIter) pairs = NULL;
  g_variant_get(record, "(^&ay^&ay^&ay^&aya(ayay))", NULL, &journal->branch, &journal->tip,
                &journal->upstream, &pairs);
  GPtrArray *picks = arena_list(arena);
  const char *original = NULL;
  const char *commit = NULL;
  while (g_variant_iter_next(pairs, "(^&ay^&ay)", &original, &commit))
    g_ptr_array_add(picks, pick_new(arena, journal->tree, original, commit));
  return picks;
}

// Version 1 left the picks to git's lists.
static GPtrArray *unpack_version_1(Arena *arena, RebaseJournal *journal, GVariant *record,
                                   const char *folder) {
  g_variant_get(record, "(^&ay^&ay^&ay^a&ay)", &journal->branch, &journal->tip, &journal->upstream,
                NULL);
  const char *range = arena_printf(arena, "%s..%s", journal->upstream, journal->tip);
  GitCall list = {journal->tree->top,
                  GIT_ARGUMENTS("rev-list", "--reverse", "--end-of-options", range)};
  ListCursor originals = {git_words(arena, list, diagnostics_new(arena))};
  GPtrArray *picks = arena_list(arena);
  EACH_MATCH(line, "^pick (\\w+)",
             arena_printf(arena, "%s\n%s", state_of(arena, folder, "done"),
                          state_of(arena, folder, "git-rebase-todo"))) {
    const char *original = list_next(&originals);
    if (original)
      g_ptr_array_add(picks, pick_new(arena, journal->tree, original, match_text(arena, &line, 1)));
  }
  return list_next(&originals) ? NULL : picks;
}

const RebaseJournal *rebase_journal_load(Arena *arena, const WorkTree *tree) {
  const char *file = rebase_journal_file(tree);
  bool is_current = durable_has_format(arena, file, FORMAT);
  GVariant *record = durable_load(arena, file, is_current ? JOURNAL_TYPE : VERSION_1_TYPE);
  const char *folder = record && tree->is_git ? worktree_git_path(arena, tree, "rebase-merge") : "";
  if (!g_file_test(folder, G_FILE_TEST_IS_DIR))
    return NULL;
  RebaseJournal *journal = ARENA_KEEP(arena, RebaseJournal, tree);
  journal->picks = is_current ? unpack(arena, journal, record)
                              : unpack_version_1(arena, journal, record, folder);
  journal->branch = intern_string(journal->branch);
  journal->tip = intern_string(journal->tip);
  journal->upstream = intern_string(journal->upstream);
  // git may have died before it wrote these.
  bool is_ours = *journal->tip &&
                 g_str_has_prefix(journal->tip, state_of(arena, folder, "orig-head")) &&
                 g_str_has_prefix(journal->upstream, state_of(arena, folder, "onto"));
  return is_ours && !*state_of(arena, folder, "stopped-sha") ? journal : NULL;
}

const Pick *rebase_journal_pick_at(Arena *arena, const RebaseJournal *journal, const char *ref) {
  const char *commit = objects_find(arena, journal->tree, ref);
  EACH(const Pick, pick, journal->picks)
    if (pick->commit == commit)
      return pick;
  return NULL;
}
