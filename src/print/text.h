// Text for people. Diagnostics, in Clang's form, and progress go to standard error.
#ifndef PRINT_TEXT_H
#define PRINT_TEXT_H

#include "edit/findings.h"

#include <stdio.h>

void print_diagnostics(const Diagnostics *diagnostics);

void print_progress(const char *title, unsigned done, unsigned total);

// Turns the findings that need a look into diagnostics: the first of each kind, or all.
void print_findings(const GPtrArray *findings, bool all, Diagnostics *diagnostics);

// "3 namesakes left, 1 unresolved, 2 mentions"
const char *print_tally(Arena *arena, const GPtrArray *findings);

// Like fprintf, but text from files cannot steer the terminal.
G_GNUC_PRINTF(2, 3) void print_plain(FILE *stream, const char *format, ...);

// "file:line:column"
const char *print_location(Arena *arena, Place place);

// "1 file", "2 files"
const char *print_count(Arena *arena, unsigned count, const char *noun);

// The line of `place` without its indentation, cut to a width and safe for a terminal.
const char *print_excerpt(Arena *arena, Place place);

// Adds the warning for one, with its likely edit.
void print_unresolved(const Finding *finding, Diagnostics *diagnostics);

// A list of the unresolved `Finding *` for each cause.
GPtrArray *print_groups(Arena *arena, const GPtrArray *findings);

#endif
