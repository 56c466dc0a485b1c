// A TableGen file that is split off another one.
#ifndef REFACTOR_STRUCTURE_NEW_FILE_H
#define REFACTOR_STRUCTURE_NEW_FILE_H

#include "edit/findings.h"
#include "program/program.h"

// The banner and the licence of `model`, for a file at `path`, with a blank line. May be empty.
const char *new_file_head(Arena *arena, const Source *model, const char *path);

// How `includer` must name the file, so that it is found from each root.
const char *new_file_include_name(Program *program, const Source *includer, const char *path);

// Enters it wherever a build lists the includer among the files that something depends on.
void new_file_enter_in_builds(Program *program, const Source *includer, const char *path,
                              Verdicts *verdicts);

#endif
