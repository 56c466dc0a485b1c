#ifndef REPO_PATCH_H
#define REPO_PATCH_H

#include "repo/change.h"

// Like `change_patch`, but against the index, which is where `git am` applies it.
GString *patch_for_mail(Arena *arena, const Change *change, Diagnostics *diagnostics);

#endif
