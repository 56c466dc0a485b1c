// Moves statements to another file. A file that the root lacks is included where they were. In one
// that it has, they go as near to their old place in the root as they can, with the `let`s that
// were around them.

#include "base/paths.h"
#include "edit/neighbour.h"
#include "program/evaluations.h"
#include "refactor/rewrite/erase.h"
#include "refactor/rewrite/files.h"
#include "refactor/structure/new-file.h"
#include "refactor/structure/parts.h"
#include "refactor/structure/passage.h"
#include "refactor/structure/steps.h"

#include <string.h>

// Statements that follow each other.
typedef struct {
  const TdNode *first, *last;
  Place place; // With their comments.
} Run;

typedef struct {
  Draft draft;
  const Step *step;
  const TdUnit *unit;
  GPtrArray *runs;
  const char *path;
  const Source *target;      // NULL if it is new.
  const TdUnit *target_unit; // NULL if the root lacks it.
} Mover;

static const Source *source_of(const Mover *mover) { return mover->unit->file->source; }

static const char *destination(Program *program, const Step *step, const char *from) {
  Snapshot *snapshot = program_snapshot(program);
  const WorkTree *tree = snapshot_tree(snapshot);
  const char *beside = path_join(path_folder(from), step->text);
  const char *direct = worktree_relate(
      tree,
      worktree_locate(tree, path_join(step->text_place.source ? "" : tree->prefix, step->text)));
  if (snapshot_has(snapshot, beside) || !strchr(step->text, '/'))
    return beside;
  g_autoptr(GPtrArray) found = snapshot_find(snapshot, path_join("", step->text));
  if (found->len == 1)
    return found->pdata[0];
  return g_file_test(worktree_locate(tree, path_folder(direct)), G_FILE_TEST_IS_DIR) ? direct
                                                                                     : beside;
}

static bool is_whole_block(const Run *run) {
  const TdNode *parent = run->first - run->first->up;
  return (parent->kind == TD_LET || parent->kind == TD_BLOCK) &&
         (parent->kind == TD_LET || run->first == parent + 1) &&
         run->last + run->last->size == parent + parent->size;
}

// A `let` that would be left empty moves too.
static void add_statement(Mover *mover, const TdNode *node, bool takes_directives) {
  Run *last = mover->runs->len ? mover->runs->pdata[mover->runs->len - 1] : NULL;
  const TdNode *next = last ? last->last + last->last->size : NULL;
  while (takes_directives && next && next < node && next->kind == TD_DIRECTIVE)
    next += next->size;
  if (last && next == node && node - node->up == last->last - last->last->up)
    last->last = node;
  else
    g_ptr_array_add(mover->runs, last = ARENA_KEEP(mover->draft.arena, Run, node, node));
  if (is_whole_block(last)) {
    g_ptr_array_remove(mover->runs, last);
    add_statement(mover, node - node->up, takes_directives);
  }
}

// Lines that are listed move with all their comments and directives.
static Place extent_of_run(const Mover *mover, const Run *run, Place lines) {
  Place place = place_between(source_of(mover), run->first->start, run->last->end);
  Tokens tokens = draft_tokens(&mover->draft, place.source);
  Place own = erase_extent(&mover->draft, place);
  int ends[] = {tokens_index_at(tokens, own.offset), tokens_index_at(tokens, place_end(own) - 1)};
  for (int side = 0; side < 2 && lines.source; side++)
    for (int at; (at = ends[side] + (side ? 1 : -1)) >= 0 && at < tokens.count; ends[side] = at)
      if (!place_holds(lines, tokens.items[at].place) ||
          (tokens.items[at].kind != TOKEN_COMMENT && !tokens.items[at].in_directive))
        break;
  return place_between(place.source, tokens.items[ends[0]].place.offset,
                       place_end(tokens.items[ends[1]].place));
}

static bool has_whole_conditionals(const Mover *mover, const Run *run) {
  Tokens tokens = draft_tokens(&mover->draft, run->place.source);
  int depth = 0;
  for (int at = tokens_index_at(tokens, run->place.offset);
       at < tokens.count && tokens.items[at].place.offset < place_end(run->place); at++) {
    if (!tokens.items[at].starts_directive)
      continue;
    if (depth == 0 && TOKENS_IS_ANY(tokens, at + 1, "else", "endif"))
      return false;
    depth += TOKENS_IS_ANY(tokens, at + 1, "ifdef", "ifndef") - tokens_is(tokens, at + 1, "endif");
  }
  return depth == 0;
}

static bool check_surroundings(const Mover *mover, const Run *run) {
  if (!has_whole_conditionals(mover, run)) {
    diag_refuse(program_diagnostics(mover->draft.program), run->place, PARTS_CONDITIONAL);
    return false;
  }
  for (const TdNode *outer = td_parent(run->first); outer && outer->up; outer = td_parent(outer))
    if (outer->kind != TD_LET && outer->kind != TD_BLOCK) {
      diag_refuse(program_diagnostics(mover->draft.program), run->place, CANNOT_LEAVE_STATEMENT,
                  place_line(td_place(mover->unit->file, outer)));
      return false;
    }
  return true;
}

static bool is_included_in_place(const Mover *mover) {
  return !mover->target_unit && mover->runs->len == 1;
}

static unsigned open_lets(const Mover *mover, const TdNode *node, Passage *passage) {
  if (!node)
    return 0;
  unsigned count = open_lets(mover, td_parent(node), passage);
  if (node->kind != TD_LET)
    return count;
  Place head = place_between(source_of(mover), node->start, td_child(node, TD_AS_BODY)->start);
  passage->gap = GAP_LINE;
  Copier copier = copier_at(passage, head);
  copier_copy(&copier, place_end(head));
  passage_add_after(passage, GAP_SPACE, "{");
  return count + 1;
}

static const char *text_of_run(const Mover *mover, const Run *run, Margin margin) {
  Passage *passage = passage_new(&mover->draft);
  unsigned lets =
      is_included_in_place(mover) ? 0 : open_lets(mover, td_parent(run->first), passage);
  Margin own = margin_at(run->place);
  if (lets == 0 && own.column == margin.column && !strcmp(own.newline, margin.newline))
    return place_copy(mover->draft.arena, run->place);
  passage->gap = (Gap){1, own.indent ? INDENT_WIDTH : 0};
  Copier copier = copier_at(passage, run->place);
  copier_copy(&copier, place_end(run->place));
  while (lets-- > 0)
    passage_add_after(passage, GAP_LINE, "}");
  return passage_text(passage, margin);
}

static const char *moved_text(const Mover *mover, Margin margin) {
  GString *text = arena_string(mover->draft.arena);
  EACH(const Run, run, mover->runs) {
    if (text->len)
      g_string_append_printf(text, "%s%s", margin.newline,
                             margin_break(mover->draft.arena, margin));
    g_string_append(text, text_of_run(mover, run, margin));
  }
  return text->str;
}

// The `include` in `unit` that leads to `inner`; NULL if there is none.
static const TdNode *include_leading_to(const TdUnit *unit, const TdUnit *inner) {
  while (inner && inner->included_at.unit != unit)
    inner = inner->included_at.unit;
  return inner ? inner->included_at.node : NULL;
}

static bool comes_before(const TdUnit *unit, TdSite site) {
  for (; site.unit && site.node; site = site.unit->included_at) {
    const TdNode *include = include_leading_to(site.unit, unit);
    if (include)
      return include->start < site.node->start;
  }
  return false;
}

static void put_beside(const Mover *mover, const Draft *draft, Place statement, bool goes_before,
                       const char *text) {
  Margin margin = margin_below(statement, 0);
  Place whole = neighbour_place(neighbour_at(draft_tokens(draft, statement.source), statement));
  const char *gap =
      arena_printf(draft->arena, "%s%s", margin.newline, margin_break(draft->arena, margin));
  text = text ? text : moved_text(mover, margin);
  plan_add(draft->plan, (Place){whole.source, goes_before ? whole.offset : place_end(whole), 0},
           arena_printf(draft->arena, "%s%s", goes_before ? text : gap, goes_before ? gap : text));
}

// Each of these has a first and a second choice.
static void put_in_target(const Mover *mover, const Draft *draft, bool is_second) {
  const TdFile *file = td_project_file(program_td(draft->program), mover->target);
  const TdNode *include =
      mover->target_unit ? include_leading_to(mover->target_unit, mover->unit) : NULL;
  TdSite own = {mover->unit, ((const Run *)mover->runs->pdata[0])->first};
  bool goes_before =
      mover->target_unit && (include || !comes_before(mover->target_unit, own)) != is_second;
  const TdNode *neighbour = NULL;
  TD_EACH_CHILD(node, file->nodes)
    if (goes_before ? !neighbour && node->role == TD_AS_BODY : node->kind != TD_DIRECTIVE)
      neighbour = node;
  neighbour = include ? include : neighbour;
  Margin margin = margin_below(source_whole(mover->target), 0);
  if (neighbour)
    put_beside(mover, draft, td_place(file, neighbour), goes_before, NULL);
  else
    plan_add(draft->plan, (Place){mover->target, mover->target->length, 0},
             arena_printf(draft->arena, "%s%s%s", mover->target->length ? margin.newline : "",
                          moved_text(mover, margin), margin.newline));
}

// Returns the run whose place it takes, if any.
static const Run *put_include(const Mover *mover, const Draft *draft, bool is_second) {
  const Run *run = mover->runs->pdata[is_second ? mover->runs->len - 1 : 0];
  const char *text =
      arena_printf(draft->arena, "include \"%s\"",
                   new_file_include_name(draft->program, source_of(mover), mover->path));
  const TdNode *outermost = run->first;
  while (outermost - outermost->up != mover->unit->file->nodes)
    outermost -= outermost->up;
  if (is_included_in_place(mover) || outermost == run->first) {
    plan_add(draft->plan, run->place, text);
    return run;
  }
  put_beside(mover, draft, td_place(mover->unit->file, outermost), !is_second, text);
  return NULL;
}

static Draft drafted(const Mover *mover, bool is_second) {
  Draft draft = draft_beside(&mover->draft);
  const Run *replaced = mover->target_unit ? NULL : put_include(mover, &draft, is_second);
  if (mover->target)
    put_in_target(mover, &draft, is_second);
  GPtrArray *places = arena_list(draft.arena);
  EACH(Run, run, mover->runs)
    if (run != replaced)
      g_ptr_array_add(places, &run->place);
  erase_exactly(&draft, places);
  return draft;
}

static Program *with_new_file(const Mover *mover, Program *program) {
  if (mover->target)
    return program;
  Arena *arena = mover->draft.arena;
  Margin margin = {source_newline(source_of(mover), 0)};
  const char *text =
      arena_printf(arena, "%s%s%s", new_file_head(arena, source_of(mover), mover->path),
                   moved_text(mover, margin), margin.newline);
  return program_derive(
      program, snapshot_add_copy(program_snapshot(program), source_of(mover)->path,
                                 source_new(arena, mover->path, text, strlen(text)), false));
}

static bool evaluates(const Mover *mover, const Draft *draft) {
  Program *after = with_new_file(mover, program_after(draft->program, draft->plan));
  GPtrArray *sources = arena_list(draft->arena);
  g_ptr_array_add(sources,
                  (Source *)snapshot_read(program_snapshot(after), source_of(mover)->path));
  const GPtrArray *roots = program_affected_roots(after, sources);
  g_autoptr(Arena) holder = arena_new();
  return roots->len && evaluation_of(after, holder, roots->pdata[0], TRACE_NONE)->evaluation;
}

static const TdUnit *find_unit(const TdUnit *unit, const Source *source) {
  const TdUnit *found = unit->file->source == source ? unit : NULL;
  EACH(const TdUnit, included, unit->includes)
    found = found ? found : find_unit(included, source);
  return found;
}

static bool check_target(const Mover *mover) {
  Program *program = mover->draft.program;
  if (language_of(mover->path) != LANGUAGE_TABLEGEN || strpbrk(mover->path, "\"\\\r\n"))
    diag_refuse(program_diagnostics(program), mover->step->text_place, BAD_NEW_FILE, mover->path,
                "is no name for a TableGen file");
  else if (mover->path == source_of(mover)->path)
    diag_note(program_diagnostics(program), NOWHERE, ALREADY_IN_FILE, mover->path);
  else
    return mover->target || files_check_free(program, mover->step, mover->path);
  return false;
}

Program *step_move_declarations(Program *program, const Step *step, Verdicts *verdicts) {
  Place lines;
  const GPtrArray *statements = parts_statements(program, step, &lines);
  if (diagnostics_failed(program_diagnostics(program)))
    return program;
  Mover mover = {draft_new(program), step, ((const TdSite *)statements->pdata[0])->unit,
                 arena_list(program_arena(program))};
  mover.path = destination(program, step, source_of(&mover)->path);
  Snapshot *snapshot = program_snapshot(program);
  mover.target = snapshot_has(snapshot, mover.path) ? snapshot_read(snapshot, mover.path) : NULL;
  mover.target_unit = find_unit(td_top_unit(mover.unit), mover.target);
  if (!check_target(&mover))
    return program;
  EACH(const TdSite, statement, statements)
    add_statement(&mover, statement->node, lines.source);
  EACH(Run, run, mover.runs) {
    run->place = extent_of_run(&mover, run, lines);
    if (!check_surroundings(&mover, run))
      return program;
  }
  Draft draft = drafted(&mover, false);
  if (!is_included_in_place(&mover) && !evaluates(&mover, &draft)) {
    Draft second = drafted(&mover, true);
    draft = evaluates(&mover, &second) ? second : draft;
  }
  if (!mover.target_unit)
    new_file_enter_in_builds(program, source_of(&mover), mover.path, verdicts);
  return with_new_file(&mover, draft_finish(&draft, step, REASON(MOVED_DECLARATIONS), verdicts));
}
