// How the build runs tblgen on a root: read from CMake's or Bazel's files, or from a build folder.
//   tablegen(LLVM X86GenAsmWriter1.inc -gen-asm-writer -asmwriternum=1)
#ifndef TBLGEN_RECIPES_H
#define TBLGEN_RECIPES_H

#include "program/program.h"

typedef struct {
  const char *root;
  const char *output;   // The generated file's name.
  const char *back_end; // Without its dashes: "gen-instr-info".
  GPtrArray *arguments; // All but those for input, output and includes.
  const char *program;  // NULL for llvm-tblgen; else the CMake command that runs another.
  bool is_optional;     // The build may not run it, so it may fail on both sides.
  Place unread;         // A call that has a CMake variable, whose value is left out.
} Recipe;

// Each `Recipe *` of the nearest CMakeLists.txt, or else BUILD file, that has one for the root.
// `siblings`, unless it is NULL, gets the other roots of that file.
GPtrArray *recipes_written(Arena *arena, Snapshot *snapshot, const LinkConventions *conventions,
                           const char *root, GPtrArray *siblings);

static inline GPtrArray *recipes_for_root(Arena *arena, Program *program, const char *root) {
  return recipes_written(arena, program_snapshot(program),
                         &program_link_table(program)->conventions, root, NULL);
}

// The one that makes the file, if a build folder had the layout of the tree; NULL if there is none.
const Recipe *recipe_for_output(Arena *arena, Program *program, const char *path);

// Each `Recipe *` of a build folder of Ninja or Make.
GPtrArray *recipes_of_build(Arena *arena, const WorkTree *tree, const char *build);

// For a root that no build names: the back ends that its `Source *` seem to be written for.
GPtrArray *recipes_guess(Arena *arena, const GPtrArray *sources);

// It makes nothing, and shows that tblgen accepts the root.
#define READING_BACK_END "null-backend"
Recipe *recipe_that_only_reads(Arena *arena, const char *root);

// Whether the back end makes tables from which backing is read, for a root of these sources.
bool recipe_has_rows(const Recipe *recipe, const GPtrArray *sources);

// The interned macros that it defines.
GPtrArray *recipe_defines(Arena *arena, const Recipe *recipe);

#endif
