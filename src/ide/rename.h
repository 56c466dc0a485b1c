// References and renames from a position, by the engine of `refs` and `rename`. Only at IDE_TREE.
#ifndef IDE_RENAME_H
#define IDE_RENAME_H

#include "ide/meaning.h"
#include "refactor/migrate.h"

// The word that a rename at this place would be about; nowhere if there is none.
Place ide_renamable(const IdeQuestion *question, Place position);

// Each `IdeUse *`, in all languages.
GPtrArray *ide_references(const IdeQuestion *question, Place position);

// These two plan and prove. NULL, with the errors, if that is refused or there is no program. The
// result may still leave doubts.
Migration *ide_run_step(Program *program, Step *step);
Migration *ide_rename(const IdeQuestion *question, Place word, const char *name);

#endif
