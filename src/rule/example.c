#include "rule/example.h"

#include "base/paths.h"
#include "base/patterns.h"

#include <string.h>

typedef struct {
  Arena *arena;
  const char *default_path;
  Diagnostics *diagnostics;
} ExampleInput;

static void add_file(const ExampleInput *input, const char *name, const Value *text,
                     GPtrArray *files) {
  const char *path = path_join("", name);
  if (pattern_matches("(?i)^(/|\\.\\.(/|$)|$)|(^|/)\\.git(/|$)", path))
    diag_invalid(input->diagnostics, text->key->place, BAD_EXAMPLE_PATH, name);
  EACH(const Source, other, files)
    if (other->path == path)
      diag_invalid(input->diagnostics, text->key->place, DUPLICATE_EXAMPLE_FILE, path);
  if (value_expect(text, VALUE_TEXT, input->diagnostics))
    g_ptr_array_add(files,
                    (Source *)source_new(input->arena, path, text->text, strlen(text->text)));
}

// The text of one file, or those of several by their paths.
static void add_files(const ExampleInput *input, const Value *value, const char *path,
                      GPtrArray *files) {
  if (value && value->kind != VALUE_MAP)
    add_file(input, path, value, files);
  EACH(const Value, item, value && value->kind == VALUE_MAP ? value->items : NULL)
    add_file(input, item->key->text, item, files);
}

static Example *read_example(const ExampleInput *input, const Value *map, unsigned number) {
  static const char *const keys[] = {"name", "before", "after", "stays", "refused", NULL};
  Arena *arena = input->arena;
  Diagnostics *diagnostics = input->diagnostics;
  Example *example = ARENA_NEW(arena, Example);
  if (!value_expect_keys(map, keys, diagnostics))
    return example;
  const Value *before = value_get(map, "before");
  const Value *after = value_get(map, "after");
  const Value *stays = value_get(map, "stays");
  *example = (Example){value_text(map, "name", diagnostics),
                       map->place,
                       arena_list(arena),
                       arena_list(arena),
                       !before && !after,
                       value_text(map, "refused", diagnostics)};
  example->name = example->name ? example->name : arena_printf(arena, "example %u", number);
  if (example->refusal ? after || (!before && !stays) : !after && (before || !stays))
    diag_invalid(diagnostics, map->place, INCOMPLETE_EXAMPLE);
  const char *beside = path_join(path_folder(input->default_path), "Stays.td");
  const char *steady = example->must_stay ? input->default_path : beside;
  add_files(input, before, input->default_path, example->before);
  add_files(input, stays, steady, example->before);
  if (diagnostics_failed(diagnostics))
    return example;
  add_files(input, after, input->default_path, example->after);
  add_files(input, stays, steady, example->after);
  return example;
}

GPtrArray *examples_read(Arena *arena, const Value *list, const Rule *rule,
                         Diagnostics *diagnostics) {
  ExampleInput input = {arena, NULL, diagnostics};
  EACH(const Step, step, rule->steps)
    input.default_path = input.default_path ? input.default_path : step->selector.file;
  input.default_path = input.default_path ? input.default_path : "Example.td";
  GPtrArray *examples = arena_list(arena);
  EACH(const Value, map, list && value_expect(list, VALUE_LIST, diagnostics) ? list->items : NULL)
    g_ptr_array_add(examples, read_example(&input, map, examples->len + 1));
  return examples;
}
