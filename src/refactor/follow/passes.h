// The passes that follow.c runs, in its order. Each adds verdicts.
#ifndef REFACTOR_FOLLOW_PASSES_H
#define REFACTOR_FOLLOW_PASSES_H

#include "links/derive.h"
#include "refactor/follow/classify.h"
#include "refactor/sweep/sweep.h"

// What the roots show for the checks that need no link. Each is NULL if its check is not wanted.
typedef struct {
  Sweep *sweep;
  GPtrArray *families;
} Leftovers;

// For the renamed symbols whose names a string only helps to build: the edits that would build the
// new names. They may change other names as well.
Plan *embedded_propose(Program *program, const GPtrArray *renamings, const Plan *plan);

// Makes those of the proposed edits that change no demanded name but the renamed ones, no record's
// name, and nothing that users see.
void demanded_accept(Program *program, const Plan *proposals, const GPtrArray *renamings,
                     Verdicts *verdicts);

// Edits the strings of the tree's back ends that clearly name a renamed symbol. In a tree that has
// no back ends, refuses the names that the tables list.
void emitters_follow(Program *program, const GPtrArray *renamings, Verdicts *verdicts);

// Adds what follows from the planned edits of name tokens: the literals that rebuild a changed name
// for a lookup, and the patterns that match it. Refuses names that collide. The deriver is shown
// each root, among them those of the `Source *`, whose strings have changed.
void computed_follow(Program *program, const GPtrArray *renamings, const GPtrArray *sources,
                     Deriver *deriver, const Leftovers *leftovers);

// For each root of those: edits the token that spells the changed part of each name. That may
// rename further records, which are followed in turn. Refuses a lookup that no edit can keep right.
void lookups_mend(const Evaluation *evaluation, Verdicts *verdicts);

// Judges the full spellings of the computed names that have changed.
void computed_classify(Program *program, const Deriver *deriver);

// A `Renaming *` for each symbol that a `Derived *` demands; one that cannot follow is unresolved.
// A member that changed code declares, or a name that a macro may, is appended to `derived`.
GPtrArray *demanded_renamings(Program *program, GPtrArray *derived, guint first, const Step *step,
                              Verdicts *verdicts);

// Judges each word of a TableGen string that has the old name, and each C++ string that is exactly
// the qualified name. `derived` has the spellings that the plan changes by itself.
void embedded_judge(Program *program, const GPtrArray *renamings, const GPtrArray *derived,
                    Verdicts *verdicts);

// Judges each place where a `Derived *` of a text row fits one of its contexts.
void text_follow(Program *program, const GPtrArray *derived, Verdicts *verdicts);

// Gives the sweep the names of the `Renaming *`, and the texts of the string steps.
void lost_add(Program *program, const GPtrArray *renamings, const Verdicts *verdicts, Sweep *sweep);

// Says that tblgen must be rebuilt, if so, and warns where a back end tests a part of a name.
void emitters_conclude(Program *program, const GPtrArray *derived, Verdicts *verdicts);

#endif
