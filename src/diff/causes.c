#include "diff/causes.h"

#include "base/tokens.h"
#include "repo/lines.h"
#include "td-eval/text.h"

enum { LONGEST_DETOUR = 4 };

static void add_side(Arena *arena, EditedLines *edited, const Source *source,
                     const uint32_t *other_lines) {
  bool *flags = ARENA_ARRAY(arena, bool, source->line_count + 2);
  g_autoptr(Arena) scratch = arena_new();
  Tokens tokens = tokens_of(scratch, source, LANGUAGE_TABLEGEN);
  for (int at = 0; at < tokens.count; at++) {
    Place token = tokens.items[at].place;
    uint32_t last =
        tokens.items[at].kind == TOKEN_COMMENT ? 0 : source_line_of(source, place_end(token) - 1);
    for (uint32_t line = place_line(token); line <= last; line++)
      flags[line] = !other_lines[line];
  }
  g_hash_table_insert(edited, (Source *)source, flags);
}

void edited_lines_add(Arena *arena, EditedLines *edited, const Source *before,
                      const Source *after) {
  LineMap lines = lines_compare(arena, before, after);
  if (before)
    add_side(arena, edited, before, lines.new_of_old);
  if (after)
    add_side(arena, edited, after, lines.old_of_new);
}

Place edited_line_in(EditedLines *edited, Place place) {
  const bool *flags = place.length ? g_hash_table_lookup(edited, place.source) : NULL;
  uint32_t last = flags ? source_line_of(place.source, place_end(place) - 1) : 0;
  for (uint32_t line = flags ? place_line(place) : 1; line <= last; line++)
    if (flags[line])
      return source_line(place.source, line);
  return NOWHERE;
}

typedef struct {
  EditedLines *edited;
  const EvRecord *record;
  Place found;
} CauseSearch;

static void try_place(CauseSearch *search, Place place) {
  if (!search->found.source)
    search->found = edited_line_in(search->edited, place);
}

static void try_node(CauseSearch *search, const TdUnit *unit, const TdNode *node) {
  if (node)
    try_place(search, td_place(unit->file, node));
}

// A statement without its body.
static void try_head(CauseSearch *search, const TdUnit *unit, const TdNode *statement) {
  const TdNode *body = td_child(statement, TD_AS_BODY);
  uint32_t end = statement->start + 1;
  TD_EACH_CHILD(child, statement)
    end = body && child >= body ? end : child->end;
  try_place(search, place_between(unit->file->source, statement->start, end));
}

static void try_strings(CauseSearch *search, const EvValue *value, unsigned depth) {
  if (!value || !value->has_text || depth > LONGEST_DETOUR)
    return;
  for (uint32_t i = 0; i < value->count; i++)
    if (value->kind == EV_STRING)
      try_place(search, ev_piece_origin(value->items[i]));
    else
      try_strings(search, value->items[i], depth + 1);
}

static void try_field(CauseSearch *search, const char *field, unsigned detours);

// The fields, variables and records that the names within a node stand for.
static void try_names(CauseSearch *search, TdSite site, unsigned detours) {
  for (const TdNode *node = site.node; node < site.node + site.node->size && !search->found.source;
       node++) {
    const TdDecl *decl =
        node->kind == TD_IDENTIFIER && node->role != TD_AS_NAME ? td_slot(site.unit, node) : NULL;
    if (!decl || decl->kind >= TD_DECL_OPERATOR_VARIABLE || decl->kind == TD_DECL_ARGUMENT)
      continue;
    if (decl->kind == TD_DECL_FIELD) {
      try_field(search, decl->name, detours - 1);
      continue;
    }
    TdSite statement = {decl->site.unit, td_decl_statement(decl)};
    if (decl->kind == TD_DECL_LOOP_VARIABLE)
      try_head(search, statement.unit, statement.node);
    else
      try_node(search, statement.unit, statement.node);
    if (decl->kind == TD_DECL_DEFVAR && detours > 1)
      try_names(search, statement, detours - 1);
  }
}

// Latest first, up to one that sets the whole field. Returns whether there is such a one.
static bool try_settings(CauseSearch *search, const EvSetting *setting, const char *field,
                         unsigned detours) {
  for (; setting && !search->found.source; setting = setting->earlier) {
    TdSite site = setting->site;
    if (setting->class) {
      if (ev_shape_find(setting->class->shape, field) >= 0 &&
          try_settings(search, setting->class->settings, field, detours))
        return true;
    } else if (td_name(site.unit->file, site.node) == field) {
      try_node(search, site.unit, site.node);
      if (detours)
        try_names(search, site, detours);
      if (td_sets_whole_field(site.node))
        return true;
    }
  }
  return false;
}

static void try_field(CauseSearch *search, const char *field, unsigned detours) {
  try_settings(search, search->record->settings, field, detours);
  try_strings(search, ev_record_value(search->record, field), 0);
}

// Where the classes that have the field are given their arguments, or give them defaults.
static void try_parents(CauseSearch *search, const EvSetting *setting, const char *field) {
  for (; setting && !search->found.source; setting = setting->earlier) {
    const EvRecord *class = setting->class;
    if (!class || (field && ev_shape_find(class->shape, field) < 0))
      continue;
    try_node(search, setting->site.unit, setting->site.node);
    try_names(search, setting->site, LONGEST_DETOUR);
    TdSite statement = class->template->source->statement;
    try_head(search, statement.unit, statement.node);
    try_parents(search, class->settings, field);
  }
}

// The heads of the statements that make the record, and of the loops and conditions around them.
static void try_makers(CauseSearch *search) {
  for (const EvStep *step = search->record->steps; step; step = step->inner) {
    for (const TdNode *node = step->site.node; node; node = td_parent(node))
      if (node->kind != TD_FILE && node->kind != TD_BLOCK && node->kind != TD_LET)
        try_head(search, step->site.unit, node);
    for (const TdNode *node = step->site.node; node; node = td_parent(node))
      TD_EACH_CHILD(child, node)
        if (child->role == TD_AS_PARENT || (child->role == TD_AS_VALUE && node->kind != TD_FILE))
          try_names(search, (TdSite){step->site.unit, child}, LONGEST_DETOUR);
  }
}

// Anything within those statements, the `let`s around them, and the includes of their files.
static void try_statements(CauseSearch *search) {
  for (const EvStep *step = search->record->steps; step; step = step->inner) {
    try_node(search, step->site.unit, step->site.node);
    for (const TdNode *let = step->site.node; (let = td_enclosing(let, TD_LET));)
      try_head(search, step->site.unit, let);
    for (TdSite site = step->site.unit->included_at; site.unit; site = site.unit->included_at)
      try_node(search, site.unit, site.node);
  }
}

Place cause_of(EditedLines *edited, const EvRecord *record, const char *field,
               Closeness closeness) {
  CauseSearch search = {edited, record};
  if (closeness <= BY_READING && field) {
    try_field(&search, field, closeness == BY_READING ? LONGEST_DETOUR : 0);
  } else if (closeness == BY_SETTING) {
    for (const EvStep *step = record->steps; step; step = step->inner)
      try_head(&search, step->site.unit, step->site.node);
  } else if (closeness == BY_ARGUMENT) {
    try_parents(&search, record->settings, field);
    try_makers(&search);
  } else if (closeness == BY_STATEMENT) {
    try_statements(&search);
  }
  return search.found;
}
