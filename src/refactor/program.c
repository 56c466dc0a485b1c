#include "refactor/program.h"

#include "base/paths.h"
#include "td-sema/dialect.h"
#include "td-sema/resolve.h"

#include <string.h>

static void attach(Program *program, Snapshot *snapshot) {
  program->snapshot = snapshot;
  program->cxx = cxx_index_new(program->arena, snapshot, program->search, program->build,
                               program->diagnostics);
  if (program->settings.is_hasty)
    cxx_index_forgo_parsing(program->cxx);
  program->td_usages = arena_table(program->arena);
  program->macros = cxx_macros_new(program->arena, snapshot, cxx_build_graph(program->build));
  GHashTable **caches[] = {&program->links,    &program->homes,      &program->fragments,
                           &program->gathered, &program->references, &program->labels};
  for (size_t i = 0; i < G_N_ELEMENTS(caches); i++)
    *caches[i] = arena_table(program->arena);
}

Program *program_open(Arena *arena, Snapshot *snapshot, const Settings *settings,
                      Diagnostics *diagnostics) {
  Program *program = ARENA_NEW(arena, Program);
  *program = (Program){
      .arena = arena,
      .diagnostics = diagnostics,
      .settings = *settings,
      .search = search_new(arena),
      .dialect = settings->dialect ? settings->dialect : td_dialect_of(snapshot),
      .build = cxx_build_open(arena, snapshot, settings->build, settings->folders, diagnostics),
      .has_build = settings->build != NULL,
      .link_table = settings->links,
      .reported = arena_string_table(arena)};
  TdOptions options = {program->dialect, settings_roots(arena, snapshot, settings, diagnostics),
                       settings->folders, settings->root_folders};
  if (diagnostics_failed(diagnostics))
    return NULL;
  program->td = td_project_new(arena, snapshot, options);
  attach(program, snapshot);
  return program;
}

Program *program_derive(Program *program, Snapshot *snapshot) {
  Program *other = ARENA_NEW(program->arena, Program);
  *other = *program;
  attach(other, snapshot);
  other->td = td_project_derive(program->td, snapshot);
  return other;
}

Program *program_after(Program *program, const Plan *plan) {
  return plan_sources(plan)->len ? program_derive(program, plan_apply(plan, program->snapshot))
                                 : program;
}

void program_expect(Program *program, const char *name) { cxx_index_expect(program->cxx, name); }

GPtrArray *program_sources(Program *program, const char *name, Language language) {
  return search_word(program->search, program->snapshot, name, language);
}

bool program_root_holds(const TdRoot *root, const char *path) {
  EACH(const TdUnit, unit, root->units)
    if (unit->file->source->path == path)
      return true;
  return false;
}

bool program_share_root(Program *program, const char *path, const char *other) {
  GPtrArray *sources = arena_list(program->arena);
  if (language_of(path) == LANGUAGE_TABLEGEN && snapshot_read(program->snapshot, path))
    g_ptr_array_add(sources, (Source *)snapshot_read(program->snapshot, path));
  EACH(const TdRoot, root, program_affected_roots(program, sources))
    if (program_root_holds(root, other))
      return true;
  return false;
}

bool program_is_test(const char *path) {
  return path_is_test_input(path) || g_str_has_prefix(path, "unittests/") ||
         strstr(path, "/unittests/");
}

GPtrArray *program_affected_roots(Program *program, const GPtrArray *sources) {
  GPtrArray *tests = arena_list(program->arena);
  EACH(Source, source, sources)
    if (program_is_test(source->path))
      g_ptr_array_add(tests, source);
  GPtrArray *roots = td_project_roots_except(program->td, sources, program_is_test);
  EACH(TdRoot, root, td_project_roots(program->td, tests))
    list_add_once(roots, root);
  return roots;
}

GPtrArray *program_affected_outlines(Program *program, const GPtrArray *sources) {
  GPtrArray *outlines = arena_list(program->arena);
  EACH(TdRootOutline, outline, sources->len ? td_project_outlines(program->td) : NULL)
    EACH(const Source, source, sources)
      if ((program_is_test(source->path) || !program_is_test(outline->spec.path)) &&
          td_outline_holds(outline, source->path))
        list_add_once(outlines, outline);
  return outlines;
}

Usage *program_usage(Program *program, const char *name, Language language) {
  if (language == LANGUAGE_CXX)
    return cxx_index_usage(program->cxx, name);
  name = intern_string(name);
  Usage *usage = g_hash_table_lookup(program->td_usages, name);
  if (!usage) {
    usage = td_resolve(program->arena, program->td, name, program_sources(program, name, language));
    g_hash_table_insert(program->td_usages, (char *)name, usage);
  }
  return usage;
}

Usage *program_usage_at(Program *program, const char *name, Place place) {
  bool is_tablegen = language_of(place.source->path) == LANGUAGE_TABLEGEN;
  return program_usage(program, name, is_tablegen ? LANGUAGE_TABLEGEN : LANGUAGE_CXX);
}

bool program_owns(const Program *program, Place place) {
  return snapshot_has(program->snapshot, place.source->path);
}

void program_warn_of_gaps(Program *program, const GPtrArray *sources) {
  GPtrArray *tablegen = arena_list(program->arena);
  EACH(Source, source, sources)
    if (language_of(source->path) == LANGUAGE_TABLEGEN)
      g_ptr_array_add(tablegen, source);
  EACH(const TdRoot, root, td_project_roots(program->td, tablegen))
    EACH(const Place, include, root->missing_includes) {
      char *name = place_copy(program->arena, *include);
      if (!g_hash_table_add(program->reported, name))
        continue;
      diag_warn(program->diagnostics, *include,
                "cannot find '%s', so the names that it declares are unknown", name);
      diag_note(program->diagnostics, NOWHERE, "give the folder that holds it with -I");
    }
}
