// Which declarations a change renames, by their structure and by what becomes of their uses.
#ifndef INFER_PAIRING_H
#define INFER_PAIRING_H

#include "infer/candidate.h"
#include "infer/evidence.h"

typedef struct {
  GPtrArray *renamed;  // Evidence *.
  GPtrArray *unpaired; // Declaration *: those that are gone, and have no successor.
} Pairing;

Pairing pairing_of_change(const Contrast *contrast);

Candidate *pairing_candidate(Arena *arena, const Declaration *old, const char *new);

#endif
