#include "base/timings.h"
#include "td-eval/print.h"
#include "td-eval/state.h"
#include "td-eval/text.h"

#include <string.h>

enum {
  FIRST_TABLE_SIZE = 1 << 18,
  SCRATCH_SIZE = 2 * EV_LONGEST,
  LONGEST_SHOWN = 200,
  MOST_NOTES = 8,
  STEPS_BETWEEN_CHECKS = 1 << 16
};

static void note_includes(Ev *ev, const TdUnit *unit) {
  for (; unit && unit->included_at.node; unit = unit->included_at.unit)
    diag_note(ev->diagnostics, td_site_place(unit->included_at), INCLUDED_FROM);
}

void ev_fail(Ev *ev, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *message = arena_take(ev->arena, g_strdup_vprintf(format, arguments));
  va_end(arguments);

  GPtrArray *steps = arena_list(ev->arena);
  const EvStep *outermost = ev->subject ? ev->subject->steps : NULL;
  const EvStep *def = NULL;
  for (const EvStep *step = outermost; step; step = step->inner)
    g_ptr_array_insert(steps, 0, (EvStep *)(def = step));
  bool is_at_def = def && !ev->is_at_site;
  TdSite site = is_at_def ? def->site : ev->site;
  diag_refuse(ev->diagnostics,
              is_at_def ? ev_step_place(def) : td_place(site.unit->file, site.node),
              DOES_NOT_EVALUATE, message);
  for (guint i = is_at_def; i < MIN(steps->len, MOST_NOTES); i++) {
    if (i)
      diag_note(ev->diagnostics, ev_step_place(steps->pdata[i]), MADE_BY_DEFM);
    else
      diag_note(ev->diagnostics, ev_step_place(steps->pdata[i]), MADE_HERE);
  }
  note_includes(ev, outermost ? outermost->site.unit : site.unit);
  longjmp(ev->failure, 1);
}

void ev_check_limits(Ev *ev) {
  if (ev->depth > EV_DEEPEST)
    ev_fail(ev, "evaluation nests more than %d deep; does a class use itself without end?",
            EV_DEEPEST);
  if (ev->steps > EV_MOST_STEPS)
    ev_fail(ev, "evaluation takes more than %d steps; does a loop run away?", EV_MOST_STEPS);
  if (request_is_cancelled(ev->options.request))
    ev_fail(ev, "the request is cancelled");
  ev->next_check = MIN(ev->steps + STEPS_BETWEEN_CHECKS, EV_MOST_STEPS);
}

void *ev_alloc(Ev *ev, size_t size) {
  ev->bytes += size;
  if (ev->bytes >> 20 > EV_MOST_MEBIBYTES)
    ev_fail(ev, "evaluation needs more than %d MiB; does a loop run away?", EV_MOST_MEBIBYTES);
  return arena_alloc(ev->arena, size);
}

EvValue **ev_scratch(Ev *ev, size_t count) {
  EvValue **room = ev->scratch_top;
  if (count > EV_LONGEST || count > SCRATCH_SIZE - (size_t)(room - ev->scratch))
    ev_fail(ev, "a value has more than %d elements", EV_LONGEST);
  ev->steps += count / 8;
  ev->scratch_top += count;
  return room;
}

EvValue **ev_push_items(Ev *ev, const EvValue *value, uint32_t first) {
  size_t count = value->count - first;
  return memcpy(ev_scratch(ev, count), value->items + first, count * sizeof(EvValue *));
}

const char *ev_show(Ev *ev, const EvValue *value) {
  GString *text = arena_string(ev->arena);
  ev_print_within(text, value, LONGEST_SHOWN);
  return text->str;
}

const char *ev_show_type(Ev *ev, const EvType *type) {
  GString *text = arena_string(ev->arena);
  ev_print_type(text, type);
  return text->str;
}

EvValue *ev_lookup_key(Ev *ev, EvValue *name) {
  return name->variant ? ev_string(ev, ev_text(name), ev_length(name), false) : name->plain;
}

EvRecord *ev_look_up(Ev *ev, EvValue *name) {
  return g_hash_table_lookup(ev->defs, ev_lookup_key(ev, name));
}

void ev_note_lookup(Ev *ev, const EvValue *name, const EvRecord *def) {
  if (!ev->options.keeps_history || !g_hash_table_add(ev->seen_lookups, (EvValue *)name))
    return;
  EvLookup *lookup = EV_NEW(ev, EvLookup);
  *lookup = (EvLookup){name, def};
  g_ptr_array_add(ev->result.lookups, lookup);
}

const EvRecord *ev_find_def(const Evaluation *evaluation, const char *name) {
  return ev_look_up(evaluation->ev, ev_string(evaluation->ev, name, strlen(name), false));
}

uint32_t ev_walk_start(const Evaluation *evaluation) { return ++evaluation->ev->resolvers; }

static EvType *simple_type(Ev *ev, EvTypeKind kind) {
  EvType *type = EV_NEW(ev, EvType);
  type->kind = kind;
  return type;
}

static void prepare(Ev *ev) {
  ev->table_size = FIRST_TABLE_SIZE;
  ev->table = ARENA_ARRAY(ev->arena, char *, ev->table_size);
  ev->scratch = ev->scratch_top = arena_own(ev->arena, g_new(EvValue *, SCRATCH_SIZE), g_free);
  ev->bit = simple_type(ev, EV_TYPE_BIT);
  ev->integer = simple_type(ev, EV_TYPE_INT);
  ev->string = simple_type(ev, EV_TYPE_STRING);
  ev->dag = simple_type(ev, EV_TYPE_DAG);
  ev->unset = ev_make(ev, (EvKey){EV_UNSET});
  for (int bit = 0; bit <= 1; bit++)
    ev->bit_values[bit] = ev_make(ev, (EvKey){EV_BIT, .type = ev->bit, .integer = bit});
  ev->empty_string = ev_string(ev, "", 0, false);
  ev->empty_shape = ev_shape_empty(ev);
}

static bool has_faults(Ev *ev, const TdRoot *root) {
  EACH(const TdFault, fault, root->faults) {
    diag_refuse(ev->diagnostics, fault->place, DOES_NOT_EVALUATE, fault->message);
    note_includes(ev, fault->unit);
  }
  return root->faults->len > 0;
}

static Ev *new_ev(Arena *arena, const TdRoot *root, EvOptions options, Diagnostics *diagnostics) {
  timings_count(WORK_EVALUATION, root->path);
  Ev *ev = ARENA_NEW(arena, Ev);
  *ev =
      (Ev){.arena = arena,
           .options = options,
           .diagnostics = diagnostics,
           .result = {ev, root, arena_list(arena), arena_list(arena), arena_list(arena),
                      arena_list(arena), arena_list(arena), arena_list(arena), arena_table(arena)},
           .dialect = root->dialect,
           .bits_types = arena_table(arena),
           .record_types = arena_string_table(arena),
           .defs = arena_table(arena),
           .instances = arena_table(arena),
           .originals = arena_table(arena),
           .seen_lookups = arena_table(arena),
           .regexes = arena_table(arena)};
  prepare(ev);
  return ev;
}

static bool try_run(Ev *ev, TdSite site) {
  ev->site = site;
  if (setjmp(ev->failure))
    return false;
  ev_run(ev, site);
  return true;
}

static const Evaluation *result_of(Ev *ev) {
  // What is asked of the result from now on must not fail.
  ev->bytes = 0;
  ev->options.request = NULL;
  return &ev->result;
}

static const Evaluation *run_unit(Ev *ev, const TdUnit *unit) {
  return !has_faults(ev, ev->result.root) && try_run(ev, (TdSite){unit, unit->file->nodes})
             ? result_of(ev)
             : NULL;
}

const Evaluation *ev_evaluate(Arena *arena, const TdRoot *root, EvOptions options,
                              Diagnostics *diagnostics) {
  return run_unit(new_ev(arena, root, options, diagnostics), root->units->pdata[0]);
}

const Evaluation *ev_continue(const Evaluation *evaluation, const TdUnit *unit, EvOptions options) {
  Ev *ev = evaluation->ev;
  timings_count(WORK_EVALUATION, evaluation->root->path);
  ev->options = options;
  return run_unit(ev, unit);
}

typedef struct {
  Arena *arena;
  EvOptions options;
  Ev *ev;
  bool has_failed, is_abandoned;
} Listening;

// Whether a syntax error counts is known only at the end of its file.
static void take_statement(void *context, const TdRoot *root, TdSite statement) {
  Listening *listening = context;
  listening->is_abandoned |= root->faults->len || statement.unit->file->errors->len;
  if (listening->has_failed || listening->is_abandoned)
    return;
  if (!listening->ev)
    listening->ev =
        new_ev(listening->arena, root, listening->options, diagnostics_new(listening->arena));
  listening->has_failed = !try_run(listening->ev, statement);
}

TdListener ev_listen(Arena *arena, EvOptions options) {
  Listening *listening = ARENA_NEW(arena, Listening);
  *listening = (Listening){arena, options};
  return (TdListener){take_statement, listening};
}

const Evaluation *ev_conclude(TdListener listener, const TdRoot *root, Diagnostics *diagnostics) {
  const Listening *listening = listener.context;
  if (!listening->ev || listening->is_abandoned || root->faults->len)
    return ev_evaluate(listening->arena, root, listening->options, diagnostics);
  diagnostics_append(diagnostics, listening->ev->diagnostics);
  return listening->has_failed ? NULL : result_of(listening->ev);
}
