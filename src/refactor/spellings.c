#include "refactor/spellings.h"

#include "base/words.h"

static bool is_undeclared(Program *program, Place place) {
  EACH(const TdSite, site, td_project_sites(program->td, place)) {
    const TdDecl *meaning = td_slot(site->unit, site->node);
    if (meaning && meaning->kind == TD_MEANS_NOTHING)
      return td_parent(site->node)->kind != TD_PARENT;
  }
  return false;
}

static Finding judge(Program *program, Place place, TokenKind token, bool is_in_root) {
  Language language = language_of(place.source->path);
  if (language == LANGUAGE_TEXT)
    return (Finding){FINDING_MENTION, .reason = "in a file that is neither TableGen nor C++"};
  if (token == TOKEN_STRING)
    return is_in_root && place_is_quoted(place)
               ? (Finding){FINDING_UNRESOLVED, .reason = "this string may be used to look it up"}
               : (Finding){FINDING_MENTION, .reason = "in a string"};
  if (token == TOKEN_COMMENT)
    return is_in_root
               ? (Finding){FINDING_EDIT, .reason = "comment: its root has a record of that name"}
               : (Finding){FINDING_MENTION, .reason = "in a comment, where it may mean a namesake"};
  if (language == LANGUAGE_CXX)
    return (Finding){FINDING_UNRESOLVED, .reason = "it may be generated from the record"};
  return is_in_root && is_undeclared(program, place)
             ? (Finding){FINDING_EDIT, .reason = "use"}
             : (Finding){FINDING_NAMESAKE, .reason = "another symbol"};
}

static void classify_file(Program *program, const Source *source, GHashTable *new_names,
                          bool is_in_root, Verdicts *verdicts) {
  g_autoptr(Arena) arena = arena_new();
  Language language = language_of(source->path);
  Tokens tokens = language == LANGUAGE_TEXT ? (Tokens){0} : tokens_of(arena, source, language);
  GString *word = arena_string(arena);
  for (uint32_t start = 0, end = 0; end < source->length; start = ++end) {
    while (is_word_char(source->text[end]))
      end++;
    g_string_append_len(g_string_truncate(word, 0), source->text + start, end - start);
    const char *new_name = g_hash_table_lookup(new_names, word->str);
    Place place = place_between(source, start, end);
    if (!new_name || plan_touches(verdicts->plan, place))
      continue;
    TokenKind token = tokens.count ? tokens.items[tokens_index_at(tokens, start)].kind : TOKEN_WORD;
    Finding finding = judge(program, place, token, is_in_root);
    verdicts_add(verdicts,
                 (Finding){finding.kind, place, place_intern(place),
                           finding.kind == FINDING_EDIT ? new_name : NULL, finding.reason});
  }
}

void spellings_classify(Program *program, const GPtrArray *old_names, GHashTable *new_names,
                        GHashTable *sources, Verdicts *verdicts) {
  EACH(const Source, source,
       old_names->len ? search_words(program->search, program->snapshot, old_names) : NULL)
    classify_file(program, source, new_names, g_hash_table_contains(sources, source), verdicts);
}
