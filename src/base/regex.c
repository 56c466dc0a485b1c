#include "base/regex.h"

#include "base/patterns.h"

GRegex *regex_compile(Arena *arena, const char *pattern, bool is_whole, Place place,
                      Diagnostics *diagnostics) {
  g_autoptr(GError) error = NULL;
  GRegexCompileFlags flags = G_REGEX_RAW | G_REGEX_MULTILINE | G_REGEX_NEWLINE_ANYCRLF;
  GRegex *regex = g_regex_new(pattern, flags, 0, &error);
  if (regex && is_whole) {
    g_regex_unref(regex);
    regex = g_regex_new(arena_printf(arena, "\\A(?:%s)\\z", pattern), flags, 0, &error);
  }
  if (regex)
    return arena_own(arena, regex, (GDestroyNotify)g_regex_unref);
  diag_invalid(diagnostics, place, INVALID_REGEX, error->message);
  return NULL;
}

void regex_check_replacement(const GRegex *regex, const char *replacement, Place place,
                             Diagnostics *diagnostics) {
  g_autoptr(GError) error = NULL;
  if (!g_regex_check_replacement(replacement, NULL, &error))
    diag_invalid(diagnostics, place, INVALID_REGEX, error->message);
  EACH_MATCH(escape, "\\\\(?|(\\d)|g<(\\d+)>|.)", error ? "" : replacement)
    if (escape.start[1] >= 0 &&
        match_number(&escape, 1) > (guint64)g_regex_get_capture_count(regex))
      diag_invalid(diagnostics, place, NO_SUCH_GROUP, (unsigned)match_number(&escape, 1));
}

char *regex_replace(Arena *arena, const GRegex *regex, const char *text, const char *replacement) {
  char *replaced = g_regex_replace(regex, text, -1, 0, replacement, 0, NULL);
  return arena_take(arena, replaced ? replaced : g_strdup(text));
}
