// What the queries of this folder remember about one program.
#ifndef LINKS_CACHE_H
#define LINKS_CACHE_H

#include "program/program.h"

typedef struct {
  GHashTable *homes;     // A root's path -> LinkHome
  GHashTable *columns;   // Name -> its `Link *`
  GHashTable *labels;    // A name and its files -> their `Link *`
  GHashTable *fragments; // Name -> its `Fragment *`
  GHashTable *gathered;  // What has been searched for fragments.
  GHashTable *embedded;  // Name -> EmbeddedWords
  GHashTable *calls;     // A call in a host, as text -> the Binding that a parse has found
} LinkCache;

LinkCache *link_cache(Program *program);

#endif
