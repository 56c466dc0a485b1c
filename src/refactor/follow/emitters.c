// The classes, defs and fields that tblgen's back ends look up by name.
//   Records.getClass("Instruction")              follows a rename of the class

#include "refactor/follow/passes.h"

#include "base/paths.h"
#include "base/words.h"
#include "refactor/sweep/reach.h"

#include <string.h>

static bool is_emitter(const Program *program, const char *path) {
  return globs_match(program_link_table(program)->emitters, path) &&
         language_of(path) == LANGUAGE_CXX;
}

static bool has_emitter(Program *program) {
  EACH(const char, path, snapshot_files_in(program_snapshot(program), LANGUAGE_CXX))
    if (is_emitter(program, path))
      return true;
  return false;
}

// The row for the call around the string; NULL if it is no known call.
static const LinkLookup *lookup_around(const Program *program, Place string) {
  uint32_t line = place_line(string);
  uint32_t start = source_line(string.source, MAX(line, 2) - 1).offset;
  EACH(const LinkLookup, lookup, program_link_table(program)->lookups)
    if (lookup->before && g_regex_match_full(lookup->before, string.source->text + start,
                                             string.offset - start, 0, 0, NULL, NULL))
      return lookup;
  return NULL;
}

static bool is_global(const Occurrence *declaration, SymbolKind kind) {
  return declaration->kind == kind && (!*declaration->scope || kind == KIND_FIELD);
}

// An emitter reads the records of its own project, and `X86Foo.cpp` those of its own target.
static unsigned nearness(const char *emitter, const char *declaring) {
  const char *folder = path_base(path_folder(declaring));
  bool is_own_group = *folder && g_str_has_prefix(path_base(emitter), folder);
  return 1 + 2 * MIN(path_shared_depth(emitter, declaring), 1) + is_own_group -
         path_is_test(declaring);
}

static void judge_string(Program *program, const Renaming *renaming, Place string, SymbolKind kind,
                         Verdicts *verdicts) {
  const char *name = renaming->group->name;
  unsigned best = 0;
  unsigned renamed = 0;
  unsigned left = 0;
  EACH(const Symbol, symbol, program_usage(program, name, LANGUAGE_TABLEGEN)->symbols) {
    const Occurrence *declaration = symbol_declaration(symbol);
    unsigned own = nearness(string.source->path, declaration->place.source->path);
    if (!is_global(declaration, kind) || own < best)
      continue;
    if (own > best)
      renamed = left = 0;
    best = own;
    const Edit *edit = plan_edit_within(verdicts->plan, declaration->place);
    if (!edit || edit->text != renaming->new_name)
      left++;
    else if (!reach_is_foreign_tool(reach_of(program, declaration->place.source->path),
                                    string.source->path))
      renamed++;
  }
  Arena *arena = program_arena(program);
  Finding finding = {FINDING_EDIT,
                     string,
                     name,
                     .link = "back-end",
                     .setting = IN_STRING,
                     .step = renaming->step->number,
                     .likely = renaming->new_name};
  // After the rename, a string that finds nothing of its kind may be left over.
  EACH(const Symbol, successor, best ? NULL : renaming->group->successors)
    if (is_global(symbol_declaration(successor), kind))
      return;
  if (!renamed) {
    finding.kind = FINDING_NAMESAKE;
    finding.reason = reason_new(arena, BACK_END_LOOKS_UP_OTHER, kind_name(kind));
  } else if (left) {
    finding.kind = FINDING_UNRESOLVED;
    finding.reason = reason_new(arena, BACK_END_LOOKS_UP_SEVERAL, kind_name(kind));
  } else {
    finding.text = renaming->new_name;
    finding.reason = reason_new(arena, BACK_END_LOOKS_UP, kind_name(kind));
  }
  verdicts_add(verdicts, finding);
}

static bool is_field_of(Program *program, const Occurrence *declaration, const char *class) {
  const char *name = place_intern(declaration->place);
  EACH(const TdSite, site, td_project_sites(program_td(program), declaration->place)) {
    const TdDecl *field = td_slot(site->unit, site->node);
    GPtrArray *sources = arena_list(program_arena(program));
    g_ptr_array_add(sources, (Source *)declaration->place.source);
    EACH(const TdRoot, root, td_project_roots(program_td(program), sources))
      EACH(const TdRecord, record, root->records)
        if (record->decl->kind != TD_DECL_MULTICLASS && td_record_field(record, name) == field &&
            (record->decl->name == class || td_record_derives_from(record, class)))
          return true;
  }
  return false;
}

// A list has a class's name, or `Class.name` for its fields and defs.
static bool is_listed(Program *program, const Occurrence *declaration) {
  const char *name = place_intern(declaration->place);
  EACH(const LinkLookup, lookup, program_link_table(program)->lookups)
    EACH(const char, entry, is_global(declaration, lookup->kind) ? lookup->names : NULL) {
      const char *dot = strchr(entry, '.');
      if (dot ? !strcmp(dot + 1, name) &&
                    is_field_of(program, declaration, intern(entry, (size_t)(dot - entry)))
              : entry == name && globs_match(lookup->files, declaration->place.source->path))
        return true;
    }
  return false;
}

static void refuse_listed(Program *program, const Renaming *renaming, Diagnostics *diagnostics) {
  EACH(const Symbol, symbol, group_symbols(program, renaming->group))
    EACH(const Occurrence, declaration,
         symbol->language == LANGUAGE_TABLEGEN ? symbol->declarations : NULL) {
      if (diagnostics_failed(diagnostics) || !is_listed(program, declaration))
        continue;
      diag_refuse(diagnostics, declaration->place, KNOWN_TO_TBLGEN, symbol->name,
                  kind_name(declaration->kind));
      diag_note(diagnostics, NOWHERE, RENAME_WITH_TBLGEN);
    }
}

void emitters_follow(Program *program, const GPtrArray *renamings, Verdicts *verdicts) {
  bool has_none = renamings->len && !has_emitter(program);
  EACH(const Renaming, renaming, renamings) {
    bool is_applied = renaming->group->successors;
    if (is_applied
            ? !renaming_origin(renaming).source || !place_is_tablegen(renaming_origin(renaming))
            : !group_has_language(renaming->group, LANGUAGE_TABLEGEN))
      continue;
    if (has_none)
      refuse_listed(program, renaming, verdicts->diagnostics);
    const char *name = renaming->group->name;
    EACH(const char, path, program_paths(program, name, LANGUAGE_CXX)) {
      const Source *source =
          is_emitter(program, path) ? snapshot_read(program_snapshot(program), path) : NULL;
      EACH(const Place, place,
           source ? word_places(program_arena(program), source_whole(source), name) : NULL) {
        const LinkLookup *lookup = place_is_quoted(*place) ? lookup_around(program, *place) : NULL;
        if (lookup && lookup->kind)
          judge_string(program, renaming, *place, lookup->kind, verdicts);
      }
    }
  }
}

static void check_parts(Program *program, const Source *emitter, const GPtrArray *records,
                        Verdicts *verdicts) {
  g_autoptr(Arena) scratch = arena_new();
  Tokens tokens = tokens_of(scratch, emitter, LANGUAGE_CXX);
  for (int at = 1; at < tokens.count; at++) {
    Place token = tokens.items[at].place;
    if (tokens.items[at].kind != TOKEN_STRING || token.length < 4 ||
        !tokens_is(tokens, at - 1, "("))
      continue;
    Place string = place_between(emitter, token.offset + 1, place_end(token) - 1);
    const char *part = place_intern(string);
    bool is_suffix =
        tokens_is(tokens, at - 2, "endswith") || tokens_is(tokens, at - 2, "ends_with");
    EACH(const Derived, record, records) {
      bool had =
          is_suffix ? g_str_has_suffix(record->old, part) : strstr(record->old, part) != NULL;
      bool has =
          is_suffix ? g_str_has_suffix(record->new, part) : strstr(record->new, part) != NULL;
      const LinkLookup *lookup = had != has ? lookup_around(program, string) : NULL;
      if (!lookup || lookup->kind)
        continue;
      verdicts_add(verdicts,
                   (Finding){FINDING_UNRESOLVED, string, part,
                             .reason = reason_new(program_arena(program), BACK_END_TESTS_PART,
                                                  record->new, record->old),
                             .link = "back-end", .setting = IN_STRING, .step = record->step});
      break;
    }
  }
}

static GPtrArray *emitters_named_after(Program *program, const GPtrArray *targets) {
  GPtrArray *paths = arena_list(program_arena(program));
  EACH(const char, path, snapshot_files_in(program_snapshot(program), LANGUAGE_CXX))
    EACH(const char, target, targets)
      if (g_str_has_prefix(path_base(path), target) && is_emitter(program, path))
        list_add_once(paths, path);
  return paths;
}

void emitters_conclude(Program *program, const GPtrArray *derived, Verdicts *verdicts) {
  GPtrArray *records = arena_list(program_arena(program));
  GPtrArray *targets = arena_list(program_arena(program));
  EACH(Derived, one, derived)
    if (one->is_record_name && one->home->target && !one->is_shared && !one->is_leftover) {
      g_ptr_array_add(records, one);
      list_add_once(targets, one->home->target);
    }
  EACH(const char, path, records->len ? emitters_named_after(program, targets) : NULL) {
    GPtrArray *own = arena_list(program_arena(program));
    EACH(Derived, record, records)
      if (g_str_has_prefix(path_base(path), record->home->target))
        g_ptr_array_add(own, record);
    if (own->len && snapshot_read(program_snapshot(program), path))
      check_parts(program, snapshot_read(program_snapshot(program), path), own, verdicts);
  }
  EACH(const Source, source, plan_sources(verdicts->plan))
    if (is_emitter(program, source->path)) {
      diag_note(verdicts->diagnostics, NOWHERE, REBUILD_TBLGEN, source->path);
      return;
    }
}
