#include "cli/verification.h"
#include "print/json.h"
#include "print/text.h"

enum { MOST_TABLES = 3, MOST_DELETED = 8, TITLE_WIDTH = 26 };

static const struct {
  const char *key, *title;
} kinds[] = {{"table", "table row"},          {"mapping", "mapping row"},
             {"pattern", "pattern"},          {"expansion", "expansion"},
             {"inserter", "custom inserter"}, {"c++", "C++ mention (weak)"}};

static void print_tally_row(GString *output, const char *title, const char *population,
                            Tally tally) {
  g_string_append_printf(output, "  %-*s %10s %13u %12u %5u %6u\n", TITLE_WIDTH, title, population,
                         tally.before, tally.after, tally.lost, tally.gained);
}

static void print_group(Arena *arena, const Group *group, GString *output) {
  print_tally_row(output, group->title, arena_printf(arena, "%u", group->population), group->any);
  for (BackingKind kind = 0; kind < BACKING_KIND_COUNT && group->is_own; kind++)
    if (group->kinds[kind].before || group->kinds[kind].after)
      print_tally_row(output, arena_printf(arena, "  %s", kinds[kind].title), "",
                      group->kinds[kind]);
}

static void print_tables(const Invocation *invocation, const GPtrArray *tables, GString *output) {
  unsigned shown = 0;
  EACH(const TableRows, rows, tables) {
    if (shown >= MOST_TABLES && !invocation->is_verbose && rows->before == rows->after)
      continue;
    g_string_append_printf(output, "%s%s %u", shown++ ? ", " : "  rows: ", rows->table->name,
                           rows->after);
    if (rows->before != rows->after)
      g_string_append_printf(output, " (was %u)", rows->before);
  }
  if (shown < tables->len)
    g_string_append_printf(output, ", and %u more", tables->len - shown);
  g_string_append(output, shown ? "\n" : "");
}

static bool is_still_unbacked(const ItemChange *change) {
  return change->before && change->after && !item_kinds(change->before) &&
         !item_kinds(change->after);
}

static void print_items(const Invocation *invocation, const GPtrArray *groups, GString *output) {
  GString *unbacked = arena_string(invocation->arena);
  GString *deleted = arena_string(invocation->arena);
  unsigned unbacked_count = 0;
  unsigned deleted_count = 0;
  EACH(const Group, group, groups)
    EACH(const ItemChange, change, group->changes) {
      if (is_still_unbacked(change)) {
        Place place = change->after->place;
        g_string_append_printf(unbacked, "    %s:%u: %s\n", place.source->path, place_line(place),
                               change->after->name);
        unbacked_count++;
      }
      if (!change->after && (deleted_count++ < MOST_DELETED || invocation->is_verbose))
        g_string_append_printf(deleted, "%s %s", deleted->len ? "," : "", change->before->name);
    }
  bool lists = invocation->lists_unbacked || invocation->is_verbose;
  if (unbacked_count)
    g_string_append_printf(output, "  unbacked before too: %u%s\n%s", unbacked_count,
                           lists ? "" : " (--unbacked lists them)", lists ? unbacked->str : "");
  if (deleted_count > MOST_DELETED && !invocation->is_verbose)
    g_string_append_printf(deleted, " and %u more", deleted_count - MOST_DELETED);
  if (deleted_count)
    g_string_append_printf(output, "  deleted:%s\n", deleted->str);
}

static void print_root(const Invocation *invocation, const RootReport *report, GString *output) {
  g_string_append_printf(output, "%s: %s%s\n", report->root->path,
                         print_count(invocation->arena, report->files->len, "back end"),
                         report->has_backing ? "" : "; the backing could not be compared");
  if (report->has_backing && report->backing.groups->len) {
    g_string_append_printf(output, "  %*s population backed before backed after  lost gained\n",
                           TITLE_WIDTH, "");
    EACH(const Group, group, report->backing.groups)
      print_group(invocation->arena, group, output);
    print_tables(invocation, report->backing.tables, output);
    print_items(invocation, report->backing.groups, output);
  }
  EACH(const GeneratedFile, file, invocation->is_nfc ? report->files : NULL)
    g_string_append_printf(output, "  %s: %s%s%s\n", file->recipe->output,
                           sameness_name(file->sameness.verdict), file->sameness.reason ? ": " : "",
                           file->sameness.reason ? file->sameness.reason : "");
}

void print_verification(const Invocation *invocation, const Verification *verification,
                        GString *output) {
  g_autoptr(GString) text = g_string_new("");
  bool passes = !diagnostics_failed(invocation->diagnostics);
  EACH(const RootReport, report, verification->roots)
    print_root(invocation, report, text);
  if (verification->roots->len)
    g_string_append_printf(text, "%s: %s, with %s\n",
                           passes                                               ? "passed"
                           : invocation->diagnostics->worst == SEVERITY_REFUSAL ? "failed"
                                                                                : "not verified",
                           print_count(invocation->arena, verification->roots->len, "root"),
                           verification->tblgen->path);
  else if (passes)
    g_string_append(text,
                    "nothing verified: the change affects no root; --root and --all name some\n");
  g_string_append(output, text->str);
}

static json_t *json_of_backings(const GPtrArray *backings) {
  json_t *list = json_array();
  EACH(const Backing, backing, backings) {
    json_t *entry =
        json_pack("{s:s, s:i}", "kind", kinds[backing->kind].key, "count", (int)backing->count);
    const char *texts[][2] = {
        {"table", backing->table}, {"column", backing->column}, {"value", backing->value}};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
      if (texts[i][1])
        json_object_set_new(entry, texts[i][0], json_of_text(texts[i][1]));
    if (backing->is_passive)
      json_object_set_new(entry, "as_cell", json_true());
    if (backing->kind == BACKING_CXX)
      json_object_set_new(entry, "weak", json_true());
    json_array_append_new(list, entry);
  }
  return list;
}

static json_t *json_of_item(const ItemChange *change) {
  const Item *item = change->after ? change->after : change->before;
  json_t *entry = json_of_place(item->place);
  json_object_update_new(
      entry,
      json_pack("{s:o, s:s, s:o, s:o, s:o, s:o}", "name", json_of_text(item->name), "state",
                !change->before  ? "new"
                : !change->after ? "deleted"
                                 : "kept",
                "before", json_of_backings(change->before ? change->before->backings : NULL),
                "after", json_of_backings(change->after ? change->after->backings : NULL), "lost",
                json_of_backings(change->lost), "gained", json_of_backings(change->gained)));
  if (change->before && change->before->name != item->name)
    json_object_set_new(entry, "old_name", json_of_text(change->before->name));
  return entry;
}

static json_t *json_of_items(const GPtrArray *changes) {
  json_t *items = json_array();
  EACH(const ItemChange, change, changes)
    json_array_append_new(items, json_of_item(change));
  return items;
}

static json_t *json_of_tally(Tally tally) {
  return json_pack("{s:i, s:i, s:i, s:i}", "backed_before", (int)tally.before, "backed_after",
                   (int)tally.after, "lost", (int)tally.lost, "gained", (int)tally.gained);
}

static json_t *json_of_group(const Group *group) {
  json_t *entry = json_pack("{s:o, s:i}", "group", json_of_text(group->title), "population",
                            (int)group->population);
  json_object_update_new(entry, json_of_tally(group->any));
  json_t *by_kind = json_object();
  for (BackingKind kind = 0; kind < BACKING_KIND_COUNT; kind++)
    json_object_set_new(by_kind, kinds[kind].key, json_of_tally(group->kinds[kind]));
  json_object_set_new(entry, "kinds", by_kind);
  json_object_set_new(entry, "items", json_of_items(group->changes));
  return entry;
}

static json_t *json_of_file(const GeneratedFile *file, bool is_nfc) {
  static const char *const ends[] = {"succeeded", "failed", "stopped"};
  static const char *const verdicts[] = {"identical", "equal", "differs", "uncompared"};
  const Run *const *runs = file->runs;
  json_t *entry = json_pack("{s:o, s:o, s:s?, s:s?}", "file", json_of_text(file->recipe->output),
                            "back_end", json_of_text(file->recipe->back_end), "before",
                            runs[BEFORE] ? ends[runs[BEFORE]->end] : NULL, "after",
                            runs[AFTER] ? ends[runs[AFTER]->end] : NULL);
  if (is_nfc)
    json_object_update_new(
        entry, json_pack("{s:s, s:o?, s:o}", "result", verdicts[file->sameness.verdict], "reason",
                         file->sameness.reason ? json_of_text(file->sameness.reason) : NULL,
                         "differences", json_of_texts(file->sameness.differences)));
  return entry;
}

static json_t *json_of_root(const RootReport *report, bool is_nfc) {
  json_t *groups = json_array();
  json_t *tables = json_array();
  json_t *files = json_array();
  EACH(const Group, group, report->backing.groups)
    json_array_append_new(groups, json_of_group(group));
  EACH(const TableRows, rows, report->backing.tables)
    json_array_append_new(tables, json_pack("{s:o, s:s, s:i, s:i}", "table",
                                            json_of_text(rows->table->name), "kind",
                                            kinds[rows->table->kind].key, "rows_before",
                                            (int)rows->before, "rows_after", (int)rows->after));
  EACH(const GeneratedFile, file, report->files)
    json_array_append_new(files, json_of_file(file, is_nfc));
  return json_pack("{s:o, s:b, s:o, s:o, s:o, s:o}", "root", json_of_text(report->root->path),
                   "compared", report->has_backing, "groups", groups, "tables", tables,
                   "instructions", json_of_items(report->backing.instructions), "generated", files);
}

void json_add_verification(Invocation *invocation, const Verification *verification) {
  json_t *roots = json_array();
  EACH(const RootReport, report, verification->roots)
    json_array_append_new(roots, json_of_root(report, invocation->is_nfc));
  json_object_set_new(invocation->report, "roots", roots);
  if (verification->tblgen)
    json_object_set_new(invocation->report, "tblgen", json_of_text(verification->tblgen->path));
}
