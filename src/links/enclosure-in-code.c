// Whose a word is in Python, or a string in C++. Of these, the first two are loom.weave's:
//   loom.WeaveOp(gap=1).gap      loom.CardOp(gap=2)

#include "base/name-parts.h"
#include "base/paths.h"
#include "base/patterns.h"
#include "base/words.h"
#include "cxx/names.h"
#include "links/enclosure-question.h"

static bool names_dialect(const EnclosureQuestion *question, const char *text) {
  g_autofree char *padded = g_strdelimit(g_strconcat("_", text, "_", NULL), "./", '_');
  return strstr(padded, arena_printf(question->arena, "_%s_", question->dialect));
}

static bool imports_dialect(const EnclosureQuestion *question) {
  EACH_MATCH(import, "^\\s*(?:from|import) (?:[^(\\r\\n]|\\([^)]*\\))*", question->file->text)
    if (names_dialect(question,
                      g_strdelimit(match_text(question->arena, &import, 0), " ,()\r\n", '_')))
      return true;
  return names_dialect(question, path_base(question->file->path));
}

// A name of Python that starts at `start`: by its qualifier, or else by the file's imports.
static Enclosure by_module_of(const EnclosureQuestion *question, const char *start) {
  const char *before = enclosure_text_before(question, start);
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

Enclosure enclosure_by_module(const EnclosureQuestion *question) {
  const char *word = arena_strndup(question->arena, question->at, word_length(question->at));
  // The word is the module itself.
  if (enclosure_is_scope(question, ir_name_of(question->dialect), false) &&
      names_dialect(question, word) && g_str_has_suffix(question->file->path, ".py"))
    return imports_dialect(question) ? ENCLOSED_BY_SCOPE : ENCLOSED_BY_OTHER;
  return by_module_of(question, question->at);
}

// The name that ends at `end` is called, or is the class of `self`.
static Enclosure by_callee(const EnclosureQuestion *question, const char *end) {
  const char *start = end;
  while (start > question->file->text && is_word_char(start[-1]))
    start--;
  if (enclosure_is_scope(question, (IrName){start, (size_t)(end - start)}, true)) {
    Enclosure module = by_module_of(question, start);
    return module ? module : ENCLOSED_BY_UNKNOWN;
  }
  bool is_operation = end - start > 2 && g_str_has_prefix(end - 2, "Op");
  return is_operation || by_module_of(question, start) == ENCLOSED_BY_SCOPE ? ENCLOSED_BY_OTHER
                                                                            : ENCLOSED_BY_NOTHING;
}

// The end of the name of the class that the position is in; NULL if it is in none.
static const char *class_around(const EnclosureQuestion *question) {
  const char *end = NULL;
  EACH_MATCH(head, "^(?:class +(\\w+)|\\w)", question->file->text)
    if (question->file->text + head.start[0] < question->at)
      end = head.end[1] < 0 ? NULL : question->file->text + head.end[1];
  return end;
}

Enclosure enclosure_by_call(const EnclosureQuestion *question) {
  IrPosition position = enclosure_position(question);
  const char *opener = position.levels[position.depth].opener;
  if (!opener || *opener != '(')
    return ENCLOSED_BY_NOTHING;
  const char *before = enclosure_text_before(question, opener);
  if (g_str_has_suffix(before, "super().__init__") && class_around(question))
    return by_callee(question, class_around(question));
  return by_callee(question,
                   opener - (g_str_has_suffix(before, "Op.create") ? strlen(".create") : 0));
}

// NULL if it has none.
static const char *opener_of(const EnclosureQuestion *question, const char *closer) {
  int depth = 0;
  for (const char *at = closer; at > question->file->text && closer - at < LONGEST_LOOK_BACK; at--)
    if ((depth += (*at == ')') - (*at == '(')) == 0)
      return at;
  return NULL;
}

Enclosure enclosure_by_object(const EnclosureQuestion *question) {
  const char *before = enclosure_text_before(question, question->at);
  const char *object = pattern_find(question->arena, "(?<![\\w.])(\\w+)\\.\\z", before, 1);
  const char *maker = object && !strcmp(object, "self") ? class_around(question) : NULL;
  EACH_MATCH(assignment, "\\b(\\w+) *(?:= *[\\w.]*\\b(\\w+)\\(|: *[\\w.]*\\b(\\w+Op)\\b)",
             object ? before : "")
    if (!g_strcmp0(match_text(question->arena, &assignment, 1), object))
      maker = question->at - strlen(before) + MAX(assignment.end[2], assignment.end[3]);
  if (g_str_has_suffix(before, ")."))
    maker = opener_of(question, question->at - strlen(")."));
  Enclosure made = maker ? by_callee(question, maker) : ENCLOSED_BY_NOTHING;
  return made ? made : imports_dialect(question) ? enclosure_unknown(question) : ENCLOSED_BY_OTHER;
}

// Many dialects have a `ConstantOp`. A def is told by its folder, and a method by its namespace,
// which is the scope that ends in `::`.
static bool is_dialects_own(const EnclosureQuestion *question, IrName holder) {
  if (language_of(question->file->path) == LANGUAGE_TABLEGEN)
    return path_is_under(question->file->path, question->folder);
  const char *qualifier = pattern_find(question->arena, "(\\w+::)\\z",
                                       enclosure_text_before(question, holder.start), 1);
  EACH(const char, scope, question->scopes)
    if (g_str_has_suffix(scope, "::") && strlen(scope) > 2)
      return qualifier ? !strcmp(qualifier, scope)
                       : cxx_text_opens(question->file->text,
                                        arena_strndup(question->arena, scope, strlen(scope) - 2));
  return true;
}

Enclosure enclosure_by_lookup(const EnclosureQuestion *question) {
  const char *text = question->file->text;
  IrName holder = {0};
  EACH_MATCH(head, "^(?|\\}()|def +(?:\\w+?_)?(\\w+)|(?:[^\\s/#][^(;\\r\\n]*?\\b)?(\\w+)::\\w+\\()",
             text)
    if (text + head.start[0] < question->at)
      holder = (IrName){text + head.start[1], (size_t)(head.end[1] - head.start[1])};
  if (enclosure_is_scope(question, holder, true) && is_dialects_own(question, holder))
    return ENCLOSED_BY_SCOPE;
  bool is_of_holder = pattern_matches("([^\\w.>]|\\(\\*this\\)->|getOperation\\(\\)->|\\$_state\\.)"
                                      "\\w+(<[\\w:]+>)?\\([\\w$.]*\\(?\"\\z",
                                      enclosure_text_before(question, question->at));
  if (is_of_holder && holder.length > 2 && g_str_has_prefix(holder.start + holder.length - 2, "Op"))
    return ENCLOSED_BY_OTHER;
  const char *word = arena_strndup(question->arena, question->at, strcspn(question->at, "\""));
  if (name_is_distinctive(word))
    return ENCLOSED_BY_UNKNOWN;
  return g_str_has_suffix(question->file->path, ".py") && !imports_dialect(question)
             ? ENCLOSED_BY_OTHER
             : enclosure_unknown(question);
}
