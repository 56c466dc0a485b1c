#include "links/contexts.h"

#include "base/line-ends.h"

#include <string.h>

// A context looks no further back than this, so a long line costs no more.
enum { LONGEST_BEFORE = 300 };

static bool matches(const GRegex *regex, const char *start, const char *end) {
  return !regex || g_regex_match_full(regex, start, end - start, 0, 0, NULL, NULL);
}

static bool admits(const ContextFile *file, const LinkContext *context) {
  void *known = NULL;
  if (g_hash_table_lookup_extended(file->admits, context, NULL, &known))
    return known;
  bool fits = (!context->files || globs_match(context->files, file->path)) &&
              matches(context->has, file->text, file->text + file->length);
  g_hash_table_insert(file->admits, (LinkContext *)context, fits ? file->admits : NULL);
  return fits;
}

const char *context_line_start(const ContextFile *file, const char *at) {
  return line_start_in(file->text + (g_str_has_prefix(file->text, "\xEF\xBB\xBF") ? 3 : 0), at);
}

bool context_fits(const ContextFile *file, const LinkContext *context, const char *at,
                  size_t length) {
  if (!admits(file, context))
    return false;
  const char *start = context_line_start(file, at);
  const char *end = MAX(at + strcspn(at, "\r\n"), at + length);
  return matches(context->after, at + length, end) &&
         matches(context->before, at - MIN(at - start, LONGEST_BEFORE), at) &&
         matches(context->line, start, end);
}
