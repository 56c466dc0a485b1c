#include "diff/wording.h"

#include "base/patterns.h"
#include "base/words.h"
#include "td-eval/print.h"
#include "td-eval/text.h"

enum {
  LONGEST_PRINTED = 1 << 16,
  LONGEST_WHOLE = 100,
  CONTEXT = 24,
  LONGEST_SHOWN = 400,
  DEEPEST_PATH = 8
};

static const char *printed(Arena *arena, const EvValue *value) {
  if (!value)
    return NULL;
  GString *text = arena_string(arena);
  ev_print_within(text, value, LONGEST_PRINTED);
  return pattern_replace(arena, "\\s*[\\r\\n]\\s*",
                         pattern_replace(arena, "anonymous_\\d+", text->str, "anonymous"), " ");
}

static const char *excerpt(Arena *arena, const char *text, size_t head, size_t tail) {
  if (!text)
    return NULL;
  size_t length = strlen(text) - head - tail;
  return intern_string(arena_printf(arena, "%s%.*s%s", head ? "..." : "",
                                    (int)MIN(length, LONGEST_SHOWN), text + head,
                                    tail || length > LONGEST_SHOWN ? "..." : ""));
}

static bool is_within_word(const char *at) {
  return (is_word_char(at[-1]) && is_word_char(*at)) || (*at & 0x80);
}

static Wording without_common_ends(Arena *arena, const char *field, const char *before,
                                   const char *after) {
  size_t head = 0;
  size_t tail = 0;
  if (before && after && MAX(strlen(before), strlen(after)) > LONGEST_WHOLE) {
    size_t lengths[] = {strlen(before), strlen(after)};
    size_t shorter = MIN(lengths[0], lengths[1]);
    while (head < shorter && before[head] == after[head])
      head++;
    while (head + tail < shorter && before[lengths[0] - tail - 1] == after[lengths[1] - tail - 1])
      tail++;
    for (head -= MIN(head, CONTEXT); head && is_within_word(before + head);)
      head--;
    for (tail -= MIN(tail, CONTEXT); tail && is_within_word(before + lengths[0] - tail);)
      tail--;
  }
  return (Wording){intern_string(field), excerpt(arena, before, head, tail),
                   excerpt(arena, after, head, tail)};
}

static const char *bit_range(Arena *arena, const EvValue *bits, uint32_t high, uint32_t low) {
  bool is_known = true;
  for (uint32_t i = low; i <= high; i++)
    is_known &= bits->items[i]->kind == EV_BIT;
  GString *text = arena_string(arena);
  g_string_append(text, high == low ? "" : is_known ? "0b" : "{ ");
  for (uint32_t i = high + 1; i-- > low;)
    g_string_append_printf(text, "%s%s", printed(arena, bits->items[i]),
                           is_known || i == low ? "" : ", ");
  return g_string_append(text, high == low || is_known ? "" : " }")->str;
}

static bool differ(Content *const contents[2], const EvValue *before, const EvValue *after) {
  return content_of_value(contents[0], before) != content_of_value(contents[1], after);
}

static Wording of_bits(Arena *arena, Content *const contents[2], const char *field,
                       const EvValue *before, const EvValue *after) {
  uint32_t low = 0;
  uint32_t high = before->count - 1;
  while (low < high && !differ(contents, before->items[low], after->items[low]))
    low++;
  while (low < high && !differ(contents, before->items[high], after->items[high]))
    high--;
  const char *range = high - low + 1 == before->count ? ""
                      : high == low                   ? arena_printf(arena, "{%u}", low)
                                                      : arena_printf(arena, "{%u-%u}", high, low);
  return without_common_ends(arena, arena_printf(arena, "%s%s", field, range),
                             bit_range(arena, before, high, low),
                             bit_range(arena, after, high, low));
}

// Moves to the first part that differs, and says which. NULL if the values have no parts to pair.
static const char *step_into(Arena *arena, Content *const contents[2], const EvValue *values[2]) {
  const EvValue *before = values[0];
  const EvValue *after = values[1];
  if (before->kind == EV_DEF && after->kind == EV_DEF)
    EACH(const EvField, field, ((const EvRecord *)after->pointer)->shape->fields) {
      values[0] = ev_record_value(before->pointer, content_name(contents[1], field->name));
      values[1] = ev_record_value(after->pointer, field->name);
      if (differ(contents, values[0], values[1]))
        return arena_printf(arena, ".%s", field->name);
    }
  for (uint32_t i = 0;
       before->kind != EV_STRING && before->count == after->count && i < before->count; i++) {
    values[0] = before->items[i];
    values[1] = after->items[i];
    if (differ(contents, values[0], values[1]))
      return before->kind != EV_DAG ? arena_printf(arena, "[%u]", i)
             : i < 2                ? ".operator"
                                    : arena_printf(arena, "[%u]", i / 2 - 1);
  }
  return NULL;
}

Wording wording_of_values(Content *const contents[2], const char *field, const EvValue *before,
                          const EvValue *after) {
  g_autoptr(Arena) arena = arena_new();
  // Anonymous records print alike, so the difference is sought within them.
  for (unsigned depth = 0; depth < DEEPEST_PATH && before && after &&
                           !strcmp(printed(arena, before), printed(arena, after));
       depth++) {
    const EvValue *parts[] = {before, after};
    const char *step = step_into(arena, contents, parts);
    if (!step)
      break;
    field = arena_printf(arena, "%s%s", field, step);
    before = parts[0];
    after = parts[1];
  }
  if (before && after && before->kind == EV_BITS && after->kind == EV_BITS &&
      before->count == after->count && before->count)
    return of_bits(arena, contents, field, before, after);
  return without_common_ends(arena, field, printed(arena, before), printed(arena, after));
}

static const char *classes_only_in(Content *const contents[2], const EvRecord *const records[2],
                                   int side) {
  g_autoptr(GString) text = g_string_new("");
  EACH(const EvRecord, class, records[side]->shape->classes) {
    const char *name = content_name(contents[side], ev_text(class->name));
    bool is_shared = false;
    EACH(const EvRecord, other, records[!side]->shape->classes)
      is_shared |= content_name(contents[!side], ev_text(other->name)) == name;
    if (!is_shared)
      g_string_append_printf(text, "%s%s", text->len ? ", " : "", ev_text(class->name));
  }
  return text->len ? intern_string(text->str) : NULL;
}

Wording wording_of_classes(Content *const contents[2], const EvRecord *before,
                           const EvRecord *after) {
  const EvRecord *const records[] = {before, after};
  return (Wording){intern_string("!superclasses"), classes_only_in(contents, records, 0),
                   classes_only_in(contents, records, 1)};
}

const char *wording_of_anonymous(const EvRecord *record) {
  g_autoptr(GString) text = g_string_new("anonymous");
  EACH(const EvRecord, parent, record->shape->parents)
    g_string_append_printf(text, "%s%s", parent == record->shape->parents->pdata[0] ? " " : ":",
                           ev_text(parent->name));
  return intern_string(text->str);
}
