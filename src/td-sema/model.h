// What binding finds out about one root. Nothing is evaluated: a record here is a statement, not
// the records that it makes.
#ifndef TD_SEMA_MODEL_H
#define TD_SEMA_MODEL_H

#include "td-parser/syntax.h"

typedef struct TdDecl TdDecl;
typedef struct TdRecord TdRecord;

typedef struct TdUnit TdUnit;

// A node within one inclusion.
typedef struct {
  const TdUnit *unit;
  const TdNode *node;
} TdSite;

// One inclusion of a file. The slot of a name is what it declares or means; that of a record's
// statement is its declaration. A slot is NULL where nothing was looked up.
struct TdUnit {
  const TdFile *file;
  const TdDecl **slots;
  TdSite included_at;
  GPtrArray *includes; // TdUnit *: those that tblgen would read, in order.
  GPtrArray *skipped;  // Place *: the arms that it would not.
};

// Something for which tblgen would reject the root before it evaluates anything.
typedef struct {
  const TdUnit *unit;
  Place place;
  const char *message;
  bool is_unknown_operator; // The root may be sound, and only too new for us.
} TdFault;

// As much of a type as finding fields needs.
typedef struct {
  const TdRecord *record;
  unsigned lists; // How many `list<...>` lie around it.
} TdType;

typedef enum {
  TD_DECL_CLASS,
  TD_DECL_MULTICLASS,
  TD_DECL_DEF,
  TD_DECL_DEFM,
  TD_DECL_DEFSET,
  TD_DECL_DEFTYPE,
  TD_DECL_DEFVAR,
  TD_DECL_FIELD,
  TD_DECL_ARGUMENT,
  TD_DECL_LOOP_VARIABLE,
  TD_DECL_OPERATOR_VARIABLE,
  // These are declared nowhere.
  TD_MEANS_TEXT,       // An identifier that a paste or a record's name takes as it stands.
  TD_MEANS_NAME,       // `NAME`.
  TD_MEANS_CONSTANT,   // `true` or `false`.
  TD_MEANS_SOME_FIELD, // A field of a record whose classes we do not know.
  TD_MEANS_NOTHING,    // No declaration; perhaps a record with a computed name.
} TdDeclKind;

struct TdDecl {
  TdDeclKind kind;
  bool is_active;   // Not in an arm of an #ifdef that is left out by default.
  const char *name; // NULL for a record whose name is absent or is an expression.
  TdSite site;      // The name, or else the statement.
  TdType type;
  TdRecord *record;      // What a class, multiclass, def or defm declares.
  const TdRecord *owner; // The record around the declaration.
  const TdDecl *twin;    // An earlier declaration of the name in the same scope.
};

// The `let` assignments and the `foreach` statements around a record, innermost first.
typedef struct TdSurrounding {
  TdSite site;
  const char *name;
  const struct TdSurrounding *outer;
} TdSurrounding;

struct TdRecord {
  const TdDecl *decl;
  TdSite statement;
  const TdSurrounding *surrounding;
  GPtrArray *parents;   // TdRecord *: classes and multiclasses.
  GPtrArray *ancestors; // For a class: each class that it derives from, once.
  GPtrArray *arguments; // TdDecl *.
  GPtrArray *members;   // For a multiclass: its defs and defms.
  GHashTable *fields;   // Those that it declares itself.
  bool has_unknown_parent;
};

typedef struct {
  const char *path;
  const GPtrArray *folders, *defines; // What it was bound with.
  unsigned dialect;
  GPtrArray *units;
  GPtrArray *records; // In source order.
  GPtrArray *makers;  // Of those, the defms and the defs with computed names outside any record.
  GHashTable *classes, *multiclasses, *globals;
  GHashTable *fields;          // Name -> all its `TdDecl *`.
  GPtrArray *missing_includes; // Place *.
  GPtrArray *faults;
  GPtrArray *switches; // The macros that it tests and does not define: a build may, with -D.
} TdRoot;

// Is shown each statement that lies within no other, in any file, as soon as it is bound.
typedef struct {
  void (*take)(void *context, const TdRoot *root, TdSite statement);
  void *context;
} TdListener;

static inline const TdDecl *td_slot(const TdUnit *unit, const TdNode *node) {
  return node ? unit->slots[node - unit->file->nodes] : NULL;
}

static inline Place td_site_place(TdSite site) { return td_content(site.unit->file, site.node); }

// The unit of the root's own file.
const TdUnit *td_top_unit(const TdUnit *unit);

bool td_is_skipped(const TdUnit *unit, uint32_t offset);

// The statement, parameter or operation that holds a declaration.
const TdNode *td_decl_statement(const TdDecl *decl);

// The def or defm whose name is pasted from the site; NULL if there is none.
const TdDecl *td_record_named_by(TdSite site);

// The record of the innermost class, multiclass, def or defm around a site; NULL if none.
const TdRecord *td_record_around(TdSite site);

// A declaration of the field in the record or one of its classes; NULL if there is none.
const TdDecl *td_record_field(const TdRecord *record, const char *name);

// Appends all of them.
void td_record_fields(const TdRecord *record, const char *name, GPtrArray *found);

bool td_record_derives_from(const TdRecord *record, const char *class_name);

// The template argument that a node in the argument list of a class or multiclass is given for.
const TdDecl *td_argument_for(TdSite item);

#endif
