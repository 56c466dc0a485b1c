// Adding, removing and reordering are one job: the declaration gets a new list of parameters, and
// each use passes what it did to those that stay.

#include "refactor/rewrite/calls.h"
#include "refactor/rewrite/steps.h"
#include "refactor/select/select.h"

#include <string.h>

static GPtrArray *parameters_of(Arena *arena, const TdFile *file, const TdNode *statement) {
  GPtrArray *parameters = arena_list(arena);
  TD_EACH(node, statement, TD_AS_PARAMETER)
    g_ptr_array_add(parameters, ARENA_KEEP(arena, Parameter, td_name(file, node), file, node));
  return parameters;
}

static int position_of(const GPtrArray *parameters, const char *name) {
  for (guint i = 0; i < parameters->len; i++)
    if (!strcmp(((const Parameter *)parameters->pdata[i])->name, name))
      return (int)i;
  return -1;
}

static int required_position(Program *program, const Step *step, const GPtrArray *parameters,
                             const Value *name) {
  int position = position_of(parameters, name->text);
  if (position >= 0)
    return position;
  GString *all = arena_string(program_arena(program));
  EACH(const Parameter, parameter, parameters)
    g_string_append_printf(all, "%s%s", all->len ? ", " : "", parameter->name);
  diag_refuse(program_diagnostics(program), name->place, NO_SUCH_ARGUMENT, step->name, name->text);
  diag_note(program_diagnostics(program), NOWHERE, KNOWN_ARGUMENTS, all->len ? all->str : "none");
  return -1;
}

// Lists the places in the record that read `parameter`, or without one anything of that name.
static void refuse_uses(Program *program, const Step *step, TdSite statement, const char *name,
                        const TdNode *parameter) {
  bool is_first = true;
  for (uint32_t i = 0, size = statement.node->size; i < size; i++) {
    const TdNode *node = statement.node + i;
    bool is_value = node->text == name && node->role != TD_AS_NAME && node->role != TD_AS_TYPE;
    const TdDecl *decl = is_value ? td_slot(statement.unit, node) : NULL;
    bool is_in_way = decl && (parameter ? decl->kind == TD_DECL_ARGUMENT &&
                                              td_parent(decl->site.node) == parameter
                                        : decl->kind <= TD_MEANS_TEXT);
    if (!is_in_way)
      continue;
    if (is_first) {
      if (parameter)
        diag_refuse(program_diagnostics(program), step->name_place, ARGUMENT_IN_USE, name);
      else
        diag_refuse(program_diagnostics(program), step->name_place, ARGUMENT_CAPTURES, name);
    }
    diag_note(program_diagnostics(program), td_place(statement.unit->file, node), USED_HERE);
    is_first = false;
  }
}

static void add_parameter(Program *program, const Step *step, TdSite statement,
                          GPtrArray *parameters) {
  Parameter *new = ARENA_KEEP(program_arena(program), Parameter,
                              td_name(step->pattern->file, step->pattern->first),
                              step->pattern->file, step->pattern->first, .is_new = true);
  int own = position_of(parameters, new->name);
  bool is_too_costly = false;
  if (own >= 0) {
    const Parameter *rival = parameters->pdata[own];
    if (td_match_at(program_arena(program), step->pattern, rival->file, rival->node,
                    &is_too_costly))
      return;
    diag_refuse(program_diagnostics(program), step->text_place, ARGUMENT_EXISTS, step->name,
                new->name);
    diag_note(program_diagnostics(program), td_place(rival->file, rival->node), DECLARED_HERE);
    return;
  }
  refuse_uses(program, step, statement, new->name, NULL);
  int position = (int)parameters->len;
  EACH(const Value, beside, step->arguments)
    position = required_position(program, step, parameters, beside) + !step->goes_before;
  g_ptr_array_insert(parameters, position, new);
}

static void remove_parameters(Program *program, const Step *step, TdSite statement,
                              GPtrArray *parameters) {
  EACH(const Value, name, step->arguments) {
    int position = position_of(parameters, name->text);
    const Parameter *gone =
        position < 0 ? NULL : g_ptr_array_remove_index(parameters, (guint)position);
    if (gone)
      refuse_uses(program, step, statement, gone->name, gone->node);
  }
}

// Those that are named take each other's places, and the others stay.
static void reorder_parameters(Program *program, const Step *step, GPtrArray *parameters) {
  GPtrArray *named = arena_list(program_arena(program));
  EACH(const Value, name, step->arguments) {
    int position = required_position(program, step, parameters, name);
    if (position >= 0)
      g_ptr_array_add(named, parameters->pdata[position]);
  }
  for (guint i = 0, next = 0; i < parameters->len; i++)
    if (g_ptr_array_find(named, parameters->pdata[i], NULL))
      parameters->pdata[i] = named->pdata[next++];
}

static Signature signature_of(Program *program, const Step *step, TdSite statement) {
  Signature signature = {
      statement, parameters_of(program_arena(program), statement.unit->file, statement.node),
      arena_list(program_arena(program))};
  g_ptr_array_extend(signature.new, signature.old, NULL, NULL);
  if (step->kind == STEP_ADD_ARGUMENT)
    add_parameter(program, step, statement, signature.new);
  else if (step->kind == STEP_REMOVE_ARGUMENT)
    remove_parameters(program, step, statement, signature.new);
  else
    reorder_parameters(program, step, signature.new);
  return signature;
}

static bool have_same_names(const GPtrArray *first, const GPtrArray *second) {
  bool is_same = first->len == second->len;
  for (guint i = 0; is_same && i < first->len; i++)
    is_same =
        ((const Parameter *)first->pdata[i])->name == ((const Parameter *)second->pdata[i])->name;
  return is_same;
}

static void edit_declaration(const Draft *draft, Signature signature) {
  GPtrArray *items = arena_list(draft->arena);
  EACH(const Parameter, parameter, signature.new)
    g_ptr_array_add(
        items,
        parameter->is_new
            ? atom_new(draft->arena, "",
                       place_copy(draft->arena, td_place(parameter->file, parameter->node)))
            : atom_of_row(draft, parameter->file, (TdRow){parameter->node, parameter->node}, ""));
  calls_set_list(draft, signature.statement.unit->file, signature.statement.node, items);
}

// `class X;` only announces the class.
static bool is_forward(const TdNode *statement, const Symbol *symbol) {
  return symbol->declarations->len > 1 && statement->size == 2;
}

const Symbol *arguments_owner(Program *program, const Step *step) {
  GPtrArray *templates = arena_list(program_arena(program));
  Selector selector = step->selector;
  for (int is_multiclass = 0; is_multiclass <= 1; is_multiclass++) {
    selector.kind = is_multiclass ? KIND_MULTICLASS : KIND_CLASS;
    EACH(Occurrence, declaration,
         step->selector.kind && step->selector.kind != selector.kind
             ? NULL
             : select_declarations(program, step->name, &selector).declarations)
      if (place_is_tablegen(declaration->place))
        g_ptr_array_add(templates, declaration);
  }
  Step own = *step;
  own.selector.kind = step->selector.kind ? step->selector.kind : KIND_TEMPLATE;
  return select_group(program, &own, step->name, (Selection){templates})
             ? ((const Occurrence *)templates->pdata[0])->symbol
             : NULL;
}

static GPtrArray *signatures_of(Program *program, const Step *step, const Symbol *symbol) {
  GPtrArray *signatures = arena_list(program_arena(program));
  EACH(const Occurrence, declaration, symbol->declarations) {
    TdSite site =
        *(const TdSite *)td_project_sites(program_td(program), declaration->place)->pdata[0];
    site.node = td_parent(site.node);
    g_assert(site.node);
    if (is_forward(site.node, symbol) || diagnostics_failed(program_diagnostics(program)))
      continue;
    Signature *signature = ARENA_NEW(program_arena(program), Signature);
    *signature = signature_of(program, step, site);
    g_ptr_array_add(signatures, signature);
    if (!have_same_names(signature->old, ((const Signature *)signatures->pdata[0])->old))
      diag_refuse(program_diagnostics(program), declaration->place, DECLARATIONS_DIFFER,
                  step->name);
  }
  return signatures;
}

Program *step_change_arguments(Program *program, const Step *step, Verdicts *verdicts) {
  const Symbol *symbol = arguments_owner(program, step);
  const GPtrArray *signatures = symbol ? signatures_of(program, step, symbol) : NULL;
  if (!signatures || diagnostics_failed(program_diagnostics(program)))
    return program;
  const Signature *first = signatures->len ? signatures->pdata[0] : NULL;
  if (!first || have_same_names(first->old, first->new)) {
    diag_note(program_diagnostics(program), NOWHERE, ARGUMENTS_ALREADY_APPLIED, step->name);
    return program;
  }
  Draft draft = draft_new(program);
  calls_adapt(&draft, step, symbol, *first, verdicts);
  EACH(const Signature, signature, signatures)
    edit_declaration(&draft, *signature);
  return diagnostics_failed(program_diagnostics(program))
             ? program
             : draft_finish(&draft, step, REASON(TEMPLATE_ARGUMENTS), verdicts);
}
