#include "cxx/flags.h"

#include "base/intern.h"

#include <clang-c/Index.h>
#include <string.h>

// libclang would leak a file in memory each time that it cannot start.
static bool is_accepted(const char *language, const char *flag) {
  const char *flags[] = {language, flag, "-w"};
  CXIndex index = clang_createIndex(false, false);
  CXTranslationUnit unit =
      clang_parseTranslationUnit(index, "/dev/null", flags, G_N_ELEMENTS(flags), NULL, 0, 0);
  bool is_clean = unit && clang_getNumDiagnostics(unit) == 0;
  clang_disposeTranslationUnit(unit);
  clang_disposeIndex(index);
  return is_clean;
}

// Before a standard is final it has a draft's name. One that is unknown is newer than all others.
static const char *older_standard(const char *language, const char *flag) {
  static const char *const cxx[] = {"-std=gnu++2c", "-std=gnu++2b", NULL};
  static const char *const c[] = {"-std=gnu2x", NULL};
  bool is_cxx = strstr(language, "++");
  if (!g_str_has_prefix(flag, "-std=") || is_cxx != (strstr(flag, "++") != NULL))
    return NULL;
  for (const char *const *older = is_cxx ? cxx : c; *older; older++)
    if (is_accepted(language, *older))
      return *older;
  return NULL;
}

const char *cxx_flag_accepted(GHashTable *known, const char *language, const char *flag) {
  g_autofree char *both = g_strconcat(language, " ", flag, NULL);
  void *answer = NULL;
  if (g_hash_table_lookup_extended(known, intern_string(both), NULL, &answer))
    return answer;
  flag = is_accepted(language, flag) ? intern_string(flag) : older_standard(language, flag);
  g_hash_table_insert(known, (char *)intern_string(both), (char *)flag);
  return flag;
}
