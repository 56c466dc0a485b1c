// What the readers of enclosures in IR and in code share.
#ifndef LINKS_ENCLOSURE_QUESTION_H
#define LINKS_ENCLOSURE_QUESTION_H

#include "links/enclosure.h"

#include <string.h>

enum { LONGEST_LOOK_BACK = 2000 };

typedef struct {
  ContextFile *file;
  const char *at;
  const GPtrArray *scopes;
  const char *dialect; // What the scopes have before their first dot.
  Arena *arena;
  const char *folder; // Of the root that has the record.
} EnclosureQuestion;

static inline IrName ir_name_of(const char *text) {
  return (IrName){text, text ? strlen(text) : 0};
}

bool enclosure_is_scope(const EnclosureQuestion *question, IrName name, bool is_short);

// A file that has none of the scopes, even without the dialect, is not about them.
Enclosure enclosure_unknown(const EnclosureQuestion *question);

IrPosition enclosure_position(const EnclosureQuestion *question);

const char *enclosure_text_before(const EnclosureQuestion *question, const char *end);

Enclosure enclosure_by_module(const EnclosureQuestion *question);

Enclosure enclosure_by_call(const EnclosureQuestion *question);

Enclosure enclosure_by_object(const EnclosureQuestion *question);

// A string that C++ looks up in an operation. It is that of the def or the method that it stands
// in.
Enclosure enclosure_by_lookup(const EnclosureQuestion *question);

#endif
