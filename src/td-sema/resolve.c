#include "td-sema/resolve.h"

#include "td-parser/operators.h"
#include "td-sema/term.h"

#include <string.h>

static const char *scope_of(Arena *arena, const TdRecord *owner) {
  if (!owner)
    return "";
  const char *name = td_name(owner->statement.unit->file, owner->statement.node);
  const char *outer = scope_of(arena, owner->decl->owner);
  return *outer && *name ? arena_printf(arena, "%s::%s", outer, name) : *name ? name : outer;
}

static Occurrence *add_declaration(Usage *usage, Place place, const TdDecl *decl) {
  static const SymbolKind kinds[] = {KIND_CLASS,    KIND_MULTICLASS, KIND_DEF,     KIND_DEFM,
                                     KIND_DEFSET,   KIND_DEFTYPE,    KIND_DEFVAR,  KIND_FIELD,
                                     KIND_ARGUMENT, KIND_VARIABLE,   KIND_VARIABLE};
  Occurrence *occurrence = usage_add(usage, place, ROLE_DECLARATION);
  occurrence->role = ROLE_DECLARATION;
  occurrence->kind = kinds[decl->kind];
  occurrence->reason = NULL;
  occurrence->scope = occurrence->scope ? occurrence->scope : scope_of(usage->arena, decl->owner);
  return occurrence;
}

Occurrence *td_resolve_declaration(Usage *usage, const TdDecl *decl) {
  Occurrence *occurrence = add_declaration(usage, td_site_place(decl->site), decl);
  for (const TdDecl *twin = decl->twin; twin; twin = twin->twin)
    usage_join(usage, occurrence, add_declaration(usage, td_site_place(twin->site), twin));
  return occurrence;
}

// A file that several roots include may mean another declaration in each, which joins those.
void td_resolve_use(Usage *usage, TdSite site, const TdDecl *decl) {
  Occurrence *declaration = td_resolve_declaration(usage, decl);
  Occurrence *occurrence = usage_add(usage, td_site_place(site), ROLE_USE);
  if (occurrence->role != ROLE_DECLARATION)
    *occurrence = (Occurrence){occurrence->place, ROLE_USE};
  usage_join(usage, occurrence, declaration);
}

// What a place is before any root is asked.
static void add_unbound(Usage *usage, const TdFile *file, TokenKind setting, Place place) {
  const TdNode *node = td_node_at(file, place.offset);
  Role role = setting == TOKEN_COMMENT  ? ROLE_COMMENT
              : setting == TOKEN_STRING ? ROLE_STRING
              : node->kind == TD_LABEL  ? ROLE_LABEL
                                        : ROLE_UNDECLARED;
  const Reason *reason = REASON(NOT_IN_ROOT);
  if (role == ROLE_UNDECLARED && node->kind != TD_IDENTIFIER) {
    Place unknown =
        node->kind == TD_ERROR ? td_unknown_operator_at(file->source, node->start) : NOWHERE;
    reason = unknown.source ? reason_new(usage->arena, IN_UNKNOWN_OPERATOR, place_intern(unknown))
                            : REASON(IN_BROKEN_STATEMENT);
    bool is_broken = node->kind == TD_ERROR;
    EACH(const Place, error, file->errors)
      is_broken |= place_holds(*error, place);
    role = is_broken ? ROLE_UNCERTAIN : ROLE_OTHER;
  }
  Occurrence *occurrence = usage_add(usage, place, role);
  occurrence->reason = role == ROLE_UNDECLARED || role == ROLE_UNCERTAIN ? reason : NULL;
}

typedef struct {
  Usage *usage;
  const TdRoot *root;
  TdMaker maker;
  GPtrArray *declarations; // Occurrence *: all those of the name in the root.
  GPtrArray *undecided;    // Occurrence *: places that only the whole root can explain.
} Resolver;

static bool is_looked_up(const TdNode *node, Place place, Place content) {
  return node->kind == TD_STRING && place.length == content.length && td_is_lookup(td_parent(node));
}

static void resolve_global(Resolver *resolver, TdSite site, Occurrence *occurrence) {
  const TdRecord *origin = resolver->maker.origin;
  if (origin && origin->decl->name == resolver->usage->name)
    td_resolve_use(resolver->usage, site, origin->decl);
  else if (origin && !occurrence->symbol && occurrence->role > ROLE_USE)
    *occurrence = (Occurrence){occurrence->place, ROLE_OTHER, .reason = REASON(COMPUTED_RECORD)};
}

static void resolve_text(Resolver *resolver, TdSite site, Occurrence *occurrence) {
  const TdDecl *named = td_record_named_by(site);
  if (named)
    add_declaration(resolver->usage, occurrence->place, named);
  else if (occurrence->role == ROLE_UNDECLARED)
    *occurrence = (Occurrence){occurrence->place, ROLE_STRING};
}

static void resolve_field_of_computed(Resolver *resolver, TdSite site) {
  const TdNode *access = td_parent(site.node);
  const TdNode *base = access->kind == TD_ACCESS ? td_child(access, TD_AS_VALUE) : NULL;
  if (!base || td_slot(site.unit, base) == NULL ||
      td_slot(site.unit, base)->kind != TD_MEANS_NOTHING)
    return;
  TdMaker maker = td_maker_of(resolver->root, base->text);
  const TdDecl *field = maker.def ? td_record_field(maker.def, resolver->usage->name) : NULL;
  if (field)
    td_resolve_use(resolver->usage, site, field);
}

static void resolve_declaration(Resolver *resolver, const TdDecl *decl) {
  Usage *usage = resolver->usage;
  Place place = td_site_place(decl->site);
  bool is_variable = decl->kind == TD_DECL_DEFVAR || decl->kind == TD_DECL_OPERATOR_VARIABLE;
  const TdDecl *field =
      is_variable && decl->owner ? td_record_field(decl->owner, decl->name) : NULL;
  if (field)
    usage_add_clash(usage, place, td_site_place(field->site), REASON(VARIABLE_AND_FIELD));
  if (resolver->maker.origin && g_hash_table_lookup(resolver->root->globals, decl->name) == decl) {
    TdSite statement = resolver->maker.origin->statement;
    statement.node = td_child(statement.node, TD_AS_NAME);
    usage_add_clash(usage, place, td_site_place(statement), REASON(MAKES_RECORD));
  }
}

static void resolve_site(Resolver *resolver, TdSite site, Place place) {
  Usage *usage = resolver->usage;
  Occurrence *occurrence = usage_at(usage, place);
  Place content = td_site_place(site);
  const TdDecl *decl = content.length == place.length ? td_slot(site.unit, site.node) : NULL;
  bool is_lookup = is_looked_up(site.node, place, content);
  const TdDecl *global = g_hash_table_lookup(resolver->root->globals, usage->name);
  if (is_lookup && global && global->kind == TD_DECL_DEF)
    decl = global;

  if (decl && decl->kind < TD_MEANS_TEXT) {
    td_resolve_use(usage, site, decl);
    list_add_once(resolver->declarations, td_resolve_declaration(usage, decl));
    if (decl->site.node == site.node)
      resolve_declaration(resolver, decl);
  } else if ((decl && decl->kind == TD_MEANS_TEXT) ||
             (site.node->kind == TD_STRING && content.length == place.length &&
              td_record_named_by(site))) {
    resolve_text(resolver, site, occurrence);
  } else if (decl && decl->kind == TD_MEANS_SOME_FIELD) {
    resolve_field_of_computed(resolver, site);
    g_ptr_array_add(resolver->undecided, occurrence);
  } else if (is_lookup || (decl && decl->kind == TD_MEANS_NOTHING)) {
    resolve_global(resolver, site, occurrence);
  } else if (decl && occurrence->role == ROLE_UNDECLARED) {
    *occurrence = (Occurrence){place, ROLE_OTHER};
  } else if (occurrence->role != ROLE_COMMENT && occurrence->role != ROLE_UNDECLARED) {
    g_ptr_array_add(resolver->undecided, occurrence);
  }
}

static void add_candidates(Resolver *resolver, Occurrence *occurrence) {
  bool is_field = occurrence->role == ROLE_UNDECLARED;
  if (occurrence->role <= ROLE_USE)
    return;
  EACH(Occurrence, declaration, resolver->declarations) {
    if (is_field && declaration->kind != KIND_FIELD)
      continue;
    if (!occurrence->candidates)
      occurrence->candidates = arena_list(resolver->usage->arena);
    list_add_once(occurrence->candidates, declaration);
  }
}

static void resolve_root(Usage *usage, const TdRoot *root, GHashTable *places) {
  Resolver resolver = {usage, root, td_maker_of(root, usage->name), arena_list(usage->arena),
                       arena_list(usage->arena)};
  td_resolve_fields(usage, root);
  EACH(const TdDecl, field, g_hash_table_lookup(root->fields, usage->name))
    list_add_once(resolver.declarations, td_resolve_declaration(usage, field));
  EACH(const TdUnit, unit, root->units)
    EACH(const Place, place, g_hash_table_lookup(places, unit->file->source))
      resolve_site(&resolver, (TdSite){unit, td_node_at(unit->file, place->offset)}, *place);
  EACH(Occurrence, occurrence, resolver.undecided)
    add_candidates(&resolver, occurrence);
}

// A field of a record that we cannot type is the root's only field of that name, if it has but one.
static void settle_field(Usage *usage, Occurrence *occurrence) {
  Occurrence *first = usage_leader(usage, occurrence->candidates->pdata[0]);
  occurrence->reason = REASON(UNTYPED_RECORD);
  occurrence->role = ROLE_UNCERTAIN;
  EACH(Occurrence, candidate, occurrence->candidates)
    if (usage_leader(usage, candidate) != first)
      return;
  *occurrence =
      (Occurrence){occurrence->place, ROLE_USE, .inferred = true, .reason = REASON(ONLY_FIELD)};
  usage_join(usage, occurrence, first);
}

Usage *td_resolve(Arena *arena, TdProject *project, const char *name, const GPtrArray *sources) {
  return td_resolve_in(arena, project, name, sources, td_project_roots(project, sources));
}

Usage *td_resolve_in(Arena *arena, TdProject *project, const char *name, const GPtrArray *sources,
                     const GPtrArray *roots) {
  Usage *usage = usage_new(arena, intern_string(name), LANGUAGE_TABLEGEN);
  GHashTable *places = arena_table(arena);
  Concordance *words = td_project_concordance(project);
  EACH(Source, source, sources) {
    GPtrArray *found = concordance_places(words, arena, source, name);
    g_hash_table_insert(places, source, found);
    bool is_aside = td_project_passes_over(project, source);
    EACH(const Place, place, is_aside ? found : NULL)
      usage_add(usage, *place,
                concordance_setting(words, *place, LANGUAGE_TABLEGEN) == TOKEN_COMMENT
                    ? ROLE_COMMENT
                    : ROLE_OTHER);
    EACH(const Place, place, is_aside ? NULL : found)
      add_unbound(usage, td_project_file(project, source),
                  concordance_setting(words, *place, LANGUAGE_TABLEGEN), *place);
  }
  EACH(const TdRoot, root, roots)
    resolve_root(usage, root, places);
  EACH(Occurrence, occurrence, usage->occurrences)
    if (occurrence->role == ROLE_UNDECLARED && occurrence->candidates)
      settle_field(usage, occurrence);
  usage_finish(usage);
  return usage;
}
