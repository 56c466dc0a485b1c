#include "verify/sheets/by-name.h"

typedef enum {
  REPLACE,
  DROP,       // A block that follows from the names alone.
  SORT_CELLS, // A block whose cells each say whose they are.
  SORT_NOTED, // The same, where a comment says so.
  SORT_RUNS,  // Matches that follow one another.
  SORT_TERMS, // The condition in group 1.
} Action;

static const struct {
  const char *back_ends; // A regex.
  Action action;
  const char *pattern, *replacement;
} steps[] = {
    {".", DROP, " FeatureBitsets\\[\\] ?=? ?\\{"},
    {".", SORT_CELLS, "\\*SubtargetFeatureNames\\[\\] = \\{"},
    {".", SORT_NOTED, " RequiredFeaturesRefs\\[\\] = \\{"},
    {".", SORT_RUNS, "^  if \\(.*\\)\\n    Features(?:\\.set\\(| \\|= |\\[).*\\n"},
    {"asm-matcher", SORT_RUNS, "^  MCK_\\w+,.*\\n"},
    {"asm-matcher", REPLACE, "^(  MCK_LAST_\\w+ =) MCK_\\w+,", "\\1,"},
    {"instr-info", DROP, "InstrNameData\\[\\] = \\{"},
    {"instr-info", DROP, "InstrNameIndices\\[\\] = \\{"},
    {"instr-info", SORT_CELLS, "Table\\[\\]\\[\\d+\\] = \\{"},
    {"emitter", SORT_NOTED, " InstBits\\w*\\[\\] = \\{"},
    {"emitter", SORT_RUNS, "^ {6}// op: .*\\n(?: {6}(?!// op:|break;).*\\n)*"},
    {BY_NAME_RECORDS, SORT_RUNS, "^.*\\n"},
    {"subtarget", SORT_RUNS, "^  if \\(Bits\\[.*\\n"},
    {"subtarget", SORT_RUNS, "^GET_SUBTARGETINFO_MACRO.*\\n"},
    {"subtarget", REPLACE, "SchedClassNamesStorage\\[\\] =[^;]*;", ""},
    {"searchable-tables", REPLACE,
     "\\((\\w+) < [A-Za-z][\\w:]*\\) \\|\\|\\s+\\(\\1 > [A-Za-z][\\w:]*\\)", "\\1"},
    {"searchable-tables", REPLACE, "(std::clamp[^(]*\\([^,]*), [A-Za-z(][^,]*, [A-Za-z(].*\\)\\)",
     "\\1"},
    {"searchable-tables|x86-.*tables", SORT_CELLS, "^(?:static )?const\\w* .*\\[\\] = \\{"},
    {"searchable-tables", REPLACE, "^(  size_t Idx = \\w+) - [A-Za-z][\\w:]*;", "\\1"},
    {"searchable-tables", SORT_RUNS, "^#ifdef GET_\\w+\\n(?:(?!#ifdef GET_|#undef ).*\\n)*+"},
    {"searchable-tables", SORT_RUNS, "^#undef .*\\n"},
    {"instr-info", SORT_RUNS, "^// \\w+\\nLLVM_READONLY\\n(?:(?!\\}\\n\\n).*\\n)*+\\}\\n\\n"},
    {"dag-isel", SORT_TERMS, "^  case \\d+: return (.*);$"},
    {"fast-isel|global-isel", SORT_TERMS, "^ +if \\((\\(.* && .*\\))\\)(?: \\{|\\n)"},
};

static const struct {
  const char *back_end; // A glob.
  void (*rewrite)(Sheet *sheet);
  bool is_complete;
} readers[] = {
    {"gen-instr-info", by_name_instructions, true},
    {"gen-searchable-tables", by_name_search_indices, true},
    {BY_NAME_RECORDS, NULL, true},
    {"gen-emitter", NULL, true},
    {"gen-pseudo-lowering", NULL, true},
    {"gen-intrinsic-enums", NULL, true},
    {"gen-asm-writer", by_name_printer, false},
    {"gen-disassembler", by_name_decoder, false},
    {"gen-subtarget", by_name_subtarget, false},
    {"gen-dag-isel", by_name_selector, false},
    {"gen-intrinsic-impl", by_name_intrinsics, false},
    {"gen-op-de*s", by_name_dialect, false},
    {"gen-typedef-de*s", by_name_dialect, false},
    {"gen-attrdef-de*s", by_name_dialect, false},
    {"gen-enum-de*s", by_name_dialect, false},
};

static const char *rewrite_block(Sheet *sheet, const Match *match, const char *body, void *action) {
  Arena *arena = sheet->arena;
  GPtrArray *rows = arena_list(arena);
  EACH(const Cell, cell, *(Action *)action == DROP ? NULL : code_cells(arena, body))
    g_ptr_array_add(rows, *(Action *)action == SORT_CELLS
                              ? (char *)cell->code
                              : arena_printf(arena, "%.*s: %s", (int)strcspn(cell->note, " "),
                                             cell->note, cell->code));
  return arena_printf(arena, "%s\n%s\n}", match_text(arena, match, 0),
                      texts_join_sorted(arena, rows, "\n"));
}

static const char *sort_run(Sheet *sheet, const Match *match, const char *body, void *pattern) {
  (void)body;
  GPtrArray *items = arena_list(sheet->arena);
  EACH_MATCH(item, pattern, match_text(sheet->arena, match, 0))
    g_ptr_array_add(items, match_text(sheet->arena, &item, 0));
  return texts_join_sorted(sheet->arena, items, "");
}

static const char *sort_terms(Sheet *sheet, const Match *match, const char *body, void *unused) {
  (void)body, (void)unused;
  return arena_printf(sheet->arena, "%.*s%s%.*s", match->start[1] - match->start[0],
                      match->text + match->start[0],
                      code_sorted_terms(sheet->arena, match_text(sheet->arena, match, 1)),
                      match->end[0] - match->end[1], match->text + match->end[1]);
}

static void take_step(Sheet *sheet, Action action, const char *pattern, const char *replacement) {
  g_autoptr(Arena) scratch = arena_new();
  if (action == REPLACE)
    sheet_replace(sheet, pattern, replacement);
  else if (action == SORT_RUNS)
    sheet_rewrite(sheet, arena_printf(scratch, "(?>%s){2,}+", pattern), sort_run, (char *)pattern);
  else
    sheet_rewrite(sheet, pattern, action == SORT_TERMS ? sort_terms : rewrite_block, &action);
}

// The next `case NAME:` or `default:` of this switch, or else the end.
static const char *next_label(const char *code) {
  for (; *(code = code_skip_to(code, "cd")); code++)
    if (g_ascii_isspace(code[-1]) &&
        (g_str_has_prefix(code, "case ") || g_str_has_prefix(code, "default:")))
      break;
  return code;
}

static const char *past_label(const char *label) {
  for (; *label && (label[0] != ':' || label[1] == ':'); label += label[0] == ':' ? 2 : 1)
    ;
  return label + (*label != '\0');
}

// Labels that share their code are listed one by one, as the grouping is in the order of names too.
static const char *sort_cases(Sheet *sheet, const Match *match, const char *body, void *unused) {
  (void)unused;
  Arena *arena = sheet->arena;
  GPtrArray *cases = arena_list(arena);
  GPtrArray *labels = arena_list(arena);
  if (!g_ascii_isspace(*body))
    return NULL;
  const char *first = next_label(body + 1);
  for (const char *label = first, *next = NULL; *label; label = next) {
    const char *start = past_label(label);
    next = next_label(start);
    g_ptr_array_add(labels, arena_strndup(arena, label, (size_t)(start - label)));
    Sheet inner = {arena, g_string_append_len(arena_string(arena), start, next - start)};
    sheet_rewrite(&inner, "\\bswitch ?\\(.*\\) \\{", sort_cases, NULL);
    const char *code = code_plain(arena, inner.text->str, false);
    if (!*code && *next)
      continue;
    // Where one case may run into the next, the order is part of the meaning.
    if (*next &&
        !pattern_matches(
            "\\b(break|return\\b[^;]*|llvm_unreachable\\(.*\\)|report\\w+\\(.*\\));[ }]*$", code))
      return NULL;
    EACH(const char, own, labels)
      g_ptr_array_add(cases, arena_printf(arena, "%s %s", own, code));
    g_ptr_array_set_size(labels, 0);
  }
  return arena_printf(arena, "%s%.*s\n%s\n}", match_text(arena, match, 0), (int)(first - body),
                      body, texts_join_sorted(arena, cases, "\n"));
}

static const char enum_head[] = "\\benum\\b[\\w :]*\\{";

// Whether the values only count, and so say nothing but an order. The enums of a searchable table
// may have values of their own, so those count only in the order of the list.
static bool only_counts(Arena *arena, const char *body, bool is_data) {
  const GPtrArray *cells = code_cells(arena, body);
  bool *is_taken = ARENA_ARRAY(arena, bool, cells->len + 1);
  guint64 first =
      is_data || cells->len == 0 || !strchr(cells_code(cells, 0), '=') ? 0 : G_MAXUINT64;
  EACH_MATCH(given, "= *(\\d+)", first ? code_plain(arena, body, false) : "")
    first = MIN(first, match_number(&given, 1));
  guint64 next = 0;
  for (guint i = 0; i < cells->len; i++, next++) {
    const char *value = strchr(cells_code(cells, i), '=');
    char *end = NULL;
    next = value ? g_ascii_strtoull(value + 1, &end, 10) : next;
    if ((value && *end) || next - first >= cells->len || is_taken[next - first] ||
        (is_data && next != i))
      return false;
    is_taken[next - first] = true;
  }
  return true;
}

typedef struct {
  GArray *only_counts; // For each enum, whether it does on both sides.
  guint next;
} Enums;

static const char *sort_enum(Sheet *sheet, const Match *match, const char *body, void *context) {
  Enums *enums = context;
  Arena *arena = sheet->arena;
  bool counts =
      enums->next < enums->only_counts->len && g_array_index(enums->only_counts, bool, enums->next);
  enums->next++;
  const GPtrArray *cells = code_cells(arena, body);
  GPtrArray *lines = counts ? code_enumerators(arena, body) : arena_list(arena);
  EACH(const Cell, cell, counts ? NULL : cells) {
    if (!strchr(cell->code, '='))
      return NULL;
    g_ptr_array_add(lines, (char *)cell->code);
  }
  return arena_printf(arena, "%s\n%s\n}", match_text(arena, match, 0),
                      texts_join_sorted(arena, lines, "\n"));
}

static void sort_enums(Sheet *const sheets[2], bool are_data) {
  g_autoptr(Arena) scratch = arena_new();
  g_autoptr(GArray) counting = g_array_new(false, false, sizeof(bool));
  Match heads[] = {match_begin(sheets[0]->text->str), match_begin(sheets[1]->text->str)};
  while (match_next(&heads[0], enum_head) && match_next(&heads[1], enum_head)) {
    bool counts = true;
    for (int side = 0; side < 2; side++)
      counts &= only_counts(scratch, code_block(scratch, heads[side].text + heads[side].end[0]),
                            are_data);
    g_array_append_val(counting, counts);
  }
  for (int side = 0; side < 2; side++)
    sheet_rewrite(sheets[side], enum_head, sort_enum, &(Enums){counting});
}

bool by_name_rewrite(const char *back_end, Sheet *before, Sheet *after) {
  Sheet *const sheets[] = {before, after};
  bool is_complete = false;
  for (int side = 0; side < 2; side++) {
    for (size_t i = 0; i < G_N_ELEMENTS(readers); i++) {
      bool fits = glob_matches(readers[i].back_end, back_end);
      is_complete |= fits && readers[i].is_complete;
      if (fits && readers[i].rewrite)
        readers[i].rewrite(sheets[side]);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++)
      if (pattern_matches(steps[i].back_ends, back_end))
        take_step(sheets[side], steps[i].action, steps[i].pattern, steps[i].replacement);
    sheet_rewrite(sheets[side], "\\bswitch ?\\(.*\\) \\{", sort_cases, NULL);
  }
  sort_enums(sheets, !strcmp(back_end, "gen-searchable-tables"));
  return is_complete;
}
