// Bazel's `gentbl` rules, as the calls that CMake would have for them.
//   gentbl_cc_library(tblgen = "//mlir:mlir-tblgen", td_file = "Ops.td",
//                     tbl_outs = {"Ops.h.inc": ["-gen-op-decls"]})
// is `mlir_tablegen(Ops.h.inc -gen-op-decls)` with the root Ops.td.
#ifndef TD_SEMA_BAZEL_H
#define TD_SEMA_BAZEL_H

#include "repo/snapshot.h"
#include "td-sema/cmake.h"

bool bazel_is_package(const char *path);

// A `CmakeCall *` for each output of the folder's BUILD file, if that has the text `mention`.
GPtrArray *bazel_calls(Arena *arena, Snapshot *snapshot, const char *folder, const char *mention);

#endif
