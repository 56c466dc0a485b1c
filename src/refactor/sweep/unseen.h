// The files that a plan has not seen: too large, unreadable, or outside a sparse checkout.
#ifndef REFACTOR_SWEEP_UNSEEN_H
#define REFACTOR_SWEEP_UNSEEN_H

#include "edit/findings.h"
#include "program/program.h"

// Adds a gap for each that may have the word of a `Sought *`.
void unseen_report(Program *program, const GPtrArray *sought);

#endif
