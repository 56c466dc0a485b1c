// The C++, tests and scripts that have a declaration's name, or one that is made from it.
//   Records.getClass("Instruction")    Predicate_immSExt16(N)

#include "unused/readers.h"

#include "base/paths.h"
#include "base/tokens.h"
#include "base/words.h"
#include "links/home.h"

#include <string.h>

// Comments of C++ are prose. In a test they may be checks.
static void add_words(Arena *arena, const Source *source, GHashTable *names, GHashTable *users) {
  g_autoptr(Arena) scratch = arena_new();
  bool is_code = language_of(source->path) == LANGUAGE_CXX && !path_is_test_input(source->path);
  Tokens tokens = is_code ? tokens_of(scratch, source, LANGUAGE_CXX) : (Tokens){0};
  EACH(const Place, word, word_places_among(scratch, source, names))
    if (!is_code || tokens.items[tokens_index_at(tokens, word->offset)].kind != TOKEN_COMMENT)
      list_add_once(table_list(arena, users, place_intern(*word)), source->path);
}

// A name -> the paths that have it.
static GHashTable *find_users(Program *program, const GPtrArray *candidates) {
  Arena *arena = program_arena(program);
  GHashTable *names = arena_string_table(arena);
  GHashTable *users = arena_table(arena);
  EACH(const Unused, unused, candidates)
    if (unused_is_seen_by_tblgen(unused))
      g_hash_table_add(names, (char *)unused->name);
  EACH(const char, path, g_hash_table_size(names) ? program_paths_with_any(program, names) : NULL) {
    bool is_prose = !path_is_test(path) && globs_match(conventions_of(program)->prose_files, path);
    const Source *source = language_of(path) == LANGUAGE_TABLEGEN || is_prose
                               ? NULL
                               : snapshot_read(program_snapshot(program), path);
    if (source)
      add_words(arena, source, names, users);
  }
  return users;
}

static bool has_user(const Program *program, GHashTable *users, const Unused *unused) {
  const LinkConventions *conventions = conventions_of(program);
  const char *own = conventions_target_of(conventions, unused->file->source->path);
  EACH(const char, path, g_hash_table_lookup(users, unused->name)) {
    const char *target = conventions_target_of(conventions, path);
    if (!own || !target || target == own)
      return true;
  }
  return false;
}

// All C++ beside the roots that hold the file, as one text.
static const char *code_around(Program *program, const Source *source, GHashTable *texts) {
  Arena *arena = program_arena(program);
  GPtrArray *sources = arena_list(arena);
  GPtrArray *folders = arena_list(arena);
  GString *key = arena_string(arena);
  g_ptr_array_add(sources, (Source *)source);
  EACH(const TdRootOutline, root, program_affected_outlines(program, sources))
    if (list_add_once(folders, path_folder(root->spec.path)))
      g_string_append_printf(key, "%s\n", path_folder(root->spec.path));
  GString *text = g_hash_table_lookup(texts, key->str);
  if (text)
    return text->str;
  g_hash_table_insert(texts, key->str, text = arena_string(arena));
  EACH(const char, path, snapshot_files_in(program_snapshot(program), LANGUAGE_CXX))
    EACH(const char, folder, folders)
      if (path_is_under(path, folder) && snapshot_read(program_snapshot(program), path))
        g_string_append(text, snapshot_read(program_snapshot(program), path)->text);
  return text->str;
}

GPtrArray *readers_in_code(Program *program, const GPtrArray *candidates) {
  Arena *arena = program_arena(program);
  GHashTable *users = find_users(program, candidates);
  GHashTable *texts = arena_string_table(arena);
  GPtrArray *left = arena_list(arena);
  EACH(Unused, unused, candidates) {
    bool is_read = unused_is_seen_by_tblgen(unused) &&
                   (link_table_looks_up(program_link_table(program), unused->kind, unused->name) ||
                    has_user(program, users, unused));
    if (!is_read && (unused->kind != KIND_DEF ||
                     !strstr(code_around(program, unused->file->source, texts), unused->name)))
      g_ptr_array_add(left, unused);
  }
  return left;
}
