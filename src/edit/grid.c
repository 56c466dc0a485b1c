#include "edit/grid.h"

#include "base/line-ends.h"

int grid_advance(const Grid *grid, int column, const char *text, size_t length) {
  for (size_t i = 0; i < length; i++)
    if (is_line_end(text[i]))
      column = 0;
    else if (text[i] == '\t')
      column += TAB_WIDTH - column % TAB_WIDTH;
    else
      column += !grid->is_utf8 || ((uint8_t)text[i] & 0xC0) != 0x80;
  return column;
}

Place grid_gap(const Grid *grid, int index) {
  const Token *token = &grid->tokens.items[index];
  if (token->starts_line)
    return source_indent(token->place.source, token->place.offset);
  return place_between(token->place.source, place_end(token[-1].place), token->place.offset);
}

// An open bracket, or a block of statements.
typedef struct {
  int opener;
  guint first_guide; // Where its tokens start in `guides`.
  bool is_block;
  int base; // The token that its lines move with, if they are aligned with nothing; or -1.
} Nest;

typedef struct {
  Grid *grid;
  GArray *nests;
  GArray *guides; // The tokens of the open statement and brackets that a line can be aligned with.
} GridBuilder;

static Nest *innermost(const GridBuilder *builder) {
  return &g_array_index(builder->nests, Nest, builder->nests->len - 1);
}

static bool opens_item(Tokens tokens, int index) {
  return TOKENS_IS_ANY(tokens, index - 1, "(", "[", "<", "{", ":", "=") &&
         !tokens.items[index].starts_line;
}

// Whether a line is one or two steps further in than that of `guide`, which needs no alignment.
static bool is_plain_indent(const Grid *grid, int index, int guide) {
  int steps = grid->cells[index].column - grid->cells[grid->cells[guide].first].column;
  return steps == 2 || steps == 4;
}

// A `#` or a `,` that starts a line may stand out to the left, so that its operand is aligned.
static bool hangs_before(const Grid *grid, int index, int guide) {
  const Token *token = &grid->tokens.items[index];
  if (token->in_directive || !TOKENS_IS_ANY(grid->tokens, index, "#", ",") ||
      index + 1 == grid->tokens.count || token[1].starts_line)
    return false;
  return grid_advance(grid, grid->cells[index].column, place_text(token->place),
                      token[1].place.offset - token->place.offset) == grid->cells[guide].column;
}

static int find_guide(const GridBuilder *builder, int index) {
  const Grid *grid = builder->grid;
  guint nest = builder->nests->len - 1;
  while (!g_array_index(builder->nests, Nest, nest).is_block)
    nest--;
  int hanging = -1;
  for (guint i = builder->guides->len;
       i-- > g_array_index(builder->nests, Nest, nest).first_guide;) {
    int guide = g_array_index(builder->guides, int, i);
    int offset = grid->cells[index].column - grid->cells[guide].column;
    bool is_item = opens_item(grid->tokens, guide);
    if ((offset == 0 && (is_item || !is_plain_indent(grid, index, guide))) ||
        (is_item && hangs_before(grid, index, guide)))
      return guide;
    if (hanging < 0 && (offset == 2 || offset == 4) &&
        (grid->tokens.items[guide].starts_line ||
         (is_item && !innermost(builder)->is_block && !is_plain_indent(grid, index, guide))))
      hanging = guide;
  }
  return hanging;
}

static int find_leader(const GridBuilder *builder, int index) {
  const Grid *grid = builder->grid;
  const Token *token = &grid->tokens.items[index];
  if (index > 0 && token->kind == TOKEN_COMMENT && token[-1].kind == TOKEN_COMMENT &&
      grid->cells[index].column == grid->cells[index - 1].column &&
      grid->cells[index].line == grid->cells[index - 1].line + 1)
    return index - 1;
  Nest *nest = innermost(builder);
  if (nest->base >= 0 && nest->opener == tokens_step(grid->tokens, index, -1) &&
      grid->cells[index].column < grid->cells[nest->base].column)
    nest->base = -1;
  int guide = find_guide(builder, index);
  bool is_within = nest->base >= 0 && grid->cells[index].column >= grid->cells[nest->base].column;
  return guide >= 0 ? guide : is_within ? nest->base : -1;
}

static void open_nest(GridBuilder *builder, int index) {
  Tokens tokens = builder->grid->tokens;
  int next = tokens_step(tokens, index, 1);
  const Nest *outer = innermost(builder);
  Nest nest = {index, builder->guides->len,
               tokens_is(tokens, index, "{") && (next < 0 || tokens.items[next].starts_line),
               builder->grid->cells[index].first};
  // The body of a function or a record is indented from its statement, not from its head's end.
  if (nest.is_block && outer->is_block)
    nest.base = outer->base;
  g_array_append_val(builder->nests, nest);
}

static void close_nest(GridBuilder *builder) {
  if (builder->nests->len == 1)
    return;
  g_array_set_size(builder->guides, innermost(builder)->first_guide);
  g_array_set_size(builder->nests, builder->nests->len - 1);
}

static void end_statement(GridBuilder *builder) {
  const Nest *nest = innermost(builder);
  g_array_set_size(builder->guides, MIN(nest->first_guide + !nest->is_block, builder->guides->len));
}

static void read_punctuation(GridBuilder *builder, int index, bool is_cxx) {
  Tokens tokens = builder->grid->tokens;
  // In C++, a `<` that nothing closed was a comparison.
  if (TOKENS_IS_ANY(tokens, index, ")", "]", "}", ";"))
    while (tokens_is(tokens, innermost(builder)->opener, "<"))
      close_nest(builder);
  bool is_angle =
      tokens_is(tokens, index, "<") &&
      (!is_cxx || (tokens_is_word(tokens, index - 1) && !grid_gap(builder->grid, index).length));
  bool was_block = innermost(builder)->is_block;
  if (is_angle || TOKENS_IS_ANY(tokens, index, "(", "[", "{"))
    open_nest(builder, index);
  else if (TOKENS_IS_ANY(tokens, index, ")", "]", "}") ||
           (tokens_is(tokens, index, ">") && tokens_is(tokens, innermost(builder)->opener, "<")))
    close_nest(builder);
  if (tokens_is(tokens, index, ";") ||
      (tokens_is(tokens, index, "}") && innermost(builder)->is_block &&
       (was_block || TOKENS_IS_ANY(tokens, index - 1, ";", "{"))))
    end_statement(builder);
}

static void read_token(GridBuilder *builder, int index, bool is_cxx) {
  Grid *grid = builder->grid;
  const Token *token = &grid->tokens.items[index];
  bool crosses_directive =
      token->starts_directive || (index > 0 && token[-1].in_directive && !token->in_directive);
  if (crosses_directive && innermost(builder)->is_block)
    end_statement(builder);
  if (token->starts_line)
    grid->cells[index].leader = find_leader(builder, index);
  if (token->kind != TOKEN_COMMENT || !innermost(builder)->is_block)
    if (token->starts_line || grid_gap(grid, index).length || opens_item(grid->tokens, index) ||
        TOKENS_IS_ANY(grid->tokens, index, "(", "[", "<", "{", ".", "->"))
      g_array_append_val(builder->guides, index);
  if (token->kind == TOKEN_PUNCTUATION)
    read_punctuation(builder, index, is_cxx);
}

Grid grid_of(Arena *arena, const Source *source) {
  Language language = language_of(source->path);
  Grid grid = {tokens_of(arena, source, language),
               .is_utf8 = g_utf8_validate_len(source->text, source->length, NULL)};
  grid.cells = ARENA_ARRAY(arena, Cell, (size_t)grid.tokens.count);
  g_autoptr(GArray) nests = g_array_new(false, false, sizeof(Nest));
  g_autoptr(GArray) guides = g_array_new(false, false, sizeof(int));
  Nest file = {-1, 0, true, -1};
  g_array_append_val(nests, file);
  GridBuilder builder = {&grid, nests, guides};

  Cell cell = {0};
  uint32_t offset = source->start;
  for (int index = 0; index < grid.tokens.count; index++) {
    const Token *token = &grid.tokens.items[index];
    cell = (Cell){
        (int)place_line(token->place),
        grid_advance(&grid, cell.column, source->text + offset, token->place.offset - offset),
        token->starts_line ? index : cell.first, -1};
    offset = token->place.offset;
    grid.cells[index] = cell;
    read_token(&builder, index, language == LANGUAGE_CXX);
  }
  return grid;
}

static bool is_same_punctuation(const Token *a, const Token *b) {
  return a->kind == TOKEN_PUNCTUATION && b->kind == TOKEN_PUNCTUATION &&
         *place_text(a->place) == *place_text(b->place);
}

// Whether two tokens play the same part in their lines.
static bool are_alike(const Token *a, const Token *b) {
  if (a->kind == TOKEN_COMMENT || b->kind == TOKEN_COMMENT)
    return a->kind == b->kind;
  if (is_same_punctuation(a, b) || is_same_punctuation(a - 1, b - 1))
    return true;
  return (a->kind == TOKEN_WORD || *place_text(a->place) == '*' || *place_text(a->place) == '&') &&
         (b->kind == TOKEN_WORD || *place_text(b->place) == '*' || *place_text(b->place) == '&');
}

static int peer_on_line(const Grid *grid, int first, int index) {
  const Token *items = grid->tokens.items;
  for (int at = first + 1; at < grid->tokens.count && !items[at].starts_line; at++)
    if (grid->cells[at].column == grid->cells[index].column && grid_gap(grid, at).length &&
        are_alike(&items[at], &items[index]))
      return at;
  return -1;
}

// The first token of the line above or below; -1 at a blank line or at an end of the file.
static int adjacent_line(const Grid *grid, int first, int step) {
  int at = first + step;
  while (step > 0 && at < grid->tokens.count && !grid->tokens.items[at].starts_line)
    at++;
  if (at < 0 || at >= grid->tokens.count)
    return -1;
  int lower = step > 0 ? at : first;
  Place above = grid->tokens.items[lower - 1].place;
  bool has_blank =
      grid->cells[lower].line > (int)source_line_of(above.source, place_end(above) - 1) + 1;
  return has_blank ? -1 : grid->cells[at].first;
}

static bool is_same_sort(const Token *a, const Token *b) {
  return a->kind == TOKEN_PUNCTUATION ? is_same_punctuation(a, b) : a->kind == b->kind;
}

// Whether two tokens in one column would each find the same members.
static bool are_twins(const Grid *grid, int a, int b) {
  const Token *items = grid->tokens.items;
  return grid->cells[grid->cells[a].first].column == grid->cells[grid->cells[b].first].column &&
         is_same_sort(&items[a], &items[b]) && is_same_sort(&items[a - 1], &items[b - 1]);
}

GArray *grid_column(const Grid *grid, int index) {
  GArray *members = g_array_new(false, false, sizeof(int));
  if (grid->cells[index].is_loose)
    return members;
  g_array_append_val(members, index);
  int own_first = grid->cells[index].first;
  for (int step = -1; step <= 1; step += 2)
    for (int first = own_first; (first = adjacent_line(grid, first, step)) >= 0;) {
      int peer = peer_on_line(grid, first, index);
      if (peer >= 0)
        g_array_append_val(members, peer);
      else if (grid->tokens.items[first].kind != TOKEN_COMMENT &&
               grid->cells[first].column <= grid->cells[own_first].column)
        break;
    }
  bool is_padded = false;
  for (guint i = 0; i < members->len; i++) {
    Place gap = grid_gap(grid, g_array_index(members, int, i));
    is_padded |= gap.length > 1 || *place_text(gap) == '\t';
  }
  for (guint i = 0; i < members->len && !is_padded; i++) {
    int member = g_array_index(members, int, i);
    grid->cells[member].is_loose |= are_twins(grid, index, member);
  }
  g_array_set_size(members, is_padded && members->len > 1 ? members->len : 0);
  return members;
}

int grid_end(const Grid *grid, int index) {
  Place token = grid->tokens.items[index].place;
  return grid_advance(grid, grid->cells[index].column, place_text(token), token.length);
}

// The second token of that line, if it ends where this one does, after the same first word.
static bool is_flush_with(const Grid *grid, int first, int index) {
  const Token *items = grid->tokens.items;
  return first >= 0 && tokens_is_word(grid->tokens, first + 1) && !items[first + 1].starts_line &&
         grid->cells[first].column == grid->cells[index - 1].column &&
         tokens_is(grid->tokens, first, place_intern(items[index - 1].place)) &&
         *place_text(grid_gap(grid, first + 1)) == ' ' &&
         grid_end(grid, first + 1) == grid_end(grid, index);
}

GArray *grid_right_column(const Grid *grid, int index) {
  GArray *members = g_array_new(false, false, sizeof(int));
  if (grid->cells[index].is_even || grid->cells[index].first != index - 1 ||
      !is_flush_with(grid, index - 1, index))
    return members;
  g_array_append_val(members, index);
  bool is_ragged = false;
  for (int step = -1; step <= 1; step += 2)
    for (int first = index - 1;
         is_flush_with(grid, first = adjacent_line(grid, first, step), index);) {
      int member = first + 1;
      g_array_append_val(members, member);
      is_ragged |= grid->cells[member].column != grid->cells[index].column;
    }
  for (guint i = 0; i < members->len; i++)
    grid->cells[g_array_index(members, int, i)].is_even = !is_ragged;
  return g_array_set_size(members, is_ragged ? members->len : 0);
}
