// New files: where a step may put one, and what it has.
#ifndef REFACTOR_REWRITE_FILES_H
#define REFACTOR_REWRITE_FILES_H

#include "refactor/rename/steps.h"

// The interned paths that the step's name picks: an end of a path, which may have `*` and `?`.
GPtrArray *files_picked(Program *program, const Step *step);

// The step's `to` for the file at `path`. A bare name stays in its folder, a folder keeps the name,
// and any other path takes the place of the part that the step names.
const char *files_destination(const Step *step, const char *path);

// False, with a refusal, if a file may not be made there.
bool files_check_free(Program *program, const Step *step, const char *path);

// The edit of the first line, if that is a banner with the file's name. The line keeps its width.
Edit files_banner_edit(Arena *arena, const Source *source, const char *new_path);

// A `clone` step that names files.
Program *files_clone(Program *program, const Step *step, Verdicts *verdicts);

#endif
