#include "refactor/structure/parts.h"

#include "base/paths.h"
#include "base/patterns.h"
#include "base/words.h"
#include "refactor/select/extent.h"
#include "refactor/select/select.h"

// On the command line a path starts from the current folder, if there is such a one.
static GPtrArray *paths_named(Program *program, const Value *part, const char *name) {
  Snapshot *snapshot = program_snapshot(program);
  const WorkTree *tree = snapshot_tree(snapshot);
  GPtrArray *paths = arena_list(program_arena(program));
  const char *top = worktree_relate(
      tree, worktree_locate(tree, path_join(part->place.source ? "" : tree->prefix, name)));
  EACH(char, path, snapshot_files_in(snapshot, LANGUAGE_TABLEGEN))
    if (path_is_under(path, top) && (path_is_test_input(top) || !path_is_test_input(path)))
      g_ptr_array_add(paths, path);
  if (paths->len)
    return paths;
  g_autoptr(GPtrArray) found = snapshot_find(snapshot, path_join("", name));
  if (found->len == 1 && language_of(found->pdata[0]) == LANGUAGE_TABLEGEN)
    g_ptr_array_add(paths, found->pdata[0]);
  else if (found->len > 1)
    diag_refuse(program_diagnostics(program), part->place, AMBIGUOUS_PATH, name);
  else
    diag_refuse(program_diagnostics(program), part->place, NO_TABLEGEN_THERE, name);
  EACH(const char, path, found->len > 1 ? found : NULL)
    diag_note(program_diagnostics(program), NOWHERE, POSSIBLE_ROOT, path);
  return paths;
}

static void add_ranges(Program *program, const Value *part, GPtrArray *ranges) {
  Arena *arena = program_arena(program);
  Match form = match_begin(part->text);
  bool has_lines = match_next(&form, "\\A(.+):(\\d{1,9})(?:-(\\d{1,9}))?\\z");
  uint32_t first = has_lines ? (uint32_t)match_number(&form, 2) : 0;
  uint32_t last = has_lines && form.start[3] >= 0 ? (uint32_t)match_number(&form, 3) : first;
  EACH(const char, path,
       paths_named(program, part, has_lines ? match_text(arena, &form, 1) : part->text)) {
    const Source *source = snapshot_read(program_snapshot(program), path);
    if (source && has_lines && (first == 0 || last < first || last > source->line_count))
      diag_refuse(program_diagnostics(program), part->place, NO_SUCH_LINES, part->text, path,
                  source->line_count);
    else if (source)
      g_ptr_array_add(
          ranges,
          place_keep(arena, has_lines ? place_between(source, source_line(source, first).offset,
                                                      place_end(source_line(source, last)))
                                      : source_whole(source)));
  }
}

// NULL if the step lists none.
static GPtrArray *ranges_of(Program *program, const Step *step) {
  GPtrArray *ranges = step->parts->len ? arena_list(program_arena(program)) : NULL;
  EACH(const Value, part, step->parts)
    add_ranges(program, part, ranges);
  return ranges;
}

static bool overlaps(Place range, Place place) {
  return range.source == place.source && range.offset < place_end(place) &&
         place.offset < place_end(range);
}

Choice choice_of(Program *program, const Step *step) {
  return (Choice){program, ranges_of(program, step),
                  step->filters ? where_new(program, step->filters) : NULL,
                  arena_table(program_arena(program))};
}

bool choice_takes(const Choice *choice, TdSite site) {
  bool is_listed = !choice->ranges;
  EACH(const Place, range, choice->ranges)
    is_listed |= overlaps(*range, td_place(site.unit->file, site.node));
  return is_listed && (!choice->where || where_holds(choice->where, site, NULL) == HOLDS_ALWAYS);
}

// A root that builds says more than a test that includes the file.
static const TdUnit *unit_of(Program *program, const Source *source) {
  GPtrArray *sources = arena_list(program_arena(program));
  g_ptr_array_add(sources, (Source *)source);
  EACH(const TdRoot, root, program_affected_roots(program, sources))
    EACH(const TdUnit, unit, root->units)
      if (unit->file->source == source)
        return unit;
  const GPtrArray *sites = td_project_sites(program_td(program), source_whole(source));
  return ((const TdSite *)sites->pdata[0])->unit;
}

TdSite choice_site(const Choice *choice, Place place) {
  const TdUnit *unit = g_hash_table_lookup(choice->units, place.source);
  if (!unit) {
    unit = unit_of(choice->program, place.source);
    g_hash_table_insert(choice->units, (Source *)place.source, (TdUnit *)unit);
  }
  return (TdSite){unit, td_node_at(unit->file, place.offset)};
}

static bool is_statement(const TdNode *node) {
  return node->role == TD_AS_BODY || node->role == TD_AS_OTHERWISE || node->kind == TD_INCLUDE;
}

// A statement that has others is taken whole if the lines have its start.
static void add_touched(const TdFile *file, const TdNode *node, Place range, GPtrArray *places,
                        Arena *arena) {
  TD_EACH_CHILD(child, node) {
    if (!is_statement(child) || !overlaps(range, td_place(file, child)))
      continue;
    bool has_statements =
        child->kind != TD_DEF && child->kind != TD_CLASS && td_child(child, TD_AS_BODY);
    if (has_statements && (child->start < range.offset || child->kind == TD_BLOCK))
      add_touched(file, child, range, places, arena);
    else
      g_ptr_array_add(places, place_keep(arena, td_place(file, child)));
  }
}

static void add_matching(Program *program, const Step *step, const Value *part, GPtrArray *places) {
  Arena *arena = program_arena(program);
  GPtrArray *ranges = arena_list(arena);
  if (step->selector.file)
    add_ranges(program, &(Value){VALUE_TEXT, part->place, step->selector.file}, ranges);
  else
    diag_invalid(program_diagnostics(program), part->place, GLOB_NEEDS_FILE, part->text);
  EACH(const Place, range, ranges) {
    const TdFile *file = td_project_file(program_td(program), range->source);
    for (const TdNode *node = file->nodes + 1; node < file->nodes + file->nodes->size; node++)
      if (is_statement(node) && td_declared_kind(node) && node->kind != TD_FIELD &&
          (step->kind != STEP_EXTRACT || node->kind == TD_DEF) && *td_name(file, node) &&
          glob_matches(part->text, td_name(file, node))) {
        g_ptr_array_add(places, place_keep(arena, td_place(file, node)));
        node += node->size - 1;
      }
  }
}

static void add_named(Program *program, const Step *step, const Value *part, GPtrArray *places) {
  Step own = *step;
  own.name = intern_string(part->text);
  own.name_place = part->place;
  own.selector.kind = step->kind == STEP_EXTRACT ? KIND_DEF : step->selector.kind;
  Selection selection = {arena_list(program_arena(program))};
  EACH(Occurrence, declaration, select_declarations(program, own.name, &own.selector).declarations)
    if (place_is_tablegen(declaration->place) && declaration->kind < KIND_FIELD)
      g_ptr_array_add(selection.declarations, declaration);
  EACH(const Occurrence, declaration,
       select_group(program, &own, own.name, selection) ? selection.declarations : NULL) {
    const TdFile *file = td_project_file(program_td(program), declaration->place.source);
    g_ptr_array_add(places, place_keep(program_arena(program),
                                       td_place(file, extent_statement(file, declaration->place))));
  }
}

static int by_place(const void *a, const void *b) {
  const Place *first = *(Place *const *)a;
  const Place *second = *(Place *const *)b;
  int order = place_compare(*first, *second);
  return order ? order : (first->length < second->length) - (first->length > second->length);
}

static GPtrArray *places_of(Program *program, const Step *step, Place *range) {
  Arena *arena = program_arena(program);
  GPtrArray *places = arena_list(arena);
  EACH(const Value, part, step->parts) {
    guint known = places->len;
    GPtrArray *ranges = arena_list(arena);
    if (is_word(part->text))
      add_named(program, step, part, places);
    else if (pattern_matches("\\A[\\w*?]+\\z", part->text))
      add_matching(program, step, part, places);
    else
      add_ranges(program, part, ranges);
    EACH(const Place, lines, ranges) {
      const TdFile *file = td_project_file(program_td(program), lines->source);
      add_touched(file, file->nodes, *lines, places, arena);
      *range = step->parts->len == 1 ? *lines : NOWHERE;
    }
    if (places->len == known && !diagnostics_failed(program_diagnostics(program)))
      diag_refuse(program_diagnostics(program), part->place, NO_STATEMENT_THERE, part->text);
  }
  g_ptr_array_sort(places, by_place);
  return places;
}

GPtrArray *parts_statements(Program *program, const Step *step, Place *range) {
  Arena *arena = program_arena(program);
  Choice choice = {program, .units = arena_table(arena)};
  GPtrArray *sites = arena_list(arena);
  Place last = NOWHERE;
  *range = NOWHERE;
  EACH(const Place, place, places_of(program, step, range)) {
    if (last.source && last.source != place->source) {
      diag_refuse(program_diagnostics(program), *place, IN_SEVERAL_FILES, last.source->path);
      break;
    }
    if (last.source && place_holds(last, *place))
      continue;
    TdSite site = choice_site(&choice, last = *place);
    while (site.node->end < place_end(last) || !is_statement(site.node))
      site.node = td_parent(site.node);
    g_ptr_array_add(sites, arena_copy(arena, &site, sizeof site));
  }
  return sites;
}
