// The verdict on each place where a name stands. None is passed over in silence.
#ifndef EDIT_FINDINGS_H
#define EDIT_FINDINGS_H

#include "base/reasons.h"
#include "edit/plan.h"
#include "repo/authorship.h"

typedef enum {
  FINDING_EDIT,
  FINDING_NAMESAKE,   // Left, because it is another symbol.
  FINDING_UNRESOLVED, // Left, although it may be the symbol.
  FINDING_MENTION,    // Left: prose, a string or a test that has the word.
  FINDING_KIND_COUNT
} FindingKind;

typedef enum { IN_CODE, IN_STRING, IN_COMMENT, IN_TEXT } Setting;

typedef struct {
  FindingKind kind;
  Place place;
  const char *name;
  const char *text; // For an edit, what takes its place.
  const Reason *reason;
  const char *link; // The link that explains it; NULL for none. Such a verdict is the better one.
  Setting setting;
  const char *proposal; // For a mention: its new name, should nothing else have the old one.
  const char *built;    // At a macro's call or piece: the old name that it is sure to build.
  bool is_quiet;        // No news to the user, who has applied the step before.
  bool is_declaration;
  unsigned step;      // The number of the step that has caused it.
  const char *origin; // The file that declares what is renamed. May be NULL.
  const char *likely; // For an unresolved place: what may have to stand there.
  const char *row;    // And a link row that would settle its like. Both may be NULL.
  bool is_caveat;     // It is unresolved whether or not the place is edited.
  bool is_far;        // A mention outside the symbol's reach.
} Finding;

// The reason for a mention of a name outside code.
const Reason *mention_reason(Setting setting);

typedef struct {
  const char *word;
  const char *origin; // May be NULL.
  unsigned step;
} Sought;

// What a link row spells before and after a plan, whether or not anything uses it.
typedef struct {
  const char *old, *new, *link;
  bool is_stem; // Longer words are made of it.
} Spelled;

// The edits of one stage of a migration, with the verdicts that led to them.
typedef struct {
  Arena *arena;
  Diagnostics *diagnostics;
  Plan *plan;
  GPtrArray *findings;
  bool allows_collisions;        // The caller takes the declarations away that would collide.
  Authorship *since;             // If set, a verdict on a line of upstream is dropped.
  bool rebinds;                  // An edit makes a name mean another symbol, so records change.
  unsigned step;                 // Is given to the findings that have none.
  bool sweeps;                   // What no link explains is looked for too.
  GHashTable *together;          // The numbers of the steps that take a record's companions along.
  GHashTable *guests;            // Paths outside the tree, which get no verdict. May be NULL.
  const GPtrArray *decisions;    // Of the rule.
  const struct Lessons *lessons; // What the real generators have shown. May be NULL.
  GPtrArray *sought;             // Sought *: the words whose uses the verdicts should cover.
  GPtrArray *spelled;
} Verdicts;

Verdicts verdicts_new(Arena *arena, Diagnostics *diagnostics);

// What is added from now on, and each diagnostic, is that step's. With 0 it is no step's.
static inline void verdicts_turn_to(Verdicts *verdicts, unsigned step) {
  verdicts->step = verdicts->diagnostics->step = step;
}

// An edit also goes into the plan. It is refused if another step edits those bytes differently.
void verdicts_add(Verdicts *verdicts, Finding finding);

// Adds an unresolved finding on a place that may be edited all the same.
void verdicts_caveat(Verdicts *verdicts, Place place, const Reason *reason, unsigned step);

// Keeps a verdict on something that is no part of the plan, such as a file that is moved.
void verdicts_note(Verdicts *verdicts, Finding finding);

// Orders by place, and keeps only the strongest verdict on each.
void verdicts_settle(Verdicts *verdicts);

unsigned findings_count(const GPtrArray *findings, FindingKind kind);

// If one is unresolved, or a diagnostic is a gap, adds the error that stops the run.
bool findings_stop(const GPtrArray *findings, Diagnostics *diagnostics);

#endif
