// Renames by regex, and of all namesakes. Each stands for plain steps, one for each symbol.
#ifndef REFACTOR_BULK_H
#define REFACTOR_BULK_H

#include "program/program.h"
#include "rule/rule.h"

// The rule with plain steps for the symbols that the tree has, or has renamed already.
const Rule *bulk_expand(Program *program, const Rule *rule);

// The rule with a plain step for each of the interned words that a regex takes.
const Rule *bulk_for_words(Arena *arena, const Rule *rule, const GPtrArray *words);

// Each `Rule *` with a plain step for each word that a change has turned into what a regex says.
GPtrArray *bulk_for_change(Arena *arena, const GPtrArray *rules, Snapshot *before, Snapshot *after);

// The interned words in the tree's code that a regex of the rule takes.
GPtrArray *bulk_words(Program *program, const Rule *rule);

#endif
