#include "links/joined.h"

#include "base/parallel.h"
#include "base/paths.h"
#include "base/word-finder.h"
#include "base/words.h"
#include "links/owners.h"
#include "links/subjects.h"
#include "td-eval/text.h"

#include <string.h>

// For a shorter name, a search of the whole tree costs more than reading the tests of its kind.
enum { SHORTEST_SOUGHT = 6 };

typedef struct {
  Arena *arena;
  GHashTable *changes; // A record's name, as it is and in lower case -> its Derived.
  GPtrArray *needles;  // Those names as loose words, each with a `_` before or after it.
  const WordFinder *finder;
  GHashTable *names;  // Of all records, in the same two forms.
  GHashTable *scopes; // By row.
  GHashTable *words;
  GMutex lock;
} JoinSearch;

static char *lowered(Arena *arena, const char *name) {
  return arena_take(arena, g_ascii_strdown(name, -1));
}

typedef struct {
  JoinSearch *search;
  const char *text;
} FileSearch;

static void add_word(const char *needle, size_t offset, void *context) {
  (void)needle;
  const FileSearch *file = context;
  const char *start = file->text + offset;
  const char *end = start;
  while (start > file->text && is_word_char(start[-1]))
    start--;
  while (is_word_char(*end))
    end++;
  HOLD_LOCK(&file->search->lock);
  g_hash_table_add(file->search->words, (char *)intern(start, (size_t)(end - start)));
}

static void scan_file(const char *path, const char *text, size_t length, void *context) {
  (void)path;
  JoinSearch *search = context;
  word_finder_each(search->finder, text, length, add_word, &(FileSearch){search, text});
}

static void note_scopes(const LinkRow *row, const LinkSubject *subject, void *context) {
  JoinSearch *search = context;
  if (!g_hash_table_contains(search->scopes, row))
    g_hash_table_insert(search->scopes, (LinkRow *)row,
                        subjects_scopes(search->arena, row, subject));
}

// Appends the new form of `rest`. False unless it is names of records with joints between them.
static bool rejoin(const JoinSearch *search, const LinkRow *row, const char *rest, GString *output,
                   const Derived **cause) {
  size_t done = output->len;
  for (size_t end = strlen(rest); end > 0; end--) {
    g_autofree char *part = rest[end] == '_' || !rest[end] ? g_strndup(rest, end) : NULL;
    const Derived *change = part ? g_hash_table_lookup(search->changes, part) : NULL;
    if (!part || (!change && !g_hash_table_contains(search->names, part)))
      continue;
    g_string_append(g_string_truncate(output, done), !change ? part
                                                     : !strcmp(part, change->old)
                                                         ? change->new
                                                         : lowered(search->arena, change->new));
    size_t length = output->len;
    bool is_whole = !rest[end] && done > 0;
    EACH(const char, joint, row->joins)
      if (!is_whole && g_str_has_prefix(rest + end, joint))
        is_whole = rejoin(search, row, rest + end + strlen(joint),
                          g_string_append(g_string_truncate(output, length), joint), cause);
    *cause = is_whole && change ? change : *cause;
    if (is_whole || !rest[end])
      return is_whole;
  }
  return false;
}

static void try_word(const JoinSearch *search, const LinkRow *row, const char *word,
                     GPtrArray *found) {
  EACH(const LinkTemplate, spelling, row->spellings) {
    const char *glob = template_glob(spelling);
    if (*glob != '*' || !g_str_has_suffix(word, glob + 1))
      continue;
    g_autofree char *core = g_strndup(word, strlen(word) - strlen(glob + 1));
    g_autoptr(GString) new = g_string_new("");
    const Derived *cause = NULL;
    if (!rejoin(search, row, core, new, &cause) || !cause)
      continue;
    Derived *derived = arena_copy(search->arena, cause, sizeof *cause);
    derived->row = row;
    derived->is_record_name = false;
    derived->old = word;
    derived->new = intern_string(g_string_append(new, glob + 1)->str);
    if (cause->row != row)
      derived->scopes = g_hash_table_lookup(search->scopes, row);
    if (!derived->scopes || derived->scopes->len)
      g_ptr_array_add(found, derived);
  }
}

static GPtrArray *files_of(Program *program, Arena *arena, const LinkHome *home,
                           const GPtrArray *needles) {
  const Owners *owners = owners_of(program);
  GPtrArray *paths = arena_list(arena);
  bool are_telling = true;
  EACH(const char, needle, needles)
    are_telling &= strlen(word_text(needle)) >= SHORTEST_SOUGHT;
  Snapshot *snapshot = program_snapshot(program);
  EACH(char, path,
       are_telling ? search_paths(program_search(program), snapshot, needles, ALL_LANGUAGES)
                   : snapshot_files(snapshot))
    if (language_of(path) == LANGUAGE_CXX
            ? path_is_under(path, home->folder)
            : globs_match(conventions_of(program)->joined_in, path) ||
                  (globs_match(conventions_of(program)->joined_in_own, path) &&
                   owners_by_path(owners, home, path) == OWNED))
      g_ptr_array_add(paths, path);
  return paths;
}

GPtrArray *joined_find(const Deriver *deriver, LinkHome *home, const Evaluation *evaluation,
                       const GPtrArray *changes) {
  Program *program = deriver->program;
  Arena *arena = program_arena(program);
  g_autoptr(Arena) scratch = arena_new();
  JoinSearch search = {arena,
                       arena_string_table(scratch),
                       arena_list(scratch),
                       NULL,
                       arena_string_table(scratch),
                       arena_table(scratch),
                       arena_table(scratch)};
  EACH(Derived, change, changes)
    for (int is_lower = 0; change->row->joins && change->row->kind == LINK_GENERATED &&
                           change->is_record_name && is_lower <= 1;
         is_lower++) {
      char *name = is_lower ? lowered(scratch, change->old) : (char *)change->old;
      if (g_hash_table_contains(search.changes, name))
        continue;
      g_hash_table_insert(search.changes, name, change);
      g_ptr_array_add(search.needles, (char *)word_loosen(arena_printf(scratch, "_%s", name)));
      g_ptr_array_add(search.needles, (char *)word_loosen(arena_printf(scratch, "%s_", name)));
    }
  GPtrArray *found = arena_list(arena);
  if (search.needles->len == 0)
    return found;
  EACH(const EvRecord, def, evaluation->defs)
    if (!def->is_anonymous) {
      g_hash_table_add(search.names, (char *)ev_text(def->name));
      g_hash_table_add(search.names, lowered(scratch, ev_text(def->name)));
    }
  GPtrArray *rows = arena_list(scratch);
  EACH(LinkRow, row, program_link_table(program)->rows)
    if (row->joins)
      g_ptr_array_add(rows, row);
  subjects_each(evaluation, home, rows, note_scopes, &search);
  search.finder = word_finder_new(scratch, search.needles, 0);
  snapshot_scan(program_snapshot(program), NULL, files_of(program, scratch, home, search.needles),
                scan_file, &search);
  EACH(const char, word, table_keys(scratch, search.words))
    EACH(const LinkRow, row, rows)
      if (g_hash_table_contains(search.scopes, row))
        try_word(&search, row, word, found);
  return found;
}
