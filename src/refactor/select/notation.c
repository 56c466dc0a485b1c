#include "refactor/select/notation.h"

#include "base/paths.h"
#include "base/patterns.h"
#include "base/words.h"
#include "cxx/outline.h"
#include "links/home.h"
#include "program/evaluations.h"
#include "refactor/select/select.h"
#include "td-eval/text.h"

typedef struct {
  const char *qualifier; // With its `::` or `.`; empty if there is none.
  const char *name;      // NULL if the text has no such form.
  bool is_label, is_call;
} Written;

static Written take_apart(Arena *arena, const char *text) {
  EACH_MATCH(form, "\\A((?:\\w*::)*|\\w+\\.)(\\$?)(\\w+)(\\(\\))?\\z", text ? text : "")
    return (Written){match_text(arena, &form, 1), intern_string(match_text(arena, &form, 3)),
                     form.end[2] > form.start[2], form.start[4] >= 0};
  return (Written){0};
}

static bool read_position(Program *program, Step *step) {
  if (!pattern_matches("\\A.+:\\d+:\\d+\\z", step->name))
    return false;
  Diagnostics *diagnostics = program_diagnostics(program);
  selector_set_at(&step->selector, step->name, step->name_place, diagnostics);
  if (diagnostics_failed(diagnostics) || !select_check_path(program, step))
    return true;
  Snapshot *snapshot = program_snapshot(program);
  const Selector *at = &step->selector;
  g_autoptr(GPtrArray) paths = snapshot_find(snapshot, at->file);
  const Source *source =
      snapshot_read(snapshot, paths->len == 1 ? (const char *)paths->pdata[0] : at->file);
  Place line = source && at->line <= source->line_count ? source_line(source, at->line) : NOWHERE;
  Place word = NOWHERE;
  if (line.source && at->column <= line.length + 1) {
    line.offset += at->column - 1;
    line.offset += *place_text(line) == '$';
    word = word_around(line);
  }
  if (word.length) {
    step->name = place_intern(word);
    step->selector = selector_at(word);
  } else {
    diag_refuse(diagnostics, step->name_place, NO_NAME_AT, step->name);
  }
  return true;
}

// `llvm.a.b` is `int_a_b`. NULL if the text does not start so.
static const char *record_behind(Arena *arena, const Value *prefixes, const char *text) {
  text += *text == '@';
  if (!g_str_has_prefix(text, prefixes->key->text))
    return NULL;
  char *name = arena_printf(arena, "%s%s", prefixes->text, text + strlen(prefixes->key->text));
  return intern_string(g_strdelimit(name, ".", '_'));
}

static bool read_dotted(Program *program, Step *step) {
  Arena *arena = program_arena(program);
  EACH(const Value, prefixes, conventions_of(program)->dotted_names) {
    const char *old = strchr(step->name, ':') ? NULL : record_behind(arena, prefixes, step->name);
    const char *new = old && step->text ? record_behind(arena, prefixes, step->text) : NULL;
    if (new &&strchr(step->text, '_'))
      diag_refuse(program_diagnostics(program), step->text_place, NO_RECORD_GIVES_TEXT, step->text);
    if (!old)
      continue;
    step->name = old;
    step->text = new ? new : step->text;
    return true;
  }
  return false;
}

// A name that C++ has is traced to its record through the links. Many an intrinsic's is not used.
static bool read_unused_name(Program *program, Step *step, Written old, Written new) {
  Arena *arena = program_arena(program);
  EACH(const Value, prefixes, conventions_of(program)->dotted_names) {
    if (!g_str_has_suffix(old.qualifier, prefixes->key->text) ||
        program_paths(program, old.name, LANGUAGE_CXX)->len)
      continue;
    step->name = intern_string(arena_printf(arena, "%s%s", prefixes->text, old.name));
    if (new.name && !g_str_has_prefix(new.name, prefixes->text))
      step->text = intern_string(arena_printf(arena, "%s%s", prefixes->text, new.name));
    return true;
  }
  return false;
}

static bool is_declared(Program *program, const char *name, Selector selector) {
  return select_declarations(program, name, &selector).declarations->len;
}

// The file of the def that a root makes; with `space`, only of one in that namespace.
static const char *file_of_def(Program *program, const char *name, const char *root_file,
                               const char *space) {
  EACH(const TdRoot, root, traced_roots_for(program, name, root_file)) {
    const Evaluation *evaluation =
        evaluation_of(program, program_arena(program), root, TRACE_ALL)->evaluation;
    const EvRecord *def = evaluation ? ev_find_def(evaluation, name) : NULL;
    const EvValue *own =
        def ? ev_record_value(def, conventions_of(program)->namespace_field) : NULL;
    if (space ? own && own->kind == EV_STRING && !strcmp(ev_text(own), space) : def != NULL)
      return ev_step_place(def->steps).source->path;
  }
  return NULL;
}

// The file through which a target's def of that name is picked; NULL if it has none. The target
// goes by its folder, or by its namespace: Sparc's is `SP`.
static const char *file_in_target(Program *program, const char *target, const char *name) {
  const char *tail = path_join(conventions_of(program)->targets_folder, target);
  EACH(const Source, source, program_sources(program, name, LANGUAGE_TABLEGEN))
    if (path_ends_with(path_folder(source->path), tail) &&
        is_declared(program, name, (Selector){source->path, .kind = KIND_DEF}))
      return source->path;
  const char *root = path_join(tail, arena_printf(program_arena(program), "%s.td", target));
  g_autoptr(GPtrArray) roots = snapshot_find(program_snapshot(program), root);
  return roots->len ? file_of_def(program, name, root, NULL)
                    : file_of_def(program, name, NULL, target);
}

// False if a dot is rather a part of a record's name.
static bool read_qualifier(Program *program, Written old, Selector *selector) {
  const char *scope =
      pattern_replace(program_arena(program), "\\A::|(::|\\.)\\z", old.qualifier, "");
  if (!*scope)
    return true;
  Selector scoped = *selector;
  scoped.scope = intern_string(cxx_scope_tail(scope));
  bool is_member = is_declared(program, old.name, scoped);
  if (!is_member && !old.is_label && g_str_has_suffix(old.qualifier, "."))
    return false;
  const char *file = is_member || selector->file || old.is_call
                         ? NULL
                         : file_in_target(program, scoped.scope, old.name);
  selector->file = file ? file : selector->file;
  selector->scope = file ? selector->scope : is_member ? intern_string(scope) : scoped.scope;
  return true;
}

void notation_read(Program *program, Step *step) {
  if (step->kind == STEP_INLINE || step->kind >= STEP_NAME_ARGUMENTS)
    read_position(program, step);
  if (step->kind != STEP_RENAME || step->regex || is_word(step->name) ||
      read_position(program, step) || read_dotted(program, step))
    return;
  Written old = take_apart(program_arena(program), step->name);
  Written new = take_apart(program_arena(program), step->text);
  if (!old.name || read_unused_name(program, step, old, new) ||
      !read_qualifier(program, old, &step->selector))
    return;
  if (new.name &&*new.qualifier && !g_str_has_suffix(old.qualifier, new.qualifier))
    diag_refuse(program_diagnostics(program), step->text_place, QUALIFIERS_DIFFER, step->name,
                step->text);
  step->name = old.name;
  step->text = new.name ? new.name : step->text;
  Selector *selector = &step->selector;
  if (old.is_label)
    selector->kind = KIND_OPERAND;
  if (!old.is_call || selector->kind)
    return;
  selector->kind = KIND_FUNCTION;
  if (!is_declared(program, step->name, *selector))
    selector->kind = KIND_METHOD;
}
