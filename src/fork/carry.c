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
  GHashTable *examples; // Path -> its `Example *`.
  GPtrArray *offspring; // Source *: the files that a rule makes from those that the branch adds.
  Carriage carriage;
} Carrier;

// Stored bytes stand in for the disk's, which may have other line ends.
static Program *program_of(const Carrier *carrier, const Version *version) {
  GPtrArray *sources = arena_list(carrier->arena);
  GPtrArray *absent = arena_list(carrier->arena);
  EACH(char, path, carrier->branch->paths) {
    Source *source = g_hash_table_lookup(version->files, path);
    if (!path_is_among(path, program_settings(carrier->disk)->excluded))
      g_ptr_array_add(source ? sources : absent, source ? (void *)source : path);
  }
  g_ptr_array_extend(absent, (GPtrArray *)snapshot_untracked(program_snapshot(carrier->disk)), NULL,
                     NULL);
  return program_derive(carrier->disk,
                        snapshot_revise(program_snapshot(carrier->disk), sources, absent));
}

static void keep_own_findings(const Carrier *carrier, const Migration *migration) {
  Arena *arena = carrier->arena;
  GHashTable *bases = branch_base(carrier->branch)->files;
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
      g_ptr_array_add(carrier->carriage.findings, finding);
  }
}

static void keep_examples(const Carrier *carrier, const Version *version, const Migration *first,
                          const Migration *last) {
  Arena *arena = carrier->arena;
  GHashTable *results = arena_table(arena);
  EACH(const FileChange, file,
       change_files(arena,
                    &(Change){program_snapshot(first->before), program_snapshot(last->after)}))
    if (file->before)
      g_hash_table_insert(results, (char *)file->before->path, (Source *)file->after);
    else if (version == branch_tip(carrier->branch) &&
             g_hash_table_lookup(version->files, file->model) &&
             !g_hash_table_lookup(branch_base(carrier->branch)->files, file->model))
      g_ptr_array_add(carrier->offspring, (Source *)file->after);
  EACH(const char, path, carrier->branch->paths) {
    const Source *before = g_hash_table_lookup(version->files, path);
    const Source *after = g_hash_table_lookup(results, path);
    bool has_only_renames =
        !after || after == snapshot_read(program_snapshot(first->renamed), path);
    if (before)
      g_ptr_array_add(table_list(arena, carrier->examples, path),
                      ARENA_KEEP(arena, Example, before, after ? after : before,
                                 has_only_renames ? first->renames : NULL));
  }
}

static bool migrate_version(Carrier *carrier, const Version *version, bool proves,
                            Diagnostics *diagnostics) {
  Program *program = program_reporting_to(program_of(carrier, version), diagnostics);
  const Migration *first = NULL;
  const Migration *last = NULL;
  carrier->carriage.migrations++;
  EACH(const Rule, rule, carrier->rules)
    migrate_expect(program, rule);
  EACH(const Rule, rule, carrier->rules) {
    last = migrate(program, reselect(program, rule, branch_base(carrier->branch), version));
    if (last && proves)
      prove(last);
    if (!last || diagnostics_failed(diagnostics))
      return false;
    clues_add(carrier->clues, last);
    if (version == branch_tip(carrier->branch))
      keep_own_findings(carrier, last);
    first = first ? first : last;
    program = last->after;
  }
  if (first)
    keep_examples(carrier, version, first, last);
  return true;
}

// `done` maps a source to its result, so that what a commit does not touch stays the same.
static void carry_version(Carrier *carrier, const Version *version, GHashTable *done,
                          Diagnostics *diagnostics) {
  Arena *arena = carrier->arena;
  bool is_migrated = version == branch_tip(carrier->branch);
  EACH(const char, path, carrier->branch->paths) {
    const Source *source = g_hash_table_lookup(version->files, path);
    if (!source || g_hash_table_contains(done, source))
      continue;
    const GPtrArray *examples = table_list(arena, carrier->examples, path);
    bool is_doubtful = false;
    const Source *result = transfer(arena, source, examples, carrier->clues, &is_doubtful);
    if (is_doubtful && !is_migrated) {
      is_migrated = true;
      if (migrate_version(carrier, version, false, diagnostics_new(arena)))
        result = transfer(arena, source, examples, carrier->clues, &is_doubtful);
      else
        diag_warn(diagnostics, NOWHERE,
                  "the rules do not apply to %s; lines that a later commit replaces may keep old "
                  "names in it",
                  history_describe(arena, carrier->branch->tree, version->commit, diagnostics));
    }
    g_hash_table_insert(done, (Source *)source, (Source *)result);
  }
}

// Path -> Source, for the files that upstream has changed and that the base has under this new
// path.
static GHashTable *read_upstream(const Carrier *carrier, GHashTable *done,
                                 Diagnostics *diagnostics) {
  Arena *arena = carrier->arena;
  const Branch *branch = carrier->branch;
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

static void collect_results(const Carrier *carrier, GHashTable *done, GHashTable *upstream) {
  Arena *arena = carrier->arena;
  Version **versions = (Version **)carrier->branch->versions->pdata;
  guint count = carrier->branch->versions->len;
  GPtrArray *results = carrier->carriage.results;
  const Source **texts = ARENA_ARRAY(arena, const Source *, count);
  EACH(char, path, carrier->branch->paths) {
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
  EACH(Source, source, carrier->offspring)
    g_hash_table_insert(results->pdata[count - 1], (char *)source->path, source);
}

Carriage carry(Arena *arena, const Branch *branch, const GPtrArray *rules, const Settings *settings,
               bool proves, Diagnostics *diagnostics) {
  Carrier carrier = {arena,
                     branch,
                     rules,
                     NULL,
                     clues_new(arena),
                     arena_table(arena),
                     arena_list(arena),
                     {arena_list(arena), arena_list(arena)}};
  guint count = branch->versions->len;
  for (guint i = 0; i < count; i++)
    g_ptr_array_add(carrier.carriage.results, arena_table(arena));
  unsigned steps = 0;
  EACH(const Rule, rule, rules)
    steps += rule->steps->len;
  if (steps == 0 || branch->paths->len == 0)
    return carrier.carriage;
  carrier.disk = program_open(arena, settings_snapshot(arena, branch->tree, settings, diagnostics),
                              settings, diagnostics);
  if (!carrier.disk || !migrate_version(&carrier, branch_tip(branch), proves, diagnostics))
    return carrier.carriage;
  GHashTable *done = arena_table(arena);
  // The base comes right after the tip, since between them they have most lines.
  for (guint i = 0; i < count; i++) {
    carry_version(&carrier, branch->versions->pdata[i < 2 ? (1 - i) * (count - 1) : count - i],
                  done, diagnostics);
    progress_report("Migrating commits", i + 1, count);
  }
  collect_results(&carrier, done, read_upstream(&carrier, done, diagnostics));
  return carrier.carriage;
}
