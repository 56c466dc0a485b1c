#include "verify/roots.h"

#include "base/paths.h"
#include "base/patterns.h"
#include "base/words.h"
#include "verify/coverage.h"
#include "verify/mentions.h"

// A changed file that declares the intrinsics of some targets, and no generic ones.
typedef struct {
  GPtrArray *prefixes;
  GHashTable *declared; // The names that it declares on either side.
} IntrinsicFile;

typedef struct {
  Arena *arena;
  RootChoice choice;
  Diagnostics *diagnostics;
  const GPtrArray *changed, *built;
  GHashTable *changes; // Path -> IntrinsicFile; NULL for any other change.
} Chooser;

static IntrinsicFile *as_intrinsic_file(const Chooser *chooser, const char *path) {
  Arena *arena = chooser->arena;
  IntrinsicFile *file = ARENA_KEEP(arena, IntrinsicFile, .prefixes = arena_list(arena));
  GPtrArray *names = arena_list(arena);
  GPtrArray *leads = arena_list(arena);
  for (Side side = BEFORE; side < SIDE_COUNT && language_of(path) == LANGUAGE_TABLEGEN; side++) {
    const Source *source = snapshot_read(chooser->choice.snapshots[side], path);
    if (!source)
      return NULL;
    EACH_MATCH(prefix, "\\bTargetPrefix\\s*=\\s*\"(\\w+)\"", source->text)
      list_add_once(file->prefixes, intern_string(match_text(arena, &prefix, 1)));
    EACH_MATCH(
        name,
        "^[ \\t]*(?:class|multiclass|def(?=\\s+int_)|(?<![ \\t])def(?:var|set \\S+)?)\\s+(\\w+)",
        source->text)
      g_ptr_array_add(names, match_text(arena, &name, 1));
    EACH_MATCH(lead, "\\bdefm? +int_([^\\W_]+)", source->text)
      list_add_once(leads, intern_string(match_text(arena, &lead, 1)));
  }
  // The prefix may be set by a class of another file.
  file->prefixes = file->prefixes->len == 0 && leads->len == 1 ? leads : file->prefixes;
  file->declared = words_set(arena, names);
  return file->prefixes->len && path_ends_with(path_folder(path), "IR") ? file : NULL;
}

static bool names_prefix(const char *text, const char *lead, const IntrinsicFile *file,
                         const char *tail) {
  EACH(const char, prefix, file->prefixes) {
    g_autofree char *start = g_strconcat(lead, prefix, tail, NULL);
    if (strstr(text, start))
      return true;
  }
  return false;
}

// Every target includes the intrinsics of all others, and a change to those only renumbers its own.
static bool is_foreign(const Chooser *chooser, const TdRootOutline *root, const char *path) {
  const IntrinsicFile *file = g_hash_table_lookup(chooser->changes, path);
  const char *folder = path_folder(root->spec.path);
  if (!file || path_is_under(path, folder))
    return false;
  g_autoptr(Arena) scratch = arena_new();
  EACH(const char, prefix, file->prefixes)
    if (!g_ascii_strcasecmp(prefix, path_base(folder)))
      return false;
  EACH(const Source, source, root->sources) {
    bool is_kin = path_folder(source->path) == path_folder(path) &&
                  (names_prefix(source->text, "\"", file, "\"") ||
                   names_prefix(source->text, "def int_", file, "_"));
    if (!is_kin &&
        (word_places_among(scratch, source, file->declared)->len ||
         (path_is_under(source->path, folder) && names_prefix(source->text, "int_", file, "_"))))
      return false;
  }
  EACH(const char, other, snapshot_files_in(chooser->choice.snapshots[AFTER], LANGUAGE_CXX)) {
    const Source *source = mentions_count_in(other, folder)
                               ? snapshot_read(chooser->choice.snapshots[AFTER], other)
                               : NULL;
    if (source && names_prefix(source->text, "Intrinsic::", file, "_"))
      return false;
  }
  return true;
}

typedef enum { UNAFFECTED, BY_FOREIGN_INTRINSICS, BY_CXX, AFFECTED } Effect;

static bool has_changed_cmake(const Chooser *chooser, const char *root) {
  return g_hash_table_contains(chooser->changes, path_join(path_folder(root), CMAKE_FILE));
}

static Effect effect_on(const Chooser *chooser, const TdRootOutline *root) {
  Effect effect = UNAFFECTED;
  EACH(const Source, source, root->sources)
    if (effect < AFFECTED && g_hash_table_contains(chooser->changes, source->path))
      effect = is_foreign(chooser, root, source->path) ? BY_FOREIGN_INTRINSICS : AFFECTED;
  bool has_cxx = false;
  EACH(const char, path, chooser->changed)
    has_cxx |= mentions_count_in(path, path_folder(root->spec.path));
  return has_cxx && effect < BY_CXX && recipes_guess(chooser->arena, root->sources)->len ? BY_CXX
                                                                                         : effect;
}

static GPtrArray *recipes_for(const Chooser *chooser, Side side, const TdRootOutline *root,
                              GPtrArray *siblings) {
  const char *path = root->spec.path;
  GPtrArray *written =
      recipes_written(chooser->arena, chooser->choice.snapshots[side],
                      &chooser->choice.settings->links->conventions, path, siblings);
  GPtrArray *built = arena_list(chooser->arena);
  // A build folder is of one side only.
  EACH(Recipe, recipe, has_changed_cmake(chooser, path) ? NULL : chooser->built)
    if (recipe->root == path)
      g_ptr_array_add(built, recipe);
  return built->len ? built : written->len ? written : recipes_guess(chooser->arena, root->sources);
}

static bool are_same_recipes(const GPtrArray *first, const GPtrArray *second) {
  for (guint i = 0; first->len == second->len && i < first->len; i++) {
    const GPtrArray *a = ((const Recipe *)first->pdata[i])->arguments;
    const GPtrArray *b = ((const Recipe *)second->pdata[i])->arguments;
    if (a->len != b->len || memcmp(a->pdata, b->pdata, a->len * sizeof(void *)) != 0)
      return false;
  }
  return first->len == second->len;
}

static ChosenRoot *describe(const Chooser *chooser, const TdRootOutline *after) {
  Arena *arena = chooser->arena;
  Snapshot *base = chooser->choice.snapshots[BEFORE];
  ChosenRoot *root = ARENA_KEEP(arena, ChosenRoot, .path = after->spec.path, .is_primary = true);
  root->outlines[AFTER] = after;
  TdRootSpec old = after->spec;
  old.path = snapshot_model(chooser->choice.snapshots[AFTER], base, old.path);
  root->outlines[BEFORE] = snapshot_read(base, old.path) ? td_outline_root(arena, base, old) : NULL;
  GPtrArray *siblings = arena_list(arena);
  root->recipes[AFTER] = recipes_for(chooser, AFTER, after, siblings);
  root->recipes[BEFORE] = root->outlines[BEFORE]
                              ? recipes_for(chooser, BEFORE, root->outlines[BEFORE], NULL)
                              : arena_list(arena);
  EACH(const Source, source, after->sources)
    root->is_primary &= !g_ptr_array_find(siblings, source->path, NULL);
  return root;
}

static void report_unverified(const Chooser *chooser, const char *path) {
  diag_invalid(chooser->diagnostics, NOWHERE, ROOT_NOT_VERIFIED, path,
               "no build names a back end for it, and it has no target or table");
  diag_note(chooser->diagnostics, NOWHERE, HOW_TO_NAME_BACK_END);
}

static GPtrArray *choose_named(const Chooser *chooser, const GPtrArray *specs) {
  GPtrArray *roots = arena_list(chooser->arena);
  EACH(const char, path, chooser->choice.named) {
    TdRootSpec spec = {path, arena_list(chooser->arena)};
    EACH(const TdRootSpec, known, specs)
      EACH(const char, folder, known->path == path ? known->folders : NULL)
        list_add_once((GPtrArray *)spec.folders, folder);
    EACH(const char, folder, chooser->choice.settings->folders)
      list_add_once((GPtrArray *)spec.folders, folder);
    ChosenRoot *root =
        describe(chooser, td_outline_root(chooser->arena, chooser->choice.snapshots[AFTER], spec));
    if (root->recipes[AFTER]->len)
      g_ptr_array_add(roots, root);
    else
      report_unverified(chooser, path);
  }
  return roots;
}

static bool has_deletions(const Chooser *chooser) {
  EACH(const char, path, chooser->changed)
    if (language_of(path) == LANGUAGE_TABLEGEN &&
        !snapshot_read(chooser->choice.snapshots[AFTER], path))
      return true;
  return false;
}

// Each changed file must be read by some run, if only as another target's intrinsics.
static void cover_gaps(const Chooser *chooser, GPtrArray *roots, GPtrArray *foreign) {
  EACH(const char, path, coverage_gaps(chooser->arena, &chooser->choice, chooser->changed, roots)) {
    ChosenRoot *smallest = NULL;
    EACH(ChosenRoot, root, foreign)
      if (td_outline_holds(root->outlines[AFTER], path) &&
          (!smallest ||
           root->outlines[AFTER]->sources->len < smallest->outlines[AFTER]->sources->len))
        smallest = root;
    if (!smallest) {
      report_unverified(chooser, path);
    } else if (list_add_once(roots, smallest)) {
      smallest->recipes[BEFORE] = smallest->recipes[AFTER] = arena_list(chooser->arena);
      g_ptr_array_add(smallest->recipes[AFTER],
                      recipe_that_only_reads(chooser->arena, smallest->path));
    }
  }
  unsigned count = 0;
  EACH(const ChosenRoot, root, foreign)
    count += !g_ptr_array_find(roots, root, NULL);
  if (count)
    diag_note(chooser->diagnostics, NOWHERE, ROOTS_PASSED_OVER, count,
              count == 1 ? " includes" : "s include", count == 1 ? "s" : "");
}

static GPtrArray *choose_found(const Chooser *chooser, const GPtrArray *specs) {
  const RootChoice *choice = &chooser->choice;
  GPtrArray *roots = arena_list(chooser->arena);
  bool may_lack_include = has_deletions(chooser);
  GPtrArray *foreign = arena_list(chooser->arena);
  const LinkConventions *conventions = &choice->settings->links->conventions;
  TdRootSearch search = {.roots = specs,
                         .folders = choice->settings->folders,
                         .functions = conventions->cmake_functions};
  EACH(const TdRootOutline, outline,
       td_outline_roots(chooser->arena, choice->snapshots[AFTER], &search,
                        arena_table(chooser->arena))) {
    const char *path = outline->spec.path;
    Effect effect = choice->is_all ? AFFECTED : effect_on(chooser, outline);
    // A test is a root only if a build says so.
    bool is_loose_test =
        path_is_test(path) &&
        !recipes_written(chooser->arena, choice->snapshots[AFTER], conventions, path, NULL)->len;
    if (is_loose_test ||
        (effect == UNAFFECTED && !may_lack_include && !has_changed_cmake(chooser, path)))
      continue;
    ChosenRoot *root = describe(chooser, outline);
    if (!root->outlines[BEFORE] || !are_same_recipes(root->recipes[BEFORE], root->recipes[AFTER]) ||
        root->outlines[BEFORE]->sources->len != outline->sources->len)
      effect = AFFECTED;
    root->is_only_by_cxx = effect == BY_CXX;
    if (root->recipes[AFTER]->len == 0)
      continue;
    if (effect == BY_FOREIGN_INTRINSICS)
      g_ptr_array_add(foreign, root);
    if (effect == AFFECTED || (effect == BY_CXX && root->is_primary))
      g_ptr_array_add(roots, root);
  }
  cover_gaps(chooser, roots, foreign);
  return roots;
}

static int compare_roots(const void *a, const void *b) {
  return strcmp((*(ChosenRoot *const *)a)->path, (*(ChosenRoot *const *)b)->path);
}

GPtrArray *roots_choose(Arena *arena, RootChoice choice, Diagnostics *diagnostics) {
  Snapshot *after = choice.snapshots[AFTER];
  const char *build = choice.settings->build;
  Chooser chooser = {arena,
                     choice,
                     diagnostics,
                     snapshot_differences(choice.snapshots[BEFORE], after),
                     build ? recipes_of_build(arena, snapshot_tree(after), build) : NULL,
                     arena_table(arena)};
  EACH(char, path, chooser.changed)
    g_hash_table_insert(chooser.changes, path, as_intrinsic_file(&chooser, path));
  GPtrArray *specs = settings_roots(arena, after, choice.settings, diagnostics);
  EACH(const Recipe, recipe, chooser.built)
    if (snapshot_has(after, recipe->root))
      g_ptr_array_add(specs, ARENA_KEEP(arena, TdRootSpec, .path = recipe->root));
  GPtrArray *roots = choice.named && choice.named->len       ? choose_named(&chooser, specs)
                     : choice.is_all || chooser.changed->len ? choose_found(&chooser, specs)
                                                             : arena_list(arena);
  if (!choice.named || choice.named->len == 0)
    coverage_check_builds(arena, &choice, chooser.changed, diagnostics);
  g_ptr_array_sort(roots, compare_roots);
  return roots;
}
