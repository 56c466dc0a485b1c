#include "refactor/structure/body.h"

GPtrArray *body_outer_lets(Arena *arena, const TdRecord *record) {
  GPtrArray *lets = arena_list(arena);
  for (const TdSurrounding *let = record->surrounding; let; let = let->outer)
    if (let->site.node->kind == TD_ASSIGNMENT)
      g_ptr_array_insert(lets, 0, (TdSite *)&let->site);
  return lets;
}

bool body_is_set_outside(const TdRecord *record, const char *field) {
  for (const TdSurrounding *let = record->surrounding; let; let = let->outer)
    if (let->site.node->kind == TD_ASSIGNMENT && let->name == field &&
        td_sets_whole_field(let->site.node))
      return true;
  return false;
}

bool body_is_inherited_from(TdSite parent, const char *field) {
  for (; parent.node; parent.node = td_next(parent.node)) {
    const TdRecord *class = record_called(parent);
    if (class && class->decl->kind == TD_DECL_CLASS && td_record_field(class, field))
      return true;
  }
  return false;
}

const TdNode *body_setting(const TdNode *item) {
  return item->kind == TD_FIELD      ? item
         : item->kind == TD_OVERRIDE ? td_child(item, TD_AS_ITEM)
                                     : NULL;
}

void body_prepend(const Draft *draft, TdSite record, Passage *items) {
  if (items->words->len == 0)
    return;
  Arena *arena = draft->arena;
  Place place = site_place(record);
  Tokens tokens = draft_tokens(draft, place.source);
  int closer = tokens_index_at(tokens, record.node->end - 1);
  const char *outer_break = margin_break(arena, margin_below(place, 0));
  Margin margin = margin_below(place, INDENT_WIDTH);
  if (tokens_is(tokens, closer, ";")) {
    plan_add(draft->plan, tokens.items[closer].place,
             arena_printf(arena, " {%s%s%s}", margin_break(arena, margin),
                          passage_text(items, margin), outer_break));
    return;
  }
  int last = tokens_partner(tokens, closer);
  while (tokens.items[last + 1].kind == TOKEN_COMMENT && !tokens.items[last + 1].starts_line)
    last++;
  const Token *next = &tokens.items[last + 1];
  if (next->starts_line && last + 1 < closer && !next->in_directive)
    margin = margin_below(next->place, 0);
  const char *line_break = margin_break(arena, margin);
  uint32_t end = place_end(tokens.items[last].place);
  plan_add(draft->plan,
           place_between(place.source, end, next->starts_line ? end : next->place.offset),
           arena_printf(arena, "%s%s%s", line_break, passage_text(items, margin),
                        next->starts_line    ? ""
                        : last + 1 == closer ? outer_break
                                             : line_break));
  if (!next->starts_line && last + 1 < closer && !tokens.items[closer].starts_line)
    plan_add(draft->plan,
             place_between(place.source, place_end(tokens.items[closer - 1].place),
                           tokens.items[closer].place.offset),
             outer_break);
}

void body_drop_parents(const Draft *draft, TdSite first, const TdNode *last) {
  const Source *source = first.unit->file->source;
  Tokens tokens = draft_tokens(draft, source);
  int mark = tokens_step(tokens, tokens_index_at(tokens, first.node->start), -1);
  if (td_next(last)) {
    plan_add(draft->plan, place_between(source, first.node->start, td_next(last)->start), "");
    return;
  }
  // What follows must not join a comment's line.
  const Token *before = &tokens.items[mark - 1];
  plan_add(draft->plan,
           place_between(source,
                         before->kind == TOKEN_COMMENT ? tokens.items[mark].place.offset
                                                       : place_end(before->place),
                         last->end),
           "");
}
