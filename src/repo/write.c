// All files or none. The journal is stored, the new text of every file is written beside it, and
// only then are the files replaced. Removing the journal is what makes the write count.

#include "base/paths.h"
#include "repo/change.h"
#include "repo/guard.h"
#include "repo/journal.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail(const char *path, Diagnostics *diagnostics) {
  diag_refuse(diagnostics, NOWHERE, "cannot write '%s': %s", path, g_strerror(errno));
  return false;
}

static bool is_as_planned(const WorkTree *tree, const JournalEntry *entry,
                          Diagnostics *diagnostics) {
  if (journal_finds(tree, entry->path, entry->before))
    return true;
  diag_refuse(diagnostics, NOWHERE, "'%s' changed after the plan was made", entry->path);
  diag_note(diagnostics, NOWHERE, "run the command again");
  return false;
}

// NULL, with a refusal, if a file may not be written.
static GPtrArray *entries_of(Arena *arena, const Change *change, Diagnostics *diagnostics) {
  const WorkTree *tree = snapshot_tree(change->before);
  GPtrArray *entries = arena_list(arena);
  EACH(const char, path, snapshot_differences(change->before, change->after)) {
    JournalEntry entry = {path, snapshot_read(change->before, path),
                          snapshot_read(change->after, path)};
    const char *model = worktree_locate(tree, snapshot_model(change->after, change->before, path));
    struct stat status;
    if (!is_as_planned(tree, &entry, diagnostics))
      return NULL;
    if (stat(model, &status) || (entry.before && access(model, W_OK))) {
      fail(path, diagnostics);
      return NULL;
    }
    entry.access = (FileAccess){status.st_mode, status.st_uid, status.st_gid};
    g_ptr_array_add(entries, arena_copy(arena, &entry, sizeof entry));
  }
  return entries;
}

static bool replace_all(Arena *arena, const Journal *journal, Diagnostics *diagnostics) {
  EACH(const JournalEntry, entry, journal->entries) {
    const char *file = worktree_locate(journal->tree, entry->path);
    const Source *after = entry->after;
    if (after && (g_mkdir_with_parents(path_folder(file), 0777) ||
                  !durable_prepare(file, after->text, after->length, entry->access)))
      return fail(entry->path, diagnostics);
  }
  if (!journal_save_texts(journal, diagnostics))
    return false;
  EACH(const JournalEntry, entry, journal->entries) {
    const char *file = worktree_locate(journal->tree, entry->path);
    if (!is_as_planned(journal->tree, entry, diagnostics))
      return false;
    if (entry->after ? !durable_place(file) : unlink(file) != 0)
      return fail(entry->path, diagnostics);
  }
  return journal_tidy_folders(arena, journal) || fail(journal->tree->top, diagnostics);
}

static bool transact(Arena *arena, Journal *journal, const Sequel *sequel,
                     Diagnostics *diagnostics) {
  if (journal_begin(arena, journal, diagnostics) && replace_all(arena, journal, diagnostics) &&
      (!sequel || sequel->run(sequel->context, diagnostics)) &&
      (journal_end(journal) || fail(journal->file, diagnostics)))
    return true;
  JournalOutcome outcome = journal_settle(arena, journal, diagnostics);
  if (outcome != JOURNAL_STUCK)
    diag_note(diagnostics, NOWHERE, "%s",
              outcome == JOURNAL_STANDS ? "git had done its part, so the edits stay"
                                        : "no file was changed");
  return false;
}

bool change_write(Arena *arena, const Change *change, const Sequel *sequel,
                  Diagnostics *diagnostics) {
  Journal journal = {snapshot_tree(change->before), entries_of(arena, change, diagnostics),
                     sequel ? sequel->witness : ""};
  if (!journal.entries) {
    diag_note(diagnostics, NOWHERE, "no file was changed");
    return false;
  }
  guard_hold_signals(true);
  bool ok = journal.entries->len == 0 || transact(arena, &journal, sequel, diagnostics);
  guard_hold_signals(false);
  return ok;
}
