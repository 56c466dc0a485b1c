// What went wrong, collected as values. Only src/print prints them.
#ifndef BASE_DIAGNOSTICS_H
#define BASE_DIAGNOSTICS_H

#include "base/source.h"

typedef enum {
  SEVERITY_NOTE, // Belongs to the diagnostic before it.
  SEVERITY_WARNING,
  SEVERITY_REFUSAL, // The request is understood and cannot be done safely.
  SEVERITY_INVALID, // Bad usage, an invalid rule file, unreadable input or a missing program.
} Severity;

typedef enum {
#define MESSAGE(name, text) MESSAGE_##name,
#include "base/messages.def"
#undef MESSAGE
} MessageId;

// The compiler holds each call's arguments against these.
#define MESSAGE(name, text) static const char WORDING_##name[] = text;
#include "base/messages.def"
#undef MESSAGE

// As JSON has it: "cannot-write". The caller frees it.
char *message_name(MessageId id);

typedef struct {
  MessageId id;
  Severity severity;
  Place place;
  const char *message;
  const char *fix; // What should stand at the place. May be NULL.
  unsigned step;   // The number of the step that has caused it; 0 if none has.
  bool is_gap;     // A warning that something was not looked at, which stops a change.
} Diagnostic;

typedef struct {
  Arena *arena;
  GPtrArray *items;
  Severity worst;
  unsigned step;   // Is given to those that are added.
  bool is_stopped; // The errors are doubts, which --partial would pass over.
} Diagnostics;

Diagnostics *diagnostics_new(Arena *arena);

void diagnostics_add(Diagnostics *diagnostics, Severity severity, Place place, MessageId id,
                     const char *format, ...) G_GNUC_PRINTF(5, 6);

// Gives the last one its `fix`.
void diagnostics_offer(Diagnostics *diagnostics, const char *fix);

// Makes the last one a gap.
void diagnostics_mark_gap(Diagnostics *diagnostics);

// Copies those of `other`, which may then be freed.
void diagnostics_append(Diagnostics *diagnostics, const Diagnostics *other);

static inline bool diagnostics_failed(const Diagnostics *diagnostics) {
  return diagnostics->worst >= SEVERITY_REFUSAL;
}

// `name` is that of a message in messages.def.
#define diag(diagnostics, severity, place, name, ...)                                              \
  diagnostics_add(diagnostics, severity, place, MESSAGE_##name, WORDING_##name, ##__VA_ARGS__)
#define diag_note(diagnostics, ...) diag(diagnostics, SEVERITY_NOTE, __VA_ARGS__)
#define diag_warn(diagnostics, ...) diag(diagnostics, SEVERITY_WARNING, __VA_ARGS__)
#define diag_gap(diagnostics, ...)                                                                 \
  (diag_warn(diagnostics, __VA_ARGS__), diagnostics_mark_gap(diagnostics))
#define diag_refuse(diagnostics, ...) diag(diagnostics, SEVERITY_REFUSAL, __VA_ARGS__)
#define diag_invalid(diagnostics, ...) diag(diagnostics, SEVERITY_INVALID, __VA_ARGS__)

// For work that is done again: all that was said since the mark is taken back.
typedef struct {
  Diagnostics state;
  guint count;
} DiagnosticsMark;

static inline DiagnosticsMark diagnostics_mark(const Diagnostics *diagnostics) {
  return (DiagnosticsMark){*diagnostics, diagnostics->items->len};
}

static inline void diagnostics_rewind(Diagnostics *diagnostics, DiagnosticsMark mark) {
  *diagnostics = mark.state;
  g_ptr_array_set_size(diagnostics->items, (int)mark.count);
}

#endif
