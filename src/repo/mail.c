// Mail in the form of `git format-patch`. libgit2's own has no MIME headers, without which
// `git am` garbles a name or a title that is not ASCII.

#include "repo/git.h"
#include "repo/patch.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_SLUG = 52, BASE64_LINE = 76 };

typedef struct {
  const char *name, *address, *date;
} Author;

static const char *mail_date(Arena *arena, const char *seconds, const char *offset) {
  static const char *const days[] = {"Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"};
  static const char *const months[] = {"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                                       "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};
  g_autoptr(GTimeZone) zone = g_time_zone_new_identifier(offset);
  g_autoptr(GDateTime) utc = g_date_time_new_from_unix_utc(g_ascii_strtoll(seconds, NULL, 10));
  g_autoptr(GDateTime) time = g_date_time_to_timezone(utc, zone);
  g_autofree char *rest = g_date_time_format(time, "%Y %H:%M:%S %z");
  return arena_printf(arena, "%s, %d %s %s", days[g_date_time_get_day_of_week(time) - 1],
                      g_date_time_get_day_of_month(time), months[g_date_time_get_month(time) - 1],
                      rest);
}

static bool find_author(Arena *arena, const WorkTree *tree, Author *author,
                        Diagnostics *diagnostics) {
  GitResult identity =
      git_run(arena, (GitCall){tree->top, GIT_ARGUMENTS("var", "GIT_AUTHOR_IDENT")}, diagnostics);
  char **parts = arena_own(
      arena, g_regex_split_simple("^(.*) <(.*)> (\\d+) (\\S+)", identity.output, G_REGEX_RAW, 0),
      (GDestroyNotify)g_strfreev);
  if (g_strv_length(parts) < 5) {
    diag_refuse(diagnostics, NOWHERE, NO_AUTHOR);
    diag_note(diagnostics, NOWHERE, SET_AUTHOR);
    return false;
  }
  *author = (Author){parts[1], parts[2], mail_date(arena, parts[3], parts[4])};
  return true;
}

// RFC 2047, for text that is not ASCII or that holds one of `specials`.
static void append_header_text(GString *mail, const char *text, const char *specials) {
  if (g_str_is_ascii(text) && !strpbrk(text, specials) && !strstr(text, "=?")) {
    g_string_append(mail, text);
    return;
  }
  g_string_append(mail, "=?UTF-8?q?");
  for (; *text; text++)
    g_string_append_printf(mail, g_ascii_isalnum(*text) ? "%c" : "=%02X", (uint8_t)*text);
  g_string_append(mail, "?=");
}

// `git am` would take these lines for the start of the patch, or for headers.
static void append_message(GString *body, const char *message) {
  g_autoptr(GRegex) misleading =
      g_regex_new("^(?=---|diff -|Index: |From |(From|Subject|Date):)", G_REGEX_MULTILINE, 0, NULL);
  g_autofree char *safe = g_regex_replace_literal(misleading, message, -1, 0, " ", 0, NULL);
  g_string_append_printf(body, "%s\n", g_strchomp(safe));
}

static void append_base64(GString *mail, const GString *body) {
  g_autofree char *encoded = g_base64_encode((const guchar *)body->str, body->len);
  for (size_t at = 0, length = strlen(encoded); at < length; at += BASE64_LINE)
    g_string_append_printf(mail, "%.*s\n", BASE64_LINE, encoded + at);
}

static GString *compose(Arena *arena, const Change *change, const Author *author, const char *tag,
                        Diagnostics *diagnostics) {
  GString *body = arena_string(arena);
  if (change->message)
    append_message(body, change->message);
  g_string_append(body, "---\n");
  const GString *patch = patch_for_mail(arena, change, diagnostics);
  g_string_append_len(body, patch->str, (gssize)patch->len);
  // `git am` strips the CR from plain lines, and a filter's output may have any byte.
  bool is_encoded = strcspn(body->str, "\r") < body->len;

  GString *mail = arena_string(arena);
  g_string_append_printf(mail, "From %040d Mon Sep 17 00:00:00 2001\nFrom: ", 0);
  append_header_text(mail, author->name, "()<>[]:;@\\,\"");
  g_string_append_printf(mail, " <%s>\nDate: %s\nSubject: [%s] ", author->address, author->date,
                         tag);
  append_header_text(mail, change->title, "");
  g_string_append_printf(mail,
                         "\nMIME-Version: 1.0\nContent-Type: text/plain; charset=UTF-8\n"
                         "Content-Transfer-Encoding: %s\n\n",
                         is_encoded ? "base64" : "8bit");
  if (is_encoded)
    append_base64(mail, body);
  else
    g_string_append_len(mail, body->str, (gssize)body->len);
  return mail;
}

static const char *file_name(Arena *arena, unsigned number, const char *title) {
  GString *slug = arena_string(arena);
  for (bool gap = true; *title && slug->len < LONGEST_SLUG; title++) {
    bool is_kept = g_ascii_isalnum(*title) || *title == '_';
    if (is_kept)
      g_string_append_printf(slug, "%s%c", gap ? "-" : "", *title);
    gap = !is_kept;
  }
  return arena_printf(arena, "%04u%s.patch", number, slug->str);
}

GPtrArray *change_mail(Arena *arena, const GPtrArray *changes, const char *folder,
                       Diagnostics *diagnostics) {
  GPtrArray *files = arena_list(arena);
  Author author;
  if (changes->len == 0 || !find_author(arena, snapshot_tree(((Change *)changes->pdata[0])->before),
                                        &author, diagnostics))
    return files;
  if (g_mkdir_with_parents(folder, 0777)) {
    diag_invalid(diagnostics, NOWHERE, CANNOT_MAKE_FOLDER, folder, g_strerror(errno));
    return files;
  }
  EACH(const Change, change, changes) {
    unsigned number = files->len + 1;
    const char *tag =
        changes->len > 1 ? arena_printf(arena, "PATCH %u/%u", number, changes->len) : "PATCH";
    const GString *mail = compose(arena, change, &author, tag, diagnostics);
    if (diagnostics_failed(diagnostics))
      break;
    char *file =
        arena_take(arena, g_build_filename(folder, file_name(arena, number, change->title), NULL));
    g_autoptr(GError) error = NULL;
    if (!g_file_set_contents(file, mail->str, (gssize)mail->len, &error)) {
      diag_invalid(diagnostics, NOWHERE, WRITE_FAILED, error->message);
      break;
    }
    g_ptr_array_add(files, file);
  }
  return files;
}
