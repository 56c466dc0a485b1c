#include "refactor/follow/prose.h"

#include "base/paths.h"
#include "base/patterns.h"
#include "edit/comments.h"
#include "refactor/sweep/reach.h"

#include <string.h>

// The one name that all code with a spelling gets, or `mixed`.
typedef struct {
  const char *in_tree;
  GHashTable *in_file;
  GHashTable *folders; // Those of the files.
} Consensus;

static const char mixed[] = "";

void prose_add(Verdicts *verdicts, Finding mention) {
  mention.kind = FINDING_MENTION;
  mention.name = place_intern(mention.place);
  mention.reason = mention_reason(mention.setting);
  mention.proposal = mention.is_quiet ? NULL : mention.proposal;
  verdicts_add(verdicts, mention);
}

static const char *merge(const char *known, const char *next) {
  return next && (!known || known == next) ? next : mixed;
}

static GHashTable *find_consensus(Arena *arena, const GPtrArray *findings) {
  GHashTable *by_name = arena_table(arena);
  EACH(const Finding, finding, findings) {
    if (finding->setting != IN_CODE && (finding->setting != IN_STRING || !finding->text))
      continue;
    Consensus *consensus = g_hash_table_lookup(by_name, finding->name);
    if (!consensus) {
      consensus = ARENA_KEEP(arena, Consensus, NULL, arena_table(arena), arena_table(arena));
      g_hash_table_insert(by_name, (char *)finding->name, consensus);
    }
    char *path = (char *)finding->place.source->path;
    g_hash_table_insert(
        consensus->in_file, path,
        (char *)merge(g_hash_table_lookup(consensus->in_file, path), finding->text));
    g_hash_table_add(consensus->folders, (char *)path_folder(path));
    consensus->in_tree = merge(consensus->in_tree, finding->text);
  }
  return by_name;
}

// A name such as `Cost` may be a word of the sentence, unless it is marked up as code.
static bool is_name_in_document(Place place) {
  const char *path = place.source->path;
  if (!g_str_has_suffix(path, ".rst") && !g_str_has_suffix(path, ".md"))
    return false;
  const char *text = place_text(place);
  for (uint32_t i = 1; i < place.length; i++)
    if (!g_ascii_islower(text[i]))
      return true;
  return place.offset && strchr("`:", text[-1]) && strchr("`(", text[place.length]);
}

// Far from its code, `ADCS` or `Cost` is as likely a mnemonic or a word.
static bool is_stray_word(Finding mention, const Consensus *consensus) {
  return consensus &&
         !g_hash_table_contains(consensus->folders, path_folder(mention.place.source->path)) &&
         pattern_matches("^([A-Z]+|[A-Z]?[a-z]+)$", mention.name);
}

static void promote(Verdicts *verdicts, Finding mention, const Consensus *consensus) {
  const char *in_file =
      consensus ? g_hash_table_lookup(consensus->in_file, mention.place.source->path) : NULL;
  bool is_unique =
      mention.proposal && !mention.is_far && (!consensus || consensus->in_tree == mention.proposal);
  const Edit *closed = NULL;
  if (mention.setting == IN_TEXT) {
    mention.text = is_unique && is_name_in_document(mention.place) ? mention.proposal : NULL;
    mention.reason = REASON(UNIQUE_IN_DOCUMENT);
  } else if (in_file && in_file != mixed) {
    mention.text = in_file;
    mention.reason = REASON(COMMENT_BY_FILE);
  } else if (is_unique && !is_stray_word(mention, consensus)) {
    mention.text = mention.proposal;
    mention.reason = REASON(COMMENT_UNIQUE);
  } else if ((closed = comment_closed_edit(verdicts->plan, mention.place))) {
    mention.text = closed->text;
    mention.reason = REASON(COMMENT_CLOSES_BLOCK);
  }
  mention.kind = FINDING_EDIT;
  mention.is_quiet = false;
  if (mention.text)
    verdicts_add(verdicts, mention);
}

static bool is_far(Program *program, const Finding *mention) {
  const Source *source = mention->place.source;
  Reach *reach = reach_of(program, mention->origin);
  if (reach_nearness(reach, source) >= REACH_PROJECT)
    return false;
  if (language_of(source->path) != LANGUAGE_CXX || reach_rules_out(reach, source->path))
    return !reach_has_tablegen(reach, source->path);
  return language_of(mention->origin) == LANGUAGE_CXX
             ? !cxx_graph_sees(program_graph(program), source->path, mention->origin)
             : !reach_sees_output(reach, source->path);
}

void prose_settle(Program *program, Verdicts *verdicts) {
  g_autoptr(Arena) arena = arena_new();
  verdicts_settle(verdicts);
  EACH(Finding, finding, verdicts->findings)
    if (finding->kind == FINDING_MENTION && finding->origin && !finding->is_quiet &&
        verdicts->sweeps)
      finding->is_far = is_far(program, finding);
  GHashTable *consensus = find_consensus(arena, verdicts->findings);
  EACH(const Finding, finding, verdicts->findings)
    if (finding->kind == FINDING_MENTION && finding->setting >= IN_COMMENT && !finding->link)
      promote(verdicts, *finding, g_hash_table_lookup(consensus, finding->name));
  int kept = 0;
  EACH(Finding, finding, verdicts->findings)
    if (!finding->is_quiet)
      verdicts->findings->pdata[kept++] = finding;
  g_ptr_array_set_size(verdicts->findings, kept);
}
