#include "refactor/follow/classify.h"

#include "refactor/select/reference.h"

const Renaming *renaming_of(Program *program, const GPtrArray *renamings, const char *name,
                            Place place) {
  EACH(const Renaming, renaming, renamings)
    if (renaming->group->name == name && group_anchor_for(program, renaming->group, place))
      return renaming;
  return NULL;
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

void renamings_warn_of_gaps(const GPtrArray *renamings, Diagnostics *diagnostics) {
  EACH(const Renaming, renaming, renamings)
    EACH(const Link, link, renaming->group->links)
      EACH(const Anchor, gap, link->gaps)
        diag_warn(diagnostics, gap->place, LINK_GAP, gap->reason->text);
}

// The one new name of all the `SymbolGroup *`; NULL if they get several, or there are none.
static const char *common_name(GHashTable *new_names, const GPtrArray *groups) {
  const char *common = groups ? g_hash_table_lookup(new_names, groups->pdata[0]) : NULL;
  EACH(const SymbolGroup, group, groups)
    if (g_hash_table_lookup(new_names, group) != common)
      return NULL;
  return common;
}

static void classify_name(Program *program, const GPtrArray *groups, GHashTable *new_names,
                          Verdicts *verdicts) {
  bool is_applied = true;
  EACH(const SymbolGroup, group, groups)
    is_applied &= group->successors != NULL;
  EACH(const Reference, reference, references_written(program, groups)) {
    Finding finding = reference_finding(reference);
    finding.text = common_name(new_names, reference->groups);
    if (finding.kind == FINDING_EDIT && !finding.text) {
      finding.kind = FINDING_UNRESOLVED;
      finding.reason = reference->occurrence->reason;
    }
    if (finding.setting >= IN_COMMENT && !is_applied)
      finding.proposal = g_hash_table_lookup(new_names, groups->pdata[0]);
    finding.is_quiet =
        is_applied && finding.kind != FINDING_EDIT && finding.kind != FINDING_UNRESOLVED;
    verdicts_add(verdicts, finding);
    const Occurrence *own = reference->occurrence;
    if (finding.text && own->role == ROLE_DECLARATION && own->reason)
      diag_warn(program_diagnostics(program), own->place, RENAMED_ALONE, finding.name,
                own->reason->text);
  }
}

void classify_renamings(Program *program, const GPtrArray *renamings, Verdicts *verdicts) {
  Arena *arena = program_arena(program);
  GHashTable *by_name = arena_table(arena);
  GHashTable *new_names = arena_table(arena); // By group.
  EACH(const Renaming, renaming, renamings) {
    g_ptr_array_add(table_list(arena, by_name, renaming->group->name), renaming->group);
    g_hash_table_insert(new_names, renaming->group, (char *)renaming->new_name);
  }
  EACH(const Renaming, renaming, renamings) {
    const GPtrArray *groups = g_hash_table_lookup(by_name, renaming->group->name);
    if (groups->pdata[0] == renaming->group)
      classify_name(program, groups, new_names, verdicts);
  }
}
