#include "refactor/select/extent.h"

#include <string.h>

const TdNode *extent_statement(const TdFile *file, Place name) {
  const TdNode *node = td_parent(td_node_at(file, name.offset));
  while (node && node->kind == TD_PASTE)
    node = td_parent(node);
  return node && (node->role == TD_AS_BODY || node->role == TD_AS_OTHERWISE) ? node : NULL;
}

const TdNode *extent_outermost(const TdNode *statement) {
  while (td_parent(statement)->kind == TD_LET || td_parent(statement)->kind == TD_FOREACH ||
         td_parent(statement)->kind == TD_IF)
    statement = td_parent(statement);
  return statement;
}

static Place tablegen_extent(Program *program, Place name, bool is_alone) {
  const TdFile *file = td_project_file(program_td(program), name.source);
  const TdNode *statement = extent_statement(file, name);
  return statement ? td_place(file, is_alone ? statement : extent_outermost(statement)) : NOWHERE;
}

static bool follows_label(Tokens tokens, int index) {
  return tokens_is(tokens, index, ":") &&
         TOKENS_IS_ANY(tokens, index - 1, "public", "protected", "private");
}

static int first_token(Tokens tokens, int name, bool is_enumerator) {
  int first = name;
  for (int at = name; (at = tokens_step(tokens, at, -1)) >= 0; first = at) {
    if (tokens.items[name].in_directive
            ? tokens.items[first].starts_directive
            : tokens.items[at].in_directive || TOKENS_IS_ANY(tokens, at, ";", "{", "}") ||
                  follows_label(tokens, at) || (is_enumerator && tokens_is(tokens, at, ",")))
      break;
    if (tokens_is(tokens, at, ")"))
      at = MAX(tokens_partner(tokens, at), 0);
  }
  return first;
}

static int last_token(Tokens tokens, int name, bool is_enumerator) {
  int last = name;
  for (int at = name; (at = tokens_step(tokens, at, 1)) >= 0; last = at) {
    const Token *token = &tokens.items[at];
    if (tokens.items[name].in_directive) {
      if (!token->in_directive || token->starts_directive)
        break;
      continue;
    }
    if (tokens_is(tokens, at, "}"))
      break;
    if (tokens_is(tokens, at, is_enumerator ? "," : ";"))
      return at;
    bool is_brace = tokens_is(tokens, at, "{");
    if (is_brace || TOKENS_IS_ANY(tokens, at, "(", "["))
      at = MAX(tokens_partner(tokens, at), at);
    // After a member's initializer, the constructor goes on.
    if (is_brace && !TOKENS_IS_ANY(tokens, tokens_step(tokens, at, 1), ";", ",", "{"))
      return at;
  }
  return last;
}

Place extent_of(Program *program, const Occurrence *declaration) {
  Place name = declaration->place;
  if (declaration->symbol->language == LANGUAGE_TABLEGEN)
    return tablegen_extent(program, name, false);
  if (declaration->kind == KIND_PARAMETER)
    return NOWHERE;
  g_autoptr(Arena) arena = arena_new();
  Tokens tokens = tokens_of(arena, name.source, LANGUAGE_CXX);
  int index = tokens_index_at(tokens, name.offset);
  bool is_enumerator = declaration->kind == KIND_ENUMERATOR;
  return place_between(name.source,
                       tokens.items[first_token(tokens, index, is_enumerator)].place.offset,
                       place_end(tokens.items[last_token(tokens, index, is_enumerator)].place));
}

// As in `int a, b;`.
static bool declares_several(Place extent) {
  g_autoptr(Arena) arena = arena_new();
  Tokens tokens = tokens_of(arena, source_new(arena, "", place_copy(arena, extent), extent.length),
                            LANGUAGE_CXX);
  for (int at = 0; at < tokens.count && !tokens_is(tokens, at, ":"); at++)
    if (TOKENS_IS_ANY(tokens, at, "(", "[", "{", "<"))
      at = MAX(tokens_partner(tokens, at), at);
    else if (tokens_is(tokens, at, ",") && at + 1 < tokens.count && !tokens.items[at].in_directive)
      return true;
  return false;
}

Place extent_alone(Program *program, const Occurrence *declaration) {
  Place name = declaration->place;
  Place extent = place_is_tablegen(name) ? tablegen_extent(program, name, true)
                                         : extent_of(program, declaration);
  bool is_whole = extent.source && !declaration->obstacle &&
                  (place_is_tablegen(name) || !declares_several(extent));
  if (is_whole)
    return extent;
  diag_refuse(program_diagnostics(program), name, PART_OF_STATEMENT, place_intern(name));
  if (declaration->kind != KIND_ARGUMENT)
    diag_note(program_diagnostics(program), NOWHERE, OWN_STATEMENT_FIRST);
  else
    diag_note(program_diagnostics(program), NOWHERE, USE_ARGUMENT_STEPS);
  return NOWHERE;
}
