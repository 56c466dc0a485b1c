#include "cxx/names.h"

#include "base/patterns.h"

const char *cxx_name_objection(const char *name) {
  static const char keyword[] =
      "^(alignas|alignof|and|and_eq|asm|auto|bitand|bitor|bool|break|case|catch|char|char8_t|"
      "char16_t|char32_t|class|co_await|co_return|co_yield|compl|concept|const|const_cast|"
      "consteval|constexpr|constinit|continue|decltype|default|delete|do|double|dynamic_cast|else|"
      "enum|explicit|export|extern|false|float|for|friend|goto|if|inline|int|long|mutable|"
      "namespace|new|noexcept|not|not_eq|nullptr|operator|or|or_eq|private|protected|public|"
      "register|reinterpret_cast|requires|return|short|signed|sizeof|static|static_assert|"
      "static_cast|struct|switch|template|this|thread_local|throw|true|try|typedef|typeid|"
      "typename|union|unsigned|using|virtual|void|volatile|wchar_t|while|xor|xor_eq)$";
  if (!g_str_is_ascii(name) || !pattern_matches("\\A[A-Za-z_]\\w*\\z", name))
    return "is not one C++ identifier";
  return pattern_matches(keyword, name) ? "is a C++ keyword" : NULL;
}

static const char *home_of(const Occurrence *declaration) {
  const char *scope = declaration->scope;
  const char *tail = cxx_scope_tail(scope);
  return tail > scope && declaration->kind == KIND_ENUMERATOR
             ? intern(scope, (size_t)(tail - scope) - 2)
             : scope;
}

GPtrArray *cxx_scopes_of(Arena *arena, const Occurrence *declaration) {
  GPtrArray *scopes = arena_list(arena);
  list_add_once(scopes, declaration->scope);
  list_add_once(scopes, home_of(declaration));
  return scopes;
}

bool cxx_is_known_in(const Occurrence *declaration, const char *qualifier) {
  return cxx_fit_occurrence(&(CxxSighting){.qualifier = qualifier}, declaration) == CXX_FIT_EXACT;
}

bool cxx_scope_is_among(const char *scope, const GPtrArray *globs) {
  EACH(const char, glob, globs)
    if (*glob && glob_matches(cxx_scope_tail(glob), cxx_scope_tail(scope)))
      return true;
  return false;
}

CxxFit cxx_fit(const CxxSighting *use, SymbolKind kind, const char *scope, const char *home) {
  bool is_member = kind == KIND_METHOD || kind == KIND_MEMBER;
  if (kind == KIND_MACRO)
    return use->qualifier || use->is_member_access ? CXX_FIT_DEPENDENT : CXX_FIT_EXACT;
  if (use->is_member_access && !is_member)
    return CXX_FIT_NONE;
  if (!use->qualifier && (!is_member || use->is_member_access || use->in_class))
    return CXX_FIT_EXACT;
  if (!use->qualifier)
    return use->in_macro ? CXX_FIT_DEPENDENT : CXX_FIT_NONE;
  const char *written = cxx_scope_tail(use->qualifier);
  if (!strcmp(written, cxx_scope_tail(scope)) || !strcmp(written, cxx_scope_tail(home)))
    return CXX_FIT_EXACT;
  if (use->is_member_access || (*scope && use->has_dependent_qualifier))
    return CXX_FIT_DEPENDENT;
  return *scope ? CXX_FIT_OTHER_SCOPE : CXX_FIT_NONE;
}

CxxFit cxx_fit_occurrence(const CxxSighting *use, const Occurrence *declaration) {
  return cxx_fit(use, declaration->kind, declaration->scope, home_of(declaration));
}

bool cxx_can_see(CxxGraph *graph, const char *path, const char *declaring, bool looks_outward) {
  return cxx_graph_sees(graph, path, declaring) ||
         (looks_outward && cxx_graph_meeting(graph, path, declaring));
}

bool cxx_is_overloaded(const Usage *usage) {
  g_autoptr(GHashTable) scopes = g_hash_table_new(NULL, NULL);
  EACH(const Symbol, symbol, usage->symbols)
    if (!symbol_declaration(symbol)->is_local &&
        !g_hash_table_add(scopes, (char *)symbol_declaration(symbol)->scope))
      return true;
  return false;
}

bool cxx_text_opens(const char *text, const char *name) {
  g_autoptr(Arena) scratch = arena_new();
  const char *part = arena_printf(scratch, "::%s::", name);
  EACH_MATCH(opened, "\\b(?:namespace|using)\\s+(?:namespace\\s+)?([\\w:]+)", text)
    if (strstr(arena_printf(scratch, "::%s::", match_text(scratch, &opened, 1)), part))
      return true;
  return false;
}
