// Points some uses at another symbol. A chosen record below a shared `let` gets one of its own:
//   let P = [Old] in { def X; let P = [New] in def Y; }

#include "edit/comments.h"
#include "edit/layout.h"
#include "refactor/rewrite/steps.h"
#include "refactor/select/select.h"
#include "refactor/select/where.h"
#include "td-sema/dialect.h"

typedef struct {
  Program *program;
  const Step *step;
  Verdicts *verdicts;
  Where *where;
  Plan *values;     // Has every use replaced, to spell the assignments of new `let`s.
  GHashTable *lets; // A chosen statement's node -> the assignments that it gets.
  GPtrArray *split; // TdSite *: those statements.
} Replacer;

static void note_split(Replacer *replacer, Place use, const WhereChoice *choice) {
  Program *program = replacer->program;
  if (td_child(choice->assignment, TD_AS_NAME)->start == use.offset) {
    diag_refuse(program_diagnostics(program), use, LET_SERVES_OTHERS, replacer->step->name);
    diag_note(program_diagnostics(program), NOWHERE, CHOOSE_ALL_OR_SPLIT);
    return;
  }
  if (choice->is_cumulative) {
    diag_refuse(program_diagnostics(program), use, LET_GIVES_PART);
    diag_note(program_diagnostics(program), NOWHERE, CHOOSE_ALL_OR_SPLIT);
    return;
  }
  Place *assignment =
      place_keep(program_arena(program),
                 td_place(td_project_file(program_td(program), use.source), choice->assignment));
  EACH(TdSite, statement, choice->chosen) {
    GPtrArray *assignments = table_list(program_arena(program), replacer->lets, statement->node);
    if (assignments->len == 0)
      g_ptr_array_add(replacer->split, statement);
    const Place *last = assignments->len ? assignments->pdata[assignments->len - 1] : NULL;
    if (!last || place_compare(*last, *assignment) != 0)
      g_ptr_array_add(assignments, assignment);
  }
}

// An inner `let` wins over the shared one, which thus stays as it is.
static void add_own_let(Replacer *replacer, const TdSite *statement) {
  Arena *arena = program_arena(replacer->program);
  Place place = {statement->unit->file->source, statement->node->start, 0};
  GString *text = arena_string(arena);
  EACH(const Place, assignment, g_hash_table_lookup(replacer->lets, statement->node))
    g_string_append_printf(text, "%s%s", text->len ? ", " : "let ",
                           plan_text(replacer->values, *assignment)->str);
  Place indent = source_indent(place.source, place.offset);
  if (place_end(indent) == place.offset)
    g_string_append_printf(text, " in%s%s", source_newline(place.source, place.offset),
                           place_copy(arena, indent));
  else
    g_string_append(text, " in ");
  verdicts_add(replacer->verdicts,
               (Finding){FINDING_EDIT, place, replacer->step->name, text->str, REASON(OWN_LET)});
}

static void replace_use(Replacer *replacer, Place use) {
  const Step *step = replacer->step;
  WhereChoice choice = where_choose(replacer->where, use);
  plan_add(replacer->values, use, step->text);
  if (choice.chosen->len && !choice.has_others) {
    verdicts_add(replacer->verdicts,
                 (Finding){FINDING_EDIT, use, step->name, step->text, REASON(CHOSEN_USE)});
    return;
  }
  if (choice.chosen->len)
    note_split(replacer, use, &choice);
  verdicts_add(
      replacer->verdicts,
      choice.is_doubtful
          ? (Finding){FINDING_UNRESOLVED, use, step->name, .reason = REASON(CHOSEN_IN_PART)}
          : (Finding){FINDING_NAMESAKE, use, step->name, .reason = REASON(USE_NOT_CHOSEN)});
}

static void replace_uses(Replacer *replacer, const SymbolGroup *group) {
  Program *program = replacer->program;
  const char *name = replacer->step->name;
  const Usage *usage = program_usage(program, name, LANGUAGE_TABLEGEN);
  EACH(const Occurrence, occurrence, usage->occurrences)
    if (occurrence->role == ROLE_USE && group_anchor_for(program, group, occurrence->place))
      replace_use(replacer, occurrence->place);
    else if (occurrence->role == ROLE_UNDECLARED || occurrence->role == ROLE_UNCERTAIN)
      verdicts_add(replacer->verdicts, (Finding){FINDING_UNRESOLVED, occurrence->place, name,
                                                 .reason = occurrence->reason});
  EACH(const TdSite, statement, replacer->split)
    add_own_let(replacer, statement);
  EACH(const Occurrence, occurrence, usage->occurrences)
    if (occurrence->role == ROLE_COMMENT &&
        comment_closed_edit(replacer->verdicts->plan, occurrence->place))
      verdicts_add(replacer->verdicts,
                   (Finding){FINDING_EDIT, occurrence->place, name, replacer->step->text,
                             REASON(COMMENT_CLOSES_BLOCK)});
}

bool step_replace_has_result(Program *program, const Step *step) {
  Where *where = where_new(program, step->filters);
  EACH(const Occurrence, use, program_usage(program, step->text, LANGUAGE_TABLEGEN)->occurrences)
    if ((use->role == ROLE_USE || use->role == ROLE_OTHER) && program_owns(program, use->place) &&
        where_choose(where, use->place).chosen->len)
      return true;
  return false;
}

static void check_replacement(const Replacer *replacer, Program *after) {
  const Step *step = replacer->step;
  const Plan *plan = replacer->verdicts->plan;
  const Usage *usage = program_usage(after, step->text, LANGUAGE_TABLEGEN);
  EACH(const Finding, finding, replacer->verdicts->findings) {
    Place range =
        finding->text ? plan_move(plan, program_snapshot(after), finding->place) : NOWHERE;
    EACH(const Occurrence, use, range.source ? usage->occurrences : NULL) {
      if (!place_holds(range, use->place) || use->role != ROLE_UNDECLARED)
        continue;
      diag_refuse(program_diagnostics(after), finding->place, REPLACEMENT_UNDECLARED, step->text);
      const Symbol *elsewhere = usage->symbols->len ? usage->symbols->pdata[0] : NULL;
      if (elsewhere)
        diag_note(program_diagnostics(after),
                  elsewhere ? symbol_declaration(elsewhere)->place : step->text_place,
                  DECLARE_EARLIER);
      else
        diag_note(program_diagnostics(after),
                  elsewhere ? symbol_declaration(elsewhere)->place : step->text_place,
                  SPELL_OR_INSERT);
      return;
    }
  }
}

static SymbolGroup *find_group(Program *program, const Step *step, Selection selection) {
  // Only TableGen has uses that `where` can choose, so C++ namesakes are no rivals.
  GPtrArray *tablegen = arena_list(program_arena(program));
  EACH(Occurrence, declaration, selection.declarations)
    if (declaration->symbol->language == LANGUAGE_TABLEGEN)
      g_ptr_array_add(tablegen, declaration);
  if (selection.declarations->len && tablegen->len == 0) {
    diag_refuse(program_diagnostics(program), step->name_place, REPLACE_IN_CXX, step->name);
    diag_note(program_diagnostics(program), NOWHERE, RENAME_INSTEAD_OF_REPLACE);
    return NULL;
  }
  return select_group(program, step, step->name, (Selection){tablegen});
}

Program *step_replace(Program *program, const Step *step, Verdicts *verdicts) {
  Arena *arena = program_arena(program);
  Diagnostics *diagnostics = program_diagnostics(program);
  const char *objection = step->name == step->text
                              ? "is the old name"
                              : td_name_objection(step->text, program_dialect(program));
  if (objection) {
    diag_refuse(diagnostics, step->text_place, CANNOT_REPLACE, step->name, step->text, objection);
    diag_note(diagnostics, NOWHERE, WHAT_WITH_TAKES);
    return program;
  }
  Replacer replacer = {program,          step,
                       verdicts,         where_new(program, step->filters),
                       plan_new(arena),  arena_table(arena),
                       arena_list(arena)};
  Selection selection = select_declarations(program, step->name, &step->selector);
  bool is_gone = selection.declarations->len == 0 && step_replace_has_result(program, step);
  const SymbolGroup *group = is_gone ? NULL : find_group(program, step, selection);
  if (group)
    replace_uses(&replacer, group);
  if (diagnostics_failed(diagnostics))
    return program;

  if (plan_sources(verdicts->plan)->len) {
    layout_realign(verdicts->plan);
    Program *after = program_after(program, verdicts->plan);
    check_replacement(&replacer, after);
    return after;
  }
  if (step_replace_has_result(program, step)) {
    g_ptr_array_set_size(verdicts->findings, 0);
    diag_note(diagnostics, NOWHERE, REPLACE_ALREADY_APPLIED, step->text, step->name);
  } else {
    diag_refuse(diagnostics, step->name_place, NO_USE_SELECTED, step->name);
    diag_note(diagnostics, NOWHERE, COMPARE_WITH_REFS, step->name);
  }
  return program;
}
