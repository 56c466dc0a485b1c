#include "system/pool.h"

#include <glib.h>
#include <pthread.h>

enum { STACK_SIZE = 16 << 20 };

struct Pool {
  void (*job)(void *item, void *context);
  void *context;
  GAsyncQueue *queue; // The pool itself ends a thread.
  unsigned count;
  pthread_t threads[];
};

static void *serve(void *data) {
  Pool *pool = data;
  for (void *item; (item = g_async_queue_pop(pool->queue)) != pool;)
    pool->job(item, pool->context);
  return NULL;
}

Pool *pool_new(void (*job)(void *item, void *context), void *context, unsigned threads) {
  Pool *pool = g_malloc(sizeof *pool + threads * sizeof(pthread_t));
  *pool = (Pool){job, context, g_async_queue_new(), threads};
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, STACK_SIZE);
  for (unsigned i = 0; i < threads; i++) {
    int error = pthread_create(&pool->threads[i], &attributes, serve, pool);
    if (error)
      g_error("failed to start a thread: %s", g_strerror(error));
  }
  pthread_attr_destroy(&attributes);
  return pool;
}

void pool_push(Pool *pool, void *item) { g_async_queue_push(pool->queue, item); }

void pool_finish(void *pool) {
  Pool *own = pool;
  for (unsigned i = 0; i < own->count; i++)
    pool_push(own, own);
  for (unsigned i = 0; i < own->count; i++)
    pthread_join(own->threads[i], NULL);
  g_async_queue_unref(own->queue);
  g_free(own);
}
