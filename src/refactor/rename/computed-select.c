// A record name that is put together is renamed through the one token that only it has:
//   defm ADD : M;        `ADD_rr` to `SUB_rr` edits `ADD`, unless `M` makes other records too

#include "edit/respell.h"
#include "program/evaluations.h"
#include "refactor/rename/stages.h"
#include "refactor/select/select.h"
#include "td-sema/dialect.h"

#include <string.h>

enum { MOST_SIBLINGS_SHOWN = 6 };

// One way to get the new name: by changing this token.
typedef struct {
  Place token;
  const char *text;
  GPtrArray *siblings; // The names of the other records that would change, and should not.
  GPtrArray *sharers;  // Those that other steps give the same change.
} TokenEdit;

typedef struct {
  Program *program;
  const Step *step;
  const ComputedSteps *steps;
  Place statement; // The first that makes the record; nowhere if none does.
  Place other;     // Another one, in another root.
  TokenEdit *best;
  bool has_new_name;
} NameSearch;

static bool is_fed_by(const EvRecord *def, Place token) {
  for (uint32_t i = 0; i < def->name->count; i++) {
    Place origin = ev_piece_origin(def->name->items[i]);
    if (origin.source == token.source && place_holds(token, origin))
      return true;
  }
  return false;
}

static void find_others(const NameSearch *search, const Evaluation *evaluation, const EvRecord *own,
                        TokenEdit *edit) {
  g_autoptr(Arena) scratch = arena_new();
  Plan *plan = plan_new(scratch);
  plan_add(plan, edit->token, edit->text);
  GString *new = arena_string(scratch);
  EACH(const EvRecord, def, evaluation->defs) {
    if (def == own || !is_fed_by(def, edit->token))
      continue;
    const char *old = intern_string(ev_text(def->name));
    respell_string(g_string_truncate(new, 0), plan, def->name);
    bool is_wanted = !g_strcmp0(g_hash_table_lookup(search->steps->wanted, old), new->str);
    g_ptr_array_add(is_wanted ? edit->sharers : edit->siblings, (char *)old);
  }
}

static void find_edits(NameSearch *search, const Evaluation *evaluation, const EvRecord *def) {
  Arena *arena = program_arena(search->program);
  const char *old = ev_text(def->name);
  for (size_t i = 0, head = 0; i < def->name->count;
       head += ev_length(ev_piece_text(def->name->items[i++]))) {
    const EvValue *piece = def->name->items[i];
    const char *tail = old + head + ev_length(ev_piece_text(piece));
    Place token = ev_piece_origin(piece);
    const char *text = respell_middle(old, head, tail, search->step->text);
    if (!text || !token.source || !place_is(token, ev_text(ev_piece_text(piece))))
      continue;
    TokenEdit *edit =
        ARENA_KEEP(arena, TokenEdit, token, text, arena_list(arena), arena_list(arena));
    find_others(search, evaluation, def, edit);
    if (!search->best || edit->siblings->len < search->best->siblings->len)
      search->best = edit;
  }
}

static void visit(const TdRoot *root, const Evaluation *evaluation, void *context) {
  NameSearch *search = context;
  const EvRecord *def = evaluation ? ev_find_def(evaluation, search->step->name) : NULL;
  search->has_new_name |= evaluation && ev_find_def(evaluation, search->step->text) &&
                          !g_hash_table_contains(root->globals, search->step->text);
  if (!def || def->is_anonymous)
    return;
  Place statement = ev_step_place(def->steps);
  if (!search->statement.source) {
    search->statement = statement;
    find_edits(search, evaluation, def);
  } else if (place_compare(statement, search->statement) != 0) {
    search->other = statement;
  }
}

static void refuse_family(const NameSearch *search) {
  Arena *arena = program_arena(search->program);
  Diagnostics *diagnostics = program_diagnostics(search->program);
  const TokenEdit *edit = search->best;
  GString *names = arena_string(arena);
  for (guint i = 0; i < MIN(edit->siblings->len, MOST_SIBLINGS_SHOWN); i++)
    g_string_append_printf(names, "%s%s", i ? ", " : "", (const char *)edit->siblings->pdata[i]);
  if (edit->siblings->len > MOST_SIBLINGS_SHOWN)
    g_string_append_printf(names, " and %u more", edit->siblings->len - MOST_SIBLINGS_SHOWN);
  const char *token = place_copy(arena, edit->token);
  diag_refuse(diagnostics, edit->token, PIECE_IS_SHARED, search->step->name, token, names->str);
  const Occurrence *occurrence =
      usage_at(program_usage(search->program, token, LANGUAGE_TABLEGEN), edit->token);
  diag_note(diagnostics, NOWHERE, RENAME_ALL_SHARERS, token, edit->text,
            occurrence && occurrence->role == ROLE_DECLARATION ? "" : "--string ",
            select_line_text(arena, &(Step){0}, edit->token));
}

// Sets `name` to what the objection is about: the whole new name, or its piece outside quotes.
static const char *objection_to(const NameSearch *search, const char **name) {
  unsigned dialect = program_dialect(search->program);
  *name = search->step->text;
  if (*name == search->step->name)
    return "is the old name";
  if (!td_name_objection(*name, dialect) && search->best &&
      place_text(search->best->token)[-1] != '"')
    *name = search->best->text;
  return td_name_objection(*name, dialect);
}

static Renaming *conclude(const NameSearch *search) {
  Program *program = search->program;
  const Step *step = search->step;
  const char *name = NULL;
  const char *objection = objection_to(search, &name);
  if (search->other.source) {
    diag_refuse(program_diagnostics(program), step->name_place, RECORD_IN_SEVERAL_ROOTS,
                step->name);
    for (int i = 0; i < 2; i++) {
      Place place = i ? search->other : search->statement;
      diag_note(program_diagnostics(program), place, PICK_THIS_RECORD,
                select_option_text(program_arena(program), step, "at", place.source->path));
    }
  } else if (objection) {
    refuse_new_name(program, step, search->best ? search->best->token : search->statement, name,
                    objection);
  } else if (!search->best) {
    diag_refuse(program_diagnostics(program), search->statement, NO_TOKEN_GIVES_NAME, step->name,
                step->text);
    diag_note(program_diagnostics(program), NOWHERE, RENAME_PIECES, step->name);
  } else if (search->best->siblings->len) {
    refuse_family(search);
  } else {
    SymbolGroup *group = group_of_places(program, place_intern(search->best->token));
    group_add(program, group,
              (Anchor){search->best->token,
                       reason_new(program_arena(program), PIECE_OF_NAME, step->name)});
    group->is_name_piece = true;
    EACH(char, sharer, search->best->sharers)
      g_hash_table_insert(search->steps->covered, sharer, (char *)step->selector.file);
    return ARENA_KEEP(program_arena(program), Renaming, step, group, search->best->text);
  }
  return NULL;
}

bool computed_may_select(const Selector *selector) {
  return !selector->scope && (!selector->kind || selector->kind == KIND_DEF) &&
         (!selector->file || language_of(selector->file) == LANGUAGE_TABLEGEN);
}

static void take_back(Program *program, const Step *step, const ComputedSteps *steps,
                      const GPtrArray *roots) {
  Step back = *step;
  back.name = step->text;
  back.text = step->name;
  NameSearch search = {program, &back, steps};
  traced_each(program, roots, visit, &search);
  if (search.best && !plan_touches(steps->undoing, search.best->token))
    plan_add_for(steps->undoing, search.best->token, search.best->text, step->number);
}

ComputedState computed_select(Program *program, const Step *step, const ComputedSteps *steps,
                              Renaming **renaming) {
  const Selector *selector = &step->selector;
  if (!computed_may_select(selector))
    return COMPUTED_ABSENT;
  void *file = NULL;
  if (g_hash_table_lookup_extended(steps->covered, step->name, NULL, &file) &&
      file == selector->file)
    return COMPUTED_FOUND;
  GPtrArray *roots = traced_roots_for(program, step->name, selector->file);
  EACH(const TdRoot, root, traced_roots_for(program, step->text, selector->file))
    if (!g_hash_table_contains(root->globals, step->text))
      list_add_once(roots, root);
  NameSearch search = {program, step, steps};
  traced_each(program, roots, visit, &search);
  if (!search.statement.source && search.has_new_name)
    take_back(program, step, steps, roots);
  if (!search.statement.source)
    return search.has_new_name ? COMPUTED_APPLIED : COMPUTED_ABSENT;
  *renaming = conclude(&search);
  return COMPUTED_FOUND;
}
