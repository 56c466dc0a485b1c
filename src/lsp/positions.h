// Between byte offsets and the protocol's lines and characters. Its lines end at LF, CR LF or CR.
// A byte that is no UTF-8 counts as one character, as in an editor that reads the file as Latin-1.
#ifndef LSP_POSITIONS_H
#define LSP_POSITIONS_H

#include "base/source.h"
#include "lsp/transport.h"

typedef enum { ENCODING_UTF16, ENCODING_UTF8, ENCODING_UTF32 } Encoding;

typedef struct {
  uint32_t line, character;
} Position;

typedef struct Positions Positions;

// Editors hide the byte order mark of a file, but one in the `Source *` that they send counts.
Positions *positions_new(Arena *arena, Encoding encoding, const GPtrArray *buffers);

Position position_at(Positions *positions, const Source *source, uint32_t offset);
json_t *position_json(Positions *positions, const Source *source, uint32_t offset);
json_t *range_json(Positions *positions, Place place);

// These are nowhere if the JSON is none. What lies past an end means that end.
Place position_place(Positions *positions, const Source *source, json_t *position);
Place range_place(Positions *positions, const Source *source, json_t *range);

#endif
