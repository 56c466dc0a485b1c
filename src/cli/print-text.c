#include "cli/print-text.h"

#include <string.h>
#include <unistd.h>

enum { WIDEST_EXCERPT = 200, MOST_UNRESOLVED = 50, MOST_MENTIONS = 10 };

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
    fprintf(stderr, "%s: %u%%", title, done * 100 / total);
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

void print_findings(const GPtrArray *findings, bool all, Diagnostics *diagnostics) {
  static const struct {
    FindingKind kind;
    Severity severity;
    MessageId id;
    const char *wording;
    unsigned most;
  } lists[] = {{FINDING_NAMESAKE, SEVERITY_NOTE, MESSAGE_NAMESAKE, WORDING_NAMESAKE, 0},
               {FINDING_MENTION, SEVERITY_NOTE, MESSAGE_MENTION, WORDING_MENTION, MOST_MENTIONS},
               {FINDING_UNRESOLVED, SEVERITY_WARNING, MESSAGE_UNRESOLVED, WORDING_UNRESOLVED,
                MOST_UNRESOLVED}};
  for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
    unsigned count = 0;
    EACH(const Finding, finding, findings)
      if (finding->kind == lists[i].kind && (count++ < lists[i].most || all))
        diagnostics_add(diagnostics, lists[i].severity, finding->place, lists[i].id,
                        lists[i].wording, finding->name, finding->reason->text);
    if (!all && lists[i].most && count > lists[i].most)
      diag_note(diagnostics, NOWHERE, MORE_LIKE_THESE, count - lists[i].most);
  }
}
