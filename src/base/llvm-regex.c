// A translation into PCRE. Each literal is written in hexadecimal, so none can mean anything there.

#include "base/llvm-regex.h"

#include <stdbool.h>
#include <string.h>

enum { MOST_REPEATS = 255, DEEPEST_GROUP = 100, LAST_REFERENCE = 9 };

#define WORD "[0-9A-Z_a-z]"

typedef struct {
  const char *at;
  GString *output;
  unsigned groups, depth;
  unsigned closed_groups; // As bits: those that a back-reference may name.
  bool is_invalid;
} Translator;

// Skipping the rest ends every loop.
static void require(Translator *translator, bool condition) {
  if (condition)
    return;
  translator->is_invalid = true;
  translator->at = "";
}

static bool accept(Translator *translator, const char *text) {
  bool is_next = !strncmp(translator->at, text, strlen(text));
  translator->at += is_next ? strlen(text) : 0;
  return is_next;
}

static char take(Translator *translator) {
  char c = *translator->at;
  translator->at += c != '\0';
  require(translator, c);
  return c;
}

static void emit(Translator *translator, const char *text) {
  g_string_append(translator->output, text);
}

static void emit_literal(Translator *translator, int c) {
  g_string_append_printf(translator->output, "\\x%02x", (unsigned char)c);
}

// POSIX's names for the characters other than letters, in the order of ASCII; -1 for another word.
static int character_named(const char *name) {
  static const char names[] =
      "NUL SOH STX ETX EOT ENQ ACK BEL/alert BS/backspace HT/tab LF/newline VT/vertical-tab "
      "FF/form-feed CR/carriage-return SO SI DLE DC1 DC2 DC3 DC4 NAK SYN ETB CAN EM SUB ESC IS4/FS "
      "IS3/GS IS2/RS IS1/US space exclamation-mark quotation-mark number-sign dollar-sign "
      "percent-sign ampersand apostrophe left-parenthesis right-parenthesis asterisk plus-sign "
      "comma hyphen/hyphen-minus period/full-stop slash/solidus zero one two three four five six "
      "seven eight nine colon semicolon less-than-sign equals-sign greater-than-sign question-mark "
      "commercial-at left-square-bracket backslash/reverse-solidus right-square-bracket "
      "circumflex/circumflex-accent underscore/low-line grave-accent left-brace/left-curly-bracket "
      "vertical-line right-brace/right-curly-bracket tilde DEL ";
  int c = 0;
  for (const char *at = names; *at; at++) {
    size_t length = strcspn(at, " /");
    if (length == strlen(name) && !strncmp(at, name, length))
      return c;
    at += length;
    c += *at == ' ';
    while (g_ascii_isalpha(c))
      c++;
  }
  return -1;
}

// The text up to `closer`, which is taken too. The caller frees it.
static char *read_name(Translator *translator, const char *closer) {
  const char *end = strstr(translator->at, closer);
  char *name = g_strndup(translator->at, end ? (size_t)(end - translator->at) : 0);
  translator->at += strlen(name);
  require(translator, accept(translator, closer));
  return name;
}

// The `a` of `[.a.]` or `[=a=]`, or a name such as `[.comma.]`.
static int read_element(Translator *translator, const char *closer) {
  g_autofree char *name = read_name(translator, closer);
  if (strlen(name) == 1)
    return *name;
  int c = character_named(name);
  require(translator, c >= 0);
  return c;
}

// PCRE's own classes would take letters beyond ASCII.
static void translate_class(Translator *translator) {
  static const char *const classes[][2] = {
      {"alnum", "0-9A-Za-z"}, {"alpha", "A-Za-z"},   {"blank", "\\t "},
      {"digit", "0-9"},       {"graph", "!-~"},      {"cntrl", "\\x01-\\x1f\\x7f"},
      {"lower", "a-z"},       {"print", " -~"},      {"punct", "!-/:-@\\[-`{-~"},
      {"upper", "A-Z"},       {"space", "\\t-\\r "}, {"xdigit", "0-9A-Fa-f"}};
  g_autofree char *name = read_name(translator, ":]");
  for (size_t i = 0; i < G_N_ELEMENTS(classes); i++)
    if (!strcmp(classes[i][0], name)) {
      emit(translator, classes[i][1]);
      return;
    }
  require(translator, false);
}

static int read_range_end(Translator *translator) {
  return accept(translator, "[.") ? read_element(translator, ".]") : take(translator);
}

static void translate_range(Translator *translator) {
  require(translator, *translator->at != '-');
  int first = read_range_end(translator);
  bool has_last = !g_str_has_prefix(translator->at, "-]") && accept(translator, "-");
  int last = has_last ? read_range_end(translator) : first;
  require(translator, first <= last);
  for (int c = first; c <= last; c++)
    emit_literal(translator, c);
}

// A `]` may come first, and a `-` first or last. A backslash is itself.
static void translate_bracket(Translator *translator) {
  emit(translator, accept(translator, "^") ? "[^" : "[");
  if (*translator->at == ']' || *translator->at == '-')
    emit_literal(translator, take(translator));
  while (*translator->at && *translator->at != ']' && !g_str_has_prefix(translator->at, "-]")) {
    if (accept(translator, "[:")) {
      translate_class(translator);
    } else if (accept(translator, "[=")) {
      require(translator, *translator->at != '-' && *translator->at != ']');
      emit_literal(translator, read_element(translator, "=]"));
    } else {
      translate_range(translator);
    }
  }
  if (accept(translator, "-"))
    emit_literal(translator, '-');
  require(translator, accept(translator, "]"));
  emit(translator, "]");
}

static void translate_alternatives(Translator *translator);

static void translate_group(Translator *translator) {
  unsigned number = ++translator->groups;
  require(translator, ++translator->depth <= DEEPEST_GROUP);
  g_string_append_printf(translator->output, "(?<g%u>", number);
  if (*translator->at != ')')
    translate_alternatives(translator);
  require(translator, accept(translator, ")"));
  emit(translator, ")");
  translator->depth--;
  translator->closed_groups |= number <= LAST_REFERENCE ? 1U << number : 0;
}

static void translate_escape(Translator *translator) {
  char c = take(translator);
  if (c < '1' || c > '9') {
    emit_literal(translator, c);
    return;
  }
  require(translator, translator->closed_groups >> (c - '0') & 1);
  g_string_append_printf(translator->output, "\\k<g%c>", c);
}

static bool is_at_repeat(const Translator *translator) {
  const char *at = translator->at;
  return *at == '*' || *at == '+' || *at == '?' || (*at == '{' && g_ascii_isdigit(at[1]));
}

// At one place LLVM tries the ends of the text before those of a word, so `a[[:>:]]$` matches
// nothing. The empty groups `start` and `end` record that it is too late for `^` or `$`.
static bool translate_anchor(Translator *translator) {
  static const char *const anchors[][2] = {
      {"^", "(?:\\A(?(<start>)(?!)))"},
      {"$", "(?:\\z(?(<end>)(?!)))"},
      {"[[:<:]]", "(?:(?<!" WORD ")(?=" WORD ")(?(?=\\A)(?<start>)))"},
      {"[[:>:]]", "(?:(?<=" WORD ")(?!" WORD ")(?(?=\\z)(?<end>)))"}};
  for (size_t i = 0; i < G_N_ELEMENTS(anchors); i++)
    if (accept(translator, anchors[i][0])) {
      require(translator, *anchors[i][0] != '^' || !is_at_repeat(translator));
      emit(translator, anchors[i][1]);
      return true;
    }
  return false;
}

static void translate_atom(Translator *translator) {
  require(translator, !is_at_repeat(translator));
  if (accept(translator, "("))
    translate_group(translator);
  else if (accept(translator, "."))
    emit(translator, ".");
  else if (accept(translator, "\\"))
    translate_escape(translator);
  else if (translate_anchor(translator))
    return;
  else if (accept(translator, "["))
    translate_bracket(translator);
  else
    emit_literal(translator, take(translator));
}

static unsigned read_count(Translator *translator) {
  unsigned count = 0;
  while (g_ascii_isdigit(*translator->at)) {
    count = 10 * count + (unsigned)(take(translator) - '0');
    require(translator, count <= MOST_REPEATS);
  }
  return count;
}

// Returns whether the atom may occur at all.
static bool translate_repeat(Translator *translator) {
  if (!accept(translator, "{")) {
    g_string_append_c(translator->output, take(translator));
    return true;
  }
  unsigned fewest = read_count(translator);
  bool has_comma = accept(translator, ",");
  if (has_comma && accept(translator, "}")) {
    g_string_append_printf(translator->output, "{%u,}", fewest);
    return true;
  }
  unsigned most = has_comma ? read_count(translator) : fewest;
  require(translator, fewest <= most && accept(translator, "}"));
  g_string_append_printf(translator->output, "{%u,%u}", fewest, most);
  return most > 0;
}

// None may be empty, and `a{0}` counts as nothing.
static void translate_alternatives(Translator *translator) {
  bool has_atom = false;
  while (*translator->at && *translator->at != ')') {
    if (accept(translator, "|")) {
      require(translator, has_atom);
      emit(translator, "|");
      has_atom = false;
    } else {
      translate_atom(translator);
      has_atom |= !is_at_repeat(translator) || translate_repeat(translator);
    }
  }
  require(translator, has_atom);
}

GRegex *llvm_regex_compile(const char *pattern) {
  g_autoptr(GString) output = g_string_new("(?(DEFINE)(?<start>)(?<end>))");
  Translator translator = {.at = pattern, .output = output};
  translate_alternatives(&translator);
  if (translator.is_invalid || *translator.at)
    return NULL;
  return g_regex_new(output->str, G_REGEX_RAW | G_REGEX_DOTALL | G_REGEX_DUPNAMES, 0, NULL);
}

GRegex *llvm_regex_compile_instregex(const char *pattern) {
  // tblgen adds no anchor to one that has its own, so `^A|B` finds a B anywhere.
  g_autofree char *anchored = g_strdup_printf("^(%s)", pattern);
  return llvm_regex_compile(*pattern == '^' ? pattern : anchored);
}
