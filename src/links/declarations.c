#include "links/declarations.h"

#include "base/paths.h"
#include "base/patterns.h"
#include "links/subjects.h"

#include <string.h>

bool declarations_cover(const LinkTable *table, const char *back_end) {
  EACH(const LinkDeclarations, section, table->declarations)
    if (globs_match(section->back_ends, back_end))
      return true;
  return false;
}

typedef struct {
  Arena *arena;
  GString *text;
  GHashTable *pieces;
} Declaration;

// A trait that a record has twice would be a base class twice.
static void add_piece(const LinkSpelling *spelling, void *context) {
  const Declaration *declaration = context;
  if (g_hash_table_add(declaration->pieces,
                       arena_printf(declaration->arena, "%p %s", (const void *)spelling->row,
                                    spelling->text->str)))
    g_string_append_printf(declaration->text, "%s\n", spelling->text->str);
}

static bool is_asked_for(Arena *arena, const LinkDeclarations *section, const EvRecord *def,
                         const GPtrArray *arguments) {
  GString *own = arena_string(arena);
  EACH(const LinkTemplate, dialect, section->dialects)
    EACH(const char, argument, arguments) {
      const char *wanted = pattern_find(arena, "dialect=(.+)", argument, 1);
      if (wanted && template_fill(dialect, &(LinkSubject){def}, (LinkView){0}, own, NULL) &&
          strcmp(own->str, wanted) != 0)
        return false;
    }
  return true;
}

// The records of other folders have headers of their own. Those of this one may be in several
// roots, so each is declared once, unless it starts with a guard of its own.
static void add_section(GString *text, const LinkDeclarations *section, const LinkHome *home,
                        const Evaluation *evaluation, const GPtrArray *arguments) {
  g_autoptr(Arena) scratch = arena_new();
  EACH(const EvRecord, def, evaluation->defs) {
    bool is_own = false;
    EACH(const char, class, ((const LinkRow *)section->rows->pdata[0])->classes)
      is_own |= ev_record_is_a(def, class);
    if (!is_own || !path_is_under(ev_step_place(def->steps).source->path, home->folder) ||
        !is_asked_for(scratch, section, def, arguments))
      continue;
    Declaration own = {scratch, arena_string(scratch), arena_string_table(scratch)};
    subjects_spell_def(evaluation, home, section->rows, def, add_piece, &own);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_MD5, own.text->str, -1);
    if (*own.text->str == '#')
      g_string_append(text, own.text->str);
    else
      g_string_append_printf(text, "#ifndef HAS_%s\n#define HAS_%s\n%s#endif\n", digest, digest,
                             own.text->str);
  }
}

const char *declarations_text(Arena *arena, Program *program, const Evaluation *evaluation,
                              const char *back_end, const GPtrArray *arguments) {
  GString *text = arena_string(arena);
  const LinkHome *home = home_of(program, evaluation->root, evaluation);
  EACH(const LinkDeclarations, section, program_link_table(program)->declarations) {
    if (!globs_match(section->back_ends, back_end) || section->rows->len == 0)
      continue;
    if (section->guard)
      g_string_append_printf(text, "#ifdef %s\n#undef %s\n", section->guard, section->guard);
    add_section(text, section, home, evaluation, arguments);
    g_string_append(text, section->guard ? "#endif\n" : "");
  }
  return text->str;
}
