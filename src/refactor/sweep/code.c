// The identifiers of C++ that hold a lost name. With `def CrossWind` renamed:
//   handleCrossWind();                 nothing declares it, so it may be generated
//   bool isCrossWind() { ... }         nothing calls it, so generated code may

#include "base/name-parts.h"
#include "base/paths.h"
#include "base/patterns.h"
#include "base/words.h"
#include "cxx/names.h"
#include "cxx/receiver.h"
#include "refactor/sweep/holds.h"
#include "refactor/sweep/in-view.h"

#include <string.h>

enum { LONGEST_TEST_HEAD = 120 };

typedef struct {
  const Hold *hold;
  const CxxSighting *sighting;
  bool is_on_generated; // It is a member of an object whose class is generated.
} Suspect;

typedef struct {
  Sweep *sweep;
  GPtrArray *uses, *declarations, *strings; // Suspect *.
  GPtrArray *scopes;                        // Of all lost names, each with its `::`.
  GHashTable *listed;                       // The folds of the entries of hand-written lists.
  GHashTable *used;                         // The identifiers that code in reach uses.
  GHashTable *edited_lists; // Name -> the paths of the fragments in which it is edited.
} CodeSweep;

static bool has_code(const LostKey *key, const Source *source) {
  return reach_has_code(key->reach, source->path);
}

static bool is_anywhere(const LostKey *key, const Source *source) {
  return !reach_rules_out(key->reach, source->path);
}

static bool may_have_code(const LostKey *key, const Source *source) {
  return key->is_distinctive ? is_anywhere(key, source) : has_code(key, source);
}

// A back end, or a list such as TargetOpcodes.def, may name records without seeing generated code.
static bool is_listed(const Sweep *sweep, const Hold *hold) {
  const Source *source = hold->word.source;
  const char *text = place_text(hold->word);
  bool is_emitter = globs_match(program_link_table(sweep->program)->emitters, source->path);
  if (hold->key->lost->kind != LOST_RECORD || !place_is(hold->word, hold->key->lost->old) ||
      !cxx_is_fragment(source->path) || !strchr(",)", text[hold->word.length]))
    return false;
  return is_emitter ? !reach_is_others(hold->key->reach, source->path)
                    : g_str_has_suffix(source->path, ".def") && strchr(hold->key->text, '_') &&
                          reach_nearness(hold->key->reach, source) >= REACH_PROJECT;
}

static const char *name_of(const Suspect *suspect) { return place_intern(suspect->hold->word); }

// `SparcGenInstrInfo` is made of the root's name, and of no record's.
static bool is_generated_class(const CodeSweep *code, const Suspect *suspect) {
  const Hold *hold = suspect->hold;
  const char *name = name_of(suspect);
  const char *mark = conventions_of(code->sweep->program)->generated_mark;
  const char *at = strstr(name + 1, mark);
  return at && g_ascii_isupper(*name) && g_ascii_isupper(at[strlen(mark)]) &&
         hold->span.offset > hold->word.offset + (at - name) &&
         !(hold->is_verbatim && hold->key->is_distinctive);
}

static bool is_member_row(const CodeSweep *code, const char *id) {
  EACH(const LinkRow, row, program_link_table(code->sweep->program)->rows)
    if (row->id == id)
      return row->kind != LINK_GENERATED;
  return true;
}

// As in `TEST(Parser, SkipsCrossWind)`.
static bool is_tests_own(const CodeSweep *code, Place word) {
  uint32_t length = MIN(word.offset, LONGEST_TEST_HEAD);
  g_autofree char *before =
      path_is_test(word.source->path) ? g_strndup(place_text(word) - length, length) : NULL;
  return before && pattern_matches(conventions_of(code->sweep->program)->test_case, before);
}

static bool is_open(const CodeSweep *code, const Suspect *suspect) {
  const Finding *known = g_hash_table_lookup(code->sweep->finding_at, &suspect->hold->word);
  const char *qualifier = suspect->sighting->qualifier;
  if (cxx_name_objection(name_of(suspect)) || is_generated_class(code, suspect) ||
      (qualifier && g_str_has_prefix(qualifier, "std")) || is_tests_own(code, suspect->hold->word))
    return false;
  // A row that spells the word knows its scopes, but another row may be missing.
  return !known || !known->link ||
         (known->kind == FINDING_NAMESAKE &&
          (hold_has_own_qualifier(suspect->hold, qualifier) ||
           (suspect->sighting->is_member_access && !is_member_row(code, known->link))));
}

// Of `def BelowDeck : OptionFlag`, a back end prints just the name, which C++ must declare.
static bool is_records_enumerator(Sweep *sweep, const Suspect *suspect) {
  const Hold *hold = suspect->hold;
  return suspect->sighting->kind == KIND_ENUMERATOR && hold->key->lost->kind == LOST_RECORD &&
         hold->key->lost->old == name_of(suspect) && hold->key->is_distinctive &&
         !hold_is_followed(sweep, hold);
}

static bool may_be_demanded(const Suspect *suspect) {
  const CxxSighting *own = suspect->sighting;
  const LostName *lost = suspect->hold->key->lost;
  bool is_callable = own->kind == KIND_FUNCTION || own->kind == KIND_METHOD ||
                     (own->kind == KIND_TYPE && place_is(own->place, lost->old));
  return !own->function && !own->overrides &&
         ((own->kind == KIND_MACRO && (lost->kind != LOST_INNER || suspect->hold->is_verbatim ||
                                       suspect->hold->key->is_distinctive)) ||
          (lost->kind == LOST_STRING && lost->old == name_of(suspect)) ||
          (is_callable && lost->kind <= LOST_STRING &&
           (suspect->hold->is_verbatim || suspect->hold->key->is_distinctive)));
}

// In MLIR's tree, hundreds of dialects have an `AddOp` and a `$result`, each in its own namespace.
static bool is_other_dialects(const Sweep *sweep, const Hold *hold, const CxxSighting *sighting) {
  const LostName *lost = hold->key->lost;
  const char *qualifier = sighting->qualifier;
  if (!reach_is_exact(hold->key->reach) || hold_has_own_qualifier(hold, qualifier))
    return false;
  if (lost->kind == LOST_INNER || (lost->kind == LOST_RECORD && qualifier))
    return !place_is(hold->word, lost->old) || !hold->key->is_distinctive || qualifier;
  if (!hold->key->is_distinctive && (lost->kind == LOST_LABEL || hold_is_followed(sweep, hold)))
    return reach_nearness(hold->key->reach, hold->word.source) != REACH_OWN ||
           (lost->kind == LOST_LABEL &&
            (hold->word.length > hold->span.length + strlen("removeAttr") ||
             !sighting->is_member_access));
  return !hold_is_beside_scope(hold);
}

static void add_suspect(CodeSweep *code, const Hold *hold, const CxxSighting *sighting,
                        bool is_near) {
  Sweep *sweep = code->sweep;
  Suspect *suspect = ARENA_KEEP(sweep->arena, Suspect, hold, sighting);
  if (hold->key->is_stem && (!sighting->qualifier || sighting->kind ||
                             !strstr(hold->key->lost->old, sighting->qualifier)))
    return;
  if (sighting->role == ROLE_STRING)
    g_ptr_array_add(code->strings, suspect);
  if (sighting->role == ROLE_UNDECLARED && !sighting->qualifier && is_listed(sweep, hold)) {
    hold_report(sweep, hold, reason_new(sweep->arena, LEFT_IN_LIST, hold->key->lost->old), IN_CODE,
                ROW_NONE, NULL);
    return;
  }
  if (sighting->role != ROLE_UNDECLARED || hold->key->lost->kind == LOST_CXX ||
      hold_is_only_text(sweep, hold) || is_other_dialects(sweep, hold, sighting) ||
      (!is_near && !hold_has_own_qualifier(hold, sighting->qualifier)))
    return;
  if (!sighting->kind)
    g_hash_table_add(code->used, (char *)name_of(suspect));
  else if (!sighting->function && reach_owns_path(hold->key->reach, hold->word.source->path))
    g_hash_table_add(
        sweep->declared,
        name_fold(arena_string(sweep->arena), place_text(hold->word), hold->word.length)->str);
  if (is_open(code, suspect) &&
      (!sighting->kind || may_be_demanded(suspect) || is_records_enumerator(sweep, suspect)))
    g_ptr_array_add(sighting->kind ? code->declarations : code->uses, suspect);
}

// Far from the generated code, only a use that names the record's own namespace counts.
static bool may_be_qualified(const Hold *hold) {
  Place line = source_line(hold->word.source, place_line(hold->word));
  if (hold->word.offset < 2 || place_text(hold->word)[-1] != ':')
    return false;
  EACH(const char, scope, hold->key->lost->scopes)
    if (memmem(place_text(line), hold->word.offset - line.offset, scope, strlen(scope)))
      return true;
  return false;
}

// `BUILTIN(__builtin_kite_spool, ...)` declares a name that is only like that of `int_kite_spool`.
static void note_if_listed(CodeSweep *code, const Hold *hold) {
  Place word = hold->word;
  if (!hold->key->is_core || word.length == hold->span.length || !word.offset ||
      place_text(word)[-1] != '(' || !g_str_has_suffix(word.source->path, ".def"))
    return;
  char *fold = name_fold(arena_string(code->sweep->arena), place_text(word), word.length)->str;
  g_hash_table_add(code->listed, fold);
  g_hash_table_add(code->sweep->declared, fold);
}

// The macros of a file that sees an edited entry of a list may paste a prefix onto it.
static bool may_be_pasted(const CodeSweep *code, const Hold *hold) {
  if (!hold->is_verbatim || place_end(hold->span) != place_end(hold->word))
    return false;
  EACH(const char, list, g_hash_table_lookup(code->edited_lists, hold->key->lost->old))
    if (cxx_graph_sees(program_graph(code->sweep->program), hold->word.source->path, list))
      return true;
  return false;
}

static void read_file(CodeSweep *code, const Source *source) {
  Arena *arena = code->sweep->arena;
  bool names_scope = false;
  EACH(const char, scope, code->scopes)
    names_scope = names_scope || strstr(source->text, scope);
  GPtrArray *holds = arena_list(arena);
  GPtrArray *words = arena_list(arena);
  EACH(Hold, hold,
       holds_in(code->sweep, source,
                names_scope || cxx_is_fragment(source->path) ? is_anywhere : may_have_code)) {
    note_if_listed(code, hold);
    if (has_code(hold->key, source) || may_be_qualified(hold) || is_listed(code->sweep, hold) ||
        (hold->key->lost->kind == LOST_STRING && hold->key->is_distinctive)) {
      g_ptr_array_add(holds, hold);
      g_ptr_array_add(words, &hold->word);
    }
  }
  ListCursor sightings = {words->len ? cxx_outline_places(arena, source, words) : NULL};
  EACH(const Hold, hold, holds) {
    const CxxSighting *sighting = list_next(&sightings);
    if (sighting)
      add_suspect(code, hold, sighting, has_code(hold->key, source) || may_be_pasted(code, hold));
  }
}

static GPtrArray *names_of(Arena *arena, const GPtrArray *suspects) {
  GHashTable *names = arena_table(arena);
  EACH(const Suspect, suspect, suspects)
    g_hash_table_add(names, (char *)name_of(suspect));
  return table_keys(arena, names);
}

static bool is_own(const Suspect *suspect) {
  return suspect->is_on_generated ||
         hold_has_own_qualifier(suspect->hold, suspect->sighting->qualifier);
}

// In `attribute->getDepth()`, no hand-written `getDepth` is meant if the class is named after the
// record that has the string or the label.
static void find_generated_receivers(const CodeSweep *code) {
  g_autoptr(Arena) scratch = arena_new();

  const Source *source = NULL;
  Tokens tokens = {0};
  EACH(Suspect, suspect, code->uses) {
    const Hold *hold = suspect->hold;
    LostKind kind = hold->key->lost->kind;
    if (!suspect->sighting->is_member_access || (kind != LOST_STRING && kind != LOST_LABEL) ||
        place_end(hold->span) != place_end(hold->word) ||
        hold->word.length > hold->span.length + strlen("get"))
      continue;
    tokens =
        hold->word.source == source ? tokens : tokens_of(scratch, hold->word.source, LANGUAGE_CXX);
    source = hold->word.source;
    const char *type = cxx_receiver(tokens, tokens_index_at(tokens, hold->word.offset)).type;
    if (type && *type && g_ascii_isupper(*cxx_scope_tail(type)))
      suspect->is_on_generated = hold_is_in_record_like(code->sweep, hold, cxx_scope_tail(type));
  }
}

// That a row spells `ISD::ADD` says nothing of `Kite::ADD`, but it explains `Kite::OpName::ADD`.
static Kept kept_for(const Suspect *suspect) {
  const Hold *hold = suspect->hold;
  const char *qualifier = suspect->sighting->qualifier;
  bool is_own_name = (suspect->is_on_generated ||
                      (qualifier && hold_has_own_qualifier(hold, cxx_scope_tail(qualifier)))) &&
                     hold->key->lost->kind == LOST_RECORD &&
                     place_is(hold->word, hold->key->lost->old);
  return KEPT_LONGER | (is_own_name ? 0 : KEPT_IN_CODE) |
         (hold->is_verbatim ? 0 : KEPT_VERBATIM | KEPT_NAME);
}

static GPtrArray *unexplained_by_tokens(const CodeSweep *code) {
  Sweep *sweep = code->sweep;
  GPtrArray *open = arena_list(sweep->arena);
  if (code->uses->len == 0)
    return open;
  g_autoptr(Arena) scratch = arena_new();
  InView *view = in_view_new(scratch, sweep->program, names_of(scratch, code->uses));
  GHashTable *answers = arena_string_table(scratch);
  EACH(Suspect, suspect, code->uses) {
    const CxxSighting *use = suspect->sighting;
    // The entry itself may still be meant for generated code.
    if (!cxx_is_fragment(use->place.source->path) &&
        hold_is_covered(suspect->hold, code->listed, true))
      continue;
    char *key = arena_printf(
        scratch, "%s %s %u %d %s", name_of(suspect), use->qualifier ? use->qualifier : "",
        use->function, use->is_member_access + suspect->is_on_generated, use->place.source->path);
    if (!g_hash_table_contains(answers, key))
      g_hash_table_insert(
          answers, key,
          (!suspect->is_on_generated &&
           in_view_explains(view, suspect->hold->key->reach, use, is_own(suspect))) ||
                  vocabulary_has(sweep, suspect->hold, kept_for(suspect))
              ? view
              : NULL);
    if (!g_hash_table_lookup(answers, key))
      g_ptr_array_add(open, suspect);
  }
  return open;
}

static void expect_names(Sweep *sweep, const GPtrArray *suspects) {
  EACH(const char, name, names_of(sweep->arena, suspects))
    search_expect(program_search(sweep->program), name);
}

// Another root may generate it, or a string of this one may use it.
static bool is_in_tablegen(Sweep *sweep, const Suspect *suspect) {
  const char *name = name_of(suspect);
  Reach *reach = suspect->hold->key->reach;
  bool is_longer = suspect->hold->word.length > suspect->hold->span.length;
  EACH(const Source, source, program_sources(sweep->program, name, LANGUAGE_TABLEGEN))
    EACH(const Place, place,
         reach_rules_out(reach, source->path) || path_is_test(source->path)
             ? NULL
             : word_places(sweep->arena, source_whole(source), name))
      if (!plan_touches(sweep->verdicts->plan, *place) &&
          !g_hash_table_contains(sweep->finding_at, place) &&
          (suspect->sighting->kind || !reach_owns_path(reach, source->path) ||
           (is_longer && !reach_has_tablegen(reach, source->path))))
        return true;
  return false;
}

// The file also includes the code of another root that has the same name, as of a second dialect.
// What this root makes of it, its rows have followed.
static bool is_of_other_root(Sweep *sweep, const Suspect *suspect) {
  const Hold *hold = suspect->hold;
  EACH(const Source, source,
       hold_is_followed(sweep, hold)
           ? program_sources(sweep->program, place_intern(hold->key->lost->origin),
                             LANGUAGE_TABLEGEN)
           : NULL)
    if (!path_is_test(source->path) && !reach_has_tablegen(hold->key->reach, source->path) &&
        !reach_rules_out(hold->key->reach, source->path) &&
        reach_sees_output(reach_of(sweep->program, source->path), hold->word.source->path))
      return true;
  return false;
}

// Clang's `Kite::BI__builtin_spool` comes from BuiltinsKite.td, in a file that sees none of
// Kite.td.
static bool is_in_shared_namespace(Sweep *sweep, const Suspect *suspect) {
  const Hold *hold = suspect->hold;
  const char *path = hold->word.source->path;
  const char *qualifier = suspect->sighting->qualifier;
  if (!qualifier || hold->word.length == hold->span.length ||
      has_code(hold->key, hold->word.source))
    return false;
  EACH(const char, other, snapshot_files_in(program_snapshot(sweep->program), LANGUAGE_TABLEGEN))
    if (strstr(path_base(other), cxx_scope_tail(qualifier)) && !path_is_test(other) &&
        !reach_has_tablegen(hold->key->reach, other) &&
        reach_is_foreign_tool(hold->key->reach, other) &&
        reach_sees_output(reach_of(sweep->program, other), path))
      return true;
  return false;
}

// What tokens cannot see: the headers outside the tree, and the names that macros declare.
static bool is_declared_for_libclang(Sweep *sweep, const Suspect *suspect) {
  const Usage *usage = program_usage(sweep->program, name_of(suspect), LANGUAGE_CXX);
  const Occurrence *own = usage_at(usage, suspect->hold->word);
  EACH(const Symbol, symbol, usage->symbols) {
    const Occurrence *declaration = symbol_declaration(symbol);
    bool is_unseen = !program_owns(sweep->program, declaration->place) ||
                     !place_is(declaration->place, usage->name);
    if (!reach_is_output(suspect->hold->key->reach, suspect->hold->word.source->path,
                         declaration->place.source->path) &&
        ((own && own->symbol == symbol && !own->inferred) ||
         (is_unseen && !declaration->is_local &&
          cxx_fit_occurrence(suspect->sighting, declaration) >= CXX_FIT_DEPENDENT)))
      return true;
  }
  return false;
}

static void judge_uses(const CodeSweep *code) {
  Sweep *sweep = code->sweep;
  find_generated_receivers(code);
  const GPtrArray *suspects = unexplained_by_tokens(code);
  expect_names(sweep, suspects);
  GPtrArray *open = arena_list(sweep->arena);
  EACH(Suspect, suspect, suspects)
    if (is_own(suspect) ? !is_in_shared_namespace(sweep, suspect)
                        : !(is_in_tablegen(sweep, suspect) || is_of_other_root(sweep, suspect)))
      g_ptr_array_add(open, suspect);
  // One file for each name shows what is declared outside the tree.
  GHashTable *asked = arena_table(sweep->arena);
  EACH(const Suspect, suspect, open)
    if (!suspect->is_on_generated && g_hash_table_add(asked, (char *)name_of(suspect)))
      cxx_index_want_file(program_cxx(sweep->program), name_of(suspect),
                          suspect->hold->word.source->path);
  EACH(const Suspect, suspect, open)
    if (suspect->is_on_generated || may_be_pasted(code, suspect->hold) ||
        !is_declared_for_libclang(sweep, suspect))
      hold_report(sweep, suspect->hold,
                  reason_new(sweep->arena, LEFT_IN_CODE, suspect->hold->key->lost->old), IN_CODE,
                  suspect->sighting->is_member_access ? ROW_MEMBER : ROW_GENERATED,
                  suspect->sighting->qualifier);
}

// Generated code is compiled in the file, or in one beside it that includes it.
static bool meets_output(Sweep *sweep, Reach *reach, const char *path) {
  if (reach_sees_output(reach, path) && (cxx_is_source(path) || reach_owns_path(reach, path)))
    return true;
  EACH(const char, includer,
       cxx_is_source(path) || !reach_owns_path(reach, path)
           ? NULL
           : cxx_graph_includers(program_graph(sweep->program), path))
    if (reach_sees_output(reach, includer))
      return true;
  return false;
}

static bool is_used_elsewhere(Sweep *sweep, const Suspect *suspect) {
  EACH(const CxxSighting, other, cxx_index_sightings(program_cxx(sweep->program), name_of(suspect)))
    if (other->role == ROLE_UNDECLARED && (!other->kind || other->overrides) &&
        !reach_rules_out(suspect->hold->key->reach, other->place.source->path))
      return true;
  return false;
}

static bool declares_new_name(Sweep *sweep, const Suspect *suspect) {
  const Hold *hold = suspect->hold;
  EACH(const CxxSighting, other, cxx_outline(sweep->arena, hold->word.source, hold->key->lost->new))
    if (other->kind == suspect->sighting->kind && other->scope == suspect->sighting->scope)
      return true;
  return false;
}

static void judge_declarations(const CodeSweep *code) {
  Sweep *sweep = code->sweep;
  GPtrArray *open = arena_list(sweep->arena);
  EACH(Suspect, suspect, code->declarations) {
    const LostName *lost = suspect->hold->key->lost;
    bool is_named = lost->kind == LOST_STRING && lost->old == name_of(suspect);
    if ((is_named || is_records_enumerator(sweep, suspect) ||
         !g_hash_table_contains(code->used, name_of(suspect))) &&
        meets_output(sweep, suspect->hold->key->reach, suspect->hold->word.source->path) &&
        !vocabulary_has(sweep, suspect->hold, kept_for(suspect) | (is_named ? KEPT_VERBATIM : 0)))
      g_ptr_array_add(open, suspect);
  }
  expect_names(sweep, open);
  EACH(const Suspect, suspect, open) {
    const LostName *lost = suspect->hold->key->lost;
    if (lost->kind == LOST_STRING && lost->old == name_of(suspect)) {
      if (!declares_new_name(sweep, suspect))
        hold_report(sweep, suspect->hold, REASON(NAMED_BY_STRING), IN_CODE, ROW_DEMANDED, NULL);
    } else if (is_records_enumerator(sweep, suspect)) {
      hold_report(sweep, suspect->hold, REASON(NAMED_LIKE_RECORD), IN_CODE, ROW_DEMANDED, NULL);
    } else if (!is_in_tablegen(sweep, suspect) && !is_used_elsewhere(sweep, suspect))
      hold_report(sweep, suspect->hold, reason_new(sweep->arena, LEFT_UNCALLED, lost->old), IN_CODE,
                  suspect->sighting->kind == KIND_MACRO ? ROW_GENERATED : ROW_DEMANDED, NULL);
  }
}

void sweep_code(Sweep *sweep, const GPtrArray *sources) {
  Arena *arena = sweep->arena;
  CodeSweep code = {sweep,
                    arena_list(arena),
                    arena_list(arena),
                    arena_list(arena),
                    arena_list(arena),
                    arena_string_table(arena),
                    arena_table(arena),
                    arena_table(arena)};
  EACH(const Finding, finding, sweep->verdicts->findings)
    if (finding->kind == FINDING_EDIT && cxx_is_fragment(finding->place.source->path))
      list_add_once(table_list(arena, code.edited_lists, finding->name),
                    finding->place.source->path);
  EACH(const LostName, lost, sweep->lost)
    EACH(const char, scope, lost->scopes)
      list_add_once(code.scopes, intern_string(arena_printf(arena, "%s::", scope)));
  EACH(const Source, source, sources)
    if (language_of(source->path) == LANGUAGE_CXX &&
        !(path_is_test_input(source->path) &&
          strstr(source->text, conventions_of(sweep->program)->run_mark)))
      read_file(&code, source);
  judge_uses(&code);
  judge_declarations(&code);
  EACH(const Suspect, suspect, code.strings)
    sweep_string(sweep, suspect->hold);
}
