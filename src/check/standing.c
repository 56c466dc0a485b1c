#include "check/standing.h"

#include "base/parallel.h"
#include "base/paths.h"
#include "base/patterns.h"
#include "base/word-finder.h"
#include "check/regexes.h"
#include "links/fragments.h"
#include "program/cover.h"

// Other roots are often mere parts, which tblgen is never given alone.
static bool is_target(const Program *program, const TdRoot *root) {
  EACH(const TdRecord, record, root->missing_includes->len ? NULL : root->records)
    if (record->decl->kind == TD_DECL_DEF &&
        td_record_derives_from(record, conventions_of(program)->target_class))
      return true;
  return false;
}

static void add_calls(Arena *arena, const TdFile *file, GHashTable *names) {
  for (const TdNode *node = file->nodes; node < file->nodes + file->nodes->size; node++) {
    if (node->kind != TD_STRING && node->kind != TD_CODE)
      continue;
    EACH_MATCH(call, "[\\w)](?:->|\\.)([A-Za-z]\\w*[A-Z\\d]\\w*)\\(",
               place_copy(arena, td_content(file, node)))
      g_hash_table_add(names, (char *)intern_string(match_text(arena, &call, 1)));
  }
}

// Without LLVM's own headers, a method that seems to be missing may be in those.
static bool has_llvm_headers(const Program *program, const TdRoot *root) {
  EACH(const TdUnit, unit, root->units)
    if (!snapshot_has(program_snapshot(program), unit->file->source->path))
      return false;
  return true;
}

typedef struct {
  const WordFinder *finder;
  GHashTable *words;
  GMutex lock;
} Removal;

static void remove_word(const char *word, size_t offset, void *context) {
  (void)offset;
  Removal *removal = context;
  HOLD_LOCK(&removal->lock);
  g_hash_table_remove(removal->words, word);
}

static void remove_words_of(const char *path, const char *text, size_t length, void *removal) {
  (void)path;
  word_finder_each(((Removal *)removal)->finder, text, length, remove_word, removal);
}

// Takes the words that these files have out of the set.
static void remove_words_in(Program *program, GHashTable *words, const char *folder,
                            const char *part) {
  if (g_hash_table_size(words) == 0)
    return;
  g_autoptr(Arena) scratch = arena_new();
  GPtrArray *paths = arena_list(scratch);
  EACH(char, path, snapshot_files_in(program_snapshot(program), LANGUAGE_CXX))
    if (path_is_under(path, folder) && strstr(path, part))
      g_ptr_array_add(paths, path);
  snapshot_scan(program_snapshot(program), "Searching", paths, remove_words_of,
                &(Removal){word_finder_new(scratch, table_keys(scratch, words), 0), words});
}

// The methods that a target's strings call, and that it neither generates nor has in its C++.
static GHashTable *foreign_calls(Program *program, const RootSummary *summary) {
  GHashTable *calls = arena_string_table(program_arena(program));
  EACH(const TdUnit, unit, has_llvm_headers(program, summary->root) ? summary->root->units : NULL)
    add_calls(program_arena(program), unit->file, calls);
  EACH(const Spelling, spelling, summary->spellings)
    if (spelling->row->kind == LINK_MEMBER)
      g_hash_table_remove(calls, spelling->text);
  remove_words_in(program, calls, summary->home->folder, "");
  return calls;
}

static void check_calls(Program *program, const RootSummary *summary, GHashTable *calls,
                        GHashTable *nowhere, GPtrArray *problems) {
  Arena *arena = program_arena(program);
  GPtrArray *unknown = arena_list(arena);
  EACH(char, name, table_keys(arena, calls))
    if (g_hash_table_contains(nowhere, name))
      g_ptr_array_add(unknown, name);
  if (unknown->len == 0)
    return;
  fragments_gather(program, unknown, NULL);
  EACH(const char, name, unknown)
    EACH(const Fragment, fragment, fragments_of(program, name))
      if (fragment->row && fragment->home == summary->home && !fragment->is_assembled &&
          fragment->row->scopes && home_hosts(program, summary->home, fragment->row)->len)
        problems_add(
            arena, problems,
            (Problem){PROBLEM_BROKEN_LINK, fragment->place, name,
                      arena_printf(arena, "this string calls '%s', which no C++ declares", name)});
}

void standing_find(Program *program, const GPtrArray *sources, GPtrArray *problems) {
  Arena *arena = program_arena(program);
  GPtrArray *roots = arena_list(arena);
  EACH(TdRoot, root, td_project_roots_except(program_td(program), sources, path_is_test))
    if (is_target(program, root))
      g_ptr_array_add(roots, root);
  const GPtrArray *summaries =
      summaries_of(program, uncovered(arena, roots, covers_of_roots(program, roots)),
                   (SummaryQuery){1U << LINK_MEMBER});
  GHashTable *calls_of = arena_table(arena);
  GHashTable *nowhere = arena_string_table(arena);
  EACH(RootSummary, summary, summaries) {
    GHashTable *calls = foreign_calls(program, summary);
    EACH(char, name, table_keys(arena, calls))
      g_hash_table_add(nowhere, name);
    g_hash_table_insert(calls_of, summary, calls);
  }
  remove_words_in(program, nowhere, "", "include/");
  EACH(const char, name, table_keys(arena, nowhere))
    program_expect(program, name);
  EACH(const RootSummary, summary, summaries) {
    const Diagnostic *failure = summary->failure;
    if (failure && failure->place.source)
      problems_add(arena, problems,
                   (Problem){PROBLEM_BROKEN_LINK, failure->place, place_intern(failure->place),
                             arena_printf(arena, "%s does not evaluate: %s", summary->root->path,
                                          failure->message)});
    if (failure)
      continue;
    g_ptr_array_extend(problems, summary->string_problems, NULL, NULL);
    regexes_check(arena, summary, NULL, problems);
    check_calls(program, summary, g_hash_table_lookup(calls_of, summary), nowhere, problems);
  }
}
