#include "diff/content.h"

#include "base/patterns.h"
#include "base/words.h"
#include "td-eval/text.h"

#define NUMBERED "anonymous_"

struct Content {
  Arena *arena;
  const NameMap *map;
  bool is_old;
  uint32_t walk;
  GHashTable *old_words;   // A renamed word -> what it was.
  GHashTable *blurred;     // The same for words that both sides have, and that only may be renamed.
  GHashTable *field_names; // A shape -> the hash of each field's name.
};

static uint64_t mix(uint64_t hash, uint64_t more) {
  hash = (hash ^ (hash >> 29) ^ more) * 0x9E3779B97F4A7C15ULL;
  return hash ^ (hash >> 32);
}

static void add_words(GHashTable *words, const char *text) {
  while (*text) {
    size_t length = word_length(text);
    if (length)
      g_hash_table_add(words, (char *)intern(text, length));
    text += MAX(length, 1);
  }
}

static void add_words_of(GHashTable *words, uint32_t walk, const EvValue *value) {
  if (!value || !ev_walk_is_first(walk, value))
    return;
  if (value->kind == EV_STRING)
    add_words(words, ev_text(value));
  for (uint32_t i = 0; value->kind != EV_STRING && i < value->count; i++)
    add_words_of(words, walk, value->items[i]);
}

static GHashTable *words_of(Arena *arena, const Evaluation *evaluation) {
  GHashTable *words = arena_string_table(arena);
  GHashTable *shapes = arena_table(arena);
  uint32_t walk = ev_walk_start(evaluation);
  EACH(const EvRecord, class, evaluation->classes)
    add_words(words, ev_text(class->name));
  EACH(const EvRecord, def, evaluation->defs) {
    add_words(words, ev_text(def->name));
    EACH(const EvField, field, g_hash_table_add(shapes, def->shape) ? def->shape->fields : NULL)
      add_words(words, field->name);
    for (guint i = 0; i < def->shape->fields->len; i++)
      add_words_of(words, walk, def->values[i]);
  }
  return words;
}

static void find_renamed(Content *content, const Evaluation *const evaluations[2]) {
  GHashTable *old = words_of(content->arena, evaluations[0]);
  GHashTable *new = words_of(content->arena, evaluations[1]);
  EACH(char, word, table_keys(content->arena, new)) {
    bool is_shared = false;
    const char *back = name_map_back(content->map, content->arena, word, old, new, &is_shared);
    if (back)
      g_hash_table_insert(is_shared ? content->blurred : content->old_words, word,
                          (char *)intern_string(back));
  }
}

void content_open(Arena *arena, const Evaluation *const evaluations[2], const NameMap *map,
                  Content *contents[2]) {
  GHashTable *blurred = arena_table(arena);
  for (int side = 0; side < 2; side++)
    contents[side] = ARENA_KEEP(arena, Content, .arena = arena, .map = map, .is_old = side == 0,
                                .old_words = arena_table(arena), .blurred = blurred,
                                .field_names = arena_table(arena));
  if (!name_map_is_empty(map) && evaluations[0] && evaluations[1])
    find_renamed(contents[1], evaluations);
  for (int side = 0; side < 2; side++) {
    contents[side]->walk = evaluations[side] ? ev_walk_start(evaluations[side]) : 0;
    // In this order, a chain of anonymous records needs no deep recursion.
    EACH(const EvRecord, def, evaluations[side] ? evaluations[side]->defs : NULL)
      content_of_value(contents[side], def->self);
  }
}

const char *content_name(const Content *content, const char *name) {
  const char *old = g_hash_table_lookup(content->old_words, name = intern_string(name));
  return old ? old : name;
}

static uint64_t hash_bytes(uint64_t hash, const char *text, size_t length) {
  for (size_t i = 0; i < length; i++)
    hash = (hash ^ (uint8_t)text[i]) * 0x100000001B3ULL;
  return hash;
}

static uint64_t hash_text(const Content *content, const char *text) {
  bool has_renames = !name_map_is_empty(content->map);
  if (!has_renames && !strstr(text, NUMBERED))
    return hash_bytes(1, text, strlen(text));
  g_autoptr(Arena) scratch = arena_new();
  text = name_map_phrases(content->map, scratch, text, content->is_old);
  text = pattern_replace(scratch, NUMBERED "\\d+", text, NUMBERED);
  uint64_t hash = 1;
  while (*text) {
    size_t length = MAX(word_length(text), 1);
    const char *word = intern(text, length);
    const char *old = g_hash_table_lookup(content->blurred, word);
    old = old ? old : content_name(content, word);
    hash = hash_bytes(hash, old, strlen(old));
    text += length;
  }
  return hash;
}

bool content_is_anonymous(const EvRecord *record) {
  return record->is_anonymous || strstr(ev_text(record->name), NUMBERED);
}

static uint64_t hash_head(Content *content, const EvValue *value) {
  switch (value->kind) {
  case EV_STRING:
    return hash_text(content, ev_text(value));
  case EV_DEF:
    return content_is_anonymous(value->pointer)
               ? content_of_record(content, value->pointer)
               : hash_text(content, ev_text(((const EvRecord *)value->pointer)->name));
  case EV_VARIABLE:
  case EV_FIELD_OF:
    return hash_text(content, value->pointer);
  case EV_OPERATION:
    return value->variant;
  case EV_ANONYMOUS:
    return 0;
  default:
    return (uint64_t)value->integer;
  }
}

uint64_t content_of_value(Content *content, const EvValue *value) {
  if (!value)
    return 0;
  if (!ev_walk_is_first(content->walk, value))
    return GPOINTER_TO_SIZE(value->memo);
  // A record may have itself among its values.
  ((EvValue *)value)->memo = NULL;
  uint64_t hash = mix(mix(0, value->kind + 1U), hash_head(content, value));
  for (uint32_t i = 0; value->kind != EV_STRING && i < value->count; i++)
    hash = mix(hash, content_of_value(content, value->items[i]));
  ((EvValue *)value)->memo = GSIZE_TO_POINTER(hash);
  return GPOINTER_TO_SIZE(value->memo);
}

// After the hashes of the fields' names comes that of the classes.
static const uint64_t *hashes_of(Content *content, const EvShape *shape) {
  uint64_t *hashes = g_hash_table_lookup(content->field_names, shape);
  if (hashes)
    return hashes;
  guint count = shape->fields->len;
  hashes = ARENA_ARRAY(content->arena, uint64_t, count + 1);
  for (guint i = 0; i < count; i++)
    hashes[i] = mix(0, hash_text(content, ev_shape_field(shape, i)->name));
  EACH(const EvRecord, class, shape->classes)
    hashes[count] += mix(0, hash_text(content, ev_text(class->name)));
  g_hash_table_insert(content->field_names, (EvShape *)shape, hashes);
  return hashes;
}

uint64_t content_of_classes(Content *content, const EvRecord *record) {
  return hashes_of(content, record->shape)[record->shape->fields->len];
}

uint64_t content_of_record(Content *content, const EvRecord *record) {
  const uint64_t *names = hashes_of(content, record->shape);
  uint64_t hash = content_of_classes(content, record);
  for (guint i = 0; i < record->shape->fields->len; i++)
    hash += mix(names[i], content_of_value(content, record->values[i]));
  return hash;
}
