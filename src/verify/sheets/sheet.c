#include "verify/sheets/sheet.h"

enum { MOST_CASES = 1 << 20 };

// Past the literal or the comment at `at`; `at` itself if there is none.
static const char *past_opaque(const char *at) {
  if (at[0] == '/' && at[1] == '/')
    return at + strcspn(at, "\r\n");
  if (at[0] == '/' && at[1] == '*')
    return strstr(at + 2, "*/") ? strstr(at + 2, "*/") + 2 : at + strlen(at);
  const char *end = at + 1;
  while ((*at == '"' || *at == '\'') && *end && *end != *at && *end != '\n')
    end += *end == '\\' && end[1] ? 2 : 1;
  return (*at == '"' || *at == '\'') && *end == *at ? end + 1 : at;
}

const char *code_skip_to(const char *code, const char *stops) {
  for (int depth = 0; *code;) {
    const char *past = past_opaque(code);
    if (past == code && depth <= 0 && strchr(stops, *code))
      break;
    if (past == code)
      depth += (*code == '(' || *code == '{' || *code == '[') -
               (*code == ')' || *code == '}' || *code == ']');
    code = past == code ? code + 1 : past;
  }
  return code;
}

static char *plain_range(Arena *arena, const char *code, const char *end, bool keeps_lines) {
  char *plain = arena_alloc(arena, (size_t)(end - code) + 1);
  char *out = plain;
  char gap = '\0';
  while (code < end) {
    const char *past = past_opaque(code);
    bool is_blank = past == code ? g_ascii_isspace(*code) : *code == '/';
    past = past == code ? code + 1 : MIN(past, end);
    if (is_blank) {
      gap = gap == '\n' || (keeps_lines && *code == '\n') ? '\n' : ' ';
    } else {
      if (gap && out > plain)
        *out++ = gap;
      out = (char *)memcpy(out, code, (size_t)(past - code)) + (past - code);
      gap = '\0';
    }
    code = past;
  }
  return plain;
}

char *code_plain(Arena *arena, const char *code, bool keeps_lines) {
  return plain_range(arena, code, code + strlen(code), keeps_lines);
}

char *code_block(Arena *arena, const char *code) {
  return arena_strndup(arena, code, (size_t)(code_skip_to(code, "}") - code));
}

void sheet_rewrite(Sheet *sheet, const char *pattern, Rewriter rewrite, void *context) {
  g_autoptr(GString) result = g_string_new("");
  int copied = 0;
  EACH_MATCH(match, pattern, sheet->text->str) {
    const char *body =
        g_str_has_suffix(pattern, "{") ? code_block(sheet->arena, match.text + match.end[0]) : NULL;
    const char *text = rewrite(sheet, &match, body, context);
    if (!text)
      continue;
    g_string_append_len(result, match.text + copied, match.start[0] - copied);
    g_string_append(result, text);
    match.end[0] += body ? (int)strlen(body) : 0;
    copied = match.end[0] += body && match.text[match.end[0]];
  }
  if (copied)
    g_string_prepend_len(g_string_erase(sheet->text, 0, copied), result->str, (gssize)result->len);
}

void sheet_replace(Sheet *sheet, const char *pattern, const char *replacement) {
  g_autoptr(Arena) scratch = arena_new();
  g_string_assign(sheet->text, pattern_replace(scratch, pattern, sheet->text->str, replacement));
}

const char *sheet_block(const Sheet *sheet, const char *pattern) {
  Match match = match_begin(sheet->text->str);
  return match_next(&match, pattern) ? code_block(sheet->arena, match.text + match.end[0]) : NULL;
}

static const char *take_from(Sheet *sheet, Match match, const char *pattern) {
  if (!match_next(&match, pattern))
    return NULL;
  const char *body = code_block(sheet->arena, match.text + match.end[0]);
  g_string_erase(sheet->text, match.end[0], (gssize)strlen(body));
  return body;
}

const char *sheet_take(Sheet *sheet, const char *pattern) {
  return take_from(sheet, match_begin(sheet->text->str), pattern);
}

GPtrArray *sheet_take_cells(Sheet *sheet, const char *pattern) {
  return code_cells(sheet->arena, sheet_take(sheet, pattern));
}

GPtrArray *sheet_take_cases(Sheet *sheet, const char *pattern) {
  Match match = match_begin(sheet->text->str);
  return code_cases(sheet->arena, match_next(&match, pattern)
                                      ? take_from(sheet, match, "switch ?\\(.*\\) \\{")
                                      : NULL);
}

void sheet_fact(Sheet *sheet, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_ptr_array_add(sheet->facts, arena_take(sheet->arena, g_strdup_vprintf(format, arguments)));
  va_end(arguments);
}

GPtrArray *code_cells(Arena *arena, const char *body) {
  GPtrArray *cells = arena_list(arena);
  while (body && *body) {
    const char *end = code_skip_to(body, ",");
    Cell cell = {plain_range(arena, body, end, false), ""};
    // The last cell has its comment before the end, not after a comma.
    const char *last = *end ? NULL : g_strrstr(body, "//");
    const char *note = *end ? end + 1 + strspn(end + 1, " \t")
                       : last && *plain_range(arena, body, last, false) ? last
                                                                        : end;
    if (g_str_has_prefix(note, "//"))
      cell.note = g_strstrip(arena_strndup(arena, note + 2, strcspn(note + 2, "\n")));
    if (*cell.code)
      g_ptr_array_add(cells, arena_copy(arena, &cell, sizeof cell));
    body = end + (*end != '\0');
  }
  return cells;
}

GPtrArray *cell_parts(Arena *arena, const Cell *cell) {
  size_t length = strlen(cell->code);
  return code_cells(arena, *cell->code == '{' && length > 1
                               ? arena_strndup(arena, cell->code + 1, length - 2)
                               : cell->code);
}

const char *cells_code(const GPtrArray *cells, guint64 index) {
  return index < cells->len ? ((const Cell *)cells->pdata[index])->code : SHEET_UNKNOWN;
}

guint64 cells_number(const GPtrArray *cells, guint64 index) {
  const char *code = cells_code(cells, index);
  const char *last = strrchr(code, ' ');
  return g_ascii_strtoull(last ? last : code, NULL, 0);
}

const char *cells_slice(Arena *arena, const GPtrArray *cells, guint64 first, guint64 count) {
  g_autoptr(GString) text = g_string_new("");
  for (guint64 i = 0; i < MIN(count, cells->len + 1); i++)
    g_string_append(g_string_append(text, i ? ", " : ""), cells_code(cells, first + i));
  return arena_printf(arena, "[%s]", text->str);
}

const char *texts_at(const GPtrArray *texts, guint64 index) {
  return texts && index < texts->len && texts->pdata[index] ? texts->pdata[index] : SHEET_UNKNOWN;
}

const char *texts_join(Arena *arena, const GPtrArray *texts, const char *separator) {
  g_autoptr(GString) joined = g_string_new("");
  for (guint i = 0; i < texts->len; i++)
    g_string_append(g_string_append(joined, i ? separator : ""), texts->pdata[i]);
  return arena_strndup(arena, joined->str, joined->len);
}

const char *texts_join_sorted(Arena *arena, GPtrArray *texts, const char *separator) {
  g_ptr_array_sort(texts, compare_texts);
  return texts_join(arena, texts, separator);
}

GPtrArray *code_enumerators(Arena *arena, const char *body) {
  GPtrArray *names = arena_list(arena);
  EACH(const Cell, cell, code_cells(arena, body))
    g_ptr_array_add(names, arena_strndup(arena, cell->code, strcspn(cell->code, " =")));
  return names;
}

GPtrArray *code_cases(Arena *arena, const char *body) {
  static const char label[] = "^ {2,4}(?:case (\\d+)|default):";
  GPtrArray *cases = arena_list(arena);
  EACH_MATCH(match, label, body ? body : "") {
    Match next = match;
    guint64 index = match_number(&match, 1);
    const char *end =
        match.text + (match_next(&next, label) ? (size_t)next.start[0] : match.length);
    if (match.start[1] < 0 || index >= MOST_CASES)
      continue;
    g_ptr_array_set_size(cases, (int)MAX(cases->len, index + 1));
    cases->pdata[index] = plain_range(arena, match.text + match.end[0], end, false);
  }
  return cases;
}

const char *code_sorted_terms(Arena *arena, const char *condition) {
  const char *close = *condition == '(' ? code_skip_to(condition + 1, ")") : "";
  if (*close && !close[1])
    return arena_printf(arena, "(%s)",
                        code_sorted_terms(arena, plain_range(arena, condition + 1, close, false)));
  if (*code_skip_to(condition, "|?"))
    return condition;
  GPtrArray *terms = arena_list(arena);
  for (const char *at = condition, *end = at; *at; at = end += *end ? 2 : 0) {
    while (*(end = code_skip_to(end, "&")) && end[1] != '&')
      end++;
    g_ptr_array_add(terms, plain_range(arena, at, end, false));
  }
  return texts_join_sorted(arena, terms, " && ");
}
