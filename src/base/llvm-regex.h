// The regexes of `llvm::Regex`, which `!match`, `!instances` and `instregex` take: POSIX's extended
// ones, with `\1` and with `[[:<:]]` and `[[:>:]]` for the ends of a word. Any other character
// after a backslash is itself, so `\d` matches "d".
#ifndef BASE_LLVM_REGEX_H
#define BASE_LLVM_REGEX_H

#include <glib.h>

// NULL if LLVM rejects the pattern. The caller frees the result.
GRegex *llvm_regex_compile(const char *pattern);

// The same for an operand of `instregex`, which must match at the start of a name.
GRegex *llvm_regex_compile_instregex(const char *pattern);

#endif
