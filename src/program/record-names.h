// What a root's evaluation does with the names of its records. If it never reads a def's name as
// text, nor looks one up by a string, another spelling of that def changes nothing else:
//   def A;  def B { C c = A; }                     `A` is hidden
//   def A;  def B { string s = "x" # A; }          `A` is exposed
// Hashes stand for the names, so "hidden" and "unused" are certain and their opposites are not.
#ifndef PROGRAM_RECORD_NAMES_H
#define PROGRAM_RECORD_NAMES_H

#include "program/program.h"
#include "td-eval/evaluate.h"

typedef struct {
  uint32_t evaluates, has_variants, exposes_all;
  uint32_t records, records_of_first_include;
  uint32_t exposed_slots, used_slots;
  uint32_t hashes[]; // Two hash tables, in which 0 is an empty slot.
} RecordNames;

const RecordNames *record_names_from(Arena *arena, const Evaluation *evaluation);

// The `RecordNames *` of each `TdRootOutline *`. They are kept on disk by the content of the root's
// files. Where they are not, the root is bound and evaluated, and then let go.
GPtrArray *record_names_of(Program *program, const GPtrArray *outlines);

// Works towards that on one core, while the caller goes on.
void record_names_start(Program *program, const GPtrArray *outlines);

// Whether a def has that name, and it is hidden.
bool record_names_hide(const RecordNames *names, const char *name);

// Whether no def has that name, and none is sought by it.
bool record_names_lack(const RecordNames *names, const char *name);

#endif
