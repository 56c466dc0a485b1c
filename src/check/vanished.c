#include "check/vanished.h"

#include "base/paths.h"
#include "base/patterns.h"
#include "base/words.h"
#include "cxx/includes.h"
#include "cxx/outline.h"
#include "td-parser/syntax.h"

// The declarations of one side of the change.
typedef struct {
  Arena *arena;
  GPtrArray *all;
  GHashTable *by_key;
  const LinkConventions *conventions;
} Declarations;

// A declaration may move within its `reach`. `shape` is what else must stay the same.
static void add(Declarations *side, Vanished declaration, const char *reach, const char *shape) {
  char *key = arena_printf(side->arena, "%s %s %s %s %s", reach, kind_name(declaration.kind),
                           declaration.scope, declaration.name ? declaration.name : "", shape);
  if (g_hash_table_contains(side->by_key, key))
    return;
  Vanished *kept = arena_copy(side->arena, &declaration, sizeof declaration);
  g_hash_table_insert(side->by_key, key, kept);
  g_ptr_array_add(side->all, key);
}

static const char *text_of(const TdFile *file, const TdNode *node) {
  return node ? place_intern(td_place(file, node)) : "";
}

// The parts of a statement, besides its name, that decide which records and fields it makes.
static const char *shape_of(Arena *arena, const TdFile *file, const TdNode *node) {
  if (node->kind == TD_FOREACH || node->kind == TD_IF || node->kind == TD_INCLUDE)
    return text_of(file, td_child(node, TD_AS_VALUE));
  GString *parents = arena_string(arena);
  TD_EACH(parent, node, TD_AS_PARENT)
    if (node->kind == TD_DEFM || node->kind == TD_MULTICLASS)
      g_string_append_printf(parents, "%s,", td_name(file, parent));
  return parents->str;
}

static void read_statements(Declarations *side, const TdFile *file, const TdNode *outer,
                            const char *scope) {
  const char *folder = path_folder(file->source->path);
  TD_EACH_CHILD(node, outer) {
    const TdNode *name = td_declared_kind(node) ? td_child(node, TD_AS_NAME) : NULL;
    Place place = name ? td_content(file, name) : td_place(file, node);
    bool is_plain = name && (name->kind == TD_IDENTIFIER || name->kind == TD_STRING);
    bool is_local = node->kind == TD_PARAMETER || node->kind == TD_FOREACH ||
                    (node->kind == TD_DEFVAR && *scope);
    if (name)
      add(side,
          (Vanished){is_plain ? place_intern(place) : NULL, td_declared_kind(node), scope, place,
                     .is_local = is_local},
          folder, is_plain ? "" : text_of(file, name));
    const char *shape = shape_of(side->arena, file, node);
    if (*shape)
      add(side, (Vanished){NULL, KIND_STATEMENT, scope, place}, folder,
          arena_printf(side->arena, "%s %s", text_of(file, name), shape));
    if (node->kind >= TD_CLASS && node->kind <= TD_DEFM)
      read_statements(side, file, node, intern_string(td_name(file, node)));
    else if (node->kind <= TD_BLOCK)
      read_statements(side, file, node, scope);
  }
}

// Accessors and operand enumerators are made from the labels of `ins` and `outs`.
static void read_operands(Declarations *side, const TdFile *file) {
  for (const TdNode *node = file->nodes; node < file->nodes + file->nodes->size; node++) {
    const TdNode *dag = node->kind == TD_LABEL ? td_enclosing(node, TD_DAG) : NULL;
    const char *head = dag ? td_child(dag, TD_AS_VALUE)->text : NULL;
    if (!head || !globs_match(side->conventions->operand_dags, head))
      continue;
    const TdNode *record = node;
    while (record->up && (record->kind < TD_CLASS || record->kind > TD_DEFM))
      record -= record->up;
    add(side, (Vanished){NULL, KIND_OPERAND, td_name(file, record), td_place(file, node)},
        path_folder(file->source->path), node->text);
  }
}

static void read_cxx(Declarations *side, const Source *source) {
  g_autoptr(Arena) scratch = arena_new();
  EACH(const CxxSighting, sighting, cxx_outline_declarations(scratch, source_whole(source))) {
    bool is_forward = sighting->kind == KIND_TYPE && !cxx_defines_type(sighting);
    if (sighting->function || sighting->in_macro != (sighting->kind == KIND_MACRO) ||
        sighting->overrides || is_forward || sighting->kind == KIND_NAMESPACE)
      continue;
    add(side,
        (Vanished){place_intern(sighting->place), sighting->kind,
                   intern_string(cxx_scope_tail(sighting->scope)), sighting->place,
                   .home = sighting->home, .is_out_of_line = sighting->qualifier != NULL},
        cxx_is_source(source->path) ? source->path : "", sighting->qualifier ? "::" : "");
  }
}

static void read_file(Declarations *side, const Source *source) {
  if (!source || path_is_test_input(source->path))
    return;
  if (language_of(source->path) == LANGUAGE_CXX) {
    read_cxx(side, source);
    return;
  }
  const TdFile *file = td_parse(side->arena, source);
  read_statements(side, file, file->nodes, intern_string(""));
  read_operands(side, file);
}

static GPtrArray *only_in(const Declarations *side, const Declarations *other) {
  GPtrArray *declarations = arena_list(side->arena);
  EACH(const char, key, side->all)
    if (!g_hash_table_contains(other->by_key, key))
      g_ptr_array_add(declarations, g_hash_table_lookup(side->by_key, key));
  return declarations;
}

// The line without the name and without white space.
static const char *line_around(Arena *arena, Place name) {
  Place line = source_line(name.source, place_line(name));
  const char *text =
      arena_printf(arena, "%.*s@%.*s", (int)(name.offset - line.offset), place_text(line),
                   (int)(place_end(line) - place_end(name)), place_text(name) + name.length);
  return pattern_replace(arena, "\\s+", text, "");
}

// The line that both sides share last before this one, as the base numbers it.
static uint32_t hunk_of(const FileDelta *file, Place place) {
  bool is_old = place.source == file->before;
  uint32_t line = place_line(place);
  while (line && !(is_old ? file->lines.new_of_old : file->lines.old_of_new)[line])
    line--;
  return is_old || !line ? line : file->lines.old_of_new[line];
}

static const char *group_of(Arena *arena, const Delta *delta, const Vanished *declaration) {
  const char *path = declaration->place.source->path;
  return arena_printf(arena, "%s %s %u", path, kind_name(declaration->kind),
                      hunk_of(g_hash_table_lookup(delta->by_path, path), declaration->place));
}

// Within one hunk: the only new declaration with the same line, or else the only one at all, or
// else the one with the nearest name.
static void find_successor(Arena *arena, Vanished *old, const GPtrArray *olds,
                           const GPtrArray *news) {
  const char *line = line_around(arena, old->place);
  unsigned twins = 0;
  GPtrArray *names = arena_list(arena);
  EACH(const Vanished, new, news) {
    if (new->name == old->name)
      return;
    g_ptr_array_add(names, (char *)new->name);
  }
  EACH(const Vanished, new, news)
    if (!strcmp(line, line_around(arena, new->place)) && !twins++)
      old->successor = new->name;
  EACH(const Vanished, other, twins ? olds : NULL)
    twins += other != old && !strcmp(line, line_around(arena, other->place));
  old->is_certain = twins == 1;
  if (old->is_certain || names->len == 0)
    return;
  guint index = 0;
  bool is_in_step = names->len == olds->len && g_ptr_array_find((GPtrArray *)olds, old, &index);
  g_ptr_array_add(names, NULL);
  old->successor =
      is_in_step ? names->pdata[index] : word_nearest(old->name, (const char **)names->pdata);
}

static GHashTable *grouped(Arena *arena, const Delta *delta, const GPtrArray *declarations) {
  GHashTable *groups = arena_string_table(arena);
  EACH(Vanished, declaration, declarations)
    if (declaration->name)
      g_ptr_array_add(table_list(arena, groups, group_of(arena, delta, declaration)), declaration);
  return groups;
}

GPtrArray *vanished_find(Arena *arena, const Delta *delta, const LinkConventions *conventions) {
  // More than this in one hunk is a rewrite, and no rename.
  enum { MOST_PAIRS = 10000 };
  Declarations before = {arena, arena_list(arena), arena_string_table(arena), conventions};
  Declarations after = {arena, arena_list(arena), arena_string_table(arena), conventions};
  EACH(const FileDelta, file, delta->files)
    read_file(&before, file->before);
  EACH(const FileDelta, file, before.all->len ? delta->files : NULL)
    read_file(&after, file->after);
  GPtrArray *vanished = only_in(&before, &after);
  GHashTable *olds = grouped(arena, delta, vanished);
  GHashTable *news = grouped(arena, delta, vanished->len ? only_in(&after, &before) : NULL);
  EACH(const char, key, table_keys(arena, olds)) {
    const GPtrArray *group = g_hash_table_lookup(olds, key);
    const GPtrArray *rivals = g_hash_table_lookup(news, key);
    EACH(Vanished, old, rivals && (size_t)group->len * rivals->len <= MOST_PAIRS ? group : NULL)
      find_successor(arena, old, group, rivals);
  }
  return vanished;
}

Problem vanished_problem(Arena *arena, const Vanished *vanished, Place use) {
  return (Problem){PROBLEM_HALF_DONE,
                   use,
                   vanished->name,
                   arena_printf(arena, "'%s' is still used, but this change %s the %s",
                                vanished->name, vanished->successor ? "renames" : "removes",
                                kind_name(vanished->kind)),
                   vanished->successor,
                   vanished->is_certain ? vanished->successor : NULL,
                   vanished->place};
}

const char *vanished_respell(const Vanished *vanished, const char *derived) {
  const char *old = vanished->name;
  const char *new = vanished->successor;
  // A derived name may lack a prefix that both have, as an intrinsic lacks `int_`.
  for (size_t cut = 0; new &&old[cut] && !strncmp(old, new, cut);
       cut += strcspn(old + cut, "_") + (strchr(old + cut, '_') != NULL)) {
    const char *at = strstr(derived, old + cut);
    if (!at)
      continue;
    g_autofree char *text = g_strdup_printf("%.*s%s%s", (int)(at - derived), derived, new + cut,
                                            at + strlen(old + cut));
    return intern_string(text);
  }
  return NULL;
}
