#include "cxx/arms.h"

#include "cxx/define.h"

#include <string.h>

// An arm, with the way to it.
typedef struct Arm {
  int hash;
  const struct Arm *earlier, *outer;
} Arm;

// The macro that a condition tests, if it does no more than that.
typedef struct {
  const char *macro;
  bool is_negated;
} Test;

static int last_token(Tokens tokens, int hash) {
  return tokens_step(tokens, cxx_directive_end(tokens, hash), -1);
}

static Test test_of(Tokens tokens, int hash) {
  Test test = {.is_negated = TOKENS_IS_ANY(tokens, hash + 1, "ifndef", "elifndef")};
  for (int at = hash + 2, last = last_token(tokens, hash); at <= last; at++)
    if (tokens_is(tokens, at, "!"))
      test.is_negated = !test.is_negated;
    else if (TOKENS_IS_ANY(tokens, at, "defined", "(", ")"))
      continue;
    else if (tokens_is_word(tokens, at) && !test.macro)
      test.macro = place_intern(tokens.items[at].place);
    else
      return (Test){0};
  return test;
}

// A header whose guard always held could include itself without end.
static bool is_guard(Tokens tokens, int hash) {
  Test test = test_of(tokens, hash);
  int next = tokens_step(tokens, last_token(tokens, hash), 1);
  return test.macro && test.is_negated && tokens_is(tokens, next + 1, "define") &&
         tokens_is(tokens, next + 2, test.macro);
}

static const CxxCondition *condition_at(const CxxArms *arms, Tokens tokens, int hash) {
  EACH(const CxxCondition, condition, arms->conditions)
    if (condition->place.offset == tokens.items[hash + 1].place.offset)
      return condition;
  return NULL;
}

// Words come in order, so only an earlier arm that is taken can be in the way.
static bool can_reach(const CxxArms *arms, Tokens tokens, const Arm *arm) {
  for (; arm; arm = arm->outer)
    for (const Arm *earlier = arm->earlier; earlier; earlier = earlier->earlier) {
      const CxxCondition *condition = condition_at(arms, tokens, earlier->hash);
      if (condition && condition->holds)
        return false;
    }
  return true;
}

static void decide(Arena *arena, CxxArms *arms, Tokens tokens, int hash, bool holds) {
  if (tokens_is(tokens, hash + 1, "else") || condition_at(arms, tokens, hash) ||
      (holds && is_guard(tokens, hash)))
    return;
  Place place = place_between(arms->source, tokens.items[hash + 1].place.offset,
                              place_end(tokens.items[last_token(tokens, hash)].place));
  g_ptr_array_add(arms->conditions,
                  ARENA_KEEP(arena, CxxCondition, .place = place, .holds = holds));
  // A reserved name, such as _WIN32, would mislead the system's headers.
  Test test = test_of(tokens, hash);
  if (test.macro && g_ascii_isalpha(*test.macro) && holds != test.is_negated)
    g_ptr_array_add(arms->flags, arena_printf(arena, "-D%s", test.macro));
}

static CxxArms *arms_for(Arena *arena, GPtrArray *all, Tokens tokens, const Arm *arm) {
  EACH(CxxArms, arms, all)
    if (can_reach(arms, tokens, arm))
      return arms;
  CxxArms *arms = ARENA_KEEP(arena, CxxArms, .source = tokens.items[arm->hash].place.source,
                             .conditions = arena_list(arena), .flags = arena_list(arena));
  g_ptr_array_add(all, arms);
  return arms;
}

static void reach(Arena *arena, CxxArms *arms, Tokens tokens, const Arm *arm) {
  for (; arm; arm = arm->outer) {
    decide(arena, arms, tokens, arm->hash, true);
    for (const Arm *earlier = arm->earlier; earlier; earlier = earlier->earlier)
      decide(arena, arms, tokens, earlier->hash, false);
  }
}

static const Arm *arm_after(Arena *arena, Tokens tokens, int hash, const Arm *arm) {
  if (TOKENS_IS_ANY(tokens, hash + 1, "if", "ifdef", "ifndef"))
    return ARENA_KEEP(arena, Arm, .hash = hash, .outer = arm);
  if (arm && TOKENS_IS_ANY(tokens, hash + 1, "elif", "elifdef", "elifndef", "else"))
    return ARENA_KEEP(arena, Arm, .hash = hash, .earlier = arm, .outer = arm->outer);
  return arm && tokens_is(tokens, hash + 1, "endif") ? arm->outer : arm;
}

GPtrArray *cxx_arms_reaching(Arena *arena, const GPtrArray *words) {
  g_autoptr(Arena) scratch = arena_new();
  Tokens tokens = tokens_of(scratch, ((const Place *)words->pdata[0])->source, LANGUAGE_CXX);
  GPtrArray *all = arena_list(arena);
  const Arm *arm = NULL;
  int at = 0;
  EACH(const Place, word, words) {
    for (int index = tokens_index_at(tokens, word->offset); at < index; at++)
      if (tokens.items[at].starts_directive)
        arm = arm_after(scratch, tokens, at, arm);
    if (arm && !tokens.items[at].in_directive)
      reach(arena, arms_for(arena, all, tokens, arm), tokens, arm);
  }
  return all;
}

const char *cxx_arms_text(Arena *arena, const CxxArms *arms, const char *text) {
  char *copy = arena_copy(arena, text, arms->source->length + 1);
  EACH(const CxxCondition, condition, arms->conditions) {
    char *start = copy + condition->place.offset;
    size_t keyword = *start == 'e' ? strlen("elif") : strlen("if");
    if (condition->place.length < keyword + 2)
      continue;
    memset(start + keyword, ' ', condition->place.length - keyword);
    start[keyword + 1] = condition->holds ? '1' : '0';
  }
  return copy;
}
