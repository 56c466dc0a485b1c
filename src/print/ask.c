#include "print/ask.h"

#include "print/text.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
  const Finding *finding;
  const char *text; // NULL to leave it.
} Answer;

// NULL at the end of the input.
static const char *read_line(Arena *arena, const char *prompt) {
  print_plain(stderr, "%s", prompt);
  char *line = NULL;
  size_t size = 0;
  bool has_line = getline(&line, &size, stdin) >= 0;
  arena_own(arena, line, free);
  if (!has_line)
    fputc('\n', stderr);
  return has_line ? g_strstrip(line) : NULL;
}

// One of the letters that the prompt offers.
static char ask(Arena *arena, const Finding *finding, bool may_edit, guint others) {
  Diagnostics *question = diagnostics_new(arena);
  print_unresolved(finding, question);
  print_diagnostics(question);
  GString *prompt = arena_string(arena);
  GString *keys = g_string_append(arena_string(arena), others ? "lqL" : "lq");
  if (may_edit && finding->likely) {
    g_string_append(prompt, "[e]dit as shown, ");
    g_string_append(keys, others ? "eE" : "e");
  }
  g_string_append(keys, may_edit ? "t" : "");
  g_string_append_printf(prompt, "%s[l]eave, [q]uit", may_edit ? "[t]ype the new text, " : "");
  if (others)
    g_string_append_printf(prompt, "; %s for the %u more like it too",
                           strchr(keys->str, 'E') ? "E or L" : "L", others);
  g_string_append(prompt, "? ");
  for (const char *line; (line = read_line(arena, prompt->str));)
    if (strlen(line) == 1 && strchr(keys->str, *line))
      return *line;
  return 'q';
}

static bool is_alike(const Finding *a, const Finding *b) {
  return a->name == b->name && a->likely == b->likely && a->step == b->step;
}

// Only renames take edits: the places of a later step are in text that it has rewritten.
static bool may_edit(const Migration *migration, const Finding *finding) {
  EACH(const Step, step, migration->rule->steps)
    if (step->number == finding->step && !step_is_rename(step))
      return false;
  return !plan_touches(migration->renames, finding->place);
}

// Takes the answered ones out of `open`. False if the user quits.
static bool ask_first(Arena *arena, const Migration *migration, GPtrArray *open,
                      GPtrArray *answers) {
  const Finding *first = g_ptr_array_steal_index(open, 0);
  GPtrArray *alike = arena_list(arena);
  EACH(Finding, other, open)
    if (is_alike(first, other))
      g_ptr_array_add(alike, other);
  char key = ask(arena, first, may_edit(migration, first), alike->len);
  const char *text = key == 't'                 ? read_line(arena, "New text: ")
                     : key == 'e' || key == 'E' ? first->likely
                                                : NULL;
  if (key == 'q' || (key == 't' && !text))
    return false;
  if (text && !*text) {
    g_ptr_array_insert(open, 0, (Finding *)first);
    return true;
  }
  g_ptr_array_add(answers, ARENA_KEEP(arena, Answer, first, intern_string(text)));
  EACH(Finding, other, g_ascii_isupper(key) ? alike : NULL) {
    g_ptr_array_remove(open, other);
    g_ptr_array_add(answers, ARENA_KEEP(arena, Answer, other, text));
  }
  return true;
}

static const char *file_key(Arena *arena, Place place) {
  return intern_string(arena_printf(arena, "%s\n%s", place.source->path, place_intern(place)));
}

// A decision for a whole file outlasts edits to it, so a line is only named where it must be.
static GPtrArray *decisions_of(Arena *arena, const GPtrArray *findings, const GPtrArray *answers) {
  GHashTable *places = arena_table(arena);
  GHashTable *answered = arena_table(arena);
  EACH(Finding, finding, findings)
    if (finding->kind == FINDING_UNRESOLVED)
      g_ptr_array_add(table_list(arena, places, file_key(arena, finding->place)), finding);
  EACH(Answer, answer, answers)
    g_ptr_array_add(table_list(arena, answered, file_key(arena, answer->finding->place)), answer);
  GPtrArray *decisions = arena_list(arena);
  EACH(const Answer, answer, answers) {
    Place place = answer->finding->place;
    const GPtrArray *in_file = table_list(arena, answered, file_key(arena, place));
    bool all_agree = in_file->len == table_list(arena, places, file_key(arena, place))->len;
    EACH(const Answer, other, in_file)
      all_agree &= other->text == answer->text;
    if (!all_agree || in_file->pdata[0] == answer)
      g_ptr_array_add(decisions,
                      ARENA_KEEP(arena, Decision, place_intern(place), answer->text,
                                 all_agree ? (Selector){place.source->path} : selector_at(place)));
  }
  return decisions;
}

GPtrArray *ask_decisions(Arena *arena, const Migration *migration) {
  GPtrArray *answers = arena_list(arena);
  bool goes_on = true;
  EACH(GPtrArray, open, print_groups(arena, migration->findings))
    while (goes_on && open->len)
      goes_on = ask_first(arena, migration, open, answers);
  return decisions_of(arena, migration->findings, answers);
}
