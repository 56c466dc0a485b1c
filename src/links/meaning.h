// Whether a word of C++ names a generated symbol. Without a build it has no declaration, so its
// qualifier, its receiver, `using` directives and the generated files in view decide.
//   using namespace SP;
//   f(ADD, SP::ADD, ISD::ADD); // The first two are Sparc's opcode.
#ifndef LINKS_MEANING_H
#define LINKS_MEANING_H

#include "links/derive.h"

typedef enum { MEANS_OTHER, MEANS_PERHAPS, MEANS_IT } Meaning;

typedef enum { USE_WRITTEN, USE_EXPANDED, USE_FRAGMENT } UseKind;

typedef struct {
  UseKind kind;
  const CxxSighting *sighting; // For an expanded word: that of the call, with the word's qualifier.
  const LinkHome *home;        // For a fragment; NULL if its root is unknown.
  const Source *holder;        // For a fragment: the TableGen file.
} NameUse;

typedef struct {
  Meaning meaning;
  const Derived *derived; // The one that is meant, or else any of that spelling.
  const Reason *doubt;
} Reading;

typedef struct Reader Reader;

Reader *reader_new(Arena *arena, Program *program);

// `alike` has each `Derived *` of the word's spelling.
Reading reader_read(Reader *reader, const GPtrArray *alike, NameUse use);

// Parses the files in which the tokens have left a doubt. Readings after this may be better.
// Each `Source *` stands in for a generated header that the files of the unbound members lack.
void reader_parse(Reader *reader, const GPtrArray *generated);

// The `Place *` of each member so far whose class the tokens do not show.
const GPtrArray *reader_unbound(const Reader *reader);

// Whether the file can use the name at all.
bool reader_reaches(Reader *reader, const Derived *derived, const char *path);

static inline FindingKind finding_kind_of(Meaning meaning) {
  return meaning == MEANS_IT        ? FINDING_EDIT
         : meaning == MEANS_PERHAPS ? FINDING_UNRESOLVED
                                    : FINDING_NAMESAKE;
}

#endif
