#include "print/changes.h"

#include "base/paths.h"
#include "base/patterns.h"
#include "print/json.h"
#include "print/text.h"

enum { MOST_RECORDS = 8, MOST_GROUPS_OF_A_LINE = 20 };

static const char *const change_names[] = {"altered", "added", "removed"};

typedef const char *(*Quoting)(Arena *arena, const char *text);

static const char *as_it_is(Arena *arena, const char *text) {
  (void)arena;
  return text;
}

// Within a code span only a longer run of backticks ends it.
static const char *as_code(Arena *arena, const char *text) {
  size_t longest = 0;
  EACH_MATCH(run, "`+", text)
    longest = MAX(longest, (size_t)(run.end[0] - run.start[0]));
  g_autofree char *fence = g_strnfill(longest + 1, '`');
  const char *pad = longest ? " " : "";
  return arena_printf(arena, "%s%s%s%s%s", fence, pad,
                      pattern_replace(arena, "[\\r\\n]", text, " "), pad, fence);
}

static const char *what_of(Arena *arena, const ChangeGroup *group, Quoting quote) {
  if (group->change != RECORD_ALTERED)
    return change_names[group->change];
  const char *field = quote(arena, group->field);
  if (group->before && group->after)
    return arena_printf(arena, "%s: %s -> %s", field, quote(arena, group->before),
                        quote(arena, group->after));
  if (group->after)
    return arena_printf(arena, "%s: gains %s", field, quote(arena, group->after));
  return group->before ? arena_printf(arena, "%s: loses %s", field, quote(arena, group->before))
                       : field;
}

static const char *records_of(Arena *arena, const ChangeGroup *group, Quoting quote,
                              bool lists_all) {
  GString *text = arena_string(arena);
  guint shown = lists_all ? group->records->len : MIN(group->records->len, MOST_RECORDS);
  for (guint i = 0; i < shown; i++) {
    const ChangedRecord *record = group->records->pdata[i];
    const char *name = record->is_anonymous ? arena_printf(arena, "%s at %s:%u", record->name,
                                                           path_base(record->place.source->path),
                                                           place_line(record->place))
                                            : record->name;
    g_string_append_printf(text, "%s%s", i ? ", " : "", quote(arena, name));
  }
  if (shown < group->records->len)
    g_string_append_printf(text, " and %u more", group->records->len - shown);
  return text->str;
}

static const char *cause_text(Arena *arena, const ChangeGroup *group, Quoting quote) {
  if (!group->cause.source)
    return "Not traced to one line";
  return arena_printf(arena, "%s: %s",
                      quote(arena, arena_printf(arena, "%s:%u", group->cause.source->path,
                                                place_line(group->cause))),
                      quote(arena, arena_printf(arena, "%c %s", group->is_cause_in_base ? '-' : '+',
                                                print_excerpt(arena, group->cause))));
}

typedef struct {
  Quoting quote;
  const char *after_cause, *before_change, *before_records;
} Layout;

static void print_in(Arena *arena, const GPtrArray *groups, Layout layout, bool lists_all) {
  for (guint first = 0, end = 0; first < groups->len; first = end) {
    const ChangeGroup *head = groups->pdata[first];
    print_plain(stdout, "%s%s\n%s", first ? "\n" : "", cause_text(arena, head, layout.quote),
                layout.after_cause);
    for (; end < groups->len; end++) {
      const ChangeGroup *group = groups->pdata[end];
      if (group->cause.source != head->cause.source || group->cause.offset != head->cause.offset)
        break;
      if (lists_all || end - first < MOST_GROUPS_OF_A_LINE)
        print_plain(stdout, "%s%s%s%s\n", layout.before_change, what_of(arena, group, layout.quote),
                    layout.before_records, records_of(arena, group, layout.quote, lists_all));
    }
    if (!lists_all && end - first > MOST_GROUPS_OF_A_LINE)
      print_plain(stdout, "%sand %s\n", layout.before_change,
                  print_count(arena, end - first - MOST_GROUPS_OF_A_LINE, "more change"));
  }
}

void print_changes(Arena *arena, const GPtrArray *groups, bool lists_all) {
  print_in(arena, groups, (Layout){as_it_is, "", "  ", "\n    "}, lists_all);
}

void print_changes_as_markdown(Arena *arena, const GPtrArray *groups, bool lists_all) {
  print_in(arena, groups, (Layout){as_code, "\n", "- ", "\n  - "}, lists_all);
}

static json_t *json_of_group(const ChangeGroup *group) {
  json_t *records = json_array();
  EACH(const ChangedRecord, record, group->records) {
    json_t *entry = json_pack("{s:o, s:b}", "name", json_of_text(record->name), "anonymous",
                              record->is_anonymous);
    json_object_update_new(entry, json_of_place(record->place));
    json_array_append_new(records, entry);
  }
  json_t *cause = group->cause.source ? json_of_place(group->cause) : NULL;
  if (cause)
    json_object_set_new(cause, "deleted", json_boolean(group->is_cause_in_base));
  return json_pack("{s:s, s:o*, s:o*, s:o*, s:o?, s:o, s:o}", "change", change_names[group->change],
                   "field", group->field ? json_of_text(group->field) : NULL, "before",
                   group->before ? json_of_text(group->before) : NULL, "after",
                   group->after ? json_of_text(group->after) : NULL, "cause", cause, "records",
                   records, "roots", json_of_texts(group->roots));
}

json_t *json_of_changes(const GPtrArray *groups) {
  json_t *list = json_array();
  EACH(const ChangeGroup, group, groups)
    json_array_append_new(list, json_of_group(group));
  return list;
}
