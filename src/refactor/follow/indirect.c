// Uses of a def that do not have its spelling, in a root that does not evaluate.

#include "refactor/follow/passes.h"

#include "td-sema/indirect.h"

static const TdDecl *def_of(Program *program, const TdRoot *root, const SymbolGroup *group) {
  const TdDecl *def = g_hash_table_lookup(root->globals, group->name);
  return def && def->kind == TD_DECL_DEF &&
                 group_anchor_for(program, group, td_site_place(def->site))
             ? def
             : NULL;
}

void indirect_report(Program *program, const TdRoot *root, const GPtrArray *renamings,
                     Deriver *deriver) {
  EACH(const Renaming, renaming, renamings) {
    const TdDecl *def = def_of(program, root, renaming->group);
    if (def)
      derive_unevaluated(deriver, root, def, renaming->new_name);
    EACH(const TdIndirectUse, use,
         def ? td_indirect_uses(program_arena(program), root, def, renaming->new_name) : NULL)
      verdicts_add(deriver->verdicts,
                   (Finding){FINDING_UNRESOLVED, use->place, def->name, .reason = use->reason});
  }
}
