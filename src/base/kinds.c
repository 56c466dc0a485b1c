#include "base/kinds.h"

const char *kind_name(SymbolKind kind) {
  static const char *const names[] = {
      0,           "class",  "multiclass",     "def",        "defm",      "defset",
      "deftype",   "defvar", "field",          "argument",   "variable",  "operand",
      "function",  "method", "member",         "enumerator", "type",      "parameter",
      "namespace", "macro",  "macro argument", "record",     "statement", "class or multiclass"};
  return names[kind];
}
