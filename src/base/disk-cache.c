#include "base/disk-cache.h"

#include "base/parallel.h"
#include "system/system.h"

#include <glib/gstdio.h>
#include <inttypes.h>
#include <sqlite3.h>
#include <string.h>
#include <xxhash.h>

// Noting each use would make every reader a writer.
enum { PATIENCE_MS = 2000, SECONDS_PER_USE = 3600 };

// A killed run is rolled back. What a loss of power tears, the sums show.
static const char schema[] =
    "PRAGMA page_size = 32768; PRAGMA synchronous = OFF;"
    "CREATE TABLE IF NOT EXISTS results (key TEXT PRIMARY KEY, sum INTEGER, data BLOB);"
    "CREATE TABLE IF NOT EXISTS uses (key TEXT PRIMARY KEY, size INTEGER, time INTEGER);";

static const char drop_oldest[] =
    "DELETE FROM results WHERE key IN (SELECT key FROM (SELECT key, sum(size) OVER "
    "(ORDER BY time DESC, rowid DESC) AS total FROM uses) WHERE total > ?2)";

struct DiskCache {
  char *file; // NULL until the first use.
  sqlite3 *database;
  uint64_t build; // Another build may mean something else by a key, so this seeds the sums.
  size_t limit;
  GMutex lock;
};

static void close_cache(void *data) {
  DiskCache *cache = data;
  sqlite3_close(cache->database);
  g_free(cache->file);
}

DiskCache *disk_cache_new(Arena *arena, size_t limit) {
  return arena_own(arena, ARENA_KEEP(arena, DiskCache, .limit = limit), close_cache);
}

// The next to open a damaged file starts a new one.
static bool succeeds(DiskCache *cache, int status) {
  if (status == SQLITE_CORRUPT || status == SQLITE_NOTADB || status == SQLITE_ERROR)
    g_unlink(cache->file);
  return status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE;
}

static bool execute(DiskCache *cache, const char *text) {
  return succeeds(cache, sqlite3_exec(cache->database, text, NULL, NULL, NULL));
}

static bool open_file(DiskCache *cache) {
  if (sqlite3_open(cache->file, &cache->database) == SQLITE_OK &&
      sqlite3_busy_timeout(cache->database, PATIENCE_MS) == SQLITE_OK && execute(cache, schema))
    return true;
  g_clear_pointer(&cache->database, sqlite3_close);
  return false;
}

static bool is_open(DiskCache *cache) {
  if (cache->file)
    return cache->database;
  g_autofree char *folder = g_build_filename(g_get_user_cache_dir(), "tdrefactor", NULL);
  cache->file = g_build_filename(folder, "results.sqlite", NULL);
  GStatBuf program;
  if (g_stat(system_program(), &program) || g_mkdir_with_parents(folder, 0700))
    return false;
  const int64_t identity[] = {program.st_size, program.st_mtim.tv_sec, program.st_mtim.tv_nsec};
  cache->build = XXH3_64bits(identity, sizeof identity);
  return open_file(cache) || (!g_file_test(cache->file, G_FILE_TEST_EXISTS) && open_file(cache));
}

static int64_t sum_of(const DiskCache *cache, const char *key, const void *data, size_t size) {
  return (int64_t)XXH3_64bits_withSeed(data, size,
                                       XXH3_64bits_withSeed(key, strlen(key), cache->build));
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3_stmt, sqlite3_finalize)

// ?1 is the key, and ?2 the number. The statement is NULL after a fault, which SQLite takes.
static sqlite3_stmt *prepare(DiskCache *cache, const char *text, const char *key, int64_t number) {
  sqlite3_stmt *statement = NULL;
  if (succeeds(cache, sqlite3_prepare_v2(cache->database, text, -1, &statement, NULL))) {
    sqlite3_bind_text(statement, 1, key, -1, SQLITE_STATIC);
    sqlite3_bind_int64(statement, 2, number);
  }
  return statement;
}

static bool change(DiskCache *cache, const char *text, const char *key, int64_t number) {
  g_autoptr(sqlite3_stmt) statement = prepare(cache, text, key, number);
  return statement && succeeds(cache, sqlite3_step(statement));
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3_blob, sqlite3_blob_close)

// As a column, SQLite would copy it once more.
static GBytes *read_data(DiskCache *cache, Arena *arena, int64_t row) {
  g_autoptr(sqlite3_blob) blob = NULL;
  if (!succeeds(cache,
                sqlite3_blob_open(cache->database, "main", "results", "data", row, 0, &blob)))
    return NULL;
  int size = sqlite3_blob_bytes(blob);
  void *data = arena_alloc(arena, (size_t)size);
  if (!succeeds(cache, sqlite3_blob_read(blob, data, size, 0)))
    return NULL;
  return arena_own(arena, g_bytes_new_static(data, (size_t)size), (GDestroyNotify)g_bytes_unref);
}

static GBytes *read_result(DiskCache *cache, Arena *arena, const char *key, bool *is_long_unused) {
  g_autoptr(sqlite3_stmt) row = prepare(cache,
                                        "SELECT results.rowid, sum, time < unixepoch() - ?2 "
                                        "FROM results JOIN uses USING (key) WHERE key = ?1",
                                        key, SECONDS_PER_USE);
  int status = row ? sqlite3_step(row) : SQLITE_DONE;
  if (!succeeds(cache, status) || status != SQLITE_ROW)
    return NULL;
  *is_long_unused = sqlite3_column_int(row, 2);
  GBytes *bytes = read_data(cache, arena, sqlite3_column_int64(row, 0));
  return bytes && sum_of(cache, key, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)) ==
                      sqlite3_column_int64(row, 1)
             ? bytes
             : NULL;
}

GBytes *disk_cache_get(DiskCache *cache, Arena *arena, const char *key) {
  HOLD_LOCK(&cache->lock);
  bool is_long_unused = false;
  GBytes *result = is_open(cache) ? read_result(cache, arena, key, &is_long_unused) : NULL;
  if (result && is_long_unused)
    change(cache, "UPDATE uses SET time = unixepoch() WHERE key = ?1", key, 0);
  return result;
}

static bool write_result(DiskCache *cache, const char *key, const void *data, size_t size) {
  g_autoptr(sqlite3_stmt) row = prepare(cache, "REPLACE INTO results VALUES (?1, ?2, ?3)", key,
                                        sum_of(cache, key, data, size));
  return row && sqlite3_bind_blob64(row, 3, data, size, SQLITE_STATIC) == SQLITE_OK &&
         succeeds(cache, sqlite3_step(row));
}

static bool is_too_large(const DiskCache *cache) {
  GStatBuf status;
  return !g_stat(cache->file, &status) && (size_t)status.st_size > cache->limit;
}

// The file does not shrink, but its free pages are used again.
static bool trim(DiskCache *cache) {
  return !is_too_large(cache) ||
         (change(cache, drop_oldest, NULL, (int64_t)cache->limit) &&
          execute(cache, "DELETE FROM uses WHERE key NOT IN (SELECT key FROM results)"));
}

void disk_cache_put(DiskCache *cache, const char *key, const void *data, size_t size) {
  HOLD_LOCK(&cache->lock);
  if (size > cache->limit || !is_open(cache) || !execute(cache, "BEGIN IMMEDIATE"))
    return;
  bool is_stored =
      change(cache, "REPLACE INTO uses VALUES (?1, ?2, unixepoch())", key, (int64_t)size) &&
      write_result(cache, key, data, size) && trim(cache) && execute(cache, "COMMIT");
  if (!is_stored)
    sqlite3_exec(cache->database, "ROLLBACK", NULL, NULL, NULL);
}

char *disk_cache_key(Arena *arena, const char *kind, const void *data, size_t size) {
  XXH128_hash_t hash = XXH3_128bits(data, size);
  return arena_printf(arena, "%s %016" PRIx64 "%016" PRIx64, kind, hash.high64, hash.low64);
}
