// What the parts of the sweep share: the places that hold a lost name, and what explains one.
#ifndef REFACTOR_SWEEP_HOLDS_H
#define REFACTOR_SWEEP_HOLDS_H

#include "base/word-finder.h"
#include "refactor/sweep/reach.h"
#include "refactor/sweep/sweep.h"

// One way to write a lost name. `int_kite_spool` is also written without its prefix.
typedef struct {
  const LostName *lost;
  Reach *reach;
  const char *text; // A part of the old name.
  bool is_distinctive;
  bool is_core; // It lacks the prefix.
  bool is_stem; // It lacks the word of its class, as `Type::Ring` does of `RingType`.
} LostKey;

struct Sweep {
  Program *program;
  Verdicts *verdicts;
  Arena *arena;
  GPtrArray *lost;
  GHashTable *seen;         // What tells the lost names apart.
  GHashTable *keys;         // A loose word -> its `LostKey *`.
  GHashTable *vocabularies; // TdRoot -> what it keeps.
  GHashTable *declared;     // The folded names that hand-written C++ in reach declares.
  GHashTable *phrases;      // A lost name and the word beside it, from the messages in C++.
  GHashTable *finding_at;
  // The places of the edited tokens from which a row derives a name: in C++, and in tests or
  // strings.
  GHashTable *followed_in_code, *followed_in_text;
  GHashTable *rarities; // LostName -> non-NULL if only tests have it.
  Plan *linked;         // Has an empty edit at each place that a link has judged.
  const WordFinder *finder;
};

typedef struct {
  const LostKey *key;
  Place span; // The name's own words.
  Place word; // The identifier around them.
  bool is_verbatim;
} Hold;

// The `Hold *` of a file that no edit touches and no longer hold covers, in order. `accepts` is
// asked about each key.
typedef bool (*ReachTest)(const LostKey *key, const Source *source);
GPtrArray *holds_in(Sweep *sweep, const Source *source, ReachTest accepts);

// The words around a hold, and the dots and dashes between them.
Place hold_chain(const Hold *hold);

// Whether the set has the fold of a run of words that covers the hold; with `is_strict`, more.
bool hold_is_covered(const Hold *hold, GHashTable *folds, bool is_strict);

// Whether the link tables know of something that is made of the lost name.
static inline bool hold_is_followed(const Sweep *sweep, const Hold *hold) {
  return g_hash_table_contains(sweep->followed_in_code, &hold->key->lost->origin) ||
         g_hash_table_contains(sweep->followed_in_text, &hold->key->lost->origin);
}

// Whether the rows make only text of it. An operation's mnemonic `add` says nothing of `AddOp`.
bool hold_is_only_text(const Sweep *sweep, const Hold *hold);

// Whether the file names one of the namespaces of the lost name, if that has any.
bool hold_is_beside_scope(const Hold *hold);

// The def or class in which the lost name is written, as text; nowhere if there is none.
Place hold_statement(Sweep *sweep, const Hold *hold);

// Whether that statement's name is part of a class's: `Unroll` of `UnrollAttr`, `Calc_AddOp` of
// `AddOp`.
bool hold_is_in_record_like(Sweep *sweep, const Hold *hold, const char *type);

// Whether the qualifier is one that the lost name's own record gives.
bool hold_has_own_qualifier(const Hold *hold, const char *qualifier);

typedef enum { ROW_NONE, ROW_GENERATED, ROW_MEMBER, ROW_DEMANDED, ROW_TEXT } RowAdvice;

// Makes it unresolved, with the likely edit and a row of that kind. `scope` may be NULL.
void hold_report(Sweep *sweep, const Hold *hold, const Reason *reason, Setting setting,
                 RowAdvice advice, const char *scope);

// What the planned roots of a hold's reach still have.
typedef enum {
  KEPT_LONGER = 1,   // A longer name or string that covers it.
  KEPT_ALIKE = 2,    // One with its very words, in any case.
  KEPT_VERBATIM = 4, // A string that is spelled as the hold is.
  KEPT_IN_CODE = 8,  // A row spells its identifier.
  KEPT_IN_TEXT = 16, // A text row spells it, or more.
  KEPT_NAME = 32,    // A record that is.
} Kept;
bool vocabulary_has(Sweep *sweep, const Hold *hold, Kept kinds);

// A shorter name is within most files, so only its own folders are searched for it.
enum { SHORTEST_LOOSE = 4 };

// The words by which the files are found that may hold a name.
GPtrArray *sweep_words_for(Arena *arena, const char *name);

// The `Source *` that may hold one of the `LostName *`, and lie within its reach.
GPtrArray *sweep_sources(Sweep *sweep, const GPtrArray *lost_names);

// The parts. Each gets the `Source *` that may hold a lost name.
void sweep_code(Sweep *sweep, const GPtrArray *sources);
void sweep_tablegen(Sweep *sweep, const GPtrArray *sources);
void sweep_texts(Sweep *sweep, const GPtrArray *sources);

// Withdraws the doubts about TableGen strings that are text, or that lie out of reach.
void sweep_doubted_strings(Sweep *sweep);

// For a hold in a C++ string.
void sweep_string(Sweep *sweep, const Hold *hold);

// From the other side: the C++ names that are lost.
void sweep_cxx_names(Sweep *sweep);

#endif
