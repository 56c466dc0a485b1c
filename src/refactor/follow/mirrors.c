// Enumerators that have a record's name only by convention. Nothing ties the two, so one is not
// renamed for the other.
//   def Fast : Mode;     enum Mode { Fast };

#include "refactor/follow/passes.h"

#include "base/paths.h"
#include "refactor/select/select.h"

#include <string.h>

// A def that generates an enumerator of its own name needs no mirror.
static bool generates_itself(Program *program, Place def) {
  EACH(const TdSite, site, td_project_sites(program_td(program), def)) {
    const TdDecl *decl = td_slot(site->unit, site->node);
    EACH(const LinkRow, row, decl && decl->record ? program_link_table(program)->rows : NULL)
      EACH(const LinkTemplate, spelling, row->kind == LINK_GENERATED ? row->spellings : NULL)
        EACH(const char, class,
             !g_strcmp0(template_sole_field(spelling), "NAME") ? row->classes : NULL)
          if (td_record_derives_from(decl->record, class))
            return true;
  }
  return false;
}

static void report(Program *program, const Renaming *renaming, Place place, const char *what,
                   Verdicts *verdicts) {
  Arena *arena = program_arena(program);
  const char *name = renaming->group->name;
  const char *step =
      renaming->step->name_place.source
          ? arena_printf(arena, "add the step '{rename: %s, to: %s, at: %s}'", name,
                         renaming->new_name, place.source->path)
          : arena_printf(arena, "run 'tdrefactor rename %s %s %s'", name, renaming->new_name,
                         select_line_text(arena, renaming->step, place));
  verdicts_add(verdicts, (Finding){FINDING_UNRESOLVED, place, name,
                                   .reason = reason_new(arena, MIRROR, what, step),
                                   .link = "mirror", .step = renaming->step->number});
}

void mirrors_report(Program *program, const GPtrArray *renamings, const GPtrArray *derived,
                    Verdicts *verdicts) {
  g_autoptr(GHashTable) generated = g_hash_table_new(NULL, NULL);
  EACH(const Derived, one, derived)
    if (one->row->kind == LINK_GENERATED && !one->scopes)
      g_hash_table_add(generated, (char *)one->old);
  EACH(const Renaming, renaming, renamings) {
    const char *name = renaming->group->name;
    if (renaming->group->successors || g_hash_table_contains(generated, name) ||
        !program_sources(program, name, LANGUAGE_TABLEGEN)->len)
      continue;
    EACH(const Occurrence, def, program_usage(program, name, LANGUAGE_TABLEGEN)->occurrences) {
      if (def->role != ROLE_DECLARATION || def->kind != KIND_DEF || *def->scope)
        continue;
      bool is_renamed = plan_touches(verdicts->plan, def->place);
      EACH(const CxxSighting, other, cxx_index_sightings(program_cxx(program), name))
        if (other->kind == KIND_ENUMERATOR &&
            path_is_under(other->place.source->path, path_folder(def->place.source->path)) &&
            plan_touches(verdicts->plan, other->place) != is_renamed &&
            !generates_itself(program, def->place))
          report(program, renaming, is_renamed ? other->place : def->place,
                 is_renamed ? "enumerator mirrors the record" : "record mirrors the enumerator",
                 verdicts);
    }
  }
}
