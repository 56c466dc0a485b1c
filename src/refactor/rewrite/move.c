// Moves a file, and follows it into what names it:
//   include "Old.td"     #include "Sub/Old.h"     add_llvm_library(Toy Old.cpp)

#include "base/paths.h"
#include "base/patterns.h"
#include "base/tokens.h"
#include "base/words.h"
#include "refactor/rewrite/files.h"
#include "refactor/rewrite/steps.h"
#include "td-sema/cmake.h"

#include <string.h>

typedef struct {
  Program *program; // Has a file at the old path, even if that has been moved already.
  const char *old, *new;
  Verdicts *verdicts;
  bool is_unique; // No other file has the old name.
} Mover;

static void edit(const Mover *mover, Place place, const char *text, const Reason *reason) {
  if (!place_is(place, text))
    verdicts_add(mover->verdicts,
                 (Finding){FINDING_EDIT, place, place_intern(place), text, reason});
}

// The whole path that a file's name is the end of.
static Place written_path(Place name) {
  uint32_t start = name.offset;
  while (start > name.source->start && !strchr(" \t\r\n\"'`<>(){};=", name.source->text[start - 1]))
    start--;
  return place_between(name.source, start, place_end(name));
}

// An include keeps the folder that it is found through, if the new place lies below that.
static const char *include_name(const Mover *mover, const char *name, const char *base) {
  bool is_searched = path_ends_with(mover->old, name);
  const char *folder = is_searched ? path_strip(mover->old, name) : base;
  return path_relative(program_arena(mover->program),
                       path_is_under(mover->new, folder) ? folder : base, mover->new);
}

static bool follow_in_tablegen(const Mover *mover, Place mention) {
  const TdFile *file = td_project_file(program_td(mover->program), mention.source);
  const TdNode *string = td_node_at(file, mention.offset);
  if (string->kind != TD_STRING || td_parent(string)->kind != TD_INCLUDE)
    return false;
  Place name = td_content(file, string);
  EACH(const TdRootOutline, root, td_project_outlines(program_td(mover->program))) {
    const Source *included = td_outline_holds(root, name.source->path)
                                 ? td_include_resolve(program_snapshot(mover->program), &root->spec,
                                                      name.source->path, place_intern(name))
                                 : NULL;
    if (included && included->path == mover->old) {
      edit(mover, name, include_name(mover, place_intern(name), path_folder(root->spec.path)),
           REASON(INCLUDE));
      break;
    }
  }
  return true;
}

// The place of the name in each `#include "name"`.
static GPtrArray *include_places(Arena *arena, const Source *source, const char *name) {
  GPtrArray *places = arena_list(arena);
  EACH_MATCH(line, "^(?:\\xEF\\xBB\\xBF)?[ \\t]*#[ \\t]*include[ \\t]*[\"<]([^\">\\r\\n]+)",
             source->text) {
    Place place = place_between(source, (uint32_t)line.start[1], (uint32_t)line.end[1]);
    if (place_is(place, name))
      g_ptr_array_add(places, place_keep(arena, place));
  }
  return places;
}

static void follow_in_cxx(const Mover *mover, CxxGraph *graph, const Source *source) {
  Arena *arena = program_arena(mover->program);
  bool is_moved = source->path == mover->old;
  EACH(const CxxInclude, include, cxx_graph_includes(graph, source->path)) {
    const char *name = NULL;
    // What was found beside the moved file no longer is.
    if (is_moved && include->path && !include->folder)
      name = path_relative(arena, path_folder(mover->new),
                           include->path == mover->old ? mover->new : include->path);
    else if (include->path == mover->old)
      name = include_name(mover, include->name, path_folder(source->path));
    EACH(const Place, place, name ? include_places(arena, source, include->name) : NULL)
      edit(mover, *place, name, REASON(INCLUDE));
  }
}

static bool follow_in_cmake(const Mover *mover, Place mention) {
  Arena *arena = program_arena(mover->program);
  Place written = written_path(mention);
  const char *folder = path_folder(mention.source->path);
  const char *name = place_intern(written);
  if (*name != '/' && path_join(folder, name) == mover->old) {
    edit(mover, written, path_relative(arena, folder, mover->new), REASON(CMAKE_ENTRY));
    return true;
  }
  // As in `${CMAKE_CURRENT_SOURCE_DIR}/Sub/Name.cpp`.
  if (*name != '/' || !path_ends_with(mover->old, name + 1) ||
      (!mover->is_unique && path_join(folder, name + 1) != mover->old))
    return false;
  edit(mover, written,
       arena_printf(arena, "/%s",
                    path_relative(arena, path_strip(mover->old, name + 1), mover->new)),
       REASON(CMAKE_ENTRY));
  return true;
}

static void judge_mention(const Mover *mover, Place mention, bool is_comment) {
  const char *path = mention.source->path;
  const char *written = place_intern(written_path(mention));
  if (plan_touches(mover->verdicts->plan, mention) ||
      (language_of(path) == LANGUAGE_TABLEGEN && follow_in_tablegen(mover, mention)) ||
      (cmake_is_code(path) && follow_in_cmake(mover, mention)))
    return;
  if (is_comment && mover->is_unique && path_ends_with(mover->old, written))
    edit(mover, written_path(mention),
         strchr(written, '/') ? include_name(mover, written, "") : path_base(mover->new),
         REASON(COMMENT_ON_FILE));
  else
    verdicts_add(mover->verdicts,
                 (Finding){mover->is_unique || path_is_under(mover->old, path_folder(path)) ||
                                   (strchr(written, '/') && path_ends_with(mover->old, written))
                               ? FINDING_MENTION
                               : FINDING_NAMESAKE,
                           mention, path_base(mover->old), .reason = REASON(MAY_NAME_FILE)});
}

static void follow_in(const Mover *mover, CxxGraph *graph, const Source *source) {
  g_autoptr(Arena) scratch = arena_new();
  Language language = language_of(source->path);
  if (language == LANGUAGE_CXX)
    follow_in_cxx(mover, graph, source);
  Tokens tokens = language == LANGUAGE_TEXT ? (Tokens){0} : tokens_of(scratch, source, language);
  EACH(const Place, mention, word_places(scratch, source_whole(source), path_base(mover->old))) {
    int at = tokens_index_at(tokens, mention->offset);
    const char *text = place_text(*mention);
    // `Ops.h` is not in `Ops.h.inc`, nor in `Toy-Ops.h`.
    if ((text[mention->length] != '.' || !is_word_char(text[mention->length + 1])) &&
        (!mention->offset || !strchr("-.+", text[-1])))
      judge_mention(mover, *mention, at >= 0 && tokens.items[at].kind == TOKEN_COMMENT);
  }
}

// A CMake function such as `add_mlir_dialect(Ops)` adds the suffix itself.
static void report_stems(const Mover *mover) {
  Arena *arena = program_arena(mover->program);
  const char *stem = pattern_replace(arena, "\\.td\\z", path_base(mover->old), "");
  const Source *cmake = snapshot_read(program_snapshot(mover->program),
                                      path_join(path_folder(mover->old), "CMakeLists.txt"));
  EACH(const Place, word,
       cmake && !strstr(cmake->text, path_base(mover->old)) &&
               language_of(mover->old) == LANGUAGE_TABLEGEN
           ? word_places(arena, source_whole(cmake), stem)
           : NULL)
    if (word->offset && place_text(*word)[-1] == '(' && place_text(*word)[word->length] != '.')
      verdicts_add(mover->verdicts, (Finding){FINDING_UNRESOLVED, *word, place_intern(*word),
                                              .reason = REASON(CMAKE_MAY_NAME_FILE)});
}

static void follow(Mover mover) {
  Program *program = mover.program;
  const char *name = path_base(mover.old);
  g_autoptr(GPtrArray) namesakes = snapshot_find(program_snapshot(program), name);
  mover.is_unique = namesakes->len == 1;
  const Source *moved = snapshot_read(program_snapshot(program), mover.old);
  Edit banner = files_banner_edit(program_arena(program), moved, mover.new);
  if (banner.text)
    edit(&mover, banner.place, banner.text, REASON(BANNER));
  GPtrArray *words = arena_list(program_arena(program));
  g_ptr_array_add(words, (char *)intern_string(name));
  GPtrArray *sources =
      search_words(program_search(program), program_snapshot(program), words, ALL_LANGUAGES);
  list_add_once(sources, moved);
  CxxGraph *graph = cxx_graph_new(program_arena(program), program_snapshot(program),
                                  program_search(program), arena_table(program_arena(program)));
  EACH(const Source, source, sources)
    follow_in(&mover, graph, source);
  report_stems(&mover);
}

static Program *move_file(Program *program, const Step *step, const char *old, Verdicts *verdicts) {
  const char *new = files_destination(step, old);
  const Source *source = snapshot_read(program_snapshot(program), old);
  if (!source || strlen(source->text) != source->length)
    diag_refuse(program_diagnostics(program), step->name_place, NOT_A_TEXT_FILE, old);
  if (diagnostics_failed(program_diagnostics(program)) || !files_check_free(program, step, new))
    return program;
  follow((Mover){program, old, new, verdicts});
  Snapshot *edited = plan_apply(verdicts->plan, program_snapshot(program));
  const Source *text = snapshot_read(edited, old);
  verdicts_note(verdicts,
                (Finding){FINDING_EDIT, {source, source->start, 0}, old, new, REASON(MOVED_FILE)});
  return program_derive(
      program,
      snapshot_add_copy(edited, old,
                        source_new(program_arena(program), new, text->text, text->length), true));
}

// The path that the file had, if the tree has it where the step would put it; else NULL.
static const char *former_path(Program *program, const Step *step) {
  const char *name = path_join("", step->name);
  const char *to = path_join("", step->text);
  const char *base = g_str_has_suffix(step->text, "/") ? path_base(name) : path_base(to);
  g_autoptr(GPtrArray) candidates = snapshot_find(program_snapshot(program), base);
  EACH(const char, new, candidates)
    for (const char *folder = new; *folder;) {
      folder = path_folder(folder);
      if (files_destination(step, path_join(folder, name)) == new)
        return path_join(folder, name);
    }
  return NULL;
}

// A fork that has merged the move may still include the old path.
static Program *follow_moved(Program *program, const Step *step, const char *old,
                             Verdicts *verdicts) {
  const char *new = files_destination(step, old);
  diag_note(program_diagnostics(program), NOWHERE, ALREADY_APPLIED, old, new);
  GPtrArray *ghosts = arena_list(program_arena(program));
  g_ptr_array_add(ghosts, (Source *)source_new(program_arena(program), old, "", 0));
  Verdicts trial = verdicts_new(program_arena(program), program_diagnostics(program));
  follow((Mover){program_derive(program, snapshot_revise(program_snapshot(program), ghosts,
                                                         arena_list(program_arena(program)))),
                 old, new, &trial});
  EACH(const Finding, finding, trial.findings)
    if (finding->text && finding->reason->id != REASON_COMMENT_ON_FILE)
      verdicts_add(verdicts, *finding);
  return program_after(program, verdicts->plan);
}

Program *step_move(Program *program, const Step *step, Verdicts *verdicts) {
  GPtrArray *paths = files_picked(program, step);
  // With `to` a folder, the file still has the name that picks it.
  const char *former = former_path(program, step);
  if (former && !snapshot_has(program_snapshot(program), former) &&
      paths->len == (guint)g_ptr_array_find(paths, files_destination(step, former), NULL))
    return follow_moved(program, step, former, verdicts);
  if (paths->len == 1)
    return move_file(program, step, paths->pdata[0], verdicts);
  if (paths->len)
    diag_refuse(program_diagnostics(program), step->name_place, AMBIGUOUS_PATH, step->name);
  else
    diag_refuse(program_diagnostics(program), step->name_place, NO_SUCH_PATH, step->name);
  EACH(const char, path, paths)
    diag_note(program_diagnostics(program), NOWHERE, POSSIBLE_ROOT, path);
  return program;
}
