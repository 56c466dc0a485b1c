// The verdicts on the words in TableGen strings that name a renamed C++ symbol.
//   Predicate<"Subtarget->hasVec()">             follows a rename of the method

#include "refactor/follow/passes.h"

#include "base/paths.h"
#include "cxx/names.h"
#include "edit/respell.h"
#include "refactor/select/embedded.h"

#include <string.h>

static void judge(Program *program, const EmbeddedWord *embedded, const GPtrArray *renamings,
                  const GPtrArray *derived, Verdicts *verdicts) {
  const Fragment *fragment = embedded->first;
  const Renaming *renamed = NULL;
  bool all_agree = true;
  EACH(const Binding, binding, embedded->bindings)
    EACH(const Place, declaration, binding->declarations) {
      const Renaming *own = renaming_of(program, renamings, fragment->name, *declaration);
      all_agree &= own && (!renamed || renamed->new_name == own->new_name) &&
                   (binding->is_certain || binding->declarations->len > 1);
      renamed = own ? own : renamed;
    }
  Arena *arena = program_arena(program);
  Finding finding = {FINDING_UNRESOLVED,
                     fragment->place,
                     fragment->name,
                     .setting = IN_STRING,
                     .link = embedded_link_id(fragment),
                     .step = renamed ? renamed->step->number : 0,
                     .likely = renamed && !fragment->is_assembled ? renamed->new_name : NULL};
  if (!renamed && (!fragment->row || fragment->is_assembled))
    return;
  if (!renamed) {
    finding.kind = FINDING_NAMESAKE;
    finding.reason = REASON(COMPILED_ELSEWHERE);
  } else if (fragment->is_assembled) {
    if (derived_respells(derived, fragment->row, fragment->name, renamed->new_name))
      return;
    finding.reason = reason_new(arena, ASSEMBLED_NAME, embedded_reason(arena, fragment)->text,
                                renamed->new_name);
  } else if (all_agree) {
    finding.kind = FINDING_EDIT;
    finding.text = renamed->new_name;
    finding.reason = embedded_reason(arena, fragment);
  } else {
    finding.reason = reason_new(arena, MAY_NAME_NAMESAKE, embedded_reason(arena, fragment)->text);
  }
  verdicts_add(verdicts, finding);
}

// The edit of the literal that would put the new name together; it has no text if there is none.
static Edit edit_of_piece(Program *program, const Fragment *fragment, const char *new_name) {
  const char *at = strstr(fragment->name, place_intern(fragment->place));
  const TdNode *node = td_node_at(td_project_file(program_td(program), fragment->place.source),
                                  fragment->place.offset);
  if (!at || node->kind != TD_STRING ||
      !path_is_under(fragment->place.source->path, fragment->home->folder))
    return (Edit){0};
  return (Edit){fragment->place, respell_middle(fragment->name, (size_t)(at - fragment->name),
                                                at + fragment->place.length, new_name)};
}

Plan *embedded_propose(Program *program, const GPtrArray *renamings, const Plan *plan) {
  Plan *proposals = plan_new(program_arena(program));
  EACH(const Renaming, renaming, renamings)
    EACH(const EmbeddedWord, embedded,
         !renaming->group->successors && group_has_language(renaming->group, LANGUAGE_CXX)
             ? embedded_words(program, renaming->group->name)
             : NULL)
      EACH(const Binding, binding, embedded->first->is_assembled ? embedded->bindings : NULL) {
        Edit edit = edit_of_piece(program, embedded->first, renaming->new_name);
        if (edit.text && binding->is_certain &&
            embedded_may_name(program, binding, renaming->group) && !plan_touches(plan, edit.place))
          plan_add_for(proposals, edit.place, edit.text, renaming->step->number);
      }
  return proposals;
}

static void edit_qualified_strings(Program *program, const Renaming *renaming, Verdicts *verdicts) {
  const char *name = renaming->group->name;
  EACH(const Symbol, symbol, group_meanings(program, renaming->group))
    EACH(const CxxSighting, sighting,
         embedded_can_name(symbol) ? cxx_index_sightings(program_cxx(program), name) : NULL) {
      const char *qualifier = cxx_quoted_qualifier(sighting);
      if (qualifier && cxx_is_known_in(symbol_declaration(symbol), qualifier))
        verdicts_add(verdicts, (Finding){FINDING_EDIT, sighting->place, name, renaming->new_name,
                                         REASON(QUALIFIED_STRING), "qualified-name", IN_STRING,
                                         .step = renaming->step->number});
    }
}

void embedded_judge(Program *program, const GPtrArray *renamings, const GPtrArray *derived,
                    Verdicts *verdicts) {
  GPtrArray *names = arena_list(program_arena(program));
  EACH(const Renaming, renaming, renamings) {
    edit_qualified_strings(program, renaming, verdicts);
    if (!renaming->group->successors && group_has_language(renaming->group, LANGUAGE_CXX))
      list_add_once(names, renaming->group->name);
  }
  EACH(const char, name, names)
    EACH(const EmbeddedWord, embedded, embedded_words(program, name))
      judge(program, embedded, renamings, derived, verdicts);
}
