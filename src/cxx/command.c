#include "cxx/command.h"

#include "base/document.h"
#include "base/paths.h"
#include "base/patterns.h"
#include "cxx/flags.h"

#include <clang-c/CXCompilationDatabase.h>
#include <jansson.h>
#include <string.h>

struct CxxBuild {
  const WorkTree *tree;
  CXCompilationDatabase database;
  const GPtrArray *folders, *stand_ins;
  GHashTable *folders_in_use;
  GHashTable *accepted_flags;
};

static void add(GPtrArray *flags, const char *flag) { g_ptr_array_add(flags, (char *)flag); }

static const char *take(Arena *arena, CXString string) {
  const char *text = arena_printf(arena, "%s", clang_getCString(string));
  clang_disposeString(string);
  return text;
}

static const char *prefix_among(const char *word, const char *const *prefixes) {
  while (*prefixes && !g_str_has_prefix(word, *prefixes))
    prefixes++;
  return *prefixes;
}

typedef struct {
  const char *name;
  const char *value; // NULL if it has none.
} Flag;

// A flag means the same with and without -Xclang before it.
static GPtrArray *words_of(Arena *arena, CXCompileCommand command) {
  GPtrArray *words = arena_list(arena);
  for (unsigned i = 1; i < clang_CompileCommand_getNumArgs(command); i++) {
    const char *word = take(arena, clang_CompileCommand_getArg(command, i));
    bool is_long_form = !strcmp(word, "--include") || g_str_has_prefix(word, "--include=") ||
                        g_str_has_prefix(word, "--std=");
    if (strcmp(word, "-Xclang") != 0 && strcmp(word, "-Xpreprocessor") != 0)
      add(words, word + is_long_form);
  }
  return words;
}

// A forced include that is not in the build's folder is searched for like any other.
static const char *locate(const char *folder, const char *flag, const char *value) {
  const char *path = path_join(folder, value);
  bool is_file = !strcmp(flag, "-include") || !strcmp(flag, "-imacros");
  return is_file && !g_file_test(path, G_FILE_TEST_EXISTS) ? value : path;
}

// Only flags that bear on the meaning of names are kept. Others could write files or load plugins.
static GPtrArray *flags_of(Arena *arena, CXCompileCommand command) {
  static const char *const with_path[] = {"-I",         "-isystem",  "-iquote",
                                          "-idirafter", "-include",  "-imacros",
                                          "-isysroot",  "--sysroot", NULL};
  static const char *const with_value[] = {"-D", "-U", "-target", NULL};
  static const char *const alone[] = {"-std=", "-stdlib=", "--target=", "-nostdinc",
                                      "-m32",  "-fms-",    NULL};
  const char *folder = take(arena, clang_CompileCommand_getDirectory(command));
  GPtrArray *flags = arena_list(arena);
  ListCursor words = {.items = words_of(arena, command)};
  for (const char *word; (word = list_next(&words));) {
    const char *path_flag = prefix_among(word, with_path);
    const char *name = path_flag ? path_flag : prefix_among(word, with_value);
    if (!strcmp(word, "-include-pch") || g_str_has_prefix(word, "-target-")) {
      list_next(&words);
    } else if (prefix_among(word, alone)) {
      g_ptr_array_add(flags, ARENA_KEEP(arena, Flag, .name = word));
    } else if (name) {
      const char *value = word + strlen(name);
      value = *value ? value + (*value == '=') : list_next(&words);
      if (value)
        g_ptr_array_add(flags,
                        ARENA_KEEP(arena, Flag, .name = name,
                                   .value = path_flag ? locate(folder, name, value) : value));
    }
  }
  return flags;
}

static GHashTable *folders_in_use(Arena *arena, const CxxBuild *build) {
  GHashTable *folders = arena_table(arena);
  EACH(char, folder, build->folders)
    g_hash_table_add(folders, folder);
  CXCompileCommands commands =
      build->database ? clang_CompilationDatabase_getAllCompileCommands(build->database) : NULL;
  for (unsigned i = 0; i < clang_CompileCommands_getSize(commands); i++) {
    g_autoptr(Arena) scratch = arena_new();
    EACH(const Flag, flag, flags_of(scratch, clang_CompileCommands_getCommand(commands, i)))
      if (flag->value && *flag->value == '/')
        g_hash_table_add(folders, (char *)worktree_relate(build->tree, flag->value));
  }
  clang_CompileCommands_dispose(commands);
  return folders;
}

// libclang would only say that something is wrong, and on its own to standard error.
static bool is_json(const Source *source, Diagnostics *diagnostics) {
  json_error_t error;
  json_auto_t *top =
      json_loadb(source->text + source->start, source->length - source->start, 0, &error);
  if (!top)
    diag_invalid(diagnostics, ((Place){source, source->start + (uint32_t)error.position}),
                 INVALID_JSON, error.text);
  return top;
}

static CXCompilationDatabase open_database(Snapshot *snapshot, const char *folder,
                                           Diagnostics *diagnostics) {
  const char *path = path_join(folder, "compile_commands.json");
  const Source *source = snapshot_read(snapshot, path);
  if (source && !is_json(source, diagnostics))
    return NULL;
  CXCompilationDatabase_Error error = CXCompilationDatabase_NoError;
  const char *absolute = worktree_locate(snapshot_tree(snapshot), folder);
  CXCompilationDatabase database =
      source ? clang_CompilationDatabase_fromDirectory(absolute, &error) : NULL;
  if (database)
    return database;
  diag_invalid(diagnostics, NOWHERE, CANNOT_READ, path,
               source ? "it is not a compilation database" : "there is no such file");
  diag_note(diagnostics, NOWHERE, HOW_TO_EXPORT_COMMANDS);
  return NULL;
}

CxxBuild *cxx_build_open(Arena *arena, Snapshot *snapshot, const char *folder,
                         const GPtrArray *folders, const GPtrArray *stand_ins,
                         Diagnostics *diagnostics) {
  CxxBuild *build = ARENA_KEEP(arena, CxxBuild, .tree = snapshot_tree(snapshot), .folders = folders,
                               .stand_ins = stand_ins, .accepted_flags = arena_table(arena));
  if (folder) {
    build->database = open_database(snapshot, folder, diagnostics);
    if (!build->database)
      return NULL;
    arena_own(arena, build->database, clang_CompilationDatabase_dispose);
  }
  build->folders_in_use = folders_in_use(arena, build);
  return build;
}

GHashTable *cxx_build_folders(const CxxBuild *build) { return build->folders_in_use; }

// NULL if nothing stands in for the missing include.
static const Source *stand_in_for(Arena *arena, const CxxBuild *build, const char *name) {
  EACH(const Value, text, build->stand_ins)
    if (!strchr(name, '/') && glob_matches(text->key->text, name)) {
      GString *filled = g_string_append(arena_string(arena), text->text);
      g_string_replace(filled, "@", arena_strndup(arena, name, strcspn(name, ".")), 0);
      return source_new(arena, name, filled->str, filled->len);
    }
  return NULL;
}

static void add_includes_of(Arena *arena, CxxBuild *build, CxxGraph *graph, CxxCommand *command,
                            bool is_guess) {
  g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
  EACH(const char, path, cxx_graph_reach(graph, command->path))
    EACH(const CxxInclude, include, cxx_graph_includes(graph, path)) {
      if (include->folder && g_hash_table_add(done, (char *)include->folder + include->is_angled)) {
        add(command->flags, is_guess && !include->is_angled ? "-iquote" : "-idirafter");
        add(command->flags, worktree_locate(build->tree, include->folder));
      }
      bool is_missing = !include->path && g_hash_table_add(done, (char *)include->name);
      const Source *stand_in = is_missing ? stand_in_for(arena, build, include->name) : NULL;
      if (stand_in)
        g_ptr_array_add(command->stand_ins, (Source *)stand_in);
    }
  if (command->stand_ins->len) {
    add(command->flags, "-idirafter");
    add(command->flags, build->tree->top);
  }
}

static void add_flag(Arena *arena, CxxBuild *build, GPtrArray *flags, const Flag *flag) {
  const char *name = flag->name;
  if (!flag->value || !strcmp(name, "-target")) {
    name = flag->value ? arena_printf(arena, "--target=%s", flag->value) : name;
    name = cxx_flag_accepted(build->accepted_flags, flags->pdata[0], name);
    if (name)
      add(flags, name);
    return;
  }
  // The driver would read a precompiled header beside the file, which another compiler has made.
  bool bypasses_driver = !strcmp(name, "-include");
  const char *words[] = {"-Xclang", name, "-Xclang", flag->value};
  for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
    if (bypasses_driver || i % 2)
      add(flags, words[i]);
}

bool cxx_build_has_commands(const CxxBuild *build) { return build->database; }

CxxCommand cxx_command_for(Arena *arena, CxxBuild *build, CxxGraph *graph, const char *path) {
  CxxCommand command = {path, arena_list(arena), arena_list(arena)};
  bool is_c = g_str_has_suffix(path, ".c");
  add(command.flags, is_c ? "-xc" : "-xc++");
  add(command.flags, is_c ? "-std=gnu17" : "-std=gnu++17");

  // libclang borrows the command of a similar file for one that the database lacks.
  CXCompileCommands known = build->database
                                ? clang_CompilationDatabase_getCompileCommands(
                                      build->database, worktree_locate(build->tree, path))
                                : NULL;
  bool is_guess = clang_CompileCommands_getSize(known) == 0;
  if (!is_guess)
    EACH(const Flag, flag, flags_of(arena, clang_CompileCommands_getCommand(known, 0)))
      add_flag(arena, build, command.flags, flag);
  clang_CompileCommands_dispose(known);
  add_includes_of(arena, build, graph, &command, is_guess);
  EACH(const char, folder, build->folders) {
    add(command.flags, "-I");
    add(command.flags, worktree_locate(build->tree, folder));
  }
  // Assertions hold uses too. A corrected typo would be a use that the text does not have.
  static const char *const always[] = {"-UNDEBUG",        "-w",
                                       "-ferror-limit=0", "-fno-spell-checking",
                                       "-Wno-register",   "-Wno-c++11-narrowing"};
  for (size_t i = 0; i < G_N_ELEMENTS(always); i++)
    add(command.flags, always[i]);
  return command;
}
