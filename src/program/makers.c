#include "program/makers.h"

#include "base/parallel.h"
#include "base/words.h"

#include <string.h>

enum { LONGEST_NAME = 63, MOST_PIECES = 6 };

// For each start in the name, a bit for each length of a piece that the text has.
typedef struct {
  const Source *source;
  uint64_t lengths[LONGEST_NAME];
  bool has_prefix;
} Pieces;

static bool follows_keyword(const char *text, const char *word, const char *keyword) {
  while (word > text && strchr(" \t\r\n\"", word[-1]))
    word--;
  size_t length = strlen(keyword);
  return (size_t)(word - text) >= length && !memcmp(word - length, keyword, length);
}

static bool is_declared(const char *text, const char *word) {
  return follows_keyword(text, word, "def") || follows_keyword(text, word, "defm");
}

// A piece is a whole string, is pasted, or is the name of a def or a defm.
static bool may_be_piece(const char *text, const char *word, size_t length) {
  const char *next = word + length + strspn(word + length, " \t\r\n");
  return (word > text && word[-1] == '"' && word[length] == '"') || *next == '#' ||
         follows_keyword(text, word, "#") || is_declared(text, word);
}

static void note_word(Pieces *pieces, const char *name, const char *word, size_t length) {
  const char *text = pieces->source->text;
  for (const char *at = name; (at = strchr(at, *word)); at++) {
    if (strncmp(at, word, length) != 0 || !may_be_piece(text, word, length))
      continue;
    pieces->lengths[at - name] |= (uint64_t)1 << length;
    pieces->has_prefix |=
        at == name && length >= SHORTEST_TELLING_PREFIX && is_declared(text, word);
  }
}

static void find_pieces(void *item, void *name) {
  Pieces *pieces = item;
  const char *text = pieces->source->text;
  for (uint32_t start = 0, end = 0; end < pieces->source->length; start = ++end) {
    while (is_word_char(text[end]))
      end++;
    if (end > start)
      note_word(pieces, name, text + start, end - start);
  }
}

static bool may_make(const Pieces *pieces, const char *name) {
  size_t length = strlen(name);
  unsigned fewest[LONGEST_NAME + 1] = {0};
  for (size_t start = length; start-- > 0;) {
    fewest[start] = g_ascii_isdigit(name[start]) ? fewest[start + 1] : MOST_PIECES + 1;
    for (size_t end = start + 1; end <= length; end++)
      if (pieces->lengths[start] >> (end - start) & 1)
        fewest[start] = MIN(fewest[start], fewest[end] + 1);
  }
  return pieces->has_prefix || fewest[0] <= MOST_PIECES;
}

GPtrArray *makers_among(Program *program, const GPtrArray *outlines, const char *name) {
  bool is_judged = is_word(name) && strlen(name) <= LONGEST_NAME;
  g_autoptr(Arena) scratch = arena_new();
  GHashTable *by_source = arena_table(scratch);
  GPtrArray *files = arena_list(scratch);
  EACH(const TdRootOutline, outline, is_judged ? outlines : NULL)
    EACH(Source, source, outline->sources)
      if (!g_hash_table_contains(by_source, source)) {
        g_ptr_array_add(files, ARENA_KEEP(scratch, Pieces, source));
        g_hash_table_insert(by_source, source, files->pdata[files->len - 1]);
      }
  parallel_each("Looking for computed names", files, find_pieces, (char *)name);
  GPtrArray *makers = arena_list(program_arena(program));
  EACH(TdRootOutline, outline, outlines) {
    Pieces all = {0};
    EACH(const Source, source, is_judged ? outline->sources : NULL) {
      const Pieces *pieces = g_hash_table_lookup(by_source, source);
      all.has_prefix |= pieces->has_prefix;
      for (size_t i = 0; i < LONGEST_NAME; i++)
        all.lengths[i] |= pieces->lengths[i];
    }
    if (!is_judged || may_make(&all, name))
      g_ptr_array_add(makers, outline);
  }
  return makers;
}
