// Follows a generator that has come to spell a kind of member otherwise, while the records stay.
//   {respell: "{label}", to: "get{label|camel}", link: accessor}    op.row_gap() -> op.getRowGap()

#include "base/paths.h"
#include "cxx/names.h"
#include "links/fragments.h"
#include "links/subjects.h"
#include "program/evaluations.h"
#include "refactor/follow/generated.h"
#include "refactor/rewrite/steps.h"
#include "refactor/select/select.h"
#include "td-eval/text.h"

#include <string.h>

typedef struct {
  Program *program;
  const Step *step;
  const LinkTemplate *old, *new;
  GPtrArray *rows; // Just the step's.
  LinkHome *home;  // Of the root that is being read.
  GHashTable *seen;
  GPtrArray *derived, *failed;
} Respeller;

static const char *spelling_of(const LinkTemplate *template, const LinkSubject *subject) {
  g_autoptr(GString) text = g_string_new("");
  return template_fill(template, subject, (LinkView){0}, text, NULL) && text->len
             ? intern_string(text->str)
             : NULL;
}

static void add_member(const LinkRow *row, const LinkSubject *subject, void *context) {
  const Respeller *respeller = context;
  const Step *step = respeller->step;
  Arena *arena = program_arena(respeller->program);
  Derived member = {.row = row,
                    .home = respeller->home,
                    .old = spelling_of(respeller->old, subject),
                    .new = spelling_of(respeller->new, subject),
                    .record = intern_string(ev_text(subject->def->name)),
                    .origin = ev_step_place(subject->def->steps),
                    .step = step->number,
                    .takes_argument = step->call_form == CALL_WITH_ARGUMENTS,
                    .takes_none = step->call_form == CALL_BARE,
                    .is_respelled = true,
                    .has_rival = true};
  if (!member.old || !member.new || member.old == member.new ||
      !select_matches_file(&step->selector, member.origin) ||
      !g_hash_table_add(respeller->seen, arena_printf(arena, "%s %s %s", member.origin.source->path,
                                                      member.record, member.old)))
    return;
  member.scopes = subjects_scopes(arena, row, subject);
  member.is_shared = !path_is_under(member.origin.source->path, member.home->folder);
  if (member.scopes->len)
    g_ptr_array_add(respeller->derived, arena_copy(arena, &member, sizeof member));
}

static void read_root(const TdRoot *root, const Evaluation *evaluation, void *context) {
  Respeller *respeller = context;
  if (!evaluation) {
    g_ptr_array_add(respeller->failed, (TdRoot *)root);
    return;
  }
  respeller->home = home_of(respeller->program, root, evaluation);
  subjects_each(evaluation, respeller->home, respeller->rows, add_member, respeller);
}

static GPtrArray *roots_with(Program *program, const LinkRow *row, const Selector *selector) {
  GPtrArray *outlines = arena_list(program_arena(program));
  EACH(const TdRootOutline, outline, td_project_outlines(program_td(program))) {
    bool is_picked = false;
    bool has_class = false;
    EACH(const Source, source, outline->sources) {
      is_picked |= select_matches_file(selector, source_whole(source));
      EACH(const char, class, has_class ? NULL : row->classes)
        has_class |= strstr(source->text, class) != NULL;
    }
    if (is_picked && has_class && !path_is_test_input(outline->spec.path))
      g_ptr_array_add(outlines, (TdRootOutline *)outline);
  }
  return td_project_bind(program_td(program), outlines);
}

// As in `extraClassDeclaration`.
static bool is_declared_by_record(Program *program, const Derived *member, const char *name) {
  EACH(const Fragment, fragment, fragments_of(program, name))
    if (cxx_declares_nonlocal(fragment->sighting) &&
        cxx_scope_is_among(fragment->sighting->scope, member->scopes))
      return true;
  return false;
}

static bool is_reserved(Program *program, const Derived *member) {
  EACH(const LinkRow, row, program_link_table(program)->rows)
    if (row->classes && row->classes->pdata[0] == member->row->classes->pdata[0] &&
        globs_match(row->reserved, member->new))
      return true;
  return false;
}

// A class that declares the old name itself keeps it. If it has the new one, that may differ.
static GPtrArray *review_members(Program *program, const GPtrArray *members) {
  Arena *arena = program_arena(program);
  GHashTable *names = arena_table(arena);
  GPtrArray *kept = arena_list(arena);
  EACH(const Derived, member, members) {
    g_hash_table_add(names, (char *)member->old);
    g_hash_table_add(names, (char *)member->new);
  }
  fragments_gather(program, table_keys(arena, names), NULL);
  EACH(Derived, member, members) {
    if (is_reserved(program, member) || is_declared_by_record(program, member, member->new))
      member->doubt = reason_new(arena, MEMBER_IS_TAKEN, member->record, member->new);
    if (!is_declared_by_record(program, member, member->old))
      g_ptr_array_add(kept, member);
  }
  return kept;
}

// The members of such a root are unknown. Not all of upstream's files evaluate on their own.
static void report_failed(Program *program, const GPtrArray *roots, Verdicts *verdicts) {
  EACH(const TdRoot, root, roots) {
    const Source *source = snapshot_read(program_snapshot(program), root->path);
    verdicts_add(verdicts, (Finding){.kind = FINDING_UNRESOLVED,
                                     .place = {source, source->start, 0},
                                     .name = path_base(root->path),
                                     .reason = REASON(MEMBERS_UNKNOWN)});
  }
}

Program *step_respell(Program *program, const Step *step, Verdicts *verdicts) {
  Arena *arena = program_arena(program);
  Diagnostics *diagnostics = program_diagnostics(program);
  Respeller respeller = {.program = program,
                         .step = step,
                         .old = template_parse(arena, step->name, step->name_place, diagnostics),
                         .new = template_parse(arena, step->text, step->text_place, diagnostics),
                         .rows = arena_list(arena),
                         .seen = arena_string_table(arena),
                         .derived = arena_list(arena),
                         .failed = arena_list(arena)};
  EACH(LinkRow, row, program_link_table(program)->rows)
    if (!strcmp(row->id, step->link) && row->by_receiver && row->scopes && row->classes)
      g_ptr_array_add(respeller.rows, row);
  if (respeller.rows->len == 0)
    diag_invalid(diagnostics, step->name_place, NO_MEMBER_LINK, step->link);
  if (diagnostics_failed(diagnostics))
    return program;
  traced_each(program, roots_with(program, respeller.rows->pdata[0], &step->selector), read_root,
              &respeller);
  report_failed(program, respeller.failed, verdicts);
  if (respeller.derived->len == 0 && respeller.failed->len == 0)
    diag_warn(diagnostics, step->name_place, NOTHING_TO_RESPELL, step->link);
  generated_follow(program, review_members(program, respeller.derived), NULL, verdicts);
  return program_after(program, verdicts->plan);
}
