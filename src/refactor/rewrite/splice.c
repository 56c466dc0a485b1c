#include "refactor/rewrite/splice.h"

#include "base/line-ends.h"
#include "base/patterns.h"
#include "base/words.h"

#include <string.h>

// From `offset` on, lines that start with `from` start with `to` instead.
typedef struct {
  uint32_t offset;
  const char *from, *to;
} Shift;

typedef struct {
  const Draft *draft;
  Arena *arena;
  const Source *source;
  const GPtrArray *old, *new;
  const char *base;    // The indentation of a template's unindented line.
  GHashTable *indents; // What the template's indentation is in this code, where that shows.
  GPtrArray *shifts;
  GPtrArray *rewritten; // Place *: the segments, whose lines are laid out already.
} Splicer;

// The old and the new atoms between two that stay. At an end of the rows none stays on that side.
typedef struct {
  int old_first, old_end, new_first, new_end;
  bool has_left, has_right;
  Place range;
  GString *text;
} Segment;

static const Atom *old_at(const Splicer *splicer, int index) { return splicer->old->pdata[index]; }
static const Atom *new_at(const Splicer *splicer, int index) { return splicer->new->pdata[index]; }
static bool breaks(const char *gap) { return strpbrk(gap, "\r\n"); }
static bool has_comment(const char *gap) { return gap[strspn(gap, " \t\r\n")]; }
static bool is_closer(const Atom *atom) { return strchr(",;)]>", *atom->text) && !atom->text[1]; }

static const char *last_line(const char *text) { return line_start_in(text, text + strlen(text)); }

static const char *old_gap(const Splicer *splicer, int index) {
  if (index == 0 || index == (int)splicer->old->len)
    return "";
  return place_copy(splicer->arena,
                    place_between(splicer->source, place_end(old_at(splicer, index - 1)->place),
                                  old_at(splicer, index)->place.offset));
}

// White space as wide as the text.
static const char *blanked(Arena *arena, const char *text) {
  return pattern_replace(arena, "[^\\t\\x80-\\xBF][\\x80-\\xBF]*", text, " ");
}

static Place line_before(Place place) {
  return place_between(place.source, source_line(place.source, place_line(place)).offset,
                       place.offset);
}

static int brace_depth(const GPtrArray *atoms, int index) {
  int depth = 0;
  for (int i = 0; i < index; i++) {
    const char *text = ((const Atom *)atoms->pdata[i])->text;
    depth += !strcmp(text, "{") - !strcmp(text, "}");
  }
  return depth;
}

static const char *indent_for(const Splicer *splicer, const Atom *atom) {
  const char *known = g_hash_table_lookup(splicer->indents, last_line(atom->gap));
  return known ? known : arena_printf(splicer->arena, "%s%s", splicer->base, last_line(atom->gap));
}

static const char *wanted_gap(const Splicer *splicer, const Atom *atom, uint32_t offset) {
  if (!breaks(atom->gap))
    return atom->gap;
  const char *newline = source_newline(splicer->source, offset);
  const char *first_end = strpbrk(atom->gap, "\r\n");
  bool has_blank_line = breaks(first_end + line_end_length(first_end));
  return arena_printf(splicer->arena, "%s%s%s", has_blank_line ? newline : "", newline,
                      indent_for(splicer, atom));
}

// The current line, as far as the segment has got.
static const char *line_so_far(const Splicer *splicer, const Segment *segment) {
  const char *before = plan_text(splicer->draft->plan, line_before(segment->range))->str;
  return last_line(arena_printf(splicer->arena, "%s%s", before, segment->text->str));
}

static const char *reindented(Arena *arena, const char *text, const char *from, const char *to) {
  Tokens tokens = tokens_of(arena, source_new(arena, "", text, strlen(text)), LANGUAGE_TABLEGEN);
  Plan *plan = plan_new(arena);
  for (int at = 1; at < tokens.count; at++) {
    Place indent = line_before(tokens.items[at].place);
    if (tokens.items[at].starts_line && !tokens.items[at].in_directive &&
        g_str_has_prefix(place_text(indent), from))
      plan_add(plan, (Place){indent.source, indent.offset, (uint32_t)strlen(from)}, to);
  }
  return tokens.count ? plan_text(plan, source_whole(tokens.items->place.source))->str : text;
}

static bool ends_in_line_comment(Arena *arena, const char *text) {
  Tokens tokens = tokens_of(arena, source_new(arena, "", text, strlen(text)), LANGUAGE_TABLEGEN);
  return tokens.count && g_str_has_prefix(place_text(tokens.items[tokens.count - 1].place), "//");
}

static void break_line(const Splicer *splicer, const Segment *segment) {
  const char *line = line_so_far(splicer, segment);
  g_string_append_printf(segment->text, "%s%.*s",
                         source_newline(splicer->source, segment->range.offset),
                         (int)strspn(line, " \t"), line);
}

static void put_gap(const Splicer *splicer, const Segment *segment, int index, const char *gap) {
  if (!breaks(gap) && ends_in_line_comment(splicer->arena, new_at(splicer, index - 1)->text))
    break_line(splicer, segment);
  else
    g_string_append(segment->text, gap);
}

// The later lines of a part move as far as its first does.
static void put_atom(const Splicer *splicer, const Segment *segment, const Atom *atom) {
  Arena *arena = splicer->arena;
  g_string_append(segment->text,
                  atom->place.source && breaks(atom->text)
                      ? reindented(arena, atom->text,
                                   blanked(arena, place_copy(arena, line_before(atom->place))),
                                   blanked(arena, line_so_far(splicer, segment)))
                      : atom->text);
}

// The old gaps that a segment keeps, by the index of the atom after them; -1 for none.
typedef struct {
  int left, right;
} Borders;

static Borders borders_of_deletion(const Splicer *splicer, const Segment *segment) {
  if (!segment->has_left || !segment->has_right)
    return (Borders){-1, -1};
  const Atom *right = new_at(splicer, segment->new_end);
  if (is_closer(right) || !strcmp(right->text, "}"))
    return (Borders){-1, segment->old_end};
  // Between two elements that stay, a line break does too.
  int chosen = segment->old_first;
  for (int i = chosen; is_closer(old_at(splicer, segment->old_first - 1)) && i <= segment->old_end;
       i++)
    chosen = breaks(old_gap(splicer, i)) ? i : chosen;
  return (Borders){-1, chosen};
}

static Borders borders_of(const Splicer *splicer, const Segment *segment) {
  if (segment->new_first == segment->new_end)
    return borders_of_deletion(splicer, segment);
  Borders borders = {segment->has_left ? segment->old_first : -1,
                     segment->has_right ? segment->old_end : -1};
  const Atom *first = new_at(splicer, segment->new_first);
  if (segment->old_first < segment->old_end) {
    bool is_alike = is_closer(first) == is_closer(old_at(splicer, segment->old_first));
    return (Borders){is_alike ? borders.left : -1, borders.right};
  }
  // An insertion has one old gap, which stays with the side that it sets off.
  if (segment->has_right && (is_closer(first) || is_closer(new_at(splicer, segment->new_end))))
    return (Borders){-1, borders.right};
  return (Borders){borders.left, -1};
}

static const char *shifted(const Splicer *splicer, const char *gap) {
  const Shift *shift =
      splicer->shifts->len ? splicer->shifts->pdata[splicer->shifts->len - 1] : NULL;
  const char *indent = last_line(gap);
  return shift && breaks(gap) && g_str_has_prefix(indent, shift->from)
             ? arena_printf(splicer->arena, "%.*s%s%s", (int)(indent - gap), gap, shift->to,
                            indent + strlen(shift->from))
             : gap;
}

// Whether the segment is in a list that has a line for each element.
static bool is_in_column(const Splicer *splicer, const Segment *segment) {
  Place line = source_line(splicer->source, place_line(segment->range));
  return pattern_matches("\\A\\s+[\\w\"#.:$]+(,|[\\])>;]+)?\\s*(//.*)?\\z",
                         place_copy(splicer->arena, line));
}

// The old gap if it will do before this atom; otherwise what the atom asks for.
static const char *gap_before(const Splicer *splicer, const Segment *segment, int index, int old) {
  const Atom *atom = new_at(splicer, index);
  const char *kept = old < 0 ? "" : old_gap(splicer, old);
  if (breaks(atom->gap) && breaks(kept))
    return arena_printf(splicer->arena, "%.*s%s", (int)(last_line(kept) - kept), kept,
                        has_comment(last_line(kept)) ? last_line(kept) : indent_for(splicer, atom));
  if (!*kept && *atom->gap && segment->old_first == segment->old_end && segment->has_left &&
      !strcmp(new_at(splicer, index - 1)->text, ",") && is_in_column(splicer, segment))
    return arena_printf(
        splicer->arena, "%s%s", source_newline(splicer->source, segment->range.offset),
        place_copy(splicer->arena, source_indent(splicer->source, segment->range.offset)));
  bool is_old_one = *kept && (!breaks(atom->gap) || has_comment(kept));
  return is_old_one ? shifted(splicer, kept) : wanted_gap(splicer, atom, segment->range.offset);
}

static void put_homeless_comments(const Splicer *splicer, const Segment *segment, Borders borders) {
  for (int i = segment->old_first; i <= segment->old_end; i++) {
    const char *gap = old_gap(splicer, i);
    char *comments = g_strstrip(arena_printf(splicer->arena, "%s", gap));
    if (i == borders.left || i == borders.right || !*comments)
      continue;
    const char *line = line_so_far(splicer, segment);
    if (pattern_matches("\\A\\s*[\\r\\n]", gap) && has_comment(line))
      break_line(splicer, segment);
    else if (*line && !g_ascii_isspace(line[strlen(line) - 1]))
      g_string_append_c(segment->text, ' ');
    g_string_append(segment->text, comments);
    if (pattern_matches("[\\r\\n]\\s*\\z", gap))
      break_line(splicer, segment);
    else
      g_string_append_c(segment->text, ' ');
  }
}

static void write_segment(const Splicer *splicer, const Segment *segment) {
  Borders borders = borders_of(splicer, segment);
  for (int k = segment->new_first; k < segment->new_end + segment->has_right; k++) {
    int old = k == segment->new_end ? borders.right : k == segment->new_first ? borders.left : -1;
    if (k > 0)
      put_gap(splicer, segment, k, gap_before(splicer, segment, k, old));
    if (k == segment->new_first)
      put_homeless_comments(splicer, segment, borders);
    if (k < segment->new_end)
      put_atom(splicer, segment, new_at(splicer, k));
  }
  if (segment->has_right)
    return;
  if (segment->new_first == segment->new_end)
    put_homeless_comments(splicer, segment, borders);
  const char *rest = splicer->source->text + place_end(segment->range);
  if (strchr("\r\n", rest[strspn(rest, " \t")]))
    g_string_truncate(segment->text, strlen(g_strchomp(segment->text->str)));
  else if (segment->new_end)
    put_gap(splicer, segment, segment->new_end, "");
}

// The lines that follow move as far as the one that the segment ends on.
static void note_shift(const Splicer *splicer, const Segment *segment) {
  Place right = old_at(splicer, segment->old_end)->place;
  const char *from = place_copy(splicer->arena, line_before(right));
  const char *to = line_so_far(splicer, segment);
  if (has_comment(from) || has_comment(to))
    return;
  while (*from && *from == *to)
    from++, to++;
  g_ptr_array_add(splicer->shifts, ARENA_KEEP(splicer->arena, Shift, right.offset, from, to));
}

// The white space at both ends that stays as it is, is no part of the edit.
static void add_edit(const Splicer *splicer, Place range, GString *text) {
  const char *old = splicer->source->text;
  if (text->len && is_word_char(*text->str) && range.offset && is_word_char(old[range.offset - 1]))
    g_string_prepend_c(text, ' ');
  if (text->len && is_word_char(text->str[text->len - 1]) && is_word_char(old[place_end(range)]))
    g_string_append_c(text, ' ');
  plan_clear(splicer->draft->plan, range);
  uint32_t same = 0;
  while (same < range.length && g_ascii_isspace(text->str[same]) &&
         text->str[same] == old[range.offset + same])
    same++;
  g_string_erase(text, 0, same);
  range = place_between(range.source, range.offset + same, place_end(range));
  for (; range.length && text->len && g_ascii_isspace(text->str[text->len - 1]) &&
         text->str[text->len - 1] == old[place_end(range) - 1];
       range.length--)
    g_string_truncate(text, text->len - 1);
  if (range.length || text->len)
    plan_add(splicer->draft->plan, range, text->str);
}

static void splice_segment(const Splicer *splicer, Segment segment) {
  segment.has_left = segment.old_first > 0;
  segment.has_right = segment.old_end < (int)splicer->old->len;
  segment.range =
      place_between(splicer->source,
                    segment.has_left ? place_end(old_at(splicer, segment.old_first - 1)->place)
                                     : old_at(splicer, 0)->place.offset,
                    segment.has_right ? old_at(splicer, segment.old_end)->place.offset
                                      : place_end(old_at(splicer, segment.old_end - 1)->place));
  segment.text = arena_string(splicer->draft->arena);
  write_segment(splicer, &segment);
  if (segment.has_right)
    note_shift(splicer, &segment);
  g_ptr_array_add(splicer->rewritten, place_keep(splicer->arena, segment.range));
  add_edit(splicer, segment.range, segment.text);
}

static void shift_line(const Splicer *splicer, Place first) {
  const Shift *shift = NULL;
  EACH(const Shift, other, splicer->shifts)
    shift = other->offset < first.offset ? other : shift;
  EACH(const Place, segment, splicer->rewritten)
    if (place_holds(*segment, (Place){first.source, first.offset, 0}))
      return;
  Place indent = line_before(first);
  if (shift && (*shift->from || *shift->to) && g_str_has_prefix(place_text(indent), shift->from))
    plan_add(splicer->draft->plan,
             (Place){indent.source, indent.offset, (uint32_t)strlen(shift->from)},
             intern_string(shift->to));
}

static void apply_shifts(const Splicer *splicer) {
  Tokens tokens = draft_tokens(splicer->draft, splicer->source);
  int last =
      tokens_index_at(tokens, place_end(old_at(splicer, (int)splicer->old->len - 1)->place) - 1);
  for (int at = tokens_index_at(tokens, old_at(splicer, 0)->place.offset) + 1; at <= last; at++)
    if (tokens.items[at].starts_line && !tokens.items[at].in_directive)
      shift_line(splicer, tokens.items[at].place);
}

static Splicer splicer_at(Arena *arena, const Draft *draft, Place at, const GPtrArray *old,
                          const GPtrArray *new) {
  // Statements hang from their line, and values from their first character.
  bool is_statement =
      new->len &&pattern_matches("[;}]\\z", ((const Atom *)new->pdata[new->len - 1])->text);
  Place margin = is_statement ? source_indent(at.source, at.offset) : line_before(at);
  return (Splicer){draft,
                   arena,
                   at.source,
                   old,
                   new,
                   blanked(arena, place_copy(arena, margin)),
                   arena_string_table(arena),
                   arena_list(arena),
                   arena_list(arena)};
}

void splice_match(const Draft *draft, const GPtrArray *old, const GPtrArray *new) {
  g_autoptr(Arena) arena = arena_new();
  Splicer splicer = splicer_at(arena, draft, ((const Atom *)old->pdata[0])->place, old, new);
  const int *partners = atoms_pair(arena, draft->plan, old, new);
  for (int k = (int)new->len - 1; k >= 0; k--) {
    const char *gap = partners[k] < 0 ? "" : old_gap(&splicer, partners[k]);
    if (breaks(gap) && breaks(new_at(&splicer, k)->gap) && !has_comment(last_line(gap)) &&
        brace_depth(new, k) == brace_depth(old, partners[k]))
      g_hash_table_insert(splicer.indents, (char *)last_line(new_at(&splicer, k)->gap),
                          (char *)last_line(gap));
  }
  Segment segment = {0};
  for (int k = 0; k <= (int)new->len; k++) {
    segment.old_end = k < (int)new->len ? partners[k] : (int)old->len;
    segment.new_end = k;
    if (segment.old_end < 0)
      continue;
    // Where the template starts a line, it says how far the lines have moved.
    bool is_anchor = splicer.shifts->len && k < (int)new->len &&breaks(new_at(&splicer, k)->gap) &&
                     breaks(old_gap(&splicer, segment.old_end));
    if (segment.old_first < segment.old_end || segment.new_first < k || is_anchor)
      splice_segment(&splicer, segment);
    segment = (Segment){.old_first = segment.old_end + 1, .new_first = k + 1};
  }
  apply_shifts(&splicer);
}

const char *splice_text(const Draft *draft, Place at, const GPtrArray *atoms) {
  g_autoptr(Arena) arena = arena_new();
  Splicer splicer = splicer_at(arena, draft, at, arena_list(arena), atoms);
  Segment segment = {.range = {at.source, at.offset, 0}, .text = arena_string(draft->arena)};
  for (int k = 0; k < (int)atoms->len; k++) {
    if (k > 0)
      put_gap(&splicer, &segment, k, gap_before(&splicer, &segment, k, -1));
    put_atom(&splicer, &segment, atoms->pdata[k]);
  }
  return segment.text->str;
}
