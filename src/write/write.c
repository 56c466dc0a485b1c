// The journal is stored before any file changes, and removing it is what makes the write count.

#include "write/write.h"

#include "repo/git.h"
#include "repo/index.h"
#include "write/commit.h"
#include "write/lock.h"
#include "write/settle.h"

static void stage(Arena *arena, const WorkTree *tree, const GPtrArray *texts,
                  Diagnostics *diagnostics) {
  GPtrArray *paths = arena_list(arena);
  EACH(const Source, text, texts)
    g_ptr_array_add(paths, (char *)text->path);
  GHashTable *entries = index_entries(arena, tree, NULL, paths, diagnostics);
  GPtrArray *files = arena_list(arena);
  EACH(const Source, text, texts) {
    const IndexEntry *entry = g_hash_table_lookup(entries, text->path);
    GitCall store = {tree->top, GIT_ARGUMENTS("hash-object", "-w", "--stdin"), .input = text->text,
                     .input_length = text->length};
    const char *object = entry ? git_line(arena, store, diagnostics) : NULL;
    if (!object)
      continue;
    StoredFile file = objects_file(text->path, entry->file.mode, object);
    g_ptr_array_add(files, arena_copy(arena, &file, sizeof file));
  }
  index_put(arena, tree, NULL, files, diagnostics);
}

// A formatter among the hooks may have changed the very lines. Then all new is the whole state.
static void take_back(Arena *arena, const Journal *journal, Diagnostics *diagnostics) {
  Diagnostics *own = diagnostics_new(arena);
  bool has_landed = settle_has_landed(arena, journal);
  if (!has_landed && settle_undo(arena, journal, own)) {
    diag_note(diagnostics, NOWHERE, NOTHING_CHANGED);
    return;
  }
  EACH(const Diagnostic, cause, own->items)
    diag_note(diagnostics, NOWHERE, CAUSE, cause->message);
  bool stays = has_landed || (!*journal->commit && journal->goal != GOAL_STAGE &&
                              settle_must_stay(arena, journal));
  if (stays && journal_end(journal, own)) {
    if (has_landed)
      diag_note(diagnostics, NOWHERE, COMMIT_WAS_MADE);
    else
      diag_note(diagnostics, NOWHERE, EDITS_STAY);
  } else {
    diag_note(diagnostics, NOWHERE, SEE_RECOVER);
  }
}

static bool run(Arena *arena, Journal *journal, const GPtrArray *staged, Diagnostics *diagnostics) {
  if (!journal || !journal_store(journal, diagnostics)) {
    if (journal)
      durable_remove(journal->file);
    diag_note(diagnostics, NOWHERE, NOTHING_CHANGED);
    return false;
  }
  bool is_written = files_replace(arena, journal->tree, journal->writes, diagnostics);
  if (is_written && journal->goal == GOAL_STAGE)
    stage(arena, journal->tree, staged, diagnostics);
  if (is_written && journal->goal == GOAL_COMMIT &&
      !commit_make(arena, journal, journal->writes, diagnostics))
    diag_note(diagnostics, NOWHERE, EDIT_WITHOUT_COMMIT);
  if (!diagnostics_failed(diagnostics) && journal_end(journal, diagnostics))
    return true;
  take_back(arena, journal, diagnostics);
  return false;
}

bool write_change(Arena *arena, const Change *change, const GPtrArray *staged,
                  Diagnostics *diagnostics) {
  if (snapshot_differences(change->before, change->after)->len == 0)
    return true;
  Journal *journal = journal_new(arena, change, staged ? GOAL_STAGE : GOAL_FILES, diagnostics);
  lock_hold_signals(true);
  bool ok = run(arena, journal, staged, diagnostics);
  lock_hold_signals(false);
  return ok;
}

GPtrArray *write_commits(Arena *arena, const GPtrArray *changes, const char *head,
                         Diagnostics *diagnostics) {
  GPtrArray *commits = arena_list(arena);
  EACH(const Change, change, changes) {
    Journal *journal = journal_new(arena, change, GOAL_COMMIT, diagnostics);
    if (journal && journal->head != head) {
      diag_refuse(diagnostics, NOWHERE, HEAD_MOVED_AFTER_PLAN);
      journal = NULL;
    }
    if (journal) {
      journal->message =
          arena_printf(arena, "%s\n\n%s\n", change->title, change->message ? change->message : "");
      journal->commits_to_follow = changes->len - commits->len - 1;
    }
    lock_hold_signals(true);
    if (run(arena, journal, NULL, diagnostics)) {
      commit_announce(arena, journal->tree, diagnostics);
      head = objects_find(arena, journal->tree, "HEAD");
      g_ptr_array_add(commits, (char *)head);
    }
    lock_hold_signals(false);
    if (diagnostics_failed(diagnostics))
      break;
  }
  return commits;
}
