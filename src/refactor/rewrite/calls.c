#include "refactor/rewrite/calls.h"

#include "refactor/rewrite/splice.h"
#include "refactor/select/where.h"
#include "td-sema/dialect.h"

#include <string.h>

typedef struct {
  const Draft *draft;
  const Step *step;
  Signature signature;
  const TdFile *file;
  const TdNode *node;
  GHashTable *given; // A parameter's name -> the node of its argument.
} Call;

static const TdNode *value_of(const TdNode *argument) {
  return argument->kind == TD_NAMED_ARGUMENT ? td_child(argument, TD_AS_VALUE) : argument;
}

static const Parameter *parameter_named(const GPtrArray *parameters, const char *name) {
  EACH(const Parameter, parameter, parameters)
    if (parameter->name == name)
      return parameter;
  return NULL;
}

// What the parameter is at this use, as text that can stand there. NULL if nothing can.
static const char *text_of(const Call *call, const Parameter *parameter) {
  Arena *arena = call->draft->arena;
  const TdNode *argument =
      parameter->is_new ? NULL : g_hash_table_lookup(call->given, parameter->name);
  if (argument)
    return plan_text(call->draft->plan, td_place(call->file, value_of(argument)))->str;
  const TdNode *fallback = td_child(parameter->node, TD_AS_VALUE);
  Plan *plan = plan_new(arena);
  for (const TdNode *node = fallback; fallback && node < fallback + fallback->size; node++) {
    if (node->kind != TD_IDENTIFIER || node->role == TD_AS_NAME)
      continue;
    const Parameter *earlier = parameter_named(call->signature.old, node->text);
    earlier = earlier && (parameter->is_new || earlier->node < parameter->node) ? earlier : NULL;
    const char *text = earlier ? text_of(call, earlier) : NULL;
    if (earlier ? !text : !strcmp(node->text, "NAME"))
      return NULL;
    if (text)
      plan_add(plan, td_place(parameter->file, node), text);
  }
  return fallback ? plan_text(plan, td_place(parameter->file, fallback))->str : NULL;
}

// The step's `value`, in which `@name` is what this use gives that parameter.
static const char *new_value(const Call *call) {
  GString *text = arena_string(call->draft->arena);
  EACH(const TdPiece, piece, call->step->template->pieces) {
    const Parameter *parameter =
        piece->name ? parameter_named(call->signature.old, piece->name) : NULL;
    const char *own = parameter ? text_of(call, parameter) : piece->text;
    if (!own)
      return NULL;
    if (piece->kind != TD_PIECE_COMMENT || own[1] == '*')
      g_string_append_printf(text, "%s%s", *piece->gap ? " " : "", own);
  }
  return text->str;
}

static void refuse(const Call *call, const Parameter *parameter) {
  Diagnostics *diagnostics = program_diagnostics(call->draft->program);
  if (diagnostics_failed(diagnostics))
    return;
  diag_refuse(diagnostics, td_place(call->file, call->node), ARGUMENT_LACKS_VALUE, parameter->name);
  if (parameter->is_new)
    diag_note(diagnostics, NOWHERE, GIVE_DEFAULT);
  else
    diag_note(diagnostics, NOWHERE, PASS_BY_HAND);
}

static Atom *atom_of(const Call *call, const TdNode *argument) {
  return atom_of_row(call->draft, call->file, (TdRow){argument, argument}, "");
}

// What the use passes by position, for each new parameter; NULL where it passes nothing so.
static Atom **positional_of(const Call *call, bool takes_value, guint *count) {
  Arena *arena = call->draft->arena;
  const GPtrArray *parameters = call->signature.new;
  Atom **atoms = ARENA_ARRAY(arena, Atom *, parameters->len);
  for (guint i = 0; i < parameters->len; i++) {
    const Parameter *parameter = parameters->pdata[i];
    const TdNode *argument = g_hash_table_lookup(call->given, parameter->name);
    const char *value = parameter->is_new && takes_value ? new_value(call) : NULL;
    if (parameter->is_new && !value && (takes_value || !td_child(parameter->node, TD_AS_VALUE)))
      refuse(call, parameter);
    if (value || (argument && argument->kind != TD_NAMED_ARGUMENT)) {
      atoms[i] = value ? atom_new(arena, "", value) : atom_of(call, argument);
      *count = i + 1;
    }
  }
  return atoms;
}

// Past a parameter that gets nothing, the others are passed by name. Before LLVM 17 that one's
// default must be written out instead.
static void adapt_call(const Call *call, bool takes_value) {
  const Draft *draft = call->draft;
  guint count = 0;
  Atom **atoms = positional_of(call, takes_value, &count);
  GPtrArray *items = arena_list(draft->arena);
  bool is_by_name = false;
  for (guint i = 0; i < count; i++) {
    const Parameter *parameter = call->signature.new->pdata[i];
    is_by_name |= !atoms[i] && program_dialect(draft->program) >= TD_DIALECT_NAMED_ARGUMENTS;
    const char *fallback = atoms[i] || is_by_name ? NULL : text_of(call, parameter);
    if (atoms[i] && is_by_name)
      atoms[i] = atom_new(draft->arena, "",
                          arena_printf(draft->arena, "%s = %s", parameter->name, atoms[i]->text));
    if (atoms[i] || fallback)
      g_ptr_array_add(items, atoms[i] ? atoms[i] : atom_new(draft->arena, "", fallback));
    else if (!is_by_name)
      refuse(call, parameter);
  }
  TD_EACH(argument, call->node, TD_AS_ITEM)
    if (argument->kind == TD_NAMED_ARGUMENT &&
        parameter_named(call->signature.new, td_name(call->file, argument)))
      g_ptr_array_add(items, atom_of(call, argument));
  calls_set_list(draft, call->file, call->node, items);
}

// False if the use passes something for which there is no parameter.
static bool read_call(Call *call) {
  call->given = arena_table(call->draft->arena);
  guint position = 0;
  TD_EACH(argument, call->node, TD_AS_ITEM) {
    const Parameter *parameter =
        argument->kind == TD_NAMED_ARGUMENT
            ? parameter_named(call->signature.old, td_name(call->file, argument))
        : position < call->signature.old->len ? call->signature.old->pdata[position++]
                                              : NULL;
    if (!parameter)
      return false;
    g_hash_table_insert(call->given, (char *)parameter->name, (TdNode *)argument);
  }
  return true;
}

static void check_value(Program *program, const Step *step, const GPtrArray *parameters) {
  EACH(const TdPiece, piece, step->template ? step->template->pieces : NULL)
    if (piece->kind == TD_PIECE_SPLICE ||
        (piece->name && !parameter_named(parameters, piece->name)))
      diag_invalid(program_diagnostics(program), value_place_at(step->value, piece->offset),
                   NOT_AN_ARGUMENT, piece->text, step->name);
}

void calls_adapt(const Draft *draft, const Step *step, const Symbol *symbol, Signature signature,
                 Verdicts *verdicts) {
  Program *program = draft->program;
  check_value(program, step, signature.old);
  Where *where = where_new(program, step->filters);
  const GPtrArray *occurrences =
      program_usage(program, symbol->name, LANGUAGE_TABLEGEN)->occurrences;
  // Backwards, so that a use within an argument has its edits before that is moved.
  for (guint i = occurrences->len; i-- > 0 && !diagnostics_failed(program_diagnostics(program));) {
    const Occurrence *use = occurrences->pdata[i];
    const TdFile *file = td_project_file(program_td(program), use->place.source);
    const TdNode *name = td_node_at(file, use->place.offset);
    Call call = {draft, step, signature, file, td_parent(name)};
    bool is_call = call.node && name->role == TD_AS_NAME &&
                   (call.node->kind == TD_PARENT || call.node->kind == TD_INSTANCE);
    const Reason *doubt = use->role == ROLE_UNCERTAIN || (is_call && use->role == ROLE_UNDECLARED)
                              ? use->reason
                              : NULL;
    is_call = is_call && use->symbol == symbol;
    Holding holding =
        is_call && step->filters
            ? where_holds(where,
                          *(TdSite *)td_project_sites(program_td(program), use->place)->pdata[0],
                          NULL)
            : HOLDS_ALWAYS;
    if (is_call && read_call(&call))
      adapt_call(&call, step->template && holding == HOLDS_ALWAYS);
    else if (is_call)
      doubt = REASON(UNDECLARED_ARGUMENT);
    if (doubt || holding == HOLDS_PARTLY)
      verdicts_add(verdicts, (Finding){FINDING_UNRESOLVED, use->place, symbol->name,
                                       .reason = doubt ? doubt : REASON(CHOSEN_IN_PART)});
  }
}

void calls_set_list(const Draft *draft, const TdFile *file, const TdNode *node,
                    const GPtrArray *items) {
  Arena *arena = draft->arena;
  Tokens tokens = draft_tokens(draft, file->source);
  Place name = td_place(file, td_child(node, TD_AS_NAME));
  int last = tokens_index_at(tokens, name.offset);
  int opener = tokens_step(tokens, last, 1);
  last = tokens_is(tokens, opener, "<") ? tokens_partner(tokens, opener) : last;
  GPtrArray *parts = arena_list(arena);
  TD_EACH_CHILD(child, node)
    if (child->role == TD_AS_ITEM || child->role == TD_AS_PARAMETER)
      g_ptr_array_add(parts, atom_of_row(draft, file, (TdRow){child, child}, ""));
  GPtrArray *new = arena_list(arena);
  g_ptr_array_add(new, atom_new(arena, "", place_intern(name)));
  EACH(Atom, item, items) {
    item->gap = new->len > 1 ? " " : "";
    g_ptr_array_add(new, atom_new(arena, "", new->len > 1 ? "," : "<"));
    g_ptr_array_add(new, item);
  }
  bool keeps_brackets =
      node->kind == TD_INSTANCE || (parts->len == 0 && tokens_is(tokens, opener, "<"));
  if (items->len == 0 && keeps_brackets)
    g_ptr_array_add(new, atom_new(arena, "", "<"));
  if (new->len > 1)
    g_ptr_array_add(new, atom_new(arena, "", ">"));
  splice_match(
      draft,
      atoms_over(draft,
                 place_between(file->source, name.offset, place_end(tokens.items[last].place)),
                 parts),
      new);
}
