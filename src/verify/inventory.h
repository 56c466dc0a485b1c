// The intrinsics and instructions of one state of a root, each with what backs it.
//   def : Pat<(int_x_abs GPR:$a), (PseudoABS $a)>;  // Backs the intrinsic and the pseudo.
#ifndef VERIFY_INVENTORY_H
#define VERIFY_INVENTORY_H

#include "td-eval/evaluate.h"

typedef enum {
  BACKING_TABLE,
  BACKING_MAPPING,
  BACKING_PATTERN,
  BACKING_EXPANSION,
  BACKING_INSERTER,
  BACKING_CXX,
  BACKING_KIND_COUNT
} BackingKind;

// Names are interned throughout.
typedef struct {
  BackingKind kind;
  const char *table;
  const char *column, *value; // For a cell of the item's row: the instruction in it. For patterns
                              // that are lost while others stay, `value` is a form.
  unsigned count;             // Of rows, or of patterns.
  bool is_real;               // The cell's instruction is no pseudo.
  bool is_passive;            // The item is only a cell in the rows of others.
} Backing;

typedef enum { ITEM_INTRINSIC, ITEM_PSEUDO, ITEM_INSTRUCTION } ItemKind;

typedef struct {
  const char *name;
  ItemKind kind;
  const char *prefix;  // An intrinsic's `TargetPrefix`, or an instruction's `Namespace`.
  Place place, def;    // The statement that makes it, and within a multiclass the def.
  GPtrArray *backings; // NULL for none.
  // Of an intrinsic. The last two may be NULL.
  const char *ir_name, *builtin;
  GHashTable *forms;
} Item;

typedef struct {
  BackingKind kind;
  const char *name;
  GPtrArray *columns; // As generated; NULL if they are unknown.
  const char *key;    // The column by which a row is looked up. May be NULL.
  GPtrArray *owners;  // The `Item *` of each row, once the generated table is read; before, NULL.
} Table;

typedef struct {
  Arena *arena;
  const char *target; // NULL if the root has none.
  GPtrArray *items, *tables;
  GHashTable *by_name; // Items, by the text of their names.
  // Only for `--nfc` with renames; else NULL.
  const char *registers;      // As `registers_text` gives it.
  GHashTable *asked_operands; // As `mentions_asked_operands` gives them.
} Inventory;

Inventory *inventory_new(Arena *arena);

// Adds the items and the tables. With `with_selection`, also the backing that the records show:
// patterns, expansions and inserters.
void inventory_read(Inventory *inventory, const Evaluation *evaluation, bool with_selection);

// Counts once more if the item has an equal one.
void inventory_back(Inventory *inventory, Item *item, Backing backing);

// A bit for each kind that backs the item, which may be NULL.
unsigned item_kinds(const Item *item);

#endif
