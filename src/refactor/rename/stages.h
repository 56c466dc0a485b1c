// The stages of a rename, in the order in which rename.c runs them.
#ifndef REFACTOR_RENAME_STAGES_H
#define REFACTOR_RENAME_STAGES_H

#include "refactor/follow/classify.h"
#include "refactor/select/select.h"

// What one step's selector finds under each of its names.
typedef struct {
  const Step *step;
  Selection old, new;
  bool is_applied;
} StepState;

// A `StepState *` for each `rename` among the `Step *`. Appends to `reused` each applied step whose
// old name now belongs to another step's symbol.
GPtrArray *applied_states(Program *program, const GPtrArray *steps, GPtrArray *reused);

// The same for a step on its own.
StepState applied_state(Program *program, const Step *step);

// For a step that seems applied, as its new name is declared there. False, with a refusal, if its
// old name is more likely a misspelling of one that is declared nearby.
bool applied_is_plausible(Program *program, const Step *step, const GPtrArray *steps,
                          Place declaration);

typedef enum { COMPUTED_ABSENT, COMPUTED_FOUND, COMPUTED_APPLIED } ComputedState;

bool computed_may_select(const Selector *selector);

// The steps of one rule may share a token, if they rename all the records that it feeds.
typedef struct {
  GHashTable *wanted;  // An old name -> the new one.
  GHashTable *covered; // An old name -> the `at` of the earlier step whose token renames it.
  Plan *undoing;       // Gets the edits that would take back the steps that are applied.
} ComputedSteps;

// For a step whose old name nothing declares: finds the record, and the token that must change.
// `*renaming` stays NULL, with a refusal, if no token can change without renaming other records.
ComputedState computed_select(Program *program, const Step *step, const ComputedSteps *steps,
                              Renaming **renaming);

// If some record generates the step's old name, or else its new one: the rename of that record's
// token. The step itself, with a refusal, if several do or no token gives the new name. Else NULL.
const Step *source_step(Program *program, const Step *step);

// These are false, with a refusal, if the group cannot get the step's new name. Without `verdicts`,
// only what no edit of a macro's call can overcome is an obstacle.
bool validate_new_name(Program *program, const Step *step, const SymbolGroup *group);
bool validate_obstacles(Program *program, const SymbolGroup *group, const Verdicts *verdicts);
bool validate_anchor(Program *program, const SymbolGroup *group);
void refuse_new_name(Program *program, const Step *step, Place place, const char *name,
                     const char *objection);

// Refuse `Renaming *` that give one symbol two names, or that are of upstream's symbols in a fork.
void validate_agreement(Program *program, const GPtrArray *renamings);
void validate_merged(Program *program, const GPtrArray *renamings);

// For the `Step *` that are `reused`: edits the uses that a fork wrote before the rule, or without
// `since` reports all uses as unresolved.
void reused_judge(Program *program, const GPtrArray *steps, Verdicts *verdicts);

// Gives a renamed overload a using-declaration of its own, beside that of the others.
void usings_split(Program *program, const GPtrArray *renamings, Verdicts *verdicts);

// Where C++ or its library needs an old name that no use spells is unresolved.
void unspelled_check(Program *before, Program *after, const GPtrArray *renamings,
                     Verdicts *verdicts);

// Refuses each `Renaming *` whose new name collides with, captures or is captured by another.
void collide_check(Program *before, Program *after, const Plan *plan, const GPtrArray *renamings);

#endif
