// LLVM's files open with their own name, in a line that keeps its width:
//   //===-- Toy.td - The Toy target ----------*- tablegen -*-===//

#include "refactor/rewrite/files.h"

#include "base/paths.h"
#include "base/patterns.h"
#include "base/regex.h"
#include "base/words.h"
#include "refactor/rewrite/draft.h"

#include <string.h>
#include <sys/stat.h>

enum { FEWEST_DASHES = 2 };

// As many last components of the path as `name` has.
static const char *tail_like(const char *path, const char *name) {
  const char *tail = path_base(path);
  for (; (name = strchr(name, '/')) && tail > path; name++)
    for (tail--; tail > path && tail[-1] != '/';)
      tail--;
  return tail;
}

GPtrArray *files_picked(Program *program, const Step *step) {
  const char *name = path_join("", step->name);
  GPtrArray *paths = arena_list(program_arena(program));
  bool is_exact = snapshot_has(program_snapshot(program), name);
  g_autoptr(GPatternSpec) glob = g_pattern_spec_new(name);
  EACH(char, path, snapshot_files(program_snapshot(program)))
    if (is_exact ? path == name : g_pattern_spec_match_string(glob, tail_like(path, name)))
      g_ptr_array_add(paths, path);
  return paths;
}

const char *files_destination(const Step *step, const char *path) {
  if (!strchr(step->text, '/'))
    return path_join(path_folder(path), step->text);
  const char *to =
      path_join(path_strip(path, tail_like(path, path_join("", step->name))), step->text);
  return g_str_has_suffix(step->text, "/") ? path_join(to, path_base(path)) : to;
}

bool files_check_free(Program *program, const Step *step, const char *path) {
  const WorkTree *tree = snapshot_tree(program_snapshot(program));
  const char *objection = worktree_objection(tree, path);
  struct stat status;
  // An earlier step may have moved away what the disk has there.
  bool is_on_disk = !snapshot_has(snapshot_disk(program_snapshot(program)), path) &&
                    !lstat(worktree_locate(tree, path), &status);
  if (!objection && (snapshot_has(program_snapshot(program), path) || is_on_disk))
    objection = "exists already, with other contents";
  if (!objection && path_is_among(path, program_settings(program)->excluded))
    objection = "is excluded";
  if (!objection)
    return true;
  diag_refuse(program_diagnostics(program),
              step->text_place.source ? step->text_place : step->name_place, BAD_NEW_FILE, path,
              objection);
  diag_note(program_diagnostics(program), NOWHERE, CHOOSE_OTHER_PATH);
  return false;
}

Edit files_banner_edit(Arena *arena, const Source *source, const char *new_path) {
  Place line = source_line(source, 1);
  const char *old = place_copy(arena, line);
  const GPtrArray *names = word_places(arena, line, path_base(source->path));
  if (names->len == 0 || !pattern_matches("^\\s*(//|/\\*|#|;)", old))
    return (Edit){NOWHERE};
  // The banner may have some of the folders too.
  size_t end = place_end(*(const Place *)names->pdata[0]) - line.offset;
  size_t start = end;
  while (start && !strchr(" \t", old[start - 1]))
    start--;
  const char *written = arena_strndup(arena, old + start, end - start);
  written = path_ends_with(source->path, written) ? written : path_base(source->path);
  const char *name = tail_like(new_path, written);
  GString *rest = g_string_assign(arena_string(arena), old + end);
  Match dashes = {0};
  EACH_MATCH(run, "-{2,}", rest->str)
    dashes = run.end[0] - run.start[0] > dashes.end[0] - dashes.start[0] ? run : dashes;
  int length = dashes.end[0] - dashes.start[0];
  if (length) {
    int wanted = MAX(length + (int)strlen(written) - (int)strlen(name), FEWEST_DASHES);
    g_string_insert(g_string_erase(rest, dashes.start[0], length), dashes.start[0],
                    arena_take(arena, g_strnfill((gsize)wanted, '-')));
  }
  return (Edit){
      line, arena_printf(arena, "%.*s%s%s", (int)(end - strlen(written)), old, name, rest->str)};
}

static const char *substituted(Arena *arena, const Step *step, const char *text) {
  EACH(const Substitution, substitution, step->substitutions)
    text = regex_replace(arena, substitution->regex, text, substitution->replacement);
  return text;
}

static const char *path_of_clone(Arena *arena, const Step *step, const char *path) {
  return step->text ? files_destination(step, path)
                    : path_join(path_folder(path), substituted(arena, step, path_base(path)));
}

static const Source *clone_of(Arena *arena, const Step *step, const Source *model,
                              const char *path) {
  Edit banner = files_banner_edit(arena, model, path);
  const char *body = model->text + (banner.text ? place_end(banner.place) : model->start);
  GString *text = g_string_append_len(arena_string(arena), model->text, model->start);
  // The new name is in the banner already, and a substitution must not take it further.
  g_auto(GStrv) parts = g_strsplit(banner.text ? banner.text : "", path_base(path), 2);
  for (char **part = parts; *part; part++)
    g_string_append_printf(text, "%s%s", part == parts ? "" : path_base(path),
                           substituted(arena, step, *part));
  g_string_append(text, substituted(arena, step, body));
  return source_new(arena, path, text->str, text->len);
}

Program *files_clone(Program *program, const Step *step, Verdicts *verdicts) {
  Arena *arena = program_arena(program);
  const GPtrArray *paths = files_picked(program, step);
  GHashTable *made = arena_table(arena);
  EACH(const char, path, paths)
    if (path_of_clone(arena, step, path) != path)
      g_hash_table_add(made, (char *)path_of_clone(arena, step, path));
  if (g_hash_table_size(made) == 0) {
    if (paths->len)
      diag_refuse(program_diagnostics(program), step->name_place, CLONE_NEEDS_NAME, step->name);
    else
      diag_refuse(program_diagnostics(program), step->name_place, NO_SUCH_PATH, step->name);
  }
  Program *after = program;
  EACH(const char, path, paths) {
    const char *new_path = path_of_clone(arena, step, path);
    const Source *model = snapshot_read(program_snapshot(program), path);
    if (!model || new_path == path || g_hash_table_contains(made, path))
      continue;
    if (strlen(model->text) != model->length) {
      diag_refuse(program_diagnostics(program), step->name_place, NOT_A_TEXT_FILE, path);
      break;
    }
    const Source *clone = clone_of(arena, step, model, new_path);
    const Source *present = snapshot_read(program_snapshot(after), new_path);
    if (present && present->length == clone->length && !strcmp(present->text, clone->text)) {
      diag_note(program_diagnostics(program), NOWHERE, FILE_CLONE_ALREADY_APPLIED, new_path);
    } else if (files_check_free(after, step, new_path)) {
      after = program_derive(after, snapshot_add_copy(program_snapshot(after), path, clone, false));
      verdicts_note(
          verdicts,
          (Finding){FINDING_EDIT, {clone, clone->start, 0}, path, new_path, REASON(CLONED_FILE)});
      if (language_of(new_path) == LANGUAGE_TABLEGEN)
        draft_check_syntax(td_project_file(program_td(program), model), after, step, clone);
    }
  }
  return after;
}
