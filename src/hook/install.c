#include "hook/install.h"

#include "base/paths.h"
#include "hook/folder.h"
#include "hook/manager.h"
#include "hook/script.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
  Arena *arena;
  const WorkTree *tree;
  Diagnostics *diagnostics;
  const HookFolder *folder; // NULL after an error.
  const char *entry;        // The file that git runs.
  const char *earlier;
} Hooks;

static bool exists(const char *path) { return !lstat(path, &(struct stat){0}); }

static const char *text_of(const Hooks *hooks, const char *path) {
  const Source *source = g_file_test(path, G_FILE_TEST_IS_REGULAR)
                             ? source_load(hooks->arena, path, path, NULL)
                             : NULL;
  return source ? source->text : "";
}

static bool is_ours(const Hooks *hooks, const char *path) {
  return hook_script_is_ours(text_of(hooks, path));
}

static const HookManager *manager_of(const Hooks *hooks, const char *path) {
  return hook_manager_of(hooks->arena, hooks->entry, text_of(hooks, path));
}

static const char *shown(const Hooks *hooks, const char *path) {
  return worktree_relate(hooks->tree, path);
}

static Hooks find_hooks(Arena *arena, const WorkTree *tree, Diagnostics *diagnostics) {
  const HookFolder *folder = hook_folder_find(arena, tree, diagnostics);
  const char *path = folder ? folder->path : "";
  return (Hooks){.arena = arena,
                 .tree = tree,
                 .diagnostics = diagnostics,
                 .folder = folder,
                 .entry = path_join(path, HOOK_NAME),
                 .earlier = path_join(path, HOOK_EARLIER)};
}

// Where ours belongs. NULL if a manager owns the hook and would not run it.
static const char *slot_of(const Hooks *hooks) {
  const HookManager *manager = manager_of(hooks, hooks->entry);
  if (!manager)
    return hooks->entry;
  bool runs_slot = manager->slot && g_file_test(hooks->entry, G_FILE_TEST_IS_EXECUTABLE);
  return runs_slot ? path_join(hooks->folder->path, manager->slot) : NULL;
}

// Takes the result of a system call.
static bool succeeds(const Hooks *hooks, const char *path, int result) {
  if (result)
    diag_invalid(hooks->diagnostics, NOWHERE, CANNOT_WRITE, path, g_strerror(errno));
  return !result;
}

static bool may_replace(const Hooks *hooks, const char *path) {
  if (!is_ours(hooks, path) || !hook_script_is_edited(hooks->arena, text_of(hooks, path)))
    return true;
  diag_refuse(hooks->diagnostics, NOWHERE, HOOK_WAS_EDITED, shown(hooks, path));
  diag_note(hooks->diagnostics, NOWHERE, MOVE_HOOK_LINES, shown(hooks, hooks->earlier));
  return false;
}

// The first version took a manager's hook for the user's. The manager then writes its hook again.
static bool is_spare(const Hooks *hooks, const char *earlier) {
  const HookManager *manager = hook_manager_of(hooks->arena, "", text_of(hooks, earlier));
  return manager && manager == manager_of(hooks, hooks->entry) && !is_ours(hooks, hooks->entry);
}

// Puts the earlier hook in the place of ours, which may be a folder below it.
static bool take_out(const Hooks *hooks, const char *ours) {
  const char *earlier = path_join(path_folder(ours), HOOK_EARLIER);
  if (!exists(earlier))
    earlier = path_join(path_folder(path_folder(ours)), HOOK_EARLIER);
  if (is_spare(hooks, earlier) && !succeeds(hooks, earlier, unlink(earlier)))
    return false;
  return succeeds(hooks, ours, exists(earlier) ? rename(earlier, ours) : unlink(ours));
}

// Gives a manager back the file that the first version took from it.
static bool free_manager(const Hooks *hooks) {
  if (is_spare(hooks, hooks->earlier))
    return succeeds(hooks, hooks->earlier, unlink(hooks->earlier));
  const HookManager *manager = manager_of(hooks, hooks->earlier);
  if (!manager || !manager->slot || !is_ours(hooks, hooks->entry))
    return true;
  return may_replace(hooks, hooks->entry) && take_out(hooks, hooks->entry);
}

static bool write_hook(const Hooks *hooks, const char *slot, const char *script) {
  bool moves = exists(slot) && !is_ours(hooks, slot);
  if (moves && exists(hooks->earlier)) {
    diag_refuse(hooks->diagnostics, NOWHERE, TWO_EARLIER_HOOKS, slot, hooks->earlier);
    diag_note(hooks->diagnostics, NOWHERE, HOOK_WAS_REPLACED);
    return false;
  }
  if (!succeeds(hooks, slot, g_mkdir_with_parents(hooks->folder->path, ACCESSPERMS)) ||
      (moves && !succeeds(hooks, slot, rename(slot, hooks->earlier))))
    return false;
  g_autoptr(GError) error = NULL;
  if (g_file_set_contents_full(slot, script, -1, G_FILE_SET_CONTENTS_CONSISTENT, ACCESSPERMS,
                               &error))
    return !access(slot, X_OK) || succeeds(hooks, slot, chmod(slot, 0755) || access(slot, X_OK));
  diag_invalid(hooks->diagnostics, NOWHERE, CANNOT_WRITE, slot, error->message);
  if (moves && rename(hooks->earlier, slot))
    diag_note(hooks->diagnostics, NOWHERE, EARLIER_HOOK_MOVED, hooks->earlier);
  return false;
}

static bool serves_another(const Hooks *hooks, const char *path) {
  const char *repository = hook_script_repository(hooks->arena, text_of(hooks, path));
  return repository && exists(repository) && strcmp(repository, hooks->folder->repository) != 0;
}

// Why ours cannot be installed, as a sentence; NULL if it can.
static const char *objection_to(const Hooks *hooks) {
  const char *slot = slot_of(hooks);
  if (!slot)
    return arena_printf(hooks->arena, "%s owns '%s'", manager_of(hooks, hooks->entry)->name,
                        shown(hooks, hooks->entry));
  if (serves_another(hooks, slot))
    return arena_printf(hooks->arena, "another repository has installed '%s'", slot);
  return hook_folder_objection(hooks->arena, hooks->tree, hooks->folder);
}

static const char *install(const Hooks *hooks, const GPtrArray *command) {
  const HookFolder *folder = hooks->folder;
  const char *objection = objection_to(hooks);
  if (objection) {
    diag_refuse(hooks->diagnostics, NOWHERE, CANNOT_INSTALL_HOOK, objection);
    if (is_ours(hooks, hooks->entry))
      diag_note(hooks->diagnostics, NOWHERE, HOW_TO_UNINSTALL);
    return NULL;
  }
  if (!free_manager(hooks))
    return NULL;
  const char *slot = slot_of(hooks);
  if (!slot)
    return install(hooks, command);
  if (!may_replace(hooks, slot) ||
      !hook_folder_hide(hooks->arena, folder, slot, hooks->diagnostics))
    return NULL;
  const char *repository = folder->is_outside ? folder->repository : NULL;
  if (write_hook(hooks, slot, hook_script(hooks->arena, command, repository)))
    return slot;
  if (!is_ours(hooks, slot))
    hook_folder_reveal(hooks->arena, folder, hooks->diagnostics);
  return NULL;
}

HookInstallation hook_install(Arena *arena, const WorkTree *tree, const GPtrArray *command,
                              Diagnostics *diagnostics) {
  Hooks hooks = find_hooks(arena, tree, diagnostics);
  if (!hooks.folder)
    return (HookInstallation){0};
  const char *path = install(&hooks, command);
  const HookManager *manager = manager_of(&hooks, hooks.entry);
  if (path && hooks.folder->work_tree)
    diag_note(diagnostics, NOWHERE, HOOK_IS_IGNORED, shown(&hooks, path),
              exists(hooks.earlier) ? " and the earlier hook" : "");
  if (path && !manager)
    return (HookInstallation){.path = path};
  if (path)
    diag_note(diagnostics, NOWHERE, MANAGER_RUNS_HOOK, manager->name, manager->configuration);
  else
    diag_note(diagnostics, NOWHERE, ADD_HOOK_LINES,
              manager ? manager->configuration : "your pre-commit hook");
  return (HookInstallation){path, hook_manager_lines(arena, manager, command)};
}

static GPtrArray *paths_in(Arena *arena, const char *folder) {
  GPtrArray *paths = arena_list(arena);
  g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
  for (const char *name; listing && (name = g_dir_read_name(listing));)
    g_ptr_array_add(paths, (char *)path_join(folder, name));
  g_ptr_array_sort(paths, compare_texts);
  return paths;
}

// Managers move a hook to `pre-commit.old`, `old-hooks/pre-commit` or `pre-commit.d/NAME`.
static void add_ours_in(const Hooks *hooks, const char *folder, GPtrArray *found) {
  GPtrArray *paths = paths_in(hooks->arena, folder);
  EACH(const char, child, paths_in(hooks->arena, folder))
    g_ptr_array_extend(paths, paths_in(hooks->arena, child), NULL, NULL);
  EACH(const char, path, paths)
    if (strstr(path + strlen(folder), HOOK_NAME) && is_ours(hooks, path))
      list_add_once(found, path);
}

// The one that runs comes first. A manager may also have moved the folder, or set `core.hooksPath`.
static GPtrArray *find_ours(const Hooks *hooks) {
  GPtrArray *found = arena_list(hooks->arena);
  const char *slot = slot_of(hooks);
  if (slot && is_ours(hooks, slot))
    g_ptr_array_add(found, (char *)slot);
  add_ours_in(hooks, hooks->folder->path, found);
  EACH(const char, folder, paths_in(hooks->arena, hooks->folder->repository))
    if (strstr(path_base(folder), "hooks"))
      add_ours_in(hooks, folder, found);
  return found;
}

// Someone has deleted ours, or written over it.
static void rescue_earlier(const Hooks *hooks) {
  const char *slot = slot_of(hooks);
  if (!slot || exists(slot))
    diag_note(hooks->diagnostics, NOWHERE, EARLIER_HOOK_REMAINS, shown(hooks, hooks->earlier));
  else if (succeeds(hooks, slot, rename(hooks->earlier, slot)))
    diag_note(hooks->diagnostics, NOWHERE, EARLIER_HOOK_RESTORED, shown(hooks, slot));
}

const char *hook_uninstall(Arena *arena, const WorkTree *tree, Diagnostics *diagnostics) {
  Hooks hooks = find_hooks(arena, tree, diagnostics);
  if (!hooks.folder || serves_another(&hooks, hooks.entry))
    return NULL;
  const GPtrArray *found = find_ours(&hooks);
  EACH(const char, ours, found)
    if (!may_replace(&hooks, ours))
      return NULL;
  // Through a link, two paths may be one file.
  EACH(const char, ours, found)
    if (is_ours(&hooks, ours) && !take_out(&hooks, ours))
      return NULL;
  if (exists(hooks.earlier))
    rescue_earlier(&hooks);
  hook_folder_reveal(arena, hooks.folder, diagnostics);
  return found->len ? found->pdata[0] : NULL;
}
