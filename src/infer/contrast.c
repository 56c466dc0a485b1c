#include "infer/contrast.h"

#include "base/parallel.h"
#include "base/paths.h"

#include <string.h>

enum { RUN = 3 };

bool contrast_reads(const char *path) {
  return language_of(path) != LANGUAGE_TEXT && !path_is_test_input(path);
}

static void read_file(void *item, void *unused) {
  (void)unused;
  ComparedFile *file = item;
  file->alignment = alignment_new(file->arena, file->pair->before, file->pair->after);
  file->olds = declarations_of(file->arena, &file->alignment->before);
  file->news = declarations_of(file->arena, &file->alignment->after);
}

static Substitute *find_substitute(const Contrast *contrast, const char *old, const char *new) {
  EACH(Substitute, substitute, g_hash_table_lookup(contrast->substitutes, old))
    if (substitute->new == new)
      return substitute;
  return NULL;
}

// Under each run of its letters, and after a `$` under all of them, in lower case.
static void index_substitute(Contrast *contrast, Substitute *substitute) {
  g_autofree char *key = g_strconcat("$", substitute->old, NULL);
  const char *folded = arena_take(contrast->arena, g_ascii_strdown(key, -1));
  g_ptr_array_add(table_list(contrast->arena, contrast->by_letters, folded), substitute);
  for (const char *at = folded + 1; strnlen(at, RUN) == RUN; at++) {
    GPtrArray *alike = table_list(contrast->arena, contrast->by_letters, intern(at, RUN));
    if (alike->len == 0 || alike->pdata[alike->len - 1] != substitute)
      g_ptr_array_add(alike, substitute);
  }
}

static void count_names(Contrast *contrast, const Alignment *alignment) {
  for (int at = 0; at < alignment->before.count; at++) {
    const Lexeme *old = &alignment->before.items[at];
    if (old->kind == LEXEME_MARK || lexeme_is_kept(old, &alignment->after))
      continue;
    g_hash_table_insert(contrast->lost, (char *)old->text,
                        GUINT_TO_POINTER(contrast_losses(contrast, old->text) + 1));
    const char *new = alignment_substitute(alignment, at);
    Substitute *substitute = new ? find_substitute(contrast, old->text, new) : NULL;
    if (new && !substitute) {
      substitute = ARENA_KEEP(contrast->arena, Substitute, old->text, new);
      g_ptr_array_add(table_list(contrast->arena, contrast->substitutes, old->text), substitute);
      g_ptr_array_add(contrast->all_substitutes, substitute);
      index_substitute(contrast, substitute);
    }
    if (substitute)
      substitute->count++;
  }
}

Contrast *contrast_new(Arena *arena, const GPtrArray *pairs) {
  Contrast *contrast =
      ARENA_KEEP(arena, Contrast, arena, arena_list(arena), arena_table(arena), arena_table(arena),
                 arena_list(arena), arena_string_table(arena), arena_table(arena));
  GPtrArray *code = arena_list(arena);
  EACH(const FilePair, pair, pairs) {
    ComparedFile *file = ARENA_KEEP(arena, ComparedFile, pair, .arena = arena_child(arena));
    g_ptr_array_add(contrast->files, file);
    if (pair->before)
      g_hash_table_insert(contrast->by_old_path, (char *)pair->before->path, file);
    if (contrast_reads(pair->path))
      g_ptr_array_add(code, file);
  }
  parallel_each(NULL, code, read_file, NULL);
  EACH(const ComparedFile, file, code)
    count_names(contrast, file->alignment);
  return contrast;
}

const Alignment *contrast_alignment(const Contrast *contrast, const char *old_path) {
  ComparedFile *file = g_hash_table_lookup(contrast->by_old_path, old_path);
  if (file && !file->alignment)
    file->alignment = alignment_new(file->arena, file->pair->before, file->pair->after);
  return file ? file->alignment : NULL;
}

unsigned contrast_votes(const Contrast *contrast, const char *old, const char *new) {
  const Substitute *substitute = find_substitute(contrast, old, new);
  return substitute ? substitute->count : 0;
}

GPtrArray *contrast_substitutes_like(Arena *arena, const Contrast *contrast, const char *name) {
  const char *folded = arena_take(arena, g_ascii_strdown(name, -1));
  const GPtrArray *fewest = contrast->all_substitutes;
  for (const char *at = folded; fewest && strnlen(at, RUN) == RUN; at++) {
    const GPtrArray *alike = g_hash_table_lookup(contrast->by_letters, intern(at, RUN));
    fewest = !alike || alike->len < fewest->len ? alike : fewest;
  }
  GPtrArray *found = arena_list(arena);
  EACH(Substitute, substitute, fewest)
    if (strcasestr(substitute->old, name))
      g_ptr_array_add(found, substitute);
  for (const char *tail = folded; *tail && *++tail;)
    EACH(Substitute, substitute,
         g_hash_table_lookup(contrast->by_letters, arena_printf(arena, "$%s", tail)))
      g_ptr_array_add(found, substitute);
  return found;
}
