// The tip is really migrated, and the other versions go by its example. One is only migrated itself
// if it has a line that might need an edit and that no example has.

#include "fork/carry.h"

#include "base/parallel.h"
#include "base/paths.h"
#include "fork/polish.h"
#include "fork/reselect.h"
#include "fork/transfer.h"
#include "repo/change.h"
#include "repo/git.h"
#include "repo/history.h"
#include "repo/lines.h"
#include "verify/proof.h"

typedef struct {
  Arena *arena;
  const Branch *branch;
  const GPtrArray *rules;
  Program *disk;
  Clues *clues;
  GHashTable *examples; // Path -> its `MigratedFile *`.
  GPtrArray *offspring; // Source *: the files that a rule makes from those that the branch adds.
  MigratedBranch migrated;
} Migrator;

// Stored bytes stand in for the disk's, which may have other line ends.
static Program *program_of(const Migrator *migrator, const Version *version) {
  GPtrArray *sources = arena_list(migrator->arena);
  GPtrArray *absent = arena_list(migrator->arena);
  EACH(char, path, migrator->branch->paths) {
    Source *source = g_hash_table_lookup(version->files, path);
    if (!path_is_among(path, program_settings(migrator->disk)->excluded))
      g_ptr_array_add(source ? sources : absent, source ? (void *)source : path);
  }
  g_ptr_array_extend(absent, (GPtrArray *)snapshot_untracked(program_snapshot(migrator->disk)),
                     NULL, NULL);
  return program_derive(migrator->disk,
                        snapshot_revise(program_snapshot(migrator->disk), sources, absent));
}

static void keep_own_findings(const Migrator *migrator, const Migration *migration) {
  Arena *arena = migrator->arena;
  GHashTable *bases = branch_base(migrator->branch)->files;
  GHashTable *maps = arena_table(arena);
  EACH(Finding, finding, migration->findings) {
    const Source *source = finding->place.source;
    if (!g_hash_table_contains(bases, source->path))
      continue;
    if (!g_hash_table_contains(maps, source))
      g_hash_table_insert(
          maps, (Source *)source,
          lines_compare(arena, g_hash_table_lookup(bases, source->path), source).old_of_new);
    if (!((const uint32_t *)g_hash_table_lookup(maps, source))[place_line(finding->place)])
      g_ptr_array_add(migrator->migrated.findings, finding);
  }
}

static void keep_examples(const Migrator *migrator, const Version *version, const Migration *first,
                          const Migration *last) {
  Arena *arena = migrator->arena;
  GHashTable *results = arena_table(arena);
  EACH(const FileChange, file,
       change_files(arena,
                    &(Change){program_snapshot(first->before), program_snapshot(last->after)}))
    if (file->before)
      g_hash_table_insert(results, (char *)file->before->path, (Source *)file->after);
    else if (version == branch_tip(migrator->branch) &&
             g_hash_table_lookup(version->files, file->model) &&
             !g_hash_table_lookup(branch_base(migrator->branch)->files, file->model))
      g_ptr_array_add(migrator->offspring, (Source *)file->after);
  EACH(const char, path, migrator->branch->paths) {
    const Source *before = g_hash_table_lookup(version->files, path);
    const Source *after = g_hash_table_lookup(results, path);
    bool has_only_renames =
        !after || after == snapshot_read(program_snapshot(first->renamed), path);
    if (before)
      g_ptr_array_add(table_list(arena, migrator->examples, path),
                      ARENA_KEEP(arena, MigratedFile, before, after ? after : before,
                                 has_only_renames ? first->renames : NULL));
  }
}

static bool migrate_version(Migrator *migrator, const Version *version, bool proves,
                            Diagnostics *diagnostics) {
  Program *program = program_reporting_to(program_of(migrator, version), diagnostics);
  const Migration *first = NULL;
  const Migration *last = NULL;
  migrator->migrated.migrations++;
  EACH(const Rule, rule, migrator->rules)
    migrate_expect(program, rule);
  EACH(const Rule, rule, migrator->rules) {
    last = migrate(program, reselect(program, rule, branch_base(migrator->branch), version));
    if (last && proves)
      prove(last);
    if (!last || diagnostics_failed(diagnostics))
      return false;
    clues_add(migrator->clues, last);
    if (version == branch_tip(migrator->branch))
      keep_own_findings(migrator, last);
    first = first ? first : last;
    program = last->after;
  }
  if (first)
    keep_examples(migrator, version, first, last);
  return true;
}

// `done` maps a source to its result, so that what a commit does not touch stays the same.
static void transfer_version(Migrator *migrator, const Version *version, GHashTable *done,
                             Diagnostics *diagnostics) {
  Arena *arena = migrator->arena;
  bool is_migrated = version == branch_tip(migrator->branch);
  EACH(const char, path, migrator->branch->paths) {
    const Source *source = g_hash_table_lookup(version->files, path);
    if (!source || g_hash_table_contains(done, source))
      continue;
    const GPtrArray *examples = table_list(arena, migrator->examples, path);
    bool is_doubtful = false;
    const Source *result = transfer(arena, source, examples, migrator->clues, &is_doubtful);
    if (is_doubtful && !is_migrated) {
      is_migrated = true;
      if (migrate_version(migrator, version, false, diagnostics_new(arena)))
        result = transfer(arena, source, examples, migrator->clues, &is_doubtful);
      else
        diag_gap(diagnostics, NOWHERE, COMMIT_NOT_MIGRATED,
                 history_describe(arena, migrator->branch->tree, version->commit, diagnostics));
    }
    g_hash_table_insert(done, (Source *)source, (Source *)result);
  }
}

// Path -> Source, for the files that upstream has changed and that the base has under this new
// path.
static GHashTable *read_upstream(const Migrator *migrator, GHashTable *done,
                                 Diagnostics *diagnostics) {
  Arena *arena = migrator->arena;
  const Branch *branch = migrator->branch;
  GHashTable *sources = arena_table(arena);
  EACH(const char, path, branch->paths) {
    const Source *original = g_hash_table_lookup(branch_base(branch)->files, path);
    const Source *result = g_hash_table_lookup(done, original);
    if (result != original)
      g_hash_table_insert(sources, (char *)result->path, NULL);
  }
  GPtrArray *files = arena_list(arena);
  const char *base = branch_base(branch)->commit;
  EACH(StoredChange, change,
       objects_diff(arena, branch->tree, GIT_ARGUMENTS("diff-tree", "-r", base, branch->upstream),
                    NULL, diagnostics))
    if (change->after.object && g_hash_table_contains(sources, change->after.path))
      g_ptr_array_add(files, &change->after);
  EACH(Source, source, objects_read(arena, branch->tree, files, diagnostics))
    g_hash_table_insert(sources, (char *)source->path, source);
  return sources;
}

static void collect_results(const Migrator *migrator, GHashTable *done, GHashTable *upstream) {
  Arena *arena = migrator->arena;
  Version **versions = (Version **)migrator->branch->versions->pdata;
  guint count = migrator->branch->versions->len;
  GPtrArray *results = migrator->migrated.results;
  const Source **texts = ARENA_ARRAY(arena, const Source *, count);
  EACH(char, path, migrator->branch->paths) {
    for (guint i = 0; i < count; i++)
      texts[i] = g_hash_table_lookup(done, g_hash_table_lookup(versions[i]->files, path));
    const Source *original = g_hash_table_lookup(versions[0]->files, path);
    const Source *theirs = texts[0] ? g_hash_table_lookup(upstream, texts[0]->path) : NULL;
    if (texts[0] != original)
      polish(arena, texts, count, original, theirs ? theirs : original);
    for (guint i = 0; i < count; i++)
      if (texts[i] != g_hash_table_lookup(versions[i]->files, path))
        g_hash_table_insert(results->pdata[i], path, (Source *)texts[i]);
  }
  EACH(Source, source, migrator->offspring)
    g_hash_table_insert(results->pdata[count - 1], (char *)source->path, source);
}

MigratedBranch migrate_branch(Workspace *workspace, Request *request, const Branch *branch,
                              const GPtrArray *rules, bool proves) {
  Arena *arena = request_arena(request);
  Diagnostics *diagnostics = request_diagnostics(request);
  Migrator migrator = {arena,
                       branch,
                       rules,
                       NULL,
                       clues_new(arena),
                       arena_table(arena),
                       arena_list(arena),
                       {arena_list(arena), arena_list(arena)}};
  guint count = branch->versions->len;
  for (guint i = 0; i < count; i++)
    g_ptr_array_add(migrator.migrated.results, arena_table(arena));
  unsigned steps = 0;
  EACH(const Rule, rule, rules)
    steps += rule->steps->len;
  if (steps == 0 || branch->paths->len == 0)
    return migrator.migrated;
  migrator.disk = program_open(workspace, request, NULL);
  if (!migrator.disk || !migrate_version(&migrator, branch_tip(branch), proves, diagnostics))
    return migrator.migrated;
  GHashTable *done = arena_table(arena);
  // The base comes right after the tip, since between them they have most lines.
  for (guint i = 0; i < count; i++) {
    transfer_version(&migrator, branch->versions->pdata[i < 2 ? (1 - i) * (count - 1) : count - i],
                     done, diagnostics);
    progress_report("Migrating commits", i + 1, count);
  }
  collect_results(&migrator, done, read_upstream(&migrator, done, diagnostics));
  return migrator.migrated;
}
