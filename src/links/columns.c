#include "links/columns.h"

#include "links/cache.h"
#include "links/row-struct.h"
#include "td-sema/term.h"

#include <string.h>

typedef struct {
  Program *program;
  const char *name;
  const TdRoot *root;
  GPtrArray *links;
  const LinkRow *row;
} Finder;

static void add_anchor(const Finder *finder, GPtrArray *anchors, Place place, const char *reason) {
  Anchor *anchor = ARENA_NEW(program_arena(finder->program), Anchor);
  *anchor = (Anchor){place, reason, finder->row->id};
  g_ptr_array_add(anchors, anchor);
}

static Link *add_link(const Finder *finder, Place string, const char *reason) {
  Arena *arena = program_arena(finder->program);
  Link *link = ARENA_NEW(arena, Link);
  *link = (Link){arena_list(arena), arena_list(arena), arena_list(arena)};
  add_anchor(finder, link->anchors, string, reason);
  g_ptr_array_add(finder->links, link);
  return link;
}

static GPtrArray *strings_of(const Finder *finder, const TdRecord *record, const char *field) {
  return td_term_strings_of_field(program_arena(finder->program), record, field);
}

static Place string_of(const Finder *finder, const TdRecord *record, const char *field) {
  const GPtrArray *strings = strings_of(finder, record, field);
  return strings->len == 1 ? *(Place *)strings->pdata[0] : NOWHERE;
}

// The name of the record's class that derives directly from the row's.
static Place own_class_of(const Finder *finder, const TdRecord *record) {
  EACH(const TdRecord, parent, record->parents) {
    if (globs_match(finder->row->classes, parent->decl->name))
      return record->decl->kind == TD_DECL_CLASS ? td_site_place(record->decl->site) : NOWHERE;
    Place inherited = parent == record ? NOWHERE : own_class_of(finder, parent);
    if (inherited.source)
      return inherited;
  }
  return NOWHERE;
}

// The word that names the struct of a table's rows, without its namespaces.
static Place struct_name_of(const Finder *finder, const TdRecord *table) {
  const LinkRow *row = finder->row;
  if (!row->structure)
    return NOWHERE;
  if (!strcmp(row->structure, "CLASS"))
    return own_class_of(finder, table);
  TdTerm term = td_term_of_field(program_arena(finder->program), table, row->structure);
  if (term.is_joined)
    return NOWHERE;
  TdSite setting = term.site;
  const TdDecl *copied = setting.node ? td_slot(setting.unit, setting.node) : NULL;
  bool is_default = !setting.node || (copied && copied->kind == TD_DECL_FIELD);
  Place name = string_of(finder, table, is_default && row->rows ? row->rows : row->structure);
  const char *colon = name.source ? memrchr(place_text(name), ':', name.length) : NULL;
  return colon ? place_between(name.source, (uint32_t)(colon + 1 - name.source->text),
                               place_end(name))
               : name;
}

// `format` has an @ for the record's name.
static const char *label(const Finder *finder, const TdRecord *record, const char *format) {
  const char *name = record->decl->name ? record->decl->name : "a table";
  g_autoptr(GString) text = g_string_new(format);
  g_string_replace(text, "@", name, 1);
  return arena_printf(program_arena(finder->program), "%s", text->str);
}

static void link_row_fields(const Finder *finder, Link *link, const TdRecord *table) {
  Place filter = finder->row->rows ? string_of(finder, table, finder->row->rows) : NOWHERE;
  const char *class = filter.source ? place_intern(filter) : NULL;
  g_autoptr(GPtrArray) fields = g_ptr_array_new();
  if (!finder->row->rows)
    td_record_fields(table, finder->name, fields);
  EACH(const TdRecord, row, class ? finder->root->records : NULL)
    if (td_record_derives_from(row, class))
      td_record_fields(row, finder->name, fields);
  EACH(const TdDecl, field, fields)
    add_anchor(finder, link->anchors, td_site_place(field->site),
               label(finder, table, "a column of @"));
}

static void link_struct_member(const Finder *finder, Link *link, const TdRecord *table,
                               bool is_key) {
  Place type = struct_name_of(finder, table);
  Place member = type.length ? row_struct_member(finder->program, place_intern(type), finder->name,
                                                 table->statement.unit->file->source->path)
                             : NOWHERE;
  if (member.source)
    add_anchor(finder, link->anchors, member, label(finder, table, "the struct that @ fills"));
  else if (is_key)
    add_anchor(finder, link->gaps, ((Anchor *)link->anchors->pdata[0])->place,
               "generated code reads this key from a C++ struct, whose member was not found");

  const char *prefix = finder->row->column_prefix;
  g_autofree char *typed = g_strconcat(prefix, finder->name, NULL);
  const TdDecl *type_field = typed ? td_record_field(table, intern_string(typed)) : NULL;
  if (!type_field)
    return;
  DerivedName *derived = ARENA_NEW(program_arena(finder->program), DerivedName);
  *derived = (DerivedName){prefix,
                           {td_site_place(type_field->site),
                            label(finder, table, "types a column of @"), finder->row->id}};
  g_ptr_array_add(link->derived, derived);
}

static const TdRecord *table_of(const Finder *finder, const TdRecord *record, const char *field) {
  if (!field)
    return record;
  TdSite value = td_term_of_field(program_arena(finder->program), record, field).site;
  const TdDecl *table = value.node ? td_slot(value.unit, value.node) : NULL;
  return table ? table->record : NULL;
}

static void link_columns(const Finder *finder, const TdRecord *record, const GPtrArray *fields) {
  const LinkRow *row = finder->row;
  EACH(const char, field, fields)
    EACH(const Place, string, strings_of(finder, record, field)) {
      const TdRecord *table = table_of(finder, record, row->through);
      if (!table || !place_is(*string, finder->name))
        continue;
      const char *reason =
          arena_printf(program_arena(finder->program), "names it in %s of @", field);
      Link *link = add_link(finder, *string, label(finder, record, reason));
      link_row_fields(finder, link, table);
      if (fields != row->columns)
        link_struct_member(finder, link, table, fields == row->keys);
    }
}

static void link_class(const Finder *finder, const TdRecord *record) {
  Place filter = string_of(finder, record, finder->row->rows);
  const TdDecl *class = g_hash_table_lookup(finder->root->classes, finder->name);
  if (!filter.source || !place_is(filter, finder->name))
    return;
  Link *link = add_link(finder, filter,
                        label(finder, record,
                              arena_printf(program_arena(finder->program), "names it in %s of @",
                                           finder->row->rows)));
  if (class)
    add_anchor(finder, link->anchors, td_site_place(class->site),
               label(finder, record, "the rows of @"));
}

static void link_struct(const Finder *finder, const TdRecord *table) {
  Place name = struct_name_of(finder, table);
  if (!name.source || !place_is(name, finder->name))
    return;
  Link *link = add_link(finder, name, label(finder, table, "names the struct that @ fills"));
  Place type = row_struct_type(finder->program, finder->name, name.source->path);
  if (type.source)
    add_anchor(finder, link->anchors, type, label(finder, table, "the struct that @ fills"));
  else
    add_anchor(finder, link->gaps, name,
               "generated code uses a C++ struct of this name, which was not found");
}

static void link_record(const Finder *finder, const TdRecord *record) {
  const LinkRow *row = finder->row;
  link_columns(finder, record, row->columns);
  link_columns(finder, record, row->members);
  link_columns(finder, record, row->keys);
  if (row->rows && !row->through)
    link_class(finder, record);
  if (!row->through)
    link_struct(finder, record);
}

static void link_root(Finder finder) {
  EACH(const char, class, finder.row->classes)
    EACH(const TdRecord, record,
         g_hash_table_contains(finder.root->classes, class) ? finder.root->records : NULL)
      if (record->decl->kind == TD_DECL_DEF && td_record_derives_from(record, class))
        link_record(&finder, record);
}

const GPtrArray *links_of(Program *program, const char *name) {
  name = intern_string(name);
  GPtrArray *links = g_hash_table_lookup(link_cache(program)->columns, name);
  if (links)
    return links;
  links = table_list(program_arena(program), link_cache(program)->columns, name);
  GPtrArray *with_strings = arena_list(program_arena(program));
  EACH(const Occurrence, occurrence, program_usage(program, name, LANGUAGE_TABLEGEN)->occurrences)
    if (occurrence->role == ROLE_STRING ? !strchr("$ ", place_text(occurrence->place)[-1])
                                        : !g_strcmp0(occurrence->kind, "class"))
      list_add_once(with_strings, occurrence->place.source);
  EACH(const TdRoot, root, td_project_roots(program_td(program), with_strings))
    EACH(const LinkRow, row, program_link_table(program)->rows)
      if (row->kind == LINK_TABLE)
        link_root((Finder){program, name, root, links, row});
  return links;
}
