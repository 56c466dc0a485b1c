// -gen-asm-writer and -gen-disassembler, which are small programs with numbered steps.

#include "verify/sheets/by-name.h"

#include <stdlib.h>

// The string at each offset that a comment gives, as it is written.
static GHashTable *strings_by_offset(Arena *arena, const char *table) {
  GHashTable *strings = arena_string_table(arena);
  EACH_MATCH(line, "/\\* (\\d+) \\*/ \"(.*)\"$", table ? table : "") {
    guint64 offset = match_number(&line, 1);
    // A string that ends another shares its bytes.
    EACH_MATCH(letter, "\\\\(?:x[[:xdigit:]]{2}|[0-7]{1,3}|.)|.", match_text(arena, &line, 2))
      g_hash_table_insert(strings, arena_printf(arena, "%" G_GUINT64_FORMAT, offset++),
                          (char *)letter.text + letter.start[0]);
  }
  return strings;
}

static const char *string_at(GHashTable *strings, guint64 offset) {
  char key[32];
  g_snprintf(key, sizeof key, "%" G_GUINT64_FORMAT, offset);
  const char *string = g_hash_table_lookup(strings, key);
  return string ? string : SHEET_UNKNOWN;
}

// A field of an instruction's bits picks one of the commands.
typedef struct {
  guint64 shift, mask;
  GPtrArray *commands;
} Fragment;

static const char *take_fragment(Sheet *sheet, const Match *match, const char *body,
                                 void *fragments) {
  (void)body;
  Arena *arena = sheet->arena;
  const char *code = match_text(arena, match, 1);
  Fragment *fragment = ARENA_NEW(arena, Fragment);
  Match test = match_begin(code);
  bool is_chosen = match_next(&test, "\\A\\s*(switch|if) \\(\\(Bits >> (\\d+)\\) & (\\d+)\\) \\{");
  *fragment = (Fragment){is_chosen ? match_number(&test, 2) : 0,
                         is_chosen ? match_number(&test, 3) : 0, arena_list(arena)};
  const char *start = code + test.end[0];
  const char *end = code_skip_to(start, "}");
  const char *first = arena_strndup(arena, start, (size_t)(end - start));
  if (is_chosen && code[test.start[1]] == 's') {
    fragment->commands = code_cases(arena, first);
  } else if (is_chosen) {
    const char *second = end + strcspn(end, "{");
    second += *second != '\0';
    g_ptr_array_add(fragment->commands, code_plain(arena, code_block(arena, second), false));
  }
  if (!is_chosen || code[test.start[1]] == 'i')
    g_ptr_array_add(fragment->commands, code_plain(arena, first, false));
  for (guint i = 0; i < fragment->commands->len; i++)
    fragment->commands->pdata[i] =
        pattern_replace(arena, " ?break;$", texts_at(fragment->commands, i), "");
  g_ptr_array_add(fragments, fragment);
  return "";
}

static void describe_printing(Sheet *sheet) {
  Arena *arena = sheet->arena;
  const char *mask = pattern_find(arena, "AsmStrs ?\\+ ?\\(Bits & (\\d+)\\)", sheet->text->str, 1);
  if (!mask || !pattern_matches("/\\* 0 \\*/ \"", sheet->text->str))
    return;
  GHashTable *strings = strings_by_offset(arena, sheet_take(sheet, " AsmStrs\\[\\] = \\{"));
  GPtrArray *tables = arena_list(arena);
  GPtrArray *shifts = arena_list(arena);
  EACH_MATCH(use, "Bits \\|= .*OpInfo\\d+\\[.*\\] << (\\d+);", sheet->text->str)
    g_ptr_array_add(shifts, match_text(arena, &use, 1));
  for (guint i = 0; i < shifts->len; i++)
    g_ptr_array_add(tables,
                    sheet_take_cells(sheet, arena_printf(arena, " OpInfo%u\\[\\] = \\{", i)));
  GPtrArray *fragments = arena_list(arena);
  sheet_rewrite(sheet, "^  // Fragment \\d+ encoded.*\\n((?:.+\\n)+)", take_fragment, fragments);
  const GPtrArray *first = tables->len ? tables->pdata[0] : arena_list(arena);
  g_autoptr(GString) program = g_string_new("");
  for (guint opcode = 0; opcode < first->len; opcode++) {
    guint64 bits = 0;
    for (guint i = 0; i < tables->len; i++)
      bits |= cells_number(tables->pdata[i], opcode) << strtoul(shifts->pdata[i], NULL, 10) % 64;
    g_string_printf(program, "\"%s\"",
                    bits ? string_at(strings, (bits & strtoul(mask, NULL, 10)) - 1) : "");
    EACH(const Fragment, fragment, bits ? fragments : NULL)
      if (!g_str_has_suffix(program->str, "return;"))
        g_string_append(
            g_string_append_c(program, ' '),
            texts_at(fragment->commands, bits >> fragment->shift % 64 & fragment->mask));
    sheet_fact(sheet, "%s: prints %s", ((const Cell *)first->pdata[opcode])->note, program->str);
  }
}

static const char *name_case(Sheet *sheet, const Match *match, const char *body, void *cases) {
  (void)body;
  // An alias's string counts its print methods from 1, in hexadecimal.
  guint64 index = match->start[2] < 0 ? match_number(match, 1)
                                      : strtoul(match_text(sheet->arena, match, 2), NULL, 16) - 1;
  return arena_printf(sheet->arena, "(%s)", texts_at(cases, index));
}

static const char *take_alias_strings(Sheet *sheet, const Match *match, const char *body,
                                      void *strings) {
  (void)body;
  *(GHashTable **)strings = strings_by_offset(sheet->arena, match_text(sheet->arena, match, 0));
  return "";
}

static void describe_aliases(Sheet *sheet) {
  Arena *arena = sheet->arena;
  GHashTable *strings = NULL;
  sheet_rewrite(sheet, "AsmStrings\\[\\] =\\n(?: +/\\*.*\\n)+", take_alias_strings, &strings);
  if (!strings)
    return;
  GPtrArray *checks = sheet_take_cases(sheet, "^static bool \\w+ValidateMCOperand\\([^;]*?\\{");
  GPtrArray *methods =
      sheet_take_cases(sheet, "::printCustomAliasOperand\\((?=[^{]*\\{\\s*switch)");
  sheet_rewrite(sheet, "(?<=K_Custom, )(\\d+)", name_case, checks);
  const GPtrArray *patterns = sheet_take_cells(sheet, " Patterns\\[\\] = \\{");
  const GPtrArray *conditions = sheet_take_cells(sheet, " Conds\\[\\] = \\{");
  EACH(const Cell, row, sheet_take_cells(sheet, " OpToPatterns\\[\\] = \\{")) {
    const GPtrArray *range = cell_parts(arena, row);
    for (guint64 i = 0; i < cells_number(range, 2) && cells_number(range, 1) + i < patterns->len;
         i++) {
      const GPtrArray *pattern = cell_parts(arena, patterns->pdata[cells_number(range, 1) + i]);
      Sheet alias = {arena, g_string_append(arena_string(arena),
                                            string_at(strings, cells_number(pattern, 0)))};
      sheet_rewrite(&alias, "\\\\xFF\\\\x..\\K()\\\\x(..)", name_case, methods);
      sheet_fact(
          sheet, "%s: alias %u \"%s\" of %s if %s", cells_code(range, 0), (unsigned)i,
          alias.text->str, cells_code(pattern, 2),
          cells_slice(arena, conditions, cells_number(pattern, 1), cells_number(pattern, 3)));
    }
  }
}

void by_name_printer(Sheet *sheet) {
  describe_printing(sheet);
  describe_aliases(sheet);
}

typedef struct {
  GPtrArray *decoders, *predicates;
} Routines;

// Reads a number of seven-bit groups, and moves past it.
static guint64 read_leb(const GPtrArray *bytes, guint *at) {
  guint64 value = 0;
  for (unsigned shift = 0; *at < bytes->len && shift < 64; shift += 7) {
    guint64 byte = cells_number(bytes, (*at)++);
    value |= (byte & 127) << shift;
    if (byte < 128)
      break;
  }
  return value;
}

// Up to LLVM 21 a step is "/* OFFSET */ MCD::OPC_X, BYTES // NOTE", and may skip to an offset.
static const char *describe_step(Arena *arena, const Routines *routines, const Match *step,
                                 GHashTable *ordinals) {
  const char *operation = match_text(arena, step, 2);
  const GPtrArray *bytes = code_cells(arena, match_text(arena, step, 3));
  const char *note = match_text(arena, step, 4);
  const char *target = pattern_find(arena, "kip to: (\\d+)", note, 1);
  const char *opcode = pattern_find(arena, "Opcode: (\\w+)", note, 1);
  guint at = 0;
  const char *operands = NULL;
  if (opcode) {
    read_leb(bytes, &at);
    operands =
        arena_printf(arena, "%s %s", opcode, texts_at(routines->decoders, read_leb(bytes, &at)));
  } else if (g_str_has_prefix(operation, "CheckPredicate")) {
    operands = texts_at(routines->predicates, read_leb(bytes, &at));
  } else {
    // The distance ends the step, in two bytes or three.
    guint64 next = match_number(step, 1) + 1 + bytes->len;
    guint width = bytes->len >= 3 && target &&
                          next + cells_number(bytes, bytes->len - 3) +
                                  (cells_number(bytes, bytes->len - 2) << 8) +
                                  (cells_number(bytes, bytes->len - 1) << 16) ==
                              strtoul(target, NULL, 10)
                      ? 3
                      : 2;
    operands = cells_slice(arena, bytes, 0, bytes->len - (target ? MIN(width, bytes->len) : 0));
  }
  const char *ordinal = target ? g_hash_table_lookup(ordinals, target) : "";
  return arena_printf(arena, "%s %s %s", operation, operands, ordinal ? ordinal : "end");
}

static const char *describe_table(Sheet *sheet, const Match *match, const char *body,
                                  void *context) {
  static const char step_pattern[] = "^/\\* (\\d+) \\*/\\s*MCD::OPC_(\\w+),([\\d, ]*)(.*)";
  const Routines *routines = context;
  Arena *arena = sheet->arena;
  GHashTable *ordinals = arena_string_table(arena);
  GPtrArray *lines = arena_list(arena);
  EACH_MATCH(step, step_pattern, body)
    g_hash_table_insert(ordinals, match_text(arena, &step, 1),
                        arena_printf(arena, "else %u", g_hash_table_size(ordinals)));
  EACH_MATCH(step, step_pattern, body)
    g_ptr_array_add(lines, (char *)describe_step(arena, routines, &step, ordinals));
  // Since LLVM 22 the comments spell the whole program.
  EACH_MATCH(note, "// +\\d+: +(.*?)(?:(decoder|predicate) (\\d+))?$", lines->len ? "" : body) {
    const GPtrArray *named = note.start[2] < 0            ? NULL
                             : body[note.start[2]] == 'd' ? routines->decoders
                                                          : routines->predicates;
    g_ptr_array_add(lines, arena_printf(arena, "%s%s", match_text(arena, &note, 1),
                                        named ? texts_at(named, match_number(&note, 3)) : ""));
  }
  return lines->len ? arena_printf(arena, "%s\n%s", match_text(arena, match, 1),
                                   texts_join(arena, lines, "\n"))
                    : NULL;
}

// X86 has tables of its own: opcodes by number, and an index into sets of operands for each.
static void describe_x86(Sheet *sheet) {
  Arena *arena = sheet->arena;
  const GPtrArray *sets = sheet_take_cells(sheet, " x86OperandSets\\[\\]\\[\\d+\\] = \\{");
  const char *specifiers = sheet_block(sheet, " x86DisassemblerInstrSpecifiers\\[\\d+\\] = \\{");
  guint count = sheet->facts->len;
  EACH_MATCH(entry, "\\{ /\\* \\d+ \\*/\\s*(\\d+),\\s*/\\* (\\w*) \\*/",
             specifiers ? specifiers : "")
    sheet_fact(sheet, "%s: operands %s", match_text(arena, &entry, 2),
               cells_code(sets, match_number(&entry, 1)));
  if (sheet->facts->len > count)
    sheet_take(sheet, " x86DisassemblerInstrSpecifiers\\[\\d+\\] = \\{");
  if (sets->len)
    sheet_replace(sheet, "0x[[:xdigit:]]+, /\\* ?(\\w+) ?\\*/", "\\1,");
}

void by_name_decoder(Sheet *sheet) {
  Arena *arena = sheet->arena;
  Routines routines = {
      sheet_take_cases(sheet, "\\bdecodeToMCInst\\((?=[^;{]*\\{(?:.*\\n){1,6}? *switch \\(Idx)"),
      sheet_take_cases(sheet, "\\bcheckDecoderPredicate\\((?=[^;{]*\\{\\s*switch)")};
  for (guint i = 0; i < routines.predicates->len; i++)
    routines.predicates->pdata[i] = (char *)code_sorted_terms(
        arena, pattern_replace(arena, "^return |;$", texts_at(routines.predicates, i), ""));
  sheet_rewrite(sheet, "\\b(DecoderTable\\w+)\\[\\d*\\] = \\{", describe_table, &routines);
  describe_x86(sheet);
}
