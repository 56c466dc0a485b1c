#include "refactor/follow/pasted.h"

#include "edit/respell.h"

#include <string.h>

// A word that some call makes, and what it should become.
typedef struct {
  const CxxWord *word;
  Reading reading; // Has no `derived` if the word is none of the old names.
} BuiltWord;

typedef struct {
  Program *program;
  Reader *reader;
  Verdicts *verdicts;
  Arena *scratch;
  GHashTable *by_spelling;
  GPtrArray *words;
  GHashTable *by_piece; // Place -> each BuiltWord that has the piece.
  GHashTable *calls;    // Place -> its sighting.
  GHashTable *reported, *judged;
} MacroPass;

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

// In `EXPECT_TRUE(op.getValue())`, the object is known only where the word is written.
static bool is_written_member(const CxxWord *word) {
  Place piece = word->pieces->place;
  if (word->count > 1 || !word->is_member_access || piece.offset < 2)
    return false;
  return place_text(piece)[-1] == '.' || !strncmp(place_text(piece) - 2, "->", 2);
}

static Reading read_word(MacroPass *pass, const CxxWord *word, const char *path) {
  const GPtrArray *alike = g_hash_table_lookup(pass->by_spelling, word->text);
  if (!alike || is_written_member(word))
    return (Reading){0};
  CxxSighting *call = g_hash_table_lookup(pass->calls, &word->call);
  if (!call) {
    call = cxx_outline_at(pass->scratch, word->call);
    g_hash_table_insert(pass->calls, &call->place, call);
  }
  CxxSighting sighting = *call;
  sighting.qualifier = word->qualifier;
  sighting.is_member_access = word->is_member_access;
  // What a fragment can name depends on the file that includes it.
  if (sighting.place.source->path != path)
    sighting.place =
        (Place){snapshot_read(program_snapshot(pass->program), path), UINT32_MAX / 2, 0};
  return reader_read(pass->reader, alike, (NameUse){USE_EXPANDED, &sighting});
}

static void expand_file(MacroPass *pass, const char *path) {
  EACH(const CxxWord, word,
       cxx_macros_expand(program_macros(pass->program), pass->scratch, path, NULL)) {
    BuiltWord *built = ARENA_KEEP(pass->scratch, BuiltWord, word, read_word(pass, word, path));
    g_ptr_array_add(pass->words, built);
    for (unsigned i = 0; i < word->count; i++)
      g_ptr_array_add(table_list(pass->scratch, pass->by_piece, &word->pieces[i].place), built);
  }
}

// The word under the plan and one more edit, which may be NULL.
static const char *planned(const MacroPass *pass, const CxxWord *word, const Edit *trial) {
  g_autoptr(GString) text = g_string_new("");
  for (unsigned i = 0; i < word->count; i++) {
    Place piece = word->pieces[i].place;
    const Edit *edit = trial && place_compare(trial->place, piece) == 0
                           ? trial
                           : plan_edit_within(pass->verdicts->plan, piece);
    g_string_append(text, edit ? edit->text : place_intern(piece));
  }
  return intern_string(text->str);
}

static const char *wanted(const BuiltWord *built) {
  return built->reading.meaning == MEANS_IT ? built->reading.derived->new : built->word->text;
}

// The first word that the edit would get wrong; NULL if there is none.
static const BuiltWord *misfit_of(const MacroPass *pass, const Edit *trial) {
  EACH(const BuiltWord, built, g_hash_table_lookup(pass->by_piece, &trial->place))
    if (planned(pass, built->word, trial) != wanted(built))
      return built;
  return NULL;
}

// The edit of one piece that gives the word its new name; it has no text if there is none.
static Edit edit_of_piece(const MacroPass *pass, const BuiltWord *built, unsigned index) {
  const CxxPiece *piece = &built->word->pieces[index];
  Edit edit = {piece->place, "\n"};
  // Files that are not expanded may call the macros of a header.
  if (plan_touches(pass->verdicts->plan, piece->place) ||
      (!piece->is_argument && !cxx_is_source(piece->place.source->path)))
    return (Edit){0};
  const char *form = planned(pass, built->word, &edit);
  size_t head = strcspn(form, "\n");
  const char *tail = form + head + 1;
  edit.text = strchr(tail, '\n') ? NULL : respell_middle(form, head, tail, wanted(built));
  return edit;
}

static void report(const MacroPass *pass, const CxxWord *word, const Derived *derived,
                   const char *why, bool is_sure) {
  Arena *arena = pass->verdicts->arena;
  Place places[] = {word->call, word->paste};
  for (size_t i = 0; word->call.source && i < G_N_ELEMENTS(places); i++) {
    if (!places[i].source || !program_owns(pass->program, places[i]) ||
        !g_hash_table_add(pass->reported, place_keep(pass->scratch, places[i])))
      continue;
    const Reason *doubt =
        i ? reason_new(arena, MACRO_PASTES, word->call.source->path, place_line(word->call))
          : reason_new(arena, CALL_BUILDS, why);
    Finding finding = derived_finding(arena, derived, FINDING_UNRESOLVED, places[i], doubt);
    finding.built = is_sure && i == 0 ? word->text : NULL;
    verdicts_add(pass->verdicts, finding);
  }
}

static void mend(const MacroPass *pass, const BuiltWord *built) {
  const CxxWord *word = built->word;
  Arena *arena = pass->verdicts->arena;
  const BuiltWord *misfit = NULL;
  for (int arguments = 1; arguments >= 0; arguments--)
    for (unsigned i = 0; i < word->count; i++) {
      Edit edit = edit_of_piece(pass, built, i);
      if (word->pieces[i].is_argument != arguments || !edit.text)
        continue;
      if (misfit_of(pass, &edit)) {
        misfit = misfit ? misfit : misfit_of(pass, &edit);
        continue;
      }
      Finding finding =
          derived_finding(arena, built->reading.derived, FINDING_EDIT, edit.place, NULL);
      finding.name = place_intern(edit.place);
      finding.text = edit.text;
      finding.built = word->text;
      if (word->count > 1)
        finding.reason = reason_new(arena, PASTED_INTO, word->text, finding.reason->text);
      verdicts_add(pass->verdicts, finding);
      return;
    }
  report(pass, word, built->reading.derived,
         misfit ? arena_printf(arena, "the same piece is in '%s'", misfit->word->text)
                : "no single piece can give the new name",
         true);
}

static void judge(const MacroPass *pass, const BuiltWord *built) {
  const CxxWord *word = built->word;
  Reading reading = built->reading;
  // libclang has bound the plain arguments of hand-written names, and a word that a macro's body
  // spells is judged where it stands.
  if (!reading.derived ||
      (word->count == 1 && !(reading.derived->row && word->pieces->is_argument)))
    return;
  if (reading.meaning == MEANS_IT && planned(pass, word, NULL) != wanted(built))
    mend(pass, built);
  else if (reading.meaning == MEANS_PERHAPS)
    report(pass, word, reading.derived, reading.doubt->text, false);
  if (word->count > 1)
    return;
  Place argument = word->pieces->place;
  g_hash_table_add(pass->judged, place_keep(program_arena(pass->program), argument));
  verdicts_add(pass->verdicts, derived_finding(pass->verdicts->arena, reading.derived,
                                               reading.meaning == MEANS_OTHER ? FINDING_NAMESAKE
                                                                              : FINDING_UNRESOLVED,
                                               argument, REASON(CALL_NEEDS_EDIT)));
}

// An argument that is renamed for its own sake takes along the names that are pasted from it.
static void find_offspring(const MacroPass *pass, GPtrArray *offspring) {
  Program *program = pass->program;
  GPtrArray *changed = arena_list(pass->scratch);
  EACH(BuiltWord, built, pass->words)
    if (built->word->count > 1 && built->reading.meaning != MEANS_IT &&
        planned(pass, built->word, NULL) != built->word->text) {
      search_expect(program_search(program), built->word->text);
      g_ptr_array_add(changed, built);
    }
  // A list that is expanded into an enum declares what its other expansions name with a qualifier.
  GHashTable *bare = arena_table(pass->scratch);
  EACH(const BuiltWord, built, changed)
    if (!built->word->qualifier && !built->word->is_member_access &&
        cxx_is_fragment(built->word->call.source->path))
      g_hash_table_add(bare, (char *)built->word->text);
  GHashTable *seen = arena_table(pass->scratch);
  EACH(const BuiltWord, built, changed) {
    const CxxWord *word = built->word;
    Derived *derived = ARENA_KEEP(program_arena(program), Derived, .old = word->text,
                                  .new = planned(pass, word, NULL),
                                  .record = place_intern(word->call), .origin = word->call);
    bool is_declared =
        (word->qualifier && !g_hash_table_contains(bare, word->text)) || word->is_member_access;
    EACH(const CxxSighting, sighting, cxx_index_sightings(program_cxx(program), word->text))
      is_declared |= cxx_declares_nonlocal(sighting) && !sighting->qualifier &&
                     cxx_graph_meeting(program_graph(program), word->call.source->path,
                                       sighting->place.source->path);
    if (is_declared)
      report(pass, word, derived,
             arena_printf(program_arena(program), "would now build '%s'", derived->new), false);
    else if (g_hash_table_add(seen, (char *)word->text))
      g_ptr_array_add(offspring, derived);
  }
}

// The entry of a list macro is an argument wherever the list is expanded.
static void add_callers_of_lists(const MacroPass *pass, GPtrArray *paths) {
  Program *program = pass->program;
  EACH(const char, name, table_keys(pass->scratch, pass->by_spelling)) {
    const Derived *derived =
        ((const GPtrArray *)g_hash_table_lookup(pass->by_spelling, name))->pdata[0];
    EACH(const CxxSighting, entry,
         derived->row ? NULL : cxx_index_sightings(program_cxx(program), name))
      if (entry->macro && entry->is_argument && plan_touches(pass->verdicts->plan, entry->place))
        EACH(const Source, caller, program_sources(program, entry->macro, LANGUAGE_CXX))
          if (cxx_graph_sees(program_graph(program), caller->path, entry->place.source->path))
            list_add_once(paths, caller->path);
  }
}

GHashTable *pasted_follow(Program *program, Reader *reader, GHashTable *by_spelling,
                          const GPtrArray *paths, GPtrArray *offspring, Verdicts *verdicts) {
  g_autoptr(Arena) scratch = arena_new();
  MacroPass pass = {program,
                    reader,
                    verdicts,
                    scratch,
                    by_spelling,
                    arena_list(scratch),
                    place_table(scratch),
                    place_table(scratch),
                    place_table(scratch),
                    place_table(program_arena(program))};
  GPtrArray *files = files_to_expand(program, scratch, paths);
  add_callers_of_lists(&pass, files);
  EACH(const char, path, files)
    expand_file(&pass, path);
  EACH(const BuiltWord, built, pass.words)
    judge(&pass, built);
  if (offspring)
    find_offspring(&pass, offspring);
  return pass.judged;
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
        Anchor piece = {word->pieces[i].place, REASON(DECLARING_ARGUMENT)};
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
