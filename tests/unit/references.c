#include "refactor/rename/references.h"

#include "refactor/migrate.h"
#include "toy.h"

#include <string.h>

// Where `rest` starts, right after `before`.
static Place find(Program *program, const char *path, const char *before, const char *rest) {
  const Source *source = snapshot_read(program_snapshot(program), intern_string(path));
  const char *at = strstr(source->text, arena_printf(program_arena(program), "%s%s", before, rest));
  g_assert_nonnull(at);
  return (Place){source, (uint32_t)(at + strlen(before) - source->text), 0};
}

static void assert_declared_at(Program *program, Place position, Place declaration) {
  const Symbol *symbol = symbol_at(program, position);
  g_assert_nonnull(symbol);
  g_assert_cmpint(place_compare(symbol_declaration(symbol)->place, declaration), ==, 0);
}

static void finds_the_symbol_at_any_use(void) {
  g_autoptr(Arena) arena = arena_new();
  Program *toy = open_toy(arena);
  Place field = find(toy, "ToyInstrFormats.td", "bits<4>     ", "Lat");
  assert_declared_at(toy, field, field);
  assert_declared_at(toy, find(toy, "ToyInstrInfo.td", "let La", "t"), field);
  assert_declared_at(toy, find(toy, "ToyInstrInfo.td", "\"Op\", \"", "Lat"), field);
  assert_declared_at(toy, find(toy, "ToyTiming.cpp", "Entry->", "Lat"),
                     find(toy, "ToyTiming.h", "uint8_t  ", "Lat"));
  assert_declared_at(toy, find(toy, "Toy.td", "Subtarget->", "hasVec"),
                     find(toy, "ToySubtarget.h", "bool ", "hasVec"));
  assert_declared_at(toy, find(toy, "ToyInstrInfo.td", "[", "hasVec"),
                     find(toy, "Toy.td", "def ", "hasVec"));
  g_assert_null(symbol_at(toy, find(toy, "ToyInstrFormats.td", "// ", "Lat is")));
  g_assert_null(symbol_at(toy, find(toy, "Toy.td", "def ", ": Processor")));
}

static const char *describe(Arena *arena, References references) {
  GString *text = arena_string(arena);
  EACH(const Reference, reference, references.items)
    g_string_append_printf(text, "%s:%u %s %d %d %s\n", reference->place.source->path,
                           reference->place.offset, reference->name, reference->role,
                           reference->certainty, reference->reason->text);
  return text->str;
}

static const Reference *reference_at(References references, Place place) {
  EACH(const Reference, reference, references.items)
    if (place_compare(reference->place, place) == 0)
      return reference;
  g_assert_not_reached();
}

static void gives_typed_references(void) {
  g_autoptr(Arena) arena = arena_new();
  Program *toy = open_toy(arena);
  Place def = find(toy, "ToyInstrInfo.td", "def ", "VNEG ");
  References opcode = references_of(toy, group_of_symbol(toy, symbol_at(toy, def)));
  g_assert_cmpint(reference_at(opcode, def)->role, ==, REFERENCE_DECLARATION);
  const Reference *generated = reference_at(opcode, find(toy, "ToyTiming.cpp", "Toy::", "VNEG"));
  g_assert_cmpint(generated->role, ==, REFERENCE_USE);
  g_assert_cmpint(generated->certainty, ==, CERTAINTY_SURE);
  g_assert_cmpstr(generated->link, ==, "opcode");

  Place column = find(toy, "ToyInstrInfo.td", "\"Op\", \"", "Lat");
  References field = references_of(toy, group_of_symbol(toy, symbol_at(toy, column)));
  g_assert_cmpint(reference_at(field, column)->role, ==, REFERENCE_STRING);
  g_assert_cmpint(reference_at(field, find(toy, "ToyInstrFormats.td", "int ", "Lat"))->certainty,
                  ==, CERTAINTY_NAMESAKE);
}

// Another version is asked about a symbol between the two answers.
static void changes_nothing_and_answers_alike(void) {
  g_autoptr(Arena) arena = arena_new();
  Program *toy = open_toy(arena);
  Place method = find(toy, "ToySubtarget.h", "bool ", "hasVec");
  const SymbolGroup *group = group_of_symbol(toy, symbol_at(toy, method));
  guint anchors = group->anchors->len;
  References first = references_of(toy, group);
  g_assert_cmpint(reference_at(first, find(toy, "Toy.td", "Subtarget->", "hasVec"))->certainty, ==,
                  CERTAINTY_SURE);
  g_assert_cmpuint(group->anchors->len, ==, anchors);

  // A rename of this class is refused, as tblgen knows it by name.
  Plan *plan = plan_new(arena);
  plan_add(plan, source_whole(snapshot_read(program_snapshot(toy), intern_string("Toy.td"))),
           "class Instruction; def A : Instruction;");
  Program *other = program_after(toy, plan);
  Place class = find(other, "Toy.td", "A : ", "Instruction");
  References known = references_of(other, group_of_symbol(other, symbol_at(other, class)));
  g_assert_cmpint(reference_at(known, class)->certainty, ==, CERTAINTY_SURE);
  g_assert_cmpuint(program_diagnostics(toy)->worst, <, SEVERITY_REFUSAL);

  guint said = program_diagnostics(toy)->items->len;
  g_assert_cmpstr(describe(arena, references_of(toy, group)), ==, describe(arena, first));
  g_assert_cmpuint(program_diagnostics(toy)->items->len, ==, said);
}

// Planning points this step at the token that the method is generated from.
static void leaves_the_step_as_it_is(void) {
  g_autoptr(Arena) arena = arena_new();
  Program *toy = open_toy(arena);
  Step *step = ARENA_KEEP(arena, Step, STEP_RENAME, intern_string("findTiming"),
                          intern_string("lookUpTiming"));
  GPtrArray *steps = arena_list(arena);
  g_ptr_array_add(steps, step);
  g_assert_nonnull(references_named(toy, step).items);
  const Migration *migration = migrate(toy, rule_of_steps(arena, steps));
  g_assert_nonnull(migration);
  const Step *adjusted = migration->rule->steps->pdata[0];
  g_assert_cmpint(adjusted->kind, ==, STEP_RENAME_STRING);
  g_assert_cmpstr(adjusted->selector.file, ==, "ToyInstrInfo.td");
  g_assert_true(steps->pdata[0] == step);
  g_assert_cmpint(step->kind, ==, STEP_RENAME);
  g_assert_cmpstr(step->text, ==, "lookUpTiming");
  g_assert_null(step->selector.file);
}

int main(int count, char **arguments) {
  g_test_init(&count, &arguments, NULL);
  g_test_add_func("/references/symbol-at", finds_the_symbol_at_any_use);
  g_test_add_func("/references/typed", gives_typed_references);
  g_test_add_func("/references/pure", changes_nothing_and_answers_alike);
  g_test_add_func("/references/step", leaves_the_step_as_it_is);
  return g_test_run();
}
