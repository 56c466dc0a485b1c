// Compares what backs each item before and after. Untouched trees have items without any backing,
// so only a change counts.
#ifndef VERIFY_BACKING_H
#define VERIFY_BACKING_H

#include "verify/inventory.h"
#include "verify/sheets/name-map.h"

typedef struct {
  const Item *before, *after; // One is NULL for a new or a deleted item.
  GPtrArray *lost, *gained;   // Backing *, of `before` and of `after`. NULL for none.
} ItemChange;

typedef struct {
  unsigned before, after, lost, gained; // Numbers of items.
} Tally;

// The pseudos, or the intrinsics of one prefix.
typedef struct {
  const char *title;
  bool is_own; // If not, it has only the items with backing here, and others may back the rest.
  GPtrArray *changes;
  unsigned population; // After the change.
  Tally any, kinds[BACKING_KIND_COUNT];
} Group;

typedef struct {
  const Table *table;
  unsigned before, after;
} TableRows;

typedef struct {
  GPtrArray *groups;
  GPtrArray *tables;       // TableRows *: those with rows of items, the largest first.
  GPtrArray *instructions; // ItemChange *: real instructions that lost a row or a cell.
} BackingReport;

// The name that an item of `after` had.
const char *backing_old_name(Arena *arena, const Inventory *before, const Inventory *after,
                             const NameMap *map, const Item *item);

// Without `is_primary`, the root only adds tables to another, and owns no item.
BackingReport backing_compare(Arena *arena, const Inventory *before, const Inventory *after,
                              const NameMap *map, bool is_primary);

#endif
