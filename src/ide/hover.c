#include "ide/hover.h"

#include "base/paths.h"
#include "base/patterns.h"
#include "base/tokens.h"
#include "ide/meaning.h"
#include "td-eval/print.h"
#include "td-eval/text.h"

enum { LONGEST_HEADER = 600, LONGEST_VALUE = 200, MOST_RECORDS = 40 };

const char *ide_header(Arena *arena, const TdFile *file, const TdNode *statement) {
  const TdNode *body = td_child(statement, TD_AS_BODY);
  Place place = place_between(file->source, statement->start, body ? body->start : statement->end);
  bool is_cut = place.length > LONGEST_HEADER;
  place.length = MIN(place.length, LONGEST_HEADER);
  const char *text =
      pattern_replace(arena, "(\"(?:[^\"\\\\]|\\\\.)*\")|//[^\\r\\n]*|/\\*(?s:.*?)\\*/",
                      place_copy(arena, place), "\\1");
  text = pattern_replace(arena, "\\s+", text, " ");
  return is_cut ? arena_printf(arena, "%s...", text)
                : pattern_replace(arena, " ?(;|\\{ ?\\}?| in ?\\{?) ?\\z", text, "");
}

static void append_comment(Arena *arena, GString *text, Place comment) {
  const char *own = place_copy(arena, comment);
  if (!pattern_matches("\\A//\\s*(===|---|///)", own))
    g_string_append_printf(
        text, "%s\n",
        pattern_replace(arena, "\\A/[/*]+<? ?|\\s*\\*/\\z|\\r|^[ \\t]*\\* ", own, ""));
}

static uint32_t last_line(Place place) { return source_line_of(place.source, place_end(place)); }

const char *ide_comment(Arena *arena, TdSite statement) {
  Place place = td_place(statement.unit->file, statement.node);
  Tokens tokens = tokens_of(arena, place.source, LANGUAGE_TABLEGEN);
  int own = tokens_index_at(tokens, place.offset);
  int first = own;
  while (first > 0 && tokens.items[first].starts_line &&
         tokens.items[first - 1].kind == TOKEN_COMMENT && tokens.items[first - 1].starts_line &&
         last_line(tokens.items[first - 1].place) + 1 == place_line(tokens.items[first].place))
    first--;
  GString *text = arena_string(arena);
  for (int at = first; at < own; at++)
    append_comment(arena, text, tokens.items[at].place);
  int next = tokens_index_at(tokens, place_end(place) - 1) + 1;
  next += tokens_is(tokens, next, ",");
  if (first == own && next < tokens.count && tokens.items[next].kind == TOKEN_COMMENT &&
      !tokens.items[next].starts_line)
    append_comment(arena, text, tokens.items[next].place);
  return g_strstrip(text->str);
}

// `bits<32> Size = 4;  // let at Formats.td:12`
static void print_field(Arena *arena, GString *text, const EvRecord *def, uint32_t position) {
  const EvField *field = ev_shape_field(def->shape, position);
  ev_print_type(text, field->type);
  g_string_append_printf(text, " %s = ", field->name);
  ev_print_within(text, def->values[position], text->len + LONGEST_VALUE);
  g_string_append_c(text, ';');
  const char *joint = "  //";
  EACH(const TdSite, site, ev_record_settings(arena, def, field->name)) {
    Place place = td_site_place(*site);
    if (site->node->kind == TD_ASSIGNMENT)
      g_string_append_printf(text, "%s let at %s:%u", joint, path_base(place.source->path),
                             place_line(place));
    if (td_sets_whole_field(site->node) || *joint == ',')
      break;
    joint = ",";
  }
  g_string_append_c(text, '\n');
}

static void print_record(Arena *arena, GString *text, const EvRecord *def) {
  g_string_append_printf(text, "def %s {", ev_text(def->name));
  EACH(const EvRecord, class, def->shape->classes)
    g_string_append_printf(text, "%s %s", class == def->shape->classes->pdata[0] ? "  //" : "",
                           ev_text(class->name));
  g_string_append_c(text, '\n');
  for (uint32_t position = 0; position < def->shape->fields->len; position++)
    print_field(arena, g_string_append(text, "  "), def, position);
  g_string_append(text, "}\n");
}

static void print_made(Arena *arena, GString *text, const GPtrArray *defs, const char *field) {
  if (defs->len != 1 || !field)
    g_string_append_printf(text, "// %u record%s\n", defs->len, defs->len == 1 ? "" : "s");
  for (guint i = 0; i < MIN(defs->len, MOST_RECORDS); i++) {
    const EvRecord *def = defs->pdata[i];
    g_string_append_printf(text, "%s%s", ev_text(def->name), field ? ": " : "\n");
    if (field)
      print_field(arena, text, def, (uint32_t)ev_shape_find(def->shape, field));
  }
  if (defs->len > MOST_RECORDS)
    g_string_append_printf(text, "// and %u more\n", defs->len - MOST_RECORDS);
}

// The records to show: those of a name or those made within a statement, or one field of theirs.
typedef struct {
  const char *name;
  TdSite statement;
  const char *field;
} Subject;

static bool is_made_within(const EvRecord *def, TdSite statement) {
  for (const EvStep *step = def->steps; step; step = step->inner)
    if (step->site.unit == statement.unit && step->site.node >= statement.node &&
        step->site.node < statement.node + statement.node->size)
      return true;
  return false;
}

static void print_subject(const IdeView *view, GString *text, Subject subject) {
  const Evaluation *evaluation = ide_evaluate(view)->evaluation;
  if (!evaluation)
    return;
  const EvRecord *named = subject.name ? ev_find_def(evaluation, subject.name) : NULL;
  GPtrArray *defs = arena_list(view->arena);
  EACH(EvRecord, def, evaluation->defs)
    if ((subject.name ? def == named
                      : !def->is_instance && is_made_within(def, subject.statement)) &&
        (!subject.field || ev_shape_find(def->shape, subject.field) >= 0))
      g_ptr_array_add(defs, def);
  if (defs->len == 1 && !subject.field && (subject.name || subject.statement.node->kind == TD_DEF))
    print_record(view->arena, text, defs->pdata[0]);
  else if (defs->len)
    print_made(view->arena, text, defs, subject.field);
}

// In `ADD.Size`, in the body of a def, or in a `let` around defs.
static Subject subject_of_field(const IdeView *view, TdSite name) {
  const TdNode *parent = td_parent(name.node);
  if (parent->kind == TD_ACCESS && name.node->role == TD_AS_NAME) {
    TdSite base = {name.unit, td_child(parent, TD_AS_VALUE)};
    const TdDecl *def = ide_declaration(view, base);
    return (Subject){def && def->kind == TD_DECL_DEF ? def->name : ide_computed_name(view, base),
                     .field = name.node->text};
  }
  const TdNode *def = td_enclosing(name.node, TD_DEF);
  const TdNode *let = parent->kind == TD_ASSIGNMENT ? td_parent(parent) : NULL;
  return (Subject){.statement = {name.unit, let && let->kind == TD_LET ? let : def},
                   .field = name.node->text};
}

bool ide_hover(const IdeView *view, uint32_t offset, IdeHover *hover, IdeDepth *needed) {
  Arena *arena = view->arena;
  TdSite name = ide_name_at(view, offset);
  if (!name.node)
    return false;
  const TdDecl *decl = ide_declaration(view, name);
  decl = decl ? decl : td_record_named_by(name);
  Subject subject = {ide_computed_name(view, name)};
  *hover = (IdeHover){td_site_place(name), "", "", ""};
  if (decl) {
    bool is_record = decl->kind <= TD_DECL_DEFM;
    TdSite statement =
        is_record ? decl->record->statement : (TdSite){decl->site.unit, td_decl_statement(decl)};
    hover->declaration = ide_header(arena, statement.unit->file, statement.node);
    hover->comment = ide_comment(arena, statement);
    if (decl->kind == TD_DECL_DEF || decl->kind == TD_DECL_DEFM)
      subject.statement = statement;
    else if (decl->kind == TD_DECL_FIELD)
      subject = subject_of_field(view, name);
  }
  if (subject.name || subject.statement.node) {
    if (view->question->depth != IDE_RECORDS) {
      *needed = IDE_RECORDS;
      return false;
    }
    GString *records = arena_string(arena);
    print_subject(view, records, subject);
    hover->records = g_strchomp(records->str);
  }
  return *hover->declaration || *hover->records;
}
