#include "cxx/saved.h"

#include <string.h>

static void put(GByteArray *bytes, const void *data, size_t size) {
  g_byte_array_append(bytes, data, (guint)size);
}

static void put_number(GByteArray *bytes, uint64_t number) { put(bytes, &number, sizeof number); }

static void put_text(GByteArray *bytes, const char *text) {
  put_number(bytes, text ? strlen(text) + 1 : 0);
  put(bytes, text ? text : "", text ? strlen(text) : 0);
}

static void put_source(Arena *arena, GByteArray *bytes, const Source *source) {
  put_text(bytes, source->path);
  put_text(bytes, disk_cache_key(arena, "", source->text, source->length));
}

// A header that is installed later changes the stamp of its folder.
static void put_flag(GByteArray *bytes, Snapshot *snapshot, const char *flag) {
  const char *folder = flag + (g_str_has_prefix(flag, "-I") ? strlen("-I") : 0);
  put_text(bytes, flag);
  if (*folder == '/' && *worktree_relate(snapshot_tree(snapshot), folder) == '/')
    put_number(bytes, snapshot_stamp(snapshot, intern_string(folder)));
}

const char *cxx_saved_key(Arena *arena, const CxxParse *parse, const GPtrArray *reach) {
  g_autoptr(GByteArray) bytes = g_byte_array_new();
  put_text(bytes, cxx_library(arena));
  put_text(bytes, snapshot_tree(parse->snapshot)->top);
  put_number(bytes, parse->depth);
  put_number(bytes, parse->is_for_sightings);
  put_text(bytes, parse->probe);
  put_text(bytes, parse->arms.source ? parse->arms.source->path : NULL);
  EACH(const CxxCondition, condition, parse->arms.conditions)
    put_number(bytes, (uint64_t)condition->place.offset << 1 | condition->holds);
  GHashTable *sighted = arena_table(arena);
  EACH(const CxxSighting, sighting, parse->sightings)
    g_hash_table_add(sighted, (char *)place_intern(sighting->place));
  EACH(const char, name, table_keys(arena, sighted))
    put_text(bytes, name);
  EACH(const Source, source, parse->changes)
    put_source(arena, bytes, source);
  EACH(const Source, source, parse->command.stand_ins)
    put_source(arena, bytes, source);
  put_flag(bytes, parse->snapshot, "/usr/include");
  put_flag(bytes, parse->snapshot, "/usr/local/include");
  EACH(const char, flag, parse->command.flags)
    put_flag(bytes, parse->snapshot, flag);
  EACH(const char, path, reach) {
    uint64_t stamp = snapshot_stamp(parse->snapshot, path);
    if (!stamp && !snapshot_is_changed(parse->snapshot, path))
      return NULL;
    put_text(bytes, path);
    put_number(bytes, stamp);
  }
  return disk_cache_key(arena, "parse", bytes->data, bytes->len);
}

static void put_place(GByteArray *bytes, Place place) {
  put_text(bytes, place.source ? place.source->path : NULL);
  put_number(bytes, place.offset);
  put_number(bytes, place.length);
}

static void put_fact(GByteArray *bytes, const CxxFact *fact) {
  put(bytes, fact, sizeof *fact);
  put_text(bytes, fact->name);
  put_place(bytes, fact->place);
  put_place(bytes, fact->target.place);
  put_text(bytes, fact->target.scope);
  put_text(bytes, fact->target.home);
  put_text(bytes, fact->target.signature);
}

// Its text is a part of the key.
static bool is_in_memory(const CxxParse *parse, const char *path) {
  EACH(const Source, source, parse->command.stand_ins)
    if (source->path == path ||
        worktree_relate(snapshot_tree(parse->snapshot), source->path) == path)
      return true;
  return snapshot_is_changed(parse->snapshot, path);
}

void cxx_saved_store(DiskCache *cache, const char *key, const CxxParse *parse,
                     const CxxParsed *parsed) {
  g_autoptr(GByteArray) bytes = g_byte_array_new();
  put_number(bytes, parsed->paths->len);
  EACH(const char, path, parsed->paths) {
    uint64_t stamp = snapshot_stamp(parse->snapshot, path);
    if (!stamp && !is_in_memory(parse, path))
      return;
    put_text(bytes, path);
    put_number(bytes, stamp);
  }
  put_number(bytes, parsed->other_names->len);
  put(bytes, parsed->other_names->data, parsed->other_names->len * sizeof(guint));
  put_number(bytes, parsed->facts->len);
  EACH(const CxxFact, fact, parsed->facts)
    put_fact(bytes, fact);
  put_number(bytes, parsed->skipped->len);
  EACH(const Place, place, parsed->skipped)
    put_place(bytes, *place);
  put_number(bytes, parsed->predefined->len);
  EACH(const char, name, parsed->predefined)
    put_text(bytes, name);
  put_number(bytes, parsed->errors->len);
  EACH(const CxxError, error, parsed->errors) {
    put_place(bytes, error->place);
    put_text(bytes, error->text);
  }
  if (parsed->paths->len)
    disk_cache_put(cache, key, bytes->data, bytes->len);
}

// The cache has checked the bytes, and this very build has written them.
typedef struct {
  Arena *arena;
  const CxxParse *parse;
  const char *at;
  bool is_outdated;
} Loader;

static void take(Loader *loader, void *data, size_t size) {
  memcpy(data, loader->at, size);
  loader->at += size;
}

static uint64_t take_number(Loader *loader) {
  uint64_t number = 0;
  take(loader, &number, sizeof number);
  return number;
}

static const char *take_text(Loader *loader) {
  size_t size = take_number(loader);
  const char *text = size ? intern(loader->at, size - 1) : NULL;
  loader->at += size ? size - 1 : 0;
  return text;
}

static Place take_place(Loader *loader) {
  const char *path = take_text(loader);
  Place place = {.source = path ? snapshot_read(loader->parse->snapshot, path) : NULL};
  place.offset = (uint32_t)take_number(loader);
  place.length = (uint32_t)take_number(loader);
  loader->is_outdated |= path && (!place.source || place_end(place) > place.source->length);
  if (place.source)
    source_keep(loader->arena, place.source);
  return place;
}

static CxxFact *take_fact(Loader *loader) {
  CxxFact *fact = ARENA_NEW(loader->arena, CxxFact);
  take(loader, fact, sizeof *fact);
  fact->name = take_text(loader);
  fact->place = take_place(loader);
  fact->target.place = take_place(loader);
  fact->target.scope = take_text(loader);
  fact->target.home = take_text(loader);
  fact->target.signature = take_text(loader);
  return fact;
}

// Whether the parse has read the files as they are, and has passed over none of the names.
static bool still_serves(Loader *loader, CxxParsed *parsed) {
  for (uint64_t count = take_number(loader); count--;) {
    const char *path = take_text(loader);
    if (take_number(loader) != snapshot_stamp(loader->parse->snapshot, path))
      return false;
    g_ptr_array_add(parsed->paths, (char *)path);
  }
  g_autoptr(GHashTable) wanted = g_hash_table_new(NULL, NULL);
  EACH(const char, name, table_keys(loader->arena, loader->parse->names))
    g_hash_table_add(wanted, GUINT_TO_POINTER(g_str_hash(name)));
  for (uint64_t count = take_number(loader); count--;) {
    guint hash = 0;
    take(loader, &hash, sizeof hash);
    if (g_hash_table_contains(wanted, GUINT_TO_POINTER(hash)))
      return false;
  }
  return true;
}

CxxParsed *cxx_saved_load(Arena *arena, DiskCache *cache, const char *key, const CxxParse *parse) {
  g_autoptr(Arena) scratch = arena_new();
  GBytes *bytes = disk_cache_get(cache, scratch, key);
  if (!bytes)
    return NULL;
  Loader loader = {.arena = arena, .parse = parse, .at = g_bytes_get_data(bytes, NULL)};
  CxxParsed *parsed = cxx_parsed_new(arena);
  if (!still_serves(&loader, parsed))
    return NULL;
  for (uint64_t count = take_number(&loader); count--;) {
    CxxFact *fact = take_fact(&loader);
    if (g_hash_table_contains(parse->names, fact->name))
      g_ptr_array_add(parsed->facts, fact);
  }
  for (uint64_t count = take_number(&loader); count--;)
    g_ptr_array_add(parsed->skipped, place_keep(arena, take_place(&loader)));
  for (uint64_t count = take_number(&loader); count--;) {
    const char *name = take_text(&loader);
    if (g_hash_table_contains(parse->names, name))
      g_ptr_array_add(parsed->predefined, (char *)name);
  }
  for (uint64_t count = take_number(&loader); count--;) {
    CxxError *error = ARENA_KEEP(arena, CxxError, .place = take_place(&loader));
    error->text = take_text(&loader);
    g_ptr_array_add(parsed->errors, error);
  }
  return loader.is_outdated ? NULL : parsed;
}
