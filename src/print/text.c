#include "print/text.h"

#include <string.h>
#include <unistd.h>

enum { WIDEST_EXCERPT = 200, MOST_OF_ONE_CAUSE = 20, MOST_MENTIONS = 10 };

static void append_safely(GString *output, const char *text, size_t length) {
  for (size_t i = 0; i < length; i++)
    g_string_append_c(output, g_ascii_iscntrl(text[i]) && !strchr("\t\n", text[i] ? text[i] : '?')
                                  ? '?'
                                  : text[i]);
}

void print_plain(FILE *stream, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_autoptr(GString) output = g_string_new("");
  append_safely(output, text, strlen(text));
  fputs(output->str, stream);
}

// A line break in a path would start a line of its own, which a CI runner may take for a command.
static const char *append_location(GString *output, Place place) {
  for (const char *at = place.source->path; *at; at++)
    g_string_append_c(output, g_ascii_iscntrl(*at) ? '?' : *at);
  g_string_append_printf(output, ":%u:%u", place_line(place), place_column(place));
  return output->str;
}

const char *print_location(Arena *arena, Place place) {
  return append_location(arena_string(arena), place);
}

static Place visible_line(Place place) {
  Place line = source_line(place.source, place_line(place));
  uint32_t start = MAX(line.offset, MAX(place.offset, WIDEST_EXCERPT / 2) - WIDEST_EXCERPT / 2);
  start = line.length > WIDEST_EXCERPT ? MIN(start, place_end(line)) : line.offset;
  return place_between(line.source, start, MIN(place_end(line), start + WIDEST_EXCERPT));
}

const char *print_excerpt(Arena *arena, Place place) {
  Place line = visible_line(place);
  GString *text = arena_string(arena);
  append_safely(text, place_text(line), line.length);
  return g_strstrip(text->str);
}

static const char *colour(const char *code) {
  return isatty(STDERR_FILENO) && !g_getenv("NO_COLOR") ? code : "";
}

static void append_margin(GString *output, Place line, Place place) {
  bool is_utf8 = g_utf8_validate_len(place_text(line), line.length, NULL);
  for (uint32_t at = line.offset; at < MIN(place.offset, place_end(line)); at++) {
    char c = line.source->text[at];
    if (!is_utf8 || ((uint8_t)c & 0xC0) != 0x80)
      g_string_append_c(output, c == '\t' ? '\t' : ' ');
  }
}

static void append_caret(GString *output, Place place, const char *fix) {
  Place line = visible_line(place);
  append_safely(output, place_text(line), line.length);
  g_string_append_printf(output, "\n%s", colour("\033[1;32m"));
  append_margin(output, line, place);
  g_string_append_c(output, '^');
  for (uint32_t at = place.offset + 1; at < MIN(place_end(place), place_end(line)); at++)
    g_string_append_c(output, '~');
  if (fix) {
    append_margin(g_string_append_c(output, '\n'), line, place);
    append_safely(output, fix, strcspn(fix, "\r\n"));
  }
  g_string_append_printf(output, "%s\n", colour("\033[0m"));
}

void print_diagnostics(const Diagnostics *diagnostics) {
  static const struct {
    const char *label, *colour;
  } looks[] = {
      {"note", "\033[36m"}, {"warning", "\033[35m"}, {"error", "\033[31m"}, {"error", "\033[31m"}};
  EACH(const Diagnostic, diagnostic, diagnostics->items) {
    Place place = diagnostic->place;
    g_autoptr(GString) output = g_string_new(colour("\033[1m"));
    if (place.source) {
      append_location(output, place);
      g_string_append(output, ": ");
    } else {
      g_string_append(output, "tdrefactor: ");
    }
    g_string_append_printf(output, "%s%s:%s ", colour(looks[diagnostic->severity].colour),
                           looks[diagnostic->severity].label, colour("\033[0m"));
    append_safely(output, diagnostic->message, strlen(diagnostic->message));
    g_string_append_c(output, '\n');
    if (place.source)
      append_caret(output, place, diagnostic->fix);
    fputs(output->str, stderr);
  }
}

void print_progress(const char *title, unsigned done, unsigned total) {
  fputs("\r\033[K", stderr);
  if (done < total)
    fprintf(stderr, "%s: %u of %u", title, done, total);
}

const char *print_count(Arena *arena, unsigned count, const char *noun) {
  return arena_printf(arena, "%u %s%s", count, noun, count == 1 ? "" : "s");
}

const char *print_tally(Arena *arena, const GPtrArray *findings) {
  return arena_printf(arena, "%s left, %u unresolved, %s",
                      print_count(arena, findings_count(findings, FINDING_NAMESAKE), "namesake"),
                      findings_count(findings, FINDING_UNRESOLVED),
                      print_count(arena, findings_count(findings, FINDING_MENTION), "mention"));
}

static void list_left(const GPtrArray *findings, bool all, Diagnostics *diagnostics) {
  EACH(const Finding, finding, findings)
    if (all && finding->kind == FINDING_NAMESAKE)
      diag_note(diagnostics, finding->place, NAMESAKE, finding->name, finding->reason->text);
  unsigned near = 0;
  EACH(const Finding, finding, findings)
    if (finding->kind == FINDING_MENTION && (all || (!finding->is_far && near++ < MOST_MENTIONS)))
      diag_note(diagnostics, finding->place, MENTION, finding->name, finding->reason->text);
  if (near > MOST_MENTIONS)
    diag_note(diagnostics, NOWHERE, MORE_LIKE_THESE, near - MOST_MENTIONS);
}

void print_unresolved(const Finding *finding, Diagnostics *diagnostics) {
  diagnostics->step = finding->step;
  diag_warn(diagnostics, finding->place, UNRESOLVED, finding->name, finding->reason->text);
  diagnostics_offer(diagnostics, finding->likely);
  diagnostics->step = 0;
}

GPtrArray *print_groups(Arena *arena, const GPtrArray *findings) {
  GHashTable *by_cause = arena_table(arena);
  GPtrArray *groups = arena_list(arena);
  EACH(Finding, finding, findings) {
    if (finding->kind != FINDING_UNRESOLVED)
      continue;
    GPtrArray *group = table_list(arena, by_cause, &plain_reasons[finding->reason->id]);
    if (group->len == 0)
      g_ptr_array_add(groups, group);
    g_ptr_array_add(group, finding);
  }
  return groups;
}

void print_findings(const GPtrArray *findings, bool all, Diagnostics *diagnostics) {
  list_left(findings, all, diagnostics);
  g_autoptr(Arena) arena = arena_new();
  EACH(const GPtrArray, group, print_groups(arena, findings)) {
    GHashTable *rows = arena_string_table(arena);
    guint shown = all ? group->len : MIN(group->len, MOST_OF_ONE_CAUSE);
    for (guint i = 0; i < shown; i++) {
      const Finding *finding = group->pdata[i];
      print_unresolved(finding, diagnostics);
      if (finding->row && g_hash_table_add(rows, (char *)finding->row))
        diag_note(diagnostics, NOWHERE, ROW_WOULD_FOLLOW, finding->row);
    }
    if (shown < group->len)
      diag_note(diagnostics, NOWHERE, MORE_LIKE_THESE, group->len - shown);
  }
}
