#include "links/derive.h"

#include "base/paths.h"
#include "base/words.h"
#include "edit/respell.h"
#include "links/joined.h"
#include "links/subjects.h"
#include "program/traced.h"

#include <string.h>

typedef struct {
  Deriver *deriver;
  LinkHome *home;
  Arena *scratch;
  GString *old, *new;
  GArray *inputs;
  GPtrArray *found, *changed_rows;
  GHashTable *by_spelling;
} Pass;

Deriver *deriver_new(Program *program, LinkView view, Verdicts *verdicts) {
  Arena *arena = program_arena(program);
  Deriver *deriver = ARENA_NEW(arena, Deriver);
  *deriver = (Deriver){program,
                       view,
                       false,
                       verdicts,
                       arena_list(arena),
                       arena_table(arena),
                       arena_list(arena),
                       arena_string_table(arena),
                       arena_table(arena)};
  return deriver;
}

Finding derived_finding(Arena *arena, const Derived *derived, FindingKind kind, Place place,
                        const char *doubt) {
  const char *id = derived->row ? derived->row->id : "macro";
  const char *reason = kind == FINDING_NAMESAKE ? "another symbol"
                       : doubt                  ? arena_printf(arena, "%s (link %s)", doubt, id)
                               : arena_printf(arena, "link %s, from '%s'", id, derived->record);
  return (Finding){kind,   place,     derived->old, kind == FINDING_EDIT ? derived->new : NULL,
                   reason, .link = id};
}

GHashTable *derived_by_spelling(Arena *arena, const GPtrArray *derived) {
  GHashTable *table = arena_string_table(arena);
  EACH(Derived, one, derived)
    g_ptr_array_add(table_list(arena, table, one->old), one);
  return table;
}

static Place changed_token(const Pass *pass, const LinkSubject *subject) {
  const Plan *plan = pass->deriver->view.plan;
  for (guint i = 0; plan && i < pass->inputs->len; i++) {
    const LinkInput *input = &g_array_index(pass->inputs, LinkInput, i);
    for (uint32_t piece = 0; input->string && piece < input->string->count; piece++) {
      Place origin = ev_piece_origin(input->string->items[piece]);
      if (origin.source && plan_edit_within(plan, origin))
        return plan_edit_within(plan, origin)->place;
    }
    if (input->token.source && plan_edit_within(plan, input->token))
      return input->token;
  }
  return ev_step_place(subject->def->steps);
}

static bool have_same_scope(const GPtrArray *a, const GPtrArray *b) {
  return !a || !b || !a->len || !b->len || a->pdata[0] == b->pdata[0];
}

static void add_change(Pass *pass, const LinkRow *row, const LinkSubject *subject) {
  Arena *arena = program_arena(pass->deriver->program);
  bool is_backward = pass->deriver->is_backward;
  Derived change = {row,
                    pass->home,
                    intern_string((is_backward ? pass->new : pass->old)->str),
                    intern_string((is_backward ? pass->old : pass->new)->str),
                    subjects_scopes(pass->scratch, row, subject),
                    intern_string(ev_text(subject->def->name)),
                    changed_token(pass, subject),
                    .is_record_name = !strcmp(pass->old->str, ev_text(subject->def->name)),
                    .is_leftover = is_backward};
  if (change.scopes && change.scopes->len == 0)
    return;
  GPtrArray *alike = table_list(pass->scratch, pass->by_spelling, change.old);
  EACH(Derived, other, alike)
    if (other->row == row && have_same_scope(other->scopes, change.scopes)) {
      if (other->new != change.new)
        other->doubt = arena_printf(arena, "it becomes '%s' for '%s', and '%s' for '%s'",
                                    other->new, other->record, change.new, change.record);
      return;
    }
  change.scopes = subjects_scopes(arena, row, subject);
  change.is_shared =
      !path_is_under(ev_step_place(subject->def->steps).source->path, pass->home->folder);
  Derived *kept = ARENA_NEW(arena, Derived);
  *kept = change;
  g_ptr_array_add(alike, kept);
  g_ptr_array_add(pass->found, kept);
  list_add_once(pass->changed_rows, row);
}

static bool fill_both(Pass *pass, const LinkTemplate *spelling, const LinkSubject *subject) {
  return template_fill(spelling, subject, (LinkView){0}, pass->old, pass->inputs) &&
         pass->old->len && template_fill(spelling, subject, pass->deriver->view, pass->new, NULL);
}

static void find_changes(const LinkRow *row, const LinkSubject *subject, void *context) {
  Pass *pass = context;
  EACH(const LinkTemplate, spelling, row->spellings)
    if (fill_both(pass, spelling, subject) && !g_string_equal(pass->old, pass->new))
      add_change(pass, row, subject);
}

static void note_keeper(Pass *pass, Derived *derived, const LinkSubject *subject,
                        const LinkTemplate *spelling) {
  if (!have_same_scope(derived->scopes, subjects_scopes(pass->scratch, derived->row, subject))) {
    derived->has_rival = true;
    return;
  }
  // Strings that spell a hand-written name in full follow it when it is renamed.
  bool will_follow = !pass->deriver->is_backward && derived->row->kind >= LINK_DEMANDED &&
                     derived->row->kind <= LINK_CODE && template_sole_field(spelling);
  if (!derived->doubt && !will_follow)
    derived->doubt = arena_printf(program_arena(pass->deriver->program), "'%s' keeps this spelling",
                                  ev_text(subject->def->name));
}

static void note_longer(Pass *pass, const LinkRow *row) {
  Arena *arena = program_arena(pass->deriver->program);
  const char *whole = NULL;
  for (size_t end = pass->old->len - 1; end > 0; end--) {
    if (is_word_char(pass->old->str[end]))
      continue;
    whole = whole ? whole : intern_string(pass->old->str);
    EACH(Derived, derived,
         g_hash_table_lookup(pass->by_spelling, g_string_truncate(pass->old, end)->str))
      if (derived->row == row) {
        derived->longer = derived->longer ? derived->longer : arena_list(arena);
        list_add_once(derived->longer, whole);
      }
  }
}

static void find_keepers(const LinkRow *row, const LinkSubject *subject, void *context) {
  Pass *pass = context;
  EACH(const LinkTemplate, spelling, row->spellings) {
    if (!fill_both(pass, spelling, subject))
      continue;
    bool stays = pass->deriver->is_backward || g_string_equal(pass->old, pass->new);
    EACH(Derived, derived, stays ? g_hash_table_lookup(pass->by_spelling, pass->old->str) : NULL)
      if (derived->row == row)
        note_keeper(pass, derived, subject, spelling);
    if (row->kind == LINK_TEXT)
      note_longer(pass, row);
  }
}

static void mend_string(const Pass *pass, const Derived *derived, const EvValue *string) {
  const char *text = ev_text(string);
  size_t length = strlen(derived->old);
  Verdicts *verdicts = pass->deriver->verdicts;
  for (const char *at = text; (at = strstr(at, derived->old)); at++) {
    size_t offset = (size_t)(at - text);
    if (!word_stands_alone(text, offset, length) ||
        (derived->row->before &&
         !g_regex_match_full(derived->row->before, text, (gssize)offset, 0, 0, NULL, NULL)))
      continue;
    g_autoptr(GString) planned = g_string_new("");
    respell_string(planned, verdicts->plan, string);
    Place origin = traced_origin(string, offset, length);
    bool is_whole = origin.source && place_is(origin, derived->old);
    if (is_whole ? plan_touches(verdicts->plan, origin)
                 : strstr(planned->str, derived->new) != NULL)
      continue;
    const char *doubt = is_whole ? derived->doubt : "a string is built from this piece";
    origin = is_whole ? origin : traced_origin(string, offset, 1);
    if (origin.source)
      verdicts_add(verdicts,
                   derived_finding(verdicts->arena, derived,
                                   doubt ? FINDING_UNRESOLVED : FINDING_EDIT, origin, doubt));
  }
}

static void mend_value(const Pass *pass, const GPtrArray *changes, const EvValue *value,
                       GHashTable *seen) {
  if (!g_hash_table_add(seen, (EvValue *)value))
    return;
  EACH(const Derived, derived, value->kind == EV_STRING ? changes : NULL)
    mend_string(pass, derived, value);
  for (uint32_t i = 0; value->kind == EV_LIST && i < value->count; i++)
    mend_value(pass, changes, value->items[i], seen);
}

static void mend_strings(const Pass *pass, const LinkRow *row, const Evaluation *evaluation) {
  GPtrArray *changes = arena_list(pass->scratch);
  EACH(Derived, derived, pass->found)
    if (derived->row == row && !(derived->doubt && pass->deriver->is_backward))
      g_ptr_array_add(changes, derived);
  GHashTable *fields_by_shape = arena_table(pass->scratch);
  GHashTable *seen = arena_table(pass->scratch);
  EACH(const EvRecord, def, evaluation->defs) {
    bool is_new = !g_hash_table_contains(fields_by_shape, def->shape);
    GPtrArray *fields = table_list(pass->scratch, fields_by_shape, def->shape);
    EACH(const EvField, field, is_new ? def->shape->fields : NULL)
      if (globs_match(row->fields, field->name))
        g_ptr_array_add(fields, (char *)field->name);
    EACH(const char, field, fields)
      mend_value(pass, changes, def->values[ev_shape_find(def->shape, field)], seen);
  }
}

static void keep(Deriver *deriver, Derived derived) {
  g_autofree char *key =
      g_strjoin(" ", derived.row->id, derived.home->root, derived.old, derived.new,
                derived.scopes ? derived.scopes->pdata[0] : "", NULL);
  if (!g_hash_table_add(deriver->seen, (char *)intern_string(key)))
    return;
  Derived *copy = ARENA_NEW(program_arena(deriver->program), Derived);
  *copy = derived;
  g_ptr_array_add(deriver->derived, copy);
}

static void keep_pasted(Deriver *deriver, Derived derived) {
  const GPtrArray *olds =
      home_pasted_names(deriver->program, derived.home, derived.row, derived.old);
  const GPtrArray *news =
      home_pasted_names(deriver->program, derived.home, derived.row, derived.new);
  for (guint i = 0; i < olds->len; i++) {
    derived.old = olds->pdata[i];
    derived.new = news->pdata[i];
    keep(deriver, derived);
  }
}

void derive_root(Deriver *deriver, const TdRoot *root, const Evaluation *evaluation) {
  g_autoptr(Arena) scratch = arena_new();
  g_autoptr(GArray) inputs = g_array_new(false, false, sizeof(LinkInput));
  Program *program = deriver->program;
  Pass pass = {deriver,
               home_of(program, root, evaluation),
               scratch,
               arena_string(scratch),
               arena_string(scratch),
               inputs,
               arena_list(scratch),
               arena_list(scratch),
               arena_string_table(scratch)};
  subjects_each(evaluation, pass.home,
                subjects_rows(scratch, program_link_table(program), LINK_GENERATED, LINK_STRING),
                find_changes, &pass);
  subjects_each(evaluation, pass.home, pass.changed_rows, find_keepers, &pass);
  EACH(const LinkRow, row, pass.changed_rows)
    if (row->kind == LINK_STRING)
      mend_strings(&pass, row, evaluation);
  g_ptr_array_extend(pass.found, joined_find(deriver, pass.home, evaluation, pass.found), NULL,
                     NULL);
  EACH(const Derived, derived, pass.found) {
    if (derived->row->kind == LINK_STRING || (derived->doubt && deriver->is_backward))
      continue;
    (derived->row->macro ? keep_pasted : keep)(deriver, *derived);
  }
}

void derive_unevaluated(Deriver *deriver, const TdRoot *root, const TdDecl *def, const char *name) {
  Program *program = deriver->program;
  g_autoptr(GString) old = g_string_new("");
  g_autoptr(GString) new = g_string_new("");
  EACH(const LinkRow, row, program_link_table(program)->rows) {
    bool applies = false;
    EACH(const char, class,
         row->kind == LINK_GENERATED || row->kind == LINK_TEXT ? row->classes : NULL)
      applies |= !row->each && td_record_derives_from(def->record, class);
    EACH(const LinkTemplate, spelling, applies ? row->spellings : NULL)
      if (template_fill(spelling, &(LinkSubject){.name = def->name}, (LinkView){0}, old, NULL) &&
          template_fill(spelling, &(LinkSubject){.name = name}, (LinkView){0}, new, NULL))
        (row->macro ? keep_pasted : keep)(
            deriver,
            (Derived){
                row, home_of(program, root, NULL), intern_string(old->str), intern_string(new->str),
                .record = def->name, .is_record_name = !strcmp(old->str, def->name),
                .origin = td_site_place(def->site),
                .doubt = arena_printf(program_arena(program),
                                      "it may be generated from '%s', whose root does not evaluate",
                                      def->name)});
  }
}
