#include "ide/actions.h"

#include "base/paths.h"
#include "base/words.h"
#include "ide/meaning.h"
#include "td-sema/dialect.h"

#include <string.h>

typedef struct {
  const IdeView *view;
  Arena *arena;
  Place range;
  GPtrArray *actions;
} Offers;

static IdeAction *offer(const Offers *offers, const char *kind, const char *title, const char *verb,
                        const char *subject) {
  IdeAction *action =
      ARENA_KEEP(offers->arena, IdeAction, title, kind, value_new_map(offers->arena));
  value_put(offers->arena, action->step, verb, subject);
  g_ptr_array_add(offers->actions, action);
  return action;
}

static const char *located(const Offers *offers, const char *path) {
  return worktree_locate(snapshot_tree(offers->view->snapshot), path);
}

// A selection that ends at the start of a line does not have that line.
static const char *lines_of(const Offers *offers, Place range) {
  return arena_printf(offers->arena, "%s:%u-%u", located(offers, range.source->path),
                      place_line(range),
                      source_line_of(range.source, place_end(range) - (range.length > 0)));
}

static Value *offer_on(const Offers *offers, const char *kind, const char *title, const char *verb,
                       const TdDecl *decl) {
  Value *step = offer(offers, kind, title, verb, decl->name)->step;
  Selector at = selector_at(td_site_place(decl->site));
  value_put(offers->arena, step, "at", selector_at_text(offers->arena, &at));
  return step;
}

static const char *unused_name(const Offers *offers, const char *stem) {
  const char *name = intern_string(stem);
  for (unsigned number = 2;
       g_hash_table_contains(offers->view->root->classes, name) ||
       word_places(offers->arena, source_whole(offers->range.source), name)->len;
       number++)
    name = intern_string(arena_printf(offers->arena, "%s%u", stem, number));
  return name;
}

static void offer_for_name(const Offers *offers, TdSite name, const TdDecl *decl) {
  Arena *arena = offers->arena;
  const TdNode *parent = td_parent(name.node);
  const char *here = lines_of(offers, td_site_place(name));
  bool is_declaration = decl->site.node == name.node;
  bool is_call = parent->kind == TD_PARENT || parent->kind == TD_INSTANCE;
  if (!is_declaration && (is_call || decl->kind == TD_DECL_DEFVAR))
    value_put(arena,
              offer_on(offers, "refactor.inline",
                       arena_printf(arena, "Inline '%s' here", decl->name), "inline", decl),
              "only", here);
  offer_on(offers, "refactor.inline", arena_printf(arena, "Inline '%s' everywhere", decl->name),
           "inline", decl);
  if (decl->kind == TD_DECL_DEFVAR)
    return;
  const TdNode *first = td_child(parent, is_declaration ? TD_AS_PARAMETER : TD_AS_ITEM);
  if ((is_declaration || is_call) && first && first->kind != TD_NAMED_ARGUMENT &&
      offers->view->root->dialect >= TD_DIALECT_NAMED_ARGUMENTS)
    value_put(arena,
              offer_on(offers, "refactor.rewrite",
                       is_call ? "Pass the arguments by name here"
                               : "Pass the arguments by name everywhere",
                       "name-arguments", decl),
              "only", is_call ? here : NULL);
  if (is_declaration)
    value_put(arena, offer_on(offers, "refactor.rewrite", "Add a template argument", "of", decl),
              "add-argument",
              arena_printf(arena, "bit %s = 0", unused_name(offers, "newArgument")));
}

static void offer_swap(const Offers *offers, const TdDecl *owner, const TdNode *left,
                       const char *title) {
  const char *names[] = {td_name(offers->view->file, td_next(left)),
                         td_name(offers->view->file, left), NULL};
  value_put_list(offers->arena, offer_on(offers, "refactor.rewrite", title, "of", owner),
                 "reorder-arguments", names);
}

static void offer_for_parameter(const Offers *offers, const TdNode *parameter) {
  Arena *arena = offers->arena;
  const TdUnit *unit = offers->view->unit;
  const TdNode *statement = td_parent(parameter);
  const TdDecl *owner = td_slot(unit, statement);
  const TdDecl *own = td_slot(unit, td_child(parameter, TD_AS_NAME));
  if (!owner || !own)
    return;
  unsigned position = td_position(parameter);
  if (position)
    offer_swap(offers, owner, td_nth(statement, TD_AS_PARAMETER, position - 1),
               arena_printf(arena, "Move '%s' to the left", own->name));
  if (td_next(parameter))
    offer_swap(offers, owner, parameter, arena_printf(arena, "Move '%s' to the right", own->name));
  for (const TdNode *node = statement; node < statement + statement->size; node++)
    if (node != own->site.node && td_slot(unit, node) == own)
      return;
  value_put(arena,
            offer_on(offers, "refactor.rewrite",
                     arena_printf(arena, "Remove the template argument '%s'", own->name), "of",
                     owner),
            "remove-argument", own->name);
}

static IdeAction *offer_move(const Offers *offers, Place lines, const char *title,
                             const char *path) {
  IdeAction *action =
      offer(offers, "refactor.move", arena_printf(offers->arena, "%s %s", title, path_base(path)),
            "move-declarations", lines_of(offers, lines));
  value_put(offers->arena, action->step, "to", located(offers, path));
  return action;
}

// To a new file, to the one that includes this one, or to the one that has its first parent.
static void offer_moves(const Offers *offers, Place lines, const TdRecord *record) {
  const char *own = lines.source->path;
  const char *stem = arena_strndup(offers->arena, own, strlen(own) - strlen(".td"));
  const char *path = intern_string(arena_printf(offers->arena, "%sPart.td", stem));
  for (unsigned number = 2; snapshot_has(offers->view->snapshot, path); number++)
    path = intern_string(arena_printf(offers->arena, "%sPart%u.td", stem, number));
  offer_move(offers, lines, "Move to the new file", path)->makes_file = true;
  const TdUnit *includer = offers->view->unit->included_at.unit;
  const TdUnit *of_parent = record && record->parents
                                ? ((const TdRecord *)record->parents->pdata[0])->statement.unit
                                : NULL;
  const TdUnit *units[] = {includer, of_parent == includer ? NULL : of_parent};
  for (size_t i = 0; i < G_N_ELEMENTS(units); i++) {
    const char *other = units[i] ? units[i]->file->source->path : own;
    if (other != own && path_folder(other) == path_folder(own))
      offer_move(offers, lines, "Move to", other);
  }
}

static void offer_for_selection(const Offers *offers) {
  const TdFile *file = offers->view->file;
  unsigned defs = 0;
  bool has_statement = false;
  for (const TdNode *node = file->nodes + 1; node < file->nodes + file->nodes->size; node++) {
    bool starts_within =
        node->start >= offers->range.offset && node->start < place_end(offers->range);
    defs += starts_within && node->kind == TD_DEF;
    has_statement |= starts_within && node->role == TD_AS_BODY &&
                     node->end <= place_end(offers->range) &&
                     !td_record_around((TdSite){offers->view->unit, node});
  }
  if (defs > 1)
    value_put(offers->arena,
              offer(offers, "refactor.extract", "Extract a class from these defs", "extract",
                    unused_name(offers, "NewClass"))
                  ->step,
              "from", lines_of(offers, offers->range));
  if (has_statement)
    offer_moves(offers, offers->range, NULL);
}

static void offer_for_cursor(const Offers *offers) {
  TdSite name = ide_name_at(offers->view, offers->range.offset);
  const TdDecl *decl = td_slot(offers->view->unit, name.node);
  if (!decl || decl->kind > TD_DECL_DEFVAR || *decl->site.unit->file->source->path == '/' ||
      place_end(offers->range) > name.node->end)
    return;
  if (decl->kind == TD_DECL_CLASS || decl->kind == TD_DECL_MULTICLASS ||
      decl->kind == TD_DECL_DEFVAR)
    offer_for_name(offers, name, decl);
  if (decl->site.node == name.node && !decl->owner)
    offer_moves(offers, td_site_place(name), decl->record);
}

GPtrArray *ide_actions(const IdeView *view, Place range) {
  Offers offers = {view, view->arena, range, arena_list(view->arena)};
  if (view->file->errors->len || *range.source->path == '/')
    return offers.actions;
  offer_for_cursor(&offers);
  offer_for_selection(&offers);
  bool may_repeat = false;
  for (const TdNode *node = td_node_at(view->file, range.offset); node; node = td_parent(node)) {
    if (node->kind == TD_PARAMETER)
      offer_for_parameter(&offers, node);
    may_repeat |= node->kind == TD_ASSIGNMENT || node->kind == TD_OVERRIDE ||
                  (node->role == TD_AS_ITEM && td_parent(node)->kind == TD_PARENT);
  }
  if (may_repeat)
    offer(&offers, "refactor.rewrite", "Drop what repeats a default here", "drop-defaults",
          lines_of(&offers, range));
  offer(&offers, "source.dropDefaults", "Drop all that repeats a default in this file",
        "drop-defaults", located(&offers, range.source->path));
  return offers.actions;
}
