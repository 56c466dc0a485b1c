#include "refactor/sweep/order.h"

#include "base/parallel.h"
#include "base/paths.h"
#include "base/patterns.h"
#include "base/word-finder.h"
#include "base/words.h"
#include "cxx/shape.h"
#include "refactor/sweep/in-view.h"
#include "refactor/sweep/sites.h"

#include <string.h>

enum { MOST_NAMED = 3, NEARBY_TOKENS = 200 };

#define SEARCHES                                                                                   \
  "\\b(lower_bound|upper_bound|binary_search|equal_range|partition_point|is_sorted|bsearch)\\b"

typedef struct {
  Program *program;
  const Family *family;
  Verdicts *verdicts;
  Reach *reach;
  Tokens tokens;
} OrderPass;

static void append_names(GString *text, const GPtrArray *members, bool are_new) {
  for (guint i = 0; i < MIN(members->len, MOST_NAMED); i++) {
    const Member *member = members->pdata[i];
    g_string_append_printf(text, "%s'%s'", i ? ", " : "", are_new ? member->new : member->old);
  }
  if (members->len > MOST_NAMED)
    g_string_append_printf(text, " and %u more", members->len - MOST_NAMED);
}

// If only the other's new name swaps the two, it is that one's doing.
static bool is_to_blame(const Family *family, const Member *renamed, const Member *passed) {
  return order_swaps_alone(family, renamed, passed) || !order_swaps_alone(family, passed, renamed);
}

// A bound that moves passes many records, whose own renames may be harmless.
static unsigned step_of_bound(const Family *family, const Site *site, const GPtrArray *members) {
  const Member *bound = site ? site->member : NULL;
  EACH(const Member, member, bound && bound->step ? members : NULL)
    if ((member->before < bound->before) != (member->after < bound->after) &&
        is_to_blame(family, bound, member))
      return bound->step;
  return 0;
}

// The step of the first that is renamed, or else of any rename that passes one of them.
static unsigned step_behind(const Family *family, const GPtrArray *members, const Member *bound) {
  EACH(const Member, member, members)
    if (member->step)
      return member->step;
  if (bound->step)
    return bound->step;
  EACH(const Member, member, family->before)
    if (member->step && (member->before < bound->before) != (member->after < bound->after))
      return member->step;
  return 0;
}

static void report(const OrderPass *pass, const Site *site, const char *what, unsigned step) {
  verdicts_caveat(pass->verdicts, pass->tokens.items[site->word].place,
                  reason_new(pass->verdicts->arena, RANGE_CHANGES, what), step);
}

static bool is_within(const Site *low, const Site *high, const Member *member, bool is_after) {
  guint rank = is_after ? member->after : member->before;
  guint first = low ? (is_after ? low->member->after : low->member->before) : 0;
  guint last = high ? (is_after ? high->member->after : high->member->before) : G_MAXUINT;
  return rank >= first && rank <= last;
}

// Either bound may be NULL. Whether one is itself inside never changes, so all count as inclusive.
static void check_range(const OrderPass *pass, const Site *low, const Site *high) {
  Arena *arena = pass->verdicts->arena;
  GPtrArray *leaving = arena_list(arena);
  GPtrArray *entering = arena_list(arena);
  EACH(Member, member, pass->family->before)
    if (is_within(low, high, member, false) != is_within(low, high, member, true))
      g_ptr_array_add(is_within(low, high, member, false) ? leaving : entering, member);
  if (leaving->len + entering->len == 0)
    return;
  GString *what = arena_string(arena);
  append_names(what, leaving, false);
  g_string_append(what,
                  leaving->len ? (entering->len ? " would leave, and " : " would leave") : "");
  append_names(what, entering, true);
  g_string_append_printf(what, "%s %s", entering->len ? " would enter" : "",
                         low && high ? "this range" : "what lies on one side of this");
  g_ptr_array_extend(leaving, entering, NULL, NULL);
  const Site *site = low ? low : high;
  const Member *bound = high && high->member->step ? high->member : site->member;
  unsigned step = step_of_bound(pass->family, low, leaving);
  step = step ? step : step_of_bound(pass->family, high, leaving);
  report(pass, site, what->str, step ? step : step_behind(pass->family, leaving, bound));
}

static bool have_one_stem(const char *a, const char *b) {
  while (*a || *b) {
    if (g_ascii_isdigit(*a) && g_ascii_isdigit(*b)) {
      a += strspn(a, "0123456789");
      b += strspn(b, "0123456789");
    } else if (*a++ != *b++) {
      return false;
    }
  }
  return true;
}

// An offset that is not known goes as far as the bounds nearby, the series, or the next record.
static gint64 extent_of(const OrderPass *pass, const GPtrArray *sites, const Site *site) {
  const GPtrArray *members = pass->family->before;
  const Member *base = site->member;
  EACH(const Site, other, sites)
    if (other->member->before > base->before && ABS(other->word - site->word) < NEARBY_TOKENS &&
        (other->kind == SITE_UNTIL || other->kind == SITE_BEFORE || other->kind == SITE_AFTER ||
         (other->kind == SITE_OFFSET && other->word == site->first - 2)))
      return other->member->before - base->before;
  guint last = base->before + 1;
  while (last + 1 < members->len &&
         have_one_stem(base->old, ((const Member *)members->pdata[last + 1])->old))
    last++;
  return last - base->before;
}

static void check_offset(const OrderPass *pass, const GPtrArray *sites, const Site *site) {
  const Family *family = pass->family;
  const Member *base = site->member;
  EACH(const Site, other, sites)
    if (other->kind == SITE_OFFSET && other->first == site->word + 2 &&
        tokens_is(pass->tokens, site->word + 1, "-"))
      return;
  gint64 extent = site->amount ? site->amount : extent_of(pass, sites, site);
  for (gint64 offset = site->amount ? extent : 1; offset <= extent; offset++) {
    gint64 before = base->before + offset;
    gint64 after = base->after + offset;
    if (before < 0 || before >= family->before->len)
      return;
    Member *was = family->before->pdata[before];
    Member *is = after >= 0 && after < family->after->len ? family->after->pdata[after] : NULL;
    if (was == is)
      continue;
    GPtrArray *both = arena_list(pass->verdicts->arena);
    g_ptr_array_add(both, was);
    g_ptr_array_add(both, is ? is : was);
    report(pass, site,
           arena_printf(pass->verdicts->arena, "this %+d would no longer be '%s', but %s%s%s",
                        (int)offset, was->old, is ? "'" : "", is ? is->new : "none", is ? "'" : ""),
           step_behind(family, both, base));
    return;
  }
}

// Returns the index of the first site after the list.
static guint check_list(const OrderPass *pass, const GPtrArray *sites, guint first) {
  const Site *misfit = NULL;
  const Site *last = sites->pdata[first];
  const Member *rival = NULL;
  bool is_sorted = true;
  guint end = first + 1;
  for (; end < sites->len && ((const Site *)sites->pdata[end])->kind == SITE_ROW; end++) {
    const Site *next = sites->pdata[end];
    if (next->group < last->group ||
        (next->group > last->group && next->group > tokens_partner(pass->tokens, last->group)))
      break;
    if (next->group != last->group)
      continue;
    is_sorted &= last->member->before <= next->member->before;
    if (!misfit && last->member->after > next->member->after) {
      misfit = next;
      rival = last->member;
    }
    last = next;
  }
  if (is_sorted && misfit)
    report(pass, misfit,
           arena_printf(pass->verdicts->arena,
                        "this list would no longer be sorted: '%s' would come before '%s'",
                        misfit->member->new, rival->new),
           misfit->member->step ? misfit->member->step : rival->step);
  return end;
}

static bool is_lower(const Site *site) {
  return site->kind == SITE_FROM || site->kind == SITE_AFTER;
}
static bool is_bound(const Site *site) {
  return site->kind >= SITE_FROM && site->kind <= SITE_BEFORE;
}

static void check_sites(const OrderPass *pass, const GPtrArray *sites, bool is_searched) {
  for (guint i = 0; i < sites->len;) {
    const Site *site = sites->pdata[i];
    const Site *next = i + 1 < sites->len ? sites->pdata[i + 1] : NULL;
    if (site->kind == SITE_ROW) {
      i = is_searched ? check_list(pass, sites, i) : i + 1;
      continue;
    }
    // `x >= A && x <= B` and `x < A || x > B` are about the same range.
    bool is_pair = is_bound(site) && next && is_bound(next) && next->group == site->group &&
                   is_lower(next) != is_lower(site);
    bool is_rising = is_pair && site->member->before <= next->member->before;
    if (is_pair)
      check_range(pass, is_rising ? site : next, is_rising ? next : site);
    else if (is_bound(site))
      check_range(pass, is_lower(site) ? site : NULL, is_lower(site) ? NULL : site);
    else
      check_offset(pass, sites, site);
    i += 1 + is_pair;
  }
}

static bool means_member(const OrderPass *pass, InView **view, Arena *arena, const Site *site) {
  Place word = pass->tokens.items[site->word].place;
  const char *scope = site->member->scope;
  if (site->first < site->word && scope && *scope)
    return tokens_is(pass->tokens, site->word - 2, scope);
  if (TOKENS_IS_ANY(pass->tokens, site->first - 1, ".", "->") && site->kind != SITE_UNTIL)
    return false;
  if (!*view)
    *view = in_view_new(arena, pass->program, table_keys(arena, pass->family->by_spelling));
  const CxxSighting *sighting = cxx_outline_at(arena, word);
  return !sighting->kind && !in_view_explains(*view, pass->reach, sighting, false);
}

static void check_file(OrderPass *pass, const Source *source, InView **view, Arena *arena) {
  g_autoptr(Arena) scratch = arena_new();
  Tokens tokens = pass->tokens = tokens_of(scratch, source, LANGUAGE_CXX);
  bool is_searched = pattern_matches(SEARCHES, source->text);
  GPtrArray *sites = arena_list(scratch);
  EACH(const Place, place, word_places_among(scratch, source, pass->family->by_spelling)) {
    int word = tokens_index_at(tokens, place->offset);
    if (!tokens_is_word(tokens, word))
      continue;
    Site site = {g_hash_table_lookup(pass->family->by_spelling, place_intern(*place)),
                 .first = cxx_qualified_start(tokens, word), .word = word};
    if (is_searched ||
        site_may_be_at(source->text, tokens.items[site.first].place.offset, place_end(*place)))
      site_read(tokens, &site);
    if (site.kind && (is_searched || site.kind != SITE_ROW) &&
        means_member(pass, view, arena, &site))
      g_ptr_array_add(sites, arena_copy(scratch, &site, sizeof site));
  }
  check_sites(pass, sites, is_searched);
}

static bool overlap(const Member *a, const Member *b) {
  EACH(const char, name, a->set)
    if (g_ptr_array_find(b->set, name, NULL))
      return true;
  return false;
}

static bool counts_all_swaps(Program *program, const Family *family) {
  const LinkRow *row = family->row;
  Reach *reach = reach_of(program, family->origin);
  EACH(const char, path,
       row->code_word ? program_paths(program, row->code_word, LANGUAGE_CXX) : NULL)
    if (reach_owns_path(reach, path))
      return true;
  return !row->overlap;
}

static void report_renumbering(Program *program, const Family *family, Verdicts *verdicts) {
  bool counts_all = counts_all_swaps(program, family);
  EACH(const Member, member, family->before)
    EACH(const Member, other, member->origin.source ? family->before : NULL)
      if ((member->before < other->before) != (member->after < other->after) &&
          is_to_blame(family, member, other) && (counts_all || overlap(member, other))) {
        verdicts_caveat(verdicts, member->origin,
                        reason_new(verdicts->arena, RENUMBERS, family->row->numbers, member->new,
                                   member->after < other->after ? "before" : "after", other->new),
                        member->step);
        break;
      }
}

typedef struct {
  const Family *family;
  const WordFinder *finder;
  GHashTable *paths;
  GMutex lock;
} SiteSearch;

typedef struct {
  const char *text;
  bool is_searched, has_site;
} SiteHints;

static void note_word(const char *word, size_t offset, void *context) {
  SiteHints *hints = context;
  size_t start = offset;
  while (start > 0 && (is_word_char(hints->text[start - 1]) || hints->text[start - 1] == ':'))
    start--;
  hints->has_site = hints->has_site || hints->is_searched ||
                    site_may_be_at(hints->text, start, offset + strlen(word));
}

static void scan_file(const char *path, const char *text, size_t length, void *context) {
  SiteSearch *search = context;
  SiteHints hints = {text, pattern_matches(SEARCHES, text)};
  word_finder_each(search->finder, text, length, note_word, &hints);
  HOLD_LOCK(&search->lock);
  if (hints.has_site)
    g_hash_table_add(search->paths, (char *)path);
}

static void judge_family(Program *program, const Family *family, Verdicts *verdicts) {
  g_autoptr(Arena) arena = arena_new();
  Snapshot *snapshot = program_snapshot(program);
  OrderPass pass = {program, family, verdicts, reach_of(program, family->origin)};
  GPtrArray *paths = arena_list(arena);
  EACH(char, path, snapshot_files_in(snapshot, LANGUAGE_CXX))
    if (!path_is_test_input(path) &&
        (reach_is_private(pass.reach) ? reach_owns_path(pass.reach, path)
                                      : reach_has_code(pass.reach, path)))
      g_ptr_array_add(paths, path);
  SiteSearch search = {family, word_finder_new(arena, table_keys(arena, family->by_spelling), 0),
                       arena_table(arena)};
  snapshot_scan(snapshot, "Looking for ranges", paths, scan_file, &search);
  InView *view = NULL;
  EACH(const char, path, table_keys(arena, search.paths))
    if (snapshot_read(snapshot, path))
      check_file(&pass, snapshot_read(snapshot, path), &view, arena);
}

void order_judge(Program *program, const GPtrArray *families, Verdicts *verdicts) {
  EACH(const Family, family, families) {
    if (family->row && family->row->numbers)
      report_renumbering(program, family, verdicts);
    judge_family(program, family, verdicts);
  }
}
