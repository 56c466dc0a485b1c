// The class of the object in `x.name` or `x->name`, as far as the tokens spell it out. This serves
// members of generated classes, which libclang cannot see without a build.
//   auto op = cast<AddOp>(x);
//   op.getLhs();  // The receiver has the type AddOp.
#ifndef CXX_RECEIVER_H
#define CXX_RECEIVER_H

#include "base/tokens.h"

typedef struct {
  const char *type;      // As written, without template arguments; NULL if it is unknown.
  const char *variable;  // Set if the object is just a name.
  const char *companion; // For a parameter: the type of the function's first.
  const char *method;    // Set if the object is what a method returns. `type` is then NULL.
  const char *holder; // The type that has this method; empty for `this`, and NULL if it is unknown.
  int parameter;   // The token that declares the template parameter that the type starts with, or
                   // else the companion; 0 if there is none. That name is then NULL.
  int cases;       // For `x` in `Case<A, B>([](auto x) {})`: the token `<`. Else 0.
  bool is_pointee; // The object is what `->` makes of a value of that parameter's type.
  bool may_be_handle; // It has `->`, and need not be a pointer: the member may be another class's.
} CxxReceiver;

CxxReceiver cxx_receiver(Tokens tokens, int member);

// The types that the file gives for the receiver's `parameter` or `cases`. NULL if it has no such
// instance.
GPtrArray *cxx_receiver_instances(Arena *arena, Tokens tokens, CxxReceiver receiver);

// Whether a parameter or a variable that is in scope at the word has its name.
bool cxx_names_local(Tokens tokens, int word);

// From the name of each class that the file defines to the names of its bases, without template
// arguments.
GHashTable *cxx_bases(Arena *arena, Tokens tokens);

// A `using namespace a::b;` has the scope "a::b" and no name; a `using a::b::c;` has both.
typedef struct {
  const char *scope, *name;
  uint32_t start, end;
} CxxUsing;

// Each `CxxUsing *` of a file.
GPtrArray *cxx_usings(Arena *arena, Tokens tokens);

#endif
