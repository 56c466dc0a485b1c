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
void __real_g_async_queue_push(GAsyncQueue *queue, void *item);
void *__real_g_async_queue_pop(GAsyncQueue *queue);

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

void __wrap_g_async_queue_push(GAsyncQueue *queue, void *item) {
  __tsan_release(queue);
  __real_g_async_queue_push(queue, item);
}

void *__wrap_g_async_queue_pop(GAsyncQueue *queue) {
  void *item = __real_g_async_queue_pop(queue);
  __tsan_acquire(queue);
  return item;
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
