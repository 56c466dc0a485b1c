#include "links/reader.h"

#include "base/paths.h"
#include "base/patterns.h"
#include "cxx/names.h"

#include <string.h>

static void free_view(void *reader) { arena_free(((Reader *)reader)->view_arena); }

Reader *reader_new(Arena *arena, Program *program) {
  Reader *reader = ARENA_KEEP(arena, Reader, .arena = arena, .program = program,
                              .view_arena = arena_new(), .reached = arena_string_table(arena),
                              .bases = arena_table(arena), .givers = arena_table(arena),
                              .wanted = arena_list(arena), .unbound = arena_list(arena));
  return arena_own(arena, reader, free_view);
}

const FileView *reader_view(Reader *reader, const Source *source) {
  if (reader->viewed != source) {
    arena_free(reader->view_arena);
    reader->view_arena = arena_new();
    reader->viewed = source;
    reader->view = (FileView){
        tokens_paired(reader->view_arena, tokens_of(reader->view_arena, source, LANGUAGE_CXX))};
    reader->view.usings = cxx_usings(reader->view_arena, reader->view.tokens);
    reader->view.given = arena_table(reader->view_arena);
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

bool reader_serves(Reader *reader, const Derived *derived, NameUse use) {
  if (use.kind != USE_FRAGMENT)
    return reader_reaches(reader, derived, use.sighting->place.source->path);
  return use.home && derived->home && use.home->folder == derived->home->folder;
}

bool reader_scope_ends_with(const char *whole, const char *tail) {
  return g_str_has_suffix(whole, tail) &&
         (strlen(whole) == strlen(tail) || whole[strlen(whole) - strlen(tail) - 1] == ':');
}

const char *reader_namespace_of(const char *scope) {
  const char *class = cxx_scope_tail(scope);
  return class > scope ? cxx_scope_tail(intern(scope, (size_t)(class - scope) - 2)) : "";
}

bool reader_scope_has(const char *scope, const char *glob) {
  g_auto(GStrv) parts = g_strsplit(scope, "::", -1);
  for (char **part = parts; *part; part++)
    if (glob_matches(glob, *part))
      return true;
  return false;
}

// Whether the names of `scope` need no qualifier at the use.
static bool is_open(Reader *reader, const char *scope, const char *name, NameUse use) {
  Place place = use.sighting->place;
  if (!*scope || reader_scope_has(use.sighting->scope, cxx_scope_tail(scope)))
    return true;
  EACH(const CxxUsing, using, reader_view(reader, place.source)->usings)
    if (using->start < place.offset && place.offset < using->end &&
        (!using->name || using->name == name) &&
        (reader_scope_ends_with(scope, using->scope) ||
         reader_scope_ends_with(using->scope, scope)))
      return true;
  return false;
}

// After `namespace Sparc { using namespace SP; }`, `Sparc::G0` is `SP::G0`.
static bool lends_names(Reader *reader, const char *scope, const char *written, Place place) {
  const FileView *view = reader_view(reader, place.source);
  EACH(const CxxUsing, using, view->usings) {
    if (using->name || using->start > place.offset || !reader_scope_ends_with(scope, using->scope))
      continue;
    int close = tokens_index_at(view->tokens, using->end - 1);
    int open = tokens_is(view->tokens, close, "}") ? tokens_partner(view->tokens, close) : -1;
    if (tokens_is(view->tokens, open - 1, cxx_scope_tail(written)))
      return true;
  }
  return false;
}

bool reader_names_scope(Reader *reader, const Derived *derived, const char *written,
                        const char *scope, NameUse use) {
  if (reader_scope_ends_with(written, scope))
    return true;
  if (!reader_scope_ends_with(scope, written))
    return lends_names(reader, scope, written, use.sighting->place);
  const char *outer = intern(scope, strlen(scope) - strlen(written) - 2);
  // Each target has its own `Sched`, but a dialect's namespace is the only one of its name.
  return (!derived->home->target && derived->row->kind == LINK_GENERATED &&
          g_ascii_islower(*written)) ||
         is_open(reader, outer, intern_string(written), use) ||
         (strchr(written, ':') || derived->row->kind != LINK_MEMBER
              ? reader_serves(reader, derived, use)
              : use.kind == USE_FRAGMENT && reader_serves(reader, derived, use));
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

bool reader_is_local(Reader *reader, NameUse use) {
  const CxxSighting *sighting = use.sighting;
  if (use.kind == USE_EXPANDED || sighting->qualifier || sighting->is_member_access)
    return false;
  Tokens tokens = reader_view(reader, sighting->place.source)->tokens;
  return sighting->function &&
         cxx_names_local(tokens, tokens_index_at(tokens, sighting->place.offset));
}

static void ask_libclang(Reader *reader, const Derived *derived, Place place) {
  g_ptr_array_add(reader->wanted, ARENA_KEEP(reader->arena, WantedParse, .name = derived->old,
                                             .path = place.source->path));
}

// libclang binds nothing in `Table::lookup()` if `lookup` is generated, not even the namespace.
static const Occurrence *namespace_before(Reader *reader, const Usage *usage, Place place) {
  Tokens tokens = reader_view(reader, place.source)->tokens;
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
    return reader_is_local(reader, use) ? MEANS_OTHER : MEANS_PERHAPS;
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

Meaning reader_unless_declared(Reader *reader, const Derived *derived, NameUse use,
                               Meaning otherwise) {
  Meaning meaning = by_declaration(reader, derived, use);
  return meaning == MEANS_PERHAPS ? otherwise : meaning;
}

static Meaning read_in_scope(Reader *reader, const Derived *derived, NameUse use) {
  const CxxSighting *sighting = use.sighting;
  bool is_any_open = false;
  EACH(const char, scope, derived->scopes) {
    if (!strcmp(scope, "*"))
      return reader_serves(reader, derived, use) && !reader_is_local(reader, use) ? MEANS_IT
                                                                                  : MEANS_OTHER;
    if (sighting->qualifier && reader_names_scope(reader, derived, sighting->qualifier, scope, use))
      return MEANS_IT;
    is_any_open |= !sighting->qualifier && is_open(reader, scope, derived->old, use);
  }
  bool is_hidden = sighting->qualifier ? sighting->has_dependent_qualifier
                                       : use.kind == USE_WRITTEN && sighting->in_macro;
  if (sighting->is_member_access || (!is_any_open && !is_hidden))
    return MEANS_OTHER;
  // A class elsewhere may have the name of a target's namespace.
  if ((is_hidden || derived->home->target) && !derived->is_shared &&
      !reader_serves(reader, derived, use))
    return MEANS_OTHER;
  return reader_unless_declared(reader, derived, use, is_any_open ? MEANS_IT : MEANS_PERHAPS);
}

// The name lies in the scope around an #include of the generated file.
static Meaning read_where_included(Reader *reader, const Derived *derived, NameUse use) {
  const CxxSighting *sighting = use.sighting;
  if (sighting->is_member_access || !reader_serves(reader, derived, use))
    return MEANS_OTHER;
  const GPtrArray *hosts = home_hosts(reader->program, derived->home, derived->row);
  bool fits = hosts->len == 0 || (!sighting->qualifier && !derived->row->macro);
  EACH(const LinkHost, host, hosts)
    fits |= !sighting->qualifier
                ? is_open(reader, host->site->home, derived->old, use)
                : !*host->site->scope ||
                      reader_scope_has(host->site->scope, cxx_scope_tail(sighting->qualifier));
  return reader_unless_declared(reader, derived, use, fits ? MEANS_IT : MEANS_PERHAPS);
}

static Meaning read_hand_written(Reader *reader, const Derived *derived, NameUse use) {
  const char *qualifier = use.sighting->qualifier;
  if (qualifier && derived->scopes)
    return cxx_scope_is_among(qualifier, derived->scopes) ? MEANS_IT : MEANS_OTHER;
  if (!reader_serves(reader, derived, use))
    return MEANS_OTHER;
  return reader_unless_declared(reader, derived, use,
                                derived->has_rival ? MEANS_PERHAPS : MEANS_IT);
}

static Meaning read_one(Reader *reader, const Derived *derived, NameUse use) {
  if (!derived->row)
    return read_hand_written(reader, derived, use);
  if (derived->row->kind != LINK_GENERATED)
    return reader_read_member(reader, derived, use);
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

void reader_parse(Reader *reader, const GPtrArray *generated) {
  EACH(const WantedParse, parse, reader->wanted)
    cxx_index_want_file(program_cxx(reader->program), parse->name, parse->path);
  g_ptr_array_set_size(reader->wanted, 0);
  reader->holders = cxx_index_holders(program_cxx(reader->program), reader->unbound, generated);
}

const GPtrArray *reader_unbound(const Reader *reader) { return reader->unbound; }
