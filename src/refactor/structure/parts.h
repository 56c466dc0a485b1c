// The parts of a tree that a step lists: declarations by name, files, folders, and lines.
//   Alu    "ADD*"    lib/Target/Toy    Toy.td:10-40
#ifndef REFACTOR_STRUCTURE_PARTS_H
#define REFACTOR_STRUCTURE_PARTS_H

#include "program/program.h"
#include "refactor/select/where.h"
#include "rule/step.h"

// The `TdSite *` of the statements that the step names or whose lines it lists, in order. They must
// be in one file. `range` gets the lines, if the step lists one range and nothing else.
GPtrArray *parts_statements(Program *program, const Step *step, Place *range);

// The places that a step's `only` and `where` choose.
typedef struct {
  Program *program;
  const GPtrArray *ranges;
  Where *where;
  GHashTable *units;
} Choice;

Choice choice_of(Program *program, const Step *step);
bool choice_takes(const Choice *choice, TdSite site);

// The node at a place, within one root that holds it.
TdSite choice_site(const Choice *choice, Place place);

#endif
