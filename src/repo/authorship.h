// Which text of a fork is its own, and which of that was written before it merged upstream.
#ifndef REPO_AUTHORSHIP_H
#define REPO_AUTHORSHIP_H

#include "repo/snapshot.h"

typedef struct Authorship Authorship;

// NULL, with an error, if HEAD has nothing in common with `upstream`.
Authorship *authorship_open(Arena *arena, Snapshot *disk, const char *upstream,
                            Diagnostics *diagnostics);

// Whether upstream lacks one of the lines of the place. With no authorship, all is the user's.
bool authorship_owns(Authorship *authorship, Place place);

// Whether a merge brought upstream in. Only then can old text be told from new.
bool authorship_has_merge(const Authorship *authorship);

// Whether the place is the fork's own, and has stood there since before that merge.
bool authorship_predates(Authorship *authorship, Place place);

#endif
