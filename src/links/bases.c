// Whether a hand-written class has a generated member through its bases.
//   class ConstantIndexOp : public arith::ConstantOp {};

#include "base/patterns.h"
#include "cxx/names.h"
#include "links/reader.h"

enum { DEEPEST_BASE = 4 };

static const GPtrArray *bases_in(Reader *reader, const Source *source, const char *class) {
  if (!source || !strstr(source->text, class))
    return NULL;
  if (!g_hash_table_contains(reader->bases, source)) {
    g_autoptr(Arena) scratch = arena_new();
    g_hash_table_insert(reader->bases, (Source *)source,
                        cxx_bases(reader->arena, tokens_of(scratch, source, LANGUAGE_CXX)));
  }
  return g_hash_table_lookup(g_hash_table_lookup(reader->bases, source), class);
}

// The file, or else a header that it includes; NULL if none gives the class a base.
static const Source *definer_of(Reader *reader, const Source *source, const char *class) {
  Program *program = reader->program;
  if (bases_in(reader, source, class))
    return source;
  EACH(const CxxInclude, include, cxx_graph_includes(program_graph(program), source->path)) {
    const Source *header =
        include->path ? snapshot_read(program_snapshot(program), include->path) : NULL;
    if (bases_in(reader, header, class))
      return header;
  }
  return NULL;
}

// Whether the base is the generated class, or one within it such as `Costed::ExternalModel`. Many
// dialects have a `ConstantOp`.
static Meaning read_base(const Source *definer, const char *base, const char *scope) {
  const char *space = reader_namespace_of(scope);
  g_auto(GStrv) parts = g_strsplit(base, "::", -1);
  for (char **part = parts; *part; part++) {
    if (!glob_matches(cxx_scope_tail(scope), *part))
      continue;
    if (part > parts && *part[-1] && *space)
      return glob_matches(space, part[-1]) ? MEANS_IT : MEANS_OTHER;
    return !*space || cxx_text_opens(definer->text, space) ? MEANS_IT : MEANS_PERHAPS;
  }
  return MEANS_OTHER;
}

static Meaning inherits(Reader *reader, const Derived *derived, const char *written, NameUse use,
                        unsigned depth) {
  g_auto(GStrv) classes = g_strsplit(
      derived->row->is_inherited && use.kind == USE_WRITTEN && depth < DEEPEST_BASE ? written : "",
      "::", -1);
  Meaning meaning = MEANS_OTHER;
  for (char **part = classes; *part; part++) {
    const char *class = intern_string(*part);
    const Source *definer = *class ? definer_of(reader, use.sighting->place.source, class) : NULL;
    EACH(const char, base, bases_in(reader, definer, class)) {
      Meaning by_base = inherits(reader, derived, cxx_scope_tail(base), use, depth + 1);
      meaning = MAX(meaning, by_base);
      EACH(const char, scope, derived->scopes) {
        by_base = read_base(definer, base, scope);
        meaning = MAX(meaning, by_base);
      }
    }
  }
  return meaning;
}

Meaning reader_read_bases(Reader *reader, const Derived *derived, const char *written,
                          NameUse use) {
  return inherits(reader, derived, written, use, 0);
}
