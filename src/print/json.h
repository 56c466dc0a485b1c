// The report of --json. docs/commands.md has its form.
#ifndef PRINT_JSON_H
#define PRINT_JSON_H

#include "edit/findings.h"

#include <jansson.h>

// Bytes that are not UTF-8 become U+FFFD.
json_t *json_of_text(const char *text);
json_t *json_of_texts(const GPtrArray *texts);

// An object with the file, the line and the column; empty for nowhere.
json_t *json_of_place(Place place);

// Adds a list for each kind of finding. `edits_key` names that of the edits.
void json_add_findings(json_t *object, const GPtrArray *findings, const char *edits_key);

// Adds "patch", or "patch_base64" for one that JSON cannot hold as text.
void json_add_patch(json_t *object, const GString *patch);

// Adds the status and the diagnostics, and prints it on standard output.
void print_json_report(json_t *report, const Diagnostics *diagnostics);

#endif
