// Why a place has its verdict. Code tests the id; only people read the text.
#ifndef BASE_REASONS_H
#define BASE_REASONS_H

#include "base/arena.h"

typedef enum {
#define REASON_IS(name, text) REASON_##name,
#include "base/reasons.def"
#undef REASON_IS
} ReasonId;

// The compiler holds each call's arguments against these.
#define REASON_IS(name, text) static const char REASON_TEXT_##name[] = text;
#include "base/reasons.def"
#undef REASON_IS

typedef struct {
  ReasonId id;
  const char *text;
} Reason;

extern const Reason plain_reasons[];
const Reason *reason_format(Arena *arena, ReasonId id, const char *format, ...) G_GNUC_PRINTF(3, 4);

// `name` is that of a reason in reasons.def. The last says more about `inner`, and keeps its id.
#define REASON(name) (&plain_reasons[REASON_##name])
#define reason_new(arena, name, ...)                                                               \
  reason_format(arena, REASON_##name, REASON_TEXT_##name, __VA_ARGS__)
#define reason_around(arena, inner, name, ...)                                                     \
  reason_format(arena, (inner)->id, REASON_TEXT_##name, __VA_ARGS__)

// As JSON has it: "unknown-receiver". The caller frees it.
char *reason_name(ReasonId id);

#endif
