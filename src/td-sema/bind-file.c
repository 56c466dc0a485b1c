// Includes and the preprocessor. The first inclusion of a file binds both arms of each #ifdef, as
// both need renaming. Later ones bind only what tblgen would read, so include guards work.

#include "base/timings.h"
#include "base/words.h"
#include "td-parser/operators.h"
#include "td-sema/binder.h"

#include <string.h>

enum { MOST_INCLUSIONS = 100000 };

static void bind_file(TdBinder *binder, const Source *source, TdSite included_at);

static TdFault *add_fault(TdBinder *binder, Place place, const char *message) {
  TdFault *fault = ARENA_NEW(binder->arena, TdFault);
  *fault = (TdFault){binder->inclusion->unit, place, message};
  g_ptr_array_add(binder->root->faults, fault);
  return fault;
}

// Only its first use in the root is a fault.
static void add_unknown_operator(TdBinder *binder, Place name) {
  EACH(const TdFault, fault, binder->root->faults)
    if (fault->is_unknown_operator && place_is(fault->place, place_intern(name)))
      return;
  const char *message = arena_printf(
      binder->arena, "unknown operator '%s': it is misspelled, or newer than this tdrefactor",
      place_intern(name));
  add_fault(binder, name, message)->is_unknown_operator = true;
}

static void add_syntax_error(TdBinder *binder, Place error) {
  Place unknown = td_unknown_operator_in(error);
  if (unknown.source)
    add_unknown_operator(binder, unknown);
  else if (binder->inclusion->unit->file->is_too_deep)
    add_fault(binder, error,
              arena_printf(binder->arena, "syntax error, or nesting more than %d deep",
                           TD_DEEPEST_NESTING));
  else
    add_fault(binder, error, "syntax error");
}

static void set_active(TdBinder *binder, bool is_active, Place directive) {
  TdUnit *unit = binder->inclusion->unit;
  if (binder->is_active && !is_active) {
    unit->skipped = unit->skipped ? unit->skipped : arena_list(binder->arena);
    Place rest = place_between(directive.source, directive.offset, directive.source->length);
    g_ptr_array_add(unit->skipped, place_keep(binder->arena, rest));
  } else if (is_active && !binder->is_active && unit->skipped) {
    Place *arm = unit->skipped->pdata[unit->skipped->len - 1];
    arm->length = directive.offset - arm->offset;
  }
  binder->is_active = is_active;
}

static void obey_directive(TdBinder *binder, Place place) {
  const char *word = place_text(place) + 1;
  const char *operand = word + strspn(word, "abcdefghijklmnopqrstuvwxyz");
  operand += strspn(operand, " \t");
  size_t length = 0;
  while (is_word_char(operand[length]))
    length++;
  char *macro = (char *)intern(operand, length);

  GArray *arms = binder->arms;
  if (g_str_has_prefix(word, "if")) {
    bool is_taken = g_hash_table_contains(binder->macros, macro) == g_str_has_prefix(word, "ifdef");
    g_array_append_val(arms, is_taken);
    // A macro that only leaves out whole statements brings nothing new to look at.
    if (g_str_has_prefix(word, "ifdef") || binder->open_statements)
      list_add_once(binder->root->switches, macro);
    g_ptr_array_add(binder->tested, macro);
  } else if (g_str_has_prefix(word, "else") && arms->len) {
    list_add_once(binder->root->switches, binder->tested->pdata[arms->len - 1]);
    g_array_index(arms, bool, arms->len - 1) ^= true;
  } else if (g_str_has_prefix(word, "endif") && arms->len) {
    g_array_set_size(arms, arms->len - 1);
    g_ptr_array_set_size(binder->tested, (int)arms->len);
  } else if (g_str_has_prefix(word, "define")) {
    g_hash_table_add(binder->defined, macro);
    if (binder->is_active)
      g_hash_table_add(binder->macros, macro);
  }
  set_active(binder, !arms->len || !memchr(arms->data, false, arms->len), place);
}

static void obey_include(TdBinder *binder, const TdFile *file, const TdNode *node) {
  const TdNode *name = td_child(node, TD_AS_VALUE);
  if (!name)
    return;
  const Source *source =
      td_include_resolve(binder->reader->snapshot, binder->spec, file->source->path,
                         place_intern(td_content(file, name)));
  if (binder->resolved)
    g_ptr_array_add(binder->resolved, ARENA_KEEP(binder->arena, TdResolved, file->source->path,
                                                 place_intern(td_content(file, name)), source));
  if (source && source == binder->prelude) {
    binder->prelude = NULL;
    return;
  }
  // A file may include itself once, as its guard may end the cycle.
  unsigned depth = file->source == source;
  unsigned nesting = 0;
  for (const TdInclusion *open = binder->inclusion->includer; open;
       open = open->includer, nesting++)
    depth += open->unit->file->source == source;
  Place place = td_content(file, name);
  if (source && nesting == TD_DEEPEST_INCLUSION) {
    add_fault(
        binder, place,
        arena_printf(binder->arena, "includes are nested more than %d deep", TD_DEEPEST_INCLUSION));
  } else if (source && depth < 2 && ++binder->inclusions <= MOST_INCLUSIONS) {
    bind_file(binder, source, (TdSite){binder->inclusion->unit, node});
  } else if (binder->is_active && !source) {
    g_ptr_array_add(binder->root->missing_includes, place_keep(binder->arena, place));
    add_fault(binder, place,
              arena_printf(binder->arena, "cannot find '%s'; give its folder with -I",
                           place_intern(place)));
  } else if (binder->is_active && binder->inclusions <= MOST_INCLUSIONS + 1) {
    add_fault(binder, place,
              depth < 2 ? arena_printf(binder->arena, "the root has more than %d inclusions",
                                       MOST_INCLUSIONS)
                        : "this include closes a cycle; guard the file with #ifndef");
  }
}

static bool is_wanted(const TdBinder *binder) {
  return binder->is_active || !binder->inclusion->is_repeat;
}

void td_bind_catch_up(TdBinder *binder, uint32_t offset) {
  TdInclusion *inclusion = binder->inclusion;
  const TdFile *file = inclusion->unit->file;
  const TdNode *end = file->nodes + file->nodes->size;
  while (inclusion->unread < end && inclusion->unread->start < offset) {
    const TdNode *node = inclusion->unread++;
    if (node->kind == TD_DIRECTIVE)
      obey_directive(binder, td_place(file, node));
    else if (node->kind == TD_INCLUDE && is_wanted(binder) && !binder->record)
      obey_include(binder, file, node);
  }
}

bool td_bind_advance(TdBinder *binder, uint32_t offset) {
  td_bind_catch_up(binder, offset);
  TdUnit *unit = binder->inclusion->unit;
  // Most repeats are guarded, and never get this far.
  if (is_wanted(binder) && !unit->slots) {
    unit->slots = ARENA_ARRAY(binder->arena, const TdDecl *, unit->file->nodes->size);
    g_ptr_array_add(binder->root->units, unit);
  }
  return is_wanted(binder);
}

static void bind_file(TdBinder *binder, const Source *source, TdSite included_at) {
  TdUnit *unit = ARENA_NEW(binder->arena, TdUnit);
  unit->included_at = included_at;
  if (binder->inclusion && binder->is_active) {
    TdUnit *includer = binder->inclusion->unit;
    includer->includes = includer->includes ? includer->includes : arena_list(binder->arena);
    g_ptr_array_add(includer->includes, unit);
  }
  unit->file = binder->reader->parse(binder->reader->context, source);
  bool is_repeat = !g_hash_table_add(binder->included, (Source *)source);
  TdInclusion inclusion = {unit, unit->file->nodes, is_repeat, binder->inclusion};
  guint open_arms = binder->arms->len;
  bool was_active = binder->is_active;

  binder->inclusion = &inclusion;
  if (!is_repeat)
    td_bind_advance(binder, 0);
  td_bind_statements(binder, unit->file->nodes);
  EACH(const Place, error, was_active ? unit->file->errors : NULL)
    if (!td_is_skipped(unit, error->offset))
      add_syntax_error(binder, *error);
  if (was_active && binder->arms->len != open_arms)
    add_fault(binder, (Place){source, source->length, 0},
              "the file's #ifdef and #endif do not pair up");
  binder->inclusion = inclusion.includer;

  // A half-edited file may leave an #ifdef open.
  g_array_set_size(binder->arms, MIN(open_arms, binder->arms->len));
  binder->is_active = was_active;
}

static TdBinder *binder_new(Arena *arena, const TdReader *reader, const TdRootSpec *spec) {
  TdRoot *root = ARENA_KEEP(arena, TdRoot, .defines = spec->defines, .dialect = reader->dialect,
                            .units = arena_list(arena), .records = arena_list(arena),
                            .makers = arena_list(arena), .classes = arena_table(arena),
                            .multiclasses = arena_table(arena), .globals = arena_table(arena),
                            .fields = arena_table(arena), .missing_includes = arena_list(arena),
                            .faults = arena_list(arena), .switches = arena_list(arena));
  GArray *arms =
      arena_own(arena, g_array_new(false, false, sizeof(bool)), (GDestroyNotify)g_array_unref);
  TdBinder *binder =
      ARENA_KEEP(arena, TdBinder, .arena = arena, .root = root, .included = arena_table(arena),
                 .macros = arena_table(arena), .defined = arena_table(arena), .arms = arms,
                 .tested = arena_list(arena), .is_active = true, .locals = arena_list(arena));
  EACH(char, macro, spec->defines)
    g_hash_table_add(binder->macros, macro);
  return binder;
}

static void bind_top(TdBinder *binder, const TdReader *reader, const TdRootSpec *spec,
                     const Source *source) {
  TdRoot *root = binder->root;
  binder->reader = reader;
  binder->spec = spec;
  root->path = source->path;
  root->folders = spec->folders;
  timings_count(WORK_BIND, root->path);
  bind_file(binder, source, (TdSite){0});
  for (guint i = root->switches->len; i-- > 0;)
    if (g_hash_table_contains(binder->defined, root->switches->pdata[i]))
      g_ptr_array_remove_index(root->switches, i);
}

const TdRoot *td_bind(Arena *arena, const TdReader *reader, const TdRootSpec *spec) {
  TdBinder *binder = binder_new(arena, reader, spec);
  bind_top(binder, reader, spec, snapshot_read(reader->snapshot, spec->path));
  return binder->root;
}

TdPrelude td_bind_prelude(Arena *arena, const TdReader *reader, const TdRootSpec *spec,
                          const Source *source) {
  TdBinder *binder = binder_new(arena, reader, spec);
  binder->resolved = arena_list(arena);
  bind_top(binder, reader, spec, source);
  binder->prelude = source;
  return (TdPrelude){binder->root, binder};
}

bool td_prelude_serves(TdPrelude prelude, Snapshot *snapshot, const TdRootSpec *spec,
                       const Source *source) {
  if (prelude.binder->prelude != source || !lists_equal(prelude.root->defines, spec->defines))
    return false;
  EACH(const TdResolved, include, prelude.binder->resolved)
    if (td_include_resolve(snapshot, spec, include->includer, include->name) != include->source)
      return false;
  return true;
}

const TdUnit *td_bind_rest(TdPrelude prelude, const TdReader *reader, const TdRootSpec *spec) {
  guint first = prelude.root->units->len;
  bind_top(prelude.binder, reader, spec, snapshot_read(reader->snapshot, spec->path));
  return prelude.root->units->pdata[first];
}
