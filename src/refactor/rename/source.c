// From a generated name back to the token that it is made from, so that a step can start from it:
//   def GPR : RegisterClass<...>;                `GPRRegClass` to `IntRegClass` renames `GPR`

#include "refactor/rename/stages.h"

#include "base/paths.h"
#include "base/patterns.h"
#include "cxx/names.h"
#include "links/fragments.h"
#include "links/subjects.h"
#include "program/evaluations.h"
#include "refactor/select/select.h"
#include "td-eval/text.h"

#include <string.h>

typedef struct {
  Place token;
  const char *text; // What it must become; NULL if nothing gives the wanted name.
  const char *record, *link;
} Origin;

typedef struct {
  Program *program;
  const Selector *selector;
  const char *name, *wanted; // `wanted` is NULL when any token will do.
  LinkHome *home;
  GString *text;
  GArray *inputs;
  GPtrArray *origins;
} OriginSearch;

static char *as_it_is(const char *text) { return g_strdup(text); }
static char *lower(const char *text) { return g_ascii_strdown(text, -1); }

static char *uncapital(const char *text) {
  return g_strdup_printf("%c%s", g_ascii_tolower(*text), text + 1);
}

static char *snake(const char *text) {
  GString *words = g_string_new("");
  for (const char *at = text; *at; at++)
    g_string_append_printf(words, "%s%c", at > text && g_ascii_isupper(*at) ? "_" : "",
                           g_ascii_tolower(*at));
  return g_string_free(words, false);
}

static char *capital(const char *text) {
  return g_strdup_printf("%c%s", g_ascii_toupper(*text), text + 1);
}

// The ways in which a token may spell what a hole shows.
static char *(*const styles[])(const char *) = {as_it_is, uncapital, capital, snake, lower};

// What the holes of the glob stand for in `name`; NULL if it does not fit.
static char *core_of(const char *glob, const char *name) {
  size_t head = strcspn(glob, "*");
  size_t tail = glob[head] ? strlen(strrchr(glob, '*') + 1) : 0;
  return glob_matches(glob, name) && head + tail < strlen(name)
             ? g_strndup(name + head, strlen(name) - head - tail)
             : NULL;
}

// A row with a macro spells only what follows the host's prefix.
static const char *own_part(const LinkRow *row, const char *name) {
  const char *mark = row->macro ? strchr(name, '_') : NULL;
  return mark ? mark + 1 : name;
}

static const char *text_for(const OriginSearch *search, const LinkRow *row,
                            const LinkTemplate *spelling, const LinkSubject *subject, Place token) {
  const char *wanted = own_part(row, search->wanted);
  g_autofree char *old = core_of(template_glob(spelling), own_part(row, search->name));
  g_autofree char *new = core_of(template_glob(spelling), wanted);
  g_autoptr(Arena) scratch = arena_new();
  for (size_t i = 0; old && new &&i < G_N_ELEMENTS(styles); i++) {
    GString *text = g_string_append(arena_string(scratch), place_intern(token));
    g_string_replace(text, arena_take(scratch, styles[i](old)), arena_take(scratch, styles[i](new)),
                     1);
    Plan *trial = plan_new(scratch);
    plan_add(trial, token, text->str);
    GString *result = arena_string(scratch);
    if (template_fill(spelling, subject, (LinkView){trial}, result, NULL) &&
        !strcmp(result->str, wanted))
      return intern_string(text->str);
  }
  return NULL;
}

static bool is_picked(const OriginSearch *search, const LinkRow *row, const LinkSubject *subject) {
  Program *program = search->program;
  const Selector *selector = search->selector;
  bool is_in_scope = !selector->scope || !strcmp(selector->scope, ev_text(subject->def->name));
  EACH(const char, scope,
       is_in_scope ? NULL : subjects_scopes(program_arena(program), row, subject))
    is_in_scope |= glob_matches(cxx_scope_tail(scope), cxx_scope_tail(selector->scope));
  if (row->macro &&
      !g_ptr_array_find(home_pasted_names(program, search->home, row, search->text->str),
                        search->name, NULL))
    return false;
  if (!selector->file || language_of(selector->file) != LANGUAGE_CXX)
    return is_in_scope;
  g_autoptr(GPtrArray) files = snapshot_find(program_snapshot(program), selector->file);
  EACH(const char, path, files)
    if (home_serves(program, search->home, row, path))
      return is_in_scope;
  return false;
}

static void add_origin(OriginSearch *search, const LinkRow *row, const LinkTemplate *spelling,
                       const LinkSubject *subject) {
  Origin best = {NOWHERE, NULL, intern_string(ev_text(subject->def->name)), row->id};
  for (guint i = 0; i < search->inputs->len && !best.text; i++) {
    const EvValue *string = g_array_index(search->inputs, LinkInput, i).string;
    for (uint32_t piece = 0; string && piece < string->count && !best.text; piece++) {
      Place token = ev_piece_origin(string->items[piece]);
      best.text =
          token.source && search->wanted ? text_for(search, row, spelling, subject, token) : NULL;
      best.token = best.text || token.length > best.token.length ? token : best.token;
    }
  }
  const Selector *selector = search->selector;
  if (!best.token.source || (selector->file && language_of(selector->file) == LANGUAGE_TABLEGEN &&
                             !select_matches_file(selector, best.token)))
    return;
  EACH(const Origin, known, search->origins)
    if (place_compare(known->token, best.token) == 0)
      return;
  g_ptr_array_add(search->origins, arena_copy(program_arena(search->program), &best, sizeof best));
}

static void try_subject(const LinkRow *row, const LinkSubject *subject, void *context) {
  OriginSearch *search = context;
  EACH(const LinkTemplate, spelling, row->spellings)
    if (template_fill(spelling, subject, (LinkView){0}, search->text, search->inputs) &&
        !strcmp(search->text->str, own_part(row, search->name)) && is_picked(search, row, subject))
      add_origin(search, row, spelling, subject);
}

static void try_root(const TdRoot *root, const Evaluation *evaluation, void *context) {
  OriginSearch *search = context;
  Program *program = search->program;
  if (!evaluation)
    return;
  search->home = home_of(program, root, evaluation);
  subjects_each(evaluation, search->home,
                subjects_rows(program_arena(program), program_link_table(program), LINK_GENERATED,
                              LINK_MEMBER),
                try_subject, search);
}

// The TableGen files that have what is left of the name without some row's affixes.
static GPtrArray *likely_sources(Program *program, const char *name) {
  Arena *arena = program_arena(program);
  GPtrArray *cores = arena_list(arena);
  EACH(const LinkRow, row,
       subjects_rows(arena, program_link_table(program), LINK_GENERATED, LINK_MEMBER))
    EACH(const LinkTemplate, spelling, row->spellings) {
      g_autofree char *core = core_of(template_glob(spelling), own_part(row, name));
      for (size_t i = 0; core && i < G_N_ELEMENTS(styles); i++)
        list_add_once(cores, intern_string(arena_take(arena, styles[i](core))));
    }
  GPtrArray *sources = arena_list(arena);
  EACH(const char, path, snapshot_files_in(program_snapshot(program), LANGUAGE_TABLEGEN)) {
    const Source *source =
        path_is_test(path) ? NULL : snapshot_read(program_snapshot(program), path);
    EACH(const char, core, source ? cores : NULL)
      for (const char *at = source->text; (at = strstr(at, core)); at++)
        if (!g_ascii_isalnum(at[strlen(core)]) && (at == source->text || !g_ascii_isalnum(at[-1])))
          list_add_once(sources, source);
  }
  return sources;
}

// A method that only `extraClassDeclaration` declares is made from its own word.
static void add_declared_in_code(OriginSearch *search) {
  Program *program = search->program;
  GPtrArray *names = arena_list(program_arena(program));
  g_ptr_array_add(names, (char *)search->name);
  fragments_gather(program, names, NULL);
  GHashTable *seen = place_table(program_arena(program));
  EACH(const Fragment, word, fragments_of(program, search->name)) {
    const Selector *selector = search->selector;
    if (word->row && word->row->declares && !word->is_assembled &&
        cxx_declares_nonlocal(word->sighting) && select_matches_file(selector, word->place) &&
        (!selector->scope || cxx_scope_is_among(selector->scope, word->classes)) &&
        g_hash_table_add(seen, (Place *)&word->place))
      g_ptr_array_add(search->origins,
                      ARENA_KEEP(program_arena(program), Origin, word->place, search->wanted,
                                 word->sighting->scope, word->row->id));
  }
}

static GPtrArray *origins_of(Program *program, const Selector *selector, const char *name,
                             const char *wanted) {
  g_autoptr(GArray) inputs = g_array_new(false, false, sizeof(LinkInput));
  OriginSearch search = {program, selector,
                         name,    wanted,
                         NULL,    arena_string(program_arena(program)),
                         inputs,  arena_list(program_arena(program))};
  if (name && program_paths(program, name, LANGUAGE_CXX)->len)
    traced_each(program, program_affected_roots(program, likely_sources(program, name)), try_root,
                &search);
  if (name && program_paths(program, name, LANGUAGE_TABLEGEN)->len)
    add_declared_in_code(&search);
  GPtrArray *on_line = arena_list(program_arena(program));
  EACH(Origin, origin, search.origins)
    if (select_matches_line(selector, origin->token))
      g_ptr_array_add(on_line, origin);
  return on_line->len ? on_line : search.origins;
}

static void refuse_several(Program *program, const Step *step, const GPtrArray *origins) {
  diag_refuse(program_diagnostics(program), step->name_place, AMBIGUOUS_SOURCE, step->name,
              origins->len);
  EACH(const Origin, origin, origins) {
    diag_note(program_diagnostics(program), origin->token, PICK_THIS_SOURCE, origin->record,
              select_line_text(program_arena(program), step, origin->token));
  }
}

const Step *source_step(Program *program, const Step *step) {
  const GPtrArray *origins = origins_of(program, &step->selector, step->name, step->text);
  bool is_applied = origins->len == 0;
  origins = is_applied ? origins_of(program, &step->selector, step->text, step->name) : origins;
  const Origin *origin = origins->len ? origins->pdata[0] : NULL;
  if (!origin || (is_applied && !origin->text))
    return NULL;
  if (origins->len > 1 && !is_applied) {
    refuse_several(program, step, origins);
    return step;
  }
  if (step->text && !origin->text) {
    diag_refuse(program_diagnostics(program), origin->token, NO_SOURCE_GIVES_NAME, step->name,
                origin->link, step->text);
    diag_note(program_diagnostics(program), NOWHERE, KEEP_GENERATED_PARTS);
    return step;
  }
  const char *token = place_intern(origin->token);
  diag_note(program_diagnostics(program), origin->token, GENERATED_FROM,
            is_applied ? step->text : step->name, origin->link);
  const Occurrence *own = usage_at(program_usage(program, token, LANGUAGE_TABLEGEN), origin->token);
  Step *source = step_keep(program_arena(program), *step);
  source->kind = own && own->role != ROLE_STRING ? STEP_RENAME : STEP_RENAME_STRING;
  source->name = is_applied ? origin->text : token;
  source->text = is_applied ? token : origin->text;
  source->selector = selector_at(origin->token);
  return source;
}
