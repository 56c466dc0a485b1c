#include "refactor/follow/pasted.h"

#include "edit/respell.h"

#include <string.h>

// A word that some call makes, and what it should become.
typedef struct {
  const CxxWord *word;
  Reading reading; // Has no `derived` if the word is none of the old names.
} Product;

typedef struct {
  Program *program;
  Reader *reader;
  Verdicts *verdicts;
  Arena *scratch;
  GHashTable *by_spelling;
  GPtrArray *products;
  GHashTable *by_piece; // Place -> each Product that has the piece.
  GHashTable *calls;    // Place -> its sighting.
  GHashTable *reported, *judged;
} Paster;

// A fragment's macros are those of its includers.
static GPtrArray *files_to_expand(Program *program, Arena *arena, const GPtrArray *paths) {
  GPtrArray *files = arena_list(arena);
  EACH(const char, path, paths) {
    list_add_once(files, path);
    EACH(const char, includer,
         cxx_is_fragment(path) ? cxx_graph_includers(program_graph(program), path) : NULL)
      list_add_once(files, includer);
  }
  return files;
}

static Reading read_word(Paster *paster, const CxxWord *word, const char *path) {
  const GPtrArray *alike = g_hash_table_lookup(paster->by_spelling, word->text);
  if (!alike)
    return (Reading){0};
  CxxSighting *call = g_hash_table_lookup(paster->calls, &word->call);
  if (!call) {
    call = cxx_outline_at(paster->scratch, word->call);
    g_hash_table_insert(paster->calls, &call->place, call);
  }
  CxxSighting sighting = *call;
  sighting.qualifier = word->qualifier;
  sighting.is_member_access = word->is_member_access;
  // What a fragment can name depends on the file that includes it.
  if (sighting.place.source->path != path)
    sighting.place =
        (Place){snapshot_read(program_snapshot(paster->program), path), UINT32_MAX / 2, 0};
  return reader_read(paster->reader, alike, (NameUse){USE_EXPANDED, &sighting});
}

static void expand_file(Paster *paster, const char *path) {
  EACH(const CxxWord, word,
       cxx_macros_expand(program_macros(paster->program), paster->scratch, path, NULL)) {
    Product *product = ARENA_KEEP(paster->scratch, Product, word, read_word(paster, word, path));
    g_ptr_array_add(paster->products, product);
    for (unsigned i = 0; i < word->count; i++)
      g_ptr_array_add(table_list(paster->scratch, paster->by_piece, &word->pieces[i].place),
                      product);
  }
}

// The word under the plan and one more edit, which may be NULL.
static const char *planned(const Paster *paster, const CxxWord *word, const Edit *trial) {
  g_autoptr(GString) text = g_string_new("");
  for (unsigned i = 0; i < word->count; i++) {
    Place piece = word->pieces[i].place;
    const Edit *edit = trial && place_compare(trial->place, piece) == 0
                           ? trial
                           : plan_edit_within(paster->verdicts->plan, piece);
    g_string_append(text, edit ? edit->text : place_intern(piece));
  }
  return intern_string(text->str);
}

static const char *wanted(const Product *product) {
  return product->reading.meaning == MEANS_IT ? product->reading.derived->new : product->word->text;
}

// The first word that the edit would get wrong; NULL if there is none.
static const Product *misfit_of(const Paster *paster, const Edit *trial) {
  EACH(const Product, product, g_hash_table_lookup(paster->by_piece, &trial->place))
    if (planned(paster, product->word, trial) != wanted(product))
      return product;
  return NULL;
}

// The edit of one piece that gives the word its new name; it has no text if there is none.
static Edit edit_of_piece(const Paster *paster, const Product *product, unsigned index) {
  const CxxPiece *piece = &product->word->pieces[index];
  Edit edit = {piece->place, "\n"};
  // Files that are not expanded may call the macros of a header.
  if (plan_touches(paster->verdicts->plan, piece->place) ||
      (!piece->is_argument && !cxx_is_source(piece->place.source->path)))
    return (Edit){0};
  const char *form = planned(paster, product->word, &edit);
  size_t head = strcspn(form, "\n");
  const char *tail = form + head + 1;
  edit.text = strchr(tail, '\n') ? NULL : respell_middle(form, head, tail, wanted(product));
  return edit;
}

static void report(const Paster *paster, const CxxWord *word, const Derived *derived,
                   const char *why, bool is_sure) {
  Arena *arena = paster->verdicts->arena;
  Place places[] = {word->call, word->paste};
  for (size_t i = 0; word->call.source && i < G_N_ELEMENTS(places); i++) {
    if (!places[i].source || !program_owns(paster->program, places[i]) ||
        !g_hash_table_add(paster->reported, place_keep(paster->scratch, places[i])))
      continue;
    const char *doubt = i ? arena_printf(arena, "this macro pastes it together, as at %s:%u",
                                         word->call.source->path, place_line(word->call))
                          : arena_printf(arena, "this call builds it, and %s", why);
    Finding finding = derived_finding(arena, derived, FINDING_UNRESOLVED, places[i], doubt);
    finding.built = is_sure && i == 0 ? word->text : NULL;
    verdicts_add(paster->verdicts, finding);
  }
}

static void mend(const Paster *paster, const Product *product) {
  const CxxWord *word = product->word;
  Arena *arena = paster->verdicts->arena;
  const Product *misfit = NULL;
  for (int arguments = 1; arguments >= 0; arguments--)
    for (unsigned i = 0; i < word->count; i++) {
      Edit edit = edit_of_piece(paster, product, i);
      if (word->pieces[i].is_argument != arguments || !edit.text)
        continue;
      if (misfit_of(paster, &edit)) {
        misfit = misfit ? misfit : misfit_of(paster, &edit);
        continue;
      }
      Finding finding =
          derived_finding(arena, product->reading.derived, FINDING_EDIT, edit.place, NULL);
      finding.name = place_intern(edit.place);
      finding.text = edit.text;
      finding.built = word->text;
      if (word->count > 1)
        finding.reason = arena_printf(arena, "pasted into '%s'; %s", word->text, finding.reason);
      verdicts_add(paster->verdicts, finding);
      return;
    }
  report(paster, word, product->reading.derived,
         misfit ? arena_printf(arena, "the same piece is in '%s'", misfit->word->text)
                : "no single piece can give the new name",
         true);
}

static void judge(const Paster *paster, const Product *product) {
  const CxxWord *word = product->word;
  Reading reading = product->reading;
  // libclang has bound the plain arguments of hand-written names.
  if (!reading.derived || (word->count == 1 && !reading.derived->row))
    return;
  if (reading.meaning == MEANS_IT && planned(paster, word, NULL) != wanted(product))
    mend(paster, product);
  else if (reading.meaning == MEANS_PERHAPS)
    report(paster, word, reading.derived, reading.doubt, false);
  if (word->count > 1)
    return;
  Place argument = word->pieces->place;
  g_hash_table_add(paster->judged, place_keep(program_arena(paster->program), argument));
  verdicts_add(
      paster->verdicts,
      derived_finding(paster->verdicts->arena, reading.derived,
                      reading.meaning == MEANS_OTHER ? FINDING_NAMESAKE : FINDING_UNRESOLVED,
                      argument, "the macro's call needs an edit by hand"));
}

// An argument that is renamed for its own sake takes along the names that are pasted from it.
static void find_offspring(const Paster *paster, GPtrArray *offspring) {
  Program *program = paster->program;
  GPtrArray *changed = arena_list(paster->scratch);
  EACH(Product, product, paster->products)
    if (product->word->count > 1 && product->reading.meaning != MEANS_IT &&
        planned(paster, product->word, NULL) != product->word->text) {
      search_expect(program_search(program), product->word->text);
      g_ptr_array_add(changed, product);
    }
  GHashTable *seen = arena_table(paster->scratch);
  EACH(const Product, product, changed) {
    const CxxWord *word = product->word;
    Derived *derived = ARENA_KEEP(program_arena(program), Derived, .old = word->text,
                                  .new = planned(paster, word, NULL),
                                  .record = place_intern(word->call), .origin = word->call);
    bool is_declared = word->qualifier || word->is_member_access;
    EACH(const CxxSighting, sighting, cxx_index_sightings(program_cxx(program), word->text))
      is_declared |= sighting->kind && !sighting->function && !sighting->qualifier &&
                     cxx_graph_meeting(program_graph(program), word->call.source->path,
                                       sighting->place.source->path);
    if (is_declared)
      report(paster, word, derived,
             arena_printf(program_arena(program), "would now build '%s'", derived->new), false);
    else if (g_hash_table_add(seen, (char *)word->text))
      g_ptr_array_add(offspring, derived);
  }
}

GHashTable *pasted_follow(Program *program, Reader *reader, GHashTable *by_spelling,
                          const GPtrArray *paths, GPtrArray *offspring, Verdicts *verdicts) {
  g_autoptr(Arena) scratch = arena_new();
  Paster paster = {program,
                   reader,
                   verdicts,
                   scratch,
                   by_spelling,
                   arena_list(scratch),
                   place_table(scratch),
                   place_table(scratch),
                   place_table(scratch),
                   place_table(program_arena(program))};
  EACH(const char, path, files_to_expand(program, scratch, paths))
    expand_file(&paster, path);
  EACH(const Product, product, paster.products)
    judge(&paster, product);
  if (offspring)
    find_offspring(&paster, offspring);
  return paster.judged;
}

SymbolGroup *pasted_arguments(Program *program, const char *name, const Selector *selector) {
  if (selector->kind)
    return NULL;
  g_autoptr(Arena) scratch = arena_new();
  GPtrArray *paths = arena_list(scratch);
  EACH(const CxxSighting, sighting, cxx_index_sightings(program_cxx(program), name))
    if (sighting->role == ROLE_UNDECLARED && select_matches_file(selector, sighting->place))
      list_add_once(paths, sighting->place.source->path);
  SymbolGroup *found = group_of_places(program, name);
  SymbolGroup *on_line = group_of_places(program, name);
  found->is_macro_argument = on_line->is_macro_argument = true;
  EACH(const char, path, paths->len == 1 ? files_to_expand(program, scratch, paths) : NULL)
    EACH(const CxxWord, word, cxx_macros_expand(program_macros(program), scratch, path, NULL))
      for (unsigned i = 0; word->count > 1 && i < word->count; i++) {
        Anchor piece = {word->pieces[i].place, "the argument that declarations are made from"};
        if (!word->pieces[i].is_argument || !place_is(piece.place, name) ||
            group_anchor_for(program, found, piece.place))
          continue;
        group_add(program, found, piece);
        if (select_matches_line(selector, piece.place))
          group_add(program, on_line, piece);
      }
  if (found->anchors->len == 0)
    return NULL;
  return on_line->anchors->len ? on_line : found;
}
