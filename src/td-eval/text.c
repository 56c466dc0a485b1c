#include "td-eval/text.h"

#include "td-eval/state.h"

#include <string.h>

EvValue *ev_string(Ev *ev, const char *text, size_t length, bool is_code) {
  return ev_make(ev, (EvKey){EV_STRING, is_code, ev->string, text, (int64_t)length});
}

static EvValue *piece_of(Ev *ev, Place origin, unsigned spelling, EvValue *string) {
  string = string->variant ? ev_string(ev, ev_text(string), ev_length(string), false) : string;
  return ev_make_on(ev, string,
                    (EvKey){EV_PIECE, spelling, NULL, origin.source,
                            (int64_t)((uint64_t)origin.offset << 32 | origin.length), &string, 1});
}

static EvValue *new_piece(Ev *ev, Place origin, unsigned spelling, const char *text,
                          size_t length) {
  return piece_of(ev, origin, spelling, ev_string(ev, text, length, false));
}

static EvValue *with_pieces(Ev *ev, EvValue *plain, EvValue *const *pieces, size_t count) {
  bool is_traced = false;
  for (size_t i = 0; i < count; i++)
    is_traced |= pieces[i]->pointer != NULL;
  return is_traced ? ev_make_on(ev, count == 1 ? pieces[0] : plain,
                                (EvKey){EV_STRING, plain->variant, ev->string, plain->pointer,
                                        plain->integer, pieces, count})
                   : plain;
}

void ev_respell(GString *text, unsigned spelling) {
  size_t length = 0;
  for (size_t at = 0; at < text->len; at++) {
    char c = text->str[at];
    if (c == '\\' && spelling & EV_ESCAPED && at + 1 < text->len) {
      c = text->str[++at];
      c = (char)(c == 'n' ? '\n' : c == 't' ? '\t' : c);
    }
    text->str[length++] = (char)(spelling & EV_LOWERED  ? g_ascii_tolower(c)
                                 : spelling & EV_RAISED ? g_ascii_toupper(c)
                                                        : c);
  }
  g_string_truncate(text, length);
}

static char *scratch_text(Ev *ev, size_t length) {
  return (char *)ev_scratch(ev, length / sizeof(EvValue *) + 1);
}

static EvValue *respelled(Ev *ev, const char *text, size_t length, unsigned spelling,
                          bool is_code) {
  if (spelling == EV_AS_WRITTEN || (spelling == EV_ESCAPED && !memchr(text, '\\', length)))
    return ev_string(ev, text, length, is_code);
  GString copy = {memcpy(scratch_text(ev, length), text, length), length, length + 1};
  ev_respell(&copy, spelling);
  EvValue *string = ev_string(ev, copy.str, copy.len, is_code);
  ev_release(ev, (EvValue **)copy.str);
  return string;
}

EvValue *ev_literal(Ev *ev, Place content, EvSpelling spelling, bool is_code) {
  EvValue *plain = respelled(ev, place_text(content), content.length, spelling, is_code);
  if (!ev->options.is_traced || !content.length ||
      !ev->options.is_traced(ev->options.context, content))
    return plain;
  EvValue *only = piece_of(ev, content, spelling, plain);
  return with_pieces(ev, plain, &only, 1);
}

EvValue *ev_concatenate(Ev *ev, EvValue *const *strings, size_t count, bool is_code) {
  if (count == 2 && is_code == (strings[0]->variant || strings[1]->variant) &&
      (strings[0] == ev->empty_string || strings[1] == ev->empty_string))
    return strings[strings[0] == ev->empty_string];
  size_t length = 0;
  size_t traced = 0;
  for (size_t i = 0; i < count; i++) {
    length += ev_length(strings[i]);
    traced += strings[i]->count;
  }
  char *text = scratch_text(ev, length);
  char *end = text;
  for (size_t i = 0; i < count; i++)
    end = (char *)memcpy(end, ev_text(strings[i]), ev_length(strings[i])) + ev_length(strings[i]);
  EvValue *result = ev_string(ev, text, length, is_code);

  EvValue **pieces = ev_scratch(ev, traced ? traced + count : 0);
  size_t piece_count = 0;
  for (size_t i = 0; traced && i < count; i++) {
    if (!strings[i]->count && ev_length(strings[i]))
      pieces[piece_count++] = piece_of(ev, NOWHERE, 0, strings[i]);
    for (uint32_t j = 0; j < strings[i]->count; j++)
      pieces[piece_count++] = strings[i]->items[j];
  }
  result = with_pieces(ev, result, pieces, piece_count);
  ev_release(ev, (EvValue **)text);
  return result;
}

// The offset in a piece's source of one in its text. They differ after an escape.
static uint32_t source_offset(const EvValue *whole, size_t offset) {
  Place origin = ev_piece_origin(whole);
  uint32_t at = origin.offset;
  for (; origin.source && offset > 0; offset--)
    at += whole->variant & EV_ESCAPED && origin.source->text[at] == '\\' ? 2 : 1;
  return at;
}

Place ev_piece_part(const EvValue *piece, size_t offset, size_t length) {
  return place_between(piece->pointer, source_offset(piece, offset),
                       source_offset(piece, offset + length));
}

EvValue *ev_substring(Ev *ev, EvValue *string, size_t start, size_t length) {
  EvValue *plain = ev_string(ev, ev_text(string) + start, length, string->variant);
  EvValue **pieces = ev_scratch(ev, string->count);
  size_t count = 0;
  size_t at = 0;
  for (uint32_t i = 0; i < string->count; i++) {
    const EvValue *whole = string->items[i];
    size_t from = MAX(at, start);
    size_t to = MIN(at + ev_length(ev_piece_text(whole)), start + length);
    if (from < to)
      pieces[count++] = new_piece(ev, ev_piece_part(whole, from - at, to - from), whole->variant,
                                  ev_text(string) + from, to - from);
    at += ev_length(ev_piece_text(whole));
  }
  EvValue *result = with_pieces(ev, plain, pieces, count);
  ev_release(ev, pieces);
  return result;
}

EvValue *ev_change_case(Ev *ev, EvValue *string, EvSpelling spelling) {
  EvValue *plain = respelled(ev, ev_text(string), ev_length(string), spelling, false);
  EvValue **pieces = ev_scratch(ev, string->count);
  size_t at = 0;
  for (uint32_t i = 0; i < string->count; i++) {
    const EvValue *old = string->items[i];
    size_t length = ev_length(ev_piece_text(old));
    pieces[i] = new_piece(ev, ev_piece_origin(old), (old->variant & EV_ESCAPED) | spelling,
                          ev_text(plain) + at, length);
    at += length;
  }
  EvValue *result = with_pieces(ev, plain, pieces, string->count);
  ev_release(ev, pieces);
  return result;
}
