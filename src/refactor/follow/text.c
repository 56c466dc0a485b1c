// Names in tests, documents and strings, where the text around a word says what it is.
//   %0:gpr = COPY $r0                            in a MIR test, `gpr` is the register class `GPR`

#include "refactor/follow/passes.h"

#include "base/name-parts.h"
#include "base/parallel.h"
#include "base/paths.h"
#include "base/word-finder.h"
#include "base/words.h"
#include "links/enclosure.h"
#include "links/owners.h"
#include "refactor/follow/sorted-lines.h"

#include <string.h>

typedef struct {
  const char *path;
  uint32_t offset;
  const Derived *derived;
  const LinkContext *context;
  Ownership ownership;
} TextMatch;

typedef struct {
  Program *program;
  const Owners *owners;
  GHashTable *by_first_word;
  GPtrArray *glued; // Lists of the `Derived *` of one spelling that may stand within a word.
  GPtrArray *homes;
  GHashTable *open_paths; // Those with a spelling that counts in any target's test.
  Arena *arena;           // Guarded by `lock`, like `hits`.
  GPtrArray *hits;
  GMutex lock;
} Scan;

// What has been worked out for the file that is being read.
typedef struct {
  const Scan *scan;
  ContextFile in;
  const LinkHome *home;
  Ownership ownership;
  bool is_mixed;
} File;

static bool has_scope_in_line(const File *file, const Derived *derived, const char *at) {
  const char *start = context_line_start(&file->in, at);
  const char *end = at + strcspn(at, "\r\n");
  EACH(const char, scope, derived->scopes)
    if (memmem(start, (size_t)(end - start), scope, strlen(scope)))
      return true;
  return !derived->scopes;
}

// Sets the first context that fits, and for one with `within` the ownership.
static void find_context(File *file, TextMatch *hit) {
  static const Ownership ownerships[] = {[ENCLOSED_BY_SCOPE] = OWNED,
                                         [ENCLOSED_BY_OTHER] = OWNED_BY_OTHER,
                                         [ENCLOSED_BY_UNKNOWN] = OWNER_UNKNOWN};
  const Derived *derived = hit->derived;
  const char *at = file->in.text + hit->offset;
  EACH(const LinkContext, context, derived->row->contexts) {
    if ((!context->within && !has_scope_in_line(file, derived, at)) ||
        !context_fits(&file->in, context, at, strlen(derived->old)))
      continue;
    Enclosure enclosure = context->within ? enclosure_of(&file->in, context->within, at,
                                                         derived->scopes, derived->home->folder)
                                          : ENCLOSED_BY_SCOPE;
    if (enclosure) {
      hit->context = context;
      hit->ownership = ownerships[enclosure];
      return;
    }
  }
}

static bool goes_by_target(const Derived *derived, const LinkContext *context) {
  return context->owner == OWNER_TARGET && (!derived->is_shared || context->in_code);
}

static void find_ownership(File *file, const LinkHome *home) {
  if (file->home == home)
    return;
  const Owners *owners = file->scan->owners;
  file->home = home;
  file->is_mixed = false;
  file->ownership =
      path_is_test(file->in.path)
          ? owners_by_triples(owners, home, file->in.text, file->in.length, &file->is_mixed)
          : OWNER_UNKNOWN;
  if (file->ownership == OWNER_UNKNOWN && !file->is_mixed)
    file->ownership = owners_by_path(owners, home, file->in.path);
}

static Ownership ownership_at(File *file, const TextMatch *hit) {
  const Owners *owners = file->scan->owners;
  const LinkHome *home = hit->derived->home;
  if (hit->context->owner == OWNER_TOOL)
    return owners_by_command(owners, home, file->in.path, file->in.text, hit->offset);
  if (!goes_by_target(hit->derived, hit->context))
    return hit->ownership;
  find_ownership(file, home);
  const char *start = context_line_start(&file->in, file->in.text + hit->offset);
  return file->is_mixed ? owners_by_triples(owners, home, start, strcspn(start, "\r\n"), &(bool){0})
                        : file->ownership;
}

static bool stands_at(const File *file, const char *at, const char *spelling) {
  return g_str_has_prefix(at, spelling) &&
         word_stands_alone(file->in.text, (size_t)(at - file->in.text), strlen(spelling));
}

static bool is_glued_at(const File *file, const char *at, const LinkRow *row,
                        const char *spelling) {
  EACH(const LinkContext, context, g_str_has_prefix(at, spelling) ? row->contexts : NULL)
    if (!is_word_char(at[strlen(spelling)]) ||
        context_fits(&file->in, context, at, strlen(spelling)))
      return true;
  return false;
}

// `llvm.a.b.mask` may be another intrinsic than `llvm.a.b`.
static bool is_longest_at(const File *file, const char *at, const Derived *derived) {
  EACH(const char, longer, derived->longer) {
    size_t head =
        g_str_has_prefix(longer, derived->old) ? 0 : strlen(longer) - strlen(derived->old);
    if (derived->row->is_glued ? head <= (size_t)(at - file->in.text) &&
                                     is_glued_at(file, at - head, derived->row, longer)
                               : stands_at(file, at, longer))
      return false;
  }
  return true;
}

static void try_word(Scan *scan, File *file, const char *at, const GPtrArray *candidates) {
  TextMatch best = {.ownership = OWNED_BY_OTHER};
  EACH(const Derived, derived, candidates) {
    if (strncmp(at, derived->old, strlen(derived->old)) != 0 ||
        !(derived->row->is_glued || stands_at(file, at, derived->old)) ||
        !is_longest_at(file, at, derived))
      continue;
    TextMatch hit = {file->in.path, (uint32_t)(at - file->in.text), derived};
    find_context(file, &hit);
    if (!hit.context)
      continue;
    hit.ownership = ownership_at(file, &hit);
    // The sweep must know of another tool's flag. Another target's test is outside its reach.
    bool is_telling = hit.ownership != OWNED_BY_OTHER ||
                      (!best.derived && (hit.context->owner == OWNER_TOOL || hit.context->within));
    bool is_longer =
        hit.ownership == OWNED && best.derived && strlen(derived->old) > strlen(best.derived->old);
    if ((best.ownership != OWNED && is_telling) || is_longer)
      best = hit;
  }
  if (!best.derived)
    return;
  HOLD_LOCK(&scan->lock);
  g_ptr_array_add(scan->hits, arena_copy(scan->arena, &best, sizeof best));
}

// A target's `r4` is in thousands of tests of other targets.
static bool is_all_others(File *file) {
  if (g_hash_table_contains(file->scan->open_paths, file->in.path))
    return false;
  EACH(const LinkHome, home, file->scan->homes) {
    if (owners_by_path(file->scan->owners, home, file->in.path) == OWNED_BY_OTHER &&
        !owners_may_name(file->scan->owners, home, file->in.text, file->in.length))
      continue;
    find_ownership(file, home);
    if (file->is_mixed || file->ownership != OWNED_BY_OTHER)
      return false;
  }
  return true;
}

static void scan_file(const char *path, const char *text, size_t length, void *context) {
  Scan *scan = context;
  g_autoptr(GHashTable) admitted = g_hash_table_new(NULL, NULL);
  g_autoptr(GString) word = g_string_new("");
  File file = {scan, {path, text, length, admitted}};
  // A rule file has old names on purpose.
  if (is_all_others(&file) || rule_is_in(path, text))
    return;
  EACH(const GPtrArray, alike, scan->glued)
    for (const char *at = text; (at = strstr(at, ((const Derived *)alike->pdata[0])->old)); at++)
      try_word(scan, &file, at, alike);
  for (size_t start = 0, end = 0; end < length; start = ++end) {
    while (is_word_char(text[end]))
      end++;
    const GPtrArray *candidates =
        end > start ? g_hash_table_lookup(scan->by_first_word,
                                          g_string_append_len(g_string_truncate(word, 0),
                                                              text + start, (gssize)(end - start))
                                              ->str)
                    : NULL;
    if (candidates)
      try_word(scan, &file, text + start, candidates);
  }
  g_clear_pointer(&file.in.ir, ir_cursor_free);
}

// Whether no TableGen outside the root's folder has the token that the spelling comes from.
static bool is_unique(Program *program, const Derived *derived) {
  if (derived->is_leftover)
    return false;
  const char *token = place_intern(derived->origin);
  EACH(const Source, source, program_sources(program, token, LANGUAGE_TABLEGEN)) {
    if (path_is_under(source->path, derived->home->folder) || path_is_test(source->path))
      continue;
    EACH(const Place, place, word_places(program_arena(program), source_whole(source), token))
      if (place_is_quoted(*place) == place_is_quoted(derived->origin))
        return false;
  }
  return true;
}

typedef struct {
  Program *program;
  Verdicts *verdicts;
  GHashTable *uniqueness; // By `Derived *`.
  GPtrArray *listed;      // The edits in sorted lists, which are made last.
} Judge;

static const Reason *doubt_about(const Judge *judge, const TextMatch *hit, bool can_move) {
  Program *program = judge->program;
  GHashTable *uniqueness = judge->uniqueness;
  const Derived *derived = hit->derived;
  if (derived->doubt)
    return derived->doubt;
  if (hit->context->only_reports)
    return REASON(MAY_BE_THAT_NAME);
  if (hit->context->is_sorted && derived->passes_another && !can_move)
    return REASON(LIST_IS_SORTED);
  if (hit->ownership == OWNED)
    return NULL;
  // Operations outside the tree may have a common name too.
  if (hit->context->within && (derived->has_rival || !name_is_distinctive(derived->old)))
    return REASON(UNKNOWN_ENCLOSURE);
  if (!g_hash_table_contains(uniqueness, derived))
    g_hash_table_insert(uniqueness, (Derived *)derived,
                        is_unique(program, derived) ? program : NULL);
  if (g_hash_table_lookup(uniqueness, derived))
    return NULL;
  return hit->context->within ? REASON(UNKNOWN_ENCLOSURE) : REASON(UNKNOWN_OWNER);
}

// The next column stays where it is, as long as a space is left before it.
static void keep_column(Place word, const char *text, Verdicts *verdicts) {
  size_t gap = strspn(place_text(word) + word.length, " ");
  size_t width = word.length + gap;
  if (gap > 1 && strlen(text) != word.length)
    plan_add(verdicts->plan, (Place){word.source, place_end(word), (uint32_t)gap},
             arena_printf(verdicts->arena, "%*s", (int)(width - MIN(strlen(text), width - 1)), ""));
}

static void judge_hit(const Judge *judge, const TextMatch *hit, Place place) {
  Program *program = judge->program;
  Verdicts *verdicts = judge->verdicts;
  const Derived *derived = hit->derived;
  if (hit->ownership == OWNED_BY_OTHER && !derived->is_leftover)
    verdicts_add(verdicts,
                 derived_finding(program_arena(program), derived, FINDING_NAMESAKE, place, NULL));
  if (hit->ownership == OWNED_BY_OTHER || plan_touches(verdicts->plan, place) ||
      (hit->context->only_if_owned && hit->ownership != OWNED))
    return;
  bool is_upgrade =
      derived->row->visible && globs_match(program_link_table(program)->upgrades, hit->path);
  bool can_move = hit->context->is_sorted && sorted_lines_have(place);
  const Reason *doubt = is_upgrade ? REASON(UPGRADES_INPUT) : doubt_about(judge, hit, can_move);
  Finding finding = derived_finding(program_arena(program), derived,
                                    is_upgrade ? FINDING_MENTION
                                    : doubt    ? FINDING_UNRESOLVED
                                               : FINDING_EDIT,
                                    place, doubt);
  finding.setting = IN_TEXT;
  finding.is_quiet = derived->is_leftover && doubt;
  if (finding.kind == FINDING_EDIT && can_move) {
    g_ptr_array_add(judge->listed, arena_copy(verdicts->arena, &finding, sizeof finding));
    return;
  }
  verdicts_add(verdicts, finding);
  if (finding.kind == FINDING_EDIT && hit->context->is_padded)
    keep_column(place, derived->new, verdicts);
}

static int compare_hits(const void *a, const void *b) {
  const TextMatch *first = *(const TextMatch *const *)a;
  const TextMatch *second = *(const TextMatch *const *)b;
  int order = strcmp(first->path, second->path);
  return order ? order : (first->offset > second->offset) - (first->offset < second->offset);
}

static void judge_hits(const Scan *scan, Verdicts *verdicts) {
  Program *program = scan->program;
  Judge judge = {program, verdicts, arena_table(scan->arena), arena_list(scan->arena)};
  g_autoptr(Arena) scratch = NULL;
  const Source *source = NULL;
  Tokens tokens = {0};
  g_ptr_array_sort(scan->hits, compare_hits);
  EACH(const TextMatch, hit, scan->hits) {
    Language language = language_of(hit->path);
    if (!source || source->path != hit->path) {
      source = snapshot_read(program_snapshot(program), hit->path);
      g_clear_pointer(&scratch, arena_free);
      scratch = arena_new();
      tokens =
          source && language != LANGUAGE_TEXT ? tokens_of(scratch, source, language) : (Tokens){0};
    }
    Place place = {source, hit->offset, (uint32_t)strlen(hit->derived->old)};
    // The file may have changed since the scan.
    if (!source || place_end(place) > source->length || !place_is(place, hit->derived->old))
      continue;
    TokenKind kind =
        tokens.count ? tokens.items[tokens_index_at(tokens, hit->offset)].kind : TOKEN_COMMENT;
    if (kind == TOKEN_COMMENT ||
        (language == LANGUAGE_CXX ? kind == TOKEN_STRING || hit->context->in_code
                                  : kind == TOKEN_STRING && hit->context->in_code))
      judge_hit(&judge, hit, place);
  }
  sorted_lines_edit(judge.listed, verdicts);
}

void text_follow(Program *program, const GPtrArray *derived, Verdicts *verdicts) {
  g_autoptr(Arena) arena = arena_new();
  Scan scan = {.program = program,
               .owners = owners_of(program),
               .by_first_word = arena_string_table(arena),
               .glued = arena_list(arena),
               .homes = arena_list(arena),
               .arena = arena,
               .hits = arena_list(arena)};
  GHashTable *words = arena_table(arena);
  GHashTable *open_words = arena_table(arena);
  GPtrArray *contexts = arena_list(arena);
  EACH(Derived, one, derived) {
    if (one->row->kind != LINK_TEXT || !is_word_char(*one->old))
      continue;
    size_t length = 0;
    while (is_word_char(one->old[length]))
      length++;
    char *word = (char *)(one->row->is_glued ? word_loosen(one->old) : one->old);
    GPtrArray *alike =
        table_list(arena, scan.by_first_word, one->row->is_glued ? word : intern(one->old, length));
    g_ptr_array_add(alike, one);
    if (g_hash_table_add(words, word) && one->row->is_glued)
      g_ptr_array_add(scan.glued, alike);
    list_add_once(scan.homes, one->home);
    EACH(const LinkContext, context, one->row->contexts) {
      list_add_once(contexts, context);
      if (!goes_by_target(one, context))
        g_hash_table_add(open_words, word);
    }
  }
  if (g_hash_table_size(words) == 0)
    return;
  const GPtrArray *holders = program_paths_with_any(program, words);
  scan.open_paths = words_set(arena, program_paths_with_any(program, open_words));
  GPtrArray *paths = arena_list(arena);
  EACH(char, path, holders)
    EACH(const LinkContext, context, contexts)
      if (!context->files || globs_match(context->files, path)) {
        g_ptr_array_add(paths, path);
        break;
      }
  snapshot_scan(program_snapshot(program), "Reading tests", paths, scan_file, &scan);
  judge_hits(&scan, verdicts);
}
