// Where the words of some files stand. A rule with a thousand steps asks a thousand times about the
// same files, and each is read only a few times.
#ifndef BASE_CONCORDANCE_H
#define BASE_CONCORDANCE_H

#include "base/tokens.h"

typedef struct Concordance Concordance;

// The sources that it is asked about must outlast it.
Concordance *concordance_new(Arena *arena);

// As `word_places` on the whole file.
GPtrArray *concordance_places(Concordance *concordance, Arena *arena, const Source *source,
                              const char *word);

// TOKEN_COMMENT or TOKEN_STRING if the place starts within one; else TOKEN_WORD.
TokenKind concordance_setting(Concordance *concordance, Place place, Language language);

#endif
