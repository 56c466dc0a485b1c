#include "td-sema/dialect.h"

#include <stdlib.h>

unsigned td_dialect_of(Snapshot *snapshot) {
  static const char *const files[] = {"cmake/Modules/LLVMVersion.cmake", "llvm/CMakeLists.txt",
                                      "CMakeLists.txt"};
  g_autoptr(GRegex) setting = g_regex_new("^\\s*set\\s*\\(\\s*LLVM_VERSION_MAJOR\\s+\"?(\\d+)",
                                          G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
    const Source *source = snapshot_read(snapshot, files[i]);
    g_autoptr(GMatchInfo) match = NULL;
    if (source && g_regex_match(setting, source->text + source->start, 0, &match)) {
      g_autofree char *major = g_match_info_fetch(match, 1);
      return (unsigned)strtoul(major, NULL, 10);
    }
  }
  return TD_DIALECT_NEWEST;
}

const char *td_name_objection(const char *name, unsigned dialect) {
  static const struct {
    unsigned since;
    const char *words;
  } reserved[] = {
      {0, "bit|bits|class|code|dag|def|defm|field|foreach|in|include|int|let|list|multiclass|"
          "string|NAME"},
      {7, "defset"},
      {10, "defvar|if|then|else"},
      {TD_DIALECT_BOOLEANS, "true|false"},
      {13, "assert"},
      {18, "dump"},
      {19, "deftype"},
  };
  // Digits may lead, unless they could start a hexadecimal or binary number.
  if (!g_regex_match_simple("^(?!\\d+(x[[:xdigit:]]|b[01]))\\d*[A-Za-z_]\\w*\\z", name, G_REGEX_RAW,
                            0) ||
      !g_str_is_ascii(name))
    return "is not one TableGen identifier";
  for (size_t i = 0; i < G_N_ELEMENTS(reserved); i++) {
    g_auto(GStrv) words = g_strsplit(reserved[i].words, "|", -1);
    if (dialect >= reserved[i].since && g_strv_contains((const char *const *)words, name))
      return "is a TableGen keyword";
  }
  return NULL;
}
