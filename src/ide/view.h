// One TableGen file, as the nearest root that includes it binds it.
//   RISCVInstrInfoV.td does not resolve alone; it is read through RISCV.td.
#ifndef IDE_VIEW_H
#define IDE_VIEW_H

#include "ide/project.h"
#include "program/evaluations.h"

typedef struct {
  const IdeQuestion *question;
  Arena *arena;
  Snapshot *snapshot; // Lists only TableGen.
  TdProject *td;
  const TdRoot *root;
  const TdUnit *unit;
  const TdFile *file;
} IdeView;

// NULL if the path is of no TableGen file.
const IdeView *ide_view_open(const IdeQuestion *question, const char *path);

// The same root, with other text in the view's file.
const IdeView *ide_view_with(const IdeView *view, const Source *source);

// The syntax alone, for which no root is sought. NULL as above.
const TdFile *ide_syntax(const IdeQuestion *question, const char *path);

// The buffer, or else the file. NULL if there is neither.
const Source *ide_source(const IdeQuestion *question, const char *path);

// The root's records, with what set each field. Only at IDE_RECORDS, and only until the next call.
const Evaluated *ide_evaluate(const IdeView *view);

#endif
