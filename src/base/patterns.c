#include "base/patterns.h"

#include "base/parallel.h"
#include "base/regex.h"

static const GRegex *compiled(const char *pattern) {
  static GMutex lock;
  static GHashTable *regexes;
  HOLD_LOCK(&lock);
  regexes = regexes ? regexes : g_hash_table_new(g_str_hash, g_str_equal);
  GRegex *regex = g_hash_table_lookup(regexes, pattern);
  if (!regex) {
    regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    g_assert(regex);
    g_hash_table_insert(regexes, g_strdup(pattern), regex);
  }
  return regex;
}

// GLib's matcher compiles the glob for each text, and is asked about every path of the tree.
bool glob_matches(const char *glob, const char *text) {
  const char *after_star = NULL;
  const char *star_end = NULL;
  while (*text) {
    if (*glob == '*') {
      after_star = ++glob;
      star_end = text;
    } else if (*glob == '?' || *glob == *text) {
      text = *glob++ == '?' ? g_utf8_find_next_char(text, NULL) : text + 1;
    } else if (after_star) {
      glob = after_star;
      star_end += 1 + (!*glob || *glob == '?' ? 0 : strcspn(star_end + 1, (char[]){*glob, '\0'}));
      text = star_end;
    } else {
      return false;
    }
  }
  return !glob[strspn(glob, "*")];
}

bool pattern_matches(const char *pattern, const char *text) {
  return g_regex_match(compiled(pattern), text, 0, NULL);
}

char *pattern_replace(Arena *arena, const char *pattern, const char *text,
                      const char *replacement) {
  return regex_replace(arena, compiled(pattern), text, replacement);
}

bool match_next(Match *match, const char *pattern) {
  g_autoptr(GMatchInfo) found = NULL;
  if (!g_regex_match_full(compiled(pattern), match->text, (gssize)match->length, match->end[0], 0,
                          &found, NULL))
    return false;
  for (int group = 0; group < MOST_GROUPS; group++)
    if (group >= g_match_info_get_match_count(found) ||
        !g_match_info_fetch_pos(found, group, &match->start[group], &match->end[group]))
      match->start[group] = match->end[group] = -1;
  return true;
}

char *match_text(Arena *arena, const Match *match, int group) {
  return arena_strndup(arena, match->text + MAX(match->start[group], 0),
                       (size_t)(match->end[group] - match->start[group]));
}

guint64 match_number(const Match *match, int group) {
  const char *digits = match->start[group] < 0 ? "" : match->text + match->start[group];
  return g_ascii_strtoull(digits, NULL, g_str_has_prefix(digits, "0x") ? 16 : 10);
}

char *pattern_find(Arena *arena, const char *pattern, const char *text, int group) {
  Match match = match_begin(text);
  return match_next(&match, pattern) ? match_text(arena, &match, group) : NULL;
}
