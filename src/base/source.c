#include "base/source.h"

#include "base/line-ends.h"
#include "base/parallel.h"

#include <string.h>
#include <sys/stat.h>

// The sources that some arena holds, by path and content.
static GHashTable *living;
static GMutex living_lock;

typedef struct {
  Source source;
  unsigned holders;
} SharedSource;

// A path seldom has many versions of one length.
static guint hash_source(const void *key) {
  return g_direct_hash(((const Source *)key)->path) * 31 + ((const Source *)key)->length;
}

static gboolean same_source(const void *first, const void *second) {
  const Source *a = first;
  const Source *b = second;
  return a == b ||
         (a->path == b->path && a->length == b->length && !memcmp(a->text, b->text, a->length));
}

static void free_source(SharedSource *shared) {
  g_free((uint32_t *)shared->source.line_starts);
  g_free(shared);
}

static void release(void *source) {
  HOLD_LOCK(&living_lock);
  if (--((SharedSource *)source)->holders == 0)
    g_hash_table_remove(living, source);
}

const Source *source_keep(Arena *arena, const Source *source) {
  HOLD_LOCK(&living_lock);
  ((SharedSource *)source)->holders++;
  return arena_own(arena, (Source *)source, release);
}

// NULL on the last line.
static const char *next_line(const char *at, const char *end, bool has_return) {
  if (!has_return) {
    at = memchr(at, '\n', (size_t)(end - at));
    return at ? at + 1 : NULL;
  }
  while (at < end && !is_line_end(*at))
    at++;
  return at < end ? at + line_end_length(at) : NULL;
}

static void find_lines(Source *source) {
  enum { USUAL_LINE_LENGTH = 32 };
  const char *text = source->text;
  uint32_t length = source->length;
  source->start = g_str_has_prefix(text, "\xEF\xBB\xBF") ? 3 : 0;

  bool has_return = memchr(text, '\r', length);
  size_t room = length / USUAL_LINE_LENGTH + 1;
  uint32_t *starts = g_new(uint32_t, room);
  for (const char *at = text + source->start; at; at = next_line(at, text + length, has_return)) {
    if (source->line_count == room)
      starts = g_renew(uint32_t, starts, room *= 2);
    starts[source->line_count++] = (uint32_t)(at - text);
  }
  source->line_starts = starts;
}

const Source *source_new(Arena *arena, const char *path, const char *text, size_t length) {
  SharedSource *fresh = g_malloc(sizeof *fresh + length + 1);
  char *copy = memcpy(fresh + 1, text, length);
  copy[length] = '\0';
  *fresh = (SharedSource){{.path = intern_string(path), .text = copy, .length = (uint32_t)length}};
  find_lines(&fresh->source);
  HOLD_LOCK(&living_lock);
  if (!living)
    living = g_hash_table_new_full(hash_source, same_source, (GDestroyNotify)free_source, NULL);
  SharedSource *shared = g_hash_table_lookup(living, fresh);
  if (shared)
    free_source(fresh);
  else
    g_hash_table_add(living, shared = fresh);
  shared->holders++;
  return arena_own(arena, shared, release);
}

size_t source_limit(const char *path) {
  return (size_t)(language_of(path) == LANGUAGE_TABLEGEN || g_str_has_suffix(path, ".yaml") ? 32
                                                                                            : 256)
         << 20;
}

const Source *source_load(Arena *arena, const char *file, const char *path, GError **error) {
  g_autofree char *text = NULL;
  size_t length = 0;
  struct stat status;
  if (!stat(file, &status) && (size_t)status.st_size > source_limit(path)) {
    g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_FAILED, "'%s' is larger than %zu MiB", file,
                source_limit(path) >> 20);
    return NULL;
  }
  if (!g_file_get_contents(file, &text, &length, error))
    return NULL;
  return source_new(arena, path, text, length);
}

uint32_t source_line_of(const Source *source, uint32_t offset) {
  uint32_t low = 1;
  for (uint32_t high = source->line_count; low < high;) {
    uint32_t middle = low + (high - low) / 2;
    if (source->line_starts[middle] <= offset)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

Place source_line(const Source *source, uint32_t line) {
  uint32_t start = source->line_starts[line - 1];
  uint32_t end = line < source->line_count ? source->line_starts[line] - 1 : source->length;
  if (end > start && is_line_end(source->text[end - 1]))
    end--;
  return (Place){source, start, end - start};
}

const char *source_newline(const Source *source, uint32_t offset) {
  uint32_t line = MIN(source_line_of(source, offset), MAX(source->line_count - 1, 1));
  const char *end = source->text + place_end(source_line(source, line));
  if (line_end_length(end) == 2)
    return *end == '\r' ? "\r\n" : "\n\r";
  return *end == '\r' ? "\r" : "\n";
}

Place source_indent(const Source *source, uint32_t offset) {
  Place line = source_line(source, source_line_of(source, offset));
  line.length = (uint32_t)strspn(place_text(line), " \t");
  return line;
}

Language language_of(const char *path) {
  static const char *const cxx[] = {".cpp", ".h",   ".c",   ".def",  ".inc", ".cc",  ".hpp",
                                    ".cxx", ".hxx", ".hh",  ".inl",  ".ipp", ".tcc", ".tpp",
                                    ".cuh", ".c++", ".h++", ".cppm", NULL};
  const char *suffix = strrchr(path, '.');
  if (!suffix)
    return LANGUAGE_TEXT;
  if (!strcmp(suffix, ".td"))
    return LANGUAGE_TABLEGEN;
  for (const char *const *each = cxx; *each; each++)
    if (suffix[1] == (*each)[1] && !strcmp(suffix, *each))
      return LANGUAGE_CXX;
  return LANGUAGE_TEXT;
}

const char *language_name(Language language) {
  return (const char *[]){"text", "TableGen", "C++"}[language];
}

uint32_t place_line(Place place) { return source_line_of(place.source, place.offset); }

uint32_t place_column(Place place) {
  uint32_t start = place.source->line_starts[place_line(place) - 1];
  return MAX(place.offset, start) - start + 1;
}

Place *place_keep(Arena *arena, Place place) {
  Place *kept = ARENA_NEW(arena, Place);
  *kept = place;
  return kept;
}

bool place_is(Place place, const char *text) {
  return !strncmp(place_text(place), text, place.length) && strlen(text) == place.length;
}

char *place_copy(Arena *arena, Place place) {
  return arena_strndup(arena, place_text(place), place.length);
}

int place_compare(Place a, Place b) {
  if (a.source->path != b.source->path)
    return strcmp(a.source->path, b.source->path);
  return (a.offset > b.offset) - (a.offset < b.offset);
}

static guint hash_place(const void *key) {
  const Place *place = key;
  return g_direct_hash(place->source->path) * 31 + place->offset;
}

static gboolean same_place(const void *a, const void *b) {
  return place_compare(*(const Place *)a, *(const Place *)b) == 0;
}

GHashTable *place_table(Arena *arena) {
  return arena_own(arena, g_hash_table_new(hash_place, same_place),
                   (GDestroyNotify)g_hash_table_unref);
}
