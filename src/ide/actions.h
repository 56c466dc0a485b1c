// The structural steps that an editor can offer at a place.
#ifndef IDE_ACTIONS_H
#define IDE_ACTIONS_H

#include "ide/view.h"
#include "rule/step.h"

typedef struct {
  const char *title;
  const char *kind; // As the protocol has it: "refactor.inline".
  Value *step;      // As a rule file has it.
  bool makes_file;
} IdeAction;

// Each `IdeAction *`. Only binding is asked, so one may still be refused when it is run.
GPtrArray *ide_actions(const IdeView *view, Place range);

#endif
