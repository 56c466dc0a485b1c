#include "links/fragments.h"

#include "base/words.h"
#include "links/cache.h"
#include "links/subjects.h"
#include "program/evaluations.h"
#include "td-sema/flow.h"

#include <string.h>

typedef struct {
  Program *program;
  GHashTable *names;  // Keyed by their text.
  GHashTable *placed; // The places that have a fragment.
  GHashTable *seen;
  LinkHome *home;
} Gatherer;

// Sets `start` to the offset of the code.
static const Source *wrap(Arena *arena, const LinkRow *row, const char *code, uint32_t *start) {
  GString *text = arena_string(arena);
  if (row && row->declares)
    g_string_append(text, "struct tdrefactor_fragment {\n");
  else
    g_string_printf(text, "void tdrefactor_fragment(%s) {\n",
                    row && row->variables ? row->variables : "");
  *start = (uint32_t)text->len;
  g_string_append_printf(text, "%s\n;};\n", code);
  return source_new(arena, intern_string("fragment.cpp"), text->str, text->len);
}

// With `names`, only the words among those. Each place is still that within `code`.
static GPtrArray *read_words(Arena *arena, Fragment model, const char *code, GHashTable *names) {
  uint32_t start = 0;
  const Source *source = wrap(arena, model.row, code, &start);
  GPtrArray *fragments = arena_list(arena);
  EACH(CxxSighting, sighting, cxx_outline_among(arena, source, names)) {
    if (sighting->place.offset < start || sighting->role != ROLE_UNDECLARED ||
        place_text(sighting->place)[-1] == '$')
      continue;
    sighting->in_class = model.classes != NULL;
    sighting->scope = model.classes && model.classes->len ? model.classes->pdata[0] : "";
    Fragment *fragment = arena_copy(arena, &model, sizeof model);
    fragment->name = place_intern(sighting->place);
    fragment->place = (Place){NULL, sighting->place.offset - start, sighting->place.length};
    fragment->sighting = sighting;
    g_ptr_array_add(fragments, fragment);
  }
  return fragments;
}

GPtrArray *fragments_read(Arena *arena, const LinkRow *row, LinkHome *home, GPtrArray *classes,
                          const char *code) {
  return read_words(arena, (Fragment){.row = row, .home = home, .classes = classes}, code, NULL);
}

const GPtrArray *fragments_of(Program *program, const char *name) {
  return table_list(program_arena(program), link_cache(program)->fragments, name);
}

static void add(Gatherer *gatherer, Fragment *fragment) {
  Program *program = gatherer->program;
  const GPtrArray *classes = fragment->classes;
  const char *qualifier = fragment->sighting->qualifier;
  // One literal may serve a thousand records in the same way.
  g_autofree char *key =
      g_strdup_printf("%s %s:%u %s %s %s %s %d", fragment->name, fragment->place.source->path,
                      fragment->place.offset, fragment->row ? fragment->row->id : "",
                      fragment->home ? fragment->home->root : "",
                      classes && classes->len ? (const char *)classes->pdata[0] : "",
                      qualifier ? qualifier : "", fragment->sighting->is_member_access);
  g_hash_table_add(gatherer->placed, &fragment->place);
  if (g_hash_table_add(link_cache(program)->gathered, (char *)intern_string(key)))
    g_ptr_array_add(
        table_list(program_arena(program), link_cache(program)->fragments, fragment->name),
        fragment);
}

static bool is_in_literal(Program *program, Place place) {
  unsigned kind =
      td_node_at(td_project_file(program_td(program), place.source), place.offset)->kind;
  return (kind == TD_STRING || kind == TD_CODE || kind == TD_JOINED_STRING) &&
         word_stands_alone(place.source->text, place.offset, place.length);
}

static void locate(const Gatherer *gatherer, const LinkSpelling *code, Fragment *fragment) {
  Place word = fragment->place;
  fragment->place = ev_step_place(code->subject->def->steps);
  fragment->is_assembled = true;
  for (guint i = 0; i < code->inputs->len; i++) {
    const LinkInput *input = &g_array_index(code->inputs, LinkInput, i);
    if (!input->string || !input->is_verbatim || place_end(word) <= input->offset ||
        input->offset + input->length <= word.offset)
      continue;
    size_t start = MAX(word.offset, input->offset) - input->offset;
    size_t end = MIN(place_end(word) - input->offset, input->length);
    Place whole = traced_origin(input->string, start, end - start);
    Place last = traced_origin(input->string, end - 1, 1);
    fragment->place = whole.source ? whole : last.source ? last : fragment->place;
    fragment->is_assembled = !whole.source || !place_is(whole, fragment->name) ||
                             !is_in_literal(gatherer->program, whole);
  }
}

static bool has_a_name(const Gatherer *gatherer, char *text) {
  for (char *start = text, *end = NULL; *start; start = end + (*end != '\0')) {
    for (end = start; is_word_char(*end);)
      end++;
    char next = *end;
    *end = '\0';
    bool is_wanted = end > start && g_hash_table_contains(gatherer->names, start);
    *end = next;
    if (is_wanted)
      return true;
  }
  return false;
}

static bool is_new_text(const Gatherer *gatherer, const LinkSpelling *code,
                        const GPtrArray *classes) {
  g_autoptr(GString) key = g_string_new("");
  g_string_printf(key, "%s %s", code->row->id,
                  classes && classes->len ? (const char *)classes->pdata[0] : "");
  for (guint i = 0; i < code->inputs->len; i++)
    g_string_append_printf(key, " %p",
                           (const void *)g_array_index(code->inputs, LinkInput, i).string);
  return g_hash_table_add(gatherer->seen, g_strdup(key->str));
}

static void gather_code(const LinkSpelling *code, void *context) {
  Gatherer *gatherer = context;
  Arena *arena = program_arena(gatherer->program);
  if (code->row->is_required || !has_a_name(gatherer, code->text->str))
    return;
  Fragment model = {.row = code->row,
                    .home = gatherer->home,
                    .classes = subjects_scopes(arena, code->row, code->subject)};
  if (is_new_text(gatherer, code, model.classes))
    EACH(Fragment, fragment, read_words(arena, model, code->text->str, gatherer->names)) {
      locate(gatherer, code, fragment);
      add(gatherer, fragment);
    }
}

static void gather_root(const TdRoot *root, const Evaluation *evaluation, void *context) {
  Gatherer *gatherer = context;
  Program *program = gatherer->program;
  if (!evaluation)
    return;
  g_autoptr(Arena) scratch = arena_new();
  gatherer->home = home_of(program, root, evaluation);
  g_hash_table_remove_all(gatherer->seen);
  subjects_spell(evaluation, gatherer->home,
                 subjects_rows(scratch, program_link_table(program), LINK_DEMANDED, LINK_CODE),
                 gather_code, gatherer);
}

// A field that stands in for the record's name is on too many classes to show a row by itself.
static const LinkRow *row_reached(Program *program, TdFlow *flow, Place place) {
  EACH(const char, field, td_flow_fields(flow, place))
    EACH(const LinkRow, row, program_link_table(program)->rows)
      EACH(const LinkTemplate, spelling,
           row->kind == LINK_DEMANDED || row->kind == LINK_CODE ? row->spellings : NULL)
        if (template_sole_field(spelling) == field && !template_reads(spelling, "NAME"))
          return row;
  return NULL;
}

// The word as its own literal shows it; NULL if that has it in a comment or a string.
static Fragment *read_literal(Gatherer *gatherer, Place place, const LinkRow *row) {
  Program *program = gatherer->program;
  const TdFile *file = td_project_file(program_td(program), place.source);
  Place literal = td_content(file, td_node_at(file, place.offset));
  Fragment model = {.row = row,
                    .classes = row && row->scopes ? arena_list(program_arena(program)) : NULL};
  EACH(const LinkTemplate, scope, row ? row->scopes : NULL)
    g_ptr_array_add(model.classes, (char *)template_glob(scope));
  EACH(Fragment, fragment,
       read_words(program_arena(program), model, place_copy(program_arena(program), literal),
                  gatherer->names))
    if (literal.offset + fragment->place.offset == place.offset) {
      fragment->place = place;
      return fragment;
    }
  return NULL;
}

static bool is_qualified(Place place) {
  const char *text = place_text(place);
  return place.offset > 2 && text[-1] == ':' && text[-2] == ':' && is_word_char(text[-3]);
}

static GPtrArray *literals_with(Program *program, const GPtrArray *names,
                                const GPtrArray *sources) {
  GPtrArray *places = arena_list(program_arena(program));
  EACH(const Source, source, sources) {
    if (language_of(source->path) != LANGUAGE_TABLEGEN ||
        td_project_passes_over(program_td(program), source))
      continue;
    g_autoptr(Arena) scratch = arena_new();
    Tokens tokens = tokens_of(scratch, source, LANGUAGE_TABLEGEN);
    EACH(const Place, place, word_places_among(scratch, source, words_set(scratch, names)))
      if (tokens.items[tokens_index_at(tokens, place->offset)].kind == TOKEN_STRING &&
          place_text(*place)[-1] != '$')
        g_ptr_array_add(places, place_keep(program_arena(program), *place));
  }
  return places;
}

// For a qualified word, one in a root that does not evaluate, and one in a class that has no def.
static void gather_literal(Gatherer *gatherer, TdFlow *flow, Place place) {
  Program *program = gatherer->program;
  Fragment *fragment = read_literal(gatherer, place, row_reached(program, flow, place));
  if (!fragment)
    return;
  GPtrArray *sources = arena_list(program_arena(program));
  g_ptr_array_add(sources, (Source *)place.source);
  const GPtrArray *roots = td_project_roots(program_td(program), sources);
  fragment->home = roots->len ? home_of(program, roots->pdata[0], NULL) : NULL;
  add(gatherer, fragment);
}

// In haste, a root that only adds to another is left to that one.
static GPtrArray *roots_holding(Program *program, const GPtrArray *sources) {
  if (!program_settings(program)->is_hasty)
    return program_affected_roots(program, sources);
  const GPtrArray *holding = program_affected_outlines(program, sources);
  GPtrArray *bases = arena_list(program_arena(program));
  EACH(TdRootOutline, outline, holding)
    if (!td_outline_base(outline, holding, sources))
      g_ptr_array_add(bases, outline);
  return td_project_bind(program_td(program), bases);
}

static void gather(Program *program, const GPtrArray *names, const GPtrArray *literals,
                   const GPtrArray *roots) {
  Arena *arena = program_arena(program);
  g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  Gatherer gatherer = {.program = program,
                       .names = words_set(arena, names),
                       .placed = place_table(arena),
                       .seen = seen};
  GPtrArray *sources = arena_list(arena);
  EACH(const Place, place, literals)
    if (!is_qualified(*place))
      list_add_once(sources, place->source);
  GPtrArray *wanted = roots_holding(program, sources);
  EACH(const TdRoot, root, roots)
    list_add_once(wanted, root);
  GPtrArray *unread = arena_list(arena);
  EACH(const TdRoot, root, wanted)
    EACH(const char, name, names) {
      g_autofree char *key = g_strjoin(" ", name, root->path, NULL);
      if (g_hash_table_add(link_cache(program)->gathered, (char *)intern_string(key)))
        list_add_once(unread, root);
    }
  traced_each(program, unread, gather_root, &gatherer);
  TdFlow *flow = td_flow_new(arena, program_td(program));
  EACH(const Place, place, literals) {
    // An earlier call may have placed it.
    const char *key =
        intern_string(arena_printf(arena, "%s:%u", place->source->path, place->offset));
    if (g_hash_table_add(link_cache(program)->gathered, (char *)key) &&
        !g_hash_table_contains(gatherer.placed, place))
      gather_literal(&gatherer, flow, *place);
  }
}

void fragments_gather(Program *program, const GPtrArray *names, const GPtrArray *roots) {
  GPtrArray *fresh = arena_list(program_arena(program));
  EACH(char, name, names)
    if (g_hash_table_add(link_cache(program)->gathered, name))
      g_ptr_array_add(fresh, name);
  const GPtrArray *sources =
      fresh->len
          ? search_words(program_search(program), program_snapshot(program), fresh, ONLY_TABLEGEN)
          : NULL;
  gather(program, names, literals_with(program, fresh, sources), roots);
}

void fragments_gather_in(Program *program, const GPtrArray *names, const GPtrArray *sources) {
  gather(program, names, literals_with(program, names, sources), NULL);
}
