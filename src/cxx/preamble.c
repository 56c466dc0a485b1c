#include "cxx/preamble.h"

#include "base/parallel.h"
#include "base/scratch.h"
#include "cxx/define.h"

#include <stdio.h>
#include <string.h>

// With fewer, saving and loading cost more than they spare.
enum { FEWEST_HEADERS = 16 };

struct CxxPreamble {
  Arena *arena;
  CxxParse parse;
  const char *setting;
  const GPtrArray *headers;
  const CxxParsed *parsed; // NULL until it is compiled.
  const char *file;        // NULL if it turns out to be of no use.
  GMutex lock;
};

typedef struct {
  Arena *arena;
  CxxGraph *graph;
  Snapshot *snapshot;
  GHashTable *sure; // Path -> what it surely includes; NULL for a header without a guard.
} Reader;

// The token after the include guard; -1 if there is none.
static int after_guard(Tokens tokens) {
  int hash = tokens.count && tokens.items[0].kind == TOKEN_COMMENT ? tokens_step(tokens, 0, 1) : 0;
  if (!tokens_is(tokens, hash, "#"))
    return -1;
  int next = cxx_directive_end(tokens, hash);
  if (tokens_is(tokens, hash + 1, "pragma") && tokens_is(tokens, hash + 2, "once"))
    return next;
  next = tokens_step(tokens, next - 1, 1);
  return tokens_is(tokens, hash + 1, "ifndef") && tokens_is(tokens, next + 1, "define") &&
                 tokens_is(tokens, next + 2, place_intern(tokens.items[hash + 2].place))
             ? cxx_directive_end(tokens, next)
             : -1;
}

// NULL unless the name means just one file.
static const char *included_as(const Reader *reader, const char *includer, Place quoted) {
  const char *name = intern(place_text(quoted) + 1, MAX(quoted.length, 2) - 2);
  const char *path = NULL;
  EACH(const CxxInclude, include, cxx_graph_includes(reader->graph, includer))
    if (include->name == name && path && path != include->path)
      return NULL;
    else if (include->name == name)
      path = include->path;
  return path;
}

// The includes that come before all code, and on which no macro of the file can bear.
static const GPtrArray *sure_includes(Reader *reader, const char *path) {
  void *known = NULL;
  if (g_hash_table_lookup_extended(reader->sure, path, NULL, &known))
    return known;
  g_autoptr(Arena) scratch = arena_new();
  const Source *source = cxx_is_fragment(path) ? NULL : snapshot_read(reader->snapshot, path);
  if (!source)
    return NULL;
  Tokens tokens = tokens_of(scratch, source, LANGUAGE_CXX);
  int at = cxx_is_source(path) ? 0 : after_guard(tokens);
  GPtrArray *paths = at < 0 ? NULL : arena_list(reader->arena);
  for (; at >= 0 && at + 2 < tokens.count; at++) {
    if (tokens.items[at].kind == TOKEN_COMMENT)
      continue;
    if (!tokens.items[at].starts_directive || !tokens_is(tokens, at + 1, "include"))
      break;
    const char *included = included_as(reader, path, tokens.items[at + 2].place);
    if (included)
      g_ptr_array_add(paths, (char *)included);
    at = cxx_directive_end(tokens, at) - 1;
  }
  g_hash_table_insert(reader->sure, (char *)path, paths);
  return paths;
}

// One parse, with the headers that it could leave to a preamble.
typedef struct {
  const CxxParse *parse;
  const char *setting; // The flags and the names, which must be alike.
  GHashTable *named;   // The files that have one of the names.
  GHashTable *seen, *is_fit;
  GPtrArray *headers; // In the order of their inclusion.
} Applicant;

static bool is_nameless(const Reader *reader, const Applicant *applicant, const char *header) {
  EACH(const char, path, cxx_graph_reach(reader->graph, header))
    if (g_hash_table_contains(applicant->named, path))
      return false;
  return true;
}

static void add_headers(Reader *reader, Applicant *applicant, const char *path, bool is_within) {
  EACH(char, header, sure_includes(reader, path)) {
    if (!g_hash_table_add(applicant->seen, header) || cxx_is_source(header) ||
        !sure_includes(reader, header))
      continue;
    bool is_fit = is_within || is_nameless(reader, applicant, header);
    if (is_fit) {
      g_hash_table_add(applicant->is_fit, header);
      g_ptr_array_add(applicant->headers, header);
    }
    add_headers(reader, applicant, header, is_fit);
  }
}

// The folders that are guessed for a file differ, but lead to the same headers.
static const char *setting_of(Arena *arena, const CxxParse *parse) {
  GString *text = arena_string(arena);
  ListCursor cursor = {parse->command.flags};
  for (const char *flag; (flag = list_next(&cursor));)
    if (!strcmp(flag, "-iquote") || !strcmp(flag, "-idirafter"))
      list_next(&cursor);
    else
      g_string_append_c(g_string_append(text, flag), '\n');
  EACH(const char, name, table_keys(arena, parse->names))
    g_string_append_c(g_string_append(text, name), ' ');
  return g_string_append_c(text, parse->is_for_sightings ? 's' : 'a')->str;
}

static Applicant *applicant_for(Reader *reader, const CxxParse *parse) {
  Arena *arena = reader->arena;
  Applicant *applicant =
      ARENA_KEEP(arena, Applicant, parse, setting_of(arena, parse), arena_table(arena),
                 arena_table(arena), arena_table(arena), arena_list(arena));
  g_hash_table_add(applicant->named, (char *)parse->command.path);
  EACH(const CxxSighting, sighting, parse->sightings)
    g_hash_table_add(applicant->named, (char *)sighting->place.source->path);
  if (!parse->probe && !parse->arms.source && parse->depth != CXX_INSTANCES &&
      g_str_has_prefix(applicant->setting, "-xc++") && !strstr(applicant->setting, "\n-include\n"))
    add_headers(reader, applicant, parse->command.path, false);
  return applicant;
}

static CxxPreamble *preamble_new(Arena *holder, const Applicant *model, const GPtrArray *headers) {
  Arena *arena = arena_child(holder);
  const WorkTree *tree = snapshot_tree(model->parse->snapshot);
  GString *text = arena_string(arena);
  EACH(const char, header, headers)
    g_string_append_printf(text, "#include \"%s\"\n", worktree_locate(tree, header));
  CxxPreamble *preamble = ARENA_KEEP(arena, CxxPreamble, arena, *model->parse,
                                     arena_printf(arena, "%s", model->setting), arena_list(arena));
  g_ptr_array_extend((GPtrArray *)preamble->headers, (GPtrArray *)headers, NULL, NULL);
  preamble->parse.command.path = intern_string("tdrefactor-preamble.h");
  preamble->parse.probe = text->str;
  preamble->parse.sightings = NULL;
  if (model->parse->is_for_sightings)
    preamble->parse.names = arena_string_table(arena);
  preamble->parse.depth = CXX_DECLARATIONS;
  return preamble;
}

static GPtrArray *shared_with(Arena *arena, const GPtrArray *headers, const Applicant *applicant) {
  GPtrArray *shared = arena_list(arena);
  EACH(char, header, headers)
    if (g_hash_table_contains(applicant->is_fit, header))
      g_ptr_array_add(shared, header);
  return shared;
}

static int richer_first(const void *a, const void *b) {
  guint first = (*(Applicant *const *)a)->headers->len;
  guint second = (*(Applicant *const *)b)->headers->len;
  return (first < second) - (first > second);
}

// One that is at hand serves if it has half of what a new one could have.
static CxxPreamble *best_among(Arena *arena, const GPtrArray *made, const Applicant *applicant) {
  CxxPreamble *best = NULL;
  EACH(CxxPreamble, preamble, made) {
    guint count = preamble->headers->len;
    if (count * 2 >= applicant->headers->len && (!best || count > best->headers->len) &&
        !strcmp(preamble->setting, applicant->setting) &&
        shared_with(arena, preamble->headers, applicant)->len == count)
      best = preamble;
  }
  return best;
}

// What the applicant at `first` has in common with all later ones that leave it half of its own.
static const GPtrArray *common_headers(Arena *arena, const GPtrArray *applicants, guint first,
                                       guint *sharers) {
  const Applicant *own = applicants->pdata[first];
  const GPtrArray *headers = own->headers;
  for (guint i = first; i < applicants->len; i++) {
    const Applicant *other = applicants->pdata[i];
    const GPtrArray *shared = shared_with(arena, headers, other);
    if (!strcmp(other->setting, own->setting) && shared->len * 2 >= own->headers->len) {
      headers = shared;
      ++*sharers;
    }
  }
  return headers;
}

// A preamble skips the bodies of its functions, so it even pays for one parse that would read them.
GHashTable *cxx_preambles_for(Arena *arena, GPtrArray *made, CxxGraph *graph,
                              const GPtrArray *parses) {
  g_autoptr(Arena) scratch = arena_new();
  Reader reader = {scratch, graph, .sure = arena_table(scratch)};
  GPtrArray *applicants = arena_list(scratch);
  EACH(const CxxParse, parse, parses) {
    reader.snapshot = parse->snapshot;
    g_ptr_array_add(applicants, applicant_for(&reader, parse));
  }
  g_ptr_array_sort(applicants, richer_first);
  GHashTable *preambles = arena_table(arena);
  for (guint i = 0; i < applicants->len; i++) {
    const Applicant *applicant = applicants->pdata[i];
    CxxPreamble *preamble = best_among(scratch, made, applicant);
    guint sharers = 0;
    const GPtrArray *headers = preamble ? NULL : common_headers(scratch, applicants, i, &sharers);
    if (headers && headers->len >= FEWEST_HEADERS &&
        (sharers > 1 || applicant->parse->depth == CXX_BODIES))
      g_ptr_array_add(made, preamble = preamble_new(arena, applicant, headers));
    g_hash_table_insert(preambles, (CxxParse *)applicant->parse, preamble);
  }
  return preambles;
}

static void close_file(void *file) { fclose(file); }

// The file is removed while it is open, so that not even a killed run leaves it behind. A system
// header may have a name after all.
static void compile(CxxPreamble *preamble) {
  Arena *arena = preamble->arena;
  const char *folder = scratch_make(arena, diagnostics_new(arena));
  preamble->parse.saves_to = folder ? arena_printf(arena, "%s/preamble.pch", folder) : NULL;
  preamble->parsed = cxx_parse(arena, &preamble->parse);
  FILE *file = folder ? fopen(preamble->parse.saves_to, "rbe") : NULL;
  if (folder)
    scratch_remove(folder);
  if (file)
    arena_own(arena, file, close_file);
  if (file && preamble->parsed->facts->len == 0 && preamble->parsed->predefined->len == 0)
    preamble->file = arena_printf(arena, "/dev/fd/%d", fileno(file));
}

CxxParsed *cxx_parse_after(Arena *arena, const CxxParse *parse, CxxPreamble *preamble) {
  CxxParse rest = *parse;
  if (preamble) {
    HOLD_LOCK(&preamble->lock);
    if (!preamble->parsed)
      compile(preamble);
    rest.preamble = preamble->file;
  }
  CxxParsed *parsed = cxx_parse(arena, &rest);
  if (!preamble || !rest.preamble)
    return parsed;
  if (parsed->paths->len == 0)
    return cxx_parse(arena, parse);
  EACH(char, path, preamble->parsed->paths)
    if (path != preamble->parse.command.path)
      g_ptr_array_add(parsed->paths, path);
  const GArray *names = preamble->parsed->other_names;
  g_array_append_vals(parsed->other_names, names->data, names->len);
  return parsed;
}
