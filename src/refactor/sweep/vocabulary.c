// What a root still has after the plan. `ADD16rr` and the mnemonic `add` hold the name of
// `def ADD`, but are no leftovers of it.

#include "base/name-parts.h"
#include "base/words.h"
#include "edit/respell.h"
#include "links/subjects.h"
#include "program/evaluations.h"
#include "refactor/sweep/holds.h"

#include <string.h>

// A name that this many roots share is held against the first, and those of the file's own target.
enum { MOST_ROOTS = 3 };

// Each is read only when those before it have left a hold unexplained, as each takes longer.
typedef enum { PART_NAMES, PART_STRINGS, PART_SPELLINGS, PART_COUNT } Part;

// Only what holds a lost name is in it.
typedef struct {
  Sweep *sweep;
  GHashTable *folds, *names, *verbatim, *in_code, *in_text, *text_folds;
  GString *text;
  uint32_t walk;
  Part unread;
} Vocabulary;

static bool has_lost_name(const Vocabulary *vocabulary, const GString *text) {
  g_autoptr(GHashTable) found = word_finder_run(vocabulary->sweep->finder, text->str, text->len);
  return found;
}

static void add_fold(Vocabulary *vocabulary, GHashTable *folds, const char *text, size_t length) {
  g_autoptr(GString) fold = name_fold(g_string_new(""), text, length);
  if (!g_hash_table_contains(folds, fold->str))
    g_hash_table_add(folds, arena_strndup(vocabulary->sweep->arena, fold->str, fold->len));
}

static void add_name(Vocabulary *vocabulary, GHashTable *set, const char *text, size_t length) {
  add_fold(vocabulary, vocabulary->folds, text, length);
  g_hash_table_add(set, (char *)intern(text, length));
}

// Its first word may be a mnemonic. A distinctive name further on is more likely a stale use.
static void add_words(Vocabulary *vocabulary, const EvValue *string) {
  GString *text = g_string_truncate(vocabulary->text, 0);
  respell_string(text, vocabulary->sweep->verdicts->plan, string);
  if (!has_lost_name(vocabulary, text))
    return;
  const char *at = text->str + strspn(text->str, " \t");
  size_t length = 0;
  while (is_word_char(at[length]) || (at[length] && strchr(".-", at[length])))
    length++;
  if (!at[length] || !strchr("(:,", at[length]))
    add_name(vocabulary, vocabulary->verbatim, at, length);
  for (; *at; at += length + (at[length] != '\0')) {
    for (length = 0; is_word_char(at[length]);)
      length++;
    g_autofree char *word = g_strndup(at, length);
    if (length && !name_is_distinctive(word))
      add_name(vocabulary, vocabulary->verbatim, at, length);
  }
}

static void add_value(Vocabulary *vocabulary, const EvValue *value) {
  if (!value->has_text || !ev_walk_is_first(vocabulary->walk, value))
    return;
  if (value->kind == EV_STRING)
    add_words(vocabulary, value);
  for (uint32_t i = 0; value->kind != EV_STRING && i < value->count; i++)
    add_value(vocabulary, value->items[i]);
}

static void add_spelling(const LinkSpelling *spelling, void *context) {
  Vocabulary *vocabulary = context;
  GString *text = vocabulary->text;
  if (!has_lost_name(vocabulary, spelling->text) ||
      !template_fill(spelling->template, spelling->subject,
                     (LinkView){vocabulary->sweep->verdicts->plan}, text, NULL))
    return;
  const char *colon = strrchr(text->str, ':');
  bool is_text = spelling->row->kind == LINK_TEXT;
  if (is_text)
    add_fold(vocabulary, vocabulary->text_folds, text->str, text->len);
  g_hash_table_add(is_text ? vocabulary->in_text : vocabulary->in_code,
                   (char *)intern_string(colon ? colon + 1 : text->str));
}

static void read_names(const TdRoot *root, const Evaluation *evaluation, void *context) {
  Vocabulary *vocabulary = context;
  EACH(const TdRecord, record, root->records)
    if (record->decl->name && !record->decl->owner &&
        (!evaluation || record->decl->kind == TD_DECL_CLASS) &&
        !plan_touches(vocabulary->sweep->verdicts->plan, td_site_place(record->decl->site)))
      add_name(vocabulary, vocabulary->names, record->decl->name, strlen(record->decl->name));
  EACH(const EvRecord, def, evaluation ? evaluation->defs : NULL) {
    GString *name = g_string_truncate(vocabulary->text, 0);
    respell_string(name, vocabulary->sweep->verdicts->plan, def->name);
    if (has_lost_name(vocabulary, name))
      add_name(vocabulary, vocabulary->names, name->str, name->len);
  }
}

static void read_strings(const TdRoot *root, const Evaluation *evaluation, void *context) {
  (void)root;
  Vocabulary *vocabulary = context;
  if (!evaluation)
    return;
  vocabulary->walk = ev_walk_start(evaluation);
  EACH(const EvFirstUse, use, evaluation->texts)
    add_value(vocabulary, use->value);
  EACH(const EvFirstUse, use, evaluation->labelled)
    add_value(vocabulary, use->value);
}

static void read_spellings(const TdRoot *root, const Evaluation *evaluation, void *context) {
  Vocabulary *vocabulary = context;
  Program *program = vocabulary->sweep->program;
  if (!evaluation)
    return;
  g_autoptr(Arena) scratch = arena_new();
  GPtrArray *rows =
      subjects_rows(scratch, program_link_table(program), LINK_GENERATED, LINK_DEMANDED);
  g_ptr_array_extend(
      rows, subjects_rows(scratch, program_link_table(program), LINK_TEXT, LINK_TEXT), NULL, NULL);
  subjects_spell(evaluation, home_of(program, root, evaluation), rows, add_spelling, vocabulary);
}

static Vocabulary *vocabulary_of(Sweep *sweep, const TdRoot *root) {
  Vocabulary *vocabulary = g_hash_table_lookup(sweep->vocabularies, root);
  if (vocabulary)
    return vocabulary;
  Arena *arena = sweep->arena;
  vocabulary = ARENA_KEEP(arena, Vocabulary, sweep, arena_string_table(arena), arena_table(arena),
                          arena_table(arena), arena_table(arena), arena_table(arena),
                          arena_string_table(arena), arena_string(arena));
  g_hash_table_insert(sweep->vocabularies, (TdRoot *)root, vocabulary);
  return vocabulary;
}

static bool has(const Vocabulary *vocabulary, const Hold *hold, Kept kinds) {
  return (kinds & (KEPT_LONGER | KEPT_ALIKE) &&
          hold_is_covered(hold, vocabulary->folds, !(kinds & KEPT_ALIKE))) ||
         (kinds & KEPT_VERBATIM &&
          g_hash_table_contains(vocabulary->verbatim, place_intern(hold->span))) ||
         (kinds & KEPT_NAME &&
          g_hash_table_contains(vocabulary->names, place_intern(hold->span))) ||
         (kinds & KEPT_IN_CODE &&
          g_hash_table_contains(vocabulary->in_code, place_intern(hold->word))) ||
         (kinds & KEPT_IN_TEXT &&
          (hold_is_covered(hold, vocabulary->text_folds, true) ||
           g_hash_table_contains(vocabulary->in_text, place_intern(hold->span))));
}

static bool root_has(Sweep *sweep, const TdRoot *root, const Hold *hold, Kept kinds) {
  static const TracedVisitor readers[PART_COUNT] = {read_names, read_strings, read_spellings};
  Vocabulary *vocabulary = vocabulary_of(sweep, root);
  while (!has(vocabulary, hold, kinds)) {
    if (vocabulary->unread == PART_COUNT)
      return false;
    g_autoptr(GPtrArray) roots = g_ptr_array_new();
    g_ptr_array_add(roots, (TdRoot *)root);
    traced_each(sweep->program, roots, readers[vocabulary->unread++], vocabulary);
  }
  return true;
}

bool vocabulary_has(Sweep *sweep, const Hold *hold, Kept kinds) {
  // `def WordType : TypeDef<"Word">` does not account for the class WordType.
  if (hold->key->lost->record && place_is(hold->word, hold->key->lost->record))
    kinds &= ~(Kept)KEPT_LONGER;
  const GPtrArray *roots = reach_outer_roots(hold->key->reach);
  const TdRoot *smallest = NULL;
  EACH(const TdRoot, root, roots)
    smallest = !smallest || root->records->len < smallest->records->len ? root : smallest;
  if (smallest && root_has(sweep, smallest, hold, kinds))
    return true;
  EACH(const TdRoot, root, roots)
    if ((roots->len <= MOST_ROOTS ||
         reach_owns_path(reach_of(sweep->program, root->path), hold->span.source->path)) &&
        root_has(sweep, root, hold, kinds))
      return true;
  return false;
}
