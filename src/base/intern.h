// The one copy of each spelling, so that names and paths compare by pointer. It lives forever.
#ifndef BASE_INTERN_H
#define BASE_INTERN_H

#include <stddef.h>

const char *intern(const char *text, size_t length);

// NULL stays NULL.
const char *intern_string(const char *text);

// Replaces each of many texts by its interned copy.
void intern_all(const char **texts, size_t count);

#endif
