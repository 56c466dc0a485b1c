#include "links/instregex.h"

#include "base/llvm-regex.h"

#include <string.h>

// A target has thousands, and few fit the start of a given name, so each is compiled on demand.
struct Instregex {
  Arena *arena;
  const char *pattern; // NULL once it is compiled.
  const char *head;    // Every match starts with the first `fixed` characters of this.
  size_t fixed;
  GRegex *regex;
};

static size_t fixed_length(const char *text) {
  size_t length = strspn(text, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_");
  int depth = 0;
  for (const char *at = text + length; *at; at++) {
    depth += (*at == '(') - (*at == ')');
    if (*at == '|' && depth == 0)
      return 0;
  }
  return length - (length && text[length] && strchr("?*{", text[length]));
}

Instregex *instregex_new(Arena *arena, const char *pattern) {
  const char *head = pattern + (*pattern == '^');
  return ARENA_KEEP(arena, Instregex, .arena = arena, .pattern = pattern, .head = head,
                    .fixed = fixed_length(head));
}

bool instregex_picks(Instregex *instregex, const char *name) {
  if (instregex->fixed &&
      (*name != *instregex->head || strncmp(name, instregex->head, instregex->fixed) != 0))
    return false;
  GRegex *compiled = instregex->pattern
                         ? llvm_regex_compile_instregex(g_steal_pointer(&instregex->pattern))
                         : NULL;
  if (compiled)
    instregex->regex = arena_own(instregex->arena, compiled, (GDestroyNotify)g_regex_unref);
  return instregex->regex && g_regex_match(instregex->regex, name, 0, NULL);
}
