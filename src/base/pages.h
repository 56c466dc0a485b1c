// Large blocks of memory, straight from the system.
#ifndef BASE_PAGES_H
#define BASE_PAGES_H

#include <stddef.h>

// Blocks of this size are used again, and are mapped ahead.
enum { PAGES_USUAL_SIZE = 2 << 20 };

// Filled with zeros. Any thread may call.
void *pages_take(size_t size);
void pages_give_back(void *block, size_t size);

#endif
