#include "links/home.h"

#include "base/paths.h"
#include "links/cache.h"
#include "td-eval/text.h"

#include <string.h>

LinkHome *home_of(Program *program, const TdRoot *root, const Evaluation *evaluation) {
  LinkHome *home = g_hash_table_lookup(link_cache(program)->homes, root->path);
  if (!home) {
    const char *base = path_base(root->path);
    home = ARENA_KEEP(program_arena(program), LinkHome, .root = root->path,
                      .folder = path_folder(root->path), .stem = intern(base, strcspn(base, ".")),
                      .hosts = arena_table(program_arena(program)));
    g_hash_table_insert(link_cache(program)->homes, (char *)root->path, home);
  }
  const void **searched = &home->searched[evaluation != NULL];
  if (*searched == root)
    return home;
  *searched = root;
  const EvShape *last = NULL;
  EACH(const EvRecord, def, evaluation && !home->target ? evaluation->defs : NULL) {
    if (def->shape != last && ev_record_is_a(def, conventions_of(program)->target_class))
      home->target = intern_string(ev_text(def->name));
    else
      last = def->shape;
  }
  EACH(const TdRecord, record, evaluation || home->target ? NULL : root->records)
    if (record->decl->kind == TD_DECL_DEF &&
        td_record_derives_from(record, conventions_of(program)->target_class))
      home->target = record->decl->name;
  return home;
}

static bool is_output(const Program *program, const char *name, const LinkRow *row) {
  return globs_match(row->outputs ? row->outputs : conventions_of(program)->generated_files,
                     path_base(name));
}

bool home_names_file(const LinkHome *home, const char *name) {
  const char *base = path_base(name);
  return g_str_has_prefix(base, home->stem) ||
         (home->target && g_str_has_prefix(base, home->target));
}

// An include that is named after another root beside this one is that root's.
static bool is_siblings(Program *program, const LinkHome *home, const char *name) {
  const char *base = path_base(name);
  const char *mark = strstr(base, conventions_of(program)->generated_mark);
  g_autofree char *sibling =
      g_strdup_printf("%.*s.td", (int)(mark ? mark - base : (int)strcspn(base, ".")), base);
  return !home_names_file(home, name) &&
         snapshot_has(program_snapshot(program), path_join(home->folder, sibling));
}

static void add_hosts(Program *program, const char *path, const char *name, GPtrArray *hosts) {
  const Source *source = snapshot_read(program_snapshot(program), path);
  EACH(const CxxSighting, sighting,
       source ? cxx_outline(program_arena(program), source, name) : NULL)
    if (sighting->role == ROLE_STRING)
      g_ptr_array_add(hosts,
                      ARENA_KEEP(program_arena(program), LinkHost, .path = path, .site = sighting));
}

// As in "mlir/Dialect/X/Passes.h.inc", which any file may include.
static bool has_own_path(const LinkHome *home, const CxxInclude *include) {
  return (!include->path || path_folder(include->path) == home->folder) &&
         strchr(include->name, '/') && home_names_file(home, include->name) &&
         path_ends_with(home->folder, path_folder(include->name));
}

static GPtrArray *find_far_hosts(Program *program, const LinkHome *home, const LinkRow *row) {
  GPtrArray *hosts = arena_list(program_arena(program));
  EACH(const Source, source, program_sources(program, home->stem, LANGUAGE_CXX))
    EACH(const CxxInclude, include, cxx_graph_includes(program_graph(program), source->path))
      if (has_own_path(home, include) && is_output(program, include->name, row))
        add_hosts(program, source->path, include->name, hosts);
  return hosts;
}

static GPtrArray *find_hosts(Program *program, const LinkHome *home, const LinkRow *row,
                             const char *folder, bool by_name) {
  GPtrArray *hosts = arena_list(program_arena(program));
  EACH(const char, path, snapshot_files_in(program_snapshot(program), LANGUAGE_CXX)) {
    g_autoptr(GPtrArray) names = NULL;
    EACH(const CxxInclude, include,
         path_is_under(path, folder) ? cxx_graph_includes(program_graph(program), path) : NULL) {
      names = names ? names : g_ptr_array_new();
      // Several roots may have one name, so a file that is in the tree must be beside this one.
      bool is_elsewhere = include->path && !path_is_under(include->path, folder);
      if (!is_elsewhere && is_output(program, include->name, row) &&
          (by_name ? home_names_file(home, include->name)
                   : !include->path && !is_siblings(program, home, include->name)) &&
          list_add_once(names, include->name))
        add_hosts(program, path, include->name, hosts);
    }
  }
  return hosts;
}

const GPtrArray *home_hosts(Program *program, LinkHome *home, const LinkRow *row) {
  const void *key = row->outputs ? row : NULL;
  GPtrArray *hosts = g_hash_table_lookup(home->hosts, key);
  if (hosts)
    return hosts;
  hosts = find_hosts(program, home, row, home->folder, true);
  if (hosts->len == 0 && !home->target && row->outputs)
    hosts = find_far_hosts(program, home, row);
  if (hosts->len == 0 && !home->target && *home->folder)
    hosts = find_hosts(program, home, row, path_folder(home->folder), true);
  if (hosts->len == 0)
    hosts = find_hosts(program, home, row, home->folder, false);
  g_hash_table_insert(home->hosts, (void *)key, hosts);
  return hosts;
}

static bool includes_output(Program *program, const LinkHome *home, const char *path) {
  CxxGraph *graph = program_graph(program);
  EACH(const char, file, cxx_graph_reach(graph, path))
    EACH(const CxxInclude, include, cxx_graph_includes(graph, file))
      if (has_own_path(home, include))
        return true;
  return false;
}

bool home_serves(Program *program, LinkHome *home, const LinkRow *row, const char *path) {
  const GPtrArray *hosts = home_hosts(program, home, row);
  // The roots of one folder may each have options, and a macro's name tells them apart.
  if (path_is_under(path, home->folder) && (!row->macro || hosts->len == 0))
    return true;
  EACH(const LinkHost, host, hosts)
    if (path == host->path ||
        (!cxx_is_source(host->path) && cxx_graph_sees(program_graph(program), path, host->path)))
      return true;
  return includes_output(program, home, path);
}

static bool is_included_by(const char *name, const void *host) {
  return place_is(((const LinkHost *)host)->site->place, name);
}

GPtrArray *home_pasted_names(Program *program, LinkHome *home, const LinkRow *row,
                             const char *name) {
  static const char mark[] = "tdrefactor_name";
  GPtrArray *forms = g_hash_table_lookup(home->hosts, row->macro);
  if (!forms) {
    forms = table_list(program_arena(program), home->hosts, row->macro);
    g_autoptr(Arena) scratch = arena_new();
    GString *call = g_string_append(arena_string(scratch), row->macro);
    g_string_replace(call, "@", mark, 0);
    const Source *source = source_new(scratch, "", call->str, call->len);
    EACH(const LinkHost, host, home_hosts(program, home, row))
      EACH(const CxxWord, word,
           cxx_macros_expand(program_macros(program), scratch, host->path,
                             &(CxxStandIn){is_included_by, host, source}))
        if (word->count > 1 && strstr(word->text, mark))
          list_add_once(forms, word->text);
  }
  GPtrArray *names = arena_list(program_arena(program));
  EACH(const char, form, forms) {
    g_autoptr(GString) text = g_string_new(form);
    g_string_replace(text, mark, name, 0);
    g_ptr_array_add(names, (char *)intern_string(text->str));
  }
  return names;
}
