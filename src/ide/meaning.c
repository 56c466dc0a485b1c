#include "ide/meaning.h"

#include "base/words.h"
#include "cxx/names.h"
#include "links/bind.h"
#include "td-sema/resolve.h"
#include "td-sema/term.h"

#include <string.h>

static bool is_name(const TdNode *node) {
  return node->kind == TD_IDENTIFIER || node->kind == TD_LABEL || node->kind == TD_STRING ||
         node->kind == TD_CODE;
}

TdSite ide_name_at(const IdeView *view, uint32_t offset) {
  const TdNode *node = td_node_at(view->file, offset);
  if (!is_name(node) && offset > 0)
    node = td_node_at(view->file, offset - 1);
  return (TdSite){view->unit, is_name(node) ? node : NULL};
}

static Usage *usage_in(const IdeView *view, const char *name, bool in_root) {
  GPtrArray *sources = arena_list(view->arena);
  GPtrArray *roots = arena_list(view->arena);
  g_ptr_array_add(sources, (Source *)view->file->source);
  EACH(const TdUnit, unit, in_root ? view->root->units : NULL)
    if (strstr(unit->file->source->text, name))
      list_add_once(sources, unit->file->source);
  g_ptr_array_add(roots, (TdRoot *)view->root);
  return td_resolve_in(view->arena, view->td, name, sources, roots);
}

static const TdDecl *field_of_made(const TdRecord *record, const char *name, GHashTable *seen) {
  if (!g_hash_table_add(seen, (TdRecord *)record))
    return NULL;
  const TdDecl *field = td_record_field(record, name);
  EACH(const TdRecord, parent, record->parents)
    if (!field && parent->decl->kind == TD_DECL_MULTICLASS)
      field = field_of_made(parent, name, seen);
  EACH(const TdRecord, member, record->members)
    field = field ? field : field_of_made(member, name, seen);
  return field;
}

// For a `let`, that of the first record within it. Else any field of the name will have to do.
static const TdDecl *some_field(const IdeView *view, TdSite name) {
  const TdNode *let = td_parent(td_parent(name.node));
  GHashTable *seen = arena_table(view->arena);
  for (const TdNode *node = let; let->kind == TD_LET && node < let + let->size; node++) {
    const TdDecl *decl = node->text ? NULL : td_slot(name.unit, node);
    const TdDecl *field =
        decl && decl->record ? field_of_made(decl->record, name.node->text, seen) : NULL;
    if (field)
      return field;
  }
  const GPtrArray *fields = g_hash_table_lookup(view->root->fields, name.node->text);
  return fields ? fields->pdata[0] : NULL;
}

static bool looks_up_record(TdSite name) {
  const TdDecl *slot = td_slot(name.unit, name.node);
  const TdNode *parent = td_parent(name.node);
  if (name.node->kind == TD_STRING)
    return td_is_lookup(parent);
  return slot && slot->kind == TD_MEANS_NOTHING &&
         (name.node->role == TD_AS_ITEM || name.node->role == TD_AS_VALUE);
}

const TdDecl *ide_declaration(const IdeView *view, TdSite name) {
  const TdDecl *slot = td_slot(name.unit, name.node);
  if (slot && slot->kind == TD_MEANS_SOME_FIELD)
    return some_field(view, name);
  if (name.node && name.node->kind == TD_STRING && looks_up_record(name))
    return g_hash_table_lookup(view->root->globals, place_intern(td_site_place(name)));
  if (!slot || slot->kind >= TD_MEANS_TEXT)
    return NULL;
  // `class X;` only announces it.
  return slot->kind == TD_DECL_CLASS ? slot->record->decl : slot;
}

const char *ide_computed_name(const IdeView *view, TdSite name) {
  return name.node && looks_up_record(name) && !ide_declaration(view, name)
             ? place_intern(td_site_place(name))
             : NULL;
}

const Source *ide_included(const IdeView *view, const TdNode *include) {
  const TdNode *name = td_child(include, TD_AS_VALUE);
  TdRootSpec root = {view->root->path, view->root->folders};
  return name ? td_include_resolve(view->snapshot, &root, view->file->source->path,
                                   place_intern(td_content(view->file, name)))
              : NULL;
}

static void add_place(Arena *arena, GPtrArray *places, Place place) {
  g_ptr_array_add(places, place_keep(arena, place));
}

static void add_statement(Arena *arena, GPtrArray *places, TdSite statement) {
  add_place(arena, places, ev_step_place(&(EvStep){statement}));
}

static bool add_makers(const IdeView *view, const char *name, GPtrArray *places) {
  TdMaker maker = td_maker_of(view->root, name);
  if (maker.def) {
    add_statement(view->arena, places, maker.origin->statement);
    if (maker.def != maker.origin)
      add_statement(view->arena, places, maker.def->statement);
    return true;
  }
  if (view->question->depth != IDE_RECORDS)
    return false;
  const Evaluation *evaluation = ide_evaluate(view)->evaluation;
  const EvRecord *def = evaluation ? ev_find_def(evaluation, name) : NULL;
  for (const EvStep *step = def ? def->steps : NULL; step; step = step->inner)
    if (step == def->steps || !step->inner)
      add_statement(view->arena, places, step->site);
  return true;
}

// The tokens of C++ say what a word in a string may mean. libclang would take seconds to be sure.
static void add_embedded(const IdeView *view, Place word, GPtrArray *places) {
  Program *program = ide_program(view->question);
  if (!program)
    return;
  GPtrArray *names = arena_list(view->arena);
  GPtrArray *sources = arena_list(view->arena);
  GHashTable *seen = place_table(view->arena);
  g_ptr_array_add(names, (char *)place_intern(word));
  g_ptr_array_add(sources, (Source *)word.source);
  fragments_gather_in(program, names, sources);
  EACH(const Fragment, fragment, fragments_of(program, place_intern(word)))
    EACH(const Binding, binding,
         place_compare(fragment->place, word) ? NULL : bind_fragment(program, fragment))
      EACH(Place, declaration, binding->declarations)
        if (g_hash_table_add(seen, declaration))
          g_ptr_array_add(places, declaration);
}

// A class may declare a field of its parent again.
static void add_declarations(Arena *arena, const TdDecl *decl, GPtrArray *places) {
  GPtrArray *all = arena_list(arena);
  g_ptr_array_add(all, (TdDecl *)decl);
  if (decl->kind == TD_DECL_FIELD)
    td_record_fields(decl->owner, decl->name, all);
  EACH(const TdDecl, one, all)
    if (one != decl || places->len == 0)
      add_place(arena, places, td_site_place(one->site));
}

// Those of one name in the statement around it, as `$rd` in the operands and in the assembly text.
static GPtrArray *labels_like(const IdeView *view, const TdNode *label) {
  const TdNode *statement = label;
  while (td_parent(statement)->up && statement->kind != TD_DEF && statement->kind != TD_DEFM &&
         statement->kind != TD_CLASS)
    statement = td_parent(statement);
  GPtrArray *uses = arena_list(view->arena);
  EACH(const Place, word,
       word_places(view->arena, td_place(view->file, statement), label->text + 1))
    if (place_text(*word)[-1] == '$')
      g_ptr_array_add(uses, ARENA_KEEP(view->arena, IdeUse, *word));
  return uses;
}

GPtrArray *ide_definitions(const IdeView *view, uint32_t offset, IdeDepth *needed) {
  GPtrArray *places = arena_list(view->arena);
  TdSite name = ide_name_at(view, offset);
  const TdNode *statement = td_node_at(view->file, offset);
  if (!name.node && statement->kind == TD_DEF && offset < statement->start + strlen("def"))
    add_place(view->arena, places, (Place){view->file->source, statement->start, strlen("def")});
  if (!name.node)
    return places;
  const TdDecl *decl = ide_declaration(view, name);
  const char *computed = ide_computed_name(view, name);
  Place word = word_around((Place){view->file->source, offset});
  if (decl) {
    add_declarations(view->arena, decl, places);
  } else if (computed) {
    *needed = IDE_RECORDS;
    return add_makers(view, computed, places) ? places : NULL;
  } else if (td_parent(name.node)->kind == TD_INCLUDE) {
    const Source *file = ide_included(view, td_parent(name.node));
    if (file)
      add_place(view->arena, places, (Place){file, file->start});
  } else if (name.node->kind == TD_LABEL) {
    g_ptr_array_add(places, &((IdeUse *)labels_like(view, name.node)->pdata[0])->place);
  } else if (name.node->kind != TD_IDENTIFIER && !cxx_name_objection(place_intern(word))) {
    *needed = IDE_LOOKUP;
    if (view->question->depth != IDE_LOOKUP)
      return NULL;
    add_embedded(view, word, places);
  }
  return places;
}

GPtrArray *ide_uses(const IdeView *view, uint32_t offset, bool in_root) {
  GPtrArray *uses = arena_list(view->arena);
  TdSite name = ide_name_at(view, offset);
  if (name.node && name.node->kind == TD_LABEL)
    return labels_like(view, name.node);
  if (!name.node || (name.node->kind != TD_IDENTIFIER && !looks_up_record(name)) ||
      !is_word(place_intern(td_site_place(name))))
    return uses;
  const Usage *usage = usage_in(view, place_intern(td_site_place(name)), in_root);
  const Occurrence *own = usage_at(usage, td_site_place(name));
  EACH(const Occurrence, other, own ? usage->occurrences : NULL)
    if (other->symbol == own->symbol && (own->symbol || other->role == own->role) &&
        (in_root || other->place.source == view->file->source))
      g_ptr_array_add(
          uses, ARENA_KEEP(view->arena, IdeUse, other->place, other->role == ROLE_DECLARATION));
  return uses;
}
