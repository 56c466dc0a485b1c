#include "tblgen/generate.h"

#include "base/disk-cache.h"
#include "base/line-ends.h"
#include "base/parallel.h"
#include "base/paths.h"
#include "base/scratch.h"
#include "tblgen/pack.h"

#include <string.h>

struct Generator {
  Arena *arena; // Guarded by `lock` while runs are performed, like each export.
  const Tblgen *tblgen;
  DiskCache *cache;
  unsigned timeout;
  const char *folder;
  GHashTable *exports, *runs;
  GMutex lock;
};

struct Export {
  const TdRootOutline *root;
  const char *digest;
  const char *folder, *fault; // Both are NULL until it is written.
};

Generator *generator_open(Arena *arena, const Tblgen *tblgen, unsigned timeout,
                          Diagnostics *diagnostics) {
  const char *folder = scratch_make(arena, diagnostics);
  if (!folder)
    return NULL;
  return ARENA_KEEP(arena, Generator, .arena = arena_child(arena), .tblgen = tblgen,
                    .cache = disk_cache_new(arena, DISK_CACHE_LIMIT), .timeout = timeout,
                    .folder = folder, .exports = arena_table(arena),
                    .runs = arena_string_table(arena));
}

void generator_close(Generator *generator) { scratch_remove(generator->folder); }

// tblgen rejects a byte order mark, and would copy a checkout's line ends into the tables.
static GString *clean_text(const Source *source) {
  GString *text = g_string_sized_new(source->length);
  const char *end = source->text + source->length;
  for (const char *at = source->text + source->start; at < end;) {
    g_string_append_c(text, is_line_end(*at) ? '\n' : *at);
    at += MAX(line_end_length(at), 1);
  }
  return text;
}

static void add_text(GChecksum *checksum, const char *text) {
  g_checksum_update(checksum, (const guchar *)text, (gssize)strlen(text) + 1);
}

// Roots share most of their bytes, so each source is digested once.
static const char *source_digest(Generator *generator, const Source *source) {
  char *digest = g_hash_table_lookup(generator->exports, source);
  if (!digest) {
    g_autoptr(GString) text = clean_text(source);
    digest = arena_take(generator->arena, g_compute_checksum_for_string(G_CHECKSUM_SHA1, text->str,
                                                                        (gssize)text->len));
    g_hash_table_insert(generator->exports, (Source *)source, digest);
  }
  return digest;
}

static Export *export_of(Generator *generator, const TdRootOutline *root) {
  Export *export = g_hash_table_lookup(generator->exports, root);
  if (export)
    return export;
  g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
  EACH(const Source, source, root->sources) {
    add_text(checksum, source->path);
    add_text(checksum, source_digest(generator, source));
  }
  export = ARENA_KEEP(generator->arena, Export, .root = root,
                      .digest = intern_string(g_checksum_get_string(checksum)));
  g_hash_table_insert(generator->exports, (TdRootOutline *)root, export);
  return export;
}

Run *generator_plan(Generator *generator, const TdRootOutline *root, const Recipe *recipe,
                    bool *is_new) {
  Export *export = export_of(generator, root);
  g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
  add_text(checksum, generator->tblgen->identity);
  add_text(checksum, export->digest);
  EACH(const char, argument, recipe->arguments)
    add_text(checksum, argument);
  const char *key = intern_string(g_checksum_get_string(checksum));
  Run *run = g_hash_table_lookup(generator->runs, key);
  *is_new = !run;
  if (!run) {
    run = ARENA_KEEP(generator->arena, Run, .recipe = recipe, .export = export, .key = key,
                     .end = CHILD_STOPPED, .how = "is interrupted", .errors = "");
    g_hash_table_insert(generator->runs, (char *)key, run);
  }
  return run;
}

// Files outside the tree are the same on both sides, and are read where they are.
static void write_export(Generator *generator, Export *export) {
  HOLD_LOCK(&generator->lock);
  if (export->folder)
    return;
  export->folder = arena_printf(generator->arena, "%s/%s", generator->folder, export->digest);
  g_mkdir_with_parents(export->folder, 0700);
  EACH(const Source, source, export->root->sources) {
    const char *file = path_join(export->folder, source->path);
    // Another export of these very bytes may be in use.
    if (*source->path == '/' || export->fault || g_file_test(file, G_FILE_TEST_EXISTS))
      continue;
    g_autoptr(GString) text = clean_text(source);
    const char *fault = scratch_write(generator->arena, file, text->str, text->len);
    if (fault)
      export->fault = arena_printf(generator->arena, "cannot be given its input: %s", fault);
  }
}

static ChildResult call_tblgen(Arena *arena, Generator *generator, const Run *run) {
  write_export(generator, run->export);
  if (run->export->fault)
    return (ChildResult){CHILD_STOPPED, run->export->fault, ""};
  const TdRootOutline *root = run->export->root;
  GPtrArray *words = arena_list(arena);
  g_ptr_array_add(words, (char *)generator->tblgen->path);
  g_ptr_array_extend(words, run->recipe->arguments, NULL, NULL);
  EACH(const char, folder, root->searched)
    g_ptr_array_add(words, arena_printf(arena, "-I%s", *folder ? folder : "."));
  g_ptr_array_add(words, arena_printf(arena, "%s%s", strchr("-@", *root->spec.path) ? "./" : "",
                                      root->spec.path));
  g_ptr_array_add(words, NULL);
  return child_run(arena, (const char *const *)words->pdata, run->export->folder,
                   generator->timeout);
}

static bool may_make_nothing(const Recipe *recipe) {
  return recipe->program || !strcmp(recipe->back_end, "gen-searchable-tables") ||
         !strcmp(recipe->back_end, READING_BACK_END);
}

void generator_perform(Generator *generator, Run *run) {
  if (child_is_interrupted())
    return;
  g_autoptr(Arena) scratch = arena_new();
  GBytes *packed = disk_cache_get(generator->cache, scratch, run->key);
  ChildResult result =
      packed ? (ChildResult){CHILD_SUCCEEDED, "", ""} : call_tblgen(scratch, generator, run);
  if (!packed && result.end == CHILD_SUCCEEDED && !g_bytes_get_size(result.output) &&
      !may_make_nothing(run->recipe))
    result = (ChildResult){CHILD_STOPPED, "writes nothing", result.errors};
  if (!packed && result.end == CHILD_SUCCEEDED) {
    packed = arena_own(scratch, pack_text(result.output), (GDestroyNotify)g_bytes_unref);
    if (g_bytes_get_size(result.output))
      disk_cache_put(generator->cache, run->key, g_bytes_get_data(packed, NULL),
                     g_bytes_get_size(packed));
  }
  HOLD_LOCK(&generator->lock);
  run->end = result.end;
  run->how = arena_printf(generator->arena, "%s", result.how);
  run->errors = arena_printf(generator->arena, "%s", result.errors);
  if (packed)
    run->packed = arena_own(generator->arena,
                            g_bytes_new(g_bytes_get_data(packed, NULL), g_bytes_get_size(packed)),
                            (GDestroyNotify)g_bytes_unref);
}
