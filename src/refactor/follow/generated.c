#include "refactor/follow/generated.h"

#include "base/name-parts.h"
#include "base/parallel.h"
#include "base/paths.h"
#include "base/patterns.h"
#include "base/word-finder.h"
#include "base/words.h"
#include "cxx/names.h"
#include "links/fragments.h"
#include "refactor/follow/crossing.h"
#include "refactor/follow/headers.h"
#include "refactor/follow/pasted.h"
#include "refactor/follow/prose.h"
#include "refactor/sweep/reach.h"

#include <string.h>

typedef struct {
  Program *program;
  Verdicts *verdicts;
  Reader *reader;
  GPtrArray *derived, *names;
  GHashTable *by_spelling;
  GPtrArray *sources, *sightings;
  GHashTable *declarations; // Spelling, old or new -> the sightings that look like its declaration.
  const GPtrArray *all;     // The `Derived *` of every kind of row.
} NamePass;

static bool lies_in(const Derived *derived, const CxxSighting *declaration) {
  EACH(const char, scope, derived->scopes)
    if (strcmp(scope, "*") != 0 &&
        glob_matches(cxx_scope_tail(scope), cxx_scope_tail(declaration->home)))
      return true;
  return false;
}

// The hand-written declaration of `name` in the scope of the generated one; NULL if there is none.
static const CxxSighting *declared_beside(const NamePass *pass, const Derived *derived,
                                          const char *name) {
  EACH(const CxxSighting, declaration, g_hash_table_lookup(pass->declarations, name))
    if (lies_in(derived, declaration) &&
        !g_str_has_suffix(declaration->place.source->path, ".inc") &&
        (derived->is_shared || derived->row->kind == LINK_GENERATED ||
         reader_reaches(pass->reader, derived, declaration->place.source->path)) &&
        !path_is_test(declaration->place.source->path))
      return declaration;
  return NULL;
}

static bool is_common_member(Program *program, const Derived *derived) {
  return derived->row && derived->row->by_receiver && !derived->is_leftover &&
         reach_is_exact(reach_of(program, derived->origin.source->path)) &&
         (derived->row->is_private || !name_is_distinctive(place_intern(derived->origin)));
}

// A target's `R4` is in thousands of files, and so is an operation's `getValue`. It is meant only
// near its root, or beside its scope.
static bool is_confined(Program *program, const Derived *derived) {
  return is_common_member(program, derived) ||
         (derived->home && derived->home->target && !derived->is_shared &&
          !name_is_distinctive(derived->old) &&
          reach_is_private(reach_of(program, derived->origin.source->path)));
}

typedef struct {
  const WordFinder *scopes;
  GHashTable *paths;
  GMutex lock;
} Scoping;

static void add_if_scoped(const char *path, const char *text, size_t length, void *context) {
  Scoping *scoping = context;
  g_autoptr(GHashTable) found = word_finder_run(scoping->scopes, text, length);
  HOLD_LOCK(&scoping->lock);
  if (found)
    g_hash_table_add(scoping->paths, (char *)path);
}

static GPtrArray *find_sources(Program *program, const GPtrArray *derived) {
  Arena *arena = program_arena(program);
  GHashTable *anywhere = arena_table(arena);
  GHashTable *confined = arena_table(arena);
  GHashTable *scopes = arena_table(arena);
  GPtrArray *reaches = arena_list(arena);
  EACH(const Derived, one, derived) {
    bool is_near = is_confined(program, one);
    g_hash_table_add(is_near ? confined : anywhere, (char *)one->old);
    g_hash_table_add(is_near ? confined : anywhere, (char *)one->new);
    EACH(const char, scope, is_near && !one->row->is_private ? one->scopes : NULL)
      g_hash_table_add(scopes, (char *)intern_string(cxx_scope_tail(scope)));
    if (is_near)
      list_add_once(reaches, reach_of(program, one->origin.source->path));
  }
  EACH(const char, word, table_keys(arena, confined))
    search_expect(program_search(program), word);
  GHashTable *paths = words_set(arena, program_paths_with_any(program, anywhere));
  GPtrArray *far = arena_list(arena);
  EACH(char, path, program_paths_with_any(program, confined)) {
    bool is_near = g_hash_table_contains(paths, path);
    EACH(Reach, reach, reaches)
      is_near = is_near || reach_owns_path(reach, path) || reach_has_tablegen(reach, path) ||
                (language_of(path) == LANGUAGE_CXX && reach_has_code(reach, path));
    if (is_near)
      g_hash_table_add(paths, path);
    else
      g_ptr_array_add(far, path);
  }
  if (g_hash_table_size(scopes))
    snapshot_scan(program_snapshot(program), "Searching", far, add_if_scoped,
                  &(Scoping){word_finder_new(arena, table_keys(arena, scopes), 0), paths});
  GPtrArray *sources = arena_list(arena);
  EACH(const char, path, derived->len ? table_keys(arena, paths) : NULL)
    if (snapshot_read(program_snapshot(program), path))
      g_ptr_array_add(sources, (Source *)snapshot_read(program_snapshot(program), path));
  return sources;
}

static void find_sightings(NamePass *pass, const GPtrArray *derived) {
  Arena *arena = program_arena(pass->program);
  GHashTable *set = arena_string_table(arena);
  EACH(const Derived, one, derived) {
    g_hash_table_add(set, (char *)one->old);
    g_hash_table_add(set, (char *)one->new);
  }
  pass->sources = find_sources(pass->program, derived);
  EACH(const Source, source, pass->sources)
    EACH(CxxSighting, sighting,
         language_of(source->path) == LANGUAGE_CXX ? cxx_outline_among(arena, source, set) : NULL) {
      g_ptr_array_add(pass->sightings, sighting);
      if (cxx_declares_nonlocal(sighting))
        g_ptr_array_add(table_list(arena, pass->declarations, place_intern(sighting->place)),
                        sighting);
    }
}

static void check_new_name(const NamePass *pass, const Derived *derived) {
  Diagnostics *diagnostics = pass->verdicts->diagnostics;
  const char *objection =
      cxx_name_objection(derived->old) ? NULL : cxx_name_objection(derived->new);
  const CxxSighting *rival = declared_beside(pass, derived, derived->new);
  rival = rival && !plan_touches(pass->verdicts->plan, rival->place) ? rival : NULL;
  if (diagnostics_failed(diagnostics) || derived->is_leftover || (!objection && !rival))
    return;
  if (objection)
    diag_refuse(diagnostics, derived->origin, BAD_GENERATED_NAME, derived->record, derived->new,
                objection);
  else
    diag_refuse(diagnostics, derived->origin, RECORD_COLLIDES, derived->old, derived->new,
                derived->new, rival->place.source->path, place_line(rival->place));
  diag_note(diagnostics, objection ? NOWHERE : rival->place, CHOOSE_NAME_FOR_LINK,
            derived->row->id);
}

// Whether a member of that name can come from another record, or from a hand-written class.
static bool may_have_rival(const NamePass *pass, const Derived *derived) {
  Program *program = pass->program;
  EACH(const CxxSighting, declaration, g_hash_table_lookup(pass->declarations, derived->old))
    if (!lies_in(derived, declaration))
      return true;
  const char *token = place_intern(derived->origin);
  EACH(const Source, source, program_sources(program, token, LANGUAGE_TABLEGEN))
    if (!plan_edits(pass->verdicts->plan, source))
      return true;
  return false;
}

static void admit(NamePass *pass, Derived *derived) {
  const LinkRow *row = derived->row;
  if (row && (row->unless_declared || derived->is_respelled) &&
      (declared_beside(pass, derived, derived->old) ||
       (derived->is_leftover && declared_beside(pass, derived, derived->new))))
    return;
  if (row && row->refusal && !derived->is_leftover &&
      home_hosts(pass->program, derived->home, row)->len &&
      !diagnostics_failed(pass->verdicts->diagnostics)) {
    diag_refuse(pass->verdicts->diagnostics, derived->origin, CANNOT_RENAME, derived->record,
                row->refusal);
    diag_note(pass->verdicts->diagnostics, NOWHERE, SEE_LINK, row->id);
  }
  if (row && row->by_receiver)
    derived->has_rival |= derived->is_leftover || may_have_rival(pass, derived);
  if (row)
    check_new_name(pass, derived);
  g_ptr_array_add(pass->derived, derived);
  list_add_once(pass->names, derived->old);
}

static const GPtrArray *alike_of(const NamePass *pass, Place place) {
  return g_hash_table_lookup(pass->by_spelling, place_intern(place));
}

static void add_reading(const NamePass *pass, Reading reading, Place place, Setting setting) {
  Finding finding = derived_finding(pass->verdicts->arena, reading.derived,
                                    finding_kind_of(reading.meaning), place, reading.doubt);
  finding.setting = setting;
  finding.is_quiet = (reading.derived->is_leftover || reading.derived->is_respelled) &&
                     reading.meaning == MEANS_OTHER;
  verdicts_add(pass->verdicts, finding);
}

// A record's own name means little far from its root, where other roots may have it too.
static void add_prose(const NamePass *pass, const GPtrArray *alike, Place place, Setting setting) {
  const Derived *derived = alike->pdata[0];
  if (derived->is_respelled)
    return;
  bool is_telling = !derived->is_record_name || setting == IN_TEXT ||
                    path_is_under(place.source->path, derived->home->folder);
  prose_add(pass->verdicts,
            (Finding){.place = place,
                      .setting = setting,
                      .proposal = is_telling && !derived->doubt ? derived->new : NULL,
                      .is_quiet = derived->is_leftover,
                      .step = derived->step,
                      .origin = derived->origin.source->path});
}

static void judge_string(const NamePass *pass, const GPtrArray *alike,
                         const CxxSighting *sighting) {
  CxxSighting quoted = *sighting;
  quoted.qualifier = cxx_quoted_qualifier(sighting);
  Reading reading = quoted.qualifier
                        ? reader_read(pass->reader, alike, (NameUse){USE_EXPANDED, &quoted})
                        : (Reading){0};
  if (reading.meaning == MEANS_IT)
    add_reading(pass, reading, sighting->place, IN_STRING);
  else
    add_prose(pass, alike, sighting->place, IN_STRING);
}

static void judge_sightings(const NamePass *pass, GHashTable *judged) {
  for (int is_final = 0; is_final <= 1; is_final++) {
    EACH(const CxxSighting, sighting, pass->sightings) {
      const GPtrArray *alike = alike_of(pass, sighting->place);
      if (!alike || sighting->role != ROLE_UNDECLARED ||
          g_hash_table_contains(judged, &sighting->place))
        continue;
      Reading reading = reader_read(pass->reader, alike, (NameUse){USE_WRITTEN, sighting});
      if (is_final)
        add_reading(pass, reading, sighting->place, IN_CODE);
    }
    if (!is_final)
      reader_parse(pass->reader, headers_for(pass->program, reader_unbound(pass->reader)));
  }
  EACH(const CxxSighting, sighting, pass->sightings) {
    const GPtrArray *alike = alike_of(pass, sighting->place);
    if (alike && sighting->role == ROLE_STRING)
      judge_string(pass, alike, sighting);
    else if (alike && sighting->role == ROLE_COMMENT)
      add_prose(pass, alike, sighting->place, IN_COMMENT);
  }
}

// One literal may be compiled into several classes, and must be right in all.
static void judge_fragments_of(const NamePass *pass, const char *name) {
  Arena *arena = program_arena(pass->program);
  GHashTable *readings = place_table(arena);
  GPtrArray *firsts = arena_list(arena);
  EACH(Fragment, fragment, fragments_of(pass->program, name)) {
    Reading reading = reader_read(
        pass->reader, g_hash_table_lookup(pass->by_spelling, name),
        (NameUse){USE_FRAGMENT, fragment->sighting, fragment->home, fragment->place.source});
    if (!fragment->row && !fragment->sighting->qualifier)
      reading.meaning = MIN(reading.meaning, MEANS_PERHAPS);
    Reading *known = g_hash_table_lookup(readings, &fragment->place);
    if (!known) {
      g_hash_table_insert(readings, &fragment->place, arena_copy(arena, &reading, sizeof reading));
      g_ptr_array_add(firsts, fragment);
    } else if (known->meaning != reading.meaning) {
      *known = (Reading){MEANS_PERHAPS, reading.derived, REASON(SHARED_CODE)};
    }
  }
  EACH(const Fragment, fragment, firsts) {
    Reading reading = *(const Reading *)g_hash_table_lookup(readings, &fragment->place);
    Derived assembled = *reading.derived;
    assembled.row = fragment->row;
    if (fragment->is_assembled &&
        derived_respells(pass->all, fragment->row, name, reading.derived->new))
      continue;
    if (fragment->is_assembled && reading.meaning != MEANS_OTHER)
      reading = (Reading){MEANS_PERHAPS, &assembled, REASON(ASSEMBLED)};
    reading.doubt = reading.doubt || reading.meaning != MEANS_PERHAPS ? reading.doubt
                                                                      : REASON(STRING_MAY_BE_CXX);
    if (reading.meaning != MEANS_OTHER || (fragment->row && !fragment->is_assembled))
      add_reading(pass, reading, fragment->place, IN_STRING);
  }
}

// A bare string with a record's own name is a mnemonic or a lookup, and needs no evaluation. In a
// dialect it may be a class, as in `HasParent<"FrameOp">`.
static void judge_tablegen(const NamePass *pass, const Source *source, GPtrArray *names) {
  g_autoptr(Arena) scratch = arena_new();
  Tokens tokens = tokens_of(scratch, source, LANGUAGE_TABLEGEN);
  EACH(const Place, place, word_places_among(scratch, source, pass->by_spelling)) {
    const GPtrArray *alike = alike_of(pass, *place);
    const Derived *derived = alike->pdata[0];
    TokenKind kind = tokens.items[tokens_index_at(tokens, place->offset)].kind;
    if (kind == TOKEN_WORD || plan_touches(pass->verdicts->plan, *place))
      continue;
    if (!derived->is_record_name)
      add_prose(pass, alike, *place, kind == TOKEN_COMMENT ? IN_COMMENT : IN_STRING);
    if (kind == TOKEN_STRING &&
        (!derived->is_record_name || !place_is_quoted(*place) ||
         reach_is_exact(reach_of(pass->program, derived->origin.source->path))))
      list_add_once(names, derived->old);
  }
}

// A dialect's `CallOp` is not meant in the code of a back end's records.
static GPtrArray *dialect_sources(const NamePass *pass) {
  Arena *arena = program_arena(pass->program);
  GHashTable *held = arena_table(arena);
  EACH(const TdRootOutline, root, td_project_outlines(program_td(pass->program))) {
    bool is_exact = false;
    EACH(const Source, source, root->sources)
      is_exact = is_exact || globs_match(conventions_of(pass->program)->exact_roots, source->path);
    EACH(const Source, source, is_exact ? root->sources : NULL)
      g_hash_table_add(held, (char *)source->path);
  }
  GPtrArray *sources = arena_list(arena);
  EACH(Source, source, pass->sources)
    if (g_hash_table_contains(held, source->path))
      g_ptr_array_add(sources, source);
  return sources;
}

static void judge_other_files(const NamePass *pass) {
  Program *program = pass->program;
  GPtrArray *names = arena_list(program_arena(program));
  EACH(const Source, source, pass->sources) {
    g_autoptr(Arena) scratch = arena_new();
    if (language_of(source->path) == LANGUAGE_TABLEGEN)
      judge_tablegen(pass, source, names);
    EACH(const Place, place,
         language_of(source->path) == LANGUAGE_TEXT
             ? word_places_among(scratch, source, pass->by_spelling)
             : NULL)
      add_prose(pass, alike_of(pass, *place), *place, IN_TEXT);
  }
  const GPtrArray *roots = crossing_roots(program, pass->derived);
  names = roots->len ? pass->names : names;
  GPtrArray *of_dialects = arena_list(program_arena(program));
  GPtrArray *others = arena_list(program_arena(program));
  EACH(char, name, names) {
    bool is_of_dialect = true;
    EACH(const Derived, derived, g_hash_table_lookup(pass->by_spelling, name))
      is_of_dialect &= reach_is_exact(reach_of(program, derived->origin.source->path));
    g_ptr_array_add(is_of_dialect ? of_dialects : others, name);
  }
  if (others->len)
    fragments_gather(program, others, roots);
  if (of_dialects->len)
    fragments_gather_in(program, of_dialects, dialect_sources(pass));
  EACH(const char, name, names)
    judge_fragments_of(pass, name);
}

static bool is_macro_argument(const CxxSighting *sighting) {
  const char *at = place_text(sighting->place);
  while (at > sighting->place.source->text && strchr(" \t\r\n", at[-1]))
    at--;
  return sighting->role == ROLE_UNDECLARED && !sighting->qualifier && !sighting->in_macro &&
         at > sighting->place.source->text && strchr("(,", at[-1]);
}

static GPtrArray *files_with_calls(const NamePass *pass, const GPtrArray *all) {
  GPtrArray *paths = arena_list(program_arena(pass->program));
  EACH(const CxxSighting, sighting, pass->sightings) {
    const Source *source = sighting->place.source;
    EACH(const Derived, derived,
         is_macro_argument(sighting) ? alike_of(pass, sighting->place) : NULL) {
      bool may_qualify = cxx_is_fragment(source->path);
      EACH(const char, scope, derived->scopes)
        may_qualify |=
            strstr(source->text, cxx_scope_tail(scope)) && strstr(source->text, "#define");
      if (may_qualify || reader_reaches(pass->reader, derived, source->path))
        list_add_once(paths, source->path);
    }
  }
  if (all->len)
    paste_sites_add(pass->program, pass->reader, all, paths);
  return paths;
}

static GPtrArray *hand_written(Program *program, const GPtrArray *renamings, GPtrArray *paths) {
  Arena *arena = program_arena(program);
  GPtrArray *all = arena_list(arena);
  EACH(const Renaming, renaming, renamings) {
    const Usage *usage = program_usage(program, renaming->group->name, LANGUAGE_CXX);
    EACH(const Anchor, anchor, renaming->group->is_macro_argument ? renaming->group->anchors : NULL)
      list_add_once(paths, anchor->place.source->path);
    EACH(const Symbol, symbol, group_symbols(program, renaming->group)) {
      const Occurrence *declaration = symbol_declaration(symbol);
      if (symbol->language != LANGUAGE_CXX || declaration->is_local)
        continue;
      g_ptr_array_add(
          all, ARENA_KEEP(arena, Derived, .old = symbol->name, .new = renaming->new_name,
                          .scopes = cxx_scopes_of(arena, declaration), .record = symbol->name,
                          .origin = declaration->place, .step = renaming->step->number,
                          .has_rival = usage->symbols->len > 1));
      EACH(const Occurrence, use, symbol->occurrences)
        if (use->obstacle || cxx_is_fragment(use->place.source->path) ||
            (use->role == ROLE_DECLARATION && strstr(use->place.source->text, "##")))
          list_add_once(paths, use->place.source->path);
    }
  }
  return all;
}

static void follow(Program *program, const GPtrArray *names, const GPtrArray *renamings,
                   const GPtrArray *derived, GPtrArray *offspring, Verdicts *verdicts) {
  Arena *arena = program_arena(program);
  g_autoptr(Arena) scratch = arena_new();
  NamePass pass = {program,
                   verdicts,
                   reader_new(scratch, program),
                   arena_list(arena),
                   arena_list(arena),
                   .sightings = arena_list(arena),
                   .declarations = arena_table(arena),
                   .all = derived};
  find_sightings(&pass, names);
  EACH(Derived, one, names)
    admit(&pass, one);
  if (diagnostics_failed(verdicts->diagnostics))
    return;
  pass.by_spelling = derived_by_spelling(arena, pass.derived);
  GPtrArray *declaring = arena_list(arena);
  GPtrArray *all = hand_written(program, renamings, declaring);
  g_ptr_array_extend(all, pass.derived, NULL, NULL);
  GPtrArray *paths = files_with_calls(&pass, all);
  EACH(const char, path, declaring)
    list_add_once(paths, path);
  judge_sightings(&pass, pasted_follow(program, pass.reader, derived_by_spelling(arena, all), paths,
                                       offspring, verdicts));
  judge_other_files(&pass);
}

void generated_follow(Program *program, const GPtrArray *derived, const GPtrArray *renamings,
                      Verdicts *verdicts) {
  GPtrArray *generated = arena_list(program_arena(program));
  EACH(Derived, one, derived)
    if (one->row->kind == LINK_GENERATED || one->row->kind == LINK_MEMBER)
      g_ptr_array_add(generated, one);
  GPtrArray *in_cxx = arena_list(program_arena(program));
  EACH(Renaming, renaming, renamings)
    if (!renaming->group->successors && group_has_language(renaming->group, LANGUAGE_CXX))
      g_ptr_array_add(in_cxx, renaming);
  GPtrArray *offspring = arena_list(program_arena(program));
  if (generated->len || in_cxx->len)
    follow(program, generated, in_cxx, derived, offspring, verdicts);
  if (offspring->len)
    follow(program, offspring, NULL, derived, NULL, verdicts);
}
