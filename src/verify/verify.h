// Regenerates the tables of two states of a tree with the real tblgen, and compares them.
#ifndef VERIFY_VERIFY_H
#define VERIFY_VERIFY_H

#include "tblgen/generate.h"
#include "verify/backing.h"
#include "verify/roots.h"
#include "verify/sameness.h"

typedef struct {
  RootChoice choice;
  const GPtrArray *rules;
  unsigned timeout; // Seconds, for one run of tblgen.
  bool is_quick, is_nfc;
} VerifyRequest;

typedef struct {
  const Recipe *recipe;
  const Run *runs[SIDE_COUNT]; // NULL where the build does not make the file.
  FileSameness sameness;       // With `is_nfc`.
} GeneratedFile;

typedef struct {
  const ChosenRoot *root;
  GPtrArray *files;
  bool has_backing; // It could be compared.
  BackingReport backing;
  GPtrArray *orphaned; // As `builtins_orphaned` gives them.
} RootReport;

typedef struct {
  const Tblgen *tblgen; // LLVM's, or else the first other. NULL if there was nothing to verify.
  GPtrArray *roots;
} Verification;

// What keeps it from an answer goes to `diagnostics`. For the answer, see verdict.h.
Verification verify(Arena *arena, const VerifyRequest *request, Diagnostics *diagnostics);

#endif
