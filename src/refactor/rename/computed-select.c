#include "edit/respell.h"
#include "program/traced.h"
#include "refactor/rename/stages.h"
#include "refactor/select/select.h"
#include "td-sema/dialect.h"

#include <string.h>

enum { MOST_SIBLINGS_SHOWN = 6 };

// One way to get the new name: by changing this token.
typedef struct {
  Place token;
  const char *text;
  GPtrArray *siblings; // The names of the other records that would change too.
} Way;

typedef struct {
  Program *program;
  const Step *step;
  Place statement; // The first that makes the record; nowhere if none does.
  Place other;     // Another one, in another root.
  Way *best;
  bool has_new_name;
} Quest;

static GPtrArray *records_fed_by(Arena *arena, const Evaluation *evaluation, const EvRecord *own,
                                 Place token) {
  GPtrArray *names = arena_list(arena);
  EACH(const EvRecord, def, evaluation->defs)
    for (uint32_t i = 0; def != own && i < def->name->count; i++) {
      Place origin = ev_piece_origin(def->name->items[i]);
      if (origin.source && place_holds(token, origin)) {
        g_ptr_array_add(names, arena_printf(arena, "%s", ev_text(def->name)));
        break;
      }
    }
  return names;
}

static void find_ways(Quest *quest, const Evaluation *evaluation, const EvRecord *def) {
  Arena *arena = program_arena(quest->program);
  const char *old = ev_text(def->name);
  for (size_t i = 0, head = 0; i < def->name->count;
       head += ev_length(ev_piece_text(def->name->items[i++]))) {
    const EvValue *piece = def->name->items[i];
    const char *tail = old + head + ev_length(ev_piece_text(piece));
    Place token = ev_piece_origin(piece);
    const char *text = respell_middle(old, head, tail, quest->step->text);
    if (!text || !token.source || !place_is(token, ev_text(ev_piece_text(piece))))
      continue;
    Way *way = ARENA_KEEP(arena, Way, token, text, records_fed_by(arena, evaluation, def, token));
    if (!quest->best || way->siblings->len < quest->best->siblings->len)
      quest->best = way;
  }
}

static void visit(const TdRoot *root, const Evaluation *evaluation, void *context) {
  Quest *quest = context;
  const EvRecord *def = evaluation ? ev_find_def(evaluation, quest->step->name) : NULL;
  quest->has_new_name |= evaluation && ev_find_def(evaluation, quest->step->text) &&
                         !g_hash_table_contains(root->globals, quest->step->text);
  if (!def || def->is_anonymous)
    return;
  Place statement = ev_step_place(def->steps);
  if (!quest->statement.source) {
    quest->statement = statement;
    find_ways(quest, evaluation, def);
  } else if (place_compare(statement, quest->statement) != 0) {
    quest->other = statement;
  }
}

static void refuse_family(const Quest *quest) {
  Arena *arena = program_arena(quest->program);
  Diagnostics *diagnostics = program_diagnostics(quest->program);
  const Way *way = quest->best;
  GString *names = arena_string(arena);
  for (guint i = 0; i < MIN(way->siblings->len, MOST_SIBLINGS_SHOWN); i++)
    g_string_append_printf(names, "%s%s", i ? ", " : "", (const char *)way->siblings->pdata[i]);
  if (way->siblings->len > MOST_SIBLINGS_SHOWN)
    g_string_append_printf(names, " and %u more", way->siblings->len - MOST_SIBLINGS_SHOWN);
  const char *token = place_copy(arena, way->token);
  diag_refuse(diagnostics, way->token,
              "cannot rename '%s' alone: this '%s' is also in the name of %s", quest->step->name,
              token, names->str);
  const Occurrence *occurrence =
      usage_at(program_usage(quest->program, token, LANGUAGE_TABLEGEN), way->token);
  diag_note(diagnostics, NOWHERE, "to rename them all: tdrefactor rename %s %s %s%s", token,
            way->text, occurrence && occurrence->role == ROLE_DECLARATION ? "" : "--string ",
            select_line_text(arena, &(Step){0}, way->token));
}

// Sets `name` to what the objection is about: the whole new name, or its piece outside quotes.
static const char *objection_to(const Quest *quest, const char **name) {
  unsigned dialect = program_dialect(quest->program);
  *name = quest->step->text;
  if (*name == quest->step->name)
    return "is the old name";
  if (!td_name_objection(*name, dialect) && quest->best &&
      place_text(quest->best->token)[-1] != '"')
    *name = quest->best->text;
  return td_name_objection(*name, dialect);
}

static Renaming *conclude(const Quest *quest) {
  Program *program = quest->program;
  const Step *step = quest->step;
  const char *name = NULL;
  const char *objection = objection_to(quest, &name);
  if (quest->other.source) {
    diag_refuse(program_diagnostics(program), step->name_place,
                "'%s' names records in several roots", step->name);
    for (int i = 0; i < 2; i++) {
      Place place = i ? quest->other : quest->statement;
      diag_note(program_diagnostics(program), place, "one is made here; pick it with %s",
                select_option_text(program_arena(program), step, "at", place.source->path));
    }
  } else if (objection) {
    refuse_new_name(program, step, quest->best ? quest->best->token : quest->statement, name,
                    objection);
  } else if (!quest->best) {
    diag_refuse(program_diagnostics(program), quest->statement,
                "no single token of the name '%s' can turn it into '%s'", step->name, step->text);
    diag_note(program_diagnostics(program), NOWHERE,
              "'tdrefactor why %s' shows its pieces; rename those", step->name);
  } else if (quest->best->siblings->len) {
    refuse_family(quest);
  } else {
    SymbolGroup *group = group_of_places(program, place_intern(quest->best->token));
    group_add(program, group,
              (Anchor){quest->best->token, arena_printf(program_arena(program),
                                                        "a piece of the name '%s'", step->name)});
    group->is_name_piece = true;
    return ARENA_KEEP(program_arena(program), Renaming, step, group, quest->best->text);
  }
  return NULL;
}

bool computed_may_select(const Selector *selector) {
  return !selector->scope && (!selector->kind || !strcmp(selector->kind, "def")) &&
         (!selector->file || language_of(selector->file) == LANGUAGE_TABLEGEN);
}

ComputedState computed_select(Program *program, const Step *step, Renaming **renaming) {
  const Selector *selector = &step->selector;
  if (!computed_may_select(selector))
    return COMPUTED_ABSENT;
  GPtrArray *roots = traced_roots_for(program, step->name, selector->file);
  EACH(const TdRoot, root, traced_roots_for(program, step->text, selector->file))
    if (!g_hash_table_contains(root->globals, step->text))
      list_add_once(roots, root);
  Quest quest = {program, step};
  traced_each(roots, visit, &quest);
  if (!quest.statement.source)
    return quest.has_new_name ? COMPUTED_APPLIED : COMPUTED_ABSENT;
  *renaming = conclude(&quest);
  return COMPUTED_FOUND;
}
