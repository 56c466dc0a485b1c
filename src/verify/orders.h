// Generated files that are equal by name may still be in another order, which C++ or the compiler
// itself relies on.
//   Opc >= Wren::LOAD_B && Opc <= Wren::LOAD_W  // HALF_LOAD has left this range.
#ifndef VERIFY_ORDERS_H
#define VERIFY_ORDERS_H

#include "program/program.h"

// The `Finding *` of the rules, planned on the base one after the other.
GPtrArray *orders_plan(Program *base, const GPtrArray *rules);

// Refuses each `Finding *` that tells of such an order.
void orders_judge(const GPtrArray *findings, Diagnostics *diagnostics);

#endif
