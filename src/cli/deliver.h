// The common end of `rename` and `apply`.
#ifndef CLI_DELIVER_H
#define CLI_DELIVER_H

#include "cli/command.h"

// Plans each `Rule *` on the result of the one before, and reports the findings. Returns each
// `Migration *`, or NULL if one is refused.
GPtrArray *deliver_plan(Invocation *invocation, const GPtrArray *rules);

// The same for a program that is open.
GPtrArray *deliver_plan_in(Invocation *invocation, Program *program, const GPtrArray *rules);

// The end of those: stops at doubts, and verifies if the options say so.
bool deliver_accepts(Invocation *invocation, const GPtrArray *migrations);

// Prints, writes, commits or mails them, as the options say.
void deliver(Invocation *invocation, const GPtrArray *migrations);

// Prints the rule's file, or adds it to the report.
void deliver_rule(Invocation *invocation, const Rule *rule);

// Shows a rule that is about to run. That is done at once, since the run may take long or stop.
void deliver_inferred(Invocation *invocation, const Rule *rule, unsigned commits);

#endif
