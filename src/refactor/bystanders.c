#include "refactor/bystanders.h"

#include "base/paths.h"
#include "base/words.h"
#include "program/cover.h"
#include "program/record-names.h"
#include "refactor/rename/stages.h"

// With fewer, it is as quick to bind them.
enum { FEWEST_BYSTANDERS = 3 };

// The TableGen files that have an old or a new name. NULL if a step may not be for a plain def.
static GPtrArray *sources_with_names(Program *program, const Rule *rule) {
  GPtrArray *words = arena_list(program_arena(program));
  EACH(const Step, step, rule->steps) {
    const Selector *selector = &step->selector;
    if (step->kind != STEP_RENAME || !is_word(step->name) || !is_word(step->text) ||
        !computed_may_select(selector))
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
    if (!record_names_hide(names, step->name) || !record_names_lack(names, step->text))
      return false;
  return !names->has_variants;
}

// So that no target is evaluated for the name of a class or a field.
static bool are_defs(Program *program, const Rule *rule, const GPtrArray *holders,
                     const GPtrArray *sources, const TdRootOutline *root) {
  GPtrArray *bases = arena_list(program_arena(program));
  g_ptr_array_add(bases, (TdRootOutline *)td_outline_base(root, holders, sources));
  const TdRoot *base = td_project_bind(program_td(program), bases)->pdata[0];
  EACH(const Step, step, rule->steps) {
    const TdDecl *decl = g_hash_table_lookup(base->globals, step->name);
    if (!decl || decl->kind != TD_DECL_DEF)
      return false;
  }
  return true;
}

Program *bystanders_set_aside(Program *program, const Rule *rule) {
  Arena *arena = program_arena(program);
  const GPtrArray *sources = sources_with_names(program, rule);
  if (!sources || sources->len == 0)
    return program;
  const GPtrArray *holders = td_project_holders(program_td(program), sources);
  GPtrArray *candidates = arena_list(arena);
  GPtrArray *aside = arena_list(arena);
  EACH(TdRootOutline, root, holders->len > FEWEST_BYSTANDERS ? holders : NULL)
    if (has_base(root, holders, sources) && are_defs(program, rule, holders, sources, root))
      g_ptr_array_add(path_is_test(root->spec.path) ? aside : candidates, root);
  if (candidates->len + aside->len < FEWEST_BYSTANDERS)
    return program;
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
  return aside->len ? program_without(program, aside) : program;
}
