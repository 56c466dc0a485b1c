// Runs tests/grammar/*.txt. A case is "=== title", the input, "---", and the tree that it gives.
// With a folder for its argument, it parses every .td file there instead.

#include "td-parser/syntax.h"

#include <string.h>

static void print_node(GString *output, const TdFile *file, const TdNode *node) {
#define NAME_OF(name) #name,
  static const char *const kinds[] = {TD_KINDS(NAME_OF)};
  Place place = td_place(file, node);
  if (node->size == 1 && node->up) {
    g_string_append_len(output, place_text(place), place.length);
    return;
  }
  g_autofree char *kind = g_ascii_strdown(kinds[node->kind], -1);
  g_string_append_printf(output, "(%s", kind);
  TD_EACH_CHILD(child, node) {
    g_string_append_c(output, ' ');
    print_node(output, file, child);
  }
  g_string_append_c(output, ')');
}

static char *tree_of(Arena *arena, const char *text) {
  const TdFile *file = td_parse(arena, source_new(arena, "test.td", text, strlen(text)));
  GString *output = arena_string(arena);
  TD_EACH_CHILD(statement, file->nodes) {
    print_node(output, file, statement);
    g_string_append_c(output, '\n');
  }
  EACH(const Place, error, file->errors)
    g_string_append_printf(output, "error on line %u\n", place_line(*error));
  return g_strstrip(output->str);
}

static void run_corpus(const void *name) {
  g_autoptr(Arena) arena = arena_new();
  g_autofree char *text = NULL;
  g_assert_true(g_file_get_contents(g_test_get_filename(G_TEST_DIST, "grammar", name, NULL), &text,
                                    NULL, NULL));
  g_auto(GStrv) cases = g_regex_split_simple("^=== .*\n", text, G_REGEX_MULTILINE, 0);
  g_assert_cmpuint(g_strv_length(cases), >, 1);
  for (char **each = cases + 1; *each; each++) {
    g_auto(GStrv) halves = g_strsplit(*each, "\n---\n", 2);
    g_assert_cmpstr(tree_of(arena, halves[0]), ==, g_strstrip(halves[1]));
  }
}

static unsigned parse_folder(const char *folder) {
  unsigned count = 0;
  g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
  for (const char *name; entries && (name = g_dir_read_name(entries));) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (language_of(name) != LANGUAGE_TABLEGEN) {
      count += g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? 0 : parse_folder(path);
      continue;
    }
    g_autoptr(Arena) arena = arena_new();
    const TdFile *file = td_parse(arena, source_load(arena, path, path, NULL));
    if (file->errors->len) {
      g_test_message("%s:%u: syntax error", path, place_line(*(Place *)file->errors->pdata[0]));
      g_test_fail();
    }
    count++;
  }
  return count;
}

static void parses_every_file(const void *folder) { g_assert_cmpuint(parse_folder(folder), >, 30); }

static void limits_nesting(void) {
  g_autoptr(Arena) arena = arena_new();
  const char *open = arena_take(arena, g_strnfill(100000, '['));
  const char *close = arena_take(arena, g_strnfill(100000, ']'));
  const char *text = arena_printf(arena, "defvar deep = %s%s;\ndef Last;", open, close);
  g_assert_true(g_str_has_suffix(tree_of(arena, text), "(def Last)\nerror on line 1"));
}

int main(int count, char **arguments) {
  g_test_init(&count, &arguments, NULL);
  if (count > 1) {
    g_test_add_data_func("/grammar/given-folder", arguments[1], parses_every_file);
    return g_test_run();
  }
  g_test_set_nonfatal_assertions();
  g_test_add_data_func("/grammar/statements", "statements.txt", run_corpus);
  g_test_add_data_func("/grammar/values", "values.txt", run_corpus);
  g_test_add_data_func("/grammar/errors", "errors.txt", run_corpus);
  g_test_add_data_func("/grammar/llvm-14", "/usr/include/llvm-14", parses_every_file);
  g_test_add_data_func("/grammar/llvm-19", "/usr/include/llvm-19", parses_every_file);
  g_test_add_data_func("/grammar/llvm-22", "/usr/include/llvm-22", parses_every_file);
  g_test_add_func("/grammar/nesting", limits_nesting);
  return g_test_run();
}
