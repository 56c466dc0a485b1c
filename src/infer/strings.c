#include "infer/strings.h"

#include "base/patterns.h"

#include <string.h>

enum { SHORTEST_TELLING_WORD = 3 };

typedef struct {
  Candidate candidate;
  const ComparedFile *file;
  bool is_whole; // The literal holds nothing else.
} Reworded;

static Place literal_from(const Lexemes *text, int first) {
  int last = first;
  while (last + 1 < text->count && text->items[last + 1].literal == first)
    last++;
  return place_between(text->source, text->items[first].offset,
                       place_end(lexeme_place(text, last)));
}

// Words are those of a `rename-string` step, but for a sign or a full stop at their ends.
static GPtrArray *words_of(Arena *arena, Place literal, GString *rest) {
  GPtrArray *words = arena_list(arena);
  const char *text = place_copy(arena, literal);
  EACH_MATCH(part, "(?s)\\\\.|(\\w(?:[\\w.-]*\\w)?)|.", text) {
    g_string_append(rest, part.start[1] < 0 ? match_text(arena, &part, 0) : "w");
    if (part.start[1] >= 0)
      g_ptr_array_add(
          words, place_keep(arena, (Place){literal.source, literal.offset + (uint32_t)part.start[1],
                                           (uint32_t)(part.end[1] - part.start[1])}));
  }
  return words;
}

static void compare_literals(Arena *arena, const ComparedFile *file, Place old, Place new,
                             GPtrArray *found) {
  GString *old_rest = arena_string(arena);
  GString *new_rest = arena_string(arena);
  const GPtrArray *olds = words_of(arena, old, old_rest);
  ListCursor news = {words_of(arena, new, new_rest)};
  // What has spaces is a sentence, unless it is an assembly string that starts with the word.
  bool is_prose = pattern_matches("w +w", old_rest->str);
  EACH(const Place, word, g_string_equal(old_rest, new_rest) && !is_prose ? olds : NULL) {
    Candidate candidate = {*word, place_intern(*word), place_intern(*(Place *)list_next(&news))};
    if (candidate.old == candidate.new || place_text(*word)[-1] == '$' ||
        !pattern_matches("[A-Za-z]", candidate.old))
      continue;
    g_ptr_array_add(found, ARENA_KEEP(arena, Reworded, candidate, file, olds->len == 1));
  }
}

static void find_reworded(Arena *arena, const ComparedFile *file, GPtrArray *found) {
  const Lexemes *before = &file->alignment->before;
  const Lexemes *after = &file->alignment->after;
  for (int at = 0; at < before->count; at++) {
    int partner = before->items[at].partner;
    if (before->items[at].literal != at || partner < 0 || *before->items[at].text != '"' ||
        after->items[partner].literal != partner ||
        (at > 0 && !strcmp(before->items[at - 1].text, "include")))
      continue;
    Place old = literal_from(before, at);
    Place new = literal_from(after, partner);
    if (old.length != new.length || memcmp(place_text(old), place_text(new), old.length) != 0)
      compare_literals(arena, file, old, new, found);
  }
}

static int count_in(const Source *source, const char *text) {
  int count = 0;
  for (const char *at = source->text; (at = strstr(at, text)); at++)
    count++;
  return count;
}

// Whether a file of another language trades the one text for the other, in any longer name too.
static bool is_echoed(const Contrast *contrast, const Candidate *candidate) {
  const char *old = candidate->old;
  const char *new = candidate->new;
  EACH(const ComparedFile, file, strlen(old) >= SHORTEST_TELLING_WORD ? contrast->files : NULL) {
    const FilePair *pair = file->pair;
    if (!pair->before || !pair->after ||
        language_of(pair->path) == language_of(candidate->place.source->path))
      continue;
    int olds = count_in(pair->after, old) - count_in(pair->before, old);
    int news = count_in(pair->after, new) - count_in(pair->before, new);
    if (olds - (strstr(new, old) ? news : 0) < 0 && news - (strstr(old, new) ? olds : 0) > 0)
      return true;
  }
  return false;
}

static bool goes_with_declaration(Arena *arena, const Pairing *pairing, const Reworded *reworded) {
  const Candidate *word = &reworded->candidate;
  const char *old = name_folded(arena, word->old);
  const char *new = name_folded(arena, word->new);
  EACH(const Evidence, pair, pairing->renamed) {
    Run run = pair->old->whole;
    int at =
        run.text->source == word->place.source ? lexemes_from(run.text, word->place.offset) : -1;
    bool is_inside = run.first <= at && at < run.end;
    if (pair->old->is_local || (!is_inside && strlen(old) < SHORTEST_TELLING_WORD))
      continue;
    const char *from = name_folded(arena, pair->old->name);
    const char *to = name_folded(arena, pair->new->name);
    if (is_inside ? strstr(from, old) || strstr(to, new) || (strstr(old, from) && strstr(new, to))
                  : !strcmp(from, old) && !strcmp(to, new))
      return true;
  }
  return false;
}

GPtrArray *strings_renamed(const Contrast *contrast, const Pairing *pairing) {
  Arena *arena = contrast->arena;
  GPtrArray *found = arena_list(arena);
  EACH(const ComparedFile, file, contrast->files)
    if (file->olds)
      find_reworded(arena, file, found);
  GHashTable *groups = arena_string_table(arena);
  EACH(Reworded, reworded, found)
    g_ptr_array_add(
        table_list(arena, groups,
                   arena_printf(arena, "%s %s", reworded->candidate.old, reworded->candidate.new)),
        reworded);
  GPtrArray *candidates = arena_list(arena);
  EACH(const char, key, table_keys(arena, groups)) {
    const GPtrArray *group = g_hash_table_lookup(groups, key);
    unsigned wholes = 0;
    bool is_name = false;
    EACH(Reworded, reworded, group) {
      wholes += reworded->is_whole && place_is_tablegen(reworded->candidate.place);
      reworded->candidate.goes_with_name = goes_with_declaration(arena, pairing, reworded);
      is_name |= reworded->candidate.goes_with_name;
    }
    is_name = is_name || wholes > 1 ||
              is_echoed(contrast, &((const Reworded *)group->pdata[0])->candidate);
    EACH(Reworded, reworded, group) {
      reworded->candidate.is_lone = !is_name;
      if (is_name || (reworded->is_whole && place_is_tablegen(reworded->candidate.place)))
        g_ptr_array_add(candidates, &reworded->candidate);
    }
  }
  return candidates;
}
