#include "refactor/bystanders.h"

#include "base/paths.h"
#include "base/words.h"
#include "program/cover.h"
#include "program/respelling.h"
#include "refactor/sweep/reach.h"
#include "td-sema/term.h"

// With fewer, it is as quick to bind them.
enum { FEWEST_BYSTANDERS = 3 };

// The TableGen files that have an old or a new name. NULL unless all steps are renames.
static GPtrArray *sources_with_names(Program *program, const Rule *rule) {
  GPtrArray *words = arena_list(program_arena(program));
  EACH(const Step, step, rule->steps) {
    if (step->kind != STEP_RENAME || !is_word(step->name) || !is_word(step->text))
      return NULL;
    g_ptr_array_add(words, (char *)step->name);
    g_ptr_array_add(words, (char *)step->text);
  }
  return search_words(program_search(program), program_snapshot(program), words, ONLY_TABLEGEN);
}

// It must be a root in its own right, whose generators make the names that follow.
static bool has_base(const TdRootOutline *root, const GPtrArray *holders,
                     const GPtrArray *sources) {
  const TdRootOutline *base = td_outline_base(root, holders, sources);
  return base && path_folder(base->spec.path) != path_folder(root->spec.path);
}

static bool ignores(const RecordNames *names, const Rule *rule) {
  EACH(const Step, step, rule->steps)
    if (!(record_names_hide(names, step->name) || record_names_lack(names, step->name)) ||
        !record_names_lack(names, step->text))
      return false;
  return !names->has_variants && !names->exposes_all;
}

static const TdRoot *bound_base(Program *program, const TdRootOutline *root,
                                const GPtrArray *holders, const GPtrArray *sources) {
  GPtrArray *bases = arena_list(program_arena(program));
  g_ptr_array_add(bases, (TdRootOutline *)td_outline_base(root, holders, sources));
  return td_project_bind(program_td(program), bases)->pdata[0];
}

// So that no target is evaluated for a word of a comment.
static bool declares_any(const TdRoot *base, const Rule *rule) {
  GHashTable *tables[] = {base->globals, base->classes, base->multiclasses, base->fields};
  EACH(const Step, step, rule->steps)
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
      if (g_hash_table_contains(tables[i], step->name))
        return true;
  return false;
}

static bool may_rename_record(const TdRoot *base, const Rule *rule) {
  EACH(const Step, step, rule->steps) {
    const TdDecl *global = g_hash_table_lookup(base->globals, step->name);
    if (global ? global->kind != TD_DECL_DEFVAR : td_maker_of(base, step->name).def != NULL)
      return true;
  }
  return false;
}

// The target's folder in which each step picks its symbol; NULL if there is no such.
static const char *sole_target(Program *program, const Rule *rule) {
  const char *folder = NULL;
  EACH(const Step, step, rule->steps) {
    const char *file = step->selector.file;
    if (step->kind != STEP_RENAME || !file || language_of(file) != LANGUAGE_TABLEGEN)
      return NULL;
    g_autoptr(GPtrArray) paths = snapshot_find(program_snapshot(program), file);
    EACH(const char, path, paths) {
      if (folder && folder != path_folder(path))
        return NULL;
      folder = path_folder(path);
    }
  }
  return folder && conventions_target_of(conventions_of(program), folder) == folder ? folder : NULL;
}

Program *bystanders_of_target(Program *program, const Rule *rule) {
  const char *folder = sole_target(program, rule);
  GPtrArray *aside = arena_list(program_arena(program));
  EACH(TdRootOutline, root, folder ? td_project_outlines(program_td(program)) : NULL) {
    bool is_concerned = false;
    EACH(const Source, source, root->sources)
      is_concerned = is_concerned || path_is_under(source->path, folder);
    if (!is_concerned)
      g_ptr_array_add(aside, root);
  }
  return aside->len >= FEWEST_BYSTANDERS ? program_without(program, aside) : program;
}

static bool has_bystander(Program *narrowed, const GPtrArray *sources) {
  EACH(const TdRootOutline, root, td_project_holders(program_td(narrowed), sources))
    if (td_project_sets_aside(program_td(narrowed), root->spec.path))
      return true;
  return false;
}

bool bystanders_are_touched(Program *narrowed, const Plan *plan) {
  if (has_bystander(narrowed, plan_sources(plan)))
    return true;
  // Another target's strings may use what a shared header declares.
  EACH(const Source, source, plan_sources(plan))
    if (language_of(source->path) == LANGUAGE_CXX && !cxx_is_source(source->path) &&
        !reach_is_private(reach_of(narrowed, source->path)))
      return true;
  return false;
}

bool bystanders_are_changed(Program *narrowed, Program *after, const Plan *plan) {
  GPtrArray *shared = arena_list(program_arena(narrowed));
  EACH(Source, source, plan_sources(plan)) {
    GPtrArray *alone = arena_list(program_arena(narrowed));
    g_ptr_array_add(alone, source);
    if (has_bystander(narrowed, alone))
      g_ptr_array_add(shared, source);
  }
  // A refused plan is not applied, and would be refused with them too.
  if (shared->len == 0 || after == narrowed)
    return false;
  const Respelling *respelling = respelling_find(narrowed, after, shared);
  EACH(const Source, source, shared)
    if (!respelling || !respelling_covers(respelling, source))
      return true;
  return false;
}

static void add_ignorant(Program *program, const Rule *rule, const GPtrArray *candidates,
                         GPtrArray *aside) {
  Arena *arena = program_arena(program);
  GHashTable *covers = covers_of_outlines(program, candidates);
  const GPtrArray *outer = uncovered(arena, candidates, covers);
  ListCursor names = {record_names_of(program, outer)};
  GHashTable *ignorant = arena_table(arena);
  EACH(TdRootOutline, root, outer)
    if (ignores(list_next(&names), rule))
      g_hash_table_add(ignorant, root);
  EACH(TdRootOutline, root, candidates)
    if (g_hash_table_contains(ignorant, root) ||
        g_hash_table_contains(ignorant, g_hash_table_lookup(covers, root)))
      g_ptr_array_add(aside, root);
}

Program *bystanders_of_shared_names(Program *program, const Rule *rule) {
  Arena *arena = program_arena(program);
  const GPtrArray *sources = sources_with_names(program, rule);
  if (!sources || sources->len == 0)
    return program;
  const GPtrArray *holders = td_project_holders(program_td(program), sources);
  GPtrArray *candidates = arena_list(arena);
  GPtrArray *aside = arena_list(arena);
  bool has_record = false;
  EACH(TdRootOutline, root, holders->len > FEWEST_BYSTANDERS ? holders : NULL) {
    const TdRoot *base =
        has_base(root, holders, sources) ? bound_base(program, root, holders, sources) : NULL;
    if (!base || !declares_any(base, rule))
      continue;
    g_ptr_array_add(path_is_test(root->spec.path) ? aside : candidates, root);
    has_record = has_record || may_rename_record(base, rule);
  }
  if (candidates->len + aside->len < FEWEST_BYSTANDERS)
    return program;
  if (has_record) {
    add_ignorant(program, rule, candidates, aside);
    return aside->len ? program_without(program, aside) : program;
  }
  // Only a record's name can be computed. So the plan need not wait for what the proof will ask.
  g_ptr_array_extend(aside, candidates, NULL, NULL);
  Program *narrowed = program_without(program, aside);
  record_names_start(narrowed,
                     uncovered(arena, candidates, covers_of_outlines(program, candidates)));
  return narrowed;
}
