#include "links/references.h"

#include "base/paths.h"
#include "cxx/names.h"
#include "links/bind.h"

#include <string.h>

// How many folders below a root its hand-written C++ is looked for.
enum { DEEPEST_SUBFOLDER = 2 };

// All that is known about one word in TableGen.
typedef struct {
  const Fragment *first;
  GPtrArray *fragments, *bindings; // In step: a fragment stands once for each of its bindings.
  bool is_settled;
  Link *link; // NULL unless all that it names must have one name.
} Reference;

typedef struct {
  GPtrArray *all;
  GHashTable *by_place;
  guint taken; // Of the name's fragments.
} References;

static bool is_linkable(const Symbol *symbol) {
  const Occurrence *declaration = symbol_declaration(symbol);
  return symbol->language == LANGUAGE_CXX && !declaration->is_local;
}

void references_add_roots(Program *program, const char *path, GPtrArray *roots) {
  GPtrArray *sources = arena_list(program->arena);
  const char *folder = path_folder(path);
  if (g_regex_match_simple("(^|/)include/", path, G_REGEX_RAW, 0))
    return;
  for (int up = 0; up <= DEEPEST_SUBFOLDER && sources->len == 0; up++, folder = path_folder(folder))
    EACH(const char, file, snapshot_files_in(program->snapshot, LANGUAGE_TABLEGEN))
      if (path_folder(file) == folder && snapshot_read(program->snapshot, file))
        g_ptr_array_add(sources, (Source *)snapshot_read(program->snapshot, file));
  // "x/Ops.cpp.inc" is made from x/Ops.td, wherever that lies.
  EACH(const CxxInclude, include, cxx_graph_includes(cxx_build_graph(program->build), path)) {
    g_autofree char *root =
        g_strdup_printf("%.*s.td", (int)strcspn(include->name, "."), include->name);
    g_autoptr(GPtrArray) files =
        include->path || !strchr(root, '/') ? NULL : snapshot_find(program->snapshot, root);
    EACH(const char, file, files)
      if (snapshot_read(program->snapshot, file))
        g_ptr_array_add(sources, (Source *)snapshot_read(program->snapshot, file));
  }
  EACH(const TdRoot, root, sources->len ? program_affected_roots(program, sources) : NULL)
    list_add_once(roots, root);
}

void references_prepare(Program *program, const GPtrArray *targets) {
  GPtrArray *names = arena_list(program->arena);
  GPtrArray *roots = arena_list(program->arena);
  EACH(const Target, target, targets)
    EACH(const Symbol, symbol, target_symbols(program, target))
      if (is_linkable(symbol)) {
        list_add_once(names, target->name);
        references_add_roots(program, symbol_declaration(symbol)->place.source->path, roots);
      }
  if (names->len)
    fragments_gather(program, names, roots);
}

static const GPtrArray *references_of(Program *program, const char *name) {
  Arena *arena = program->arena;
  References *known = g_hash_table_lookup(program->references, name);
  if (!known) {
    known = ARENA_NEW(arena, References);
    *known = (References){arena_list(arena), place_table(arena)};
    g_hash_table_insert(program->references, (char *)name, known);
  }
  for (const GPtrArray *fragments = fragments_of(program, name); known->taken < fragments->len;) {
    Fragment *fragment = fragments->pdata[known->taken++];
    Reference *reference = g_hash_table_lookup(known->by_place, &fragment->place);
    if (!reference) {
      reference = ARENA_NEW(arena, Reference);
      *reference = (Reference){fragment, arena_list(arena), arena_list(arena)};
      g_hash_table_insert(known->by_place, &fragment->place, reference);
      g_ptr_array_add(known->all, reference);
    }
    EACH(Binding, binding, bind_fragment(program, fragment)) {
      g_ptr_array_add(reference->fragments, fragment);
      g_ptr_array_add(reference->bindings, binding);
      reference->is_settled = false;
    }
  }
  return known->all;
}

bool references_is_bound(Program *program, Place word) {
  GPtrArray *names = arena_list(program->arena);
  g_ptr_array_add(names, (char *)place_intern(word));
  fragments_gather(program, names, NULL);
  EACH(const Reference, reference, references_of(program, place_intern(word)))
    if (place_compare(reference->first->place, word) == 0)
      return reference->bindings->len > 0;
  return false;
}

static bool may_name(Program *program, const Binding *binding, const Target *target) {
  EACH(const Place, declaration, binding->declarations)
    if (target_anchor_for(program, target, *declaration))
      return true;
  return false;
}

static const char *reason_of(Arena *arena, const Fragment *fragment) {
  return fragment->row ? arena_printf(arena, "link %s", fragment->row->id)
                       : "its qualified name in a string";
}

// One parse answers for the same call in all the fragments of a host.
static void settle_binding(Program *program, const Fragment *fragment, Binding *binding) {
  Place word = fragment->sighting->place;
  Place line = source_line(word.source, place_line(word));
  const char *start = place_text(word);
  while (start > place_text(line) && !strchr(" (!,&|", start[-1]))
    start--;
  bool is_simple = !memchr(start, ')', (size_t)(place_text(word) - start));
  g_autofree char *call = g_strdup_printf("%s %s %.*s", binding->host ? binding->host->path : "",
                                          fragment->row ? fragment->row->id : "",
                                          (int)(place_text(word) + word.length - start), start);
  const Binding *alike =
      is_simple ? g_hash_table_lookup(program->references, intern_string(call)) : NULL;
  if (alike)
    *binding = *alike;
  else
    bind_by_parsing(program, fragment, binding);
  if (is_simple && binding->is_certain &&
      !cxx_is_overloaded(program_usage(program, fragment->name, LANGUAGE_CXX)))
    g_hash_table_insert(program->references, (char *)intern_string(call), binding);
}

static const char *link_of(const Fragment *fragment) {
  return fragment->row ? fragment->row->id : "qualified-name";
}

static void add_anchor(Arena *arena, Link *link, Place place, const Fragment *fragment) {
  Anchor *anchor = ARENA_NEW(arena, Anchor);
  *anchor =
      (Anchor){place, link->anchors->len ? "named by the same string" : reason_of(arena, fragment),
               link_of(fragment)};
  g_ptr_array_add(link->anchors, anchor);
}

// A string in a shared file does not tie together the symbols of several targets.
static void settle(Program *program, Reference *reference, const Target *target) {
  Arena *arena = program->arena;
  Link *link = ARENA_NEW(arena, Link);
  link->anchors = arena_list(arena);
  add_anchor(arena, link, reference->first->place, reference->first);
  const Binding *first = reference->bindings->pdata[0];
  bool is_linked = !reference->first->is_assembled;
  for (guint i = 0; i < reference->bindings->len; i++) {
    const Fragment *fragment = reference->fragments->pdata[i];
    Binding *binding = reference->bindings->pdata[i];
    if (!binding->is_certain && may_name(program, binding, target))
      settle_binding(program, fragment, binding);
    const LinkHome *home = ((const Fragment *)reference->fragments->pdata[0])->home;
    bool is_apart = fragment->home && home && fragment->home->folder != home->folder;
    is_linked &=
        binding->is_certain &&
        (!is_apart || (may_name(program, binding, target) && may_name(program, first, target)));
    EACH(const Place, declaration, binding->declarations)
      add_anchor(arena, link, *declaration, fragment);
  }
  reference->is_settled = true;
  reference->link = is_linked ? link : NULL;
}

bool references_follow(Program *program, Target *target) {
  if (!target->in_symbols || !target_has_language(target, LANGUAGE_CXX))
    return false;
  GPtrArray *links = arena_list(program->arena);
  EACH(Reference, reference, references_of(program, target->name)) {
    EACH(const Binding, binding, reference->bindings)
      if (!reference->is_settled && may_name(program, binding, target))
        settle(program, reference, target);
    if (reference->link)
      g_ptr_array_add(links, reference->link);
  }
  return target_follow(program, target, links);
}

static const Renaming *renaming_of(Program *program, const GPtrArray *renamings, const char *name,
                                   Place place) {
  EACH(const Renaming, renaming, renamings)
    if (renaming->target->name == name && target_anchor_for(program, renaming->target, place))
      return renaming;
  return NULL;
}

static bool is_derived(const GPtrArray *derived, const Fragment *fragment, const char *new_name) {
  EACH(const Derived, one, derived)
    if (one->row == fragment->row && strstr(one->old, fragment->name) && strstr(one->new, new_name))
      return true;
  return false;
}

static void judge(Program *program, const Reference *reference, const GPtrArray *renamings,
                  const GPtrArray *derived, Verdicts *verdicts) {
  const Fragment *fragment = reference->first;
  const Renaming *renamed = NULL;
  bool all_agree = true;
  EACH(const Binding, binding, reference->bindings)
    EACH(const Place, declaration, binding->declarations) {
      const Renaming *own = renaming_of(program, renamings, fragment->name, *declaration);
      all_agree &= own && (!renamed || renamed->new_name == own->new_name) &&
                   (binding->is_certain || binding->declarations->len > 1);
      renamed = own ? own : renamed;
    }
  Arena *arena = program->arena;
  Finding finding = {FINDING_UNRESOLVED, fragment->place, fragment->name, .setting = IN_STRING,
                     .link = link_of(fragment)};
  if (!renamed && (!fragment->row || fragment->is_assembled))
    return;
  if (!renamed) {
    finding.kind = FINDING_NAMESAKE;
    finding.reason = "where this is compiled, it is another symbol";
  } else if (fragment->is_assembled) {
    if (is_derived(derived, fragment, renamed->new_name))
      return;
    finding.reason = arena_printf(
        arena,
        "generated code makes that name from this (%s); rename this, or name '%s' in a field",
        reason_of(arena, fragment), renamed->new_name);
  } else if (all_agree) {
    finding.kind = FINDING_EDIT;
    finding.text = renamed->new_name;
    finding.reason = reason_of(arena, fragment);
  } else {
    finding.reason = arena_printf(arena, "this may name a namesake too, which keeps its name (%s)",
                                  reason_of(arena, fragment));
  }
  verdicts_add(verdicts, finding);
}

// The edit of the literal that would put the new name together; it has no text if there is none.
static Edit edit_of_piece(Program *program, const Fragment *fragment, const char *new_name) {
  const char *at = strstr(fragment->name, place_intern(fragment->place));
  const TdNode *node =
      td_node_at(td_project_file(program->td, fragment->place.source), fragment->place.offset);
  if (!at || node->kind != TD_STRING ||
      !path_is_under(fragment->place.source->path, fragment->home->folder))
    return (Edit){0};
  size_t head = (size_t)(at - fragment->name);
  const char *tail = at + fragment->place.length;
  bool fits = head + strlen(tail) < strlen(new_name) && !strncmp(new_name, fragment->name, head) &&
              g_str_has_suffix(new_name, tail);
  return (Edit){fragment->place,
                fits ? intern(new_name + head, strlen(new_name) - head - strlen(tail)) : NULL};
}

Plan *references_propose(Program *program, const GPtrArray *renamings, const Plan *plan) {
  Plan *proposals = plan_new(program->arena);
  EACH(const Renaming, renaming, renamings)
    EACH(const Reference, reference,
         !renaming->successors && target_has_language(renaming->target, LANGUAGE_CXX)
             ? references_of(program, renaming->target->name)
             : NULL)
      EACH(const Binding, binding, reference->first->is_assembled ? reference->bindings : NULL) {
        Edit edit = edit_of_piece(program, reference->first, renaming->new_name);
        if (edit.text && binding->is_certain && may_name(program, binding, renaming->target) &&
            !plan_touches(plan, edit.place))
          plan_add(proposals, edit.place, edit.text);
      }
  return proposals;
}

static void edit_qualified_strings(Program *program, const Renaming *renaming, Verdicts *verdicts) {
  const char *name = renaming->target->name;
  EACH(const Symbol, symbol,
       renaming->successors ? renaming->successors : target_symbols(program, renaming->target))
    EACH(const CxxSighting, sighting,
         is_linkable(symbol) ? cxx_index_sightings(program->cxx, name) : NULL) {
      const char *qualifier = cxx_quoted_qualifier(sighting);
      if (qualifier && cxx_is_known_in(symbol_declaration(symbol), qualifier))
        verdicts_add(verdicts,
                     (Finding){FINDING_EDIT, sighting->place, name, renaming->new_name,
                               "a string that is its qualified name", "qualified-name", IN_STRING});
    }
}

void references_judge(Program *program, const GPtrArray *renamings, const GPtrArray *derived,
                      Verdicts *verdicts) {
  GPtrArray *names = arena_list(program->arena);
  EACH(const Renaming, renaming, renamings) {
    edit_qualified_strings(program, renaming, verdicts);
    if (!renaming->successors && target_has_language(renaming->target, LANGUAGE_CXX))
      list_add_once(names, renaming->target->name);
  }
  EACH(const char, name, names)
    EACH(const Reference, reference, references_of(program, name))
      judge(program, reference, renamings, derived, verdicts);
}
