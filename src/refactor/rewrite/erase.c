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
  // The statements of a `let` have their own edits.
  Place range = td_place(file, list);
  TD_EACH_CHILD(child, list) {
    if (list->kind == TD_LET && child->role == TD_AS_BODY)
      break;
    range.length = list->kind == TD_LET ? child->end - list->start : range.length;
    Atom *part = atom_of_row(draft, file, (TdRow){child, child}, "");
    g_ptr_array_add(parts, part);
    if (child->role != TD_AS_BODY && g_hash_table_contains(doomed, child))
      g_hash_table_insert(elements, part, (TdNode *)child);
  }
  const GPtrArray *old = atoms_over(draft, range, parts);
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

// What goes from one file, apart from the edits within statements.
typedef struct {
  GPtrArray *statements; // Place *.
  GPtrArray *brackets;   // Place *: the head and the end of each `let` whose statements stay.
  int *outdents;         // By token: how far its line moves left.
} Losses;

static void unwrap(const Draft *draft, const TdFile *file, const TdNode *let, Losses *losses) {
  const Source *source = file->source;
  Tokens tokens = draft_tokens(draft, source);
  const TdNode *body = td_child(let, TD_AS_BODY);
  TdKind around = td_parent(let)->kind;
  bool loses_braces =
      body->kind == TD_BLOCK && around != TD_LET && around != TD_FOREACH && around != TD_IF;
  int first = tokens_index_at(tokens, body->start);
  int last = tokens_index_at(tokens, body->end - 1);
  int head_end = loses_braces ? first : tokens_step(tokens, first, -1);
  g_ptr_array_add(losses->brackets,
                  place_keep(draft->arena, place_between(source, let->start,
                                                         place_end(tokens.items[head_end].place))));
  if (loses_braces) {
    Neighbour closer = neighbour_at(tokens, tokens.items[last].place);
    closer.first = last--;
    g_ptr_array_add(losses->brackets, place_keep(draft->arena, neighbour_place(closer)));
  }
  const TdNode *inner = loses_braces && body->size > 1 ? body + 1 : body;
  int outdent = (int)source_indent(source, inner->start).length -
                (int)source_indent(source, let->start).length;
  losses->outdents =
      losses->outdents ? losses->outdents : ARENA_ARRAY(draft->arena, int, (size_t)tokens.count);
  for (int at = head_end + 1; at <= last; at++)
    losses->outdents[at] += MAX(outdent, 0);
}

static void outdent_lines(const Draft *draft, const Source *source, const int *outdents) {
  Tokens tokens = draft_tokens(draft, source);
  for (int at = 0; outdents && at < tokens.count; at++) {
    Place indent = source_indent(source, tokens.items[at].place.offset);
    indent.length = MIN(indent.length, (uint32_t)outdents[at]);
    if (tokens.items[at].starts_line && indent.length && !plan_touches(draft->plan, indent))
      plan_add(draft->plan, indent, "");
  }
}

// Adds the places of the statements that go, and itself edits what is less than a statement.
static void settle_nodes(const Draft *draft, const TdFile *file, const TdNode *node,
                         GHashTable *doomed, Losses *losses) {
  bool is_bodiless = erase_body(draft, file, node, doomed);
  bool loses_elements = false;
  TD_EACH_CHILD(child, node) {
    bool is_statement = child->role == TD_AS_BODY || child->role == TD_AS_OTHERWISE;
    if (!g_hash_table_contains(doomed, child))
      settle_nodes(draft, file, child, doomed, losses);
    else if (is_statement && node->kind == TD_IF)
      plan_add(draft->plan, td_place(file, child), "{}");
    else if (is_statement && !is_bodiless)
      g_ptr_array_add(losses->statements, place_keep(draft->arena, td_place(file, child)));
    else
      loses_elements |= !is_statement;
  }
  if (node->kind == TD_LET && loses_all(node, TD_AS_ITEM, doomed))
    unwrap(draft, file, node, losses);
  else if (loses_elements)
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

Place erase_extent(const Draft *draft, Place place) {
  Neighbour own = neighbour_at(draft_tokens(draft, place.source), place);
  return with_own_comments(draft->arena, own, ends_group(own));
}

void erase_exactly(const Draft *draft, GPtrArray *places) {
  g_ptr_array_sort(places, by_place);
  Place run = NOWHERE;
  EACH(const Place, place, places) {
    bool joins = run.source && (place->offset < place_end(run) ||
                                is_blank(place_between(run.source, place_end(run), place->offset)));
    if (run.source && !joins)
      close_gap(draft, run);
    run = joins ? place_between(run.source, run.offset, MAX(place_end(run), place_end(*place)))
                : *place;
  }
  if (run.source)
    close_gap(draft, run);
}

static void add_with_comments(const Draft *draft, GPtrArray *statements, GPtrArray *places) {
  g_ptr_array_sort(statements, by_place);
  Place below = NOWHERE;
  bool takes_group = false;
  for (guint i = statements->len; i-- > 0;) {
    const Place *place = statements->pdata[i];
    Neighbour own = neighbour_at(draft_tokens(draft, place->source), *place);
    takes_group = ends_group(own) ||
                  (takes_group && place_holds(below, own.tokens.items[own.last + 1].place));
    below = with_own_comments(draft->arena, own, takes_group);
    g_ptr_array_add(places, place_keep(draft->arena, below));
  }
}

void erase(const Draft *draft, const GPtrArray *places) {
  GHashTable *by_path = arena_table(draft->arena);
  EACH(Place, place, places)
    g_ptr_array_add(table_list(draft->arena, by_path, place->source->path), place);
  EACH(const char, path, table_keys(draft->arena, by_path)) {
    Losses losses = {g_hash_table_lookup(by_path, path), arena_list(draft->arena)};
    const Source *source = ((const Place *)losses.statements->pdata[0])->source;
    if (language_of(path) == LANGUAGE_TABLEGEN) {
      const TdFile *file = td_project_file(program_td(draft->program), source);
      GHashTable *doomed = arena_table(draft->arena);
      EACH(const Place, place, losses.statements)
        mark_nodes(file, *place, doomed);
      mark_emptied(file, doomed);
      losses.statements = arena_list(draft->arena);
      settle_nodes(draft, file, file->nodes, doomed, &losses);
    }
    add_with_comments(draft, losses.statements, losses.brackets);
    erase_exactly(draft, losses.brackets);
    outdent_lines(draft, source, losses.outdents);
  }
}
