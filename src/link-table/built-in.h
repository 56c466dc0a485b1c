// The files of rules/links/. The build generates the definition.
#ifndef LINK_TABLE_BUILT_IN_H
#define LINK_TABLE_BUILT_IN_H

typedef struct {
  const char *path, *text;
} BuiltInFile;

// Ends with one that has no path.
extern const BuiltInFile built_in_links[];

#endif
