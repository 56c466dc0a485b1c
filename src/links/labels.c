#include "links/labels.h"

#include "base/words.h"
#include "edit/respell.h"
#include "links/cache.h"
#include "program/evaluations.h"

#include <string.h>

typedef struct {
  const char *name;
  Usage *groups;            // Only as a union-find of places.
  GArray *places;           // Of the current record.
  GHashTable *without_name; // Values that are known not to have the name.
  const EvRecord *record;
  bool has_label;
  const LinkTable *table;
  const LinkRow *entering; // Set while it reads the records within a record.
  GHashTable *inner_links; // Place -> the id of the row that has led to it.
} Grouper;

static void join(Usage *groups, Place a, Place b) {
  if (a.source && b.source)
    usage_join(groups, usage_add(groups, a, ROLE_USE), usage_add(groups, b, ROLE_USE));
}

// The argument of the dag that has this label, which the label follows; NULL if none has. An
// operand may name its parts, as in `(ins (MEMrr $rs1, $rs2):$addr)`.
static EvValue *const *find_labelled(const EvValue *dag, const char *label, size_t length) {
  for (uint32_t i = 2; dag && dag->kind == EV_DAG && i < dag->count; i += 2) {
    const EvValue *own = dag->items[i + 1];
    if (own->kind == EV_STRING && ev_length(own) == length && !memcmp(ev_text(own), label, length))
      return &dag->items[i];
    EvValue *const *part = find_labelled(dag->items[i], label, length);
    if (part)
      return part;
  }
  return NULL;
}

// In `$addr.base`, the second name is a label within the class of the operand `addr`.
static void join_part(const Grouper *grouper, const char *text, const char *dot, Place use) {
  const LinkConventions *conventions = &grouper->table->conventions;
  const char *label = dot;
  while (label > text && is_word_char(label[-1]))
    label--;
  if (label == text || label[-1] != '$')
    return;
  EACH(const char, list, conventions->operand_lists) {
    EvValue *const *operand =
        find_labelled(ev_record_value(grouper->record, list), label, (size_t)(dot - label));
    const EvValue *class = !operand                     ? NULL
                           : operand[0]->kind == EV_DAG ? operand[0]->items[0]
                                                        : operand[0];
    if (!class || class->kind != EV_DEF)
      continue;
    EvValue *const *part = find_labelled(ev_record_value(class->pointer, conventions->sub_operands),
                                         grouper->name, strlen(grouper->name));
    if (part)
      join(grouper->groups, use, traced_origin(part[1], 0, strlen(grouper->name)));
  }
}

static bool collect_string(Grouper *grouper, const EvValue *string) {
  const char *text = ev_text(string);
  size_t length = strlen(grouper->name);
  bool has_any = false;
  for (const char *at = text; (at = strstr(at, grouper->name)); at++) {
    if (at == text || is_word_char(at[length]))
      continue;
    Place origin = traced_origin(string, (size_t)(at - text), length);
    if (grouper->entering && origin.source)
      g_hash_table_insert(grouper->inner_links, place_keep(grouper->groups->arena, origin),
                          (char *)grouper->entering->id);
    if (at[-1] == '$' || (at[-1] == '{' && at - text > 1 && at[-2] == '$'))
      g_array_append_val(grouper->places, origin);
    else if (at[-1] == '.')
      join_part(grouper, text, at - 1, origin);
    has_any = true;
  }
  return has_any;
}

// Returns whether the value has the name anywhere.
static bool collect(Grouper *grouper, const EvValue *value) {
  if (value->kind == EV_STRING)
    return collect_string(grouper, value);
  const EvRecord *inner = value->kind == EV_DEF && grouper->entering ? value->pointer : NULL;
  if (inner && inner->is_instance) {
    bool has_any = false;
    for (uint32_t position = 0; position < inner->shape->fields->len; position++)
      has_any |= collect(grouper, inner->values[position]);
    return has_any;
  }
  if ((value->kind != EV_DAG && value->kind != EV_LIST) || !value->count ||
      (!grouper->entering && g_hash_table_contains(grouper->without_name, value)))
    return false;
  bool has_any = false;
  for (uint32_t i = 0; i < value->count; i++) {
    const EvValue *item = value->items[i];
    if (value->kind == EV_LIST || i % 2 == 0) {
      has_any |= collect(grouper, item);
    } else if (item->kind == EV_STRING && !strcmp(ev_text(item), grouper->name)) {
      Place origin = traced_origin(item, 0, ev_length(item));
      g_array_append_val(grouper->places, origin);
      has_any = grouper->has_label = true;
    }
  }
  if (!has_any)
    g_hash_table_add(grouper->without_name, (EvValue *)value);
  return has_any;
}

// An operation's traits are records of their own, but speak of its operands.
static void collect_inner_records(Grouper *grouper) {
  EACH(const LinkRow, row, grouper->table->rows)
    EACH(const char, class, row->kind == LINK_OPERAND ? row->classes : NULL)
      EACH(const char, field, ev_record_is_a(grouper->record, class) ? row->fields : NULL)
        if (ev_record_value(grouper->record, field)) {
          grouper->entering = row;
          collect(grouper, ev_record_value(grouper->record, field));
        }
  grouper->entering = NULL;
}

static bool is_operand(const Grouper *grouper) {
  EACH(const char, list, grouper->table->conventions.operand_lists)
    if (find_labelled(ev_record_value(grouper->record, list), grouper->name, strlen(grouper->name)))
      return true;
  return false;
}

static void group_root(const TdRoot *root, const Evaluation *evaluation, void *context) {
  (void)root;
  Grouper *grouper = context;
  g_hash_table_remove_all(grouper->without_name);
  EACH(const EvRecord, def, evaluation ? evaluation->defs : NULL) {
    grouper->record = def;
    grouper->has_label = false;
    g_array_set_size(grouper->places, 0);
    for (uint32_t position = 0; position < def->shape->fields->len; position++)
      collect(grouper, def->values[position]);
    if (grouper->has_label)
      collect_inner_records(grouper);
    int field = ev_shape_find(def->shape, grouper->name);
    if (field >= 0 && grouper->has_label && is_operand(grouper)) {
      Place declaration = td_site_place(ev_shape_field(def->shape, (uint32_t)field)->decl->site);
      g_array_append_val(grouper->places, declaration);
    }
    // The strings of a helper class are tied only by the records that take them.
    Place first = NOWHERE;
    for (guint i = 0; grouper->has_label && !def->is_instance && i < grouper->places->len; i++) {
      first = first.source ? first : g_array_index(grouper->places, Place, i);
      join(grouper->groups, first, g_array_index(grouper->places, Place, i));
    }
  }
}

static bool is_label_use(const Occurrence *occurrence) {
  const char *text = place_text(occurrence->place);
  return occurrence->role == ROLE_LABEL ||
         (occurrence->role == ROLE_STRING &&
          (text[-1] == '$' || (text[-1] == '{' && text[-2] == '$')));
}

// What no evaluation reaches is tied by its def or its class.
static void group_by_statement(Program *program, Usage *groups, const Usage *usage) {
  GHashTable *first_in = arena_table(program_arena(program));
  EACH(Occurrence, occurrence, usage->occurrences) {
    if (!is_label_use(occurrence) || usage_at(groups, occurrence->place))
      continue;
    const TdNode *node = td_node_at(td_project_file(program_td(program), occurrence->place.source),
                                    occurrence->place.offset);
    while (node->up && node->role != TD_AS_BODY)
      node = td_parent(node);
    if (td_parent(node) && (td_parent(node)->kind == TD_DEF || td_parent(node)->kind == TD_CLASS))
      node = td_parent(node);
    if (!g_hash_table_contains(first_in, node))
      g_hash_table_insert(first_in, (TdNode *)node, &occurrence->place);
    join(groups, *(Place *)g_hash_table_lookup(first_in, node), occurrence->place);
  }
}

static GPtrArray *find_links(Program *program, const char *name, const GPtrArray *sources) {
  Arena *arena = program_arena(program);
  g_autoptr(GArray) places = g_array_new(false, false, sizeof(Place));
  Grouper grouper = {name,
                     usage_new(arena, name, LANGUAGE_TABLEGEN),
                     places,
                     arena_table(arena),
                     .table = program_link_table(program),
                     .inner_links = place_table(arena)};
  traced_each(program, program_affected_roots(program, sources), group_root, &grouper);
  const Usage *usage = program_usage(program, name, LANGUAGE_TABLEGEN);
  group_by_statement(program, grouper.groups, usage);
  usage_finish(grouper.groups);

  GPtrArray *links = arena_list(arena);
  EACH(const Symbol, group, grouper.groups->symbols) {
    Link *link = ARENA_KEEP(arena, Link, .anchors = arena_list(arena));
    EACH(const Occurrence, member, group->occurrences)
      g_ptr_array_add(link->anchors,
                      ARENA_KEEP(arena, Anchor, .place = member->place,
                                 .reason = usage_symbol_at(usage, member->place)
                                               ? REASON(ENCODES_OPERAND)
                                               : REASON(SAME_OPERAND),
                                 .link = g_hash_table_lookup(grouper.inner_links, &member->place)));
    g_ptr_array_add(links, link);
  }
  return links;
}

GPtrArray *labels_links(Program *program, const char *name, const GPtrArray *sources) {
  g_autoptr(GString) question = g_string_new(name);
  EACH(const TdRoot, root, program_affected_roots(program, sources))
    g_string_append_printf(question, " %s", root->path);
  char *key = (char *)intern_string(question->str);
  if (!g_hash_table_contains(link_cache(program)->labels, key))
    g_hash_table_insert(link_cache(program)->labels, key, find_links(program, name, sources));
  return g_hash_table_lookup(link_cache(program)->labels, key);
}

typedef struct {
  const Plan *plan;
  GHashTable *labels; // A new name -> the label that gets it.
  GString *text;
  const EvValue *first, *second;
} LabelCheck;

static void check_value(LabelCheck *check, const EvValue *value) {
  for (uint32_t i = 0; (value->kind == EV_DAG || value->kind == EV_LIST) && i < value->count; i++) {
    const EvValue *item = value->items[i];
    if (value->kind == EV_LIST || i % 2 == 0 || item->kind != EV_STRING) {
      check_value(check, item);
      continue;
    }
    respell_string(g_string_truncate(check->text, 0), check->plan, item);
    const char *name = intern_string(check->text->str);
    const EvValue *other = g_hash_table_lookup(check->labels, name);
    g_hash_table_insert(check->labels, (char *)name, (EvValue *)item);
    if (other && !check->first && strcmp(ev_text(other), ev_text(item)) != 0) {
      check->first = strcmp(ev_text(item), name) != 0 ? item : other;
      check->second = check->first == item ? other : item;
    }
  }
}

void labels_check(const Evaluation *evaluation, const Plan *plan, Diagnostics *diagnostics) {
  g_autoptr(Arena) arena = arena_new();
  LabelCheck check = {plan, arena_table(arena), arena_string(arena)};
  EACH(const EvRecord, def, evaluation->defs) {
    g_hash_table_remove_all(check.labels);
    for (uint32_t position = 0; !def->is_instance && position < def->shape->fields->len; position++)
      check_value(&check, def->values[position]);
    if (!check.first)
      continue;
    Place other = traced_origin(check.second, 0, ev_length(check.second));
    other = other.source ? other : ev_step_place(def->steps);
    diag_refuse(diagnostics, traced_origin(check.first, 0, ev_length(check.first)), LABEL_COLLIDES,
                ev_text(check.first), ev_text(check.second), other.source->path, place_line(other));
    diag_note(diagnostics, ev_step_place(def->steps), LABELS_SHARE_RECORD, ev_text(def->name));
    return;
  }
}
