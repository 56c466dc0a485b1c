// What the readings of names in namespaces and of members share.
#ifndef LINKS_READER_H
#define LINKS_READER_H

#include "cxx/receiver.h"
#include "links/meaning.h"

typedef struct {
  Tokens tokens;
  GPtrArray *usings;
  int member; // The last token whose receiver was asked for.
  CxxReceiver receiver;
  GHashTable *given; // The givers of a class -> whether the file uses one.
} FileView;

typedef struct {
  const char *name, *path;
} WantedParse;

struct Reader {
  Arena *arena;
  Program *program;
  const Source *viewed; // Uses come file by file, so one view is enough.
  Arena *view_arena;
  FileView view;
  GHashTable *reached;
  GHashTable *bases;  // Source -> what `cxx_bases` gives.
  GHashTable *givers; // A class -> the names that are declared with it.
  GPtrArray *wanted;
  GPtrArray *unbound;     // Place *: the members whose class only libclang can tell.
  GHashTable *holders;    // Those places -> the scope of the declaration that it has found.
  const GPtrArray *alike; // Of the use that is being read.
};

const FileView *reader_view(Reader *reader, const Source *source);

bool reader_serves(Reader *reader, const Derived *derived, NameUse use);

// Whether `written`, a qualifier or a type, names the scope. A partial one leans on its place.
bool reader_names_scope(Reader *reader, const Derived *derived, const char *written,
                        const char *scope, NameUse use);

bool reader_scope_has(const char *scope, const char *glob);
bool reader_scope_ends_with(const char *whole, const char *tail);
const char *reader_namespace_of(const char *scope);

// Whether a class in `written` derives from the generated one.
Meaning reader_read_bases(Reader *reader, const Derived *derived, const char *written, NameUse use);

bool reader_may_have_object(Reader *reader, const Derived *derived, NameUse use);
bool reader_may_be_alias(Reader *reader, const Derived *derived, const char *class);

bool reader_is_local(Reader *reader, NameUse use);

Meaning reader_unless_declared(Reader *reader, const Derived *derived, NameUse use,
                               Meaning otherwise);

Meaning reader_read_member(Reader *reader, const Derived *derived, NameUse use);

#endif
