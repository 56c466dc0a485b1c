// Backtracking with explicit continuations: a later use of a metavariable may ask an earlier run,
// in another part of the tree, to take more.

#include "td-pattern/match.h"

#include "base/line-ends.h"

#include <string.h>

enum { MOST_TRIES = 1 << 20 };

typedef struct {
  Arena *arena;
  const TdPattern *pattern;
  const TdFile *file;
  unsigned tries;
  TdMatch *match;
} Matcher;

// The siblings from `own` on must match those from `node` on, and then the rest must hold.
typedef struct Goal {
  const TdNode *own, *node;
  const struct Goal *rest; // NULL for the pattern's top, which need not use up the siblings.
  const TdNode *last;      // The latest node that has been taken.
} Goal;

// `Name<1>` is written alike as a parent and as a value.
static TdKind kind_of(const TdNode *node) {
  return node->kind == TD_PARENT ? TD_INSTANCE : node->kind;
}

// The tree has no node for the keyword `field`.
static bool is_marked_field(const TdNode *node) {
  return node->kind == TD_FIELD && node->size > 1 && node[1].start > node->start;
}

static bool is_same_head(const TdFile *own_file, const TdNode *own, const TdFile *file,
                         const TdNode *node) {
  if (kind_of(own) != kind_of(node) || own->text != node->text)
    return false;
  if (own->kind != TD_INTEGER && own->kind != TD_STRING && own->kind != TD_CODE)
    return is_marked_field(own) == is_marked_field(node);
  // A code block is the same with any line ends.
  const char *a = place_text(td_place(own_file, own));
  const char *b = place_text(td_place(file, node));
  const char *a_end = a + (own->end - own->start);
  const char *b_end = b + (node->end - node->start);
  while (a < a_end && b < b_end && (*a == *b || (is_line_end(*a) && is_line_end(*b)))) {
    a += MAX(line_end_length(a), 1);
    b += MAX(line_end_length(b), 1);
  }
  return a == a_end && b == b_end;
}

static bool is_same_row(const TdFile *file, TdRow a, TdRow b) {
  if (!a.first || !b.first)
    return a.first == b.first;
  ptrdiff_t count = a.last + a.last->size - a.first;
  bool is_same = count == b.last + b.last->size - b.first;
  for (ptrdiff_t i = 0; is_same && i < count; i++)
    is_same =
        a.first[i].size == b.first[i].size && is_same_head(file, a.first + i, file, b.first + i);
  return is_same;
}

static const TdRow *capture_among(const TdBinding *binding, const char *name) {
  while (binding && binding->name != name)
    binding = binding->earlier;
  return binding ? &binding->row : NULL;
}

static bool reach(Matcher *matcher, Goal goal, const TdBinding *bindings);

static bool bind_hole(Matcher *matcher, Goal goal, const TdPiece *hole, TdRow row,
                      const TdBinding *bindings) {
  const TdRow *known = hole->name ? capture_among(bindings, hole->name) : NULL;
  Goal next = {td_next(goal.own), row.last ? td_next(row.last) : goal.node, goal.rest,
               row.last ? row.last : goal.last};
  return (!known || is_same_row(matcher->file, *known, row)) &&
         reach(matcher, next,
               hole->name ? &(TdBinding){goal.own, hole->name, row, bindings} : bindings);
}

static bool reach_run(Matcher *matcher, Goal goal, const TdPiece *hole, const TdBinding *bindings) {
  bool takes_all = !td_next(goal.own);
  TdRow row = {0};
  for (const TdNode *next = goal.node; matcher->tries < MOST_TRIES; next = td_next(next)) {
    if ((!takes_all || !next) && bind_hole(matcher, goal, hole, row, bindings))
      return true;
    if (!next)
      break;
    row = (TdRow){goal.node, next};
  }
  return false;
}

static bool reach_children(Matcher *matcher, Goal goal, const TdBinding *bindings) {
  Goal goals[TD_ROLE_COUNT + 1];
  goals[TD_ROLE_COUNT] = (Goal){td_next(goal.own), td_next(goal.node), goal.rest, goal.node};
  const Goal *first = &goals[TD_ROLE_COUNT];
  for (TdRole role = TD_ROLE_COUNT - 1; role > TD_AS_NONE; role--) {
    goals[role] = (Goal){td_child(goal.own, role), td_child(goal.node, role), first};
    first = goals[role].own || goals[role].node ? &goals[role] : first;
  }
  TdBinding name = {goal.own, NULL, {goal.node, goal.node}, bindings};
  return reach(matcher, *first, goal.own->kind == TD_IDENTIFIER ? &name : bindings);
}

static const TdBinding *kept(Arena *arena, const TdBinding *binding) {
  TdBinding *copy = binding ? ARENA_NEW(arena, TdBinding) : NULL;
  if (copy)
    *copy = (TdBinding){binding->own, binding->name, binding->row, kept(arena, binding->earlier)};
  return copy;
}

static bool reach(Matcher *matcher, Goal goal, const TdBinding *bindings) {
  if (++matcher->tries >= MOST_TRIES)
    return false;
  if (!goal.own && goal.rest)
    return !goal.node && reach(matcher, *goal.rest, bindings);
  if (!goal.own && goal.last) {
    matcher->match = ARENA_NEW(matcher->arena, TdMatch);
    *matcher->match = (TdMatch){matcher->file, {.last = goal.last}, kept(matcher->arena, bindings)};
  }
  if (!goal.own)
    return goal.last;
  const TdPiece *hole = g_hash_table_lookup(matcher->pattern->holes, goal.own);
  if (hole && hole->is_run)
    return reach_run(matcher, goal, hole, bindings);
  if (hole)
    return goal.node && bind_hole(matcher, goal, hole, (TdRow){goal.node, goal.node}, bindings);
  return goal.node && is_same_head(matcher->pattern->file, goal.own, matcher->file, goal.node) &&
         reach_children(matcher, goal, bindings);
}

TdMatch *td_match_at(Arena *arena, const TdPattern *pattern, const TdFile *file, const TdNode *node,
                     bool *is_too_costly) {
  const TdNode *first = pattern->first;
  if (node->role == TD_AS_NONE || (first->role == TD_AS_PARENT && node->role != TD_AS_PARENT))
    return NULL;
  // A pattern that starts with a run starts where its list does.
  const TdPiece *hole = g_hash_table_lookup(pattern->holes, first);
  if (hole && hole->is_run && td_child(td_parent(node), node->role) != node)
    return NULL;
  Matcher matcher = {arena, pattern, file};
  if (reach(&matcher, (Goal){first, node}, NULL))
    matcher.match->row.first = node;
  *is_too_costly |= matcher.tries >= MOST_TRIES;
  return matcher.match;
}

const TdRow *td_match_capture(const TdMatch *match, const char *name) {
  return capture_among(match->bindings, name);
}

bool td_match_captures(const TdMatch *match, Place place) {
  for (const TdBinding *hole = match->bindings; hole; hole = hole->earlier)
    if (hole->name && place_holds(td_row_place(match->file, hole->row), place))
      return true;
  return false;
}
