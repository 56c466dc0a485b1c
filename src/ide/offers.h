// The completions of one typed word, as they are gathered.
#ifndef IDE_OFFERS_H
#define IDE_OFFERS_H

#include "ide/kinds.h"
#include "ide/view.h"

typedef struct {
  const char *text;
  IdeKind kind;
  const TdDecl *decl; // May be NULL.
  unsigned rank;      // The lowest comes first.
} IdeOffer;

typedef struct {
  Arena *arena;
  Place typed;
  const char *wanted;
  GPtrArray *items;
  GHashTable *seen;
  unsigned nearness; // Of what is offered now; it grows as the scopes widen.
  bool is_cut;       // There are more than `items` has.
} IdeOffers;

IdeOffers ide_offers_new(Arena *arena, Place typed);

// Takes it if it has the typed text in any case, and no nearer one has its name.
void ide_offer(IdeOffers *offers, const char *text, IdeKind kind, const TdDecl *decl);

// Orders them, and keeps the best.
void ide_offers_settle(IdeOffers *offers);

// All that may stand at the offset.
IdeOffers ide_complete(const IdeView *view, uint32_t offset);

// The same in the path of an include. They have no `items` if the offset is in none.
IdeOffers ide_complete_include(const IdeView *view, uint32_t offset);

#endif
