// The C++ of one snapshot. It answers from tokens until it is asked to parse, and remembers what
// each parse found.
#ifndef CXX_INDEX_H
#define CXX_INDEX_H

#include "cxx/parse.h"
#include "survey/search.h"

typedef struct CxxIndex CxxIndex;

CxxIndex *cxx_index_new(Request *request, Store *store, Snapshot *snapshot, Search *search,
                        CxxBuild *build, CxxGraph *graph, Diagnostics *diagnostics);

// From now on it answers from tokens alone, and queues nothing.
void cxx_index_forgo_parsing(CxxIndex *index);

// Has every later parse gather facts about `name` too, which saves parsing a file twice.
void cxx_index_expect(CxxIndex *index, const char *name);

// As `cxx_outline`, but one reading of the file serves all the names that the search expects.
const GPtrArray *cxx_index_outline(CxxIndex *index, const Source *source, const char *name);

// Each `CxxSighting *` of the name in the tree, in order.
const GPtrArray *cxx_index_sightings(CxxIndex *index, const char *name);

// These queue parses, which the next usage runs together. Each returns whether it queued any.
bool cxx_index_want_file(CxxIndex *index, const char *name, const char *path);

// The same, unless the file's tokens settle what hand-written symbol the name means there.
bool cxx_index_want_unless_plain(CxxIndex *index, const char *name, const char *path);

// The sources that have `name` and include `header`, if they are few. Their parse reads it too.
void cxx_index_want_few_viewers(CxxIndex *index, const char *name, const char *header);

// The files in which `name` could mean `symbol`, or meet it if that were renamed to `name`.
bool cxx_index_want_users(CxxIndex *index, const char *name, const Symbol *symbol);

// Whether there are such files, parsed or not, or a header outside the tree that has the name.
bool cxx_index_may_meet(CxxIndex *index, const char *name, const Symbol *symbol);

// The parses that can settle what the tokens have only guessed about a whole symbol's name.
bool cxx_index_want_doubts(CxxIndex *index, const Symbol *symbol);

// The definition of a macro of that name in a system header that is compiled together with a
// header of the symbol; nowhere if there is none.
Place cxx_index_system_macro(CxxIndex *index, const char *name, const Symbol *symbol);

// Each `CxxFact *` about an expected name in a file, if it had this text and nothing were private
// or final. The index learns nothing from it.
const GPtrArray *cxx_index_try(CxxIndex *index, const char *name, const Source *source);

// A table from each of the `Place *` that libclang binds to the scope of its declaration. Each
// `Source *` stands in for the include of that name. The index learns nothing from this either.
GHashTable *cxx_index_holders(CxxIndex *index, const GPtrArray *words, const GPtrArray *generated);

// Whether a parse so far has had a macro of that name from the compiler or its flags.
bool cxx_index_is_predefined(CxxIndex *index, const char *name);

// Each `CxxError *` of compiling the files, with all the instances of their templates.
GPtrArray *cxx_index_errors(CxxIndex *index, const GPtrArray *paths);

// A symbol is whole only once `cxx_index_want_users` has nothing more to queue for it.
Usage *cxx_index_usage(CxxIndex *index, const char *name);

// The same with its clashes, which cost more.
Usage *cxx_index_usage_with_clashes(CxxIndex *index, const char *name);

#endif
