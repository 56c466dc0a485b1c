#include "write/journal.h"

#include "base/words.h"
#include "repo/git.h"
#include "repo/objects.h"
#include "write/lock.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

// The path, both texts, and the mode, user and group.
#define WRITES_TYPE "a(aymaymay(uuu))"

// The format's name, and then the fields of a Journal.
#define FORMAT "tdrefactor journal 2"
#define JOURNAL_TYPE "(ayuayuayayayay" WRITES_TYPE ")"

// What git was to change (`HEAD`, `:0:PATH` or nothing), its old value, the branch, and a flag.
#define VERSION_1_TYPE "(ayayayb" WRITES_TYPE ")"

const char *journal_file(const WorkTree *tree, bool is_of_hook) {
  return worktree_private_file(tree, is_of_hook ? "hook-journal" : "journal");
}

GPtrArray *journal_staged_changes(Arena *arena, const Journal *journal, Diagnostics *diagnostics) {
  const char *base = *journal->head ? journal->head : NULL;
  return journal->tree->is_git
             ? objects_diff(arena, journal->tree, GIT_ARGUMENTS("diff", "--cached", base), NULL,
                            diagnostics)
             : arena_list(arena);
}

static const char *describe_index(Arena *arena, const Journal *journal, Diagnostics *diagnostics) {
  GHashTable *own =
      words_set(arena, journal->goal == GOAL_FILES ? NULL : files_paths(arena, journal->writes));
  GString *lines = arena_string(arena);
  EACH(const StoredChange, change, journal_staged_changes(arena, journal, diagnostics))
    if (!g_hash_table_contains(own, change->after.path))
      g_string_append_printf(lines, "%s %s\n", change->after.entry ? change->after.entry : "",
                             change->after.path);
  return lines->str;
}

bool journal_has_same_index(Arena *arena, const Journal *journal) {
  return !strcmp(describe_index(arena, journal, diagnostics_new(arena)), journal->staged);
}

Journal *journal_new(Arena *arena, const Change *change, WriteGoal goal, Diagnostics *diagnostics) {
  const WorkTree *tree = snapshot_tree(change->before);
  const char *none = intern_string("");
  Journal *journal =
      ARENA_KEEP(arena, Journal, .tree = tree,
                 .file = journal_file(tree, lock_writer(tree) == WRITER_ANCESTOR),
                 .writes = files_of_change(arena, change, diagnostics), .goal = goal, .message = "",
                 .head = tree->is_git ? objects_find(arena, tree, "HEAD") : none,
                 .branch = tree->is_git ? worktree_branch(arena, tree) : none, .commit = none);
  if (journal->writes && !access(journal->file, F_OK))
    diag_refuse(diagnostics, NOWHERE, HOOK_WRITE_UNDER_WAY);
  if (!diagnostics_failed(diagnostics))
    journal->staged = describe_index(arena, journal, diagnostics);
  return diagnostics_failed(diagnostics) ? NULL : journal;
}

static GVariant *pack_text(const Source *text) {
  return text ? g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, text->text, text->length, 1) : NULL;
}

bool journal_store(const Journal *journal, Diagnostics *diagnostics) {
  GVariantBuilder writes;
  g_variant_builder_init(&writes, G_VARIANT_TYPE(WRITES_TYPE));
  EACH(const FileWrite, write, journal->writes)
    g_variant_builder_add(&writes, "(^aym@aym@ay(uuu))", write->path, pack_text(write->text.from),
                          pack_text(write->text.to), write->access.mode, write->access.user,
                          write->access.group);
  if (durable_store(journal->file,
                    g_variant_new("(^ayu^ayu^ay^ay^ay^ay" WRITES_TYPE ")", FORMAT, journal->goal,
                                  journal->message, journal->commits_to_follow, journal->head,
                                  journal->branch, journal->staged, journal->commit, &writes)))
    return true;
  diag_refuse(diagnostics, NOWHERE, CANNOT_WRITE, worktree_relate(journal->tree, journal->file),
              g_strerror(errno));
  return false;
}

bool journal_end(const Journal *journal, Diagnostics *diagnostics) {
  if (durable_remove(journal->file))
    return true;
  diag_refuse(diagnostics, NOWHERE, CANNOT_REMOVE, worktree_relate(journal->tree, journal->file),
              g_strerror(errno));
  return false;
}

static const Source *unpack_text(Arena *arena, const char *path, GVariant *packed) {
  if (!packed)
    return NULL;
  g_autoptr(GBytes) bytes = g_variant_get_data_as_bytes(packed);
  g_variant_unref(packed);
  return source_new(arena, path, g_bytes_get_size(bytes) ? g_bytes_get_data(bytes, NULL) : "",
                    g_bytes_get_size(bytes));
}

static void unpack_writes(Arena *arena, Journal *journal, GVariantIter *writes) {
  const char *path = NULL;
  GVariant *from = NULL;
  GVariant *to = NULL;
  FileAccess access;
  while (g_variant_iter_next(writes, "(^&aym@aym@ay(uuu))", &path, &from, &to, &access.mode,
                             &access.user, &access.group)) {
    TextChange text = {unpack_text(arena, path, from), unpack_text(arena, path, to)};
    // A plain folder may come with anybody's journal.
    if (*path && !worktree_objection(journal->tree, path))
      g_ptr_array_add(journal->writes,
                      ARENA_KEEP(arena, FileWrite, intern_string(path), text, access));
  }
  g_variant_iter_free(writes);
}

// Version 1 kept no message, and HEAD only for a commit. Until its texts were ready it had only
// paths.
static void unpack_version_1(Arena *arena, Journal *journal, GVariant *record) {
  const char *witness = NULL;
  const char *old_value = NULL;
  GVariantIter *writes = NULL;
  g_variant_get(record, "(^&ay^&ay^&ayb" WRITES_TYPE ")", &witness, &old_value, NULL, NULL,
                &writes);
  unpack_writes(arena, journal, writes);
  journal->is_version_1 = true;
  if (!journal->tree->is_git)
    return;
  journal->goal = *witness == ':' ? GOAL_STAGE : GOAL_FILES;
  journal->head = objects_find(arena, journal->tree, "HEAD");
  journal->branch = worktree_branch(arena, journal->tree);
  if (!strcmp(witness, "HEAD")) {
    journal->goal = GOAL_COMMIT;
    journal->message = "Complete an interrupted run of tdrefactor\n";
    journal->head = intern(old_value, strcspn(old_value, "\n"));
    g_variant_get_child(record, 2, "^&ay", &journal->branch);
  }
}

Journal *journal_load(Arena *arena, const WorkTree *tree, const char *file) {
  bool is_current = durable_has_format(arena, file, FORMAT);
  GVariant *record = durable_load(arena, file, is_current ? JOURNAL_TYPE : VERSION_1_TYPE);
  if (!record)
    return NULL;
  Journal *journal =
      ARENA_KEEP(arena, Journal, .tree = tree, .file = file, .writes = arena_list(arena),
                 .message = "", .head = "", .branch = "", .staged = "", .commit = "");
  if (is_current) {
    GVariantIter *writes = NULL;
    g_variant_get(record, "(^&ayu^&ayu^&ay^&ay^&ay^&ay" WRITES_TYPE ")", NULL, &journal->goal,
                  &journal->message, &journal->commits_to_follow, &journal->head, &journal->branch,
                  &journal->staged, &journal->commit, &writes);
    unpack_writes(arena, journal, writes);
  } else {
    unpack_version_1(arena, journal, record);
  }
  if (!tree->is_git || journal->goal > GOAL_COMMIT)
    journal->goal = GOAL_FILES;
  journal->head = intern_string(journal->head);
  journal->branch = intern_string(journal->branch);
  journal->commit = intern_string(journal->commit);
  return journal;
}
