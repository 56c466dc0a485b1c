#include "program/record-names.h"

#include "program/passing.h"
#include "td-eval/text.h"

#include <string.h>
#include <xxhash.h>

static size_t size_of(const RecordNames *names) {
  return sizeof *names + ((size_t)names->exposed_slots + names->used_slots) * sizeof(uint32_t);
}

// Where the name's hash is, or else the empty slot for it.
static uint32_t find_slot(const uint32_t *slots, uint32_t count, uint32_t hash) {
  uint32_t at = (uint32_t)((uint64_t)hash * count >> 32);
  while (slots[at] && slots[at] != hash)
    at = at + 1 < count ? at + 1 : 0;
  return at;
}

static uint32_t hash_of(const char *name) { return (uint32_t)XXH3_64bits(name, strlen(name)) | 1; }

static void add(uint32_t *slots, uint32_t count, const EvValue *name) {
  uint32_t hash = hash_of(ev_text(name));
  slots[find_slot(slots, count, hash)] = hash;
}

static bool has(const uint32_t *slots, uint32_t count, const char *name) {
  return slots[find_slot(slots, count, hash_of(name))];
}

static uint32_t slots_for(uint32_t names) { return names + names / 2 + 1; }

const RecordNames *record_names_from(Arena *arena, const Evaluation *evaluation) {
  if (!evaluation)
    return ARENA_NEW(arena, RecordNames);
  uint32_t sought = g_hash_table_size(evaluation->sought);
  uint32_t read = 0;
  EACH(const EvRecord, def, evaluation->defs)
    read += def->is_name_read;
  RecordNames head = {.evaluates = true,
                      .has_variants = evaluation->root->switches->len > 0,
                      .exposes_all = evaluation->reads_all_names,
                      .records = evaluation->defs->len,
                      .records_of_first_include = evaluation->defs_of_first_include,
                      .exposed_slots = slots_for(sought + read),
                      .used_slots = slots_for(sought + evaluation->defs->len)};
  RecordNames *names = memcpy(arena_alloc(arena, size_of(&head)), &head, sizeof head);
  uint32_t *used = names->hashes + names->exposed_slots;
  GHashTableIter each;
  g_hash_table_iter_init(&each, evaluation->sought);
  for (void *name; g_hash_table_iter_next(&each, &name, NULL);) {
    add(names->hashes, names->exposed_slots, name);
    add(used, names->used_slots, name);
  }
  EACH(const EvRecord, def, evaluation->defs) {
    add(used, names->used_slots, def->name);
    if (def->is_name_read)
      add(names->hashes, names->exposed_slots, def->name);
  }
  return names;
}

bool record_names_lack(const RecordNames *names, const char *name) {
  return names->evaluates && !has(names->hashes + names->exposed_slots, names->used_slots, name);
}

bool record_names_hide(const RecordNames *names, const char *name) {
  return names->evaluates && !names->exposes_all && !record_names_lack(names, name) &&
         !has(names->hashes, names->exposed_slots, name);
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
  const char *key;
  const RecordNames *names;
} Summary;

typedef struct {
  GHashTable *by_outline;
  GPtrArray *passings; // Those that are under way.
} Summaries;

static void *summaries_new(Arena *arena) {
  return ARENA_KEEP(arena, Summaries, arena_table(arena), arena_list(arena));
}

typedef struct {
  Program *program;
  GHashTable *summaries; // By outline.
} Summarizer;

// The outline goes by bytes, so the binder may have read a file that is not in the key.
static bool is_as_outlined(const TdRoot *root, const TdRootOutline *outline) {
  EACH(const TdUnit, unit, root->units)
    if (!td_outline_holds(outline, unit->file->source->path))
      return false;
  return true;
}

static void summarize(const TdRootOutline *outline, const Evaluation *evaluation, void *context) {
  const Summarizer *summarizer = context;
  Summary *summary = g_hash_table_lookup(summarizer->summaries, outline);
  summary->names = record_names_from(
      summary->arena, evaluation && is_as_outlined(evaluation->root, outline) ? evaluation : NULL);
  if (!request_is_cancelled(program_request(summarizer->program)))
    disk_cache_put(store_disk(program_store(summarizer->program)), summary->key, summary->names,
                   size_of(summary->names));
}

static Summary *summary_of(Program *program, const TdRootOutline *outline) {
  Arena *arena = program_arena(program);
  Summary *summary =
      ARENA_KEEP(arena, Summary, arena_child(arena), key_of(arena, program, outline));
  GBytes *stored = disk_cache_get(store_disk(program_store(program)), arena, summary->key);
  summary->names = stored ? g_bytes_get_data(stored, NULL) : NULL;
  return summary;
}

void record_names_start(Program *program, const GPtrArray *outlines) {
  Arena *arena = program_arena(program);
  Summaries *known = program_extension(program, summaries_new);
  Summarizer *summarizer = ARENA_KEEP(arena, Summarizer, program, arena_table(arena));
  GPtrArray *missing = arena_list(arena);
  EACH(TdRootOutline, outline, outlines) {
    if (g_hash_table_contains(known->by_outline, outline))
      continue;
    Summary *summary = summary_of(program, outline);
    g_hash_table_insert(known->by_outline, outline, summary);
    if (summary->names)
      continue;
    g_ptr_array_add(missing, outline);
    g_hash_table_insert(summarizer->summaries, outline, summary);
  }
  if (missing->len)
    g_ptr_array_add(known->passings, passing_start(arena, program, missing, summarize, summarizer));
}

GPtrArray *record_names_of(Program *program, const GPtrArray *outlines) {
  record_names_start(program, outlines);
  Summaries *known = program_extension(program, summaries_new);
  EACH(Passing, passing, known->passings)
    passing_finish(passing);
  g_ptr_array_set_size(known->passings, 0);
  GPtrArray *all = arena_list(program_arena(program));
  EACH(const TdRootOutline, outline, outlines) {
    const Summary *summary = g_hash_table_lookup(known->by_outline, outline);
    g_ptr_array_add(all, (RecordNames *)summary->names);
  }
  return all;
}
