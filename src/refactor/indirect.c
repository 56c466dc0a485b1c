#include "refactor/indirect.h"

#include "td-sema/indirect.h"

static const TdDecl *def_of(Program *program, const TdRoot *root, const Target *target) {
  const TdDecl *def = g_hash_table_lookup(root->globals, target->name);
  return def && def->kind == TD_DECL_DEF &&
                 target_anchor_for(program, target, td_site_place(def->site))
             ? def
             : NULL;
}

void indirect_report(Program *program, const TdRoot *root, const GPtrArray *renamings,
                     Deriver *deriver) {
  EACH(const Renaming, renaming, renamings) {
    const TdDecl *def = def_of(program, root, renaming->target);
    if (def)
      derive_unevaluated(deriver, root, def, renaming->new_name);
    EACH(const TdIndirectUse, use,
         def ? td_indirect_uses(program->arena, root, def, renaming->new_name) : NULL)
      verdicts_add(deriver->verdicts,
                   (Finding){FINDING_UNRESOLVED, use->place, def->name, .reason = use->reason});
  }
}
