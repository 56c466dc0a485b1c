#include "edit/plan.h"

#include <string.h>

struct Plan {
  Arena *arena;
  GPtrArray *sources;
  GHashTable *edits; // Path -> its edits.
};

Plan *plan_new(Arena *arena) {
  return ARENA_KEEP(arena, Plan, arena, arena_list(arena), arena_table(arena));
}

// The index of the first edit that starts at `offset` or later.
static guint first_from(const GPtrArray *edits, uint32_t offset) {
  guint low = 0;
  for (guint high = edits ? edits->len : 0; low < high;) {
    guint middle = low + (high - low) / 2;
    if (((const Edit *)edits->pdata[middle])->place.offset < offset)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

guint plan_first_after(const GPtrArray *edits, uint32_t offset) {
  guint index = first_from(edits, offset);
  return index - (index > 0 && place_end(((const Edit *)edits->pdata[index - 1])->place) > offset);
}

// Whether the edit of a whole string does no more than this edit of a word in it.
static bool amounts_to(const Edit *whole, Place word, const char *text) {
  if (!word.length || !place_holds(whole->place, word))
    return false;
  g_autofree char *same = g_strdup_printf(
      "%.*s%s%.*s", (int)(word.offset - whole->place.offset), place_text(whole->place), text,
      (int)(place_end(whole->place) - place_end(word)), place_text(word) + word.length);
  return !strcmp(same, whole->text);
}

const Edit *plan_add(Plan *plan, Place place, const char *text) {
  return plan_add_for(plan, place, text, 0);
}

const Edit *plan_add_for(Plan *plan, Place place, const char *text, unsigned step) {
  GPtrArray *edits = table_list(plan->arena, plan->edits, place.source->path);
  guint index = first_from(edits, place.offset);
  // An insertion goes before the replacement that starts at the same byte.
  if (index < edits->len && place.length && ((Edit *)edits->pdata[index])->place.length == 0 &&
      ((Edit *)edits->pdata[index])->place.offset == place.offset)
    index++;
  const Edit *previous = index ? edits->pdata[index - 1] : NULL;
  const Edit *next = index < edits->len ? edits->pdata[index] : NULL;
  if (next && next->place.offset == place.offset && next->place.length == place.length)
    return strcmp(next->text, text) != 0 ? next : NULL;
  if (previous && place_end(previous->place) > place.offset)
    return amounts_to(previous, place, text) ? NULL : previous;
  if (next && next->place.offset < place_end(place))
    return amounts_to(next, place, text) ||
                   amounts_to(&(Edit){place, text}, next->place, next->text)
               ? NULL
               : next;

  if (edits->len == 0)
    list_add_once(plan->sources, place.source);
  g_ptr_array_insert(edits, (int)index, ARENA_KEEP(plan->arena, Edit, place, text, step));
  return NULL;
}

void plan_append(Plan *plan, Place place, const char *text) {
  Edit *known = (Edit *)plan_edit_within(plan, place);
  if (known)
    known->text = arena_printf(plan->arena, "%s%s", known->text, text);
  else
    plan_add(plan, place, text);
}

void plan_clear(Plan *plan, Place range) {
  GPtrArray *edits = table_list(plan->arena, plan->edits, range.source->path);
  for (const Edit *edit; (edit = plan_edit_within(plan, range));)
    g_ptr_array_remove(edits, (Edit *)edit);
}

const GPtrArray *plan_sources(const Plan *plan) { return plan->sources; }

const GPtrArray *plan_edits(const Plan *plan, const Source *source) {
  return g_hash_table_lookup(plan->edits, source->path);
}

const Edit *plan_edit_within(const Plan *plan, Place range) {
  const GPtrArray *edits = plan_edits(plan, range.source);
  guint index = first_from(edits, range.offset);
  const Edit *edit = edits && index < edits->len ? edits->pdata[index] : NULL;
  return edit && place_holds(range, edit->place) ? edit : NULL;
}

unsigned plan_step_within(const Plan *plan, Place range) {
  const Edit *edit = plan && range.source ? plan_edit_within(plan, range) : NULL;
  return edit ? edit->step : 0;
}

const Edit *plan_edit_touching(const Plan *plan, Place range) {
  const GPtrArray *edits = plan_edits(plan, range.source);
  guint index = edits ? plan_first_after(edits, range.offset) : 0;
  const Edit *edit = edits && index < edits->len ? edits->pdata[index] : NULL;
  return edit && edit->place.length && edit->place.offset < place_end(range) ? edit : NULL;
}

bool plan_touches(const Plan *plan, Place range) { return plan_edit_touching(plan, range); }

GString *plan_text(const Plan *plan, Place range) {
  const GPtrArray *edits = plan_edits(plan, range.source);
  const char *old = range.source->text;
  GString *text = arena_string(plan->arena);
  uint32_t done = range.offset;
  for (guint i = first_from(edits, range.offset); edits && i < edits->len; i++) {
    const Edit *edit = edits->pdata[i];
    if (!place_holds(range, edit->place))
      break;
    g_string_append_len(text, old + done, edit->place.offset - done);
    g_string_append(text, edit->text);
    done = place_end(edit->place);
  }
  return g_string_append_len(text, old + done, place_end(range) - done);
}

const Source *plan_result(const Plan *plan, const Source *source) {
  const GString *text = plan_text(plan, source_whole(source));
  return source_new(plan->arena, source->path, text->str, text->len);
}

Snapshot *plan_apply(const Plan *plan, Snapshot *snapshot) {
  GPtrArray *sources = arena_list(plan->arena);
  EACH(const Source, source, plan->sources) {
    g_ptr_array_add(sources, (Source *)plan_result(plan, source));
    uint32_t growth = 0; // Wraps around where the file shrinks.
    EACH(Edit, edit, plan_edits(plan, source)) {
      growth += (uint32_t)strlen(edit->text) - edit->place.length;
      edit->end_after = place_end(edit->place) + growth;
    }
  }
  return snapshot_overlay(snapshot, sources);
}

Place plan_move(const Plan *plan, Snapshot *after, Place place) {
  Place moved = {snapshot_read(after, place.source->path), place.offset, place.length};
  const GPtrArray *edits = plan_edits(plan, place.source);
  if (!edits)
    return moved;
  guint index = plan_first_after(edits, place.offset);
  // Text that is inserted at its start comes before it.
  if (place.length && plan_edit_within(plan, (Place){place.source, place.offset, 0}))
    index++;
  const Edit *previous = index ? edits->pdata[index - 1] : NULL;
  const Edit *own = index < edits->len ? edits->pdata[index] : NULL;
  if (previous)
    moved.offset += previous->end_after - place_end(previous->place);
  if (own && own->place.offset == place.offset && own->place.length == place.length)
    moved.length = (uint32_t)strlen(own->text);
  return moved;
}
