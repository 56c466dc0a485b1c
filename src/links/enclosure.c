#include "links/enclosure.h"

#include "base/name-parts.h"
#include "base/paths.h"
#include "base/patterns.h"
#include "base/words.h"

#include <string.h>

enum { LONGEST_LOOK_BACK = 2000 };

typedef struct {
  ContextFile *file;
  const char *at;
  const GPtrArray *scopes;
  const char *dialect; // What the scopes have before their first dot.
  Arena *arena;
} Question;

static bool is_named(IrName name, const char *text) {
  return name.length == strlen(text) && !memcmp(name.start, text, name.length);
}

static const char *without_dialect(const char *scope) {
  return strchr(scope, '.') ? strchr(scope, '.') + 1 : scope;
}

static bool is_scope(const Question *question, IrName name, bool is_short) {
  EACH(const char, scope, question->scopes)
    if (is_named(name, is_short ? without_dialect(scope) : scope))
      return true;
  return false;
}

static bool file_has(const Question *question, const char *word) {
  const char *text = question->file->text;
  for (const char *at = text; *word && (at = strstr(at, word)); at++)
    if (word_stands_alone(text, (size_t)(at - text), strlen(word)))
      return true;
  return false;
}

// A file that has none of the scopes, even without the dialect, is not about them.
static Enclosure unknown(const Question *question) {
  const char *qualifier =
      arena_printf(question->arena, "\\b\\Q%s\\E(\\.\\w|::|;| \\{)", question->dialect);
  EACH(const char, scope, question->scopes)
    if (file_has(question, without_dialect(scope)) &&
        pattern_matches(qualifier, question->file->text))
      return ENCLOSED_BY_UNKNOWN;
  return ENCLOSED_BY_OTHER;
}

static IrPosition position_of(const Question *question) {
  ContextFile *file = question->file;
  if (!file->ir)
    file->ir = ir_cursor_new(file->text, !g_str_has_suffix(file->path, ".mlir"));
  return ir_cursor_move(file->ir, question->at);
}

// A region's operations may leave out the dialect of the operation that holds it.
static Enclosure by_dialect_around(const Question *question, IrPosition position, guint depth) {
  size_t length = strlen(question->dialect);
  while (depth-- > 0) {
    IrName holder = position.levels[depth].operation;
    if (!holder.length || !memchr(holder.start, '.', holder.length))
      continue;
    if (!strncmp(holder.start, question->dialect, length) && holder.start[length] == '.')
      return ENCLOSED_BY_SCOPE;
    return position.is_comment ? unknown(question) : ENCLOSED_BY_OTHER;
  }
  return unknown(question);
}

static Enclosure by_operation_at(const Question *question, IrPosition position, guint depth) {
  const IrLevel *level = &position.levels[depth];
  bool is_fresh = position.adrift_since && level->operation.length &&
                  level->operation.start > position.adrift_since &&
                  is_scope(question, level->operation, true);
  if (!level->operation.length || (position.adrift_since && !is_fresh))
    return unknown(question);
  if (is_scope(question, level->operation, false))
    return ENCLOSED_BY_SCOPE;
  if (is_scope(question, level->operation, true))
    return by_dialect_around(question, position, depth);
  return is_scope(question, level->earlier, false) ? ENCLOSED_BY_UNKNOWN : ENCLOSED_BY_OTHER;
}

static Enclosure by_operation(const Question *question) {
  IrPosition position = position_of(question);
  guint depth = position.depth;
  while (depth > 0 && !position.levels[depth].operation.length)
    depth--;
  return by_operation_at(question, position, depth);
}

// The dictionary stands directly on the operation, or in its `<{ }>`. A check may omit the brace.
static Enclosure by_dictionary(const Question *question) {
  IrPosition position = position_of(question);
  guint depth = position.depth;
  const IrLevel *level = &position.levels[depth];
  bool is_braced = level->opener && *level->opener == '{' && !level->operation.length;
  if (!is_braced && (!position.is_comment || (level->opener && *level->opener != '{')))
    return ENCLOSED_BY_NOTHING;
  depth -= is_braced;
  depth -= is_braced && depth > 0 && position.levels[depth].opener == level->opener - 1 &&
           level->opener[-1] == '<';
  level = &position.levels[depth];
  if (level->opener && (level->is_dictionary || *level->opener != '{'))
    return ENCLOSED_BY_OTHER;
  return by_operation_at(question, position, depth);
}

static Enclosure by_region(const Question *question) {
  IrPosition position = position_of(question);
  return position.starts_operation ? by_dialect_around(question, position, position.depth)
                                   : ENCLOSED_BY_NOTHING;
}

static const char *text_before(const Question *question, const char *end) {
  size_t length = MIN((size_t)(end - question->file->text), LONGEST_LOOK_BACK);
  return arena_strndup(question->arena, end - length, length);
}

static IrName name_of(const char *text) { return (IrName){text, text ? strlen(text) : 0}; }

// `!loom.yarn<`, `!loom<yarn<` and `#loom<mode ` all name what the brackets belong to. A scope
// without a dot stands for all the types of that dialect.
static Enclosure by_type(const Question *question) {
  IrPosition position = position_of(question);
  guint depth = position.depth;
  while (depth > 0 && *position.levels[depth].opener == '[')
    depth--;
  const char *opener = position.levels[depth].opener;
  if (!opener || *opener != '<')
    return ENCLOSED_BY_NOTHING;
  const char *start = opener;
  while (start > question->file->text && (is_word_char(start[-1]) || strchr(".<", start[-1])) &&
         start[-1])
    start--;
  bool has_sigil = start > question->file->text && (start[-1] == '!' || start[-1] == '#');
  char *name = arena_strndup(question->arena, start, (size_t)(opener - start));
  if (has_sigil && !strpbrk(name, ".<"))
    name = arena_strndup(question->arena, start,
                         strlen(name) + 1 +
                             strspn(opener + 1, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_"));
  const char *last = strrchr(name, '<') ? strrchr(name, '<') + 1 : name;
  if (has_sigil &&
      is_scope(question, name_of(g_strdelimit(arena_printf(question->arena, "%s", name), "<", '.')),
               false))
    return ENCLOSED_BY_SCOPE;
  if (is_scope(question, name_of(question->dialect), false))
    return has_sigil && g_str_has_prefix(name, question->dialect) &&
                   !is_word_char(name[strlen(question->dialect)])
               ? ENCLOSED_BY_SCOPE
               : ENCLOSED_BY_NOTHING;
  // Where an operation knows the type, it prints only the brackets.
  if (!*last || is_scope(question, name_of(last), true))
    return strstr(question->file->text, question->dialect) ? ENCLOSED_BY_UNKNOWN
                                                           : ENCLOSED_BY_OTHER;
  return ENCLOSED_BY_OTHER;
}

// As in `--fuse="rows=2"` and `fuse{rows=2}`.
static Enclosure by_pass(const Question *question) {
  const char *pass = pattern_find(question->arena,
                                  "(?s)\\A.*(?<![\\w-])(?|([\\w-]+)\\{(?:[^{}]|\\{[^{}]*\\})*|--?(["
                                  "\\w-]+)[= ](?:\"[^\"]*|'[^']*)|--?([\\w-]+)=)\\z",
                                  text_before(question, question->at), 1);
  return !pass                                      ? ENCLOSED_BY_NOTHING
         : is_scope(question, name_of(pass), false) ? ENCLOSED_BY_SCOPE
                                                    : ENCLOSED_BY_OTHER;
}

static bool names_dialect(const Question *question, const char *text) {
  g_autofree char *padded = g_strdelimit(g_strconcat("_", text, "_", NULL), "./", '_');
  return strstr(padded, arena_printf(question->arena, "_%s_", question->dialect));
}

static bool imports_dialect(const Question *question) {
  EACH_MATCH(import, "^\\s*(?:from|import) (?:[^(\\r\\n]|\\([^)]*\\))*", question->file->text)
    if (names_dialect(question,
                      g_strdelimit(match_text(question->arena, &import, 0), " ,()\r\n", '_')))
      return true;
  return names_dialect(question, path_base(question->file->path));
}

// A name of Python that starts at `start`: by its qualifier, or else by the file's imports.
static Enclosure by_module_of(const Question *question, const char *start) {
  const char *before = text_before(question, start);
  const char *qualifier = pattern_find(question->arena, "(\\w+)\\.\\z", before, 1);
  if (qualifier) {
    const char *module = pattern_find(
        question->arena, arena_printf(question->arena, "([\\w.]+) +as +%s\\b", qualifier),
        question->file->text, 1);
    return names_dialect(question, module ? module : qualifier) ? ENCLOSED_BY_SCOPE
                                                                : ENCLOSED_BY_OTHER;
  }
  if (g_str_has_suffix(before, "."))
    return ENCLOSED_BY_OTHER;
  const char *word = pattern_find(question->arena, "\\A\\w+",
                                  arena_strndup(question->arena, start, strcspn(start, "\r\n")), 0);
  EACH_MATCH(import, "^\\s*from +([\\w.]+) +import +(\\([^)]*\\)|.*)", question->file->text) {
    const char *names = match_text(question->arena, &import, 2);
    if (names_dialect(question, match_text(question->arena, &import, 1)) &&
        (*names == '*' ||
         pattern_find(question->arena, arena_printf(question->arena, "\\b%s\\b", word), names, 0)))
      return ENCLOSED_BY_SCOPE;
  }
  if (names_dialect(question, path_base(question->file->path)))
    return ENCLOSED_BY_SCOPE;
  return imports_dialect(question) ? ENCLOSED_BY_NOTHING : ENCLOSED_BY_OTHER;
}

static Enclosure by_module(const Question *question) {
  const char *word =
      arena_strndup(question->arena, question->at,
                    strspn(question->at, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_"));
  // The word is the module itself.
  if (is_scope(question, name_of(question->dialect), false) && names_dialect(question, word) &&
      g_str_has_suffix(question->file->path, ".py"))
    return imports_dialect(question) ? ENCLOSED_BY_SCOPE : ENCLOSED_BY_OTHER;
  return by_module_of(question, question->at);
}

// The name that ends at `end` is called, or is the class of `self`.
static Enclosure by_callee(const Question *question, const char *end) {
  const char *start = end;
  while (start > question->file->text && is_word_char(start[-1]))
    start--;
  if (is_scope(question, (IrName){start, (size_t)(end - start)}, true)) {
    Enclosure module = by_module_of(question, start);
    return module ? module : ENCLOSED_BY_UNKNOWN;
  }
  bool is_operation = end - start > 2 && g_str_has_prefix(end - 2, "Op");
  return is_operation || by_module_of(question, start) == ENCLOSED_BY_SCOPE ? ENCLOSED_BY_OTHER
                                                                            : ENCLOSED_BY_NOTHING;
}

// The end of the name of the class that the position is in; NULL if it is in none.
static const char *class_around(const Question *question) {
  const char *end = NULL;
  EACH_MATCH(head, "^(?:class +(\\w+)|\\w)", question->file->text)
    if (question->file->text + head.start[0] < question->at)
      end = head.end[1] < 0 ? NULL : question->file->text + head.end[1];
  return end;
}

static Enclosure by_call(const Question *question) {
  IrPosition position = position_of(question);
  const char *opener = position.levels[position.depth].opener;
  if (!opener || *opener != '(')
    return ENCLOSED_BY_NOTHING;
  const char *before = text_before(question, opener);
  if (g_str_has_suffix(before, "super().__init__") && class_around(question))
    return by_callee(question, class_around(question));
  return by_callee(question,
                   opener - (g_str_has_suffix(before, "Op.create") ? strlen(".create") : 0));
}

// NULL if it has none.
static const char *opener_of(const Question *question, const char *closer) {
  int depth = 0;
  for (const char *at = closer; at > question->file->text && closer - at < LONGEST_LOOK_BACK; at--)
    if ((depth += (*at == ')') - (*at == '(')) == 0)
      return at;
  return NULL;
}

static Enclosure by_object(const Question *question) {
  const char *before = text_before(question, question->at);
  const char *object = pattern_find(question->arena, "(?<![\\w.])(\\w+)\\.\\z", before, 1);
  const char *maker = object && !strcmp(object, "self") ? class_around(question) : NULL;
  EACH_MATCH(assignment, "\\b(\\w+) *(?:= *[\\w.]*\\b(\\w+)\\(|: *[\\w.]*\\b(\\w+Op)\\b)",
             object ? before : "")
    if (!strcmp(match_text(question->arena, &assignment, 1), object))
      maker = question->at - strlen(before) + MAX(assignment.end[2], assignment.end[3]);
  if (g_str_has_suffix(before, ")."))
    maker = opener_of(question, question->at - strlen(")."));
  Enclosure made = maker ? by_callee(question, maker) : ENCLOSED_BY_NOTHING;
  return made ? made : imports_dialect(question) ? unknown(question) : ENCLOSED_BY_OTHER;
}

// A string that C++ looks up in an operation. It is that of the def or the method that it stands
// in.
static Enclosure by_lookup(const Question *question) {
  const char *text = question->file->text;
  IrName holder = {0};
  EACH_MATCH(head, "^(?|\\}()|def +(?:\\w+?_)?(\\w+)|(?:[^\\s/#][^(;\\r\\n]*?\\b)?(\\w+)::\\w+\\()",
             text)
    if (text + head.start[0] < question->at)
      holder = (IrName){text + head.start[1], (size_t)(head.end[1] - head.start[1])};
  if (is_scope(question, holder, true))
    return ENCLOSED_BY_SCOPE;
  bool is_of_holder = pattern_matches("([^\\w.>]|\\(\\*this\\)->|getOperation\\(\\)->|\\$_state\\.)"
                                      "\\w+(<[\\w:]+>)?\\([\\w$.]*\\(?\"\\z",
                                      text_before(question, question->at));
  if (is_of_holder && holder.length > 2 && g_str_has_prefix(holder.start + holder.length - 2, "Op"))
    return ENCLOSED_BY_OTHER;
  const char *word = arena_strndup(question->arena, question->at, strcspn(question->at, "\""));
  if (name_is_distinctive(word))
    return ENCLOSED_BY_UNKNOWN;
  return g_str_has_suffix(question->file->path, ".py") && !imports_dialect(question)
             ? ENCLOSED_BY_OTHER
             : unknown(question);
}

Enclosure enclosure_of(ContextFile *file, LinkWithin within, const char *at,
                       const GPtrArray *scopes) {
  static Enclosure (*const readers[])(const Question *) = {
      [WITHIN_OPERATION] = by_operation, [WITHIN_DICTIONARY] = by_dictionary,
      [WITHIN_REGION] = by_region,       [WITHIN_TYPE] = by_type,
      [WITHIN_PASS] = by_pass,           [WITHIN_MODULE] = by_module,
      [WITHIN_CALL] = by_call,           [WITHIN_OBJECT] = by_object,
      [WITHIN_LOOKUP] = by_lookup};
  if (!scopes || !scopes->len)
    return ENCLOSED_BY_NOTHING;
  g_autoptr(Arena) scratch = arena_new();
  const char *scope = scopes->pdata[0];
  return readers[within](
      &(Question){file, at, scopes, arena_strndup(scratch, scope, strcspn(scope, ".")), scratch});
}
