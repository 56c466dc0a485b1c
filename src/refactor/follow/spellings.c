// The full spellings of computed names that no evaluation reads: in comments, in arms of an #ifdef
// that are left out, in C++ and in tests.
//   defm ADD : M;  // Makes ADD_rr.              the comment follows a rename of `ADD`

#include "base/words.h"
#include "refactor/follow/passes.h"
#include "refactor/follow/prose.h"

static bool is_undeclared(Program *program, Place place) {
  EACH(const TdSite, site, td_project_sites(program_td(program), place)) {
    const TdDecl *meaning = td_slot(site->unit, site->node);
    if (meaning && meaning->kind == TD_MEANS_NOTHING)
      return td_parent(site->node)->kind != TD_PARENT;
  }
  return false;
}

// It has no reason if the word is only prose.
static Finding judge(Program *program, Place place, Setting setting, bool is_in_root) {
  if (setting == IN_STRING && is_in_root && place_is_quoted(place))
    return (Finding){FINDING_UNRESOLVED, .reason = REASON(STRING_MAY_LOOK_UP)};
  if (setting == IN_COMMENT && is_in_root)
    return (Finding){FINDING_EDIT, .reason = REASON(COMMENT_BY_ROOT)};
  if (setting != IN_CODE)
    return (Finding){FINDING_MENTION};
  if (!place_is_tablegen(place))
    return (Finding){FINDING_UNRESOLVED, .reason = REASON(MAY_BE_GENERATED)};
  return is_in_root && is_undeclared(program, place)
             ? (Finding){FINDING_EDIT, .reason = REASON(USE)}
             : (Finding){FINDING_NAMESAKE, .reason = REASON(ANOTHER_SYMBOL)};
}

static void classify_file(Program *program, const Source *source, const Deriver *deriver) {
  static const Setting settings[] = {[TOKEN_STRING] = IN_STRING, [TOKEN_COMMENT] = IN_COMMENT};
  g_autoptr(Arena) arena = arena_new();
  Verdicts *verdicts = deriver->verdicts;
  Language language = language_of(source->path);
  Tokens tokens = language == LANGUAGE_TEXT ? (Tokens){0} : tokens_of(arena, source, language);
  EACH(const Place, place, word_places_among(arena, source, deriver->new_names)) {
    if (plan_touches(verdicts->plan, *place))
      continue;
    Setting setting = tokens.count
                          ? settings[tokens.items[tokens_index_at(tokens, place->offset)].kind]
                          : IN_TEXT;
    const char *name = place_intern(*place);
    Finding finding =
        judge(program, *place, setting, g_hash_table_contains(deriver->sources, source));
    const NewName *change = g_hash_table_lookup(deriver->new_names, name);
    finding.place = *place;
    finding.name = name;
    finding.setting = setting;
    finding.text = finding.kind == FINDING_EDIT ? change->new : NULL;
    finding.likely = change->new;
    finding.step = change->step;
    finding.origin = change->origin.source ? change->origin.source->path : NULL;
    (finding.reason ? verdicts_add : prose_add)(verdicts, finding);
  }
}

void computed_classify(Program *program, const Deriver *deriver) {
  bool is_needed = deriver->computed->len && !diagnostics_failed(program_diagnostics(program));
  EACH(const Source, source,
       is_needed ? search_words(program_search(program), program_snapshot(program),
                                deriver->computed, ALL_LANGUAGES)
                 : NULL)
    classify_file(program, source, deriver);
}
