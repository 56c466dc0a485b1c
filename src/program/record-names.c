#include "program/record-names.h"

#include "base/parallel.h"
#include "td-eval/text.h"

#include <string.h>
#include <xxhash.h>

// Enough for the syntax of the files that all targets share.
enum { SHARED_SYNTAX_BUDGET = 64 << 20 };

static uint32_t hash_of(const char *name) { return (uint32_t)XXH3_64bits(name, strlen(name)); }

static int compare_hashes(const void *a, const void *b) {
  return (*(const uint32_t *)a > *(const uint32_t *)b) -
         (*(const uint32_t *)a < *(const uint32_t *)b);
}

static size_t size_of(const RecordNames *names) {
  return sizeof *names + ((size_t)names->exposed_count + names->used_count) * sizeof(uint32_t);
}

static void add_hash(GArray *hashes, const EvValue *name) {
  g_array_append_vals(hashes, &(uint32_t){hash_of(ev_text(name))}, 1);
}

const RecordNames *record_names_from(Arena *arena, const Evaluation *evaluation) {
  if (!evaluation)
    return ARENA_NEW(arena, RecordNames);
  g_autoptr(GArray) exposed = g_array_new(false, false, sizeof(uint32_t));
  g_autoptr(GArray) used = g_array_new(false, false, sizeof(uint32_t));
  GHashTableIter each;
  g_hash_table_iter_init(&each, evaluation->sought);
  for (void *name; g_hash_table_iter_next(&each, &name, NULL);) {
    add_hash(exposed, name);
    add_hash(used, name);
  }
  EACH(const EvRecord, def, evaluation->defs) {
    add_hash(used, def->name);
    if (def->is_name_read)
      add_hash(exposed, def->name);
  }
  g_array_sort(exposed, compare_hashes);
  g_array_sort(used, compare_hashes);
  RecordNames head = {.evaluates = true,
                      .has_variants = evaluation->root->switches->len > 0,
                      .exposes_all = evaluation->reads_all_names,
                      .records = evaluation->defs->len,
                      .records_of_first_include = evaluation->defs_of_first_include,
                      .exposed_count = exposed->len,
                      .used_count = used->len};
  RecordNames *names = memcpy(arena_alloc(arena, size_of(&head)), &head, sizeof head);
  g_array_append_vals(exposed, used->data, used->len);
  if (exposed->len)
    memcpy(names->hashes, exposed->data, exposed->len * sizeof(uint32_t));
  return names;
}

static bool has(const uint32_t *hashes, uint32_t count, const char *name) {
  return bsearch(&(uint32_t){hash_of(name)}, hashes, count, sizeof *hashes, compare_hashes);
}

bool record_names_lack(const RecordNames *names, const char *name) {
  return names->evaluates && !has(names->hashes + names->exposed_count, names->used_count, name);
}

bool record_names_hide(const RecordNames *names, const char *name) {
  return names->evaluates && !names->exposes_all && !record_names_lack(names, name) &&
         !has(names->hashes, names->exposed_count, name);
}

static char *key_of(Arena *arena, Program *program, const TdRootOutline *outline) {
  g_autoptr(GString) text = g_string_new("");
  g_string_printf(text, "%u\n", program_dialect(program));
  EACH(const char, folder, outline->spec.folders)
    g_string_append_printf(text, "-I%s\n", folder);
  EACH(const char, macro, outline->spec.defines)
    g_string_append_printf(text, "-D%s\n", macro);
  EACH(const Source, source, outline->sources)
    g_string_append_printf(text, "%s %s\n", source->path,
                           disk_cache_key(arena, "", source->text, source->length));
  return disk_cache_key(arena, "record names", text->str, text->len);
}

typedef struct {
  Arena *arena;
  const TdRootOutline *outline;
  const char *key;
  const RecordNames *names;
  size_t bytes;
} Summary;

typedef struct {
  Program *program;
  Store *store;
} Summarizer;

// The outline goes by bytes, so the binder may have read a file that is not in the key.
static bool is_as_outlined(const TdRoot *root, const TdRootOutline *outline) {
  EACH(const TdUnit, unit, root->units)
    if (!td_outline_holds(outline, unit->file->source->path))
      return false;
  return true;
}

static void summarize(void *item, void *context) {
  Summary *summary = item;
  const Summarizer *summarizer = context;
  Program *program = summarizer->program;
  g_autoptr(Arena) scratch = arena_new();
  TdProject *project = td_project_new(scratch, summarizer->store, program_snapshot(program),
                                      (TdOptions){.dialect = program_dialect(program)});
  const TdRoot *root = td_project_bind_alone(project, summary->outline);
  EvOptions options = {.request = program_request(program)};
  summary->names = record_names_from(
      summary->arena, is_as_outlined(root, summary->outline)
                          ? ev_evaluate(scratch, root, options, diagnostics_new(scratch))
                          : NULL);
  if (!request_is_cancelled(options.request))
    disk_cache_put(store_disk(program_store(program)), summary->key, summary->names,
                   size_of(summary->names));
}

static int larger_first(const void *a, const void *b) {
  size_t first = (*(Summary *const *)a)->bytes;
  size_t second = (*(Summary *const *)b)->bytes;
  return (first < second) - (first > second);
}

static void *summaries_new(Arena *arena) { return arena_table(arena); }

static Summary *summary_of(Program *program, const TdRootOutline *outline) {
  Arena *arena = program_arena(program);
  Summary *summary =
      ARENA_KEEP(arena, Summary, arena_child(arena), outline, key_of(arena, program, outline));
  EACH(const Source, source, outline->sources)
    summary->bytes += source->length;
  GBytes *stored = disk_cache_get(store_disk(program_store(program)), summary->key);
  if (stored)
    summary->names =
        g_bytes_get_data(arena_own(arena, stored, (GDestroyNotify)g_bytes_unref), NULL);
  return summary;
}

GPtrArray *record_names_of(Program *program, const GPtrArray *outlines) {
  GHashTable *known = program_extension(program, summaries_new);
  g_autoptr(Arena) scratch = arena_new();
  GPtrArray *missing = arena_list(scratch);
  EACH(TdRootOutline, outline, outlines) {
    if (g_hash_table_contains(known, outline))
      continue;
    Summary *summary = summary_of(program, outline);
    g_hash_table_insert(known, outline, summary);
    if (!summary->names)
      g_ptr_array_add(missing, summary);
  }
  g_ptr_array_sort(missing, larger_first);
  parallel_each("Evaluating other roots", missing, summarize,
                &(Summarizer){program, store_new(scratch, SHARED_SYNTAX_BUDGET)});
  GPtrArray *all = arena_list(program_arena(program));
  EACH(const TdRootOutline, outline, outlines)
    g_ptr_array_add(all, (RecordNames *)((Summary *)g_hash_table_lookup(known, outline))->names);
  return all;
}
