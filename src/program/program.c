#include "program/program.h"

#include "base/paths.h"
#include "td-sema/resolve.h"

#include <string.h>

struct Program {
  Arena *arena; // The request's.
  Diagnostics *diagnostics;
  Workspace *workspace;
  Request *request;
  Snapshot *snapshot;
  Search *search;
  unsigned dialect;
  TdProject *td;
  CxxBuild *build;
  CxxGraph *graph;
  CxxIndex *cxx;
  CxxMacros *macros;
  Authorship *authorship;
  GHashTable *td_usages; // By name.
  GHashTable *extensions;
  GHashTable *reported; // The includes that have had their warning, in any snapshot.
};

static void attach(Program *program, Snapshot *snapshot) {
  Arena *arena = program->arena;
  program->snapshot = snapshot;
  program->graph =
      cxx_graph_new(arena, snapshot, program->search, cxx_build_folders(program->build));
  program->cxx = cxx_index_new(program->request, program_store(program), snapshot, program->search,
                               program->build, program->graph, program->diagnostics);
  if (program_settings(program)->is_hasty)
    cxx_index_forgo_parsing(program->cxx);
  program->td_usages = arena_table(arena);
  program->macros = cxx_macros_new(arena, snapshot, program->graph);
  program->extensions = arena_table(arena);
}

Program *program_open(Workspace *workspace, Request *request, Snapshot *snapshot) {
  Arena *arena = request_arena(request);
  Diagnostics *diagnostics = request_diagnostics(request);
  const Settings *settings = workspace_settings(workspace);
  snapshot = snapshot ? snapshot : workspace_snapshot(workspace, request);
  Program *program = ARENA_KEEP(arena, Program, .arena = arena, .diagnostics = diagnostics,
                                .workspace = workspace, .request = request,
                                .search = search_new(arena, workspace_store(workspace), request),
                                .build = workspace_build(workspace, snapshot, diagnostics),
                                .reported = arena_string_table(arena));
  TdOptions options = settings_td_options(arena, snapshot, settings, diagnostics);
  program->dialect = options.dialect;
  if (diagnostics_failed(diagnostics))
    return NULL;
  program->td = td_project_new(arena, workspace_store(workspace), snapshot, options);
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

Program *program_without(Program *program, const GPtrArray *outlines) {
  Program *view = arena_copy(program->arena, program, sizeof *program);
  view->td = td_project_without(program->td, outlines);
  view->td_usages = arena_table(program->arena);
  view->extensions = arena_table(program->arena);
  return view;
}

Program *program_reporting_to(Program *program, Diagnostics *diagnostics) {
  Program *view = arena_copy(program->arena, program, sizeof *program);
  view->diagnostics = diagnostics;
  return view;
}

Program *program_for_fork(Program *program, Authorship *authorship) {
  Program *view = arena_copy(program->arena, program, sizeof *program);
  view->authorship = authorship;
  return view;
}

Arena *program_arena(const Program *program) { return program->arena; }
Request *program_request(const Program *program) { return program->request; }
Store *program_store(const Program *program) { return workspace_store(program->workspace); }
Diagnostics *program_diagnostics(const Program *program) { return program->diagnostics; }
Authorship *program_authorship(const Program *program) { return program->authorship; }
const Settings *program_settings(const Program *program) {
  return workspace_settings(program->workspace);
}
const LinkTable *program_link_table(const Program *program) {
  return program_settings(program)->links;
}
unsigned program_dialect(const Program *program) { return program->dialect; }
Snapshot *program_snapshot(const Program *program) { return program->snapshot; }
Search *program_search(const Program *program) { return program->search; }
TdProject *program_td(const Program *program) { return program->td; }
CxxIndex *program_cxx(const Program *program) { return program->cxx; }
CxxBuild *program_build(const Program *program) { return program->build; }
CxxGraph *program_graph(const Program *program) { return program->graph; }
CxxMacros *program_macros(const Program *program) { return program->macros; }

void program_refuse_if_cancelled(Program *program) {
  if (request_is_cancelled(program->request))
    diag_refuse(program->diagnostics, NOWHERE, CANCELLED);
}

void *program_extension(Program *program, void *(*make)(Arena *arena)) {
  if (!g_hash_table_contains(program->extensions, make))
    g_hash_table_insert(program->extensions, make, make(program->arena));
  return g_hash_table_lookup(program->extensions, make);
}

Program *program_after(Program *program, const Plan *plan) {
  return plan_sources(plan)->len ? program_derive(program, plan_apply(plan, program->snapshot))
                                 : program;
}

void program_expect(Program *program, const char *name) { cxx_index_expect(program->cxx, name); }

GPtrArray *program_paths(Program *program, const char *name, Language language) {
  return search_word_paths(program->search, program->snapshot, name, language);
}

GPtrArray *program_paths_with_any(Program *program, GHashTable *words) {
  return search_paths(program->search, program->snapshot, table_keys(program->arena, words),
                      ALL_LANGUAGES);
}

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

GPtrArray *program_affected_roots(Program *program, const GPtrArray *sources) {
  GPtrArray *tests = arena_list(program->arena);
  EACH(Source, source, sources)
    if (path_is_test(source->path))
      g_ptr_array_add(tests, source);
  GPtrArray *roots = td_project_roots_except(program->td, sources, path_is_test);
  EACH(TdRoot, root, td_project_roots(program->td, tests))
    list_add_once(roots, root);
  return roots;
}

GPtrArray *program_affected_outlines(Program *program, const GPtrArray *sources) {
  GPtrArray *outlines = arena_list(program->arena);
  GPtrArray *tests = arena_list(program->arena);
  EACH(Source, source, sources)
    if (path_is_test(source->path))
      g_ptr_array_add(tests, source);
  const GPtrArray *of_tests = tests->len ? td_project_holders(program->td, tests) : tests;
  EACH(TdRootOutline, outline, sources->len ? td_project_holders(program->td, sources) : NULL)
    if (!path_is_test(outline->spec.path) || g_ptr_array_find((GPtrArray *)of_tests, outline, NULL))
      g_ptr_array_add(outlines, outline);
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
  return snapshot_has(program->snapshot, place.source->path) &&
         !g_hash_table_contains(snapshot_guests(program->snapshot), place.source->path);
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
      diag_warn(program->diagnostics, *include, MISSING_INCLUDE, name);
      diag_note(program->diagnostics, NOWHERE, PASS_INCLUDE_FOLDER);
    }
}

bool program_has_in_code(Program *program, const char *name) {
  return program_paths(program, name, LANGUAGE_TABLEGEN)->len ||
         program_paths(program, name, LANGUAGE_CXX)->len;
}

const char *program_resolve_include(Program *program, const char *includer,
                                    const CxxInclude *include) {
  if (include->path)
    return include->path;
  const char *beside = path_join(path_folder(includer), include->name);
  if (*includer == '/' && snapshot_read(program_snapshot(program), beside))
    return beside;
  EACH(const char, folder, program_settings(program)->folders)
    if (snapshot_read(program_snapshot(program), path_join(folder, include->name)))
      return path_join(folder, include->name);
  return NULL;
}
