// How a rename or a refactoring ends in an editor.
#ifndef LSP_OUTCOME_H
#define LSP_OUTCOME_H

#include "lsp/call.h"
#include "refactor/migrate.h"

// Fails the request if the migration leaves a doubt, and otherwise shows its warnings.
void outcome_settle(const Call *call, const Migration *migration);

// A TextEdit. Fails the request if the protocol cannot carry the text.
json_t *outcome_edit(const Call *call, Place place, const char *text);

#endif
