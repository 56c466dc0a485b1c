#include "refactor/indirect.h"

#include "td-sema/indirect.h"
#include "td-sema/term.h"

#include <string.h>

// The C++ names that back ends make from the name of a def, less its `dropped` prefix.
static const struct {
  const char *class, *dropped, *prefix, *suffix;
} generated_names[] = {
    {"RegisterClass", "", "", "RegClass"},
    {"RegisterClass", "", "", "RegClassID"},
    {"RegisterClass", "", "MCK_", ""},
    {"RegisterClass", "", "Decode", "RegisterClass"},
    {"RegisterBank", "", "", "ID"},
    {"CalleeSavedRegs", "", "", "_SaveList"},
    {"CalleeSavedRegs", "", "", "_RegMask"},
    {"Predicate", "", "Feature_", "Bit"},
    {"Predicate", "", "Feature_", ""},
    {"Intrinsic", "int_", "", ""},
    {"Option", "", "OPT_", ""},
    {"GenericTable", "", "GET_", "_DECL"},
    {"GenericTable", "", "GET_", "_IMPL"},
    {"GenericEnum", "", "GET_", "_DECL"},
};

typedef struct {
  const char *spelling, *def;
  const char *space; // The def's C++ namespace; NULL if it is unknown.
} GeneratedName;

static void add_generated_names(Program *program, const TdDecl *def, GPtrArray *names) {
  const GPtrArray *spaces =
      td_term_strings(program->arena, td_term_of_field(program->arena, def->record, "Namespace"));
  const char *space = spaces->len == 1 ? place_intern(*(Place *)spaces->pdata[0]) : NULL;
  for (size_t i = 0; i < G_N_ELEMENTS(generated_names); i++) {
    if (!td_record_derives_from(def->record, generated_names[i].class) ||
        !g_str_has_prefix(def->name, generated_names[i].dropped))
      continue;
    GeneratedName *name = ARENA_NEW(program->arena, GeneratedName);
    *name = (GeneratedName){arena_printf(program->arena, "%s%s%s", generated_names[i].prefix,
                                         def->name + strlen(generated_names[i].dropped),
                                         generated_names[i].suffix),
                            def->name, space && *space ? space : NULL};
    search_expect(program->search, name->spelling);
    g_ptr_array_add(names, name);
  }
}

static void report_generated_name(Program *program, const GeneratedName *name, Verdicts *verdicts) {
  const char *reason =
      arena_printf(program->arena, "TableGen may generate this name from '%s'", name->def);
  EACH(const CxxSighting, sighting, cxx_index_sightings(program->cxx, name->spelling))
    if (sighting->role == ROLE_UNDECLARED &&
        (!sighting->qualifier || !name->space ||
         !strcmp(cxx_scope_tail(sighting->qualifier), name->space)))
      verdicts_add(verdicts, (Finding){FINDING_UNRESOLVED, sighting->place,
                                       intern_string(name->spelling), .reason = reason});
}

static const TdDecl *def_of(Program *program, const TdRoot *root, const Target *target) {
  const TdDecl *def = g_hash_table_lookup(root->globals, target->name);
  return def && def->kind == TD_DECL_DEF &&
                 target_anchor_for(program, target, td_site_place(def->site))
             ? def
             : NULL;
}

static void report_operand_names(Program *program, const char *name, Verdicts *verdicts) {
  EACH(const CxxSighting, sighting, cxx_index_sightings(program->cxx, name))
    if (sighting->qualifier && !strcmp(cxx_scope_tail(sighting->qualifier), "OpName"))
      verdicts_add(verdicts, (Finding){FINDING_UNRESOLVED, sighting->place, name,
                                       .reason = "it is generated from the operands of that name"});
}

void indirect_report(Program *program, const GPtrArray *renamings, Verdicts *verdicts) {
  GPtrArray *names = arena_list(program->arena);
  EACH(const Renaming, renaming, renamings) {
    const Target *target = renaming->target;
    EACH(const Link, link, target->links)
      EACH(const Anchor, gap, link->gaps)
        diag_warn(program->diagnostics, gap->place, "%s", gap->reason);
    if (target->has_labels)
      report_operand_names(program, target->name, verdicts);
    GHashTable *seen = place_table(program->arena);
    EACH(const TdRoot, root,
         renaming->names_records ? program_roots(program, target->name) : NULL) {
      const TdDecl *def = def_of(program, root, target);
      if (def && g_hash_table_add(seen, place_keep(program->arena, td_site_place(def->site))))
        add_generated_names(program, def, names);
    }
  }
  EACH(const GeneratedName, name, names)
    report_generated_name(program, name, verdicts);
}

void indirect_report_patterns(Program *program, const TdRoot *root, const GPtrArray *renamings,
                              Verdicts *verdicts) {
  EACH(const Renaming, renaming, renamings) {
    const TdDecl *def = def_of(program, root, renaming->target);
    EACH(const TdIndirectUse, use,
         def ? td_indirect_uses(program->arena, root, def, renaming->new_name) : NULL)
      verdicts_add(verdicts,
                   (Finding){FINDING_UNRESOLVED, use->place, def->name, .reason = use->reason});
  }
}
