#include "refactor/companions.h"

#include "base/name-parts.h"
#include "base/paths.h"
#include "base/patterns.h"
#include "base/words.h"
#include "links/owners.h"
#include "links/subjects.h"
#include "program/cover.h"
#include "program/evaluations.h"
#include "refactor/follow/mirrors.h"
#include "refactor/follow/pasted.h"
#include "refactor/select/select.h"
#include "td-eval/text.h"

#include <string.h>

// If the step is applied, the search goes backwards, so that stale uses of the companions follow.
typedef struct {
  Program *program;
  const Step *step;
  const char *old, *new; // The record's name in the tree, and the other one.
  Place def;
  Plan *draft;     // What is found so far in TableGen.
  GHashTable *own; // The folds of the record's strings.
  GPtrArray *steps;
  GPtrArray *texts;  // What a text row will follow, without a step.
  GPtrArray *unlike; // The strings that are not named after it.
  const LinkHome *home;
} Family;

static void add_step(const Family *family, StepKind kind, Place place, const char *text) {
  bool is_applied = family->old != family->step->name;
  const char *word = place_intern(place);
  text = intern_string(text);
  g_ptr_array_add(family->steps, ARENA_KEEP(program_arena(family->program), Step, kind,
                                            is_applied ? text : word, is_applied ? word : text,
                                            family->step->name_place, family->step->text_place,
                                            selector_at(place), .number = family->step->number));
}

static bool carry(const Family *family, StepKind kind, Place word) {
  if (plan_touches(family->draft, word))
    return true;
  const char *text = name_carry(family->old, family->new, place_intern(word));
  if (text) {
    plan_add(family->draft, word, text);
    add_step(family, kind, word, text);
  }
  return text;
}

static const char *fold_of(const char *text, size_t length) {
  g_autoptr(GString) fold = name_fold(g_string_new(""), text, length);
  return intern_string(fold->str);
}

// Only the record's own statement counts, as a class's literal serves other records too.
static void carry_string(const Family *family, const EvRecord *def, const EvValue *string) {
  g_hash_table_add(family->own, (char *)fold_of(ev_text(string), ev_length(string)));
  Place statement = td_site_place(def->steps->site);
  bool has_own_text = false;
  bool follows = false;
  for (uint32_t i = 0; i < string->count; i++) {
    Place origin = ev_piece_origin(string->items[i]);
    if (!origin.source || !place_holds(statement, origin))
      continue;
    has_own_text = true;
    EACH_MATCH(word, "[\\w.-]+", place_intern(origin))
      follows |= carry(family, STEP_RENAME_STRING,
                       place_between(origin.source, origin.offset + (uint32_t)word.start[0],
                                     origin.offset + (uint32_t)word.end[0]));
  }
  if (has_own_text && !follows)
    list_add_once(family->unlike, intern_string(ev_text(string)));
}

static bool refers(const Family *family, const EvValue *value, const EvRecord *def) {
  EACH_MATCH(word, "\\w+", value->kind == EV_STRING ? ev_text(value) : "")
    if (g_hash_table_contains(family->own, fold_of(ev_text(value) + word.start[0],
                                                   (size_t)(word.end[0] - word.start[0]))))
      return true;
  for (uint32_t i = 0; (value->kind == EV_LIST || value->kind == EV_DAG) && i < value->count; i++)
    if (refers(family, value->items[i], def))
      return true;
  return value == def->self;
}

// `HasVis2` is named like `FeatureVis` too, but has nothing of it.
static bool is_related(const Family *family, const EvRecord *def, const EvRecord *other) {
  if (!place_is(ev_step_place(other->steps), ev_text(other->name)) ||
      !name_carry(family->old, family->new, ev_text(other->name)))
    return false;
  for (uint32_t position = 0; position < other->shape->fields->len; position++)
    if (refers(family, other->values[position], def))
      return true;
  return false;
}

static void find_in_record(const LinkSpelling *spelling, const Family *family) {
  const LinkSubject *subject = spelling->subject;
  const EvRecord *def = spelling->row->instances_of ? subject->item->pointer : subject->def;
  if (def != subject->def && !is_related(family, subject->def, def))
    return;
  for (guint i = 0; i < spelling->inputs->len; i++) {
    const EvValue *string = g_array_index(spelling->inputs, LinkInput, i).string;
    if (string == def->name)
      carry(family, STEP_RENAME, ev_step_place(def->steps));
    else if (string)
      carry_string(family, def, string);
  }
}

// Its first declaration in the file, or else its entry in a list.
static void add_declared(const Family *family, const Source *source, const char *name,
                         const char *text) {
  Program *program = family->program;
  const char *path = source->path;
  EACH(const CxxSighting, sighting, cxx_index_outline(program_cxx(program), source, name))
    if (sighting->role == ROLE_UNDECLARED && cxx_declares_nonlocal(sighting)) {
      add_step(family, STEP_RENAME, sighting->place, text);
      return;
    }
  const SymbolGroup *entry =
      cxx_is_fragment(path) ? pasted_arguments(program, name, &(Selector){path}) : NULL;
  if (entry)
    add_step(family, STEP_RENAME, group_place(entry), text);
}

static bool is_targets(const Family *family, const char *path) {
  const Owners *owners = owners_of(family->program);
  return !family->home->target || !owners_has_others(owners, family->home) ||
         owners_by_path(owners, family->home, path) == OWNED;
}

// A def of another root that has the string, if one of its words names the target:
//   def mvis : Flag<["-"], "mvis">, Group<m_sparc_Features_Group>;
static void add_quoted(const Family *family, const Source *source, const char *name,
                       const char *text) {
  g_autoptr(Arena) scratch = arena_new();
  EACH(const Place, word, word_places(scratch, source_whole(source), name)) {
    const TdFile *file =
        place_is_quoted(*word) ? td_project_file(program_td(family->program), source) : NULL;
    const TdNode *def = file ? td_enclosing(td_node_at(file, word->offset), TD_DEF) : NULL;
    if (!def || !is_targets(family, pattern_replace(scratch, "[^A-Za-z0-9]+",
                                                    place_copy(scratch, td_place(file, def)), "/")))
      continue;
    add_step(family, STEP_RENAME_STRING, *word, text);
    const TdNode *own = td_child(def, TD_AS_NAME);
    const char *own_text = own ? name_carry(name, text, td_name(file, def)) : NULL;
    if (own_text)
      add_step(family, STEP_RENAME, td_place(file, own),
               pattern_replace(program_arena(family->program), "\\W", own_text, "_"));
  }
}

// The row's spelling as it will be; NULL if it stays.
static const char *drafted(const Family *family, const LinkSpelling *spelling) {
  g_autoptr(GString) text = g_string_new("");
  return template_fill(spelling->template, spelling->subject, (LinkView){family->draft}, text,
                       NULL) &&
                 !g_string_equal(text, spelling->text)
             ? intern_string(text->str)
             : NULL;
}

static void find_in_files(const LinkSpelling *spelling, const Family *family) {
  Program *program = family->program;
  const char *name = intern_string(spelling->text->str);
  const char *text = drafted(family, spelling);
  for (Language language = LANGUAGE_TABLEGEN; text && language <= LANGUAGE_CXX; language++)
    EACH(const char, path, program_paths(program, name, language)) {
      const Source *source = globs_match(spelling->row->files, path) && !path_is_test(path)
                                 ? snapshot_read(program_snapshot(program), path)
                                 : NULL;
      if (source && language == LANGUAGE_TABLEGEN)
        add_quoted(family, source, name, text);
      else if (source && is_word(name) && is_word(text) && is_targets(family, path))
        add_declared(family, source, name, text);
    }
}

static void find(const LinkSpelling *spelling, void *context) {
  const Family *family = context;
  const char *name = spelling->row->needs_together ? intern_string(spelling->text->str) : NULL;
  if (name && drafted(family, spelling) && program_paths(family->program, name, LANGUAGE_CXX)->len)
    list_add_once(family->texts, name);
  else if (!name)
    (spelling->row->files ? find_in_files : find_in_record)(spelling, family);
}

// Those with `files` come last, as they are spelled from what the others have found.
static GPtrArray *rows_for(Program *program, const TdRecord *record, bool are_far) {
  GPtrArray *rows = arena_list(program_arena(program));
  EACH(LinkRow, row, program_link_table(program)->rows)
    if ((row->kind == LINK_COMPANION || row->needs_together) &&
        (row->files || row->needs_together) == are_far && subjects_include(row, record))
      g_ptr_array_add(rows, row);
  return rows;
}

// With `is_quick`, other files are searched only if the record has nothing to show.
static void find_by_rows(Family *family, bool is_quick) {
  Program *program = family->program;
  g_autoptr(Arena) scratch = arena_new();
  GPtrArray *sources = arena_list(scratch);
  g_ptr_array_add(sources, (Source *)family->def.source);
  const GPtrArray *roots = program_affected_roots(program, sources);
  const TdRoot *root =
      roots->len ? uncovered(scratch, roots, covers_of_roots(program, roots))->pdata[0] : NULL;
  const TdDecl *decl = root ? g_hash_table_lookup(root->globals, family->old) : NULL;
  if (!decl || !decl->record)
    return;
  const GPtrArray *rows[] = {rows_for(program, decl->record, false),
                             rows_for(program, decl->record, true)};
  const Evaluation *evaluation = rows[0]->len || rows[1]->len
                                     ? evaluation_of(program, scratch, root, TRACE_ALL)->evaluation
                                     : NULL;
  const EvRecord *def = evaluation ? ev_find_def(evaluation, family->old) : NULL;
  for (size_t i = 0; def && i < G_N_ELEMENTS(rows) && !(is_quick && family->steps->len); i++) {
    family->home = home_of(program, root, evaluation);
    subjects_spell_def(evaluation, family->home, rows[i], def, find, family);
  }
}

// The one def that the step picks, or whose mirror it picks; NULL if there is no such.
static const Occurrence *def_of(Program *program, const char *name, const Selector *selector) {
  const GPtrArray *picked = select_declarations(program, name, selector).declarations;
  const Occurrence *found = NULL;
  EACH(const Occurrence, def,
       picked->len ? program_usage(program, name, LANGUAGE_TABLEGEN)->occurrences : NULL) {
    bool is_picked =
        def->kind == KIND_DEF && !*def->scope && g_ptr_array_find((GPtrArray *)picked, def, NULL);
    EACH(const CxxSighting, mirror, is_picked ? NULL : mirrors_of(program, def))
      EACH(const Occurrence, declaration, picked)
        is_picked |= place_compare(declaration->place, mirror->place) == 0;
    if (is_picked && found && found->symbol != def->symbol)
      return NULL;
    found = is_picked ? def : found;
  }
  return found;
}

static Family family_of(Program *program, const Step *step, const Occurrence *def) {
  Arena *arena = program_arena(program);
  bool is_applied = !place_is(def->place, step->name);
  Family family = {.program = program,
                   .step = step,
                   .old = is_applied ? step->text : step->name,
                   .new = is_applied ? step->name : step->text,
                   .def = def->place,
                   .draft = plan_new(arena),
                   .own = arena_table(arena),
                   .steps = arena_list(arena),
                   .texts = arena_list(arena),
                   .unlike = arena_list(arena)};
  plan_add(family.draft, def->place, family.new);
  return family;
}

// A step of the user's own says what a companion becomes.
static bool is_stated(const Rule *rule, const Step *companion, const Step *main) {
  EACH(const Step, step, rule->steps)
    if (step != main && step->kind == companion->kind && step->name == companion->name)
      return true;
  return false;
}

static void expand(Program *program, const Rule *rule, const Step *step, GPtrArray *steps) {
  Diagnostics *diagnostics = program_diagnostics(program);
  const Occurrence *def = def_of(program, step->name, &step->selector);
  def = def ? def : def_of(program, step->text, &step->selector);
  Step *plain = step_keep(program_arena(program), *step);
  g_ptr_array_add(steps, plain);
  bool has_any = false;
  if (def) {
    Family family = family_of(program, step, def);
    EACH(const CxxSighting, mirror, mirrors_of(program, def)) {
      plain->selector = selector_at(def->place);
      add_step(&family, STEP_RENAME, mirror->place, family.new);
    }
    find_by_rows(&family, false);
    EACH(Step, companion, family.steps)
      if (!is_stated(rule, companion, step))
        g_ptr_array_add(steps, companion);
    has_any = family.steps->len || family.texts->len;
    EACH(const char, text, family.unlike)
      diag_note(diagnostics, def->place, COMPANION_UNLIKE, text, family.old);
  }
  if (!has_any && rule->steps->len == 1)
    diag_note(diagnostics, NOWHERE, NO_COMPANIONS, step->name);
}

const Rule *companions_expand(Program *program, const Rule *rule) {
  GPtrArray *steps = arena_list(program_arena(program));
  EACH(Step, step, rule->steps) {
    program_diagnostics(program)->step = step->number;
    if (step->is_together)
      expand(program, rule, step, steps);
    else
      g_ptr_array_add(steps, step);
  }
  return lists_equal(steps, rule->steps) ? rule
                                         : rule_with_steps(program_arena(program), rule, steps);
}

void companions_offer(Program *program, const Rule *rule) {
  const Step *step = rule->steps->len == 1 ? rule->steps->pdata[0] : NULL;
  if (!step || step->kind != STEP_RENAME || step->name_place.source ||
      program_settings(program)->is_hasty || !select_may_pick(&step->selector, LANGUAGE_TABLEGEN))
    return;
  const Occurrence *def = def_of(program, step->name, &step->selector);
  if (!def)
    return;
  Family family = family_of(program, step, def);
  find_by_rows(&family, true);
  GString *list = arena_string(program_arena(program));
  EACH(const Step, companion, family.steps)
    g_string_append_printf(list, companion->kind == STEP_RENAME ? "%s%s" : "%s\"%s\"",
                           list->len ? ", " : "", companion->name);
  EACH(const char, text, family.texts)
    g_string_append_printf(list, "%s%s", list->len ? ", " : "", text);
  if (list->len)
    diag_note(program_diagnostics(program), NOWHERE, COMPANIONS_OFFERED, select_together_text(step),
              step->name, list->str);
}
