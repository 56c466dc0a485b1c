// A diff of lines finds what changed. Within that, an edit distance pairs the lexemes: unlike a
// diff it prefers putting one name for another to moving text, which is what a rename does.

#include "repo/alignment.h"

#include "base/tokens.h"
#include "base/words.h"

#include <string.h>

enum {
  COST_OF_GAP = 4,
  COST_OF_KINDRED = 3, // Names that start or end alike.
  COST_OF_OTHER = 5,
  KINDRED_LETTERS = 3,
  BAND = 200, // How far the pairing may stray, beyond the difference in length.
  MOST_CELLS = 1 << 26,
  SHORTEST_ANCHOR = 8, // Fewer shared lexemes between two changes may be shared by chance.
};

static void split(GArray *items, Place place, bool is_literal) {
  const char *text = place.source->text;
  int literal = is_literal ? (int)items->len : -1;
  for (uint32_t start = place.offset, end = start; start < place_end(place); start = end) {
    bool is_word = is_word_char(text[end++]);
    while (is_word && end < place_end(place) && is_word_char(text[end]))
      end++;
    end += is_literal && text[start] == '\\' && end < place_end(place);
    LexemeKind kind = !is_word                       ? LEXEME_MARK
                      : g_ascii_isdigit(text[start]) ? LEXEME_NUMBER
                                                     : LEXEME_NAME;
    // A TableGen name may start with digits.
    if (kind == LEXEME_NUMBER && strspn(text + start, "0123456789abcdefABCDEFxuUlL") < end - start)
      kind = LEXEME_NAME;
    Lexeme lexeme = {intern(text + start, end - start), start, end - start, -1, literal, kind};
    if (!g_ascii_isspace(text[start]))
      g_array_append_val(items, lexeme);
  }
}

Lexemes lexemes_of(Arena *arena, const Source *source) {
  if (!source)
    return (Lexemes){0};
  g_autoptr(Arena) scratch = arena_new();
  GArray *items = g_array_new(false, false, sizeof(Lexeme));
  Language language = language_of(source->path);
  Tokens tokens = language == LANGUAGE_TEXT ? (Tokens){0} : tokens_of(scratch, source, language);
  if (language == LANGUAGE_TEXT)
    split(items, place_between(source, source->start, source->length), false);
  for (const Token *token = tokens.items; token && token < tokens.items + tokens.count; token++)
    if (token->kind != TOKEN_COMMENT)
      split(items, token->place, token->kind == TOKEN_STRING);
  int count = (int)items->len;
  return (Lexemes){source, arena_own(arena, g_array_free(items, false), g_free), count};
}

int lexemes_from(const Lexemes *text, uint32_t offset) {
  int low = 0;
  for (int high = text->count; low < high;) {
    int middle = low + (high - low) / 2;
    if (text->items[middle].offset + text->items[middle].length <= offset)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

Run run_of_lines(const Lexemes *text, uint32_t first, uint32_t end) {
  Place lines = lines_place(text->source, first, end);
  return (Run){text, lexemes_from(text, lines.offset), lexemes_from(text, place_end(lines))};
}

static bool runs_are_equal(Run a, Run b) {
  while (a.first < a.end && b.first < b.end &&
         a.text->items[a.first].text == b.text->items[b.first].text) {
    a.first++;
    b.first++;
  }
  return a.first == a.end && b.first == b.end;
}

bool hunk_keeps_code(const Hunk *hunk, const Lexemes *before, const Lexemes *after) {
  return runs_are_equal(run_of_lines(before, hunk->old_first, hunk->old_end),
                        run_of_lines(after, hunk->new_first, hunk->new_end));
}

static int cost_of_pair(const Lexeme *old, const Lexeme *new) {
  if ((old->literal < 0) != (new->literal < 0) || old->kind != new->kind)
    return 3 * COST_OF_GAP;
  if (old->text == new->text)
    return 0;
  if (old->kind == LEXEME_MARK)
    return 3 * COST_OF_GAP;
  uint32_t letters = MIN(KINDRED_LETTERS, MIN(old->length, new->length));
  return old->kind == LEXEME_NUMBER || !g_ascii_strncasecmp(old->text, new->text, letters) ||
                 !memcmp(old->text + old->length - letters, new->text + new->length - letters,
                         letters)
             ? COST_OF_KINDRED
             : COST_OF_OTHER;
}

typedef enum { MOVE_BOTH, MOVE_OLD, MOVE_NEW } Move;

// Cell `k` of row `i` stands for the first `i` old lexemes and the first `i + low + k` new ones.
typedef struct {
  int low, width;
  uint8_t *moves;
} Table;

static void fill(Arena *scratch, const Table *table, Run old, Run new) {
  enum { NEVER = G_MAXINT / 2 };
  int width = table->width;
  int *costs = ARENA_ARRAY(scratch, int, (size_t)width + 1);
  costs[width] = NEVER;
  for (int i = 0; i <= old.end - old.first; i++)
    for (int k = 0; k < width; k++) {
      int j = i + table->low + k;
      if (i == 0 || j < 0 || j > new.end - new.first) {
        costs[k] = i == 0 && j >= 0 ? j * COST_OF_GAP : NEVER;
        continue;
      }
      int both = j ? costs[k] + cost_of_pair(&old.text->items[old.first + i - 1],
                                             &new.text->items[new.first + j - 1])
                   : NEVER;
      int drop = costs[k + 1] + COST_OF_GAP;
      int add = k ? costs[k - 1] + COST_OF_GAP : NEVER;
      costs[k] = MIN(both, MIN(drop, add));
      table->moves[(size_t)i * (size_t)width + (size_t)k] = costs[k] == both   ? MOVE_BOTH
                                                            : costs[k] == drop ? MOVE_OLD
                                                                               : MOVE_NEW;
    }
}

int *alignment_of_runs(Arena *arena, Run old, Run new) {
  int rows = old.end - old.first;
  int columns = new.end - new.first;
  int band = MIN(BAND, MIN(rows, columns));
  Table table = {MIN(0, columns - rows) - band, ABS(columns - rows) + 2 * band + 1};
  size_t cells = (size_t)(rows + 1) * (size_t)table.width;
  if (cells > MOST_CELLS)
    return NULL;
  g_autoptr(Arena) scratch = arena_new();
  table.moves = arena_alloc(scratch, cells);
  fill(scratch, &table, old, new);
  int *partners = ARENA_ARRAY(arena, int, (size_t)rows + 1);
  for (int i = rows, j = columns; i > 0;) {
    Move move = table.moves[(size_t)i * (size_t)table.width + (size_t)(j - i - table.low)];
    j -= move != MOVE_OLD;
    if (move != MOVE_NEW)
      partners[--i] = move == MOVE_BOTH ? new.first + j : -1;
  }
  return partners;
}

static void join(Alignment *alignment, int old, int new) {
  alignment->before.items[old].partner = new;
  alignment->after.items[new].partner = old;
}

static void align_change(Alignment *alignment, Run old, Run new) {
  g_autoptr(Arena) scratch = arena_new();
  const int *partners =
      old.first < old.end && new.first < new.end ? alignment_of_runs(scratch, old, new) : NULL;
  for (int at = old.first; partners && at < old.end; at++)
    if (partners[at - old.first] >= 0)
      join(alignment, at, partners[at - old.first]);
}

// For each old lexeme on a line that both versions have, the same one of the new; else -1.
static int *shared_lexemes(Arena *arena, const Lexemes *before, const Lexemes *after) {
  LineMap lines = lines_compare(arena, before->source, after->source);
  int *shared = ARENA_ARRAY(arena, int, (size_t)before->count + 1);
  uint32_t line = 0;
  int new = 0;
  for (int old = 0; old < before->count; old++, new ++) {
    uint32_t own = source_line_of(before->source, before->items[old].offset);
    if (own != line && lines.new_of_old[own])
      new = lexemes_from(after, source_line(after->source, lines.new_of_old[own]).offset);
    line = own;
    bool is_shared = lines.new_of_old[line] && new < after->count &&
                     after->items[new].text == before->items[old].text;
    shared[old] = is_shared ? new : -1;
  }
  return shared;
}

Alignment *alignment_new(Arena *arena, const Source *before, const Source *after) {
  Alignment *alignment = ARENA_NEW(arena, Alignment);
  *alignment = (Alignment){lexemes_of(arena, before), lexemes_of(arena, after)};
  if (!before || !after)
    return alignment;
  g_autoptr(Arena) scratch = arena_new();
  const int *shared = shared_lexemes(scratch, &alignment->before, &alignment->after);
  Run old = {&alignment->before};
  Run new = {&alignment->after};
  for (int start = 0, end = 1; start < old.text->count; start = end++) {
    while (shared[start] >= 0 && end < old.text->count && shared[end] == shared[end - 1] + 1)
      end++;
    if (shared[start] < new.first || end - start < SHORTEST_ANCHOR)
      continue;
    old.end = start;
    new.end = shared[start];
    align_change(alignment, old, new);
    for (int at = start; at < end; at++)
      join(alignment, at, shared[at]);
    old.first = end;
    new.first = shared[end - 1] + 1;
  }
  old.end = old.text->count;
  new.end = new.text->count;
  align_change(alignment, old, new);
  return alignment;
}

const char *alignment_substitute(const Alignment *alignment, int before) {
  const Lexeme *items = alignment->before.items;
  int partner = items[before].partner;
  if (items[before].kind != LEXEME_NAME || partner < 0 ||
      lexeme_is_kept(&items[before], &alignment->after))
    return NULL;
  bool is_firm =
      (before == 0 || items[before - 1].partner == partner - 1) &&
      (before + 1 == alignment->before.count || items[before + 1].partner == partner + 1);
  return is_firm ? alignment->after.items[partner].text : NULL;
}
