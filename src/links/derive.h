// The spellings that a plan changes: each row is filled in before and after it.
//   def GPR : RegisterClass;  // Renamed to IntRegs, it turns GPRRegClassID into IntRegsRegClassID.
#ifndef LINKS_DERIVE_H
#define LINKS_DERIVE_H

#include "edit/findings.h"
#include "links/home.h"

// What a name is followed to when nothing says what it becomes. No pattern is written for it, so
// those that pick the old name are found too.
#define DERIVED_UNKNOWN_NAME "tdrefactor_0"

typedef struct {
  const LinkRow *row; // NULL for a name that C++ itself declares, at `origin`.
  LinkHome *home;
  const char *old, *new; // Interned.
  GPtrArray *scopes;     // NULL for wherever the generated code is included.
  const char *record;
  Place origin;        // The token that changes it.
  unsigned step;       // That of the token's edit.
  const Reason *doubt; // Why its uses cannot simply get the new name.
  GPtrArray *longer;   // The row's other spellings that start with this one, or if glued end so.
  bool is_shared;      // Its record is not the root's own, but serves several.
  bool is_record_name; // The spelling is just that.
  bool is_leftover;    // The tree has the new name already.
  bool passes_another; // In alphabetical order, the row has another between the old and the new.
  bool takes_argument; // It is a method that cannot be called without one.
  bool takes_none;     // Or one that cannot be called with any.
  bool is_respelled;   // The generator changes it, and no record: so only calls can mean it.
  bool has_rival;      // Another scope keeps this spelling.
} Derived;

typedef struct {
  Program *program;
  LinkView view;
  // The plan leads back to names that the tree no longer has, whose leftovers are wanted.
  bool is_backward;
  Verdicts *verdicts;
  GPtrArray *derived;
  GHashTable *seen;
  // The records whose names change and that have no declaration: the old names, the `NewName *` of
  // each, and the set of the files of their roots.
  GPtrArray *computed;
  GHashTable *new_names, *sources;
} Deriver;

// A record whose name a plan changes.
typedef struct {
  const EvRecord *def;
  const char *old, *new;
  Place origin; // The token that changes it.
  unsigned step;
} NewName;

Deriver *deriver_new(Program *program, LinkView view, Verdicts *verdicts);

// Adds each new `Derived *`, and edits the strings of other records that have one.
void derive_root(Deriver *deriver, const TdRoot *root, const Evaluation *evaluation);

// For a def of a root that does not evaluate: the spellings that its new name alone decides. Their
// uses can only be reported.
void derive_unevaluated(Deriver *deriver, const TdRoot *root, const TdDecl *def, const char *name);

// A `Derived *` for each name that C++ gets: this one, or those that the includers' macros paste.
GPtrArray *derived_in_hosts(Program *program, Derived derived);

// A finding at a use of it, with the row as its reason.
Finding derived_finding(Arena *arena, const Derived *derived, FindingKind kind, Place place,
                        const Reason *doubt);

// Whether the plan turns `old` into `new` within a spelling of the row.
bool derived_respells(const GPtrArray *derived, const LinkRow *row, const char *old,
                      const char *new);

// A table from each old spelling, keyed by its text, to its `Derived *`.
GHashTable *derived_by_spelling(Arena *arena, const GPtrArray *derived);

#endif
