#include "check/problem.h"

#include "base/patterns.h"

const char *problem_kind_id(ProblemKind kind) {
  static const char *const ids[PROBLEM_KIND_COUNT] = {
      "retired-name", "replaced-use", "half-done-rename", "broken-link", "closing-comment"};
  return ids[kind];
}

// A rule's message has the new name already.
char *problem_message(const Problem *problem) {
  return problem->successor && !problem->rule && problem->kind != PROBLEM_COMMENT
             ? g_strdup_printf("%s; did you mean '%s'?", problem->message, problem->successor)
             : g_strdup(problem->message);
}

void problems_add(Arena *arena, GPtrArray *problems, Problem problem) {
  g_ptr_array_add(problems, arena_copy(arena, &problem, sizeof problem));
}

static int compare_problems(const void *a, const void *b) {
  const Problem *first = *(const Problem *const *)a;
  const Problem *second = *(const Problem *const *)b;
  int order = place_compare(first->place, second->place);
  return order ? order : (int)first->kind - (int)second->kind;
}

// `// tdrefactor: ignore` silences its line, and `// tdrefactor: ignore(Name)` one name on it.
static bool is_silenced(Arena *arena, const Problem *problem) {
  const char *line =
      place_copy(arena, source_line(problem->place.source, place_line(problem->place)));
  const char *comment = pattern_find(arena, "/[/*].*", line, 0);
  EACH_MATCH(mark, "\\btdrefactor: *ignore\\b(?:\\(([^)]*)\\))?", comment ? comment : "")
    if (mark.start[1] < 0 || !strcmp(match_text(arena, &mark, 1), problem->name))
      return true;
  return false;
}

GPtrArray *problems_settle(Arena *arena, GPtrArray *problems) {
  g_ptr_array_sort(problems, compare_problems);
  GPtrArray *settled = arena_list(arena);
  const Problem *last = NULL;
  EACH(Problem, problem, problems) {
    if ((!last || place_compare(last->place, problem->place)) && !is_silenced(arena, problem))
      g_ptr_array_add(settled, problem);
    last = problem;
  }
  return settled;
}
