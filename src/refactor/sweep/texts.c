// The words of tests, scripts and C++ strings that hold a lost name. With `def ADDWrr` renamed:
//   ; RUN: llvm-exegesis -opcode-name=ADDWrr     a tool is given the name
//   ; CHECK-NOT: ADDWrr                          this could never fail again
//   define void @test_addwrr()                   the test's own name

#include "base/line-ends.h"
#include "base/name-parts.h"
#include "base/paths.h"
#include "base/patterns.h"
#include "base/words.h"
#include "links/contexts.h"
#include "refactor/sweep/holds.h"
#include "rule/rule.h"
#include "td-sema/cmake.h"

#include <string.h>

enum { LONGEST_LINE = 2000, SHORTEST_RARE = 5 };

typedef enum { LINE_PROSE, LINE_INPUT, LINE_CHECK, LINE_RUN } LineKind;

typedef struct {
  Sweep *sweep;
  Arena *arena;
  const Source *source;
  ContextFile contexts;
  GPtrArray *own_names; // Folded; only those that hold a lost name. NULL until they are needed.
} TextFile;

// The line up to the hold.
static const char *text_before(const TextFile *file, const Hold *hold) {
  const char *at = place_text(hold->span);
  const char *start =
      MAX(context_line_start(&file->contexts, at), at - MIN(hold->span.offset, LONGEST_LINE));
  return arena_strndup(file->arena, start, (size_t)(at - start));
}

static LineKind kind_of_line(const LinkConventions *conventions, const char *before) {
  if (strstr(before, conventions->run_mark))
    return LINE_RUN;
  Match comment = match_begin(before);
  if (!match_next(&comment, "^\\s*(?:;|//|/\\*|\\* |#(?![a-z])|[@!] )|\\s(?:;|//|/\\*|#+\\s)"))
    return LINE_INPUT;
  if (pattern_matches(conventions->check_line, before + comment.start[0]))
    return LINE_CHECK;
  return LINE_PROSE;
}

bool sweep_line_is_prose(const LinkConventions *conventions, const char *before) {
  return kind_of_line(conventions, before) == LINE_PROSE;
}

static void find_own_names(TextFile *file) {
  file->own_names = arena_list(file->arena);
  EACH_MATCH(match, conventions_of(file->sweep->program)->own_symbol, file->source->text) {
    const char *name = match_text(file->arena, &match, 1);
    g_autoptr(GHashTable) found = word_finder_run(file->sweep->finder, name, strlen(name));
    if (found)
      list_add_once(file->own_names, intern_string(name));
  }
}

static bool is_files_own(TextFile *file, const Hold *hold) {
  if (!file->own_names)
    find_own_names(file);
  Place chain = hold_chain(hold);
  EACH(const char, name, file->own_names)
    if (strlen(name) >= hold->span.length && strstr(name, place_intern(hold->span)) &&
        (memmem(place_text(chain), chain.length, name, strlen(name)) ||
         strstr(name, place_intern(chain)) == name))
      return true;
  return false;
}

// A path, a FileCheck variable, or the prefix of some checks.
static bool is_plumbing(const TextFile *file, const Hold *hold) {
  Place chain = hold_chain(hold);
  g_autoptr(GPtrArray) files =
      snapshot_find(program_snapshot(file->sweep->program), place_intern(chain));
  const char *beside = path_join(path_folder(file->source->path), place_intern(chain));
  return files->len ||
         snapshot_has(program_snapshot(file->sweep->program), path_join(beside, CMAKE_FILE)) ||
         pattern_matches("(/|\\[\\[#?[$@]?|%[tST]|check-prefix(es)?[= ]+[\"']?[\\w,-]*)[\\w.-]*\\z",
                         text_before(file, hold));
}

// Here nothing but a record's name can stand, so a mnemonic of that name explains nothing.
static bool stands_for_record(const TextFile *file, const Hold *hold) {
  bool has_sigil = hold->span.offset && !g_ascii_isspace(place_text(hold->span)[-1]);
  if (!has_sigil && !(hold->is_verbatim && hold->key->lost->kind == LOST_RECORD))
    return false;
  EACH(const LinkContext, context,
       hold->span.length == hold->word.length ? program_link_table(file->sweep->program)->contexts
                                              : NULL)
    if (context->names_records &&
        context_fits(&file->contexts, context, place_text(hold->span), hold->span.length))
      return true;
  return false;
}

// `ADD` is everywhere in `add` and `@foo_add`, so such a name counts only as it is written.
static bool is_telling(const Hold *hold, Nearness nearness) {
  return hold->key->is_distinctive ||
         (nearness == REACH_OWN && hold->is_verbatim && hold->span.length == hold->word.length);
}

static bool is_only_in_tests(Sweep *sweep, const LostKey *key) {
  for (Language language = LANGUAGE_TABLEGEN; language <= LANGUAGE_CXX; language++)
    EACH(const char, path, program_paths(sweep->program, key->lost->old, language))
      if (!path_is_test(path) && !reach_has_tablegen(key->reach, path))
        return false;
  return true;
}

// A short name such as `svcntb` that only tests have, beside its root, can be nothing else.
static bool is_rare(Sweep *sweep, const Hold *hold) {
  const LostName *lost = hold->key->lost;
  if (!hold->is_verbatim || hold->span.length != hold->word.length ||
      hold->span.length < SHORTEST_RARE || lost->kind > LOST_STRING)
    return false;
  if (!g_hash_table_contains(sweep->rarities, lost))
    g_hash_table_insert(sweep->rarities, (LostName *)lost,
                        is_only_in_tests(sweep, hold->key) ? sweep : NULL);
  return g_hash_table_lookup(sweep->rarities, lost);
}

// A file in which a link has followed a string is about that string, wherever it lies.
static Nearness nearness_of(const Sweep *sweep, const Hold *hold) {
  const Source *source = hold->span.source;
  Nearness nearness = reach_nearness(hold->key->reach, source);
  return nearness == REACH_PROJECT && hold->key->lost->kind == LOST_STRING &&
                 plan_edits(sweep->linked, source)
             ? REACH_OWN
             : nearness;
}

static bool is_explained(Sweep *sweep, const Hold *hold, Kept kept) {
  return hold_is_covered(hold, sweep->declared, false) ||
         vocabulary_has(sweep, hold,
                        kept | KEPT_LONGER | KEPT_IN_TEXT |
                            (hold->word.length > hold->span.length ? KEPT_IN_CODE : 0));
}

// Far from its root, a name counts only where one must stand, and if no other root has it.
static bool is_surely_meant(const TextFile *file, const Hold *hold) {
  if (!hold->key->is_distinctive || hold->key->lost->kind > LOST_STRING ||
      !stands_for_record(file, hold))
    return false;
  EACH(const Source, source,
       program_sources(file->sweep->program, hold->key->lost->old, LANGUAGE_TABLEGEN))
    if (!reach_has_tablegen(hold->key->reach, source->path))
      return false;
  return true;
}

static Kept kept_for(const Hold *hold, bool is_exact) {
  return hold->is_verbatim && (is_exact || hold->key->lost->kind == LOST_STRING) ? KEPT_VERBATIM
                                                                                 : KEPT_ALIKE;
}

static bool is_after_other_dialect(const Hold *hold) {
  const char *text = hold->span.source->text;
  uint32_t end = hold->span.offset - 1;
  if (!hold->span.offset || (text[end] != '.' && text[end] != '<'))
    return false;
  uint32_t start = end;
  while (start > 0 && is_word_char(text[start - 1]))
    start--;
  return !hold_has_own_qualifier(hold, intern(text + start, end - start));
}

// Python is code, so its names may have affixes. A label is in IR only as a key, or in quotes.
static bool cannot_be_meant(const Sweep *sweep, const Hold *hold) {
  const LostKey *key = hold->key;
  const Source *source = hold->span.source;
  if (!reach_is_exact(key->reach) || key->lost->kind == LOST_CXX)
    return false;
  const char *text = place_text(hold->span);
  bool is_python = g_str_has_suffix(source->path, ".py");
  if (key->lost->kind == LOST_INNER ||
      ((is_python || hold_is_only_text(sweep, hold)) && !hold_is_beside_scope(hold)))
    return true;
  if (is_python)
    return hold->span.offset && g_ascii_isalnum(text[-1]);
  // It is a part of another dialect's name.
  const char *after = text + hold->span.length;
  if (hold_is_only_text(sweep, hold) &&
      (is_after_other_dialect(hold) ||
       (*after == '.' && language_of(source->path) == LANGUAGE_TEXT)))
    return true;
  bool is_hyphenated = (*after == '-' && g_ascii_isalnum(after[1])) ||
                       (hold->span.offset > 1 && text[-1] == '-' && g_ascii_isalnum(text[-2]));
  if (!hold->is_verbatim || hold->span.length < hold->word.length || is_hyphenated ||
      (key->lost->kind == LOST_LABEL && !strchr("\"'=,}", after[strspn(after, " ")])))
    return true;
  if (language_of(source->path) == LANGUAGE_CXX)
    return !key->is_distinctive && !reach_sees_output(key->reach, source->path);
  return key->lost->kind == LOST_RECORD && reach_nearness(key->reach, source) != REACH_OWN;
}

// The word with the one after it, or else with the one before; NULL if it stands alone.
static char *phrase_of(Arena *arena, Place word) {
  const char *start = place_text(word);
  const char *end = start + word.length;
  if (*end == ' ' && is_word_char(end[1]))
    end += 1 + word_length(end + 1);
  else if (word.offset > 1 && start[-1] == ' ')
    for (start--; start > word.source->text && is_word_char(start[-1]);)
      start--;
  return end - start > word.length + 1 ? arena_strndup(arena, start, (size_t)(end - start)) : NULL;
}

// `emitError("ReduceOp body is empty")` stays as it is, and so must the test that expects it.
static bool quotes_message(Sweep *sweep, const Hold *hold) {
  const char *phrase = phrase_of(sweep->arena, hold->word);
  return phrase && g_hash_table_contains(sweep->phrases, phrase);
}

static void note_message(Sweep *sweep, const Hold *hold) {
  const char *path = hold->word.source->path;
  char *phrase = phrase_of(sweep->arena, hold->word);
  if (phrase && reach_is_exact(hold->key->reach) && reach_has_code(hold->key->reach, path) &&
      !path_is_test(path))
    g_hash_table_add(sweep->phrases, phrase);
}

static void judge_in_test(TextFile *file, const Hold *hold) {
  Sweep *sweep = file->sweep;
  const LostName *lost = hold->key->lost;
  Nearness nearness = nearness_of(sweep, hold);
  if (lost->kind == LOST_INNER ||
      (lost->kind == LOST_LABEL && !(hold->is_verbatim && hold->key->is_distinctive)) ||
      (nearness == REACH_FAR && !is_surely_meant(file, hold)) ||
      (!hold->key->is_distinctive && hold->span.length != hold->word.length) ||
      (lost->kind == LOST_CXX && !hold->is_verbatim))
    return;
  LineKind line = kind_of_line(conventions_of(file->sweep->program), text_before(file, hold));
  if (line == LINE_PROSE || (line == LINE_CHECK && quotes_message(sweep, hold)) ||
      (line == LINE_INPUT &&
       (lost->kind == LOST_CXX || language_of(file->source->path) == LANGUAGE_TABLEGEN)))
    return;
  // A row has followed the mnemonic or the flag. A longer one is another, and `add` may be IR.
  if (lost->kind == LOST_STRING && g_hash_table_contains(sweep->followed_in_text, &lost->origin) &&
      (place_text(hold->span)[hold->span.length] == '-' ||
       (line == LINE_INPUT && !hold->key->is_distinctive &&
        !(reach_is_exact(hold->key->reach) && hold->span.offset &&
          place_text(hold->span)[-1] == '.'))))
    return;
  bool is_record = nearness == REACH_OWN && lost->kind != LOST_CXX && stands_for_record(file, hold);
  if (is_record
          ? vocabulary_has(sweep, hold, KEPT_LONGER | KEPT_IN_TEXT)
          : !(is_telling(hold, nearness) || (nearness == REACH_PROJECT && is_rare(sweep, hold))) ||
                is_plumbing(file, hold) || is_files_own(file, hold) ||
                (lost->kind != LOST_CXX &&
                 is_explained(sweep, hold, kept_for(hold, line == LINE_RUN))))
    return;
  hold_report(sweep, hold,
              line == LINE_RUN     ? reason_new(sweep->arena, LEFT_IN_COMMAND, lost->old)
              : line == LINE_CHECK ? reason_new(sweep->arena, LEFT_IN_CHECK, lost->old)
                                   : reason_new(sweep->arena, LEFT_IN_TEST, lost->old),
              IN_TEXT, ROW_TEXT, NULL);
}

// Objective-C and CUDA include generated code as C++ does.
static bool is_near(Reach *reach, const Source *source) {
  return reach_nearness(reach, source) >= REACH_PROJECT ||
         (!reach_rules_out(reach, source->path) && !path_is_test(source->path) &&
          reach_sees_output(reach, source->path));
}

static void judge_in_script(TextFile *file, const Hold *hold) {
  const LostName *lost = hold->key->lost;
  if (lost->kind == LOST_CXX || !is_near(hold->key->reach, file->source) ||
      (lost->kind >= LOST_LABEL && !(hold->is_verbatim && hold->key->is_distinctive)) ||
      !is_telling(hold, reach_nearness(hold->key->reach, file->source)) ||
      kind_of_line(conventions_of(file->sweep->program), text_before(file, hold)) != LINE_INPUT ||
      is_plumbing(file, hold) || is_files_own(file, hold) ||
      is_explained(file->sweep, hold, kept_for(hold, false)))
    return;
  hold_report(file->sweep, hold, reason_new(file->sweep->arena, LEFT_IN_SCRIPT, lost->old), IN_TEXT,
              ROW_TEXT, NULL);
}

static bool is_in_reach(const LostKey *key, const Source *source) {
  return !key->is_stem &&
         (is_near(key->reach, source) ||
          (key->is_distinctive && reach_nearness(key->reach, source) == REACH_FAR));
}

static TextFile text_file(Sweep *sweep, Arena *arena, const Source *source) {
  return (TextFile){
      sweep, arena, source, {source->path, source->text, source->length, arena_table(arena)}};
}

void sweep_texts(Sweep *sweep, const GPtrArray *sources) {
  EACH(const Source, source, sources) {
    bool is_test = reach_is_test(sweep->program, source);
    bool is_text = language_of(source->path) == LANGUAGE_TEXT;
    if ((!is_text &&
         !(is_test && strstr(source->text, conventions_of(sweep->program)->run_mark))) ||
        rule_is_in(source->path, source->text) || !strcmp(path_base(source->path), SETTINGS_FILE) ||
        globs_match(program_link_table(sweep->program)->upgrades, source->path))
      continue;
    g_autoptr(Arena) scratch = arena_new();
    TextFile file = text_file(sweep, scratch, source);
    EACH(const Hold, hold, holds_in(sweep, source, is_in_reach))
      if (!plan_touches(sweep->linked, hold->span) && !cannot_be_meant(sweep, hold))
        (is_test ? judge_in_test : judge_in_script)(&file, hold);
  }
}

// A debugger may have its own table of a target's opcodes.
static bool cannot_read_names(Sweep *sweep, const Hold *hold) {
  const Source *source = hold->span.source;
  return hold->key->lost->kind == LOST_RECORD && !path_is_test(source->path) &&
         reach_is_foreign_tool(hold->key->reach, source->path) &&
         !reach_sees_output(hold->key->reach, source->path) &&
         !pattern_matches(conventions_of(sweep->program)->name_reader, source->text);
}

// A string with spaces is a message, unless a unit test has it as its input.
void sweep_string(Sweep *sweep, const Hold *hold) {
  const Source *source = hold->span.source;
  const LostName *lost = hold->key->lost;
  g_autoptr(Arena) scratch = arena_new();
  TextFile file = text_file(sweep, scratch, source);
  const char *before = text_before(&file, hold);
  const char *after = place_text(hold->word) + hold->word.length;
  if (plan_touches(sweep->linked, hold->span) || cannot_be_meant(sweep, hold) ||
      pattern_matches("^\\s*#\\s*i", before) ||
      globs_match(program_link_table(sweep->program)->upgrades, source->path))
    return;
  note_message(sweep, hold);
  bool is_name = pattern_matches("^([^\"]*\"[^\"]*\")*[^\"]*\"[^\"\\s]*\\z", before) &&
                 after[strcspn(after, "\" \t\r\n")] == '"';
  if (!is_name && path_is_test(source->path) && stands_for_record(&file, hold))
    judge_in_test(&file, hold);
  if (!reach_has_code(hold->key->reach, source->path) && !is_surely_meant(&file, hold))
    return;
  bool is_exact = hold->is_verbatim && place_is_quoted(hold->span);
  Nearness nearness = nearness_of(sweep, hold);
  if (!is_name || cannot_read_names(sweep, hold) ||
      !is_telling(hold, is_exact && reach_sees_output(hold->key->reach, source->path) ? REACH_OWN
                                                                                      : nearness) ||
      (lost->kind >= LOST_LABEL && !is_exact) ||
      (lost->kind >= LOST_LABEL && lost->kind != LOST_CXX && !hold->key->is_distinctive) ||
      (lost->kind != LOST_CXX && is_explained(sweep, hold, kept_for(hold, is_exact))))
    return;
  hold_report(sweep, hold, reason_new(sweep->arena, LEFT_IN_STRING, lost->old), IN_STRING, ROW_TEXT,
              NULL);
}
