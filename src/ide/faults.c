#include "ide/faults.h"

#include "base/words.h"
#include "check/check.h"
#include "ide/project-parts.h"

enum { MOST_FAULTS = 100 };

static const char *nearest_among(Arena *arena, GHashTable *names, const char *word) {
  GPtrArray *choices = table_keys(arena, names);
  g_ptr_array_add(choices, NULL);
  const char *nearest = word_nearest(word, (const char *const *)choices->pdata);
  return nearest == word ? NULL : nearest;
}

// A value may be a record whose name is computed, which only the evaluation can tell.
static IdeFault *unknown_name(const IdeView *view, TdSite name) {
  const TdNode *parent = td_parent(name.node);
  const TdRoot *root = view->root;
  const char *kind = "class";
  GHashTable *names = root->classes;
  if (name.node->role != TD_AS_NAME && name.node->role != TD_AS_TYPE)
    return NULL;
  if (parent->kind == TD_ACCESS || parent->kind == TD_NAMED_ARGUMENT)
    return NULL;
  if (parent->kind == TD_ASSIGNMENT) {
    kind = "field";
    names = root->fields;
  } else if (parent->kind == TD_PARENT && td_parent(parent)->kind != TD_DEF &&
             td_parent(parent)->kind != TD_CLASS) {
    kind = "multiclass";
    names = root->multiclasses;
  }
  return ARENA_KEEP(
      view->arena, IdeFault, td_site_place(name),
      arena_printf(view->arena, "no %s named '%s' is defined at this point", kind, name.node->text),
      "unknown-name", .fix = nearest_among(view->arena, names, name.node->text));
}

static void add_unknown_names(const IdeView *view, const TdUnit *unit, GPtrArray *faults) {
  const TdNode *nodes = unit->file->nodes;
  for (uint32_t i = 0; i < nodes->size && faults->len < MOST_FAULTS; i++) {
    IdeFault *fault = unit->slots[i] && unit->slots[i]->kind == TD_MEANS_NOTHING &&
                              !td_is_skipped(unit, nodes[i].start)
                          ? unknown_name(view, (TdSite){unit, &nodes[i]})
                          : NULL;
    if (fault)
      g_ptr_array_add(faults, fault);
  }
}

// A broken statement or a missing file takes declarations away, whose uses are not at fault.
void ide_faults_of_binding(const IdeView *view, GPtrArray *faults) {
  EACH(const TdFault, fault, view->root->faults)
    if (faults->len < MOST_FAULTS)
      g_ptr_array_add(faults,
                      ARENA_KEEP(view->arena, IdeFault, fault->place, fault->message, "syntax"));
  EACH(const TdUnit, unit, view->root->faults->len ? NULL : view->root->units)
    add_unknown_names(view, unit, faults);
}

// These are kept for each root, as the evaluation itself is only kept for one.
static void *make_faults(Arena *arena, void *context) {
  const IdeView *view = context;
  store_keep(workspace_store(view->question->project->bound), arena, view->root);
  Diagnostics *faults = diagnostics_new(arena);
  diagnostics_append(faults, ide_evaluate(view)->faults);
  return faults;
}

void ide_faults_of_evaluation(const IdeView *view, GPtrArray *faults) {
  Arena *arena = view->arena;
  GArray *key = store_key(arena, STORED_FAULTS);
  store_key_add(key, (uintptr_t)view->root);
  const Diagnostics *found = store_get(workspace_store(view->question->project->bound), arena, key,
                                       make_faults, (IdeView *)view, view->question->request);
  IdeFault *last = NULL;
  EACH(Diagnostic, diagnostic, found->items) {
    if (diagnostic->severity == SEVERITY_NOTE && last)
      g_ptr_array_add(last->notes, diagnostic);
    if (diagnostic->severity == SEVERITY_NOTE || !diagnostic->place.source)
      continue;
    last = ARENA_KEEP(arena, IdeFault, diagnostic->place, diagnostic->message, "evaluation",
                      diagnostic->severity == SEVERITY_WARNING, .notes = arena_list(arena));
    const char *word = place_copy(arena, diagnostic->place);
    if (is_word(word) && !g_hash_table_contains(view->root->globals, intern_string(word)))
      last->fix = nearest_among(arena, view->root->globals, word);
    g_ptr_array_add(faults, last);
  }
}

void ide_faults_of_check(const IdeQuestion *question, GPtrArray *faults) {
  Arena *arena = question->arena;
  const IdeProject *project = question->project;
  Diagnostics *diagnostics = request_diagnostics(question->request);
  const Settings *settings = workspace_settings(project->whole);
  GPtrArray *paths = arena_list(arena);
  EACH(const Source, buffer, question->buffers)
    if (*buffer->path != '/' && language_of(buffer->path) != LANGUAGE_TEXT)
      g_ptr_array_add(paths, (char *)buffer->path);
  if (paths->len == 0 || !ide_project_is_sound(question))
    return;
  CheckQuery query = {project->tree, *settings,
                      project->options->load_rules(project->tree, settings, diagnostics), paths,
                      .buffers = question->buffers};
  query.settings.is_frugal = true;
  const GPtrArray *problems =
      diagnostics_failed(diagnostics) ? NULL : check(question->request, &query);
  EACH(const Problem, problem, diagnostics_failed(diagnostics) ? NULL : problems) {
    const char *guess = place_is(problem->place, problem->name) ? problem->successor : NULL;
    g_ptr_array_add(faults,
                    ARENA_KEEP(arena, IdeFault, problem->place,
                               arena_take(arena, problem_message(problem)),
                               problem_kind_id(problem->kind), problem->kind == PROBLEM_COMMENT,
                               problem->fix ? problem->fix : guess, problem->fix != NULL));
  }
}
