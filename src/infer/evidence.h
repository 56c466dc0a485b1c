// How much speaks for two declarations being one, before and after a change.
#ifndef INFER_EVIDENCE_H
#define INFER_EVIDENCE_H

#include "infer/contrast.h"

typedef struct {
  const Declaration *old, *new;
  bool is_in_place;  // The new name stands where the old one did.
  bool is_only_twin; // No other declaration that went or came has the same text.

  double likeness; // Of the two texts without the names: from 0 to 1.
  unsigned words;  // How many the shorter of them has.
  bool keeps_numbers;
  bool is_followed; // Most uses that lost the old name have the new one.
  bool has_uses;
  bool sounds_alike;
} Evidence;

// Fills in the second half. `retired` is the set of the names that some declaration has lost.
void evidence_weigh(const Contrast *contrast, GHashTable *retired, Evidence *evidence);

// Whether it is enough for a name that is gone and one that is new.
bool evidence_suffices(const Evidence *evidence);

// Whether the texts are so alike that it does not matter where they stand.
bool evidence_is_alike(const Evidence *evidence);

// Higher for the better of two rivals.
double evidence_score(const Evidence *evidence);

// The share of letters that the two have in the same order: from 0 to 1.
double names_likeness(const char *a, const char *b);

// Whether most are shared, or one name only adds a part to the other.
bool names_sound_alike(const char *a, const char *b);

// The name in lower case, without anything but letters and digits.
char *name_folded(Arena *arena, const char *name);

#endif
