#include "tblgen/recipes.h"

#include "base/paths.h"
#include "base/patterns.h"
#include "td-sema/bazel.h"

#include <fts.h>
#include <string.h>

static const char *without_dashes(const char *word) { return word + strspn(word, "-"); }

// A checkout must not make tblgen write a file or load code, so only plain options pass.
static Recipe *recipe_of(Arena *arena, char **words) {
  Recipe *recipe = ARENA_KEEP(arena, Recipe, .arguments = arena_list(arena));
  for (; *words; words++) {
    const char *word = *words;
    bool has_value = words[1] && *words[1] != '-' && *word == '-' && !strchr(word, '=');
    const char *name = without_dashes(word);
    if (has_value && !strcmp(name, "o"))
      recipe->output = intern_string(path_base(words[1]));
    if (g_str_has_suffix(word, ".td") && *word != '-')
      recipe->root = intern_string(word);
    if (*word != '-' || pattern_matches("^(I|([od]|load)(=|$)|write-if-changed)", name) ||
        strstr(word, "${"))
      continue;
    if (g_str_has_prefix(name, "gen-"))
      recipe->back_end = intern_string(name);
    // A back end takes no value, and neither do the flags that stand before the input.
    else if (has_value && !g_str_has_suffix(words[1], ".td") &&
             !pattern_matches("^(@|\\$|[A-Z_]+$)", words[1]))
      word = arena_printf(arena, "%s%s%s", word, strcmp(name, "D") ? "=" : "", *++words);
    else if (has_value && !strcmp(name, "D"))
      word = arena_printf(arena, "-D%s", *++words);
    g_ptr_array_add(recipe->arguments, (char *)intern_string(word));
  }
  return recipe;
}

// NULL unless the call runs a back end.
static Recipe *recipe_of_call(Arena *arena, const CmakeCall *call) {
  // Clang's calls name their own root.
  const char *source = pattern_find(arena, "\\bSOURCE\\s+(\\S+\\.td)", call->arguments, 1);
  bool is_plain = !strcmp(call->command, "tablegen");
  g_auto(GStrv) words = NULL;
  if ((!call->root && !source) || !pattern_matches("^([a-z]+_)?tablegen$", call->command) ||
      !g_shell_parse_argv(call->arguments, NULL, &words, NULL) ||
      g_strv_length(words) <= 1U + is_plain)
    return NULL;
  Recipe *recipe = recipe_of(arena, words + 1 + is_plain);
  recipe->root = source ? path_join(path_folder(call->name.source->path), source) : call->root;
  recipe->output = intern_string(path_base(words[is_plain]));
  recipe->is_optional = call->is_conditional;
  const char *program = is_plain ? *words : call->command;
  if (g_ascii_strncasecmp(program, "llvm", strlen("llvm")) != 0)
    recipe->program = intern_string(program);
  if (pattern_matches(
          "(?<!-I)\\s(?!-I)\\S*\\$\\{",
          pattern_replace(arena, "(?s)\\b(EXTRA_INCLUDES|DEPENDS)\\b.*", call->arguments, "")))
    recipe->unread = call->name;
  return recipe->back_end ? recipe : NULL;
}

static void add_recipes(Arena *arena, const GPtrArray *calls, const char *root, GPtrArray *own,
                        GPtrArray *siblings) {
  EACH(const CmakeCall, call, calls) {
    Recipe *recipe = recipe_of_call(arena, call);
    if (recipe && recipe->root == root)
      g_ptr_array_add(own, recipe);
    else if (recipe && siblings)
      list_add_once(siblings, recipe->root);
  }
}

GPtrArray *recipes_written(Arena *arena, Snapshot *snapshot, const LinkConventions *conventions,
                           const char *root, GPtrArray *siblings) {
  GPtrArray *own = arena_list(arena);
  // A function may add the suffix.
  const char *stem = pattern_replace(arena, "\\.td\\z", path_base(root), "");
  for (const char *folder = root; own->len == 0 && *folder && strcmp(folder, "/") != 0;) {
    folder = path_folder(folder);
    const Source *file = snapshot_read(snapshot, path_join(folder, CMAKE_FILE));
    add_recipes(arena, cmake_calls(arena, file, stem, conventions->cmake_functions), root, own,
                siblings);
    if (own->len == 0)
      add_recipes(arena, bazel_calls(arena, snapshot, folder, path_base(root)), root, own,
                  siblings);
  }
  return own;
}

const Recipe *recipe_for_output(Arena *arena, Program *program, const char *path) {
  Snapshot *snapshot = program_snapshot(program);
  const GPtrArray *functions = program_link_table(program)->conventions.cmake_functions;
  const char *home = path_folder(path);
  for (const char *folder = path; *folder && strcmp(folder, "/") != 0;) {
    folder = path_folder(folder);
    const Source *file = snapshot_read(snapshot, path_join(folder, CMAKE_FILE));
    GPtrArray *calls = cmake_calls(arena, folder == home ? file : NULL, "", functions);
    g_ptr_array_extend(calls, bazel_calls(arena, snapshot, folder, path_base(path)), NULL, NULL);
    EACH(const CmakeCall, call, calls) {
      const Recipe *recipe = recipe_of_call(arena, call);
      if (recipe && !strcmp(recipe->output, path_base(path)) &&
          (folder == home || path_folder(recipe->root) == home))
        return recipe;
    }
  }
  return NULL;
}

static void read_commands(Arena *arena, const WorkTree *tree, const char *file,
                          GPtrArray *recipes) {
  g_autofree char *text = NULL;
  if (!g_file_get_contents(file, &text, NULL, NULL))
    return;
  EACH_MATCH(command, "llvm-(?:min-)?tblgen[-\\d]*\"? (-(?:(?! && )[^\\n])*)", text) {
    g_auto(GStrv) words = NULL;
    if (!g_shell_parse_argv(match_text(arena, &command, 1), NULL, &words, NULL))
      continue;
    Recipe *recipe = recipe_of(arena, words);
    bool is_new = recipe->root && recipe->back_end && recipe->output;
    recipe->root = is_new ? worktree_relate(tree, recipe->root) : NULL;
    EACH(const Recipe, known, recipes)
      is_new &= known->root != recipe->root || known->output != recipe->output;
    if (is_new)
      g_ptr_array_add(recipes, recipe);
  }
}

GPtrArray *recipes_of_build(Arena *arena, const WorkTree *tree, const char *build) {
  GPtrArray *recipes = arena_list(arena);
  char *folder = (char *)worktree_locate(tree, build);
  read_commands(arena, tree, path_join(folder, "build.ninja"), recipes);
  if (!g_file_test(path_join(folder, "Makefile"), G_FILE_TEST_EXISTS))
    return recipes;
  FTS *walk = fts_open((char *[]){folder, NULL}, FTS_PHYSICAL | FTS_NOCHDIR | FTS_NOSTAT, NULL);
  for (FTSENT *entry; (entry = fts_read(walk));)
    if (!strcmp(entry->fts_name, "build.make"))
      read_commands(arena, tree, entry->fts_path, recipes);
  fts_close(walk);
  return recipes;
}

// Whether a record names the class as a parent.
static bool derives(const GPtrArray *sources, const char *classes) {
  g_autofree char *pattern =
      g_strdup_printf("\\b(?:def|defm|class)\\b(?:[^;{:<]++|(<(?:[^<>;]++|(?1))*+>))*+:"
                      "(?:(?:[^;{<,]++|(?1))*+,)*?\\s*(?:%s)\\s*[{;,<]",
                      classes);
  g_auto(GStrv) names = g_strsplit(classes, "|", -1);
  EACH(const Source, source, sources)
    for (char **name = names; *name; name++)
      if (strstr(source->text, *name) && pattern_matches(pattern, source->text))
        return true;
  return false;
}

GPtrArray *recipes_guess(Arena *arena, const GPtrArray *sources) {
  static const struct {
    char *back_end;
    const char *classes;
    bool is_optional;
  } guesses[] = {{"-gen-instr-info", "Target", false},
                 {"-gen-searchable-tables", "GenericTable|GenericEnum|SearchableTable", false},
                 {"-gen-register-info", "Target", true},
                 {"-gen-subtarget", "Target", true},
                 {"-gen-dag-isel", "Target", true},
                 {"-gen-pseudo-lowering", "Target", true},
                 {"-gen-emitter", "Target", true},
                 {"-gen-asm-writer", "Target", true}};
  GPtrArray *recipes = arena_list(arena);
  for (size_t i = 0; i < G_N_ELEMENTS(guesses); i++) {
    if (!derives(sources, guesses[i].classes))
      continue;
    Recipe *recipe = recipe_of(arena, (char *[]){guesses[i].back_end, NULL});
    recipe->root = ((const Source *)sources->pdata[0])->path;
    recipe->output = intern_string(guesses[i].back_end);
    recipe->is_optional = guesses[i].is_optional;
    g_ptr_array_add(recipes, recipe);
  }
  return recipes;
}

Recipe *recipe_that_only_reads(Arena *arena, const char *root) {
  Recipe *recipe = recipe_of(arena, (char *[]){"-" READING_BACK_END, NULL});
  recipe->root = root;
  recipe->output = recipe->back_end = intern_string(READING_BACK_END);
  return recipe;
}

bool recipe_has_rows(const Recipe *recipe, const GPtrArray *sources) {
  return !strcmp(recipe->back_end, "gen-searchable-tables") ||
         (!strcmp(recipe->back_end, "gen-instr-info") && derives(sources, "InstrMapping"));
}

GPtrArray *recipe_defines(Arena *arena, const Recipe *recipe) {
  GPtrArray *defines = arena_list(arena);
  EACH(const char, word, recipe->arguments)
    if (g_str_has_prefix(word, "-D"))
      g_ptr_array_add(defines, (char *)intern_string(word + 2 + (word[2] == '=')));
  return defines;
}
