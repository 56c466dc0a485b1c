#include "refactor/follow/mirrors.h"

#include "base/paths.h"
#include "base/patterns.h"
#include "refactor/follow/passes.h"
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
                   FindingKind kind, Verdicts *verdicts) {
  Arena *arena = program_arena(program);
  verdicts_add(verdicts, (Finding){kind, place, renaming->group->name,
                                   .reason = reason_new(arena, MIRROR, what,
                                                        select_together_text(renaming->step)),
                                   .link = "mirror", .step = renaming->step->number});
}

static GPtrArray *sightings_beside(Program *program, Place def) {
  GPtrArray *sightings = arena_list(program_arena(program));
  EACH(const char, path, program_paths(program, place_intern(def), LANGUAGE_CXX)) {
    const Source *source = path_is_under(path, path_folder(def.source->path))
                               ? snapshot_read(program_snapshot(program), path)
                               : NULL;
    EACH(CxxSighting, sighting,
         source ? cxx_index_outline(program_cxx(program), source, place_intern(def)) : NULL)
      g_ptr_array_add(sightings, sighting);
  }
  return sightings;
}

static bool is_sibling(const TdRecord *record, const TdDecl *other) {
  return other && other->kind == TD_DECL_DEF && other->record != record && record->parents->len &&
         td_record_derives_from(other->record,
                                ((const TdRecord *)record->parents->pdata[0])->decl->name);
}

// One like name is chance. A mirror has the class's name, or a second def of that class.
static bool has_mirrored_sibling(Program *program, Place def, const CxxSighting *enumerator) {
  g_autoptr(Arena) scratch = arena_new();
  GPtrArray *sources = arena_list(scratch);
  g_ptr_array_add(sources, (Source *)def.source);
  const GPtrArray *others =
      cxx_outline_declarations(scratch, source_whole(enumerator->place.source));
  EACH(const TdRoot, root, td_project_roots(program_td(program), sources)) {
    const TdDecl *own = g_hash_table_lookup(root->globals, place_intern(def));
    if (!own || !own->record)
      continue;
    if (td_record_derives_from(own->record, cxx_scope_tail(enumerator->scope)))
      return true;
    EACH(const CxxSighting, other, others)
      if (other->block == enumerator->block &&
          is_sibling(own->record, g_hash_table_lookup(root->globals, place_intern(other->place))))
        return true;
  }
  return false;
}

// A number, or the number that the file gives a name; -1 if there is none.
static int64_t value_of_term(Arena *arena, const char *term, const Source *source) {
  if (g_ascii_isdigit(*term))
    return (uint32_t)g_ascii_strtoull(term, NULL, 0);
  EACH_MATCH(constant, "(\\w+)\\s*=\\s*(\\d\\w*)\\s*[,;]", source->text)
    if (!strcmp(match_text(arena, &constant, 1), term))
      return (uint32_t)match_number(&constant, 2);
  return -1;
}

// The sum in the pattern's group, on the line from `place` on; -1 if there is none.
static int64_t number_after(Place place, const char *pattern) {
  g_autoptr(Arena) scratch = arena_new();
  const char *line = arena_strndup(scratch, place_text(place), strcspn(place_text(place), "\r\n"));
  const char *terms = pattern_find(scratch, pattern, line, 1);
  int64_t sum = terms ? 0 : -1;
  EACH_MATCH(term, "(\\w+)", terms ? terms : "") {
    int64_t value = value_of_term(scratch, match_text(scratch, &term, 1), place.source);
    if (value < 0)
      return -1;
    sum += value;
  }
  return sum;
}

// `def POS : Cond<14>` and `POS = 14` are tied by their number, so a new name breaks nothing.
static bool has_same_number(Place def, Place enumerator) {
  int64_t number = number_after(enumerator, "\\A\\w+\\s*=((?:[\\s+]*\\w++)+)");
  return number >= 0 && number == number_after(def, "\\A\\w+\\s*:\\s*\\w+<\\s*(\\d\\w*)");
}

GPtrArray *mirrors_of(Program *program, const Occurrence *def) {
  GPtrArray *mirrors = arena_list(program_arena(program));
  if (def->role != ROLE_DECLARATION || def->kind != KIND_DEF || *def->scope)
    return mirrors;
  EACH(CxxSighting, other, sightings_beside(program, def->place))
    if (other->kind == KIND_ENUMERATOR && !generates_itself(program, def->place) &&
        has_mirrored_sibling(program, def->place, other))
      g_ptr_array_add(mirrors, other);
  return mirrors;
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
      bool is_renamed = plan_touches(verdicts->plan, def->place);
      EACH(const CxxSighting, other, mirrors_of(program, def))
        if (plan_touches(verdicts->plan, other->place) != is_renamed)
          report(program, renaming, is_renamed ? other->place : def->place,
                 is_renamed ? "enumerator mirrors the record" : "record mirrors the enumerator",
                 has_same_number(def->place, other->place) ? FINDING_MENTION : FINDING_UNRESOLVED,
                 verdicts);
    }
  }
}
