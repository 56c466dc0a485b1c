#include "ide/offers.h"

#include <string.h>

enum { MOST_OFFERS = 500, MOST_NEARNESS = 1000 };

IdeOffers ide_offers_new(Arena *arena, Place typed) {
  return (IdeOffers){arena, typed, place_copy(arena, typed), arena_list(arena),
                     arena_string_table(arena)};
}

void ide_offer(IdeOffers *offers, const char *text, IdeKind kind, const TdDecl *decl) {
  const char *match = strcasestr(text, offers->wanted);
  if (match && g_hash_table_add(offers->seen, (char *)text))
    g_ptr_array_add(offers->items,
                    ARENA_KEEP(offers->arena, IdeOffer, text, kind, decl,
                               offers->nearness + (match > text ? MOST_NEARNESS : 0U)));
}

static int compare_offers(const void *a, const void *b) {
  const IdeOffer *first = *(IdeOffer *const *)a;
  const IdeOffer *second = *(IdeOffer *const *)b;
  return first->rank == second->rank ? strcmp(first->text, second->text)
                                     : (int)first->rank - (int)second->rank;
}

void ide_offers_settle(IdeOffers *offers) {
  g_ptr_array_sort(offers->items, compare_offers);
  offers->is_cut = offers->items->len > MOST_OFFERS;
  g_ptr_array_set_size(offers->items, (int)MIN(offers->items->len, MOST_OFFERS));
}
