#include "base/name-parts.h"

#include "base/intern.h"

#include <string.h>

enum { SHORTEST_DISTINCTIVE = 6, SHORTEST_DISTINCTIVE_WORD = 10 };

static bool starts_capitalized_word(const char *at) {
  return g_ascii_isupper(*at) && (!g_ascii_isupper(at[-1]) || g_ascii_islower(at[1]));
}

bool name_has_edge(const char *text, size_t offset) {
  const char *at = text + offset;
  if (offset == 0 || !g_ascii_isalnum(at[-1]) || !g_ascii_isalnum(*at))
    return true;
  if (g_ascii_isdigit(at[-1]) != g_ascii_isdigit(*at) || starts_capitalized_word(at))
    return true;
  return offset > 1 &&
         ((g_ascii_islower(*at) && g_ascii_isupper(at[-1]) && g_ascii_isupper(at[-2])) ||
          (at[-2] == '\\' && strchr("nt", at[-1])));
}

void name_split(GString *text, size_t start) {
  for (size_t at = start + 1; at < text->len; at++)
    if (g_ascii_isalnum(text->str[at - 1]) && starts_capitalized_word(text->str + at))
      g_string_insert_c(text, (gssize)at++, '_');
}

GString *name_fold(GString *output, const char *text, size_t length) {
  for (size_t i = 0; i < length; i++)
    if (g_ascii_isalnum(text[i]))
      g_string_append_c(output, g_ascii_tolower(text[i]));
  return output;
}

bool name_is_distinctive(const char *name) {
  unsigned words = 0;
  unsigned length = 0;
  for (size_t i = 0; name[i]; i++) {
    words += g_ascii_isalpha(name[i]) && name_has_edge(name, i);
    length += g_ascii_isalnum(name[i]);
  }
  return length >= (words > 1 ? SHORTEST_DISTINCTIVE : SHORTEST_DISTINCTIVE_WORD);
}

GPtrArray *name_variants(Arena *arena, const char *name) {
  static const char *const marks[] = {"", "_", "-", ".", "\\."};
  GPtrArray *variants = arena_list(arena);
  g_autofree char *lower = g_ascii_strdown(name, -1);
  g_ptr_array_add(variants, (char *)intern_string(lower));
  // The words of `ADD16rr` and `int_kite_spool` may or may not be split where the case changes.
  for (int splits = 0; splits <= 1 && name_is_distinctive(name); splits++)
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++) {
      g_autoptr(GString) text = g_string_new(name);
      g_strdelimit(text->str, ".- ", '_');
      if (splits)
        name_split(text, 0);
      g_string_replace(g_string_ascii_down(text), "_", marks[i], 0);
      list_add_once(variants, intern_string(text->str));
    }
  return variants;
}

// A name's letters and digits, and where in it each stands.
typedef struct {
  const char *text, *fold;
  size_t length;
  size_t *offsets;
} Folded;

typedef struct {
  size_t start, end;
} Span;

static Folded folded(Arena *arena, const char *text) {
  GString *fold = name_fold(arena_string(arena), text, strlen(text));
  Folded name = {text, fold->str, 0, ARENA_ARRAY(arena, size_t, fold->len + 1)};
  for (size_t at = 0; text[at]; at++)
    if (g_ascii_isalnum(text[at]))
      name.offsets[name.length++] = at;
  name.offsets[name.length] = strlen(text);
  return name;
}

static bool is_edge(Folded name, size_t at) {
  return at == 0 || at == name.length || name_has_edge(name.text, name.offsets[at]);
}

static char *text_of(Arena *arena, Folded name, Span span) {
  size_t start = name.offsets[span.start];
  return arena_strndup(arena, name.text + start,
                       span.end > span.start ? name.offsets[span.end - 1] + 1 - start : 0);
}

// The whole words of `old` that differ in `new`.
static Span changed_words(Folded old, Folded new) {
  size_t shorter = MIN(old.length, new.length);
  size_t head = 0;
  size_t tail = 0;
  while (head < shorter && old.fold[head] == new.fold[head])
    head++;
  while (!is_edge(old, head) || !is_edge(new, head))
    head--;
  while (head + tail < shorter &&
         old.fold[old.length - tail - 1] == new.fold[new.length - tail - 1])
    tail++;
  while (!is_edge(old, old.length - tail) || !is_edge(new, new.length - tail))
    tail--;
  return (Span){head, old.length - tail};
}

// The longest run of words around `changed` that `other` has too, from `*at`. Empty if none is.
static Span shared_words(Folded old, Span changed, Folded other, size_t *at) {
  Span best = {0};
  for (size_t start = 0; start <= changed.start; start++)
    for (size_t end = old.length; end >= changed.end && end > start + MAX(best.end - best.start, 1);
         end--)
      for (size_t own = 0;
           is_edge(old, start) && is_edge(old, end) && own + end - start <= other.length; own++)
        if (!strncmp(other.fold + own, old.fold + start, end - start) && is_edge(other, own) &&
            is_edge(other, own + end - start) && end - start > best.end - best.start) {
          best = (Span){start, end};
          *at = own;
        }
  return best;
}

// Spells the words as `model` does, which is a part of `whole`.
static char *in_style_of(Arena *arena, const char *words, const char *model, const char *whole) {
  bool has_lower = strpbrk(model, "abcdefghijklmnopqrstuvwxyz");
  bool has_upper = strpbrk(model, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
  const char *mark = strpbrk(model, "_- ");
  mark = mark ? mark : strpbrk(whole, "_- ");
  GString *split = g_string_assign(arena_string(arena), words);
  name_split(split, 0);
  GString *text = arena_string(arena);
  for (const char *at = split->str; *at; at++) {
    bool starts_word = at == split->str ? g_ascii_isupper(*model) : !g_ascii_isalnum(at[-1]);
    if (!g_ascii_isalnum(*at))
      g_string_append_len(text, mark ? mark : "", mark ? 1 : 0);
    else if (!has_upper || (at == split->str && g_ascii_islower(*model)))
      g_string_append_c(text, g_ascii_tolower(*at));
    else
      g_string_append_c(text, !has_lower || starts_word ? g_ascii_toupper(*at) : *at);
  }
  return text->str;
}

const char *name_carry(const char *old, const char *new, const char *other) {
  g_autoptr(Arena) arena = arena_new();
  Folded before = folded(arena, old);
  Folded after = folded(arena, new);
  Folded own = folded(arena, other);
  Span changed = changed_words(before, after);
  size_t at = 0;
  Span shared = shared_words(before, changed, own, &at);
  if (shared.end == 0 || !strcmp(before.fold, after.fold))
    return NULL;
  // A word that is only added or dropped takes a neighbour along, for the mark between them.
  if (changed.start == changed.end || changed.end + after.length - before.length == changed.start) {
    if (changed.start > shared.start)
      while (!is_edge(before, --changed.start)) {
      }
    else if (changed.end < shared.end)
      while (!is_edge(before, ++changed.end)) {
      }
  }
  Span replaced = {at + changed.start - shared.start, at + changed.end - shared.start};
  const char *model = text_of(arena, own, (Span){at, at + shared.end - shared.start});
  const char *words =
      text_of(arena, after, (Span){changed.start, changed.end + after.length - before.length});
  if (strcmp(model, text_of(arena, before, shared)) != 0 ||
      (!strchr(other, '_') && strchr(words, '_')))
    words = in_style_of(arena, words, model, other);
  return *words
             ? intern_string(arena_printf(arena, "%.*s%s%s", (int)own.offsets[replaced.start],
                                          other, words, other + own.offsets[replaced.end - 1] + 1))
             : NULL;
}
