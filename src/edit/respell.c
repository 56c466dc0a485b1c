#include "edit/respell.h"

#include <string.h>

Likeness respell_likeness(const char *a, size_t a_length, const char *b, size_t b_length) {
  Likeness same = {0};
  size_t shorter = MIN(a_length, b_length);
  while (same.head < shorter && a[same.head] == b[same.head])
    same.head++;
  while (same.head + same.tail < shorter &&
         a[a_length - 1 - same.tail] == b[b_length - 1 - same.tail])
    same.tail++;
  return same;
}

const char *respell_middle(const char *old, size_t head, const char *tail, const char *wanted) {
  size_t kept = head + strlen(tail);
  bool fits =
      kept < strlen(wanted) && !strncmp(old, wanted, head) && g_str_has_suffix(wanted, tail);
  return fits ? intern(wanted + head, strlen(wanted) - kept) : NULL;
}

void respell_piece(GString *output, const Plan *plan, const EvValue *piece) {
  Place origin = ev_piece_origin(piece);
  const GPtrArray *edits = origin.source ? plan_edits(plan, origin.source) : NULL;
  guint index = edits ? plan_first_after(edits, origin.offset) : 0;
  if (!edits || index == edits->len ||
      ((Edit *)edits->pdata[index])->place.offset >= place_end(origin)) {
    g_string_append(output, ev_text(ev_piece_text(piece)));
    return;
  }
  g_autoptr(GString) text = g_string_new("");
  uint32_t done = origin.offset;
  for (; index < edits->len; index++) {
    const Edit *edit = edits->pdata[index];
    if (edit->place.offset >= place_end(origin))
      break;
    // An operator may have cut the token, so only the characters that differ need to be here.
    size_t length = strlen(edit->text);
    Likeness same =
        respell_likeness(place_text(edit->place), edit->place.length, edit->text, length);
    Place changed = place_between(origin.source, edit->place.offset + (uint32_t)same.head,
                                  place_end(edit->place) - (uint32_t)same.tail);
    if (!place_holds(origin, changed))
      continue;
    g_string_append_len(text, origin.source->text + done, changed.offset - done);
    g_string_append_len(text, edit->text + same.head, (gssize)(length - same.head - same.tail));
    done = place_end(changed);
  }
  g_string_append_len(text, origin.source->text + done, place_end(origin) - done);
  ev_respell(text, piece->variant);
  g_string_append(output, text->str);
}

void respell_string(GString *output, const Plan *plan, const EvValue *string) {
  if (string->count == 0)
    g_string_append(output, ev_text(string));
  for (uint32_t i = 0; i < string->count; i++)
    respell_piece(output, plan, string->items[i]);
}

const Edit *respell_cause(const Plan *plan, const EvValue *string) {
  for (uint32_t i = 0; i < string->count; i++) {
    Place origin = ev_piece_origin(string->items[i]);
    const Edit *edit = origin.source ? plan_edit_touching(plan, origin) : NULL;
    if (edit)
      return edit;
  }
  return NULL;
}
