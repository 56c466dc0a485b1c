#include "base/diagnostics.h"

char *message_name(MessageId id) {
  static const char *const names[] = {
#define MESSAGE(name, text) #name,
#include "base/messages.def"
#undef MESSAGE
  };
  return g_strdelimit(g_ascii_strdown(names[id], -1), "_", '-');
}

Diagnostics *diagnostics_new(Arena *arena) {
  Diagnostics *diagnostics = ARENA_NEW(arena, Diagnostics);
  *diagnostics = (Diagnostics){.arena = arena, .items = arena_list(arena)};
  return diagnostics;
}

void diagnostics_add(Diagnostics *diagnostics, Severity severity, Place place, MessageId id,
                     const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *message = arena_take(diagnostics->arena, g_strdup_vprintf(format, arguments));
  va_end(arguments);

  Diagnostic *diagnostic = ARENA_NEW(diagnostics->arena, Diagnostic);
  *diagnostic = (Diagnostic){id, severity, place, message, .step = diagnostics->step};
  g_ptr_array_add(diagnostics->items, diagnostic);
  diagnostics->worst = MAX(diagnostics->worst, severity);
}

static Diagnostic *last_of(const Diagnostics *diagnostics) {
  return diagnostics->items->pdata[diagnostics->items->len - 1];
}

void diagnostics_offer(Diagnostics *diagnostics, const char *fix) {
  last_of(diagnostics)->fix = fix;
}

void diagnostics_mark_gap(Diagnostics *diagnostics) { last_of(diagnostics)->is_gap = true; }

void diagnostics_append(Diagnostics *diagnostics, const Diagnostics *other) {
  EACH(const Diagnostic, found, other->items) {
    diagnostics_add(diagnostics, found->severity, found->place, found->id, "%s", found->message);
    Diagnostic *copy = last_of(diagnostics);
    copy->fix = found->fix ? arena_printf(diagnostics->arena, "%s", found->fix) : NULL;
    copy->step = found->step ? found->step : copy->step;
    copy->is_gap = found->is_gap;
  }
}
