// Records, classes among them. Records with the same parents share one shape, and each holds only
// an array of values.
#ifndef TD_EVAL_RECORD_H
#define TD_EVAL_RECORD_H

#include "td-eval/value.h"
#include "td-sema/model.h"

typedef struct {
  const char *name;
  EvType *type;
  const TdDecl *decl;
  bool may_stay_open; // Declared with `field`.
} EvField;

typedef struct {
  const EvRecord *owner; // The record that may still add fields to it; NULL once it is shared.
  GPtrArray *fields;
  uint32_t *index; // By the hash of a name: the position of its field, plus one.
  uint32_t index_size;
  GPtrArray *classes; // All of them, each after its own classes.
  GPtrArray *parents;
  EvType *type;
} EvShape;

// An `assert`, or with no condition a `dump`.
typedef struct EvCheck {
  EvValue *condition, *message;
  TdSite site;
  const struct EvCheck *earlier;
} EvCheck;

// A statement that had a part in making a record.
typedef struct EvStep {
  TdSite site;
  const struct EvStep *inner;
} EvStep;

// The statement's name, or its start if it has none.
Place ev_step_place(const EvStep *step);

// What set a record's fields, latest first: an assignment, or all that a class brought.
typedef struct EvSetting {
  TdSite site;
  const EvRecord *class;
  const struct EvSetting *earlier;
} EvSetting;

typedef struct {
  EvValue *variable;
  const TdDecl *decl;
  EvValue *fallback;
  bool is_required;
} EvParameter;

// What only a class or a multiclass has.
typedef struct {
  const TdRecord *source;
  EvType *type;
  GArray *parameters;
  EvValue *name_variable;
  GHashTable *transitions; // A shape -> what it becomes by deriving from this class.
  GPtrArray *entries;      // Of a multiclass.
} EvTemplate;

struct EvRecord {
  EvValue *name;
  EvShape *shape;
  EvValue **values;
  uint32_t capacity;
  bool is_anonymous, is_instance;
  bool is_name_read; // As text: by NAME, or by a cast.
  const EvCheck *checks;
  const EvStep *steps;       // From the outermost defm to the def.
  const EvSetting *settings; // Kept only on request.
  EvTemplate *template;
  EvValue *self; // Set once it is complete.
};

EvRecord *ev_record_new(Ev *ev, EvValue *name, TdSite site);
EvRecord *ev_record_copy(Ev *ev, const EvRecord *record);

// Takes back the values of a record that is of no more use.
void ev_record_drop(Ev *ev, EvRecord *record);

static inline uint32_t ev_shape_hash(const char *name) {
  return (uint32_t)(((uintptr_t)name * 0x9E3779B97F4A7C15ULL) >> 40);
}

static inline const EvField *ev_shape_field(const EvShape *shape, uint32_t position) {
  return shape->fields->pdata[position];
}

// The position of a field; -1 if there is none.
static inline int ev_shape_find(const EvShape *shape, const char *name) {
  for (uint32_t at = ev_shape_hash(name);; at++) {
    uint32_t entry = shape->index[at & (shape->index_size - 1)];
    if (!entry || ev_shape_field(shape, entry - 1)->name == name)
      return (int)entry - 1;
  }
}

EvShape *ev_shape_empty(Ev *ev);
EvType *ev_shape_type(Ev *ev, EvShape *shape);

// The field of a record type; NULL if none of its classes has it.
const EvField *ev_type_field(const EvType *type, const char *name);

// A field of that name that the record has already keeps its type, and loses its value.
void ev_record_declare(Ev *ev, EvRecord *record, const EvField *field);

// Converts the value to the field's type.
void ev_record_set(Ev *ev, EvRecord *record, uint32_t position, EvValue *value);

// Takes over the class's fields and checks, which still hold its template arguments.
void ev_record_inherit(Ev *ev, EvRecord *record, EvRecord *class);

void ev_record_note_setting(Ev *ev, EvRecord *record, TdSite site, const EvRecord *class);

// A `TdSite *` for each statement that set the field, latest first. They must have been kept.
GPtrArray *ev_record_settings(Arena *arena, const EvRecord *record, const char *field);

// The name, for messages and for a record that is complete.
const char *ev_record_name(Ev *ev, const EvRecord *record);

// As tblgen orders complete records: of two runs of digits, the longer one comes later.
int ev_compare_names(const EvRecord *a, const EvRecord *b);

// NULL if it has no such field.
const EvValue *ev_record_value(const EvRecord *record, const char *field);
bool ev_record_is_a(const EvRecord *record, const char *class_name);

#endif
