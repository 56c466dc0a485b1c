// The names that may stand at the cursor. The text is cut there and closed, so that the binder
// can say what is in scope.
//   def ADD : Inst { let Si|     is bound as     def ADD : Inst { let tdrefactor_cursor = 0; }

#include "ide/offers.h"

#include "base/words.h"
#include "ide/cursor.h"
#include "td-parser/operators.h"
#include "td-sema/term.h"

#define PLACEHOLDER "tdrefactor_cursor"

#define OFFER_WORDS(offers, kind, ...)                                                             \
  offer_words(offers, kind, (const char *const[]){__VA_ARGS__, NULL})

static void offer_words(IdeOffers *offers, IdeKind kind, const char *const *words) {
  for (; *words; words++)
    ide_offer(offers, *words, kind, NULL);
  offers->nearness++;
}

static void offer_declaration(IdeOffers *offers, const TdDecl *decl) {
  ide_offer(offers, decl->name, (IdeKind)decl->kind, decl);
}

// Whether tblgen reads one site before another, through any includes.
static bool precedes(TdSite first, TdSite second) {
  for (TdSite a = first; a.unit; a = a.unit->included_at)
    for (TdSite b = second; b.unit; b = b.unit->included_at)
      if (a.unit == b.unit)
        return a.node->start < b.node->start;
  return true;
}

static void offer_table(IdeOffers *offers, GHashTable *names, TdSite cursor) {
  if (!names)
    return;
  GHashTableIter each;
  g_hash_table_iter_init(&each, names);
  for (void *decl; g_hash_table_iter_next(&each, NULL, &decl);)
    if (precedes(((const TdDecl *)decl)->site, cursor))
      offer_declaration(offers, decl);
  offers->nearness++;
}

static void offer_fields(IdeOffers *offers, const TdRecord *record, TdSite cursor) {
  offer_table(offers, record->fields, cursor);
  // A parent's fields come after its arguments.
  const TdNode *call = td_enclosing(cursor.node, TD_PARENT);
  const TdDecl *called = call && td_parent(call) == record->statement.node
                             ? td_slot(cursor.unit, td_child(call, TD_AS_NAME))
                             : NULL;
  EACH(const TdRecord, parent, record->parents) {
    if (called && called->record == parent)
      break;
    offer_table(offers, parent->fields, cursor);
    EACH(const TdRecord, ancestor, parent->ancestors)
      offer_table(offers, ancestor->fields, cursor);
  }
}

// With no record, those of all classes.
static void offer_fields_of(IdeOffers *offers, const IdeView *view, const TdRecord *record,
                            TdSite cursor) {
  if (record)
    offer_fields(offers, record, cursor);
  if (record && !record->has_unknown_parent)
    return;
  EACH(const char, name, table_keys(view->arena, view->root->fields)) {
    const TdDecl *field = ((GPtrArray *)g_hash_table_lookup(view->root->fields, name))->pdata[0];
    if (precedes(field->site, cursor))
      offer_declaration(offers, field);
  }
}

// The class or def whose fields a value has; NULL if that takes an evaluation.
static const TdRecord *record_of_value(const IdeView *view, const TdNode *value) {
  if (value->kind == TD_SLICE)
    return record_of_value(view, td_child(value, TD_AS_VALUE));
  TdRole role = value->kind == TD_OPERATION ? TD_AS_TYPE : TD_AS_NAME;
  const TdDecl *decl = td_slot(view->unit, value->text ? value : td_child(value, role));
  if (decl && decl->kind == TD_MEANS_NOTHING && value->text)
    return td_maker_of(view->root, value->text).def;
  return decl ? decl->type.record : NULL;
}

static void offer_locals(IdeOffers *offers, TdSite cursor) {
  for (const TdNode *scope = td_parent(cursor.node); scope; scope = td_parent(scope))
    TD_EACH_CHILD(child, scope) {
      const TdNode *name = child->text ? child : td_child(child, TD_AS_NAME);
      const TdDecl *decl = child->end <= cursor.node->start ? td_slot(cursor.unit, name) : NULL;
      if (decl && decl->site.node == name && decl->kind >= TD_DECL_DEFVAR &&
          child->kind != TD_FOREACH && (scope->kind != TD_DEFVAR && scope->kind != TD_PARAMETER))
        offer_declaration(offers, decl);
    }
  offers->nearness++;
}

static void offer_argument_names(IdeOffers *offers, TdSite cursor) {
  const TdNode *call = td_parent(cursor.node);
  const TdDecl *callee = call->kind == TD_PARENT || call->kind == TD_INSTANCE
                             ? td_slot(cursor.unit, td_child(call, TD_AS_NAME))
                             : NULL;
  EACH(const TdDecl, argument, callee && callee->record ? callee->record->arguments : NULL)
    ide_offer(offers, arena_printf(offers->arena, "%s = ", argument->name), IDE_ARGUMENT, argument);
  offers->nearness++;
}

static void offer_values(IdeOffers *offers, const IdeView *view, TdSite cursor) {
  const TdRecord *record = td_record_around(cursor);
  offer_locals(offers, cursor);
  offer_argument_names(offers, cursor);
  if (record)
    offer_fields(offers, record, cursor);
  OFFER_WORDS(offers, IDE_KEYWORD, "true", "false", record ? "NAME" : NULL);
  offer_table(offers, view->root->globals, cursor);
  offer_table(offers, view->root->classes, cursor);
}

static void offer_parents(IdeOffers *offers, const IdeView *view, TdSite cursor) {
  const TdNode *parent = td_parent(cursor.node);
  TdKind statement = td_parent(parent)->kind;
  if (statement == TD_DEFM || statement == TD_MULTICLASS)
    offer_table(offers, view->root->multiclasses, cursor);
  if (statement != TD_MULTICLASS && (statement != TD_DEFM || td_position(parent) > 0))
    offer_table(offers, view->root->classes, cursor);
}

static void offer_at(IdeOffers *offers, const IdeView *view, TdSite cursor) {
  const TdNode *parent = td_parent(cursor.node);
  if (cursor.node->role == TD_AS_TYPE) {
    OFFER_WORDS(offers, IDE_KEYWORD, "bit", "bits", "code", "dag", "int", "list", "string");
    offer_table(offers, view->root->classes, cursor);
  } else if (cursor.node->role != TD_AS_NAME) {
    offer_values(offers, view, cursor);
  } else if (parent->kind == TD_PARENT) {
    offer_parents(offers, view, cursor);
  } else if (parent->kind == TD_ACCESS) {
    offer_fields_of(offers, view, record_of_value(view, td_child(parent, TD_AS_VALUE)), cursor);
  } else if (parent->kind == TD_ASSIGNMENT) {
    bool is_in_body = td_parent(parent)->kind == TD_OVERRIDE;
    offer_fields_of(offers, view, is_in_body ? td_record_around(cursor) : NULL, cursor);
  }
}

static void offer_labels(IdeOffers *offers, const IdeCursor *cursor) {
  Tokens tokens = cursor->tokens;
  int at = tokens_index_at(tokens, offers->typed.offset - 1) - 1;
  for (; at > 0 && !TOKENS_IS_ANY(tokens, at, "def", "defm", "class"); at--)
    if (tokens_is(tokens, at - 1, "$") && tokens_is_word(tokens, at))
      ide_offer(offers, place_intern(tokens.items[at].place), IDE_LABEL, NULL);
}

static void offer_code(IdeOffers *offers, const IdeView *view, const IdeCursor *cursor) {
  if (cursor->statement < 0 && ide_cursor_nesting(cursor) == IDE_IN_BODY)
    OFFER_WORDS(offers, IDE_KEYWORD, "let", "defvar", "assert", "dump", "field");
  else if (cursor->statement < 0)
    OFFER_WORDS(offers, IDE_KEYWORD, "assert", "class", "def", "defm", "defset", "deftype",
                "defvar", "dump", "foreach", "if", "include", "let", "multiclass");
  const Source *closed = ide_cursor_complete(view->arena, cursor, offers->typed, PLACEHOLDER);
  const IdeView *bound = closed ? ide_view_with(view, closed) : NULL;
  const TdNode *node = bound ? td_node_at(bound->file, offers->typed.offset) : NULL;
  if (node && node->kind == TD_IDENTIFIER) {
    offer_at(offers, bound, (TdSite){bound->unit, node});
  } else if (cursor->statement >= 0) {
    // The statement is broken before the cursor too.
    offer_table(offers, view->root->globals, (TdSite){0});
    offer_table(offers, view->root->classes, (TdSite){0});
  }
}

IdeOffers ide_complete(const IdeView *view, uint32_t offset) {
  const Source *source = view->file->source;
  IdeOffers offers = ide_complete_include(view, offset);
  if (offers.items)
    return offers;
  Place typed = place_between(source, word_around((Place){source, offset}).offset, offset);
  IdeCursor cursor = ide_cursor(view->arena, source, typed.offset);
  const char *mark = typed.offset ? place_text(typed) - 1 : "";
  offers = ide_offers_new(view->arena, typed);
#define SPELLING_OF(name, spelling, ...) spelling,
  if (*mark == '$')
    offer_labels(&offers, &cursor);
  else if (*mark == '!' && !cursor.in_text)
    offer_words(&offers, IDE_OPERATOR, (const char *const[]){TD_OPERATORS(SPELLING_OF) NULL});
  else if (!cursor.in_text)
    offer_code(&offers, view, &cursor);
  ide_offers_settle(&offers);
  return offers;
}
