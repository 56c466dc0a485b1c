// Recovers the rule behind a line of commits. docs/forks.md describes the method.
#ifndef INFER_INFER_H
#define INFER_INFER_H

#include "infer/choose.h"

typedef struct {
  const WorkTree *tree;
  const Settings *settings;
  const GPtrArray *commits; // From the one that the rule starts at.
  // If set, only these words and TableGen's names are of interest, and only code is read.
  GHashTable *cxx_words;
} InferRequest;

typedef struct {
  Rule *rule;       // NULL, with an error, if the commits cannot be read.
  GPtrArray *pairs; // FilePair *: the whole change.
  ChosenSteps choice;
} Inference;

Inference infer(Arena *arena, const InferRequest *request, Diagnostics *diagnostics);

#endif
