#include "links/owners.h"

#include "base/line-ends.h"
#include "base/parallel.h"
#include "base/paths.h"

#include <string.h>

struct Owners {
  const LinkTable *table;
  GRegex *triple, *command;
  GPtrArray *targets; // The folders of the tree's own, which the table need not list.
  GHashTable *known;  // A root and a word -> one of `ownerships`.
  GHashTable *hints;  // A home -> a regex that finds its names anywhere; NULL if there is none.
  Arena *arena;
  GMutex lock; // Guards those three.
};

static const Ownership ownerships[] = {
    [OWNED] = OWNED, [OWNED_BY_OTHER] = OWNED_BY_OTHER, [OWNER_UNKNOWN] = OWNER_UNKNOWN};

static GRegex *compile(Arena *arena, const char *pattern) {
  return arena_own(arena, g_regex_new(pattern, G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL),
                   (GDestroyNotify)g_regex_unref);
}

static void *owners_new(Arena *arena) { return ARENA_NEW(arena, Owners); }

const Owners *owners_of(Program *program) {
  Owners *owners = program_extension(program, owners_new);
  if (owners->table)
    return owners;
  Arena *arena = program_arena(program);
  const LinkConventions *conventions = conventions_of(program);
  *owners = (Owners){program_link_table(program),
                     compile(arena, conventions->triple),
                     compile(arena, conventions->command),
                     arena_list(arena),
                     arena_own(arena, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                               (GDestroyNotify)g_hash_table_unref),
                     arena_table(arena),
                     .arena = arena_child(arena)};
  EACH(const char, path, snapshot_files_in(program_snapshot(program), LANGUAGE_TABLEGEN))
    if (path_ends_with(path_folder(path_folder(path)), conventions->targets_folder))
      list_add_once(owners->targets, path_folder(path));
  return owners;
}

bool owners_has_others(const Owners *owners, const LinkHome *home) {
  EACH(const char, folder, owners->targets)
    if (folder != home->folder)
      return true;
  return false;
}

static bool starts_with_name(const char *word, const char *name) {
  size_t length = name ? strlen(name) : 0;
  return length && !g_ascii_strncasecmp(word, name, length) && !g_ascii_islower(word[length]);
}

static bool is_key_of(const LinkOwnerRow *row, const LinkHome *home) {
  return row->key == home->target || path_ends_with(home->root, row->key);
}

// `X86Foo.cpp`, `x86-foo.ll` and `x86_64` are all the target's.
static Ownership find_owner(const Owners *owners, const LinkHome *home, const char *word) {
  bool is_listed = false;
  bool is_others = false;
  EACH(const LinkOwnerRow, row, owners->table->owners) {
    bool matches = !g_str_has_suffix(row->key, ".td") && g_regex_match(row->regex, word, 0, NULL);
    if (matches && is_key_of(row, home))
      return OWNED;
    is_listed |= is_key_of(row, home);
    is_others |= matches;
  }
  if (!is_listed && starts_with_name(word, home->target))
    return OWNED;
  EACH(const char, folder, owners->targets)
    is_others |=
        home->target && folder != home->folder && starts_with_name(word, path_base(folder));
  return is_others ? OWNED_BY_OTHER : OWNER_UNKNOWN;
}

static Ownership owner_of_word(const Owners *owners, const LinkHome *home, const char *word) {
  char *key =
      g_strjoin("\n", home->root, home->folder, home->target ? home->target : "", word, NULL);
  HOLD_LOCK(&((Owners *)owners)->lock);
  const Ownership *known = g_hash_table_lookup(owners->known, key);
  known = known ? known : &ownerships[find_owner(owners, home, word)];
  g_hash_table_insert(owners->known, key, (Ownership *)known);
  return *known;
}

Ownership owners_by_path(const Owners *owners, const LinkHome *home, const char *path) {
  if (*home->folder && path_is_under(path, home->folder))
    return OWNED;
  g_auto(GStrv) parts = g_strsplit(path, "/", -1);
  Ownership ownership = OWNER_UNKNOWN;
  for (char **part = parts; *part && ownership == OWNER_UNKNOWN; part++)
    ownership = owner_of_word(owners, home, *part);
  return ownership;
}

// A row that has an anchor only works on a word by itself.
static GRegex *hint_for(const Owners *owners, const LinkHome *home) {
  g_autofree char *name = g_regex_escape_string(home->target, -1);
  const char *pattern = arena_printf(owners->arena, "(?i)%s", name);
  EACH(const LinkOwnerRow, row, owners->table->owners) {
    if (is_key_of(row, home) && strpbrk(row->pattern, "^$\\"))
      return NULL;
    if (is_key_of(row, home))
      pattern = arena_printf(owners->arena, "%s|(?:%s)", pattern, row->pattern);
  }
  return compile(owners->arena, pattern);
}

bool owners_may_name(const Owners *owners, const LinkHome *home, const char *text, size_t length) {
  g_mutex_lock(&((Owners *)owners)->lock);
  if (home->target && !g_hash_table_contains(owners->hints, home))
    g_hash_table_insert(owners->hints, (LinkHome *)home, hint_for(owners, home));
  const GRegex *hint = g_hash_table_lookup(owners->hints, home);
  g_mutex_unlock(&((Owners *)owners)->lock);
  return !hint || g_regex_match_full(hint, text, (gssize)length, 0, 0, NULL, NULL);
}

Ownership owners_by_triples(const Owners *owners, const LinkHome *home, const char *text,
                            size_t length, bool *is_mixed) {
  bool has[OWNER_UNKNOWN + 1] = {0};
  g_autoptr(GMatchInfo) match = NULL;
  for (g_regex_match_full(owners->triple, text, (gssize)length, 0, 0, &match, NULL);
       g_match_info_matches(match); g_match_info_next(match, NULL)) {
    g_autofree char *architecture = g_match_info_fetch(match, 1);
    has[architecture ? owner_of_word(owners, home, architecture) : OWNER_UNKNOWN] = true;
  }
  *is_mixed = has[OWNED] && has[OWNED_BY_OTHER];
  return has[OWNED] == has[OWNED_BY_OTHER] ? OWNER_UNKNOWN : has[OWNED] ? OWNED : OWNED_BY_OTHER;
}

static char *letters_of(const char *text) {
  GString *letters = g_string_new("");
  for (; *text; text++)
    if (g_ascii_isalnum(*text))
      g_string_append_c(letters, g_ascii_tolower(*text));
  return g_string_free(letters, false);
}

// `StripOpts.td` is of a command that ends in `strip`, and a plain `Opts.td` of its folder's name.
static bool is_own_command(const Owners *owners, const LinkHome *home, const char *command) {
  EACH(const LinkOwnerRow, row, owners->table->owners)
    if (path_ends_with(home->root, row->key))
      return g_regex_match(row->regex, command, 0, NULL);
  const char *mark = strstr(home->stem, owners->table->conventions.options_mark);
  g_autofree char *head = g_strndup(home->stem, mark ? (gsize)(mark - home->stem) : G_MAXINT16);
  g_autofree char *tool = letters_of(*head ? head : path_base(home->folder));
  g_autofree char *name = letters_of(command);
  return *tool && g_str_has_suffix(name, tool);
}

Ownership owners_by_command(const Owners *owners, const LinkHome *home, const char *path,
                            const char *text, size_t offset) {
  const char *mark = owners->table->conventions.run_mark;
  const char *line = line_start_with_continuations(text, text + offset);
  const char *run = memmem(line, (size_t)(text + offset - line), mark, strlen(mark));
  const char *start = run ? run : text;
  Ownership ownership = OWNER_UNKNOWN;
  g_autoptr(GMatchInfo) match = NULL;
  for (g_regex_match_full(owners->command, start, run ? text + offset - run : -1, 0, 0, &match,
                          NULL);
       strstr(start, mark) && g_match_info_matches(match); g_match_info_next(match, NULL)) {
    g_autofree char *command = g_match_info_fetch(match, 1);
    if (command && *command != '-' && (run || ownership != OWNED))
      ownership = is_own_command(owners, home, path_base(command)) ? OWNED : OWNED_BY_OTHER;
  }
  if (ownership != OWNER_UNKNOWN)
    return ownership;
  const char *base = path_base(path);
  g_autofree char *page = g_strndup(base, strcspn(base, "."));
  return is_own_command(owners, home, page) || path_is_under(path, home->folder) ? OWNED
                                                                                 : OWNER_UNKNOWN;
}
