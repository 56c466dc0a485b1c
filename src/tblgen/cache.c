#include "tblgen/cache.h"

#include <gio/gio.h>
#include <glib/gstdio.h>
#include <utime.h>

enum { MOST_BYTES = 512 << 20 };

static char *entry_file(const char *key) {
  return g_build_filename(g_get_user_cache_dir(), "tdrefactor", "generated", key, NULL);
}

// Takes over the converter. NULL if it rejects the bytes.
static GBytes *convert(void *converter, GBytes *bytes) {
  g_autoptr(GInputStream) input = g_memory_input_stream_new_from_bytes(bytes);
  g_autoptr(GInputStream) converted = g_converter_input_stream_new(input, converter);
  g_autoptr(GOutputStream) output = g_memory_output_stream_new_resizable();
  g_object_unref(converter);
  if (g_output_stream_splice(output, converted, G_OUTPUT_STREAM_SPLICE_CLOSE_TARGET, NULL, NULL) <
      0)
    return NULL;
  return g_memory_output_stream_steal_as_bytes(G_MEMORY_OUTPUT_STREAM(output));
}

GBytes *cache_pack(GBytes *text) {
  return convert(g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP, 1), text);
}

const char *cache_unpack(Arena *arena, GBytes *packed) {
  g_autoptr(GBytes) text = convert(g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP), packed);
  return text && g_bytes_get_size(packed) ? arena_bytes_text(arena, text) : NULL;
}

GBytes *cache_load(const char *key) {
  g_autofree char *file = entry_file(key);
  char *data = NULL;
  size_t size = 0;
  if (!g_file_get_contents(file, &data, &size, NULL))
    return NULL;
  g_autoptr(GBytes) packed = g_bytes_new_take(data, size);
  g_autoptr(Arena) scratch = arena_new();
  g_utime(file, NULL);
  return cache_unpack(scratch, packed) ? g_steal_pointer(&packed) : NULL;
}

void cache_store(const char *key, GBytes *packed) {
  g_autofree char *folder = entry_file(NULL);
  g_autofree char *file = entry_file(key);
  g_mkdir_with_parents(folder, 0700);
  g_file_set_contents_full(file, g_bytes_get_data(packed, NULL), (gssize)g_bytes_get_size(packed),
                           G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL);
}

typedef struct {
  const char *file;
  GStatBuf status;
} Entry;

static int latest_first(const void *a, const void *b) {
  time_t first = (*(Entry *const *)a)->status.st_mtime;
  time_t second = (*(Entry *const *)b)->status.st_mtime;
  return (first < second) - (first > second);
}

void cache_trim(void) {
  g_autoptr(Arena) arena = arena_new();
  g_autoptr(GDir) folder = g_dir_open(arena_take(arena, entry_file(NULL)), 0, NULL);
  GPtrArray *entries = arena_list(arena);
  for (const char *name; folder && (name = g_dir_read_name(folder));) {
    Entry *entry = ARENA_KEEP(arena, Entry, .file = arena_take(arena, entry_file(name)));
    if (!g_stat(entry->file, &entry->status))
      g_ptr_array_add(entries, entry);
  }
  g_ptr_array_sort(entries, latest_first);
  off_t size = 0;
  EACH(const Entry, entry, entries)
    if ((size += entry->status.st_size) > MOST_BYTES)
      g_unlink(entry->file);
}
