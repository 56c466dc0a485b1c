#include "check/triggers.h"

#include "base/patterns.h"
#include "base/words.h"
#include "refactor/bulk.h"
#include "td-parser/syntax.h"

#include <string.h>

// A defm's name, and a def's in a multiclass, is a part of longer names.
static bool may_be_piece(const Step *step) {
  SymbolKind kind = step->selector.kind;
  if (step->selector.file && language_of(step->selector.file) == LANGUAGE_CXX)
    return false;
  return !kind || kind == KIND_DEFM || (kind == KIND_DEF && step->selector.scope);
}

// Globs for the C++ names that a back end may make of the step's old name.
static GPtrArray *derived_globs(Arena *arena, const Step *step, const LinkTable *links) {
  GPtrArray *globs = arena_list(arena);
  bool is_string = step->kind == STEP_RENAME_STRING;
  EACH(const LinkRow, row, step->kind == STEP_REPLACE ? NULL : links->rows)
    EACH(const LinkTemplate, spelling, row->kind <= LINK_MEMBER ? row->spellings : NULL) {
      const char *text = is_string ? NULL : template_fill_name(spelling, step->name);
      if (text) {
        list_add_once(globs, text);
        if (may_be_piece(step) && !strstr(text, step->name))
          list_add_once(globs, intern_string(arena_printf(arena, "%s*", text)));
      } else if (is_string && *template_glob(spelling) != '*' &&
                 (!step->field || template_reads(spelling, step->field))) {
        const char *glob = template_glob(spelling);
        list_add_once(globs, intern_string(arena_printf(arena, "%.*s*%s*", (int)strcspn(glob, "*"),
                                                        glob, step->name)));
      }
    }
  if ((step->kind == STEP_RENAME || step->kind == STEP_MERGE) && may_be_piece(step))
    g_ptr_array_add(globs, arena_printf(arena, "*%s*", step->name));
  return globs;
}

// A `replace` may choose a new record under an old `let`.
static bool is_under_let(Arena *arena, const FileDelta *file, const char *name) {
  const GPtrArray *uses = word_places(arena, source_whole(file->after), name);
  const TdFile *syntax = uses->len ? td_parse(arena, file->after) : NULL;
  EACH(const Place, use, uses) {
    const TdNode *assignment = td_enclosing(td_node_at(syntax, use->offset), TD_ASSIGNMENT);
    const TdNode *let = assignment ? td_parent(assignment) : NULL;
    for (const TdNode *node = let; let && let->kind == TD_LET && node < let + let->size; node++)
      if (node->kind >= TD_CLASS && node->kind <= TD_DEFM &&
          !file->lines.old_of_new[source_line_of(file->after, node->start)])
        return true;
  }
  return false;
}

static bool offends(Arena *arena, const Step *step, const FileDelta *file) {
  bool is_tablegen = language_of(file->path) == LANGUAGE_TABLEGEN;
  if (!is_tablegen && (step->kind == STEP_REPLACE || step->field))
    return false;
  EACH(const Place, line, file->added)
    if (memmem(place_text(*line), line->length, step->name, strlen(step->name)) &&
        word_places(arena, *line, step->name)->len)
      return true;
  return step->kind == STEP_REPLACE && file->added->len && is_under_let(arena, file, step->name);
}

// `all` has each of the words, and one search in it rules out most globs.
static bool fits_any(const char *glob, const GPtrArray *words, const char *all,
                     const char *spared) {
  const char *start = glob + strspn(glob, "*?");
  g_autofree char *literal = g_strndup(start, strcspn(start, "*?"));
  EACH(const char, word, strstr(all, literal) ? words : NULL)
    if (word != spared && glob_matches(glob, word))
      return true;
  return false;
}

GPtrArray *triggers_select(Arena *arena, const Delta *delta, const GPtrArray *rules,
                           const LinkTable *links) {
  GPtrArray *selected = arena_list(arena);
  g_autoptr(GString) all = g_string_new("");
  EACH(const char, word, delta->added_words)
    g_string_append_c(g_string_append(all, word), ' ');
  EACH(const Rule, rule, rules) {
    Rule *part = arena_copy(arena, rule, sizeof *rule);
    part->steps = arena_list(arena);
    EACH(Step, step, bulk_for_words(arena, rule, delta->added_words)->steps) {
      if (!step_retires(step))
        continue;
      bool is_offended = false;
      EACH(const FileDelta, file, delta->files)
        is_offended = is_offended || offends(arena, step, file);
      EACH(const char, glob, is_offended ? NULL : derived_globs(arena, step, links))
        is_offended = is_offended || fits_any(glob, delta->added_words, all->str, step->text);
      if (is_offended)
        g_ptr_array_add(part->steps, step);
    }
    if (part->steps->len)
      g_ptr_array_add(selected, part);
  }
  return selected;
}
