#include "refactor/rewrite/erase.h"

#include "base/patterns.h"
#include "base/words.h"
#include "edit/neighbour.h"
#include "refactor/rewrite/splice.h"

#include <string.h>

// The outermost nodes that the place covers.
static void mark_nodes(const TdFile *file, Place place, GHashTable *doomed) {
  const TdNode *node = td_node_at(file, place.offset);
  while (node->up && td_parent(node)->up && place_holds(place, td_place(file, td_parent(node))))
    node = td_parent(node);
  for (; node && node->end <= place_end(place); node = td_next(node))
    g_hash_table_add(doomed, (TdNode *)node);
}

static bool loses_all(const TdNode *node, TdRole role, GHashTable *doomed) {
  TD_EACH_CHILD(child, node)
    if ((child->role == role || child->role == TD_AS_NONE) && !g_hash_table_contains(doomed, child))
      return false;
  return td_child(node, role);
}

// Children come after their parents, so going backwards settles each block before its statement.
static void mark_emptied(const TdFile *file, GHashTable *doomed) {
  for (const TdNode *node = file->nodes + file->nodes->size - 1; node > file->nodes; node--) {
    bool is_wrapper = node->kind == TD_BLOCK || node->kind == TD_LET || node->kind == TD_FOREACH ||
                      (node->kind == TD_IF && (!td_child(node, TD_AS_OTHERWISE) ||
                                               loses_all(node, TD_AS_OTHERWISE, doomed)));
    if ((is_wrapper || node->kind == TD_OVERRIDE) &&
        loses_all(node, is_wrapper ? TD_AS_BODY : TD_AS_ITEM, doomed) &&
        !td_has_error(file, td_place(file, node)))
      g_hash_table_add(doomed, (TdNode *)node);
  }
}

static void erase_elements(const Draft *draft, const TdFile *file, const TdNode *list,
                           GHashTable *doomed) {
  GPtrArray *parts = arena_list(draft->arena);
  GHashTable *elements = arena_table(draft->arena); // Those to drop, by their atoms.
  TD_EACH_CHILD(child, list) {
    Atom *part = atom_of_row(draft, file, (TdRow){child, child}, "");
    g_ptr_array_add(parts, part);
    if (child->role != TD_AS_BODY && g_hash_table_contains(doomed, child))
      g_hash_table_insert(elements, part, (TdNode *)child);
  }
  const GPtrArray *old = atoms_over(draft, td_place(file, list), parts);
  GPtrArray *new = arena_list(draft->arena);
  g_ptr_array_extend(new, (GPtrArray *)old, NULL, NULL);
  guint index = 0;
  EACH(const Atom, part, parts)
    if (g_hash_table_contains(elements, part) && g_ptr_array_find(new, part, &index))
      atoms_drop(new, index, g_hash_table_lookup(elements, part));
  splice_match(draft, old, new);
}

// `def X : Y {\n}` becomes `def X : Y;`, unless a comment of the body is left.
static bool erase_body(const Draft *draft, const TdFile *file, const TdNode *record,
                       GHashTable *doomed) {
  if ((record->kind != TD_DEF && record->kind != TD_CLASS) ||
      !loses_all(record, TD_AS_BODY, doomed))
    return false;
  Tokens tokens = draft_tokens(draft, file->source);
  int closer = tokens_index_at(tokens, record->end - 1);
  int opener = tokens_partner(tokens, closer);
  int next = opener + 1;
  TD_EACH(item, record, TD_AS_BODY) {
    Neighbour own = neighbour_at(tokens, td_place(file, item));
    next = own.first == next ? own.last + 1 : -1;
  }
  if (next != closer || tokens.items[opener - 1].kind == TOKEN_COMMENT)
    return false;
  plan_add(draft->plan,
           place_between(file->source, place_end(tokens.items[opener - 1].place), record->end),
           ";");
  return true;
}

// Adds the places of the statements that go, and itself edits what is less than a statement.
static void settle_nodes(const Draft *draft, const TdFile *file, const TdNode *node,
                         GHashTable *doomed, GPtrArray *statements) {
  bool is_bodiless = erase_body(draft, file, node, doomed);
  bool loses_elements = false;
  TD_EACH_CHILD(child, node) {
    bool is_statement = child->role == TD_AS_BODY || child->role == TD_AS_OTHERWISE;
    if (!g_hash_table_contains(doomed, child))
      settle_nodes(draft, file, child, doomed, statements);
    else if (is_statement && node->kind == TD_IF)
      plan_add(draft->plan, td_place(file, child), "{}");
    else if (is_statement && !is_bodiless)
      g_ptr_array_add(statements, place_keep(draft->arena, td_place(file, child)));
    else
      loses_elements |= !is_statement;
  }
  if (loses_elements)
    erase_elements(draft, file, node, doomed);
}

static bool ends_group(Neighbour own) {
  const Token *next = own.last + 1 < own.tokens.count ? &own.tokens.items[own.last + 1] : NULL;
  return !next || next->kind == TOKEN_COMMENT || next->in_directive || place_is(next->place, "}") ||
         neighbour_has_blank_line(own, own.last);
}

// A comment above is the statement's own, unless it heads a section, or a group that partly stays.
static Place with_own_comments(Arena *arena, Neighbour own, bool takes_group) {
  Place whole = neighbour_place(own);
  Place above = place_between(whole.source, whole.offset, own.extent.offset);
  const char *name = pattern_find(arena, "\\A\\w+\\s+(\\w+)", place_copy(arena, own.extent), 1);
  bool is_own = !pattern_matches("^\\s*//\\s*(===|---)", place_copy(arena, above)) &&
                (takes_group || (name && word_places(arena, above, name)->len));
  return is_own ? whole : place_between(whole.source, own.extent.offset, place_end(whole));
}

static bool is_blank(Place place) { return strspn(place_text(place), " \t\r\n") >= place.length; }

// The white space before and after the range becomes one gap: the wider of the two, or at the edge
// of a block the one that was at that edge.
static void close_gap(const Draft *draft, Place range) {
  const Source *source = range.source;
  const char *text = source->text;
  uint32_t start = range.offset;
  while (start > source->start && g_ascii_isspace(text[start - 1]))
    start--;
  uint32_t end = place_end(range) + (uint32_t)strspn(text + place_end(range), " \t\r\n");
  uint32_t above = place_line(range) - source_line_of(source, start);
  uint32_t below = source_line_of(source, end) - source_line_of(source, place_end(range));
  bool is_first = start == source->start || text[start - 1] == '{';
  bool is_last = end == source->length || text[end] == '}';
  if (start == source->start || (!is_last && (is_first || above >= below)))
    start = range.offset;
  else
    end = place_end(range);
  // The line that follows keeps its own indentation.
  Place indent = source_indent(source, end);
  if (start == range.offset && below && place_end(source_indent(source, start)) == start) {
    start = source_indent(source, start).offset;
    end = MAX(indent.offset, place_end(range));
  }
  plan_add(draft->plan, place_between(source, start, end), "");
}

static int by_place(const void *a, const void *b) {
  return place_compare(**(Place *const *)a, **(Place *const *)b);
}

static void erase_statements(const Draft *draft, GPtrArray *places) {
  g_ptr_array_sort(places, by_place);
  Place *wholes = ARENA_ARRAY(draft->arena, Place, places->len);
  bool takes_group = false;
  for (guint i = places->len; i-- > 0;) {
    const Place *place = places->pdata[i];
    Neighbour own = neighbour_at(draft_tokens(draft, place->source), *place);
    takes_group = ends_group(own) ||
                  (takes_group && place_holds(wholes[i + 1], own.tokens.items[own.last + 1].place));
    wholes[i] = with_own_comments(draft->arena, own, takes_group);
  }
  Place run = NOWHERE;
  for (guint i = 0; i < places->len; i++) {
    bool joins =
        run.source && (wholes[i].offset < place_end(run) ||
                       is_blank(place_between(run.source, place_end(run), wholes[i].offset)));
    if (run.source && !joins)
      close_gap(draft, run);
    run = joins ? place_between(run.source, run.offset, MAX(place_end(run), place_end(wholes[i])))
                : wholes[i];
  }
  if (run.source)
    close_gap(draft, run);
}

void erase(const Draft *draft, const GPtrArray *places) {
  GHashTable *by_path = arena_table(draft->arena);
  EACH(Place, place, places)
    g_ptr_array_add(table_list(draft->arena, by_path, place->source->path), place);
  EACH(const char, path, table_keys(draft->arena, by_path)) {
    GPtrArray *own = g_hash_table_lookup(by_path, path);
    if (language_of(path) == LANGUAGE_TABLEGEN) {
      const TdFile *file =
          td_project_file(program_td(draft->program), ((const Place *)own->pdata[0])->source);
      GHashTable *doomed = arena_table(draft->arena);
      EACH(const Place, place, own)
        mark_nodes(file, *place, doomed);
      mark_emptied(file, doomed);
      own = arena_list(draft->arena);
      settle_nodes(draft, file, file->nodes, doomed, own);
    }
    erase_statements(draft, own);
  }
}
