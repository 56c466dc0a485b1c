#include "verify/inventory.h"

#include "td-eval/text.h"
#include "verify/forms.h"

#include <string.h>

typedef enum {
  IS_INSTRUCTION,
  IS_INTRINSIC,
  IS_PATTERN,
  IS_FRAGMENT,
  IS_EXPANSION,
  IS_TABLE,
  IS_MAPPING,
  IS_TARGET,
} Trait;

typedef struct {
  Inventory *inventory;
  GHashTable *traits;  // Shape -> a bit for each Trait.
  GHashTable *items;   // Record -> Item.
  GHashTable *seen;    // The items and fragments within the pattern that is being read.
  GHashTable *is_dead; // A list of predicates -> whether it never holds.
} RecordScan;

Inventory *inventory_new(Arena *arena) {
  return ARENA_KEEP(arena, Inventory, .arena = arena, .items = arena_list(arena),
                    .tables = arena_list(arena), .by_name = arena_string_table(arena));
}

void inventory_back(Inventory *inventory, Item *item, Backing backing) {
  item->backings = item->backings ? item->backings : arena_list(inventory->arena);
  EACH(Backing, known, item->backings)
    if (known->kind == backing.kind && known->table == backing.table &&
        known->column == backing.column && known->is_passive == backing.is_passive) {
      known->count++;
      known->is_real |= backing.is_real;
      return;
    }
  Backing *kept = arena_copy(inventory->arena, &backing, sizeof backing);
  kept->count = 1;
  g_ptr_array_add(item->backings, kept);
}

unsigned item_kinds(const Item *item) {
  unsigned kinds = 0;
  EACH(const Backing, backing, item ? item->backings : NULL)
    kinds |= 1U << backing->kind;
  return kinds;
}

static bool has_trait(const RecordScan *scan, const EvRecord *def, Trait trait) {
  static const char *const classes[] = {
      "Instruction",         "Intrinsic",    "Pattern",      "PatFrags",
      "PseudoInstExpansion", "GenericTable", "InstrMapping", "Target"};
  unsigned *traits = g_hash_table_lookup(scan->traits, def->shape);
  if (!traits) {
    traits = ARENA_NEW(scan->inventory->arena, unsigned);
    for (unsigned i = 0; i < G_N_ELEMENTS(classes); i++)
      *traits |= (unsigned)ev_record_is_a(def, classes[i]) << i;
    // Before LLVM 7 a fragment had no alternatives.
    *traits |= (unsigned)ev_record_is_a(def, "PatFrag") << IS_FRAGMENT;
    g_hash_table_insert(scan->traits, def->shape, traits);
  }
  return *traits >> trait & 1;
}

static bool flag_of(const EvRecord *def, const char *field) {
  const EvValue *value = ev_record_value(def, field);
  int64_t number = 0;
  return value && ev_as_int(value, &number) && number;
}

static const char *text_of(const EvValue *value) {
  return value && value->kind == EV_STRING ? intern_string(ev_text(value)) : intern_string("");
}

static GPtrArray *texts_of(Arena *arena, const EvValue *list) {
  GPtrArray *texts = arena_list(arena);
  for (uint32_t i = 0; list && list->kind == EV_LIST && i < list->count; i++)
    g_ptr_array_add(texts, (char *)text_of(list->items[i]));
  return texts;
}

static const char *ir_name_of(Arena *arena, const EvRecord *def) {
  const char *given = text_of(ev_record_value(def, "LLVMName"));
  const char *name = ev_text(def->name);
  return *given ? given
                : g_strdelimit(arena_printf(arena, "llvm%s", name + strcspn(name, "_")), "_", '.');
}

static void add_item(const RecordScan *scan, const EvRecord *def) {
  Inventory *inventory = scan->inventory;
  bool is_intrinsic = has_trait(scan, def, IS_INTRINSIC);
  // The generic opcodes are the same in every target, and LLVM's own code lowers them.
  if (!is_intrinsic && !strcmp(text_of(ev_record_value(def, "Namespace")), "TargetOpcode"))
    return;
  const EvStep *inner = def->steps;
  while (inner->inner)
    inner = inner->inner;
  Item *item = ARENA_KEEP(
      inventory->arena, Item, .name = text_of(def->name),
      .kind = is_intrinsic               ? ITEM_INTRINSIC
              : flag_of(def, "isPseudo") ? ITEM_PSEUDO
                                         : ITEM_INSTRUCTION,
      .prefix = text_of(ev_record_value(def, is_intrinsic ? "TargetPrefix" : "Namespace")),
      .place = ev_step_place(def->steps), .def = ev_step_place(inner));
  if (is_intrinsic) {
    const EvValue *builtin = ev_record_value(def, "ClangBuiltinName");
    const char *name = text_of(builtin ? builtin : ev_record_value(def, "GCCBuiltinName"));
    item->ir_name = ir_name_of(inventory->arena, def);
    item->builtin = *name ? name : NULL;
  }
  g_ptr_array_add(inventory->items, item);
  g_hash_table_insert(inventory->by_name, (char *)item->name, item);
  g_hash_table_insert(scan->items, (EvRecord *)def, item);
}

// A column of a mapping goes by the values that pick it: "Subtarget = 1".
static GPtrArray *mapping_columns(Arena *arena, const EvRecord *def) {
  const GPtrArray *fields = texts_of(arena, ev_record_value(def, "ColFields"));
  const EvValue *lists = ev_record_value(def, "ValueCols");
  GPtrArray *columns = arena_list(arena);
  g_ptr_array_add(columns, (char *)intern_string(""));
  for (uint32_t i = 0; lists && lists->kind == EV_LIST && i < lists->count; i++) {
    const GPtrArray *values = texts_of(arena, lists->items[i]);
    g_autoptr(GString) label = g_string_new("");
    for (guint j = 0; j < MIN(fields->len, values->len); j++)
      g_string_append_printf(label, "%s%s = %s", j ? ", " : "", (char *)fields->pdata[j],
                             (char *)values->pdata[j]);
    g_ptr_array_add(columns, (char *)intern_string(label->str));
  }
  return columns;
}

static void add_table(Inventory *inventory, const EvRecord *def, BackingKind kind) {
  Arena *arena = inventory->arena;
  const GPtrArray *keys = texts_of(arena, ev_record_value(def, "PrimaryKey"));
  Table *table = ARENA_KEEP(arena, Table, .kind = kind, .name = text_of(def->name),
                            .columns = kind == BACKING_MAPPING
                                           ? mapping_columns(arena, def)
                                           : texts_of(arena, ev_record_value(def, "Fields")),
                            .key = keys->len ? keys->pdata[0] : NULL);
  g_ptr_array_add(inventory->tables, table);
}

// tblgen drops a pattern that has `null_frag`.
static bool is_dropped(const EvValue *value) {
  if (value->kind == EV_DEF)
    return !strcmp(ev_text(((const EvRecord *)value->pointer)->name), "null_frag");
  for (uint32_t i = 0; (value->kind == EV_DAG || value->kind == EV_LIST) && i < value->count; i++)
    if (is_dropped(value->items[i]))
      return true;
  return false;
}

// The dags are those of the pattern itself, not of a fragment that it uses.
typedef struct {
  bool wants_intrinsics, is_in_fragment;
  const EvValue *call, *around;
} PatternPlace;

static void back_named(const RecordScan *scan, const EvValue *value, PatternPlace place) {
  if (value && value->kind == EV_DAG && !place.is_in_fragment)
    place = (PatternPlace){place.wants_intrinsics, false, value, place.call};
  for (uint32_t i = 0;
       value && (value->kind == EV_DAG || value->kind == EV_LIST) && i < value->count; i++)
    back_named(scan, value->items[i], place);
  if (!value || value->kind != EV_DEF)
    return;
  const EvRecord *def = value->pointer;
  Item *item = g_hash_table_lookup(scan->items, def);
  bool is_wanted = item && item->kind == (place.wants_intrinsics ? ITEM_INTRINSIC : ITEM_PSEUDO);
  if ((!is_wanted && !has_trait(scan, def, IS_FRAGMENT)) ||
      !g_hash_table_add(scan->seen, (EvRecord *)def))
    return;
  if (is_wanted) {
    inventory_back(scan->inventory, item, (Backing){BACKING_PATTERN});
    if (place.wants_intrinsics && place.call) {
      item->forms = item->forms ? item->forms : arena_table(scan->inventory->arena);
      forms_add(item->forms, place.call, place.around);
    }
    return;
  }
  place.is_in_fragment = true;
  back_named(scan, ev_record_value(def, "Fragments"), place);
  back_named(scan, ev_record_value(def, "Fragment"), place);
}

static bool never_holds(const RecordScan *scan, const EvRecord *def) {
  const EvValue *predicates = ev_record_value(def, "Predicates");
  if (!g_hash_table_contains(scan->is_dead, predicates))
    g_hash_table_insert(scan->is_dead, (EvValue *)predicates,
                        GINT_TO_POINTER(predicates_never_hold(predicates)));
  return g_hash_table_lookup(scan->is_dead, predicates);
}

static void add_pattern(const RecordScan *scan, const EvRecord *def, const char *field,
                        const EvValue *result) {
  const EvValue *source = ev_record_value(def, field);
  if (!source || source->count == 0 || is_dropped(source) || never_holds(scan, def))
    return;
  g_hash_table_remove_all(scan->seen);
  back_named(scan, source, (PatternPlace){.wants_intrinsics = true});
  g_hash_table_remove_all(scan->seen);
  back_named(scan, result, (PatternPlace){0});
}

static void add_selection(const RecordScan *scan, const EvRecord *def) {
  if (has_trait(scan, def, IS_PATTERN))
    add_pattern(scan, def, "PatternToMatch", ev_record_value(def, "ResultInstrs"));
  if (!has_trait(scan, def, IS_INSTRUCTION))
    return;
  add_pattern(scan, def, "Pattern", def->self);
  Item *item = g_hash_table_lookup(scan->items, def);
  if (item && has_trait(scan, def, IS_EXPANSION))
    inventory_back(scan->inventory, item, (Backing){BACKING_EXPANSION});
  if (item && flag_of(def, "usesCustomInserter"))
    inventory_back(scan->inventory, item, (Backing){BACKING_INSERTER});
}

void inventory_read(Inventory *inventory, const Evaluation *evaluation, bool with_selection) {
  g_autoptr(Arena) scratch = arena_new();
  RecordScan scan = {inventory, arena_table(scratch), arena_table(scratch), arena_table(scratch),
                     arena_table(scratch)};
  EACH(const EvRecord, def, evaluation->defs)
    if (has_trait(&scan, def, IS_INSTRUCTION) || has_trait(&scan, def, IS_INTRINSIC))
      add_item(&scan, def);
    else if (has_trait(&scan, def, IS_TABLE))
      add_table(inventory, def, BACKING_TABLE);
    else if (has_trait(&scan, def, IS_MAPPING))
      add_table(inventory, def, BACKING_MAPPING);
    else if (has_trait(&scan, def, IS_TARGET))
      inventory->target = text_of(def->name);
  EACH(const EvRecord, def, with_selection ? evaluation->defs : NULL)
    add_selection(&scan, def);
}
