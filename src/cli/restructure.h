// The commands that run one structural step. Each spells it as a rule file does, so that one reader
// checks both.
#ifndef CLI_RESTRUCTURE_H
#define CLI_RESTRUCTURE_H

#include "cli/command.h"

// The mapping of a step, with the selector that the options give.
Value *restructure_step(Invocation *invocation);

// These add nothing for NULL, and take over the text or the NULL-ended list from GLib.
void restructure_set(Invocation *invocation, Value *step, const char *key, char *text);
void restructure_set_list(Invocation *invocation, Value *step, const char *key, char **texts);

// Plans, proves and delivers it, unless something has failed.
void restructure_run(Invocation *invocation, const Value *step);

#endif
