#include "links/meaning.h"

#include "base/paths.h"
#include "base/patterns.h"
#include "base/words.h"
#include "cxx/names.h"
#include "cxx/receiver.h"

#include <string.h>

enum { DEEPEST_BASE = 4 };

typedef struct {
  Tokens tokens;
  GPtrArray *usings;
} FileView;

typedef struct {
  const char *name, *path;
} WantedParse;

struct Reader {
  Arena *arena;
  Program *program;
  const Source *viewed; // Uses come file by file, so one view is enough.
  Arena *view_arena;
  FileView view;
  GHashTable *reached;
  GHashTable *bases; // Source -> what `cxx_bases` gives.
  GPtrArray *wanted;
  const GPtrArray *alike; // Of the use that is being read.
};

static void free_view(void *reader) { arena_free(((Reader *)reader)->view_arena); }

Reader *reader_new(Arena *arena, Program *program) {
  Reader *reader = ARENA_KEEP(arena, Reader, .arena = arena, .program = program,
                              .view_arena = arena_new(), .reached = arena_string_table(arena),
                              .bases = arena_table(arena), .wanted = arena_list(arena));
  return arena_own(arena, reader, free_view);
}

static const FileView *view_of(Reader *reader, const Source *source) {
  if (reader->viewed != source) {
    arena_free(reader->view_arena);
    reader->view_arena = arena_new();
    reader->viewed = source;
    reader->view.tokens = tokens_of(reader->view_arena, source, LANGUAGE_CXX);
    reader->view.usings = cxx_usings(reader->view_arena, reader->view.tokens);
  }
  return &reader->view;
}

bool reader_reaches(Reader *reader, const Derived *derived, const char *path) {
  Program *program = reader->program;
  if (!derived->row)
    return cxx_can_see(program_graph(program), path, derived->origin.source->path,
                       cxx_is_fragment(path));
  g_autofree char *key = g_strjoin(" ", derived->row->id, derived->home->root, path, NULL);
  void *known = NULL;
  if (!g_hash_table_lookup_extended(reader->reached, key, NULL, &known)) {
    known = home_serves(program, derived->home, derived->row, path) ? reader : NULL;
    g_hash_table_insert(reader->reached, arena_printf(reader->arena, "%s", key), known);
  }
  return known;
}

static bool is_served(Reader *reader, const Derived *derived, NameUse use) {
  if (use.kind != USE_FRAGMENT)
    return reader_reaches(reader, derived, use.sighting->place.source->path);
  return use.home && derived->home && use.home->folder == derived->home->folder;
}

static bool scope_ends_with(const char *whole, const char *tail) {
  return g_str_has_suffix(whole, tail) &&
         (strlen(whole) == strlen(tail) || whole[strlen(whole) - strlen(tail) - 1] == ':');
}

static bool scope_has(const char *scope, const char *glob) {
  g_auto(GStrv) parts = g_strsplit(scope, "::", -1);
  for (char **part = parts; *part; part++)
    if (glob_matches(glob, *part))
      return true;
  return false;
}

// Whether the names of `scope` need no qualifier at the use.
static bool is_open(Reader *reader, const char *scope, const char *name, NameUse use) {
  Place place = use.sighting->place;
  if (!*scope || scope_has(use.sighting->scope, cxx_scope_tail(scope)))
    return true;
  EACH(const CxxUsing, using, view_of(reader, place.source)->usings)
    if (using->start < place.offset && place.offset < using->end &&
        (!using->name || using->name == name) &&
        (scope_ends_with(scope, using->scope) || scope_ends_with(using->scope, scope)))
      return true;
  return false;
}

// After `namespace Sparc { using namespace SP; }`, `Sparc::G0` is `SP::G0`.
static bool lends_names(Reader *reader, const char *scope, const char *written, Place place) {
  const FileView *view = view_of(reader, place.source);
  EACH(const CxxUsing, using, view->usings) {
    if (using->name || using->start > place.offset || !scope_ends_with(scope, using->scope))
      continue;
    int close = tokens_index_at(view->tokens, using->end - 1);
    int open = tokens_is(view->tokens, close, "}") ? tokens_partner(view->tokens, close) : -1;
    if (tokens_is(view->tokens, open - 1, cxx_scope_tail(written)))
      return true;
  }
  return false;
}

// Whether `written`, a qualifier or a type, names the scope. A partial one leans on its place.
static bool names_scope(Reader *reader, const Derived *derived, const char *written,
                        const char *scope, NameUse use) {
  if (scope_ends_with(written, scope))
    return true;
  if (!scope_ends_with(scope, written))
    return lends_names(reader, scope, written, use.sighting->place);
  const char *outer = intern(scope, strlen(scope) - strlen(written) - 2);
  // Each target has its own `Sched`, but a dialect's namespace is the only one of its name.
  return (!derived->home->target && derived->row->kind == LINK_GENERATED &&
          g_ascii_islower(*written)) ||
         is_open(reader, outer, intern_string(written), use) ||
         (strchr(written, ':') || derived->row->kind != LINK_MEMBER
              ? is_served(reader, derived, use)
              : use.kind == USE_FRAGMENT && is_served(reader, derived, use));
}

// Whether a hand-written declaration is a prototype or a definition of the generated name.
static bool stands_for(Program *program, const Derived *derived, const Occurrence *declaration) {
  const char *path = declaration->place.source->path;
  if (declaration->is_local)
    return false;
  if (!derived->row)
    return !place_is(declaration->place, derived->old) ||
           place_compare(declaration->place, derived->origin) == 0;
  if (derived->scopes)
    return cxx_scope_is_among(declaration->scope, derived->scopes);
  return !program_owns(program, declaration->place) || declaration->kind == KIND_MACRO ||
         (path_is_under(path, derived->home->folder) &&
          (declaration->kind == KIND_FUNCTION || g_str_has_suffix(path, ".inc")));
}

static bool is_local(Reader *reader, NameUse use) {
  const CxxSighting *sighting = use.sighting;
  if (use.kind == USE_EXPANDED || sighting->qualifier || sighting->is_member_access)
    return false;
  Tokens tokens = view_of(reader, sighting->place.source)->tokens;
  return sighting->function &&
         cxx_names_local(tokens, tokens_index_at(tokens, sighting->place.offset));
}

static void ask_libclang(Reader *reader, const Derived *derived, Place place) {
  g_ptr_array_add(reader->wanted, ARENA_KEEP(reader->arena, WantedParse, .name = derived->old,
                                             .path = place.source->path));
}

// libclang binds nothing in `Table::lookup()` if `lookup` is generated, not even the namespace.
static const Occurrence *namespace_before(Reader *reader, const Usage *usage, Place place) {
  Tokens tokens = view_of(reader, place.source)->tokens;
  if (!tokens_is(tokens, tokens_index_at(tokens, place.offset) + 1, "::"))
    return NULL;
  EACH(const Symbol, symbol, usage->symbols)
    EACH(const Occurrence, declaration, symbol->declarations)
      if (declaration->kind == KIND_NAMESPACE &&
          cxx_can_see(program_graph(reader->program), place.source->path,
                      declaration->place.source->path, false))
        return declaration;
  return NULL;
}

// What a declaration says about the use: MEANS_PERHAPS if none does.
static Meaning by_declaration(Reader *reader, const Derived *derived, NameUse use) {
  if (use.kind != USE_WRITTEN)
    return is_local(reader, use) ? MEANS_OTHER : MEANS_PERHAPS;
  Place place = use.sighting->place;
  const Usage *usage = program_usage(reader->program, derived->old, LANGUAGE_CXX);
  const Occurrence *own = usage_at(usage, place);
  const Occurrence *space =
      own && own->symbol && !own->inferred ? NULL : namespace_before(reader, usage, place);
  if (space)
    return stands_for(reader->program, derived, space) ? MEANS_IT : MEANS_OTHER;
  if (!own || (!own->symbol && own->role != ROLE_UNCERTAIN))
    return MEANS_PERHAPS;
  const Occurrence *declaration = own->symbol ? symbol_declaration(own->symbol) : NULL;
  if (declaration && stands_for(reader->program, derived, declaration))
    return own->inferred && own->role == ROLE_USE ? MEANS_PERHAPS : MEANS_IT;
  const char *qualifier = use.sighting->qualifier;
  if (!own->inferred || own->role == ROLE_DECLARATION ||
      (declaration &&
       (declaration->is_local || (qualifier && cxx_is_known_in(declaration, qualifier)))))
    return MEANS_OTHER;
  // The generated declaration is missing from the parse, so a use of it stays unbound.
  ask_libclang(reader, derived, place);
  return MEANS_PERHAPS;
}

static Meaning unless_declared(Reader *reader, const Derived *derived, NameUse use,
                               Meaning otherwise) {
  Meaning meaning = by_declaration(reader, derived, use);
  return meaning == MEANS_PERHAPS ? otherwise : meaning;
}

static Meaning read_in_scope(Reader *reader, const Derived *derived, NameUse use) {
  const CxxSighting *sighting = use.sighting;
  bool is_any_open = false;
  EACH(const char, scope, derived->scopes) {
    if (!strcmp(scope, "*"))
      return is_served(reader, derived, use) && !is_local(reader, use) ? MEANS_IT : MEANS_OTHER;
    if (sighting->qualifier && names_scope(reader, derived, sighting->qualifier, scope, use))
      return MEANS_IT;
    is_any_open |= !sighting->qualifier && is_open(reader, scope, derived->old, use);
  }
  bool is_hidden = sighting->qualifier ? sighting->has_dependent_qualifier
                                       : use.kind == USE_WRITTEN && sighting->in_macro;
  if (sighting->is_member_access || (!is_any_open && !is_hidden))
    return MEANS_OTHER;
  // A class elsewhere may have the name of a target's namespace.
  if ((is_hidden || derived->home->target) && !derived->is_shared &&
      !is_served(reader, derived, use))
    return MEANS_OTHER;
  return unless_declared(reader, derived, use, is_any_open ? MEANS_IT : MEANS_PERHAPS);
}

// The name lies in the scope around an #include of the generated file.
static Meaning read_where_included(Reader *reader, const Derived *derived, NameUse use) {
  const CxxSighting *sighting = use.sighting;
  if (sighting->is_member_access || !is_served(reader, derived, use))
    return MEANS_OTHER;
  const GPtrArray *hosts = home_hosts(reader->program, derived->home, derived->row);
  bool fits = hosts->len == 0 || (!sighting->qualifier && !derived->row->macro);
  EACH(const LinkHost, host, hosts)
    fits |= !sighting->qualifier
                ? is_open(reader, host->site->home, derived->old, use)
                : !*host->site->scope ||
                      scope_has(host->site->scope, cxx_scope_tail(sighting->qualifier));
  return unless_declared(reader, derived, use, fits ? MEANS_IT : MEANS_PERHAPS);
}

// The row's class, if the use is in it; else the use's own scope.
static const char *class_around(const Derived *derived, const CxxSighting *use) {
  g_auto(GStrv) parts = g_strsplit(use->scope, "::", -1);
  for (char **part = parts; *part; part++)
    EACH(const char, scope, derived->scopes)
      if (scope_has(scope, *part) && g_ascii_isupper(**part))
        return intern_string(*part);
  return use->scope;
}

// The class that a use is on: by its qualifier or its receiver. NULL if that is unknown.
static const char *class_used(Reader *reader, const Derived *derived, NameUse use) {
  const CxxSighting *sighting = use.sighting;
  if (!sighting->is_member_access || use.kind == USE_EXPANDED)
    return sighting->qualifier;
  Tokens tokens = view_of(reader, sighting->place.source)->tokens;
  CxxReceiver receiver = cxx_receiver(tokens, tokens_index_at(tokens, sighting->place.offset));
  if (!g_strcmp0(receiver.variable, "this"))
    return "";
  // As `$_op` does in an interface's own code.
  if (use.kind == USE_FRAGMENT && receiver.variable &&
      globs_match(conventions_of(reader->program)->self_names, receiver.variable) &&
      cxx_scope_is_among(sighting->scope, derived->scopes))
    return "";
  // A row may name a class by the method that returns it, as in `AddOp::getProperties`.
  if (receiver.method && receiver.holder && cxx_scope_is_among(receiver.method, derived->scopes)) {
    const char *holder = *receiver.holder ? receiver.holder : class_around(derived, sighting);
    return intern_string(arena_printf(reader->arena, "%s::%s", holder, receiver.method));
  }
  const char *tail = receiver.type ? cxx_scope_tail(receiver.type) : NULL;
  if (!tail || !globs_match(derived->row->aliases, tail))
    return receiver.type;
  if (tail > receiver.type)
    return intern(receiver.type, (size_t)(tail - receiver.type) - 2);
  return receiver.companion == receiver.type ? "" : receiver.companion;
}

// As the file defines the class, or else a header that it includes.
static const GPtrArray *bases_of(Reader *reader, const Source *source, const char *class) {
  Program *program = reader->program;
  ListCursor includes = {cxx_graph_includes(program_graph(program), source->path)};
  for (const CxxInclude *include = NULL; source || (include = list_next(&includes));
       source = NULL) {
    source =
        source || !include->path ? source : snapshot_read(program_snapshot(program), include->path);
    if (!source || !strstr(source->text, class))
      continue;
    if (!g_hash_table_contains(reader->bases, source)) {
      g_autoptr(Arena) scratch = arena_new();
      g_hash_table_insert(reader->bases, (Source *)source,
                          cxx_bases(reader->arena, tokens_of(scratch, source, LANGUAGE_CXX)));
    }
    const GPtrArray *bases = g_hash_table_lookup(g_hash_table_lookup(reader->bases, source), class);
    if (bases)
      return bases;
  }
  return NULL;
}

// Whether a class in `written` derives from the generated one, or from one within it such as
// `Costed::ExternalModel`.
static bool inherits(Reader *reader, const Derived *derived, const char *written, NameUse use,
                     unsigned depth) {
  g_auto(GStrv) classes = g_strsplit(
      derived->row->is_inherited && use.kind == USE_WRITTEN && depth < DEEPEST_BASE ? written : "",
      "::", -1);
  for (char **class = classes; *class; class ++)
    EACH(const char, base,
         **class ? bases_of(reader, use.sighting->place.source, intern_string(*class)) : NULL) {
      EACH(const char, scope, derived->scopes)
        if (scope_has(base, cxx_scope_tail(scope)))
          return true;
      if (inherits(reader, derived, cxx_scope_tail(base), use, depth + 1))
        return true;
    }
  return false;
}

static bool is_class(Reader *reader, const Derived *derived, const char *class, NameUse use) {
  EACH(const char, scope, derived->scopes)
    if (names_scope(reader, derived, class, scope, use))
      return true;
  return false;
}

// The classes that a source file gives to the parameter of its own template.
static GPtrArray *instances_used(Reader *reader, NameUse use) {
  Place place = use.sighting->place;
  if (use.kind != USE_WRITTEN || !use.sighting->is_member_access ||
      !cxx_is_source(place.source->path))
    return NULL;
  Tokens tokens = view_of(reader, place.source)->tokens;
  return cxx_receiver_instances(reader->view_arena, tokens,
                                cxx_receiver(tokens, tokens_index_at(tokens, place.offset)));
}

// It is the renamed member only if each of the classes has it renamed alike.
static Meaning read_by_instances(Reader *reader, const Derived *derived, const GPtrArray *classes,
                                 NameUse use) {
  unsigned own = 0;
  unsigned renamed = 0;
  EACH(const char, class, classes) {
    bool is_renamed = false;
    EACH(const Derived, other, reader->alike)
      is_renamed |= other->row && other->row->by_receiver &&
                    other->new == derived->new &&is_class(reader, other, class, use);
    own += is_class(reader, derived, class, use);
    renamed += is_renamed;
  }
  return !own ? MEANS_OTHER : renamed == classes->len ? MEANS_IT : MEANS_PERHAPS;
}

static bool has_word(Reader *reader, const char *path, const char *word) {
  const Source *source = path ? snapshot_read(program_snapshot(reader->program), path) : NULL;
  for (const char *at = source ? source->text : ""; (at = strstr(at, word)); at++)
    if (at == source->text || !is_word_char(at[-1]))
      return true;
  return false;
}

// To have an object of the class, a file must name it or include a header that does. A header's
// template may be given one, and generated accessors return a dialect's types.
static bool may_have_object(Reader *reader, const Derived *derived, NameUse use) {
  const char *path = use.holder ? use.holder->path : use.sighting->place.source->path;
  if (use.kind == USE_EXPANDED || use.holder == derived->origin.source || !derived->has_rival ||
      !derived->scopes || (use.sighting->is_dependent && !use.holder && !cxx_is_source(path)))
    return true;
  const char *scope = derived->scopes->pdata[0];
  const char *class = cxx_scope_tail(scope);
  const char *space =
      class > scope ? cxx_scope_tail(intern(scope, (size_t)(class - scope) - 2)) : "";
  if (has_word(reader, path, class) ||
      (derived->row->is_returned &&
       (has_word(reader, path, arena_printf(reader->view_arena, "%s::", space)) ||
        has_word(reader, path, arena_printf(reader->view_arena, "%s;", space)) ||
        has_word(reader, path, arena_printf(reader->view_arena, "%s {", space)))))
    return true;
  EACH(const CxxInclude, include,
       use.holder ? NULL : cxx_graph_includes(program_graph(reader->program), path))
    if (include->path && !cxx_is_fragment(include->path) && has_word(reader, include->path, class))
      return true;
  return false;
}

// `$_op.getLhs()` in an interface concerns only the operations that have it: see `members_check`.
static bool is_interfaces_own(Reader *reader, NameUse use) {
  if (use.kind != USE_FRAGMENT || !*use.sighting->scope)
    return false;
  Place place = use.sighting->place;
  Tokens tokens = view_of(reader, place.source)->tokens;
  const char *variable = cxx_receiver(tokens, tokens_index_at(tokens, place.offset)).variable;
  return variable && globs_match(conventions_of(reader->program)->self_names, variable);
}

static Meaning read_by_receiver(Reader *reader, const Derived *derived, NameUse use) {
  const CxxSighting *sighting = use.sighting;
  if (derived->takes_argument
          ? sighting->arguments == 0
          : derived->row->is_getter && sighting->arguments > 0 && !sighting->kind)
    return MEANS_OTHER;
  const char *class = class_used(reader, derived, use);
  if (class ? !*class : !sighting->is_member_access) {
    EACH(const char, scope, is_local(reader, use) ? NULL : derived->scopes)
      if (scope_has(sighting->scope, cxx_scope_tail(scope)))
        return names_scope(reader, derived, cxx_scope_tail(scope), scope, use) ? MEANS_IT
                                                                               : MEANS_OTHER;
    return !is_local(reader, use) && inherits(reader, derived, sighting->scope, use, 0)
               ? MEANS_IT
               : MEANS_OTHER;
  }
  if (class && inherits(reader, derived, cxx_scope_tail(class), use, 0))
    return MEANS_IT;
  if (class && is_class(reader, derived, class, use))
    return MEANS_IT;
  const GPtrArray *instances = class ? NULL : instances_used(reader, use);
  if (instances)
    return read_by_instances(reader, derived, instances, use);
  if ((class && !sighting->has_dependent_qualifier) || derived->row->is_private ||
      is_interfaces_own(reader, use) || !may_have_object(reader, derived, use) ||
      !is_served(reader, derived, use))
    return MEANS_OTHER;
  if (use.kind == USE_WRITTEN && program_settings(reader->program)->build)
    ask_libclang(reader, derived, sighting->place);
  // Without a build, a parse binds nothing on an object whose class is generated.
  Meaning otherwise = derived->has_rival ? MEANS_PERHAPS : MEANS_IT;
  return program_settings(reader->program)->build ? unless_declared(reader, derived, use, otherwise)
                                                  : otherwise;
}

static Meaning read_member(Reader *reader, const Derived *derived, NameUse use) {
  if (derived->row->by_receiver)
    return read_by_receiver(reader, derived, use);
  if (!is_served(reader, derived, use))
    return MEANS_OTHER;
  const char *class = class_used(reader, derived, use);
  if (class && cxx_scope_is_among(class, derived->scopes))
    return MEANS_IT;
  bool may_be_member = class || use.sighting->is_member_access || use.sighting->in_class ||
                       use.sighting->in_macro || use.kind == USE_FRAGMENT;
  Meaning otherwise = use.sighting->qualifier ? MEANS_PERHAPS : MEANS_IT;
  return may_be_member ? unless_declared(reader, derived, use, otherwise) : MEANS_OTHER;
}

static Meaning read_hand_written(Reader *reader, const Derived *derived, NameUse use) {
  const char *qualifier = use.sighting->qualifier;
  if (qualifier && derived->scopes)
    return cxx_scope_is_among(qualifier, derived->scopes) ? MEANS_IT : MEANS_OTHER;
  if (!is_served(reader, derived, use))
    return MEANS_OTHER;
  return unless_declared(reader, derived, use, derived->has_rival ? MEANS_PERHAPS : MEANS_IT);
}

static Meaning read_one(Reader *reader, const Derived *derived, NameUse use) {
  if (!derived->row)
    return read_hand_written(reader, derived, use);
  if (derived->row->kind != LINK_GENERATED)
    return read_member(reader, derived, use);
  return (derived->scopes ? read_in_scope : read_where_included)(reader, derived, use);
}

Reading reader_read(Reader *reader, const GPtrArray *alike, NameUse use) {
  Reading best = {MEANS_OTHER, alike->pdata[0]};
  reader->alike = alike;
  EACH(const Derived, derived, alike) {
    Meaning meaning = read_one(reader, derived, use);
    if (meaning == MEANS_IT && best.meaning == MEANS_IT && derived->new != best.derived->new)
      return (Reading){MEANS_PERHAPS, derived, REASON(RECORDS_DIFFER)};
    if (meaning > best.meaning)
      best = (Reading){meaning, derived};
  }
  if (best.meaning == MEANS_OTHER || (best.meaning == MEANS_IT && !best.derived->doubt))
    return best;
  best.doubt = best.derived->doubt              ? best.derived->doubt
               : use.sighting->is_member_access ? REASON(UNKNOWN_RECEIVER)
                                                : REASON(UNCLEAR_SCOPE);
  best.meaning = MEANS_PERHAPS;
  return best;
}

void reader_parse(Reader *reader) {
  EACH(const WantedParse, parse, reader->wanted)
    cxx_index_want_file(program_cxx(reader->program), parse->name, parse->path);
  g_ptr_array_set_size(reader->wanted, 0);
}
