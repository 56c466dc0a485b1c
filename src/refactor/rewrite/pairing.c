// The longest common run stays, and then the same holds on both sides of it. Unlike the longest
// common subsequence, this keeps a bracket with what follows it.

#include "refactor/rewrite/atoms.h"

typedef struct {
  const char **old, **new; // Interned. NULL for an atom that cannot stay.
  int *partners;
} AtomPairing;

typedef struct {
  int old, new;
} Point;

static void pair_between(const AtomPairing *pairing, Point from, Point to) {
  Point best = from;
  int longest = 0;
  int best_skew = 0;
  for (int i = from.old; i < to.old; i++)
    for (int k = from.new; k < to.new; k++) {
      int length = 0;
      while (i + length < to.old && k + length < to.new && pairing->old[i + length] &&
             pairing->old[i + length] == pairing->new[k + length])
        length++;
      int skew = MIN(abs(i - from.old - (k - from.new)), abs(to.old - i - (to.new - k)));
      if (length > longest || (length == longest && skew < best_skew)) {
        best = (Point){i, k};
        longest = length;
        best_skew = skew;
      }
    }
  if (longest == 0)
    return;
  for (int i = 0; i < longest; i++)
    pairing->partners[best.new + i] = best.old + i;
  pair_between(pairing, from, best);
  pair_between(pairing, (Point){best.old + longest, best.new + longest}, to);
}

// An insertion at its edge could not be told from one beside it.
static bool can_stay(const Plan *plan, Place place) {
  return !plan_edit_within(plan, (Place){place.source, place.offset, 0}) &&
         !plan_edit_within(plan, (Place){place.source, place_end(place), 0});
}

int *atoms_pair(Arena *arena, const Plan *plan, const GPtrArray *old, const GPtrArray *new) {
  AtomPairing pairing = {ARENA_ARRAY(arena, const char *, old->len),
                         ARENA_ARRAY(arena, const char *, new->len),
                         ARENA_ARRAY(arena, int, new->len)};
  for (guint i = 0; i < old->len; i++) {
    const Atom *atom = old->pdata[i];
    pairing.old[i] = can_stay(plan, atom->place) ? intern_string(atom->text) : NULL;
  }
  for (guint k = 0; k < new->len; k++) {
    pairing.new[k] = intern_string(((const Atom *)new->pdata[k])->text);
    pairing.partners[k] = -1;
  }
  pair_between(&pairing, (Point){0, 0}, (Point){(int)old->len, (int)new->len});
  // An element goes with the comma after it, so that the line break before it stays.
  const char *comma = intern_string(",");
  for (guint k = 1; k < new->len; k++) {
    int follower = pairing.partners[k - 1] + 1;
    if (follower && pairing.partners[k] > follower &&
        pairing.new[k] == comma &&pairing.old[follower] == comma)
      pairing.partners[k] = follower;
  }
  return pairing.partners;
}
