// Whose test a file is: two targets have a `$x0`, and two tools a `--strip-all`.
//   ; RUN: llc -mtriple=aarch64    is AArch64's, in whichever folder it lies.
#ifndef LINKS_OWNERS_H
#define LINKS_OWNERS_H

#include "links/home.h"

typedef enum { OWNED, OWNED_BY_OTHER, OWNER_UNKNOWN } Ownership;

typedef struct Owners Owners;

const Owners *owners_of(Program *program);

// Whether the tree has any other target.
bool owners_has_others(const Owners *owners, const LinkHome *home);

// Any thread may call these. `text` is a whole file or a part of it.
Ownership owners_by_path(const Owners *owners, const LinkHome *home, const char *path);

// False if the text has neither the target's name nor a triple of it. This is quick.
bool owners_may_name(const Owners *owners, const LinkHome *home, const char *text, size_t length);

// Sets `is_mixed` if it has triples of the target and of others.
Ownership owners_by_triples(const Owners *owners, const LinkHome *home, const char *text,
                            size_t length, bool *is_mixed);

// By the command that is given the flag at `offset`, or else by all that the file runs.
Ownership owners_by_command(const Owners *owners, const LinkHome *home, const char *path,
                            const char *text, size_t offset);

#endif
