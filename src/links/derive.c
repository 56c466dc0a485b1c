#include "links/derive.h"

#include "base/paths.h"
#include "base/words.h"
#include "edit/respell.h"
#include "links/joined.h"
#include "links/members.h"
#include "links/subjects.h"
#include "program/evaluations.h"

#include <string.h>

typedef struct {
  Deriver *deriver;
  LinkHome *home;
  Arena *scratch;
  GString *new; // The current spelling, as the plan has it.
  GPtrArray *found, *changed_rows;
  GHashTable *by_spelling;
} Pass;

Deriver *deriver_new(Program *program, LinkView view, Verdicts *verdicts) {
  Arena *arena = program_arena(program);
  return ARENA_KEEP(arena, Deriver, .program = program, .view = view, .verdicts = verdicts,
                    .derived = arena_list(arena), .seen = arena_table(arena),
                    .computed = arena_list(arena), .new_names = arena_string_table(arena),
                    .sources = arena_table(arena));
}

Finding derived_finding(Arena *arena, const Derived *derived, FindingKind kind, Place place,
                        const Reason *doubt) {
  const char *id = derived->row ? derived->row->id : "macro";
  const Reason *reason = kind == FINDING_NAMESAKE ? REASON(ANOTHER_SYMBOL)
                         : doubt ? reason_around(arena, doubt, BY_LINK, doubt->text, id)
                                 : reason_new(arena, LINK_FROM, id, derived->record);
  return (Finding){kind,
                   place,
                   derived->old,
                   kind == FINDING_EDIT ? derived->new : NULL,
                   reason,
                   .link = id,
                   .step = derived->step,
                   .origin = derived->origin.source->path,
                   .likely = place_is(place, derived->old) ? derived->new : NULL};
}

bool derived_respells(const GPtrArray *derived, const LinkRow *row, const char *old,
                      const char *new) {
  EACH(const Derived, one, derived)
    if (one->row == row && strstr(one->old, old) && strstr(one->new, new))
      return true;
  return false;
}

GHashTable *derived_by_spelling(Arena *arena, const GPtrArray *derived) {
  GHashTable *table = arena_string_table(arena);
  EACH(Derived, one, derived)
    g_ptr_array_add(table_list(arena, table, one->old), one);
  return table;
}

static Place changed_token(const Plan *plan, const LinkSpelling *old) {
  for (guint i = 0; plan && i < old->inputs->len; i++) {
    const LinkInput *input = &g_array_index(old->inputs, LinkInput, i);
    for (uint32_t piece = 0; input->string && piece < input->string->count; piece++) {
      Place origin = ev_piece_origin(input->string->items[piece]);
      if (origin.source && plan_edit_within(plan, origin))
        return plan_edit_within(plan, origin)->place;
    }
    if (input->token.source && plan_edit_within(plan, input->token))
      return input->token;
  }
  return ev_step_place(old->subject->def->steps);
}

static bool have_same_scope(const GPtrArray *a, const GPtrArray *b) {
  return !a || !b || !a->len || !b->len || a->pdata[0] == b->pdata[0];
}

static bool respell(Pass *pass, const LinkSpelling *old) {
  return template_fill(old->template, old->subject, pass->deriver->view, pass->new, NULL);
}

static void find_change(const LinkSpelling *old, void *context) {
  Pass *pass = context;
  if (!respell(pass, old) || g_string_equal(old->text, pass->new))
    return;
  Arena *arena = program_arena(pass->deriver->program);
  const LinkRow *row = old->row;
  const LinkSubject *subject = old->subject;
  bool is_backward = pass->deriver->is_backward;
  Derived change = {.row = row,
                    .home = pass->home,
                    .old = intern_string((is_backward ? pass->new : old->text)->str),
                    .new = intern_string((is_backward ? old->text : pass->new)->str),
                    .scopes = subjects_scopes(pass->scratch, row, subject),
                    .record = intern_string(ev_text(subject->def->name)),
                    .origin = changed_token(pass->deriver->view.plan, old),
                    .is_record_name = !strcmp(old->text->str, ev_text(subject->def->name)),
                    .takes_none = row->is_getter,
                    .is_leftover = is_backward};
  change.step = plan_step_within(pass->deriver->view.plan, change.origin);
  if ((change.scopes && change.scopes->len == 0) ||
      (row->needs_together &&
       !g_hash_table_contains(pass->deriver->verdicts->together, GUINT_TO_POINTER(change.step))))
    return;
  GPtrArray *alike = table_list(pass->scratch, pass->by_spelling, change.old);
  EACH(Derived, other, alike)
    if (other->row == row && have_same_scope(other->scopes, change.scopes)) {
      if (other->new != change.new)
        other->doubt = reason_new(arena, SPELLING_SPLITS, other->new, other->record, change.new,
                                  change.record);
      return;
    }
  change.scopes = subjects_scopes(arena, row, subject);
  // A leftover may stand in a scope that is left over too.
  if (is_backward)
    subjects_add_scopes(change.scopes, row, subject, pass->deriver->view);
  change.is_shared =
      !path_is_under(ev_step_place(subject->def->steps).source->path, pass->home->folder);
  Derived *kept = arena_copy(arena, &change, sizeof change);
  g_ptr_array_add(alike, kept);
  g_ptr_array_add(pass->found, kept);
  list_add_once(pass->changed_rows, row);
}

static void note_keeper(Pass *pass, Derived *derived, const LinkSpelling *keeper) {
  if (!have_same_scope(derived->scopes,
                       subjects_scopes(pass->scratch, derived->row, keeper->subject))) {
    derived->has_rival = true;
    return;
  }
  // Strings that spell a hand-written name in full follow it when it is renamed.
  bool will_follow = !pass->deriver->is_backward && derived->row->kind >= LINK_DEMANDED &&
                     derived->row->kind <= LINK_CODE && template_sole_field(keeper->template);
  if (!derived->doubt && !will_follow)
    derived->doubt = reason_new(program_arena(pass->deriver->program), SPELLING_IS_KEPT,
                                ev_text(keeper->subject->def->name));
}

static void add_longer(const Pass *pass, Derived *derived, const char *spelling) {
  derived->longer =
      derived->longer ? derived->longer : arena_list(program_arena(pass->deriver->program));
  list_add_once(derived->longer, intern_string(spelling));
}

static void note_longer(Pass *pass, const LinkRow *row, const GString *text) {
  GString *head = g_string_assign(pass->new, text->str);
  for (size_t end = text->len - 1; end > 0; end--) {
    if (is_word_char(text->str[end]) && !row->is_glued)
      continue;
    EACH(Derived, derived,
         g_hash_table_lookup(pass->by_spelling, g_string_truncate(head, end)->str))
      if (derived->row == row)
        add_longer(pass, derived, text->str);
  }
}

// `FuseRows` is also the end of `LateFuseRows`.
static void note_longer_start(Pass *pass, const LinkRow *row, const char *text) {
  for (const char *start = text + 1; *start; start++)
    EACH(Derived, derived, g_hash_table_lookup(pass->by_spelling, start))
      if (derived->row == row)
        add_longer(pass, derived, text);
}

static void note_passed(const Pass *pass, const LinkSpelling *other) {
  bool is_sorted = false;
  EACH(const LinkContext, context, other->row->contexts)
    is_sorted |= context->is_sorted;
  EACH(Derived, derived, is_sorted ? pass->found : NULL)
    derived->passes_another |=
        derived->row == other->row && strcmp(derived->old, other->text->str) != 0 &&
        (strcmp(derived->old, other->text->str) < 0) != (strcmp(derived->new, pass->new->str) < 0);
}

static void find_keeper(const LinkSpelling *old, void *context) {
  Pass *pass = context;
  if (!respell(pass, old))
    return;
  if (pass->deriver->is_backward || g_string_equal(old->text, pass->new))
    EACH(Derived, derived, g_hash_table_lookup(pass->by_spelling, old->text->str))
      if (derived->row == old->row)
        note_keeper(pass, derived, old);
  note_passed(pass, old);
  if (old->row->kind == LINK_TEXT)
    note_longer(pass, old->row, old->text);
  if (old->row->is_glued)
    note_longer_start(pass, old->row, old->text->str);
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
    const Reason *doubt = is_whole ? derived->doubt : REASON(STRING_FROM_PIECE);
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

GPtrArray *derived_in_hosts(Program *program, Derived derived) {
  Arena *arena = program_arena(program);
  GPtrArray *all = arena_list(arena);
  if (!derived.row->macro) {
    g_ptr_array_add(all, arena_copy(arena, &derived, sizeof derived));
    return all;
  }
  ListCursor news = {home_pasted_names(program, derived.home, derived.row, derived.new)};
  EACH(const char, old, home_pasted_names(program, derived.home, derived.row, derived.old)) {
    Derived *pasted = arena_copy(arena, &derived, sizeof derived);
    pasted->old = old;
    pasted->new = list_next(&news);
    g_ptr_array_add(all, pasted);
  }
  return all;
}

static void keep(Deriver *deriver, Derived derived) {
  EACH(Derived, one, derived_in_hosts(deriver->program, derived)) {
    g_autofree char *key = g_strjoin(" ", one->row->id, one->home->root, one->old, one->new,
                                     one->scopes ? one->scopes->pdata[0] : "", NULL);
    if (g_hash_table_add(deriver->seen, (char *)intern_string(key)))
      g_ptr_array_add(deriver->derived, one);
  }
}

void derive_root(Deriver *deriver, const TdRoot *root, const Evaluation *evaluation) {
  g_autoptr(Arena) scratch = arena_new();
  Program *program = deriver->program;
  Pass pass = {.deriver = deriver,
               .home = home_of(program, root, evaluation),
               .scratch = scratch,
               .new = arena_string(scratch),
               .found = arena_list(scratch),
               .changed_rows = arena_list(scratch),
               .by_spelling = arena_string_table(scratch)};
  subjects_spell_changing(
      evaluation, pass.home,
      subjects_rows(scratch, program_link_table(program), LINK_GENERATED, LINK_STRING),
      &deriver->view, find_change, &pass);
  subjects_spell(evaluation, pass.home, pass.changed_rows, find_keeper, &pass);
  members_check(deriver, evaluation, pass.found);
  EACH(const LinkRow, row, pass.changed_rows)
    if (row->kind == LINK_STRING)
      mend_strings(&pass, row, evaluation);
  g_ptr_array_extend(pass.found, joined_find(deriver, pass.home, evaluation, pass.found), NULL,
                     NULL);
  EACH(const Derived, derived, pass.found)
    if (derived->row->kind != LINK_STRING && !(derived->doubt && deriver->is_backward))
      keep(deriver, *derived);
}

void derive_unevaluated(Deriver *deriver, const TdRoot *root, const TdDecl *def, const char *name) {
  Program *program = deriver->program;
  Derived derived = {.home = home_of(program, root, NULL),
                     .record = def->name,
                     .origin = td_site_place(def->site)};
  derived.step = plan_step_within(deriver->view.plan, derived.origin);
  derived.doubt = reason_new(program_arena(program), ROOT_UNEVALUATED, def->name);
  EACH(const LinkRow, row, program_link_table(program)->rows) {
    if ((row->kind != LINK_GENERATED && row->kind != LINK_TEXT) || row->each ||
        !subjects_include(row, def->record))
      continue;
    EACH(const LinkTemplate, spelling, row->spellings) {
      derived.row = row;
      derived.old = template_fill_name(spelling, def->name);
      derived.new = template_fill_name(spelling, name);
      derived.is_record_name = derived.old == def->name;
      if (derived.old)
        keep(deriver, derived);
    }
  }
}
