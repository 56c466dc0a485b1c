// Runs editors/highlights.scm with tree-sitter.

#include <glib.h>
#include <string.h>
#include <tree_sitter/api.h>

const TSLanguage *tree_sitter_tablegen(void);

static TSQuery *load_query(void) {
  g_autofree char *text = NULL;
  g_assert_true(
      g_file_get_contents(g_test_get_filename(G_TEST_DIST, "..", "editors", "highlights.scm", NULL),
                          &text, NULL, NULL));
  uint32_t offset = 0;
  TSQueryError error = TSQueryErrorNone;
  TSQuery *query =
      ts_query_new(tree_sitter_tablegen(), text, (uint32_t)strlen(text), &offset, &error);
  g_assert_cmpstr(query ? "" : text + offset, ==, "");
  return query;
}

// Punctuation is left out. The caller frees it.
static char *highlight(const TSQuery *query, const char *text) {
  TSParser *parser = ts_parser_new();
  ts_parser_set_language(parser, tree_sitter_tablegen());
  TSTree *tree = ts_parser_parse_string(parser, NULL, text, (uint32_t)strlen(text));
  TSQueryCursor *cursor = ts_query_cursor_new();
  ts_query_cursor_exec(cursor, query, ts_tree_root_node(tree));
  GString *marked = g_string_new("");
  TSQueryMatch match;
  for (uint32_t index; ts_query_cursor_next_capture(cursor, &match, &index);) {
    TSNode node = match.captures[index].node;
    uint32_t length = 0;
    const char *name = ts_query_capture_name_for_id(query, match.captures[index].index, &length);
    if (!g_str_has_prefix(name, "punctuation"))
      g_string_append_printf(marked, "%.*s@%.*s ",
                             (int)(ts_node_end_byte(node) - ts_node_start_byte(node)),
                             text + ts_node_start_byte(node), (int)length, name);
  }
  ts_query_cursor_delete(cursor);
  ts_tree_delete(tree);
  ts_parser_delete(parser);
  return g_strchomp(g_string_free(marked, false));
}

static void test_captures(void) {
  static const char *const cases[][2] = {
      {"class A<int n> : B<size = 1>;",
       "class@keyword A@type int@type.builtin n@variable.parameter "
       "B@type size@variable.parameter =@operator 1@number"},
      {"def X { list<A> F = ?; let append G = x.H; }",
       "def@keyword X@constant list@type.builtin A@type F@property =@operator ?@constant.builtin "
       "let@keyword append@keyword G@property =@operator H@property"},
      {"defvar d = (op !cast<A>(\"s\"):$a, [{ c }]); // z",
       "defvar@keyword d@variable =@operator !cast@function.builtin A@type \"s\"@string $a@label "
       "[{ c }]@string // z@comment"},
      {"#define G\ninclude \"a\" /* z */",
       "#define G@keyword.directive include@keyword \"a\"@string /* z */@comment"},
      {"multiclass M { foreach i = l in defm N : K; }",
       "multiclass@keyword M@type foreach@keyword i@variable =@operator in@keyword defm@keyword "
       "N@constant K@type"}};
  TSQuery *query = load_query();
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *marked = highlight(query, cases[i][0]);
    g_assert_cmpstr(marked, ==, cases[i][1]);
  }
  ts_query_delete(query);
}

int main(int count, char **arguments) {
  g_test_init(&count, &arguments, NULL);
  g_test_add_func("/highlights/captures", test_captures);
  return g_test_run();
}
