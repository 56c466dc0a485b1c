#include "refactor/structure/expand.h"

#include "base/patterns.h"
#include "edit/neighbour.h"
#include "refactor/structure/use.h"

typedef struct {
  Copier copier;
  const TdUnit *unit;
  const Scope *scope;
  const TdNode *top; // If set, it stands in another place than its own,
  Use use;           // which is this.
} Walk;

static void walk_node(Walk *walk, const TdNode *node);
static void put_bound(Passage *passage, const Bound *bound, Use use);

static void put_as(Passage *passage, TdSite site, const Scope *scope, Use use) {
  Walk walk = {copier_at(passage, site_place(site)), site.unit, scope, site.node, use};
  walk_node(&walk, site.node);
  // A trailing `#` would meet the next one.
  uint32_t end = site.node->end;
  TD_EACH(piece, site.node, TD_AS_ITEM)
    end = site.node->kind == TD_PASTE && use >= AS_FIRST_PIECE ? piece->end : end;
  copier_copy(&walk.copier, end);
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
  TdSite user = site_parent(scope->call);
  TdSite name = site_at(user, td_child(user.node, TD_AS_NAME));
  guint first = passage->words->len;
  if (user.node->kind != TD_DEF && user.node->kind != TD_DEFM) {
    Word *word = passage_add(passage, "NAME");
    word->literal = is_implied ? "" : NULL;
    word->is_string = word->is_name = true;
  } else if (!name.node) {
    scope_refuse(passage->draft, scope, user, "it needs the record's name, and this one has none");
  } else {
    if (!is_implied && td_enclosing(user.node, TD_MULTICLASS) && !scope_has_own_name(name, NULL)) {
      passage_add(passage, "NAME")->is_string = true;
      put_hash(passage);
    }
    put_as(passage, name, scope->outer, MAX(use, AS_PIECE));
  }
  mark_new(passage, first);
}

// Whether the value, once expanded, starts with a name that a paste would take for text.
static bool starts_global(TdSite site, const Scope *scope, bool has_suffix) {
  Bound bound = scope_value_at(site, scope);
  if (bound.value.node)
    return has_suffix && starts_global(bound.value, bound.scope, true);
  TdKind kind = site.node->kind;
  if (kind == TD_ACCESS || kind == TD_SLICE || kind == TD_BIT_SLICE)
    return starts_global(site_at(site, td_child(site.node, TD_AS_VALUE)), scope, true);
  const TdDecl *decl = kind == TD_IDENTIFIER ? td_slot(site.unit, site.node) : NULL;
  // A def pastes as its name anyway.
  return decl && decl->site.node != site.node && is_global(decl) &&
         (has_suffix || decl->kind == TD_DECL_DEFVAR);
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
  const char *type = site_text(declared_type(td_slot(walk->unit, node)));
  word->literal = literal_of(walk, node, use);
  word->is_name = use == AS_NAME;
  word->is_string =
      use >= AS_FIRST_PIECE && (site_means(site, TD_MEANS_NAME) || !g_strcmp0(type, "string"));
}

void expand_parent(Passage *passage, TdSite parent, const Scope *scope, bool is_first) {
  passage_add_after(passage, is_first ? GAP_SPACE : (Gap){0}, is_first ? ":" : ",")->is_new = true;
  passage->gap = GAP_SPACE;
  expand_node(passage, parent, scope);
}

void expand_further_classes(Passage *passage, const Scope *scope, bool is_first) {
  for (TdSite other = scope->call; (other.node = td_next(other.node));) {
    if (calls_multiclass(other))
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
  } else if (name.node && !scope_has_own_name(name, NULL)) {
    copier_replace(&walk->copier, site_place(name));
    put_name(passage, scope, AS_NAME, !scope_has_own_name(name, scope));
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
  Bound bound = scope_value_at(site, scope);
  Use use = use_at(site, walk->top, walk->use);
  if (use >= AS_PIECE && starts_global(site, scope, false)) {
    copier_replace(&walk->copier, site_place(site));
    put_cast(passage, "string", site, scope);
  } else if (bound.value.node) {
    copier_replace(&walk->copier, site_place(site));
    put_bound(passage, &bound, use);
  } else if (scope->declaration && site_means(site, TD_MEANS_NAME)) {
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

static guint64 width_of(TdSite type) { return site_number(site_at(type, type.node + 1)); }

// A number has no width of its own.
static bool put_binary(Passage *passage, const Bound *bound) {
  const char *text = place_copy(passage->draft->arena, site_place(bound->value));
  if (bound->value.node->kind != TD_INTEGER || bound->type.node->kind != TD_BITS_TYPE ||
      *text == '-')
    return false;
  guint64 width = width_of(bound->type);
  guint64 number = site_number(bound->value);
  if (width == 0 || width > 64)
    return false;
  GString *digits = g_string_assign(arena_string(passage->draft->arena), "0b");
  while (width-- > 0)
    g_string_append_c(digits, number >> width & 1 ? '1' : '0');
  passage_add(passage, digits->str);
  return true;
}

static void put_value(Passage *passage, const Bound *bound, Use use) {
  Arena *arena = passage->draft->arena;
  const TdNode *node = bound->value.node;
  const TdNode *type = bound->type.node;
  const char *cast = use_cast_for(bound, use);
  if (node->kind == TD_UNSET && ((use >= AS_OPERAND && use <= AS_SLICED) || use >= AS_FIRST_PIECE))
    scope_refuse(passage->draft, bound->scope, bound->value,
                 "an operator would get this '?', which has no type");
  if (cast && !*cast && use == AS_DAG_OPERATOR)
    scope_refuse(passage->draft, bound->scope, bound->value,
                 "this cannot stand at the head of a dag");
  if (cast && *cast && put_binary(passage, bound))
    return;
  if (cast && *cast)
    put_cast(passage, cast, bound->value, bound->scope);
  else if (cast && node->kind == TD_PASTE)
    scope_refuse(passage->draft, bound->scope, bound->value,
                 "an index would apply to the last of these alone");
  else
    put_as(passage, bound->value, bound->scope, use);
  if (use != AS_CONVERTED && !cast && node->kind == TD_LIST && node->size == 1 && type &&
      type->kind == TD_LIST_TYPE)
    passage_add(passage, arena_printf(arena, "<%s>", site_text(site_at(bound->type, type + 1))));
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
