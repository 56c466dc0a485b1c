// Evaluates a bound root into the records that tblgen would make.
//
// It follows tblgen step by step: values are folded as they are read, and substituted into as
// classes are inherited and multiclasses expanded. Only so do anonymous records get the same
// numbers. Names are not looked up here but read from the binder's slots. The exception is the
// names of defs, which are data.
#ifndef TD_EVAL_EVALUATE_H
#define TD_EVAL_EVALUATE_H

#include "base/request.h"
#include "td-eval/record.h"

typedef struct {
  // Says which literals and name tokens the strings should remember. NULL for none.
  bool (*is_traced)(void *context, Place token);
  void *context;
  bool keeps_settings; // Remember what set each field.
  bool keeps_history;  // That, and each use of a def.
  bool shows_dumps;
  const Request *request; // If that is cancelled, the evaluation fails. May be NULL.
  // Shown each field that a name in the source is found to mean.
  void (*on_field)(void *context, TdSite name, const EvField *field);
  // Shown each assignment and each argument as it is applied, and whether its value is another than
  // the field had, or than the default.
  void (*on_effect)(void *context, TdSite site, bool changes);
} EvOptions;

// A def that was found by a string, or by an identifier, which is then that string's one piece.
typedef struct {
  const EvValue *name;
  const EvRecord *def;
} EvLookup;

// The first def's field that has a certain value.
typedef struct {
  const EvValue *value;
  const EvRecord *def;
  const char *field;
} EvFirstUse;

// Text that has a meaning, but that the parser of LLVM 22 and earlier rejects.
typedef struct EvFrown {
  TdSite site;
  const char *why;
  const struct EvFrown *earlier;
} EvFrown;

typedef struct {
  Ev *ev;
  const TdRoot *root;
  GPtrArray *defs;  // In the order of their completion.
  GPtrArray *twins; // Anonymous records that equal a def, but whose strings have other origins.
  GPtrArray *classes;
  GPtrArray *lookups;
  GPtrArray *texts;    // With `keeps_history`: an EvFirstUse for each value that has a string.
  GPtrArray *labelled; // Those whose only strings are labels stand here instead.
  GHashTable *sought;  // The strings by which a def was looked up, found or not.
  const EvFrown *frowns;
  bool reads_all_names; // With !instances or !repr.
  guint defs_of_first_include;
} Evaluation;

// NULL, with an error, if tblgen would reject the root or a limit is passed. Evaluations with
// separate arenas and diagnostics may run at once.
const Evaluation *ev_evaluate(Arena *arena, const TdRoot *root, EvOptions options,
                              Diagnostics *diagnostics);

// Goes on with a file that has been bound onto the root since. A checkpoint of the arena takes that
// back.
const Evaluation *ev_continue(const Evaluation *evaluation, const TdUnit *unit, EvOptions options);

// As `ev_evaluate`, for a root that is still being bound, to overlap with its parsing: the listener
// is for the binder, and the result is that of `ev_evaluate`.
TdListener ev_listen(Arena *arena, EvOptions options);
const Evaluation *ev_conclude(TdListener listener, const TdRoot *root, Diagnostics *diagnostics);

// A walk over values, which are shared, can so visit each only once. One may be under way at a
// time.
uint32_t ev_walk_start(const Evaluation *evaluation);
static inline bool ev_walk_is_first(uint32_t walk, const EvValue *value) {
  bool is_first = value->memo_owner != walk;
  ((EvValue *)value)->memo_owner = walk;
  return is_first;
}

// NULL if there is none.
const EvRecord *ev_find_def(const Evaluation *evaluation, const char *name);

#endif
