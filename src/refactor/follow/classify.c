#include "refactor/follow/classify.h"

#include "base/paths.h"
#include "refactor/select/reference.h"

const Renaming *renaming_of(Program *program, const GPtrArray *renamings, const char *name,
                            Place place) {
  EACH(const Renaming, renaming, renamings)
    if (renaming->group->name == name && group_anchor_for(program, renaming->group, place))
      return renaming;
  return NULL;
}

Place renaming_origin(const Renaming *renaming) {
  const GPtrArray *successors = renaming->group->successors;
  if (!successors)
    return group_place(renaming->group);
  return successors->len ? symbol_declaration(successors->pdata[0])->place : NOWHERE;
}

void renamings_complete(Program *program, GPtrArray *renamings) {
  Arena *arena = program_arena(program);
  GPtrArray *groups = arena_list(arena);
  EACH(const Renaming, renaming, renamings)
    if (!renaming->group->successors)
      g_ptr_array_add(groups, renaming->group);
  groups_complete(program, groups);
  EACH(const Renaming, renaming, renamings)
    EACH(const Link, link, renaming->group->links)
      EACH(const DerivedName, derived, link->derived) {
        const char *old = arena_printf(arena, "%s%s", derived->prefix, renaming->group->name);
        const char *new = arena_printf(arena, "%s%s", derived->prefix, renaming->new_name);
        g_ptr_array_add(renamings,
                        ARENA_KEEP(arena, Renaming, renaming->step,
                                   group_new(program, old, derived->anchor), intern_string(new)));
      }
}

void renamings_report_gaps(const GPtrArray *renamings, Verdicts *verdicts) {
  EACH(const Renaming, renaming, renamings)
    EACH(const Link, link, renaming->group->links)
      EACH(const Anchor, gap, link->gaps)
        verdicts_caveat(verdicts, gap->place, gap->reason, renaming->step->number);
}

// The one new name of all the `SymbolGroup *`; NULL if they get several, or there are none.
static const char *common_name(GHashTable *by_group, const GPtrArray *groups) {
  const char *common = NULL;
  EACH(const SymbolGroup, group, groups) {
    const Renaming *renaming = g_hash_table_lookup(by_group, group);
    if (common && renaming->new_name != common)
      return NULL;
    common = renaming->new_name;
  }
  return common;
}

// A name that has been renamed already may have no dangling use.
static unsigned nearness(const char *path, const SymbolGroup *group) {
  return group->anchors->len ? path_shared_depth(path, group_place(group).source->path) : 0;
}

// The group that a place is most likely about: one that it may name, or else the nearest.
static const SymbolGroup *likeliest(Program *program, const GPtrArray *groups,
                                    const Reference *reference) {
  if (reference->groups || groups->len == 1)
    return (reference->groups ? reference->groups : groups)->pdata[0];
  const char *path = reference->place.source->path;
  const SymbolGroup *best = groups->pdata[0];
  EACH(const SymbolGroup, group, groups) {
    EACH(const Symbol, candidate, reference->occurrence ? reference->occurrence->candidates : NULL)
      if (group_anchor_for(program, group, symbol_declaration(candidate)->place))
        return group;
    if (nearness(path, group) > nearness(path, best))
      best = group;
  }
  return best;
}

static void classify_name(Program *program, const GPtrArray *groups, GHashTable *by_group,
                          Verdicts *verdicts) {
  bool is_applied = true;
  EACH(const SymbolGroup, group, groups)
    is_applied &= group->successors != NULL;
  EACH(const Reference, reference, references_written(program, groups)) {
    const Renaming *renaming = g_hash_table_lookup(by_group, likeliest(program, groups, reference));
    Finding finding = reference_finding(reference);
    finding.text = common_name(by_group, reference->groups);
    finding.step = renaming->step->number;
    finding.origin =
        renaming_origin(renaming).source ? renaming_origin(renaming).source->path : NULL;
    finding.likely = renaming->new_name;
    if (finding.kind == FINDING_EDIT && !finding.text) {
      finding.kind = FINDING_UNRESOLVED;
      finding.reason = reference->occurrence->reason;
    }
    if (finding.setting >= IN_COMMENT && !is_applied && !reference->has_namesakes)
      finding.proposal = renaming->new_name;
    finding.is_quiet =
        is_applied && finding.kind != FINDING_EDIT && finding.kind != FINDING_UNRESOLVED;
    verdicts_add(verdicts, finding);
    const Occurrence *own = reference->occurrence;
    if (finding.text && own->role == ROLE_DECLARATION && own->reason)
      verdicts_caveat(verdicts, own->place,
                      reason_around(verdicts->arena, own->reason, RENAMED_ALONE, own->reason->text),
                      finding.step);
  }
}

void classify_renamings(Program *program, const GPtrArray *renamings, Verdicts *verdicts) {
  Arena *arena = program_arena(program);
  GHashTable *by_name = arena_table(arena);
  GHashTable *by_group = arena_table(arena);
  EACH(Renaming, renaming, renamings) {
    g_ptr_array_add(table_list(arena, by_name, renaming->group->name), renaming->group);
    g_hash_table_insert(by_group, renaming->group, renaming);
  }
  EACH(const Renaming, renaming, renamings) {
    const GPtrArray *groups = g_hash_table_lookup(by_name, renaming->group->name);
    if (groups->pdata[0] == renaming->group)
      classify_name(program, groups, by_group, verdicts);
  }
}
