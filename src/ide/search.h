// Questions about all roots. Only at IDE_LOOKUP.
#ifndef IDE_SEARCH_H
#define IDE_SEARCH_H

#include "ide/outline.h"
#include "ide/view.h"

// The best `IdeSymbol *` whose names have the text in any case. Computed names count too: those of
// the open files' roots, and of the roots that are likely to make this one.
GPtrArray *ide_search_symbols(const IdeQuestion *question, const char *text);

// The `IdeSymbol *` of a class, a multiclass, a def or a defm; NULL if it has no name.
IdeSymbol *ide_symbol_of_record(Arena *arena, const TdRecord *record);

// Those of the statements that name the record as a parent, in any root.
GPtrArray *ide_search_heirs(const IdeQuestion *question, const TdRecord *record);

#endif
