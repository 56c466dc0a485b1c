// The strings of TableGen that hold a lost name, and that no evaluation looks up. With `def ADD`:
//   let AsmString = "ADD";              a mnemonic
//   let BaseInstruction = "ADD";        a back end may look it up, if all such values name records
//   let Code = [{ Op == Kite::ADD }];   C++ that generated code may have

#include "base/patterns.h"
#include "base/words.h"
#include "program/evaluations.h"
#include "refactor/sweep/holds.h"
#include "td-eval/text.h"
#include "td-sema/flow.h"

#include <string.h>

typedef struct {
  const char *field;
  unsigned names, others; // Values that name something of the root, and values that do not.
  bool is_unknown;
} FieldUse;

static bool names_something(const Evaluation *evaluation, const char *text) {
  const char *name = intern_string(text);
  return ev_find_def(evaluation, name) || g_hash_table_contains(evaluation->root->classes, name) ||
         g_hash_table_contains(evaluation->root->fields, name);
}

static void count_value(FieldUse *use, const Evaluation *evaluation, const EvRecord *def,
                        const EvValue *value) {
  for (uint32_t i = 0; value->kind == EV_LIST && i < value->count; i++)
    count_value(use, evaluation, def, value->items[i]);
  if (value->kind != EV_STRING || !ev_length(value))
    return;
  g_auto(GStrv) items = g_strsplit(ev_text(value), ",", -1);
  for (char **item = items; *item; item++) {
    const char *name = *item + strspn(*item, "!+- ");
    ++*(names_something(evaluation, name) && strcmp(name, ev_text(def->name)) != 0 ? &use->names
                                                                                   : &use->others);
  }
}

static void count_root(const TdRoot *root, const Evaluation *evaluation, void *context) {
  (void)root;
  FieldUse *use = context;
  use->is_unknown |= !evaluation;
  EACH(const EvRecord, def, evaluation ? evaluation->defs : NULL) {
    const EvValue *value = ev_record_value(def, use->field);
    if (value)
      count_value(use, evaluation, def, value);
  }
}

typedef struct {
  Sweep *sweep;
  TdFlow *flow;
  GHashTable *uses; // A file and a field -> FieldUse.
} StringSweep;

static bool is_text_field(const StringSweep *strings, const char *field) {
  return globs_match(conventions_of(strings->sweep->program)->text_fields, field);
}

static bool may_be_looked_up(const StringSweep *strings, Place place) {
  Sweep *sweep = strings->sweep;
  const GPtrArray *fields = td_flow_fields(strings->flow, place);
  EACH(const char, field, fields) {
    if (is_text_field(strings, field))
      continue;
    char *key = arena_printf(sweep->arena, "%s %s", field, place.source->path);
    FieldUse *use = g_hash_table_lookup(strings->uses, key);
    if (!use) {
      use = ARENA_KEEP(sweep->arena, FieldUse, field);
      g_hash_table_insert(strings->uses, key, use);
      traced_each(sweep->program, reach_roots(reach_of(sweep->program, place.source->path)),
                  count_root, use);
    }
    if (use->is_unknown || use->others == 0)
      return true;
  }
  return fields->len == 0;
}

static bool is_only_text(const StringSweep *strings, Place place) {
  const GPtrArray *fields = td_flow_fields(strings->flow, place);
  EACH(const char, field, fields)
    if (!is_text_field(strings, field))
      return false;
  return fields->len > 0;
}

static bool is_declared_in_cxx(Sweep *sweep, const Hold *hold) {
  EACH(const CxxSighting, sighting,
       cxx_index_sightings(program_cxx(sweep->program), place_intern(hold->word)))
    if (sighting->kind && !sighting->function &&
        !reach_rules_out(hold->key->reach, sighting->place.source->path))
      return true;
  return false;
}

// Returns whether it is C++ that only a declaration can still explain.
static bool judge(const StringSweep *strings, const Hold *hold, Place literal) {
  Sweep *sweep = strings->sweep;
  const LostName *lost = hold->key->lost;
  const char *before =
      place_copy(sweep->arena, place_between(literal.source, literal.offset, hold->word.offset));
  const char *after = place_copy(
      sweep->arena, place_between(literal.source, place_end(hold->word), place_end(literal)));
  const char *qualifier = pattern_find(sweep->arena, "([\\w:]+)::\\z", before, 1);
  bool is_whole = hold->is_verbatim && hold->span.length == hold->word.length;
  if (is_whole && lost->kind == LOST_RECORD && !place_is_quoted(hold->span)) {
    bool is_listed = pattern_matches("\\A\"([!+-]?\\w+,)*[!+-]?\\z", before) &&
                     pattern_matches("\\A(,[!+-]?\\w+)*\"\\z", after);
    if ((is_listed && may_be_looked_up(strings, hold->span)) ||
        (hold->key->is_distinctive && pattern_matches("%\\w+\\{\\z", before) && *after == '}'))
      hold_report(sweep, hold, REASON(STRING_MAY_LOOK_UP), IN_STRING, ROW_NONE, NULL);
  }
  bool is_code = qualifier || *after == '(' || pattern_matches("(->|&)\\z", before);
  bool is_own = hold_has_own_qualifier(hold, qualifier);
  return is_code && (is_own || hold->key->is_distinctive) && !is_only_text(strings, hold->span) &&
         !hold_is_covered(hold, sweep->declared, false) &&
         !vocabulary_has(sweep, hold, KEPT_IN_CODE | KEPT_LONGER);
}

static bool shares_root(Reach *reach, const Source *source) {
  return reach_has_tablegen(reach, source->path);
}

void sweep_tablegen(Sweep *sweep, const GPtrArray *sources) {
  StringSweep strings = {sweep, td_flow_new(sweep->arena, program_td(sweep->program)),
                         arena_string_table(sweep->arena)};
  EACH(Finding, finding, sweep->verdicts->findings)
    if (finding->kind == FINDING_UNRESOLVED && finding->reason->id == REASON_STRING_MAY_LOOK_UP &&
        !may_be_looked_up(&strings, finding->place)) {
      finding->kind = FINDING_NAMESAKE;
      finding->reason = REASON(EQUAL_TEXT);
    }
  GPtrArray *open = arena_list(sweep->arena);
  EACH(const Source, source, sources) {
    const GPtrArray *holds = language_of(source->path) == LANGUAGE_TABLEGEN
                                 ? holds_in(sweep, source, shares_root)
                                 : NULL;
    g_autoptr(Arena) scratch = arena_new();
    Tokens tokens =
        holds && holds->len ? tokens_of(scratch, source, LANGUAGE_TABLEGEN) : (Tokens){0};
    EACH(Hold, hold, holds) {
      const Token *token = &tokens.items[tokens_index_at(tokens, hold->span.offset)];
      if (token->kind == TOKEN_STRING && hold->key->lost->kind != LOST_CXX &&
          !plan_touches(sweep->linked, hold->span) && judge(&strings, hold, token->place)) {
        g_ptr_array_add(open, hold);
        search_expect(program_search(sweep->program), place_intern(hold->word));
      }
    }
  }
  EACH(const Hold, hold, open)
    if (!is_declared_in_cxx(sweep, hold))
      hold_report(sweep, hold, reason_new(sweep->arena, LEFT_IN_CODE, hold->key->lost->old),
                  IN_STRING, ROW_GENERATED, NULL);
}
