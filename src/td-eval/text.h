// Strings, and where their characters come from. A string that holds traced text is a row of
// pieces, each of which is a run of one token or else of no token that is traced.
#ifndef TD_EVAL_TEXT_H
#define TD_EVAL_TEXT_H

#include "td-eval/value.h"

static inline const char *ev_text(const EvValue *string) { return string->pointer; }
static inline size_t ev_length(const EvValue *string) { return (size_t)string->integer; }

EvValue *ev_string(Ev *ev, const char *text, size_t length, bool is_code);

typedef enum { EV_AS_WRITTEN, EV_ESCAPED, EV_LOWERED = 2, EV_RAISED = 4 } EvSpelling;

// The string that a token stands for.
EvValue *ev_literal(Ev *ev, Place content, EvSpelling spelling, bool is_code);

EvValue *ev_concatenate(Ev *ev, EvValue *const *strings, size_t count, bool is_code);
EvValue *ev_substring(Ev *ev, EvValue *string, size_t start, size_t length);
EvValue *ev_change_case(Ev *ev, EvValue *string, EvSpelling spelling);

// Turns source text into what a piece of that spelling makes of it.
void ev_respell(GString *text, unsigned spelling);

static inline const EvValue *ev_piece_text(const EvValue *piece) { return piece->items[0]; }

// The source of a part of a piece's text.
Place ev_piece_part(const EvValue *piece, size_t offset, size_t length);

// Nowhere, for text that is computed or is not traced.
static inline Place ev_piece_origin(const EvValue *piece) {
  return (Place){piece->pointer, (uint32_t)(piece->integer >> 32), (uint32_t)piece->integer};
}

#endif
