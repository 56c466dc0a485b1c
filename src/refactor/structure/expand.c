#include "refactor/structure/expand.h"

#include "base/patterns.h"
#include "edit/neighbour.h"

#include <stdlib.h>
#include <string.h>

// What the syntax around a value does with it.
typedef enum {
  AS_OTHER,
  AS_CONVERTED, // Gives it to a field or a parameter.
  AS_OPERAND,   // Needs a type, which `?` lacks.
  AS_BASE,      // Takes a field of it.
  AS_INDEXED,   // Takes elements of it. tblgen would expect their type of a literal list.
  AS_SLICED,    // Takes bits of it, which an `int` only has once it is known.
  AS_BITS,      // Takes as many bits as its type has.
  AS_DAG_OPERATOR,
  AS_DAG_OPERAND,
  AS_FIRST_PIECE,
  AS_PIECE, // Reads a global name as text.
  AS_NAME,  // The same, in a record's name.
} Use;

typedef struct {
  Copier copier;
  const TdUnit *unit;
  const Scope *scope;
  const TdNode *top; // If set, it stands in another place than its own,
  Use use;           // which is this.
} Walk;

static void walk_node(Walk *walk, const TdNode *node);
static void put_bound(Passage *passage, const Bound *bound, Use use);

const TdRecord *record_called(TdSite call) {
  const TdDecl *decl = td_slot(call.unit, td_child(call.node, TD_AS_NAME));
  return decl ? decl->record : NULL;
}

TdSite declared_type(const TdDecl *decl) {
  bool has_type = decl && (decl->kind == TD_DECL_FIELD || decl->kind == TD_DECL_ARGUMENT);
  return has_type ? site_at(decl->site, td_child(td_decl_statement(decl), TD_AS_TYPE))
                  : (TdSite){0};
}

bool is_global(const TdDecl *decl) {
  if (decl->kind != TD_DECL_DEFVAR)
    return decl->kind < TD_DECL_DEFVAR || decl->kind == TD_MEANS_NOTHING;
  TdKind around = td_parent(td_decl_statement(decl))->kind;
  return around == TD_FILE || around == TD_DEFSET;
}

static void refuse(const Passage *passage, const Scope *scope, TdSite site, const char *why) {
  Diagnostics *diagnostics = program_diagnostics(passage->draft->program);
  if (!diagnostics_failed(diagnostics))
    diag_refuse(diagnostics, site_place(site), CANNOT_WRITE_OUT, scope->step->name, why);
}

static void bind(Arena *arena, const Scope *scope, const TdDecl *decl, Bound bound) {
  bound.type = declared_type(decl);
  g_hash_table_insert(scope->bound, (TdDecl *)decl, arena_copy(arena, &bound, sizeof bound));
}

const Scope *scope_of_call(const Draft *draft, TdSite call, const Scope *outer) {
  TdSite callee = record_called(call)->statement;
  Scope *scope = ARENA_KEEP(draft->arena, Scope, arena_table(draft->arena), outer->step,
                            outer->wrapper, callee.node, call, outer);
  TD_EACH_CHILD(child, callee.node)
    if ((child->kind == TD_PARAMETER || child->kind == TD_DEFVAR) && td_child(child, TD_AS_VALUE))
      bind(draft->arena, scope, td_slot(callee.unit, td_child(child, TD_AS_NAME)),
           (Bound){site_at(callee, td_child(child, TD_AS_VALUE)), scope});
  bool fits = true;
  TD_EACH(item, call.node, TD_AS_ITEM) {
    const TdDecl *parameter = td_argument_for(site_at(call, item));
    const TdNode *value = item->kind == TD_NAMED_ARGUMENT ? td_child(item, TD_AS_VALUE) : item;
    fits &= parameter != NULL;
    bind(draft->arena, scope, parameter, (Bound){site_at(call, value), outer});
  }
  TD_EACH(parameter, callee.node, TD_AS_PARAMETER)
    fits &= scope_argument(scope, td_position(parameter)) != NULL;
  if (!fits)
    refuse(passage_new(draft), scope, call, "these arguments do not fit its parameters");
  return fits ? scope : NULL;
}

const Bound *scope_argument(const Scope *scope, unsigned position) {
  const TdNode *parameter = td_nth(scope->declaration, TD_AS_PARAMETER, position);
  return g_hash_table_lookup(scope->bound, td_slot(record_called(scope->call)->statement.unit,
                                                   td_child(parameter, TD_AS_NAME)));
}

static const Bound *bound_at(TdSite site, const Scope *scope) {
  bool is_value = site.node->kind == TD_IDENTIFIER &&
                  (site.node->role != TD_AS_NAME || td_parent(site.node)->kind == TD_DEF ||
                   td_parent(site.node)->kind == TD_DEFM);
  return is_value && scope->bound ? g_hash_table_lookup(scope->bound, td_slot(site.unit, site.node))
                                  : NULL;
}

static guint64 number_at(TdSite integer) {
  const char *text = place_text(site_place(integer));
  return g_str_has_prefix(text, "0b") ? strtoull(text + 2, NULL, 2)
                                      : strtoull(text, NULL, text[1] == 'x' ? 16 : 10);
}

static Bound resolved(TdSite site, const Scope *scope) {
  Bound value = {site, scope};
  for (const Bound *bound; (bound = bound_at(value.value, value.scope));)
    value = *bound;
  return value;
}

// For `list[1]`, where both turn out to be written out. Otherwise it has no node.
static Bound known_element(TdSite slice, const Scope *scope) {
  const TdNode *index = slice.node->kind == TD_SLICE ? td_child(slice.node, TD_AS_ITEM) : NULL;
  if (!index || index->end + 1 != slice.node->end ||
      !bound_at(site_at(slice, slice.node + 1), scope))
    return (Bound){0};
  Bound list = resolved(site_at(slice, slice.node + 1), scope);
  TdSite number = resolved(site_at(slice, index), scope).value;
  const TdNode *element = list.value.node->kind == TD_LIST && number.node->kind == TD_INTEGER
                              ? td_nth(list.value.node, TD_AS_ITEM, (unsigned)number_at(number))
                              : NULL;
  return (Bound){site_at(list.value, element), list.scope,
                 site_at(list.type, list.type.node ? td_child(list.type.node, TD_AS_TYPE) : NULL)};
}

static bool means(TdSite site, TdDeclKind kind) {
  const TdDecl *decl = site.node->kind == TD_IDENTIFIER ? td_slot(site.unit, site.node) : NULL;
  return decl && decl->kind == kind;
}

// A name of a record within a multiclass gets NAME in front, unless it has it. Without a scope,
// template arguments are not looked into.
static bool has_own_name(TdSite site, const Scope *scope) {
  for (const TdNode *node = site.node; node < site.node + site.node->size; node++) {
    TdSite own = site_at(site, node);
    const Bound *bound = scope ? bound_at(own, scope) : NULL;
    const TdDecl *variable = means(own, TD_DECL_DEFVAR) ? td_slot(own.unit, node) : NULL;
    if (bound      ? has_own_name(bound->value, bound->scope)
        : variable ? has_own_name(site_at(variable->site,
                                          td_child(td_decl_statement(variable), TD_AS_VALUE)),
                                  scope)
                   : means(own, TD_MEANS_NAME))
      return true;
  }
  return false;
}

static bool is_list(TdSite site) {
  const TdNode *node = site.node;
  if (node->kind == TD_PASTE || node->kind == TD_SLICE)
    return node->kind == TD_PASTE ? node->size > 1 && is_list(site_at(site, node + 1))
                                  : td_nth(node, TD_AS_ITEM, 0)->kind == TD_RANGE;
  const TdDecl *decl =
      td_slot(site.unit, node->kind == TD_ACCESS ? td_child(node, TD_AS_NAME) : node);
  return node->kind == TD_LIST || (decl && decl->type.lists);
}

static Use use_of(const Walk *walk, const TdNode *node) {
  const TdNode *parent = td_parent(node);
  if (node == walk->top)
    return walk->use;
  switch (parent->kind) {
  case TD_DEF:
  case TD_DEFM:
    return node->role == TD_AS_NAME ? AS_NAME : AS_OTHER;
  case TD_PASTE:
    if (is_list((TdSite){walk->unit, parent}) || is_list((TdSite){walk->unit, node}))
      return AS_OPERAND;
    return MAX(use_of(walk, parent), td_position(node) ? AS_PIECE : AS_FIRST_PIECE);
  case TD_ACCESS:
    return AS_BASE;
  case TD_SLICE:
    return node->role == TD_AS_VALUE ? AS_INDEXED : AS_OPERAND;
  case TD_BIT_SLICE:
    return node->role == TD_AS_VALUE ? AS_SLICED : AS_OPERAND;
  case TD_BITS:
    return AS_BITS;
  case TD_LABELLED:
    return use_of(walk, parent);
  case TD_DAG:
    return node->role == TD_AS_VALUE ? AS_DAG_OPERATOR : AS_DAG_OPERAND;
  case TD_OPERATION:
    return td_is_operation(parent, "!if") && td_position(node) ? AS_OTHER : AS_OPERAND;
  case TD_ASSIGNMENT:
    return td_parent(parent)->kind == TD_OVERRIDE ? AS_CONVERTED : AS_OTHER;
  case TD_FIELD:
  case TD_PARAMETER:
  case TD_PARENT:
  case TD_INSTANCE:
  case TD_NAMED_ARGUMENT:
    return AS_CONVERTED;
  default:
    return AS_OTHER;
  }
}

static void put_as(Passage *passage, TdSite site, const Scope *scope, Use use) {
  Walk walk = {copier_at(passage, site_place(site)), site.unit, scope, site.node, use};
  walk_node(&walk, site.node);
  copier_copy(&walk.copier, site.node->end);
}

static void put_hash(Passage *passage) {
  passage_add_after(passage, GAP_SPACE, "#");
  passage->gap = GAP_SPACE;
}

static void mark_new(const Passage *passage, guint first) {
  for (guint i = first; i < passage->words->len; i++)
    ((Word *)passage->words->pdata[i])->is_new = true;
}

// What NAME is at the call. Where that is in a multiclass, the NAME of that one may go unsaid.
static void put_name(Passage *passage, const Scope *scope, Use use, bool is_implied) {
  TdSite user = site_at(scope->call, td_parent(scope->call.node));
  TdSite name = site_at(user, td_child(user.node, TD_AS_NAME));
  guint first = passage->words->len;
  if (user.node->kind != TD_DEF && user.node->kind != TD_DEFM) {
    Word *word = passage_add(passage, "NAME");
    word->literal = is_implied ? "" : NULL;
    word->is_string = word->is_name = true;
  } else if (!name.node) {
    refuse(passage, scope, user, "it needs the record's name, and this one has none");
  } else {
    if (!is_implied && td_enclosing(user.node, TD_MULTICLASS) && !has_own_name(name, NULL)) {
      passage_add(passage, "NAME")->is_string = true;
      put_hash(passage);
    }
    put_as(passage, name, scope->outer, MAX(use, AS_PIECE));
  }
  mark_new(passage, first);
}

// Whether the value, once expanded, starts with a name that a paste would take for text.
static bool starts_global(TdSite site, const Scope *scope, bool has_suffix) {
  Bound element = known_element(site, scope);
  const Bound *bound = element.value.node ? &element : bound_at(site, scope);
  if (bound)
    return has_suffix && starts_global(bound->value, bound->scope, true);
  TdKind kind = site.node->kind;
  if (kind == TD_ACCESS || kind == TD_SLICE || kind == TD_BIT_SLICE)
    return starts_global(site_at(site, td_child(site.node, TD_AS_VALUE)), scope, true);
  const TdDecl *decl = kind == TD_IDENTIFIER ? td_slot(site.unit, site.node) : NULL;
  // A def pastes as its name anyway.
  return decl && decl->site.node != site.node && is_global(decl) &&
         (has_suffix || decl->kind == TD_DECL_DEFVAR);
}

static const char *type_text(const Passage *passage, TdSite type) {
  return type.node ? place_copy(passage->draft->arena, site_place(type)) : NULL;
}

static void put_cast(Passage *passage, const char *type, TdSite value, const Scope *scope) {
  passage_add(passage, arena_printf(passage->draft->arena, "!cast<%s>", type));
  passage_add(passage, "(");
  put_as(passage, value, scope, AS_OTHER);
  passage_add(passage, ")");
}

// NULL unless it is a piece of a paste whose text is known.
static const char *literal_of(const Walk *walk, const TdNode *node, Use use) {
  const TdDecl *decl = node->kind == TD_IDENTIFIER ? td_slot(walk->unit, node) : NULL;
  const char *text = place_intern(td_content(walk->unit->file, node));
  bool is_text = decl && (decl->kind == TD_MEANS_TEXT || decl->kind == TD_MEANS_NOTHING ||
                          decl->kind == TD_DECL_DEF || decl->site.node == node);
  return use >= AS_FIRST_PIECE &&
                 (node->kind == TD_STRING || (is_text && use >= AS_PIECE) ||
                  (node->kind == TD_INTEGER && pattern_matches("\\A(0|[1-9]\\d{0,15})\\z", text)))
             ? text
             : NULL;
}

static void walk_leaf(Walk *walk, const TdNode *node, Use use) {
  TdSite site = {walk->unit, node};
  Passage *passage = walk->copier.passage;
  copier_replace(&walk->copier, site_place(site));
  Word *word = passage_add(passage, place_copy(passage->draft->arena, site_place(site)));
  const char *type = type_text(passage, declared_type(td_slot(walk->unit, node)));
  word->literal = literal_of(walk, node, use);
  word->is_name = use == AS_NAME;
  word->is_string =
      use >= AS_FIRST_PIECE && (means(site, TD_MEANS_NAME) || !g_strcmp0(type, "string"));
}

void expand_parent(Passage *passage, TdSite parent, const Scope *scope, bool is_first) {
  passage_add_after(passage, is_first ? GAP_SPACE : (Gap){0}, is_first ? ":" : ",")->is_new = true;
  passage->gap = GAP_SPACE;
  expand_node(passage, parent, scope);
}

void expand_further_classes(Passage *passage, const Scope *scope, bool is_first) {
  for (TdSite other = scope->call; (other.node = td_next(other.node));) {
    const TdRecord *class = record_called(other);
    if (class && class->decl->kind == TD_DECL_MULTICLASS)
      continue;
    expand_parent(passage, other, scope->outer, is_first);
    is_first = false;
  }
}

// A record of the multiclass gets the name and the further classes that the defm gave it.
static void walk_member(Walk *walk, const TdNode *node) {
  Passage *passage = walk->copier.passage;
  const Scope *scope = walk->scope;
  TdSite name = {walk->unit, td_child(node, TD_AS_NAME)};
  bool is_nameless = td_parent(scope->call.node)->kind == TD_DEFM &&
                     !td_child(td_parent(scope->call.node), TD_AS_NAME);
  if (name.node && is_nameless && node->kind == TD_DEFM && !*td_name(name.unit->file, node)) {
    copier_copy(&walk->copier, name.node->start);
    copier_drop(&walk->copier, name.node->end);
  } else if (name.node && !has_own_name(name, NULL)) {
    copier_replace(&walk->copier, site_place(name));
    put_name(passage, scope, AS_NAME, !has_own_name(name, scope));
    put_hash(passage);
    put_as(passage, name, scope, AS_NAME);
  } else if (name.node) {
    walk_node(walk, name.node);
  }
  const TdNode *last = NULL;
  TD_EACH(parent, node, TD_AS_PARENT)
    walk_node(walk, last = parent);
  copier_copy(&walk->copier, last ? last->end : name.node ? name.node->end : node->start + 1);
  expand_further_classes(passage, scope, !last);
  TD_EACH(item, node, TD_AS_BODY)
    walk_node(walk, item);
}

static void walk_wrapper(Walk *walk, const TdNode *node) {
  Passage *passage = walk->copier.passage;
  const Scope *inner = scope_of_call(passage->draft, (TdSite){walk->unit, node}, walk->scope);
  copier_replace(&walk->copier, td_place(walk->unit->file, node));
  if (!inner)
    return;
  TdSite class = record_called(inner->call)->statement;
  const TdNode *parent = td_child(class.node, TD_AS_PARENT);
  expand_node(passage, site_at(class, parent), inner);
  if (parent->end == td_child(parent, TD_AS_NAME)->end)
    passage_add(passage, "<>");
}

static void walk_node(Walk *walk, const TdNode *node) {
  TdSite site = {walk->unit, node};
  Passage *passage = walk->copier.passage;
  const Scope *scope = walk->scope;
  Bound element = known_element(site, scope);
  const Bound *bound = element.value.node ? &element : bound_at(site, scope);
  Use use = use_of(walk, node);
  if (use >= AS_PIECE && starts_global(site, scope, false)) {
    copier_replace(&walk->copier, site_place(site));
    put_cast(passage, "string", site, scope);
  } else if (bound) {
    copier_replace(&walk->copier, site_place(site));
    put_bound(passage, bound, use);
  } else if (scope->declaration && means(site, TD_MEANS_NAME)) {
    copier_replace(&walk->copier, site_place(site));
    put_name(passage, scope, use, false);
  } else if (node->kind == TD_DEFVAR && td_parent(node) == scope->declaration) {
    Place whole = neighbour_place(neighbour_at(walk->copier.tokens, site_place(site)));
    copier_replace(&walk->copier, whole);
  } else if (scope->declaration && (node->kind == TD_DEF || node->kind == TD_DEFM)) {
    walk_member(walk, node);
  } else if (node->kind == TD_INSTANCE && scope->wrapper &&
             td_name(site.unit->file, node) == scope->wrapper->decl->name) {
    walk_wrapper(walk, node);
  } else if (use >= AS_FIRST_PIECE && node->size == 1) {
    walk_leaf(walk, node, use);
  } else {
    TD_EACH_CHILD(child, node)
      walk_node(walk, child);
  }
}

static guint64 width_of(TdSite type) { return number_at(site_at(type, type.node + 1)); }

// A number has no width of its own.
static bool put_binary(Passage *passage, const Bound *bound) {
  const char *text = place_copy(passage->draft->arena, site_place(bound->value));
  if (bound->value.node->kind != TD_INTEGER || bound->type.node->kind != TD_BITS_TYPE ||
      *text == '-')
    return false;
  guint64 width = width_of(bound->type);
  guint64 number = number_at(bound->value);
  if (width == 0 || width > 64)
    return false;
  GString *digits = g_string_assign(arena_string(passage->draft->arena), "0b");
  while (width-- > 0)
    g_string_append_c(digits, number >> width & 1 ? '1' : '0');
  passage_add(passage, digits->str);
  return true;
}

// Whether the place would show that the value was converted to the parameter's type.
static bool shows_type(const Passage *passage, const Bound *bound, Use use) {
  const char *wanted = type_text(passage, bound->type);
  TdSite value = bound->value;
  if (!wanted || value.node->kind == TD_UNSET ||
      !(use == AS_BITS || (use == AS_SLICED && value.node->kind != TD_INTEGER)
            ? bound->type.node->kind == TD_BITS_TYPE
            : use == AS_DAG_OPERAND && pattern_matches("\\A(bits?|int)\\b", wanted)))
    return false;
  const TdNode *name =
      value.node->kind == TD_ACCESS ? td_child(value.node, TD_AS_NAME) : value.node;
  bool is_int = value.node->kind == TD_OPERATION ||
                (value.node->kind == TD_INTEGER && place_text(site_place(value))[1] != 'b');
  return g_strcmp0(wanted,
                   is_int ? "int" : type_text(passage, declared_type(td_slot(value.unit, name))));
}

static bool is_arithmetic(const TdNode *node) {
  return node->kind == TD_OPERATION &&
         pattern_matches("\\A!(add|sub|mul|div|and|or|xor|shl|sr[al]|eq|ne|[lg][te])\\z",
                         node[1].text);
}

// The type that the value must be cast to for tblgen's parser to take it there; NULL if none. It is
// empty if it is not known.
static const char *needed_cast(const Passage *passage, const Bound *bound, Use use) {
  const TdNode *node = bound->value.node;
  if ((use == AS_FIRST_PIECE || use == AS_NAME) && is_arithmetic(node))
    return "string";
  bool is_computed = node->kind == TD_OPERATION && !td_is_operation(node, "!cast");
  bool is_needed = use == AS_INDEXED
                       ? is_computed || node->kind == TD_LIST || node->kind == TD_PASTE
                   : use == AS_DAG_OPERATOR && is_computed ? !td_is_operation(node, "!getdagop")
                                                           : shows_type(passage, bound, use);
  return !is_needed ? NULL : bound->type.node ? type_text(passage, bound->type) : "";
}

static void put_value(Passage *passage, const Bound *bound, Use use) {
  Arena *arena = passage->draft->arena;
  const TdNode *node = bound->value.node;
  const TdNode *type = bound->type.node;
  const char *cast = needed_cast(passage, bound, use);
  if (node->kind == TD_UNSET && ((use >= AS_OPERAND && use <= AS_SLICED) || use >= AS_FIRST_PIECE))
    refuse(passage, bound->scope, bound->value,
           "an operator would get this '?', which has no type");
  if (cast && !*cast && use == AS_DAG_OPERATOR)
    refuse(passage, bound->scope, bound->value, "this cannot stand at the head of a dag");
  if (cast && *cast && put_binary(passage, bound))
    return;
  if (cast && *cast)
    put_cast(passage, cast, bound->value, bound->scope);
  else if (cast && node->kind == TD_PASTE)
    refuse(passage, bound->scope, bound->value, "an index would apply to the last of these alone");
  else
    put_as(passage, bound->value, bound->scope, use);
  if (use != AS_CONVERTED && !cast && node->kind == TD_LIST && node->size == 1 && type &&
      type->kind == TD_LIST_TYPE)
    passage_add(passage,
                arena_printf(arena, "<%s>", type_text(passage, site_at(bound->type, type + 1))));
  // Among bits, only a variable or a run of bits stands for several.
  if (use == AS_BITS && type && type->kind == TD_BITS_TYPE &&
      (cast || node->kind == TD_ACCESS || node->kind == TD_OPERATION))
    passage_add(passage, arena_printf(arena, "{%u-0}", (unsigned)width_of(bound->type) - 1));
}

static void put_bound(Passage *passage, const Bound *bound, Use use) {
  guint first = passage->words->len;
  put_value(passage, bound, use);
  mark_new(passage, first);
}

void expand_bound(Passage *passage, const Bound *bound, bool converts) {
  put_bound(passage, bound, converts ? AS_CONVERTED : AS_OTHER);
}

void expand_range(Passage *passage, TdSite parent, Place range, const Scope *scope) {
  Walk walk = {copier_at(passage, range), parent.unit, scope};
  TD_EACH_CHILD(child, parent.node)
    if (place_holds(range, td_place(parent.unit->file, child)))
      walk_node(&walk, child);
  copier_copy(&walk.copier, place_end(range));
}
