// Threads that take items from a queue. Unlike GLib's, they have the deep stacks that evaluation
// needs; a thread's default is 512 KiB on macOS.
#ifndef SYSTEM_POOL_H
#define SYSTEM_POOL_H

typedef struct Pool Pool;

Pool *pool_new(void (*job)(void *item, void *context), void *context, unsigned threads);

// `item` is not NULL.
void pool_push(Pool *pool, void *item);

// Waits until all items are done, and frees the `Pool *`.
void pool_finish(void *pool);

#endif
