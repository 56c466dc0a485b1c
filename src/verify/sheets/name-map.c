#include "verify/sheets/name-map.h"

#include "base/words.h"
#include "edit/respell.h"

#include <string.h>

enum { MOST_SITES = 6 };

typedef struct {
  const char *old, *new;
  bool is_reused; // Its new name is the old one of another piece, as in a swap.
  bool is_guess;  // It is a rule's name in another style, which may well be something else.
} Piece;

struct NameMap {
  Arena *arena;
  GPtrArray *pieces, *phrases;
  GPtrArray *by_initial[256];
};

static void add_piece(NameMap *map, const char *old, const char *new, bool is_guess) {
  GPtrArray *list = is_word(old) && is_word(new) ? map->pieces : map->phrases;
  Piece piece = {intern_string(old), intern_string(new), .is_guess = is_guess};
  EACH(const Piece, known, list)
    if (known->old == piece.old && known->new == piece.new)
      return;
  if (*old && *new &&piece.old != piece.new)
    g_ptr_array_add(list, arena_copy(map->arena, &piece, sizeof piece));
}

typedef enum { AS_IS, LOWER, UPPER, CAPITAL, UNCAPITAL, CAMEL, DOTTED, ESCAPED, STYLE_COUNT } Style;

static char *styled(Arena *arena, const char *name, Style style) {
  GString *text = arena_string(arena);
  for (const char *at = name; *at; at++) {
    bool is_first = at == name;
    bool joins = style == CAMEL && !is_first && *at == '_' && g_ascii_islower(at[1]);
    at += joins;
    if (style == UPPER || joins || (is_first && (style == CAPITAL || style == CAMEL)))
      g_string_append_c(text, g_ascii_toupper(*at));
    else if (style == LOWER || (is_first && style == UNCAPITAL))
      g_string_append_c(text, g_ascii_tolower(*at));
    else if (style == ESCAPED && !g_ascii_isalnum(*at))
      g_string_append_printf(text, "_%d_", *at);
    else
      g_string_append_c(text, style == DOTTED && *at == '_' ? '.' : *at);
  }
  return text->str;
}

static void add_styles(NameMap *map, const char *old, const char *new) {
  g_autoptr(Arena) scratch = arena_new();
  for (Style style = AS_IS; style < STYLE_COUNT; style++)
    add_piece(map, styled(scratch, old, style), styled(scratch, new, style), style != AS_IS);
}

// Whether two parts of a name meet there: `GPR|RegClass`, `ADD|rr`, `a|_|b`.
static bool is_seam(const char *word, size_t at) {
  if (at == 0 || !g_ascii_isalnum(word[at]) || !g_ascii_isalnum(word[at - 1]))
    return true;
  return g_ascii_isupper(word[at]) ? !g_ascii_isupper(word[at - 1]) || g_ascii_islower(word[at + 1])
                                   : at > 1 && g_ascii_isupper(word[at - 1]) &&
                                         g_ascii_isupper(word[at - 2]) && g_ascii_islower(word[at]);
}

// `isFoo` to `isBar` also renames the `Foo` that it is made from.
static void add_rename(NameMap *map, const char *old, const char *new) {
  add_styles(map, old, new);
  size_t old_length = strlen(old);
  size_t new_length = strlen(new);
  size_t shorter = MIN(old_length, new_length);
  Likeness same = respell_likeness(old, old_length, new, new_length);
  while (same.head &&
         (same.head == shorter || !is_seam(old, same.head) || !is_seam(new, same.head) ||
          !g_ascii_isalpha(old[same.head]) || !g_ascii_isalpha(new[same.head])))
    same.head--;
  while (same.tail && (same.head + same.tail >= shorter || !is_seam(old, old_length - same.tail) ||
                       !is_seam(new, new_length - same.tail)))
    same.tail--;
  g_autofree char *old_core = g_strndup(old + same.head, old_length - same.head - same.tail);
  g_autofree char *new_core = g_strndup(new + same.head, new_length - same.head - same.tail);
  add_styles(map, old_core, new_core);
}

// The name that an earlier rule has turned into `name`, or else `name`.
static const char *first_name(GHashTable *origins, const char *name) {
  const char *origin = g_hash_table_lookup(origins, name);
  return origin ? origin : name;
}

static int longer_first(const void *a, const void *b) {
  return (int)strlen((*(Piece *const *)b)->new) - (int)strlen((*(Piece *const *)a)->new);
}

static void mark_reused(GPtrArray *pieces) {
  g_autoptr(GHashTable) freed = g_hash_table_new(NULL, NULL);
  g_ptr_array_sort(pieces, longer_first);
  EACH(const Piece, piece, pieces)
    g_hash_table_add(freed, (char *)piece->old);
  EACH(Piece, piece, pieces)
    piece->is_reused = !piece->is_guess && g_hash_table_contains(freed, piece->new);
}

NameMap *name_map_new(Arena *arena, const GPtrArray *rules) {
  NameMap *map = ARENA_KEEP(arena, NameMap, .arena = arena, .pieces = arena_list(arena),
                            .phrases = arena_list(arena));
  GHashTable *origins = arena_table(arena);
  GPtrArray *renames = arena_list(arena);
  EACH(const Rule, rule, rules) {
    guint first = renames->len;
    EACH(const Step, step, rule->steps) {
      Piece *rename =
          ARENA_KEEP(arena, Piece, .old = first_name(origins, step->name), .new = step->text);
      if (step->kind <= STEP_RENAME_STRING)
        g_ptr_array_add(renames, rename);
    }
    for (; first < renames->len; first++) {
      const Piece *rename = renames->pdata[first];
      g_hash_table_insert(origins, (char *)rename->new, (char *)rename->old);
    }
  }
  EACH(const Piece, rename, renames)
    add_rename(map, rename->old, rename->new);
  mark_reused(map->pieces);
  mark_reused(map->phrases);
  EACH(Piece, piece, map->pieces) {
    GPtrArray **list = &map->by_initial[(uint8_t)*piece->new];
    *list = *list ? *list : arena_list(arena);
    g_ptr_array_add(*list, piece);
  }
  return map;
}

typedef struct {
  const NameMap *map;
  const char *word;
  GHashTable *old_words, *new_words;
  bool was_there; // The old text has the word.
  GString *text;  // The old spelling, as far as it is built.
  bool is_reused;
} Trial;

// Tries each way to take back the names from `at` on, and stops at the first that gives an old
// word.
static bool take_back(Trial *trial, size_t at, unsigned sites, bool is_reused) {
  size_t length = trial->text->len;
  for (; trial->word[at]; g_string_append_c(trial->text, trial->word[at++]))
    EACH(const Piece, piece,
         sites < MOST_SITES ? trial->map->by_initial[(uint8_t)trial->word[at]] : NULL) {
      size_t end = at + strlen(piece->new);
      size_t built = trial->text->len;
      if (!g_str_has_prefix(trial->word + at, piece->new) ||
          (trial->was_there && !(is_seam(trial->word, at) && is_seam(trial->word, end))))
        continue;
      g_string_append(trial->text, piece->old);
      if (take_back(trial, end, sites + 1, is_reused || piece->is_reused))
        return true;
      g_string_truncate(trial->text, built);
    }
  trial->is_reused = is_reused;
  // An old word that is still there beside a word that always was has nothing to do with it.
  if (sites && g_hash_table_contains(trial->old_words, trial->text->str) &&
      (!trial->was_there || is_reused ||
       !g_hash_table_contains(trial->new_words, trial->text->str)))
    return true;
  g_string_truncate(trial->text, length);
  return false;
}

const char *name_map_back(const NameMap *map, Arena *arena, const char *word, GHashTable *old_words,
                          GHashTable *new_words, bool *is_shared) {
  if (map->pieces->len == 0)
    return NULL;
  g_autoptr(GString) text = g_string_new("");
  Trial trial = {map, word, old_words, new_words, g_hash_table_contains(old_words, word), text};
  if (!take_back(&trial, 0, 0, false))
    return NULL;
  *is_shared = trial.was_there && !trial.is_reused;
  return arena_strndup(arena, text->str, text->len);
}

const char *name_map_all_back(const NameMap *map, Arena *arena, const char *word) {
  g_autoptr(GString) text = g_string_new("");
  for (size_t at = 0; word[at];) {
    const Piece *found = NULL;
    EACH(const Piece, piece, map->by_initial[(uint8_t)word[at]])
      found = !found && g_str_has_prefix(word + at, piece->new) ? piece : found;
    g_string_append_len(text, found ? found->old : word + at, found ? -1 : 1);
    at += found ? strlen(found->new) : 1;
  }
  return strcmp(text->str, word) ? arena_strndup(arena, text->str, text->len) : NULL;
}

bool name_map_is_empty(const NameMap *map) { return map->pieces->len + map->phrases->len == 0; }

const char *name_map_phrases(const NameMap *map, Arena *arena, const char *text, bool is_old) {
  g_autoptr(GPtrArray) present = g_ptr_array_new();
  EACH(Piece, phrase, map->phrases)
    if (!(is_old && phrase->is_reused) && strstr(text, phrase->new))
      g_ptr_array_add(present, phrase);
  if (present->len == 0)
    return text;
  GString *result = arena_string(arena);
  for (size_t at = 0; text[at];) {
    const Piece *found = NULL;
    EACH(const Piece, phrase, present)
      if (!found && text[at] == *phrase->new &&g_str_has_prefix(text + at, phrase->new) &&
          word_stands_alone(text, at, strlen(phrase->new)))
        found = phrase;
    g_string_append_len(result, found ? found->old : text + at, found ? -1 : 1);
    at += found ? strlen(found->new) : 1;
  }
  return result->str;
}
