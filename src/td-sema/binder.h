// The state that the parts of the binder share: bind.c has the statements, bind-value.c the values,
// bind-scope.c the lookup rules and bind-file.c the includes and the preprocessor.
#ifndef TD_SEMA_BINDER_H
#define TD_SEMA_BINDER_H

#include "td-sema/bind.h"

typedef struct TdInclusion {
  TdUnit *unit;
  const TdNode *unread; // Directives and includes before this node are done.
  bool is_repeat;
  struct TdInclusion *includer;
} TdInclusion;

// What an include was found to mean.
typedef struct {
  const char *includer, *name;
  const Source *source;
} TdResolved;

typedef struct TdBinder {
  Arena *arena;
  const TdReader *reader;
  const TdRootSpec *spec;
  TdRoot *root;

  TdInclusion *inclusion;
  GHashTable *included, *macros;
  GHashTable *defined; // The macros that any arm defines.
  unsigned inclusions, open_statements;
  GArray *arms;      // A bool for each open #ifdef: whether its current arm is taken.
  GPtrArray *tested; // The macro of each.
  bool is_active;
  const Source *prelude; // It is bound already, so its first include does nothing.
  GPtrArray *resolved;   // TdResolved *; NULL if there is no prelude.

  TdRecord *record; // The class or def whose fields are in scope.
  TdRecord *multiclass;
  GPtrArray *locals;  // TdDecl *, innermost last.
  guint scope_start;  // Where the innermost scope begins in `locals`.
  unsigned scopes;    // With none open, a defvar is global.
  guint fields_start; // Locals from here on hide the fields of `record`.
  const TdSurrounding *surrounding;
} TdBinder;

// Obeys the directives and includes before `offset`.
void td_bind_catch_up(TdBinder *binder, uint32_t offset);

// Catches up with a statement, and returns whether it is to be bound.
bool td_bind_advance(TdBinder *binder, uint32_t offset);

void td_bind_statements(TdBinder *binder, const TdNode *node);

typedef enum { TD_VALUE_MODE, TD_NAME_MODE } TdMode;

// Each accepts NULL, for the part that a broken statement lacks.
TdType td_bind_value(TdBinder *binder, const TdNode *node, TdMode mode);
TdType td_bind_type(TdBinder *binder, const TdNode *node);

// Binds `X<...>`, where X is in `names`, and returns X's record if it is known.
TdRecord *td_bind_call(TdBinder *binder, const TdNode *node, GHashTable *names);

// Binds the name in `record.name` or `let name`.
TdType td_bind_field_name(TdBinder *binder, const TdNode *name, const TdRecord *record);

const TdDecl *td_meaning(TdDeclKind kind);
void td_fill_slot(TdBinder *binder, const TdNode *node, const TdDecl *decl);

// Makes the declaration of the name `node`, without putting it in any scope.
TdDecl *td_declare(TdBinder *binder, TdDeclKind kind, const TdNode *node, TdType type);
void td_enter(GHashTable *names, TdDecl *decl);
void td_enter_local(TdBinder *binder, TdDecl *decl);

// Opening returns what closing needs.
guint td_scope_open(TdBinder *binder);
void td_scope_close(TdBinder *binder, guint outer_start);

const TdDecl *td_lookup(const TdBinder *binder, const char *name, TdMode mode);

#endif
