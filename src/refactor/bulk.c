#include "refactor/bulk.h"

#include "base/parallel.h"
#include "base/paths.h"
#include "base/patterns.h"
#include "base/regex.h"
#include "base/words.h"
#include "program/evaluations.h"
#include "refactor/rename/stages.h"
#include "refactor/select/select.h"
#include "td-eval/text.h"

#include <string.h>

// NULL if the word is to stay. A step that adds a prefix or a suffix passes over what has it.
static const char *new_name(Arena *arena, const Step *step, const char *word) {
  if (!g_regex_match(step->regex, word, 0, NULL))
    return NULL;
  const char *new = intern_string(regex_replace(arena, step->regex, word, step->text));
  const char *within = strstr(new, word);
  if (!within)
    return new;
  size_t prefix = (size_t)(within - new);
  size_t added = strlen(new) - strlen(word);
  bool has_them = strlen(word) > added && !strncmp(word, new, prefix) &&
                  g_str_has_suffix(word, within + strlen(word));
  return has_them ? NULL : new;
}

static Step *plain_step(Arena *arena, const Step *model, const char *name, const char *text) {
  return ARENA_KEEP(arena, Step, STEP_RENAME, name, text, model->name_place, model->text_place,
                    model->selector, .is_together = model->is_together, .number = model->number);
}

const Rule *bulk_for_words(Arena *arena, const Rule *rule, const GPtrArray *words) {
  Rule *plain = rule_with_steps(arena, rule, arena_list(arena));
  EACH(Step, step, rule->steps) {
    if (!step->regex)
      g_ptr_array_add(plain->steps, step);
    EACH(const char, word, step->regex ? words : NULL) {
      const char *new = new_name(arena, step, word);
      if (new)
        g_ptr_array_add(plain->steps, plain_step(arena, step, word, new));
    }
  }
  return plain;
}

typedef struct {
  const GRegex *regex;
  const char *prefix; // Every match starts with it.
  GHashTable *words;
  GMutex lock;
} Scan;

static void scan_file(const char *path, const char *text, size_t length, void *context) {
  Scan *scan = context;
  g_autoptr(Arena) arena = arena_new();
  GHashTable *seen = arena_string_table(arena);
  size_t needed = strlen(scan->prefix);
  (void)path;
  for (size_t start = 0, end = 0; end < length; start = ++end) {
    while (is_word_char(text[end]))
      end++;
    if (end == start || strncmp(text + start, scan->prefix, needed) != 0)
      continue;
    char *word = arena_strndup(arena, text + start, end - start);
    if (g_hash_table_add(seen, word) && g_regex_match(scan->regex, word, 0, NULL)) {
      HOLD_LOCK(&scan->lock);
      g_hash_table_add(scan->words, (char *)intern_string(word));
    }
  }
}

static void add_words(Program *program, const Step *step, GHashTable *words) {
  Arena *arena = program_arena(program);
  GPtrArray *paths = arena_list(arena);
  for (Language language = LANGUAGE_TABLEGEN; language <= LANGUAGE_CXX; language++)
    EACH(char, path,
         select_may_pick(&step->selector, language)
             ? snapshot_files_in(program_snapshot(program), language)
             : NULL)
      if (language == LANGUAGE_TABLEGEN || step->selector.file || !path_is_test_input(path))
        g_ptr_array_add(paths, path);
  const char *prefix = pattern_find(arena, "\\A(?!.*\\|)\\^?(\\w*)(?![*?{])", step->name, 1);
  snapshot_scan(program_snapshot(program), "Searching", paths, scan_file,
                &(Scan){step->regex, prefix ? prefix : "", words});
}

GPtrArray *bulk_words(Program *program, const Rule *rule) {
  GHashTable *words = arena_table(program_arena(program));
  EACH(const Step, step, rule->steps)
    if (step->regex)
      add_words(program, step, words);
  return table_keys(program_arena(program), words);
}

static GHashTable *words_in(Arena *arena, Snapshot *snapshot, const GPtrArray *paths) {
  GHashTable *words = arena_table(arena);
  EACH(const char, path, paths) {
    g_autoptr(Arena) scratch = arena_new();
    const Source *source =
        language_of(path) == LANGUAGE_TEXT ? NULL : snapshot_read(snapshot, path);
    EACH(const Place, word, source ? word_places_among(scratch, source, NULL) : NULL)
      g_hash_table_add(words, (char *)place_intern(*word));
  }
  return words;
}

GPtrArray *bulk_for_change(Arena *arena, const GPtrArray *rules, Snapshot *before,
                           Snapshot *after) {
  const GPtrArray *paths = rules->len ? snapshot_differences(before, after) : NULL;
  const GPtrArray *old = table_keys(arena, words_in(arena, before, paths));
  GHashTable *new = words_in(arena, after, paths);
  GPtrArray *plain = arena_list(arena);
  EACH(const Rule, rule, rules) {
    Rule *own = rule_with_steps(arena, rule, arena_list(arena));
    EACH(Step, step, bulk_for_words(arena, rule, old)->steps)
      if (g_hash_table_contains(new, step->text) || g_ptr_array_find(rule->steps, step, NULL))
        g_ptr_array_add(own->steps, step);
    g_ptr_array_add(plain, own);
  }
  return plain;
}

// The words of the files that `at` names; NULL without it. Binding a name elsewhere is wasted.
static GHashTable *words_at(Program *program, const Selector *selector) {
  g_autoptr(GPtrArray) paths =
      selector->file ? snapshot_find(program_snapshot(program), selector->file) : NULL;
  return paths ? words_in(program_arena(program), program_snapshot(program), paths) : NULL;
}

// A regex takes operand labels only if it is asked to.
static Selection select_for(Program *program, const Step *model, const char *name) {
  return (!model->regex || model->selector.kind ? select_renamable : select_declarations)(
      program, name, &model->selector);
}

static void add_symbols(Program *program, const Step *model, Step *step, Selection selection,
                        GPtrArray *steps) {
  const GPtrArray *groups =
      model->takes_all ? select_groups(program, step, step->name, selection) : NULL;
  if (!groups || groups->len < 2)
    g_ptr_array_add(steps, step);
  EACH(const SymbolGroup, group, groups && groups->len > 1 ? groups : NULL) {
    Step *own = plain_step(program_arena(program), step, step->name, step->text);
    own->selector = select_pin(program, group);
    g_ptr_array_add(steps, own);
  }
}

static const char *result_pattern(Arena *arena, const Step *step) {
  return pattern_replace(arena, "\\\\[luLUE]",
                         pattern_replace(arena, "\\\\(\\d|g<\\w+>)", step->text, ".*"), "");
}

// For the names that the replacement could have made. May be NULL.
static const GRegex *result_regex(Arena *arena, const Step *step) {
  return regex_compile(arena, result_pattern(arena, step), true, NOWHERE, diagnostics_new(arena));
}

static bool has_result(Program *program, const Step *step) {
  Arena *arena = program_arena(program);
  Step result = *step;
  result.name = result_pattern(arena, step);
  result.regex = result_regex(arena, step);
  GHashTable *words = arena_table(arena);
  GHashTable *near = words_at(program, &step->selector);
  if (result.regex)
    add_words(program, &result, words);
  EACH(const char, word, table_keys(arena, words))
    if ((!near || g_hash_table_contains(near, word)) &&
        select_for(program, step, word).declarations->len)
      return true;
  return false;
}

// Whether the name may be left over from a symbol that is gone. One that other symbols have is not.
static bool may_dangle(Program *program, const Step *step) {
  for (Language language = LANGUAGE_TABLEGEN; language <= LANGUAGE_CXX; language++)
    EACH(const Occurrence, use,
         select_may_pick(&step->selector, language)
             ? program_usage(program, step->name, language)->occurrences
             : NULL)
      if (use->role == ROLE_UNDECLARED)
        return true;
  return false;
}

typedef struct {
  Program *program;
  const Step *model;
  GHashTable *written; // The tokens that the regex renames for their own sake.
  GHashTable *taken;   // A computed name with the file that makes it.
  GPtrArray *steps;
  bool has_result;
} ComputedSearch;

static bool is_selected(const ComputedSearch *search, const EvRecord *def) {
  bool is_in_file = false;
  for (const EvStep *step = def->steps; step; step = step->inner)
    is_in_file |= select_matches_file(&search->model->selector, ev_step_place(step));
  for (uint32_t i = 0; i < def->name->count; i++) {
    Place origin = ev_piece_origin(def->name->items[i]);
    if (origin.source && g_hash_table_contains(search->written, place_intern(origin)))
      return false;
  }
  return is_in_file && program_owns(search->program, ev_step_place(def->steps));
}

static void add_computed(const TdRoot *root, const Evaluation *evaluation, void *context) {
  ComputedSearch *search = context;
  Arena *arena = program_arena(search->program);
  g_autoptr(Arena) scratch = arena_new();
  const GRegex *result = result_regex(scratch, search->model);
  guint known = search->steps->len;
  EACH(const EvRecord, def, evaluation ? evaluation->defs : NULL) {
    if (def->is_anonymous)
      continue;
    search->has_result =
        search->has_result ||
        (result && g_regex_match(result, ev_text(def->name), 0, NULL) && is_selected(search, def));
    const char *new = new_name(scratch, search->model, ev_text(def->name));
    const char *old = new ? intern_string(ev_text(def->name)) : NULL;
    if (new == old || g_hash_table_contains(root->globals, old) || !is_selected(search, def))
      continue;
    Step *step = plain_step(arena, search->model, old, new);
    step->selector = (Selector){ev_step_place(def->steps).source->path};
    if (g_hash_table_add(search->taken, arena_printf(arena, "%s %s", old, step->selector.file)))
      g_ptr_array_add(search->steps, step);
  }
  // Each of those steps will read the evaluation again.
  if (search->steps->len > known)
    evaluation_at_hand(search->program, arena, root);
}

// Returns whether a record has a name that the replacement could have made.
static bool expand_computed(Program *program, const Step *model, GPtrArray *steps, guint first) {
  Arena *arena = program_arena(program);
  ComputedSearch search = {program, model, arena_table(arena), arena_string_table(arena), steps};
  for (guint i = first; i < steps->len; i++)
    g_hash_table_add(search.written, (char *)((const Step *)steps->pdata[i])->name);
  if (computed_may_select(&model->selector))
    traced_each(program, traced_roots_for(program, NULL, model->selector.file), add_computed,
                &search);
  return search.has_result;
}

static void expand_regex(Program *program, const Step *model, GPtrArray *steps) {
  Arena *arena = program_arena(program);
  GHashTable *words = arena_table(arena);
  GHashTable *near = words_at(program, &model->selector);
  GPtrArray *candidates = arena_list(arena);
  add_words(program, model, words);
  EACH(const char, word, table_keys(arena, words)) {
    const char *new = new_name(arena, model, word);
    if (!new || new == word ||
        (near && !g_hash_table_contains(near, word) && !g_hash_table_contains(near, new)))
      continue;
    g_ptr_array_add(candidates, plain_step(arena, model, word, new));
    program_expect(program, word);
    program_expect(program, new);
  }
  guint known = steps->len;
  EACH(Step, step, candidates) {
    Selection old = select_for(program, model, step->name);
    if (old.declarations->len)
      add_symbols(program, model, step, old, steps);
    else if (may_dangle(program, step) && select_for(program, model, step->text).declarations->len)
      g_ptr_array_add(steps, step);
  }
  bool has_computed_result = expand_computed(program, model, steps, known);
  if (steps->len > known)
    return;
  if (has_computed_result || has_result(program, model))
    diag_note(program_diagnostics(program), NOWHERE, ALREADY_APPLIED, model->name, model->text);
  else
    diag_refuse(program_diagnostics(program), model->name_place, REGEX_MATCHES_NOTHING, model->name,
                model->selector.file || model->selector.scope || model->selector.kind
                    ? " that is selected"
                    : "");
}

const Rule *bulk_expand(Program *program, const Rule *rule) {
  Rule *plain = rule_with_steps(program_arena(program), rule, arena_list(program_arena(program)));
  EACH(Step, step, rule->steps) {
    program_diagnostics(program)->step = step->number;
    if (step->regex)
      expand_regex(program, step, plain->steps);
    else if (step->kind == STEP_RENAME && step->takes_all)
      add_symbols(program, step, step, select_for(program, step, step->name), plain->steps);
    else
      g_ptr_array_add(plain->steps, step);
  }
  return plain;
}
