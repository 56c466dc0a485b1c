#include "link-table/table.h"

#include "base/paths.h"
#include "base/patterns.h"
#include "link-table/built-in.h"

#include <string.h>

// One mapping of a file. The keys that it may have are those that its reader asks for.
typedef struct {
  LinkTable *table;
  Arena *arena;
  const Value *map;
  Diagnostics *diagnostics;
  GPtrArray *asked;
} Entry;

bool globs_match(const GPtrArray *globs, const char *text) {
  EACH(const char, glob, globs)
    if (glob_matches(glob, text))
      return true;
  return false;
}

static const Value *value_of(const Entry *entry, const char *key) {
  list_add_once(entry->asked, intern_string(key));
  return value_get(entry->map, key);
}

// Reports each key that has not been asked for.
static bool has_only_known_keys(const Entry *entry) {
  g_ptr_array_add(entry->asked, NULL);
  return value_expect_keys(entry->map, (const char *const *)entry->asked->pdata,
                           entry->diagnostics);
}

static const char *text_of(const Entry *entry, const char *key) {
  return value_of(entry, key) ? intern_string(value_text(entry->map, key, entry->diagnostics))
                              : NULL;
}

static GPtrArray *texts_of(const Entry *entry, const char *key) {
  GPtrArray *texts =
      value_of(entry, key) ? value_texts(entry->arena, entry->map, key, entry->diagnostics) : NULL;
  for (guint i = 0; texts && i < texts->len; i++)
    texts->pdata[i] = (char *)intern_string(texts->pdata[i]);
  return texts;
}

static void require(const Entry *entry, const char *key) {
  if (!value_get(entry->map, key))
    diag_invalid(entry->diagnostics, entry->map->place, ENTRY_LACKS_KEY, key);
}

// The index of the value among the NULL-ended choices; 0 if it is absent.
static unsigned choice_of(const Entry *entry, const char *key, const char *const *choices) {
  const char *text = text_of(entry, key);
  for (unsigned i = 0; text && choices[i]; i++)
    if (!strcmp(text, choices[i]))
      return i;
  if (text)
    diag_invalid(entry->diagnostics, value_get(entry->map, key)->place, NOT_A_CHOICE, key,
                 arena_take(entry->arena, g_strjoinv(", ", (char **)choices)));
  return 0;
}

static bool flag_of(const Entry *entry, const char *key) {
  return choice_of(entry, key, (const char *const[]){"false", "true", NULL});
}

// `head` and `tail` anchor it.
static GRegex *regex_of(const Entry *entry, const Value *value, const char *head,
                        const char *tail) {
  if (!value || !value_expect(value, VALUE_TEXT, entry->diagnostics))
    return NULL;
  g_autoptr(GError) error = NULL;
  GRegex *regex = g_regex_new(arena_printf(entry->arena, "%s(?:%s)%s", head, value->text, tail),
                              G_REGEX_RAW, 0, &error);
  if (!regex)
    diag_invalid(entry->diagnostics, value->place, INVALID_REGEX, error->message);
  return regex ? arena_own(entry->arena, regex, (GDestroyNotify)g_regex_unref) : NULL;
}

static GPtrArray *templates_of(const Entry *entry, const char *key) {
  GPtrArray *texts = texts_of(entry, key);
  GPtrArray *templates = texts ? arena_list(entry->arena) : NULL;
  EACH(const char, text, texts) {
    const LinkTemplate *template =
        template_parse(entry->arena, text, value_get(entry->map, key)->place, entry->diagnostics);
    if (template)
      g_ptr_array_add(templates, (LinkTemplate *)template);
  }
  return templates;
}

static const GPtrArray *items_of(const Entry *entry, const char *key, ValueKind kind) {
  const Value *value = value_of(entry, key);
  return value && value_expect(value, kind, entry->diagnostics) ? value->items : NULL;
}

static void add_conditions(const Entry *entry, const char *key, bool is_wanted, LinkRow *row) {
  EACH(const Value, pair, items_of(entry, key, VALUE_MAP))
    g_ptr_array_add(row->conditions,
                    ARENA_KEEP(entry->arena, LinkCondition,
                               .text = template_parse(entry->arena, pair->key->text,
                                                      pair->key->place, entry->diagnostics),
                               .regex = regex_of(entry, pair, "", ""), .is_wanted = is_wanted));
}

static LinkContext *context_named(const LinkTable *table, const char *id) {
  EACH(LinkContext, context, table->contexts)
    if (context->id == id)
      return context;
  return NULL;
}

static void read_context(const Entry *entry) {
  static const char *const owners[] = {"none", "target", "tool", NULL};
  // In the order of LinkWithin.
  static const char *const enclosures[] = {"line",   "operation", "dictionary", "region",
                                           "type",   "pass",      "module",     "call",
                                           "object", "lookup",    NULL};
  const char *id = text_of(entry, "id");
  LinkContext *context = context_named(entry->table, id);
  context = context ? context : ARENA_NEW(entry->arena, LinkContext);
  *context = (LinkContext){.id = id,
                           .files = texts_of(entry, "files"),
                           .has = regex_of(entry, value_of(entry, "has"), "", ""),
                           .line = regex_of(entry, value_of(entry, "line"), "", ""),
                           .before = regex_of(entry, value_of(entry, "before"), "", "\\z"),
                           .after = regex_of(entry, value_of(entry, "after"), "\\A", ""),
                           .owner = choice_of(entry, "owner", owners),
                           .within = choice_of(entry, "within", enclosures),
                           .in_code = flag_of(entry, "in-code"),
                           .only_reports = flag_of(entry, "only-report"),
                           .only_if_owned = flag_of(entry, "only-if-owned"),
                           .names_records = flag_of(entry, "names-records"),
                           .is_sorted = flag_of(entry, "sorted"),
                           .is_padded = flag_of(entry, "padded")};
  list_add_once(entry->table->contexts, context);
  if (has_only_known_keys(entry))
    require(entry, "id");
}

static GPtrArray *contexts_of(const Entry *entry) {
  GPtrArray *contexts = arena_list(entry->arena);
  EACH(const char, id, texts_of(entry, "contexts"))
    if (context_named(entry->table, id))
      g_ptr_array_add(contexts, context_named(entry->table, id));
    else
      diag_invalid(entry->diagnostics, value_get(entry->map, "contexts")->place, UNKNOWN_CONTEXT,
                   id);
  return contexts;
}

static void read_spelling_keys(const Entry *entry, LinkRow *row) {
  row->spellings = templates_of(entry, "spelling");
  add_conditions(entry, "when", true, row);
  add_conditions(entry, "unless", false, row);
  row->each = texts_of(entry, "each");
  row->match = regex_of(entry, value_of(entry, "match"), "", "");
  row->reached_classes = texts_of(entry, "reaching");
  row->instances_of = text_of(entry, "instances-of");
  row->scopes =
      row->kind != LINK_STRING && row->kind != LINK_COMPANION ? templates_of(entry, "scope") : NULL;
  row->outputs = row->kind <= LINK_CODE ? texts_of(entry, "output") : NULL;
}

// Returns the key that a row of its kind cannot do without.
static const char *read_own_keys(const Entry *entry, LinkRow *row) {
  switch (row->kind) {
  case LINK_GENERATED:
    row->macro = text_of(entry, "macro");
    row->refusal = text_of(entry, "refuse");
    row->joins = texts_of(entry, "joins");
    row->unless_declared = flag_of(entry, "unless-declared");
    return "spelling";
  case LINK_MEMBER:
    row->by_receiver = flag_of(entry, "by-receiver");
    row->is_private = flag_of(entry, "private");
    row->is_inherited = flag_of(entry, "inherited");
    row->is_required = flag_of(entry, "required");
    row->is_getter = flag_of(entry, "getter");
    row->is_returned = flag_of(entry, "returned");
    row->reserved = texts_of(entry, "reserved");
    row->aliases = texts_of(entry, "aliases");
    row->unless_declared = flag_of(entry, "unless-declared");
    return "scope";
  case LINK_CODE:
    row->variables = text_of(entry, "variables");
    row->declares = flag_of(entry, "declares");
    row->is_required = flag_of(entry, "required");
    row->aliases = texts_of(entry, "aliases");
    row->crosses_roots = flag_of(entry, "crosses-roots");
    return "spelling";
  case LINK_TEXT:
    row->contexts = contexts_of(entry);
    row->visible = text_of(entry, "visible");
    row->needs_together = flag_of(entry, "together");
    row->is_glued = flag_of(entry, "glued");
    row->joins = texts_of(entry, "joins");
    return "contexts";
  case LINK_STRING:
    row->fields = texts_of(entry, "fields");
    row->before = regex_of(entry, value_of(entry, "before"), "", "\\z");
    return "fields";
  case LINK_ORDER:
    row->sort_keys = templates_of(entry, "first-by");
    row->sorting =
        choice_of(entry, "compare", (const char *const[]){"numeric", "plain", "register", NULL});
    row->numbers = text_of(entry, "numbers");
    row->overlap = text_of(entry, "if-overlapping");
    row->code_word = text_of(entry, "or-if-code-has");
    return "class";
  case LINK_COMPANION:
    row->files = texts_of(entry, "files");
    return "class";
  case LINK_OPERAND:
    row->fields = texts_of(entry, "fields");
    return "fields";
  case LINK_TABLE:
    row->rows = text_of(entry, "rows");
    row->through = text_of(entry, "through");
    row->structure = text_of(entry, "struct");
    row->columns = texts_of(entry, "columns");
    row->members = texts_of(entry, "members");
    row->keys = texts_of(entry, "keys");
    row->column_prefix = text_of(entry, "typed-by");
    return "class";
  default:
    return "spelling";
  }
}

static void read_row(const Entry *entry) {
  // In the order of LinkKind.
  static const char *const kinds[] = {"generated", "member",  "demanded", "code",
                                      "text",      "string",  "order",    "companion",
                                      "table",     "operand", NULL};
  require(entry, "id");
  require(entry, "is");
  LinkRow *row = ARENA_KEEP(
      entry->arena, LinkRow, .id = text_of(entry, "id"), .kind = choice_of(entry, "is", kinds),
      .classes = texts_of(entry, "class"), .conditions = arena_list(entry->arena));
  if (diagnostics_failed(entry->diagnostics))
    return;
  if (row->kind < LINK_TABLE)
    read_spelling_keys(entry, row);
  const char *needed = read_own_keys(entry, row);
  if (!has_only_known_keys(entry))
    return;
  require(entry, needed);
  if (row->kind < LINK_TABLE && !diagnostics_failed(entry->diagnostics))
    require(entry, "spelling");
  EACH(LinkRow, earlier, entry->table->rows)
    if (earlier->id == row->id) {
      *earlier = *row;
      return;
    }
  g_ptr_array_add(entry->table->rows, row);
}

static void read_declared_part(const Entry *entry) {
  LinkDeclarations *section =
      entry->table->declarations->pdata[entry->table->declarations->len - 1];
  LinkRow *row = ARENA_KEEP(entry->arena, LinkRow, .id = section->id, .kind = LINK_STRING,
                            .conditions = arena_list(entry->arena));
  read_spelling_keys(entry, row);
  g_ptr_array_add(section->rows, row);
  if (has_only_known_keys(entry))
    require(entry, "spelling");
}

static void read_entry(const Entry *top, const Value *map, void (*read)(const Entry *)) {
  Entry entry = *top;
  entry.map = map;
  entry.asked = g_ptr_array_new();
  if (map && value_expect(map, VALUE_MAP, top->diagnostics))
    read(&entry);
  g_ptr_array_unref(entry.asked);
}

static void read_each(const Entry *top, const char *key, void (*read)(const Entry *)) {
  EACH(const Value, item, items_of(top, key, VALUE_LIST))
    read_entry(top, item, read);
}

static void read_declarations(const Entry *entry) {
  LinkDeclarations *section =
      ARENA_KEEP(entry->arena, LinkDeclarations, .id = text_of(entry, "id"),
                 .back_ends = texts_of(entry, "back-ends"), .guard = text_of(entry, "guard"),
                 .dialects = templates_of(entry, "dialect"), .rows = arena_list(entry->arena));
  GPtrArray *all = entry->table->declarations;
  g_ptr_array_add(all, section);
  read_each(entry, "parts", read_declared_part);
  EACH(LinkRow, row, section->rows)
    row->classes = texts_of(entry, "class");
  for (guint i = 0; i + 1 < all->len; i++)
    if (((LinkDeclarations *)all->pdata[i])->id == section->id)
      all->pdata[i] = g_ptr_array_steal_index(all, all->len - 1);
  for (const char *const *key = (const char *const[]){"id", "back-ends", "class", "parts", NULL};
       *key; key++)
    require(entry, *key);
  if (!diagnostics_failed(entry->diagnostics))
    has_only_known_keys(entry);
}

static void read_lookup(const Entry *entry) {
  static const char *const kinds[] = {"class", "def", "field", "part", NULL};
  static const SymbolKind meant[] = {KIND_CLASS, KIND_DEF, KIND_FIELD, KIND_NONE, KIND_NONE};
  g_ptr_array_add(entry->table->lookups,
                  ARENA_KEEP(entry->arena, LinkLookup,
                             .kind = meant[choice_of(entry, "kind", kinds)],
                             .before = regex_of(entry, value_of(entry, "before"), "", "\"\\z"),
                             .names = texts_of(entry, "names"), .files = texts_of(entry, "files")));
  if (has_only_known_keys(entry))
    require(entry, "kind");
}

static void override_text(const Entry *entry, const char *key, const char **text) {
  *text = value_of(entry, key) ? text_of(entry, key) : *text;
}

static void override_texts(const Entry *entry, const char *key, GPtrArray **texts) {
  *texts = value_of(entry, key) ? texts_of(entry, key) : *texts;
}

static void override_regex(const Entry *entry, const char *key, const char **pattern) {
  const Value *value = value_of(entry, key);
  const GRegex *regex = regex_of(entry, value, "", "");
  if (regex && g_regex_get_capture_count(regex) == 0)
    diag_invalid(entry->diagnostics, value->place, REGEX_NEEDS_GROUP, key);
  else if (regex)
    *pattern = intern_string(value->text);
}

static void prepend_pairs(const Entry *entry, const char *key, GPtrArray *pairs) {
  EACH(Value, pair, items_of(entry, key, VALUE_MAP))
    if (value_expect(pair, VALUE_TEXT, entry->diagnostics))
      g_ptr_array_insert(pairs, 0, pair);
}

static void read_conventions(const Entry *entry) {
  LinkConventions *conventions = &entry->table->conventions;
  override_text(entry, "target-class", &conventions->target_class);
  override_text(entry, "targets-folder", &conventions->targets_folder);
  override_texts(entry, "target-users", &conventions->target_users);
  override_texts(entry, "operand-lists", &conventions->operand_lists);
  override_texts(entry, "operand-dags", &conventions->operand_dags);
  override_text(entry, "sub-operands", &conventions->sub_operands);
  override_texts(entry, "generated-files", &conventions->generated_files);
  override_text(entry, "generated-mark", &conventions->generated_mark);
  override_text(entry, "namespace", &conventions->cxx_namespace);
  override_text(entry, "namespace-field", &conventions->namespace_field);
  override_regex(entry, "triple", &conventions->triple);
  override_regex(entry, "command", &conventions->command);
  override_text(entry, "run-mark", &conventions->run_mark);
  override_text(entry, "options-mark", &conventions->options_mark);
  override_texts(entry, "back-ends", &conventions->back_ends);
  override_texts(entry, "include-folders", &conventions->include_folders);
  override_texts(entry, "include-marks", &conventions->include_marks);
  override_texts(entry, "exact-roots", &conventions->exact_roots);
  override_texts(entry, "self-names", &conventions->self_names);
  override_texts(entry, "joined-in", &conventions->joined_in);
  override_texts(entry, "joined-in-own", &conventions->joined_in_own);
  override_texts(entry, "source-folders", &conventions->source_folders);
  override_texts(entry, "prose-files", &conventions->prose_files);
  override_texts(entry, "text-fields", &conventions->text_fields);
  override_texts(entry, "format-fields", &conventions->format_fields);
  override_texts(entry, "reference-fields", &conventions->reference_fields);
  override_regex(entry, "check-line", &conventions->check_line);
  override_regex(entry, "own-symbol", &conventions->own_symbol);
  override_regex(entry, "test-case", &conventions->test_case);
  override_regex(entry, "name-reader", &conventions->name_reader);
  override_regex(entry, "flag-declaration", &conventions->flag_declaration);
  override_texts(entry, "inert-classes", &conventions->inert_classes);
  override_texts(entry, "whole-records", &conventions->whole_records);
  override_texts(entry, "read-fields", &conventions->read_fields);
  override_texts(entry, "unordered-classes", &conventions->unordered_classes);
  override_texts(entry, "numbered-together", &conventions->numbered_together);
  prepend_pairs(entry, "ancestry-readers", conventions->ancestry_readers);
  prepend_pairs(entry, "root-file-readers", conventions->root_file_readers);
  prepend_pairs(entry, "dotted-names", conventions->dotted_names);
  prepend_pairs(entry, "stand-ins", conventions->stand_ins);
  prepend_pairs(entry, "cmake-functions", conventions->cmake_functions);
  has_only_known_keys(entry);
}

void link_table_extend(LinkTable *table, const Value *top, Diagnostics *diagnostics) {
  Entry entry = {.table = table,
                 .arena = table->arena,
                 .map = top,
                 .diagnostics = diagnostics,
                 .asked = arena_list(table->arena)};
  read_each(&entry, "contexts", read_context);
  read_each(&entry, "links", read_row);
  read_each(&entry, "lookups", read_lookup);
  read_each(&entry, "declarations", read_declarations);
  read_entry(&entry, value_get(top, "conventions"), read_conventions);
  EACH(const Value, pair, items_of(&entry, "owners", VALUE_MAP)) {
    LinkOwnerRow *owner = ARENA_KEEP(
        table->arena, LinkOwnerRow, .key = intern_string(pair->key->text),
        .pattern = intern_string(pair->text), .regex = regex_of(&entry, pair, "(?i)\\A", ""));
    g_ptr_array_insert(table->owners, 0, owner);
  }
  EACH(char, glob, texts_of(&entry, "emitters"))
    g_ptr_array_add(table->emitters, glob);
  EACH(char, glob, texts_of(&entry, "upgrades"))
    g_ptr_array_add(table->upgrades, glob);
}

LinkTable *link_table_new(Arena *arena, Diagnostics *diagnostics) {
  static const char *const keys[] = {"version", LINK_TABLE_KEYS, NULL};
  LinkTable *table = ARENA_KEEP(arena, LinkTable, .arena = arena, .rows = arena_list(arena),
                                .contexts = arena_list(arena), .owners = arena_list(arena),
                                .lookups = arena_list(arena), .emitters = arena_list(arena),
                                .upgrades = arena_list(arena), .declarations = arena_list(arena),
                                .conventions = {.dotted_names = arena_list(arena),
                                                .ancestry_readers = arena_list(arena),
                                                .root_file_readers = arena_list(arena),
                                                .stand_ins = arena_list(arena),
                                                .cmake_functions = arena_list(arena)});
  for (const BuiltInFile *file = built_in_links; file->path; file++) {
    const Value *top = document_parse_versioned(
        arena, source_new(arena, file->path, file->text, strlen(file->text)), "1", diagnostics);
    if (top && value_expect_keys(top, keys, diagnostics))
      link_table_extend(table, top, diagnostics);
  }
  return table;
}

const char *conventions_target_of(const LinkConventions *conventions, const char *path) {
  for (; *path && strcmp(path, "/") != 0; path = path_folder(path))
    if (path_ends_with(path_folder(path), conventions->targets_folder))
      return intern_string(path);
  return NULL;
}

bool link_table_looks_up(const LinkTable *table, SymbolKind kind, const char *name) {
  EACH(const LinkLookup, lookup, table->lookups)
    EACH(const char, entry, lookup->kind == kind ? lookup->names : NULL)
      if (!strcmp(strchr(entry, '.') ? strchr(entry, '.') + 1 : entry, name))
        return true;
  return false;
}
