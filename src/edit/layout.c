// A token's new column follows from what lies to its left, from the token that its line is aligned
// with, or from its column as a whole. All of those are further left or higher up, so a plain
// recursion settles every token.

#include "edit/layout.h"

#include "base/parallel.h"
#include "edit/grid.h"

#include <string.h>

enum { UNKNOWN = -1 };

typedef struct {
  const Plan *plan;
  Grid grid;
  int *columns; // The new one of each token.
  bool *is_near_edit;
  bool *is_pending; // Lines that an edit joins can lead back to a token that is being settled.
} Layout;

static int new_column(Layout *layout, int index);

// The column after `range`, which starts at `column`. An edit counts where it starts, and an
// insertion counts with the gap that it borders on.
static int advance(const Layout *layout, int column, Place range, bool is_gap) {
  const GPtrArray *edits = plan_edits(layout->plan, range.source);
  const char *text = range.source->text;
  uint32_t done = range.offset;
  for (guint i = range.offset ? plan_first_after(edits, range.offset - 1) : 0; i < edits->len;
       i++) {
    const Edit *edit = edits->pdata[i];
    uint32_t start = edit->place.offset;
    if (start > place_end(range) || (start == place_end(range) && (!is_gap || edit->place.length)))
      break;
    if (start > range.offset || (start == range.offset && (is_gap || edit->place.length))) {
      column = grid_advance(&layout->grid, column, text + done, start - done);
      column = grid_advance(&layout->grid, column, edit->text, strlen(edit->text));
    }
    done = MAX(done, MIN(place_end(edit->place), place_end(range)));
  }
  return grid_advance(&layout->grid, column, text + done, place_end(range) - done);
}

static int new_end(Layout *layout, int index) {
  return advance(layout, new_column(layout, index), layout->grid.tokens.items[index].place, false);
}

// All that lies between a token and the one before it.
static Place space_before(const Layout *layout, int index) {
  Place token = layout->grid.tokens.items[index].place;
  uint32_t start =
      index ? place_end(layout->grid.tokens.items[index - 1].place) : token.source->start;
  return place_between(token.source, start, token.offset);
}

// Whether the plan itself says what stands before the token.
static bool is_laid_out(const Layout *layout, int index) {
  Place space = space_before(layout, index);
  return plan_touches(layout->plan, space) || plan_edit_within(layout->plan, space);
}

// Whether the token lies within an edit that starts before it, and so has no place of its own.
static bool is_swallowed(const Layout *layout, int index) {
  Place token = layout->grid.tokens.items[index].place;
  return plan_touches(layout->plan, (Place){token.source, token.offset, 0});
}

// Where the token lands if the gap before it gets no further edit.
static int natural_column(Layout *layout, int index) {
  bool goes_on = index && (!layout->grid.tokens.items[index].starts_line ||
                           plan_touches(layout->plan, space_before(layout, index)));
  return advance(layout, goes_on ? new_end(layout, index - 1) : 0, space_before(layout, index),
                 true);
}

// Whether an edit takes the token, or breaks its line before it. It is then no row of its column.
static bool leaves_row(const Layout *layout, int index) {
  Place token = layout->grid.tokens.items[index].place;
  const GPtrArray *edits = plan_edits(layout->plan, token.source);
  for (guint i = plan_first_after(edits, place_end(source_indent(token.source, token.offset)));
       i < edits->len && ((const Edit *)edits->pdata[i])->place.offset < token.offset; i++)
    if (strpbrk(((const Edit *)edits->pdata[i])->text, "\r\n"))
      return true;
  return is_swallowed(layout, index);
}

static void drop_leavers(const Layout *layout, GArray *members) {
  for (guint i = members->len; i-- > 0;)
    if (leaves_row(layout, g_array_index(members, int, i)))
      g_array_remove_index(members, i);
}

// A column stays where it is, unless all its rows move one way or one of them outgrows it.
static void settle_column(Layout *layout, const GArray *members) {
  int old = layout->grid.cells[g_array_index(members, int, 0)].column;
  int leftmost = G_MAXINT;
  int rightmost = 0;
  int needed = 0;
  for (guint i = 0; i < members->len; i++) {
    int member = g_array_index(members, int, i);
    int natural = natural_column(layout, member);
    int end = new_end(layout, member - 1);
    bool is_tabbed = *place_text(grid_gap(&layout->grid, member)) == '\t';
    leftmost = MIN(leftmost, natural);
    rightmost = MAX(rightmost, natural);
    needed = MAX(needed, is_tabbed ? end + TAB_WIDTH - end % TAB_WIDTH : end + 1);
  }
  int column = MAX(CLAMP(old, leftmost, rightmost), MIN(needed, rightmost));
  for (guint i = 0; i < members->len; i++)
    if (layout->columns[g_array_index(members, int, i)] == UNKNOWN &&
        !is_laid_out(layout, g_array_index(members, int, i)))
      layout->columns[g_array_index(members, int, i)] = column;
}

static int new_width(const Layout *layout, int index) {
  return advance(layout, 0, layout->grid.tokens.items[index].place, false);
}

// Their ends stay where they are, unless one of them outgrows the column.
static void settle_right_column(Layout *layout, const GArray *members) {
  int end = 0;
  for (guint i = 0; i < members->len; i++) {
    int member = g_array_index(members, int, i);
    end = MAX(end, MAX(grid_end(&layout->grid, member),
                       new_end(layout, member - 1) + 1 + new_width(layout, member)));
  }
  for (guint i = 0; i < members->len; i++) {
    int member = g_array_index(members, int, i);
    if (layout->columns[member] == UNKNOWN && !is_laid_out(layout, member))
      layout->columns[member] = end - new_width(layout, member);
  }
}

static int new_column(Layout *layout, int index) {
  const Grid *grid = &layout->grid;
  const Cell *cell = &grid->cells[index];
  int *column = &layout->columns[index];
  if (*column != UNKNOWN || layout->is_pending[index])
    return *column == UNKNOWN ? cell->column : *column;
  layout->is_pending[index] = true;
  if (is_laid_out(layout, index))
    return *column = natural_column(layout, index);
  if (cell->leader >= 0) {
    int shift = is_swallowed(layout, cell->leader)
                    ? 0
                    : new_column(layout, cell->leader) - grid->cells[cell->leader].column;
    return *column = MAX(cell->column + shift, 0);
  }
  if (cell->first != index && layout->is_near_edit[index] && grid_gap(grid, index).length) {
    g_autoptr(GArray) flush = grid_right_column(grid, index);
    drop_leavers(layout, flush);
    settle_right_column(layout, flush);
    g_autoptr(GArray) members = grid_column(grid, index);
    drop_leavers(layout, members);
    if (members->len)
      settle_column(layout, members);
  }
  return *column = *column == UNKNOWN ? natural_column(layout, index) : *column;
}

// White space from one column to another, with tabs if the old gap had them.
static const char *new_gap(Arena *arena, Place old, int from, int to, bool is_indent) {
  GString *gap = arena_string(arena);
  size_t tabs = strspn(place_text(old), "\t");
  // Tabs followed by many spaces are indentation followed by alignment.
  size_t most_tabs = !tabs || (is_indent && old.length - tabs >= TAB_WIDTH) ? tabs : G_MAXSIZE;
  for (; gap->len < most_tabs && from + TAB_WIDTH - from % TAB_WIDTH <= to;
       from += TAB_WIDTH - from % TAB_WIDTH)
    g_string_append_c(gap, '\t');
  g_string_append_printf(gap, "%*s", to - from, "");
  return intern_string(gap->str);
}

// Columns do not cross blank lines, so only the paragraphs with an edit are searched for them.
static void mark_paragraphs(Layout *layout) {
  const Grid *grid = &layout->grid;
  bool has_edit = false;
  for (int start = 0, index = 0; index < grid->tokens.count; index++) {
    Place token = grid->tokens.items[index].place;
    has_edit |= plan_touches(layout->plan, token) || plan_edit_within(layout->plan, token);
    int last_line = (int)source_line_of(token.source, place_end(token) - 1);
    if (index + 1 < grid->tokens.count && grid->cells[index + 1].line <= last_line + 1)
      continue;
    for (; start <= index; start++)
      layout->is_near_edit[start] = has_edit;
    has_edit = false;
  }
}

typedef struct {
  const Source *source;
  Arena *arena;
  GPtrArray *edits;
} Realignment;

// The further lines of a block comment move with its start, if each has the room.
static void shift_comment(const Layout *layout, int index, int shift, const Realignment *result) {
  Place comment = layout->grid.tokens.items[index].place;
  guint known = result->edits->len;
  for (uint32_t line = place_line(comment) + 1;
       line <= source_line_of(comment.source, place_end(comment) - 1); line++) {
    Place indent = source_indent(comment.source, source_line(comment.source, line).offset);
    int column = grid_advance(&layout->grid, 0, place_text(indent), indent.length);
    if (indent.length == source_line(comment.source, line).length)
      continue;
    if (column < layout->grid.cells[index].column || plan_touches(layout->plan, indent)) {
      g_ptr_array_set_size(result->edits, (int)known);
      return;
    }
    g_ptr_array_add(result->edits,
                    ARENA_KEEP(result->arena, Edit, indent,
                               new_gap(result->arena, indent, 0, column + shift, true)));
  }
}

static void realign_file(void *item, void *plan) {
  const Realignment *result = item;
  g_autoptr(Arena) arena = arena_new();
  Layout layout = {plan, grid_of(arena, result->source)};
  size_t count = (size_t)layout.grid.tokens.count;
  layout.columns = memset(ARENA_ARRAY(arena, int, count), UNKNOWN, sizeof(int) * count);
  layout.is_near_edit = ARENA_ARRAY(arena, bool, count);
  layout.is_pending = ARENA_ARRAY(arena, bool, count);
  mark_paragraphs(&layout);
  for (int index = 0; index < (int)count; index++) {
    int column = new_column(&layout, index);
    int shift = column - layout.grid.cells[index].column;
    if (shift && layout.grid.tokens.items[index].kind == TOKEN_COMMENT &&
        !is_swallowed(&layout, index))
      shift_comment(&layout, index, shift, result);
    if (column == natural_column(&layout, index))
      continue;
    bool is_indent = layout.grid.tokens.items[index].starts_line;
    Place gap = grid_gap(&layout.grid, index);
    int end = is_indent ? 0 : new_end(&layout, index - 1);
    g_ptr_array_add(result->edits, ARENA_KEEP(result->arena, Edit, gap,
                                              new_gap(arena, gap, end, column, is_indent)));
  }
}

void layout_realign(Plan *plan) {
  g_autoptr(Arena) scratch = arena_new();
  GPtrArray *files = arena_list(scratch);
  EACH(const Source, source, plan_sources(plan))
    if (language_of(source->path) != LANGUAGE_TEXT)
      g_ptr_array_add(files, ARENA_KEEP(scratch, Realignment, source, arena_child(scratch),
                                        arena_list(scratch)));
  parallel_each(NULL, files, realign_file, plan);
  EACH(const Realignment, file, files)
    EACH(const Edit, edit, file->edits)
      plan_add(plan, edit->place, edit->text);
}
