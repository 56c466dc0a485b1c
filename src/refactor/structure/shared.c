#include "refactor/structure/shared.h"

#include "refactor/structure/body.h"

#include <string.h>

typedef struct {
  const Draft *draft;
  Shared *shared;
  TdSite first; // The first def.
} Finder;

static bool have_same_tokens(const Draft *draft, Place first, Place second) {
  Tokens tokens = draft_tokens(draft, first.source);
  int a = tokens_index_at(tokens, first.offset);
  int b = tokens_index_at(tokens, second.offset);
  for (; tokens_is(tokens, a, place_intern(tokens.items[b].place));
       a = tokens_step(tokens, a, 1), b = tokens_step(tokens, b, 1)) {
    bool ends = place_end(tokens.items[a].place) >= place_end(first);
    if (ends || place_end(tokens.items[b].place) >= place_end(second))
      return ends && place_end(tokens.items[b].place) >= place_end(second);
  }
  return false;
}

static bool is_declared_before(const TdDecl *decl, TdSite statement) {
  const TdSite *site = &decl->site;
  while (site->unit && site->unit != statement.unit)
    site = &site->unit->included_at;
  return !site->unit || site->node->start < statement.node->start;
}

// A class cannot be in a loop or a multiclass, and the `let`s around it would apply to it. It stays
// in a block only to follow a parent that is declared there.
static TdSite first_statement(const Finder *finder) {
  TdSite best = finder->first;
  for (TdSite outer = best; outer.node->up; outer.node = td_parent(outer.node)) {
    bool follows_parents = true;
    EACH(const SharedParent, parent, finder->shared->parents)
      follows_parents &= is_declared_before(parent->class->decl, outer);
    best = follows_parents && outer.node->kind != TD_BLOCK ? outer : best;
  }
  return best;
}

// A record with a computed name has no declaration that could say where it is made.
static bool may_be_made_between(const Finder *finder) {
  const TdSite *last = finder->shared->defs->pdata[finder->shared->defs->len - 1];
  for (const TdNode *node = finder->shared->first_statement.node; node < last->node; node++)
    if (node->kind == TD_DEFM || (node->role == TD_AS_NAME && node->kind == TD_PASTE))
      return !td_enclosing(node, TD_MULTICLASS);
  return false;
}

static bool class_has_field(const Finder *finder, const char *field) {
  EACH(const SharedParent, parent, finder->shared->parents)
    if (td_record_field(parent->class, field))
      return true;
  EACH(const GPtrArray, copies, finder->shared->settings) {
    const TdSite *setting = copies->pdata[0];
    if (td_name(setting->unit->file, setting->node) == field)
      return true;
  }
  return false;
}

// Whether each name in the value means the same within the class.
static bool can_move(const Finder *finder, TdSite value) {
  for (const TdNode *node = value.node; node < value.node + value.node->size; node++) {
    bool is_name = node->role == TD_AS_NAME && td_parent(node)->kind != TD_INSTANCE;
    const TdDecl *decl = node->kind == TD_IDENTIFIER && !is_name ? td_slot(value.unit, node) : NULL;
    if (!decl || decl->kind == TD_MEANS_TEXT || decl->kind == TD_MEANS_CONSTANT ||
        decl->kind == TD_DECL_OPERATOR_VARIABLE)
      continue;
    if (decl->kind == TD_DECL_FIELD ? !class_has_field(finder, decl->name)
        : decl->kind == TD_MEANS_NOTHING
            ? may_be_made_between(finder)
            : !is_global(decl) || !is_declared_before(decl, finder->shared->first_statement))
      return false;
  }
  return true;
}

static void find_parents(const Finder *finder) {
  TD_EACH(model, finder->first.node, TD_AS_PARENT) {
    const TdRecord *class = record_called(site_at(finder->first, model));
    EACH(const TdSite, def, finder->shared->defs) {
      const TdNode *own = td_nth(def->node, TD_AS_PARENT, td_position(model));
      if (!class || !own || record_called(site_at(*def, own)) != class)
        return;
    }
    g_ptr_array_add(finder->shared->parents, ARENA_KEEP(finder->draft->arena, SharedParent, class,
                                                        arena_list(finder->draft->arena)));
  }
}

// A field of an earlier parent would hide the parameter, and the parameter would hide a global.
static bool is_taken(const Finder *finder, const SharedParent *own, const char *name) {
  EACH(const SharedArgument, other, finder->shared->parameters)
    if (other->name == name)
      return true;
  EACH(const SharedParent, parent, finder->shared->parents)
    if (parent != own && td_record_field(parent->class, name))
      return true;
  const TdNode *def = finder->first.node;
  for (const TdNode *node = def; node < def + def->size; node++) {
    const TdDecl *decl =
        node->text == name && node->role != TD_AS_NAME ? td_slot(finder->first.unit, node) : NULL;
    if (decl && (is_global(decl) || decl->kind == TD_MEANS_TEXT))
      return true;
  }
  return false;
}

static void add_argument(const Finder *finder, const SharedParent *parent,
                         SharedArgument *argument) {
  const Bound *model = argument->values->pdata[0];
  bool is_given = false;
  bool is_same = true;
  EACH(const Bound, value, argument->values) {
    is_given |= shared_is_given(finder->shared, value);
    is_same = is_same && shared_is_given(finder->shared, value) && can_move(finder, value->value) &&
              have_same_tokens(finder->draft, site_place(model->value), site_place(value->value));
  }
  if (!is_given)
    return;
  g_ptr_array_add(parent->arguments, argument);
  if (is_same)
    return;
  argument->name = argument->declared_as;
  for (unsigned number = 2; is_taken(finder, parent, argument->name); number++)
    argument->name =
        intern_string(arena_printf(finder->draft->arena, "%s%u", argument->declared_as, number));
  g_ptr_array_add(finder->shared->parameters, argument);
}

static bool find_arguments(const Finder *finder) {
  Arena *arena = finder->draft->arena;
  unsigned index = 0;
  EACH(const SharedParent, parent, finder->shared->parents) {
    GPtrArray *scopes = arena_list(arena);
    EACH(const TdSite, def, finder->shared->defs) {
      const Scope *scope =
          scope_of_call(finder->draft, site_at(*def, td_nth(def->node, TD_AS_PARENT, index)),
                        finder->shared->scope);
      if (!scope)
        return false;
      g_ptr_array_add(scopes, (Scope *)scope);
    }
    TdSite class = parent->class->statement;
    TD_EACH(parameter, class.node, TD_AS_PARAMETER) {
      SharedArgument *argument =
          ARENA_KEEP(arena, SharedArgument, td_name(class.unit->file, parameter),
                     td_position(parameter), arena_list(arena));
      EACH(const Scope, scope, scopes)
        g_ptr_array_add(argument->values, (Bound *)scope_argument(scope, argument->position));
      add_argument(finder, parent, argument);
    }
    index++;
  }
  return true;
}

// Only the last parameters can have defaults.
static void find_defaults(const Finder *finder) {
  const GPtrArray *parameters = finder->shared->parameters;
  for (guint i = parameters->len; i-- > 0;) {
    SharedArgument *parameter = parameters->pdata[i];
    EACH(const Bound, value, parameter->values)
      if (!shared_is_given(finder->shared, value) && can_move(finder, value->value))
        parameter->fallback = value;
    if (!parameter->fallback)
      return;
  }
}

// The `TdSite *` of the def's assignments and fields, in the order in which they apply.
static GPtrArray *settings_of(Arena *arena, TdSite def) {
  GPtrArray *settings = body_outer_lets(arena, record_of(def));
  TD_EACH(item, def.node, TD_AS_BODY)
    if (body_setting(item))
      g_ptr_array_add(settings, ARENA_KEEP(arena, TdSite, def.unit, body_setting(item)));
  return settings;
}

// It is in the def's body, or in a `let` that has nothing but the def.
static bool is_own(TdSite def, TdSite setting) {
  const TdNode *outermost = def.node;
  while (td_parent(outermost)->kind == TD_LET)
    outermost = td_parent(outermost);
  return setting.unit == def.unit && setting.node > outermost;
}

static bool is_moved(const Finder *finder, guint def, const TdSite *setting) {
  EACH(const GPtrArray, copies, finder->shared->settings)
    if (((const TdSite *)copies->pdata[def])->node == setting->node)
      return true;
  return false;
}

// The def's copy of the setting, unless something that stays would come to override that.
static const TdSite *find_copy(const Finder *finder, guint index, TdSite model) {
  TdSite def = *(const TdSite *)finder->shared->defs->pdata[index];
  const char *field = td_name(model.unit->file, model.node);
  if (body_is_inherited_from(
          site_at(def, td_nth(def.node, TD_AS_PARENT, finder->shared->parents->len)), field))
    return NULL;
  EACH(const TdSite, setting, settings_of(finder->draft->arena, def)) {
    if (td_name(setting->unit->file, setting->node) != field || is_moved(finder, index, setting))
      continue;
    if (is_own(def, *setting) && can_move(finder, *setting) &&
        have_same_tokens(finder->draft, site_place(model), site_place(*setting)))
      return setting;
    // Other bits of the field do no harm.
    if (!td_child(setting->node, TD_AS_ITEM) || !td_child(model.node, TD_AS_ITEM))
      return NULL;
  }
  return NULL;
}

static void find_settings(const Finder *finder) {
  Arena *arena = finder->draft->arena;
  const GPtrArray *defs = finder->shared->defs;
  EACH(const TdSite, model, settings_of(arena, finder->first)) {
    if (!is_own(finder->first, *model) ||
        (model->node->kind != TD_FIELD &&
         !class_has_field(finder, td_name(model->unit->file, model->node))))
      continue;
    GPtrArray *copies = arena_list(arena);
    for (const TdSite *copy;
         copies->len < defs->len && (copy = find_copy(finder, copies->len, *model));)
      g_ptr_array_add(copies, (TdSite *)copy);
    if (copies->len == defs->len)
      g_ptr_array_add(finder->shared->settings, copies);
  }
}

const Shared *shared_of(const Draft *draft, const Step *step, const GPtrArray *defs) {
  Arena *arena = draft->arena;
  Shared *shared = ARENA_KEEP(arena, Shared, defs, ARENA_KEEP(arena, Scope, .step = step),
                              .parents = arena_list(arena), .parameters = arena_list(arena),
                              .settings = arena_list(arena));
  Finder finder = {draft, shared, *(const TdSite *)defs->pdata[0]};
  find_parents(&finder);
  if (shared->parents->len == 0) {
    diag_refuse(program_diagnostics(draft->program), site_place(finder.first), NO_SHARED_PARENT);
    return NULL;
  }
  shared->first_statement = first_statement(&finder);
  if (!find_arguments(&finder))
    return NULL;
  find_defaults(&finder);
  find_settings(&finder);
  return shared;
}
