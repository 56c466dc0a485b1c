#include "cli/command.h"
#include "print/text.h"
#include "program/evaluations.h"
#include "refactor/select/select.h"
#include "refactor/select/suggest.h"
#include "td-eval/print.h"
#include "td-eval/text.h"

#include <string.h>

enum { LONGEST_VALUE = 2000 };

typedef struct {
  Arena *arena;
  const char *text;     // RECORD or RECORD.FIELD; a record's name may have dots itself.
  GPtrArray *explained; // Place *: the statements of the records that have been shown.
  const char *lacking;  // A record that was found without the field.
} Question;

static void print_place(Arena *arena, const char *label, Place place) {
  print_plain(stdout, "  %s: [%s] %s\n", print_location(arena, place), label,
              print_excerpt(arena, place));
}

static void print_pieces(Arena *arena, const EvValue *string) {
  for (uint32_t i = 0; string->kind == EV_STRING && i < string->count; i++) {
    g_autofree char *text = g_strescape(ev_text(ev_piece_text(string->items[i])), NULL);
    Place origin = ev_piece_origin(string->items[i]);
    if (origin.source)
      print_place(arena, arena_printf(arena, "gives \"%s\"", text), origin);
    else
      print_plain(stdout, "  computed: [gives \"%s\"]\n", text);
  }
}

static const char *effect_of(const TdNode *setting) {
  static const char *const effects[] = {
      [TD_REPLACES] = "wins", [TD_APPENDS] = "appends", [TD_PREPENDS] = "prepends"};
  return td_child(setting, TD_AS_ITEM) ? "sets some bits" : effects[td_let_mode(setting)];
}

// The latest setting wins, unless it only adds to the value or sets some of its bits.
static void print_settings(Arena *arena, const EvRecord *def, const char *field) {
  bool is_settled = false;
  EACH(const TdSite, site, ev_record_settings(arena, def, field)) {
    print_place(arena, is_settled ? "overridden" : effect_of(site->node), td_site_place(*site));
    is_settled |= td_sets_whole_field(site->node);
  }
}

static void explain(Question *question, const TdRoot *root, const EvRecord *def,
                    const char *field) {
  Arena *arena = question->arena;
  Place statement = ev_step_place(def->steps);
  EACH(const Place, known, question->explained)
    if (place_compare(*known, statement) == 0)
      return;
  print_plain(stdout, "%s%s, in %s\n", question->explained->len ? "\n" : "", ev_text(def->name),
              root->path);
  g_ptr_array_add(question->explained, place_keep(arena, statement));
  for (const EvStep *step = def->steps; step; step = step->inner) {
    TdKind kind = step->site.node->kind;
    print_place(arena,
                kind == TD_DEFM  ? "defm"
                : kind == TD_DEF ? "def"
                                 : "through",
                ev_step_place(step));
  }
  const EvValue *value = field ? ev_record_value(def, field) : def->name;
  GString *text = arena_string(arena);
  ev_print_within(text, value, LONGEST_VALUE);
  print_plain(stdout, "%s = %s\n", field ? field : "name", text->str);
  if (field)
    print_settings(arena, def, field);
  print_pieces(arena, value);
}

static void visit(const TdRoot *root, const Evaluation *evaluation, void *context) {
  Question *question = context;
  const char *dot = strrchr(question->text, '.');
  const EvRecord *def = evaluation ? ev_find_def(evaluation, question->text) : NULL;
  if (def)
    explain(question, root, def, NULL);
  if (def || !dot || !evaluation)
    return;
  const char *name = intern(question->text, (size_t)(dot - question->text));
  def = ev_find_def(evaluation, name);
  if (def && ev_record_value(def, dot + 1))
    explain(question, root, def, intern_string(dot + 1));
  else if (def)
    question->lacking = name;
}

static void refuse(Program *program, const Question *question, const char *record,
                   const GPtrArray *likely) {
  if (question->lacking) {
    diag_refuse(program_diagnostics(program), NOWHERE, NO_SUCH_FIELD, record,
                strrchr(question->text, '.') + 1);
    suggest_names(program, strrchr(question->text, '.') + 1,
                  snapshot_files_in(program_snapshot(program), LANGUAGE_TABLEGEN));
    return;
  }
  // The likely root may be one that does not evaluate, which is then the better answer.
  EACH(const TdRoot, root, likely) {
    g_autoptr(Arena) holder = arena_new();
    diagnostics_append(program_diagnostics(program),
                       evaluation_of(program, holder, root, TRACE_NONE)->faults);
    if (diagnostics_failed(program_diagnostics(program)))
      return;
  }
  diag_refuse(program_diagnostics(program), NOWHERE, NO_SUCH_RECORD, record);
  suggest_names(program, record, snapshot_files_in(program_snapshot(program), LANGUAGE_TABLEGEN));
}

static void run(Invocation *invocation, char **arguments) {
  const GOptionEntry entries[] = {{"at", 0, 0, G_OPTION_ARG_FILENAME, &invocation->at,
                                   "Look only in the roots that hold this file", "FILE"},
                                  {0}};
  if (!command_parse(invocation, &command_why, arguments, 0, entries))
    return;
  const char *text = invocation->operands[0];
  const char *dot = strrchr(text, '.');
  if (invocation->operands[1] || dot == text || (dot && !dot[1])) {
    command_misuse(invocation, &command_why, "why takes one record, or one field of a record");
    return;
  }
  Step *step = command_step(invocation, dot ? intern(text, (size_t)(dot - text)) : text);
  Program *program = command_open(invocation);
  if (!program || !select_check_path(program, step))
    return;
  Question question = {invocation->arena, text, arena_list(invocation->arena)};
  GPtrArray *likely = traced_roots_for(program, step->name, step->selector.file);
  traced_each_root(program, likely, visit, &question);
  GPtrArray *others = arena_list(invocation->arena);
  EACH(TdRoot, root,
       question.explained->len || question.lacking
           ? NULL
           : traced_roots_for(program, NULL, step->selector.file))
    if (!g_ptr_array_find(likely, root, NULL))
      g_ptr_array_add(others, root);
  traced_each_root(program, others, visit, &question);
  if (question.explained->len == 0)
    refuse(program, &question, step->name, likely);
}

const Command command_why = {
    "why",
    "RECORD[.FIELD]",
    "Show the statements and the tokens that made a record's name, or a field's value.",
    "  tdrefactor why V_MOV_B32_e32_vi\n"
    "  tdrefactor why ADD.AsmString --at RISCV.td\n",
    run,
};
