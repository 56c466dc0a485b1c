// What neither POSIX nor GLib has a call for. All else in the program uses only those.
#ifndef SYSTEM_SYSTEM_H
#define SYSTEM_SYSTEM_H

#include <stddef.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

// Comes first in `main`, with the name that the program was started by.
void system_start(const char *name);

// The program's own file, without symbolic links. It is empty if that name does not lead to it.
const char *system_program(void);

// 0 if there is none.
long system_parent_of(long process);

// The rest only saves time or memory, and may do less on other systems than Linux.

// Zeroed memory whose pages are there already, for `munmap`. NULL if there is none.
void *system_map(size_t size);
void system_give_back_memory(void);

// In a child: has it killed when this process is.
void system_end_with_parent(void);

#endif
