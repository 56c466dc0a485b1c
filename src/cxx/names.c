#include "cxx/names.h"

#include "base/patterns.h"

#include "cxx/outline.h"

#include <string.h>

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

GPtrArray *cxx_scopes_of(Arena *arena, const Occurrence *declaration) {
  GPtrArray *scopes = arena_list(arena);
  const char *scope = declaration->scope;
  const char *tail = cxx_scope_tail(scope);
  g_ptr_array_add(scopes, (char *)scope);
  if (tail > scope && !strcmp(declaration->kind, "enumerator"))
    g_ptr_array_add(scopes, (char *)intern(scope, (size_t)(tail - scope) - 2));
  return scopes;
}

bool cxx_is_known_in(const Occurrence *declaration, const char *qualifier) {
  g_autoptr(Arena) arena = arena_new();
  EACH(const char, scope, cxx_scopes_of(arena, declaration))
    if (!strcmp(cxx_scope_tail(scope), cxx_scope_tail(qualifier)))
      return true;
  return false;
}

bool cxx_is_overloaded(const Usage *usage) {
  g_autoptr(GHashTable) scopes = g_hash_table_new(NULL, NULL);
  EACH(const Symbol, symbol, usage->symbols)
    if (!symbol_declaration(symbol)->is_local &&
        !g_hash_table_add(scopes, (char *)symbol_declaration(symbol)->scope))
      return true;
  return false;
}
