#include "td-sema/model.h"

#include <string.h>

const TdNode *td_decl_statement(const TdDecl *decl) {
  return decl->name ? td_parent(decl->site.node) : decl->site.node;
}

const TdUnit *td_top_unit(const TdUnit *unit) {
  return unit->included_at.unit ? td_top_unit(unit->included_at.unit) : unit;
}

bool td_is_skipped(const TdUnit *unit, uint32_t offset) {
  EACH(const Place, arm, unit->skipped)
    if (arm->offset <= offset && offset < place_end(*arm))
      return true;
  return false;
}

const TdRecord *td_record_around(TdSite site) {
  for (const TdNode *node = td_parent(site.node); node; node = td_parent(node)) {
    const TdDecl *decl = td_slot(site.unit, node);
    if (decl)
      return decl->record;
  }
  return NULL;
}

// Tests the record and then each of its classes, until one passes.
typedef bool (*RecordTest)(const TdRecord *record, void *context);

static bool any_in_lineage(const TdRecord *record, RecordTest test, void *context) {
  if (test(record, context))
    return true;
  EACH(const TdRecord, parent, record->parents) {
    if (test(parent, context))
      return true;
    EACH(const TdRecord, ancestor, parent->ancestors)
      if (test(ancestor, context))
        return true;
  }
  return false;
}

typedef struct {
  const char *name;
  const TdDecl *first;
  GPtrArray *all;
} FieldQuery;

static bool take_field(const TdRecord *record, void *context) {
  FieldQuery *query = context;
  TdDecl *field = record->fields ? g_hash_table_lookup(record->fields, query->name) : NULL;
  if (field && query->all)
    list_add_once(query->all, field);
  else
    query->first = field;
  return query->first;
}

const TdDecl *td_record_field(const TdRecord *record, const char *name) {
  FieldQuery query = {name};
  any_in_lineage(record, take_field, &query);
  return query.first;
}

void td_record_fields(const TdRecord *record, const char *name, GPtrArray *found) {
  any_in_lineage(record, take_field, &(FieldQuery){name, .all = found});
}

static bool is_class_named(const TdRecord *record, void *name) {
  return record->decl->kind == TD_DECL_CLASS && !strcmp(record->decl->name, name);
}

bool td_record_derives_from(const TdRecord *record, const char *class_name) {
  return any_in_lineage(record, is_class_named, (void *)class_name);
}

const TdDecl *td_argument_for(TdSite item) {
  if (item.node->kind == TD_NAMED_ARGUMENT) {
    const TdDecl *named = td_slot(item.unit, td_child(item.node, TD_AS_NAME));
    return named && named->kind == TD_DECL_ARGUMENT ? named : NULL;
  }
  const TdDecl *callee = td_slot(item.unit, td_child(td_parent(item.node), TD_AS_NAME));
  if (!callee || !callee->record)
    return NULL;
  TdSite statement = callee->record->statement;
  const TdNode *parameter = td_nth(statement.node, TD_AS_PARAMETER, td_position(item.node));
  return parameter ? td_slot(statement.unit, td_child(parameter, TD_AS_NAME)) : NULL;
}

const TdDecl *td_record_named_by(TdSite site) {
  const TdNode *name = site.node;
  while (td_parent(name)->kind == TD_PASTE)
    name = td_parent(name);
  return name->role == TD_AS_NAME ? td_slot(site.unit, td_parent(name)) : NULL;
}
