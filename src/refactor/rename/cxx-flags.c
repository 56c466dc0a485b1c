#include "refactor/rename/cxx-flags.h"

#include "base/line-ends.h"
#include "base/paths.h"
#include "base/patterns.h"
#include "base/words.h"
#include "links/owners.h"

enum { LONGEST_DECLARATION = 300 };

static bool declares_flag(Program *program, Place literal) {
  Place before = place_between(
      literal.source, literal.offset - MIN(literal.offset, LONGEST_DECLARATION), literal.offset);
  return !place_is_tablegen(literal) && place_is_quoted(literal) &&
         pattern_matches(conventions_of(program)->flag_declaration,
                         place_copy(program_arena(program), before));
}

// What stands before the dashes of a flag; 0 if the word is no flag.
static char before_flag(Place word) {
  const char *at = place_text(word);
  const char *dashes = at;
  while (dashes > word.source->text && dashes[-1] == '-' && at - dashes < 2)
    dashes--;
  if (dashes == at || dashes == word.source->text || at[word.length] == '-')
    return '\0';
  return dashes[-1];
}

static bool is_in_command(Program *program, Place word) {
  const char *at = place_text(word);
  const char *line = line_start_with_continuations(word.source->text, at);
  const char *mark = conventions_of(program)->run_mark;
  return before_flag(word) && strchr(" \t'\"", before_flag(word)) &&
         memmem(line, (size_t)(at - line), mark, strlen(mark));
}

static bool is_argument_string(Place word) {
  return language_of(word.source->path) == LANGUAGE_CXX && before_flag(word) == '"' &&
         strchr("\"=", place_text(word)[word.length]);
}

void cxx_flag_follow(Program *program, Place literal, const char *new, bool is_alone,
                     Verdicts *verdicts) {
  if (!declares_flag(program, literal))
    return;
  const char *old = place_intern(literal);
  const char *path = literal.source->path;
  LinkHome tool = {.root = path, .folder = path_folder(path), .stem = path_base(path_folder(path))};
  // A program from outside the tree may have a `-verify` too.
  bool is_unique = is_alone && strchr(old, '-');
  for (Language language = LANGUAGE_TEXT; language <= LANGUAGE_CXX; language++)
    EACH(const Source, source, program_sources(program, old, language))
      EACH(const Place, word, word_places(verdicts->arena, source_whole(source), old))
        if (is_in_command(program, *word)) {
          if (is_unique || owners_by_command(owners_of(program), &tool, source->path, source->text,
                                             word->offset) == OWNED)
            verdicts_add(verdicts, (Finding){FINDING_EDIT, *word, old, new, REASON(PASSES_FLAG),
                                             .setting = IN_TEXT});
        } else if (is_argument_string(*word)) {
          verdicts_add(verdicts,
                       (Finding){is_unique ? FINDING_EDIT : FINDING_UNRESOLVED, *word, old, new,
                                 is_unique ? REASON(PASSES_FLAG) : REASON(MAY_PASS_FLAG),
                                 .setting = IN_STRING});
        }
}
