#include "ide/rename.h"

#include "base/words.h"
#include "ide/origins.h"
#include "refactor/rename/references.h"
#include "refactor/select/select.h"
#include "verify/proof.h"

// `view` is NULL outside TableGen.
static Place renamable_in(const IdeView *view, Place position) {
  Place word = word_around(position);
  if (!word.length)
    return NOWHERE;
  if (!view)
    return word;
  TdSite name = ide_name_at(view, word.offset);
  const TdDecl *slot = td_slot(view->unit, name.node);
  bool is_keyword = slot && (slot->kind == TD_MEANS_NAME || slot->kind == TD_MEANS_CONSTANT);
  return name.node && place_holds(td_site_place(name), word) && !is_keyword &&
                 td_parent(name.node)->kind != TD_INCLUDE
             ? word
             : NOWHERE;
}

Place ide_renamable(const IdeQuestion *question, Place position) {
  return renamable_in(ide_view_open(question, position.source->path), position);
}

static bool is_plain_string(Program *program, Place word) {
  const Occurrence *own = occurrence_at(program, place_intern(word), word);
  return own && own->role == ROLE_STRING && !symbol_at(program, word);
}

// With `keeps_word`, a text such as `gprjalr` does not give way to the record behind it.
static Step *step_at(Program *program, Place word, bool keeps_word) {
  Step *step = ARENA_KEEP(program_arena(program), Step, .name = place_intern(word),
                          .selector = selector_at(word));
  if (place_is_tablegen(word)) {
    step->kind = is_plain_string(program, word) ? STEP_RENAME_STRING : STEP_RENAME;
    return step;
  }
  IdeOrigin origin = symbol_at(program, word) ? (IdeOrigin){0} : ide_origin(program, word);
  if (!origin.record)
    return step;
  step->name = origin.is_spelled_out || keeps_word ? step->name : origin.record;
  step->selector = (Selector){((const Place *)origin.places->pdata[0])->source->path};
  return step;
}

// The names that follow from a record's need its roots' records, and those need not wait for the
// search of all files.
static void start_evaluating(const IdeView *view, Program *program, Place word) {
  const TdDecl *decl = view ? ide_declaration(view, ide_name_at(view, word.offset)) : NULL;
  if (!decl || (decl->kind != TD_DECL_DEF && decl->kind != TD_DECL_DEFM))
    return;
  GPtrArray *sources = arena_list(view->arena);
  g_ptr_array_add(sources, (Source *)decl->site.unit->file->source);
  evaluations_start(program, program_affected_roots(program, sources), TRACE_ALL);
}

GPtrArray *ide_references(const IdeQuestion *question, Place position) {
  Arena *arena = question->arena;
  GPtrArray *uses = arena_list(arena);
  const IdeView *view = ide_view_open(question, position.source->path);
  Place word = renamable_in(view, position);
  Program *program = word.source ? ide_program(question) : NULL;
  if (!program)
    return uses;
  program = program_reporting_to(program, diagnostics_new(arena));
  start_evaluating(view, program, word);
  EACH(const Reference, reference, references_named(program, step_at(program, word, false)).items)
    if (reference->certainty == CERTAINTY_SURE)
      g_ptr_array_add(uses, ARENA_KEEP(arena, IdeUse, reference->place,
                                       reference->role == REFERENCE_DECLARATION));
  // What is declared outside the tree cannot be renamed, but it has uses.
  return view && uses->len == 0 ? ide_uses(view, word.offset, true) : uses;
}

Migration *ide_run_step(Program *program, Step *step) {
  if (!program)
    return NULL;
  GPtrArray *steps = arena_list(program_arena(program));
  g_ptr_array_add(steps, step);
  Migration *migration = migrate(program, rule_of_steps(program_arena(program), steps));
  if (migration)
    prove(migration);
  return diagnostics_failed(program_diagnostics(program)) ? NULL : migration;
}

Migration *ide_rename(const IdeQuestion *question, Place word, const char *name) {
  Program *program = ide_program(question);
  if (!program)
    return NULL;
  Step *step = step_at(program, word, true);
  step->text = intern_string(name);
  return ide_run_step(program, step);
}
