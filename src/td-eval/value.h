// TableGen's types and values. A type, or a value without variables, is made once for each
// content, so those compare as pointers.
//
// A value is a term: besides data it may be a variable, or an operator that waits for one. Each
// carries a mask of the variables within it, so that substitution passes over most in one test.
#ifndef TD_EVAL_VALUE_H
#define TD_EVAL_VALUE_H

#include "base/source.h"

typedef struct Ev Ev;
typedef struct EvRecord EvRecord;

typedef enum {
  EV_TYPE_BIT,
  EV_TYPE_BITS,
  EV_TYPE_INT,
  EV_TYPE_STRING,
  EV_TYPE_DAG,
  EV_TYPE_LIST,
  EV_TYPE_RECORD,
} EvTypeKind;

typedef struct EvType EvType;
struct EvType {
  EvTypeKind kind;
  uint32_t count;      // Of bits, or of classes.
  EvType *element;     // Of a list.
  EvType *list;        // The type of lists of this, once it is needed.
  EvType *known_super; // The last record type that this one was found to convert to.
  EvRecord *classes[]; // A record type derives from all of these.
};

EvType *ev_type_bits(Ev *ev, uint32_t width);
EvType *ev_type_list(Ev *ev, EvType *element);
EvType *ev_type_record(Ev *ev, EvRecord **classes, uint32_t count);

// Whether each value of `type` already is one of `other`, or can be made one.
bool ev_type_is(EvType *type, EvType *other);
bool ev_type_converts(EvType *type, EvType *other);

// The type that both convert to; NULL if there is none. NULL stands for the type of `?`.
EvType *ev_type_common(Ev *ev, EvType *a, EvType *b);

typedef enum {
  EV_UNSET,
  EV_BIT,
  EV_INT,
  EV_STRING, // `pointer` has the text and `integer` its length. Its items are its pieces.
  EV_DEF,    // `pointer` is the record.
  EV_BITS,   // The lowest first.
  EV_LIST,
  EV_DAG,       // Pairs of a value and its label or `?`. The first is the operator.
  EV_VARIABLE,  // `pointer` is its name, which is also its identity.
  EV_BIT_OF,    // Bit `integer` of the item.
  EV_FIELD_OF,  // The field `pointer` of the item.
  EV_ANONYMOUS, // The name `anonymous_N`, which changes if a loop makes its record twice.
  EV_INSTANCE,  // `Class<items>`. An item is NULL where the default holds.
  EV_OPERATION, // `pointer` is the type in its angle brackets.
  EV_PIECE,     // A run of a string: see text.h.
} EvKind;

// The bits of a mask. Template arguments have one by position, other variables by their hash.
#define EV_MASK_PENDING (1ULL << 63) // A lookup that waits for the record to be complete.
#define EV_MASK_ANONYMOUS (1ULL << 62)
enum { EV_CLASS_BITS = 24, EV_MULTICLASS_BITS = 22, EV_NAMED_BITS = 16 };

typedef struct EvValue EvValue;
struct EvValue {
  uint64_t mask;
  EvType *type; // NULL for `?`.
  uint8_t kind;
  uint8_t variant; // An EvOperator; for a string, whether it is code; for a dag or an instance,
                   // whether it prints the newer way.
  uint16_t depth : 12, is_concrete : 1;
  uint16_t has_text : 1;    // It is a string, or a list or a dag that has one, be it as a label.
  uint16_t has_operand : 1; // The same, without labels.
  uint16_t is_listed : 1;   // Among the `texts` of the evaluation.
  uint32_t count;
  uint32_t hash;
  uint32_t memo_owner; // The resolver that `memo` is the answer of.
  EvValue *memo;       // A string or a piece is never resolved, and has its guest here.
  EvValue *plain;      // The same value without the origins of its strings.
  const void *pointer;
  int64_t integer;
  EvValue *items[];
};

// What tells values apart. For a variable, `mask` is its bit.
typedef struct {
  EvKind kind;
  unsigned variant;
  EvType *type;
  const void *pointer;
  int64_t integer;
  EvValue *const *items;
  size_t count;
  uint64_t mask;
} EvKey;

EvValue *ev_make(Ev *ev, EvKey key);

// The same for a piece or a traced string, whose key must always come with the same `host`. Most
// hosts have one such guest, which is then spared the table and its cache misses.
EvValue *ev_make_on(Ev *ev, EvValue *host, EvKey key);

// `value` with other items.
EvValue *ev_remake(Ev *ev, const EvValue *value, EvValue *const *items);

EvValue *ev_int(Ev *ev, int64_t integer);
EvValue *ev_bits(Ev *ev, EvValue *const *bits, size_t count);
EvValue *ev_list(Ev *ev, EvValue *const *items, size_t count, EvType *element);
EvValue *ev_dag(Ev *ev, EvValue *const *pairs, size_t count);

// A field, a loop variable or an operator's variable. tblgen tells these apart by spelling only.
EvValue *ev_named_variable(Ev *ev, const char *name, EvType *type);

EvValue *ev_bit_of(Ev *ev, EvValue *value, uint32_t index);

// NULL if the value is not of that type and cannot be made so now.
EvValue *ev_convert(Ev *ev, EvValue *value, EvType *type);

// The same, but a value that may convert later is wrapped in a cast.
EvValue *ev_cast(Ev *ev, EvValue *value, EvType *type);

// The same, but failure is an error about `what`, which is a name or a phrase.
EvValue *ev_cast_for(Ev *ev, const char *what, EvValue *value, EvType *type);

// Whether the value is an integer, a bit, or bits that are all known.
bool ev_as_int(const EvValue *value, int64_t *integer);

#endif
