#include "links/bind.h"

#include "base/paths.h"
#include "base/patterns.h"
#include "cxx/names.h"
#include "cxx/parse.h"
#include "cxx/receiver.h"

#include <string.h>

typedef struct {
  Program *program;
  const Fragment *fragment;
  const LinkHost *host;
  CxxReceiver receiver;
} Lookup;

typedef bool (*Test)(const Lookup *lookup, const Occurrence *declaration);

static bool fits_form(const Lookup *lookup, const Occurrence *declaration) {
  return !declaration->is_local &&
         cxx_fit_occurrence(lookup->fragment->sighting, declaration) == CXX_FIT_EXACT;
}

static bool is_in_home(const Lookup *lookup, const Occurrence *declaration) {
  return lookup->fragment->home &&
         path_is_under(declaration->place.source->path, lookup->fragment->home->folder);
}

static bool is_in_class(const Lookup *lookup, const Occurrence *declaration) {
  return cxx_scope_is_among(declaration->scope, lookup->fragment->classes);
}

static bool is_in_view(const Lookup *lookup, const Occurrence *declaration) {
  const char *path = declaration->place.source->path;
  const LinkHome *home = lookup->fragment->home;
  // The methods that a generated class declares are defined where no host sees them.
  bool declares = lookup->fragment->row && lookup->fragment->row->declares;
  if (declares && is_in_class(lookup, declaration))
    return true;
  if (declares && lookup->fragment->is_assembled)
    return false;
  if (lookup->host)
    return cxx_graph_sees(program_graph(lookup->program), lookup->host->path, path);
  bool is_neighbours = home && home->target && path_is_under(path, path_folder(home->folder));
  return is_in_home(lookup, declaration) ||
         (!cxx_is_source(path) && !path_is_test(path) && !is_neighbours);
}

// `Subtarget->f()` is on a class that ends so, as is a call on a variable of a known type.
static bool is_on_receiver(const Lookup *lookup, const Occurrence *declaration) {
  const char *class = cxx_scope_tail(declaration->scope);
  return lookup->receiver.type
             ? !strcmp(class, cxx_scope_tail(lookup->receiver.type))
             : lookup->receiver.variable && g_str_has_suffix(class, lookup->receiver.variable) &&
                   is_in_home(lookup, declaration);
}

static GPtrArray *filter(const Lookup *lookup, const GPtrArray *symbols, Test test) {
  GPtrArray *kept = arena_list(program_arena(lookup->program));
  EACH(const Symbol, symbol, symbols)
    EACH(const Occurrence, declaration, symbol->declarations)
      if (test(lookup, declaration))
        list_add_once(kept, symbol);
  return kept;
}

// Whether the word may be a member that some row generates, and so has no declaration.
static bool may_be_generated(const Lookup *lookup) {
  const Fragment *fragment = lookup->fragment;
  const char *class = lookup->receiver.type ? lookup->receiver.type : lookup->receiver.variable;
  if (!fragment->sighting->is_member_access && fragment->classes && fragment->classes->len)
    class = fragment->classes->pdata[0];
  EACH(const LinkRow, row, program_link_table(lookup->program)->rows) {
    bool is_possible = row->kind == LINK_MEMBER && !fragment->sighting->qualifier;
    EACH(const LinkTemplate, scope, is_possible && !row->by_receiver && class ? row->scopes : NULL)
      if (glob_matches(template_glob(scope), class))
        return true;
    EACH(const LinkTemplate, spelling,
         is_possible && row->by_receiver && !lookup->host ? row->spellings : NULL)
      if (*template_glob(spelling) != '*' && glob_matches(template_glob(spelling), fragment->name))
        return true;
  }
  return false;
}

static void add_declarations(Binding *binding, const Symbol *symbol) {
  EACH(Occurrence, declaration, symbol->declarations)
    g_ptr_array_add(binding->declarations, &declaration->place);
}

static Binding *bind_in(const Lookup *lookup, const GPtrArray *symbols) {
  const CxxSighting *use = lookup->fragment->sighting;
  const GPtrArray *seen = filter(lookup, symbols, is_in_view);
  seen = seen->len || !use->qualifier ? seen : symbols;
  const GPtrArray *likely = filter(lookup, seen,
                                   use->qualifier          ? is_in_home
                                   : use->is_member_access ? is_on_receiver
                                                           : is_in_class);
  if (likely->len == 0 && !lookup->host)
    likely = filter(lookup, seen, is_in_home);
  if (seen->len == 0)
    return NULL;
  Arena *arena = program_arena(lookup->program);
  Binding *binding = ARENA_KEEP(
      arena, Binding, .host = lookup->host, .declarations = arena_list(arena),
      .is_certain = likely->len ? likely->len == 1 : seen->len == 1 && !may_be_generated(lookup),
      .is_likely = likely->len > 0);
  EACH(const Symbol, symbol, likely->len ? likely : seen)
    add_declarations(binding, symbol);
  return binding;
}

GPtrArray *bind_fragment(Program *program, const Fragment *fragment) {
  g_autoptr(Arena) scratch = arena_new();
  const CxxSighting *use = fragment->sighting;
  Tokens tokens = tokens_of(scratch, use->place.source, LANGUAGE_CXX);
  int word = tokens_index_at(tokens, use->place.offset);
  GPtrArray *bindings = arena_list(program_arena(program));
  if (!use->qualifier &&
      (!fragment->row || (!use->is_member_access && cxx_names_local(tokens, word))))
    return bindings;
  Lookup lookup = {program, fragment, NULL, cxx_receiver(tokens, word)};
  const GPtrArray *symbols =
      filter(&lookup, program_usage(program, fragment->name, LANGUAGE_CXX)->symbols, fits_form);
  const GPtrArray *hosts = fragment->row && fragment->row->outputs && fragment->home && symbols->len
                               ? home_hosts(program, fragment->home, fragment->row)
                               : NULL;
  guint count = hosts ? hosts->len : 0;
  for (guint i = 0; i < MAX(count, 1); i++) {
    lookup.host = count ? hosts->pdata[i] : NULL;
    Binding *binding = bind_in(&lookup, symbols);
    if (binding)
      g_ptr_array_add(bindings, binding);
  }
  // A generated file has parts for several includers, and those without the class take another.
  GPtrArray *likely = arena_list(program_arena(program));
  EACH(Binding, binding, bindings)
    if (binding->is_likely)
      g_ptr_array_add(likely, binding);
  return likely->len ? likely : bindings;
}

// The class around the #include, or else the one of the row's scope that the host has or sees.
static const char *class_of(Program *program, const Fragment *fragment, const LinkHost *host) {
  if (host->site->in_class && !host->site->function)
    return host->site->home;
  EACH(const char, path, cxx_graph_reach(program_graph(program), host->path)) {
    const Source *source = path_is_under(path, fragment->home->folder)
                               ? snapshot_read(program_snapshot(program), path)
                               : NULL;
    g_autoptr(Arena) scratch = arena_new();
    EACH(const CxxSighting, type,
         source ? cxx_outline_declarations(scratch, source_whole(source)) : NULL)
      if (cxx_defines_type(type) && globs_match(fragment->classes, place_intern(type->place)))
        return arena_printf(program_arena(program), "%s::%s", type->scope,
                            place_intern(type->place));
  }
  return NULL;
}

// The host with the fragment after its end, so that no declaration moves. Sets the word's offset.
static const Source *host_with(Program *program, const Fragment *fragment, const LinkHost *host,
                               uint32_t *offset) {
  const Source *source = host->site->place.source;
  const char *class = fragment->classes ? class_of(program, fragment, host) : NULL;
  const char *outer = conventions_of(program)->cxx_namespace;
  GString *text =
      g_string_append_len(arena_string(program_arena(program)), source->text, source->length);
  g_string_append_printf(text,
                         "\nnamespace %s {}\nusing namespace %s;\nstruct tdrefactor_host%s%s {\n",
                         outer, outer, class ? " : " : "", class ? class : "");
  *offset = (uint32_t)text->len + fragment->sighting->place.offset;
  g_string_append_printf(text, "%s};\n", fragment->sighting->place.source->text);
  return source_new(program_arena(program), source->path, text->str, text->len);
}

void bind_by_parsing(Program *program, const Fragment *fragment, Binding *binding) {
  Arena *arena = program_arena(program);
  if (!binding->host || program_settings(program)->is_hasty)
    return;
  uint32_t offset = 0;
  const Source *host = host_with(program, fragment, binding->host, &offset);
  const Usage *usage = program_usage(program, fragment->name, LANGUAGE_CXX);
  GPtrArray *symbols = arena_list(arena);
  bool is_bound = false;
  EACH(const CxxFact, fact, cxx_index_try(program_cxx(program), fragment->name, host))
    if (fact->place.offset == offset) {
      is_bound = true;
      if (usage_symbol_at(usage, fact->target.place))
        list_add_once(symbols, usage_symbol_at(usage, fact->target.place));
    }
  if (!is_bound)
    return;
  *binding = (Binding){binding->host, arena_list(arena), symbols->len <= 1};
  EACH(const Symbol, symbol, symbols)
    add_declarations(binding, symbol);
}
