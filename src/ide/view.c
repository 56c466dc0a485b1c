#include "ide/view.h"

#include "base/parallel.h"
#include "base/paths.h"
#include "base/patterns.h"
#include "ide/project-parts.h"
#include "repo/git.h"

// Looking for untracked files takes ten times as long, so it waits for a need.
static void list_files(IdeProject *project, bool with_untracked) {
  IdeAtlas *atlas = &project->atlas;
  const WorkTree *tree = project->tree;
  const GPtrArray *excluded = workspace_settings(project->bound)->excluded;
  g_clear_pointer(&atlas->arena, arena_free);
  atlas->arena = arena_new();
  atlas->files = arena_list(atlas->arena);
  atlas->roots = arena_table(atlas->arena);
  atlas->has_untracked = with_untracked || !tree->is_git;
  g_autoptr(Arena) scratch = arena_new();
  Diagnostics *ignored = diagnostics_new(scratch);
  GitCall tracked = {tree->top, GIT_ARGUMENTS("ls-files", "-z", "--deduplicate", "--", "*.td")};
  EACH(const char, path,
       atlas->has_untracked
           ? worktree_files(scratch, tree, NULL, store_disk(workspace_store(project->bound)),
                            arena_list(scratch), arena_list(scratch), ignored)
           : git_records(scratch, tracked, ignored))
    if (language_of(path) == LANGUAGE_TABLEGEN && !path_is_among(path, excluded))
      g_ptr_array_add(atlas->files, (char *)intern_string(path));
}

static char *includes_of(const GPtrArray *buffers) {
  GString *all = g_string_new("");
  EACH(const Source, buffer, buffers) {
    g_string_append(all, buffer->path);
    EACH_MATCH(line, "^.*\\binclude\\s*\"[^\"]*",
               language_of(buffer->path) == LANGUAGE_TABLEGEN ? buffer->text : "")
      g_string_append_len(all, line.text + line.start[0], line.end[0] - line.start[0]);
  }
  return g_string_free(all, false);
}

static void refresh_atlas(const IdeQuestion *question) {
  IdeProject *project = question->project;
  IdeAtlas *atlas = &project->atlas;
  if (g_atomic_int_compare_and_exchange(&project->is_atlas_stale, true, false) || !atlas->arena)
    list_files(project, false);
  char *includes = includes_of(question->buffers);
  if (g_strcmp0(includes, atlas->includes))
    g_hash_table_remove_all(atlas->roots);
  g_free(atlas->includes);
  atlas->includes = includes;
}

static void open_files(IdeView *view) {
  const IdeProject *project = view->question->project;
  Diagnostics *ignored = diagnostics_new(view->arena);
  Snapshot *disk = snapshot_open_listed(view->arena, project->tree,
                                        list_copy(view->arena, project->atlas.files), ignored);
  view->snapshot = snapshot_with_buffers(disk, view->question->buffers);
  view->td = td_project_new(view->arena, workspace_store(project->bound), view->snapshot,
                            settings_td_options(view->arena, view->snapshot,
                                                workspace_settings(project->bound), ignored));
}

static bool is_nearer(const TdRootOutline *root, const TdRootOutline *other, const char *path) {
  if (path_is_test(root->spec.path) != path_is_test(other->spec.path))
    return !path_is_test(root->spec.path);
  unsigned depth = path_shared_depth(root->spec.path, path);
  unsigned other_depth = path_shared_depth(other->spec.path, path);
  return depth != other_depth ? depth > other_depth : root->sources->len < other->sources->len;
}

static TdRootSpec alone(const IdeView *view, const char *path) {
  return (TdRootSpec){path, workspace_settings(view->question->project->bound)->folders};
}

static TdRootSpec nearest_root(const IdeView *view, const char *path) {
  GPtrArray *sources = arena_list(view->arena);
  g_ptr_array_add(sources, (Source *)snapshot_read(view->snapshot, path));
  const TdRootOutline *nearest = NULL;
  EACH(const TdRootOutline, root, td_project_holders(view->td, sources))
    if (!nearest || is_nearer(root, nearest, path))
      nearest = root;
  return nearest ? nearest->spec : alone(view, path);
}

// False if that root does not hold the file after all, as when a comment has the include.
static bool bind(IdeView *view, TdRootSpec spec, const char *path) {
  if (!snapshot_read(view->snapshot, spec.path))
    return false;
  GPtrArray *outlines = arena_list(view->arena);
  g_ptr_array_add(outlines, td_outline_root(view->arena, view->snapshot, spec));
  view->root = td_project_bind(view->td, outlines)->pdata[0];
  EACH(const TdUnit, unit, view->root->units)
    if (unit->file->source->path == path) {
      view->unit = unit;
      view->file = unit->file;
      return true;
    }
  return false;
}

// Has no path if there is no such file.
static TdRootSpec root_for(IdeView *view, const char *path, bool with_untracked) {
  IdeProject *project = view->question->project;
  IdeAtlas *atlas = &project->atlas;
  HOLD_LOCK(&atlas->lock);
  refresh_atlas(view->question);
  with_untracked |= *path != '/' && !g_ptr_array_find(atlas->files, path, NULL);
  if (with_untracked && !atlas->has_untracked)
    list_files(project, true);
  open_files(view);
  if (!snapshot_read(view->snapshot, path))
    return (TdRootSpec){0};
  const TdRootSpec *known = g_hash_table_lookup(atlas->roots, path);
  TdRootSpec spec = known ? *known : nearest_root(view, path);
  if (!known)
    g_hash_table_insert(
        atlas->roots, (char *)path,
        ARENA_KEEP(atlas->arena, TdRootSpec, spec.path, list_copy(atlas->arena, spec.folders)));
  return (TdRootSpec){spec.path, list_copy(view->arena, spec.folders)};
}

static IdeView *open_view(const IdeQuestion *question, const char *path, bool with_untracked) {
  IdeView *view = ARENA_KEEP(question->arena, IdeView, question, question->arena);
  TdRootSpec spec = root_for(view, path, with_untracked);
  return spec.path && (bind(view, spec, path) || bind(view, alone(view, path), path)) ? view : NULL;
}

const IdeView *ide_view_open(const IdeQuestion *question, const char *path) {
  const IdeView *view =
      language_of(path) == LANGUAGE_TABLEGEN ? open_view(question, path, false) : NULL;
  return view && view->root->missing_includes->len ? open_view(question, path, true) : view;
}

const IdeView *ide_view_with(const IdeView *view, const Source *source) {
  IdeView *other = arena_copy(view->arena, view, sizeof *view);
  GPtrArray *sources = arena_list(view->arena);
  g_ptr_array_add(sources, (Source *)source);
  other->snapshot = snapshot_overlay(view->snapshot, sources);
  other->td = td_project_derive(view->td, other->snapshot);
  TdRootSpec spec = {view->root->path, view->root->folders};
  return bind(other, spec, source->path) ? other : NULL;
}

const Source *ide_source(const IdeQuestion *question, const char *path) {
  EACH(const Source, buffer, question->buffers)
    if (buffer->path == path)
      return buffer;
  return source_load(question->arena, worktree_locate(question->project->tree, path), path, NULL);
}

const TdFile *ide_syntax(const IdeQuestion *question, const char *path) {
  Arena *arena = question->arena;
  const IdeProject *project = question->project;
  const Source *source = language_of(path) == LANGUAGE_TABLEGEN ? ide_source(question, path) : NULL;
  Snapshot *none = snapshot_open_unlisted(arena, project->tree, diagnostics_new(arena));
  TdProject *td = td_project_new(arena, workspace_store(project->bound), none, (TdOptions){0});
  return source ? td_project_file(td, source) : NULL;
}

const Evaluated *ide_evaluate(const IdeView *view) {
  IdeProject *project = view->question->project;
  const Request *request = view->question->request;
  if (project->evaluated_root == view->root)
    return &project->evaluated;
  g_clear_pointer(&project->evaluation_holder, arena_free);
  Arena *arena = project->evaluation_holder = arena_new();
  store_keep(workspace_store(project->bound), arena, view->root);
  Diagnostics *faults = diagnostics_new(arena);
  EvOptions options = {.keeps_settings = true, .request = request};
  project->evaluated = (Evaluated){ev_evaluate(arena, view->root, options, faults), faults};
  bool is_cut_short = !project->evaluated.evaluation && request_is_cancelled(request);
  project->evaluated_root = is_cut_short ? NULL : view->root;
  return &project->evaluated;
}
