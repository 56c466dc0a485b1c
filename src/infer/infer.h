// Recovers the rule behind a line of commits. docs/forks.md describes the method.
#ifndef INFER_INFER_H
#define INFER_INFER_H

#include "infer/choose.h"

typedef struct {
  Rule *rule;       // NULL, with an error, if the commits cannot be read.
  GPtrArray *pairs; // FilePair *: the whole change.
  ChosenSteps choice;
} Inference;

// What a user of the commits can have a use of.
typedef struct {
  GHashTable *cxx_words;    // Besides these, only TableGen's names count, and only code is read.
  const GPtrArray *folders; // If set, only the declarations and the files within them count.
} Interest;

// `commits` start with the one that the rule starts at. With no `interest`, all counts.
Inference infer(Workspace *workspace, Request *request, const GPtrArray *commits,
                const Interest *interest);

#endif
