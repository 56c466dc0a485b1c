// Upstream's rename differs from ours in small ways: it wraps a line, or forgets a comment. Next to
// a change of the branch each would be a conflict, so the branch takes upstream's wording first.
#ifndef FORK_POLISH_H
#define FORK_POLISH_H

#include "base/source.h"

// `versions` has one file's migrated text in each version, the base first; NULL where it is absent.
// `original` is the base's before the migration. Replaces those that change.
void polish(Arena *arena, const Source **versions, guint count, const Source *original,
            const Source *upstream);

#endif
