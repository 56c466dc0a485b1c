// Outer declarations are paired first, so that an inner one is looked for under the new name of its
// scope. Each that is gone is weighed against the one in its place, those that its uses now name,
// and those with the same text; the best pairs are taken first.

#include "infer/pairing.h"

#include "base/paths.h"
#include "cxx/outline.h"

#include <string.h>

enum {
  MOST_TWINS = 64, // With more rivals than this, the same text says nothing.
  LEXEMES_PER_CHANGE = 50,
};

typedef struct {
  Arena *arena;
  const Contrast *contrast;
  GHashTable *files;       // Declaration -> its ComparedFile.
  GHashTable *by_lexeme;   // Lexeme -> the Declaration that it names.
  GHashTable *olds, *news; // Key -> the `Declaration *` that have it.
  GHashTable *bodies;      // `body_key` -> the longest function that has it.
  GHashTable *retired;     // The names of declarations that are gone.
  GHashTable *changing;    // Those, and the names of the ones that are new.
  GHashTable *scopes;      // Old name -> new, for a renamed scope.
  GHashTable *paired;      // Declaration -> Evidence.
  Pairing result;
} Pairer;

static const char *scope_afterwards(const Pairer *pairer, const char *scope) {
  g_auto(GStrv) parts = g_strsplit(scope, "::", -1);
  GString *renamed = arena_string(pairer->arena);
  for (char **part = parts; *part; part++) {
    const char *new = g_hash_table_lookup(pairer->scopes, *part);
    g_string_append_printf(renamed, "%s%s", part == parts ? "" : "::", new ? new : *part);
  }
  return renamed->str;
}

// Where a declaration may move and still be the same, and what it is there.
static const char *group_of(const Pairer *pairer, const Declaration *declaration) {
  const ComparedFile *file = g_hash_table_lookup(pairer->files, declaration);
  bool is_old = declaration->whole.text == &file->alignment->before;
  const char *scope = is_old && g_hash_table_size(pairer->scopes)
                          ? scope_afterwards(pairer, declaration->scope)
                          : declaration->scope;
  const char *path = (file->pair->after ? file->pair->after : file->pair->before)->path;
  bool is_tablegen = language_of(path) == LANGUAGE_TABLEGEN;
  return arena_printf(pairer->arena, "%s %s %s",
                      is_tablegen              ? path_folder(path)
                      : declaration->is_shared ? "*"
                                               : path,
                      kind_name(declaration->kind), is_tablegen ? scope : cxx_scope_tail(scope));
}

static const char *key_in(const Pairer *pairer, const Declaration *declaration, const char *name) {
  return arena_printf(pairer->arena, "%s %s", group_of(pairer, declaration), name);
}

static GPtrArray *namesakes_in(const Pairer *pairer, GHashTable *side,
                               const Declaration *declaration) {
  return g_hash_table_lookup(side, key_in(pairer, declaration, declaration->name));
}

static const Lexeme *lexeme_of(const Declaration *declaration) {
  return &declaration->whole.text->items[declaration->at];
}

// The declaration of the other side whose name stands in this one's place; NULL if there is none.
static const Declaration *opposite_of(const Pairer *pairer, const Declaration *declaration) {
  const Alignment *file =
      ((const ComparedFile *)g_hash_table_lookup(pairer->files, declaration))->alignment;
  const Lexemes *other = declaration->whole.text == &file->before ? &file->after : &file->before;
  int partner = lexeme_of(declaration)->partner;
  return partner < 0 ? NULL : g_hash_table_lookup(pairer->by_lexeme, &other->items[partner]);
}

// The text without the names that go or come.
static const char *shape_of(const Pairer *pairer, const Declaration *declaration) {
  GString *shape = g_string_append(arena_string(pairer->arena), group_of(pairer, declaration));
  for (int at = declaration->whole.first; at < declaration->whole.end; at++) {
    const char *text = declaration->whole.text->items[at].text;
    g_string_append(g_string_append_c(shape, ' '),
                    g_hash_table_contains(pairer->changing, text) ? "@" : text);
  }
  return shape->str;
}

// A local takes part only if its function is nearly the same: else it belongs to other work.
static bool is_in_kept_function(const Pairer *pairer, const Declaration *local) {
  const Alignment *file =
      ((const ComparedFile *)g_hash_table_lookup(pairer->files, local))->alignment;
  Run run = local->function ? local->function->whole : (Run){0};
  int changed = 0;
  for (int at = run.first; at < run.end; at++) {
    const Lexeme *own = &file->before.items[at];
    changed +=
        own->partner < 0 || (at > run.first && own->partner != own[-1].partner + 1) ||
        (!lexeme_is_kept(own, &file->after) && !g_hash_table_contains(pairer->retired, own->text));
  }
  return local->function && changed * LEXEMES_PER_CHANGE <= run.end - run.first;
}

static const char *body_key(const Pairer *pairer, const Declaration *function, bool is_old) {
  return arena_printf(pairer->arena, "%d %s %s", is_old, cxx_scope_tail(function->scope),
                      function->name);
}

// Many functions have one signature, so their prototypes and calls are alike by chance.
static bool has_other_body(const Pairer *pairer, const Evidence *option) {
  if (option->old->kind != KIND_FUNCTION || option->sounds_alike)
    return false;
  Evidence bodies = {g_hash_table_lookup(pairer->bodies, body_key(pairer, option->old, true)),
                     g_hash_table_lookup(pairer->bodies, body_key(pairer, option->new, false))};
  evidence_weigh(pairer->contrast, pairer->retired, &bodies);
  return !evidence_is_alike(&bodies);
}

static void weigh(const Pairer *pairer, GPtrArray *options, Evidence option) {
  if (option.old->name == option.new->name ||
      (option.old->is_local && !is_in_kept_function(pairer, option.old)))
    return;
  Evidence *kept = arena_copy(pairer->arena, &option, sizeof option);
  kept->is_in_place = opposite_of(pairer, option.old) == option.new;
  evidence_weigh(pairer->contrast, pairer->retired, kept);
  // One that makes way for another needs no evidence of its own; `is_sound` looks at the other's.
  bool makes_way = kept->is_in_place && namesakes_in(pairer, pairer->news, option.old) &&
                   kept->likeness >= 1 && !kept->has_uses;
  if ((makes_way || evidence_suffices(kept)) && !has_other_body(pairer, kept))
    g_ptr_array_add(options, kept);
}

static void weigh_moved(const Pairer *pairer, const GPtrArray *gone, const GPtrArray *born,
                        GPtrArray *options) {
  Arena *arena = pairer->arena;
  GHashTable *old_shapes = arena_string_table(arena);
  GHashTable *new_shapes = arena_string_table(arena);
  EACH(Declaration, old, gone)
    g_ptr_array_add(table_list(arena, old_shapes, shape_of(pairer, old)), old);
  EACH(Declaration, new, born)
    g_ptr_array_add(table_list(arena, new_shapes, shape_of(pairer, new)), new);
  EACH(const Declaration, old, gone) {
    const char *shape = shape_of(pairer, old);
    const GPtrArray *twins = table_list(arena, new_shapes, shape);
    bool is_only = twins->len == 1 && table_list(arena, old_shapes, shape)->len == 1;
    EACH(const Declaration, new, twins->len <= MOST_TWINS ? twins : NULL)
      weigh(pairer, options, (Evidence){old, new, .is_only_twin = is_only});
    EACH(const Substitute, use, g_hash_table_lookup(pairer->contrast->substitutes, old->name))
      EACH(const Declaration, new, g_hash_table_lookup(pairer->news, key_in(pairer, old, use->new)))
        if (!namesakes_in(pairer, pairer->olds, new))
          weigh(pairer, options, (Evidence){old, new});
  }
}

// Where one of several look-alikes is added, chance decides which of them stands in the old place.
static bool has_closer_newcomer(const Pairer *pairer, const Evidence *option,
                                const GPtrArray *newcomers) {
  double own = names_likeness(option->old->name, option->new->name);
  EACH(const Declaration, new, option->is_followed ? NULL : newcomers)
    if (new->kind == option->new->kind &&new->whole.text == option->new->whole.text &&
        !g_hash_table_contains(pairer->paired, new) &&
        names_likeness(option->old->name, new->name) > own)
      return true;
  return false;
}

static int better_first(const void *a, const void *b) {
  double first = evidence_score(*(Evidence *const *)a);
  double second = evidence_score(*(Evidence *const *)b);
  return (first < second) - (first > second);
}

static const Evidence *pair_among(const Pairer *pairer, const GPtrArray *declarations) {
  EACH(const Declaration, declaration, declarations)
    if (g_hash_table_contains(pairer->paired, declaration))
      return g_hash_table_lookup(pairer->paired, declaration);
  return NULL;
}

// A name that is on both sides may only have moved. It is reused if the uses say so, and if the
// declaration that had it is renamed too.
static bool is_sound(const Pairer *pairer, const Evidence *pair) {
  const GPtrArray *holders = namesakes_in(pairer, pairer->olds, pair->new);
  const GPtrArray *takers = namesakes_in(pairer, pairer->news, pair->old);
  const Evidence *freeing = pair_among(pairer, holders);
  const Evidence *taking = pair_among(pairer, takers);
  if (!holders && !takers)
    return true;
  // Anonymous patterns have no scope, so their labels have namesakes everywhere.
  if (pair->old->kind == KIND_OPERAND && !*pair->old->scope)
    return pair->is_followed;
  return (!holders || freeing) && pair->likeness >= 1 &&
         (pair->is_followed || (!pair->has_uses && ((freeing && freeing->is_followed) ||
                                                    (taking && taking->is_followed))));
}

static void take_best(Pairer *pairer, GPtrArray *options, const GPtrArray *born) {
  GPtrArray *taken = arena_list(pairer->arena);
  g_ptr_array_sort(options, better_first);
  EACH(Evidence, option, options) {
    if (g_hash_table_contains(pairer->paired, option->old) ||
        g_hash_table_contains(pairer->paired, option->new))
      continue;
    g_hash_table_insert(pairer->paired, (void *)option->old, option);
    g_hash_table_insert(pairer->paired, (void *)option->new, option);
    g_ptr_array_add(taken, option);
  }
  for (bool is_shrinking = true; is_shrinking;) {
    is_shrinking = false;
    EACH(const Evidence, pair, taken)
      if (g_hash_table_contains(pairer->paired, pair->old) && !is_sound(pairer, pair))
        is_shrinking = g_hash_table_remove(pairer->paired, pair->old) &&
                       g_hash_table_remove(pairer->paired, pair->new);
  }
  EACH(Evidence, pair, taken)
    if (g_hash_table_contains(pairer->paired, pair->old) &&
        !has_closer_newcomer(pairer, pair, born))
      g_ptr_array_add(pairer->result.renamed, pair);
}

static void pair_level(Pairer *pairer, const GPtrArray *olds, const GPtrArray *news) {
  Arena *arena = pairer->arena;
  GPtrArray *gone = arena_list(arena);
  GPtrArray *born = arena_list(arena);
  GPtrArray *options = arena_list(arena);
  EACH(Declaration, old, olds)
    g_ptr_array_add(table_list(arena, pairer->olds, key_in(pairer, old, old->name)), old);
  EACH(Declaration, new, news)
    if (!namesakes_in(pairer, pairer->olds, new) && new->kind != KIND_OPERAND)
      g_ptr_array_add(born, new);
  EACH(Declaration, old, olds) {
    const Declaration *new = opposite_of(pairer, old);
    if (new &&new->name == old->name)
      continue;
    if (!namesakes_in(pairer, pairer->news, old) && old->kind != KIND_OPERAND)
      g_ptr_array_add(gone, old);
    if (new && !strcmp(group_of(pairer, old), group_of(pairer, new)))
      weigh(pairer, options, (Evidence){old, new});
  }
  weigh_moved(pairer, gone, gone->len ? born : NULL, options);
  guint known = pairer->result.renamed->len;
  take_best(pairer, options, born);
  EACH(Declaration, old, gone)
    if (!g_hash_table_contains(pairer->paired, old))
      g_ptr_array_add(pairer->result.unpaired, old);
  for (; known < pairer->result.renamed->len; known++) {
    const Evidence *pair = pairer->result.renamed->pdata[known];
    if (!pair->old->is_local && pair->old->kind != KIND_OPERAND)
      g_hash_table_insert(pairer->scopes, (char *)pair->old->name, (char *)pair->new->name);
  }
}

static void enrol_body(Pairer *pairer, Declaration *function, bool is_old) {
  const char *key = body_key(pairer, function, is_old);
  const Declaration *known = g_hash_table_lookup(pairer->bodies, key);
  if (!known || known->whole.end - known->whole.first < function->whole.end - function->whole.first)
    g_hash_table_insert(pairer->bodies, (char *)key, function);
}

static void enrol(Pairer *pairer, const ComparedFile *file, bool is_old, GHashTable *levels) {
  EACH(Declaration, declaration, is_old ? file->olds : file->news) {
    g_hash_table_insert(pairer->files, declaration, (ComparedFile *)file);
    g_hash_table_insert(pairer->by_lexeme, (Lexeme *)lexeme_of(declaration), declaration);
    g_ptr_array_add(table_list(pairer->arena, levels, GUINT_TO_POINTER(declaration->depth)),
                    declaration);
    if (declaration->kind == KIND_FUNCTION)
      enrol_body(pairer, declaration, is_old);
    if (!is_old)
      g_ptr_array_add(
          table_list(pairer->arena, pairer->news, key_in(pairer, declaration, declaration->name)),
          declaration);
    if (lexeme_is_kept(lexeme_of(declaration),
                       is_old ? &file->alignment->after : &file->alignment->before))
      continue;
    g_hash_table_add(pairer->changing, (char *)declaration->name);
    if (is_old)
      g_hash_table_add(pairer->retired, (char *)declaration->name);
  }
}

Pairing pairing_of_change(const Contrast *contrast) {
  Arena *arena = contrast->arena;
  Pairer pairer = {arena,
                   contrast,
                   .files = arena_table(arena),
                   .by_lexeme = arena_table(arena),
                   .olds = arena_string_table(arena),
                   .news = arena_string_table(arena),
                   .bodies = arena_string_table(arena),
                   .retired = arena_table(arena),
                   .changing = arena_table(arena),
                   .scopes = arena_string_table(arena),
                   .paired = arena_table(arena),
                   .result = {arena_list(arena), arena_list(arena)}};
  GHashTable *olds = arena_table(arena);
  GHashTable *news = arena_table(arena);
  EACH(const ComparedFile, file, contrast->files)
    enrol(&pairer, file, true, olds);
  EACH(const ComparedFile, file, g_hash_table_size(pairer.retired) ? contrast->files : NULL)
    enrol(&pairer, file, false, news);
  for (unsigned depth = 0; g_hash_table_size(pairer.retired) && g_hash_table_size(olds); depth++) {
    void *level = GUINT_TO_POINTER(depth);
    pair_level(&pairer, g_hash_table_lookup(olds, level), g_hash_table_lookup(news, level));
    g_hash_table_remove(olds, level);
  }
  return pairer.result;
}

Candidate *pairing_candidate(Arena *arena, const Declaration *old, const char *new) {
  return ARENA_KEEP(arena, Candidate, declaration_place(old), old->name, new, old->kind, old->scope,
                    old->is_local);
}
