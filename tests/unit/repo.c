#include "base/words.h"
#include "survey/search.h"
#include "write/write.h"

#include <stdio.h>
#include <string.h>

static void remove_file(void *path) { g_assert_cmpint(remove(path), ==, 0); }

// The folder and its files go with the arena.
static Snapshot *tree_with(Arena *arena, const char *const *texts, Diagnostics *diagnostics) {
  WorkTree *tree = ARENA_NEW(arena, WorkTree);
  char *folder = arena_take(arena, g_dir_make_tmp(NULL, NULL));
  *tree = (WorkTree){arena_own(arena, folder, remove_file), ""};
  for (unsigned i = 0; texts[i]; i++) {
    const char *file = worktree_locate(tree, arena_printf(arena, "%u.td", i));
    g_assert_true(g_file_set_contents(file, texts[i], -1, NULL));
    arena_own(arena, (char *)file, remove_file);
  }
  return snapshot_open(arena, tree, NULL, NULL, diagnostics);
}

static const char *on_disk(Arena *arena, const Snapshot *snapshot, const char *path) {
  return source_load(arena, worktree_locate(snapshot_tree(snapshot), path), path, NULL)->text;
}

static void refuses_a_file_that_changed_after_the_plan(void) {
  g_autoptr(Arena) arena = arena_new();
  Diagnostics *diagnostics = diagnostics_new(arena);
  Snapshot *before = tree_with(arena, (const char *[]){"old", "old", NULL}, diagnostics);
  GPtrArray *planned = arena_list(arena);
  EACH(const char, path, snapshot_files(before)) {
    g_assert_cmpstr(snapshot_read(before, path)->text, ==, "old");
    g_ptr_array_add(planned, (Source *)source_new(arena, path, "new", 3));
  }
  g_file_set_contents(worktree_locate(snapshot_tree(before), "1.td"), "odd", -1, NULL);

  g_assert_false(
      write_change(arena, &(Change){before, snapshot_overlay(before, planned)}, NULL, diagnostics));
  const Diagnostic *first = diagnostics->items->pdata[0];
  g_assert_cmpint(first->severity, ==, SEVERITY_REFUSAL);
  g_assert_cmpstr(first->message, ==, "'1.td' changed after the plan was made");
  g_assert_cmpstr(on_disk(arena, before, "0.td"), ==, "old");
  g_assert_cmpstr(on_disk(arena, before, "1.td"), ==, "odd");
  g_assert_cmpuint(worktree_files(arena, snapshot_tree(before), NULL, NULL, arena_list(arena),
                                  arena_list(arena), diagnostics)
                       ->len,
                   ==, 2);
}

static char *random_text(Arena *arena, GRand *random, const char *letters, int shortest,
                         int longest) {
  int length = g_rand_int_range(random, shortest, longest + 1);
  char *text = arena_alloc(arena, (size_t)length + 1);
  for (int i = 0; i < length; i++)
    text[i] = letters[g_rand_int_range(random, 0, (int)strlen(letters))];
  return text;
}

static void search_agrees_with_a_plain_scan(void) {
  g_autoptr(Arena) arena = arena_new();
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  const char *texts[41] = {0};
  for (size_t i = 0; i + 1 < G_N_ELEMENTS(texts); i++)
    texts[i] = random_text(arena, random, "ab_ ", 0, 300);
  Snapshot *snapshot = tree_with(arena, texts, diagnostics_new(arena));

  Store *store = store_new(arena, 0);
  for (int shortest = 1; shortest <= 4; shortest++) {
    Search *search = search_new(arena, store, NULL);
    const char *words[12];
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
      search_expect(search, words[i] = random_text(arena, random, "ab_", shortest, shortest + 2));
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
      GPtrArray *found = search_word(search, snapshot, words[i], LANGUAGE_TABLEGEN);
      EACH(const char, path, snapshot_files(snapshot)) {
        const Source *source = snapshot_read(snapshot, path);
        g_assert_cmpint(g_ptr_array_find(found, source, NULL), ==,
                        word_places(arena, source_whole(source), words[i])->len > 0);
      }
    }
  }
}

int main(int count, char **arguments) {
  g_test_init(&count, &arguments, NULL);
  g_test_add_func("/repo/changed-after-plan", refuses_a_file_that_changed_after_the_plan);
  g_test_add_func("/repo/search", search_agrees_with_a_plain_scan);
  return g_test_run();
}
