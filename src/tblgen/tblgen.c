#include "tblgen/tblgen.h"

#include "base/paths.h"
#include "base/patterns.h"
#include "repo/git.h"
#include "system/system.h"
#include "tblgen/child.h"
#include "td-sema/dialect.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { FARTHEST_VERSION = 30 };

static unsigned number_after(const char *text, const char *mark) {
  const char *found = strstr(text, mark);
  return found ? (unsigned)strtoul(found + strlen(mark), NULL, 10) : 0;
}

// A target outside LLVM has the version of the headers that it includes.
static unsigned wanted_version(Snapshot *snapshot, const Settings *settings) {
  unsigned version = settings->dialect ? settings->dialect : td_version_of(snapshot);
  EACH(const char, folder, settings->folders) {
    const Source *header =
        version ? NULL : snapshot_read(snapshot, path_join(folder, "llvm/Config/llvm-config.h"));
    version = header ? number_after(header->text, "#define LLVM_VERSION_MAJOR") : version;
  }
  return version;
}

// NULL if there is no such program.
static Tblgen *examine(Arena *arena, const char *name, unsigned timeout) {
  g_autofree char *found = g_find_program_in_path(name);
  struct stat status;
  if (!found || stat(found, &status))
    return NULL;
  Tblgen *tblgen =
      ARENA_KEEP(arena, Tblgen, .path = arena_take(arena, g_canonicalize_filename(found, NULL)));
  ChildResult asked =
      child_run(arena, (const char *const[]){tblgen->path, "--version", NULL}, NULL, timeout);
  const char *banner = arena_bytes_text(arena, asked.output);
  tblgen->version = number_after(banner, "LLVM version");
  tblgen->identity =
      arena_printf(arena, "%s\n%lld %ld.%ld\n%s", tblgen->path, (long long)status.st_size,
                   status.st_mtim.tv_sec, status.st_mtim.tv_nsec, banner);
  return tblgen;
}

// A newer tblgen is likelier to accept a tree than an older one.
static unsigned distance(unsigned version, unsigned wanted) {
  return version >= wanted ? version - wanted : FARTHEST_VERSION + wanted - version;
}

static Tblgen *nearest_on_path(Arena *arena, const char *name, unsigned wanted, unsigned timeout) {
  unsigned goal = wanted ? wanted : TD_DIALECT_NEWEST;
  unsigned best = 0;
  for (unsigned version = 1; version < goal + FARTHEST_VERSION; version++) {
    g_autofree char *found = g_find_program_in_path(arena_printf(arena, "%s-%u", name, version));
    best = found && distance(version, goal) < distance(best, goal) ? version : best;
  }
  Tblgen *plain = wanted && best == wanted ? NULL : examine(arena, name, timeout);
  if (!best || (plain && (!wanted || distance(plain->version, goal) < distance(best, goal))))
    return plain;
  return examine(arena, arena_printf(arena, "%s-%u", name, best), timeout);
}

// Where a build folder may have the program.
static GPtrArray *built_files(Arena *arena, const WorkTree *tree, const Settings *settings,
                              const char *name) {
  GPtrArray *files = arena_list(arena);
  static const char *const folders[] = {"NATIVE/bin", "bin"};
  for (size_t i = 0; i < G_N_ELEMENTS(folders) && settings->build; i++)
    g_ptr_array_add(files, (char *)worktree_locate(
                               tree, path_join(path_join(settings->build, folders[i]), name)));
  return files;
}

// A rename must not run a program just because a checkout has it, or names it in its settings.
static bool is_trusted(Arena *arena, const WorkTree *tree, const char *file) {
  if (!strchr(file, '/'))
    return pattern_matches("-tblgen(-\\d+)?$", file);
  const char *real = arena_own(arena, realpath(file, NULL), free);
  if (!real || !pattern_matches("-tblgen(-\\d+)?$", real))
    return false;
  const char *path = worktree_relate(tree, real);
  GitCall is_ignored = {tree->top, GIT_ARGUMENTS("check-ignore", "--quiet", "--", path)};
  return *path == '/' || (tree->is_git && git_run(arena, is_ignored, diagnostics_new(arena)).ok);
}

const char *tblgen_name(Arena *arena, const char *program) {
  const char *project = program ? pattern_find(arena, "\\A[A-Za-z\\d]+", program, 0) : "llvm";
  return arena_printf(arena, "%s-tblgen",
                      arena_take(arena, g_ascii_strdown(project ? project : "", -1)));
}

const Tblgen *tblgen_at_hand(Arena *arena, Snapshot *snapshot, const Settings *settings,
                             const char *program) {
  const WorkTree *tree = snapshot_tree(snapshot);
  const char *name = tblgen_name(arena, program);
  // The program that is named is LLVM's, unless its name says otherwise. Others may lie beside it.
  const char *named = settings->tblgen;
  if (named && program && !g_str_has_prefix(path_base(named), name))
    named = strchr(named, '/') ? path_join(path_folder(named), name) : NULL;
  const Tblgen *tblgen = named && (settings->is_tblgen_given || is_trusted(arena, tree, named))
                             ? examine(arena, named, settings->timeout)
                             : NULL;
  EACH(const char, file, built_files(arena, tree, settings, name))
    if (!tblgen && (settings->is_build_given || is_trusted(arena, tree, file)))
      tblgen = examine(arena, file, settings->timeout);
  if (tblgen)
    return tblgen;
  return nearest_on_path(arena, name, wanted_version(snapshot, settings), settings->timeout);
}

const Tblgen *tblgen_find(Arena *arena, Snapshot *snapshot, const Settings *settings,
                          unsigned timeout, Diagnostics *diagnostics) {
  static const char name[] = "llvm-tblgen";
  unsigned wanted = wanted_version(snapshot, settings);
  Tblgen *tblgen = settings->tblgen ? examine(arena, settings->tblgen, timeout) : NULL;
  EACH(const char, file,
       settings->tblgen ? NULL : built_files(arena, snapshot_tree(snapshot), settings, name))
    tblgen = tblgen ? tblgen : examine(arena, file, timeout);
  if (!tblgen && !settings->tblgen)
    tblgen = nearest_on_path(arena, name, wanted, timeout);
  if (tblgen) {
    tblgen->wanted = wanted;
    return tblgen;
  }
  if (settings->tblgen)
    diag_invalid(diagnostics, NOWHERE, NO_SUCH_PROGRAM, settings->tblgen);
  else
    diag_invalid(diagnostics, NOWHERE, NO_TBLGEN);
  tblgen_advise(&(Tblgen){.wanted = wanted}, diagnostics);
  return NULL;
}

void tblgen_advise(const Tblgen *tblgen, Diagnostics *diagnostics) {
  Arena *arena = diagnostics->arena;
  const char *version = tblgen->wanted ? arena_printf(arena, "%u", tblgen->wanted) : "N";
  diag_note(diagnostics, NOWHERE, INSTALL_TBLGEN,
            tblgen->version
                ? arena_printf(arena, "%s is version %u; ", tblgen->path, tblgen->version)
                : "",
            version, tblgen->wanted ? "" : ", the release that it is written for", version);
}
