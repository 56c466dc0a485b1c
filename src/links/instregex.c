#include "links/instregex.h"

#include "base/llvm-regex.h"

#include <string.h>

// A target has thousands, and few fit the start of a given name, so each is compiled on demand.
struct Instregex {
  Arena *arena;
  const char *pattern; // NULL once it is compiled.
  const char *head;    // Every match starts with the first `fixed` characters of this.
  size_t fixed;
  const char *core; // Every match has this.
  GRegex *regex;
};

// Whether a `|` stands outside all groups. A bracket or an escape may hide a parenthesis.
static bool has_choice(const char *text) {
  int depth = 0;
  for (const char *at = text; *at; at++) {
    bool hides =
        *at == '\\' || (*at == '[' && strcspn(at, "()") < strcspn(at + 2 - !at[1], "]") + 2);
    depth += (*at == '(') - (*at == ')');
    if (depth < 0 || (*at == '|' && depth == 0) || (hides && strchr(at, '|')))
      return true;
  }
  return false;
}

static size_t fixed_length(const char *text) {
  size_t length = has_choice(text) ? 0 : strspn(text, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_");
  return length - (length && text[length] && strchr("?*{", text[length]));
}

// The longest run of letters that no group, choice or count makes optional: `ADD` of `(V?)ADDS?`.
static const char *core_of(Arena *arena, const char *text) {
  const char *best = text;
  size_t longest = 0;
  int depth = 0;
  for (const char *at = text; *at && !strchr("[{\\", *at);) {
    size_t run = strspn(at, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_");
    size_t length = run - (run && at[run] && strchr("?*{", at[run]));
    if (depth == 0 && length > longest) {
      best = at;
      longest = length;
    }
    depth += (*at == '(') - (*at == ')');
    at += MAX(run, 1);
  }
  return arena_strndup(arena, best, has_choice(text) ? 0 : longest);
}

Instregex *instregex_new(Arena *arena, const char *pattern) {
  const char *head = pattern + (*pattern == '^');
  return ARENA_KEEP(arena, Instregex, .arena = arena, .pattern = pattern, .head = head,
                    .fixed = fixed_length(head), .core = core_of(arena, head));
}

const char *instregex_core(const Instregex *instregex) { return instregex->core; }

bool instregex_picks(Instregex *instregex, const char *name) {
  if (instregex->fixed &&
      (*name != *instregex->head || strncmp(name, instregex->head, instregex->fixed) != 0))
    return false;
  if (!strstr(name, instregex->core))
    return false;
  GRegex *compiled = instregex->pattern
                         ? llvm_regex_compile_instregex(g_steal_pointer(&instregex->pattern))
                         : NULL;
  if (compiled)
    instregex->regex = arena_own(instregex->arena, compiled, (GDestroyNotify)g_regex_unref);
  return instregex->regex && g_regex_match(instregex->regex, name, 0, NULL);
}
