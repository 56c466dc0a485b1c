// The compact syntax tree of one TableGen file.
//
// Nodes lie in one array in source order, each before its children. A subtree is thus a run of the
// array, and a node's index can address data that others keep about it. Kinds and roles are the
// rule and field names of grammar.js.
#ifndef TD_PARSER_SYNTAX_H
#define TD_PARSER_SYNTAX_H

#include "base/kinds.h"
#include "base/source.h"

// The formatter indents these lists further on each run.
// clang-format off
#define TD_KINDS(X)                                                                                \
  X(ERROR) X(FILE) X(DIRECTIVE) X(INCLUDE) X(CLASS) X(DEF) X(MULTICLASS) X(DEFM) X(DEFSET)         \
  X(DEFTYPE) X(DEFVAR) X(LET) X(FOREACH) X(IF) X(ASSERT) X(DUMP) X(BLOCK) X(ASSIGNMENT)            \
  X(PARAMETER) X(PARENT) X(NAMED_ARGUMENT) X(FIELD) X(OVERRIDE) X(SIMPLE_TYPE) X(BITS_TYPE)        \
  X(LIST_TYPE) X(IDENTIFIER) X(INTEGER) X(STRING) X(JOINED_STRING) X(CODE) X(UNSET) X(LIST)        \
  X(BITS) X(DAG) X(LABELLED) X(LABEL) X(INSTANCE) X(OPERATION) X(OPERATOR) X(CASE) X(PASTE)        \
  X(ACCESS) X(SLICE) X(BIT_SLICE) X(RANGE) X(MODE)

#define TD_ROLES(X)                                                                                \
  X(NONE) X(NAME) X(TYPE) X(VALUE) X(ITEM) X(PARAMETER) X(PARENT) X(BODY) X(OTHERWISE) X(MODE)
// clang-format on

#define TD_KIND_ENUMERATOR(name) TD_##name,
#define TD_ROLE_ENUMERATOR(name) TD_AS_##name,
typedef enum { TD_KINDS(TD_KIND_ENUMERATOR) TD_KIND_COUNT } TdKind;

// Directives, includes and errors stand anywhere, with the role NONE. An error that stands for an
// unknown operator has the role of that value.
typedef enum { TD_ROLES(TD_ROLE_ENUMERATOR) TD_ROLE_COUNT } TdRole;

typedef struct {
  uint8_t kind, role;
  uint32_t start, end;
  uint32_t size;    // The number of nodes in the subtree.
  uint32_t up;      // How far back the parent is; 0 for the file.
  const char *text; // Interned: of an identifier, a simple type, a mode, `$label` or `!operator`.
} TdNode;

enum { TD_DEEPEST_NESTING = 400 };

typedef struct {
  const Source *source;
  const TdNode *nodes; // The first is the file.
  GPtrArray *errors;   // Place *: text that did not parse, or where a token is missing.
  bool is_too_deep;    // Some of it nests past the limit.
} TdFile;

// Never fails: broken statements are errors, and the rest is kept.
const TdFile *td_parse(Arena *arena, const Source *source);

// For a file without errors. The caller frees the bytes.
GBytes *td_pack(const TdFile *file);
const TdFile *td_unpack(Arena *arena, const Source *source, GBytes *bytes);

// What the node declares, as selectors call it; NULL if nothing.
SymbolKind td_declared_kind(const TdNode *node);

// Whether text that did not parse lies within the range.
bool td_has_error(const TdFile *file, Place range);

// The offset at which the text stops being TableGen; -1 if all of it is.
int td_first_error(const char *text);

// NOLINTBEGIN(bugprone-macro-parentheses): `child` is a declared name.
#define TD_EACH_CHILD(child, node)                                                                 \
  for (const TdNode *child = (node) + 1; child < (node) + (node)->size; child += child->size)

#define TD_EACH(child, node, role)                                                                 \
  for (const TdNode *child = td_child(node, role); child; child = td_next(child))
// NOLINTEND(bugprone-macro-parentheses)

// The first child in that role, and the next sibling in the same role; NULL if there is none.
const TdNode *td_child(const TdNode *node, TdRole role);
const TdNode *td_next(const TdNode *node);

const TdNode *td_nth(const TdNode *node, TdRole role, unsigned index);
unsigned td_position(const TdNode *node);

static inline const TdNode *td_parent(const TdNode *node) {
  return node->up ? node - node->up : NULL;
}

// The nearest node of that kind around `node`; NULL if there is none.
const TdNode *td_enclosing(const TdNode *node, TdKind kind);

// The innermost node that holds `offset`.
const TdNode *td_node_at(const TdFile *file, uint32_t offset);

static inline Place td_place(const TdFile *file, const TdNode *node) {
  return (Place){file->source, node->start, node->end - node->start};
}

// For a string or a code block, the text between the delimiters; else the node's own text.
Place td_content(const TdFile *file, const TdNode *node);

// The name of `node` as it is written, without the quotes of a string. Interned; "" if it has none.
const char *td_name(const TdFile *file, const TdNode *node);

typedef enum { TD_REPLACES, TD_APPENDS, TD_PREPENDS } TdLetMode;

// What an assignment, or a field's declaration, does with the value that the field has so far.
TdLetMode td_let_mode(const TdNode *setting);

// Whether it leaves nothing of that value, unlike `let append X = ...` and `let X{3-0} = ...`.
bool td_sets_whole_field(const TdNode *setting);

// Whether `node` is a use of that operator, which is given with its `!`.
bool td_is_operation(const TdNode *node, const char *name);

// Whether `node` is a use of `!cast` or `!exists` that looks a record up by its name.
bool td_is_lookup(const TdNode *node);

#endif
