#include "tblgen/pack.h"

#include <gio/gio.h>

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

GBytes *pack_text(GBytes *text) {
  return convert(g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP, 1), text);
}

const char *unpack_text(Arena *arena, GBytes *packed) {
  g_autoptr(GBytes) text = convert(g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP), packed);
  return text && g_bytes_get_size(packed) ? arena_bytes_text(arena, text) : NULL;
}
