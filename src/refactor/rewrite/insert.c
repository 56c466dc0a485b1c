#include "edit/neighbour.h"
#include "refactor/rewrite/inserted.h"
#include "refactor/rewrite/steps.h"
#include "refactor/select/extent.h"
#include "refactor/select/select.h"

#include <string.h>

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

static Neighbour neighbour_of(Arena *arena, Place extent) {
  return neighbour_at(tokens_of(arena, extent.source, language_of(extent.source->path)), extent);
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
  if (!select_group(program, step, step->name, selection))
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
          (Place){snapshot_read(program_snapshot(program), rival.source->path),
                  rival.offset - (rival.offset > range.offset ? range.length : 0), rival.length};
    diag_refuse(program_diagnostics(program), step->text_place,
                "the inserted '%s' collides with the one at %s:%u", place_intern(*name),
                rival.source->path, place_line(rival));
    diag_note(program_diagnostics(program), rival,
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
    if (neighbour_block_has(neighbour_of(scratch, extent), step->text))
      return true;
  }
  return false;
}

Program *step_insert(Program *program, const Step *step, Verdicts *verdicts) {
  Arena *arena = program_arena(program);
  Selection selection = select_narrowed(program, step);
  if (is_applied(program, step, selection)) {
    diag_note(program_diagnostics(program), NOWHERE, "already applied: the text stands beside '%s'",
              step->name);
    return program;
  }
  const Occurrence *declaration = find_neighbour(program, step, selection);
  if (!declaration)
    return program;
  Place extent = extent_of(program, declaration);
  if (!extent.source || !has_code(arena, step, extent.source)) {
    diag_refuse(program_diagnostics(program), extent.source ? step->text_place : declaration->place,
                extent.source ? "the text to insert has no code"
                              : "nothing can be inserted beside a part of a statement");
    diag_note(program_diagnostics(program), NOWHERE,
              "'insert' puts a whole declaration beside another");
    return program;
  }
  Neighbour neighbour = neighbour_of(arena, extent);
  bool is_enumerator = !strcmp(declaration->kind, "enumerator");
  bool lacks_comma =
      is_enumerator && !step->goes_before && place_text(extent)[extent.length - 1] != ',';
  const char *text = indented(arena, step->text, neighbour_line_break(arena, neighbour));
  if (is_enumerator && !lacks_comma && !strpbrk(text, ",/"))
    text = arena_printf(arena, "%s,", text);
  Edit edit = neighbour_insertion(arena, neighbour, text, step->goes_before);
  Finding finding = {FINDING_EDIT, edit.place, step->name, edit.text, "inserted declaration"};
  if (lacks_comma && finding.place.offset == place_end(extent))
    finding.text = arena_printf(arena, ",%s", finding.text);
  else if (lacks_comma)
    plan_add(verdicts->plan, (Place){extent.source, place_end(extent), 0}, ",");
  verdicts_add(verdicts, finding);

  Program *after = program_after(program, verdicts->plan);
  Place range = plan_move(verdicts->plan, program_snapshot(after), finding.place);
  if (inserted_is_well_formed(program, after, step, range)) {
    check_names(program, after, step, verdicts->plan, range);
    inserted_warn_of_unknowns(after, range);
  }
  return after;
}
