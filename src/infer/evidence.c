#include "infer/evidence.h"

#include <string.h>

enum {
  SHORTEST_STEM = 3,
  TELLING_WORDS = 6, // A text with so many words is not shared by chance.
};

// The likeness that is needed when the uses follow, in place and elsewhere, and when there are
// none.
static const double LIKE_IN_PLACE = 0.33;
static const double LIKE_ELSEWHERE = 0.6;
static const double LIKE_UNUSED = 0.8;

char *name_folded(Arena *arena, const char *name) {
  char *folded = arena_alloc(arena, strlen(name) + 1);
  for (char *end = folded; *name; name++)
    if (g_ascii_isalnum(*name))
      *end++ = g_ascii_tolower(*name);
  return folded;
}

double names_likeness(const char *a, const char *b) {
  size_t columns = strlen(b);
  size_t *common = g_new0(size_t, columns + 1);
  for (const char *letter = a; *letter; letter++)
    for (size_t j = 1, diagonal = 0; j <= columns; j++) {
      size_t above = common[j];
      common[j] = g_ascii_tolower(*letter) == g_ascii_tolower(b[j - 1]) ? diagonal + 1
                                                                        : MAX(above, common[j - 1]);
      diagonal = above;
    }
  size_t longest = common[columns];
  g_free(common);
  return 2.0 * (double)longest / (double)(strlen(a) + columns);
}

static bool extends(const char *longer, const char *stem) {
  return strlen(stem) > 1 && (g_str_has_prefix(longer, stem) || g_str_has_suffix(longer, stem));
}

bool names_sound_alike(const char *a, const char *b) {
  return extends(a, b) || extends(b, a) || 3 * names_likeness(a, b) >= 2;
}

// Whether `new` is `old` with the change that the declaration's name has had.
static bool is_derived(const Evidence *evidence, const char *old, const char *new) {
  const char *from = evidence->old->name;
  const char *to = evidence->new->name;
  size_t length = strlen(from);
  if (strlen(old) + strlen(to) != strlen(new) + length)
    return false;
  for (const char *at = old; (at = strcasestr(at, from)); at++) {
    size_t head = (size_t)(at - old);
    if (!strncmp(old, new, head) && !g_ascii_strncasecmp(new + head, to, strlen(to)) &&
        !strcmp(at + length, new + head + strlen(to)))
      return true;
  }
  // A spelling may lack a prefix of both, as an intrinsic's lacks `int_`.
  size_t cut = length - MIN(length, strlen(old));
  return strlen(old) >= SHORTEST_STEM && cut && !strncmp(from, to, cut) &&
         !g_ascii_strcasecmp(from + cut, old) && !g_ascii_strcasecmp(to + cut, new);
}

static unsigned count_words(const Declaration *declaration, unsigned *numbers) {
  unsigned words = 0;
  for (int at = declaration->whole.first; at < declaration->whole.end; at++) {
    LexemeKind kind = declaration->whole.text->items[at].kind;
    words += kind != LEXEME_MARK && at != declaration->at;
    *numbers += kind == LEXEME_NUMBER;
  }
  return words;
}

// Every TableGen statement has its keyword, which thus says nothing.
static unsigned keywords_of(const Declaration *declaration) {
  return declaration->whole.text->items[declaration->whole.first].text ==
         intern_string(kind_name(declaration->kind));
}

static void compare_texts_of(const Contrast *contrast, GHashTable *retired, Evidence *evidence) {
  g_autoptr(Arena) scratch = arena_new();
  Run old = evidence->old->whole;
  Run new = evidence->new->whole;
  const int *partners = alignment_of_runs(scratch, old, new);
  unsigned keywords = keywords_of(evidence->old);
  unsigned same = 0;
  unsigned same_numbers = 0;
  for (int at = old.first + (int)keywords; partners && at < old.end; at++) {
    const Lexeme *own = &old.text->items[at];
    if (own->kind == LEXEME_MARK || at == evidence->old->at || partners[at - old.first] < 0)
      continue;
    const char *other = new.text->items[partners[at - old.first]].text;
    same +=
        own->text == other || is_derived(evidence, own->text, other) ||
        (g_hash_table_contains(retired, own->text) && contrast_votes(contrast, own->text, other));
    same_numbers += own->kind == LEXEME_NUMBER && own->text == other;
  }
  unsigned numbers = 0;
  unsigned old_words = count_words(evidence->old, &numbers) - keywords;
  unsigned new_words = count_words(evidence->new, &numbers) - keywords_of(evidence->new);
  evidence->likeness = old_words + new_words ? 2.0 * same / (old_words + new_words) : 1;
  evidence->words = MIN(old_words, new_words);
  evidence->keeps_numbers = 2 * same_numbers == numbers;
}

void evidence_weigh(const Contrast *contrast, GHashTable *retired, Evidence *evidence) {
  const char *old = evidence->old->name;
  const char *new = evidence->new->name;
  compare_texts_of(contrast, retired, evidence);
  evidence->sounds_alike = names_sound_alike(old, new);
  // What the declaration says of itself is no use of it.
  int uses = (int)contrast_losses(contrast, old);
  int votes = (int)contrast_votes(contrast, old, new);
  bool has_family = evidence->old->kind == KIND_DEFM || evidence->old->kind == KIND_DEF;
  g_autoptr(Arena) scratch = arena_new();
  EACH(const Substitute, other,
       has_family ? contrast_substitutes_like(scratch, contrast, old) : NULL)
    if (other->old != old && is_derived(evidence, other->old, other->new)) {
      uses += (int)other->count;
      votes += (int)other->count;
    }
  const Alignment *file = contrast_alignment(contrast, evidence->old->whole.text->source->path);
  for (int at = evidence->old->whole.first; at < evidence->old->whole.end; at++) {
    const Lexeme *own = &file->before.items[at];
    const char *other = alignment_substitute(file, at);
    bool is_vote =
        other &&
        (own->text == old ? other == new : has_family &&is_derived(evidence, own->text, other));
    votes -= is_vote;
    uses -= is_vote || (own->text == old && !lexeme_is_kept(own, &file->after));
  }
  evidence->has_uses = uses > 0;
  evidence->is_followed = votes > 0 && 2 * votes >= uses;
}

bool evidence_suffices(const Evidence *evidence) {
  if (evidence->is_followed)
    return evidence->likeness >= (evidence->is_in_place ? LIKE_IN_PLACE : LIKE_ELSEWHERE);
  if (evidence->likeness < 1)
    return evidence->likeness >= LIKE_UNUSED && evidence->is_in_place && evidence->sounds_alike &&
           evidence->keeps_numbers;
  return (evidence->is_in_place &&
          (evidence->sounds_alike ||
           (!evidence->has_uses && 2 * evidence->words >= TELLING_WORDS))) ||
         (evidence->is_only_twin &&
          (evidence->words >= TELLING_WORDS || (evidence->sounds_alike && !evidence->has_uses)));
}

bool evidence_is_alike(const Evidence *evidence) { return evidence->likeness >= LIKE_ELSEWHERE; }

double evidence_score(const Evidence *evidence) {
  return 8 * evidence->likeness + 4 * evidence->is_followed + evidence->is_in_place +
         1.5 * evidence->sounds_alike;
}
