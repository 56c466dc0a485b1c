// Gives one version of a file the line ends of another.
#ifndef REPO_LINE_ENDS_H
#define REPO_LINE_ENDS_H

#include "base/source.h"

bool line_ends_have_crlf(const Source *source);

// Each line ends as the line of `model` that it equals, replaces or follows. Binary data stays.
const Source *line_ends_copy(Arena *arena, const Source *source, const Source *model);

#endif
