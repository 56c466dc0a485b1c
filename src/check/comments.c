#include "check/comments.h"

#include "base/patterns.h"

void comments_check(Arena *arena, const Occurrence *occurrence, const char *successor,
                    const Rule *rule, GPtrArray *problems) {
  Place word = occurrence->place;
  Place line = source_line(word.source, place_line(word));
  if (occurrence->role != ROLE_COMMENT ||
      !pattern_matches("^\\s*(\\}[\\s};]*/[/*]|/[/*]\\s*[Ee]nd\\b)",
                       place_copy(arena, place_between(word.source, line.offset, word.offset))))
    return;
  const char *name = place_intern(word);
  problems_add(arena, problems,
               (Problem){PROBLEM_COMMENT, word, name,
                         arena_printf(arena, "this closing comment has '%s', which is now '%s'",
                                      name, successor),
                         successor, successor, .rule = rule});
}
