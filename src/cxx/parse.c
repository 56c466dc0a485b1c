#include "cxx/parse.h"

#include "base/timings.h"
#include "base/words.h"
#include "cxx/hollow.h"
#include "cxx/visit.h"

#include <signal.h>
#include <string.h>

enum { SIGNAL_STACK_SIZE = 1 << 18 };

static void visit_file(CXFile file, CXSourceLocation *stack, unsigned depth, CXClientData context) {
  (void)stack;
  (void)depth;
  Visit *visit = context;
  g_ptr_array_add(visit->result->paths, (char *)visit_path(visit, file));
}

static bool is_skipped(Visit *visit, CXFile file, Place word) {
  CXSourceRangeList *skipped = clang_getSkippedRanges(visit->unit, file);
  bool is_within = false;
  for (unsigned i = 0; i < skipped->count; i++) {
    unsigned start = 0;
    unsigned end = 0;
    clang_getFileLocation(clang_getRangeStart(skipped->ranges[i]), NULL, NULL, NULL, &start);
    clang_getFileLocation(clang_getRangeEnd(skipped->ranges[i]), NULL, NULL, NULL, &end);
    is_within |= start <= word.offset && word.offset < end;
  }
  clang_disposeSourceRangeList(skipped);
  return is_within;
}

static void visit_unbound(Visit *visit) {
  EACH(const CxxSighting, sighting, visit->parse->sightings) {
    Place word = sighting->place;
    CXFile file = g_hash_table_lookup(visit->files, word.source->path);
    if (!file || g_hash_table_contains(visit->bound, &word) || sighting->in_macro)
      continue;
    if (is_skipped(visit, file, word)) {
      source_keep(visit->arena, word.source);
      g_ptr_array_add(visit->result->skipped, place_keep(visit->arena, word));
    } else if (!sighting->kind && (sighting->qualifier || sighting->is_member_access)) {
      visit_owner(visit, place_intern(word), word, word);
    }
  }
}

static Place place_in_tree(Visit *visit, CXDiagnostic diagnostic) {
  Place place = visit_location(visit, clang_getDiagnosticLocation(diagnostic));
  return place.source && snapshot_has(visit->parse->snapshot, place.source->path) ? place : NOWHERE;
}

// An error within a library's template has a note for the line that has asked for the instance.
static void add_error(Visit *visit, CXDiagnostic error) {
  Place place = place_in_tree(visit, error);
  CXDiagnosticSet notes = clang_getChildDiagnostics(error);
  for (unsigned i = 0; !place.source && i < clang_getNumDiagnosticsInSet(notes); i++) {
    CXDiagnostic note = clang_getDiagnosticInSet(notes, i);
    if (!g_str_has_prefix(take_interned(clang_getDiagnosticSpelling(note)), "in file included"))
      place = place_in_tree(visit, note);
  }
  if (!place.source)
    place.source = snapshot_read(visit->parse->snapshot, visit->parse->command.path);
  source_keep(visit->arena, place.source);
  g_ptr_array_add(visit->result->errors,
                  ARENA_KEEP(visit->arena, CxxError, .place = place,
                             .text = take_interned(clang_getDiagnosticSpelling(error))));
}

static void visit_errors(Visit *visit) {
  CXDiagnosticSet all = clang_getDiagnosticSetFromTU(visit->unit);
  for (unsigned i = 0; i < clang_getNumDiagnosticsInSet(all); i++)
    if (clang_getDiagnosticSeverity(clang_getDiagnosticInSet(all, i)) >= CXDiagnostic_Error)
      add_error(visit, clang_getDiagnosticInSet(all, i));
}

static void read_unit(Arena *arena, const CxxParse *parse, CXTranslationUnit unit,
                      CxxParsed *result) {
  g_autoptr(Arena) scratch = arena_new();
  Visit visit = {.arena = arena,
                 .scratch = scratch,
                 .parse = parse,
                 .result = result,
                 .unit = unit,
                 .paths = arena_table(scratch),
                 .files = arena_table(scratch),
                 .tokens = arena_table(scratch),
                 .other_names = arena_table(scratch),
                 .bound = place_table(scratch)};
  clang_getInclusions(unit, visit_file, &visit);
  if (parse->depth == CXX_INSTANCES) {
    visit_errors(&visit);
  } else {
    visit_cursors(&visit);
    visit_unbound(&visit);
  }
}

static void add_unsaved(GArray *unsaved, const CxxParse *parse, const char *path, const char *text,
                        size_t length) {
  struct CXUnsavedFile file = {.Filename = worktree_locate(snapshot_tree(parse->snapshot), path),
                               .Contents = text,
                               .Length = length};
  g_array_append_val(unsaved, file);
}

// A macro that has one of the names is a use of it wherever it is called.
static GHashTable *names_and_macros(Arena *arena, const CxxParse *parse) {
  GHashTable *names = words_set(arena, table_keys(arena, parse->names));
  EACH(const CxxSighting, sighting, parse->sightings)
    if (sighting->macro)
      g_hash_table_add(names, (char *)sighting->macro);
  return names;
}

// Of two texts for one file, the later counts.
static void add_texts(Arena *arena, const CxxParse *parse, GArray *unsaved) {
  EACH(const Source, source, parse->changes)
    add_unsaved(unsaved, parse, source->path, source->text, source->length);
  EACH(const Source, source, parse->command.stand_ins)
    add_unsaved(unsaved, parse, source->path, source->text, source->length);
  const char *path = parse->command.path;
  if (parse->probe)
    add_unsaved(unsaved, parse, path, parse->probe, strlen(parse->probe));
  const Source *own = parse->depth == CXX_BODIES ? snapshot_read(parse->snapshot, path) : NULL;
  const char *hollow = own ? cxx_hollow(arena, own, names_and_macros(arena, parse)) : NULL;
  if (own)
    add_unsaved(unsaved, parse, path, hollow, own->length);
  const Source *forced = parse->arms.source;
  if (forced)
    add_unsaved(unsaved, parse, forced->path,
                cxx_arms_text(arena, &parse->arms, forced == own ? hollow : forced->text),
                forced->length);
}

// A thread that libclang starts has no signal stack, so it must parse on ours.
void cxx_parse_prepare(void) { g_setenv("LIBCLANG_NOTHREADS", "1", true); }

// libclang survives a crash in a parse. If the stack has overflowed, its handler needs another.
static stack_t lend_signal_stack(Arena *arena) {
  struct sigaction action;
  sigaction(SIGSEGV, NULL, &action);
  action.sa_flags |= SA_ONSTACK;
  sigaction(SIGSEGV, &action, NULL);
  stack_t former;
  sigaltstack(&(stack_t){arena_alloc(arena, SIGNAL_STACK_SIZE), 0, SIGNAL_STACK_SIZE}, &former);
  return former;
}

// An incomplete unit leaves out the instances of templates, which no cursor shows.
static unsigned options_for(CxxDepth depth) {
  if (depth == CXX_INSTANCES)
    return CXTranslationUnit_KeepGoing;
  return CXTranslationUnit_KeepGoing | CXTranslationUnit_DetailedPreprocessingRecord |
         CXTranslationUnit_Incomplete |
         (depth == CXX_BODIES ? 0 : CXTranslationUnit_SkipFunctionBodies);
}

// Some of a preamble's headers may be in memory only, which its validation would not take.
static const GPtrArray *flags_for(Arena *arena, const CxxParse *parse) {
  GPtrArray *flags = arena_list(arena);
  // The driver finds its own headers and its sysroot from where it would be. It is not run.
  g_ptr_array_add(flags, TDREFACTOR_CLANG);
  g_ptr_array_extend(flags, parse->command.flags, NULL, NULL);
  if (parse->saves_to)
    g_ptr_array_add(flags, "-xc++-header");
  const char *reading[] = {"-Xclang", "-fno-validate-pch", "-include-pch", parse->preamble};
  for (size_t i = 0; parse->preamble && i < G_N_ELEMENTS(reading); i++)
    g_ptr_array_add(flags, (char *)reading[i]);
  return flags;
}

CxxParsed *cxx_parsed_new(Arena *arena) {
  return ARENA_KEEP(arena, CxxParsed, .facts = arena_list(arena), .paths = arena_list(arena),
                    .skipped = arena_list(arena), .predefined = arena_list(arena),
                    .errors = arena_list(arena),
                    .other_names = arena_own(arena, g_array_new(false, false, sizeof(guint)),
                                             (GDestroyNotify)g_array_unref));
}

CxxParsed *cxx_parse(Arena *arena, const CxxParse *parse) {
  timings_count(WORK_CXX_PARSE, parse->command.path);
  CxxParsed *result = cxx_parsed_new(arena);
  g_autoptr(Arena) scratch = arena_new();
  g_autoptr(GArray) unsaved = g_array_new(false, false, sizeof(struct CXUnsavedFile));
  add_texts(scratch, parse, unsaved);
  const GPtrArray *flags = flags_for(scratch, parse);
  CXIndex index = clang_createIndex(parse->preamble != NULL, false);
  stack_t former = lend_signal_stack(scratch);
  CXTranslationUnit unit = NULL;
  clang_parseTranslationUnit2FullArgv(
      index, worktree_locate(snapshot_tree(parse->snapshot), parse->command.path),
      (const char *const *)flags->pdata, (int)flags->len, (struct CXUnsavedFile *)unsaved->data,
      unsaved->len,
      options_for(parse->depth) | (parse->saves_to ? CXTranslationUnit_ForSerialization : 0),
      &unit);
  sigaltstack(&former, NULL);
  if (unit) {
    read_unit(arena, parse, unit, result);
    if (parse->saves_to)
      clang_saveTranslationUnit(unit, parse->saves_to, CXSaveTranslationUnit_None);
    clang_disposeTranslationUnit(unit);
  }
  clang_disposeIndex(index);
  return result;
}

const char *cxx_library(Arena *arena) {
  return arena_printf(arena, "libclang: %s", take_interned(clang_getClangVersion()));
}
