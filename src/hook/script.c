#include "hook/script.h"

#include "base/patterns.h"

#define MARK "# Made by 'tdrefactor hook install'; 'tdrefactor hook uninstall' takes it back.\n"
#define HEAD "#!/bin/sh\n" MARK

// The copy is a sibling of the hooks folder, so `$0.d`, `../..` and relative links all hold in it.
static const char earlier_part[] =
    "# The earlier hook runs under its own name, in a copy of its folder.\n"
    "run_earlier() (\n"
    "  hooks=$(CDPATH= cd -P -- \"$hooks\" && pwd) &&\n"
    "    copy=$(mktemp -d \"$hooks" HOOK_COPY "XXXXXX\") || exit\n"
    "  trap 'rm -rf \"$copy\"' EXIT\n"
    "  trap 'exit 130' HUP INT TERM\n"
    "  cp -a \"$hooks/.\" \"$copy\" && rm -f \"$copy/" HOOK_NAME "\" &&\n"
    "    mv \"$copy/" HOOK_EARLIER "\" \"$copy/" HOOK_NAME "\" || exit\n"
    "  TDREFACTOR_RUNS_EARLIER=$hooks \"$copy/" HOOK_NAME "\" \"$@\"\n"
    "  status=$?\n"
    "  # Keep what it has written beside itself.\n"
    "  rm -f \"$copy/" HOOK_NAME "\" && cp -au \"$copy/.\" \"$hooks\"\n"
    "  exit $status\n"
    ")\n"
    "hooks=$(dirname -- \"$0\")\n"
    "# A manager may have moved this file into a subfolder.\n"
    "[ -e \"$hooks/" HOOK_EARLIER "\" ] || hooks=$hooks/..\n"
    "# The earlier hook may call this one.\n"
    "if [ -x \"$hooks/" HOOK_EARLIER
    "\" ] && [ ! \"$TDREFACTOR_RUNS_EARLIER\" -ef \"$hooks\" ]; then\n"
    "  run_earlier \"$@\" || exit\n"
    "fi\n";

// If the repository has moved, too many are checked rather than none.
static const char repository_part[] =
    "# Other repositories may use this folder too.\n"
    "repository=%s\n"
    "[ \"$(git rev-parse --git-common-dir)\" -ef \"$repository\" ] || [ ! -e \"$repository\" ] ||"
    " exit 0\n";

// The first version's hook, which has no checksum.
static const char unsealed[] =
    "\\A\\Q" HEAD "earlier=\"$(dirname \"$0\")/" HOOK_EARLIER "\"\nif [ -x \"$earlier\" ]; then\n"
    "  \\E(\\Qsh -c 'hook=$1; shift; . \"$hook\"' \"$0\" \\E)?\\Q\"$earlier\" || exit\nfi\n\\E"
    "exec '([^']|'\\\\'')*' 'check' '--staged'( '--rules=([^']|'\\\\'')*')*\\n\\z";

// The checksum tells whether the user has edited the file.
static const char *sealed(Arena *arena, const char *body) {
  g_autofree char *checksum = g_compute_checksum_for_string(G_CHECKSUM_SHA1, body, -1);
  return arena_printf(arena, HEAD "# Checksum: %s\n%s", checksum, body);
}

const char *hook_script_line(Arena *arena, const GPtrArray *words) {
  GString *line = arena_string(arena);
  EACH(const char, word, words) {
    bool is_plain = pattern_matches("\\A[-A-Za-z0-9_./=]+\\z", word);
    g_string_append_printf(line, "%s%s", line->len ? " " : "",
                           is_plain ? word : arena_take(arena, g_shell_quote(word)));
  }
  return line->str;
}

const char *hook_script(Arena *arena, const GPtrArray *command, const char *repository) {
  GString *body = g_string_append(arena_string(arena), earlier_part);
  if (repository)
    g_string_append_printf(body, repository_part, arena_take(arena, g_shell_quote(repository)));
  // With `exec`, lines that someone appends would never run.
  g_string_append_printf(body, "%s || exit\n", hook_script_line(arena, command));
  return sealed(arena, body->str);
}

bool hook_script_is_ours(const char *text) { return pattern_matches("^\\Q" MARK "\\E", text); }

bool hook_script_is_edited(Arena *arena, const char *text) {
  const char *body = pattern_find(arena, "^# Checksum: \\w+\\n((?s).*)", text, 1);
  return body ? strcmp(text, sealed(arena, body)) != 0 : !pattern_matches(unsealed, text);
}

const char *hook_script_repository(Arena *arena, const char *text) {
  const char *word = pattern_find(arena, "^repository=('(?:[^']|'\\\\'')*')$", text, 1);
  return word ? arena_take(arena, g_shell_unquote(word, NULL)) : NULL;
}
