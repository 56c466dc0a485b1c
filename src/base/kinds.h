// What a declaration declares, in TableGen or in C++.
#ifndef BASE_KINDS_H
#define BASE_KINDS_H

typedef enum {
  KIND_NONE,
  KIND_CLASS,
  KIND_MULTICLASS,
  KIND_DEF,
  KIND_DEFM,
  KIND_DEFSET,
  KIND_DEFTYPE,
  KIND_DEFVAR,
  KIND_FIELD,
  KIND_ARGUMENT,
  KIND_VARIABLE,
  KIND_OPERAND,
  KIND_FUNCTION,
  KIND_METHOD,
  KIND_MEMBER,
  KIND_ENUMERATOR,
  KIND_TYPE,
  KIND_PARAMETER,
  KIND_NAMESPACE,
  KIND_MACRO,
  KIND_SELECTABLE, // Users can name those above.
  KIND_MACRO_ARGUMENT = KIND_SELECTABLE,
  KIND_RECORD,    // Its name is computed.
  KIND_STATEMENT, // It has no name, only a shape.
  KIND_TEMPLATE,  // A class or a multiclass.
} SymbolKind;

// As users write it: "def". NULL for none.
const char *kind_name(SymbolKind kind);

#endif
