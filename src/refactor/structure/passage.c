#include "refactor/structure/passage.h"

#include "base/patterns.h"
#include "edit/grid.h"
#include "td-sema/dialect.h"

#include <string.h>

// A token's column in its source, and the word that stands for it.
typedef struct {
  int column;
  guint word;
} Mark;

static int column_after(int column, const char *text, size_t length) {
  return grid_advance(&(Grid){.is_utf8 = true}, column, text, length);
}

static int column_of(const Source *source, uint32_t offset) {
  uint32_t start = source_indent(source, offset).offset;
  return column_after(0, source->text + start, offset - start);
}

static int indent_of(Place place) {
  return column_of(place.source, place_end(source_indent(place.source, place.offset)));
}

Passage *passage_new(const Draft *draft) {
  return ARENA_KEEP(draft->arena, Passage, draft, arena_list(draft->arena));
}

Word *passage_add_after(Passage *passage, Gap gap, const char *text) {
  Word *word = ARENA_KEEP(passage->draft->arena, Word, text, gap);
  g_ptr_array_add(passage->words, word);
  passage->gap = (Gap){0};
  return word;
}

Word *passage_add(Passage *passage, const char *text) {
  return passage_add_after(passage, passage->gap, text);
}

static bool has_word(const Passage *passage, Place token) {
  EACH(const Word, word, passage->words)
    if (place_is(token, word->text))
      return true;
  return false;
}

void passage_keep_comments(const Passage *passage, Place range) {
  const Draft *draft = passage->draft;
  Tokens tokens = draft_tokens(draft, range.source);
  Place line = {range.source, place_end(source_indent(range.source, range.offset)), 0};
  for (int at = tokens_index_at(tokens, range.offset);
       at < tokens.count && tokens.items[at].place.offset < place_end(range); at++) {
    Place token = tokens.items[at].place;
    if (g_str_has_prefix(place_text(token), "//") && !has_word(passage, token))
      plan_append(draft->plan, line,
                  arena_printf(draft->arena, "%s%s", place_copy(draft->arena, token),
                               margin_break(draft->arena, margin_at(line))));
  }
}

Copier copier_at(Passage *passage, Place range) {
  Tokens tokens = draft_tokens(passage->draft, range.source);
  int first = tokens_index_at(tokens, range.offset);
  return (Copier){
      passage, tokens, first, first, passage->words->len, arena_list(passage->draft->arena)};
}

static Gap gap_before(const Copier *copier, int column) {
  Place token = copier->tokens.items[copier->next].place;
  uint32_t end = place_end(copier->tokens.items[copier->next - 1].place);
  Gap gap = {place_line(token) - source_line_of(token.source, end)};
  if (gap.breaks == 0)
    return (Gap){.width = column - column_of(token.source, end)};
  int indent = indent_of(copier->tokens.items[copier->first].place);
  for (guint i = copier->marks->len; column > indent && i-- > 0;) {
    const Mark *mark = copier->marks->pdata[i];
    if (mark->column == column)
      return (Gap){gap.breaks, 0, mark->word, true};
  }
  return (Gap){gap.breaks, column - indent, copier->first_word};
}

static void reach_token(Copier *copier) {
  Passage *passage = copier->passage;
  Place token = copier->tokens.items[copier->next].place;
  int column = column_of(token.source, token.offset);
  if (passage->words->len > copier->first_word && !passage->gap.breaks)
    passage->gap = gap_before(copier, column);
  g_ptr_array_add(copier->marks,
                  ARENA_KEEP(passage->draft->arena, Mark, column, passage->words->len));
}

static bool is_before(const Copier *copier, uint32_t offset) {
  return copier->next < copier->tokens.count &&
         copier->tokens.items[copier->next].place.offset < offset;
}

void copier_copy(Copier *copier, uint32_t offset) {
  for (; is_before(copier, offset); copier->next++) {
    const Token *token = &copier->tokens.items[copier->next];
    reach_token(copier);
    passage_add(copier->passage, place_copy(copier->passage->draft->arena, token->place))
        ->is_comment = token->kind == TOKEN_COMMENT;
  }
}

void copier_drop(Copier *copier, uint32_t offset) {
  if (is_before(copier, offset))
    reach_token(copier);
  while (is_before(copier, offset))
    copier->next++;
}

void copier_replace(Copier *copier, Place range) {
  copier_copy(copier, range.offset);
  copier_drop(copier, place_end(range));
}

Margin margin_at(Place place) {
  return (Margin){source_newline(place.source, place.offset), column_of(place.source, place.offset),
                  indent_of(place)};
}

Margin margin_below(Place place, int deeper) {
  int indent = indent_of(place) + deeper;
  return (Margin){source_newline(place.source, place.offset), indent, indent};
}

const char *margin_break(Arena *arena, Margin margin) {
  return arena_printf(arena, "%s%*s", margin.newline, margin.indent, "");
}

// A word that is gone keeps its index, which an anchor may have.
static void blank(Word *word) { *word = (Word){""}; }

static void spell_literal(const Passage *passage, Word *word) {
  bool is_bare = word->is_name && pattern_matches("\\A[A-Za-z_]\\w*\\z", word->literal) &&
                 !td_name_objection(word->literal, TD_DIALECT_NEWEST);
  word->text =
      is_bare ? word->literal : arena_printf(passage->draft->arena, "\"%s\"", word->literal);
}

// Leaves what remains of `left # right` in `left`. False if both must stay.
static bool join(const Passage *passage, Word *left, const Word *right) {
  if (left->literal && right->literal) {
    left->literal = arena_printf(passage->draft->arena, "%s%s", left->literal, right->literal);
    left->is_new = true;
    return true;
  }
  if (left->literal && !*left->literal && right->is_string) {
    *left = (Word){right->text, left->gap, .is_new = true, .is_string = true};
    return true;
  }
  return left->is_string && right->literal && !*right->literal;
}

static void join_literals(const Passage *passage) {
  Word **words = (Word **)passage->words->pdata;
  Word *left = NULL;
  for (guint i = 0; i < passage->words->len; i++) {
    Word *right = words[MIN(i + 1, passage->words->len - 1)];
    if (left && right != words[i] && !strcmp(words[i]->text, "#") && !words[i]->gap.breaks &&
        !right->gap.breaks && (left->is_new || right->is_new) && join(passage, left, right)) {
      blank(words[i++]);
      blank(right);
    } else {
      left = words[i];
    }
  }
  EACH(Word, word, passage->words)
    if (word->literal && word->is_new)
      spell_literal(passage, word);
}

static int nesting_of(const Word *word) {
  if (!*word->text || word->text[1])
    return 0;
  return strchr("([{<", *word->text) ? 1 : strchr(")]}>", *word->text) ? -1 : 0;
}

// From a word to the comma that ends its element, or to the end of its line.
static int element_width(const GPtrArray *words, guint first, bool *has_new) {
  int width = 0;
  int depth = 0;
  for (guint i = first; i < words->len; i++) {
    const Word *word = words->pdata[i];
    if (word->is_comment || (i > first && word->gap.breaks))
      break;
    width += (i > first ? word->gap.width : 0) + (int)strcspn(word->text, "\r\n");
    *has_new |= word->is_new;
    depth += nesting_of(word);
    if (depth <= 0 && (!strcmp(word->text, ",") || !strcmp(word->text, ";")))
      break;
  }
  return width;
}

typedef struct {
  const GPtrArray *words;
  Margin at;
  GString *text;
  GArray *lists; // For each open bracket, the column of its first element.
  bool has_new;  // On this line.
} Setter;

static int *innermost_list(const Setter *setter) {
  return &g_array_index(setter->lists, int, setter->lists->len - 1);
}

// The indentation of the line that the word starts; -1 if it starts none.
static int indent_for(const Setter *setter, guint index) {
  const Word *word = setter->words->pdata[index];
  const Word *anchor = setter->words->pdata[word->gap.anchor];
  if (word->gap.breaks)
    return MAX(0, (word->gap.is_aligned ? anchor->column : anchor->indent) + word->gap.width);
  if (strcmp(((const Word *)setter->words->pdata[index - 1])->text, ",") != 0)
    return -1;
  bool has_new = setter->has_new;
  int width = element_width(setter->words, index, &has_new);
  if (!has_new || setter->at.column + word->gap.width + width <= LINE_WIDTH)
    return -1;
  int indent = *innermost_list(setter);
  if (indent + width > LINE_WIDTH)
    indent = MIN(indent, setter->at.indent + CONTINUATION_WIDTH);
  return indent < setter->at.column ? indent : -1;
}

static void set_gap(Setter *setter, guint index) {
  const Word *word = setter->words->pdata[index];
  const Word *last = setter->words->pdata[index - 1];
  int indent = indent_for(setter, index);
  if (indent < 0 && last->is_comment && last->text[1] == '/')
    indent = setter->at.indent;
  for (guint i = 0; indent >= 0 && i < MAX(word->gap.breaks, 1); i++)
    g_string_append(setter->text, setter->at.newline);
  g_string_append_printf(setter->text, "%*s", indent < 0 ? word->gap.width : indent, "");
  setter->at.column = indent < 0 ? setter->at.column + word->gap.width : indent;
  setter->at.indent = indent < 0 ? setter->at.indent : indent;
  setter->has_new &= indent < 0;
  // Parents and the assignments of a `let` are lists too.
  if (nesting_of(last) > 0 || !strcmp(last->text, "let") ||
      (!strcmp(last->text, ":") && word->gap.width))
    *innermost_list(setter) = setter->at.column;
}

const char *passage_text(Passage *passage, Margin margin) {
  join_literals(passage);
  g_autoptr(GArray) lists = g_array_new(false, false, sizeof(int));
  g_array_append_val(lists, margin.column);
  Setter setter = {passage->words, margin, arena_string(passage->draft->arena), lists};
  for (guint i = 0; i < passage->words->len; i++) {
    Word *word = passage->words->pdata[i];
    if (i)
      set_gap(&setter, i);
    word->column = setter.at.column;
    word->indent = setter.at.indent;
    g_string_append(setter.text, word->text);
    setter.at.column = column_after(setter.at.column, word->text, strlen(word->text));
    setter.has_new |= word->is_new;
    if (nesting_of(word) > 0)
      g_array_append_val(lists, setter.at.column);
    else if (nesting_of(word) < 0 && lists->len > 1)
      g_array_set_size(lists, lists->len - 1);
  }
  return setter.text->str;
}
