// What is wrong with the open files, from the quickest to find to the slowest.
#ifndef IDE_FAULTS_H
#define IDE_FAULTS_H

#include "ide/view.h"

typedef struct {
  Place place;
  const char *message, *code;
  bool is_warning;
  const char *fix;  // What should stand at the place. May be NULL.
  bool is_fix_sure; // It is more than a likely guess.
  GPtrArray *notes; // Diagnostic *. May be NULL.
} IdeFault;

// Each of these appends `IdeFault *`.

// Syntax, includes, and unknown classes and fields, in all files of the root.
void ide_faults_of_binding(const IdeView *view, GPtrArray *faults);

// The first error of tblgen, if binding has found none. Only at IDE_RECORDS.
void ide_faults_of_evaluation(const IdeView *view, GPtrArray *faults);

// The findings of `check`: in the open files, and wherever the uncommitted work breaks something.
void ide_faults_of_check(const IdeQuestion *question, GPtrArray *faults);

#endif
