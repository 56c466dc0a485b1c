#include "refactor/sweep/sites.h"

#include "base/patterns.h"

#include <string.h>

enum { LONGEST_HEAD = 200, NEARBY_BYTES = 120 };

bool site_may_be_at(const char *text, size_t start, size_t end) {
  size_t previous = start;
  while (previous > 0 && strchr(" \t\r\n\\", text[previous - 1]))
    previous--;
  int before = previous ? (unsigned char)text[previous - 1] : ';';
  char after = text[end + strspn(text + end, " \t\r\n\\)")];
  if (strchr("<>+-.)", before) || (after && strchr("<>+-./", after)))
    return true;
  if (!strchr("=(,", before))
    return false;
  g_autofree char *head =
      g_strndup(text + previous - MIN(previous, NEARBY_BYTES), MIN(previous, NEARBY_BYTES));
  return pattern_matches("(?i)[<>]=\\z|\\bfor\\b|(first|begin|start|min|last|end|max)\\w*\\s*=\\z|"
                         "range|between|seq|(int\\w*|unsigned)\\(\\z",
                         head);
}

static char mark_at(Tokens tokens, int index) {
  if (index < 0 || index >= tokens.count || tokens.items[index].kind != TOKEN_PUNCTUATION ||
      tokens.items[index].place.length != 1)
    return '\0';
  return *place_text(tokens.items[index].place);
}

static bool is_spaced(Tokens tokens, int index) {
  return g_ascii_isspace(place_text(tokens.items[index].place)[-1]);
}

// `<` or `>`, if that is what the token is: no bracket of a template, and no half of a shift.
static char comparison_at(Tokens tokens, int index) {
  char mark = mark_at(tokens, index);
  if ((mark != '<' && mark != '>') || mark_at(tokens, index - 1) == mark ||
      mark_at(tokens, index + 1) == mark)
    return '\0';
  bool is_bracket = mark_at(tokens, index + 1) != '=' && !is_spaced(tokens, index) &&
                    tokens_partner(tokens, index) >= 0;
  if (is_bracket)
    return '\0';
  return mark;
}

static SiteKind bound_of(char mark, bool is_inclusive) {
  return mark == '>'    ? (is_inclusive ? SITE_FROM : SITE_AFTER)
         : is_inclusive ? SITE_UNTIL
                        : SITE_BEFORE;
}

static int opener_of(Tokens tokens, int index, const char *openers) {
  for (int at = index - 1, depth = 0; at >= 0; at--) {
    char mark = mark_at(tokens, at);
    if (depth == 0 && mark && strchr(openers, mark))
      return at;
    depth = MAX(0, depth + (mark == ')' || mark == '}') - (mark == '(' || mark == '{'));
  }
  return -1;
}

// The head of a `for` is one statement.
static int statement_of(Tokens tokens, int index) {
  int start = index;
  while (start > 0 && !(mark_at(tokens, start) && strchr(";{}", mark_at(tokens, start))))
    start--;
  for (int at = start, ends = 0; at >= 0 && at > start - LONGEST_HEAD && ends <= 2; at--) {
    if (tokens_is(tokens, at, "for") && tokens_partner(tokens, at + 1) > index)
      return at;
    ends += mark_at(tokens, at) == ';';
  }
  for (int at = start; at < index; at++)
    if (tokens_is(tokens, at, "for") && tokens_partner(tokens, at + 1) > index)
      return at;
  return start;
}

static bool is_named_like(Tokens tokens, int index, const char *pattern) {
  return tokens_is_word(tokens, index) &&
         pattern_matches(pattern, place_intern(tokens.items[index].place));
}

static void read_assignment(Tokens tokens, Site *site) {
  int name = site->first - 2;
  if (tokens_is(tokens, site->group, "for")) {
    site->kind = SITE_FROM;
  } else if (is_named_like(tokens, name, "First|FIRST|^first|Begin|BEGIN|Start|START|^Min|_MIN")) {
    *site = (Site){site->member, SITE_FROM, site->first, site->word, opener_of(tokens, name, "{")};
  } else if (is_named_like(tokens, name, "Last|LAST|^last|End$|_END|^Max|_MAX")) {
    *site = (Site){site->member, SITE_UNTIL, site->first, site->word, opener_of(tokens, name, "{")};
  }
}

static void read_offset(Tokens tokens, Site *site, int next) {
  site->kind = SITE_OFFSET;
  bool is_constant = next > 0 && tokens_is_word(tokens, next + 1) &&
                     g_ascii_isdigit(*place_text(tokens.items[next + 1].place)) &&
                     !(mark_at(tokens, next + 2) && strchr("*/+-", mark_at(tokens, next + 2)));
  if (is_constant)
    site->amount = g_ascii_strtoll(place_text(tokens.items[next + 1].place), NULL, 0) *
                   (mark_at(tokens, next) == '-' ? -1 : 1);
}

// A cast does not change what is done with the number.
static void skip_cast(Tokens tokens, int *previous, int *next) {
  if (!is_named_like(tokens, *previous - 1, "^(unsigned|int|u?int\\d+_t)$"))
    return;
  if (mark_at(tokens, *previous) == '(' && mark_at(tokens, *next) == ')') {
    *previous -= 2;
    ++*next;
  } else if (mark_at(tokens, *previous) == ')') {
    *previous -= 3;
  }
}

static void read_initializer(Tokens tokens, Site *site, int previous, int opener) {
  bool is_first = mark_at(tokens, previous) == '{';
  if (is_first && mark_at(tokens, tokens_step(tokens, previous, -1)) != '=')
    *site =
        (Site){site->member, SITE_ROW, site->first, site->word, opener_of(tokens, previous, "{")};
  else if (is_first || mark_at(tokens, opener) == '{')
    *site = (Site){site->member, SITE_ROW, site->first, site->word, is_first ? previous : opener};
}

// For one that is neither added to nor compared.
static void read_surroundings(Tokens tokens, Site *site, int previous, int next) {
  char before = mark_at(tokens, previous);
  char after = mark_at(tokens, next);
  int call = before == '(' || before == ',' ? opener_of(tokens, site->first, "({") : -1;
  if ((after == '.' && mark_at(tokens, next + 1) == '.') ||
      (before == '.' && mark_at(tokens, previous - 1) == '.'))
    site->kind = after == '.' ? SITE_FROM : SITE_UNTIL;
  else if (mark_at(tokens, call) == '(' &&
           is_named_like(tokens, call - 1, "(?i)range|between|(^|_)seq"))
    site->kind = after == ')' ? SITE_UNTIL : SITE_FROM;
  else if (before == '=' && mark_at(tokens, previous - 1) == '!' &&
           tokens_is(tokens, site->group, "for"))
    site->kind = SITE_BEFORE;
  else if (before == '=' && tokens_is_word(tokens, previous - 1))
    read_assignment(tokens, site);
  else
    read_initializer(tokens, site, previous, call);
}

void site_read(Tokens tokens, Site *site) {
  int previous = tokens_step(tokens, site->first, -1);
  int next = tokens_step(tokens, site->word, 1);
  skip_cast(tokens, &previous, &next);
  char before = mark_at(tokens, previous);
  char after = mark_at(tokens, next);
  char left = comparison_at(tokens, previous - (before == '='));
  char right = comparison_at(tokens, next);
  site->group = statement_of(tokens, site->first);
  if (after == '+' || after == '-' || before == '+' || before == '-')
    read_offset(tokens, site, after == '+' || after == '-' ? next : -1);
  else if (left)
    site->kind = bound_of(left, before == '=');
  else if (right)
    site->kind = bound_of(right == '<' ? '>' : '<', mark_at(tokens, next + 1) == '=');
  else
    read_surroundings(tokens, site, previous, next);
}
