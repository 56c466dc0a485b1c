// Whether the text around a word fits a context of the link tables.
//   %0:gpr = COPY $r0                            `gpr` stands where a register class does
#ifndef LINKS_CONTEXTS_H
#define LINKS_CONTEXTS_H

#include "link-table/table.h"
#include "links/ir-cursor.h"

typedef struct {
  const char *path, *text;
  size_t length;
  GHashTable *admits; // Context -> non-NULL if the file as a whole fits it. Starts empty.
  IrCursor *ir;       // Made when it is needed. The owner of the file frees it.
} ContextFile;

// The start of the line, after any byte order mark.
const char *context_line_start(const ContextFile *file, const char *at);

bool context_fits(const ContextFile *file, const LinkContext *context, const char *at,
                  size_t length);

#endif
