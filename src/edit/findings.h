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
} Finding;

// The reason for a mention of a name outside code.
const Reason *mention_reason(Setting setting);

// The edits of one stage of a migration, with the verdicts that led to them.
typedef struct {
  Arena *arena;
  Diagnostics *diagnostics;
  Plan *plan;
  GPtrArray *findings;
  bool allows_collisions; // The caller takes the declarations away that would collide.
  Authorship *since;      // If set, a verdict on a line of upstream is dropped.
  bool rebinds;           // An edit makes a name mean another symbol, so records change.
} Verdicts;

Verdicts verdicts_new(Arena *arena, Diagnostics *diagnostics);

// An edit also goes into the plan. It is refused if another step edits those bytes differently.
void verdicts_add(Verdicts *verdicts, Finding finding);

// Keeps a verdict on something that is no part of the plan, such as a file that is moved.
void verdicts_note(Verdicts *verdicts, Finding finding);

// Orders by place, and keeps only the strongest verdict on each.
void verdicts_settle(Verdicts *verdicts);

unsigned findings_count(const GPtrArray *findings, FindingKind kind);

#endif
