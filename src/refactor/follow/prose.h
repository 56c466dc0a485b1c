// Comments, documents and other text that has a name. Nothing binds such a word, so it follows the
// verdicts on the code: of its file, or of the whole tree.
#ifndef REFACTOR_FOLLOW_PROSE_H
#define REFACTOR_FOLLOW_PROSE_H

#include "edit/findings.h"
#include "program/program.h"

// Adds a mention that has a place and a setting. Its `proposal` is its new name if that turns out
// to be unique, and to lie within the reach of its `origin`.
void prose_add(Verdicts *verdicts, Finding mention);

// Turns those mentions into edits that can mean nothing else. All other verdicts must be in.
void prose_settle(Program *program, Verdicts *verdicts);

#endif
