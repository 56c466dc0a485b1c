#include "ide/project-parts.h"

#include "program/found-includes.h"

// The roots of open files are held elsewhere, so this is for those of a moment ago.
enum { BOUND_BUDGET = 32 << 20 };

static void clear(void *data) {
  IdeProject *project = data;
  g_clear_pointer(&project->evaluation_holder, arena_free);
  g_clear_pointer(&project->atlas.arena, arena_free);
  g_free(project->atlas.includes);
  arena_free(project->arena);
}

static void release(void *project) { g_atomic_rc_box_release_full(project, clear); }

IdeProject *ide_project_keep(Arena *arena, IdeProject *project) {
  return arena_own(arena, g_atomic_rc_box_acquire(project), release);
}

static Settings read_settings(const IdeProject *project) {
  const IdeOptions *options = project->options;
  const WorkTree *tree = project->tree;
  Settings settings = settings_new(project->arena, project->settings_faults);
  settings.dialect = options->dialect;
  settings.timeout = options->timeout;
  settings.build = options->build ? worktree_relate(tree, options->build) : NULL;
  settings.database = options->database;
  EACH(const char, folder, options->folders)
    g_ptr_array_add(settings.folders, (char *)worktree_relate(tree, folder));
  settings_load(project->arena, tree, &settings, project->settings_faults);
  found_includes_add(tree, &settings, NULL);
  return settings;
}

IdeProject *ide_project_open(const char *folder, const IdeOptions *options,
                             Diagnostics *diagnostics) {
  IdeProject *project = arena_own(diagnostics->arena, g_atomic_rc_box_new0(IdeProject), release);
  Arena *arena = project->arena = arena_new();
  project->options = options;
  project->settings_faults = diagnostics_new(arena);
  project->tree = worktree_open(arena, folder, diagnostics);
  if (!project->tree)
    return NULL;
  Settings settings = read_settings(project);
  diagnostics_append(diagnostics, project->settings_faults);
  project->bound = workspace_open(arena, project->tree, &settings, BOUND_BUDGET);
  project->whole = workspace_open(arena, project->tree, &settings, WORKSPACE_BUDGET);
  settings.is_hasty = true;
  project->lookup = workspace_open(arena, project->tree, &settings, WORKSPACE_BUDGET);
  return project;
}

const WorkTree *ide_project_tree(const IdeProject *project) { return project->tree; }

void ide_project_forget_files(IdeProject *project) {
  g_atomic_int_set(&project->is_atlas_stale, true);
}

bool ide_project_is_sound(const IdeQuestion *question) {
  Diagnostics *diagnostics = request_diagnostics(question->request);
  diagnostics_append(diagnostics, question->project->settings_faults);
  return !diagnostics_failed(diagnostics);
}

Program *ide_program(const IdeQuestion *question) {
  const IdeProject *project = question->project;
  Workspace *workspace = question->depth == IDE_TREE ? project->whole : project->lookup;
  if (!ide_project_is_sound(question))
    return NULL;
  Snapshot *disk = workspace_snapshot(workspace, question->request);
  return program_open(workspace, question->request, snapshot_with_buffers(disk, question->buffers));
}
