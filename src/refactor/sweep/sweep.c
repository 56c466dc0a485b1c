#include "refactor/sweep/holds.h"

#include "base/name-parts.h"
#include "base/paths.h"
#include "base/patterns.h"
#include "base/words.h"
#include "edit/respell.h"

#include <string.h>

Sweep *sweep_new(Program *program, Verdicts *verdicts) {
  Arena *arena = program_arena(program);
  return ARENA_KEEP(arena, Sweep, .program = program, .verdicts = verdicts, .arena = arena,
                    .lost = arena_list(arena), .seen = arena_table(arena),
                    .keys = arena_table(arena), .vocabularies = arena_table(arena),
                    .phrases = arena_string_table(arena), .declared = arena_string_table(arena),
                    .finding_at = place_table(arena), .followed_in_code = place_table(arena),
                    .followed_in_text = place_table(arena), .rarities = arena_table(arena),
                    .linked = plan_new(arena));
}

void sweep_add(Sweep *sweep, LostName name) {
  if (!name.origin.source || !is_word_char(*name.old) || name.old == name.new)
    return;
  g_autofree char *key = g_strjoin("\n", name.old, name.new, name.origin.source->path,
                                   name.kind == LOST_CXX ? "" : NULL, NULL);
  LostName *known = g_hash_table_lookup(sweep->seen, intern_string(key));
  if (!known) {
    known = arena_copy(sweep->arena, &name, sizeof name);
    g_hash_table_insert(sweep->seen, (char *)intern_string(key), known);
    g_ptr_array_add(sweep->lost, known);
  }
  // A trait has a label as a string, which then is no name of its own.
  if (known->kind == LOST_STRING && name.kind == LOST_LABEL &&
      reach_is_exact(reach_of(sweep->program, name.origin.source->path)))
    *known = name;
  known->may_be_quoted |= name.may_be_quoted;
}

void sweep_add_linked(Sweep *sweep, const Derived *derived) {
  if (derived->row->kind != LINK_CODE)
    g_hash_table_add(derived->row->kind == LINK_TEXT ? sweep->followed_in_text
                                                     : sweep->followed_in_code,
                     (Place *)&derived->origin);
  if (derived->row->kind != LINK_CODE && !derived->is_record_name)
    g_ptr_array_add(sweep->verdicts->sought,
                    ARENA_KEEP(sweep->arena, Sought, derived->old, derived->origin.source->path,
                               derived->step));
}

// A type has its namespace from its dialect.
static void add_namespaces(GPtrArray *scopes, const EvRecord *def, bool looks_further) {
  for (uint32_t position = 0; position < def->shape->fields->len; position++) {
    const EvValue *value = def->values[position];
    if (value->kind == EV_STRING && ev_length(value) &&
        strcasestr(ev_shape_field(def->shape, position)->name, "namespace"))
      list_add_once(scopes, intern_string(cxx_scope_tail(ev_text(value))));
    else if (value->kind == EV_DEF && looks_further)
      add_namespaces(scopes, value->pointer, false);
  }
}

// `let Namespace = "SP"` says where the record's names may be, as does its target's name.
static GPtrArray *scopes_of(Sweep *sweep, const Evaluation *evaluation, const EvRecord *def) {
  GPtrArray *scopes = arena_list(sweep->arena);
  const char *target = home_of(sweep->program, evaluation->root, NULL)->target;
  if (target)
    g_ptr_array_add(scopes, (char *)target);
  add_namespaces(scopes, def, !target);
  return scopes;
}

static const char *class_of(const EvRecord *def, const char *field) {
  EACH(const EvRecord, class, def->shape->classes)
    if (!field || ev_shape_find(class->shape, field) >= 0)
      return intern_string(ev_text(class->name));
  return NULL;
}

typedef struct {
  Sweep *sweep;
  const Evaluation *evaluation;
  const EvFirstUse *use;
  uint32_t number;
  GString *planned;
} StringWalk;

static void add_strings(StringWalk *walk, const EvValue *value) {
  if ((value->kind != EV_STRING && value->kind != EV_LIST) || !value->has_text ||
      !ev_walk_is_first(walk->number, value))
    return;
  const Plan *plan = walk->sweep->verdicts->plan;
  for (uint32_t i = 0; value->kind == EV_LIST && i < value->count; i++)
    add_strings(walk, value->items[i]);
  const Edit *cause = value->kind == EV_STRING ? respell_cause(plan, value) : NULL;
  if (!cause || !pattern_matches("\\A[\\w.-]+( [\\w.-]+){0,3}\\z", ev_text(value)))
    return;
  respell_string(g_string_truncate(walk->planned, 0), plan, value);
  LostName lost = {LOST_STRING,
                   intern_string(ev_text(value)),
                   intern_string(walk->planned->str),
                   cause->place,
                   cause->step,
                   class_of(walk->use->def, walk->use->field),
                   walk->use->field,
                   intern_string(ev_text(walk->use->def->name)),
                   scopes_of(walk->sweep, walk->evaluation, walk->use->def)};
  sweep_add(walk->sweep, lost);
  // A back end may drop a prefix that a class has pasted on, such as `experimental-`.
  const char *last = strrchr(lost.old, '-');
  if (last && place_is(cause->place, last + 1)) {
    lost.old = intern_string(last + 1);
    lost.new = intern_string(cause->text);
    sweep_add(walk->sweep, lost);
  }
}

// A record's name without its last word, if its class has that word and the new name keeps it.
static const char *stem_of(const NewName *change) {
  size_t end = strlen(change->old) - 1;
  while (end > 0 && g_ascii_islower(change->old[end]))
    end--;
  const char *last = change->old + end;
  EACH(const EvRecord, class,
       end > 0 && !g_ascii_isdigit(*last) && last[1] && g_str_has_suffix(change->new, last)
           ? change->def->shape->classes
           : NULL)
    if (strstr(ev_text(class->name), last))
      return intern(change->old, end);
  return NULL;
}

void sweep_add_root(Sweep *sweep, const Evaluation *evaluation, const GPtrArray *changes) {
  EACH(const NewName, change, changes)
    if (!change->def->is_anonymous)
      sweep_add(sweep, (LostName){LOST_RECORD, change->old, change->new, change->origin,
                                  change->step, class_of(change->def, NULL),
                                  .scopes = scopes_of(sweep, evaluation, change->def),
                                  .stem = stem_of(change)});
  g_autoptr(Arena) scratch = arena_new();
  StringWalk walk = {sweep, evaluation, .number = ev_walk_start(evaluation),
                     .planned = arena_string(scratch)};
  EACH(const EvFirstUse, use, evaluation->texts) {
    walk.use = use;
    add_strings(&walk, use->value);
  }
}

// What follows a prefix such as `int_` or `Index_`, if that still says enough; else NULL.
static const char *core_of(const char *name) {
  const char *mark = strchr(name, '_');
  return mark && mark > name && name_is_distinctive(mark + 1) ? mark + 1 : NULL;
}

GPtrArray *sweep_words_for(Arena *arena, const char *name) {
  GPtrArray *words = arena_list(arena);
  g_ptr_array_add(words, (char *)name);
  EACH(const char, variant, name_variants(arena, core_of(name) ? core_of(name) : name))
    list_add_once(words, strlen(name) < SHORTEST_LOOSE ? variant : word_loosen(variant));
  return words;
}

void sweep_expect_name(Program *program, const char *name) {
  EACH(const char, word, is_word_char(*name) ? sweep_words_for(program_arena(program), name) : NULL)
    search_expect(program_search(program), word);
}

void sweep_expect(Sweep *sweep) {
  EACH(const LostName, lost, sweep->lost) {
    if (lost->kind != LOST_CXX || lost->may_be_quoted)
      sweep_expect_name(sweep->program, lost->old);
    if (lost->stem)
      search_expect(program_search(sweep->program), lost->stem);
  }
}

static void add_keys(Sweep *sweep, const LostName *lost) {
  Reach *reach = reach_of(sweep->program, lost->origin.source->path);
  const char *core = lost->kind == LOST_RECORD ? core_of(lost->old) : NULL;
  // If only the prefix changes, what is made of the rest stays.
  bool has_core = core && !g_str_has_suffix(lost->new, core - 1);
  for (int is_core = 0; is_core <= has_core; is_core++) {
    const char *text = is_core ? core : lost->old;
    LostKey *key =
        ARENA_KEEP(sweep->arena, LostKey, lost, reach, text, name_is_distinctive(text), is_core);
    EACH(const char, variant, name_variants(sweep->arena, text))
      g_ptr_array_add(table_list(sweep->arena, sweep->keys, word_loosen(variant)), key);
  }
  const char *stem = lost->stem;
  if (stem)
    g_ptr_array_add(table_list(sweep->arena, sweep->keys, stem),
                    ARENA_KEEP(sweep->arena, LostKey, lost, reach, stem, .is_stem = true));
}

// A word is in doubt for being undeclared only where the name could have come from.
static bool is_needless(Program *program, const Finding *finding) {
  if (language_of(finding->origin) != LANGUAGE_TABLEGEN)
    return false;
  Reach *reach = reach_of(program, finding->origin);
  const Source *source = finding->place.source;
  switch (finding->reason->id) {
  case REASON_NONE_IN_REACH:
  case REASON_MAY_BE_GENERATED:
    return true; // The sweep of the code has a closer look.
  case REASON_BACK_END_MAY_LOOK_UP:
    return reach_is_others(reach, source->path) || reach_is_foreign_tool(reach, source->path);
  case REASON_DECLARED_IN_GENERATED:
  case REASON_LIBCLANG_FAILS:
    return reach_rules_out(reach, source->path);
  case REASON_NOT_IN_ROOT:
  case REASON_IN_BROKEN_STATEMENT:
  case REASON_IN_UNKNOWN_OPERATOR:
    return !reach_has_tablegen(reach, source->path) &&
           reach_nearness(reach, source) < REACH_PROJECT;
  default:
    return false;
  }
}

// A document breaks nothing, and a test that names no target does not name one's registers.
static bool is_only_mention(Program *program, const Finding *finding) {
  const Source *source = finding->place.source;
  if (finding->kind != FINDING_UNRESOLVED || finding->setting != IN_TEXT || !finding->origin)
    return false;
  if (reach_is_prose(program, source->path))
    return true;
  bool is_visible = false;
  EACH(const LinkRow, row, program_link_table(program)->rows)
    is_visible |= row->id == finding->link && row->visible;
  return finding->reason->id == REASON_UNKNOWN_OWNER && !is_visible &&
         reach_nearness(reach_of(program, finding->origin), source) < REACH_PROJECT;
}

static bool is_lost_in_cxx(const Sweep *sweep, const Finding *finding) {
  EACH(const LostName, lost, sweep->lost)
    if (lost->kind == LOST_CXX && lost->old == finding->name)
      return true;
  return false;
}

// What one target declares is no use to a file that is not its own, and sees none of its code.
static bool is_out_of_reach(Program *program, const Finding *finding) {
  const char *path = finding->place.source->path;
  Reach *reach = reach_of(program, finding->origin);
  return finding->reason->id == REASON_NONE_IN_REACH && reach_is_private(reach) &&
         !reach_has_code(reach, path) && !cxx_is_fragment(path);
}

static void take_stock(Sweep *sweep) {
  verdicts_settle(sweep->verdicts);
  EACH(Finding, finding, sweep->verdicts->findings) {
    if (finding->is_caveat)
      continue;
    if (finding->kind == FINDING_UNRESOLVED && finding->origin && !finding->link &&
        ((is_needless(sweep->program, finding) && !is_lost_in_cxx(sweep, finding)) ||
         is_out_of_reach(sweep->program, finding))) {
      finding->kind = FINDING_NAMESAKE;
      finding->reason = REASON(ANOTHER_SYMBOL);
    }
    if (is_only_mention(sweep->program, finding))
      finding->kind = FINDING_MENTION;
    g_hash_table_insert(sweep->finding_at, &finding->place, finding);
    if (finding->link && finding->place.length)
      plan_add(sweep->linked, finding->place, "");
  }
}

void sweep_run(Sweep *sweep) {
  take_stock(sweep);
  sweep_doubted_strings(sweep);
  GPtrArray *sought = arena_list(sweep->arena);
  EACH(LostName, lost, sweep->lost)
    if (lost->kind != LOST_CXX || lost->may_be_quoted) {
      add_keys(sweep, lost);
      g_ptr_array_add(sought, lost);
    }
  const GPtrArray *sources = sweep_sources(sweep, sought);
  if (g_hash_table_size(sweep->keys)) {
    sweep->finder = word_finder_new(sweep->arena, table_keys(sweep->arena, sweep->keys), 0);
    sweep_code(sweep, sources);
    sweep_tablegen(sweep, sources);
    sweep_texts(sweep, sources);
  }
  sweep_cxx_names(sweep);
}
