#include "cli/committable.h"

#include "repo/reapply.h"
#include "verify/proof.h"
#include "write/uncommitted.h"

// A path at which two plans of one rule disagree; NULL if there is none.
static const char *first_disagreement(const Migration *one, const Migration *other) {
  const Migration *both[] = {one, other};
  for (size_t i = 0; i < G_N_ELEMENTS(both); i++)
    EACH(const char, path,
         snapshot_differences(program_snapshot(both[i]->before), program_snapshot(both[i]->after)))
      if (!texts_equal(snapshot_read(program_snapshot(one->after), path),
                       snapshot_read(program_snapshot(other->after), path)))
        return path;
  return NULL;
}

static void refuse_hidden_uses(const Uncommitted *uncommitted, const Migration *of_head,
                               Diagnostics *diagnostics) {
  const Source *refused = NULL;
  EACH(const Finding, finding, of_head->findings) {
    const Source *source = finding->place.source;
    const PathState *state = g_hash_table_lookup(uncommitted->states, source->path);
    // libclang may lack the headers of a file that is left out, and then cannot tell.
    if (!state || source == refused ||
        !(finding->kind == FINDING_EDIT ||
          (finding->kind == FINDING_UNRESOLVED && state->is_left_out)))
      continue;
    refused = source;
    diag_refuse(diagnostics, finding->place, USE_HIDDEN_IN_HEAD, source->path, state->problem);
    diag_note(diagnostics, NOWHERE, REMEDY, state->remedy);
  }
}

static void plan_on_head(Invocation *invocation, const GPtrArray *migrations,
                         const Uncommitted *uncommitted) {
  Arena *arena = invocation->arena;
  Diagnostics *diagnostics = invocation->diagnostics;
  Diagnostics *own = diagnostics_new(arena);
  Program *disk = ((const Migration *)migrations->pdata[0])->before;
  Program *program = program_derive(program_reporting_to(disk, own), uncommitted->committed);
  if (invocation->since)
    program = program_for_fork(
        program, authorship_open(arena, program_snapshot(program), invocation->since, own));
  const char *path = NULL;
  EACH(const Migration, planned, migrations) {
    const Migration *of_head = diagnostics_failed(own) ? NULL : migrate(program, planned->rule);
    if (!of_head)
      break;
    refuse_hidden_uses(uncommitted, of_head, diagnostics);
    path = first_disagreement(planned, of_head);
    if (path || diagnostics_failed(diagnostics))
      break;
    if (!invocation->skips_proof)
      prove(of_head);
    program = of_head->after;
  }
  if (diagnostics_failed(diagnostics) || (!path && !diagnostics_failed(own)))
    return;
  diag_refuse(diagnostics, NOWHERE, HEAD_DIFFERS, uncommitted->example);
  if (path)
    diag_note(diagnostics, NOWHERE, HEAD_NEEDS_EDITS, path);
  EACH(const Diagnostic, cause, own->items)
    if (cause->severity >= SEVERITY_REFUSAL)
      diag_note(diagnostics, cause->place, CAUSE_IN_HEAD, cause->message);
  diag_note(diagnostics, NOWHERE, PUT_WORK_AWAY_OR_EDIT);
}

const char *committable_head(Invocation *invocation, const GPtrArray *migrations) {
  const Program *first = ((const Migration *)migrations->pdata[0])->before;
  const Program *last = ((const Migration *)migrations->pdata[migrations->len - 1])->after;
  GPtrArray *paths = arena_list(invocation->arena);
  EACH(const Migration, migration, migrations)
    g_ptr_array_extend(paths,
                       snapshot_differences(program_snapshot(migration->before),
                                            program_snapshot(migration->after)),
                       NULL, NULL);
  Uncommitted uncommitted = uncommitted_find(
      invocation->arena, &(Change){program_snapshot(first), program_snapshot(last)}, paths,
      program_settings(first)->excluded, invocation->diagnostics);
  if (uncommitted.committed && !diagnostics_failed(invocation->diagnostics))
    plan_on_head(invocation, migrations, &uncommitted);
  return diagnostics_failed(invocation->diagnostics) ? NULL : uncommitted.head;
}
