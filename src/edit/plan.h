// A plan is a plain value: byte ranges of one snapshot, and the text that takes their places.
#ifndef EDIT_PLAN_H
#define EDIT_PLAN_H

#include "repo/snapshot.h"

typedef struct {
  Place place;
  const char *text;
  unsigned step;      // The number of the step that has caused it; 0 if that is unknown.
  uint32_t end_after; // Where the text ends in the result; `plan_apply` sets it.
} Edit;

typedef struct Plan Plan;

Plan *plan_new(Arena *arena);

// Returns the edit that is in the way, or NULL once the plan has this one.
const Edit *plan_add(Plan *plan, Place place, const char *text);

// The same for an edit that a step causes.
const Edit *plan_add_for(Plan *plan, Place place, const char *text, unsigned step);

// Inserts the text, after what another insertion puts at that place.
void plan_append(Plan *plan, Place place, const char *text);

// Takes back the edits that lie within `range`.
void plan_clear(Plan *plan, Place range);

// The files that it changes, and the edits of one, in order.
const GPtrArray *plan_sources(const Plan *plan);
const GPtrArray *plan_edits(const Plan *plan, const Source *source);

// The index among a file's edits of the first that ends after `offset`.
guint plan_first_after(const GPtrArray *edits, uint32_t offset);

// The first edit that lies within `range`; NULL if there is none.
const Edit *plan_edit_within(const Plan *plan, Place range);

// The step of that edit; 0 if there is none.
unsigned plan_step_within(const Plan *plan, Place range);

// Whether an edit changes any byte of `range`.
bool plan_touches(const Plan *plan, Place range);
const Edit *plan_edit_touching(const Plan *plan, Place range); // The first such.

// The text of `range` with the edits that lie within it.
GString *plan_text(const Plan *plan, Place range);

// One file with its edits.
const Source *plan_result(const Plan *plan, const Source *source);

Snapshot *plan_apply(const Plan *plan, Snapshot *snapshot);

// Where the text that starts at `place` starts in `after`, the result of `plan_apply`.
Place plan_move(const Plan *plan, Snapshot *after, Place place);

#endif
