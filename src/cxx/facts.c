// From cursors to facts. Within a template, Clang leaves some declarations of one symbol apart
// until it makes an instance; those are joined here.
//   template <class T> class Cell { template <class U> friend void poke(Cell<U> &); };
//   template <class U> void poke(Cell<U> &);

#include "cxx/classes.h"

#include <string.h>

typedef struct {
  Visit *visit;
  GPtrArray *declarations, *friends; // `CXCursor *` that have one of the names.
  GHashTable *variable_templates;    // A qualified name -> its first `CXCursor *`.
} Walk;

static bool is_in_tree(const Visit *visit, Place place) {
  return place.source && snapshot_has(visit->parse->snapshot, place.source->path);
}

static void read_overridden(Visit *visit, const char *name, Place place, CXCursor cursor) {
  CXCursor *overridden = NULL;
  unsigned count = 0;
  clang_getOverriddenCursors(cursor, &overridden, &count);
  for (unsigned i = 0; i < count; i++)
    visit_add(visit, name, CXX_OVERRIDES, place, overridden[i]);
  clang_disposeOverriddenCursors(overridden);
}

static bool is_within_template(CXCursor cursor) {
  for (; clang_isDeclaration(cursor.kind); cursor = clang_getCursorSemanticParent(cursor))
    if (cursor_kind(cursor) != cursor.kind)
      return true;
  return false;
}

// The virtual methods of that name in the specializations of the class that has `method`.
static GPtrArray *specialized_like(const Walk *walk, CXCursor method) {
  Visit *visit = walk->visit;
  GPtrArray *found = arena_list(visit->scratch);
  const char *scope = visit_describe(visit, method).scope;
  EACH(CXCursor, other, walk->declarations)
    if (clang_CXXMethod_isVirtual(*other) &&
        visit_wanted(visit, *other) == visit_wanted(visit, method) &&
        !clang_equalCursors(clang_getCursorSemanticParent(*other),
                            clang_getCursorSemanticParent(method)) &&
        visit_describe(visit, *other).scope == scope)
      g_ptr_array_add(found, other);
  return found;
}

static void read_inherited(const Walk *walk, const char *name, Place place, CXCursor member) {
  Visit *visit = walk->visit;
  CXCursor class = clang_getCursorSemanticParent(member);
  if (class.kind == CXCursor_EnumDecl && !clang_EnumDecl_isScoped(class))
    class = clang_getCursorSemanticParent(class);
  if (!cursor_is_class(class) || visit_describe(visit, member).is_local)
    return;
  Inherited inherited = class_inherited(visit, class, name);
  GPtrArray *virtuals = arena_list(visit->scratch);
  EACH(CXCursor, other, inherited.members) {
    if (clang_CXXMethod_isVirtual(*other))
      g_ptr_array_add(virtuals, other);
    if (other->kind != CXCursor_UsingDeclaration &&
        clang_getCXXAccessSpecifier(*other) != CX_CXXPrivate)
      visit_add(visit, name, CXX_HIDES, place, *other);
  }
  if (member.kind != CXCursor_CXXMethod || clang_CXXMethod_isStatic(member) ||
      !is_within_template(class))
    return;
  EACH(const CXCursor, base, functions_most_like(visit->scratch, member, virtuals)) {
    visit_add(visit, name, CXX_OVERRIDES, place, *base);
    EACH(const CXCursor, other,
         functions_most_like(visit->scratch, *base, specialized_like(walk, *base)))
      visit_add(visit, name, CXX_OVERRIDES, place, *other);
  }
  if (inherited.is_open)
    visit_add(visit, name, CXX_MAY_OVERRIDE, place, member);
}

// libclang has no kind for a variable template, nor a way to it from a specialization. But
// variables have no overloads.
static void read_variable_template(Walk *walk, const char *name, Place place, CXCursor cursor) {
  Visit *visit = walk->visit;
  CxxDeclaration own = visit_describe(visit, cursor);
  if (own.is_local)
    return;
  GPtrArray *alike =
      table_list(visit->scratch, walk->variable_templates,
                 intern_string(arena_printf(visit->scratch, "%s::%s", own.scope, name)));
  cursors_add(visit->scratch, alike, cursor);
  visit_add(visit, name, CXX_REDECLARES, place, *(const CXCursor *)alike->pdata[0]);
}

// After an error clang keeps a declaration apart from those that it should have joined.
static bool is_astray(CXCursor cursor) {
  return clang_isInvalidDeclaration(cursor) && !cursor_is_class(cursor) &&
         !clang_equalCursors(clang_getCursorSemanticParent(cursor),
                             clang_getCursorLexicalParent(cursor));
}

static Place written_place(Visit *visit, CXCursor cursor, const char *name) {
  Place place = visit_place(visit, cursor);
  return !place.source || place_is(place, name) ? place : visit_spelling(visit, cursor);
}

static void read_template_parameter(Visit *visit, const char *name, CXCursor cursor,
                                    CXCursor parent) {
  Place start = visit_place(visit, cursor);
  Place end = visit_location(visit, clang_getRangeEnd(clang_getCursorExtent(parent)));
  if (end.source == start.source && end.offset > start.offset)
    visit_add(visit, name, CXX_RESERVES, place_between(start.source, start.offset, end.offset),
              cursor);
}

static void read_declaration(Walk *walk, CXCursor cursor, CXCursor parent) {
  bool is_friend = parent.kind == CXCursor_FriendDecl;
  Visit *visit = walk->visit;
  const char *name = visit_wanted(visit, cursor);
  if (!name || cursor.kind == CXCursor_UsingDeclaration || cursor.kind == CXCursor_FriendDecl ||
      is_astray(cursor))
    return;
  Place place = visit_place(visit, cursor);
  if (cursor_is_structor(cursor)) {
    visit_add(visit, name, CXX_REFERS, written_place(visit, cursor, name), cursor);
    return;
  }
  if (!place.source && cursor.kind == CXCursor_MacroDefinition)
    list_add_once(visit->result->predefined, name);
  visit_add(visit, name, CXX_DECLARES, place, cursor);
  visit_add(visit, name, CXX_REDECLARES, place, clang_getCanonicalCursor(cursor));
  visit_add(visit, name, CXX_REDECLARES, place, clang_getSpecializedCursorTemplate(cursor));
  read_overridden(visit, name, place, cursor);
  if (cursor.kind == CXCursor_UnexposedDecl)
    read_variable_template(walk, name, place, cursor);
  bool is_ours = is_in_tree(visit, place);
  if (is_ours && !place_is(place, name))
    visit_add(visit, name, CXX_SPELLS, visit_spelling(visit, cursor), cursor);
  if (is_ours && cursor_is_template_parameter(cursor))
    read_template_parameter(visit, name, cursor, parent);
  else if (is_ours && !is_friend)
    read_inherited(walk, name, place, cursor);
  if (is_friend && is_ours && is_within_template(clang_getCursorLexicalParent(cursor)))
    cursors_add(visit->scratch, walk->friends, cursor);
  cursors_add(visit->scratch, walk->declarations, cursor);
}

static bool is_or_names_template(Visit *visit, CXCursor function) {
  Place place = visit_place(visit, function);
  const char *rest = place.source ? place_text(place) + place.length : "";
  return function.kind == CXCursor_FunctionTemplate || rest[strspn(rest, " \t")] == '<';
}

static void join_friend(const Walk *walk, CXCursor friend) {
  Visit *visit = walk->visit;
  const char *name = visit_wanted(visit, friend);
  CxxDeclaration own = visit_describe(visit, friend);
  GPtrArray *others = arena_list(visit->scratch);
  EACH(CXCursor, other, walk->declarations) {
    if (visit_wanted(visit, *other) != name || clang_equalCursors(*other, friend))
      continue;
    CxxDeclaration theirs = visit_describe(visit, *other);
    if (theirs.kind == own.kind && theirs.scope == own.scope &&
        !(theirs.is_definition && own.is_definition) &&
        (own.kind == KIND_TYPE ||
         is_or_names_template(visit, friend) == is_or_names_template(visit, *other)))
      g_ptr_array_add(others, other);
  }
  if (own.kind != KIND_TYPE)
    others = functions_most_like(visit->scratch, friend, others);
  EACH(const CXCursor, other, others)
    visit_add(visit, name, CXX_REDECLARES, own.place, *other);
}

// A using-declaration is no symbol: a name that finds it means what it names.
static void add_use(Visit *visit, const char *name, Place place, CXCursor target) {
  // In a set of overloads, a cursor without a kind stands at the using-declaration for each.
  CXCursor using = target.kind == CXCursor_UnexposedDecl
                       ? clang_getCursor(visit->unit, clang_getCursorLocation(target))
                       : target;
  if (using.kind != CXCursor_UsingDeclaration && using.kind != CXCursor_OverloadedDeclRef) {
    visit_add(visit, name, CXX_REFERS, place, target);
    return;
  }
  CXCursor named = clang_getCursorReferenced(using);
  unsigned count = clang_getNumOverloadedDecls(named);
  for (unsigned i = 0; i < count; i++)
    if (clang_getOverloadedDecl(named, i).kind != CXCursor_UsingDeclaration)
      visit_add(visit, name, CXX_REFERS, place, clang_getOverloadedDecl(named, i));
  if (count == 0)
    visit_owner(visit, name, visit_place(visit, using), place);
}

static void read_reference(Visit *visit, CXCursor cursor) {
  CXCursor target = clang_getCursorReferenced(cursor);
  bool is_overloaded = cursor.kind == CXCursor_OverloadedDeclRef;
  if (!is_overloaded && !clang_isDeclaration(target.kind))
    return;
  const char *name = visit_wanted(visit, is_overloaded ? cursor : target);
  Place place = name ? written_place(visit, cursor, name) : NOWHERE;
  if (!place.source)
    return;
  if (!is_overloaded) {
    add_use(visit, name, place, target);
    return;
  }
  for (unsigned i = 0; i < clang_getNumOverloadedDecls(cursor); i++)
    add_use(visit, name, place, clang_getOverloadedDecl(cursor, i));
  CXCursor first = clang_getOverloadedDecl(cursor, 0);
  if (cursor_kind(first) == CXCursor_FunctionDecl && place_is(place, name))
    visit_add(visit, name, CXX_MAY_CALL, place, first);
}

static enum CXChildVisitResult read_cursor(CXCursor cursor, CXCursor parent, CXClientData context) {
  Walk *walk = context;
  if (clang_isDeclaration(cursor.kind) || cursor.kind == CXCursor_MacroDefinition)
    read_declaration(walk, cursor, parent);
  else if (cursor.kind == CXCursor_CompoundStmt &&
           clang_Location_isInSystemHeader(clang_getCursorLocation(cursor)))
    return CXChildVisit_Continue;
  else if (clang_isReference(cursor.kind) || cursor.kind == CXCursor_DeclRefExpr ||
           cursor.kind == CXCursor_MemberRefExpr)
    read_reference(walk->visit, cursor);
  return CXChildVisit_Recurse;
}

void visit_cursors(Visit *visit) {
  Walk walk = {.visit = visit,
               .declarations = arena_list(visit->scratch),
               .friends = arena_list(visit->scratch),
               .variable_templates = arena_table(visit->scratch)};
  clang_visitChildren(clang_getTranslationUnitCursor(visit->unit), read_cursor, &walk);
  EACH(const CXCursor, friend, walk.friends)
    join_friend(&walk, *friend);
}
