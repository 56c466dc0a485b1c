// Substitution: of template arguments and loop variables, and at last of a record's own fields.
#ifndef TD_EVAL_RESOLVE_H
#define TD_EVAL_RESOLVE_H

#include "td-eval/state.h"

typedef struct EvResolver EvResolver;
struct EvResolver {
  uint64_t mask; // Values without any of these bits stay as they are.
  uint32_t id;
  bool is_final;
  EvRecord *record;

  // Triples of a variable, its value, and a mark. The later of two for one variable counts.
  EvValue **bindings;
  size_t binding_count;

  // Or else: all but the `hidden` variables go to `outer`.
  EvResolver *outer;
  const EvValue *hidden[2];

  // Or else: the fields of `record`, as far as they have been asked for.
  EvValue **fields;
  const EvValue *first_name, *last_name; // If it is anonymous: as it was read, and as it is now.
};

enum { EV_BINDING_SIZE = 3 };

// The bindings lie in scratch memory, so nothing else may take any until the last one is added.
EvResolver ev_resolver_open(Ev *ev, EvRecord *record);
void ev_resolver_bind(Ev *ev, EvResolver *resolver, EvValue *variable, EvValue *value);
static inline void ev_resolver_close(Ev *ev, const EvResolver *resolver) {
  ev_release(ev, resolver->bindings);
}

// Binds the parameters of a class or multiclass. An argument is NULL where the default holds.
void ev_resolver_bind_arguments(Ev *ev, EvResolver *resolver, const EvTemplate *template,
                                EvValue *const *arguments);

EvValue *ev_resolve_within(Ev *ev, EvValue *value, EvResolver *resolver);

static inline EvValue *ev_resolve(Ev *ev, EvValue *value, EvResolver *resolver) {
  return value->mask & resolver->mask ? ev_resolve_within(ev, value, resolver) : value;
}

void ev_resolve_record(Ev *ev, EvRecord *record, EvResolver *resolver);
const EvCheck *ev_resolve_checks(Ev *ev, const EvCheck *check, EvResolver *resolver);

// `Class<arguments>`: its def if the arguments are known, else the instance as a value.
// Those that are given by name make another instance than those given by position.
EvValue *ev_instance(Ev *ev, EvRecord *class, EvValue *const *arguments, int64_t named);

// Resolves the record's fields among themselves, checks it and adds it to the defs.
void ev_complete(Ev *ev, EvRecord *record);

// Fails on a false assertion, and shows a dump.
void ev_run_check(Ev *ev, const EvCheck *check);

EvValue *ev_anonymous_name(Ev *ev);
EvValue *ev_anonymous_text(Ev *ev, const EvValue *name);

// The def as a value, which may be needed before the record is complete.
EvValue *ev_def_value(Ev *ev, EvRecord *record);

#endif
