// The link tables: what a record's names and fields become in other languages. docs/links.md is the
// reference for their files.
#ifndef LINK_TABLE_TABLE_H
#define LINK_TABLE_TABLE_H

#include "base/document.h"
#include "base/kinds.h"
#include "link-table/template.h"

typedef enum {
  LINK_GENERATED, // A back end declares this C++ name in a namespace.
  LINK_MEMBER,    // The same in a class.
  LINK_DEMANDED,  // Generated code uses this hand-written name.
  LINK_CODE,      // C++ that is pasted into generated code.
  LINK_TEXT,      // A name in tests, documents and strings.
  LINK_STRING,    // A name in the strings of other records.
  LINK_ORDER,     // A back end numbers these records in the order of their names.
  LINK_COMPANION, // Is named after the record by convention, and follows it on request.
  LINK_TABLE,     // Strings that name a class, its fields and a C++ struct.
  LINK_OPERAND,   // Fields whose records have operand labels of the record that holds them.
} LinkKind;

typedef struct {
  const LinkTemplate *text;
  GRegex *regex;
  bool is_wanted;
} LinkCondition;

typedef enum { OWNER_NONE, OWNER_TARGET, OWNER_TOOL } LinkOwner;

// What around a word must be one of its row's scopes. Without any, its line must have one.
typedef enum {
  WITHIN_LINE,
  WITHIN_OPERATION,
  WITHIN_DICTIONARY,
  WITHIN_REGION,
  WITHIN_TYPE,
  WITHIN_PASS,
  WITHIN_MODULE,
  WITHIN_CALL,
  WITHIN_OBJECT,
  WITHIN_LOOKUP,
} LinkWithin;

// Where in a file a spelling counts. Each part may be absent.
typedef struct {
  const char *id;
  GPtrArray *files;
  GRegex *has, *line, *before, *after;
  LinkOwner owner;
  LinkWithin within;
  bool in_code, only_reports, only_if_owned, names_records, is_sorted, is_padded;
} LinkContext;

typedef enum { SORT_NUMERIC, SORT_PLAIN, SORT_REGISTER } LinkSorting;

typedef struct {
  const char *id;
  LinkKind kind;
  GPtrArray *classes;
  GPtrArray *spellings, *scopes; // LinkTemplate *.
  GPtrArray *conditions;
  GPtrArray *each;
  GRegex *match;
  const char *instances_of;
  GPtrArray *reached_classes; // The items of `each` stand for the defs of these they lead to.
  GPtrArray *outputs;         // Globs for the generated files.
  // The rest is zero in the kinds that do not have it, so it can be read on any row.
  const char *macro, *variables, *visible, *refusal;
  bool is_private, unless_declared, by_receiver, declares, crosses_roots, is_glued, needs_together;
  bool is_inherited, is_required, is_getter, is_returned;
  GPtrArray *joins, *aliases, *reserved, *contexts, *fields, *files;
  GRegex *before;
  const char *rows, *through, *structure, *column_prefix;
  GPtrArray *columns, *members, *keys;
  GPtrArray *sort_keys; // LinkTemplate *: what counts before the name.
  LinkSorting sorting;
  const char *numbers, *overlap, *code_word;
} LinkRow;

// A part of the header that a back end makes, as far as libclang needs it to bind members.
typedef struct {
  const char *id;
  GPtrArray *back_ends; // Globs.
  const char *guard;    // The macro with which an includer asks for it; may be NULL.
  GPtrArray *dialects;  // LinkTemplate *: what a flag such as `-dialect=` must name.
  GPtrArray *rows;      // What they spell for a record is joined.
} LinkDeclarations;

// Who a test belongs to: a target, by the architectures of its triples, or a root, by its commands.
typedef struct {
  const char *key, *pattern;
  GRegex *regex;
} LinkOwnerRow;

// How back ends look up one kind of symbol, and which they are known to.
typedef struct {
  SymbolKind kind; // None if they test a part of a name.
  GRegex *before;
  GPtrArray *names, *files;
} LinkLookup;

// What is true of LLVM and not of TableGen or C++. rules/links/conventions.yaml explains each.
typedef struct {
  const char *target_class, *targets_folder, *sub_operands, *generated_mark, *cxx_namespace;
  const char *triple, *command, *run_mark, *options_mark;
  GPtrArray *target_users, *operand_lists, *operand_dags, *generated_files;
  GPtrArray *joined_in, *joined_in_own, *back_ends, *include_folders, *include_marks, *exact_roots,
      *self_names;
  GPtrArray *source_folders, *prose_files, *text_fields, *format_fields, *reference_fields;
  const char *check_line, *own_symbol, *test_case, *name_reader, *flag_declaration;
  GPtrArray *stand_ins, *cmake_functions; // Value *: code under a glob, the latest first.
  GPtrArray *dotted_names;                // Value *: a record's prefix under that of its text.
  GPtrArray *inert_classes, *whole_records, *read_fields;
  const char *namespace_field;
  GPtrArray *unordered_classes, *numbered_together;
  GPtrArray *ancestry_readers, *root_file_readers; // Value *: classes under a glob for back ends.
} LinkConventions;

typedef struct LinkTable {
  Arena *arena;
  GPtrArray *rows, *contexts, *owners, *lookups, *declarations;
  GPtrArray *emitters, *upgrades; // Globs for paths.
  LinkConventions conventions;
} LinkTable;

// The tables that are built in.
LinkTable *link_table_new(Arena *arena, Diagnostics *diagnostics);

// The keys that `link_table_extend` reads.
#define LINK_TABLE_KEYS                                                                            \
  "links", "contexts", "owners", "emitters", "lookups", "declarations", "upgrades", "conventions"

// Adds what a file's top mapping has. A row or a context takes the place of one with its id.
void link_table_extend(LinkTable *table, const Value *top, Diagnostics *diagnostics);

// Whether one of the globs matches all of `text`.
bool globs_match(const GPtrArray *globs, const char *text);

// The folder of the target that has the path, or is it. Interned; NULL if there is none.
const char *conventions_target_of(const LinkConventions *conventions, const char *path);

// Whether upstream's tblgen is known to ask for that class, def or field by its name.
bool link_table_looks_up(const LinkTable *table, SymbolKind kind, const char *name);

#endif
