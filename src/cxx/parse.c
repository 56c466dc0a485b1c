#include "cxx/parse.h"

#include "base/timings.h"
#include "base/words.h"
#include "cxx/hollow.h"

#include <clang-c/Index.h>
#include <signal.h>
#include <string.h>

enum { SIGNAL_STACK_SIZE = 1 << 18 };

typedef struct {
  Arena *arena;
  const CxxParse *parse;
  CxxParsed *result;
  GHashTable *paths; // CXFile -> path.
} Visit;

static const char *take_interned(CXString string) {
  const char *text = clang_getCString(string);
  text = intern_string(text ? text : "");
  clang_disposeString(string);
  return text;
}

static const char *path_of(Visit *visit, CXFile file) {
  const char *path = g_hash_table_lookup(visit->paths, file);
  if (path)
    return path;
  path = take_interned(clang_File_tryGetRealPathName(file));
  path = worktree_relate(snapshot_tree(visit->parse->snapshot),
                         *path ? path : take_interned(clang_getFileName(file)));
  g_hash_table_insert(visit->paths, file, (char *)path);
  return path;
}

// The word at the cursor. For a macro's argument that is where the argument is written.
static Place place_of(Visit *visit, CXCursor cursor) {
  CXFile file = NULL;
  unsigned offset = 0;
  clang_getFileLocation(clang_getCursorLocation(cursor), &file, NULL, NULL, &offset);
  const Source *source = file ? snapshot_read(visit->parse->snapshot, path_of(visit, file)) : NULL;
  if (!source || offset >= source->length)
    return NOWHERE;
  Place place = {source, offset + (uint32_t)strspn(source->text + offset, "~ "), 0};
  while (is_word_char(place_text(place)[place.length]))
    place.length++;
  return place;
}

// The cursor's name if it is one of those that we look for.
static const char *wanted_name(const Visit *visit, CXCursor cursor) {
  CXString spelling = clang_getCursorSpelling(cursor);
  const char *text = clang_getCString(spelling);
  text = text ? text + (*text == '~') : "";
  g_autofree char *bare = strchr(text, '<') ? g_strndup(text, strcspn(text, "<")) : NULL;
  const char *name = g_hash_table_lookup(visit->parse->names, bare ? bare : text);
  clang_disposeString(spelling);
  return name;
}

static enum CXCursorKind kind_behind_template(CXCursor cursor) {
  enum CXCursorKind kind = clang_getTemplateCursorKind(cursor);
  return kind == CXCursor_NoDeclFound ? cursor.kind : kind;
}

static bool is_class(CXCursor cursor) {
  enum CXCursorKind kind = kind_behind_template(cursor);
  return kind == CXCursor_StructDecl || kind == CXCursor_ClassDecl || kind == CXCursor_UnionDecl;
}

static bool is_structor(CXCursor cursor) {
  enum CXCursorKind kind = kind_behind_template(cursor);
  return kind == CXCursor_Constructor || kind == CXCursor_Destructor;
}

static SymbolKind kind_of(CXCursor cursor) {
  switch (kind_behind_template(cursor)) {
  case CXCursor_FunctionDecl:
    return KIND_FUNCTION;
  case CXCursor_CXXMethod:
    return KIND_METHOD;
  case CXCursor_FieldDecl:
    return KIND_MEMBER;
  case CXCursor_VarDecl:
  case CXCursor_UnexposedDecl:
    return is_class(clang_getCursorSemanticParent(cursor)) ? KIND_MEMBER : KIND_VARIABLE;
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
    enum CXCursorKind kind = kind_behind_template(outer);
    declaration->is_local |= kind == CXCursor_FunctionDecl || kind == CXCursor_CXXMethod ||
                             kind == CXCursor_ConversionFunction || is_structor(outer);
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

static CxxDeclaration describe(Visit *visit, CXCursor cursor) {
  CxxDeclaration declaration = {place_of(visit, cursor), kind_of(cursor),
                                .is_definition = clang_isCursorDefinition(cursor)};
  find_scope(cursor, &declaration);
  declaration.is_local |= declaration.kind == KIND_PARAMETER;
  declaration.signature = take_interned(clang_getCursorUSR(cursor));
  declaration.is_external = clang_getCursorLinkage(cursor) == CXLinkage_External &&
                            cursor.kind != CXCursor_EnumConstantDecl && *declaration.signature &&
                            !is_class(clang_getCursorSemanticParent(cursor));
  // Any number of files may open one namespace.
  declaration.is_definition &= cursor.kind != CXCursor_Namespace;
  return declaration;
}

static void add_fact(Visit *visit, const char *name, CxxRelation relation, Place place,
                     CXCursor target) {
  if (is_structor(target))
    target = clang_getCursorSemanticParent(target);
  if (clang_isInvalid(target.kind) || wanted_name(visit, target) != name)
    return;
  CxxFact fact = {name, relation, place, describe(visit, target)};
  if (!place.source || !fact.target.place.source ||
      (relation == CXX_REFERS && !place_is(place, name)))
    return;
  source_keep(visit->arena, place.source);
  source_keep(visit->arena, fact.target.place.source);
  g_ptr_array_add(visit->result->facts, arena_copy(visit->arena, &fact, sizeof fact));
}

static void read_declaration(Visit *visit, CXCursor cursor) {
  const char *name = wanted_name(visit, cursor);
  if (!name || cursor.kind == CXCursor_UsingDeclaration || cursor.kind == CXCursor_FriendDecl)
    return;
  Place place = place_of(visit, cursor);
  // After an error clang keeps a declaration apart from those that it should have joined.
  if (clang_isInvalidDeclaration(cursor) && !is_class(cursor) &&
      !clang_equalCursors(clang_getCursorSemanticParent(cursor),
                          clang_getCursorLexicalParent(cursor)))
    return;
  add_fact(visit, name, is_structor(cursor) ? CXX_REFERS : CXX_DECLARES, place, cursor);
  if (is_structor(cursor))
    return;
  add_fact(visit, name, CXX_REDECLARES, place, clang_getCanonicalCursor(cursor));
  add_fact(visit, name, CXX_REDECLARES, place, clang_getSpecializedCursorTemplate(cursor));
  CXCursor *overridden = NULL;
  unsigned count = 0;
  clang_getOverriddenCursors(cursor, &overridden, &count);
  for (unsigned i = 0; i < count; i++)
    add_fact(visit, name, CXX_OVERRIDES, place, overridden[i]);
  clang_disposeOverriddenCursors(overridden);
}

static void read_reference(Visit *visit, CXCursor cursor) {
  CXCursor target = clang_getCursorReferenced(cursor);
  bool is_overloaded = cursor.kind == CXCursor_OverloadedDeclRef;
  if (!is_overloaded && !clang_isDeclaration(target.kind))
    return;
  const char *name = wanted_name(visit, is_overloaded ? cursor : target);
  if (!name)
    return;
  Place place = place_of(visit, cursor);
  if (!is_overloaded)
    add_fact(visit, name, CXX_REFERS, place, target);
  for (unsigned i = 0; is_overloaded && i < clang_getNumOverloadedDecls(cursor); i++) {
    CXCursor overload = clang_getOverloadedDecl(cursor, i);
    // A using-declaration stands in the set for what it names; the tokens must decide then.
    if (overload.kind != CXCursor_UnexposedDecl && overload.kind != CXCursor_UsingDeclaration)
      add_fact(visit, name, CXX_REFERS, place, overload);
  }
}

static enum CXChildVisitResult visit_cursor(CXCursor cursor, CXCursor parent, CXClientData visit) {
  (void)parent;
  if (clang_isDeclaration(cursor.kind) || cursor.kind == CXCursor_MacroDefinition)
    read_declaration(visit, cursor);
  else if (cursor.kind == CXCursor_CompoundStmt &&
           clang_Location_isInSystemHeader(clang_getCursorLocation(cursor)))
    return CXChildVisit_Continue;
  else if (clang_isReference(cursor.kind) || cursor.kind == CXCursor_DeclRefExpr ||
           cursor.kind == CXCursor_MemberRefExpr)
    read_reference(visit, cursor);
  return CXChildVisit_Recurse;
}

static void visit_file(CXFile file, CXSourceLocation *stack, unsigned depth, CXClientData context) {
  (void)stack;
  (void)depth;
  Visit *visit = context;
  g_ptr_array_add(visit->result->paths, (char *)path_of(visit, file));
}

static void add_unsaved(GArray *unsaved, const WorkTree *tree, const Source *source,
                        const char *text) {
  struct CXUnsavedFile file = {worktree_locate(tree, source->path), text, source->length};
  g_array_append_val(unsaved, file);
}

// A thread that libclang starts has no signal stack, so it must parse on ours.
void cxx_parse_prepare(void) { g_setenv("LIBCLANG_NOTHREADS", "1", true); }

// libclang survives a crash in a parse. If the stack has overflowed, its handler needs another.
static stack_t lend_signal_stack(Arena *arena) {
  struct sigaction action;
  sigaction(SIGSEGV, NULL, &action);
  action.sa_flags |= SA_ONSTACK;
  sigaction(SIGSEGV, &action, NULL);
  stack_t former;
  sigaltstack(&(stack_t){arena_alloc(arena, SIGNAL_STACK_SIZE), 0, SIGNAL_STACK_SIZE}, &former);
  return former;
}

CxxParsed *cxx_parse(Arena *arena, const CxxParse *parse) {
  timings_count(WORK_CXX_PARSE, parse->command.path);
  const WorkTree *tree = snapshot_tree(parse->snapshot);
  CxxParsed *result =
      ARENA_KEEP(arena, CxxParsed, .facts = arena_list(arena), .paths = arena_list(arena));
  g_autoptr(GArray) unsaved = g_array_new(false, false, sizeof(struct CXUnsavedFile));
  EACH(const Source, source, parse->changes)
    add_unsaved(unsaved, tree, source, source->text);
  EACH(const Source, source, parse->command.stand_ins)
    add_unsaved(unsaved, tree, source, source->text);

  // Of two texts for one file, the later counts.
  g_autoptr(Arena) scratch = arena_new();
  const Source *own =
      parse->with_bodies ? snapshot_read(parse->snapshot, parse->command.path) : NULL;
  if (own)
    add_unsaved(unsaved, tree, own, cxx_hollow(scratch, own, parse->names));

  // An incomplete unit leaves out the instances of templates, which no cursor shows.
  unsigned options = CXTranslationUnit_KeepGoing | CXTranslationUnit_DetailedPreprocessingRecord |
                     CXTranslationUnit_Incomplete |
                     (parse->with_bodies ? 0 : CXTranslationUnit_SkipFunctionBodies);
  const GPtrArray *flags = parse->command.flags;
  CXIndex index = clang_createIndex(false, false);
  stack_t former = lend_signal_stack(scratch);
  CXTranslationUnit unit = clang_parseTranslationUnit(
      index, worktree_locate(tree, parse->command.path), (const char *const *)flags->pdata,
      (int)flags->len, (struct CXUnsavedFile *)unsaved->data, unsaved->len, options);
  sigaltstack(&former, NULL);
  if (unit) {
    Visit visit = {arena, parse, result, arena_table(scratch)};
    clang_visitChildren(clang_getTranslationUnitCursor(unit), visit_cursor, &visit);
    clang_getInclusions(unit, visit_file, &visit);
    clang_disposeTranslationUnit(unit);
  }
  clang_disposeIndex(index);
  return result;
}

const char *cxx_library(Arena *arena) {
  return arena_printf(arena, "libclang: %s", take_interned(clang_getClangVersion()));
}
