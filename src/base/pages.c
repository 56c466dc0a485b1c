// An evaluation fills hundreds of megabytes, and mapping them would be a fifth of its time. So
// another thread maps the next blocks meanwhile. Huge pages are no help: the host of a virtual
// machine takes the free ones back, and is slow to give them again.

#include "base/pages.h"

#include "base/parallel.h"
#include "system/pool.h"
#include "system/system.h"

#include <string.h>
#include <sys/mman.h>

enum { BLOCKS_AHEAD = 4, MOST_SPARE = 32 };

static struct {
  GMutex lock;
  Pool *mapper;
  void *blocks[MOST_SPARE];
  unsigned count, ordered;
} spare;

static void *map(size_t size) {
  void *block = system_map(size);
  if (!block)
    g_error("failed to allocate %zu bytes", size);
  return block;
}

static bool put_spare(void *block) {
  HOLD_LOCK(&spare.lock);
  if (spare.count == MOST_SPARE)
    return false;
  spare.blocks[spare.count++] = block;
  return true;
}

void pages_give_back(void *block, size_t size) {
  if (size != PAGES_USUAL_SIZE || !put_spare(block))
    munmap(block, size);
}

static void map_ahead(void *item, void *context) {
  (void)item;
  (void)context;
  pages_give_back(map(PAGES_USUAL_SIZE), PAGES_USUAL_SIZE);
  HOLD_LOCK(&spare.lock);
  spare.ordered--;
}

static void *take_spare(void) {
  HOLD_LOCK(&spare.lock);
  if (!spare.mapper)
    spare.mapper = pool_new(map_ahead, NULL, 1);
  if (spare.count + spare.ordered <= BLOCKS_AHEAD) {
    spare.ordered++;
    pool_push(spare.mapper, &spare);
  }
  return spare.count ? spare.blocks[--spare.count] : NULL;
}

void *pages_take(size_t size) {
  void *block = size == PAGES_USUAL_SIZE ? take_spare() : NULL;
  return block ? memset(block, 0, size) : map(size);
}
