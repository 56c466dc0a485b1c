#include "links/members.h"

#include "links/fragments.h"
#include "links/subjects.h"

#include <string.h>

typedef struct {
  const Deriver *deriver;
  Arena *arena;
  const GPtrArray *changes; // Of one record.
  GString *planned;
} MemberCheck;

static void refuse(const MemberCheck *check, const Derived *change) {
  Diagnostics *diagnostics = check->deriver->verdicts->diagnostics;
  if (diagnostics_failed(diagnostics))
    return;
  unsigned outer = diagnostics->step;
  diagnostics->step = change->step;
  diag_refuse(diagnostics, change->origin, MEMBER_COLLIDES, change->old, change->new,
              change->record);
  diag_note(diagnostics, NOWHERE, CHOOSE_NAME_FOR_LINK, change->row->id);
  diagnostics->step = outer;
}

// An overload with parameters may stand beside an accessor.
static bool declares_getter(const MemberCheck *check, const LinkRow *row, const Derived *change) {
  const char *code = check->planned->str;
  EACH(const Fragment, word,
       strstr(code, change->new) ? fragments_read(check->arena, row, change->home, NULL, code)
                                 : NULL)
    if (word->name == change->new &&cxx_declares_nonlocal(word->sighting) &&
        g_str_has_prefix(code + word->place.offset + word->place.length, "()"))
      return true;
  return false;
}

static void report_required(const MemberCheck *check, const LinkRow *row, const Derived *change) {
  Verdicts *verdicts = check->deriver->verdicts;
  const Reason *need = reason_new(verdicts->arena, INTERFACE_NEEDS, change->record, change->old);
  verdicts_caveat(verdicts, change->origin,
                  reason_around(verdicts->arena, need, BY_LINK, need->text, row->id), change->step);
}

static bool needs(const MemberCheck *check, const LinkRow *row, bool was_it,
                  const Derived *change) {
  if (row->kind == LINK_MEMBER)
    return was_it && !strcmp(check->planned->str, change->old);
  EACH(const char, self, conventions_of(check->deriver->program)->self_names)
    if (strstr(check->planned->str, arena_printf(check->arena, "%s.%s(%s", self, change->old,
                                                 change->row->is_getter ? ")" : "")))
      return true;
  return false;
}

static void check_member(const LinkSpelling *other, void *context) {
  const MemberCheck *check = context;
  const LinkRow *row = other->row;
  if (!template_fill(other->template, other->subject, check->deriver->view, check->planned, NULL))
    return;
  const char *planned = check->planned->str;
  EACH(const Derived, change, check->changes) {
    bool was_it = !strcmp(other->text->str, change->old);
    if (row->is_required) {
      if (needs(check, row, was_it, change) && !change->row->is_required)
        report_required(check, row, change);
    } else if (change->row->is_required) {
      continue;
    } else if (row->declares
                   ? strstr(other->text->str, change->new) && declares_getter(check, row, change)
                   : !was_it && !strcmp(planned, change->new)) {
      refuse(check, change);
    }
  }
}

void members_check(const Deriver *deriver, const Evaluation *evaluation, const GPtrArray *changes) {
  g_autoptr(Arena) scratch = arena_new();
  MemberCheck check = {deriver, scratch, .planned = arena_string(scratch)};
  GHashTable *by_record = arena_table(scratch);
  EACH(Derived, change, deriver->is_backward || !deriver->view.plan ? NULL : changes) {
    if (change->row->by_receiver && !change->row->is_private)
      g_ptr_array_add(table_list(scratch, by_record, change->record), change);
    if (change->row->reserved && g_ptr_array_find(change->row->reserved, change->new, NULL))
      refuse(&check, change);
  }
  GPtrArray *rows = arena_list(scratch);
  EACH(LinkRow, row, program_link_table(deriver->program)->rows)
    if ((row->by_receiver && !row->is_private) || row->declares || row->is_required)
      g_ptr_array_add(rows, row);
  EACH(const char, record, table_keys(scratch, by_record)) {
    const EvRecord *def = ev_find_def(evaluation, record);
    check.changes = g_hash_table_lookup(by_record, record);
    if (def)
      subjects_spell_def(evaluation, ((const Derived *)check.changes->pdata[0])->home, rows, def,
                         check_member, &check);
  }
}
