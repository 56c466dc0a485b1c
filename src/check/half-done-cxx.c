#include "check/half-done.h"

#include "base/paths.h"
#include "base/patterns.h"
#include "base/words.h"
#include "check/elsewhere.h"
#include "check/hand-written.h"
#include "cxx/names.h"
#include "links/bind.h"
#include "links/columns.h"
#include "links/embedded.h"

// The system's headers may take over a removed name such as `round` or `PATH_MAX`.
static bool may_be_the_systems(const Vanished *vanished) {
  return !vanished->is_certain &&
         (vanished->kind == KIND_MACRO || pattern_matches("^([a-z\\d_]+|_.*)$", vanished->name));
}

static bool quotes(const Source *source, const char *name) {
  g_autofree char *quoted = g_strdup_printf("\"%s\"", name);
  return source && strcasestr(source->text, quoted);
}

// A class that includes a generated file may get a member from a record's string.
static bool has_generated_members(const TreeChange *change, const Vanished *vanished) {
  const char *path = vanished->place.source->path;
  const Source *source = snapshot_read(program_snapshot(change->after), path);
  bool has_include = false;
  EACH(const CxxSighting, include,
       source && vanished->kind == KIND_METHOD ? cxx_outline(change->arena, source, "include")
                                               : NULL)
    has_include |= include->in_class && include->role == ROLE_OTHER &&
                   !strcmp(cxx_scope_tail(include->scope), vanished->scope);
  EACH(const char, file,
       has_include ? snapshot_files_in(program_snapshot(change->after), LANGUAGE_TABLEGEN) : NULL)
    if (path_folder(file) == path_folder(path) &&
        quotes(snapshot_read(program_snapshot(change->after), file), vanished->name))
      return true;
  return false;
}

// The change may hand a declaration over to tblgen, which then makes it from a new name or string.
static bool may_be_generated(const TreeChange *change, const Vanished *vanished) {
  if (vanished->is_certain)
    return false;
  if (half_done_generates(change, NULL, vanished->name))
    return true;
  EACH(const FileDelta, file, change->delta->files)
    EACH(const Place, line, language_of(file->path) == LANGUAGE_TABLEGEN ? file->added : NULL)
      if (strcasestr(place_copy(change->arena, *line), vanished->name))
        return true;
  const FileDelta *own = g_hash_table_lookup(change->delta->by_path, vanished->place.source->path);
  EACH(const Place, line, own->added)
    if (pattern_matches("^\\s*#\\s*(include.*\\.(inc|def|gen)\"|define +GET_)",
                        place_copy(change->arena, *line)))
      return true;
  return has_generated_members(change, vanished);
}

static bool fits_form(const CxxSighting *use, const Vanished *vanished) {
  if (use->kind && !use->overrides && !use->qualifier)
    return false;
  // In `x.Derived::f()` the object may be of any class.
  CxxSighting form = *use;
  form.qualifier = use->is_member_access ? NULL : use->qualifier;
  return cxx_fit(&form, vanished->kind, vanished->scope, vanished->home) == CXX_FIT_EXACT;
}

// The change may have deleted the declaring file, and the includes of it.
static bool could_see(const TreeChange *change, const char *path, const char *declaring) {
  CxxGraph *graph = program_graph(change->after);
  if (snapshot_has(program_snapshot(change->after), declaring))
    return cxx_graph_sees(graph, path, declaring);
  EACH(const char, file, cxx_graph_reach(graph, path))
    EACH(const CxxInclude, include, cxx_graph_includes(graph, file))
      if (!include->path && path_ends_with(declaring, include->name))
        return true;
  return cxx_graph_sees(program_graph(change->before), path, declaring);
}

static bool may_come_from_elsewhere(const TreeChange *change, const Vanished *vanished,
                                    const char *path) {
  return elsewhere_in_generated_code(change->after, path, vanished->name) ||
         elsewhere_in_outside_header(change->after, path, vanished->name);
}

bool half_done_dangles(const TreeChange *change, const Vanished *vanished, const CxxSighting *use) {
  const char *path = use->place.source->path;
  return use->role == ROLE_UNDECLARED && !use->has_dependent_qualifier &&
         (use->qualifier || !may_be_the_systems(vanished)) && !path_is_test_input(path) &&
         fits_form(use, vanished) && could_see(change, path, vanished->place.source->path) &&
         !hand_written_may_be(change->after, vanished->name, use->place) &&
         !may_come_from_elsewhere(change, vanished, path);
}

static void check_code(const TreeChange *change, const Vanished *vanished) {
  EACH(const CxxSighting, use, cxx_index_sightings(program_cxx(change->after), vanished->name))
    if (half_done_dangles(change, vanished, use))
      problems_add(change->arena, change->problems,
                   vanished_problem(change->arena, vanished, use->place));
}

// A body that is renamed alone leaves its declaration without one.
static void check_body(const TreeChange *change, const Vanished *body) {
  const CxxSighting *left = NULL;
  const char *names[] = {body->name, body->successor};
  for (size_t is_new = 0; is_new <= 1; is_new++)
    EACH(const CxxSighting, sighting,
         cxx_index_sightings(program_cxx(change->after), names[is_new])) {
      if (!sighting->kind || strcmp(cxx_scope_tail(sighting->scope), body->scope) != 0)
        continue;
      if (is_new != (sighting->qualifier != NULL))
        return;
      left = is_new ? left : sighting;
    }
  if (!left)
    return;
  Problem problem = vanished_problem(change->arena, body, left->place);
  problem.message = arena_printf(
      change->arena, "'%s' is still declared, but this change renames its definition", body->name);
  problem.fix = NULL;
  problems_add(change->arena, change->problems, problem);
}

static bool named(const TreeChange *change, const Fragment *fragment, const Vanished *vanished) {
  // A home remembers its hosts, which the change may have moved.
  Fragment old = *fragment;
  old.home = old.home ? arena_copy(change->arena, old.home, sizeof *old.home) : NULL;
  if (old.home)
    old.home->hosts = arena_table(change->arena);
  EACH(const Binding, binding, bind_fragment(change->before, &old))
    EACH(const Place, declaration,
         binding->is_certain || binding->is_likely ? binding->declarations : NULL)
      if (place_compare(*declaration, vanished->place) == 0)
        return true;
  return false;
}

static bool is_bound(Program *program, const Fragment *fragment) {
  EACH(const Binding, binding, bind_fragment(program, fragment))
    EACH(const Place, declaration, binding->declarations)
      EACH(const CxxSighting, sighting, cxx_index_sightings(program_cxx(program), fragment->name))
        if (place_compare(sighting->place, *declaration) == 0 &&
            (!sighting->qualifier || (fragment->row && fragment->row->declares)))
          return true;
  return false;
}

static bool may_be_anothers(const TreeChange *change, const Fragment *fragment,
                            const Vanished *vanished) {
  if (fragment->sighting->is_member_access && may_be_the_systems(vanished))
    return true;
  EACH(const LinkHost, host,
       fragment->home && fragment->row ? home_hosts(change->after, fragment->home, fragment->row)
                                       : NULL)
    if (may_come_from_elsewhere(change, vanished, host->path))
      return true;
  return false;
}

bool half_done_string_dangles(const TreeChange *change, const Vanished *vanished,
                              const Fragment *fragment) {
  return !is_bound(change->after, fragment) && !may_be_anothers(change, fragment, vanished);
}

static void check_strings(const TreeChange *change, const Vanished *vanished) {
  Arena *arena = change->arena;
  EACH(const Fragment, fragment, fragments_of(change->after, vanished->name)) {
    if (!half_done_string_dangles(change, vanished, fragment) || !named(change, fragment, vanished))
      continue;
    Problem problem = vanished_problem(arena, vanished, fragment->place);
    problem.kind = PROBLEM_BROKEN_LINK;
    problem.message = arena_printf(
        arena, "%s '%s', but this change %s that C++ %s",
        fragment->is_assembled ? "generated code makes this into" : "this string uses",
        vanished->name, vanished->successor ? "renames" : "removes", kind_name(vanished->kind));
    problem.fix = fragment->is_assembled ? NULL : problem.fix;
    problems_add(arena, change->problems, problem);
  }
}

// Generated code reads a table's key from the struct of its rows.
static void check_table_keys(const TreeChange *change, const Vanished *vanished) {
  bool was_linked = false;
  EACH(const Link, link, links_of(change->before, vanished->name))
    EACH(const Anchor, anchor, link->anchors)
      was_linked |= place_compare(anchor->place, vanished->place) == 0;
  EACH(const Link, link, was_linked ? links_of(change->after, vanished->name) : NULL)
    EACH(const Anchor, gap, link->gaps)
      problems_add(
          change->arena, change->problems,
          (Problem){PROBLEM_BROKEN_LINK, gap->place, vanished->name,
                    arena_printf(change->arena, "'%s': %s", vanished->name, gap->reason->text),
                    vanished->successor, .origin = vanished->place});
}

static bool is_quoted_in_tablegen(Program *program, const char *name) {
  EACH(const Source, source, program_sources(program, name, LANGUAGE_TABLEGEN))
    if (quotes(source, name))
      return true;
  return false;
}

// The ends of the literals that something is pasted to, in the TableGen near a file.
static GPtrArray *pasted_heads(Program *program, const char *path) {
  GPtrArray *heads = arena_list(program_arena(program));
  EACH(const char, file, snapshot_files_in(program_snapshot(program), LANGUAGE_TABLEGEN)) {
    const Source *source = path_is_under(path, path_folder(file))
                               ? snapshot_read(program_snapshot(program), file)
                               : NULL;
    EACH_MATCH(quote, "(?|(\") *#|strconcat\\(\"[^\"]*+(\"))", source ? source->text : "") {
      int start = quote.start[1];
      while (start && is_word_char(quote.text[start - 1]))
        start--;
      if (quote.start[1] - start > 1)
        list_add_once(heads, intern(quote.text + start, (size_t)(quote.start[1] - start)));
    }
  }
  return heads;
}

// Whether generated code may put the name together, which only an evaluation can tell.
static bool may_be_assembled(const Program *program, const Vanished *vanished,
                             const GPtrArray *heads) {
  EACH(const LinkRow, row, program_link_table(program)->rows) {
    bool is_in_scope = !row->scopes;
    EACH(const LinkTemplate, scope, row->scopes)
      is_in_scope |= glob_matches(template_glob(scope), vanished->scope);
    EACH(const LinkTemplate, spelling,
         is_in_scope && row->kind == LINK_DEMANDED ? row->spellings : NULL) {
      const char *glob = template_glob(spelling);
      if (glob[strspn(glob, "*:")] && glob_matches(glob, vanished->name))
        return true;
    }
  }
  EACH(const char, head, heads)
    if (g_str_has_prefix(vanished->name, head))
      return true;
  return false;
}

void half_done_cxx(const TreeChange *change) {
  Arena *arena = change->arena;
  GPtrArray *gone = arena_list(arena);
  GPtrArray *names = arena_list(arena);
  GPtrArray *paths = arena_list(arena);
  GHashTable *heads = arena_table(arena);
  EACH(Vanished, vanished, change->vanished) {
    const char *path = vanished->place.source->path;
    if (place_is_tablegen(vanished->place) || (vanished->is_out_of_line && !vanished->is_certain) ||
        may_be_generated(change, vanished))
      continue;
    g_ptr_array_add(gone, vanished);
    list_add_once(names, vanished->name);
    if (!g_hash_table_contains(heads, path))
      g_hash_table_insert(heads, (char *)path, pasted_heads(change->after, path));
    if (may_be_assembled(change->after, vanished, g_hash_table_lookup(heads, path)))
      list_add_once(paths, path);
    program_expect(change->after, vanished->name);
    if (vanished->is_out_of_line)
      program_expect(change->after, vanished->successor);
  }
  GPtrArray *roots = arena_list(arena);
  EACH(const char, path, paths)
    embedded_add_roots(change->after, path, roots);
  if (names->len)
    fragments_gather(change->after, names, roots);
  EACH(const Vanished, vanished, gone) {
    if (vanished->is_out_of_line) {
      check_body(change, vanished);
      continue;
    }
    check_code(change, vanished);
    check_strings(change, vanished);
    if ((vanished->kind == KIND_MEMBER || vanished->kind == KIND_TYPE) &&
        is_quoted_in_tablegen(change->after, vanished->name))
      check_table_keys(change, vanished);
  }
}
