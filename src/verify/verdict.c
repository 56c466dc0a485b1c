#include "verify/verdict.h"

#include "base/patterns.h"

enum { MOST_ITEMS = 50, MOST_ERROR_LINES = 6, LONGEST_ERROR_LINE = 300 };

typedef struct {
  Arena *arena;
  const VerifyRequest *request;
  Diagnostics *diagnostics;
  unsigned limit;
  GHashTable *backed; // The names of the intrinsics that some root backs.
  GHashTable *said;   // Roots that share a folder or a file would repeat one another.
  bool rejects_base, other_rejects_base; // LLVM's tblgen does; another does.
} Judge;

// "its row in RISCVVPseudosTable"
static const char *describe(Arena *arena, const Backing *backing) {
  static const char *const kinds[] = {"table",
                                      "mapping",
                                      "its last selection pattern",
                                      "its expansion",
                                      "its custom inserter",
                                      "its last mention in C++ (weak)"};
  const char *kind = kinds[backing->kind];
  if (!backing->table && backing->value)
    return backing->count > 1 ? arena_printf(arena, "the patterns for %u forms, such as %s",
                                             backing->count, backing->value)
                              : arena_printf(arena, "its pattern for %s", backing->value);
  if (!backing->table)
    return kind;
  if (backing->column)
    return arena_printf(arena, "the cell '%s' (%s) of its row in the %s %s", backing->column,
                        backing->value, kind, backing->table);
  return arena_printf(arena, "%s in the %s %s",
                      backing->is_passive  ? "its place"
                      : backing->count > 1 ? "a row"
                                           : "its row",
                      kind, backing->table);
}

static bool is_news(const Judge *judge, const char *message) {
  return g_hash_table_add(judge->said, (char *)message);
}

static void quote_errors(const Judge *judge, const Run *run) {
  // Warnings, and the stack of a crash, would bury the cause.
  const char *cause = pattern_find(judge->arena, "(?s)^[^\\n]*\\berror:.*", run->errors, 0);
  unsigned count = 0;
  EACH_MATCH(line, "^.*\\S", cause ? cause : run->errors)
    if (count++ < MOST_ERROR_LINES)
      diag_note(judge->diagnostics, NOWHERE, TBLGEN_SAID, LONGEST_ERROR_LINE,
                match_text(judge->arena, &line, 0));
}

static void report_run(Judge *judge, const Run *run, Severity severity, const char *when) {
  const Recipe *recipe = run->recipe;
  const char *cause = pattern_find(judge->arena, "^.*\\berror:.*", run->errors, 0);
  diag(judge->diagnostics, severity, NOWHERE, TBLGEN_FAILED, recipe->root, recipe->back_end,
       run->how, when);
  if (is_news(judge, cause ? cause : run->errors))
    quote_errors(judge, run);
}

static void judge_runs(Judge *judge, const RootReport *report, const GeneratedFile *file) {
  const Run *old = file->runs[BEFORE];
  const Run *new = file->runs[AFTER];
  if (file->recipe->unread.source)
    diag_warn(judge->diagnostics, file->recipe->unread, CMAKE_VARIABLES_LEFT_OUT);
  bool old_fails = old && old->end != CHILD_SUCCEEDED;
  bool new_fails = new &&new->end != CHILD_SUCCEEDED;
  if (old_fails && old->end == CHILD_STOPPED) {
    report_run(judge, old, SEVERITY_INVALID, "on the base");
  } else if (new_fails && new->end == CHILD_STOPPED) {
    report_run(judge, new, SEVERITY_INVALID, "after the change");
  } else if (old_fails && file->recipe->is_optional && (new_fails || !new)) {
    diag_note(judge->diagnostics, NOWHERE, FAILS_ON_BOTH_SIDES, report->root->path,
              file->recipe->back_end);
  } else if (old_fails) {
    // The change may be what mends the build, but without the old rows nothing can be compared.
    bool is_fatal = new_fails || !report->has_backing;
    judge->rejects_base |= is_fatal && !file->recipe->program;
    judge->other_rejects_base |= is_fatal && file->recipe->program;
    report_run(judge, old, is_fatal ? SEVERITY_INVALID : SEVERITY_WARNING, "on the base");
  } else if (new_fails && (old || !file->recipe->is_optional)) {
    report_run(judge, new, SEVERITY_REFUSAL,
               old ? "after the change, and succeeds on the base" : "after the change");
  }
}

static void judge_sameness(const Judge *judge, const RootReport *report,
                           const GeneratedFile *file) {
  const FileSameness *sameness = &file->sameness;
  bool is_unbuilt = file->recipe->is_optional;
  for (Side side = BEFORE; side < SIDE_COUNT; side++)
    is_unbuilt &= !file->runs[side] || !file->runs[side]->packed;
  if (sameness->verdict <= FILE_EQUAL || is_unbuilt)
    return;
  diag_refuse(judge->diagnostics, NOWHERE, OUTPUT_DIFFERS, report->root->path, file->recipe->output,
              sameness_name(sameness->verdict), sameness->reason ? ": " : "",
              sameness->reason ? sameness->reason : "");
  EACH(const char, line, sameness->differences)
    diag_note(judge->diagnostics, NOWHERE, DIFFERING_LINE, line);
}

// NULL if nothing is wrong with the item.
static const char *complaint_about(const Judge *judge, const ItemChange *change, bool is_own) {
  static const char *const kinds[] = {"intrinsic", "pseudo", "instruction"};
  const Item *item = change->after;
  if (item && !change->before && is_own && !item_kinds(item) &&
      !g_hash_table_contains(judge->backed, item->name))
    return arena_printf(judge->arena, "the new %s '%s' has no backing", kinds[item->kind],
                        item->name);
  if (!item || !change->lost)
    return NULL;
  GString *text = arena_string(judge->arena);
  EACH(const Backing, lost, change->lost)
    g_string_append_printf(text, "%s%s", text->len ? ", and " : "", describe(judge->arena, lost));
  return arena_printf(judge->arena, "the %s '%s' lost %s", kinds[item->kind], item->name,
                      text->str);
}

// Some targets do not set `isPseudo` on the instructions that they lower.
static bool lost_lowering(const ItemChange *change) {
  EACH(const Backing, backing, change->lost)
    if (backing->kind == BACKING_EXPANSION || backing->kind == BACKING_INSERTER)
      return true;
  return false;
}

static void judge_items(const Judge *judge, const GPtrArray *changes, bool is_own,
                        Severity severity) {
  unsigned count = 0;
  bool has_new = false;
  bool has_deleted = false;
  EACH(const ItemChange, change, changes) {
    const char *complaint = complaint_about(judge, change, is_own);
    has_deleted |= !change->after;
    has_new |= complaint && !change->before;
    if (!complaint || !is_news(judge, complaint) || count++ >= judge->limit)
      continue;
    diag(judge->diagnostics, lost_lowering(change) ? SEVERITY_REFUSAL : severity,
         change->after->place, BACKING_CHANGED, complaint);
    if (place_compare(change->after->def, change->after->place))
      diag_note(judge->diagnostics, change->after->def, MADE_FROM_DEF);
  }
  if (count > judge->limit)
    diag_note(judge->diagnostics, NOWHERE, MORE_LIKE_THESE, count - judge->limit);
  if (has_new && has_deleted && judge->request->rules->len == 0)
    diag_note(judge->diagnostics, NOWHERE, PASS_RULES);
}

void verdict_give(const Verification *verification, const VerifyRequest *request, bool lists_all,
                  Diagnostics *diagnostics) {
  Arena *arena = diagnostics->arena;
  Judge judge = {arena,
                 request,
                 diagnostics,
                 lists_all ? G_MAXUINT : MOST_ITEMS,
                 arena_table(arena),
                 arena_string_table(arena)};
  EACH(const RootReport, report, verification->roots)
    EACH(const Group, group, report->backing.groups)
      EACH(const ItemChange, change, group->changes)
        if (item_kinds(change->after) && change->after->kind == ITEM_INTRINSIC)
          g_hash_table_add(judge.backed, (char *)change->after->name);

  EACH(const RootReport, report, verification->roots) {
    EACH(const GeneratedFile, file, report->files)
      judge_runs(&judge, report, file);
    EACH(const Group, group, report->backing.groups)
      judge_items(&judge, group->changes, group->is_own, SEVERITY_REFUSAL);
    EACH(const Item, item, report->orphaned)
      if (is_news(&judge, item->builtin))
        diag_refuse(diagnostics, item->place, BUILTIN_ORPHANED, item->builtin, item->name);
    judge_items(&judge, report->backing.instructions, false, SEVERITY_WARNING);
    EACH(const GeneratedFile, file, request->is_nfc ? report->files : NULL)
      judge_sameness(&judge, report, file);
    if (!report->has_backing && !diagnostics_failed(diagnostics))
      diag_invalid(diagnostics, NOWHERE, CANNOT_COMPARE_BACKING, report->root->path);
  }
  if (judge.other_rejects_base)
    diag_note(diagnostics, NOWHERE, NAME_OWN_GENERATOR);
  if (judge.rejects_base) {
    tblgen_advise(verification->tblgen, diagnostics);
    if (!request->is_quick)
      diag_note(diagnostics, NOWHERE, WHAT_QUICK_RUNS);
  }
}
