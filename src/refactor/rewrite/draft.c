#include "refactor/rewrite/draft.h"

#include "base/words.h"
#include "edit/comments.h"
#include "edit/layout.h"

Draft draft_new(Program *program) {
  return (Draft){program_arena(program), program, plan_new(program_arena(program)),
                 arena_table(program_arena(program))};
}

Draft draft_beside(const Draft *draft) {
  return (Draft){draft->arena, draft->program, plan_new(draft->arena), draft->tokens};
}

Tokens draft_tokens(const Draft *draft, const Source *source) {
  Tokens *tokens = g_hash_table_lookup(draft->tokens, source);
  if (!tokens) {
    tokens = ARENA_NEW(draft->arena, Tokens);
    *tokens = tokens_of(draft->arena, source, language_of(source->path));
    g_hash_table_insert(draft->tokens, (Source *)source, tokens);
  }
  return *tokens;
}

const char *draft_open_braces(const Draft *draft, const TdFile *file, const TdNode *statement) {
  const TdNode *parent = td_parent(statement);
  if (parent->kind != TD_LET && parent->kind != TD_FOREACH && parent->kind != TD_IF)
    return "";
  const Source *source = file->source;
  Tokens tokens = draft_tokens(draft, source);
  int first = tokens_index_at(tokens, statement->start);
  Place keyword = tokens.items[tokens_step(tokens, first, -1)].place;
  plan_add(draft->plan, (Place){source, place_end(keyword), 0}, " {");
  return arena_printf(draft->arena, "%s%s}", source_newline(source, statement->start),
                      place_copy(draft->arena, source_indent(source, parent->start)));
}

static void follow_in_closing_comments(const Draft *draft, const Source *source,
                                       Verdicts *verdicts) {
  GHashTable *words = arena_string_table(draft->arena);
  EACH(const Edit, edit, plan_edits(draft->plan, source))
    if (is_word(edit->text))
      g_hash_table_add(words, (char *)place_intern(edit->place));
  Tokens tokens = draft_tokens(draft, source);
  EACH(const Place, word, word_places_among(draft->arena, source, words)) {
    const Edit *edit = tokens.items[tokens_index_at(tokens, word->offset)].kind == TOKEN_COMMENT &&
                               !plan_touches(verdicts->plan, *word)
                           ? comment_closed_edit(draft->plan, *word)
                           : NULL;
    if (edit && edit->place.length == word->length)
      verdicts_add(verdicts, (Finding){FINDING_EDIT, *word, place_intern(*word), edit->text,
                                       REASON(COMMENT_CLOSES_BLOCK)});
  }
}

void draft_check_syntax(const TdFile *before, Program *after, const Step *step,
                        const Source *source) {
  GHashTable *known = arena_table(program_arena(after));
  EACH(const Place, error, before->errors)
    g_hash_table_add(known, (char *)place_intern(*error));
  EACH(const Place, error, td_project_file(program_td(after), source)->errors)
    if (!g_hash_table_contains(known, place_intern(*error)) &&
        !diagnostics_failed(program_diagnostics(after))) {
      diag_refuse(program_diagnostics(after),
                  step->text_place.source ? step->text_place : step->name_place, WOULD_NOT_PARSE,
                  source->path);
      diag_note(program_diagnostics(after), *error, PLANNED_TEXT);
    }
}

Program *draft_finish(const Draft *draft, const Step *step, const Reason *reason,
                      Verdicts *verdicts) {
  EACH(const Source, source, plan_sources(draft->plan)) {
    EACH(const Edit, edit, plan_edits(draft->plan, source))
      verdicts_add(verdicts, (Finding){FINDING_EDIT, edit->place, place_intern(edit->place),
                                       edit->text, reason});
    follow_in_closing_comments(draft, source, verdicts);
  }
  layout_realign(verdicts->plan);
  Program *after = program_after(draft->program, verdicts->plan);
  EACH(const Source, source, plan_sources(verdicts->plan))
    if (language_of(source->path) == LANGUAGE_TABLEGEN)
      draft_check_syntax(td_project_file(program_td(draft->program), source), after, step,
                         snapshot_read(program_snapshot(after), source->path));
  return after;
}
