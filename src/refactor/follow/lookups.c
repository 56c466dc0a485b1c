// Keeps `!cast`, `!exists` and identifiers on the records that they find, when names change.
//   def ADD_rr;  ... !cast<Inst>(op # "_rr")     a rename to `ADD_reg` edits the literal

#include "refactor/follow/passes.h"

#include "edit/respell.h"

#include <string.h>

typedef struct {
  const EvLookup *lookup;
  Verdicts *verdicts;
  GString *wanted, *found;
} Mender;

static size_t overlap(size_t start, size_t end, size_t other_start, size_t other_end) {
  return MIN(end, other_end) - MIN(MAX(start, other_start), MIN(end, other_end));
}

static bool is_editable(const Mender *mender, const EvValue *piece) {
  Place origin = ev_piece_origin(piece);
  return origin.source && place_is(origin, ev_text(ev_piece_text(piece))) &&
         !plan_edit_within(mender->verdicts->plan, origin);
}

static unsigned step_of(const Mender *mender) {
  const Edit *cause = respell_cause(mender->verdicts->plan, mender->lookup->def->name);
  cause = cause ? cause : respell_cause(mender->verdicts->plan, mender->lookup->name);
  return cause ? cause->step : 0;
}

static void edit(const Mender *mender, const EvValue *piece, const char *text) {
  Place origin = ev_piece_origin(piece);
  const char *name = ev_text(mender->lookup->def->name);
  verdicts_add(mender->verdicts,
               (Finding){FINDING_EDIT, origin, place_intern(origin), intern_string(text),
                         place_is(origin, name)
                             ? REASON(USE)
                             : reason_new(mender->verdicts->arena, BUILDS_NAME, name),
                         .step = step_of(mender)});
}

// The new text of the part of the def's name from `start` to `end`; NULL if a change straddles it.
// `weight` becomes how much of the changed tokens lies in that part.
static GString *new_part(const Mender *mender, size_t start, size_t end, size_t *weight) {
  const EvValue *name = mender->lookup->def->name;
  g_autoptr(GString) part = g_string_new("");
  g_autoptr(GString) text = g_string_new("");
  size_t done = start;
  *weight = 0;
  for (size_t i = 0, at = 0; i < name->count; at += ev_length(ev_piece_text(name->items[i++]))) {
    const EvValue *old = ev_piece_text(name->items[i]);
    respell_piece(g_string_truncate(text, 0), mender->verdicts->plan, name->items[i]);
    size_t shared = overlap(start, end, at, at + ev_length(old));
    if (!shared || !strcmp(text->str, ev_text(old)))
      continue;
    Likeness same = respell_likeness(ev_text(old), ev_length(old), text->str, text->len);
    if (at + same.head < start || at + ev_length(old) - same.tail > end)
      continue;
    g_string_append_len(part, ev_text(name) + done, (gssize)(at + same.head - done));
    g_string_append_len(part, text->str + same.head, (gssize)(text->len - same.head - same.tail));
    done = at + ev_length(old) - same.tail;
    *weight += shared;
  }
  g_string_append_len(part, ev_text(name) + done, (gssize)(end - done));
  return *weight ? g_steal_pointer(&part) : NULL;
}

// Edits the piece of the lookup that holds most of a changed token. Returns whether there was one.
static bool mend_by_position(const Mender *mender) {
  const EvValue *string = mender->lookup->name;
  const EvValue *best = NULL;
  const char *best_text = NULL;
  size_t best_weight = 0;
  for (size_t i = 0, at = 0; i < string->count;
       at += ev_length(ev_piece_text(string->items[i++]))) {
    size_t weight = 0;
    g_autoptr(GString) text =
        new_part(mender, at, at + ev_length(ev_piece_text(string->items[i])), &weight);
    if (text && weight > best_weight && is_editable(mender, string->items[i])) {
      best = string->items[i];
      best_text = intern_string(text->str);
      best_weight = weight;
    }
  }
  if (best)
    edit(mender, best, best_text);
  return best;
}

static bool is_defm_name(const EvRecord *def, Place token) {
  for (const EvStep *step = def->steps; step; step = step->inner)
    if (step->site.node->kind == TD_DEFM && place_compare(ev_step_place(step), token) == 0)
      return true;
  return false;
}

// A defm may look up the records of another defm of the same name, as encodings do their pseudos.
// The two are one family, so the other follows. Returns whether it did.
static bool mend_family(const Mender *mender) {
  const EvValue *string = mender->lookup->name;
  const EvValue *name = mender->lookup->def->name;
  for (uint32_t i = 0; i < MIN(string->count, name->count); i++) {
    if (ev_piece_text(string->items[i]) != ev_piece_text(name->items[i]))
      return false;
    Place own = ev_piece_origin(string->items[i]);
    const Edit *change = own.source ? plan_edit_within(mender->verdicts->plan, own) : NULL;
    if (change && change->place.length == own.length && is_editable(mender, name->items[i]) &&
        is_defm_name(mender->lookup->def, ev_piece_origin(name->items[i]))) {
      edit(mender, name->items[i], change->text);
      return true;
    }
  }
  return false;
}

static bool is_right(const Mender *mender) {
  const Plan *plan = mender->verdicts->plan;
  if (!respell_cause(plan, mender->lookup->def->name) && !respell_cause(plan, mender->lookup->name))
    return true;
  respell_string(g_string_truncate(mender->wanted, 0), plan, mender->lookup->def->name);
  respell_string(g_string_truncate(mender->found, 0), plan, mender->lookup->name);
  return g_string_equal(mender->wanted, mender->found);
}

static void refuse(const Mender *mender) {
  const EvValue *string = mender->lookup->name;
  Diagnostics *diagnostics = mender->verdicts->diagnostics;
  const EvRecord *def = mender->lookup->def;
  Place place = ev_step_place(def->steps);
  for (uint32_t i = 0; i < string->count; i++) {
    Place origin = ev_piece_origin(string->items[i]);
    if (origin.source && (i == 0 || plan_edit_within(mender->verdicts->plan, origin)))
      place = origin;
  }
  diagnostics->step = step_of(mender);
  diag_refuse(diagnostics, place, LOOKUP_WOULD_BREAK, ev_text(def->name), mender->found->str,
              mender->wanted->str);
  diag_note(diagnostics, ev_step_place(def->steps), MEND_LOOKUP);
}

void lookups_mend(const Evaluation *evaluation, Verdicts *verdicts) {
  Mender mender = {NULL, verdicts, arena_string(verdicts->arena), arena_string(verdicts->arena)};
  const EvLookup *broken = NULL;
  for (bool is_growing = true; is_growing;) {
    is_growing = false;
    broken = NULL;
    EACH(const EvLookup, lookup, evaluation->lookups) {
      mender.lookup = lookup;
      while (!diagnostics_failed(verdicts->diagnostics) && !is_right(&mender)) {
        if (!mend_by_position(&mender) && !mend_family(&mender)) {
          broken = broken ? broken : lookup;
          break;
        }
        is_growing = true;
      }
    }
  }
  mender.lookup = broken;
  if (broken && !diagnostics_failed(verdicts->diagnostics) && !is_right(&mender))
    refuse(&mender);
}
