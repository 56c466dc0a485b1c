// The edits of one structural step while they are being made. Later ones may take earlier ones in.
#ifndef REFACTOR_REWRITE_DRAFT_H
#define REFACTOR_REWRITE_DRAFT_H

#include "base/tokens.h"
#include "edit/findings.h"
#include "program/program.h"
#include "rule/step.h"

typedef struct {
  Arena *arena;
  Program *program;
  Plan *plan;
  GHashTable *tokens; // By source.
} Draft;

Draft draft_new(Program *program);

// A draft without edits that shares the tokens.
Draft draft_beside(const Draft *draft);

Tokens draft_tokens(const Draft *draft, const Source *source);

// For a statement that a `let`, `foreach` or `if` has without braces: opens those, and returns the
// text that closes them after the statement. For any other statement it returns "".
const char *draft_open_braces(const Draft *draft, const TdFile *file, const TdNode *statement);

// Refuses a syntax error in `source` that the file which it is made from did not have.
void draft_check_syntax(const TdFile *before, Program *after, const Step *step,
                        const Source *source);

// Makes verdicts of the edits, and returns the program that they lead to. Refuses TableGen that no
// longer parses.
Program *draft_finish(const Draft *draft, const Step *step, const Reason *reason,
                      Verdicts *verdicts);

#endif
