#include "cxx/outline.h"

#include "base/words.h"
#include "cxx/shape.h"

#include <string.h>

// One pair of braces. Frames are never changed, so an #else can go back to that of its #if.
typedef struct Frame {
  const struct Frame *outer;
  CxxBraces braces;
  const char *scope, *home;
  uint32_t function, block;
  bool in_template, in_class;
  int outer_start, outer_parentheses;
} Frame;

typedef struct {
  const Frame *frame;
  int start; // Of the current statement; -1 between statements.
  int parentheses;
} Position;

// An open #if.
typedef struct {
  Position at;
  uint32_t mark, arm;
} Condition;

typedef struct {
  Arena *scratch;
  Tokens tokens;
  Position at;
  GArray *conditions;
  int directive;   // The `#` of the current directive; -1 outside one.
  Position resume; // Where that directive interrupted the code.
} Walk;

const char *cxx_scope_tail(const char *scope) {
  const char *colon = strrchr(scope, ':');
  return colon ? colon + 1 : scope;
}

static const char *nest(const char *outer, const char *inner) {
  g_autofree char *scope = g_strconcat(outer, *outer && *inner ? "::" : "", inner, NULL);
  return intern_string(scope);
}

static uint32_t mark(const Walk *walk, int token) {
  return walk->tokens.items[token].place.offset + 1;
}

static void open_braces(Walk *walk, int brace) {
  Tokens tokens = walk->tokens;
  const Frame *outer = walk->at.frame;
  int start = walk->at.start;
  CxxHead head =
      walk->at.parentheses ? (CxxHead){CXX_BODY, -1} : cxx_shape_of_head(tokens, start, brace);
  if (head.braces == CXX_BODY && outer->function)
    head.name = -1;
  int first = head.name < 0 ? -1 : cxx_qualified_start(tokens, head.name);
  Frame *frame =
      ARENA_KEEP(walk->scratch, Frame, .outer = outer, .braces = head.braces,
                 .scope = nest(outer->scope, cxx_qualified_text(tokens, first, head.name)),
                 .function = outer->function, .block = mark(walk, brace),
                 .in_template = outer->in_template || tokens_is(tokens, start, "template"),
                 .in_class = outer->in_class || head.braces == CXX_CLASS ||
                             (head.braces == CXX_BODY && first != head.name),
                 .outer_start = start, .outer_parentheses = walk->at.parentheses);
  frame->home = head.braces == CXX_ENUM ? outer->scope : frame->scope;
  // A function's parameters share the block of its body.
  if (head.braces == CXX_BODY && !outer->function)
    frame->function = frame->block = mark(walk, start);
  walk->at = (Position){frame, -1, 0};
}

static void close_braces(Walk *walk, int brace) {
  const Frame *frame = walk->at.frame;
  if (!frame->outer)
    return;
  int next = tokens_step(walk->tokens, brace, 1);
  bool continues = frame->outer_parentheses || TOKENS_IS_ANY(walk->tokens, next, ",", "{") ||
                   (frame->braces != CXX_BODY && frame->braces != CXX_NAMESPACE);
  walk->at =
      (Position){frame->outer, continues ? frame->outer_start : -1, frame->outer_parentheses};
}

static Condition *innermost_condition(const Walk *walk) {
  GArray *conditions = walk->conditions;
  return conditions->len ? &g_array_index(conditions, Condition, conditions->len - 1) : NULL;
}

static void open_directive(Walk *walk, int hash) {
  Condition *open = innermost_condition(walk);
  if (TOKENS_IS_ANY(walk->tokens, hash + 1, "if", "ifdef", "ifndef")) {
    Condition condition = {.at = walk->at, .mark = mark(walk, hash), .arm = mark(walk, hash)};
    g_array_append_val(walk->conditions, condition);
  } else if (open && TOKENS_IS_ANY(walk->tokens, hash + 1, "else", "elif", "elifdef", "elifndef")) {
    walk->at = open->at;
    open->arm = mark(walk, hash);
  } else if (open && tokens_is(walk->tokens, hash + 1, "endif")) {
    g_array_set_size(walk->conditions, walk->conditions->len - 1);
  }
  walk->directive = hash;
  walk->resume = walk->at;
  walk->at = (Position){walk->at.frame, -1, 0};
}

// The last token of `#define NAME(a, b)`; -1 outside a definition.
static int macro_head_end(const Walk *walk) {
  Tokens tokens = walk->tokens;
  int name = walk->directive + 2;
  if (walk->directive < 0 || !tokens_is(tokens, name - 1, "define"))
    return -1;
  bool has_parameters = tokens_is(tokens, name + 1, "(") &&
                        tokens.items[name + 1].place.offset == place_end(tokens.items[name].place);
  return has_parameters ? MAX(tokens_partner(tokens, name + 1), name) : name;
}

static void enter_token(Walk *walk, int index) {
  const Token *token = &walk->tokens.items[index];
  if (walk->directive >= 0 && (token->starts_directive || !token->in_directive)) {
    walk->at = walk->resume;
    walk->directive = -1;
  }
  if (token->starts_directive)
    open_directive(walk, index);
  if (walk->at.start < 0 && token->kind != TOKEN_COMMENT && index > macro_head_end(walk) &&
      !tokens_is(walk->tokens, index, "\\"))
    walk->at.start = index;
}

static void leave_token(Walk *walk, int index) {
  Tokens tokens = walk->tokens;
  if (tokens.items[index].kind != TOKEN_PUNCTUATION || walk->at.start < 0)
    return;
  switch (*place_text(tokens.items[index].place)) {
  case '{':
    open_braces(walk, index);
    break;
  case '}':
    close_braces(walk, index);
    break;
  case '(':
    walk->at.parentheses++;
    break;
  case ')':
    walk->at.parentheses -= walk->at.parentheses > 0;
    break;
  case ':':
    if (tokens_is(tokens, index, ":") &&
        TOKENS_IS_ANY(tokens, walk->at.start, "public", "protected", "private", "case", "default"))
      walk->at.start = -1;
    break;
  case ';':
    walk->at.start = -1;
    break;
  default:
    break;
  }
}

static bool is_macro_parameter(const Walk *walk, Place word) {
  for (int at = walk->directive + 3, end = macro_head_end(walk); at < end; at++)
    if (place_intern(walk->tokens.items[at].place) == place_intern(word))
      return true;
  return false;
}

static bool is_template_parameter(const Walk *walk, int word) {
  const char *name = place_intern(walk->tokens.items[word].place);
  for (int at = word - 1; at > 0; at--)
    if (tokens_is(walk->tokens, at, name) && TOKENS_IS_ANY(walk->tokens, at + 1, ",", ">", "=") &&
        TOKENS_IS_ANY(walk->tokens, at - 1, "typename", "class"))
      return true;
  return false;
}

static bool is_qualifier(Tokens tokens, int word) {
  int last = tokens_is(tokens, word + 1, "<") ? tokens_partner(tokens, word + 1) : word;
  return last >= 0 && tokens_is(tokens, last + 1, "::");
}

static void read_neighbours(const Walk *walk, int word, CxxSighting *sighting) {
  Tokens tokens = walk->tokens;
  int previous = tokens_step(tokens, word, -1);
  int next = tokens_step(tokens, word, 1);
  int start = walk->at.start;
  sighting->arguments = cxx_count_arguments(tokens, next);
  sighting->is_argument =
      TOKENS_IS_ANY(tokens, previous, "(", ",") && TOKENS_IS_ANY(tokens, next, ",", ")");
  sighting->is_using = tokens_is(tokens, start, "using") && tokens_is(tokens, previous, "::") &&
                       tokens_is(tokens, next, ";") && !tokens_is(tokens, start + 2, "=") &&
                       !TOKENS_IS_ANY(tokens, start + 1, "namespace", "enum");
}

static void read_qualifier(const Walk *walk, int word, CxxSighting *sighting) {
  Tokens tokens = walk->tokens;
  int first = cxx_qualified_start(tokens, word);
  int previous = tokens_step(tokens, first, -1);
  previous -= TOKENS_IS_ANY(tokens, previous, "~", "template");
  sighting->is_member_access =
      TOKENS_IS_ANY(tokens, previous, ".", "->") && !tokens_is(tokens, previous - 1, ".");
  // The words of `p->Pool<T>::~Pool()` name a class, and no member.
  bool is_destructor = sighting->is_member_access && tokens_is(tokens, word - 1, "~");
  bool is_return_type = tokens_is(tokens, word - 1, "->") && tokens_is(tokens, word + 1, "{");
  sighting->is_member_access &= !is_destructor && !is_return_type && !is_qualifier(tokens, word);
  if (first == word || is_destructor)
    return;
  sighting->qualifier = cxx_qualified_text(tokens, first, word - 1);
  sighting->has_dependent_qualifier =
      sighting->is_dependent &&
      (is_macro_parameter(walk, tokens.items[first].place) || is_template_parameter(walk, first));
}

static void read_code(const Walk *walk, int word, CxxSighting *sighting) {
  Tokens tokens = walk->tokens;
  const Position *at = &walk->at;
  sighting->in_macro = macro_head_end(walk) >= 0;
  if (sighting->in_macro && walk->directive + 2 < tokens.count)
    sighting->macro = place_intern(tokens.items[walk->directive + 2].place);
  sighting->is_dependent =
      sighting->in_macro || at->frame->in_template || tokens_is(tokens, at->start, "template");
  if (sighting->in_macro && word == walk->directive + 2) {
    sighting->kind = KIND_MACRO;
    sighting->scope = sighting->home = intern_string("");
    sighting->function = 0;
    return;
  }
  bool is_pasted = tokens_is(tokens, word - 1, "##") || tokens_is(tokens, word + 1, "##");
  if ((walk->directive >= 0 && word == walk->directive + 1) || at->start < 0 ||
      is_macro_parameter(walk, sighting->place) || is_pasted) {
    sighting->role = ROLE_OTHER;
    return;
  }
  read_qualifier(walk, word, sighting);
  read_neighbours(walk, word, sighting);
  if (at->parentheses && !sighting->function)
    sighting->function = sighting->block = mark(walk, at->start);
  if (sighting->is_member_access || (walk->directive >= 0 && !sighting->in_macro))
    return;
  sighting->kind =
      cxx_shape_of_declaration(tokens, word, at->start, at->frame->braces, at->parentheses > 0);
  sighting->overrides = sighting->kind && cxx_says_override(tokens, word);
  if (sighting->kind && sighting->qualifier)
    sighting->scope = sighting->home = nest(sighting->scope, sighting->qualifier);
}

static CxxSighting sight(const Walk *walk, int index, Place place) {
  const Token *token = &walk->tokens.items[index];
  const Frame *frame = walk->at.frame;
  CxxSighting sighting = {.place = place,
                          .role = ROLE_UNDECLARED,
                          .arguments = -1,
                          .scope = frame->scope,
                          .home = frame->home,
                          .function = frame->function,
                          .block = frame->block,
                          .in_class = frame->in_class};
  const Condition *condition = innermost_condition(walk);
  if (condition) {
    sighting.condition = condition->mark;
    sighting.arm = condition->arm;
  }
  if (token->kind == TOKEN_COMMENT)
    sighting.role = ROLE_COMMENT;
  else if (token->kind == TOKEN_STRING)
    sighting.role = ROLE_STRING;
  else if (token->place.length != place.length || token->kind != TOKEN_WORD)
    sighting.role = ROLE_OTHER;
  else
    read_code(walk, index, &sighting);
  return sighting;
}

static GPtrArray *outline_places(Arena *arena, Arena *scratch, Tokens tokens,
                                 const GPtrArray *places) {
  g_autoptr(GArray) conditions = g_array_new(false, false, sizeof(Condition));
  const char *global = intern_string("");
  Frame file = {.braces = CXX_NAMESPACE, .scope = global, .home = global};
  Walk walk = {scratch, tokens, {&file, -1, 0}, conditions, -1};
  GPtrArray *sightings = arena_list(arena);
  for (int index = 0; index < tokens.count && sightings->len < places->len; index++) {
    enter_token(&walk, index);
    while (sightings->len < places->len) {
      const Place *place = places->pdata[sightings->len];
      if (place->offset >= place_end(tokens.items[index].place))
        break;
      CxxSighting *sighting = ARENA_NEW(arena, CxxSighting);
      *sighting = sight(&walk, index, *place);
      g_ptr_array_add(sightings, sighting);
    }
    leave_token(&walk, index);
  }
  return sightings;
}

GPtrArray *cxx_outline(Arena *arena, const Source *source, const char *name) {
  g_autoptr(Arena) scratch = arena_new();
  return outline_places(arena, scratch, tokens_of(scratch, source, LANGUAGE_CXX),
                        word_places(scratch, source_whole(source), name));
}

GPtrArray *cxx_outline_among(Arena *arena, const Source *source, GHashTable *names) {
  g_autoptr(Arena) scratch = arena_new();
  return outline_places(arena, scratch, tokens_of(scratch, source, LANGUAGE_CXX),
                        word_places_among(scratch, source, names));
}

GPtrArray *cxx_outline_places(Arena *arena, const Source *source, const GPtrArray *words) {
  g_autoptr(Arena) scratch = arena_new();
  return outline_places(arena, scratch, tokens_of(scratch, source, LANGUAGE_CXX), words);
}

CxxSighting *cxx_outline_at(Arena *arena, Place word) {
  g_autoptr(Arena) scratch = arena_new();
  GPtrArray *places = arena_list(scratch);
  g_ptr_array_add(places, &word);
  return outline_places(arena, scratch, tokens_of(scratch, word.source, LANGUAGE_CXX), places)
      ->pdata[0];
}

bool cxx_defines_type(const CxxSighting *sighting) {
  const char *rest = place_text(sighting->place) + sighting->place.length;
  return sighting->kind == KIND_TYPE && rest[strspn(rest, " \t")] != ';';
}

const char *cxx_quoted_qualifier(const CxxSighting *sighting) {
  const char *word = place_text(sighting->place);
  if (sighting->role != ROLE_STRING || word[sighting->place.length] != '"')
    return NULL;
  const char *start = word;
  while (is_word_char(start[-1]) || start[-1] == ':')
    start--;
  return start[-1] == '"' && word - start > 2 && word[-1] == ':' && word[-2] == ':'
             ? intern(start, (size_t)(word - start) - 2)
             : NULL;
}

GPtrArray *cxx_outline_declarations(Arena *arena, Place range) {
  g_autoptr(Arena) scratch = arena_new();
  Tokens tokens = tokens_of(scratch, range.source, LANGUAGE_CXX);
  GPtrArray *words = arena_list(scratch);
  for (int index = 0; index < tokens.count; index++)
    if (tokens_is_word(tokens, index) && place_holds(range, tokens.items[index].place))
      g_ptr_array_add(words, (Place *)&tokens.items[index].place);
  GPtrArray *declarations = arena_list(arena);
  EACH(CxxSighting, sighting, outline_places(arena, scratch, tokens, words))
    if (sighting->kind)
      g_ptr_array_add(declarations, sighting);
  return declarations;
}
