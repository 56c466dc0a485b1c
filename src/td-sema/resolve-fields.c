// A field is only a spelling within a record. Declarations that meet in one record, or that one
// `let` sets, are therefore one symbol.

#include "td-sema/resolve.h"

typedef struct {
  Usage *usage;
  GHashTable *fields_of; // Multiclass -> the fields of the records that it makes.
} Joiner;

static void collect(Joiner *joiner, const TdRecord *record, GPtrArray *fields);

static GPtrArray *fields_of_multiclass(Joiner *joiner, const TdRecord *multiclass) {
  GPtrArray *fields = g_hash_table_lookup(joiner->fields_of, multiclass);
  if (fields)
    return fields;
  fields = table_list(joiner->usage->arena, joiner->fields_of, multiclass);
  EACH(const TdRecord, member, multiclass->members)
    collect(joiner, member, fields);
  collect(joiner, multiclass, fields);
  return fields;
}

static void collect(Joiner *joiner, const TdRecord *record, GPtrArray *fields) {
  td_record_fields(record, joiner->usage->name, fields);
  EACH(const TdRecord, parent, record->parents)
    if (parent->decl->kind == TD_DECL_MULTICLASS)
      EACH(const TdDecl, field, fields_of_multiclass(joiner, parent))
        list_add_once(fields, field);
}

static void meet_surroundings(Usage *usage, const TdRecord *record, const GPtrArray *fields) {
  for (const TdSurrounding *around = record->surrounding; around; around = around->outer) {
    if (around->name != usage->name)
      continue;
    TdSite name = {around->site.unit, td_child(around->site.node, TD_AS_NAME)};
    EACH(const TdDecl, field, fields)
      if (around->site.node->kind == TD_ASSIGNMENT)
        td_resolve_use(usage, name, field);
      else
        usage_add_clash(usage, td_site_place(name), td_site_place(field->site),
                        REASON(LOOP_VARIABLE_AND_FIELD));
  }
}

void td_resolve_fields(Usage *usage, const TdRoot *root) {
  if (!g_hash_table_contains(root->fields, usage->name))
    return;
  Joiner joiner = {usage, arena_table(usage->arena)};
  g_autoptr(GPtrArray) fields = g_ptr_array_new();
  EACH(const TdRecord, record, root->records) {
    if (record->decl->kind == TD_DECL_MULTICLASS)
      continue;
    g_ptr_array_set_size(fields, 0);
    // The defs of a defm are separate records, unless the defm adds a class with the field.
    bool is_one_record = td_record_field(record, usage->name);
    collect(&joiner, record, fields);
    const TdDecl *twin = record->decl->twin;
    if (twin && twin->record && is_one_record)
      collect(&joiner, twin->record, fields);
    for (guint i = 1; is_one_record && i < fields->len; i++)
      usage_join(usage, td_resolve_declaration(usage, fields->pdata[0]),
                 td_resolve_declaration(usage, fields->pdata[i]));
    if (fields->len)
      meet_surroundings(usage, record, fields);
  }
}
