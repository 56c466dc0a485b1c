#include "check/half-done.h"

#include "base/paths.h"
#include "base/patterns.h"
#include "base/words.h"
#include "check/elsewhere.h"
#include "check/hand-written.h"
#include "check/successors.h"
#include "cxx/names.h"
#include "refactor/follow/generated.h"

bool half_done_generates(const TreeChange *change, const char *scope, const char *name) {
  EACH(const RootSummary, summary, change->summaries)
    if (summary_spelling(summary, scope, name) || summary_spelling(summary, "*", name))
      return true;
  return false;
}

// A name that is no longer generated.
typedef struct {
  const Derived *derived;
  bool has_successor, is_certain;
} Loss;

typedef struct {
  const TreeChange *change;
  GPtrArray *derived;
  GHashTable *losses; // By spelling.
  GHashTable *seen;
} LossSearch;

static void add_loss(const LossSearch *search, const ChangedRoot *root,
                     const Successors *successors, const Spelling *spelling) {
  const TreeChange *change = search->change;
  const RecordSummary *record = g_hash_table_lookup(root->before->record_named, spelling->record);
  if (!record)
    return;
  const Vanished *cause = half_done_cause(change, record);
  const char *successor = cause ? vanished_respell(cause, spelling->text) : NULL;
  if (successor && !root->after->failure &&
      !summary_spelling(root->after, spelling->scope, successor))
    successor = NULL;
  bool is_certain = successor && cause->is_certain;
  const Spelling *heir = successor ? NULL : successor_of(successors, spelling);
  successor = heir ? intern_string(heir->text) : successor;
  Derived lost = {.row = spelling->row,
                  .home = root->after->home,
                  .old = intern_string(spelling->text),
                  .new = successor ? successor : intern_string(DERIVED_UNKNOWN_NAME),
                  .scopes = spelling->scope ? arena_list(change->arena) : NULL,
                  .record = spelling->record,
                  .origin = cause ? cause->place : *(const Place *)record->statements->pdata[0],
                  .is_leftover = true};
  lost.is_shared = !path_is_under(lost.origin.source->path, lost.home->folder);
  if (spelling->scope)
    g_ptr_array_add(lost.scopes, (char *)spelling->scope);
  EACH(Derived, derived, derived_in_hosts(change->after, lost)) {
    derived->is_record_name = derived->old == derived->record;
    g_ptr_array_add(search->derived, derived);
    g_hash_table_insert(search->losses, (char *)derived->old,
                        ARENA_KEEP(change->arena, Loss, .derived = derived,
                                   .has_successor = successor != NULL, .is_certain = is_certain));
  }
}

static void find_losses(const LossSearch *search, const ChangedRoot *root) {
  Arena *arena = search->change->arena;
  const Successors *successors = NULL;
  GHashTable *lost = arena_table(arena);
  EACH(const RecordSummary, record, root->lost)
    g_hash_table_add(lost, (char *)record->name);
  EACH(const Spelling, spelling, root->before->spellings) {
    bool may_be_lost = !root->after->failure ||
                       (g_hash_table_contains(lost, spelling->record) &&
                        !spelling->has_other_records && template_reads(spelling->template, "NAME"));
    if (spelling->row->kind > LINK_MEMBER || !may_be_lost || summary_has(root->after, spelling) ||
        ((spelling->scope || !root->after->home->target) &&
         half_done_generates(search->change, spelling->scope, spelling->text)))
      continue;
    // The intrinsics are in every target.
    char *key =
        arena_printf(arena, "%s %s", spelling->scope ? spelling->scope : root->after->root->path,
                     spelling->text);
    successors = successors ? successors : successors_new(search->change, root);
    if (g_hash_table_add(search->seen, key))
      add_loss(search, root, successors, spelling);
  }
}

// The C++ in a record may now declare the member by hand.
static bool is_declared_in_tablegen(const TreeChange *change, const Loss *loss) {
  EACH(const FileDelta, file, loss->derived->row->kind == LINK_MEMBER ? change->edited : NULL)
    EACH_MATCH(method, "(?<!return)(?<=[\\w>&*]) +[&*]?(\\w+)\\(",
               file->after ? file->after->text : "") {
      Place name = place_between(file->after, (uint32_t)method.start[1], (uint32_t)method.end[1]);
      if (place_is(name, loss->derived->old) &&
          (!loss->has_successor || !delta_old_line(change->delta, name)))
        return true;
    }
  return false;
}

// In an interface, `$_op` is each operation that has it, with all the members of that.
static bool is_on_implementer(const TreeChange *change, Place use) {
  Place line = source_line(use.source, place_line(use));
  const char *self = pattern_find(
      change->arena, "\\$(\\w+)\\.\\z",
      place_copy(change->arena, place_between(use.source, line.offset, use.offset)), 1);
  return self && globs_match(conventions_of(change->after)->self_names, self);
}

// Of a class that is renamed, a forward declaration is as stale as any use.
static bool is_hand_written(const TreeChange *change, const Loss *loss, Place use) {
  return (loss->has_successor ? hand_written_may_be_defined
                              : hand_written_may_be)(change->after, loss->derived->old, use);
}

static void report(const TreeChange *change, const Finding *finding, const Loss *loss) {
  Arena *arena = change->arena;
  const Derived *lost = loss->derived;
  const char *maker = lost->is_record_name
                          ? "no record has that name"
                          : arena_printf(arena, "it was made from '%s'", lost->record);
  problems_add(arena, change->problems,
               (Problem){PROBLEM_BROKEN_LINK, finding->place, lost->old,
                         arena_printf(arena, "'%s' is no longer generated: %s", lost->old, maker),
                         .successor = loss->has_successor ? lost->new : NULL,
                         .fix = loss->is_certain ? finding->text : NULL, .origin = lost->origin});
}

static bool is_in_cxx(const TreeChange *change, const LinkHome *home, const Spelling *spelling) {
  const char *name = intern_string(spelling->text);
  EACH(const CxxSighting, sighting, cxx_index_sightings(program_cxx(change->after), name))
    if (sighting->role != ROLE_COMMENT && sighting->role != ROLE_STRING &&
        (!home->target || path_is_under(sighting->place.source->path, home->folder) ||
         !conventions_target_of(conventions_of(change->after), sighting->place.source->path)))
      return true;
  return false;
}

static bool is_supplied_outside(const TreeChange *change, const ChangedRoot *root,
                                const Spelling *demand) {
  const GPtrArray *hosts = home_hosts(change->after, root->after->home, demand->row);
  EACH(const LinkHost, host, hosts)
    if (elsewhere_in_outside_header(change->after, host->path, cxx_scope_tail(demand->text)))
      return true;
  return hosts->len == 0;
}

// A text such as `ISD::ADD` has its own scope.
static bool is_declared_by_hand(const TreeChange *change, const Spelling *demand) {
  const char *own = pattern_find(change->arena, "\\A(?:.*::)?(\\w+)::\\w+\\z", demand->text, 1);
  const char *scope = own ? own : demand->scope;
  EACH(const CxxSighting, sighting,
       scope ? cxx_index_sightings(program_cxx(change->after),
                                   intern_string(cxx_scope_tail(demand->text)))
             : NULL)
    if (sighting->role == ROLE_UNDECLARED && cxx_declares_nonlocal(sighting) &&
        (own ? cxx_fit(&(CxxSighting){.qualifier = own}, sighting->kind, sighting->scope,
                       sighting->home) == CXX_FIT_EXACT
             : glob_matches(scope, cxx_scope_tail(sighting->scope))))
      return true;
  return false;
}

static bool has_not_followed(const TreeChange *change, const ChangedRoot *root, const Spelling *old,
                             const Spelling *new, Place record) {
  const char *name = intern_string(cxx_scope_tail(new->text));
  if (is_word(name) && is_declared_by_hand(change, old) && !is_declared_by_hand(change, new) &&
      !hand_written_may_be(change->after, name, record) && !is_supplied_outside(change, root, new))
    return true;
  return is_word(old->text) && is_word(new->text) && is_in_cxx(change, root->after->home, old) &&
         !is_supplied_outside(change, root, new) && !is_in_cxx(change, root->after->home, new) &&
         !summary_spelling(root->after, NULL, new->text);
}

// Generated code asks for another name, and C++ has only the one that it used to ask for.
static void check_demands(const TreeChange *change, const ChangedRoot *root) {
  const Successors *successors = NULL;
  EACH(const Spelling, old, root->after->failure ? NULL : root->before->spellings) {
    if (old->row->kind != LINK_DEMANDED || summary_has(root->after, old))
      continue;
    successors = successors ? successors : successors_new(change, root);
    const Spelling *new = successor_of(successors, old);
    const RecordSummary *record =
        new ? g_hash_table_lookup(root->after->record_named, new->record) : NULL;
    if (record &&
        has_not_followed(change, root, old, new, *(const Place *)record->statements->pdata[0]))
      problems_add(change->arena, change->problems,
                   (Problem){PROBLEM_BROKEN_LINK, *(const Place *)record->statements->pdata[0],
                             intern_string(new->text),
                             arena_printf(change->arena,
                                          "generated code now uses '%s', but C++ still has '%s'",
                                          new->text, old->text)});
  }
}

void half_done_generated(const TreeChange *change, const GPtrArray *roots) {
  Arena *arena = change->arena;
  LossSearch search = {change, arena_list(arena), arena_table(arena), arena_string_table(arena)};
  EACH(const ChangedRoot, root, roots) {
    find_losses(&search, root);
    check_demands(change, root);
  }
  Verdicts verdicts = verdicts_new(arena, diagnostics_new(arena));
  generated_follow(change->after, search.derived, NULL, &verdicts);
  EACH(const Finding, finding, verdicts.findings) {
    const Loss *loss =
        g_hash_table_lookup(search.losses, finding->built ? finding->built : finding->name);
    if (loss && (finding->text || finding->built) &&
        !path_is_test_input(finding->place.source->path) &&
        !is_hand_written(change, loss, finding->place) && !is_declared_in_tablegen(change, loss) &&
        (loss->has_successor || !is_on_implementer(change, finding->place)))
      report(change, finding, loss);
  }
}
