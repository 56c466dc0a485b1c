#include "link-table/table.h"

#include "link-table/built-in.h"

#include <string.h>

typedef struct {
  LinkTable *table;
  Arena *arena;
  const Value *map;
  Diagnostics *diagnostics;
} Reader;

enum { MOST_KEYS = 8 };

// In the order of LinkKind.
static const struct {
  const char *name, *needs;
  const char *keys[MOST_KEYS];
} kinds[] = {
    {"generated", "spelling", {"scope", "output", "macro", "refuse", "joins", "unless-declared"}},
    {"member",
     "scope",
     {"scope", "output", "by-receiver", "private", "aliases", "unless-declared"}},
    {"demanded", "spelling", {"scope", "output"}},
    {"code", "spelling", {"scope", "output", "variables", "declares", "aliases", "crosses-roots"}},
    {"text", "contexts", {"contexts", "scope", "visible", "joins"}},
    {"string", "fields", {"fields", "before"}},
    {"table", "class", {"rows", "through", "struct", "columns", "members", "keys", "typed-by"}},
    {"operand", "fields", {"fields"}},
};

bool globs_match(const GPtrArray *globs, const char *text) {
  EACH(const char, glob, globs)
    if (g_pattern_match_simple(glob, text))
      return true;
  return false;
}

static const char *text_of(const Reader *reader, const char *key) {
  return intern_string(value_text(reader->map, key, reader->diagnostics));
}

static GPtrArray *texts_of(const Reader *reader, const char *key) {
  GPtrArray *texts = value_texts(reader->arena, reader->map, key, reader->diagnostics);
  for (guint i = 0; texts && i < texts->len; i++)
    texts->pdata[i] = (char *)intern_string(texts->pdata[i]);
  return texts;
}

static void require(const Reader *reader, const char *key) {
  if (!value_get(reader->map, key))
    diag_invalid(reader->diagnostics, reader->map->place, "this entry needs '%s'", key);
}

// The index of the value among the NULL-ended choices; 0 if it is absent.
static unsigned choice_of(const Reader *reader, const char *key, const char *const *choices) {
  const char *text = text_of(reader, key);
  for (unsigned i = 0; text && choices[i]; i++)
    if (!strcmp(text, choices[i]))
      return i;
  if (text)
    diag_invalid(reader->diagnostics, value_get(reader->map, key)->place, "'%s' must be one of: %s",
                 key, arena_take(reader->arena, g_strjoinv(", ", (char **)choices)));
  return 0;
}

static bool flag_of(const Reader *reader, const char *key) {
  return choice_of(reader, key, (const char *const[]){"false", "true", NULL});
}

// `head` and `tail` anchor it.
static GRegex *regex_of(const Reader *reader, const Value *value, const char *head,
                        const char *tail) {
  if (!value || !value_expect(value, VALUE_TEXT, reader->diagnostics))
    return NULL;
  g_autoptr(GError) error = NULL;
  GRegex *regex = g_regex_new(arena_printf(reader->arena, "%s(?:%s)%s", head, value->text, tail),
                              G_REGEX_RAW, 0, &error);
  if (!regex)
    diag_invalid(reader->diagnostics, value->place, "%s", error->message);
  return regex ? arena_own(reader->arena, regex, (GDestroyNotify)g_regex_unref) : NULL;
}

static GPtrArray *templates_of(const Reader *reader, const char *key) {
  GPtrArray *texts = texts_of(reader, key);
  GPtrArray *templates = texts ? arena_list(reader->arena) : NULL;
  EACH(const char, text, texts) {
    const LinkTemplate *template = template_parse(
        reader->arena, text, value_get(reader->map, key)->place, reader->diagnostics);
    if (template)
      g_ptr_array_add(templates, (LinkTemplate *)template);
  }
  return templates;
}

static const GPtrArray *items_of(const Reader *reader, const char *key, ValueKind kind) {
  const Value *value = value_get(reader->map, key);
  return value && value_expect(value, kind, reader->diagnostics) ? value->items : NULL;
}

static void add_conditions(const Reader *reader, const char *key, bool is_wanted, LinkRow *row) {
  EACH(const Value, pair, items_of(reader, key, VALUE_MAP)) {
    LinkCondition *condition = ARENA_NEW(reader->arena, LinkCondition);
    *condition = (LinkCondition){
        template_parse(reader->arena, pair->key->text, pair->key->place, reader->diagnostics),
        regex_of(reader, pair, "", ""), is_wanted};
    g_ptr_array_add(row->conditions, condition);
  }
}

static LinkContext *context_named(const LinkTable *table, const char *id) {
  EACH(LinkContext, context, table->contexts)
    if (context->id == id)
      return context;
  return NULL;
}

static void read_context(const Reader *reader) {
  static const char *const keys[] = {"id",          "files",         "has",   "line",
                                     "before",      "after",         "owner", "in-code",
                                     "only-report", "only-if-owned", NULL};
  if (!value_expect_keys(reader->map, keys, reader->diagnostics))
    return;
  require(reader, "id");
  const Value *map = reader->map;
  LinkContext read = {
      text_of(reader, "id"),
      texts_of(reader, "files"),
      regex_of(reader, value_get(map, "has"), "", ""),
      regex_of(reader, value_get(map, "line"), "", ""),
      regex_of(reader, value_get(map, "before"), "", "\\z"),
      regex_of(reader, value_get(map, "after"), "\\A", ""),
      choice_of(reader, "owner", (const char *const[]){"none", "target", "tool", NULL}),
      flag_of(reader, "in-code"),
      flag_of(reader, "only-report"),
      flag_of(reader, "only-if-owned")};
  LinkContext *context = context_named(reader->table, read.id);
  context = context ? context : ARENA_NEW(reader->arena, LinkContext);
  *context = read;
  list_add_once(reader->table->contexts, context);
}

static GPtrArray *contexts_of(const Reader *reader) {
  GPtrArray *contexts = arena_list(reader->arena);
  EACH(const char, id, texts_of(reader, "contexts"))
    if (context_named(reader->table, id))
      g_ptr_array_add(contexts, context_named(reader->table, id));
    else
      diag_invalid(reader->diagnostics, value_get(reader->map, "contexts")->place,
                   "no context has the id '%s'", id);
  return contexts;
}

static bool check_row(const Reader *reader, LinkKind *kind) {
  if (!value_expect(reader->map, VALUE_MAP, reader->diagnostics))
    return false;
  const char *names[G_N_ELEMENTS(kinds) + 1] = {0};
  for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
    names[i] = kinds[i].name;
  require(reader, "id");
  require(reader, "is");
  *kind = choice_of(reader, "is", names);
  if (diagnostics_failed(reader->diagnostics))
    return false;
  static const char *const common[] = {"id", "is", "class", NULL};
  static const char *const spelled[] = {"spelling", "when",         "unless", "each",
                                        "match",    "instances-of", NULL};
  bool is_spelled = *kind < LINK_TABLE;
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  const char *const *groups[] = {common, kinds[*kind].keys, is_spelled ? spelled : NULL};
  for (size_t i = 0; i < G_N_ELEMENTS(groups); i++)
    for (const char *const *key = groups[i]; key && *key; key++)
      g_strv_builder_add(builder, *key);
  g_auto(GStrv) keys = g_strv_builder_end(builder);
  if (!value_expect_keys(reader->map, (const char *const *)keys, reader->diagnostics))
    return false;
  require(reader, kinds[*kind].needs);
  if (is_spelled && !diagnostics_failed(reader->diagnostics))
    require(reader, "spelling");
  return true;
}

static void read_row(const Reader *reader) {
  LinkRow *row = ARENA_NEW(reader->arena, LinkRow);
  LinkKind kind = LINK_GENERATED;
  if (!check_row(reader, &kind))
    return;
  *row = (LinkRow){.id = text_of(reader, "id"),
                   .kind = kind,
                   .classes = texts_of(reader, "class"),
                   .spellings = templates_of(reader, "spelling"),
                   .scopes = templates_of(reader, "scope"),
                   .conditions = arena_list(reader->arena),
                   .each = texts_of(reader, "each"),
                   .match = regex_of(reader, value_get(reader->map, "match"), "", ""),
                   .instances_of = text_of(reader, "instances-of"),
                   .unless_declared = flag_of(reader, "unless-declared"),
                   .outputs = texts_of(reader, "output"),
                   .macro = text_of(reader, "macro"),
                   .variables = text_of(reader, "variables"),
                   .visible = text_of(reader, "visible"),
                   .refusal = text_of(reader, "refuse"),
                   .is_private = flag_of(reader, "private"),
                   .by_receiver = flag_of(reader, "by-receiver"),
                   .declares = flag_of(reader, "declares"),
                   .crosses_roots = flag_of(reader, "crosses-roots"),
                   .joins = texts_of(reader, "joins"),
                   .aliases = texts_of(reader, "aliases"),
                   .contexts = contexts_of(reader),
                   .fields = texts_of(reader, "fields"),
                   .before = regex_of(reader, value_get(reader->map, "before"), "", "\\z"),
                   .rows = text_of(reader, "rows"),
                   .through = text_of(reader, "through"),
                   .structure = text_of(reader, "struct"),
                   .column_prefix = text_of(reader, "typed-by"),
                   .columns = texts_of(reader, "columns"),
                   .members = texts_of(reader, "members"),
                   .keys = texts_of(reader, "keys")};
  add_conditions(reader, "when", true, row);
  add_conditions(reader, "unless", false, row);
  EACH(LinkRow, earlier, reader->table->rows)
    if (earlier->id == row->id) {
      *earlier = *row;
      return;
    }
  g_ptr_array_add(reader->table->rows, row);
}

static void read_lookup(const Reader *reader) {
  static const char *const keys[] = {"kind", "before", "names", "files", NULL};
  static const char *const symbols[] = {"class", "def", "field", "part", NULL};
  if (!value_expect_keys(reader->map, keys, reader->diagnostics))
    return;
  require(reader, "kind");
  LinkLookup *lookup = ARENA_NEW(reader->arena, LinkLookup);
  *lookup = (LinkLookup){symbols[choice_of(reader, "kind", symbols)],
                         regex_of(reader, value_get(reader->map, "before"), "", "\"\\z"),
                         texts_of(reader, "names"), texts_of(reader, "files")};
  g_ptr_array_add(reader->table->lookups, lookup);
}

static void read_each(const Reader *top, const char *key, void (*read)(const Reader *)) {
  EACH(const Value, item, items_of(top, key, VALUE_LIST))
    read(&(Reader){top->table, top->arena, item, top->diagnostics});
}

void link_table_extend(LinkTable *table, const Value *top, Diagnostics *diagnostics) {
  Reader reader = {table, table->arena, top, diagnostics};
  read_each(&reader, "contexts", read_context);
  read_each(&reader, "links", read_row);
  read_each(&reader, "lookups", read_lookup);
  EACH(const Value, pair, items_of(&reader, "owners", VALUE_MAP)) {
    LinkOwnerRow *owner = ARENA_NEW(table->arena, LinkOwnerRow);
    *owner = (LinkOwnerRow){intern_string(pair->key->text), regex_of(&reader, pair, "(?i)\\A", "")};
    g_ptr_array_insert(table->owners, 0, owner);
  }
  EACH(char, glob, texts_of(&reader, "emitters"))
    g_ptr_array_add(table->emitters, glob);
  EACH(char, glob, texts_of(&reader, "upgrades"))
    g_ptr_array_add(table->upgrades, glob);
}

LinkTable *link_table_new(Arena *arena, Diagnostics *diagnostics) {
  static const char *const keys[] = {"version", LINK_TABLE_KEYS, NULL};
  LinkTable *table = ARENA_NEW(arena, LinkTable);
  *table = (LinkTable){arena,
                       arena_list(arena),
                       arena_list(arena),
                       arena_list(arena),
                       arena_list(arena),
                       arena_list(arena),
                       arena_list(arena)};
  for (const BuiltInFile *file = built_in_links; file->path; file++) {
    const Value *top = document_parse_versioned(
        arena, source_new(arena, file->path, file->text, strlen(file->text)), "1", diagnostics);
    if (top && value_expect_keys(top, keys, diagnostics))
      link_table_extend(table, top, diagnostics);
  }
  return table;
}
