// The number in an anonymous name shifts, so such a record goes by its makers and its parents.
// Those that statements of the same text make are paired first, and the rest in their order.

#include "verify/partners.h"

#include "td-eval/text.h"

#include <string.h>

typedef struct {
  Arena *arena;
  GHashTable *partners;
  GHashTable *texts; // Statement -> its interned text.
  GString *key;
  bool is_by_text;
} Pairer;

static const char *text_of(const Pairer *pairer, TdSite statement) {
  const char *text = g_hash_table_lookup(pairer->texts, statement.node);
  if (!text) {
    text = place_intern(td_site_place(statement));
    g_hash_table_insert(pairer->texts, (TdNode *)statement.node, (char *)text);
  }
  return text;
}

static const char *key_of(const Pairer *pairer, const EvRecord *def) {
  if (!strstr(ev_text(def->name), "anonymous_"))
    return ev_text(def->name);
  GString *key = g_string_truncate(pairer->key, 0);
  for (const EvStep *step = def->steps; step; step = step->inner)
    g_string_append_printf(key, "/%p",
                           (const void *)(pairer->is_by_text
                                              ? text_of(pairer, step->site)
                                              : td_name(step->site.unit->file, step->site.node)));
  EACH(const EvRecord, parent, def->shape->parents)
    g_string_append(g_string_append_c(key, ':'), ev_text(parent->name));
  return arena_strndup(pairer->arena, key->str, key->len);
}

static void pair(const Pairer *pairer, const GPtrArray *before, const GPtrArray *after) {
  GHashTable *waiting = arena_string_table(pairer->arena);
  for (guint i = before->len; i-- > 0;)
    if (!g_hash_table_contains(pairer->partners, before->pdata[i]))
      g_ptr_array_add(table_list(pairer->arena, waiting, key_of(pairer, before->pdata[i])),
                      before->pdata[i]);
  EACH(EvRecord, def, after) {
    GPtrArray *alike = g_hash_table_contains(pairer->partners, def)
                           ? NULL
                           : g_hash_table_lookup(waiting, key_of(pairer, def));
    if (!alike || alike->len == 0)
      continue;
    EvRecord *old = g_ptr_array_remove_index(alike, alike->len - 1);
    g_hash_table_insert(pairer->partners, def, old);
    g_hash_table_insert(pairer->partners, old, def);
  }
}

GHashTable *partners_of(Arena *arena, const GPtrArray *before, const GPtrArray *after) {
  Pairer pairer = {arena, arena_table(arena), arena_table(arena), arena_string(arena), true};
  pair(&pairer, before, after);
  pairer.is_by_text = false;
  pair(&pairer, before, after);
  return pairer.partners;
}
