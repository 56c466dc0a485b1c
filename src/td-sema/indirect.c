#include "td-sema/indirect.h"

#include "base/llvm-regex.h"
#include "base/patterns.h"

#include <string.h>

static void append_glob(GString *glob, const TdUnit *unit, const TdNode *node) {
  const TdDecl *meaning = td_slot(unit, node);
  if (node->kind == TD_PASTE || node->kind == TD_JOINED_STRING ||
      td_is_operation(node, "!strconcat")) {
    TD_EACH(item, node, TD_AS_ITEM)
      append_glob(glob, unit, item);
  } else if (node->kind == TD_STRING || (meaning && meaning->kind == TD_MEANS_TEXT)) {
    Place text = td_content(unit->file, node);
    g_string_append_len(glob, place_text(text), text.length);
  } else {
    g_string_append_c(glob, '*');
  }
}

static bool lookup_fits(const TdUnit *unit, const TdNode *lookup, const TdDecl *def) {
  const TdNode *operand = td_child(lookup, TD_AS_ITEM);
  if (!operand || operand->kind == TD_STRING)
    return false;
  g_autoptr(GString) glob = g_string_new("");
  append_glob(glob, unit, operand);
  return glob->str[strspn(glob->str, "*")] && glob_matches(glob->str, def->name) &&
         td_record_derives_from(def->record, td_child(lookup, TD_AS_TYPE)->text);
}

static bool sequence_fits(Place format, const char *name) {
  g_autoptr(GString) pattern = g_string_new_len(place_text(format), format.length);
  g_autofree char *escaped = g_regex_escape_string(pattern->str, -1);
  g_string_printf(pattern, "^%s$", escaped);
  g_autoptr(Arena) scratch = arena_new();
  g_string_assign(pattern, pattern_replace(scratch, "%\\d*[udixX]", pattern->str, "[[:xdigit:]]+"));
  return g_regex_match_simple(pattern->str, name, G_REGEX_RAW, 0);
}

static bool regex_fits(Place literal, const char *name) {
  g_autofree char *written = g_strndup(place_text(literal), literal.length);
  g_autofree char *pattern = g_strcompress(written);
  g_autoptr(GRegex) regex = llvm_regex_compile_instregex(pattern);
  return regex && g_regex_match(regex, name, 0, NULL);
}

static const Reason *reason_for(const TdUnit *unit, const TdNode *node, const TdDecl *def,
                                const char *new_name) {
  if (td_is_lookup(node))
    return lookup_fits(unit, node, def) ? REASON(LOOKUP_MAY_FIT) : NULL;
  if (node->kind != TD_STRING || td_parent(node)->kind != TD_DAG)
    return NULL;
  const TdNode *head = td_child(td_parent(node), TD_AS_VALUE);
  Place text = td_content(unit->file, node);
  if (head && !g_strcmp0(head->text, "sequence") && sequence_fits(text, def->name))
    return REASON(SEQUENCE_MAY_FIT);
  if (!head || g_strcmp0(head->text, "instregex") != 0 ||
      !td_record_derives_from(def->record, "Instruction"))
    return NULL;
  bool matched = regex_fits(text, def->name);
  return matched == regex_fits(text, new_name) ? NULL
         : matched                             ? REASON(REGEX_LOSES_NAME)
                                               : REASON(REGEX_GAINS_NAME);
}

GPtrArray *td_indirect_uses(Arena *arena, const TdRoot *root, const TdDecl *def,
                            const char *new_name) {
  GPtrArray *uses = arena_list(arena);
  EACH(const TdUnit, unit, root->units)
    for (const TdNode *node = unit->file->nodes, *end = node + node->size; node < end; node++) {
      const Reason *reason = reason_for(unit, node, def, new_name);
      if (!reason)
        continue;
      TdIndirectUse *use = ARENA_NEW(arena, TdIndirectUse);
      *use = (TdIndirectUse){td_content(unit->file, node), reason};
      g_ptr_array_add(uses, use);
    }
  return uses;
}
