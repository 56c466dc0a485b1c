// The strings of TableGen that hold a lost name, and that no evaluation looks up. With `def ADD`:
//   let AsmString = "ADD";              a mnemonic
//   let BaseInstruction = "ADD";        a back end may look it up, if all such values name records
//   let Code = [{ Op == Kite::ADD }];   C++ that generated code may have

#include "base/name-parts.h"
#include "base/patterns.h"
#include "base/words.h"
#include "links/embedded.h"
#include "program/evaluations.h"
#include "refactor/sweep/holds.h"
#include "td-eval/text.h"
#include "td-sema/flow.h"

#include <string.h>

typedef struct {
  const char *field;
  const char *named; // A value that names something of the root.
  bool names_several, has_text;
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
    if (!names_something(evaluation, name) || !strcmp(name, ev_text(def->name))) {
      use->has_text = true;
    } else {
      use->names_several |= use->named && use->named != intern_string(name);
      use->named = intern_string(name);
    }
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

// A row says what a back end makes of it, such as a member's name.
static bool is_spelled_field(const StringSweep *strings, const char *field) {
  EACH(const LinkRow, row, program_link_table(strings->sweep->program)->rows)
    EACH(const LinkTemplate, spelling, row->kind <= LINK_TEXT ? row->spellings : NULL)
      if (row->kind == LINK_GENERATED ? template_sole_field(spelling) == field
                                      : template_reads(spelling, field))
        return true;
  return false;
}

// `let FilterClass = "Tag"` means the class, whatever becomes of a def of that name.
static bool names_kept_class(const StringSweep *strings, const char *field, Place place) {
  Sweep *sweep = strings->sweep;
  bool names_class = false;
  EACH(const LinkRow, row, program_link_table(sweep->program)->rows)
    names_class |= !g_strcmp0(row->rows, field) || !g_strcmp0(row->structure, field);
  EACH(const Symbol, symbol,
       names_class ? program_usage(sweep->program, place_intern(place), LANGUAGE_TABLEGEN)->symbols
                   : NULL)
    if (symbol_declaration(symbol)->kind == KIND_CLASS &&
        plan_touches(sweep->verdicts->plan, symbol_declaration(symbol)->place))
      return false;
  return names_class;
}

static bool may_be_looked_up(const StringSweep *strings, Place place) {
  Sweep *sweep = strings->sweep;
  const GPtrArray *fields = td_flow_fields(strings->flow, place);
  EACH(const char, field, fields) {
    if (is_text_field(strings, field) || is_spelled_field(strings, field) ||
        names_kept_class(strings, field, place))
      continue;
    char *key = arena_printf(sweep->arena, "%s %s", field, place.source->path);
    FieldUse *use = g_hash_table_lookup(strings->uses, key);
    if (!use) {
      use = ARENA_KEEP(sweep->arena, FieldUse, field);
      g_hash_table_insert(strings->uses, key, use);
      traced_each(sweep->program, reach_roots(reach_of(sweep->program, place.source->path)),
                  count_root, use);
    }
    // One such value may be chance, unless the field's name says otherwise.
    if (use->is_unknown ||
        (!use->has_text && (use->names_several || !use->named ||
                            globs_match(conventions_of(sweep->program)->reference_fields, field))))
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
    if (cxx_declares_nonlocal(sighting) &&
        !reach_rules_out(hold->key->reach, sighting->place.source->path))
      return true;
  return false;
}

// `let AsmVariantName = "att"` finds a record by its string in another field.
static bool refers_to_string(const StringSweep *strings, const Hold *hold) {
  GPtrArray *own = td_flow_fields(strings->flow, hold->key->lost->origin);
  bool refers = false;
  EACH(const char, field, td_flow_fields(strings->flow, hold->span)) {
    if (g_ptr_array_find(own, field, NULL))
      return false;
    refers |= !is_text_field(strings, field) && !is_spelled_field(strings, field) &&
              globs_match(conventions_of(strings->sweep->program)->reference_fields, field);
  }
  return refers;
}

// A record may name its own label or argument again: in a trait, or as a member in its code.
static bool is_used_by_its_record(const StringSweep *strings, const Hold *hold, Place literal,
                                  const char *before) {
  Sweep *sweep = strings->sweep;
  LostKind kind = hold->key->lost->kind;
  Place statement =
      kind == LOST_STRING || kind == LOST_LABEL ? hold_statement(sweep, hold) : NOWHERE;
  if (!statement.source || !place_holds(statement, hold->word) || g_str_has_suffix(before, "$") ||
      is_only_text(strings, hold->span) || hold_is_only_text(sweep, hold))
    return false;
  if (place_is_quoted(hold->span))
    return kind == LOST_LABEL && hold->is_verbatim;
  const char *word = place_intern(hold->word);
  g_autofree char *declaration =
      g_strdup_printf("\\b(?!return\\b)[A-Za-z_]\\w*>?( +| ?[*&] ?)%s\\s*[=;,)]", word);
  return *place_text(literal) == '[' && hold->word.length > hold->span.length &&
         hold->word.length <= hold->span.length + strlen("get") &&
         !pattern_matches("(\\.|->|::)\\z", before) &&
         !g_regex_match_simple(declaration, place_copy(sweep->arena, literal), G_REGEX_RAW, 0) &&
         !vocabulary_has(sweep, hold, KEPT_IN_CODE | KEPT_LONGER);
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
    if ((is_listed && (hold->key->is_distinctive ? !is_only_text(strings, hold->span)
                                                 : may_be_looked_up(strings, hold->span))) ||
        (hold->key->is_distinctive && pattern_matches("%\\w+\\{\\z", before) && *after == '}'))
      hold_report(sweep, hold, REASON(STRING_MAY_LOOK_UP), IN_STRING, ROW_NONE, NULL);
  }
  if (lost->kind == LOST_STRING && place_is_quoted(hold->span) && hold->is_verbatim &&
      refers_to_string(strings, hold))
    hold_report(sweep, hold, REASON(STRING_MAY_LOOK_UP), IN_STRING, ROW_NONE, NULL);
  if (is_used_by_its_record(strings, hold, literal, before))
    hold_report(sweep, hold, reason_new(sweep->arena, LEFT_IN_RECORD, lost->old), IN_STRING,
                ROW_NONE, NULL);
  bool is_type_argument = hold->is_verbatim && !is_whole && lost->kind == LOST_RECORD &&
                          pattern_matches("\\w<\\z", before) && *after == '>';
  bool is_code =
      qualifier || is_type_argument || *after == '(' || pattern_matches("(->|&)\\z", before);
  bool is_own = is_type_argument || hold_has_own_qualifier(hold, qualifier);
  return is_code && (is_own || hold->key->is_distinctive) && !is_only_text(strings, hold->span) &&
         !hold_is_covered(hold, sweep->declared, false) &&
         !vocabulary_has(sweep, hold, KEPT_IN_CODE | KEPT_LONGER);
}

static bool shares_root(const LostKey *key, const Source *source) {
  return !key->is_stem && reach_has_tablegen(key->reach, source->path);
}

static StringSweep strings_new(Sweep *sweep) {
  return (StringSweep){sweep, td_flow_new(sweep->arena, program_td(sweep->program)),
                       arena_string_table(sweep->arena)};
}

// A file that all targets share does not look up what one of them declares, and MLIR's generators
// look up nothing by a field.
static bool is_never_looked_up(Sweep *sweep, const Finding *finding) {
  Reach *reach = reach_of(sweep->program, finding->origin);
  return reach_is_exact(reach) ||
         (reach_is_private(reach) && !reach_owns_path(reach, finding->place.source->path));
}

void sweep_doubted_strings(Sweep *sweep) {
  StringSweep strings = strings_new(sweep);
  EACH(Finding, finding, sweep->verdicts->findings) {
    ReasonId doubt = finding->kind == FINDING_UNRESOLVED && !finding->link && finding->origin &&
                             place_is_tablegen(finding->place)
                         ? finding->reason->id
                         : REASON_USE;
    if (doubt == REASON_STRING_MAY_LOOK_UP &&
        (is_never_looked_up(sweep, finding) || !may_be_looked_up(&strings, finding->place))) {
      finding->kind = FINDING_NAMESAKE;
      finding->reason = REASON(EQUAL_TEXT);
    } else if (doubt == REASON_STRING_MAY_BE_CXX &&
               !(place_is_quoted(finding->place) && name_is_distinctive(finding->name)) &&
               is_only_text(&strings, finding->place)) {
      finding->kind = FINDING_MENTION;
      finding->reason = REASON(IN_A_STRING);
    } else if (doubt == REASON_STRING_MAY_BE_CXX &&
               (reach_rules_out(reach_of(sweep->program, finding->origin),
                                finding->place.source->path) ||
                embedded_is_bound(sweep->program, finding->place))) {
      finding->kind = FINDING_NAMESAKE;
      finding->reason = REASON(COMPILED_ELSEWHERE);
    }
  }
}

void sweep_tablegen(Sweep *sweep, const GPtrArray *sources) {
  StringSweep strings = strings_new(sweep);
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
