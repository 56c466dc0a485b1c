#include "refactor/sweep/unseen.h"

#include "base/word-finder.h"
#include "refactor/sweep/reach.h"
#include "repo/git.h"
#include "repo/index.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

enum { CHUNK = 1 << 22, OVERLAP = 1 << 10, BINARY_PROBE = 8000, MOST_LISTED = 20 };

static const Sought *first_in_reach(Program *program, const GPtrArray *sought, const char *path) {
  EACH(const Sought, one, reach_is_prose(program, path) ? NULL : sought)
    if (!one->origin || !reach_rules_out(reach_of(program, one->origin), path))
      return one;
  return NULL;
}

// Adds the words that the file has to the set. False if it cannot be read.
static bool search_file(const char *file, const WordFinder *finder, GHashTable *words) {
  FILE *stream = fopen(file, "rbe");
  if (!stream)
    return false;
  g_autofree char *text = g_malloc(CHUNK + 1);
  for (size_t kept = 0, length = CHUNK; length == CHUNK; kept = OVERLAP) {
    length = kept + fread(text + kept, 1, CHUNK - kept, stream);
    text[length] = '\0';
    if (!kept && memchr(text, '\0', MIN(length, BINARY_PROBE)))
      break;
    g_autoptr(GHashTable) found = word_finder_run(finder, text, length);
    g_autoptr(GList) keys = found ? g_hash_table_get_keys(found) : NULL;
    for (const GList *key = keys; key; key = key->next)
      g_hash_table_add(words, key->data);
    memmove(text, text + CHUNK - OVERLAP, OVERLAP);
  }
  bool ok = !ferror(stream);
  fclose(stream);
  return ok;
}

static void report_unread(Program *program, const GPtrArray *sought, GHashTable *by_word) {
  Arena *arena = program_arena(program);
  Diagnostics *diagnostics = program_diagnostics(program);
  const WorkTree *tree = snapshot_tree(program_snapshot(program));
  const WordFinder *finder = NULL;
  EACH(const char, path, snapshot_unread(program_snapshot(program))) {
    if (!snapshot_has(program_snapshot(program), path) || !first_in_reach(program, sought, path))
      continue;
    finder = finder ? finder : word_finder_new(arena, table_keys(arena, by_word), 0);
    GHashTable *words = arena_table(arena);
    if (!search_file(worktree_locate(tree, path), finder, words))
      diag_gap(diagnostics, NOWHERE, UNREADABLE_MAY_HAVE_USE, path);
    EACH(const char, word, table_keys(arena, words)) {
      const Sought *one = first_in_reach(program, g_hash_table_lookup(by_word, word), path);
      if (!one)
        continue;
      diagnostics->step = one->step;
      diag_gap(diagnostics, NOWHERE, LARGE_FILE_HAS_NAME, path, word_text(word));
      break;
    }
  }
}

// Adds each absent file that has one of the loose words, or of the others, with its `Sought *`.
static void search_index(Program *program, GHashTable *by_word, bool is_loose, GHashTable *hits) {
  Arena *arena = program_arena(program);
  GString *patterns = arena_string(arena);
  EACH(const char, word, table_keys(arena, by_word))
    if (word_is_loose(word) == is_loose)
      g_string_append_printf(patterns, "%s\n", word_text(word));
  if (patterns->len == 0)
    return;
  GitCall grep = {snapshot_tree(program_snapshot(program))->top,
                  GIT_ARGUMENTS("grep", "--cached", "--no-color", "--no-recurse-submodules",
                                "--no-line-number", "--no-column", "-HozIF", is_loose ? "-i" : "-w",
                                "-f", "/dev/stdin"),
                  .input = patterns->str};
  GitResult found = git_run(arena, grep, program_diagnostics(program));
  if (!found.ok && *found.errors)
    diag_refuse(program_diagnostics(program), NOWHERE, GREP_FAILED, found.errors);
  // A record is "PATH\0MATCH\n".
  for (const char *at = found.output; found.ok && at < found.output + found.length;) {
    const char *path = intern_string(at);
    at += strlen(at) + 1;
    const char *word = intern(at, strcspn(at, "\n"));
    at += strlen(word) + 1;
    if (!g_hash_table_contains(hits, path) || g_hash_table_lookup(hits, path))
      continue;
    word = is_loose ? word_loosen(arena_take(arena, g_ascii_strdown(word, -1))) : word;
    g_hash_table_insert(
        hits, (char *)path,
        (Sought *)first_in_reach(program, g_hash_table_lookup(by_word, word), path));
  }
}

static void report_absent(Program *program, GHashTable *by_word) {
  Arena *arena = program_arena(program);
  Diagnostics *diagnostics = program_diagnostics(program);
  Snapshot *snapshot = program_snapshot(program);
  GHashTable *hits = arena_table(arena);
  EACH(char, path, snapshot_absent(snapshot))
    if (!snapshot_has(snapshot, path))
      g_hash_table_insert(hits, path, NULL);
  if (g_hash_table_size(hits) == 0)
    return;
  guint unfetched = g_hash_table_size(index_unfetched(arena, snapshot_tree(snapshot), diagnostics));
  if (unfetched) {
    EACH(const Diagnostic, earlier, diagnostics->items)
      if (earlier->id == MESSAGE_BLOBS_NOT_FETCHED)
        return;
    diag_gap(diagnostics, NOWHERE, BLOBS_NOT_FETCHED, unfetched);
    return;
  }
  search_index(program, by_word, false, hits);
  search_index(program, by_word, true, hits);
  unsigned count = 0;
  EACH(const char, path, table_keys(arena, hits)) {
    const Sought *one = g_hash_table_lookup(hits, path);
    diagnostics->step = one ? one->step : 0;
    if (one && count++ < MOST_LISTED)
      diag_gap(diagnostics, NOWHERE, ABSENT_FILE_HAS_NAME, path, word_text(one->word));
  }
  if (count > MOST_LISTED)
    diag_note(diagnostics, NOWHERE, MORE_ABSENT_FILES, count - MOST_LISTED);
}

void unseen_report(Program *program, const GPtrArray *sought) {
  Arena *arena = program_arena(program);
  GHashTable *by_word = arena_table(arena);
  EACH(Sought, one, sought)
    g_ptr_array_add(table_list(arena, by_word, one->word), one);
  if (sought->len == 0)
    return;
  unsigned outer = program_diagnostics(program)->step;
  report_unread(program, sought, by_word);
  report_absent(program, by_word);
  program_diagnostics(program)->step = outer;
}
