#include "td-sema/dialect.h"

#include "base/paths.h"
#include "base/patterns.h"

#include <stdlib.h>
#include <string.h>

// LLVM 7 got its meaning of `NAME` halfway through its development.
static bool has_old_names(Snapshot *snapshot, const char *folder) {
  const Source *parser = snapshot_read(snapshot, path_join(folder, "lib/TableGen/TGParser.cpp"));
  return parser && !strstr(parser->text, "ImplicitName");
}

unsigned td_version_of(Snapshot *snapshot) {
  static const char *const files[] = {"cmake/Modules/LLVMVersion.cmake", "llvm/CMakeLists.txt",
                                      "CMakeLists.txt"};
  // Before 3.1 there was only the package's version.
  g_autoptr(GRegex) setting =
      g_regex_new("(?:^\\s*set\\s*\\(\\s*LLVM_VERSION_MAJOR|^project\\(LLVM\\)(?s:.*?)^set\\("
                  "PACKAGE_VERSION(?= \"?[23]\\.))\\s+\"?(\\d+)",
                  G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
    const Source *source = snapshot_read(snapshot, files[i]);
    g_autoptr(GMatchInfo) match = NULL;
    if (!source || !g_regex_match(setting, source->text + source->start, 0, &match))
      continue;
    g_autofree char *text = g_match_info_fetch(match, 1);
    unsigned major = (unsigned)strtoul(text, NULL, 10);
    return major - (major == TD_DIALECT_MODERN && has_old_names(snapshot, path_folder(files[i])));
  }
  return 0;
}

unsigned td_dialect_of(Snapshot *snapshot) {
  unsigned version = td_version_of(snapshot);
  return version ? version : TD_DIALECT_NEWEST;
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
  if (!pattern_matches("\\A(?!\\d+(x[[:xdigit:]]|b[01]))\\d*[A-Za-z_]\\w*\\z", name) ||
      !g_str_is_ascii(name))
    return "is not one TableGen identifier";
  for (size_t i = 0; i < G_N_ELEMENTS(reserved); i++) {
    g_auto(GStrv) words = g_strsplit(reserved[i].words, "|", -1);
    if (dialect >= reserved[i].since && g_strv_contains((const char *const *)words, name))
      return "is a TableGen keyword";
  }
  return NULL;
}
