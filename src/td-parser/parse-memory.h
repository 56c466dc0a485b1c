// tree-sitter allocates and frees each node by itself, which is a fifth of a parse. Here a thread's
// nodes come from one arena, and go with it.
#ifndef TD_PARSER_PARSE_MEMORY_H
#define TD_PARSER_PARSE_MEMORY_H

#include "base/arena.h"

#include <tree_sitter/api.h>

// It lasts as long as the arena, which also serves this thread's cursors until its next parse.
TSTree *td_tree_of(Arena *arena, const char *text, size_t length);

#endif
