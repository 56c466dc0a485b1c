// ThreadSanitizer cannot see GLib's locks, which are futexes in a library that it has not compiled.
// The linker sends our calls here (`--wrap`), where each is told to it.

#include <glib.h>
#include <pthread.h>

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the tools' own names.
void __tsan_acquire(void *address);
void __tsan_release(void *address);
void __real_g_mutex_lock(GMutex *mutex);
void __real_g_mutex_unlock(GMutex *mutex);
void __real_g_cond_wait(GCond *condition, GMutex *mutex);
gboolean __real_g_cond_wait_until(GCond *condition, GMutex *mutex, gint64 end);
GThreadPool *__real_g_thread_pool_new(GFunc job, void *context, int threads, gboolean is_exclusive,
                                      GError **error);
gboolean __real_g_thread_pool_push(GThreadPool *pool, void *item, GError **error);
void __real_g_thread_pool_free(GThreadPool *pool, gboolean is_immediate, gboolean waits);

const char *__tsan_default_options(void) { return "halt_on_error=1:report_thread_leaks=0"; }

// It sees neither `openat` nor the closes of GLib, so a reused descriptor looks like a race.
const char *__tsan_default_suppressions(void) {
  return "race:__interceptor_close\n"
         "race:__interceptor_pwrite\n"
         "called_from_lib:libglib-2.0.so\n"
         "called_from_lib:libgio-2.0.so\n"
         "called_from_lib:libgobject-2.0.so\n"
         "called_from_lib:libclang-\n"
         "called_from_lib:libLLVM\n";
}

void __wrap_g_mutex_lock(GMutex *mutex) {
  __real_g_mutex_lock(mutex);
  __tsan_acquire(mutex);
}

void __wrap_g_mutex_unlock(GMutex *mutex) {
  __tsan_release(mutex);
  __real_g_mutex_unlock(mutex);
}

void __wrap_g_cond_wait(GCond *condition, GMutex *mutex) {
  __tsan_release(mutex);
  __real_g_cond_wait(condition, mutex);
  __tsan_acquire(mutex);
}

gboolean __wrap_g_cond_wait_until(GCond *condition, GMutex *mutex, gint64 end) {
  __tsan_release(mutex);
  gboolean is_signalled = __real_g_cond_wait_until(condition, mutex, end);
  __tsan_acquire(mutex);
  return is_signalled;
}

void *__wrap_g_once_impl(GOnce *once, GThreadFunc make, void *context) {
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  pthread_mutex_lock(&lock);
  if (once->status != G_ONCE_STATUS_READY) {
    once->retval = make(context);
    __atomic_store_n(&once->status, G_ONCE_STATUS_READY, __ATOMIC_RELEASE);
  }
  pthread_mutex_unlock(&lock);
  return once->retval;
}

// A job comes after its push and before the pool's end, and in no order with the other jobs.
typedef struct {
  GFunc job;
  void *context;
  long pushed, done;
} Pool;

static void run_job(void *item, void *context) {
  Pool *pool = context;
  __tsan_acquire(&pool->pushed);
  pool->job(item, pool->context);
  __tsan_release(&pool->done);
}

GThreadPool *__wrap_g_thread_pool_new(GFunc job, void *context, int threads, gboolean is_exclusive,
                                      GError **error) {
  return __real_g_thread_pool_new(run_job, g_memdup2(&(Pool){job, context}, sizeof(Pool)), threads,
                                  is_exclusive, error);
}

gboolean __wrap_g_thread_pool_push(GThreadPool *pool, void *item, GError **error) {
  __tsan_release(&((Pool *)pool->user_data)->pushed);
  return __real_g_thread_pool_push(pool, item, error);
}

void __wrap_g_thread_pool_free(GThreadPool *pool, gboolean is_immediate, gboolean waits) {
  Pool *own = pool->user_data;
  __real_g_thread_pool_free(pool, is_immediate, waits);
  __tsan_acquire(&own->done);
  g_free(own);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
