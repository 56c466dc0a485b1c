// A syntax tree as bytes for the disk. Reading those is several times as quick as parsing.

#include "td-parser/syntax.h"

typedef struct {
  uint32_t start, end, size;
  uint8_t kind, role;
  uint16_t has_text;
} PackedNode;

GBytes *td_pack(const TdFile *file) {
  uint32_t count = file->nodes->size;
  PackedNode *packed = g_new(PackedNode, count);
  for (uint32_t i = 0; i < count; i++) {
    const TdNode *node = &file->nodes[i];
    packed[i] = (PackedNode){node->start, node->end,  node->size,
                             node->kind,  node->role, node->text != NULL};
  }
  return g_bytes_new_take(packed, count * sizeof *packed);
}

const TdFile *td_unpack(Arena *arena, const Source *source, GBytes *bytes) {
  const PackedNode *packed = g_bytes_get_data(bytes, NULL);
  TdNode *nodes = arena_own(arena, g_new(TdNode, packed->size), g_free);
  uint32_t parent = 0;
  for (uint32_t i = 0; i < packed->size; parent = i++) {
    while (i && parent + nodes[parent].size <= i)
      parent -= nodes[parent].up;
    const PackedNode *own = &packed[i];
    nodes[i] = (TdNode){
        .kind = own->kind,
        .role = own->role,
        .start = own->start,
        .end = own->end,
        .size = own->size,
        .up = i - parent,
        .text = own->has_text ? intern(source->text + own->start, own->end - own->start) : NULL};
  }
  return ARENA_KEEP(arena, TdFile, .source = source, .nodes = nodes, .errors = arena_list(arena));
}
