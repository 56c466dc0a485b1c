#include "refactor/sweep/holds.h"

#include "base/name-parts.h"
#include "base/patterns.h"
#include "base/words.h"

#include <string.h>

enum { LONGEST_AFFIX = 64 };

typedef struct {
  Sweep *sweep;
  const Source *source;
  ReachTest accepts;
  GPtrArray *holds;
} HoldSearch;

static Place widen(Place place, const char *marks) {
  const char *text = place.source->text;
  uint32_t start = place.offset;
  uint32_t end = place_end(place);
  for (uint32_t at = start;
       at > 0 && place.offset - at < LONGEST_AFFIX &&
       (is_word_char(text[at - 1]) || (text[at - 1] && strchr(marks, text[at - 1])));
       at--)
    start = is_word_char(text[at - 1]) ? at - 1 : start;
  for (uint32_t at = end; text[at] && at - place_end(place) < LONGEST_AFFIX &&
                          (is_word_char(text[at]) || strchr(marks, text[at]));
       at++)
    end = is_word_char(text[at]) ? at + 1 : end;
  // The letter of an escape, as in "\tadd", is no part of the word.
  start += start < place.offset && start && text[start - 1] == '\\' && strchr("nt", text[start]);
  return place_between(place.source, start, end);
}

Place hold_chain(const Hold *hold) { return widen(hold->span, ".-\\"); }

// As it is written, a name may run into its affixes: `GPRID`, `SysRegsList`, `-Wunused-label`.
static bool has_edges(const LostKey *key, Place span, bool is_verbatim) {
  const char *text = span.source->text;
  char next = text[place_end(span)];
  bool is_sure = is_verbatim && key->is_distinctive;
  return (name_has_edge(text, span.offset) ||
          (is_sure &&
           (g_ascii_isupper(*key->text) || (span.offset > 1 && text[span.offset - 2] == '-')))) &&
         (name_has_edge(text, place_end(span)) || (is_sure && g_ascii_isalpha(next)) ||
          (is_verbatim && span.length > 1 && g_str_has_prefix(text + place_end(span), "ID")));
}

// Without its prefix, a name counts only in a file that has the prefix somewhere.
static bool has_prefix_near(const LostKey *key, const Source *source) {
  size_t length = key->is_core ? (size_t)(key->text - key->lost->old) : 0;
  g_autofree char *prefix = length ? g_strndup(key->lost->old, length - 1) : NULL;
  return !prefix || g_ascii_islower(*prefix) || strcasestr(source->text, prefix);
}

static void add_hold(const char *word, size_t offset, void *context) {
  HoldSearch *search = context;
  Sweep *sweep = search->sweep;
  Place span = {search->source, (uint32_t)offset, (uint32_t)strlen(word_text(word))};
  EACH(const LostKey, key, g_hash_table_lookup(sweep->keys, word)) {
    bool is_verbatim = place_is(span, key->text);
    if (!has_edges(key, span, is_verbatim) || !search->accepts(key, search->source))
      continue;
    Place whole = widen(span, "");
    if (!plan_touches(sweep->verdicts->plan, whole) && has_prefix_near(key, search->source))
      g_ptr_array_add(search->holds, ARENA_KEEP(sweep->arena, Hold, key, span, whole, is_verbatim));
  }
}

static int compare_holds(const void *a, const void *b) {
  const Hold *first = *(const Hold *const *)a;
  const Hold *second = *(const Hold *const *)b;
  int order = place_compare(first->span, second->span);
  order = order ? order : (int)second->span.length - (int)first->span.length;
  order = order ? order : second->is_verbatim - first->is_verbatim;
  order = order ? order : (int)first->key->lost->kind - (int)second->key->lost->kind;
  return order ? order : (int)first->key->lost->step - (int)second->key->lost->step;
}

// `FooBar` holds `Foo`, but is no leftover of a rename to `FooBar`.
static bool has_new_name(const Hold *hold) {
  const LostName *lost = hold->key->lost;
  g_autoptr(GString) old = name_fold(g_string_new(""), lost->old, strlen(lost->old));
  g_autoptr(GString) new = name_fold(g_string_new(""), lost->new, strlen(lost->new));
  Place chain = hold_chain(hold);
  if (g_string_equal(old, new))
    return !hold->is_verbatim;
  return strstr(new->str, old->str) &&
         memmem(place_text(chain), chain.length, lost->new, strlen(lost->new));
}

GPtrArray *holds_in(Sweep *sweep, const Source *source, ReachTest accepts) {
  g_autoptr(GPtrArray) all = g_ptr_array_new();
  word_finder_each(sweep->finder, source->text, source->length, add_hold,
                   &(HoldSearch){sweep, source, accepts, all});
  g_ptr_array_sort(all, compare_holds);
  GPtrArray *holds = arena_list(sweep->arena);
  uint32_t end = 0;
  EACH(Hold, hold, all) {
    if (place_end(hold->span) > end && !has_new_name(hold))
      g_ptr_array_add(holds, hold);
    end = MAX(end, place_end(hold->span));
  }
  return holds;
}

bool hold_is_covered(const Hold *hold, GHashTable *folds, bool is_strict) {
  Place chain = hold_chain(hold);
  const char *text = chain.source->text;
  g_autoptr(GString) fold = g_string_new("");
  uint32_t first_letter = hold->span.offset + (uint32_t)strspn(place_text(hold->span), "_");
  for (uint32_t start = chain.offset; start <= first_letter; start++)
    for (uint32_t end = place_end(hold->span);
         end <= place_end(chain) && g_ascii_isalnum(text[start]) && name_has_edge(text, start);
         end++) {
      bool is_longer = start < hold->span.offset || end > place_end(hold->span);
      if (g_ascii_isalnum(text[end - 1]) && name_has_edge(text, end) && (is_longer || !is_strict) &&
          g_hash_table_contains(
              folds, name_fold(g_string_truncate(fold, 0), text + start, end - start)->str))
        return true;
    }
  return false;
}

static const TdNode *statement_of(Sweep *sweep, Place origin, const TdFile **file) {
  *file = td_project_file(program_td(sweep->program), origin.source);
  const TdNode *node = td_node_at(*file, origin.offset);
  while (node && node->kind != TD_DEF && node->kind != TD_CLASS)
    node = td_parent(node);
  return node;
}

Place hold_statement(Sweep *sweep, const Hold *hold) {
  const TdFile *file = NULL;
  const TdNode *node = statement_of(sweep, hold->key->lost->origin, &file);
  return node ? td_place(file, node) : NOWHERE;
}

bool hold_is_in_record_like(Sweep *sweep, const Hold *hold, const char *type) {
  const TdFile *file = NULL;
  const TdNode *node = statement_of(sweep, hold->key->lost->origin, &file);
  const char *name = node ? td_name(file, node) : "";
  name = strchr(name, '_') ? strchr(name, '_') + 1 : name;
  return *name && g_str_has_prefix(type, name);
}

bool hold_has_own_qualifier(const Hold *hold, const char *qualifier) {
  g_auto(GStrv) parts = g_strsplit(qualifier ? qualifier : "", "::", -1);
  for (char **part = parts; *part; part++)
    EACH(const char, scope, hold->key->lost->scopes)
      if (!strcmp(scope, *part))
        return true;
  return false;
}

bool hold_is_only_text(const Sweep *sweep, const Hold *hold) {
  const LostName *lost = hold->key->lost;
  return lost->kind == LOST_STRING && reach_is_exact(hold->key->reach) &&
         g_hash_table_contains(sweep->followed_in_text, &lost->origin) &&
         !g_hash_table_contains(sweep->followed_in_code, &lost->origin);
}

bool hold_is_beside_scope(const Hold *hold) {
  const GPtrArray *scopes = hold->key->lost->scopes;
  g_autoptr(Arena) scratch = arena_new();
  EACH(const char, scope, scopes)
    if (word_places(scratch, source_whole(hold->word.source), scope)->len)
      return true;
  return !scopes || !scopes->len;
}

// The filters that make the hold's words of the old name, and what they make of the new one.
static const char *find_style(Sweep *sweep, const Hold *hold, const char **new) {
  static const char *const styles[] = {"",
                                       "|upper",
                                       "|lower",
                                       "|capital",
                                       "|uncapital",
                                       "|camel",
                                       "|camel|uncapital",
                                       "|snake|lower",
                                       "|snake|upper",
                                       "|replace:_.",
                                       "|replace:_-",
                                       "|snake|lower|replace:_.",
                                       "|snake|lower|replace:_-",
                                       "|replace:_|lower",
                                       "|replace:_|upper",
                                       "|replace:-_",
                                       "|replace:._"};
  Arena *arena = sweep->arena;
  const LostName *lost = hold->key->lost;
  const char *written = pattern_replace(arena, "\\\\\\.", place_copy(arena, hold->span), ".");
  for (size_t i = 0; i < G_N_ELEMENTS(styles); i++) {
    const char *style =
        arena_printf(arena, "%s%s", hold->key->is_core ? "|after:_" : "", styles[i]);
    const LinkTemplate *template = template_parse(arena, arena_printf(arena, "{NAME%s}", style),
                                                  NOWHERE, diagnostics_new(arena));
    if (strcmp(template_fill_name(template, lost->old), written) != 0)
      continue;
    *new = template_fill_name(template, lost->new);
    if (strlen(written) < hold->span.length)
      *new = pattern_replace(arena, "\\.", *new, "\\\\.");
    return style;
  }
  return NULL;
}

static const char *row_for(Sweep *sweep, const LostName *lost, const char *spelling,
                           RowAdvice advice, const char *scope) {
  static const char *const kinds[] = {NULL, "generated", "member", "demanded", "text"};
  Arena *arena = sweep->verdicts->arena;
  if (!advice || !lost->class)
    return NULL;
  const char *rest = advice == ROW_TEXT     ? ", contexts: any-word"
                     : advice == ROW_MEMBER ? ", scope: \"*\""
                     : scope                ? arena_printf(arena, ", scope: \"%s\"", scope)
                                            : "";
  g_autofree char *id = g_ascii_strdown(lost->class, -1);
  return arena_printf(arena, "{id: %s-%s, is: %s, class: %s, spelling: \"%s\"%s}", id,
                      kinds[advice], kinds[advice], lost->class, spelling, rest);
}

void hold_report(Sweep *sweep, const Hold *hold, const Reason *reason, Setting setting,
                 RowAdvice advice, const char *scope) {
  const LostName *lost = hold->key->lost;
  Finding finding = {FINDING_UNRESOLVED, hold->word,         place_intern(hold->word),
                     .reason = reason,   .setting = setting, .step = lost->step};
  const char *new = NULL;
  const char *style = find_style(sweep, hold, &new);
  if (style) {
    const char *head =
        place_intern(place_between(hold->word.source, hold->word.offset, hold->span.offset));
    const char *tail = place_intern(
        place_between(hold->word.source, place_end(hold->span), place_end(hold->word)));
    finding.likely = intern_string(arena_printf(sweep->arena, "%s%s%s", head, new, tail));
    finding.row = row_for(sweep, lost,
                          arena_printf(sweep->arena, "%s{%s%s}%s", head,
                                       lost->field ? lost->field : "NAME", style, tail),
                          advice, scope);
  }
  Finding *known = g_hash_table_lookup(sweep->finding_at, &hold->word);
  if (known && known->kind == FINDING_UNRESOLVED)
    return;
  if (known)
    *known = finding;
  else
    verdicts_add(sweep->verdicts, finding);
}
