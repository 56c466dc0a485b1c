// Steps that put new statements beside old ones, of which they take parts.

#include "base/patterns.h"
#include "base/regex.h"
#include "base/words.h"
#include "cxx/outline.h"
#include "edit/layout.h"
#include "edit/neighbour.h"
#include "refactor/rewrite/files.h"
#include "refactor/rewrite/hits.h"
#include "refactor/rewrite/splice.h"
#include "refactor/rewrite/steps.h"
#include "refactor/select/extent.h"
#include "refactor/select/select.h"

#include <string.h>

typedef struct {
  Place original;
  const TdFile *file; // NULL for C++.
  const TdNode *statement;
  const char *text;
} Copy;

static void add_copy(const Draft *draft, const Step *step, Copy copy, GPtrArray *copies) {
  EACH(const Substitution, substitution, step->substitutions)
    copy.text =
        regex_replace(draft->arena, substitution->regex, copy.text, substitution->replacement);
  g_ptr_array_add(copies, arena_copy(draft->arena, &copy, sizeof copy));
}

static void copy_hits(const Draft *draft, const Step *step, const GPtrArray *hits,
                      GPtrArray *copies) {
  // The hits do not overlap, so one plan serves all their copies.
  Draft own = draft_beside(draft);
  EACH(const Hit, hit, step->template ? hits : NULL)
    splice_match(&own, atoms_of_match(&own, hit->match),
                 atoms_of_template(&own, step->template, hit->match));
  layout_realign(own.plan);
  EACH(const Hit, hit, hits)
    add_copy(
        draft, step,
        (Copy){hit->place, hit->match->file, hit->site.node, plan_text(own.plan, hit->place)->str},
        copies);
}

// `Name(false)` in a constructor's list.
static void copy_initializer(const Draft *draft, const Step *step, Place use, GPtrArray *copies) {
  Tokens tokens = draft_tokens(draft, use.source);
  int at = tokens_index_at(tokens, use.offset);
  int last = TOKENS_IS_ANY(tokens, at + 1, "(", "{") ? tokens_partner(tokens, at + 1) : -1;
  if (last < 0 || !TOKENS_IS_ANY(tokens, tokens_step(tokens, at, -1), ",", ":"))
    return;
  Place whole = place_between(use.source, use.offset, place_end(tokens.items[last].place));
  const char *text = arena_printf(draft->arena, "%s%.*s", step->text ? step->text : step->name,
                                  (int)(whole.length - use.length), place_text(use) + use.length);
  add_copy(draft, step, (Copy){whole, .text = text}, copies);
}

static void copy_symbol(const Draft *draft, const Step *step, GPtrArray *copies) {
  Program *program = draft->program;
  Selection selection = select_narrowed(program, step);
  SymbolGroup *group = select_group(program, step, step->name, selection);
  if (!group)
    return;
  Place picked = ((const Occurrence *)selection.declarations->pdata[0])->place;
  GPtrArray *groups = arena_list(draft->arena);
  g_ptr_array_add(groups, group);
  if (!place_is_tablegen(picked))
    groups_complete(program, groups);
  const Symbol *symbol = usage_symbol_at(program_usage_at(program, step->name, picked), picked);
  bool is_member = symbol_declaration(symbol)->kind == KIND_MEMBER;
  EACH(const Occurrence, occurrence,
       place_is_tablegen(picked) ? selection.declarations : symbol->occurrences) {
    Place name = occurrence->place;
    if (occurrence->role != ROLE_DECLARATION && is_member)
      copy_initializer(draft, step, name, copies);
    if (occurrence->role != ROLE_DECLARATION)
      continue;
    Copy copy = {extent_alone(program, occurrence)};
    if (!copy.original.source)
      return;
    copy.file = place_is_tablegen(name) ? td_project_file(program_td(program), name.source) : NULL;
    copy.statement = copy.file ? extent_statement(copy.file, name) : NULL;
    Draft own = draft_beside(draft);
    if (step->text)
      plan_add(own.plan, name, step->text);
    layout_realign(own.plan);
    copy.text = plan_text(own.plan, copy.original)->str;
    add_copy(draft, step, copy, copies);
  }
}

// Equal for the same tokens in the same block.
static char *key_of(Arena *arena, const Copy *copy, const char *text) {
  const char *path = copy->original.source->path;
  Tokens tokens = tokens_of(arena, source_new(arena, "", text, strlen(text)), language_of(path));
  GString *key = arena_string(arena);
  g_string_printf(key, "%s:%u", path,
                  copy->file ? td_parent(copy->statement)->start : copy->original.offset);
  for (int at = 0; at < tokens.count; at++)
    if (tokens.items[at].kind != TOKEN_COMMENT)
      g_string_append_printf(key, " %s", place_copy(arena, tokens.items[at].place));
  return key->str;
}

// The name of the first declaration in the text; NULL if it has none that is plain.
static const char *declared_name(Arena *arena, const Copy *copy, const char *text) {
  if (copy->file)
    return pattern_find(arena, "\\A(?:defm?|class|multiclass|defvar)\\s+(\\w+)\\s*[:<{;=]", text,
                        1);
  const GPtrArray *declarations =
      cxx_outline_declarations(arena, source_whole(source_new(arena, "", text, strlen(text))));
  return declarations->len ? place_copy(arena, ((const CxxSighting *)declarations->pdata[0])->place)
                           : NULL;
}

// A later step, or a person, may have edited a clone since it was made. NOWHERE if there is none.
static Place edited_clone(Arena *arena, const Copy *copy) {
  const char *name = declared_name(arena, copy, copy->text);
  const char *old = declared_name(arena, copy, place_copy(arena, copy->original));
  if (!name || !old || !strcmp(name, old))
    return NOWHERE;
  for (const TdNode *sibling = copy->file ? td_child(td_parent(copy->statement), TD_AS_BODY) : NULL;
       sibling; sibling = td_next(sibling))
    if (sibling->kind == copy->statement->kind && !strcmp(td_name(copy->file, sibling), name))
      return td_place(copy->file, td_child(sibling, TD_AS_NAME));
  EACH(const CxxSighting, own, copy->file ? NULL : cxx_outline(arena, copy->original.source, old))
    EACH(const CxxSighting, other,
         own->kind && place_holds(copy->original, own->place)
             ? cxx_outline(arena, copy->original.source, name)
             : NULL)
      if (other->kind && other->block == own->block && other->scope == own->scope)
        return other->place;
  return NOWHERE;
}

static void place_copy_beside(const Draft *draft, const Step *step, const Copy *copy,
                              Verdicts *verdicts) {
  const Source *source = copy->original.source;
  Neighbour neighbour = neighbour_at(draft_tokens(draft, source), copy->original);
  const char *closer = copy->file ? draft_open_braces(draft, copy->file, copy->statement) : "";
  if (!*closer && neighbour_block_has(neighbour, copy->text))
    return;
  Place taken = *closer ? NOWHERE : edited_clone(draft->arena, copy);
  if (taken.source) {
    verdicts_add(verdicts, (Finding){FINDING_UNRESOLVED, taken, place_intern(taken),
                                     .reason = REASON(COPY_NAME_TAKEN)});
    return;
  }
  Edit edit = neighbour_insertion(draft->arena, neighbour, copy->text, step->goes_before);
  // An initializer, or the last enumerator, needs a comma before the next.
  bool is_element = !copy->file && !pattern_matches("[;,}]\\z|\\A#", copy->text);
  Place end = {source, place_end(copy->original), 0};
  if (is_element || (!copy->file && pattern_matches("\\A\\w+\\{.*\\}\\z", copy->text)))
    edit = (Edit){end, arena_printf(draft->arena, ",%s%s",
                                    neighbour.tokens.items[neighbour.first].starts_line
                                        ? neighbour_line_break(draft->arena, neighbour)
                                        : " ",
                                    copy->text)};
  plan_append(draft->plan, edit.place, arena_printf(draft->arena, "%s%s", edit.text, closer));
}

static Program *place_copies(const Draft *draft, const Step *step, const GPtrArray *copies,
                             Verdicts *verdicts) {
  Program *program = draft->program;
  Arena *arena = draft->arena;
  if (copies->len == 0 && !diagnostics_failed(program_diagnostics(program)))
    hits_refuse_none(program, step);
  GHashTable *made = arena_string_table(arena); // The first `Copy *` of each text.
  EACH(Copy, copy, copies) {
    char *key = key_of(arena, copy, copy->text);
    if (strcmp(key, key_of(arena, copy, place_copy(arena, copy->original))) != 0 &&
        !g_hash_table_contains(made, key))
      g_hash_table_insert(made, key, copy);
  }
  if (g_hash_table_size(made) == 0 && !diagnostics_failed(program_diagnostics(program))) {
    diag_refuse(program_diagnostics(program), step->name_place, CLONE_EQUALS_ORIGINAL);
    diag_note(program_diagnostics(program), NOWHERE, SAY_WHAT_DIFFERS);
  }
  if (diagnostics_failed(program_diagnostics(program)))
    return program;
  // What an earlier run has made may match too, and is not copied in its turn.
  EACH(const Copy, copy, copies)
    if (g_hash_table_lookup(made, key_of(arena, copy, copy->text)) == copy &&
        !g_hash_table_contains(made, key_of(arena, copy, place_copy(arena, copy->original))))
      place_copy_beside(draft, step, copy, verdicts);
  if (plan_sources(draft->plan)->len == 0)
    diag_note(program_diagnostics(program), NOWHERE, CLONE_ALREADY_APPLIED, step->name);
  return draft_finish(draft, step, step->kind == STEP_CLONE ? REASON(CLONE) : REASON(INSERTED),
                      verdicts);
}

Program *step_clone(Program *program, const Step *step, Verdicts *verdicts) {
  if (!step->pattern && !is_word(step->name))
    return files_clone(program, step, verdicts);
  Draft draft = draft_new(program);
  GPtrArray *copies = arena_list(program_arena(program));
  if (step->pattern)
    copy_hits(&draft, step, hits_to_edit(program, step, false, verdicts), copies);
  else
    copy_symbol(&draft, step, copies);
  return place_copies(&draft, step, copies, verdicts);
}

Program *step_insert_at_matches(Program *program, const Step *step, Verdicts *verdicts) {
  Draft draft = draft_new(program);
  GPtrArray *copies = arena_list(program_arena(program));
  EACH(const Hit, hit, hits_to_edit(program, step, false, verdicts)) {
    const TdFile *file = hit->match->file;
    const TdNode *statement = extent_outermost(hit->site.node);
    Place beside = statement == hit->site.node ? hit->place : td_place(file, statement);
    const GPtrArray *atoms = atoms_of_template(&draft, step->template, hit->match);
    add_copy(&draft, step, (Copy){beside, file, statement, splice_text(&draft, beside, atoms)},
             copies);
  }
  return place_copies(&draft, step, copies, verdicts);
}
