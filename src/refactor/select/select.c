#include "refactor/select/select.h"

#include "base/paths.h"
#include "base/words.h"
#include "links/labels.h"
#include "refactor/select/embedded.h"
#include "refactor/select/reference.h"
#include "refactor/select/suggest.h"
#include "refactor/select/where.h"

#include <string.h>

// With more files than this that declare a name afresh, it is ambiguous without a parse.
enum { MOST_DECLARING_FILES = 8 };

// One string may name a method of each printer of a target, but a target has few.
enum { MOST_TIED_SYMBOLS = 4 };

bool select_check_path(Program *program, Step *step) {
  const WorkTree *tree = snapshot_tree(program_snapshot(program));
  const char *file = step->selector.file;
  if (!file)
    return true;
  // On the command line, `./x` and `../x` start from the current folder.
  bool is_from_here =
      !step->name_place.source && (g_str_has_prefix(file, "./") || g_str_has_prefix(file, "../"));
  const char *path = worktree_relate(
      tree, worktree_locate(tree, path_join(is_from_here ? tree->prefix : "", file)));
  const char *objection = worktree_objection(tree, path);
  if (objection) {
    diag_refuse(program_diagnostics(program), step->name_place, BAD_PATH, file, objection);
    diag_note(program_diagnostics(program), NOWHERE, NAME_FILE_BELOW, tree->top);
    return false;
  }
  step->selector.file = path;
  return true;
}

bool select_matches_file(const Selector *selector, Place place) {
  return !selector->file || path_ends_with(place.source->path, selector->file);
}

bool select_matches_line(const Selector *selector, Place place) {
  return selector->line == place_line(place) &&
         (!selector->column || selector->column == place_column(place));
}

static bool scope_has(const char *scope, const char *wanted, bool must_end) {
  g_autofree char *whole = g_strdup_printf("::%s::", scope);
  g_autofree char *part = g_strdup_printf("::%s::", wanted + strspn(wanted, ":"));
  return must_end ? g_str_has_suffix(whole, part) : strstr(whole, part) != NULL;
}

static bool kind_matches(SymbolKind wanted, const Occurrence *declaration) {
  return !wanted || wanted == declaration->kind ||
         (wanted == KIND_CLASS && declaration->kind == KIND_TYPE);
}

bool select_may_pick(const Selector *selector, Language language) {
  if (selector->file)
    return language_of(selector->file) == language;
  return language == LANGUAGE_TABLEGEN || selector->kind <= KIND_CLASS ||
         selector->kind == KIND_VARIABLE || selector->kind >= KIND_FUNCTION;
}

void select_prepare(Program *program, const char *name, const Selector *selector) {
  if (!select_may_pick(selector, LANGUAGE_CXX))
    return;
  GPtrArray *fresh = arena_list(program_arena(program));
  GPtrArray *overriding = arena_list(program_arena(program));
  GPtrArray *puzzling = arena_list(program_arena(program));
  EACH(const CxxSighting, sighting, cxx_index_sightings(program_cxx(program), name)) {
    if (sighting->role != ROLE_UNDECLARED || !select_matches_file(selector, sighting->place))
      continue;
    const char *path = sighting->place.source->path;
    if (selector->file)
      cxx_index_want_unless_plain(program_cxx(program), name, path);
    else if (selector->scope && !scope_has(sighting->scope, selector->scope, false))
      continue;
    else if (sighting->kind && !sighting->qualifier)
      list_add_once(sighting->overrides ? overriding : fresh, path);
    else if (!sighting->kind && !sighting->qualifier && !sighting->is_member_access)
      list_add_once(puzzling, path);
  }
  // A declaration that the tokens do not show, such as a macro's argument, is the last resort.
  if (fresh->len + overriding->len == 0 &&
      program_usage(program, name, LANGUAGE_TABLEGEN)->symbols->len == 0)
    fresh = puzzling;
  if (fresh->len > MOST_DECLARING_FILES)
    return;
  g_ptr_array_extend(fresh, overriding, NULL, NULL);
  EACH(const char, path, fresh)
    cxx_index_want_unless_plain(program_cxx(program), name, path);
}

void select_prepare_uses(Program *program, const char *name, const Selector *selector) {
  select_prepare(program, name, selector);
  EACH(const CxxSighting, sighting,
       selector->file && select_may_pick(selector, LANGUAGE_CXX)
           ? cxx_index_sightings(program_cxx(program), name)
           : NULL)
    if (cxx_declares_nonlocal(sighting) && select_matches_file(selector, sighting->place))
      cxx_index_want_few_viewers(program_cxx(program), name, sighting->place.source->path);
}

typedef bool (*Preference)(const Selector *selector, const Occurrence *declaration);

static bool is_on_line(const Selector *selector, const Occurrence *declaration) {
  return select_matches_line(selector, declaration->place);
}

static bool is_in_exact_file(const Selector *selector, const Occurrence *declaration) {
  return selector->file == declaration->place.source->path;
}

static bool is_directly_in_scope(const Selector *selector, const Occurrence *declaration) {
  return selector->scope && scope_has(declaration->scope, selector->scope, true);
}

// Narrows the list to the declarations that have the preference, if any has.
static bool prefer(Arena *arena, GPtrArray **declarations, const Selector *selector,
                   Preference preference) {
  GPtrArray *preferred = arena_list(arena);
  EACH(Occurrence, declaration, *declarations)
    if (preference(selector, declaration))
      g_ptr_array_add(preferred, declaration);
  *declarations = preferred->len ? preferred : *declarations;
  return preferred->len > 0;
}

static bool is_wanted(Program *program, const Selector *selector, const Occurrence *declaration) {
  return snapshot_has(program_snapshot(program), declaration->place.source->path) &&
         kind_matches(selector->kind, declaration) &&
         (!selector->scope || scope_has(declaration->scope, selector->scope, false));
}

// A `Place *` for each file that has the name at the selector's line and column.
static GPtrArray *words_at(Program *program, const char *name, const Selector *selector) {
  Snapshot *snapshot = program_snapshot(program);
  GPtrArray *words = arena_list(program_arena(program));
  g_autoptr(GPtrArray) paths = snapshot_find(snapshot, selector->file);
  EACH(const char, path, paths) {
    const Source *source = snapshot_read(snapshot, path);
    if (!source || selector->line > source->line_count ||
        (path != selector->file && snapshot_has(snapshot, selector->file)))
      continue;
    EACH(Place, word,
         word_places(program_arena(program), source_line(source, selector->line), name))
      if (place_column(*word) <= selector->column &&
          selector->column < place_column(*word) + word->length)
        g_ptr_array_add(words, word);
  }
  return words;
}

// A declaration of what the name means at the selector's column. NULL if the column says nothing:
// the line has moved, and now has other text, prose, or a symbol that `in` or `kind` rule out.
static GPtrArray *declarations_at(Program *program, const char *name, const Selector *selector) {
  GPtrArray *found = arena_list(program_arena(program));
  bool is_code = false;
  EACH(const Place, word, words_at(program, name, selector)) {
    const Symbol *symbol = symbol_at(program, *word);
    const Occurrence *own = occurrence_at(program, name, *word);
    is_code |= own && occurrence_is_code(own);
    if (!symbol)
      continue;
    EACH(Occurrence, declaration, symbol->declarations)
      if (is_wanted(program, selector, declaration)) {
        g_ptr_array_add(found, declaration);
        break;
      }
  }
  return found->len || (is_code && !selector->scope && !selector->kind) ? found : NULL;
}

Selection select_declarations(Program *program, const char *name, const Selector *selector) {
  select_prepare(program, name, selector);
  GPtrArray *found = arena_list(program_arena(program));
  for (Language language = LANGUAGE_TABLEGEN; language <= LANGUAGE_CXX; language++) {
    if (!select_may_pick(selector, language))
      continue;
    EACH(Occurrence, occurrence, program_usage(program, name, language)->occurrences)
      if (occurrence->role == ROLE_DECLARATION &&
          select_matches_file(selector, occurrence->place) &&
          is_wanted(program, selector, occurrence))
        g_ptr_array_add(found, occurrence);
  }
  prefer(program_arena(program), &found, selector, is_in_exact_file);
  bool on_line = prefer(program_arena(program), &found, selector, is_on_line);
  GPtrArray *used = selector->column && !on_line ? declarations_at(program, name, selector) : NULL;
  if (used)
    return (Selection){used, used->len > 0};
  prefer(program_arena(program), &found, selector, is_directly_in_scope);
  return (Selection){found, on_line};
}

static const char *scope_of_label(Program *program, Place place) {
  const TdFile *file = td_project_file(program_td(program), place.source);
  GString *scope = arena_string(program_arena(program));
  for (const TdNode *node = td_node_at(file, place.offset); node; node = td_parent(node))
    if (node->kind >= TD_CLASS && node->kind <= TD_DEFM && *td_name(file, node))
      g_string_prepend(g_string_prepend(scope, scope->len ? "::" : ""), td_name(file, node));
  return scope->str;
}

Selection select_renamable(Program *program, const char *name, const Selector *selector) {
  Selection declared = select_declarations(program, name, selector);
  if (declared.is_on_line || (declared.declarations->len && !selector->line) ||
      !select_may_pick(selector, LANGUAGE_TABLEGEN) ||
      (selector->kind && selector->kind != KIND_OPERAND))
    return declared;
  GPtrArray *labels = arena_list(program_arena(program));
  EACH(Occurrence, label, program_usage(program, name, LANGUAGE_TABLEGEN)->occurrences) {
    if (label->role != ROLE_LABEL || !select_matches_file(selector, label->place))
      continue;
    label->kind = KIND_OPERAND;
    label->scope = scope_of_label(program, label->place);
    if (!selector->scope || scope_has(label->scope, selector->scope, false))
      g_ptr_array_add(labels, label);
  }
  bool on_line = prefer(program_arena(program), &labels, selector, is_on_line);
  return on_line || declared.declarations->len == 0 ? (Selection){labels, on_line} : declared;
}

GPtrArray *select_nearby(Program *program, const char *name, Selector *selector) {
  GPtrArray *found = select_renamable(program, name, selector).declarations;
  if (!selector->file || (found && found->len))
    return found;
  g_autoptr(GPtrArray) homes = snapshot_find(program_snapshot(program), selector->file);
  Selector anywhere = {.scope = selector->scope, .kind = selector->kind};
  const char *nearest = NULL;
  unsigned best = 0;
  EACH(const Occurrence, declaration, select_renamable(program, name, &anywhere).declarations) {
    const char *path = declaration->place.source->path;
    unsigned score = homes->len == 0;
    EACH(const char, home, homes)
      score = MAX(score, path_is_under(path, path_folder(home))
                             ? 2U
                             : program_share_root(program, path, home) ||
                                   language_of(path) == LANGUAGE_CXX);
    if (language_of(path) == language_of(selector->file) && score > best) {
      best = score;
      nearest = path;
    }
  }
  if (!nearest)
    return found;
  anywhere.file = nearest;
  *selector = anywhere;
  return select_renamable(program, name, selector).declarations;
}

Selection select_narrowed(Program *program, const Step *step) {
  Selection selection = select_declarations(program, step->name, &step->selector);
  if (!step->filters)
    return selection;
  Where *where = where_new(program, step->filters);
  GPtrArray *chosen = arena_list(program_arena(program));
  EACH(Occurrence, declaration, selection.declarations)
    if (place_is_tablegen(declaration->place) &&
        where_holds(
            where,
            *(const TdSite *)td_project_sites(program_td(program), declaration->place)->pdata[0],
            NULL) == HOLDS_ALWAYS)
      g_ptr_array_add(chosen, declaration);
  return (Selection){chosen, selection.is_on_line};
}

const char *select_option_text(Arena *arena, const Step *step, const char *key, const char *value) {
  if (step->name_place.source)
    return arena_printf(arena, "'%s: %s'", key, value);
  bool is_plain = g_regex_match_simple("^[\\w./:+-]+$", value, G_REGEX_RAW, 0);
  return arena_printf(arena, "--%s %s", key,
                      is_plain ? value : arena_take(arena, g_shell_quote(value)));
}

const char *select_line_text(Arena *arena, const Step *step, Place place) {
  const char *at = arena_printf(arena, "%s:%u", place.source->path, place_line(place));
  return select_option_text(arena, step, "at", at);
}

const char *select_describe(Arena *arena, const Occurrence *declaration) {
  const char *language =
      language_name(place_is_tablegen(declaration->place) ? LANGUAGE_TABLEGEN : LANGUAGE_CXX);
  return *declaration->scope ? arena_printf(arena, "%s %s in '%s'", language,
                                            kind_name(declaration->kind), declaration->scope)
                             : arena_printf(arena, "%s %s", language, kind_name(declaration->kind));
}

static void list_choices(Program *program, const Step *step, const GPtrArray *declarations) {
  Arena *arena = program_arena(program);
  EACH(const Occurrence, declaration, declarations) {
    Place place = declaration->place;
    const char *at = arena_printf(arena, "%s:%u", place.source->path, place_line(place));
    const Usage *usage = program_usage_at(program, step->name, place);
    Place line = source_line(place.source, place_line(place));
    bool shares_line = false;
    for (uint32_t offset = line.offset; offset < place_end(line); offset++) {
      const Occurrence *other = usage_at(usage, (Place){place.source, offset, 0});
      shares_line |= other && other->role == declaration->role && offset != place.offset;
    }
    at = shares_line ? arena_printf(arena, "%s:%u", at, place_column(place)) : at;
    diag_note(program_diagnostics(program), place, PICK_THIS_SYMBOL,
              select_describe(arena, declaration), select_option_text(arena, step, "at", at));
  }
}

static GPtrArray *first_of_each_symbol(Arena *arena, const GPtrArray *declarations) {
  GPtrArray *firsts = arena_list(arena);
  GHashTable *seen = arena_table(arena);
  EACH(Occurrence, declaration, declarations)
    if (!declaration->symbol || g_hash_table_add(seen, declaration->symbol))
      g_ptr_array_add(firsts, declaration);
  return firsts;
}

// Why a name that stands in code has no declaration that we could pick; NULL if we cannot tell.
static const Occurrence *explain_absence(Program *program, const char *name, const char **why) {
  EACH(const Occurrence, occurrence, program_usage(program, name, LANGUAGE_TABLEGEN)->occurrences) {
    if (occurrence->role == ROLE_DECLARATION)
      *why = "it is declared here, outside the files that may be changed";
    else if (occurrence->role == ROLE_LABEL)
      *why = "it is an operand label here, which only 'rename' and 'refs' take";
    else if (occurrence->role == ROLE_OTHER && occurrence->reason)
      *why = "it is a computed name; 'tdrefactor why' shows the tokens that make it";
    if (*why)
      return occurrence;
  }
  return NULL;
}

static void refuse_unknown(Program *program, const Step *step, const char *name) {
  Diagnostics *diagnostics = program_diagnostics(program);
  const Selector *selector = &step->selector;
  GString *wanted = arena_string(program_arena(program));
  if (selector->scope)
    g_string_append_printf(wanted, " in '%s'", selector->scope);
  if (selector->file)
    g_string_append_printf(wanted, " in '%s'", selector->file);
  diag_refuse(diagnostics, step->name_place, NOT_DECLARED,
              selector->kind ? kind_name(selector->kind) : "symbol", name, wanted->str);

  g_autoptr(GPtrArray) files =
      snapshot_find(program_snapshot(program), selector->file ? selector->file : "");
  if (selector->file && files->len == 0)
    diag_note(diagnostics, NOWHERE, NO_SUCH_PATH, selector->file);
  Selection anywhere = step->kind == STEP_RENAME
                           ? select_renamable(program, name, &(Selector){0})
                           : select_declarations(program, name, &(Selector){0});
  GPtrArray *elsewhere = first_of_each_symbol(program_arena(program), anywhere.declarations);
  list_choices(program, step, elsewhere);
  const char *why = NULL;
  const Occurrence *example = explain_absence(program, name, &why);
  if (example && elsewhere->len == 0)
    diag_note(diagnostics, example->place, WHY_NOT_DECLARED, why);
  else if (elsewhere->len == 0)
    suggest_names(program, name, files->len ? files : NULL);
}

// Top-level defms of one name make one family between them, as pseudos and their encodings do.
static bool is_same_family(Program *program, const SymbolGroup *group,
                           const Occurrence *declaration) {
  Place first = group_place(group);
  const Occurrence *own = occurrence_at(program, group->name, first);
  if (own->kind != KIND_DEFM || declaration->kind != KIND_DEFM || *own->scope ||
      *declaration->scope)
    return false;
  EACH(const TdSite, a, td_project_sites(program_td(program), first))
    EACH(const TdSite, b, td_project_sites(program_td(program), declaration->place))
      if (td_top_unit(a->unit) == td_top_unit(b->unit))
        return true;
  return false;
}

static GPtrArray *links_of_labels(Program *program, const char *name, const GPtrArray *labels) {
  GPtrArray *sources = arena_list(program_arena(program));
  EACH(const Occurrence, label, labels)
    if (label->role == ROLE_LABEL)
      list_add_once(sources, label->place.source);
  return sources->len ? labels_links(program, name, sources) : NULL;
}

// Each `SymbolGroup *`, with a declaration of each in `choices`.
static GPtrArray *groups_of(Program *program, const Step *step, const char *name,
                            Selection selection, GPtrArray *choices) {
  const GPtrArray *label_links = links_of_labels(program, name, selection.declarations);
  GPtrArray *groups = arena_list(program_arena(program));
  const GPtrArray *firsts = first_of_each_symbol(program_arena(program), selection.declarations);
  EACH(Occurrence, declaration, firsts) {
    bool is_taken = false;
    EACH(SymbolGroup, group, groups) {
      if (!is_taken && !label_links && is_same_family(program, group, declaration))
        group_add(program, group, (Anchor){declaration->place});
      is_taken = is_taken || ((group->links->len || group->anchors->len > 1) &&
                              group_anchor_for(program, group, declaration->place));
    }
    if (is_taken)
      continue;
    SymbolGroup *group = group_new(program, name, (Anchor){declaration->place});
    group->has_labels = group_follow(program, group, label_links);
    g_ptr_array_add(groups, group);
    if (firsts->len > 1 && firsts->len <= MOST_TIED_SYMBOLS && step->kind == STEP_RENAME) {
      embedded_prepare(program, groups);
      embedded_follow(program, group);
    }
    g_ptr_array_add(choices, declaration);
  }
  return groups;
}

GPtrArray *select_groups(Program *program, const Step *step, const char *name,
                         Selection selection) {
  return groups_of(program, step, name, selection, arena_list(program_arena(program)));
}

SymbolGroup *select_group(Program *program, const Step *step, const char *name,
                          Selection selection) {
  if (selection.declarations->len == 0) {
    refuse_unknown(program, step, name);
    return NULL;
  }
  GPtrArray *choices = arena_list(program_arena(program));
  const GPtrArray *groups = groups_of(program, step, name, selection, choices);
  if (groups->len == 1)
    return groups->pdata[0];
  diag_refuse(program_diagnostics(program), step->name_place, AMBIGUOUS_NAME, name, groups->len);
  list_choices(program, step, choices);
  return NULL;
}

static bool picks(Program *program, const SymbolGroup *group, const Selector *selector) {
  EACH(const Occurrence, declaration, select_renamable(program, group->name, selector).declarations)
    if (!group_anchor_for(program, group, declaration->place))
      return false;
  return true;
}

Selector select_pin(Program *program, const SymbolGroup *group) {
  Place place = group_place(group);
  const Occurrence *declaration = occurrence_at(program, group->name, place);
  Selector selector = {.file = place.source->path,
                       .scope = *declaration->scope ? declaration->scope : NULL,
                       .kind = declaration->kind};
  if (!picks(program, group, &selector))
    selector.line = place_line(place);
  if (!picks(program, group, &selector))
    selector.column = place_column(place);
  return selector;
}
