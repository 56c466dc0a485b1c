// A line that an example has too gets the example's result. On another line, a name that stands in
// the place of one of an example's gets that name's edits.

#include "fork/transfer.h"

#include "base/paths.h"
#include "fork/recipes.h"
#include "infer/evidence.h"
#include "td-pattern/pattern.h"

#include <string.h>

// A link may spell a name without its first part, as an intrinsic's lacks `int_`.
enum { SHORTEST_REST = 5 };

struct Clues {
  Arena *arena;
  GHashTable *stems; // Folded, since links change the case and the separators.
  bool takes_any_tablegen;
};

Clues *clues_new(Arena *arena) {
  return ARENA_KEEP(arena, Clues, arena, arena_string_table(arena));
}

static void add_stem(Clues *clues, const char *name) {
  const char *rest = strchr(name, '_');
  char *stem = name_folded(
      clues->arena, rest && g_ascii_islower(*name) && strlen(rest) > SHORTEST_REST ? rest : name);
  if (*stem)
    g_hash_table_add(clues->stems, stem);
}

void clues_add(Clues *clues, const Migration *migration) {
  EACH(const Step, step, migration->rule->steps) {
    const GPtrArray *words = step->pattern ? td_pattern_words(clues->arena, step->pattern) : NULL;
    clues->takes_any_tablegen |= words && words->len == 0;
    EACH(const char, word, words)
      add_stem(clues, word);
    add_stem(clues, step->kind == STEP_MOVE ? path_base(step->name) : step->name);
  }
  EACH(const Finding, finding, migration->findings)
    if (finding->text && finding->link)
      add_stem(clues, finding->name);
}

typedef struct {
  Arena *arena;
  const Source *source;
  Plan *plan;
  bool *is_known; // By line.
  char *unknown;  // The text, blank where an example has had its say.
} Transfer;

static void learn(const Transfer *transfer, Place place) {
  memset(transfer->unknown + place.offset, ' ', place.length);
}

static void take_lines(const Transfer *transfer, const MigratedFile *example) {
  Arena *arena = transfer->arena;
  const Source *source = transfer->source;
  LineMap map = lines_compare(arena, example->before, source);
  bool *is_broken = ARENA_ARRAY(arena, bool, example->before->line_count + 2);
  EACH(const Recipe, recipe, recipes_between(arena, example->before, example->after)) {
    Place place = recipe_place(recipe, example->before, source, map);
    if (!place.source)
      memset(is_broken + recipe->first, true, recipe->end - recipe->first);
    else if (!transfer->is_known[source_line_of(source,
                                                place.offset - (!place.length && place.offset))])
      plan_add(transfer->plan, place, place_copy(arena, recipe->text));
  }
  for (uint32_t line = 1; line <= example->before->line_count; line++) {
    uint32_t own = is_broken[line] ? 0 : recipes_same_line(example->before, source, map, line);
    transfer->is_known[own] = true;
    if (own)
      learn(transfer, source_line(source, own));
  }
}

static void take_names(const Transfer *transfer, const MigratedFile *example) {
  const Alignment *alignment = alignment_new(transfer->arena, transfer->source, example->before);
  for (int at = 0; at < alignment->before.count; at++) {
    const Lexeme *own = &alignment->before.items[at];
    if (transfer->unknown[own->offset] == ' ' || own->kind != LEXEME_NAME ||
        !lexeme_is_kept(own, &alignment->after))
      continue;
    Place model = lexeme_place(&alignment->after, own->partner);
    if (plan_edit_within(example->renames, model))
      plan_add(transfer->plan, lexeme_place(&alignment->before, at),
               plan_text(example->renames, model)->str);
    else if (plan_touches(example->renames, model))
      continue;
    learn(transfer, lexeme_place(&alignment->before, at));
  }
}

static bool has_clue(const Transfer *transfer, const Clues *clues) {
  const char *rest = name_folded(transfer->arena, transfer->unknown);
  EACH(const char, stem, *rest ? table_keys(transfer->arena, clues->stems) : NULL)
    if (strstr(rest, stem))
      return true;
  return *rest && clues->takes_any_tablegen &&
         language_of(transfer->source->path) == LANGUAGE_TABLEGEN;
}

const Source *transfer(Arena *arena, const Source *source, const GPtrArray *examples,
                       const Clues *clues, bool *is_doubtful) {
  g_autoptr(Arena) scratch = arena_new();
  Transfer work = {scratch, source, plan_new(scratch),
                   ARENA_ARRAY(scratch, bool, source->line_count + 1),
                   place_copy(scratch, source_whole(source))};
  const char *path = source->path;
  EACH(const MigratedFile, example, examples) {
    if (example->before == source)
      return example->after;
    path = example->after->path;
  }
  EACH(const MigratedFile, example, examples)
    take_lines(&work, example);
  EACH(const MigratedFile, example, examples)
    if (example->renames && has_clue(&work, clues))
      take_names(&work, example);
  *is_doubtful |= has_clue(&work, clues);
  if (plan_sources(work.plan)->len == 0 && path == source->path)
    return source;
  const GString *text = plan_text(work.plan, source_whole(source));
  return source_new(arena, path, arena_strndup(arena, text->str, text->len), text->len);
}
