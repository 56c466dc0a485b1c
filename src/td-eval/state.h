// What the parts of the evaluator share.
#ifndef TD_EVAL_STATE_H
#define TD_EVAL_STATE_H

#include "td-eval/evaluate.h"
#include "td-eval/operators.h"
#include "td-sema/dialect.h"

#include <setjmp.h>

#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
// A fuzzer should reach each limit many times a second, and its stack frames are large.
enum {
  EV_DEEPEST = 400,
  EV_LONGEST = 1 << 12,
  EV_MOST_RECORDS = 2000,
  EV_MOST_STEPS = 200000,
  EV_MOST_MEBIBYTES = 64
};
#else
// docs/limits.md states these. Each is far above what any real tree needs.
enum {
  EV_DEEPEST = 2000,
  EV_LONGEST = 1 << 22,
  EV_MOST_RECORDS = 2000000,
  EV_MOST_STEPS = 500000000,
  EV_MOST_MEBIBYTES = 3072,
};
#endif

enum { EV_SPARE_SIZES = 64, EV_SMALL_INTS = 256 };

struct Ev {
  Arena *arena;
  EvOptions options;
  Diagnostics *diagnostics;
  Evaluation result;
  struct EvReader *reader;
  unsigned dialect;

  jmp_buf failure;
  TdSite site;             // What is being read.
  const EvRecord *subject; // What is being resolved; may be NULL.
  bool is_at_site;         // A fault lies at `site` even though there is a subject.
  unsigned depth;
  size_t steps, next_check, bytes, records;

  char **table; // All values, by their hash.
  size_t table_size, value_count;
  EvValue **scratch, **scratch_top;
  EvValue **spare_values[EV_SPARE_SIZES];
  uint32_t resolvers, anonymous_count;

  EvType *bit, *integer, *string, *dag;
  GHashTable *bits_types, *record_types;
  EvValue *unset, *bit_values[2], *small_ints[EV_SMALL_INTS], *empty_string;
  EvShape *empty_shape;

  GHashTable *defs;      // A plain string -> the record.
  GHashTable *instances; // An instance -> its def.
  GHashTable *originals; // A plain instance -> the def that was made first for it.
  GHashTable *seen_lookups;
  GHashTable *regexes; // A plain string -> its GRegex.
};

_Noreturn void ev_fail(Ev *ev, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Before LLVM 7, types were checked so loosely that we go on past faults which concern no name.
static inline bool ev_is_lenient(const Ev *ev) { return ev->dialect < TD_DIALECT_MODERN; }

void *ev_alloc(Ev *ev, size_t size);
#define EV_NEW(ev, Type) ((Type *)ev_alloc(ev, sizeof(Type)))

// Room for items while a value is put together. Releasing it releases all that was taken later.
EvValue **ev_scratch(Ev *ev, size_t count);
// Takes room for the items of `value` from `first` on, and copies them there.
EvValue **ev_push_items(Ev *ev, const EvValue *value, uint32_t first);

static inline void ev_release(Ev *ev, EvValue **scratch) { ev->scratch_top = scratch; }

// Fails if a limit is passed or the request is cancelled, and else sets `next_check`.
void ev_check_limits(Ev *ev);

// Brackets each recursive step.
static inline void ev_enter(Ev *ev) {
  if (++ev->depth > EV_DEEPEST || ++ev->steps > ev->next_check)
    ev_check_limits(ev);
}
static inline void ev_leave(Ev *ev) { ev->depth--; }

// A value or a type as text for a message, cut to a readable length.
const char *ev_show(Ev *ev, const EvValue *value);
const char *ev_show_type(Ev *ev, const EvType *type);

EvValue *ev_lookup_key(Ev *ev, EvValue *name);

// The def that a string names; NULL if there is none yet.
EvRecord *ev_look_up(Ev *ev, EvValue *name);
void ev_note_lookup(Ev *ev, const EvValue *name, const EvRecord *def);

// Reads a statement that lies within no other, or with its file's node a whole unit.
void ev_run(Ev *ev, TdSite site);

#endif
