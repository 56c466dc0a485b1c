// A word within literals. With a field, only in those whose text ends up there:
//   class I<string s> { string Space = s; }  def : I<"V1">;     "V1" reaches `Space`

#include "base/paths.h"
#include "base/words.h"
#include "edit/comments.h"
#include "links/columns.h"
#include "program/evaluations.h"
#include "refactor/follow/prose.h"
#include "refactor/rename/cxx-flags.h"
#include "refactor/rename/steps.h"
#include "refactor/select/select.h"
#include "td-eval/text.h"
#include "td-sema/flow.h"

#include <string.h>

// One place where the text stands as a whole word within a literal.
typedef struct {
  Place place;
  bool is_raw;       // A code block or a raw string, which has no escapes.
  GPtrArray *fields; // Those that it reaches; NULL in C++ and outside the step's file.
} Literal;

static bool is_string_word_char(char c) { return is_word_char(c) || c == '.' || c == '-'; }

static bool is_whole_word(Place place) {
  const char *text = place_text(place);
  // The search has ruled out letters, apart from that of an escape.
  return !(is_string_word_char(text[0]) && (text[-1] == '.' || text[-1] == '-')) &&
         !(is_string_word_char(text[place.length - 1]) &&
           is_string_word_char(text[place.length])) &&
         !(strchr(".-", text[0]) && is_word_char(text[-1]) && text[-2] != '\\') && text[-1] != '\\';
}

static const char *escape(Arena *arena, const char *text) {
  GString *escaped = g_string_append(arena_string(arena), text);
  g_string_replace(escaped, "\\", "\\\\", 0);
  g_string_replace(escaped, "\"", "\\\"", 0);
  g_string_replace(escaped, "\n", "\\n", 0);
  g_string_replace(escaped, "\t", "\\t", 0);
  return escaped->str;
}

static void add_literals(Program *program, const Source *source, const char *text,
                         const char *written, GPtrArray *literals) {
  g_autoptr(Arena) scratch = arena_new();
  Tokens tokens = tokens_of(scratch, source, language_of(source->path));
  EACH(const Place, place, word_places(scratch, source_whole(source), written)) {
    int index = tokens_index_at(tokens, place->offset);
    Place token = index < 0 ? NOWHERE : tokens.items[index].place;
    if (index < 0 || tokens.items[index].kind != TOKEN_STRING || *place_text(token) == '\'' ||
        tokens_is(tokens, index - 1, "include") || place->offset == token.offset ||
        place_end(*place) >= place_end(token) || !is_whole_word(*place))
      continue;
    bool is_raw = *place_text(token) != '"';
    if (strcmp(written, is_raw ? text : escape(scratch, text)) != 0)
      continue;
    g_ptr_array_add(literals, ARENA_KEEP(program_arena(program), Literal, *place, is_raw));
  }
}

static GPtrArray *find_literals(Program *program, const char *text) {
  const char *spellings[] = {escape(program_arena(program), text), text};
  GPtrArray *literals = arena_list(program_arena(program));
  for (int i = 0; i < 1 + (strcmp(spellings[0], text) != 0); i++)
    for (Language language = LANGUAGE_TABLEGEN; language <= LANGUAGE_CXX; language++)
      EACH(const Source, source, program_sources(program, spellings[i], language))
        add_literals(program, source, text, spellings[i], literals);
  return literals;
}

// Drops the old text where it is part of the new one, or each run would grow it again.
static GPtrArray *without_done(Arena *arena, const GPtrArray *old, const GPtrArray *new) {
  GPtrArray *rest = arena_list(arena);
  EACH(Literal, literal, old) {
    bool is_done = false;
    EACH(const Literal, done, new)
      is_done |= place_holds(done->place, literal->place);
    if (!is_done)
      g_ptr_array_add(rest, literal);
  }
  return rest;
}

typedef struct {
  GPtrArray *literals;
  bool is_on_line;
} ChosenLiterals;

static bool is_assigned_to(Program *program, Place place, const char *field) {
  const TdFile *file = td_project_file(program_td(program), place.source);
  const TdNode *setting = td_parent(td_node_at(file, place.offset));
  return setting && (setting->kind == TD_ASSIGNMENT || setting->kind == TD_FIELD) &&
         td_name(file, setting) == field;
}

// Which literals give a field its text, in the records that the roots really make.
typedef struct {
  Arena *arena;
  const char *field;
  GHashTable *origins; // Source -> each Place of it that is in the field. Has all evaluated files.
  GHashTable *seen;
} FieldOrigins;

static void add_origins(FieldOrigins *found, const EvValue *value) {
  if (!value || value->plain == value || !g_hash_table_add(found->seen, (EvValue *)value))
    return;
  for (uint32_t i = 0; i < value->count; i++) {
    Place origin = value->kind == EV_STRING ? ev_piece_origin(value->items[i]) : NOWHERE;
    if (origin.source)
      g_ptr_array_add(table_list(found->arena, found->origins, origin.source),
                      place_keep(found->arena, origin));
    else
      add_origins(found, value->items[i]);
  }
}

static void add_root(const TdRoot *root, const Evaluation *evaluation, void *context) {
  FieldOrigins *found = context;
  if (!evaluation)
    return;
  EACH(const TdUnit, unit, root->units)
    table_list(found->arena, found->origins, unit->file->source);
  EACH(const EvRecord, def, evaluation->defs)
    add_origins(found, ev_record_value(def, found->field));
  g_hash_table_remove_all(found->seen);
}

// The flow says which literals could reach the field, and the records say which do. One that is
// written straight into the field counts even where no record has it.
static bool is_in_field(Program *program, const FieldOrigins *found, const Literal *literal) {
  const GPtrArray *origins = g_hash_table_lookup(found->origins, literal->place.source);
  EACH(const Place, origin, origins)
    if (place_holds(*origin, literal->place))
      return true;
  return is_assigned_to(program, literal->place, found->field) ||
         (!origins && g_ptr_array_find(literal->fields, found->field, NULL));
}

static GPtrArray *those_in_field(Program *program, const char *field, const GPtrArray *literals) {
  Arena *arena = program_arena(program);
  GPtrArray *sources = arena_list(arena);
  EACH(const Literal, literal, literals)
    if (literal->fields)
      list_add_once(sources, literal->place.source);
  FieldOrigins found = {arena, field, arena_table(arena), arena_table(arena)};
  traced_each(program, program_affected_roots(program, sources), add_root, &found);
  GPtrArray *kept = arena_list(arena);
  EACH(Literal, literal, literals)
    if (literal->fields && is_in_field(program, &found, literal))
      g_ptr_array_add(kept, literal);
  return kept;
}

static ChosenLiterals choose(Program *program, TdFlow *flow, const Step *step,
                             const GPtrArray *literals) {
  GPtrArray *chosen = arena_list(program_arena(program));
  GPtrArray *on_line = arena_list(program_arena(program));
  EACH(Literal, literal, literals) {
    if (!select_matches_file(&step->selector, literal->place))
      continue;
    if (place_is_tablegen(literal->place))
      literal->fields = td_flow_fields(flow, literal->place);
    g_ptr_array_add(chosen, literal);
  }
  if (step->field)
    chosen = those_in_field(program, step->field, chosen);
  EACH(Literal, literal, chosen)
    if (select_matches_line(&step->selector, literal->place))
      g_ptr_array_add(on_line, literal);
  return on_line->len ? (ChosenLiterals){on_line, true} : (ChosenLiterals){chosen};
}

static const char *first_field(const Literal *literal) {
  return literal->fields && literal->fields->len ? literal->fields->pdata[0] : NULL;
}

// Literals belong together if they reach one field, or else if they are in one file.
static bool refuse_mixture(Program *program, const Step *step, const GPtrArray *literals) {
  Arena *arena = program_arena(program);
  GPtrArray *groups = arena_list(arena);
  GPtrArray *examples = arena_list(arena);
  EACH(Literal, literal, literals)
    if (list_add_once(groups,
                      first_field(literal) ? first_field(literal) : literal->place.source->path))
      g_ptr_array_add(examples, literal);
  if (groups->len == 1)
    return false;
  diag_refuse(program_diagnostics(program), step->name_place, AMBIGUOUS_TEXT, step->name,
              groups->len);
  EACH(const Literal, literal, examples) {
    Place place = literal->place;
    diag_note(program_diagnostics(program), place, PICK_THIS_TEXT,
              first_field(literal) ? select_option_text(arena, step, "field", first_field(literal))
                                   : select_line_text(arena, step, place));
  }
  return true;
}

static bool names_symbol(Program *program, const char *name, Place place) {
  if (!place_is_tablegen(place))
    return false;
  EACH(const Link, link, links_of(program, name))
    if (link->anchors->len > 1 &&
        place_compare(((Anchor *)link->anchors->pdata[0])->place, place) == 0)
      return true;
  return usage_symbol_at(program_usage(program, name, LANGUAGE_TABLEGEN), place);
}

static void edit_literal(Program *program, const Step *step, const Literal *literal,
                         Verdicts *verdicts) {
  if (names_symbol(program, step->name, literal->place)) {
    diag_refuse(program_diagnostics(program), literal->place, STRING_NAMES_SYMBOL, step->name);
    diag_note(program_diagnostics(program), NOWHERE, RENAME_THE_SYMBOL);
  }
  if (literal->is_raw && (strstr(step->text, "}]") || strstr(step->text, ")\"")))
    diag_refuse(program_diagnostics(program), literal->place, TEXT_ENDS_BLOCK);
  verdicts_add(verdicts,
               (Finding){FINDING_EDIT, literal->place, step->name,
                         literal->is_raw ? step->text : escape(program_arena(program), step->text),
                         first_field(literal)
                             ? reason_new(program_arena(program), STRING_IN_FIELD,
                                          step->field ? step->field : first_field(literal))
                             : REASON(STRING),
                         .setting = IN_STRING});
}

static void report_rest(Program *program, const Step *step, const GPtrArray *old,
                        const GPtrArray *chosen, Verdicts *verdicts) {
  const char *origin = ((const Literal *)chosen->pdata[0])->place.source->path;
  EACH(const Literal, literal, old) {
    Finding finding = {FINDING_MENTION,
                       literal->place,
                       step->name,
                       .origin = origin,
                       .reason = REASON(IN_ANOTHER_STRING),
                       .setting = IN_STRING};

    if (place_is_tablegen(literal->place)) {
      finding.kind = FINDING_NAMESAKE;
      finding.reason = REASON(TEXT_NOT_CHOSEN);
    }
    verdicts_add(verdicts, finding);
  }
  EACH(const Source, source, program_sources(program, step->name, LANGUAGE_TEXT))
    EACH(const Place, place, word_places(program_arena(program), source_whole(source), step->name))
      prose_add(verdicts, (Finding){.place = *place, .setting = IN_TEXT, .origin = origin});
}

// A comment follows only where it repeats the head of its block: the word may mean anything else.
static void follow_comments(Program *program, const Step *step, const GPtrArray *chosen,
                            Verdicts *verdicts) {
  GPtrArray *sources = arena_list(program_arena(program));
  EACH(const Literal, literal, chosen)
    list_add_once(sources, literal->place.source);
  EACH(const Source, source, sources) {
    g_autoptr(Arena) scratch = arena_new();
    Tokens tokens = tokens_of(scratch, source, language_of(source->path));
    EACH(const Place, place, word_places(scratch, source_whole(source), step->name)) {
      if (tokens.items[tokens_index_at(tokens, place->offset)].kind != TOKEN_COMMENT ||
          !place_is_quoted(*place))
        continue;
      const Edit *closed = comment_closed_edit(verdicts->plan, *place);
      verdicts_add(verdicts,
                   (Finding){closed ? FINDING_EDIT : FINDING_MENTION, *place, step->name,
                             closed ? closed->text : NULL,
                             closed ? REASON(COMMENT_CLOSES_STRING) : REASON(IN_SOME_COMMENT),
                             .setting = IN_STRING});
    }
  }
}

static void refuse_absent(Program *program, const Step *step, const GPtrArray *old) {
  diag_refuse(program_diagnostics(program), step->name_place, NO_SUCH_WORD, step->name,
              old->len ? " where the step looks" : "");
  if (old->len == 0) {
    diag_note(program_diagnostics(program), NOWHERE, WHAT_A_WORD_IS);
    return;
  }
  Place place = ((const Literal *)old->pdata[0])->place;
  diag_note(program_diagnostics(program), place, PICK_THIS_WORD,
            select_line_text(program_arena(program), step, place));
}

GPtrArray *step_string_results(Program *program, const Step *step) {
  TdFlow *flow = td_flow_new(program_arena(program), program_td(program));
  GPtrArray *places = arena_list(program_arena(program));
  EACH(Literal, literal, choose(program, flow, step, find_literals(program, step->text)).literals)
    g_ptr_array_add(places, &literal->place);
  return places;
}

void step_rename_string(Program *program, const Step *step, Plan *undoing, Verdicts *verdicts) {
  TdFlow *flow = td_flow_new(program_arena(program), program_td(program));
  GPtrArray *new = find_literals(program, step->text);
  GPtrArray *old = without_done(program_arena(program), find_literals(program, step->name), new);
  ChosenLiterals choice = choose(program, flow, step, old);
  if (!choice.is_on_line && (step->selector.line || choice.literals->len == 0)) {
    ChosenLiterals done = choose(program, flow, step, new);
    if (done.is_on_line || (choice.literals->len == 0 && done.literals->len)) {
      diag_note(program_diagnostics(program), NOWHERE, STRING_ALREADY_APPLIED, step->name,
                step->text);
      EACH(const Literal, literal, done.literals)
        if (place_is_tablegen(literal->place))
          plan_add_for(undoing, literal->place, step->name, step->number);
      return;
    }
  }
  if (choice.literals->len == 0) {
    refuse_absent(program, step, old);
    return;
  }
  if (!step->field && !choice.is_on_line && refuse_mixture(program, step, choice.literals))
    return;
  unsigned whole = 0;
  EACH(const Literal, literal, old)
    whole += place_is_quoted(literal->place) && !path_is_test(literal->place.source->path);
  EACH(const Literal, literal, choice.literals) {
    edit_literal(program, step, literal, verdicts);
    cxx_flag_follow(program, literal->place, step->text, whole == 1, verdicts);
  }
  report_rest(program, step, old, choice.literals, verdicts);
  follow_comments(program, step, choice.literals, verdicts);
}
