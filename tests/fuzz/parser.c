// The scanner, error recovery and lowering. Any text must give a tree that lies within it.

#include "infer/declarations.h"
#include "input.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  g_autoptr(Arena) arena = arena_new();
  const Source *source = input_source(arena, "Root.td", data, size);
  const TdFile *file = td_parse(arena, source);
  for (const TdNode *node = file->nodes + 1; node < file->nodes + file->nodes->size; node++) {
    const TdNode *parent = td_parent(node);
    g_assert_true(parent->start <= node->start && node->start <= node->end &&
                  node->end <= parent->end && node->end <= size);
  }
  EACH(const Place, error, file->errors)
    g_assert_cmpuint(place_end(*error), <=, size);
  Lexemes lexemes = lexemes_of(arena, source);
  EACH(const Declaration, declaration, declarations_of(arena, &lexemes))
    g_assert_cmpint(declaration->at, <, lexemes.count);
  return 0;
}
