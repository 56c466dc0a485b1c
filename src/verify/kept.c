#include "verify/kept.h"

#include "base/patterns.h"
#include "tblgen/recipes.h"
#include "td-eval/text.h"
#include "td-sema/dialect.h"
#include "verify/equal.h"
#include "verify/partners.h"

typedef struct {
  Arena *arena;
  const KeptQuery *query;
  Diagnostics *diagnostics;
  GHashTable *partners;
} Checker;

static void refuse(const Checker *checker, const EvRecord *record, const char *difference) {
  diag_refuse(checker->diagnostics, ev_step_place(record->steps), RECORD_NOT_KEPT,
              ev_text(record->name), checker->query->before->root->path, difference);
}

static GHashTable *partners_in_order(Arena *arena, const GPtrArray *old, const GPtrArray *new) {
  GHashTable *partners = arena_table(arena);
  for (guint i = 0; i < old->len; i++) {
    g_hash_table_insert(partners, old->pdata[i], new->pdata[i]);
    g_hash_table_insert(partners, new->pdata[i], old->pdata[i]);
  }
  return partners;
}

static bool check_records(const Checker *checker) {
  const KeptQuery *query = checker->query;
  Comparison *comparison = comparison_new(checker->arena, NULL);
  comparison_pass_over(comparison, query->stage->classes);
  EACH(const EvRecord, was, query->old) {
    if (!g_hash_table_contains(checker->partners, was)) {
      refuse(checker, was, "it is no longer made");
      return false;
    }
    comparison_pair(comparison, was, g_hash_table_lookup(checker->partners, was));
  }
  EACH(const EvRecord, is, query->new) {
    const EvRecord *was = g_hash_table_lookup(checker->partners, is);
    const char *difference =
        was ? comparison_difference(comparison, was, is) : "it was not made before";
    if (difference) {
      refuse(checker, is, difference);
      return false;
    }
  }
  if (query->before->defs->len != query->after->defs->len)
    diag_refuse(checker->diagnostics, NOWHERE, VALUES_NOT_KEPT, query->before->root->path,
                query->after->defs->len - query->new->len,
                query->before->defs->len - query->old->len);
  return !diagnostics_failed(checker->diagnostics);
}

static bool has_class_among(const EvRecord *record, const GPtrArray *globs) {
  EACH(const EvRecord, class, globs && globs->len ? record->shape->classes : NULL)
    if (globs_match(globs, ev_text(class->name)))
      return true;
  return false;
}

typedef struct {
  const EvRecord *record;
  guint index; // Before the change.
} Ranked;

// A generator gathers records by a class, and may number them as they come.
static bool check_order(const Checker *checker, const GPtrArray *old, const GPtrArray *new) {
  const LinkConventions *conventions = checker->query->conventions;
  GHashTable *ranks = arena_table(checker->arena);
  EACH(EvRecord, was, old)
    g_hash_table_insert(ranks, was,
                        ARENA_KEEP(checker->arena, Ranked, was, g_hash_table_size(ranks)));
  GHashTable *latest = arena_table(checker->arena); // By class.
  EACH(const EvRecord, is, new) {
    Ranked *own = g_hash_table_lookup(ranks, g_hash_table_lookup(checker->partners, is));
    EACH(const EvRecord, class,
         has_class_among(is, conventions->unordered_classes) ? NULL : is->shape->classes) {
      const void *key = globs_match(conventions->numbered_together, ev_text(class->name))
                            ? (const void *)conventions
                            : class;
      const Ranked *other = g_hash_table_lookup(latest, key);
      if (other && other->index > own->index) {
        diag_gap(checker->diagnostics, ev_step_place(own->record->steps), RECORDS_CHANGE_PLACES,
                 ev_text(own->record->name), ev_text(other->record->name), ev_text(class->name));
        diag_note(checker->diagnostics, ev_step_place(other->record->steps), OTHER_RECORD_HERE);
        return false;
      }
      g_hash_table_insert(latest, (void *)key, own);
    }
  }
  return true;
}

static int by_number(const void *a, const void *b) {
  return ev_compare_names(*(EvRecord *const *)a, *(EvRecord *const *)b);
}

static int by_text(const void *a, const void *b) {
  return strcmp(ev_text((*(EvRecord *const *)a)->name), ev_text((*(EvRecord *const *)b)->name));
}

// Back ends get records by name, and of two equal patterns the first wins. The number of one
// without a name is not its place: a multiclass draws it where it is declared.
static GPtrArray *numbered_by_name(const Checker *checker, const GPtrArray *defs) {
  GPtrArray *numbered = arena_list(checker->arena);
  EACH(EvRecord, def, defs)
    if (strstr(ev_text(def->name), "anonymous_"))
      g_ptr_array_add(numbered, def);
  g_ptr_array_sort(numbered, checker->query->before->root->dialect >= TD_DIALECT_NUMERIC_ORDER
                                 ? by_number
                                 : by_text);
  return numbered;
}

static bool have_same_classes(const EvRecord *first, const EvRecord *second) {
  const GPtrArray *own = first->shape->classes;
  const GPtrArray *other = second->shape->classes;
  bool is_same = own->len == other->len;
  for (guint i = 0; is_same && i < own->len; i++)
    is_same = ((const EvRecord *)own->pdata[i])->template->source->decl->name ==
              ((const EvRecord *)other->pdata[i])->template->source->decl->name;
  return is_same;
}

static bool is_in_root_file(const EvRecord *record) {
  const EvStep *step = record->steps;
  while (step->inner)
    step = step->inner;
  return !step->site.unit->included_at.node;
}

static bool are_in_like_files(const EvRecord *first, const EvRecord *second) {
  return is_in_root_file(first) == is_in_root_file(second);
}

// The classes whose records that back end looks at so. An unknown one may look at any.
static GPtrArray *classes_read(const Checker *checker, const GPtrArray *readers,
                               const char *back_end) {
  GPtrArray *globs = arena_list(checker->arena);
  if (!globs_match(checker->query->conventions->back_ends, back_end))
    g_ptr_array_add(globs, "*");
  EACH(const Value, reader, readers)
    EACH_MATCH(class, "\\S+", glob_matches(reader->key->text, back_end) ? reader->text : "")
      g_ptr_array_add(globs, match_text(checker->arena, &class, 0));
  return globs;
}

static void check_readers(const Checker *checker, const GPtrArray *readers,
                          bool (*are_alike)(const EvRecord *, const EvRecord *), const char *what) {
  GPtrArray *changed = arena_list(checker->arena);
  EACH(EvRecord, was, checker->query->old)
    if (!are_alike(was, g_hash_table_lookup(checker->partners, was)))
      g_ptr_array_add(changed, was);
  EACH(const Recipe, recipe, checker->query->recipes) {
    const GPtrArray *globs = classes_read(checker, readers, recipe->back_end);
    EACH(const EvRecord, was, changed)
      if (has_class_among(was, globs) ||
          has_class_among(g_hash_table_lookup(checker->partners, was), globs)) {
        diag_gap(checker->diagnostics, ev_step_place(was->steps), GENERATOR_MAY_NOTICE,
                 recipe->back_end, what, ev_text(was->name));
        return;
      }
  }
}

// The record of a `Class<...>` value has no partner, so it counts if its own class comes or goes.
static void check_values(const Checker *checker) {
  const KeptQuery *query = checker->query;
  EACH(const Recipe, recipe, query->recipes) {
    const GPtrArray *globs =
        classes_read(checker, query->conventions->ancestry_readers, recipe->back_end);
    EACH(const EvRecord, value, globs->len ? query->before->defs : NULL)
      if (value->is_instance && has_class_among(value, query->stage->classes) &&
          has_class_among(value, globs)) {
        diag_gap(checker->diagnostics, ev_step_place(value->steps), GENERATOR_MAY_NOTICE,
                 recipe->back_end, "the list of classes", ev_text(value->name));
        return;
      }
  }
}

// A tree that has such text already is read by a tblgen that takes it.
static bool check_text(const KeptQuery *query, Diagnostics *diagnostics) {
  const EvFrown *frown = query->before->frowns ? NULL : query->after->frowns;
  if (frown)
    diag_refuse(diagnostics, td_site_place(frown->site), TBLGEN_WOULD_REJECT, frown->why);
  return !frown;
}

void kept_check(Arena *arena, const KeptQuery *query, Diagnostics *diagnostics) {
  Checker checker = {arena, query, diagnostics,
                     query->stage->moves || query->old->len != query->new->len
                         ? partners_of(arena, query->old, query->new)
                         : partners_in_order(arena, query->old, query->new)};
  if (!check_text(query, diagnostics) || !check_records(&checker))
    return;
  if (!query->stage->moves || check_order(&checker, query->old, query->new))
    check_order(&checker, numbered_by_name(&checker, query->old),
                numbered_by_name(&checker, query->new));
  if (query->stage->moves) {
    check_readers(&checker, query->conventions->root_file_readers, are_in_like_files, "the file");
  } else {
    check_readers(&checker, query->conventions->ancestry_readers, have_same_classes,
                  "the list of classes");
    check_values(&checker);
  }
}
