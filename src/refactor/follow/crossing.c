#include "refactor/follow/crossing.h"

#include "base/paths.h"
#include "base/patterns.h"

// What a root must have to make a name that the row can spell: `aarch64` for `aarch64_sve_add`.
// That is empty if the row itself supplies it.
static GPtrArray *heads_for(Arena *arena, const LinkRow *row, const GPtrArray *all) {
  GPtrArray *heads = arena_list(arena);
  EACH(const LinkTemplate, spelling, row->spellings)
    EACH(const Derived, derived, all)
      EACH(const char, scope, derived->scopes) {
        g_autofree char *name = g_strjoin("::", scope, derived->old, NULL);
        if (!glob_matches(template_glob(spelling), name))
          continue;
        const char *head = intern(derived->old, strcspn(derived->old, "_"));
        list_add_once(heads, strstr(template_glob(spelling), head) ? "" : head);
      }
  return heads;
}

// A search for a word such as `Inst` would go on to read all C++, and find every target.
static GHashTable *sources_by_class(Arena *arena, Snapshot *snapshot) {
  GHashTable *sources = arena_string_table(arena);
  EACH(const char, path, snapshot_files_in(snapshot, LANGUAGE_TABLEGEN)) {
    const Source *source = snapshot_read(snapshot, path);
    EACH_MATCH(class, "\\bclass\\s+(\\w+)", source ? source->text : "")
      g_ptr_array_add(table_list(arena, sources, match_text(arena, &class, 1)), (Source *)source);
  }
  return sources;
}

static bool has_any(const TdRootOutline *root, const GPtrArray *texts) {
  EACH(const Source, source, root->sources)
    EACH(const char, text, texts)
      if (strstr(source->text, text))
        return true;
  return false;
}

GPtrArray *crossing_roots(Program *program, const GPtrArray *derived) {
  g_autoptr(Arena) scratch = arena_new();
  TdProject *project = program_td(program);
  GHashTable *declaring = NULL;
  GPtrArray *outlines = arena_list(scratch);
  EACH(const LinkRow, row, program_link_table(program)->rows) {
    const GPtrArray *heads = row->crosses_roots ? heads_for(scratch, row, derived) : NULL;
    if (!heads || heads->len == 0)
      continue;
    declaring = declaring ? declaring : sources_by_class(scratch, program_snapshot(program));
    EACH(const char, class, row->classes)
      EACH(TdRootOutline, root, td_project_holders(project, table_list(scratch, declaring, class)))
        if (!path_is_test(root->spec.path) && has_any(root, heads))
          list_add_once(outlines, root);
  }
  return outlines->len ? td_project_bind(project, outlines) : arena_list(program_arena(program));
}
