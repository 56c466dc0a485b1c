#include "cxx/shape.h"

static int before(Tokens tokens, int index) { return tokens_step(tokens, index, -1); }
static int after(Tokens tokens, int index) { return tokens_step(tokens, index, 1); }

// The `<` for a `>`, or the reverse, within one statement; -1 if it is a comparison.
static int angle_partner(Tokens tokens, int index, int step) {
  for (int depth = 0; index >= 0 && !TOKENS_IS_ANY(tokens, index, ";", "{", "}");
       index = tokens_step(tokens, index, step)) {
    depth += step * (tokens_is(tokens, index, "<") - tokens_is(tokens, index, ">"));
    if (depth == 0)
      return index;
  }
  return -1;
}

static int skip_template_head(Tokens tokens, int index) {
  while (tokens_is(tokens, index, "template") && tokens_is(tokens, after(tokens, index), "<"))
    index = after(tokens, angle_partner(tokens, after(tokens, index), 1));
  return index;
}

// After the keyword: attributes and export macros, then the name, then bases or the brace.
static CxxHead head_of_type(Tokens tokens, int keyword, int brace, CxxBraces braces) {
  CxxHead head = {braces, -1};
  for (int at = after(tokens, keyword); at >= 0 && at < brace; at = after(tokens, at)) {
    if (tokens_is(tokens, at, ":"))
      break;
    if (TOKENS_IS_ANY(tokens, at, "=", "*", "&"))
      return (CxxHead){CXX_BODY, -1};
    if (tokens_is(tokens, at, "<")) {
      at = angle_partner(tokens, at, 1);
    } else if (TOKENS_IS_ANY(tokens, at, "(", "[")) {
      bool is_call = tokens_is(tokens, at, "(");
      at = tokens_partner(tokens, at);
      // `struct S make() {` is a function; `struct alignas(8) S {` is not.
      if (is_call && !tokens_is_word(tokens, after(tokens, at)))
        return (CxxHead){CXX_BODY, head.name};
    } else if (tokens_is_word(tokens, at) &&
               !TOKENS_IS_ANY(tokens, at, "final", "class", "struct")) {
      head.name = at;
    }
  }
  return head;
}

CxxHead cxx_shape_of_head(Tokens tokens, int start, int brace) {
  CxxHead function = {CXX_BODY, -1};
  // A table's rows are one statement, which must not be read again for each.
  if (tokens_is(tokens, before(tokens, brace), ","))
    return function;
  for (int at = skip_template_head(tokens, start); at >= 0 && at < brace;
       at = skip_template_head(tokens, after(tokens, at))) {
    if (tokens.items[at].in_directive != tokens.items[brace].in_directive)
      continue;
    if (tokens_is(tokens, at, "namespace"))
      return head_of_type(tokens, at, brace, CXX_NAMESPACE);
    if (tokens_is(tokens, at, "enum"))
      return head_of_type(
          tokens, at, brace,
          TOKENS_IS_ANY(tokens, after(tokens, at), "class", "struct") ? CXX_SCOPED_ENUM : CXX_ENUM);
    if (TOKENS_IS_ANY(tokens, at, "class", "struct", "union"))
      return head_of_type(tokens, at, brace, CXX_CLASS);
    if (tokens_is(tokens, at, "extern") && after(tokens, after(tokens, at)) == brace)
      return (CxxHead){CXX_NAMESPACE, -1};
    if (TOKENS_IS_ANY(tokens, at, "=", ":") && function.name >= 0)
      break;
    // A macro call with no `;` may come first, so the last name before parentheses counts.
    if (tokens_is(tokens, at, "(")) {
      int name = before(tokens, at);
      if (tokens_is_word(tokens, name) && !TOKENS_IS_ANY(tokens, name, "noexcept", "decltype"))
        function.name = name;
      at = tokens_partner(tokens, at);
    }
  }
  return function;
}

int cxx_qualified_start(Tokens tokens, int name) {
  int first = name - tokens_is(tokens, name - 1, "~");
  if (tokens_is(tokens, before(tokens, first), "template"))
    first = before(tokens, first);
  for (int start = name;; start = first) {
    int colons = before(tokens, first);
    if (!tokens_is(tokens, colons, "::"))
      return start;
    first = before(tokens, colons);
    if (tokens_is(tokens, first, ">"))
      first = before(tokens, angle_partner(tokens, first, -1));
    if (!tokens_is_word(tokens, first) || TOKENS_IS_ANY(tokens, first, "return", "using", "case"))
      return start;
  }
}

const char *cxx_qualified_text(Tokens tokens, int first, int last) {
  g_autoptr(GString) text = g_string_new("");
  for (int at = first; at >= 0 && at <= last; at = after(tokens, at)) {
    Place place = tokens.items[at].place;
    if (tokens_is(tokens, at, "<"))
      at = angle_partner(tokens, at, 1);
    else if (tokens_is_word(tokens, at) && !tokens_is(tokens, at, "template"))
      g_string_append_printf(text, "%s%.*s", text->len ? "::" : "", (int)place.length,
                             place_text(place));
  }
  return intern_string(text->str);
}

// If a type ends at `last`, the token before that type; else `last` itself.
static int skip_type_backwards(Tokens tokens, int last, int start) {
  int at = last;
  bool has_word = false;
  for (; at >= start; at = before(tokens, at)) {
    if (TOKENS_IS_ANY(tokens, at, "return", "else", "new", "delete", "case", "goto", "throw", "do",
                      "sizeof", "using", "public", "private", "protected", "operator", "and", "or",
                      "not", "co_return"))
      return last;
    bool is_word = tokens_is_word(tokens, at);
    has_word |= is_word && !TOKENS_IS_ANY(tokens, at, "const", "virtual", "static", "explicit",
                                          "inline", "constexpr", "friend", "typename");
    int opener = tokens_is(tokens, at, ">") ? angle_partner(tokens, at, -1) : -1;
    if (opener >= 0)
      at = opener;
    else if (!is_word && !TOKENS_IS_ANY(tokens, at, "::", "*", "&"))
      break;
  }
  return has_word ? at : last;
}

static bool follows_type(Tokens tokens, int word, int start, bool in_call) {
  int last = before(tokens, cxx_qualified_start(tokens, word));
  int outside = skip_type_backwards(tokens, last, start);
  if (outside == last || tokens_is(tokens, last, "::"))
    return false;
  if (outside < start || tokens_is_word(tokens, last))
    return true;
  // `a * b` is a product, unless only a declaration could stand there.
  if (in_call)
    return TOKENS_IS_ANY(tokens, outside, "(", ",") &&
           TOKENS_IS_ANY(tokens, after(tokens, word), "=", ":") &&
           !tokens_is(tokens, after(tokens, after(tokens, word)), "=");
  return TOKENS_IS_ANY(tokens, outside, "(", ",", ")", "]", ":");
}

// The `b` of `int a, b;`.
static bool continues_declaration(Tokens tokens, int word, int start) {
  int comma = before(tokens, word);
  while (TOKENS_IS_ANY(tokens, comma, "*", "&"))
    comma = before(tokens, comma);
  if (!tokens_is(tokens, comma, ",") || !TOKENS_IS_ANY(tokens, after(tokens, word), ",", ";", "="))
    return false;
  int first = start;
  while (first >= 0 && first < comma && !TOKENS_IS_ANY(tokens, after(tokens, first), ",", "=", "("))
    first = after(tokens, first);
  return tokens_is_word(tokens, first) && first < comma &&
         follows_type(tokens, first, start, false);
}

static SymbolKind shape_after_keyword(Tokens tokens, int word) {
  int previous = before(tokens, word);
  int next = after(tokens, word);
  if (tokens_is(tokens, previous, "namespace") && TOKENS_IS_ANY(tokens, next, "{", "::", "="))
    return KIND_NAMESPACE;
  if (tokens_is(tokens, previous, "using") && tokens_is(tokens, next, "="))
    return KIND_TYPE;
  bool is_tagged = TOKENS_IS_ANY(tokens, previous, "class", "struct", "union", "enum");
  return is_tagged && TOKENS_IS_ANY(tokens, next, "{", ":", ";", "final") ? KIND_TYPE : KIND_NONE;
}

bool cxx_is_structured_binding(Tokens tokens, int word) {
  int at = before(tokens, word);
  while (tokens_is(tokens, at, ",") && tokens_is_word(tokens, before(tokens, at)))
    at = before(tokens, before(tokens, at));
  if (!tokens_is(tokens, at, "[") || !TOKENS_IS_ANY(tokens, after(tokens, word), ",", "]"))
    return false;
  do
    at = before(tokens, at);
  while (TOKENS_IS_ANY(tokens, at, "&", "const"));
  return tokens_is(tokens, at, "auto");
}

SymbolKind cxx_shape_of_declaration(Tokens tokens, int word, int start, CxxBraces braces,
                                    bool in_parentheses) {
  int next = after(tokens, word);
  if (braces == CXX_ENUM || braces == CXX_SCOPED_ENUM)
    return !in_parentheses && TOKENS_IS_ANY(tokens, before(tokens, word), "{", ",") &&
                   !TOKENS_IS_ANY(tokens, next, "(", "::")
               ? KIND_ENUMERATOR
               : KIND_NONE;
  if (cxx_is_structured_binding(tokens, word))
    return KIND_VARIABLE;
  if (shape_after_keyword(tokens, word))
    return shape_after_keyword(tokens, word);
  bool follows_braces = start < word && tokens_is(tokens, before(tokens, word), "}") &&
                        TOKENS_IS_ANY(tokens, next, ";", ",", "=", "[");
  if (!TOKENS_IS_ANY(tokens, next, "(", ";", "=", ",", ")", "[", "{", ":") ||
      !(follows_braces || follows_type(tokens, word, start, in_parentheses && braces == CXX_BODY) ||
        (!in_parentheses && continues_declaration(tokens, word, start))))
    return KIND_NONE;
  if (in_parentheses)
    return braces == CXX_BODY ? KIND_VARIABLE : KIND_PARAMETER;
  if (TOKENS_IS_ANY(tokens, start, "typedef", "class", "struct") &&
      (tokens_is(tokens, start, "typedef") || TOKENS_IS_ANY(tokens, next, "{", ":")))
    return KIND_TYPE;
  if (braces == CXX_BODY)
    return KIND_VARIABLE;
  if (tokens_is(tokens, next, "("))
    return braces == CXX_CLASS ? KIND_METHOD : KIND_FUNCTION;
  return braces == CXX_CLASS ? KIND_MEMBER : KIND_VARIABLE;
}

static bool looks_like_macro(Place word) {
  for (uint32_t i = 0; i < word.length; i++)
    if (g_ascii_islower(place_text(word)[i]))
      return false;
  return word.length > 2 && !g_ascii_isdigit(*place_text(word));
}

int cxx_count_arguments(Tokens tokens, int open) {
  int close = tokens_is(tokens, open, "(") ? tokens_partner(tokens, open) : -1;
  if (close < 0)
    return -1;
  int count = after(tokens, open) < close;
  for (int at = after(tokens, open); at < close; at = after(tokens, at)) {
    if (TOKENS_IS_ANY(tokens, at, "(", "{", "["))
      at = tokens_partner(tokens, at);
    if (at < 0 || TOKENS_IS_ANY(tokens, at, "<", "#", "...") ||
        (tokens_is(tokens, at, ".") && tokens_is(tokens, at + 1, ".")) ||
        (tokens_is_word(tokens, at) && looks_like_macro(tokens.items[at].place)))
      return -1;
    count += tokens_is(tokens, at, ",");
  }
  return count;
}

bool cxx_says_override(Tokens tokens, int word) {
  int at = after(tokens, word);
  if (!tokens_is(tokens, at, "("))
    return false;
  for (at = tokens_partner(tokens, at); at >= 0 && !TOKENS_IS_ANY(tokens, at, ";", "{", "=", "}");
       at = after(tokens, at))
    if (TOKENS_IS_ANY(tokens, at, "override", "final"))
      return true;
  return false;
}
