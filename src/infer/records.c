#include "infer/records.h"

#include "base/patterns.h"
#include "edit/respell.h"
#include "program/evaluations.h"
#include "td-eval/print.h"
#include "td-eval/text.h"

#include <string.h>

enum { LONGEST_FIELD = 4096 };

// One name that a candidate has a part in, and what all the candidates make of it.
typedef struct {
  const char *old, *new;
} Respelling;

typedef struct {
  Arena *arena;
  Plan *plan;
  GHashTable *gone;        // Name -> the Declaration of a def that has no successor.
  GHashTable *respellings; // Edit -> its `Respelling *`.
  GHashTable *names[2];    // Of the records before and after.
  GHashTable *fields[2];   // Name -> the lines that state its fields, for those that may be a pair.
  int side;
  bool has_failed;
} Review;

static bool names_records(const Candidate *candidate) {
  return candidate->kind && (candidate->kind == KIND_DEF || candidate->kind == KIND_DEFM);
}

static bool is_plain_def(const Declaration *declaration) {
  return declaration->kind == KIND_DEF && !*declaration->scope;
}

bool records_matter(const Lineage *lineage) {
  EACH(const Declaration, declaration, lineage->unpaired)
    if (is_plain_def(declaration))
      return true;
  return false;
}

static GPtrArray *fields_of(Arena *arena, const EvRecord *def) {
  GPtrArray *lines = arena_list(arena);
  for (uint32_t i = 0; i < def->shape->fields->len; i++) {
    GString *line = g_string_append(arena_string(arena), ev_shape_field(def->shape, i)->name);
    ev_print_within(g_string_append_c(line, '='), def->values[i], LONGEST_FIELD);
    g_ptr_array_add(lines, line->str);
  }
  g_ptr_array_sort(lines, compare_texts);
  return lines;
}

static void note_respelling(const Review *review, const EvRecord *def, const char *name) {
  g_autoptr(GString) new = g_string_new("");
  respell_string(new, review->plan, def->name);
  for (uint32_t i = 0; i < def->name->count && strcmp(name, new->str) != 0; i++) {
    const EvValue *piece = def->name->items[i];
    Place token = ev_piece_part(piece, 0, ev_length(ev_piece_text(piece)));
    const Edit *edit = token.source ? plan_edit_within(review->plan, token) : NULL;
    if (edit)
      g_ptr_array_add(table_list(review->arena, review->respellings, edit),
                      ARENA_KEEP(review->arena, Respelling, name, intern_string(new->str)));
  }
}

static void read_root(const TdRoot *root, const Evaluation *evaluation, void *context) {
  (void)root;
  Review *review = context;
  review->has_failed |= !evaluation;
  EACH(const EvRecord, def, evaluation ? evaluation->defs : NULL) {
    char *name = def->is_anonymous ? NULL : (char *)intern_string(ev_text(def->name));
    if (!name || !g_hash_table_add(review->names[review->side], name))
      continue;
    if (review->side == 0)
      note_respelling(review, def, name);
    if (review->side == 0
            ? g_hash_table_contains(review->gone, name)
            : g_hash_table_size(review->gone) && !g_hash_table_contains(review->names[0], name))
      g_hash_table_insert(review->fields[review->side], name, fields_of(review->arena, def));
  }
}

static bool renames_no_record(const Review *review, const Candidate *candidate) {
  const GPtrArray *respellings =
      g_hash_table_lookup(review->respellings, plan_edit_within(review->plan, candidate->place));
  bool keeps_a_name = false;
  EACH(const Respelling, respelling, respellings) {
    if (respelling->old !=
        respelling->new &&g_hash_table_contains(review->names[1], respelling->new))
      return false;
    keeps_a_name |= g_hash_table_contains(review->names[1], respelling->old);
  }
  return keeps_a_name;
}

// The names that only one side has are left out, since they may be renamed too.
static GHashTable *by_content(const Review *review, int side) {
  Arena *arena = review->arena;
  GHashTable *groups = arena_string_table(arena);
  EACH(char, name, table_keys(arena, review->fields[side])) {
    GString *content = arena_string(arena);
    EACH(const char, line, g_hash_table_lookup(review->fields[side], name))
      EACH_MATCH(part, "\\w+|\\W+", line) {
        const char *text = intern(line + part.start[0], (size_t)(part.end[0] - part.start[0]));
        bool varies = g_str_has_prefix(text, "anonymous_") ||
                      g_hash_table_contains(review->names[0], text) !=
                          g_hash_table_contains(review->names[1], text);
        g_string_append(content, varies ? "@" : text);
      }
    if (!g_hash_table_contains(review->names[!side], name))
      g_ptr_array_add(table_list(arena, groups, content->str), name);
  }
  return groups;
}

static void pair_records(const Review *review, const Contrast *contrast, GPtrArray *candidates) {
  GHashTable *olds = by_content(review, 0);
  GHashTable *news = by_content(review, 1);
  GHashTable *taken = arena_table(review->arena);
  EACH(const Candidate, candidate, candidates)
    g_hash_table_add(taken, (char *)candidate->new);
  EACH(const char, content, table_keys(review->arena, olds)) {
    const GPtrArray *gone = g_hash_table_lookup(olds, content);
    const GPtrArray *born = table_list(review->arena, news, content);
    if (gone->len != 1 || born->len != 1 || g_hash_table_contains(taken, born->pdata[0]))
      continue;
    const char *old = gone->pdata[0];
    const char *new = born->pdata[0];
    if (contrast_votes(contrast, old, new) || names_sound_alike(old, new))
      g_ptr_array_add(candidates, pairing_candidate(review->arena,
                                                    g_hash_table_lookup(review->gone, old), new));
  }
}

// A file's own records are the same in each root that holds it.
static GPtrArray *one_root_each(Program *program, const Snapshot *after, const GPtrArray *sources) {
  GPtrArray *chosen = arena_list(program_arena(program));
  const GPtrArray *roots = program_affected_roots(program, sources);
  EACH(const Source, source, sources)
    EACH(TdRoot, root, roots)
      if (program_root_holds(root, source->path) && snapshot_has(after, root->path)) {
        list_add_once(chosen, root);
        break;
      }
  return chosen;
}

void records_review(Program *before, Program *after, const Contrast *contrast, Lineage *lineage) {
  Arena *arena = program_arena(before);
  Review review = {arena,
                   plan_new(arena),
                   arena_table(arena),
                   arena_table(arena),
                   {arena_table(arena), arena_table(arena)},
                   {arena_table(arena), arena_table(arena)}};
  GPtrArray *sources = arena_list(arena);
  EACH(const Candidate, candidate, lineage->candidates)
    if (names_records(candidate) && !plan_add(review.plan, candidate->place, candidate->new))
      list_add_once(sources, candidate->place.source);
  EACH(Declaration, declaration, lineage->unpaired)
    if (is_plain_def(declaration) && !plan_touches(review.plan, declaration_place(declaration))) {
      g_hash_table_insert(review.gone, (char *)declaration->name, declaration);
      list_add_once(sources, declaration->whole.text->source);
    }
  const GPtrArray *roots = one_root_each(before, program_snapshot(after), sources);
  traced_each_root(before, roots, read_root, &review);
  review.side = 1;
  traced_each_root(before, td_project_rebind(program_td(after), program_td(before), roots),
                   read_root, &review);
  if (review.has_failed)
    return;
  GPtrArray *kept = arena_list(arena);
  EACH(Candidate, candidate, lineage->candidates)
    if (!names_records(candidate) || !renames_no_record(&review, candidate))
      g_ptr_array_add(kept, candidate);
  pair_records(&review, contrast, kept);
  lineage->candidates = kept;
}
