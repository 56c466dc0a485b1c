// The diagnostics of one folder. They are found in stages, and the client gets all of a file's at
// once.
#ifndef LSP_BOARD_H
#define LSP_BOARD_H

#include "lsp/call.h"

Board *board_new(Arena *arena);
void board_clear(Board *board);

// A Handler, at IDE_RECORDS: finds and publishes them all.
json_t *board_diagnose(Call *call);

// The code actions: their fixes.
json_t *board_fixes(Call *call);

#endif
