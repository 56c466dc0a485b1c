#include "check/half-done.h"

#include "base/words.h"
#include "check/comments.h"
#include "check/regexes.h"
#include "td-sema/resolve.h"

#include <string.h>

static bool is_tablegen(const Vanished *vanished) { return place_is_tablegen(vanished->place); }

// The changed roots on one side, and for each name that matters the files that have it.
typedef struct {
  Program *program;
  GPtrArray *roots;
  GHashTable *sources_with;
} RootsView;

static RootsView view_of(const TreeChange *change, const GPtrArray *roots, bool is_after,
                         GHashTable *names) {
  Arena *arena = change->arena;
  RootsView view = {is_after ? change->after : change->before, arena_list(arena),
                    arena_table(arena)};
  GHashTable *seen = arena_table(arena);
  EACH(const ChangedRoot, changed, roots) {
    const TdRoot *root = (is_after ? changed->after : changed->before)->root;
    g_ptr_array_add(view.roots, (TdRoot *)root);
    EACH(const TdUnit, unit, root->units) {
      const Source *source = unit->file->source;
      EACH(const Place, place,
           g_hash_table_add(seen, (Source *)source) ? word_places_among(arena, source, names)
                                                    : NULL)
        list_add_once(table_list(arena, view.sources_with, place_intern(*place)), source);
    }
  }
  return view;
}

static Usage *usage_in(const RootsView *view, const char *name) {
  Arena *arena = program_arena(view->program);
  return td_resolve_in(arena, program_td(view->program), name,
                       table_list(arena, view->sources_with, name), view->roots);
}

// What stood at the place before; NULL if the change wrote its line.
static const Occurrence *former_self(const TreeChange *change, const Usage *before, Place place) {
  uint32_t line = delta_old_line(change->delta, place);
  Place own = source_line(place.source, place_line(place));
  guint earlier = word_places(change->arena, place_between(place.source, own.offset, place.offset),
                              before->name)
                      ->len;
  const Source *old =
      line ? snapshot_read(program_snapshot(change->before), place.source->path) : NULL;
  const GPtrArray *words = old && line <= old->line_count
                               ? word_places(change->arena, source_line(old, line), before->name)
                               : NULL;
  return words && earlier < words->len ? usage_at(before, *(const Place *)words->pdata[earlier])
                                       : NULL;
}

// Of the `Vanished *` of one name, the one that the use meant.
static const Vanished *meant_by(const GPtrArray *namesakes, const Occurrence *former) {
  EACH(const Occurrence, declaration,
       former && former->symbol ? former->symbol->declarations : NULL)
    EACH(const Vanished, vanished, namesakes)
      if (place_compare(declaration->place, vanished->place) == 0)
        return vanished;
  return former && former->symbol ? NULL : namesakes->pdata[0];
}

static bool makes(const GPtrArray *roots, bool is_after, const char *name) {
  EACH(const ChangedRoot, root, roots)
    if (g_hash_table_contains((is_after ? root->after : root->before)->record_named, name))
      return true;
  return false;
}

// A string that looked the record up, or a pasted variable, turns into plain text in silence.
static bool dangles(const Occurrence *now, const Occurrence *former, bool was_record) {
  if (now->role == ROLE_STRING)
    return former && (former->role == ROLE_USE || (former->role == ROLE_OTHER && former->reason));
  return now->role == ROLE_UNDECLARED && (!former || former->role != ROLE_UNDECLARED || was_record);
}

static void check_name(const TreeChange *change, const GPtrArray *roots, const RootsView views[2],
                       const GPtrArray *namesakes) {
  const Vanished *first = namesakes->pdata[0];
  const Usage *after = usage_in(&views[true], first->name);
  const Usage *before = NULL;
  if (makes(roots, true, first->name) && after->symbols->len == 0)
    return;
  EACH(const Occurrence, now, after->occurrences) {
    if (now->role != ROLE_UNDECLARED && now->role != ROLE_STRING)
      continue;
    before = before ? before : usage_in(&views[false], first->name);
    const Occurrence *former = former_self(change, before, now->place);
    const Vanished *meant = meant_by(namesakes, former);
    if (meant && dangles(now, former, makes(roots, false, first->name)))
      problems_add(change->arena, change->problems,
                   vanished_problem(change->arena, meant, now->place));
  }
  if (first->is_certain && !first->is_local && after->symbols->len == 0)
    EACH(const Occurrence, now, after->occurrences)
      comments_check(change->arena, now, first->successor, NULL, change->problems);
}

// A computed name goes as a declaration of its own would.
static Vanished *vanished_record(const TreeChange *change, const ChangedRoot *root,
                                 const RecordSummary *record) {
  const Vanished *cause = half_done_cause(change, record);
  const char *successor = cause ? vanished_respell(cause, record->name) : NULL;
  if (successor && !g_hash_table_contains(root->after->record_named, successor) &&
      !half_done_knows(root->after->root, successor))
    successor = NULL;
  return ARENA_KEEP(change->arena, Vanished, .name = record->name, .kind = KIND_RECORD, .scope = "",
                    .place = cause ? cause->place : *(const Place *)record->statements->pdata[0],
                    .successor = successor, .is_certain = successor && cause->is_certain);
}

static void check_uses(const TreeChange *change, const GPtrArray *roots) {
  Arena *arena = change->arena;
  GHashTable *by_name = arena_string_table(arena);
  EACH(Vanished, vanished, change->vanished)
    if (vanished->name && is_tablegen(vanished))
      g_ptr_array_add(table_list(arena, by_name, vanished->name), vanished);
  EACH(const ChangedRoot, root, roots)
    EACH(const RecordSummary, record, root->lost)
      table_list(arena, by_name, record->name);
  RootsView views[] = {view_of(change, roots, false, by_name),
                       view_of(change, roots, true, by_name)};
  EACH(const char, name, table_keys(arena, views[true].sources_with)) {
    GPtrArray *namesakes = g_hash_table_lookup(by_name, name);
    EACH(const ChangedRoot, root, roots) {
      const RecordSummary *record = g_hash_table_lookup(root->before->record_named, name);
      if (record && namesakes->len == 0)
        g_ptr_array_add(namesakes, vanished_record(change, root, record));
    }
    check_name(change, roots, views, namesakes);
  }
}

static void check_strings(const TreeChange *change, const ChangedRoot *root) {
  GHashTable *old = arena_string_table(change->arena);
  EACH(const Problem, problem, root->before->string_problems)
    g_hash_table_add(old, (char *)problem->message);
  EACH(Problem, problem, root->before->failure ? NULL : root->after->string_problems) {
    if (g_hash_table_contains(old, problem->message))
      continue;
    EACH(const Vanished, vanished, change->vanished)
      if (vanished->name == problem->name && is_tablegen(vanished) && !vanished->is_local) {
        problem->origin = vanished->place;
        problem->successor = vanished->successor;
        bool is_literal = place_is(problem->place, problem->name);
        problem->fix = vanished->is_certain && is_literal ? vanished->successor : NULL;
      }
    g_ptr_array_add(change->problems, problem);
  }
}

void half_done_tablegen(const TreeChange *change) {
  const GPtrArray *roots = half_done_roots(change);
  check_uses(change, roots);
  EACH(const ChangedRoot, root, roots) {
    half_done_failure(change, root);
    check_strings(change, root);
    if (root->lost->len && !root->after->failure)
      regexes_check(change->arena, root->after, root->lost, change->problems);
  }
  half_done_new_files(change);
  half_done_generated(change, roots);
  half_done_texts(change, roots);
}
