#include "refactor/follow/sorted-lines.h"

#include "base/words.h"

#include <string.h>

// The last word of that line, if what comes before it is the same as before `word`.
static Place item_on(Place word, uint32_t number) {
  const Source *source = word.source;
  if (number < 1 || number > source->line_count)
    return NOWHERE;
  Place own = source_line(source, place_line(word));
  Place line = source_line(source, number);
  uint32_t head = word.offset - own.offset;
  if (line.length <= head || memcmp(place_text(line), place_text(own), head) != 0)
    return NOWHERE;
  Place item = {source, line.offset + head};
  while (is_word_char(place_text(item)[item.length]))
    item.length++;
  size_t space = strspn(place_text(item) + item.length, " \t");
  return item.length && place_end(item) + space == place_end(line) ? item : NOWHERE;
}

bool sorted_lines_have(Place word) {
  uint32_t line = place_line(word);
  return item_on(word, line).length == word.length &&
         (item_on(word, line - 1).source || item_on(word, line + 1).source);
}

static GPtrArray *list_around(Arena *arena, Place word) {
  uint32_t first = place_line(word);
  while (item_on(word, first - 1).source)
    first--;
  GPtrArray *items = arena_list(arena);
  for (uint32_t line = first; item_on(word, line).source; line++)
    g_ptr_array_add(items, place_keep(arena, item_on(word, line)));
  return items;
}

static bool is_sorted(const GPtrArray *items) {
  for (guint i = 1; i < items->len; i++)
    if (strcmp(place_intern(*(Place *)items->pdata[i - 1]),
               place_intern(*(Place *)items->pdata[i])) > 0)
      return false;
  return true;
}

// Takes the list's own edits out of `pending`.
static void edit_list(const Finding *cause, GHashTable *pending, Verdicts *verdicts) {
  const GPtrArray *items = list_around(verdicts->arena, cause->place);
  GPtrArray *names = arena_list(verdicts->arena);
  EACH(const Place, item, items) {
    const Finding *edit = g_hash_table_lookup(pending, item);
    g_ptr_array_add(names, (char *)(edit ? edit->text : place_intern(*item)));
  }
  if (is_sorted(items))
    g_ptr_array_sort(names, compare_texts);
  ListCursor cursor = {names};
  EACH(const Place, item, items) {
    const Finding *own = g_hash_table_lookup(pending, item);
    Finding edit = own ? *own : *cause;
    edit.place = *item;
    edit.name = place_intern(*item);
    edit.text = list_next(&cursor);
    g_hash_table_remove(pending, item);
    // A place that keeps its text still needs a verdict.
    edit.kind = strcmp(edit.name, edit.text) ? FINDING_EDIT : FINDING_NAMESAKE;
    if (own || edit.kind == FINDING_EDIT)
      verdicts_add(verdicts, edit);
  }
}

void sorted_lines_edit(const GPtrArray *edits, Verdicts *verdicts) {
  GHashTable *pending = place_table(verdicts->arena);
  EACH(Finding, edit, edits)
    g_hash_table_insert(pending, &edit->place, edit);
  EACH(const Finding, edit, edits)
    if (g_hash_table_contains(pending, &edit->place))
      edit_list(edit, pending, verdicts);
}
