// Comments, documents and other text that has a name. Nothing binds such a word, so it follows the
// verdicts on the code: of its file, or of the whole tree.
#ifndef REFACTOR_FOLLOW_PROSE_H
#define REFACTOR_FOLLOW_PROSE_H

#include "edit/findings.h"

// Adds a mention. `proposal` is its new name if that turns out to be unique; it may be NULL.
void prose_add(Verdicts *verdicts, Place place, Setting setting, const char *proposal,
               bool is_quiet);

// Turns those mentions into edits that can mean nothing else. All other verdicts must be in.
void prose_settle(Verdicts *verdicts);

#endif
