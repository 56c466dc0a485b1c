#ifndef PRINT_RECORDS_H
#define PRINT_RECORDS_H

#include "td-eval/evaluate.h"

// Prints the records as `llvm-tblgen --dump-json` does, one at a time.
void print_records(const Evaluation *evaluation);

#endif
