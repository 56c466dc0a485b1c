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
