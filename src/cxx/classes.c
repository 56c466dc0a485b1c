#include "cxx/classes.h"

CXCursor class_of_type(CXType type) {
  return clang_getTypeDeclaration(clang_getCanonicalType(type));
}

// libclang shows nothing within an instance, so its template stands in for it.
static GPtrArray *body_of(Arena *arena, CXCursor class) {
  GPtrArray *children = cursor_children(arena, clang_getCursorDefinition(class));
  EACH(const CXCursor, child, children)
    if (clang_isDeclaration(child->kind) || child->kind == CXCursor_CXXBaseSpecifier)
      return children;
  CXCursor pattern = clang_getSpecializedCursorTemplate(class);
  return clang_Cursor_isNull(pattern) ? children : body_of(arena, pattern);
}

static bool lends_its_members(CXCursor cursor) {
  return (cursor.kind == CXCursor_EnumDecl && !clang_EnumDecl_isScoped(cursor)) ||
         clang_Cursor_isAnonymousRecordDecl(cursor);
}

typedef struct {
  Visit *visit;
  const char *name;
  bool stops_at_nearest;
  GHashTable *seen; // A template may derive from itself.
  Inherited found;
} Lookup;

static void add_members(Lookup *lookup, const GPtrArray *body) {
  EACH(CXCursor, member, body)
    if (lends_its_members(*member))
      add_members(lookup, cursor_children(lookup->visit->scratch, *member));
    else if (clang_isDeclaration(member->kind) && !cursor_is_structor(*member) &&
             !cursor_is_template_parameter(*member) &&
             visit_wanted(lookup->visit, *member) == lookup->name)
      g_ptr_array_add(lookup->found.members, member);
}

static void look_in(Lookup *lookup, CXCursor class, bool with_own) {
  if (!cursor_is_class(class)) {
    lookup->found.is_open = true;
    return;
  }
  if (!g_hash_table_add(lookup->seen, (char *)take_interned(clang_getCursorUSR(class))))
    return;
  const GPtrArray *body = body_of(lookup->visit->scratch, class);
  guint known = lookup->found.members->len;
  if (with_own)
    add_members(lookup, body);
  if (lookup->stops_at_nearest && lookup->found.members->len > known)
    return;
  EACH(const CXCursor, base, body)
    if (base->kind == CXCursor_CXXBaseSpecifier)
      look_in(lookup, class_of_type(clang_getCursorType(*base)), true);
}

static Lookup lookup_of(Visit *visit, const char *name) {
  return (Lookup){.visit = visit,
                  .name = name,
                  .seen = arena_table(visit->scratch),
                  .found.members = arena_list(visit->scratch)};
}

GPtrArray *class_lookup(Visit *visit, CXCursor class, const char *name) {
  Lookup lookup = lookup_of(visit, name);
  lookup.stops_at_nearest = true;
  look_in(&lookup, class, true);
  return lookup.found.members;
}

Inherited class_inherited(Visit *visit, CXCursor class, const char *name) {
  Lookup lookup = lookup_of(visit, name);
  look_in(&lookup, class, false);
  return lookup.found;
}

typedef enum { UNLIKE, ALIKE_FOR_SOME_ARGUMENTS, ALIKE } Likeness;

// As `T` and `typename T::Value`.
static bool may_be_any_type(CXType type) {
  return type.kind == CXType_Unexposed && !cursor_is_class(class_of_type(type));
}

static CXCursor template_of(CXType type) {
  CXCursor class = class_of_type(type);
  CXCursor pattern = clang_getSpecializedCursorTemplate(class);
  return clang_getCanonicalCursor(clang_Cursor_isNull(pattern) ? class : pattern);
}

static Likeness likeness_of(CXType a, CXType b) {
  a = clang_getCanonicalType(a);
  b = clang_getCanonicalType(b);
  if (clang_equalTypes(a, b))
    return ALIKE;
  bool differ_in_const = clang_isConstQualifiedType(a) != clang_isConstQualifiedType(b);
  if (may_be_any_type(a) || may_be_any_type(b))
    return may_be_any_type(a) == may_be_any_type(b) && !differ_in_const ? ALIKE
                                                                        : ALIKE_FOR_SOME_ARGUMENTS;
  if (differ_in_const)
    return UNLIKE;
  if (a.kind == b.kind && clang_getPointeeType(a).kind != CXType_Invalid)
    return likeness_of(clang_getPointeeType(a), clang_getPointeeType(b));
  if (a.kind == b.kind && (a.kind == CXType_FunctionProto || a.kind == CXType_DependentSizedArray))
    return ALIKE_FOR_SOME_ARGUMENTS;
  if ((a.kind != CXType_Unexposed && b.kind != CXType_Unexposed) ||
      !clang_equalLocations(clang_getCursorLocation(template_of(a)),
                            clang_getCursorLocation(template_of(b))))
    return UNLIKE;
  return a.kind == b.kind ? ALIKE : ALIKE_FOR_SOME_ARGUMENTS;
}

// 0 if they cannot have the same parameters.
static unsigned score_of(CXCursor function, CXCursor other) {
  CXType own = clang_getCursorType(function);
  CXType theirs = clang_getCursorType(other);
  int count = clang_getNumArgTypes(own);
  if (count != clang_getNumArgTypes(theirs) ||
      clang_CXXMethod_isConst(function) != clang_CXXMethod_isConst(other) ||
      clang_Type_getCXXRefQualifier(own) != clang_Type_getCXXRefQualifier(theirs))
    return 0;
  unsigned score = 1;
  for (unsigned i = 0; (int)i < count; i++) {
    Likeness likeness = likeness_of(clang_getArgType(clang_getCanonicalType(own), i),
                                    clang_getArgType(clang_getCanonicalType(theirs), i));
    if (likeness == UNLIKE)
      return 0;
    score += likeness;
  }
  return score;
}

GPtrArray *functions_most_like(Arena *arena, CXCursor function, const GPtrArray *others) {
  GPtrArray *best = arena_list(arena);
  unsigned highest = 1;
  EACH(CXCursor, other, others) {
    unsigned score = score_of(function, *other);
    if (score > highest)
      g_ptr_array_set_size(best, 0);
    highest = MAX(highest, score);
    if (score == highest)
      g_ptr_array_add(best, other);
  }
  return best;
}
