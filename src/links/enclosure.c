#include "links/enclosure-question.h"

#include "base/patterns.h"
#include "base/words.h"

#include <string.h>

static bool is_named(IrName name, const char *text) {
  return name.length == strlen(text) && !memcmp(name.start, text, name.length);
}

static const char *without_dialect(const char *scope) {
  return strchr(scope, '.') ? strchr(scope, '.') + 1 : scope;
}

bool enclosure_is_scope(const EnclosureQuestion *question, IrName name, bool is_short) {
  EACH(const char, scope, question->scopes)
    if (is_named(name, is_short ? without_dialect(scope) : scope))
      return true;
  return false;
}

static bool file_has(const EnclosureQuestion *question, const char *word) {
  const char *text = question->file->text;
  for (const char *at = text; *word && (at = strstr(at, word)); at++)
    if (word_stands_alone(text, (size_t)(at - text), strlen(word)))
      return true;
  return false;
}

Enclosure enclosure_unknown(const EnclosureQuestion *question) {
  const char *qualifier =
      arena_printf(question->arena, "\\b\\Q%s\\E(\\.\\w|::|;| \\{)", question->dialect);
  EACH(const char, scope, question->scopes)
    if (!g_str_has_suffix(scope, "::") && file_has(question, without_dialect(scope)) &&
        pattern_matches(qualifier, question->file->text))
      return ENCLOSED_BY_UNKNOWN;
  return ENCLOSED_BY_OTHER;
}

IrPosition enclosure_position(const EnclosureQuestion *question) {
  ContextFile *file = question->file;
  if (!file->ir)
    file->ir = ir_cursor_new(file->text, !g_str_has_suffix(file->path, ".mlir"));
  return ir_cursor_move(file->ir, question->at);
}

// A region's operations may leave out the dialect of the operation that holds it.
static Enclosure by_dialect_around(const EnclosureQuestion *question, IrPosition position,
                                   guint depth) {
  size_t length = strlen(question->dialect);
  while (depth-- > 0) {
    IrName holder = position.levels[depth].operation;
    if (!holder.length || !memchr(holder.start, '.', holder.length))
      continue;
    if (!strncmp(holder.start, question->dialect, length) && holder.start[length] == '.')
      return ENCLOSED_BY_SCOPE;
    return position.is_comment ? enclosure_unknown(question) : ENCLOSED_BY_OTHER;
  }
  return enclosure_unknown(question);
}

static Enclosure by_operation_at(const EnclosureQuestion *question, IrPosition position,
                                 guint depth) {
  const IrLevel *level = &position.levels[depth];
  bool is_fresh = position.adrift_since && level->operation.length &&
                  level->operation.start > position.adrift_since &&
                  enclosure_is_scope(question, level->operation, true);
  if (!level->operation.length || (position.adrift_since && !is_fresh))
    return enclosure_unknown(question);
  if (enclosure_is_scope(question, level->operation, false))
    return ENCLOSED_BY_SCOPE;
  if (enclosure_is_scope(question, level->operation, true))
    return by_dialect_around(question, position, depth);
  return enclosure_is_scope(question, level->earlier, false) ? ENCLOSED_BY_UNKNOWN
                                                             : ENCLOSED_BY_OTHER;
}

static Enclosure by_operation(const EnclosureQuestion *question) {
  IrPosition position = enclosure_position(question);
  guint depth = position.depth;
  while (depth > 0 && !position.levels[depth].operation.length)
    depth--;
  return by_operation_at(question, position, depth);
}

// The dictionary stands directly on the operation, or in its `<{ }>`. A check may omit the brace.
static Enclosure by_dictionary(const EnclosureQuestion *question) {
  IrPosition position = enclosure_position(question);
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

static Enclosure by_region(const EnclosureQuestion *question) {
  IrPosition position = enclosure_position(question);
  return position.starts_operation ? by_dialect_around(question, position, position.depth)
                                   : ENCLOSED_BY_NOTHING;
}

const char *enclosure_text_before(const EnclosureQuestion *question, const char *end) {
  size_t length = MIN((size_t)(end - question->file->text), LONGEST_LOOK_BACK);
  return arena_strndup(question->arena, end - length, length);
}

// `!loom.yarn<`, `!loom<yarn<` and `#loom<mode ` all name what the brackets belong to. A scope
// without a dot stands for all the types of that dialect.
static Enclosure by_type(const EnclosureQuestion *question) {
  IrPosition position = enclosure_position(question);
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
    name = arena_strndup(question->arena, start, strlen(name) + 1 + word_length(opener + 1));
  const char *last = strrchr(name, '<') ? strrchr(name, '<') + 1 : name;
  if (has_sigil &&
      enclosure_is_scope(
          question, ir_name_of(g_strdelimit(arena_printf(question->arena, "%s", name), "<", '.')),
          false))
    return ENCLOSED_BY_SCOPE;
  if (enclosure_is_scope(question, ir_name_of(question->dialect), false))
    return has_sigil && g_str_has_prefix(name, question->dialect) &&
                   !is_word_char(name[strlen(question->dialect)])
               ? ENCLOSED_BY_SCOPE
               : ENCLOSED_BY_NOTHING;
  // Where an operation knows the type, it prints only the brackets.
  if (!*last || enclosure_is_scope(question, ir_name_of(last), true))
    return strstr(question->file->text, question->dialect) ? ENCLOSED_BY_UNKNOWN
                                                           : ENCLOSED_BY_OTHER;
  return ENCLOSED_BY_OTHER;
}

// As in `--fuse="rows=2"` and `fuse{rows=2}`.
static Enclosure by_pass(const EnclosureQuestion *question) {
  const char *pass = pattern_find(question->arena,
                                  "(?s)\\A.*(?<![\\w-])(?|([\\w-]+)\\{(?:[^{}]|\\{[^{}]*\\})*|--?(["
                                  "\\w-]+)[= ](?:\"[^\"]*|'[^']*)|--?([\\w-]+)=)\\z",
                                  enclosure_text_before(question, question->at), 1);
  return !pass                                                   ? ENCLOSED_BY_NOTHING
         : enclosure_is_scope(question, ir_name_of(pass), false) ? ENCLOSED_BY_SCOPE
                                                                 : ENCLOSED_BY_OTHER;
}

Enclosure enclosure_of(ContextFile *file, LinkWithin within, const char *at,
                       const GPtrArray *scopes, const char *folder) {
  static Enclosure (*const readers[])(const EnclosureQuestion *) = {
      [WITHIN_OPERATION] = by_operation,
      [WITHIN_DICTIONARY] = by_dictionary,
      [WITHIN_REGION] = by_region,
      [WITHIN_TYPE] = by_type,
      [WITHIN_PASS] = by_pass,
      [WITHIN_MODULE] = enclosure_by_module,
      [WITHIN_CALL] = enclosure_by_call,
      [WITHIN_OBJECT] = enclosure_by_object,
      [WITHIN_LOOKUP] = enclosure_by_lookup};
  if (!scopes || !scopes->len)
    return ENCLOSED_BY_NOTHING;
  g_autoptr(Arena) scratch = arena_new();
  const char *scope = scopes->pdata[0];
  return readers[within](&(EnclosureQuestion){
      file, at, scopes, arena_strndup(scratch, scope, strcspn(scope, ".")), scratch, folder});
}
