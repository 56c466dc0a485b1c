// Lookup in classes, which libclang leaves undone wherever a template's argument has a say. A
// dependent class is taken for its primary template.
//   template <class T> struct Tuned : Model<T> {};  // Has the members of the template Model.
#ifndef CXX_CLASSES_H
#define CXX_CLASSES_H

#include "cxx/visit.h"

// Each `CXCursor *` in the class of that type that has the name; if there is none, those of the
// nearest bases that have it. The list may hold using-declarations.
GPtrArray *class_lookup(Visit *visit, CXCursor class, const char *name);

typedef struct {
  GPtrArray *members; // `CXCursor *`, from all bases, however far.
  bool is_open;       // Some base is a template's parameter, or is computed from one.
} Inherited;

Inherited class_inherited(Visit *visit, CXCursor class, const char *name);

// The class that a type names; a cursor that is no class if it names none.
CXCursor class_of_type(CXType type);

// Those of the `CXCursor *` whose parameters are most like the function's, and can be the same.
GPtrArray *functions_most_like(Arena *arena, CXCursor function, const GPtrArray *others);

#endif
