#include "base/reasons.h"

const Reason plain_reasons[] = {
#define REASON_IS(name, text) {REASON_##name, text},
#include "base/reasons.def"
#undef REASON_IS
};

const Reason *reason_format(Arena *arena, ReasonId id, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *text = arena_take(arena, g_strdup_vprintf(format, arguments));
  va_end(arguments);
  return ARENA_KEEP(arena, Reason, id, text);
}

char *reason_name(ReasonId id) {
  static const char *const names[] = {
#define REASON_IS(name, text) #name,
#include "base/reasons.def"
#undef REASON_IS
  };
  return g_strdelimit(g_ascii_strdown(names[id], -1), "_", '-');
}
