#include "write/recovery.h"

#include "write/lock.h"
#include "write/scratch-index.h"
#include "write/settle-rebase.h"
#include "write/settle.h"

#include <string.h>
#include <unistd.h>

enum { MOST_NAMED = 5 };

bool recovery_has_journal(const WorkTree *tree) {
  return !access(journal_file(tree, false), F_OK) || !access(journal_file(tree, true), F_OK) ||
         !access(rebase_journal_file(tree), F_OK);
}

// A hook's write lies on top of the other.
static GPtrArray *load_journals(Arena *arena, const WorkTree *tree) {
  GPtrArray *journals = arena_list(arena);
  for (int is_of_hook = 1; is_of_hook >= 0; is_of_hook--) {
    Journal *journal = journal_load(arena, tree, journal_file(tree, is_of_hook));
    if (journal && journal->writes->len)
      g_ptr_array_add(journals, journal);
  }
  return journals;
}

static const char *describe_write(Arena *arena, const Journal *journal) {
  static const char *const goals[] = {[GOAL_FILES] = "an edit of",
                                      [GOAL_STAGE] = "a staged edit of",
                                      [GOAL_COMMIT] = "a commit of"};
  GString *line = g_string_append(arena_string(arena), goals[journal->goal]);
  for (guint i = 0; i < MIN(journal->writes->len, MOST_NAMED); i++)
    g_string_append_printf(line, "%s '%s'", i ? "," : "",
                           ((const FileWrite *)journal->writes->pdata[i])->path);
  if (journal->writes->len > MOST_NAMED)
    g_string_append_printf(line, " and %u more", journal->writes->len - MOST_NAMED);
  return line->str;
}

static const char *describe_rebase(Arena *arena, const RebaseJournal *journal) {
  return arena_printf(arena, "a rebase of %s from %.10s onto %.10s",
                      *journal->branch ? journal->branch : "HEAD", journal->tip, journal->upstream);
}

static const char *write_progress(Arena *arena, const Journal *journal) {
  unsigned written = 0;
  EACH(const FileWrite, write, journal->writes)
    written += (write->text.from || write->text.to) &&
               reapply_is_made(write->text, files_read(arena, journal->tree, write->path));
  const char *commit = settle_has_landed(arena, journal) ? ", and the commit is made" : "";
  return arena_printf(arena, "%u of %u files have the new text%s", written, journal->writes->len,
                      commit);
}

GPtrArray *recovery_describe(Arena *arena, const WorkTree *tree) {
  GPtrArray *lines = arena_list(arena);
  EACH(const Journal, journal, load_journals(arena, tree))
    g_ptr_array_add(lines, arena_printf(arena, "%s; %s", describe_write(arena, journal),
                                        write_progress(arena, journal)));
  const RebaseJournal *rebase = rebase_journal_load(arena, tree);
  if (rebase)
    g_ptr_array_add(lines, (char *)describe_rebase(arena, rebase));
  return lines;
}

// In a hook of the user's own commit, the index and HEAD are about to change.
static RecoveryWay choose_way(const char *what, const char *later_work, bool has_landed,
                              Diagnostics *diagnostics) {
  if (later_work || g_getenv("GIT_INDEX_FILE"))
    diag_refuse(diagnostics, NOWHERE, RECOVERY_NEEDED, what,
                later_work ? later_work : "git is at work now");
  return has_landed ? RECOVER_FINISH : RECOVER_UNDO;
}

static void report(const char *what, RecoveryWay way, Diagnostics *diagnostics) {
  static const char *const outcomes[] = {[RECOVER_FINISH] = "is complete",
                                         [RECOVER_UNDO] = "is taken back",
                                         [RECOVER_FORGET] = "is left as it is"};
  if (!diagnostics_failed(diagnostics))
    diag_note(diagnostics, NOWHERE, RECOVERED, what, outcomes[way]);
}

static void recover_write(Arena *arena, Journal *journal, RecoveryWay way,
                          Diagnostics *diagnostics) {
  const char *what = describe_write(arena, journal);
  if (way == RECOVER_IF_UNTOUCHED)
    way = choose_way(what, settle_later_work(arena, journal), settle_has_landed(arena, journal),
                     diagnostics);
  if (diagnostics_failed(diagnostics))
    return;
  if (way == RECOVER_FINISH)
    settle_finish(arena, journal, diagnostics);
  else if (way == RECOVER_UNDO)
    settle_undo(arena, journal, diagnostics);
  else if (files_tidy(arena, journal->tree, journal->writes, diagnostics))
    journal_end(journal, diagnostics);
  report(what, way, diagnostics);
  if (way == RECOVER_FINISH && journal->commits_to_follow && !diagnostics_failed(diagnostics))
    diag_warn(diagnostics, NOWHERE, RULES_NOT_BEGUN, journal->commits_to_follow);
}

static void recover_rebase(Arena *arena, const RebaseJournal *journal, RecoveryWay way,
                           Diagnostics *diagnostics) {
  const char *what = describe_rebase(arena, journal);
  if (way == RECOVER_FORGET) {
    rebase_journal_end(journal->tree, diagnostics);
    report(what, way, diagnostics);
    return;
  }
  RebaseProgress progress = rewind_survey(arena, journal, diagnostics);
  if (way == RECOVER_IF_UNTOUCHED && !diagnostics_failed(diagnostics))
    way = choose_way(what, settle_rebase_later_work(arena, &progress), progress.has_landed,
                     diagnostics);
  if (diagnostics_failed(diagnostics))
    return;
  if (way == RECOVER_FINISH)
    settle_rebase_finish(arena, &progress, diagnostics);
  else
    settle_rebase_undo(arena, &progress, diagnostics);
  report(what, way, diagnostics);
}

bool recovery_run(Arena *arena, const WorkTree *tree, RecoveryWay way, Diagnostics *diagnostics) {
  scratch_index_sweep(arena, tree);
  const GPtrArray *journals = load_journals(arena, tree);
  const RebaseJournal *rebase = rebase_journal_load(arena, tree);
  lock_hold_signals(true);
  EACH(Journal, journal, journals)
    if (!diagnostics_failed(diagnostics))
      recover_write(arena, journal, way, diagnostics);
  if (rebase && !diagnostics_failed(diagnostics))
    recover_rebase(arena, rebase, way, diagnostics);
  lock_hold_signals(false);
  // What is left is damaged, half stored, or of a rebase that the user has dealt with.
  const char *files[] = {journal_file(tree, true), journal_file(tree, false),
                         rebase_journal_file(tree)};
  for (size_t i = 0; i < G_N_ELEMENTS(files) && !diagnostics_failed(diagnostics); i++)
    durable_remove(files[i]);
  return journals->len || rebase;
}
