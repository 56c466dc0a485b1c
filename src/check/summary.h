// What one state of a root makes. Evaluations are large, so only this is kept of each.
#ifndef CHECK_SUMMARY_H
#define CHECK_SUMMARY_H

#include "check/problem.h"
#include "links/home.h"

// A name that a back end declares in C++, demands of it, or puts into tests.
typedef struct {
  const LinkRow *row;
  const LinkTemplate *template;
  const char *key, *text;
  const char *scope; // NULL for wherever the generated code is included.
  GPtrArray *scopes; // Of a text, which has no spelling for each: `scope` is the first.
  const char *record;
  bool has_other_records;
} Spelling;

typedef struct {
  const char *name;
  GPtrArray *statements; // Place *: the names of the defms and the def that make it.
  bool is_instruction;
} RecordSummary;

typedef struct {
  Arena *arena;
  const TdRoot *root;
  LinkHome *home;
  const Diagnostic *failure; // Why it does not evaluate; the rest is then empty.
  const GPtrArray *rows;
  GPtrArray *records, *spellings;
  GHashTable *record_named, *spelling_keyed; // Keyed by text.
  GPtrArray *string_problems;                // Strings that name no class, field or operand.
} RootSummary;

typedef struct {
  unsigned kinds;          // A bit for each LinkKind whose spellings are wanted.
  const GPtrArray *labels; // Those that may dangle. May be NULL.
} SummaryQuery;

// The `RootSummary *` of each `TdRoot *`, in order. `program` gives the links and owns the homes.
GPtrArray *summaries_of(Program *program, const GPtrArray *roots, SummaryQuery query);

// Whether it has a spelling of another summary too.
bool summary_has(const RootSummary *summary, const Spelling *spelling);

// Whether any row without scopes has that text.
bool summary_has_text(const RootSummary *summary, const char *text);

// Of generated code. `scope` may be NULL.
const Spelling *summary_spelling(const RootSummary *summary, const char *scope, const char *text);

#endif
