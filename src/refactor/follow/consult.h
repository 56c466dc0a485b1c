// Runs the real generators on a tree and on its plan, where the link rows may not be enough: for a
// back end that the tables do not know, and for one whose file a doubtful word can see.
#ifndef REFACTOR_FOLLOW_CONSULT_H
#define REFACTOR_FOLLOW_CONSULT_H

#include "edit/findings.h"
#include "program/program.h"
#include "tblgen/recipes.h"
#include "tblgen/word-pairs.h"

// One generated file that could be made both times.
typedef struct {
  const TdRoot *root;
  const Recipe *recipe;
  const GPtrArray *edits;  // Edit *: those of the root's files.
  const GPtrArray *doubts; // Finding *: the unexplained words that can see the file.
  const char *text;        // As it is before the plan.
  WordChanges changes;
} Answer;

// The answer lasts only for the call. Nothing is shown if no generator is at hand.
typedef void (*AnswerVisitor)(const Answer *answer, void *context);
void consult_generators(Program *before, Program *after, const Verdicts *verdicts,
                        AnswerVisitor visit, void *context);

#endif
