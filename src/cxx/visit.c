#include "cxx/visit.h"

#include "base/words.h"

#include <string.h>

const char *take_interned(CXString string) {
  const char *text = clang_getCString(string);
  text = intern_string(text ? text : "");
  clang_disposeString(string);
  return text;
}

void cursors_add(Arena *arena, GPtrArray *cursors, CXCursor cursor) {
  g_ptr_array_add(cursors, arena_copy(arena, &cursor, sizeof cursor));
}

typedef struct {
  Arena *arena;
  GPtrArray *cursors;
} Children;

static enum CXChildVisitResult add_child(CXCursor cursor, CXCursor parent, CXClientData context) {
  (void)parent;
  const Children *children = context;
  cursors_add(children->arena, children->cursors, cursor);
  return CXChildVisit_Continue;
}

GPtrArray *cursor_children(Arena *arena, CXCursor cursor) {
  Children children = {.arena = arena, .cursors = arena_list(arena)};
  clang_visitChildren(cursor, add_child, &children);
  return children.cursors;
}

enum CXCursorKind cursor_kind(CXCursor cursor) {
  enum CXCursorKind kind = clang_getTemplateCursorKind(cursor);
  return kind == CXCursor_NoDeclFound ? cursor.kind : kind;
}

bool cursor_is_class(CXCursor cursor) {
  enum CXCursorKind kind = cursor_kind(cursor);
  return kind == CXCursor_StructDecl || kind == CXCursor_ClassDecl || kind == CXCursor_UnionDecl;
}

bool cursor_is_structor(CXCursor cursor) {
  enum CXCursorKind kind = cursor_kind(cursor);
  return kind == CXCursor_Constructor || kind == CXCursor_Destructor;
}

bool cursor_is_template_parameter(CXCursor cursor) {
  return cursor.kind == CXCursor_TemplateTypeParameter ||
         cursor.kind == CXCursor_NonTypeTemplateParameter ||
         cursor.kind == CXCursor_TemplateTemplateParameter;
}

const char *visit_path(Visit *visit, CXFile file) {
  const char *path = g_hash_table_lookup(visit->paths, file);
  if (path)
    return path;
  path = take_interned(clang_File_tryGetRealPathName(file));
  path = worktree_relate(snapshot_tree(visit->parse->snapshot),
                         *path ? path : take_interned(clang_getFileName(file)));
  g_hash_table_insert(visit->paths, file, (char *)path);
  g_hash_table_insert(visit->files, (char *)path, file);
  return path;
}

Place visit_location(Visit *visit, CXSourceLocation location) {
  CXFile file = NULL;
  unsigned offset = 0;
  clang_getFileLocation(location, &file, NULL, NULL, &offset);
  const Source *source =
      file ? snapshot_read(visit->parse->snapshot, visit_path(visit, file)) : NULL;
  if (!source || offset >= source->length)
    return NOWHERE;
  Place place = {source, offset + (uint32_t)strspn(source->text + offset, "~ "), 0};
  while (is_word_char(place_text(place)[place.length]))
    place.length++;
  return place;
}

// An alias template stands at its `using`, and only the alias within it at the name.
static CXSourceLocation name_location(Visit *visit, CXCursor cursor) {
  if (cursor.kind == CXCursor_TypeAliasTemplateDecl)
    EACH(const CXCursor, child, cursor_children(visit->scratch, cursor))
      if (child->kind == CXCursor_TypeAliasDecl)
        return clang_getCursorLocation(*child);
  return clang_getCursorLocation(cursor);
}

Place visit_place(Visit *visit, CXCursor cursor) {
  return visit_location(visit, name_location(visit, cursor));
}

// Before libclang 19 only the lexer goes to where a token is spelled.
Place visit_spelling(Visit *visit, CXCursor cursor) {
  CXSourceLocation location = name_location(visit, cursor);
  CXToken *tokens = NULL;
  unsigned count = 0;
  clang_tokenize(visit->unit, clang_getRange(location, location), &tokens, &count);
  Place place =
      count ? visit_location(visit, clang_getTokenLocation(visit->unit, *tokens)) : NOWHERE;
  clang_disposeTokens(visit->unit, tokens, count);
  return place;
}

const char *visit_wanted(const Visit *visit, CXCursor cursor) {
  CXString spelling = clang_getCursorSpelling(cursor);
  const char *text = clang_getCString(spelling);
  text = text ? text + (*text == '~') : "";
  g_autofree char *bare = strchr(text, '<') ? g_strndup(text, strcspn(text, "<")) : NULL;
  const char *name = g_hash_table_lookup(visit->parse->names, bare ? bare : text);
  guint hash = g_str_hash(bare ? bare : text);
  if (!name && g_hash_table_add(visit->other_names, GUINT_TO_POINTER(hash)))
    g_array_append_val(visit->result->other_names, hash);
  clang_disposeString(spelling);
  return name;
}

static SymbolKind kind_of(CXCursor cursor) {
  switch (cursor_kind(cursor)) {
  case CXCursor_FunctionDecl:
    return KIND_FUNCTION;
  case CXCursor_CXXMethod:
    return KIND_METHOD;
  case CXCursor_FieldDecl:
    return KIND_MEMBER;
  case CXCursor_VarDecl:
  case CXCursor_UnexposedDecl:
    return cursor_is_class(clang_getCursorSemanticParent(cursor)) ? KIND_MEMBER : KIND_VARIABLE;
  case CXCursor_ParmDecl:
  case CXCursor_TemplateTypeParameter:
  case CXCursor_NonTypeTemplateParameter:
  case CXCursor_TemplateTemplateParameter:
    return KIND_PARAMETER;
  case CXCursor_EnumConstantDecl:
    return KIND_ENUMERATOR;
  case CXCursor_Namespace:
  case CXCursor_NamespaceAlias:
    return KIND_NAMESPACE;
  case CXCursor_MacroDefinition:
    return KIND_MACRO;
  default:
    return KIND_TYPE;
  }
}

static void find_scope(CXCursor cursor, CxxDeclaration *declaration) {
  g_autoptr(GString) scope = g_string_new("");
  size_t enum_length = 0;
  for (CXCursor outer = clang_getCursorSemanticParent(cursor); clang_isDeclaration(outer.kind);
       outer = clang_getCursorSemanticParent(outer)) {
    const char *name = take_interned(clang_getCursorSpelling(outer));
    enum CXCursorKind kind = cursor_kind(outer);
    declaration->is_local |= kind == CXCursor_FunctionDecl || kind == CXCursor_CXXMethod ||
                             kind == CXCursor_ConversionFunction || cursor_is_structor(outer);
    if (!is_word_char(*name) || clang_Cursor_isInlineNamespace(outer))
      continue;
    if (kind == CXCursor_EnumDecl && !clang_EnumDecl_isScoped(outer))
      enum_length = strlen(name) + 2;
    g_string_prepend(scope, scope->len ? "::" : "");
    g_string_prepend_len(scope, name, (gssize)strcspn(name, "<"));
  }
  declaration->scope = intern_string(scope->str);
  declaration->home = intern(scope->str, scope->len - MIN(enum_length, scope->len));
}

// Any expression within a parameter is taken for its default.
static int required_parameters(Arena *arena, CXCursor function) {
  int count = 0;
  EACH(const CXCursor, parameter, cursor_children(arena, function)) {
    bool is_required = parameter->kind == CXCursor_ParmDecl;
    EACH(const CXCursor, part, is_required ? cursor_children(arena, *parameter) : NULL)
      is_required &= !clang_isExpression(part->kind);
    count += is_required;
  }
  return count;
}

static void count_arguments(Arena *arena, CXCursor cursor, CxxDeclaration *declaration) {
  CXType type = clang_getCursorType(cursor);
  bool is_function = declaration->kind == KIND_FUNCTION || declaration->kind == KIND_METHOD;
  declaration->arity = is_function ? clang_getNumArgTypes(type) : -1;
  declaration->most_arguments = G_MAXINT;
  if (declaration->arity < 0 || strstr(take_interned(clang_getTypeSpelling(type)), "..."))
    return;
  declaration->most_arguments = declaration->arity;
  int own = required_parameters(arena, cursor);
  int first = required_parameters(arena, clang_getCanonicalCursor(cursor));
  declaration->least_arguments = MIN(own, first);
}

CxxDeclaration visit_describe(Visit *visit, CXCursor cursor) {
  CxxDeclaration declaration = {.place = visit_place(visit, cursor),
                                .kind = kind_of(cursor),
                                .is_virtual = clang_CXXMethod_isVirtual(cursor),

                                .is_definition = clang_isCursorDefinition(cursor)};
  find_scope(cursor, &declaration);
  count_arguments(visit->scratch, cursor, &declaration);
  declaration.is_local |= declaration.kind == KIND_PARAMETER;
  declaration.signature = take_interned(clang_getCursorUSR(cursor));
  declaration.is_external = clang_getCursorLinkage(cursor) == CXLinkage_External &&
                            cursor.kind != CXCursor_EnumConstantDecl && *declaration.signature &&
                            !cursor_is_class(clang_getCursorSemanticParent(cursor));
  // Any number of files may open one namespace.
  declaration.is_definition &= cursor.kind != CXCursor_Namespace;
  return declaration;
}

void visit_add(Visit *visit, const char *name, CxxRelation relation, Place place, CXCursor target) {
  if (cursor_is_structor(target))
    target = clang_getCursorSemanticParent(target);
  if (!place.source || clang_isInvalid(target.kind) || visit_wanted(visit, target) != name)
    return;
  CxxFact *fact = ARENA_KEEP(visit->arena, CxxFact, .name = name, .relation = relation,
                             .place = place, .target = visit_describe(visit, target));
  if (!fact->target.place.source || (relation == CXX_REFERS && !place_is(place, name)))
    return;
  source_keep(visit->arena, place.source);
  source_keep(visit->arena, fact->target.place.source);
  g_ptr_array_add(visit->result->facts, fact);
  g_hash_table_add(visit->bound, &fact->place);
}
