#include "td-eval/sets.h"

#include "base/patterns.h"
#include "td-eval/text.h"

enum { LONGEST_SEQUENCE = 1 << 16, DEEPEST_SET = 64 };

// tblgen hands the format to printf.
char *ev_sequence_name(const char *format, int64_t number) {
  Match hole = match_begin(format);
  if (!match_next(&hole, "%(0?)(\\d?)([udixX])"))
    return g_strdup(format);
  char conversion = format[hole.start[3]];
  int width = hole.end[2] > hole.start[2] ? format[hole.start[2]] - '0' : 0;
  g_autofree char *digits = conversion == 'x'   ? g_strdup_printf("%x", (unsigned)number)
                            : conversion == 'X' ? g_strdup_printf("%X", (unsigned)number)
                                                : g_strdup_printf("%u", (unsigned)number);
  g_autofree char *padding = g_strnfill((gsize)MAX(width - (int)strlen(digits), 0),
                                        hole.end[1] > hole.start[1] ? '0' : ' ');
  return g_strdup_printf("%.*s%s%s%s", hole.start[0], format, padding, digits,
                         format + hole.end[0]);
}

static int64_t number_at(const EvValue *dag, uint32_t argument, int64_t fallback) {
  if (2 * argument < dag->count)
    ev_as_int(dag->items[(size_t)2 * argument], &fallback);
  return CLAMP(fallback, -LONGEST_SEQUENCE, LONGEST_SEQUENCE);
}

GArray *ev_sequence_numbers(const EvValue *dag) {
  int64_t first = number_at(dag, 2, 0);
  int64_t last = number_at(dag, 3, 0);
  int64_t stride = MAX(ABS(number_at(dag, 4, 1)), 1) * (first <= last ? 1 : -1);
  GArray *numbers = g_array_new(false, false, sizeof(int64_t));
  for (int64_t at = first; stride > 0 ? at <= last : at >= last; at += stride)
    g_array_append_val(numbers, at);
  return numbers;
}

typedef struct {
  Arena *arena;
  char **fields;
  GHashTable *known; // A value -> the interned names in its set.
  unsigned depth;
} SetReader;

static const GPtrArray *members_of(SetReader *reader, const EvValue *value);

static void add_def(SetReader *reader, const EvRecord *def, GPtrArray *names) {
  const EvValue *inner = NULL;
  for (char **field = reader->fields; *field && !inner; field++)
    inner = ev_record_value(def, *field);
  bool has_tuples =
      inner && inner->kind == EV_LIST && inner->count && inner->items[0]->kind == EV_DAG;
  guint tuples = G_MAXUINT;
  for (uint32_t i = 0; has_tuples && i < inner->count; i++)
    tuples = MIN(tuples, members_of(reader, inner->items[i])->len);
  for (guint i = 0; has_tuples && i < tuples; i++)
    g_ptr_array_add(
        names, (char *)intern_string(arena_printf(reader->arena, "%s %u", ev_text(def->name), i)));
  if (inner && inner->kind == EV_DAG)
    g_ptr_array_extend(names, (GPtrArray *)members_of(reader, inner), NULL, NULL);
  else if (!has_tuples)
    g_ptr_array_add(names, (char *)intern_string(ev_text(def->name)));
}

static bool is_kept(SetReader *reader, const EvValue *dag, const char *verb, const char *name,
                    int64_t index) {
  int64_t amount = number_at(dag, 2, 1);
  if (!strcmp(verb, "shl") || !strcmp(verb, "trunc"))
    return (index < amount) == (*verb == 't');
  if (!strcmp(verb, "decimate"))
    return amount > 0 && index % amount == 0;
  bool is_in_rest = false;
  for (uint32_t i = 4; i < dag->count; i += 2)
    is_in_rest |= g_ptr_array_find((GPtrArray *)members_of(reader, dag->items[i]), name, NULL);
  return is_in_rest == !strcmp(verb, "and");
}

static void add_dag(SetReader *reader, const EvValue *dag, GPtrArray *names) {
  const EvValue *head = dag->items[0];
  const char *verb = head->kind == EV_DEF ? ev_text(((const EvRecord *)head->pointer)->name) : "";
  if (!strcmp(verb, "sequence") && dag->items[2]->kind == EV_STRING) {
    g_autoptr(GArray) numbers = ev_sequence_numbers(dag);
    for (guint i = 0; i < numbers->len; i++) {
      g_autofree char *name =
          ev_sequence_name(ev_text(dag->items[2]), g_array_index(numbers, int64_t, i));
      g_ptr_array_add(names, (char *)intern_string(name));
    }
    return;
  }
  const GPtrArray *first = members_of(reader, dag->items[2]);
  bool is_filter = pattern_matches("^(sub|and|shl|trunc|decimate)$", verb);
  int64_t turn = !strcmp(verb, "rotl") - !strcmp(verb, "rotr");
  int64_t count = first->len;
  for (int64_t i = 0; i < count; i++) {
    char *name = first->pdata[((i + turn * number_at(dag, 2, 0)) % count + count) % count];
    if (!is_filter || is_kept(reader, dag, verb, name, i))
      g_ptr_array_add(names, name);
  }
  for (uint32_t i = 4; !is_filter && i < dag->count; i += 2)
    g_ptr_array_extend(names, (GPtrArray *)members_of(reader, dag->items[i]), NULL, NULL);
}

static const GPtrArray *members_of(SetReader *reader, const EvValue *value) {
  bool is_known = g_hash_table_contains(reader->known, value);
  GPtrArray *members = table_list(reader->arena, reader->known, value);
  if (is_known || reader->depth >= DEEPEST_SET)
    return members;
  reader->depth++;
  GPtrArray *names = arena_list(reader->arena);
  if (value->kind == EV_DEF)
    add_def(reader, value->pointer, names);
  else if (value->kind == EV_DAG && value->count > 2)
    add_dag(reader, value, names);
  for (uint32_t i = 0; value->kind == EV_LIST && i < value->count; i++)
    g_ptr_array_extend(names, (GPtrArray *)members_of(reader, value->items[i]), NULL, NULL);
  reader->depth--;
  GHashTable *seen = arena_table(reader->arena);
  EACH(char, name, names)
    if (g_hash_table_add(seen, name))
      g_ptr_array_add(members, name);
  return members;
}

const GPtrArray *ev_set_members(Arena *arena, const EvValue *set, const char *fields) {
  g_auto(GStrv) names = g_strsplit(fields, ",", -1);
  return members_of(&(SetReader){arena, names, arena_table(arena)}, set);
}

unsigned ev_set_size(const EvValue *set, const char *fields) {
  g_autoptr(Arena) arena = arena_new();
  return ev_set_members(arena, set, fields)->len;
}
