// The headers outside the tree that some files read. libclang finds them by preprocessing alone,
// and the list is kept on disk for as long as none of them changes.

#include "base/patterns.h"
#include "base/words.h"
#include "cxx/subjects.h"

#include <inttypes.h>

static const char *probe_text(Arena *arena, const GPtrArray *includes) {
  // Within a function's body, which is skipped, they are only preprocessed.
  GString *text = g_string_append(arena_string(arena), "void tdrefactor_probe() {\n");
  EACH(const char, name, includes) {
    char close = *name == '<' ? '>' : '"';
    g_string_append_printf(text, "#if __has_include(%s%c)\n#include %s%c\n#endif\n", name, close,
                           name, close);
  }
  return intern_string(g_string_append(text, "}\n")->str);
}

// A header that is installed later changes the stamp of its folder.
static const char *key_of(CxxIndex *index, const CxxParse *parse) {
  GString *text = g_string_append(arena_string(index->arena), parse->probe);
  g_string_append_printf(text, "%s\n%s\n", cxx_library(index->arena),
                         snapshot_tree(index->snapshot)->top);
  GPtrArray *words = arena_list(index->arena);
  g_ptr_array_add(words, "/usr/include");
  g_ptr_array_add(words, "/usr/local/include");
  g_ptr_array_extend(words, parse->command.flags, NULL, NULL);
  EACH(const char, word, words) {
    const char *folder = intern_string(word + (g_str_has_prefix(word, "-I") ? strlen("-I") : 0));
    bool is_outside = *worktree_relate(snapshot_tree(index->snapshot), folder) == '/';
    g_string_append_printf(text, "%s %" PRIu64 "\n", word,
                           *folder == '/' && is_outside ? snapshot_stamp(index->snapshot, folder)
                                                        : 0);
  }
  return disk_cache_key(index->arena, "outside headers", text->str, text->len);
}

// A line is "STAMP PATH". NULL if there is no list, or one of the files has changed.
static GPtrArray *load(CxxIndex *index, const char *key) {
  g_autoptr(GBytes) stored = disk_cache_get(store_disk(index->runner.store), key);
  GPtrArray *paths = stored ? arena_list(index->arena) : NULL;
  EACH_MATCH(line, "^(\\d+) (.*)$", stored ? arena_bytes_text(index->arena, stored) : "") {
    const char *path = intern_string(match_text(index->arena, &line, 2));
    if (!match_number(&line, 1) || match_number(&line, 1) != snapshot_stamp(index->snapshot, path))
      return NULL;
    g_ptr_array_add(paths, (char *)path);
  }
  return paths;
}

static GPtrArray *find(CxxIndex *index, CxxJob *job, const char *key) {
  GPtrArray *jobs = arena_list(index->arena);
  g_ptr_array_add(jobs, job);
  if (cxx_jobs_run(index->arena, &index->runner, jobs)->len == 0 || job->result->paths->len == 0)
    return NULL;
  GPtrArray *paths = arena_list(index->arena);
  GString *text = arena_string(index->arena);
  EACH(const char, path, job->result->paths)
    if (*path == '/' && snapshot_read(index->snapshot, path) && list_add_once(paths, path))
      g_string_append_printf(text, "%" PRIu64 " %s\n", snapshot_stamp(index->snapshot, path), path);
  disk_cache_put(store_disk(index->runner.store), key, text->str, text->len + 1);
  return paths;
}

const GPtrArray *index_outside_headers(CxxIndex *index, const char *beside,
                                       const GPtrArray *files) {
  CxxJob *job = index_job_for(index, beside, CXX_DECLARATIONS);
  job->parse.probe =
      probe_text(index->arena, cxx_graph_unresolved(index->arena, index->graph, files));
  job->parse.sightings = NULL;
  const char *key = key_of(index, &job->parse);
  const GPtrArray *paths = load(index, key);
  return paths ? paths : find(index, job, key);
}

bool index_any_has(CxxIndex *index, const GPtrArray *paths, const char *name) {
  g_autoptr(Arena) scratch = arena_new();
  EACH(const char, path, paths) {
    const Source *source = snapshot_read(index->snapshot, path);
    if (source && word_places(scratch, source_whole(source), name)->len)
      return true;
  }
  return false;
}
