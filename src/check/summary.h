// What one state of a root makes. Evaluations are large, so only this is kept of each.
#ifndef CHECK_SUMMARY_H
#define CHECK_SUMMARY_H

#include "check/problem.h"
#include "links/home.h"

// A name that a back end declares in C++.
typedef struct {
  const LinkRow *row;
  const LinkTemplate *template;
  const char *text;
  const char *scope; // NULL for wherever the generated code is included.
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
  GPtrArray *records, *spellings;
  GHashTable *record_named, *spelling_keyed; // Keyed by text.
  GPtrArray *table_problems;                 // Strings of tables that name no class or field.
} RootSummary;

// The `RootSummary *` of each `TdRoot *`, in order. `program` gives the links and owns the homes.
// Its spellings are those of the rows from the kind `first` to LINK_MEMBER.
GPtrArray *summaries_of(Program *program, const GPtrArray *roots, LinkKind first);

// `scope` may be NULL.
const Spelling *summary_spelling(const RootSummary *summary, const char *scope, const char *text);

#endif
