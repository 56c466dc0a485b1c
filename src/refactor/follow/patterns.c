#include "refactor/follow/patterns.h"

#include "edit/respell.h"
#include "links/instregex.h"
#include "program/evaluations.h"
#include "td-eval/sets.h"

#include <string.h>

// A run of a record's name, and what it becomes.
typedef struct {
  const char *old, *new;
} Swap;

typedef struct {
  Verdicts *verdicts;
  GHashTable *new_names;   // By old name, for those that change.
  GPtrArray *instructions; // NewName *: first those that change, then the rest.
  guint changed_count;
  uint32_t walk;
} Renames;

typedef struct {
  const EvValue *dag;
  const EvValue *string;
  bool is_regex;
} Pattern;

// The first instruction that the new regex judges otherwise than the old one did.
static const NewName *regex_misfit(const Renames *renames, const char *old, const char *new,
                                   bool *was_matched) {
  g_autoptr(Arena) scratch = arena_new();
  Instregex *before = instregex_new(scratch, old);
  Instregex *after = strcmp(old, new) != 0 ? instregex_new(scratch, new) : before;
  guint count = after != before ? renames->instructions->len : renames->changed_count;
  const NewName *gained = NULL;
  for (guint i = 0; i < count; i++) {
    const NewName *name = renames->instructions->pdata[i];
    *was_matched = instregex_picks(before, name->old);
    if (*was_matched == instregex_picks(after, name->new))
      continue;
    if (*was_matched)
      return name;
    gained = gained ? gained : name;
  }
  *was_matched = false;
  return gained;
}

// The first member that the new format does not spell as it should.
static const NewName *sequence_misfit(const Renames *renames, const Pattern *pattern,
                                      const char *format) {
  static const NewName unchanged = {0};
  g_autoptr(GArray) numbers = ev_sequence_numbers(pattern->dag);
  for (guint i = 0; i < numbers->len; i++) {
    int64_t number = g_array_index(numbers, int64_t, i);
    g_autofree char *old = ev_sequence_name(ev_text(pattern->string), number);
    g_autofree char *new = ev_sequence_name(format, number);
    const NewName *change = g_hash_table_lookup(renames->new_names, old);
    if (strcmp(change ? change->new : old, new) != 0)
      return change ? change : &unchanged;
  }
  return NULL;
}

static const NewName *misfit(const Renames *renames, const Pattern *pattern, const char *text,
                             bool *is_lost) {
  *is_lost = true;
  return pattern->is_regex ? regex_misfit(renames, ev_text(pattern->string), text, is_lost)
                           : sequence_misfit(renames, pattern, text);
}

static void add_swap(Arena *arena, GPtrArray *swaps, const char *old, size_t old_length,
                     const char *new, size_t new_length) {
  Swap *swap = ARENA_KEEP(arena, Swap, .old = arena_strndup(arena, old, old_length),
                          .new = arena_strndup(arena, new, new_length));
  if (old_length)
    g_ptr_array_add(swaps, swap);
}

// The change of a name with less and less around it, as a pattern may spell only a part.
static GPtrArray *swaps_for(Arena *arena, const NewName *name) {
  size_t old_length = strlen(name->old);
  size_t new_length = strlen(name->new);
  Likeness same = respell_likeness(name->old, old_length, name->new, new_length);
  GPtrArray *swaps = arena_list(arena);
  for (size_t cut = 0; cut <= same.head + same.tail; cut++)
    for (size_t head = cut > same.tail ? cut - same.tail : 0; head <= MIN(cut, same.head); head++)
      add_swap(arena, swaps, name->old + head, old_length - cut, name->new + head,
               new_length - cut);
  return swaps;
}

static void keep_pattern(const Renames *renames, Place place, const char *text,
                         const NewName *lost) {
  verdicts_add(renames->verdicts,
               (Finding){FINDING_EDIT, place, place_intern(place), intern_string(text),
                         reason_new(renames->verdicts->arena, KEEPS_PATTERN, lost->old),
                         .step = lost->step});
}

static bool try_edit(const Renames *renames, const Pattern *pattern, const NewName *lost) {
  g_autoptr(Arena) arena = arena_new();
  const char *text = ev_text(pattern->string);
  GHashTable *tried = arena_string_table(arena);
  EACH(const Swap, swap, swaps_for(arena, lost))
    for (const char *at = text; (at = strstr(at, swap->old)); at++) {
      Place origin = traced_origin(pattern->string, (size_t)(at - text), strlen(swap->old));
      char *edited = arena_printf(arena, "%.*s%s%s", (int)(at - text), text, swap->new,
                                  at + strlen(swap->old));
      bool is_lost = false;
      // A piece of a pasted pattern may serve others, for which the edit is wrong.
      if (!origin.source || pattern->string->count > 1 || !g_hash_table_add(tried, edited) ||
          misfit(renames, pattern, edited, &is_lost))
        continue;
      keep_pattern(renames, origin, swap->new, lost);
      return true;
    }
  return false;
}

// With `MIN_B` renamed, `^MIN_[BH]$` becomes `^MIN_[BH]$|^LEAST_B$`.
static bool try_alternatives(const Renames *renames, const Pattern *pattern, const NewName *lost) {
  const char *text = ev_text(pattern->string);
  Place origin = traced_origin(pattern->string, 0, strlen(text));
  if (!pattern->is_regex || !origin.source || !place_is(origin, text))
    return false;
  g_autoptr(Arena) arena = arena_new();
  Instregex *regex = instregex_new(arena, text);
  GString *edited = g_string_append(arena_string(arena), text);
  bool still_picks = false;
  EACH(const NewName, name, renames->instructions)
    if (instregex_picks(regex, name->new))
      still_picks = true;
    else if (instregex_picks(regex, name->old))
      g_string_append_printf(edited, "|^%s$", name->new);
  const char *result = edited->str + (still_picks ? 0 : strlen(text) + 1);
  if (regex_misfit(renames, text, result, &(bool){0}))
    return false;
  keep_pattern(renames, origin, result, lost);
  return true;
}

static void mend_pattern(const Renames *renames, const Pattern *pattern) {
  g_autoptr(GString) planned = g_string_new("");
  respell_string(planned, renames->verdicts->plan, pattern->string);
  bool is_lost = false;
  const NewName *name = misfit(renames, pattern, planned->str, &is_lost);
  if (!name || (is_lost && name->old && !strcmp(planned->str, ev_text(pattern->string)) &&
                (try_edit(renames, pattern, name) || try_alternatives(renames, pattern, name))))
    return;
  Place place = NOWHERE;
  for (uint32_t i = 0; i < pattern->string->count && !place.source; i++)
    place = ev_piece_origin(pattern->string->items[i]);
  Arena *arena = renames->verdicts->arena;
  const Reason *reason = !name->old ? REASON(SEQUENCE_CHANGES)
                         : is_lost  ? reason_new(arena, PATTERN_LOSES, name->old, name->new)
                                    : reason_new(arena, PATTERN_GAINS, name->new);
  if (place.source)
    verdicts_add(renames->verdicts,
                 (Finding){FINDING_UNRESOLVED, place, place_intern(place), .reason = reason,
                           .step = name->step ? name->step
                                              : plan_step_within(renames->verdicts->plan, place)});
}

static void search(const Renames *renames, const EvValue *value) {
  if (value->kind == EV_STRING || !value->has_operand || !ev_walk_is_first(renames->walk, value))
    return;
  const EvValue *head = value->items[0];
  const char *name = value->kind == EV_DAG && head->kind == EV_DEF
                         ? ev_text(((const EvRecord *)head->pointer)->name)
                         : "";
  bool is_regex = !strcmp(name, INSTREGEX_OPERATOR);
  for (uint32_t i = 0; i < value->count; i += value->kind == EV_DAG ? 2 : 1) {
    const EvValue *item = value->items[i];
    if (item->kind != EV_STRING)
      search(renames, item);
    else if (is_regex ? renames->changed_count && ev_walk_is_first(renames->walk, item)
                      : !strcmp(name, "sequence"))
      mend_pattern(renames, &(Pattern){value, item, is_regex});
  }
}

void patterns_mend(const Evaluation *evaluation, const GPtrArray *changes, Verdicts *verdicts) {
  g_autoptr(Arena) arena = arena_new();
  Renames renames = {verdicts, arena_string_table(arena), arena_list(arena),
                     .walk = ev_walk_start(evaluation)};
  EACH(NewName, change, changes) {
    g_hash_table_insert(renames.new_names, (char *)change->old, change);
    if (ev_record_is_a(change->def, INSTREGEX_CLASS))
      g_ptr_array_add(renames.instructions, change);
  }
  renames.changed_count = renames.instructions->len;
  EACH(const EvRecord, def, renames.changed_count ? evaluation->defs : NULL) {
    if (!ev_record_is_a(def, INSTREGEX_CLASS) ||
        g_hash_table_contains(renames.new_names, ev_text(def->name)))
      continue;
    g_ptr_array_add(renames.instructions,
                    ARENA_KEEP(arena, NewName, .def = def, .old = ev_text(def->name),
                               .new = ev_text(def->name)));
  }
  EACH(const EvFirstUse, use, changes->len ? evaluation->texts : NULL)
    search(&renames, use->value);
}
