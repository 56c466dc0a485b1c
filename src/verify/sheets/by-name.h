// Rewrites what a back end generates so that each number that follows from the order of names
// gives way to the name or the content that it stands for. A part that is not understood stays as
// it is: two such forms may differ for no cause, but are never equal by mistake.
#ifndef VERIFY_SHEETS_BY_NAME_H
#define VERIFY_SHEETS_BY_NAME_H

#include "verify/sheets/sheet.h"

// In place of a back end, for lines that each say whose they are.
#define BY_NAME_RECORDS "records"

// Returns whether no such number is left, so that any difference is a real one.
bool by_name_rewrite(const char *back_end, Sheet *before, Sheet *after);

// The back ends that need more than patterns.
void by_name_instructions(Sheet *sheet);
void by_name_printer(Sheet *sheet);
void by_name_decoder(Sheet *sheet);
void by_name_subtarget(Sheet *sheet);
void by_name_search_indices(Sheet *sheet);
void by_name_selector(Sheet *sheet);
void by_name_intrinsics(Sheet *sheet);
void by_name_dialect(Sheet *sheet);

#endif
