#include "links/columns.h"

#include "links/cache.h"
#include "links/row-struct.h"
#include "links/subjects.h"
#include "td-eval/text.h"
#include "td-sema/term.h"

#include <string.h>

static void add_evaluated(Arena *arena, TableString string, const EvValue *value,
                          const GPtrArray *literals, GPtrArray *strings) {
  for (uint32_t i = 0; value && value->kind == EV_LIST && i < value->count; i++)
    add_evaluated(arena, string, value->items[i], literals, strings);
  if (!value || value->kind != EV_STRING)
    return;
  string.name = intern_string(ev_text(value));
  EACH(const Place, literal, literals)
    if (!string.place.source && place_is(*literal, string.name))
      string.place = *literal;
  g_ptr_array_add(strings, arena_copy(arena, &string, sizeof string));
}

GPtrArray *columns_read(Arena *arena, const LinkRow *row, const TdRecord *written,
                        const EvRecord *evaluated) {
  GPtrArray *class = arena_list(arena);
  if (row->rows && !row->through)
    g_ptr_array_add(class, (char *)row->rows);
  const GPtrArray *fields[] = {row->columns, row->members, row->keys, class};
  GPtrArray *strings = arena_list(arena);
  for (TableRole role = TABLE_COLUMN; role <= TABLE_CLASS; role++)
    EACH(const char, field, fields[role]) {
      const GPtrArray *literals = written ? td_term_strings_of_field(arena, written, field) : NULL;
      if (evaluated)
        add_evaluated(arena, (TableString){.field = field, .role = role},
                      ev_record_value(evaluated, field), literals, strings);
      else
        EACH(const Place, literal, literals)
          g_ptr_array_add(strings, ARENA_KEEP(arena, TableString, .name = place_intern(*literal),
                                              .field = field, .role = role, .place = *literal));
    }
  return strings;
}

typedef struct {
  Program *program;
  const char *name;
  const TdRoot *root;
  GPtrArray *links;
  const LinkRow *row;
} ColumnSearch;

static void add_anchor(const ColumnSearch *search, GPtrArray *anchors, Place place,
                       const Reason *reason) {
  g_ptr_array_add(anchors, ARENA_KEEP(program_arena(search->program), Anchor, .place = place,
                                      .reason = reason, .link = search->row->id));
}

static Link *add_link(const ColumnSearch *search, Place string, const Reason *reason) {
  Arena *arena = program_arena(search->program);
  Link *link = ARENA_KEEP(arena, Link, .anchors = arena_list(arena), .derived = arena_list(arena),
                          .gaps = arena_list(arena));
  add_anchor(search, link->anchors, string, reason);
  g_ptr_array_add(search->links, link);
  return link;
}

static Place string_of(const ColumnSearch *search, const TdRecord *record, const char *field) {
  const GPtrArray *strings =
      td_term_strings_of_field(program_arena(search->program), record, field);
  return strings->len == 1 ? *(Place *)strings->pdata[0] : NOWHERE;
}

// The name of the record's class that derives directly from the row's.
static Place own_class_of(const ColumnSearch *search, const TdRecord *record) {
  EACH(const TdRecord, parent, record->parents) {
    if (globs_match(search->row->classes, parent->decl->name))
      return record->decl->kind == TD_DECL_CLASS ? td_site_place(record->decl->site) : NOWHERE;
    Place inherited = parent == record ? NOWHERE : own_class_of(search, parent);
    if (inherited.source)
      return inherited;
  }
  return NOWHERE;
}

// The word that names the struct of a table's rows, without its namespaces.
static Place struct_name_of(const ColumnSearch *search, const TdRecord *table) {
  const LinkRow *row = search->row;
  if (!row->structure)
    return NOWHERE;
  if (!strcmp(row->structure, "CLASS"))
    return own_class_of(search, table);
  TdTerm term = td_term_of_field(program_arena(search->program), table, row->structure);
  if (term.is_joined)
    return NOWHERE;
  TdSite setting = term.site;
  const TdDecl *copied = setting.node ? td_slot(setting.unit, setting.node) : NULL;
  bool is_default = !setting.node || (copied && copied->kind == TD_DECL_FIELD);
  Place name = string_of(search, table, is_default && row->rows ? row->rows : row->structure);
  const char *colon = name.source ? g_strrstr_len(place_text(name), name.length, ":") : NULL;
  return colon ? place_between(name.source, (uint32_t)(colon + 1 - name.source->text),
                               place_end(name))
               : name;
}

static const char *name_of(const TdRecord *table) {
  return table->decl->name ? table->decl->name : "a table";
}

static void link_row_fields(const ColumnSearch *search, Link *link, const TdRecord *table) {
  Place filter = search->row->rows ? string_of(search, table, search->row->rows) : NOWHERE;
  const char *class = filter.source ? place_intern(filter) : NULL;
  g_autoptr(GPtrArray) fields = g_ptr_array_new();
  if (!search->row->rows)
    td_record_fields(table, search->name, fields);
  EACH(const TdRecord, row, class ? search->root->records : NULL)
    if (td_record_derives_from(row, class))
      td_record_fields(row, search->name, fields);
  EACH(const TdDecl, field, fields)
    add_anchor(search, link->anchors, td_site_place(field->site),
               reason_new(program_arena(search->program), COLUMN, name_of(table)));
}

static void link_struct_member(const ColumnSearch *search, Link *link, const TdRecord *table,
                               bool is_key) {
  Place type = struct_name_of(search, table);
  Place member = type.length ? row_struct_member(search->program, place_intern(type), search->name,
                                                 table->statement.unit->file->source->path)
                             : NOWHERE;
  if (member.source)
    add_anchor(search, link->anchors, member,
               reason_new(program_arena(search->program), ROW_STRUCT, name_of(table)));
  else if (is_key)
    add_anchor(search, link->gaps, ((Anchor *)link->anchors->pdata[0])->place,
               REASON(KEY_WITHOUT_MEMBER));

  const char *prefix = search->row->column_prefix;
  g_autofree char *typed = g_strconcat(prefix, search->name, NULL);
  const TdDecl *type_field = typed ? td_record_field(table, intern_string(typed)) : NULL;
  if (!type_field)
    return;
  g_ptr_array_add(
      link->derived,
      ARENA_KEEP(program_arena(search->program), DerivedName, .prefix = prefix,
                 .anchor = {td_site_place(type_field->site),
                            reason_new(program_arena(search->program), COLUMN_TYPE, name_of(table)),
                            search->row->id}));
}

static const TdRecord *table_of(const ColumnSearch *search, const TdRecord *record,
                                const char *field) {
  if (!field)
    return record;
  TdSite value = td_term_of_field(program_arena(search->program), record, field).site;
  const TdDecl *table = value.node ? td_slot(value.unit, value.node) : NULL;
  return table ? table->record : NULL;
}

static void link_string(const ColumnSearch *search, const TdRecord *record,
                        const TableString *string) {
  const TdRecord *table = table_of(search, record, search->row->through);
  if (!table)
    return;

  Link *link = add_link(
      search, string->place,
      reason_new(program_arena(search->program), NAMED_IN_FIELD, string->field, name_of(record)));
  const TdDecl *class = g_hash_table_lookup(search->root->classes, search->name);
  if (string->role != TABLE_CLASS)
    link_row_fields(search, link, table);
  else if (class)
    add_anchor(search, link->anchors, td_site_place(class->site),
               reason_new(program_arena(search->program), ROW_CLASS, name_of(record)));
  if (string->role == TABLE_MEMBER || string->role == TABLE_KEY)
    link_struct_member(search, link, table, string->role == TABLE_KEY);
}

static void link_struct(const ColumnSearch *search, const TdRecord *table) {
  Place name = struct_name_of(search, table);
  if (!name.source || !place_is(name, search->name))
    return;
  Link *link = add_link(
      search, name, reason_new(program_arena(search->program), NAMES_ROW_STRUCT, name_of(table)));
  Place type = row_struct_type(search->program, search->name, name.source->path);
  if (type.source)
    add_anchor(search, link->anchors, type,
               reason_new(program_arena(search->program), ROW_STRUCT, name_of(table)));
  else
    add_anchor(search, link->gaps, name, REASON(STRUCT_NOT_FOUND));
}

static void link_root(const ColumnSearch *search) {
  bool has_class = false;
  EACH(const char, class, search->row->classes)
    has_class |= g_hash_table_contains(search->root->classes, class);
  if (!has_class)
    return;
  g_autoptr(Arena) scratch = arena_new();
  EACH(const TdRecord, record, search->root->records) {
    if (record->decl->kind != TD_DECL_DEF || !subjects_include(search->row, record))
      continue;
    EACH(const TableString, string, columns_read(scratch, search->row, record, NULL))
      if (string->name == search->name)
        link_string(search, record, string);
    if (!search->row->through)
      link_struct(search, record);
  }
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
                                        : occurrence->kind == KIND_CLASS)
      list_add_once(with_strings, occurrence->place.source);
  EACH(const TdRoot, root, td_project_roots(program_td(program), with_strings))
    EACH(const LinkRow, row, program_link_table(program)->rows)
      if (row->kind == LINK_TABLE)
        link_root(&(ColumnSearch){
            .program = program, .name = name, .root = root, .links = links, .row = row});
  return links;
}
