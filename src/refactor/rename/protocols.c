#include "refactor/rename/protocols.h"

#include "base/patterns.h"

#include <string.h>

static const char functions[] = "^(c?r?begin|c?r?end|swap|iter_swap|iter_move|make_error_code|"
                                "make_error_condition)$";

static const char methods[] =
    "^(size|data|empty|front|back|top|(push|pop|emplace)_(back|front)|insert|"
    "(try_)?lock(_shared)?|unlock(_shared)?|try_lock_(for|until)|allocate|deallocate|construct|"
    "destroy|max_size|min|max|now|await_(ready|suspend|resume|transform)|(initial|final)_suspend|"
    "get_return_object(_on_allocation_failure)?|return_(void|value)|yield_value|"
    "unhandled_exception)$";

static const char types[] =
    "^((value|difference|size|element|result|promise)_type|iterator_(category|concept)|"
    "(const_)?(pointer|reference|iterator)|is_transparent|rebind)$";

bool cxx_may_be_used_unspelled(const char *name, const Occurrence *declaration) {
  SymbolKind kind = declaration->kind;
  if (declaration->is_local)
    return false;
  // As the `value` of a specialization of std::tuple_size.
  if (g_str_has_prefix(declaration->scope, "std::"))
    return true;
  if (kind == KIND_TYPE)
    return *declaration->scope && pattern_matches(types, name);
  if (kind != KIND_METHOD && kind != KIND_FUNCTION)
    return false;
  // A structured binding calls `get<0>`.
  if (!strcmp(name, "get"))
    return declaration->signature && strstr(declaration->signature, "@FT@");
  return pattern_matches(functions, name) ||
         (kind == KIND_METHOD && pattern_matches(methods, name));
}
