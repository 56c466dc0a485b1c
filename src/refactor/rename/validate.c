// What stops a rename before the new names are resolved.

#include "cxx/names.h"
#include "refactor/rename/stages.h"
#include "td-sema/dialect.h"

void refuse_new_name(Program *program, const Step *step, Place place, const char *name,
                     const char *objection) {
  diag_refuse(program_diagnostics(program), place, BAD_NEW_NAME, step->name, name, objection);
  diag_note(program_diagnostics(program), NOWHERE, CHOOSE_VALID_NAME);
}

bool validate_new_name(Program *program, const Step *step, const SymbolGroup *group) {
  const char *objection = NULL;
  if (group_has_language(group, LANGUAGE_CXX))
    objection = cxx_name_objection(step->text);
  EACH(const Symbol, symbol, group_symbols(program, group))
    if (!objection && symbol->language == LANGUAGE_TABLEGEN)
      objection = td_name_objection(step->text, program_dialect(program));
  if (group->has_labels && !objection &&
      !g_regex_match_simple("^[A-Za-z_][A-Za-z0-9_]*\\z", step->text, G_REGEX_RAW, 0))
    objection = "is not one operand label";
  if (step->name == step->text)
    objection = "is the old name";
  if (objection)
    refuse_new_name(program, step, step->text_place.source ? step->text_place : group_place(group),
                    step->text, objection);
  return !objection;
}

// Whether the call that pastes the declared name together has been edited to give the new one.
static bool is_mended(const Verdicts *verdicts, const Occurrence *declaration) {
  bool is_edited = false;
  EACH(const Finding, finding, verdicts->findings)
    if (!g_strcmp0(finding->link, "macro") && finding->place.source == declaration->place.source) {
      if (!finding->text && place_line(finding->place) == place_line(declaration->place))
        return false;
      is_edited |= finding->text != NULL;
    }
  return is_edited;
}

// A parse can put in doubt what the tokens took for the declaration.
bool validate_anchor(Program *program, const SymbolGroup *group) {
  Place place = group_place(group);
  const Occurrence *anchor = occurrence_at(program, group->name, place);
  if (place_is_tablegen(place) || !anchor || anchor->role == ROLE_DECLARATION)
    return true;
  diag_refuse(program_diagnostics(program), place, CANNOT_RENAME, group->name,
              anchor->reason->text);
  diag_note(program_diagnostics(program), NOWHERE, PICK_FIRST_DECLARATION);
  return false;
}

bool validate_obstacles(Program *program, const SymbolGroup *group, const Verdicts *verdicts) {
  EACH(const Symbol, symbol, group_symbols(program, group))
    EACH(const Occurrence, declaration, symbol->declarations) {
      bool is_ours = program_owns(program, declaration->place);
      if (is_ours && (!declaration->obstacle || !verdicts || is_mended(verdicts, declaration)))
        continue;
      diag_refuse(program_diagnostics(program), declaration->place, CANNOT_RENAME, group->name,
                  (is_ours ? declaration->obstacle : REASON(FOREIGN_DECLARATION))->text);
      diag_note(program_diagnostics(program), NOWHERE, EDIT_BY_HAND);
      return false;
    }
  return true;
}

void validate_agreement(Program *program, const GPtrArray *renamings) {
  g_autoptr(Arena) scratch = arena_new();
  GHashTable *by_name = arena_table(scratch);
  EACH(Renaming, renaming, renamings)
    g_ptr_array_add(table_list(scratch, by_name, renaming->group->name), renaming);
  EACH(const Renaming, renaming, renamings)
    EACH(const Renaming, earlier, g_hash_table_lookup(by_name, renaming->group->name)) {
      if (earlier == renaming)
        break;
      if (earlier->new_name == renaming->new_name)
        continue;
      EACH(const Anchor, anchor, renaming->group->anchors)
        if (group_anchor_for(program, earlier->group, anchor->place)) {
          diag_refuse(program_diagnostics(program), anchor->place, RENAMES_DISAGREE,
                      earlier->new_name, renaming->new_name);
          diag_note(program_diagnostics(program), renaming->step->text_place, AGREE_OR_DROP);
          return;
        }
    }
}

void validate_merged(Program *program, const GPtrArray *renamings) {
  EACH(const Renaming, renaming, renamings) {
    const SymbolGroup *group = renaming->group;
    if (group->successors || authorship_owns(program_authorship(program), group_place(group)))
      continue;
    diag_refuse(program_diagnostics(program), group_place(group), RENAME_NOT_MERGED,
                renaming->step->name);
    diag_note(program_diagnostics(program), NOWHERE, MERGE_RENAME_FIRST);
  }
}
