#include "tblgen/tblgen.h"

#include "base/paths.h"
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
  tblgen->identity = arena_printf(arena, "%s\n%ld %ld.%ld\n%s", tblgen->path, status.st_size,
                                  status.st_mtim.tv_sec, status.st_mtim.tv_nsec, banner);
  return tblgen;
}

// A newer tblgen is likelier to accept a tree than an older one.
static unsigned distance(unsigned version, unsigned wanted) {
  return version >= wanted ? version - wanted : FARTHEST_VERSION + wanted - version;
}

static Tblgen *nearest_on_path(Arena *arena, unsigned wanted, unsigned timeout) {
  unsigned goal = wanted ? wanted : TD_DIALECT_NEWEST;
  unsigned best = 0;
  for (unsigned version = 1; version < goal + FARTHEST_VERSION; version++) {
    g_autofree char *found = g_find_program_in_path(arena_printf(arena, "llvm-tblgen-%u", version));
    best = found && distance(version, goal) < distance(best, goal) ? version : best;
  }
  Tblgen *plain = wanted && best == wanted ? NULL : examine(arena, "llvm-tblgen", timeout);
  if (!best || (plain && (!wanted || distance(plain->version, goal) < distance(best, goal))))
    return plain;
  return examine(arena, arena_printf(arena, "llvm-tblgen-%u", best), timeout);
}

const Tblgen *tblgen_find(Arena *arena, Snapshot *snapshot, const Settings *settings,
                          unsigned timeout, Diagnostics *diagnostics) {
  static const char *const built[] = {"NATIVE/bin/llvm-tblgen", "bin/llvm-tblgen"};
  unsigned wanted = wanted_version(snapshot, settings);
  Tblgen *tblgen = settings->tblgen ? examine(arena, settings->tblgen, timeout) : NULL;
  for (size_t i = 0; i < G_N_ELEMENTS(built) && settings->build && !settings->tblgen && !tblgen;
       i++)
    tblgen = examine(arena,
                     worktree_locate(snapshot_tree(snapshot), path_join(settings->build, built[i])),
                     timeout);
  if (!tblgen && !settings->tblgen)
    tblgen = nearest_on_path(arena, wanted, timeout);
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
