#include "check/retired.h"

#include "base/paths.h"
#include "base/words.h"
#include "check/comments.h"
#include "check/hand-written.h"
#include "links/subjects.h"
#include "refactor/bulk.h"
#include "refactor/migrate.h"
#include "refactor/rename/dangling.h"
#include "refactor/rewrite/steps.h"
#include "refactor/select/select.h"
#include "td-sema/term.h"

#include <string.h>

// One step, as it applies to the tree at hand.
typedef struct {
  Program *program;
  const Rule *rule;
  Step step;
  GPtrArray *successors; // Place *: the declarations or the literals that have the new name.
  GPtrArray *problems;
  const GPtrArray *words;
  const GPtrArray *declarations; // Occurrence *: the same for a `rename`.
  bool is_merged;
} Retirement;

static GPtrArray *declarations(Program *program, const char *name, const Selector *selector) {
  return select_renamable(program, name, selector).declarations;
}

// A later rule may have renamed the new name in its turn.
static GPtrArray *find_successors(Program *program, Step *step, const GPtrArray *all) {
  GPtrArray *found = select_nearby(program, step->text, &step->selector);
  GPtrArray *followed = arena_list(program_arena(program));
  for (guint known = G_MAXUINT; known != followed->len;) {
    known = followed->len;
    EACH(const Rule, rule, all)
      EACH(const Step, later, rule->steps)
        if (found->len == 0 && (later->kind == STEP_RENAME || later->kind == STEP_MERGE) &&
            later->name == step->text && later->text != step->name &&
            list_add_once(followed, later)) {
          step->text = later->text;
          found = select_nearby(program, step->text, &step->selector);
        }
  }
  return found;
}

static bool is_beside_successor(const Retirement *retirement, Place place) {
  EACH(const Place, successor, retirement->successors)
    if (place_is_tablegen(place) && place_is_tablegen(*successor)
            ? program_share_root(retirement->program, place.source->path, successor->source->path)
            : !place_is_tablegen(place) && !place_is_tablegen(*successor) &&
                  cxx_graph_sees(program_graph(retirement->program), place.source->path,
                                 successor->source->path))
      return true;
  return false;
}

static void add(const Retirement *retirement, Place place, const char *name, const char *successor,
                const char *fix) {
  Arena *arena = program_arena(retirement->program);
  bool is_replaced = retirement->step.kind == STEP_REPLACE;
  const char *verb = retirement->is_merged ? "merged into" : "renamed to";
  const char *message =
      is_replaced ? arena_printf(arena, "'%s' was replaced here by '%s'", name, successor)
      : successor ? arena_printf(arena, "'%s' was %s '%s'", name, verb, successor)
                  : arena_printf(arena, "'%s' is made from '%s', which was %s '%s'", name,
                                 retirement->step.name, verb, retirement->step.text);
  const char *title = retirement->rule->title ? retirement->rule->title : retirement->rule->path;
  problems_add(arena, retirement->problems,
               (Problem){is_replaced ? PROBLEM_REPLACED : PROBLEM_RETIRED, place, name,
                         arena_printf(arena, "%s (rule \"%s\")", message, title), successor, fix,
                         .rule = retirement->rule});
}

static void take_edits(const Retirement *retirement, const Verdicts *verdicts) {
  const Step *step = &retirement->step;
  EACH(const Finding, finding, verdicts->findings) {
    Place place = finding->place;
    if ((!finding->text && !finding->built) || language_of(place.source->path) == LANGUAGE_TEXT)
      continue;
    if (finding->text && finding->reason->id >= REASON_COMMENT_BY_FILE &&
        finding->reason->id <= REASON_COMMENT_ON_FILE) {
      comments_check(verdicts->arena, &(Occurrence){place, ROLE_COMMENT}, finding->text,
                     retirement->rule, retirement->problems);
    } else if (step->kind == STEP_REPLACE) {
      add(retirement, place, step->name, step->text, finding->text);
    } else if (finding->built && finding->built != finding->name) {
      add(retirement, place, finding->built, NULL, finding->text);
    } else if (place_is_tablegen(place)
                   ? step->kind == STEP_RENAME || is_beside_successor(retirement, place)
                   : finding->setting == IN_STRING ||
                         !hand_written_may_be(retirement->program, finding->name, place)) {
      add(retirement, place, finding->name, finding->text, finding->text);
    }
  }
}

static void check_comments(const Retirement *retirement) {
  Program *program = retirement->program;
  Place successor = *(const Place *)retirement->successors->pdata[0];
  const Usage *usage = program_usage_at(program, retirement->step.name, successor);
  // Where a namesake lives on, the comment may mean that.
  EACH(const Symbol, symbol, usage->symbols)
    if (is_beside_successor(retirement, symbol_declaration(symbol)->place))
      return;
  EACH(const Occurrence, occurrence, usage->occurrences)
    if (occurrence->role == ROLE_COMMENT && is_beside_successor(retirement, occurrence->place))
      comments_check(program_arena(program), occurrence, retirement->step.text, retirement->rule,
                     retirement->problems);
}

static bool has_piece_at(const TdRecord *record, Place piece) {
  return record && place_holds(td_site_place(record->statement), piece);
}

// A record's name that would exist if the renamed piece still had its old name.
static void check_computed_name(const Retirement *retirement, const TdRoot *root, Place word,
                                Place piece) {
  const char *name = place_intern(word);
  const Step *step = &retirement->step;
  for (const char *at = name; (at = strstr(at, step->name)); at++) {
    const char *new = arena_printf(program_arena(retirement->program), "%.*s%s%s", (int)(at - name),
                                   name, step->text, at + strlen(step->name));
    TdMaker maker = td_maker_of(root, new);
    if ((has_piece_at(maker.def, piece) || has_piece_at(maker.origin, piece)) &&
        !td_maker_of(root, name).def)
      add(retirement, word, name, new, new);
  }
}

static void check_computed_names(const Retirement *retirement, const Occurrence *declaration) {
  if (declaration->kind != KIND_DEFM && (declaration->kind != KIND_DEF || !*declaration->scope))
    return;
  GPtrArray *sources = arena_list(program_arena(retirement->program));
  g_ptr_array_add(sources, (Source *)declaration->place.source);
  EACH(const TdRoot, root, program_affected_roots(retirement->program, sources))
    EACH(const TdUnit, unit, root->units) {
      const TdNode *nodes = unit->file->nodes;
      for (const TdNode *node = nodes; node < nodes + nodes->size; node++)
        if (node->kind == TD_IDENTIFIER && td_slot(unit, node) &&
            td_slot(unit, node)->kind == TD_MEANS_NOTHING)
          check_computed_name(retirement, root, td_place(unit->file, node), declaration->place);
    }
}

static bool is_found_applied(const Diagnostics *diagnostics) {
  EACH(const Diagnostic, diagnostic, diagnostics->items)
    if (diagnostic->id == MESSAGE_DECLARED_ANEW)
      return true;
  return false;
}

// Whether the tree has had the step.
static bool find_result(Retirement *retirement, const GPtrArray *all) {
  Program *program = retirement->program;
  Step *step = &retirement->step;
  if (step->kind == STEP_RENAME_STRING) {
    retirement->successors = step_string_results(program, step);
    return retirement->successors->len;
  }
  if (step->kind == STEP_REPLACE)
    return step_replace_has_result(program, step) &&
           select_nearby(program, step->name, &step->selector)->len;
  Selection old = select_renamable(program, step->name, &step->selector);
  if (old.is_on_line || (old.declarations->len && !step->selector.line))
    return false;
  retirement->declarations = find_successors(program, step, all);
  EACH(Occurrence, declaration, retirement->declarations)
    g_ptr_array_add(retirement->successors, &declaration->place);
  // A computed or a generated name has no declaration, so only running the step can tell.
  if (retirement->successors->len == 0 && old.declarations->len == 0)
    return !step->selector.scope && !step->selector.line &&
           program_has_in_code(program, step->name);
  return retirement->successors->len &&
         (old.declarations->len ? select_renamable(program, step->text, &step->selector).is_on_line
                                : declarations(program, step->name, &step->selector)->len == 0);
}

static bool spells_old_name(const Retirement *retirement, const LinkRow *row) {
  EACH(const LinkTemplate, spelling, row->spellings) {
    const char *text = template_fill_name(spelling, retirement->step.name);
    if (text &&
        (!retirement->words || g_ptr_array_find((GPtrArray *)retirement->words, text, NULL)))
      return true;
  }
  return false;
}

// Whether a name that was made from the old one may be in use, which takes an evaluation to tell.
static bool may_have_leftovers(const Retirement *retirement, const Occurrence *declaration) {
  bool is_def = declaration->kind == KIND_DEF;
  if (!is_def || *declaration->scope)
    return is_def || declaration->kind == KIND_DEFM || declaration->kind == KIND_OPERAND;
  EACH(const TdSite, site, td_project_sites(program_td(retirement->program), declaration->place)) {
    const TdDecl *decl = td_slot(site->unit, site->node);
    EACH(const LinkRow, row, program_link_table(retirement->program)->rows)
      if (row->kind <= LINK_MEMBER &&
          (!row->classes || !decl || !decl->record || subjects_include(row, decl->record)) &&
          spells_old_name(retirement, row))
        return true;
  }
  return false;
}

static void check_dangling(const Retirement *retirement, const Occurrence *declaration) {
  Program *program = retirement->program;
  const Step *step = &retirement->step;
  const SymbolGroup *successor = group_new(program, step->text, (Anchor){declaration->place});
  EACH(const Anchor, use, dangling_find(program, step, successor)->group->anchors)
    if (place_is_tablegen(use->place) || !hand_written_may_be(program, step->name, use->place))
      add(retirement, use->place, step->name, step->text, step->text);
}

// One target's names are nothing to another.
static bool is_elsewhere(const Program *program, const char *path, const GPtrArray *wanted) {
  const char *target = conventions_target_of(conventions_of(program), path);
  EACH(const char, other, wanted) {
    const char *own = conventions_target_of(conventions_of(program), other);
    if (!own || own == target)
      return false;
  }
  return target && wanted;
}

static bool picks_elsewhere(const Program *program, const Step *step, const GPtrArray *wanted) {
  g_autoptr(GPtrArray) paths =
      step->selector.file ? snapshot_find(program_snapshot(program), step->selector.file) : NULL;
  EACH(const char, path, paths)
    if (!is_elsewhere(program, path, wanted))
      return false;
  return paths && paths->len;
}

// To be sure of a string's result takes an evaluation of each target that has the text.
static bool is_quoted_elsewhere(Program *program, const Step *step, const GPtrArray *wanted) {
  if (step->kind != STEP_RENAME_STRING || !step->field || !is_word(step->text) || !wanted)
    return false;
  EACH(const Source, source, program_sources(program, step->text, LANGUAGE_TABLEGEN))
    EACH(const Place, place, word_places(program_arena(program), source_whole(source), step->text))
      if (!is_elsewhere(program, source->path, wanted) &&
          concordance_setting(td_project_concordance(program_td(program)), *place,
                              LANGUAGE_TABLEGEN) != TOKEN_COMMENT)
        return false;
  return true;
}

static bool has_result_elsewhere(const Retirement *retirement, const GPtrArray *wanted) {
  EACH(const Place, successor, retirement->successors)
    if (!is_elsewhere(retirement->program, successor->source->path, wanted))
      return false;
  return retirement->successors->len;
}

static void check_step(Retirement *retirement, RetiredQuery query) {
  Program *program = retirement->program;
  Step *step = &retirement->step;
  if (!select_check_path(program, step) || picks_elsewhere(program, step, query.paths) ||
      is_quoted_elsewhere(program, step, query.paths) || !find_result(retirement, query.all) ||
      has_result_elsewhere(retirement, query.paths))
    return;
  bool is_computed = step->kind == STEP_RENAME && retirement->successors->len == 0;
  bool is_run = is_computed || step->kind == STEP_RENAME_STRING;
  GPtrArray *symbols = arena_list(program_arena(program));
  EACH(const Occurrence, declaration, retirement->declarations) {
    is_run = is_run || may_have_leftovers(retirement, declaration);
    check_computed_names(retirement, declaration);
    if (declaration->symbol && list_add_once(symbols, declaration->symbol))
      check_dangling(retirement, declaration);
  }
  Verdicts verdicts = verdicts_new(program_arena(program), program_diagnostics(program));
  GPtrArray *steps = arena_list(program_arena(program));
  g_ptr_array_add(steps, step);
  if (step->kind == STEP_REPLACE)
    step_replace(program, step, &verdicts);
  else if (is_run)
    steps_rename(program, steps, &verdicts);
  if (!is_computed || is_found_applied(program_diagnostics(program)))
    take_edits(retirement, &verdicts);
  if (step->kind == STEP_RENAME && !is_computed)
    check_comments(retirement);
}

void retired_find(Program *program, RetiredQuery query, GPtrArray *problems) {
  Arena *arena = program_arena(program);
  GPtrArray *rules = arena_list(arena);
  EACH(const Rule, rule, query.rules) {
    const Rule *plain = bulk_for_words(arena, rule, bulk_words(program, rule));
    migrate_expect(program, plain);
    g_ptr_array_add(rules, (Rule *)plain);
  }
  // What would refuse a migration is no concern of a check.
  EACH(const Rule, rule, rules)
    EACH(const Step, step, rule->steps) {
      Retirement retirement = {program_reporting_to(program, diagnostics_new(arena)),
                               rule,
                               *step,
                               arena_list(arena),
                               problems,
                               query.words,
                               .is_merged = step->kind == STEP_MERGE};
      retirement.step.kind = retirement.is_merged ? STEP_RENAME : step->kind;
      if (step_retires(step))
        check_step(&retirement, query);
    }
}
