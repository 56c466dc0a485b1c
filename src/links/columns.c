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
} Finder;

static void add_anchor(const Finder *finder, GPtrArray *anchors, Place place, const char *reason) {
  g_ptr_array_add(anchors, ARENA_KEEP(program_arena(finder->program), Anchor, .place = place,
                                      .reason = reason, .link = finder->row->id));
}

static Link *add_link(const Finder *finder, Place string, const char *reason) {
  Arena *arena = program_arena(finder->program);
  Link *link = ARENA_KEEP(arena, Link, .anchors = arena_list(arena), .derived = arena_list(arena),
                          .gaps = arena_list(arena));
  add_anchor(finder, link->anchors, string, reason);
  g_ptr_array_add(finder->links, link);
  return link;
}

static Place string_of(const Finder *finder, const TdRecord *record, const char *field) {
  const GPtrArray *strings =
      td_term_strings_of_field(program_arena(finder->program), record, field);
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

static const char *label(const Finder *finder, const char *head, const TdRecord *record,
                         const char *tail) {
  return arena_printf(program_arena(finder->program), "%s %s%s", head,
                      record->decl->name ? record->decl->name : "a table", tail);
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
               label(finder, "a column of", table, ""));
}

static void link_struct_member(const Finder *finder, Link *link, const TdRecord *table,
                               bool is_key) {
  Place type = struct_name_of(finder, table);
  Place member = type.length ? row_struct_member(finder->program, place_intern(type), finder->name,
                                                 table->statement.unit->file->source->path)
                             : NOWHERE;
  if (member.source)
    add_anchor(finder, link->anchors, member, label(finder, "the struct that", table, " fills"));
  else if (is_key)
    add_anchor(finder, link->gaps, ((Anchor *)link->anchors->pdata[0])->place,
               "generated code reads this key from a C++ struct, whose member was not found");

  const char *prefix = finder->row->column_prefix;
  g_autofree char *typed = g_strconcat(prefix, finder->name, NULL);
  const TdDecl *type_field = typed ? td_record_field(table, intern_string(typed)) : NULL;
  if (!type_field)
    return;
  g_ptr_array_add(
      link->derived,
      ARENA_KEEP(program_arena(finder->program), DerivedName, .prefix = prefix,
                 .anchor = {td_site_place(type_field->site),
                            label(finder, "types a column of", table, ""), finder->row->id}));
}

static const TdRecord *table_of(const Finder *finder, const TdRecord *record, const char *field) {
  if (!field)
    return record;
  TdSite value = td_term_of_field(program_arena(finder->program), record, field).site;
  const TdDecl *table = value.node ? td_slot(value.unit, value.node) : NULL;
  return table ? table->record : NULL;
}

static void link_string(const Finder *finder, const TdRecord *record, const TableString *string) {
  const TdRecord *table = table_of(finder, record, finder->row->through);
  if (!table)
    return;
  g_autofree char *head = g_strdup_printf("names it in %s of", string->field);
  Link *link = add_link(finder, string->place, label(finder, head, record, ""));
  const TdDecl *class = g_hash_table_lookup(finder->root->classes, finder->name);
  if (string->role != TABLE_CLASS)
    link_row_fields(finder, link, table);
  else if (class)
    add_anchor(finder, link->anchors, td_site_place(class->site),
               label(finder, "the rows of", record, ""));
  if (string->role == TABLE_MEMBER || string->role == TABLE_KEY)
    link_struct_member(finder, link, table, string->role == TABLE_KEY);
}

static void link_struct(const Finder *finder, const TdRecord *table) {
  Place name = struct_name_of(finder, table);
  if (!name.source || !place_is(name, finder->name))
    return;
  Link *link = add_link(finder, name, label(finder, "names the struct that", table, " fills"));
  Place type = row_struct_type(finder->program, finder->name, name.source->path);
  if (type.source)
    add_anchor(finder, link->anchors, type, label(finder, "the struct that", table, " fills"));
  else
    add_anchor(finder, link->gaps, name,
               "generated code uses a C++ struct of this name, which was not found");
}

static void link_root(const Finder *finder) {
  bool has_class = false;
  EACH(const char, class, finder->row->classes)
    has_class |= g_hash_table_contains(finder->root->classes, class);
  if (!has_class)
    return;
  g_autoptr(Arena) scratch = arena_new();
  EACH(const TdRecord, record, finder->root->records) {
    if (record->decl->kind != TD_DECL_DEF || !subjects_include(finder->row, record))
      continue;
    EACH(const TableString, string, columns_read(scratch, finder->row, record, NULL))
      if (string->name == finder->name)
        link_string(finder, record, string);
    if (!finder->row->through)
      link_struct(finder, record);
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
                                        : !g_strcmp0(occurrence->kind, "class"))
      list_add_once(with_strings, occurrence->place.source);
  EACH(const TdRoot, root, td_project_roots(program_td(program), with_strings))
    EACH(const LinkRow, row, program_link_table(program)->rows)
      if (row->kind == LINK_TABLE)
        link_root(
            &(Finder){.program = program, .name = name, .root = root, .links = links, .row = row});
  return links;
}
