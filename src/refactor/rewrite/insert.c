#include "edit/neighbour.h"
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

// A `Place *` for each name that `range` declares at its outermost level.
static GPtrArray *inserted_names(Program *after, Place range) {
  GPtrArray *names = arena_list(program_arena(after));
  if (!place_is_tablegen(range)) {
    const CxxSighting *first = NULL;
    EACH(CxxSighting, sighting, cxx_outline_declarations(program_arena(after), range)) {
      first = first ? first : sighting;
      if (sighting->block == first->block)
        g_ptr_array_add(names, &sighting->place);
    }
    return names;
  }
  const TdFile *file = td_project_file(program_td(after), range.source);
  for (const TdNode *node = file->nodes, *end = node + node->size; node < end; node++) {
    const TdNode *name = td_child(node, TD_AS_NAME);
    if (node->role != TD_AS_BODY || node->kind == TD_FOREACH || !name ||
        !place_holds(range, td_place(file, node)))
      continue;
    if (name->kind == TD_IDENTIFIER)
      g_ptr_array_add(names, place_keep(program_arena(after), td_place(file, name)));
    node += node->size - 1;
  }
  return names;
}

static bool has_balanced_brackets(Place range) {
  g_autoptr(Arena) arena = arena_new();
  const Source *text = source_new(arena, "", place_copy(arena, range), range.length);
  Tokens tokens = tokens_of(arena, text, LANGUAGE_CXX);
  for (int index = 0; index < tokens.count; index++) {
    Place token = tokens.items[index].place;
    bool is_open_comment = g_str_has_prefix(place_text(token), "/*") &&
                           strncmp(place_text(token) + token.length - 2, "*/", 2) != 0;
    if (is_open_comment || tokens_is(tokens, index, "\"") ||
        (TOKENS_IS_ANY(tokens, index, "(", ")", "[", "]", "{", "}") &&
         tokens_partner(tokens, index) < 0))
      return false;
  }
  return true;
}

// Refuses text that does not parse where it stands.
static bool inserted_is_well_formed(Program *before, Program *after, const Step *step,
                                    Place range) {
  const Source *old = snapshot_read(program_snapshot(before), range.source->path);
  if (place_is_tablegen(range) ? td_project_file(program_td(after), range.source)->errors->len <=
                                     td_project_file(program_td(before), old)->errors->len
                               : has_balanced_brackets(range))
    return true;
  diag_refuse(program_diagnostics(after), step->text_place, INVALID_INSERTION,
              language_name(language_of(old->path)), step->name);
  diag_note(program_diagnostics(after), NOWHERE, INSERT_WHOLE_DECLARATIONS);
  return false;
}

static const Usage *usage_after(Program *after, Place name) {
  const char *text = place_intern(name);
  if (place_is_tablegen(name))
    return program_usage(after, text, LANGUAGE_TABLEGEN);
  // libclang is only needed to tell an overload from a second declaration.
  EACH(const CxxSighting, sighting, cxx_index_sightings(program_cxx(after), text))
    if (sighting->kind && place_compare(sighting->place, name) != 0)
      cxx_index_want_file(program_cxx(after), text, name.source->path);
  return program_usage(after, text, LANGUAGE_CXX);
}

// C++ may declare one function, type or variable many times, but not twice in one file's scope.
static bool may_repeat(Place first, Place second) {
  return !place_is_tablegen(first) && first.source != second.source;
}

// The declaration outside `range` that the one at `name` collides with, or a use that it captures;
// NOWHERE if there is none.
static Place inserted_rival(Program *before, Program *after, const Plan *plan, Place range,
                            Place name) {
  const Usage *usage = usage_after(after, name);
  const Symbol *symbol = usage_symbol_at(usage, name);
  EACH(const Occurrence, other, symbol ? symbol->declarations : NULL)
    if (!place_holds(range, other->place) && !may_repeat(name, other->place))
      return other->place;
  EACH(const Clash, clash, usage->clashes)
    if (place_holds(range, clash->first) != place_holds(range, clash->second))
      return place_holds(range, clash->first) ? clash->second : clash->first;

  if (!place_is_tablegen(name)) {
    const Occurrence *own = usage_at(usage, name);
    EACH(const Occurrence, other, own && own->kind ? usage->occurrences : NULL) {
      bool overloads = other->kind && other->kind == own->kind &&
                       (own->kind == KIND_METHOD || own->kind == KIND_FUNCTION) && own->signature &&
                       own->signature != other->signature;
      if (other->kind && other->place.source == name.source && other->scope == own->scope &&
          !other->is_local && !place_holds(range, other->place) && !overloads)
        return other->place;
    }
    return NOWHERE;
  }
  EACH(const Occurrence, old, program_usage(before, usage->name, LANGUAGE_TABLEGEN)->occurrences) {
    Place place = plan_move(plan, program_snapshot(after), old->place);
    if (symbol && old->role == ROLE_USE && usage_symbol_at(usage, place) == symbol)
      return plan_move(plan, program_snapshot(after), symbol_declaration(old->symbol)->place);
  }
  return NOWHERE;
}

// Warns of TableGen names in `range` that nothing declares.
static void inserted_warn_of_unknowns(Program *after, Place range) {
  if (!place_is_tablegen(range))
    return;
  GPtrArray *sites = td_project_sites(program_td(after), range);
  const TdFile *file = td_project_file(program_td(after), range.source);
  for (const TdNode *node = file->nodes, *end = node + node->size; node < end; node++) {
    bool is_unknown = node->kind == TD_IDENTIFIER && place_holds(range, td_place(file, node));
    EACH(const TdSite, site, is_unknown ? sites : NULL) {
      const TdDecl *meaning = td_slot(site->unit, node);
      is_unknown &= !meaning || meaning->kind == TD_MEANS_NOTHING;
    }
    if (is_unknown &&
        usage_at(program_usage(after, node->text, LANGUAGE_TABLEGEN), td_place(file, node))->role ==
            ROLE_UNDECLARED)
      diag_warn(program_diagnostics(after), td_place(file, node), INSERTION_USES_UNDECLARED,
                node->text);
  }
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
    diag_refuse(program_diagnostics(program), step->text_place, INSERTION_COLLIDES,
                place_intern(*name), rival.source->path, place_line(rival));
    diag_note(program_diagnostics(program), rival, INSERTION_DIFFERS);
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
    diag_note(program_diagnostics(program), NOWHERE, INSERT_ALREADY_APPLIED, step->name);
    return program;
  }
  const Occurrence *declaration = find_neighbour(program, step, selection);
  if (!declaration)
    return program;
  Place extent = extent_of(program, declaration);
  if (!extent.source || !has_code(arena, step, extent.source)) {
    if (extent.source)
      diag_refuse(program_diagnostics(program),
                  extent.source ? step->text_place : declaration->place, INSERTION_HAS_NO_CODE);
    else
      diag_refuse(program_diagnostics(program),
                  extent.source ? step->text_place : declaration->place, INSERTION_IN_STATEMENT);
    diag_note(program_diagnostics(program), NOWHERE, WHAT_INSERT_DOES);
    return program;
  }
  Neighbour neighbour = neighbour_of(arena, extent);
  bool is_enumerator = declaration->kind == KIND_ENUMERATOR;
  bool lacks_comma =
      is_enumerator && !step->goes_before && place_text(extent)[extent.length - 1] != ',';
  const char *text = indented(arena, step->text, neighbour_line_break(arena, neighbour));
  if (is_enumerator && !lacks_comma && !strpbrk(text, ",/"))
    text = arena_printf(arena, "%s,", text);
  Edit edit = neighbour_insertion(arena, neighbour, text, step->goes_before);
  Finding finding = {FINDING_EDIT, edit.place, step->name, edit.text, REASON(INSERTED)};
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
