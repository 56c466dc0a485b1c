#include "infer/declarations.h"

#include "base/patterns.h"
#include "cxx/includes.h"
#include "cxx/outline.h"
#include "td-parser/syntax.h"

#include <string.h>

// C++ types nest no deeper than this, so what they hold comes after them all.
enum { DEPTH_OF_MEMBERS = 16 };

typedef struct {
  Arena *arena;
  const Lexemes *text;
  GPtrArray *found;
} Collector;

static Declaration *add(const Collector *collector, int at, SymbolKind kind, const char *scope,
                        Run whole) {
  Declaration *declaration = ARENA_KEEP(collector->arena, Declaration,
                                        collector->text->items[at].text, kind, scope, at, whole);
  for (const char *letter = scope; *letter; letter++)
    declaration->depth += letter == scope || (letter[0] == ':' && letter[1] == ':');
  g_ptr_array_add(collector->found, declaration);
  return declaration;
}

static Run run_of(const Lexemes *text, const TdNode *node) {
  return (Run){text, lexemes_from(text, node->start), lexemes_from(text, node->end)};
}

// Each piece of a pasted name may be renamed on its own.
static void add_pieces(const Collector *collector, const TdNode *name, SymbolKind kind,
                       const char *scope, Run whole) {
  Run run = run_of(collector->text, name);
  for (int at = run.first; at < run.end; at++)
    if (collector->text->items[at].kind != LEXEME_MARK)
      add(collector, at, kind, scope, whole);
}

static void read_node(const Collector *collector, const TdFile *file, const TdNode *node,
                      const char *scope) {
  const TdNode *name = td_declared_kind(node) ? td_child(node, TD_AS_NAME) : NULL;
  if (name)
    add_pieces(collector, name, td_declared_kind(node), scope, run_of(collector->text, node));
  if (node->kind == TD_LABEL)
    add_pieces(collector, node, KIND_OPERAND, scope, run_of(collector->text, td_parent(node)));
  if (node->kind >= TD_CLASS && node->kind <= TD_DEFM && *td_name(file, node))
    scope = intern_string(
        arena_printf(collector->arena, "%s%s%s", scope, *scope ? "::" : "", td_name(file, node)));
  TD_EACH_CHILD(child, node)
    read_node(collector, file, child, scope);
}

static bool is_mark(const Lexemes *text, int at, const char *marks) {
  return at >= 0 && at < text->count && text->items[at].literal < 0 &&
         text->items[at].kind == LEXEME_MARK && strchr(marks, *text->items[at].text);
}

// A statement ends with `;` or with its braces, and an item of a list before the next.
static Run extent_of(const Lexemes *text, int name, bool is_item) {
  Run run = {text, name, name + 1};
  while (run.first > 0 && !is_mark(text, run.first - 1, is_item ? ";{},(" : ";{}#"))
    run.first--;
  for (int depth = 0; run.end < text->count; run.end++) {
    if (depth == 0 && is_mark(text, run.end, is_item ? ";,)}" : ";)}"))
      break;
    depth += is_mark(text, run.end, "({") - is_mark(text, run.end, ")}");
    if (depth == 0 && is_mark(text, run.end, "}"))
      break;
  }
  return run;
}

static Run rest_of_line(const Lexemes *text, int first) {
  Run run = {text, first, first};
  do {
    Place line = source_line(text->source, place_line(lexeme_place(text, run.end)));
    run.end = MAX(run.end + 1, lexemes_from(text, place_end(line)));
  } while (run.end < text->count && is_mark(text, run.end - 1, "\\"));
  return run;
}

static void read_cxx(const Collector *collector) {
  const Lexemes *text = collector->text;
  const Declaration *function = NULL;
  EACH(const CxxSighting, sighting,
       cxx_outline_declarations(collector->arena, source_whole(text->source))) {
    bool is_macro = sighting->kind == KIND_MACRO;
    bool is_scope = sighting->kind == KIND_TYPE || sighting->kind == KIND_NAMESPACE;
    if (sighting->in_macro != is_macro)
      continue;
    int at = lexemes_from(text, sighting->place.offset);
    bool is_item = sighting->kind == KIND_ENUMERATOR || sighting->kind == KIND_PARAMETER;
    // Tokens cannot tell a method's definition from a function's.
    bool is_callable = sighting->kind == KIND_METHOD || sighting->kind == KIND_FUNCTION;
    Declaration *declaration =
        add(collector, at, is_callable ? KIND_FUNCTION : sighting->kind, sighting->scope,
            is_macro ? rest_of_line(text, at) : extent_of(text, at, is_item));
    declaration->is_local = sighting->function;
    declaration->is_shared =
        !sighting->function && (sighting->qualifier || !cxx_is_source(text->source->path));
    if (!is_scope || declaration->is_local)
      declaration->depth = DEPTH_OF_MEMBERS + declaration->is_local;
    if (!declaration->is_local) {
      function = declaration;
    } else if (function && at < function->whole.end) {
      declaration->function = function;
      declaration->scope = function->name;
    }
  }
}

// A list such as `NODE(Add, 2)` declares what its macro makes of the arguments.
static void read_macro_calls(const Collector *collector) {
  const Lexemes *text = collector->text;
  bool is_list = cxx_is_fragment(text->source->path);
  for (int macro = 0; macro + 1 < text->count; macro++) {
    Place place = lexeme_place(text, macro);
    if (!is_mark(text, macro + 1, "(") ||
        !pattern_matches("\\A[A-Z][A-Z\\d_]+\\z", text->items[macro].text) ||
        place.offset != (is_list ? place_end(source_indent(text->source, place.offset))
                                 : source_indent(text->source, place.offset).offset))
      continue;
    Run call = {text, macro, macro + 2};
    while (call.end < text->count && !is_mark(text, call.end, ")"))
      call.end++;
    for (int at = macro + 2; at < call.end; at++)
      if (text->items[at].kind == LEXEME_NAME && is_mark(text, at - 1, "(,") &&
          is_mark(text, at + 1, ",)"))
        add(collector, at, KIND_MACRO_ARGUMENT, text->items[macro].text, call)->depth =
            DEPTH_OF_MEMBERS;
  }
}

GPtrArray *declarations_of(Arena *arena, const Lexemes *text) {
  Collector collector = {arena, text, arena_list(arena)};
  Language language = text->source ? language_of(text->source->path) : LANGUAGE_TEXT;
  if (language == LANGUAGE_TABLEGEN) {
    const TdFile *file = td_parse(arena, text->source);
    read_node(&collector, file, file->nodes, intern_string(""));
  } else if (language == LANGUAGE_CXX) {
    read_cxx(&collector);
    read_macro_calls(&collector);
  }
  return collector.found;
}
