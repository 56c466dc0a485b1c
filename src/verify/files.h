// The verdict of `--nfc` on one generated file.
#ifndef VERIFY_FILES_H
#define VERIFY_FILES_H

#include "verify/verify.h"

FileSameness file_sameness(Arena *arena, const GeneratedFile *file,
                           Inventory *const inventories[SIDE_COUNT], const NameMap *map);

#endif
