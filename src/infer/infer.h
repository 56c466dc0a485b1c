// Recovers the rule behind a line of commits. docs/forks.md describes the method.
#ifndef INFER_INFER_H
#define INFER_INFER_H

#include "infer/choose.h"

typedef struct {
  Rule *rule;       // NULL, with an error, if the commits cannot be read.
  GPtrArray *pairs; // FilePair *: the whole change.
  ChosenSteps choice;
} Inference;

// `commits` start with the one that the rule starts at. With `cxx_words`, only those words and
// TableGen's names are of interest, and only code is read.
Inference infer(Workspace *workspace, Request *request, const GPtrArray *commits,
                GHashTable *cxx_words);

#endif
