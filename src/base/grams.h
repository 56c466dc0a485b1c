// Runs of four bytes without their case, by which texts are searched and sketched.
#ifndef BASE_GRAMS_H
#define BASE_GRAMS_H

#include <glib.h>
#include <stdint.h>
#include <string.h>

enum { GRAM = 4, CASE_BIT = 0x20, CASE_BITS = CASE_BIT * 0x01010101 };

static inline uint32_t gram_at(const char *text) {
  uint32_t gram = 0;
  memcpy(&gram, text, GRAM);
  return gram | CASE_BITS;
}

// Its high bits are the good ones.
static inline uint32_t gram_hash(uint32_t gram) { return gram * 0x9E3779B1U; }

// A bit for each of 64 bytes that are 0 or 1, the first lowest.
static inline uint64_t bits_of_marks(const uint8_t *marks) {
  uint64_t bits = 0;
  for (size_t at = 0; at < 64; at += sizeof bits) {
    uint64_t eight = 0;
    memcpy(&eight, marks + at, sizeof eight);
    bits |= GUINT64_FROM_LE(eight) * 0x0102040810204080 >> 56 << at;
  }
  return bits;
}

#endif
