#include "refactor/rewrite/hits.h"

#include "base/parallel.h"
#include "base/words.h"
#include "refactor/select/select.h"

typedef struct {
  Program *program;
  const Step *step;
  Verdicts *verdicts;
  Where *where;
  GHashTable *pinned; // Name -> SymbolGroup.
} Finder;

// The matches by syntax in one file.
typedef struct {
  Arena *arena;
  const Source *source;
  GPtrArray *matches;
  bool is_too_costly;
} FileMatches;

static void match_file(void *item, void *context) {
  FileMatches *candidate = item;
  const Finder *finder = context;
  const TdFile *file = td_project_file(program_td(finder->program), candidate->source);
  for (const TdNode *node = file->nodes + 1;
       node < file->nodes + file->nodes->size && !candidate->is_too_costly; node++) {
    TdMatch *match =
        td_match_at(candidate->arena, finder->step->pattern, file, node, &candidate->is_too_costly);
    if (match)
      g_ptr_array_add(candidate->matches, match);
  }
}

static bool has_words(Arena *arena, Place place, const GPtrArray *words) {
  EACH(const char, word, words)
    if (word_places(arena, place, word)->len == 0)
      return false;
  return true;
}

static GPtrArray *find_candidates(Finder *finder) {
  Program *program = finder->program;
  const GPtrArray *words = td_pattern_words(program_arena(program), finder->step->pattern);
  GPtrArray *candidates = arena_list(program_arena(program));
  EACH(const char, path, snapshot_files_in(program_snapshot(program), LANGUAGE_TABLEGEN)) {
    g_autoptr(Arena) scratch = arena_new();
    const Source *source = where_admits_file(finder->where, path)
                               ? snapshot_read(program_snapshot(program), path)
                               : NULL;
    if (!source || !select_matches_file(&finder->step->selector, source_whole(source)) ||
        !has_words(scratch, source_whole(source), words))
      continue;
    Arena *own = arena_child(program_arena(program));
    g_ptr_array_add(candidates, ARENA_KEEP(own, FileMatches, own, source, arena_list(own)));
  }
  parallel_each("Matching", candidates, match_file, finder);
  EACH(const FileMatches, candidate, candidates)
    EACH(const Place, error, td_project_file(program_td(program), candidate->source)->errors)
      if (words->len && has_words(program_arena(program), *error, words))
        verdicts_add(finder->verdicts, (Finding){FINDING_UNRESOLVED, *error, finder->step->name,
                                                 .reason = REASON(STATEMENT_IS_BROKEN)});
  return candidates;
}

static bool is_global(const TdRoot *root, const TdDecl *decl) {
  const TdDecl *known = g_hash_table_lookup(root->globals, decl->name);
  while (known && known != decl)
    known = known->twin;
  return known || decl->kind == TD_DECL_CLASS || decl->kind == TD_DECL_MULTICLASS;
}

// A name means what it would at the top of a file, unless the match declares it. Only where there
// is no such symbol may it be a template argument or a variable.
static bool means_the_same(const Finder *finder, const TdRoot *root, const Hit *hit,
                           const TdBinding *name) {
  const TdNode *node = name->row.first;
  const SymbolGroup *pinned = g_hash_table_lookup(finder->pinned, node->text);
  if (pinned && !group_anchor_for(finder->program, pinned, td_place(hit->match->file, node)))
    return false;
  const TdDecl *decl = td_slot(hit->site.unit, node);
  bool is_alone = node == hit->site.node && node == hit->match->row.last;
  if (!decl || decl->kind >= TD_MEANS_TEXT || decl->site.node == node)
    return !is_alone || (decl && decl->kind > TD_MEANS_TEXT);
  return pinned || decl->kind == TD_DECL_FIELD || is_global(root, decl) ||
         place_holds(hit->place, td_site_place(decl->site)) ||
         !g_hash_table_contains(root->globals, node->text);
}

// The inclusion of the file in the first root that has it, with a preference for real roots.
static const TdUnit *unit_of(Program *program, const Source *source, const TdRoot **holder) {
  GPtrArray *sources = arena_list(program_arena(program));
  g_ptr_array_add(sources, (Source *)source);
  GPtrArray *outlines = program_affected_outlines(program, sources);
  g_ptr_array_set_size(outlines, MIN((int)outlines->len, 1));
  for (int is_thorough = 0; is_thorough <= 1; is_thorough++)
    EACH(const TdRoot, root,
         is_thorough ? td_project_roots(program_td(program), sources)
                     : td_project_bind(program_td(program), outlines))
      EACH(const TdUnit, unit, root->units)
        if (unit->file->source == source) {
          *holder = root;
          return unit;
        }
  g_assert_not_reached();
}

static void add_hits(const Finder *finder, const FileMatches *candidate, GPtrArray *hits) {
  Program *program = finder->program;
  const TdRoot *root = NULL;
  const TdUnit *unit = unit_of(program, candidate->source, &root);
  EACH(const TdMatch, match, candidate->matches) {
    Hit *hit = ARENA_KEEP(program_arena(program), Hit, {unit, match->row.first}, match,
                          td_row_place(match->file, match->row));
    bool is_meant = true;
    for (const TdBinding *name = match->bindings; name && is_meant; name = name->earlier)
      is_meant = name->name || means_the_same(finder, root, hit, name);
    Holding holding = is_meant ? where_holds(finder->where, hit->site, match) : HOLDS_NEVER;
    bool is_broken = holding != HOLDS_NEVER && td_has_error(match->file, hit->place);
    if (holding == HOLDS_ALWAYS && !is_broken)
      g_ptr_array_add(hits, hit);
    else
      verdicts_add(finder->verdicts,
                   (Finding){holding == HOLDS_NEVER ? FINDING_NAMESAKE : FINDING_UNRESOLVED,
                             hit->place, finder->step->name,
                             .reason = is_broken                 ? REASON(MATCH_IS_BROKEN)
                                       : holding == HOLDS_PARTLY ? REASON(CHOSEN_IN_PART)
                                       : is_meant                ? REASON(MATCH_NOT_CHOSEN)
                                                                 : REASON(MATCH_OF_NAMESAKE)});
  }
}

GPtrArray *hits_find(Program *program, const Step *step, Verdicts *verdicts) {
  Arena *arena = program_arena(program);
  Finder finder = {program, step, verdicts, where_new(program, step->filters), arena_table(arena)};
  GPtrArray *hits = arena_list(arena);
  EACH(const Pin, pin, step->pins) {
    Step own = {step->kind, pin->name, .name_place = pin->place, .selector = pin->selector};
    g_hash_table_insert(finder.pinned, (char *)pin->name,
                        select_group(program, &own, pin->name,
                                     select_declarations(program, pin->name, &pin->selector)));
  }
  EACH(const FileMatches, candidate,
       diagnostics_failed(program_diagnostics(program)) ? NULL : find_candidates(&finder))
    if (candidate->is_too_costly) {
      diag_refuse(program_diagnostics(program), step->name_place, PATTERN_TOO_COSTLY,
                  candidate->source->path);
      diag_note(program_diagnostics(program), NOWHERE, USE_FEWER_RUNS);
      break;
    } else if (candidate->matches->len) {
      add_hits(&finder, candidate, hits);
    }
  return hits;
}

// The declaration of the class, multiclass or def that a name of the pattern means in a hit.
static Place global_meant(const Hit *hit, const TdBinding *name) {
  const TdDecl *decl = name->name ? NULL : td_slot(hit->site.unit, name->row.first);
  while (decl && decl->twin)
    decl = decl->twin;
  return decl && decl->kind <= TD_DECL_DEFVAR && !decl->owner ? td_site_place(decl->site) : NOWHERE;
}

static bool are_one_symbol(Program *program, Place first, Place second) {
  if (place_compare(first, second) == 0)
    return true;
  const Usage *usage = program_usage(program, place_intern(first), LANGUAGE_TABLEGEN);
  return usage_symbol_at(usage, first) == usage_symbol_at(usage, second);
}

static bool check_symbols(Program *program, const Step *step, const GPtrArray *hits) {
  GHashTable *meanings = arena_table(program_arena(program)); // A node of the pattern -> Place.
  EACH(const Hit, hit, step->takes_all ? NULL : hits)
    for (const TdBinding *name = hit->match->bindings; name; name = name->earlier) {
      Place meant = global_meant(hit, name);
      const Place *known = g_hash_table_lookup(meanings, name->own);
      if (meant.source && !known)
        g_hash_table_insert(meanings, (TdNode *)name->own,
                            place_keep(program_arena(program), meant));
      if (!meant.source || !known || are_one_symbol(program, *known, meant))
        continue;
      diag_refuse(program_diagnostics(program), step->name_place, AMBIGUOUS_PATTERN_NAME,
                  name->own->text);
      diag_note(program_diagnostics(program), *known, ONE_MEANING);
      diag_note(program_diagnostics(program), meant, OTHER_MEANING);
      diag_note(program_diagnostics(program), NOWHERE, NARROW_THE_STEP);
      return false;
    }
  return true;
}

GPtrArray *hits_to_edit(Program *program, const Step *step, bool nests, Verdicts *verdicts) {
  const GPtrArray *all = hits_find(program, step, verdicts);
  GPtrArray *kept = arena_list(program_arena(program));
  g_autoptr(GPtrArray) open = g_ptr_array_new();
  EACH(Hit, hit, check_symbols(program, step, all) ? all : NULL) {
    const Hit *outer = NULL;
    while (!outer && open->len) {
      const Hit *last = open->pdata[open->len - 1];
      if (last->place.source == hit->place.source && hit->place.offset < place_end(last->place))
        outer = last;
      else
        g_ptr_array_remove_index(open, open->len - 1);
    }
    if ((outer && (!nests || !td_match_captures(outer->match, hit->place))) ||
        !authorship_owns(program_authorship(program), hit->place))
      continue;
    g_ptr_array_add(kept, hit);
    g_ptr_array_add(open, hit);
  }
  return kept;
}

void hits_refuse_none(Program *program, const Step *step) {
  diag_refuse(program_diagnostics(program), step->name_place, PATTERN_MATCHES_NOTHING,
              step->filters || step->selector.file ? " that the step chooses" : "");
  diag_note(program_diagnostics(program), NOWHERE, TRY_SEARCH);
}
