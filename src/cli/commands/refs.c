#include "cli/command.h"
#include "print/json.h"
#include "print/text.h"
#include "refactor/rename/references.h"
#include "refactor/select/notation.h"
#include "refactor/select/select.h"

#include <stdio.h>

static void print_references(Arena *arena, const GPtrArray *findings) {
  static const Language order[] = {LANGUAGE_TABLEGEN, LANGUAGE_CXX, LANGUAGE_TEXT};
  for (size_t i = 0; i < G_N_ELEMENTS(order); i++)
    EACH(const Finding, finding, findings) {
      Place place = finding->place;
      if (finding->kind == FINDING_EDIT && language_of(place.source->path) == order[i])
        print_plain(stdout, "%s: [%s] %s\n", print_location(arena, place), finding->reason->text,
                    print_excerpt(arena, place));
    }
}

// As findings, which is how all commands print places. NULL if the step is refused.
static GPtrArray *find_references(Program *program, const Step *step) {
  References references = references_named(program, step);
  if (!references.items)
    return NULL;
  Arena *arena = program_arena(program);
  GPtrArray *findings = arena_list(arena);
  GPtrArray *sources = arena_list(arena);
  EACH(const Reference, reference, references.items) {
    Finding finding = reference_finding(reference);
    g_ptr_array_add(findings, arena_copy(arena, &finding, sizeof finding));
    if (reference->certainty == CERTAINTY_SURE)
      list_add_once(sources, reference->place.source);
  }

  program_warn_of_gaps(program, sources);
  return findings;
}

static void run(Invocation *invocation, char **arguments) {
  if (!command_parse(invocation, &command_refs, arguments, WITH_SELECTOR | WITH_REPORT, NULL))
    return;
  if (invocation->operands[1]) {
    command_misuse(invocation, &command_refs, "refs takes one name");
    return;
  }
  Step *step = command_step(invocation, invocation->operands[0]);
  Program *program = command_open(invocation);
  if (program && select_check_path(program, step))
    notation_read(program, step);
  const GPtrArray *findings =
      diagnostics_failed(invocation->diagnostics) ? NULL : find_references(program, step);
  if (!findings)
    return;
  Arena *arena = invocation->arena;
  print_findings(findings, invocation->is_verbose, invocation->diagnostics);
  if (invocation->as_json)
    json_add_findings(invocation->report, findings, "references");
  else
    print_references(arena, findings);
  g_string_append_printf(invocation->summary, "%s; %s\n",
                         print_count(arena, findings_count(findings, FINDING_EDIT), "reference"),
                         print_tally(arena, findings));
  command_passes(invocation);
}

const Command command_refs = {
    "refs",
    "NAME",
    "List every use of a symbol, in TableGen, C++ and tests, each with its reason.",
    "  tdrefactor refs SplatOperand\n"
    "  tdrefactor refs hasVec --in ToySubtarget --json\n",
    run,
};
