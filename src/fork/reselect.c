#include "fork/reselect.h"

#include "base/paths.h"
#include "base/words.h"
#include "refactor/select/select.h"
#include "repo/alignment.h"

static const Source *touched_file(Arena *arena, const Version *base, const char *tail) {
  EACH(const char, path, tail ? table_keys(arena, base->files) : NULL)
    if (path_ends_with(path, tail))
      return g_hash_table_lookup(base->files, path);
  return NULL;
}

static void move_line(Arena *arena, Step *step, const Source *before, const Source *after) {
  Selector *selector = &step->selector;
  const Alignment *alignment = alignment_new(arena, before, after);
  Run line = run_of_lines(&alignment->before, selector->line, selector->line + 1);
  for (int at = line.first; at < line.end; at++) {
    const Lexeme *own = &alignment->before.items[at];
    if (!g_str_has_prefix(step->name, own->text) || !lexeme_is_kept(own, &alignment->after) ||
        (selector->column &&
         selector->column != place_column(lexeme_place(&alignment->before, at))))
      continue;
    Place place = lexeme_place(&alignment->after, own->partner);
    selector->line = place_line(place);
    selector->column = selector->column ? place_column(place) : 0;
    return;
  }
}

// False if the branch has taken away what the step is about.
static bool retarget_step(Program *program, Step *step, const Version *base,
                          const Version *version) {
  Arena *arena = program_arena(program);
  const Source *before =
      touched_file(arena, base, step->kind == STEP_MOVE ? step->name : step->selector.file);
  const Source *after = before ? g_hash_table_lookup(version->files, before->path) : NULL;
  if (before == after || step->regex || step->kind == STEP_MOVE)
    return after || !before || step->regex;
  if (step->selector.line)
    move_line(arena, step, before, after);
  if (!step_is_rename(step) || word_places(arena, source_whole(before), step->name)->len == 0)
    return true;
  if (step->kind == STEP_RENAME && select_nearby(program, step->name, &step->selector)->len)
    return true;
  bool may_be_undeclared = step->kind == STEP_RENAME_STRING || !step->selector.kind;
  return may_be_undeclared && after && word_places(arena, source_whole(after), step->name)->len;
}

const Rule *reselect(Program *program, const Rule *rule, const Version *base,
                     const Version *version) {
  Rule *own = rule_with_steps(program_arena(program), rule, arena_list(program_arena(program)));
  EACH(const Step, model, rule->steps) {
    Step *step = step_keep(program_arena(program), *model);
    if (retarget_step(program, step, base, version))
      g_ptr_array_add(own->steps, step);
    else
      diag_note(program_diagnostics(program), step->name_place, STEP_LEFT_OUT, step->name);
  }
  return own;
}
