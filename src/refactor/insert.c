#include "refactor/extent.h"
#include "refactor/inserted.h"
#include "refactor/select.h"
#include "refactor/steps.h"

#include <string.h>

// The declaration that the text goes beside.
typedef struct {
  Place extent;
  Tokens tokens;
  int first, last; // With the comments that belong to it.
} Neighbour;

static uint32_t last_line(Place place) {
  return source_line_of(place.source, place_end(place) - 1);
}

static Neighbour neighbour_at(Arena *arena, Place extent) {
  Tokens tokens = tokens_of(arena, extent.source, language_of(extent.source->path));
  const Token *items = tokens.items;
  int first = tokens_index_at(tokens, extent.offset);
  int last = tokens_index_at(tokens, place_end(extent) - 1);
  while (first > 0 && items[first - 1].kind == TOKEN_COMMENT && items[first - 1].starts_line &&
         last_line(items[first - 1].place) + 1 >= place_line(items[first].place))
    first--;
  while (last + 1 < tokens.count && items[last + 1].kind == TOKEN_COMMENT &&
         !items[last + 1].starts_line)
    last++;
  return (Neighbour){extent, tokens, first, last};
}

static bool has_blank_line_after(const Neighbour *neighbour, int index) {
  const Token *items = neighbour->tokens.items;
  return index >= 0 && index + 1 < neighbour->tokens.count &&
         place_line(items[index + 1].place) > last_line(items[index].place) + 1;
}

// The text is set off by a blank line if its neighbour is, from all that lies beside it.
static bool wants_blank_line(const Neighbour *neighbour) {
  Tokens tokens = neighbour->tokens;
  bool is_first = neighbour->first == 0 || TOKENS_IS_ANY(tokens, neighbour->first - 1, "{", ":");
  bool is_last = neighbour->last + 1 == tokens.count || tokens_is(tokens, neighbour->last + 1, "}");
  bool above = has_blank_line_after(neighbour, neighbour->first - 1);
  bool below = has_blank_line_after(neighbour, neighbour->last);
  return is_first ? below : is_last ? above : above && below;
}

static const char *indented(Arena *arena, const char *text, const char *line_break) {
  GString *result = arena_string(arena);
  g_auto(GStrv) lines = g_strsplit(g_strchomp(arena_printf(arena, "%s", text)), "\n", -1);
  for (char **line = lines; *line; line++) {
    // An empty line gets no indentation.
    if (line != lines)
      g_string_append_len(result, line_break, **line ? -1 : (gssize)strspn(line_break, "\r\n"));
    g_string_append(result, *line);
  }
  return result->str;
}

static Finding insertion(Arena *arena, const Step *step, const Neighbour *neighbour) {
  const Source *source = neighbour->extent.source;
  const Token *first = &neighbour->tokens.items[neighbour->first];
  const Token *last = &neighbour->tokens.items[neighbour->last];
  const char *newline = source_newline(source, first->place.offset);
  const char *line_break = arena_printf(
      arena, "%s%s", newline, place_copy(arena, source_indent(source, first->place.offset)));
  const char *text = indented(arena, step->text, line_break);
  const char *gap =
      arena_printf(arena, "%s%s", wants_blank_line(neighbour) ? newline : "", line_break);
  // Within a line the text stays on it, unless it could end in a comment.
  bool shares_line = step->goes_before
                         ? !first->starts_line
                         : neighbour->last + 1 < neighbour->tokens.count && !last[1].starts_line;
  const char *after_text = strstr(text, "//") || *text == '#' ? line_break : "";
  if (step->goes_before)
    text = arena_printf(arena, "%s%s", text, shares_line && !*after_text ? " " : gap);
  else if (shares_line)
    text = arena_printf(arena, "%s%s%s", *after_text ? gap : " ", text, after_text);
  else
    text = arena_printf(arena, "%s%s", gap, text);
  uint32_t offset = step->goes_before ? first->place.offset
                    : shares_line     ? place_end(last->place)
                                      : place_end(source_line(source, last_line(last->place)));
  return (Finding){FINDING_EDIT, {source, offset, 0}, step->name, text, "inserted declaration"};
}

static bool same_code(Tokens file, int at, Tokens text) {
  for (int index = 0; index < text.count; index++) {
    if (text.items[index].kind == TOKEN_COMMENT)
      continue;
    if (!tokens_is(file, at, place_intern(text.items[index].place)))
      return index == text.count - 1 && tokens_is(text, index, ",");
    at = tokens_step(file, at, 1);
  }
  return true;
}

// Whether the neighbour's block already has the text, give or take comments and white space.
static bool is_present(Arena *arena, const Step *step, const Neighbour *neighbour) {
  Tokens file = neighbour->tokens;
  Tokens text = tokens_of(arena, source_new(arena, "", step->text, strlen(step->text)),
                          language_of(neighbour->extent.source->path));
  for (int direction = -1; direction <= 1; direction += 2)
    for (int at = neighbour->first; at >= 0 && at < file.count; at += direction) {
      if (tokens_is(file, at, direction < 0 ? "{" : "}"))
        break;
      int previous = tokens_step(file, at, -1);
      bool starts_statement = previous < 0 || file.items[at].starts_line ||
                              TOKENS_IS_ANY(file, previous, ";", "{", "}", ",");
      if (starts_statement && same_code(file, at, text))
        return true;
      if (TOKENS_IS_ANY(file, at, "{", "}"))
        at = tokens_partner(file, at) < 0 ? at : tokens_partner(file, at);
    }
  return false;
}

static bool has_code(Arena *arena, const Step *step, const Source *beside) {
  Tokens text = tokens_of(arena, source_new(arena, "", step->text, strlen(step->text)),
                          language_of(beside->path));
  for (int index = 0; index < text.count; index++)
    if (text.items[index].kind != TOKEN_COMMENT)
      return true;
  return false;
}

// Of several declarations, such as a method's and its definition, that of a header comes first.
static const Occurrence *find_neighbour(Program *program, const Step *step, Selection selection) {
  if (!select_target(program, step, step->name, selection))
    return NULL;
  EACH(const Occurrence, declaration, selection.declarations)
    if (!cxx_is_source(declaration->place.source->path))
      return declaration;
  return selection.declarations->pdata[0];
}

static void check_names(Program *program, Program *after, const Step *step, const Plan *plan,
                        Place range) {
  GPtrArray *names = inserted_names(after, range);
  EACH(const Place, name, names)
    program_expect(after, place_intern(*name));
  EACH(const Place, name, names) {
    Place rival = inserted_rival(program, after, plan, range, *name);
    if (!rival.source)
      continue;
    if (rival.source == range.source)
      rival =
          (Place){snapshot_read(program->snapshot, rival.source->path),
                  rival.offset - (rival.offset > range.offset ? range.length : 0), rival.length};
    diag_refuse(program->diagnostics, step->text_place,
                "the inserted '%s' collides with the one at %s:%u", place_intern(*name),
                rival.source->path, place_line(rival));
    diag_note(program->diagnostics, rival,
              "it differs from the text to insert; choose another name, or drop the step");
    return;
  }
}

// Any namesake will do, as the text itself may have added an overload.
static bool is_applied(Program *program, const Step *step, Selection selection) {
  EACH(const Occurrence, declaration, selection.declarations) {
    g_autoptr(Arena) scratch = arena_new();
    Place extent = extent_of(program, declaration);
    if (!extent.source || !has_code(scratch, step, extent.source))
      continue;
    Neighbour neighbour = neighbour_at(scratch, extent);
    if (is_present(scratch, step, &neighbour))
      return true;
  }
  return false;
}

Program *step_insert(Program *program, const Step *step, Verdicts *verdicts) {
  Arena *arena = program->arena;
  Selection selection = select_declarations(program, step->name, &step->selector);
  if (is_applied(program, step, selection)) {
    diag_note(program->diagnostics, NOWHERE, "already applied: the text stands beside '%s'",
              step->name);
    return program;
  }
  const Occurrence *declaration = find_neighbour(program, step, selection);
  if (!declaration)
    return program;
  Place extent = extent_of(program, declaration);
  if (!extent.source || !has_code(arena, step, extent.source)) {
    diag_refuse(program->diagnostics, extent.source ? step->text_place : declaration->place,
                extent.source ? "the text to insert has no code"
                              : "nothing can be inserted beside a part of a statement");
    diag_note(program->diagnostics, NOWHERE, "'insert' puts a whole declaration beside another");
    return program;
  }
  Neighbour neighbour = neighbour_at(arena, extent);
  bool is_enumerator = !strcmp(declaration->kind, "enumerator");
  bool lacks_comma =
      is_enumerator && !step->goes_before && place_text(extent)[extent.length - 1] != ',';
  Step own = *step;
  if (is_enumerator && !lacks_comma && !strpbrk(step->text, ",/"))
    own.text = arena_printf(arena, "%s,", g_strchomp(arena_printf(arena, "%s", step->text)));
  Finding finding = insertion(arena, &own, &neighbour);
  if (lacks_comma && finding.place.offset == place_end(extent))
    finding.text = arena_printf(arena, ",%s", finding.text);
  else if (lacks_comma)
    plan_add(verdicts->plan, (Place){extent.source, place_end(extent), 0}, ",");
  verdicts_add(verdicts, finding);

  Program *after = program_after(program, verdicts->plan);
  Place range = plan_move(verdicts->plan, after->snapshot, finding.place);
  if (inserted_is_well_formed(program, after, step, range)) {
    check_names(program, after, step, verdicts->plan, range);
    inserted_warn_of_unknowns(after, range);
  }
  return after;
}
