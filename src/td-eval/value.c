#include "td-eval/state.h"

#include <stddef.h>
#include <string.h>

static inline uint64_t mix(uint64_t hash, uint64_t word) {
  hash = (hash ^ word) * 0x9E3779B97F4A7C15ULL;
  return hash ^ hash >> 29;
}

// A string is known by its text. Its pieces, if it has any, already say what that is.
static bool is_bare_string(const EvKey *key) { return key->kind == EV_STRING && key->count == 0; }

static uint32_t hash_of(const EvKey *key) {
  uint64_t hash =
      mix(mix(key->kind << 8 | key->variant, (uintptr_t)key->type), (uint64_t)key->integer);
  if (is_bare_string(key)) {
    for (size_t at = 0, length = (size_t)key->integer; at < length; at += sizeof(uint64_t)) {
      uint64_t word = 0;
      memcpy(&word, (const char *)key->pointer + at, MIN(sizeof word, length - at));
      hash = mix(hash, word);
    }
  } else {
    hash = mix(hash, (uintptr_t)key->pointer);
  }
  // Bits have many items, and this keeps the chain of dependent multiplications short.
  uint64_t sum = 0;
  for (size_t i = 0; i < key->count; i++)
    sum = (sum << 7 | sum >> 57) + (uintptr_t)key->items[i] * 0xD6E8FEB86659FD93ULL;
  return (uint32_t)mix(mix(hash, sum), key->count);
}

static bool has_key(const EvValue *value, const EvKey *key) {
  if (value->kind != key->kind || value->count != key->count || value->integer != key->integer ||
      value->type != key->type || value->variant != key->variant)
    return false;
  if (is_bare_string(key))
    return !memcmp(value->pointer, key->pointer, (size_t)key->integer);
  return value->pointer == key->pointer &&
         (!key->count || !memcmp(value->items, key->items, key->count * sizeof(EvValue *)));
}

// An entry has a few bits of its hash below its address, so most misses touch no value.
enum { TAG_MASK = 7 };
static uintptr_t tag_of(uint32_t hash) { return hash >> 29; }
static EvValue *value_in(char *entry) { return (EvValue *)(entry - ((uintptr_t)entry & TAG_MASK)); }

static void insert(Ev *ev, EvValue *value) {
  size_t at = value->hash;
  while (ev->table[at &= ev->table_size - 1])
    at++;
  ev->table[at] = (char *)value + tag_of(value->hash);
}

static void grow_table(Ev *ev) {
  char **old = ev->table;
  size_t old_size = ev->table_size;
  ev->table_size *= 4;
  ev->table = ARENA_ARRAY(ev->arena, char *, ev->table_size);
  for (size_t i = 0; i < old_size; i++)
    if (old[i])
      insert(ev, value_in(old[i]));
}

static EvValue *plain_twin(Ev *ev, EvValue *value, EvKey key) {
  // A traced string shares the text of the plain one.
  if (value->kind == EV_STRING && value->count)
    return (EvValue *)((char *)key.pointer - offsetof(EvValue, items));
  bool has_origins = false;
  for (size_t i = 0; i < key.count && value->kind != EV_PIECE; i++)
    has_origins |= key.items[i] && key.items[i]->plain != key.items[i];
  if (!has_origins)
    return value;
  EvValue **items = ev_scratch(ev, key.count);
  for (size_t i = 0; i < key.count; i++)
    items[i] = key.items[i] ? key.items[i]->plain : NULL;
  key.items = items;
  EvValue *plain = ev_make(ev, key);
  ev_release(ev, items);
  return plain;
}

static EvValue *create(Ev *ev, const EvKey *key, uint32_t hash) {
  size_t text_size = is_bare_string(key) ? (size_t)key->integer + 1 : 0;
  EvValue *value = ev_alloc(ev, sizeof(EvValue) + key->count * sizeof(EvValue *) + text_size);
  *value = (EvValue){.mask = key->mask,
                     .type = key->type,
                     .kind = (uint8_t)key->kind,
                     .variant = (uint8_t)key->variant,
                     .count = (uint32_t)key->count,
                     .hash = hash,
                     .pointer = text_size ? memcpy(value->items, key->pointer, text_size - 1)
                                          : key->pointer,
                     .integer = key->integer};
  bool is_concrete = key->kind <= EV_DAG || key->kind == EV_PIECE;
  bool is_container = key->kind == EV_LIST || key->kind == EV_DAG;
  bool has_text = false;
  bool has_operand = false;
  unsigned depth = 0;
  for (size_t i = 0; i < key->count; i++) {
    const EvValue *item = value->items[i] = key->items[i];
    if (!item)
      continue;
    value->mask |= item->mask;
    is_concrete &= item->is_concrete;
    has_text |= item->has_text;
    has_operand |= item->has_operand && (key->kind != EV_DAG || i % 2 == 0);
    depth = MAX(depth, item->depth + 1U);
  }
  if (depth > EV_DEEPEST)
    ev_fail(ev, "a value nests more than %d deep", EV_DEEPEST);
  value->depth = depth & 0xFFF;
  value->has_text = key->kind == EV_STRING || (is_container && has_text);
  value->has_operand = key->kind == EV_STRING || (is_container && has_operand);
  value->is_concrete = is_concrete;
  value->plain = ev->options.is_traced ? plain_twin(ev, value, *key) : value;
  return value;
}

// Most terms that still have a variable are made once and replaced at the next step. Nothing asks
// whether two of them are equal, so they are spared the table and its cache misses.
static bool is_passing(const EvKey *key) {
  if (key->kind < EV_LIST || (key->kind == EV_BIT_OF && key->items[0]->hash))
    return false;
  for (size_t i = 0; i < key->count; i++)
    if (key->items[i] && key->items[i]->mask & ~EV_MASK_PENDING)
      return true;
  return false;
}

// A def and an anonymous name are each asked for only once.
EvValue *ev_make(Ev *ev, EvKey key) {
  if (key.kind == EV_DEF || key.kind == EV_ANONYMOUS || is_passing(&key))
    return create(ev, &key, 0);
  uint32_t hash = hash_of(&key);
  char *entry = NULL;
  for (size_t at = hash; (entry = ev->table[at &= ev->table_size - 1]); at++)
    if (((uintptr_t)entry & TAG_MASK) == tag_of(hash) && value_in(entry)->hash == hash &&
        has_key(value_in(entry), &key))
      return value_in(entry);
  EvValue *value = create(ev, &key, hash);
  if (++ev->value_count * 3 > ev->table_size * 2)
    grow_table(ev);
  insert(ev, value);
  return value;
}

EvValue *ev_make_on(Ev *ev, EvValue *host, EvKey key) {
  if (!host->memo)
    return host->memo = create(ev, &key, 0);
  return has_key(host->memo, &key) ? host->memo : ev_make(ev, key);
}

EvValue *ev_remake(Ev *ev, const EvValue *value, EvValue *const *items) {
  return ev_make(ev, (EvKey){value->kind, value->variant, value->type, value->pointer,
                             value->integer, items, value->count});
}

EvValue *ev_int(Ev *ev, int64_t integer) {
  EvValue *large = NULL;
  EvValue **known = integer >= 0 && integer < EV_SMALL_INTS ? &ev->small_ints[integer] : &large;
  if (!*known)
    *known = ev_make(ev, (EvKey){EV_INT, .type = ev->integer, .integer = integer});
  return *known;
}

EvValue *ev_bits(Ev *ev, EvValue *const *bits, size_t count) {
  return ev_make(ev, (EvKey){EV_BITS, .type = ev_type_bits(ev, (uint32_t)count), .items = bits,
                             .count = count});
}

EvValue *ev_list(Ev *ev, EvValue *const *items, size_t count, EvType *element) {
  return ev_make(
      ev, (EvKey){EV_LIST, .type = ev_type_list(ev, element), .items = items, .count = count});
}

EvValue *ev_dag(Ev *ev, EvValue *const *pairs, size_t count) {
  return ev_make(
      ev, (EvKey){EV_DAG, ev->dialect >= 22, .type = ev->dag, .items = pairs, .count = count});
}

EvValue *ev_named_variable(Ev *ev, const char *name, EvType *type) {
  unsigned bit = EV_CLASS_BITS + EV_MULTICLASS_BITS + ev_shape_hash(name) % EV_NAMED_BITS;
  return ev_make(ev, (EvKey){EV_VARIABLE, .type = type, .pointer = name, .mask = 1ULL << bit});
}
