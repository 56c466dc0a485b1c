// Where C++ uses a record's number as a number, as far as the tokens show.
#ifndef REFACTOR_SWEEP_SITES_H
#define REFACTOR_SWEEP_SITES_H

#include "base/tokens.h"
#include "refactor/sweep/order.h"

// What the code around a member's name does with its number.
typedef enum {
  SITE_NONE,
  SITE_FROM,   // `x >= A`, or `First = A`
  SITE_AFTER,  // `x > A`
  SITE_UNTIL,  // `x <= A`, or `Last = A`
  SITE_BEFORE, // `x < A`
  SITE_OFFSET, // `A + n`, or `x - A`
  SITE_ROW,    // `{A, ...},` or `{A, B, C}`
} SiteKind;

typedef struct {
  const Member *member;
  SiteKind kind;
  int first, word; // The tokens from its qualifier to its name.
  int group;       // The token that starts its statement, or its list.
  gint64 amount;   // Of an offset; 0 if it is no constant.
} Site;

// A quick look at the bytes around a qualified name, which never rules out a site but a row.
bool site_may_be_at(const char *text, size_t start, size_t end);

// Fills in a site that has its member and its tokens.
void site_read(Tokens tokens, Site *site);

#endif
