#include "verify/sameness.h"

#include "base/words.h"
#include "verify/sheets/by-name.h"

enum { MOST_DIFFERENCES = 3, WIDEST_LINE = 160, LEAD = 60 };

const char *sameness_name(Sameness verdict) {
  static const char *const names[] = {"identical", "equal under the map", "differs",
                                      "could not be compared"};
  return names[verdict];
}

// The next name from `*at` on, in `word`. Numbers are no names.
static bool next_word(const char **at, GString *word) {
  for (const char *start = *at; *start; start = *at) {
    while (*start && !is_word_char(*start))
      start++;
    for (*at = start; is_word_char(**at);)
      ++*at;
    if (*start && !g_ascii_isdigit(*start)) {
      g_string_append_len(g_string_truncate(word, 0), start, *at - start);
      return true;
    }
  }
  return false;
}

static GHashTable *words_of(Arena *arena, const char *text) {
  GHashTable *words = arena_string_table(arena);
  g_autoptr(GString) word = g_string_new("");
  while (next_word(&text, word))
    if (!g_hash_table_contains(words, word->str))
      g_hash_table_add(words, arena_strndup(arena, word->str, word->len));
  return words;
}

static GString *with_words(Arena *arena, const char *text, GHashTable *replacements) {
  GString *result = arena_string(arena);
  g_autoptr(GString) word = g_string_new("");
  const char *copied = text;
  while (g_hash_table_size(replacements) && next_word(&text, word)) {
    const char *replacement = g_hash_table_lookup(replacements, word->str);
    if (replacement) {
      g_string_append(g_string_append_len(result, copied, text - word->len - copied), replacement);
      copied = text;
    }
  }
  return g_string_append(result, copied);
}

// A back end joins names in their order, as in `CEFBS_HasA_HasB`.
static const char *bag_of(Arena *arena, const char *word) {
  g_auto(GStrv) parts = g_strsplit(word, "_", -1);
  g_autoptr(GPtrArray) sorted = g_ptr_array_new();
  for (char **part = parts; *part; part++)
    g_ptr_array_add(sorted, *part);
  return texts_join_sorted(arena, sorted, "_");
}

typedef struct {
  GHashTable *of_new, *of_old; // Word -> its old spelling.
} Replacements;

static Replacements learn_words(Arena *arena, const NameMap *map, const char *before,
                                const char *after) {
  Replacements found = {arena_string_table(arena), arena_string_table(arena)};
  GHashTable *old = words_of(arena, before);
  GHashTable *new = words_of(arena, after);
  GHashTable *bags = arena_string_table(arena);
  EACH(char, word, table_keys(arena, old))
    if (!g_hash_table_contains(new, word))
      g_hash_table_insert(bags, (char *)bag_of(arena, word), word);
  EACH(char, word, table_keys(arena, new)) {
    bool is_shared = false;
    const char *back = name_map_back(map, arena, word, old, new, &is_shared);
    const char *blind =
        back || g_hash_table_contains(old, word) ? NULL : name_map_all_back(map, arena, word);
    back = blind ? g_hash_table_lookup(bags, bag_of(arena, blind)) : back;
    if (back)
      g_hash_table_insert(found.of_new, word, (char *)back);
    if (back && is_shared)
      g_hash_table_insert(found.of_old, word, (char *)back);
  }
  return found;
}

// Any new statement shifts the numbers of anonymous records, so they go by their first use.
static const char *count_anonymous(Sheet *sheet, const Match *match, const char *body,
                                   void *numbers) {
  (void)body;
  char *number = match_text(sheet->arena, match, 0);
  if (!g_hash_table_contains(numbers, number))
    g_hash_table_insert(numbers, number,
                        arena_printf(sheet->arena, "%u", g_hash_table_size(numbers)));
  return g_hash_table_lookup(numbers, number);
}

static bool are_alike(Arena *arena, const Sheet sheets[2]) {
  const char *texts[2];
  for (int side = 0; side < 2; side++) {
    Sheet plain = {arena, g_string_append(arena_string(arena),
                                          code_plain(arena, sheets[side].text->str, false))};
    sheet_rewrite(&plain, "anonymous_\\K\\d+", count_anonymous, arena_string_table(arena));
    texts[side] = plain.text->str;
  }
  return !strcmp(texts[0], texts[1]);
}

static GPtrArray *lines_of(Sheet *sheet) {
  GPtrArray *lines = arena_list(sheet->arena);
  char *rest = code_plain(sheet->arena, sheet->text->str, true);
  for (char *line; (line = strsep(&rest, "\n"));)
    g_ptr_array_add(lines, line);
  return lines;
}

// The lines that the other side does not have as often.
static GPtrArray *surplus(Arena *arena, const GPtrArray *own, const GPtrArray *other) {
  GHashTable *counts = arena_string_table(arena);
  EACH(char, line, other) {
    if (!g_hash_table_contains(counts, line))
      g_hash_table_insert(counts, line, ARENA_NEW(arena, unsigned));
    ++*(unsigned *)g_hash_table_lookup(counts, line);
  }
  GPtrArray *lines = arena_list(arena);
  EACH(char, line, own) {
    unsigned *count = g_hash_table_lookup(counts, line);
    if (count && *count)
      --*count;
    else
      g_ptr_array_add(lines, line);
  }
  return lines;
}

// A long line is shown by its start and the place where it parts from the other.
static char *excerpt(Arena *arena, char sign, const char *line, const char *other) {
  size_t same = 0;
  while (line[same] && line[same] == other[same])
    same++;
  if (same < WIDEST_LINE - LEAD)
    return arena_printf(arena, "%c %.*s", sign, WIDEST_LINE, line);
  return arena_printf(arena, "%c %.*s ... %.*s", sign, LEAD / 2, line, WIDEST_LINE - LEAD / 2,
                      line + same - LEAD / 2);
}

// Whether the lines have the same names as often, whatever their order and their numbers.
static bool have_same_names(Arena *arena, GPtrArray *const lines[2]) {
  GPtrArray *words[] = {arena_list(arena), arena_list(arena)};
  g_autoptr(GString) word = g_string_new("");
  for (int side = 0; side < 2; side++)
    EACH(const char, line, lines[side])
      while (next_word(&line, word))
        g_ptr_array_add(words[side], g_strdelimit(arena_strndup(arena, word->str, word->len),
                                                  "0123456789", '\0'));
  return words[0]->len == words[1]->len && surplus(arena, words[0], words[1])->len == 0;
}

static FileSameness describe(Arena *arena, Sheet sheets[2], bool may_be_order) {
  Arena *scratch = sheets[0].arena;
  const GPtrArray *all[] = {lines_of(&sheets[0]), lines_of(&sheets[1])};
  GPtrArray *odd[] = {surplus(scratch, all[0], all[1]), surplus(scratch, all[1], all[0])};
  FileSameness result = {FILE_DIFFERS, NULL, arena_list(arena)};
  if (may_be_order && have_same_names(scratch, odd))
    result = (FileSameness){
        FILE_UNCOMPARED, "numbers or places that may follow from the order of names have changed",
        result.differences};
  for (guint i = 0; odd[0]->len + odd[1]->len == 0 && i < all[0]->len; i++)
    for (int side = 0; side < 2 && strcmp(all[0]->pdata[i], all[1]->pdata[i]) != 0; side++)
      g_ptr_array_add(odd[side], all[side]->pdata[i]);
  for (guint i = 0; i < MOST_DIFFERENCES; i++)
    for (int side = 0; side < 2; side++)
      if (i < odd[side]->len)
        g_ptr_array_add(result.differences,
                        excerpt(arena, "-+"[side], odd[side] -> pdata[i],
                                i < odd[!side] -> len ? odd[!side] -> pdata[i] : ""));
  return result;
}

FileSameness sameness_of(Arena *arena, const char *back_end, const GeneratedText texts[2],
                         const NameMap *map) {
  g_autoptr(Arena) scratch = arena_new();
  const char *before = name_map_phrases(map, scratch, texts[0].text, true);
  const char *after = name_map_phrases(map, scratch, texts[1].text, false);
  Replacements words = learn_words(scratch, map, before, after);
  Sheet sheets[] = {{scratch, with_words(scratch, before, words.of_old), arena_list(scratch),
                     texts[0].intrinsics, texts[0].asked_operands},
                    {scratch, with_words(scratch, after, words.of_new), arena_list(scratch),
                     texts[1].intrinsics, texts[1].asked_operands}};
  // Without renames nothing has cause to move, and the form by name only makes the report plainer.
  bool may_move = !name_map_is_empty(map);
  if (!may_move && are_alike(scratch, sheets))
    return (FileSameness){FILE_EQUAL};
  Sheet plain[] = {{scratch, g_string_append(arena_string(scratch), sheets[0].text->str)},
                   {scratch, g_string_append(arena_string(scratch), sheets[1].text->str)}};
  // Numbers can stay while what they stand for moves, so even equal text is read by name.
  bool is_complete = by_name_rewrite(back_end, &sheets[0], &sheets[1]);
  for (int side = 0; side < 2; side++)
    g_string_append(g_string_append_c(sheets[side].text, '\n'),
                    texts_join_sorted(scratch, sheets[side].facts, "\n"));
  if (strstr(sheets[0].text->str, SHEET_UNKNOWN) || strstr(sheets[1].text->str, SHEET_UNKNOWN))
    return are_alike(scratch, plain) ? (FileSameness){FILE_EQUAL}
                                     : describe(arena, plain, may_move);
  if (are_alike(scratch, sheets))
    return may_move ? (FileSameness){FILE_EQUAL} : describe(arena, plain, false);
  return describe(arena, sheets, !is_complete && may_move);
}
