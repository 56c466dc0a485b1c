// Values as tblgen prints them.
#ifndef TD_EVAL_PRINT_H
#define TD_EVAL_PRINT_H

#include "td-eval/record.h"

void ev_print_type(GString *output, const EvType *type);

// Stops with "..." soon after `output` is `limit` long, as shared parts can make a value vast.
void ev_print_within(GString *output, const EvValue *value, size_t limit);

void ev_print_record(GString *output, const EvRecord *record);

#endif
