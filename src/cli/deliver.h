// The common end of `rename` and `apply`.
#ifndef CLI_DELIVER_H
#define CLI_DELIVER_H

#include "cli/command.h"

// Plans each `Rule *` on the result of the one before, and reports the findings. Returns each
// `Migration *`, or NULL if one is refused.
GPtrArray *deliver_plan(Invocation *invocation, const GPtrArray *rules);

// Prints, writes, commits or mails them, as the options say.
void deliver(Invocation *invocation, const GPtrArray *migrations);

// Prints the rule's file, or adds it to the report.
void deliver_rule(Invocation *invocation, const Rule *rule);

#endif
