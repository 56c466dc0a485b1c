#include "tblgen/word-pairs.h"

#include "base/intern.h"
#include "base/name-parts.h"
#include "base/words.h"

#include <string.h>
#include <xxhash.h>

typedef struct {
  const char *text;
  bool is_in[2];
  uint64_t contexts; // A sum over its places, of the shape of the line and its position there.
} Word;

// The end of the comment, the string or the number at `at`; `at` if none starts there.
static const char *after_literal(const char *at) {
  if (at[0] == '/' && at[1] == '/')
    return at + strcspn(at, "\n");
  if (at[0] == '/' && at[1] == '*')
    return strstr(at + 2, "*/") ? strstr(at + 2, "*/") + 2 : strchr(at, '\0');
  const char *end = at;
  if (*at == '"' || *at == '\'') {
    for (end++; *end && *end != *at && *end != '\n'; end++)
      end += *end == '\\' && end[1];
    return end + (*end == *at);
  }
  while (g_ascii_isdigit(*at) && is_word_char(*end))
    end++;
  return end;
}

typedef struct {
  Arena *arena;
  GHashTable *words;
  GPtrArray *all; // In the order of their first place.
  GString *text;
} Lexicon;

// The next identifier, or NULL for any other token.
static Word *take_token(Lexicon *lexicon, const char **at) {
  const char *start = *at;
  *at = after_literal(start);
  if (*at > start || !is_word_char(*(*at)++))
    return NULL;
  while (is_word_char(**at))
    ++*at;
  g_string_append_len(g_string_truncate(lexicon->text, 0), start, *at - start);
  Word *word = g_hash_table_lookup(lexicon->words, lexicon->text->str);
  if (!word) {
    word =
        ARENA_KEEP(lexicon->arena, Word, arena_strndup(lexicon->arena, start, lexicon->text->len));
    g_hash_table_insert(lexicon->words, (char *)word->text, word);
    g_ptr_array_add(lexicon->all, word);
  }
  return word;
}

static bool is_kept(const Word *word) { return word->is_in[0] && word->is_in[1]; }

// Numbers, strings and comments may follow from the names too, so they are no part of a shape.
static void add_contexts(Lexicon *lexicon, const char *text) {
  g_autoptr(GPtrArray) changed = g_ptr_array_new();
  for (const char *at = text; *at;) {
    uint64_t shape = 0;
    for (bool is_end = false; *at && !is_end;) {
      const char *start = at;
      Word *word = take_token(lexicon, &at);
      is_end = *start == '\n';
      bool counts =
          word ? is_kept(word) : after_literal(start) == start && !g_ascii_isspace(*start);
      if (counts)
        shape = XXH3_64bits_withSeed(start, (size_t)(at - start), shape);
      else if (word)
        g_ptr_array_add(changed, word);
    }
    for (guint i = 0; i < changed->len; i++)
      ((Word *)changed->pdata[i])->contexts += XXH3_64bits_withSeed(&i, sizeof i, shape);
    g_ptr_array_set_size(changed, 0);
  }
}

static const char *folded(const char *text) {
  g_autoptr(GString) fold = name_fold(g_string_new(""), text, strlen(text));
  return intern_string(fold->str);
}

// The one among `news`, by its fold, that a rename makes of the word in some style.
static const char *successor_by_name(const Word *word, GHashTable *news, const GPtrArray *folds) {
  const char *own = folded(word->text);
  const Word *found = NULL;
  EACH(const WordPair, rename, folds) {
    if (!*rename->old || !strstr(own, rename->old))
      continue;
    g_autoptr(GString) text = g_string_new(own);
    g_string_replace(text, rename->old, rename->new, 0);
    EACH(const Word, other, g_hash_table_lookup(news, intern_string(text->str))) {
      if (other->contexts == word->contexts && found && found != other)
        return NULL;
      found = other->contexts == word->contexts ? other : found;
    }
  }
  return found ? found->text : NULL;
}

// The `MODE` of `MODE_FAST`, and the `m` of `mFast`.
static const char *first_part(const char *text) {
  size_t length = 1;
  while (text[length] && !name_has_edge(text, length))
    length++;
  return intern(text, length);
}

// The one word of the list that starts so; NULL if there are none or several.
static const char *only_with(const GPtrArray *words, const char *part) {
  const char *found = NULL;
  EACH(const Word, word, words) {
    bool fits = g_str_has_prefix(word->text, part) && first_part(word->text) == part;
    if (fits && found)
      return NULL;
    found = fits ? word->text : found;
  }
  return found;
}

static GHashTable *contexts_table(Arena *arena) {
  return arena_own(arena, g_hash_table_new(g_int64_hash, g_int64_equal),
                   (GDestroyNotify)g_hash_table_unref);
}

WordChanges word_changes(Arena *arena, const char *before, const char *after,
                         const GPtrArray *renames) {
  Lexicon lexicon = {arena, arena_string_table(arena), arena_list(arena), arena_string(arena)};
  const char *texts[] = {before, after};
  for (int side = 0; side < 2; side++)
    for (const char *at = texts[side]; *at;) {
      Word *word = take_token(&lexicon, &at);
      if (word)
        word->is_in[side] = true;
    }
  add_contexts(&lexicon, before);
  add_contexts(&lexicon, after);

  WordChanges changes = {arena_list(arena), arena_string_table(arena)};
  GHashTable *alike[] = {contexts_table(arena), contexts_table(arena)};
  GHashTable *news = arena_table(arena);
  GHashTable *prefixes = arena_table(arena);
  EACH(Word, word, lexicon.all) {
    if (is_kept(word)) {
      g_hash_table_add(changes.kept, (char *)word->text);
      g_hash_table_add(prefixes, (char *)first_part(word->text));
    } else {
      g_ptr_array_add(table_list(arena, alike[word->is_in[1]], &word->contexts), word);
    }
    if (!word->is_in[0])
      g_ptr_array_add(table_list(arena, news, folded(word->text)), word);
  }
  GPtrArray *folds = arena_list(arena);
  EACH(const WordPair, rename, renames)
    g_ptr_array_add(folds, ARENA_KEEP(arena, WordPair, folded(rename->old), folded(rename->new)));
  EACH(const Word, word, lexicon.all) {
    if (word->is_in[1])
      continue;
    const GPtrArray *olds = g_hash_table_lookup(alike[0], &word->contexts);
    const GPtrArray *others = g_hash_table_lookup(alike[1], &word->contexts);
    const char *new = others && olds->len == 1 && others->len == 1
                          ? ((const Word *)others->pdata[0])->text
                          : successor_by_name(word, news, folds);
    // With several renames, a first part that no other word has may come from either.
    const char *part = first_part(word->text);
    if (!new && (renames->len == 1 || g_hash_table_contains(prefixes, part)) &&
        only_with(olds, part))
      new = only_with(others, part);
    g_ptr_array_add(changes.pairs,
                    ARENA_KEEP(arena, WordPair, intern_string(word->text), intern_string(new)));
  }
  return changes;
}
