// The folder in which git looks for hooks, and who else sees what we put there.
#ifndef HOOK_FOLDER_H
#define HOOK_FOLDER_H

#include "repo/worktree.h"

typedef struct {
  const char *path;       // Absolute, with no symbolic link in it, like the next two.
  const char *repository; // The git folder that all work trees share.
  const char *work_tree;  // The top of the one that the folder lies in. May be NULL.
  bool is_outside;        // It is in no part of this repository, so others may use it.
} HookFolder;

// NULL after an error.
const HookFolder *hook_folder_find(Arena *arena, const WorkTree *tree, Diagnostics *diagnostics);

// Why our hook does not belong there, as a sentence; NULL if it does.
const char *hook_folder_objection(Arena *arena, const WorkTree *tree, const HookFolder *folder);

// Has git ignore our files, whose paths are this machine's. Refuses if it will not.
bool hook_folder_hide(Arena *arena, const HookFolder *folder, const char *hook,
                      Diagnostics *diagnostics);
void hook_folder_reveal(Arena *arena, const HookFolder *folder, Diagnostics *diagnostics);

#endif
