#include "check/regexes.h"

#include "base/llvm-regex.h"

#include <string.h>

typedef struct {
  const char *text;
  const char *head; // Every match starts with the first `fixed` characters of this.
  size_t fixed;
  GRegex *regex;
} Pattern;

static size_t fixed_length(const char *text) {
  size_t length = strspn(text, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_");
  int depth = 0;
  for (const char *at = text + length; *at; at++) {
    depth += (*at == '(') - (*at == ')');
    if (*at == '|' && depth == 0)
      return 0;
  }
  return length - (length && text[length] && strchr("?*{", text[length]));
}

// The first instruction among the `YieldedRecord *` that it picks; NULL if there is none.
static const char *first_pick(Pattern *pattern, const GPtrArray *records) {
  EACH(const YieldedRecord, record, records) {
    if (!record->is_instruction || strncmp(record->name, pattern->head, pattern->fixed) != 0)
      continue;
    pattern->regex = pattern->regex ? pattern->regex : llvm_regex_compile_instregex(pattern->text);
    if (!pattern->regex || g_regex_match(pattern->regex, record->name, 0, NULL))
      return record->name;
  }
  return NULL;
}

static void check_literal(Arena *arena, Place literal, const Yield *yield, const GPtrArray *lost,
                          GPtrArray *problems) {
  g_autofree char *text = g_strcompress(place_intern(literal));
  Pattern pattern = {text, text + (*text == '^')};
  pattern.fixed = fixed_length(pattern.head);
  const char *former = first_pick(&pattern, lost);
  if ((former || !lost) && !first_pick(&pattern, yield->records))
    problems_add(
        arena, problems,
        (Problem){PROBLEM_BROKEN_LINK, literal, place_intern(literal),
                  arena_printf(arena, "the instregex \"%s\" picks no instruction%s", text,
                               former ? arena_printf(arena, "; it picked '%s'", former) : "")});
  g_clear_pointer(&pattern.regex, g_regex_unref);
}

void regexes_check(Arena *arena, const Yield *yield, const GPtrArray *lost, GPtrArray *problems) {
  const char *head = intern_string("instregex");
  EACH(const TdUnit, unit, yield->root->units) {
    const TdNode *nodes = unit->file->nodes;
    for (const TdNode *node = nodes; node < nodes + nodes->size; node++) {
      if (node->kind != TD_DAG || td_child(node, TD_AS_VALUE)->text != head ||
          (!lost && td_is_skipped(unit, node->start)))
        continue;
      TD_EACH(item, node, TD_AS_ITEM)
        if (item->kind == TD_STRING)
          check_literal(arena, td_content(unit->file, item), yield, lost, problems);
    }
  }
}
