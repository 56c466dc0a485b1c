#include "links/ir-cursor.h"

#include "base/words.h"

#include <string.h>

// The IR of a file, or its comments.
typedef struct {
  GArray *levels;
  const char *adrift_since;
} Stream;

typedef enum {
  AFTER_OTHER,
  AFTER_LINE_START,
  AFTER_BRACE,
  AFTER_COMMA,
  AFTER_RESULTS, // As in `%a, %b =`.
} After;

struct IrCursor {
  const char *text, *at;
  bool is_embedded;
  Stream code, comments;
  bool in_comment, in_message, has_results;
  After after;
  const char *goal; // Of the last move.
};

static void restart(Stream *stream) {
  g_array_set_size(stream->levels, 0);
  g_array_set_size(stream->levels, 1);
  stream->adrift_since = NULL;
}

static void rewind_cursor(IrCursor *cursor) {
  restart(&cursor->code);
  restart(&cursor->comments);
  *cursor = (IrCursor){cursor->text,        cursor->text,     cursor->is_embedded,
                       cursor->code,        cursor->comments, .after = AFTER_LINE_START,
                       .goal = cursor->text};
}

IrCursor *ir_cursor_new(const char *text, bool is_embedded) {
  IrCursor *cursor = g_new(IrCursor, 1);
  *cursor = (IrCursor){text, .is_embedded = is_embedded,
                       .code = {g_array_new(false, true, sizeof(IrLevel))},
                       .comments = {g_array_new(false, true, sizeof(IrLevel))}};
  rewind_cursor(cursor);
  return cursor;
}

void ir_cursor_free(IrCursor *cursor) {
  g_array_unref(cursor->code.levels);
  g_array_unref(cursor->comments.levels);
  g_free(cursor);
}

static Stream *stream_of(IrCursor *cursor) {
  return cursor->in_comment ? &cursor->comments : &cursor->code;
}

static IrLevel *innermost(const Stream *stream) {
  return &g_array_index(stream->levels, IrLevel, stream->levels->len - 1);
}

static bool holds_operations(const IrLevel *level) {
  return !level->is_dictionary && (!level->opener || *level->opener == '{');
}

// A `<` may be a comparison, and a check may have only one bracket of a pair.
static void close_level(Stream *stream, char opener) {
  for (guint depth = stream->levels->len - 1; depth > 0; depth--) {
    char own = *g_array_index(stream->levels, IrLevel, depth).opener;
    if (own == opener)
      g_array_set_size(stream->levels, depth);
    if (own == opener || own != '<')
      return;
  }
}

static const char *skip_blanks(const char *at) { return at + strspn(at, " \t"); }

static bool ends_with(const char *start, const char *end, const char *suffix) {
  return (size_t)(end - start) >= strlen(suffix) && g_str_has_prefix(end - strlen(suffix), suffix);
}

static void start_comment(IrCursor *cursor, const char *at) {
  Stream *stream = &cursor->comments;
  const char *end = at + strspn(at, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_-");
  const char *colon = end + (g_str_has_prefix(end, "{LITERAL}") ? strlen("{LITERAL}") : 0);
  cursor->in_comment = true;
  cursor->in_message = g_str_has_prefix(at, "expected-");
  cursor->at = *colon == ':' && g_ascii_isupper(*at) ? colon + 1 : at;
  cursor->after = AFTER_OTHER;
  if (ends_with(at, end, "-SAME"))
    return;
  cursor->after = AFTER_LINE_START;
  if (g_str_has_prefix(at, "-----"))
    restart(&cursor->code);
  if (cursor->in_message || g_str_has_prefix(at, "-----") || ends_with(at, end, "-LABEL"))
    restart(stream);
  bool is_next = ends_with(at, end, "-NEXT");
  while (innermost(stream)->opener && !holds_operations(innermost(stream)) &&
         !(is_next && innermost(stream)->is_dictionary))
    g_array_set_size(stream->levels, stream->levels->len - 1);
  bool may_skip = *skip_blanks(cursor->at) != '}' &&
                  !(is_next && !innermost(stream)->operation.length && innermost(stream)->opener);
  stream->adrift_since = may_skip ? at : NULL;
}

static bool is_name_char(char c) { return is_word_char(c) || c == '.' || c == '$'; }

static bool may_start_operation(IrCursor *cursor, bool is_dotted) {
  return holds_operations(innermost(stream_of(cursor))) &&
         (cursor->after == AFTER_LINE_START || cursor->after == AFTER_BRACE ||
          cursor->after == AFTER_RESULTS ||
          (is_dotted && (cursor->in_comment || cursor->is_embedded)));
}

static void read_name(IrCursor *cursor) {
  Stream *stream = stream_of(cursor);
  IrLevel *level = innermost(stream);
  IrName name = {cursor->at};
  while (is_name_char(*cursor->at))
    cursor->at++;
  name.length = (size_t)(cursor->at - name.start);
  const char *next = skip_blanks(cursor->at + (*cursor->at == '"'));
  bool is_dotted = memchr(name.start, '.', name.length - 1);
  bool is_key = *next == '=' || (!is_dotted && *next == ',');
  if (is_key && level->opener && *level->opener == '{' && !level->operation.length)
    level->is_dictionary |= cursor->after != AFTER_OTHER;
  if (!is_key && !g_ascii_isdigit(*name.start) && may_start_operation(cursor, is_dotted) &&
      !g_str_has_prefix(name.start, "attributes")) {
    bool may_be_keyword = !is_dotted && cursor->after == AFTER_LINE_START;
    level->earlier = !may_be_keyword         ? (IrName){0}
                     : level->earlier.length ? level->earlier
                                             : level->operation;
    level->operation = name;
    stream->adrift_since = may_be_keyword ? stream->adrift_since : NULL;
    cursor->has_results = false;
  }
  cursor->after = AFTER_OTHER;
}

// The end of what hides its brackets: a string, or a regex or variable of FileCheck. NULL if
// there is none at the cursor.
static const char *end_of_opaque(const IrCursor *cursor) {
  const char *at = cursor->at;
  size_t rest = strcspn(at, "\r\n");
  if (*at == '"' && !cursor->is_embedded && !cursor->in_comment) {
    const char *end = at + 1;
    while (end < at + rest && *end != '"')
      end += *end == '\\' ? 2 : 1;
    return end < at + rest && end[1] != '(' ? end + 1 : NULL;
  }
  if (!cursor->in_comment || cursor->in_message || at[1] != *at || at[2] == *at)
    return NULL;
  const char *end = memmem(at, rest, *at == '{' ? "}}" : "]]", 2);
  return end ? end + 2 +
                   (*at == '[' && end[2] == ']' && memchr(at + 2, '[', (size_t)(end - at - 2)))
             : NULL;
}

static void read_mark(IrCursor *cursor, char mark) {
  static const char brackets[] = "()[]{}<>";
  Stream *stream = stream_of(cursor);
  const char *at = cursor->at++;
  const char *bracket = strchr(brackets, mark);
  bool is_arrow = mark == '>' && at > cursor->text && at[-1] == '-';
  if (bracket && (bracket - brackets) % 2 == 0)
    g_array_append_val(stream->levels, ((IrLevel){.opener = at}));
  else if (bracket && !is_arrow)
    close_level(stream, bracket[-1]);
  if (mark == '%' && cursor->after != AFTER_OTHER && cursor->after != AFTER_COMMA)
    cursor->has_results = true;
  if (strchr("%@^#!", mark))
    while (is_name_char(*cursor->at) || (mark == '%' && *cursor->at == '-'))
      cursor->at++;
  if (mark == '=' &&
      (cursor->has_results || (cursor->in_comment && !innermost(stream)->is_dictionary)))
    cursor->after = AFTER_RESULTS;
  else if (mark != '"')
    cursor->after = mark == '{' ? AFTER_BRACE : mark == ',' ? AFTER_COMMA : AFTER_OTHER;
}

static void advance(IrCursor *cursor, const char *goal) {
  const char *at = cursor->at;
  const char *opaque = strchr("\"{[", *at) ? end_of_opaque(cursor) : NULL;
  if (*at == '\n' || *at == '\r') {
    cursor->in_comment = cursor->in_message = cursor->has_results = false;
    cursor->after = AFTER_LINE_START;
    cursor->at++;
  } else if (*at == ' ' || *at == '\t') {
    cursor->at++;
  } else if (!cursor->in_comment && (g_str_has_prefix(at, "//") || g_str_has_prefix(at, "# "))) {
    start_comment(cursor, skip_blanks(at + strspn(at, "/#")));
  } else if (opaque && opaque <= goal) {
    cursor->at = opaque;
    cursor->after = AFTER_OTHER;
  } else if (is_word_char(*at)) {
    read_name(cursor);
  } else {
    read_mark(cursor, *at);
  }
}

IrPosition ir_cursor_move(IrCursor *cursor, const char *at) {
  const char *start = at;
  while (start > cursor->text && is_name_char(start[-1]))
    start--;
  start -= start > cursor->text && strchr("%@^#!", start[-1]);
  if (start < cursor->goal)
    rewind_cursor(cursor);
  cursor->goal = start;
  while (cursor->at < start && *cursor->at)
    advance(cursor, start);
  const Stream *stream = stream_of(cursor);
  return (IrPosition){(const IrLevel *)stream->levels->data, stream->levels->len - 1,
                      cursor->in_comment, stream->adrift_since,
                      start == at && may_start_operation(cursor, false)};
}
