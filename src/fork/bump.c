#include "fork/bump.h"

#include "base/paths.h"
#include "base/words.h"
#include "infer/infer.h"
#include "program/found-includes.h"

static GHashTable *words_of_code(Program *program) {
  Snapshot *snapshot = program_snapshot(program);
  GHashTable *words = arena_table(program_arena(program));
  for (Language language = LANGUAGE_TABLEGEN; language <= LANGUAGE_CXX; language++)
    EACH(const char, path, snapshot_files_in(snapshot, language)) {
      const Source *source = snapshot_read(snapshot, path);
      if (source)
        words_add_all(words, source);
    }
  return words;
}

const Rule *bump_infer(Program *program, SubmoduleMove move) {
  Request *request = program_request(program);
  Arena *arena = request_arena(request);
  Diagnostics *diagnostics = request_diagnostics(request);
  const WorkTree *host = snapshot_tree(program_snapshot(program));
  Settings settings = settings_new(arena, diagnostics);
  GPtrArray *inner = arena_list(arena);
  EACH(const char, folder, program_settings(program)->folders) {
    char *own = (char *)worktree_relate(move.tree, worktree_locate(host, folder));
    g_ptr_array_add(settings.folders, own);
    if (!g_path_is_absolute(own))
      g_ptr_array_add(inner, own);
  }
  if (inner->len == 0) {
    diag_invalid(diagnostics, NOWHERE, SUBMODULE_NOT_INCLUDED,
                 worktree_relate(host, move.tree->top));
    return NULL;
  }
  settings_load(arena, move.tree, &settings, diagnostics);
  found_includes_add(move.tree, &settings, NULL);
  if (diagnostics_failed(diagnostics))
    return NULL;
  return infer(workspace_open(arena, move.tree, &settings, WORKSPACE_BUDGET), request, move.commits,
               &(Interest){words_of_code(program), inner})
      .rule;
}

static const char *path_after(const Rule *rule, const char *path) {
  EACH(const Step, step, rule->steps)
    if (path && step->kind == STEP_MOVE && path_ends_with(step->name, path))
      return step->text;
  return path;
}

// As a file, the steps have places for errors to name.
static Rule *as_file(Arena *arena, GPtrArray *steps, Diagnostics *diagnostics) {
  const GString *text = rule_format(arena, rule_of_steps(arena, steps));
  return rule_parse(arena, source_new(arena, "inferred.yaml", text->str, text->len), diagnostics);
}

GPtrArray *bump_stages(Arena *arena, const Rule *rule, Diagnostics *diagnostics) {
  GPtrArray *moves = arena_list(arena);
  GPtrArray *renames = arena_list(arena);
  EACH(const Step, step, rule->steps) {
    Step *own = step_keep(arena, *step);
    own->selector.file = path_after(rule, step->selector.file);
    g_ptr_array_add(step->kind == STEP_MOVE ? moves : renames, own);
  }
  GPtrArray *stages = arena_list(arena);
  if (moves->len)
    g_ptr_array_add(stages, as_file(arena, moves, diagnostics));
  g_ptr_array_add(stages, as_file(arena, renames, diagnostics));
  return stages;
}
