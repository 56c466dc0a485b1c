#include "refactor/rewrite/atoms.h"

#include "base/patterns.h"
#include "edit/neighbour.h"

#include <string.h>

Atom *atom_new(Arena *arena, const char *gap, const char *text) {
  return ARENA_KEEP(arena, Atom, text, .gap = gap);
}

static Atom *atom_at(const Draft *draft, Place place, const char *gap) {
  Atom *atom = atom_new(draft->arena, gap, plan_text(draft->plan, place)->str);
  atom->place = place;
  return atom;
}

Atom *atom_of_row(const Draft *draft, const TdFile *file, TdRow row, const char *gap) {
  Place place = td_row_place(file, row);
  Tokens tokens = draft_tokens(draft, file->source);
  if (row.first->role == TD_AS_BODY)
    return atom_at(draft, neighbour_place(neighbour_at(tokens, place)), gap);
  // As in `/*Masked=*/1`.
  const Token *first = &tokens.items[tokens_index_at(tokens, place.offset)];
  if (first > tokens.items && !first->starts_line && first[-1].kind == TOKEN_COMMENT)
    place = place_between(file->source, first[-1].place.offset, place_end(place));
  return atom_at(draft, place, gap);
}

// Like a comment, a directive or an `include` may stand between any two tokens.
static bool is_aside(Tokens tokens, int at) {
  return tokens.items[at].kind == TOKEN_COMMENT || tokens.items[at].in_directive ||
         tokens_is(tokens, at, "include") || tokens_is(tokens, at - 1, "include");
}

GPtrArray *atoms_over(const Draft *draft, Place range, const GPtrArray *parts) {
  Tokens tokens = draft_tokens(draft, range.source);
  GPtrArray *atoms = arena_list(draft->arena);
  uint32_t done = 0;
  for (int at = tokens_index_at(tokens, range.offset);
       at < tokens.count && tokens.items[at].place.offset < place_end(range); at++) {
    Place token = tokens.items[at].place;
    if (token.offset < done || is_aside(tokens, at))
      continue;
    Atom *atom = NULL;
    EACH(Atom, part, parts)
      atom = place_holds(part->place, token) ? part : atom;
    atom = atom ? atom : atom_at(draft, token, "");
    atom->gap = done && done < atom->place.offset ? " " : "";
    done = place_end(atom->place);
    g_ptr_array_add(atoms, atom);
  }
  return atoms;
}

GPtrArray *atoms_of_match(const Draft *draft, const TdMatch *match) {
  GPtrArray *parts = arena_list(draft->arena);
  for (const TdBinding *hole = match->bindings; hole; hole = hole->earlier)
    if (hole->name && hole->row.first)
      g_ptr_array_add(parts, atom_of_row(draft, match->file, hole->row, ""));
  return atoms_over(draft, td_row_place(match->file, match->row), parts);
}

static bool is_at(const GPtrArray *atoms, guint index, const char *text) {
  return index < atoms->len && !strcmp(((const Atom *)atoms->pdata[index])->text, text);
}

void atoms_drop(GPtrArray *atoms, guint index, const TdNode *element) {
  const char *gap = ((const Atom *)g_ptr_array_remove_index(atoms, index))->gap;
  if (is_at(atoms, index, ",")) {
    g_ptr_array_remove_index(atoms, index);
    if (index < atoms->len)
      ((Atom *)atoms->pdata[index])->gap = gap;
  } else if (is_at(atoms, index - 1, ",") ||
             (is_at(atoms, index - 1, ":") && element->role == TD_AS_PARENT)) {
    g_ptr_array_remove_index(atoms, index - 1);
  } else if (is_at(atoms, index - 1, "<") && is_at(atoms, index, ">") &&
             td_parent(element)->kind != TD_INSTANCE) {
    g_ptr_array_remove_range(atoms, index - 1, 2);
  }
}

// `@{name}` is the text alone, without the quotes of a string or the `$` of a label.
static const char *spliced(const Draft *draft, const char *text, const TdMatch *match) {
  GString *result = arena_string(draft->arena);
  int done = 0;
  EACH_MATCH(splice, TD_SPLICE_REGEX, text) {
    TdRow row = *td_match_capture(match, intern_string(match_text(draft->arena, &splice, 1)));
    Place place = row.first && row.first == row.last ? td_content(match->file, row.first)
                                                     : td_row_place(match->file, row);
    const char *inner = place.length ? plan_text(draft->plan, place)->str : "";
    if (*text == '"' && row.first && (row.first != row.last || row.first->kind != TD_STRING))
      inner = pattern_replace(draft->arena, "\\s*[\\r\\n]\\s*",
                              pattern_replace(draft->arena, "[\"\\\\]", inner, "\\\\\\0"), " ");
    g_string_append_len(result, text + done, splice.start[0] - done);
    g_string_append(result, inner + (row.first && row.first->kind == TD_LABEL));
    done = splice.end[0];
  }
  return g_string_append(result, text + done)->str;
}

// A run that has matched nothing takes away what the template has only for its sake.
static void drop_empty_run(GPtrArray *atoms, guint index, const TdNode *hole,
                           const TdMatch *match) {
  const TdNode *parent = td_parent(hole);
  bool is_top = td_parent(parent) && td_parent(parent)->kind == TD_DAG &&
                match->row.first->kind == TD_PARENT && parent->kind == TD_INSTANCE;
  atoms_drop(atoms, index, hole);
  if (is_top && is_at(atoms, index - 1, "<") && is_at(atoms, index, ">"))
    g_ptr_array_remove_range(atoms, index - 1, 2);
  const TdNode *old = match->row.last;
  bool had_empty_braces =
      match->file->source->text[old->end - 1] == '}' && !td_child(old, TD_AS_BODY);
  if ((parent->kind == TD_DEF || parent->kind == TD_CLASS) && hole->role == TD_AS_BODY &&
      is_at(atoms, index - 1, "{") && is_at(atoms, index, "}") && !had_empty_braces) {
    g_ptr_array_remove_index(atoms, index);
    *(Atom *)atoms->pdata[index - 1] = (Atom){";", .gap = ""};
  }
}

GPtrArray *atoms_of_template(const Draft *draft, const TdPattern *template, const TdMatch *match) {
  GPtrArray *atoms = arena_list(draft->arena);
  const char *newline = source_newline(match->file->source, match->row.first->start);
  EACH(const TdPiece, piece, template->pieces) {
    const TdRow *row = piece->name ? td_match_capture(match, piece->name) : NULL;
    const char *text = piece->kind == TD_PIECE_SPLICE ? spliced(draft, piece->text, match)
                       : row                          ? ""
                             : pattern_replace(draft->arena, "\\n", piece->text, newline);
    g_ptr_array_add(atoms, row && row->first ? atom_of_row(draft, match->file, *row, piece->gap)
                                             : atom_new(draft->arena, piece->gap, text));
  }
  // Dropping only ever takes punctuation besides, so the runs stay in their order.
  guint index = 0;
  EACH(const TdPiece, piece, template->pieces) {
    if (!piece->name || td_match_capture(match, piece->name)->first)
      continue;
    for (index = 0; *((const Atom *)atoms->pdata[index])->text;)
      index++;
    drop_empty_run(atoms, index, piece->node, match);
  }
  // A match of parents starts after their colon.
  if (template->first->role == TD_AS_PARENT && is_at(atoms, 0, ":"))
    g_ptr_array_remove_index(atoms, 0);
  return atoms;
}
