#include "repo/journal.h"

#include "base/paths.h"
#include "repo/git.h"
#include "repo/guard.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_NAMED = 5 };

// The fields of a Journal, and then those of each entry.
#define ENTRY_TYPE "(aymaymay(uuu))"
#define JOURNAL_TYPE "(ayayayba" ENTRY_TYPE ")"

// A hook may write while the run that commits has its own journal open.
static const char *journal_file(const WorkTree *tree, bool is_nested) {
  return worktree_private_file(tree, is_nested ? "hook-journal" : "journal");
}

static GVariant *pack_text(const Source *text) {
  return text ? g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, text->text, text->length, 1) : NULL;
}

static const Source *unpack_text(Arena *arena, const char *path, GVariant *packed) {
  if (!packed)
    return NULL;
  g_autoptr(GBytes) bytes = g_variant_get_data_as_bytes(packed);
  g_variant_unref(packed);
  return source_new(arena, path, arena_bytes_text(arena, bytes), g_bytes_get_size(bytes));
}

static const char *witnessed(Arena *arena, const Journal *journal) {
  GitCall call = {journal->tree->top,
                  GIT_ARGUMENTS("rev-parse", "--verify", "--quiet", journal->witness)};
  return *journal->witness ? git_run(arena, call, diagnostics_new(arena)).output : "";
}

static bool store(const Journal *journal, bool has_texts, Diagnostics *diagnostics) {
  GVariantBuilder entries;
  g_variant_builder_init(&entries, G_VARIANT_TYPE("a" ENTRY_TYPE));
  EACH(const JournalEntry, entry, journal->entries)
    g_variant_builder_add(&entries, "(^aym@aym@ay(uuu))", entry->path,
                          pack_text(has_texts ? entry->before : NULL),
                          pack_text(has_texts ? entry->after : NULL), entry->access.mode,
                          entry->access.user, entry->access.group);
  if (durable_store(journal->file,
                    g_variant_new("(^ay^ay^ayba" ENTRY_TYPE ")", has_texts ? journal->witness : "",
                                  journal->old_value, journal->branch,
                                  has_texts && journal->owns_git_locks, &entries)))
    return true;
  diag_refuse(diagnostics, NOWHERE, "cannot write '%s': %s",
              worktree_relate(journal->tree, journal->file), g_strerror(errno));
  return false;
}

bool journal_begin(Arena *arena, Journal *journal, Diagnostics *diagnostics) {
  const WorkTree *tree = journal->tree;
  journal->file = journal_file(tree, guard_is_nested(tree));
  journal->old_value = witnessed(arena, journal);
  journal->branch = *journal->witness ? worktree_branch(arena, tree) : "";
  journal->owns_git_locks =
      *journal->witness && !guard_git_locks(arena, tree, journal->branch)->len;
  return store(journal, false, diagnostics);
}

bool journal_save_texts(const Journal *journal, Diagnostics *diagnostics) {
  return store(journal, true, diagnostics);
}

static Journal *journal_load(Arena *arena, const WorkTree *tree, const char *file) {
  GVariant *record = durable_load(arena, file, JOURNAL_TYPE);
  if (!record)
    return NULL;
  Journal *journal = ARENA_KEEP(arena, Journal, tree, arena_list(arena), .file = file);
  g_autoptr(GVariantIter) entries = NULL;
  gboolean owns_git_locks = false;
  g_variant_get(record, "(^&ay^&ay^&ayba" ENTRY_TYPE ")", &journal->witness, &journal->old_value,
                &journal->branch, &owns_git_locks, &entries);
  journal->witness = tree->is_git ? journal->witness : "";
  journal->owns_git_locks = tree->is_git && owns_git_locks;
  const char *path = NULL;
  GVariant *before = NULL;
  GVariant *after = NULL;
  FileAccess access;
  while (g_variant_iter_next(entries, "(^&aym@aym@ay(uuu))", &path, &before, &after, &access.mode,
                             &access.user, &access.group)) {
    JournalEntry *entry = ARENA_KEEP(arena, JournalEntry, path, unpack_text(arena, path, before),
                                     unpack_text(arena, path, after), access);
    // A plain folder may come with anybody's journal.
    if (*path && !worktree_objection(tree, path))
      g_ptr_array_add(journal->entries, entry);
  }
  return journal;
}

bool journal_end(const Journal *journal) {
  if (unlink(journal->file) && errno != ENOENT)
    return false;
  // If this fails, a power cut can only bring the journal back, and with it the old tree.
  durable_sync(path_folder(journal->file));
  return true;
}

bool journal_finds(const WorkTree *tree, const char *path, const Source *text) {
  const char *file = worktree_locate(tree, path);
  struct stat status;
  g_autofree char *found = NULL;
  size_t length = 0;
  return text ? g_file_get_contents(file, &found, &length, NULL) && length == text->length &&
                    !memcmp(found, text->text, length)
              : lstat(file, &status) != 0;
}

bool journal_tidy_folders(Arena *arena, const Journal *journal) {
  GHashTable *folders = arena_table(arena);
  EACH(const JournalEntry, entry, journal->entries) {
    worktree_prune(journal->tree, entry->path);
    for (const char *folder = entry->path; *folder;) {
      folder = path_folder(folder);
      g_hash_table_add(folders, (char *)worktree_locate(journal->tree, folder));
    }
  }
  EACH(const char, folder, table_keys(arena, folders))
    if (!durable_sync(folder))
      return false;
  return true;
}

static bool restore(const Journal *journal, JournalEntry *entry, Diagnostics *diagnostics) {
  const char *file = worktree_locate(journal->tree, entry->path);
  const Source *before = entry->before;
  if ((!before && !entry->after) || journal_finds(journal->tree, entry->path, before))
    return true;
  if (!journal_finds(journal->tree, entry->path, entry->after)) {
    diag_warn(diagnostics, NOWHERE, "'%s' has been edited since, and is left as it is",
              entry->path);
    entry->is_left = true;
    return true;
  }
  return before ? !g_mkdir_with_parents(path_folder(file), 0777) &&
                      durable_prepare(file, before->text, before->length, entry->access) &&
                      durable_place(file)
                : !unlink(file);
}

// Dropping the prepared texts first makes room on a full disk.
static bool undo(Arena *arena, const Journal *journal, Diagnostics *diagnostics) {
  bool ok = true;
  EACH(const JournalEntry, entry, journal->entries)
    ok = ok && durable_drop(worktree_locate(journal->tree, entry->path));
  EACH(JournalEntry, entry, journal->entries)
    ok = ok && restore(journal, entry, diagnostics);
  return ok && journal_tidy_folders(arena, journal);
}

// The user may have moved the witness since, over a write that is half done.
static bool stands(Arena *arena, const Journal *journal) {
  EACH(const JournalEntry, entry, journal->entries)
    if (journal_finds(journal->tree, entry->path, entry->before))
      return false;
  return *journal->witness && strcmp(witnessed(arena, journal), journal->old_value) != 0;
}

// A commit is made before the index hears of it, and a new file is announced before the commit.
static void mend_index(Arena *arena, const Journal *journal, bool has_committed,
                       Diagnostics *diagnostics) {
  GPtrArray *paths = arena_list(arena);
  EACH(const JournalEntry, entry, journal->entries)
    if (has_committed || !entry->before)
      g_ptr_array_add(paths, (char *)entry->path);
  if (paths->len)
    git_records(arena, (GitCall){journal->tree->top, GIT_ARGUMENTS("reset", "--quiet"), paths},
                diagnostics);
}

JournalOutcome journal_settle(Arena *arena, const Journal *journal, Diagnostics *diagnostics) {
  Diagnostics *own = diagnostics_new(arena);
  if (journal->owns_git_locks)
    guard_break_git_locks(arena, journal->tree, journal->branch);
  bool is_done = stands(arena, journal);
  if (!is_done && !undo(arena, journal, own))
    diag_refuse(own, NOWHERE, "cannot restore the old files: %s", g_strerror(errno));
  else if (journal->owns_git_locks && !strcmp(journal->witness, "HEAD"))
    mend_index(arena, journal, is_done, own);
  if (!diagnostics_failed(own) && !journal_end(journal))
    diag_refuse(own, NOWHERE, "cannot remove '%s': %s", journal->file, g_strerror(errno));
  diagnostics_append(diagnostics, own);
  if (!diagnostics_failed(own))
    return is_done ? JOURNAL_STANDS : JOURNAL_UNDONE;
  diag_note(diagnostics, NOWHERE, "nothing is lost; once that is mended, the next run recovers");
  return JOURNAL_STUCK;
}

bool journal_exists(const WorkTree *tree) {
  return durable_exists(journal_file(tree, false)) || durable_exists(journal_file(tree, true));
}

static const char *name_files(Arena *arena, const Journal *journal) {
  GString *names = arena_string(arena);
  unsigned count = 0;
  EACH(const JournalEntry, entry, journal->entries)
    if (!entry->is_left && ++count <= MOST_NAMED)
      g_string_append_printf(names, "%s'%s'", names->len ? ", " : "", entry->path);
  if (count > MOST_NAMED)
    g_string_append_printf(names, " and %u more", count - MOST_NAMED);
  return count ? names->str : "no file";
}

void journal_recover(Arena *arena, const WorkTree *tree, Diagnostics *diagnostics) {
  for (int is_nested = 1; is_nested >= 0 && !diagnostics_failed(diagnostics); is_nested--) {
    const char *file = journal_file(tree, is_nested);
    durable_drop(file);
    const Journal *journal = journal_load(arena, tree, file);
    JournalOutcome outcome = journal ? journal_settle(arena, journal, diagnostics) : JOURNAL_STUCK;
    if (outcome == JOURNAL_STANDS)
      diag_note(diagnostics, NOWHERE,
                "recovered from an interrupted run: git had done its part, so its edits stay");
    if (outcome == JOURNAL_UNDONE)
      diag_note(diagnostics, NOWHERE,
                "recovered from an interrupted run: its edits are taken back in %s",
                name_files(arena, journal));
  }
}
