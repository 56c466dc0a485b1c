// A change that renames the uses and leaves out the declaration.
//   -  BuildMI(MBB, X86::MOVZX32_NOREXrr8);
//   +  BuildMI(MBB, X86::MOVZX32rr8_NOREX);  // The def still has the old name.
// A new name may come from anywhere, so it counts only where the old one is the tree's own.

#include "check/half-done.h"

#include "base/paths.h"
#include "base/patterns.h"
#include "check/elsewhere.h"
#include "check/hand-written.h"
#include "check/swaps.h"
#include "links/bind.h"
#include "refactor/follow/generated.h"

#include <string.h>

enum { SHORTEST_TELLING_WORD = 4 };

static void report(const TreeChange *change, const Swap *swap, Place use, Place origin) {
  problems_add(change->arena, change->problems,
               (Problem){PROBLEM_HALF_DONE, use, swap->new,
                         arena_printf(change->arena,
                                      "nothing declares '%s': this change renames the use, and "
                                      "%s still has '%s'",
                                      swap->new, origin.source->path, swap->old),
                         .origin = origin});
}

static bool are_alike(Arena *arena, const Swap *swap) {
  GPtrArray *old = swaps_words_of(arena, swap->old);
  const GPtrArray *new = swaps_words_of(arena, swap->new);
  guint shared = 0;
  EACH(const char, word, new)
    if (g_ptr_array_find(old, word, NULL))
      shared += strlen(word) >= SHORTEST_TELLING_WORD ? new->len : !g_str_has_suffix(word, "et");
  return 2 * shared >= new->len;
}

// Its new name stands in for what a rename would have taken away.
static const Vanished *as_renamed(Arena *arena, const Swap *swap, const CxxSighting *declaration) {
  return ARENA_KEEP(arena, Vanished, .name = swap->new, .kind = declaration->kind,
                    .scope = intern_string(cxx_scope_tail(declaration->scope)),
                    .place = declaration->place, .home = declaration->home);
}

static bool is_plain_declaration(const TreeChange *change, const CxxSighting *sighting) {
  return sighting->role == ROLE_UNDECLARED && cxx_declares_nonlocal(sighting) &&
         !sighting->qualifier && !sighting->overrides && sighting->kind != KIND_NAMESPACE &&
         program_owns(change->after, sighting->place) &&
         !strstr(sighting->place.source->text, "##");
}

static bool is_declared(const TreeChange *change, const char *name) {
  EACH(const CxxSighting, sighting, cxx_index_sightings(program_cxx(change->after), name))
    if (is_plain_declaration(change, sighting))
      return true;
  return false;
}

static void check_code(const TreeChange *change, const Swap *swap) {
  Arena *arena = change->arena;
  const CxxSighting *use = cxx_outline_at(arena, swap->after);
  // A generator that no row describes may declare it, as for a rewrite pattern.
  EACH(const RootSummary, summary, use->qualifier ? NULL : change->summaries)
    if (g_hash_table_contains(summary->record_named, swap->new))
      return;
  EACH(const CxxSighting, declaration,
       are_alike(arena, swap) ? cxx_index_sightings(program_cxx(change->after), swap->old) : NULL)
    if (is_plain_declaration(change, declaration) &&
        half_done_dangles(change, as_renamed(arena, swap, declaration), use)) {
      report(change, swap, swap->after, declaration->place);
      return;
    }
}

static const CxxSighting *plain_declaration_at(const TreeChange *change, const char *name,
                                               Place former) {
  EACH(const CxxSighting, sighting, cxx_index_sightings(program_cxx(change->after), name))
    if (sighting->place.source->path == former.source->path &&
        place_line(sighting->place) == delta_new_line(change->delta, former) &&
        is_plain_declaration(change, sighting))
      return sighting;
  return NULL;
}

// The declaration that the string's old word meant, if the tree still has it.
static const CxxSighting *formerly_meant(const TreeChange *change, const Swap *swap,
                                         const LinkRow *row) {
  GPtrArray *names = arena_list(change->arena);
  GPtrArray *sources = arena_list(change->arena);
  g_ptr_array_add(names, (char *)swap->old);
  g_ptr_array_add(sources, (Source *)snapshot_read(program_snapshot(change->before),
                                                   swap->before.source->path));
  fragments_gather_in(change->before, names, sources);
  EACH(const Fragment, former, fragments_of(change->before, swap->old))
    EACH(const Binding, binding,
         former->row == row && !place_compare(former->place, swap->before)
             ? bind_fragment(change->before, former)
             : NULL)
      EACH(const Place, place,
           binding->is_certain || binding->is_likely ? binding->declarations : NULL) {
        const CxxSighting *declaration = plain_declaration_at(change, swap->old, *place);
        if (declaration)
          return declaration;
      }
  return NULL;
}

static void check_string(const TreeChange *change, const Swap *swap) {
  EACH(const Fragment, fragment, fragments_of(change->after, swap->new)) {
    if (place_compare(fragment->place, swap->after) ||
        !half_done_string_dangles(change, &(Vanished){.name = swap->new}, fragment))
      continue;
    const CxxSighting *declaration = formerly_meant(change, swap, fragment->row);
    if (declaration)
      report(change, swap, swap->after, declaration->place);
  }
}

// Whether a file beside the root has a word that the swap takes away, or else the old name.
static bool has_lost_word(Arena *arena, const TdRootOutline *root, const Swap *swap) {
  GPtrArray *kept = swaps_words_of(arena, swap->new);
  GPtrArray *lost = arena_list(arena);
  EACH(char, word, swaps_words_of(arena, swap->old))
    if (!g_ptr_array_find(kept, word, NULL))
      g_ptr_array_add(lost, word);
  if (lost->len == 0)
    g_ptr_array_add(lost, (char *)swap->old);
  EACH(const char, word, lost)
    EACH(const Source, source, root->sources)
      if (path_folder(source->path) == path_folder(root->spec.path) &&
          strcasestr(source->text, word))
        return true;
  return false;
}

static void add_roots(const TreeChange *change, const Swap *swap, GPtrArray *roots) {
  const char *path = swap->after.source->path;
  const GPtrArray *folders = elsewhere_generated_folders(change->arena, change->after, path);
  EACH(TdRootOutline, root, td_project_outlines(program_td(change->after))) {
    const char *own = path_folder(root->spec.path);
    bool is_included = false;
    EACH(const char, folder, folders)
      is_included |= path_ends_with(own, folder);
    bool is_known = path_is_test(root->spec.path);
    EACH(const RootSummary, summary, change->summaries)
      is_known |= summary->root->path == root->spec.path;
    if (!is_known &&
        (path_is_under(path, own) || (is_included && has_lost_word(change->arena, root, swap))))
      list_add_once(roots, root);
  }
}

// tblgen makes tuples, classes and indices of several records, as `Q0_Q1`, which no row spells.
static bool may_be_joined(const RootSummary *summary, const char *name) {
  const char *first = strchr(name, '_');
  if (!first || !g_hash_table_contains(summary->record_named, intern(name, (size_t)(first - name))))
    return false;
  for (const char *start = first; start; start = strchr(start + 1, '_'))
    for (size_t length = strlen(start + 1); length; length--)
      if (g_hash_table_contains(summary->record_named, intern(start + 1, length)))
        return true;
  return false;
}

static void add_derived(const TreeChange *change, const RootSummary *summary,
                        const Spelling *spelling, const Swap *swap, GPtrArray *derived) {
  const RecordSummary *record = g_hash_table_lookup(summary->record_named, spelling->record);
  if (!record || !glob_matches(template_glob(spelling->template), swap->new) ||
      summary_spelling(summary, spelling->scope, swap->new) || may_be_joined(summary, swap->new))
    return;
  Derived lacking = {.row = spelling->row,
                     .home = summary->home,
                     .old = swap->new,
                     .new = swap->old,
                     .scopes = spelling->scope ? arena_list(change->arena) : NULL,
                     .record = spelling->record,
                     .origin = *(const Place *)record->statements->pdata[0],
                     .is_leftover = true};
  lacking.is_shared = !path_is_under(lacking.origin.source->path, lacking.home->folder);
  if (spelling->scope)
    g_ptr_array_add(lacking.scopes, (char *)spelling->scope);
  if (program_owns(change->after, lacking.origin))
    g_ptr_array_extend(derived, derived_in_hosts(change->after, lacking), NULL, NULL);
}

// Each new name is sought as if it were generated in the way that the old one is.
static void check_generated(const TreeChange *change, const GPtrArray *swaps) {
  Arena *arena = change->arena;
  GHashTable *by_old = arena_string_table(arena);
  // A macro of the includer may have put `OPT_` before both.
  EACH(const Swap, swap, swaps)
    for (size_t at = 0; at == 0 || (swap->old[at] && swap->old[at - 1] == swap->new[at - 1]); at++)
      if (at == 0 || swap->old[at - 1] == '_')
        g_ptr_array_add(table_list(arena, by_old, intern_string(swap->old + at)),
                        ARENA_KEEP(arena, Swap, intern_string(swap->old + at),
                                   intern_string(swap->new + at), swap->before, swap->after));
  GPtrArray *derived = arena_list(arena);
  EACH(const RootSummary, summary, change->summaries)
    EACH(const Spelling, spelling, summary->spellings)
      EACH(const Swap, swap,
           spelling->row->kind <= LINK_MEMBER ? g_hash_table_lookup(by_old, spelling->text) : NULL)
        add_derived(change, summary, spelling, swap, derived);
  Verdicts verdicts = verdicts_new(arena, diagnostics_new(arena));
  generated_follow(change->after, derived, NULL, &verdicts);
  GHashTable *by_spelling = derived_by_spelling(arena, derived);
  EACH(const Finding, finding, verdicts.findings)
    EACH(const Swap, swap, finding->text ? g_hash_table_lookup(by_old, finding->text) : NULL) {
      const char *path = swap->after.source->path;
      const GPtrArray *alike = g_hash_table_lookup(by_spelling, swap->new);
      if (alike && !place_compare(finding->place, swap->after) &&
          !hand_written_may_be(change->after, swap->new, swap->after) &&
          !elsewhere_in_generated_code(change->after, path, swap->new) &&
          !elsewhere_in_outside_header(change->after, path, swap->new))
        report(change, swap, swap->after, ((const Derived *)alike->pdata[0])->origin);
    }
}

static GPtrArray *not_generated(const TreeChange *change, const GPtrArray *swaps) {
  GHashTable *names = arena_string_table(change->arena);
  EACH(const Swap, swap, swaps)
    g_hash_table_add(names, (char *)swap->new);
  EACH(const RootSummary, summary, change->summaries)
    EACH(const Spelling, spelling, summary->spellings)
      if (spelling->row->kind <= LINK_MEMBER && g_hash_table_contains(names, spelling->text) &&
          (!spelling->row->outputs || home_hosts(change->after, summary->home, spelling->row)->len))
        g_hash_table_remove(names, spelling->text);
  GPtrArray *left = arena_list(change->arena);
  EACH(Swap, swap, swaps)
    if (g_hash_table_contains(names, swap->new))
      g_ptr_array_add(left, swap);
  return left;
}

void half_done_premature(const TreeChange *change, const GPtrArray *all) {
  Arena *arena = change->arena;
  if (all->len == 0)
    return;
  const GPtrArray *swaps = swaps_unknown_to(change->before, not_generated(change, all));
  GPtrArray *roots = arena_list(arena);
  EACH(const Swap, swap, swaps)
    if (!place_is_tablegen(swap->after))
      add_roots(change, swap, roots);
  g_ptr_array_extend(change->summaries,
                     summaries_of(change->after, td_project_bind(program_td(change->after), roots),
                                  (SummaryQuery){1U << LINK_GENERATED | 1U << LINK_MEMBER}),
                     NULL, NULL);
  GPtrArray *in_cxx = arena_list(arena);
  GPtrArray *in_strings = arena_list(arena);
  GPtrArray *names = arena_list(arena);
  GPtrArray *sources = arena_list(arena);
  EACH(Swap, swap, not_generated(change, swaps)) {
    program_expect(change->after, swap->old);
    program_expect(change->after, swap->new);
    g_ptr_array_add(place_is_tablegen(swap->after) ? in_strings : in_cxx, swap);
  }
  for (guint i = in_strings->len; i-- > 0;)
    if (!is_declared(change, ((const Swap *)in_strings->pdata[i])->old))
      g_ptr_array_remove_index_fast(in_strings, i);
  EACH(const Swap, swap, in_strings) {
    list_add_once(names, swap->new);
    list_add_once(sources,
                  snapshot_read(program_snapshot(change->after), swap->after.source->path));
  }
  if (names->len)
    fragments_gather_in(change->after, names, sources);
  EACH(const Swap, swap, in_strings)
    check_string(change, swap);
  EACH(const Swap, swap, in_cxx)
    check_code(change, swap);
  if (in_cxx->len)
    check_generated(change, in_cxx);
}
