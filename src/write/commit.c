#include "write/commit.h"

#include "base/patterns.h"
#include "repo/git.h"
#include "write/scratch-index.h"

typedef struct {
  Arena *arena;
  Journal *journal;
  const WorkTree *tree;
  const GPtrArray *writes;
  const char *title;
  ScratchIndex *index;
  const char *environment[6]; // What git gives the hooks of a commit.
  Diagnostics *diagnostics;
} Committer;

static const char *step_line(const Committer *committer, GitCall call) {
  const char *output = git_step(committer->arena, call, committer->diagnostics).output;
  return intern(output, strcspn(output, "\n"));
}

static void set_environment(Committer *committer) {
  static const char *const names[] = {"NAME=", "EMAIL=", "DATE=@"};
  committer->environment[0] = committer->index->environment[0];
  committer->environment[1] = "GIT_EDITOR=:";
  GitCall identify = {committer->tree->top, GIT_ARGUMENTS("var", "GIT_AUTHOR_IDENT")};
  EACH_MATCH(author, "^(.*) <(.*)> (.*)$", step_line(committer, identify))
    for (int i = 0; i < 3; i++)
      committer->environment[2 + i] = arena_printf(committer->arena, "GIT_AUTHOR_%s%s", names[i],
                                                   match_text(committer->arena, &author, i + 1));
}

// git is to read a file itself where it can: only then does it keep the CRLF that a blob has.
static void stage(const Committer *committer) {
  Arena *arena = committer->arena;
  const WorkTree *tree = committer->tree;
  const char *const *environment = committer->index->environment;
  Diagnostics *diagnostics = committer->diagnostics;
  git_step(arena,
           (GitCall){tree->top,
                     GIT_ARGUMENTS("read-tree", "--reset", "-i", "--no-recurse-submodules",
                                   committer->journal->head),
                     .environment = environment},
           diagnostics);
  scratch_index_unhide(arena, committer->index, files_paths(arena, committer->writes), diagnostics);
  GPtrArray *on_disk = arena_list(arena);
  GPtrArray *edited = arena_list(arena);
  EACH(const FileWrite, write, committer->writes) {
    if (texts_equal(files_read(arena, tree, write->path), write->text.to))
      g_ptr_array_add(on_disk, (char *)write->path);
    else if (write->text.to)
      g_ptr_array_add(edited,
                      objects_store(arena, tree, write->text.to,
                                    write->access.mode & 0100 ? "100755" : "100644", diagnostics));
    else
      g_ptr_array_add(edited, ARENA_KEEP(arena, StoredFile, write->path));
  }
  GitCall add = {tree->top,
                 GIT_ARGUMENTS("update-index", "--add", "--remove", "--replace", "-z", "--stdin"),
                 .environment = environment};
  git_step_over(arena, add, on_disk, diagnostics);
  index_put(arena, tree, environment, edited, diagnostics);
}

static GitResult call_hook(Arena *arena, GitCall call, Diagnostics *diagnostics) {
  GitResult result = git_run(arena, call, diagnostics);
  if (result.ok && *result.errors)
    diag_note(diagnostics, NOWHERE, HOOK_SAID, call.arguments[3], result.errors);
  return result;
}

static void run_hook(const Committer *committer, const char *name, const char *file,
                     const char *origin) {
  if (diagnostics_failed(committer->diagnostics))
    return;
  GitCall call = {committer->tree->top,
                  GIT_ARGUMENTS("hook", "run", "--ignore-missing", name, "--", file, origin),
                  .environment = committer->environment};
  GitResult result = call_hook(committer->arena, call, committer->diagnostics);
  if (!result.ok)
    diag_refuse(committer->diagnostics, NOWHERE, HOOK_DECLINED, name, committer->title,
                *result.errors ? ":\n" : "", result.errors);
}

// A formatter may change a file, as long as the change is still in it.
static void check_whole(const Committer *committer, const char *stored_tree) {
  Arena *arena = committer->arena;
  Diagnostics *diagnostics = committer->diagnostics;
  GHashTable *files = arena_table(arena);
  GPtrArray *blobs = arena_list(arena);
  EACH(StoredChange, change,
       objects_diff(arena, committer->tree,
                    GIT_ARGUMENTS("diff-tree", "-r", committer->journal->head, stored_tree), NULL,
                    diagnostics)) {
    g_hash_table_insert(files, (char *)change->after.path, &change->after);
    if (change->after.object)
      g_ptr_array_add(blobs, &change->after);
  }
  GHashTable *texts = arena_table(arena);
  EACH(Source, text, objects_read(arena, committer->tree, blobs, diagnostics))
    g_hash_table_insert(texts, (char *)text->path, text);
  EACH(const FileWrite, write, committer->writes) {
    const StoredFile *file = g_hash_table_lookup(files, write->path);
    if (diagnostics_failed(diagnostics) ||
        (file && (texts_equal(g_hash_table_lookup(texts, write->path), write->text.to) ||
                  reapply_is_whole(write->text, objects_read_converted(arena, committer->tree, file,
                                                                       diagnostics)))))
      continue;
    diag_refuse(diagnostics, NOWHERE, COMMIT_INCOMPLETE, committer->title, write->path);
  }
}

static const char *clean_message(const Committer *committer, const char *text) {
  GitCall call = {committer->tree->top, GIT_ARGUMENTS("stripspace"), .input = text};
  return git_step(committer->arena, call, committer->diagnostics).output;
}

static const char *settle_message(const Committer *committer) {
  Arena *arena = committer->arena;
  const char *file = worktree_git_path(arena, committer->tree, "COMMIT_EDITMSG");
  const char *text = clean_message(committer, committer->journal->message);
  g_autoptr(GError) error = NULL;
  if (!diagnostics_failed(committer->diagnostics) &&
      !g_file_set_contents_full(file, text, -1, G_FILE_SET_CONTENTS_NONE, 0666, &error))
    diag_refuse(committer->diagnostics, NOWHERE, WRITE_FAILED, error->message);
  run_hook(committer, "prepare-commit-msg", file, "message");
  run_hook(committer, "commit-msg", file, NULL);
  const Source *edited = source_load(arena, file, file, NULL);
  text = clean_message(committer, edited ? edited->text : "");
  if (!*text && !diagnostics_failed(committer->diagnostics))
    diag_refuse(committer->diagnostics, NOWHERE, EMPTY_COMMIT_MESSAGE, committer->title);
  return text;
}

static const char *create(const Committer *committer) {
  const char *top = committer->tree->top;
  stage(committer);
  run_hook(committer, "pre-commit", NULL, NULL);
  const char *stored_tree = step_line(committer, (GitCall){top, GIT_ARGUMENTS("write-tree"),
                                                           .environment = committer->environment});
  if (!diagnostics_failed(committer->diagnostics))
    check_whole(committer, stored_tree);
  const char *message = settle_message(committer);
  GitCall signs = {top, GIT_ARGUMENTS("config", "--type=bool", "commit.gpgSign")};
  const char *signing =
      strcmp(git_answer(committer->arena, signs), "true") ? "--no-gpg-sign" : "-S";
  return step_line(committer, (GitCall){top,
                                        GIT_ARGUMENTS("commit-tree", signing, "-p",
                                                      committer->journal->head, stored_tree),
                                        .input = message, .environment = committer->environment});
}

static void land(const Committer *committer, const char *commit) {
  Arena *arena = committer->arena;
  Journal *journal = committer->journal;
  if (objects_find(arena, committer->tree, "HEAD") != journal->head ||
      worktree_branch(arena, committer->tree) != journal->branch) {
    diag_refuse(committer->diagnostics, NOWHERE, HEAD_MOVED_IN_COMMIT, committer->title);
    return;
  }
  journal->commit = commit;
  if (journal_store(journal, committer->diagnostics))
    commit_move_index(arena, committer->tree, journal->head, commit, committer->diagnostics);
  const char *reason = arena_printf(arena, "commit: %s", committer->title);
  git_step(arena,
           (GitCall){committer->tree->top,
                     GIT_ARGUMENTS("update-ref", "-m", reason, "HEAD", commit, journal->head)},
           committer->diagnostics);
}

bool commit_make(Arena *arena, Journal *journal, const GPtrArray *writes,
                 Diagnostics *diagnostics) {
  Committer committer = {
      .arena = arena,
      .journal = journal,
      .tree = journal->tree,
      .writes = writes,
      .title = arena_strndup(arena, journal->message, strcspn(journal->message, "\n")),
      .index = scratch_index_open(arena, journal->tree, diagnostics),
      .diagnostics = diagnostics};
  set_environment(&committer);
  const char *commit = create(&committer);
  scratch_index_close(committer.index);
  if (!diagnostics_failed(diagnostics))
    land(&committer, commit);
  return !diagnostics_failed(diagnostics);
}

void commit_announce(Arena *arena, const WorkTree *tree, Diagnostics *diagnostics) {
  const char *index =
      arena_printf(arena, "GIT_INDEX_FILE=%s", worktree_git_path(arena, tree, "index"));
  GitCall call = {tree->top, GIT_ARGUMENTS("hook", "run", "--ignore-missing", "post-commit"),
                  .environment = GIT_ARGUMENTS(index, "GIT_EDITOR=:")};
  GitResult result = call_hook(arena, call, diagnostics);
  if (!result.ok)
    diag_note(diagnostics, NOWHERE, POST_COMMIT_FAILED, *result.errors ? ":\n" : "", result.errors);
}

void commit_move_index(Arena *arena, const WorkTree *tree, const char *from, const char *to,
                       Diagnostics *diagnostics) {
  const GPtrArray *changes = objects_diff(
      arena, tree, GIT_ARGUMENTS("diff-tree", "-r", "--ignore-submodules=none", from, to), NULL,
      diagnostics);
  GPtrArray *paths = arena_list(arena);
  EACH(const StoredChange, change, changes)
    g_ptr_array_add(paths, (char *)change->after.path);
  GHashTable *entries = index_entries(arena, tree, NULL, paths, diagnostics);
  GPtrArray *moved = arena_list(arena);
  EACH(StoredChange, change, changes) {
    const IndexEntry *entry = g_hash_table_lookup(entries, change->after.path);
    if ((entry ? entry->file.entry : NULL) == change->before.entry)
      g_ptr_array_add(moved, &change->after);
  }
  index_put(arena, tree, NULL, moved, diagnostics);
  if (moved->len && !diagnostics_failed(diagnostics))
    index_refresh(arena, tree);
}
