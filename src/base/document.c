#include "base/document.h"

#include "base/words.h"

#include <string.h>
#include <yaml.h>

enum {
  LONGEST_COUNTED_LINE = 4096,
  DEEPEST_NESTING = 64,
  MOST_KEYS = 10000,
  MOST_REPEATED = 100000
};

typedef struct {
  Arena *arena;
  const Source *source;
  Diagnostics *diagnostics;
  yaml_parser_t parser;
  yaml_event_t event;
  GHashTable *anchors;
  size_t repeated; // The values that aliases stand for. Each reader walks them again.
} Reader;

// libyaml counts characters, and places count bytes.
static Place place_of(const Reader *reader, yaml_mark_t mark) {
  const Source *source = reader->source;
  Place line = source_line(source, (uint32_t)MIN(mark.line + 1, source->line_count));
  const char *at = place_text(line);
  // Counting characters along one endless line of JSON would take quadratic time.
  size_t uncounted = line.length > LONGEST_COUNTED_LINE ? MIN(mark.column, line.length) : 0;
  at += uncounted;
  for (size_t i = uncounted; i < mark.column && at < source->text + place_end(line); i++)
    at = g_utf8_next_char(at);
  return (Place){source, MIN((uint32_t)(at - source->text), place_end(line)), 0};
}

static bool advance(Reader *reader) {
  yaml_event_delete(&reader->event);
  if (yaml_parser_parse(&reader->parser, &reader->event))
    return true;
  const yaml_parser_t *parser = &reader->parser;
  bool is_encoding = parser->error == YAML_READER_ERROR;
  Place place = place_of(reader, parser->problem_mark);
  if (is_encoding)
    place.offset = (uint32_t)MIN(parser->problem_offset, reader->source->length);
  diag_invalid(reader->diagnostics, place, INVALID_YAML, parser->problem);
  if (is_encoding)
    diag_note(reader->diagnostics, NOWHERE, SAVE_AS_UTF8);
  else if (*place_text(place) == '\t')
    diag_note(reader->diagnostics, NOWHERE, INDENT_WITH_SPACES);
  else if (*place_text(place) == '@')
    diag_note(reader->diagnostics, NOWHERE, QUOTE_AT_SIGN);
  else if (parser->context)
    diag_note(reader->diagnostics, place_of(reader, parser->context_mark), YAML_CONTEXT,
              parser->context);
  return false;
}

static Value *read_value(Reader *reader, unsigned depth);

static bool read_items(Reader *reader, Value *parent, unsigned depth) {
  parent->items = arena_list(reader->arena);
  while (advance(reader)) {
    if (reader->event.type == YAML_SEQUENCE_END_EVENT ||
        reader->event.type == YAML_MAPPING_END_EVENT)
      return true;
    Value *item = read_value(reader, depth);
    if (item && parent->kind == VALUE_MAP) {
      const Value *key = item;
      if (!value_expect(key, VALUE_TEXT, reader->diagnostics))
        return false;
      if (parent->items->len == MOST_KEYS) {
        diag_invalid(reader->diagnostics, key->place, TOO_MANY_KEYS, MOST_KEYS);
        return false;
      }
      if (value_get(parent, key->text)) {
        diag_invalid(reader->diagnostics, key->place, DUPLICATE_KEY, key->text);
        diag_note(reader->diagnostics, NOWHERE, REMOVE_DUPLICATE_KEY);
        return false;
      }
      if ((item = advance(reader) ? read_value(reader, depth) : NULL))
        item->key = key;
    }
    if (!item)
      return false;
    g_ptr_array_add(parent->items, item);
  }
  return false;
}

static bool count_repeated(Reader *reader, const Value *value, unsigned depth) {
  bool fits = ++reader->repeated <= MOST_REPEATED && depth < DEEPEST_NESTING;
  EACH(const Value, item, value->items)
    fits = fits && count_repeated(reader, item, depth + 1);
  return fits;
}

static Value *read_alias(Reader *reader, Value *value, unsigned depth) {
  const Value *target = g_hash_table_lookup(reader->anchors, reader->event.data.alias.anchor);
  if (!target) {
    diag_invalid(reader->diagnostics, value->place, UNKNOWN_ALIAS);
    diag_note(reader->diagnostics, NOWHERE, QUOTE_ASTERISK);
    return NULL;
  }
  if (!count_repeated(reader, target, depth)) {
    diag_invalid(reader->diagnostics, value->place, TOO_MANY_ALIASES, MOST_REPEATED,
                 DEEPEST_NESTING);
    return NULL;
  }
  *value = *target;
  value->key = NULL;
  return value;
}

static Value *read_value(Reader *reader, unsigned depth) {
  const yaml_event_t *event = &reader->event;
  Value *value = ARENA_NEW(reader->arena, Value);
  value->place = place_of(reader, event->start_mark);
  if (event->type == YAML_ALIAS_EVENT)
    return read_alias(reader, value, depth);
  if (depth == DEEPEST_NESTING) {
    diag_invalid(reader->diagnostics, value->place, YAML_TOO_DEEP, DEEPEST_NESTING);
    return NULL;
  }
  // All three kinds of event start with the anchor.
  const char *anchor = intern_string((const char *)event->data.scalar.anchor);
  if (event->type == YAML_SCALAR_EVENT) {
    value->text = arena_strndup(reader->arena, (const char *)event->data.scalar.value,
                                event->data.scalar.length);
    if (event->end_mark.line == event->start_mark.line)
      value->place.length = place_of(reader, event->end_mark).offset - value->place.offset;
  } else {
    value->kind = event->type == YAML_MAPPING_START_EVENT ? VALUE_MAP : VALUE_LIST;
    if (!read_items(reader, value, depth + 1))
      return NULL;
  }
  if (anchor)
    g_hash_table_insert(reader->anchors, (char *)anchor, value);
  return value;
}

static GPtrArray *read_documents(Reader *reader) {
  GPtrArray *documents = arena_list(reader->arena);
  while (advance(reader)) {
    if (reader->event.type == YAML_STREAM_END_EVENT)
      return documents;
    if (reader->event.type != YAML_DOCUMENT_START_EVENT)
      continue;
    Value *top = advance(reader) ? read_value(reader, 0) : NULL;
    if (!top)
      break;
    g_ptr_array_add(documents, top);
  }
  return NULL;
}

GPtrArray *document_parse(Arena *arena, const Source *source, Diagnostics *diagnostics) {
  Reader reader = {.arena = arena,
                   .source = source,
                   .diagnostics = diagnostics,
                   .anchors = arena_string_table(arena)};
  yaml_parser_initialize(&reader.parser);
  yaml_parser_set_input_string(&reader.parser, (const unsigned char *)source->text, source->length);
  GPtrArray *documents = read_documents(&reader);
  yaml_event_delete(&reader.event);
  yaml_parser_delete(&reader.parser);
  return documents;
}

const Value *document_parse_versioned(Arena *arena, const Source *source, const char *version,
                                      Diagnostics *diagnostics) {
  GPtrArray *documents = document_parse(arena, source, diagnostics);
  if (!documents)
    return NULL;
  if (documents->len > 1) {
    diag_invalid(diagnostics, ((Value *)documents->pdata[1])->place, SECOND_DOCUMENT);
    diag_note(diagnostics, NOWHERE, ONE_DOCUMENT_A_FILE);
    return NULL;
  }
  const Value *top = documents->len ? documents->pdata[0] : NULL;
  const Value *given = top ? value_get(top, "version") : NULL;
  if (!given) {
    diag_invalid(diagnostics, ((Place){source, source->start, 0}), NO_VERSION);
    diag_note(diagnostics, NOWHERE, ADD_VERSION, version);
    return NULL;
  }
  if (g_strcmp0(given->text, version) != 0) {
    diag_invalid(diagnostics, given->place, UNKNOWN_VERSION, given->text ? given->text : "");
    diag_note(diagnostics, NOWHERE, KNOWN_VERSION, version);
    return NULL;
  }
  return top;
}

// Quotes, escapes and indentation only add to what is written, so the rest is found in order.
Place value_place_at(const Value *value, size_t offset) {
  if (!value->place.source)
    return NOWHERE;
  const char *at = place_text(value->place);
  at += *at == '|' || *at == '>' ? strcspn(at, "\n") : *at == '"' || *at == '\'';
  const char *last = NULL;
  for (const char *own = value->text; *own && own <= value->text + offset; own++) {
    if (g_ascii_isspace(*own))
      continue;
    if (!(last = strchr(at, *own)))
      break;
    at = last + 1;
  }
  const Source *source = value->place.source;
  return last ? (Place){source, (uint32_t)(last - source->text), 1} : value->place;
}

static Value *text_value(Arena *arena, const char *text, const char *key) {
  return ARENA_KEEP(arena, Value, VALUE_TEXT, .text = text,
                    .key = key ? text_value(arena, key, NULL) : NULL);
}

Value *value_new_map(Arena *arena) {
  return ARENA_KEEP(arena, Value, VALUE_MAP, .items = arena_list(arena));
}

void value_put(Arena *arena, Value *map, const char *key, const char *text) {
  if (text)
    g_ptr_array_add(map->items, text_value(arena, text, key));
}

void value_put_list(Arena *arena, Value *map, const char *key, const char *const *texts) {
  if (!texts)
    return;
  Value *list = ARENA_KEEP(arena, Value, VALUE_LIST, .items = arena_list(arena),
                           .key = text_value(arena, key, NULL));
  for (; *texts; texts++)
    g_ptr_array_add(list->items, text_value(arena, *texts, NULL));
  g_ptr_array_add(map->items, list);
}

const Value *value_get(const Value *map, const char *key) {
  EACH(const Value, item, map->items)
    if (item->key && !strcmp(item->key->text, key))
      return item;
  return NULL;
}

bool value_expect(const Value *value, ValueKind kind, Diagnostics *diagnostics) {
  static const char *const names[] = {"text", "a list", "'key: value' pairs"};
  if (value->kind == kind)
    return true;
  diag_invalid(diagnostics, value->place, WRONG_VALUE_TYPE, names[kind], names[value->kind]);
  if (kind == VALUE_TEXT)
    diag_note(diagnostics, NOWHERE, QUOTE_BRACKETS);
  return false;
}

bool value_expect_keys(const Value *map, const char *const *keys, Diagnostics *diagnostics) {
  if (!value_expect(map, VALUE_MAP, diagnostics))
    return false;
  bool all_known = true;
  EACH(const Value, item, map->items) {
    if (g_strv_contains(keys, item->key->text))
      continue;
    all_known = false;
    diag_invalid(diagnostics, item->key->place, UNKNOWN_KEY, item->key->text);
    const char *nearest = word_nearest(item->key->text, keys);
    g_autofree char *known = g_strjoinv(", ", (char **)keys);
    if (nearest)
      diag_note(diagnostics, NOWHERE, DID_YOU_MEAN, nearest);
    else
      diag_note(diagnostics, NOWHERE, KNOWN_KEYS, known);
  }
  return all_known;
}

static const char *expect_text(const Value *value, const char *key, Diagnostics *diagnostics) {
  if (!value_expect(value, VALUE_TEXT, diagnostics))
    return NULL;
  if (!*value->text)
    diag_invalid(diagnostics, value->place, MISSING_VALUE, key);
  return *value->text ? value->text : NULL;
}

const char *value_text(const Value *map, const char *key, Diagnostics *diagnostics) {
  const Value *value = value_get(map, key);
  return value ? expect_text(value, key, diagnostics) : NULL;
}

bool value_flag(const Value *map, const char *key, Diagnostics *diagnostics) {
  const char *text = value_text(map, key, diagnostics);
  if (text && strcmp(text, "true") != 0 && strcmp(text, "false") != 0)
    diag_invalid(diagnostics, value_get(map, key)->place, NOT_A_BOOLEAN, key);
  return text && !strcmp(text, "true");
}

GPtrArray *value_texts(Arena *arena, const Value *map, const char *key, Diagnostics *diagnostics) {
  const Value *value = value_get(map, key);
  if (!value)
    return NULL;
  GPtrArray *texts = arena_list(arena);
  if (value->kind != VALUE_LIST && expect_text(value, key, diagnostics))
    g_ptr_array_add(texts, (char *)value->text);
  if (value->kind == VALUE_LIST)
    EACH(const Value, item, value->items)
      if (expect_text(item, key, diagnostics))
        g_ptr_array_add(texts, (char *)item->text);
  return texts;
}

const char *document_quote(Arena *arena, const char *text) {
  if (g_regex_match_simple("^[A-Za-z_](?:[\\w./-]|:+\\w)*$", text,
                           G_REGEX_RAW | G_REGEX_DOLLAR_ENDONLY, 0))
    return text;
  GString *quoted = g_string_append_c(arena_string(arena), '"');
  for (; *text; text++) {
    if (g_ascii_iscntrl(*text))
      g_string_append_printf(quoted, "\\x%02x", *text);
    else
      g_string_append_printf(quoted, *text == '"' || *text == '\\' ? "\\%c" : "%c", *text);
  }
  return g_string_append_c(quoted, '"')->str;
}

const char *document_library(Arena *arena) {
  return arena_printf(arena, "libyaml %s", yaml_get_version_string());
}
