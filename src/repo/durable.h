// Replacing a file so that a crash leaves its old text or its new one. The new text is first
// written beside the file. Each function sets `errno` when it fails.
#ifndef REPO_DURABLE_H
#define REPO_DURABLE_H

#include "base/arena.h"

typedef struct {
  uint32_t mode, user, group;
} FileAccess;

bool durable_prepare(const char *file, const char *text, size_t length, FileAccess access);

// Moves the prepared text into place, or drops it if there is any.
bool durable_place(const char *file);
bool durable_drop(const char *file);

// Makes the moves in a folder last.
bool durable_sync(const char *folder);

// All of that, for a record that only this program reads. Takes over a floating `value`.
bool durable_store(const char *file, GVariant *value);

// Removes the record, and any beginning of one.
bool durable_remove(const char *file);

// Whether the record starts with that string.
bool durable_has_format(Arena *arena, const char *file, const char *format);

// NULL if there is no such file. A damaged one gives a value of empty parts.
GVariant *durable_load(Arena *arena, const char *file, const char *type);

#endif
