// Which statement makes a record of a given computed name. Each expression is spelled out as the
// set of texts that it can be and that occur within that name, which prunes nearly everything.

#include "td-sema/term.h"

#include <stdlib.h>
#include <string.h>

enum { DEEPEST = 64, LONGEST_RANGE = 1 << 16 };

typedef struct {
  Arena *arena;
  const char *wanted;
  int depth;
} Quest;

// What `NAME` can be within one multiclass.
typedef struct Prefix {
  const TdCall *call;
  GPtrArray *texts;
  const struct Prefix *outer;
  bool is_used;
} Prefix;

static GPtrArray *spell(Quest *quest, TdTerm term, Prefix *prefix);

static void offer(Quest *quest, GPtrArray *texts, const char *text) {
  if (strstr(quest->wanted, text))
    list_add_once(texts, intern_string(text));
}

static GPtrArray *concatenate(Quest *quest, const GPtrArray *heads, const GPtrArray *tails) {
  GPtrArray *texts = arena_list(quest->arena);
  EACH(const char, head, heads)
    EACH(const char, tail, tails)
      offer(quest, texts, arena_printf(quest->arena, "%s%s", head, tail));
  return texts;
}

static bool integer_of(TdTerm term, long *value) {
  if (!term.site.node || term.site.node->kind != TD_INTEGER)
    return false;
  const char *text = place_text(td_site_place(term.site));
  bool is_binary = g_str_has_prefix(text, "0b");
  *value = strtol(text + (is_binary ? 2 : 0), NULL, is_binary ? 2 : text[1] == 'x' ? 16 : 10);
  return true;
}

static void spell_range(Quest *quest, TdTerm range, GPtrArray *texts) {
  long first = 0;
  long last = 0;
  if (!integer_of(td_term_part(range, td_nth(range.site.node, TD_AS_ITEM, 0)), &first) ||
      !integer_of(td_term_part(range, td_nth(range.site.node, TD_AS_ITEM, 1)), &last))
    return;
  for (long value = MAX(MIN(first, last), 0); value <= MIN(MAX(first, last), LONGEST_RANGE);
       value++)
    offer(quest, texts, arena_printf(quest->arena, "%ld", value));
}

static GPtrArray *spell_name(Quest *quest, TdTerm term, Prefix *prefix) {
  const TdDecl *decl = td_slot(term.site.unit, term.site.node);
  GPtrArray *texts = arena_list(quest->arena);
  if (decl && (decl->kind == TD_MEANS_TEXT || decl->record))
    offer(quest, texts, term.site.node->text);
  if (decl && decl->kind == TD_DECL_LOOP_VARIABLE)
    return spell(
        quest,
        (TdTerm){{decl->site.unit, td_child(td_decl_statement(decl), TD_AS_VALUE)}, term.call},
        prefix);
  if (decl && decl->kind == TD_MEANS_NAME)
    for (const Prefix *owner = prefix; owner; owner = owner->outer)
      if (owner->call == term.call) {
        prefix->is_used |= owner == prefix;
        return owner->texts;
      }
  return texts;
}

static GPtrArray *spell_followed(Quest *quest, TdTerm term, Prefix *prefix) {
  const TdNode *node = term.site.node;
  GPtrArray *texts = arena_list(quest->arena);
  long value = 0;
  if (node->kind == TD_IDENTIFIER)
    return spell_name(quest, term, prefix);
  if (node->kind == TD_STRING) {
    offer(quest, texts, place_intern(td_site_place(term.site)));
  } else if (integer_of(term, &value)) {
    offer(quest, texts, arena_printf(quest->arena, "%ld", value));
  } else if (node->kind == TD_RANGE) {
    spell_range(quest, term, texts);
  } else if (node->kind == TD_LIST || node->kind == TD_BITS) {
    TD_EACH(item, node, TD_AS_ITEM)
      g_ptr_array_extend(texts, spell(quest, td_term_part(term, item), prefix), NULL, NULL);
  } else if (node->kind == TD_PASTE || td_is_operation(node, "!strconcat")) {
    offer(quest, texts, "");
    TD_EACH(item, node, TD_AS_ITEM)
      texts = concatenate(quest, texts, spell(quest, td_term_part(term, item), prefix));
  }
  return texts;
}

static GPtrArray *spell(Quest *quest, TdTerm term, Prefix *prefix) {
  term = td_term_follow(term);
  if (!term.site.node || quest->depth == DEEPEST)
    return arena_list(quest->arena);
  quest->depth++;
  GPtrArray *texts = spell_followed(quest, term, prefix);
  quest->depth--;
  return texts;
}

static const TdRecord *find_def(Quest *quest, const TdRecord *record, Prefix *prefix);

// Searches the multiclasses that a defm or a multiclass names, with `names` for their `NAME`.
static const TdRecord *find_in_parents(Quest *quest, const TdRecord *record, GPtrArray *names,
                                       const Prefix *outer) {
  const TdRecord *found = NULL;
  quest->depth++;
  TD_EACH(parent, record->statement.node, TD_AS_PARENT) {
    const TdDecl *callee = td_slot(record->statement.unit, td_child(parent, TD_AS_NAME));
    if (!callee || callee->kind != TD_DECL_MULTICLASS || quest->depth >= DEEPEST / 2 ||
        callee->record == record || callee->record == record->decl->owner)
      continue;
    TdCall call = {{record->statement.unit, parent}, outer ? outer->call : NULL};
    Prefix prefix = {&call, names, outer};
    found = found ? found : find_in_parents(quest, callee->record, names, &prefix);
    EACH(const TdRecord, member, callee->record->members)
      found = found ? found : find_def(quest, member, &prefix);
  }
  quest->depth--;
  return found;
}

static const TdRecord *find_def(Quest *quest, const TdRecord *record, Prefix *prefix) {
  TdSite name = {record->statement.unit, td_child(record->statement.node, TD_AS_NAME)};
  if (prefix)
    prefix->is_used = false;
  GPtrArray *names = spell(quest, (TdTerm){name, prefix ? prefix->call : NULL}, prefix);
  if (prefix && !prefix->is_used)
    names = concatenate(quest, prefix->texts, names);
  if (record->decl->kind == TD_DECL_DEF)
    return g_ptr_array_find(names, quest->wanted, NULL) ? record : NULL;
  return names->len ? find_in_parents(quest, record, names, prefix) : NULL;
}

TdMaker td_maker_of(const TdRoot *root, const char *name) {
  name = intern_string(name);
  EACH(const TdRecord, record, root->makers) {
    if (record->decl->name && !strstr(name, record->decl->name))
      continue;
    g_autoptr(Arena) arena = arena_new();
    const TdRecord *def = find_def(&(Quest){arena, name}, record, NULL);
    if (def)
      return (TdMaker){def, record};
  }
  return (TdMaker){0};
}
